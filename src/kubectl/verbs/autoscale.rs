//! `kubectl autoscale`.

use super::generator::{generated, submit};
use crate::api::Kind;
use crate::api::quantity::Quantity;
use crate::kubectl::context::{Context, DryRun};
use crate::kubectl::failure::{Failure, refuse};
use crate::kubectl::resolve::{Target, versioned_resource};
use crate::map;
use crate::value::{Map, Value};

/// Mirrors `AutoscaleOptions.Validate` and `Run`.
pub fn run(context: &mut Context) -> Result<(), Failure> {
    let args = context.args;
    if args.has("cpu-percent") {
        context.warn(
            "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity \
             format (e.g., '70%' for utilization or '500m' for milliCPU).",
        );
    }
    context.require(&["max"])?;
    let max = args.int("max").unwrap_or(-1);
    let min = args.int("min").unwrap_or(-1);
    if max < 1 {
        refuse!("--max=MAXPODS is required and must be at least 1, max: {max}");
    }
    if max < min {
        refuse!("--max=MAXPODS must be larger or equal to --min=MINPODS, max: {max}, min: {min}");
    }
    let percent = args.int("cpu-percent").filter(|percent| *percent > 0);
    if percent.is_some() && args.text("cpu").is_some() {
        refuse!("--cpu-percent and --cpu are mutually exclusive");
    }
    let mut metrics = Vec::from_iter(percent.map(|percent| metric("cpu", utilization(percent))));
    for (resource, unit) in [("cpu", "m"), ("memory", "Mi")] {
        if let Some(text) = args.text(resource) {
            metrics.push(metric(resource, metric_target(text.trim(), resource, unit)?));
        }
    }
    let mut spec = map! { "maxReplicas" => max };
    if min > 0 {
        spec.insert("minReplicas", min);
    }
    if !metrics.is_empty() {
        spec.insert("metrics", metrics);
    }
    let found = context.find(&args.words)?;
    if found.is_empty() {
        refuse!("no objects passed to autoscale");
    }
    context.visit(found, |context, target| {
        if target.file.is_none() {
            context.object(&target)?;
        }
        autoscale(context, &target, spec.clone())
    })
}

fn autoscale(context: &mut Context, scaled: &Target, mut spec: Map) -> Result<(), Failure> {
    let kind = scaled.kind;
    if !kind.is_scalable() {
        refuse!(
            "cannot autoscale a {kind}: could not find scale subresource for {} in discovery information",
            versioned_resource(kind)
        );
    }
    let reference = map! {
        "apiVersion" => kind.api_version(), "kind" => kind.name(), "name" => scaled.name.clone(),
    };
    spec.insert("scaleTargetRef", reference);
    let status = map! { "currentMetrics" => Value::Null, "desiredReplicas" => 0 };
    let name = context.args.text("name").unwrap_or(&scaled.name);
    let body = map! { "spec" => spec, "status" => status };
    let mut target = generated(context, Kind::HorizontalPodAutoscaler, name, body);
    target.manifest.at_mut(&["metadata"]).map_mut().remove("namespace");
    context.record(&mut target.manifest);
    let written = submit(context, &target).map_err(|why| after_fallback(context, why))?;
    let done = if context.dry_run == DryRun::Client { "created" } else { "autoscaled" };
    context.report(&target, &written, done)
}

/// kubectl tries again in `autoscaling/v1`, and where it cannot, its message hides the server's.
fn after_fallback(context: &Context, why: Failure) -> Failure {
    let args = context.args;
    let obstacle = match args.text("cpu").map(str::trim) {
        None => "empty input",
        Some(cpu) if cpu.ends_with('%') && args.text("memory").is_none() => return why,
        Some(_) => "%!w(<nil>)",
    };
    why.wrap(|_| {
        format!(
            "failed to create autoscaling/v2 HPA and the configuration is incompatible with \
             autoscaling/v1: {obstacle}"
        )
    })
}

fn metric(resource: &str, target: Map) -> Value {
    let source = map! { "name" => resource, "target" => target };
    map! { "resource" => source, "type" => "Resource" }.into()
}

fn utilization(percent: i64) -> Map {
    map! { "averageUtilization" => percent, "type" => "Utilization" }
}

/// Mirrors `parseResourceInput`: a bare number takes `unit`.
fn metric_target(text: &str, resource: &str, unit: &str) -> Result<Map, Failure> {
    if let Some(number) = text.strip_suffix('%') {
        return match number.parse::<i32>() {
            Ok(percent @ 0..) => Ok(utilization(percent.into())),
            _ => refuse!("invalid percentage value: {number}"),
        };
    }
    let amount = text.parse::<f64>().map_or_else(|_| text.into(), |bare| format!("{bare}{unit}"));
    let Ok(quantity) = Quantity::read(&amount.into()) else {
        refuse!("invalid resource {resource} value: {text}");
    };
    Ok(map! { "averageValue" => quantity.canonical(), "type" => "AverageValue" })
}
