//! The `-o` formats that work on any object: name, YAML, JSON, JSONPath and custom columns.

use itertools::Itertools;

use super::align::{Layout, escape_terminal};
use super::jsonpath::{self, JsonPath};
use super::text::{NONE, qualified_name};
use crate::go;
use crate::value::Value;
use crate::yaml;

/// Why something was not printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintError {
    /// kubectl fails too, with this text after `error: `.
    Refused(String),
    /// kubectl would print it, but this thing is not modelled.
    Unmodelled(String),
}

impl From<String> for PrintError {
    fn from(message: String) -> Self {
        PrintError::Refused(message)
    }
}

/// The flags that choose a [`Printer`].
#[derive(Clone, Copy, Debug)]
pub struct PrintFlags<'a> {
    /// `-o`.
    pub output: &'a str,
    /// `--template`, or empty.
    pub template: &'a str,
    /// `--allow-missing-template-keys`, which is on by default.
    pub allow_missing_keys: bool,
}

/// An output format.
#[derive(Clone, Debug)]
pub struct Printer(Format);

#[derive(Clone, Debug)]
enum Format {
    Name,
    Yaml,
    Json,
    JsonPath { template: String, path: JsonPath, as_json: bool },
    Columns { header: Option<String>, paths: Vec<JsonPath> },
}

const FORMATS: &str = "go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile";

impl Printer {
    /// The printer of a verb that writes. With no `-o` there is none, and the verb prints its own line.
    pub fn new(flags: PrintFlags) -> Result<Option<Printer>, PrintError> {
        if flags.output.is_empty() && flags.template.is_empty() {
            return Ok(None);
        }
        let format = Format::common(flags)?
            .ok_or_else(|| unknown_format(flags.output, &format!("{FORMATS},yaml")))?;
        Ok(Some(Printer(format)))
    }

    /// The printer of `kubectl get`; none stands for the server's table.
    pub(super) fn for_get(flags: PrintFlags, headers: bool) -> Result<Option<Printer>, PrintError> {
        if flags.output == "wide" || (flags.output.is_empty() && flags.template.is_empty()) {
            return Ok(None);
        }
        let format = match flags.format() {
            ("custom-columns", columns) => Format::columns(columns, headers)?,
            ("custom-columns-file", _) => {
                return Err(PrintError::Unmodelled("-o custom-columns-file".into()));
            }
            _ => Format::common(flags)?.ok_or_else(|| {
                unknown_format(
                    flags.output,
                    &format!("custom-columns,custom-columns-file,{FORMATS},wide,yaml"),
                )
            })?,
        };
        Ok(Some(Printer(format)))
    }

    /// Whether printing can fail, so that it must be tried even when nobody reads the text.
    pub fn can_fail(&self) -> bool {
        matches!(self.0, Format::JsonPath { .. } | Format::Columns { .. })
    }

    /// Whether it prints rows under one header.
    pub(super) fn is_table(&self) -> bool {
        matches!(self.0, Format::Columns { .. })
    }

    /// Appends a manifest, or a `List` of them, to what the command has printed so far.
    pub fn print(&self, object: &Value, out: &mut String) -> Result<(), PrintError> {
        let is_list = object["kind"].text() == "List";
        let items = if is_list { object["items"].items() } else { std::slice::from_ref(object) };
        match &self.0 {
            Format::Name => out.extend(
                items
                    .iter()
                    .map(|item| qualified_name(item, item["metadata"]["name"].text()) + "\n"),
            ),
            Format::Yaml => {
                if !out.is_empty() {
                    out.push_str("---\n");
                }
                out.push_str(&yaml::write(object));
            }
            Format::Json => out.push_str(&go::indented_json(object)),
            Format::JsonPath { template, path, as_json } => match path.render(object, *as_json) {
                Err(PrintError::Refused(cause)) => {
                    return Err(template_failure(template, &cause, object).into());
                }
                rendered => out.push_str(&rendered?),
            },
            Format::Columns { header, paths } => {
                let mut table = header.clone().unwrap_or_default();
                let filled = items.iter().try_for_each(|item| {
                    let cells: Vec<_> = paths.iter().map(|path| cell(path, item)).try_collect()?;
                    table += &(cells.join("\t") + "\n");
                    Ok(())
                });
                out.push_str(&Layout::TABLE.align(&table));
                return filled;
            }
        }
        Ok(())
    }
}

impl PrintFlags<'_> {
    /// Splits `jsonpath={.kind}` into the format and its template.
    fn format(&self) -> (&str, &str) {
        match self.output.split_once('=') {
            Some(parts) if self.template.is_empty() => parts,
            _ if self.output.is_empty() => ("go-template", self.template),
            _ => (self.output, self.template),
        }
    }
}

impl Format {
    fn common(flags: PrintFlags) -> Result<Option<Format>, PrintError> {
        Ok(Some(match flags.format() {
            (
                "jsonpath" | "jsonpath-as-json" | "jsonpath-file" | "go-template"
                | "go-template-file" | "template" | "templatefile",
                "",
            ) => {
                return Err("template format specified but no template given".to_owned().into());
            }
            (format @ ("jsonpath" | "jsonpath-as-json"), template) => {
                let path = JsonPath::parse(template, flags.allow_missing_keys)
                    .map_err(|cause| format!("error parsing jsonpath {template}, {cause}\n"))?;
                Format::JsonPath { template: template.into(), path, as_json: format != "jsonpath" }
            }
            (
                format @ ("jsonpath-file" | "go-template" | "go-template-file" | "template"
                | "templatefile"),
                _,
            ) => {
                return Err(PrintError::Unmodelled(format!("-o {format}")));
            }
            _ if flags.output.eq_ignore_ascii_case("name") => Format::Name,
            _ if flags.output.eq_ignore_ascii_case("yaml") => Format::Yaml,
            _ if flags.output.eq_ignore_ascii_case("json") => Format::Json,
            _ => return Ok(None),
        }))
    }

    fn columns(columns: &str, headers: bool) -> Result<Format, String> {
        if columns.is_empty() {
            return Err("custom-columns format specified but no custom columns given".into());
        }
        let (mut titles, mut paths) = (Vec::new(), Vec::new());
        for column in columns.split(',') {
            let (title, path) = column.split_once(':').ok_or_else(|| {
                format!(
                    "unexpected custom-columns spec: {column}, expected <header>:<json-path-expr>"
                )
            })?;
            titles.push(title);
            paths.push(JsonPath::parse(&jsonpath::relaxed(path)?, true)?);
        }
        Ok(Format::Columns { header: headers.then(|| titles.join("\t") + "\n"), paths })
    }
}

fn unknown_format(output: &str, allowed: &str) -> String {
    format!(
        "unable to match a printer suitable for the output format {output:?}, allowed formats are: {allowed}"
    )
}

fn template_failure(template: &str, cause: &str, object: &Value) -> String {
    format!(
        "error executing jsonpath {template:?}: Error executing template: {cause}. \
         Printing more information for debugging the template:\n\ttemplate was:\n\t\t{template}\n\
         \tobject given to jsonpath engine was:\n\t\t{}\n\n\n",
        go::syntax(object, "string")
    )
}

fn cell(path: &JsonPath, object: &Value) -> Result<String, PrintError> {
    let found = path.find(object)?.concat();
    Ok(if found.is_empty() {
        NONE.into()
    } else {
        escape_terminal(found.into_iter().map(go::plain).join(","))
    })
}
