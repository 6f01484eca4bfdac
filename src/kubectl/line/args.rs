//! Sorts words into flags and arguments as pflag does.

use super::flags::{Flag, Form};
use super::verbs::Usage;
use super::{BadLine, duration};
use crate::kubectl::Invalid;
use crate::value::Str;
use crate::yaml::radix_and_digits;

/// What follows the verb. Flags go by their long names, and their values have been checked.
#[derive(Clone, Debug, Default)]
pub struct Args {
    /// The arguments that are not flags, those after `--` included.
    pub words: Vec<Str>,
    /// How many of `words` stood before `--`.
    pub dash: Option<usize>,
    pub flags: Vec<(&'static str, Str)>,
}

impl Args {
    /// Every value of a flag that may be repeated.
    pub fn all(&self, name: &'static str) -> impl DoubleEndedIterator<Item = &str> {
        self.flags.iter().filter(move |(flag, _)| *flag == name).map(|(_, value)| value.as_str())
    }

    /// Every value of a flag that may be repeated or separated by commas.
    pub fn list(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.all(name).flat_map(|value| value.split(',')).filter(|item| !item.is_empty())
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.all(name).next().is_some()
    }

    /// The flag's last value, unless that is empty.
    pub fn text(&self, name: &'static str) -> Option<&str> {
        self.all(name).next_back().filter(|value| !value.is_empty())
    }

    /// As [`Args::text`], without the spaces around it.
    pub fn trimmed(&self, name: &'static str) -> Option<&str> {
        self.text(name).map(str::trim).filter(|value| !value.is_empty())
    }

    /// A switch's position, if it was given.
    pub fn switch(&self, name: &'static str) -> Option<bool> {
        self.text(name).and_then(parse_bool)
    }

    /// Whether a switch that is off by default is on.
    pub fn is_on(&self, name: &'static str) -> bool {
        self.switch(name) == Some(true)
    }

    pub fn int(&self, name: &'static str) -> Option<i64> {
        parse_int(self.text(name)?, 64).ok()
    }

    /// A duration in seconds, rounded away from zero.
    pub fn seconds(&self, name: &'static str) -> Option<i64> {
        let seconds = duration::parse(self.text(name)?).ok()?;
        Some(seconds.abs().ceil().copysign(seconds) as i64)
    }

    /// Mirrors pflag's `FlagSet.Parse`.
    pub(super) fn parse(usage: &Usage, words: Vec<Str>) -> Result<Args, BadLine> {
        let mut parser = Parser { usage, rest: words.into_iter(), args: Args::default() };
        parser.read().map_err(|why| {
            BadLine::Refused(format!(
                "error: {why}\nSee 'kubectl {} --help' for usage.\n",
                usage.path
            ))
        })?;
        let args = parser.args;
        let is_unmodelled = |name: &'static str| {
            let flag = usage.flag(|flag| flag.name == name);
            flag.is_some_and(|flag| {
                !flag.modelled && (flag.form != Form::Switch || args.is_on(name))
            })
        };
        match args.flags.iter().find(|(name, _)| is_unmodelled(name)) {
            None => Ok(args),
            Some((name, _)) => Err(BadLine::Invalid(Invalid::new(
                format!("the flag --{name} of `kubectl {}` is not modelled", usage.path),
                "leave it out",
            ))),
        }
    }
}

struct Parser<'a> {
    usage: &'a Usage,
    rest: std::vec::IntoIter<Str>,
    args: Args,
}

impl Parser<'_> {
    fn read(&mut self) -> Result<(), String> {
        while let Some(word) = self.rest.next() {
            if word == "--" {
                self.args.dash = Some(self.args.words.len());
                self.args.words.extend(&mut self.rest);
            } else if let Some(long) = word.strip_prefix("--") {
                self.read_long(long)?;
            } else if let Some(shorts) = word.strip_prefix('-').filter(|rest| !rest.is_empty()) {
                self.read_shorts(shorts)?;
            } else {
                self.args.words.push(word);
            }
        }
        Ok(())
    }

    fn read_long(&mut self, long: &str) -> Result<(), String> {
        if long.starts_with(['-', '=']) {
            return Err(format!("bad flag syntax: --{long}"));
        }
        let (name, value) = long.split_once('=').map_or((long, None), |(n, v)| (n, Some(v)));
        // kubectl reads `_` in a flag's name as `-`.
        let dashed = name.bytes().map(|byte| if byte == b'_' { b'-' } else { byte });
        let flag = self.usage.flag(|flag| flag.name.bytes().eq(dashed.clone()));
        let flag = flag.ok_or_else(|| format!("unknown flag: --{name}"))?;
        let value = value.or(implied(flag)).map(Str::new).or_else(|| self.rest.next());
        self.set(flag, value.ok_or_else(|| format!("flag needs an argument: --{name}"))?)
    }

    fn read_shorts(&mut self, mut shorts: &str) -> Result<(), String> {
        while let Some(letter) = shorts.chars().next() {
            let flag = self.usage.flag(|flag| flag.short == Some(letter));
            let flag =
                flag.ok_or_else(|| format!("unknown shorthand flag: '{letter}' in -{shorts}"))?;
            let tail = &shorts[letter.len_utf8()..];
            let assigned = tail.strip_prefix('=').filter(|value| !value.is_empty());
            if let (None, Some(value)) = (assigned, implied(flag)) {
                self.set(flag, value.into())?;
                shorts = tail;
                continue;
            }
            let attached = Some(assigned.unwrap_or(tail)).filter(|value| !value.is_empty());
            let value = attached.map(Str::new).or_else(|| self.rest.next());
            let missing = || format!("flag needs an argument: '{letter}' in -{shorts}");
            return self.set(flag, value.ok_or_else(missing)?);
        }
        Ok(())
    }

    fn set(&mut self, flag: &Flag, value: Str) -> Result<(), String> {
        let problem = match flag.form {
            Form::Switch if parse_bool(&value).is_none() => {
                Some(format!("strconv.ParseBool: parsing {value:?}: invalid syntax"))
            }
            Form::Int(bits) => parse_int(&value, bits)
                .err()
                .map(|why| format!("strconv.ParseInt: parsing {value:?}: {why}")),
            Form::Duration => duration::parse(&value).err(),
            _ => None,
        };
        if let Some(why) = problem {
            let short = flag.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
            return Err(format!(
                "invalid argument {value:?} for \"{short}--{}\" flag: {why}",
                flag.name
            ));
        }
        self.args.flags.push((flag.name, value));
        Ok(())
    }
}

/// What a flag means when it stands without a value.
pub(super) fn implied(flag: &Flag) -> Option<&'static str> {
    match flag.form {
        Form::Switch => Some("true"),
        Form::Optional(value) => Some(value),
        _ => None,
    }
}

/// Mirrors `strconv.ParseBool`.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// Mirrors `strconv.ParseInt` with base 0, where a prefix picks the base.
fn parse_int(text: &str, bits: u8) -> Result<i64, &'static str> {
    let (radix, digits) = radix_and_digits(text);
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err("invalid syntax");
    }
    let size = i64::from_str_radix(digits, radix).ok().filter(|size| size >> (bits - 1) == 0);
    size.map(|size| if text.starts_with('-') { -size } else { size }).ok_or("value out of range")
}
