//! What a pod asks of its node and of its neighbours, read once from its spec.

use super::{Object, PodSpec};
use crate::api::quantity::{self, Quantity};
use crate::api::{Selector, containers, keys, usage};
use crate::map;
use crate::value::{Map, Str, Value};

const AFFINITIES: [&str; 2] = ["podAffinity", "podAntiAffinity"];
const SPREAD: &str = "topologySpreadConstraints";

#[derive(Debug)]
pub struct Needs {
    /// CPU, memory and pod slots, in thousandths.
    pub requests: [i128; 3],
    /// CPU and memory as scoring counts them, with a default for each container that states none.
    pub assumed: [i128; 2],
    /// Extended resources and huge pages, which no node has.
    pub devices: Vec<Str>,
    pub ports: Vec<HostPort>,
    pub terms: Vec<Term>,
    pub spreads: Vec<Spread>,
}

#[derive(Debug)]
pub struct HostPort {
    number: i64,
    protocol: Str,
    /// None for every address.
    address: Option<Str>,
}

/// What a pod affinity term does to the domains that hold the pods it selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    Required,
    Forbidden,
    /// Negative for anti-affinity.
    Preferred(i64),
}

#[derive(Debug)]
pub struct Term {
    pub pull: Pull,
    pub selector: Selector,
    pub value: Value,
}

/// A topology spread constraint.
#[derive(Debug)]
pub struct Spread {
    pub is_hard: bool,
    pub selector: Selector,
    pub value: Value,
}

impl HostPort {
    pub fn clashes(&self, other: &HostPort) -> bool {
        (self.number, &self.protocol) == (other.number, &other.protocol)
            && self.address.as_ref().zip(other.address.as_ref()).is_none_or(|(a, b)| a == b)
    }
}

impl Needs {
    pub(super) fn read(pod: &PodSpec) -> Needs {
        let spec = &pod.value;
        let total = |resource: &str, default: Option<&str>| {
            let stated =
                |holder: &Value| holder["resources"]["requests"].map().get(resource).cloned();
            let amount = |container: &Value| {
                Quantity::read(&stated(container).or_else(|| default.map(Value::from))?).ok()
            };
            let whole = stated(spec).and_then(|whole| quantity::milli(&whole));
            whole.or_else(|| usage::at_peak(spec, amount).map(Quantity::milli)).unwrap_or(0)
        };
        let requested =
            containers::all(spec).flat_map(|each| each["resources"]["requests"].map().iter());
        let devices = requested.filter(|(name, amount)| {
            (name.contains('/') || name.starts_with("hugepages-"))
                && quantity::milli(amount) > Some(0)
        });
        let spreads = spec[SPREAD].items().iter().map(|value| Spread {
            is_hard: value["whenUnsatisfiable"].text() == "DoNotSchedule",
            selector: Selector::from_label_selector(&value["labelSelector"]),
            value: value.clone(),
        });
        Needs {
            requests: [total("cpu", None), total("memory", None), 1000],
            assumed: [total("cpu", Some("100m")), total("memory", Some("200Mi"))],
            devices: devices.map(|(name, _)| name.clone()).collect(),
            ports: host_ports(spec).collect(),
            terms: terms(spec).collect(),
            spreads: spreads.collect(),
        }
    }

    pub fn clashes(&self, other: &Needs) -> bool {
        self.ports.iter().any(|port| other.ports.iter().any(|taken| port.clashes(taken)))
    }
}

/// Whether it ties a pod's place to that of other pods, without the cost of reading its [`Needs`].
pub(super) fn has_placement_rules(spec: &Value) -> bool {
    !spec[SPREAD].items().is_empty()
        || (!spec["affinity"].is_null() && terms(spec).next().is_some())
        || host_ports(spec).next().is_some()
}

/// Mirrors `GetHostPorts`.
fn host_ports(spec: &Value) -> impl Iterator<Item = HostPort> {
    containers::lasting(spec).flat_map(|each| each["ports"].items()).filter_map(|port| {
        Some(HostPort {
            number: port["hostPort"].as_int().filter(|number| *number > 0)?,
            protocol: port["protocol"].to_str(),
            address: port["hostIP"].as_str().filter(|ip| *ip != "0.0.0.0").map(Str::from),
        })
    })
}

fn terms(spec: &Value) -> impl Iterator<Item = Term> {
    let term = |pull, value: &Value| Term {
        pull,
        selector: Selector::from_label_selector(&value["labelSelector"]),
        value: value.clone(),
    };
    let senses = [(Pull::Required, 1), (Pull::Forbidden, -1)];
    AFFINITIES.into_iter().zip(senses).flat_map(move |(field, (pull, sign))| {
        let affinity = &spec["affinity"][field];
        let preferred = affinity[keys::PREFERRED_TERMS].items().iter().map(move |each| {
            let weight = each["weight"].as_int().unwrap_or(0);
            term(Pull::Preferred(sign * weight), &each["podAffinityTerm"])
        });
        affinity[keys::REQUIRED_TERMS]
            .items()
            .iter()
            .map(move |each| term(pull, each))
            .chain(preferred)
    })
}

/// Writes a new pod's own values for `matchLabelKeys` and `mismatchLabelKeys` into its selectors,
/// so that relabelling it later changes nothing (`mutatePodAffinity`).
pub(super) fn merge_label_keys(pod: &mut Object) {
    if !pod.pod_spec().has_placement_rules() {
        return;
    }
    let has_keys =
        |rule: &Value| !rule["matchLabelKeys"].is_null() || !rule["mismatchLabelKeys"].is_null();
    let needs = pod.pod_spec().needs();
    let terms = needs.terms.iter().map(|term| &term.value);
    if !terms.chain(needs.spreads.iter().map(|spread| &spread.value)).any(has_keys) {
        return;
    }
    let mut content = pod.content.clone();
    let spec = content.entry("spec");
    let mut merge_all = |list: &[&str], within: &[&str]| {
        if !spec.at(list).is_null() {
            for each in spec.at_mut(list).items_mut() {
                merge(each.at_mut(within), &pod.meta.labels);
            }
        }
    };
    merge_all(&[SPREAD], &[]);
    for field in AFFINITIES {
        merge_all(&["affinity", field, keys::REQUIRED_TERMS], &[]);
        merge_all(&["affinity", field, keys::PREFERRED_TERMS], &["podAffinityTerm"]);
    }
    pod.set_content(content);
}

fn merge(rule: &mut Value, labels: &Map) {
    for (field, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
        for key in rule[field].clone().items() {
            if let Some(value) = labels.get(key.text())
                && !rule["labelSelector"].is_null()
            {
                let values = vec![value.clone()];
                let added =
                    map! { "key" => key.clone(), "operator" => operator, "values" => values };
                rule.at_mut(&["labelSelector", "matchExpressions"]).items_mut().push(added.into());
            }
        }
    }
}
