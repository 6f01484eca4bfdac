//! What a verb works with: its flags, the session, and the reply so far.

use std::fmt::{Display, Write};

use itertools::Itertools;

use super::failure::{Failure, refuse};
use super::line::{Args, Verb, duration, parse_bool};
use super::read::{PrintFlags, Printer};
use super::resolve::Target;
use super::server::Written;
use super::{Command, Reply};
use crate::api::Validation;
use crate::cluster::{Cluster, Session};
use crate::value::Value;

pub const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

/// The API server refuses a longer `--field-manager`.
const LONGEST_MANAGER: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DryRun {
    None,
    Client,
    Server,
}

/// One run of one command.
pub struct Context<'a> {
    pub session: &'a mut dyn Session,
    pub command: &'a Command,
    pub args: &'a Args,
    pub verb: Verb,
    pub reply: Reply,
    /// Whether anybody reads standard output.
    pub print: bool,
    pub dry_run: DryRun,
    pub validation: Validation,
    /// The `-o` of a verb that writes.
    pub printer: Option<Printer>,
    /// Controllers have had their chance before the coming write.
    pub has_yielded: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        command: &'a Command,
        verb: Verb,
        session: &'a mut dyn Session,
        print: bool,
    ) -> Self {
        let (dry_run, validation) = (DryRun::None, Validation::Warn);
        let (args, reply) = (&command.args, Reply::default());
        Context {
            session,
            command,
            args,
            verb,
            reply,
            print,
            dry_run,
            validation,
            printer: None,
            has_yielded: false,
        }
    }

    /// Reads the flags that many verbs have in common.
    pub fn read_common_flags(&mut self) -> Result<(), Failure> {
        let is_timeout = |text: &str| text.parse::<i64>().is_ok() || duration::parse(text).is_ok();
        if !self.args.text("request-timeout").is_none_or(is_timeout) {
            refuse!(
                "Invalid timeout value. Timeout must be a single integer in seconds, or an integer \
                 followed by a corresponding time unit (e.g. 1s | 2m | 3h)"
            );
        }
        if matches!(self.verb, Verb::Get | Verb::Describe) {
            return Ok(());
        }
        if self.args.text("field-manager").is_some_and(|name| name.len() > LONGEST_MANAGER) {
            return Err(Failure::unmodelled(format!(
                "a --field-manager of over {LONGEST_MANAGER} bytes"
            )));
        }
        // Only `wait` gives it a meaning. In the other verbs it races with the cluster, or is none.
        if self.verb != Verb::Wait && self.timeout().is_some_and(|seconds| seconds < 0) {
            return Err(Failure::unmodelled("a negative --timeout, except in `kubectl wait`"));
        }
        if self.args.has("record") {
            self.warn("Flag --record has been deprecated, --record will be removed in the future");
        }
        self.dry_run = self.read_dry_run()?;
        self.validation = self.read_validation()?;
        if self.is_local() && self.dry_run == DryRun::Server {
            refuse!("cannot specify --local and --dry-run=server - did you mean --dry-run=client?");
        }
        self.check_all_is_alone()?;
        self.printer = match (self.verb, self.args.text("output")) {
            (Verb::Delete, Some(other)) if other != "name" => {
                refuse!("unexpected -o output mode: {other}. We only support '-o name'")
            }
            _ => Printer::new(self.print_flags())?,
        };
        Ok(())
    }

    /// Of the other verbs with `--all`, `delete` complains later, and the rest heed the selector.
    fn check_all_is_alone(&self) -> Result<(), Failure> {
        use Verb::*;
        let minds =
            matches!(self.verb, Annotate | Apply | Label | SetEnv | SetImage | SetResources);
        match ["selector", "field-selector"].into_iter().find(|flag| self.args.text(flag).is_some())
        {
            Some(flag) if minds && self.args.is_on("all") => {
                refuse!("cannot set --all and --{flag} at the same time")
            }
            _ => Ok(()),
        }
    }

    /// Mirrors `GetDryRunStrategy`.
    fn read_dry_run(&mut self) -> Result<DryRun, Failure> {
        let text = self.args.all("dry-run").next_back().unwrap_or("none");
        let (dry_run, old_spelling) = match (text, parse_bool(text)) {
            ("none", _) => return Ok(DryRun::None),
            ("client", _) => return Ok(DryRun::Client),
            ("server", _) => return Ok(DryRun::Server),
            ("unchanged", _) => (DryRun::Client, " is deprecated".into()),
            (_, Some(on)) => {
                let dry_run = if on { DryRun::Client } else { DryRun::None };
                (dry_run, format!("={text} is deprecated (boolean value)"))
            }
            _ => {
                refuse!(r#"Invalid dry-run value ({text}). Must be "none", "server", or "client"."#)
            }
        };
        let better = if dry_run == DryRun::Client { "client" } else { "none" };
        self.warn(format_args!(
            "--dry-run{old_spelling} and can be replaced with --dry-run={better}."
        ));
        Ok(dry_run)
    }

    /// Mirrors `GetValidationDirective`. A verb without the flag gets the server's default.
    fn read_validation(&self) -> Result<Validation, Failure> {
        let default = if self.verb.has_flag("validate") { "strict" } else { "warn" };
        let text = self.args.all("validate").next_back().unwrap_or(default);
        match (text, parse_bool(text)) {
            ("strict", _) | (_, Some(true)) => Ok(Validation::Strict),
            ("warn", _) => Ok(Validation::Warn),
            ("ignore", _) | (_, Some(false)) => Ok(Validation::Ignore),
            _ => refuse!(
                "invalid - validate option {text:?}; must be one of: strict (or true), warn, ignore (or false)"
            ),
        }
    }

    /// Refuses the line unless it has all these flags. Mirrors `ValidateRequiredFlags`.
    pub fn require(&self, flags: &[&'static str]) -> Result<(), Failure> {
        let mut missing = flags.iter().filter(|flag| !self.args.has(flag)).peekable();
        if missing.peek().is_some() {
            refuse!(r#"required flag(s) "{}" not set"#, missing.join(r#"", ""#));
        }
        Ok(())
    }

    /// `--timeout`, for the verbs to which zero means none.
    pub fn timeout(&self) -> Option<i64> {
        self.args.seconds("timeout").filter(|seconds| *seconds != 0)
    }

    pub fn print_flags(&self) -> PrintFlags<'a> {
        PrintFlags {
            output: self.args.text("output").unwrap_or(""),
            template: self.args.text("template").unwrap_or(""),
            allow_missing_keys: self.args.switch("allow-missing-template-keys").unwrap_or(true),
        }
    }

    pub fn cluster(&self) -> &Cluster {
        self.session.cluster()
    }

    pub fn namespace(&self) -> &'a str {
        self.command.namespace()
    }

    /// Whether the verb works on its files alone.
    pub fn is_local(&self) -> bool {
        self.args.is_on("local")
    }

    /// A line on standard output.
    pub fn say(&mut self, line: impl Display) {
        if self.print {
            let _ = writeln!(self.reply.output, "{line}");
        }
    }

    /// A line on standard error.
    pub fn warn(&mut self, line: impl Display) {
        let _ = writeln!(self.reply.message, "{line}");
    }

    /// Mirrors `UsageErrorf`.
    pub fn misuse(&self, what: impl Display) -> Failure {
        format!("{what}\nSee 'kubectl {} -h' for help and examples", self.verb.path()).into()
    }

    pub fn dry_run_note(&self) -> &'static str {
        match self.dry_run {
            // These two overwrite the note that kubectl has prepared.
            _ if matches!(self.verb, Verb::Patch | Verb::Taint) => "",
            DryRun::None => "",
            DryRun::Client => " (dry run)",
            DryRun::Server => " (server dry run)",
        }
    }

    /// Prints `pod/web created`, or the object as `-o` asks.
    pub fn report(
        &mut self,
        target: &Target,
        written: &Written,
        operation: &str,
    ) -> Result<(), Failure> {
        if !self.print && !self.printer.as_ref().is_some_and(Printer::can_fail) {
            return Ok(());
        }
        if let Some(printer) = &self.printer {
            let object = self.shown(target, written)?;
            return Ok(printer.print(&object, &mut self.reply.output)?);
        }
        let (resource, note) = (target.kind.singular_resource(), self.dry_run_note());
        self.say(format_args!("{resource}/{} {operation}{note}", written.name));
        Ok(())
    }

    /// As [`Context::report`], where nothing was written.
    pub fn report_as_is(&mut self, target: &Target, operation: &str) -> Result<(), Failure> {
        self.report(target, &Written::nothing(target), operation)
    }

    /// Notes the command line in a manifest or a merge patch, if `--record` asks for that.
    pub fn record(&self, object: &mut Value) {
        if self.args.is_on("record") {
            let mut line = format!("kubectl {}", self.verb.path());
            line.extend(self.args.words.iter().map(|word| format!(" {word}")));
            line.extend(self.args.flags.iter().map(|(name, value)| format!(" --{name}={value}")));
            *object.at_mut(&["metadata", "annotations", CHANGE_CAUSE]) = line.into();
        }
    }
}
