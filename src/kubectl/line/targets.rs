//! Which objects a command line names, before the cluster is asked.

use itertools::Itertools;

use super::{Args, Verb};
use crate::value::Str;

/// Types are as typed: `po`, `deployments.apps`, or the category `all`.
#[derive(Clone, Debug, PartialEq)]
pub enum Targets<'a> {
    /// The documents of `-f`.
    Files,
    /// A type and a name each, from `TYPE NAME…` or `TYPE/NAME…`.
    Named(Vec<(&'a str, &'a str)>),
    /// Every object of these types that `-l` and `--field-selector` let through.
    Selected(Vec<&'a str>),
    /// Types with neither a name nor a selector: `get` lists them, most verbs refuse.
    Bare(Vec<&'a str>),
}

const NOTHING: &str = "You must provide one or more resources by argument or filename.
Example resource specifications include:
   '-f rsrc.yaml'
   '--filename=rsrc.json'
   '<resource> <name>'
   '<resource>'";

const MIXED: &str = "there is no need to specify a resource type as a separate argument when \
    passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead \
    of 'kubectl get resource resource/<resource_name>'";

const INCOMPLETE: &str = "arguments in resource/name form must have a single resource and name";

impl<'a> Targets<'a> {
    /// Reads the arguments that name objects. The error is what kubectl prints after `error: `.
    /// Mirrors `Builder.ResourceTypeOrNameArgs` and `Builder.visitorResult`.
    pub fn parse(words: &'a [Str], verb: Verb, args: &Args) -> Result<Self, &'static str> {
        let has_selector = verb.selector(args).or(args.trimmed("field-selector")).is_some();
        // Only `delete` takes `--all` for a selector. Elsewhere it just lets a type stand alone.
        let selects_all = verb == Verb::Delete && args.is_on("all");
        if has_selector && selects_all {
            return Err("setting 'all' parameter but found a non empty selector. ");
        }
        let selects = has_selector || selects_all;
        let slashes = words.iter().filter(|word| word.contains('/')).count();
        if slashes > 0 && slashes < words.len() {
            return Err(MIXED);
        }
        let pairs =
            words.iter().take(slashes).map(|word| pair(word)).collect::<Result<Vec<_>, _>>()?;
        let types = |list: &'a Str| list.split(',').filter(|word| !word.is_empty()).unique();
        let has_files = args.has("filename");
        match words {
            [] if has_files => Ok(Targets::Files),
            [] if selects => Err("at least one resource must be specified to use a selector"),
            [] => Err(NOTHING),
            _ if slashes > 0 && has_files => {
                Err("resource/name arguments cannot be provided when a path is specified")
            }
            _ if has_files => Err("when paths, URLs, or stdin is provided as input, you may not \
                specify resource arguments as well"),
            _ if slashes > 0 && selects => Err(
                "selectors and the all flag cannot be used when passing resource/name arguments",
            ),
            _ if slashes > 0 => Ok(Targets::Named(pairs)),
            [list] if selects || args.is_on("all") => Ok(Targets::Selected(types(list).collect())),
            [list] => Ok(Targets::Bare(types(list).collect())),

            _ if selects => Err("name cannot be provided when a selector is specified"),
            [list, ..] if list == "all" => Err("you must specify only one resource"),
            [list, ..] if list.split(',').any(str::is_empty) => Err(INCOMPLETE),
            [list, names @ ..] => {
                let named = |word| names.iter().map(move |name| (word, name.as_str()));
                Ok(Targets::Named(types(list).flat_map(named).collect()))
            }
        }
    }
}

fn pair(word: &str) -> Result<(&str, &str), &'static str> {
    match word.split('/').collect_tuple() {
        None => Err("arguments in resource/name form may not have more than one slash"),
        Some((resource, name))
            if resource.is_empty() || name.is_empty() || resource.contains(',') =>
        {
            Err(INCOMPLETE)
        }
        Some(pair) => Ok(pair),
    }
}
