//! How a flag is declared, and the flags that several verbs share.

/// What a flag's value looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// On when it stands alone, or `--flag=false`.
    Switch,
    Text,
    /// A whole number of this many bits.
    Int(u8),
    Duration,
    /// Takes a value only after `=`; alone it means this.
    Optional(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub name: &'static str,
    pub short: Option<char>,
    pub form: Form,
    /// False where the real kubectl takes the flag and kubedrill cannot honour it.
    pub modelled: bool,
}

impl Flag {
    pub const fn short(self, letter: char) -> Flag {
        Flag { short: Some(letter), ..self }
    }

    pub const fn unmodelled(self) -> Flag {
        Flag { modelled: false, ..self }
    }
}

pub const fn flag(name: &'static str, form: Form) -> Flag {
    Flag { name, short: None, form, modelled: true }
}

pub const fn switch(name: &'static str) -> Flag {
    flag(name, Form::Switch)
}

pub const fn text(name: &'static str) -> Flag {
    flag(name, Form::Text)
}

pub const fn int(name: &'static str) -> Flag {
    flag(name, Form::Int(64))
}

pub const fn duration(name: &'static str) -> Flag {
    flag(name, Form::Duration)
}

pub const ALL: Flag = switch("all");
pub const ALL_NAMESPACES: Flag = switch("all-namespaces").short('A');
pub const DRY_RUN: Flag = flag("dry-run", Form::Optional("unchanged"));
pub const FIELD_SELECTOR: Flag = text("field-selector");
pub const FILENAME: Flag = text("filename").short('f');
pub const LOCAL: Flag = switch("local");
pub const MANAGER: Flag = text("field-manager");
pub const OUTPUT: Flag = text("output").short('o');
pub const OVERWRITE: Flag = switch("overwrite");
pub const RAW: Flag = text("raw").unmodelled();
pub const RECORD: Flag = switch("record");
pub const RECURSIVE: Flag = switch("recursive").short('R');
pub const RESOURCE_VERSION: Flag = text("resource-version").unmodelled();
pub const SAVE_CONFIG: Flag = switch("save-config");
pub const SELECTOR: Flag = text("selector").short('l');
pub const SUBRESOURCE: Flag = text("subresource").unmodelled();
pub const TIMEOUT: Flag = duration("timeout");
pub const VALIDATE: Flag = flag("validate", Form::Optional("strict"));

pub const FILES: &[Flag] = &[FILENAME, RECURSIVE, text("kustomize").short('k').unmodelled()];

pub const PRINTING: &[Flag] = &[
    OUTPUT,
    text("template"),
    switch("allow-missing-template-keys"),
    switch("show-managed-fields").unmodelled(),
];

pub const DELETING: &[Flag] = &[
    flag("cascade", Form::Optional("background")),
    switch("force"),
    int("grace-period"),
    switch("wait"),
    TIMEOUT,
];

/// What every generator under `create` takes.
pub const GENERATING: &[Flag] = &[DRY_RUN, MANAGER, SAVE_CONFIG, VALIDATE];

/// Those that only tune the connection change nothing; those that choose another cluster or user do.
pub const GLOBAL: &[Flag] = &[
    text("namespace").short('n'),
    text("cache-dir"),
    switch("disable-compression"),
    switch("insecure-skip-tls-verify"),
    duration("log-flush-frequency"),
    switch("match-server-version"),
    text("request-timeout"),
    text("as").unmodelled(),
    text("as-group").unmodelled(),
    text("as-uid").unmodelled(),
    text("certificate-authority").unmodelled(),
    text("client-certificate").unmodelled(),
    text("client-key").unmodelled(),
    text("cluster").unmodelled(),
    text("context").unmodelled(),
    switch("help").short('h').unmodelled(),
    text("kubeconfig").unmodelled(),
    text("kuberc").unmodelled(),
    text("password").unmodelled(),
    text("profile").unmodelled(),
    text("profile-output").unmodelled(),
    text("server").short('s').unmodelled(),
    text("tls-server-name").unmodelled(),
    text("token").unmodelled(),
    text("user").unmodelled(),
    text("username").unmodelled(),
    text("v").short('v').unmodelled(),
    text("vmodule").unmodelled(),
    switch("warnings-as-errors").unmodelled(),
];
