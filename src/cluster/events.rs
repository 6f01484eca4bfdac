//! The Events that controllers would have recorded, worked out from the trace.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Cluster, Entry, Object, Rule, Stamp, Uid};
use crate::api::Kind;
use crate::map;
use crate::value::{Map, Value};

/// The API server forgets an event after an hour (`--event-ttl`).
const LIFETIME_SECONDS: i64 = 3600;
/// The tenth different message within ten minutes is combined (client-go's `EventAggregator`).
const SIMILAR_MESSAGES: usize = 10;
const SIMILAR_SECONDS: i64 = 600;
/// A source may send 25 events about an object, then one in five minutes (`EventSourceObjectSpamFilter`).
const BURST: i64 = 25;
const REFILL_SECONDS: i64 = 300;

/// What a controller hands to its recorder.
struct Report<'c> {
    about: &'c Object,
    source: &'static str,
    warning: bool,
    reason: &'static str,
    message: String,
    at: Stamp,
}

/// An Event: the latest report of its kind, and how many there have been.
struct Event<'c> {
    latest: Report<'c>,
    first: Stamp,
    count: u32,
}

impl Cluster {
    /// Every Event as a manifest, oldest first. Without a trace there are only the nodes' first.
    pub fn events(&self) -> Vec<Value> {
        self.events_about(|_| true)
    }

    /// As [`Cluster::events`], for some objects only.
    pub fn events_about(&self, is_wanted: impl Fn(Uid) -> bool) -> Vec<Value> {
        let registrations = self.all(Kind::Node).map(|node| Report {
            about: node,
            source: "node-controller",
            warning: false,
            reason: "RegisteredNode",
            message: format!("Node {0} event: Registered Node {0} in Controller", node.name()),
            at: node.meta.created,
        });
        let pending_claims = self.all(Kind::PersistentVolumeClaim).filter_map(|claim| {
            let (warning, reason, message) = self.pending_claim_event(claim)?;
            let source = "persistentvolume-controller";
            Some(Report { about: claim, source, warning, reason, message, at: self.now })
        });
        let mut recorder = Recorder::default();
        registrations
            .chain(self.trace().into_iter().filter_map(report))
            .chain(pending_claims)
            .filter(|report| is_wanted(report.about.meta.uid))
            .for_each(|report| recorder.record(report));
        let kept = recorder.events.iter().enumerate().filter(|(_, event)| {
            let namespace = self.get(Kind::Namespace, "", event.namespace());
            namespace.is_some_and(|namespace| namespace.meta.created <= event.first)
                && self.now.seconds_since(event.latest.at) < LIFETIME_SECONDS
        });
        kept.map(|(number, event)| event.manifest(number).into()).collect()
    }
}

fn report(entry: &Entry) -> Option<Report<'_>> {
    let subject = &*entry.subject;
    let (name, namespace) = (subject.name(), &subject.meta.namespace);
    let actor = entry.by.as_deref().unwrap_or(subject);
    let controller = match actor.kind() {
        Kind::ReplicationController => "replication-controller",
        Kind::DaemonSet => "daemonset-controller",
        Kind::Job => "job-controller",
        Kind::CronJob => "cronjob-controller",
        Kind::Deployment => "deployment-controller",
        _ => "replicaset-controller",
    };
    let normal = |about, source, reason, message| Report {
        about,
        source,
        warning: false,
        reason,
        message,
        at: entry.at,
    };
    let warning = |about, source, reason, message| Report {
        warning: true,
        ..normal(about, source, reason, message)
    };
    let scaled = |from: i64, to: i64| {
        let message = format!(
            "Scaled {} replica set {name} from {from} to {to}",
            if to > from { "up" } else { "down" }
        );
        (from != to).then(|| normal(actor, controller, "ScalingReplicaSet", message))
    };
    Some(match &entry.rule {
        Rule::TooFew { .. } => {
            normal(actor, controller, "SuccessfulCreate", format!("Created pod: {name}"))
        }
        Rule::TooMany { .. } => {
            normal(actor, controller, "SuccessfulDelete", format!("Deleted pod: {name}"))
        }
        Rule::CreateRefused { message } if actor.kind() == Kind::Deployment => {
            warning(actor, controller, "ReplicaSetCreateError", message.to_string())
        }
        Rule::CreateRefused { message } => {
            warning(actor, controller, "FailedCreate", format!("Error creating: {message}"))
        }
        Rule::Stateful(rule) => {
            let (reason, message) = rule.event(actor.name(), name)?;
            let report = normal(actor, "statefulset-controller", reason, message);
            Report { warning: reason.starts_with("Failed"), ..report }
        }
        Rule::Batch(rule) => {
            let (warning, reason, message) = rule.event(name)?;
            Report { warning, ..normal(actor, controller, reason, message) }
        }
        Rule::NewTemplate { replicas } => scaled(0, *replicas)?,
        Rule::Scaled { from, to, .. } => scaled(*from, *to)?,
        Rule::Daemon(rule) => {
            let (warning, reason, message) = rule.event(subject);
            Report { warning, ..normal(actor, controller, reason, message) }
        }
        Rule::Autoscaler(rule) => {
            let (warning, reason, message) = rule.event();
            Report { warning, ..normal(actor, "horizontal-pod-autoscaler", reason, message) }
        }
        Rule::Scheduled => {
            let message = format!(
                "Successfully assigned {namespace}/{name} to {}",
                subject.pod().node.as_ref()?
            );
            normal(subject, "default-scheduler", "Scheduled", message)
        }
        Rule::Preempted { uid, .. } => {
            let node = subject.pod().node.as_ref()?;
            let message = format!("Preempted by pod {uid} on node {node}");
            normal(subject, "default-scheduler", "Preempted", message)
        }
        Rule::Unschedulable { message } => {
            warning(subject, "default-scheduler", "FailedScheduling", message.to_string())
        }
        Rule::NodeLost if subject.kind() == Kind::Node => normal(
            subject,
            "node-controller",
            "NodeNotReady",
            format!("Node {name} status is now: NodeNotReady"),
        ),
        Rule::NodeLost => {
            warning(subject, "node-controller", "NodeNotReady", "Node is not ready".into())
        }
        Rule::TaintEvicted { .. } => {
            let message = format!("Marking for deletion Pod {namespace}/{name}");
            normal(subject, "taint-eviction-controller", "TaintManagerEviction", message)
        }
        _ => return None,
    })
}

/// An object and a reason.
type Topic = (Uid, &'static str);

/// Mirrors client-go's `EventCorrelator`.
#[derive(Default)]
struct Recorder<'c> {
    events: Vec<Event<'c>>,
    /// By object and reason: when the last came, and the recent different messages.
    similar: FxHashMap<Topic, (Stamp, VecDeque<String>)>,
    /// By object, reason and message (none for a combined event): how many came, and their Event.
    repeats: FxHashMap<(Topic, Option<String>), (u32, Option<usize>)>,
    /// By object, source and type: the time at which the allowance is whole again.
    allowances: FxHashMap<(Uid, &'static str, bool), i64>,
}

impl<'c> Recorder<'c> {
    fn record(&mut self, mut report: Report<'c>) {
        let message = if self.combines(&report) {
            report.message.insert_str(0, "(combined from similar events): ");
            None
        } else {
            Some(report.message.clone())
        };
        let allowed = self.allows(&report);
        let (count, place) =
            self.repeats.entry(((report.about.meta.uid, report.reason), message)).or_default();
        *count += 1;
        match *place {
            _ if !allowed => {}
            Some(at) => {
                self.events[at] =
                    Event { latest: report, count: *count, first: self.events[at].first }
            }
            None => {
                *place = Some(self.events.len());
                self.events.push(Event { first: report.at, latest: report, count: *count });
            }
        }
    }

    fn combines(&mut self, report: &Report) -> bool {
        let (last, messages) =
            self.similar.entry((report.about.meta.uid, report.reason)).or_default();
        if report.at.seconds_since(std::mem::replace(last, report.at)) > SIMILAR_SECONDS {
            messages.clear();
        }
        if !messages.contains(&report.message) {
            messages.push_back(report.message.clone());
        }
        // Upstream forgets any one of them; this takes the oldest.
        messages.len() >= SIMILAR_MESSAGES && messages.pop_front().is_some()
    }

    fn allows(&mut self, report: &Report) -> bool {
        let now = report.at.unix();
        let whole_at = self
            .allowances
            .entry((report.about.meta.uid, report.source, report.warning))
            .or_default();
        let after = now.max(*whole_at) + REFILL_SECONDS;
        let allowed = after - now <= BURST * REFILL_SECONDS;
        if allowed {
            *whole_at = after;
        }
        allowed
    }
}

impl Event<'_> {
    fn namespace(&self) -> &str {
        let about = self.latest.about;
        if about.kind().namespaced() { &about.meta.namespace } else { "default" }
    }

    fn manifest(&self, number: usize) -> Map {
        let Report { about, source, warning, reason, ref message, at } = self.latest;
        let mut involved = map! {
            "apiVersion" => about.kind().api_version(),
            "kind" => about.kind().name(),
            "name" => about.name(),
            "uid" => about.meta.uid.to_string(),
        };
        if about.kind().namespaced() {
            involved.insert("namespace", self.namespace());
        }
        // The name ends in the time in nanoseconds, so one object's events list in order.
        let nanoseconds = i128::from(self.first.unix()) * 1_000_000_000 + number as i128;
        map! {
            "apiVersion" => "v1",
            "count" => self.count,
            "eventTime" => Value::Null,
            "firstTimestamp" => self.first.to_rfc3339(),
            "involvedObject" => involved,
            "kind" => "Event",
            "lastTimestamp" => at.to_rfc3339(),
            "message" => message.as_str(),
            "metadata" => map! {
                "creationTimestamp" => self.first.to_rfc3339(),
                "name" => format!("{}.{nanoseconds:x}", about.name()),
                "namespace" => self.namespace(),
            },
            "reason" => reason,
            "reportingComponent" => source,
            "reportingInstance" => "",
            "source" => map! { "component" => source },
            "type" => if warning { "Warning" } else { "Normal" },
        }
    }
}
