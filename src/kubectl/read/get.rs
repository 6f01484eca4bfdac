//! `kubectl get`. Mirrors `GetOptions.Run`; `--watch` prints the current state and ends.

use itertools::Itertools;

use super::batches::{self, Batch};
use super::table::{self, Style};

use super::{Printer, sort};
use crate::api::with_empties;
use crate::kubectl::context::Context;
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::line::Targets;
use crate::map;
use crate::value::Value;

pub fn get(context: &mut Context) -> Result<(), Failure> {
    check_usage(context)?;
    let args = context.args;
    let targets = Targets::parse(&args.words, context.verb, args)?;
    let is_single = implies_one_object(context, &targets);
    let printer = Printer::for_get(context.print_flags(), !args.is_on("no-headers"))?;
    let (batches, mut failures) = batches::fetch(context, targets)?;
    if is_watching(context) && !batches.iter().map(|batch| batch.kind).all_equal() {
        refuse!("you may only specify a single resource type");
    }
    let can_fail = args.has("sort-by") || printer.as_ref().is_some_and(Printer::can_fail);
    let printed = match printer {
        _ if args.is_on("watch-only") => Ok(()),
        None => print_tables(context, batches, failures.is_empty()),
        Some(_) if !(context.print || can_fail) || (is_single && !failures.is_empty()) => Ok(()),
        Some(printer) => print_objects(context, &printer, &batches, is_single),
    };
    failures.extend(printed.err());
    Failure::all(failures)
}

fn is_watching(context: &Context) -> bool {
    context.args.is_on("watch") || context.args.is_on("watch-only")
}

fn check_usage(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    if args.words.is_empty() && !args.has("filename") && !is_watching(context) {
        context.warn(format_args!("{}\n", super::missing_type("get")));
        return Err(context.misuse(
            "Required resource not specified.\nUse \"kubectl explain <resource>\" for a detailed \
             description of that resource (e.g. kubectl explain pods).",
        ));
    }
    if let Some(output) =
        args.text("output").filter(|output| *output != "wide" && args.is_on("show-labels"))
    {
        refuse!("--show-labels option cannot be used with {output} printer");
    }
    if args.switch("server-print") == Some(false) {
        return Err(Failure::unmodelled("--server-print=false"));
    }
    if args.is_on("watch") && args.has("sort-by") {
        context.warn(
            "warning: --watch requested, --sort-by will be ignored for watch events received",
        );
    }
    Ok(())
}

/// Whether one object is printed bare rather than in a `List` (`singleItemImplied`).
fn implies_one_object(context: &Context, targets: &Targets) -> bool {
    match (targets, &*context.command.documents) {
        (Targets::Named(pairs), _) => pairs.len() == 1,
        (Targets::Files, [only]) => context.args.list("filename").eq([only.file.as_str()]),
        _ => false,
    }
}

/// Mirrors `printGeneric`.
fn print_objects(
    context: &mut Context,
    printer: &Printer,
    batches: &[Batch],
    is_single: bool,
) -> Result<(), Failure> {
    let whole = |batch: &Batch| {
        batch
            .items
            .iter()
            .map(|item| with_empties(batch.kind, &item.manifest(context.cluster())))
            .collect_vec()
    };
    let mut objects = batches.iter().flat_map(whole).collect_vec();
    if objects.is_empty() && context.args.is_on("ignore-not-found") {
        return Ok(());
    }
    let one_by_one =
        (is_single && objects.len() == 1) || (is_watching(context) && !printer.is_table());
    if one_by_one {
        return Ok(objects
            .iter()
            .try_for_each(|object| printer.print(object, &mut context.reply.output))?);
    }
    if let Some(path) = context.args.text("sort-by").filter(|_| !objects.is_empty()) {
        objects = sort::order(&objects, path)??.into_iter().map(|at| objects[at].clone()).collect();
    }
    let metadata = map! { "resourceVersion" => "" };
    let list =
        map! { "apiVersion" => "v1", "items" => objects, "kind" => "List", "metadata" => metadata };
    Ok(printer.print(&list.into(), &mut context.reply.output)?)
}

fn print_tables(
    context: &mut Context,
    mut batches: Vec<Batch>,
    all_came: bool,
) -> Result<(), Failure> {
    let args = context.args;
    match (args.text("sort-by"), batches.as_mut_slice()) {
        (Some(path), [batch]) if batch.items.len() > 1 => {
            let manifests = batch.items.iter().map(|item| item.manifest(context.cluster()));
            let order = sort::order(&manifests.collect_vec(), path)?.unwrap_or_default();
            batch.items = order.into_iter().map(|at| batch.items[at].clone()).collect();
        }
        // Given several tables, kubectl looks for the field in the tables and not in their rows.
        (Some(path), [_, _, ..]) => drop(sort::order(&[Value::Null], path)??),
        _ => {}
    }
    let label_columns = args.list("label-columns").collect_vec();
    let everywhere = args.is_on("all-namespaces");
    let style = Style {
        wide: args.text("output").is_some(),
        headers: !args.is_on("no-headers"),
        with_namespace: everywhere,
        with_kind: args.is_on("show-kind") || !batches.iter().map(|batch| batch.kind).all_equal(),
        show_labels: args.is_on("show-labels"),
        label_columns: &label_columns,
    };
    for run in batches.chunk_by(|a, b| a.kind == b.kind) {
        let (kind, mut items) = (run[0].kind, run.iter().flat_map(|batch| &batch.items).peekable());
        if items.peek().is_none() {
            continue;
        }
        let table = table::of(kind)
            .ok_or_else(|| Failure::unmodelled(format!("the table of {}", kind.plural())))?;
        if context.print {
            if style.headers && !context.reply.output.is_empty() {
                context.say("");
            }
            let style = Style { with_namespace: everywhere && kind.namespaced(), ..style };
            let text = table.render(kind, items, style, context.cluster());
            context.reply.output += &text;
        }
    }
    if context.print
        && context.reply.output.is_empty()
        && all_came
        && !args.is_on("ignore-not-found")
        && !is_watching(context)
    {
        super::say_none_found(
            context,
            !everywhere && batches.iter().all(|batch| batch.kind.namespaced()),
        );
    }
    Ok(())
}
