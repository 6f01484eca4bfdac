//! Whether a DaemonSet's end is already decided.
//!
//! Its nodes bear on each other only through an update's allowance. A pod that is starting or
//! stopping uses that up for a moment, which delays the choice of the next nodes but does not
//! narrow it. So only an outdated pod that is still starting makes a race.

use super::mood::{Mood, is_starting};
use crate::cluster::{Cluster, Object};
use crate::controllers::claim::Claim;
use crate::controllers::daemon_set::{Site, Survey};
use crate::controllers::history::{History, pod_label};
use crate::controllers::{kubelet, scheduler};

pub fn of(cluster: &Cluster, set: &Object) -> Mood {
    let Ok(history) = History::of(cluster, set) else { return Mood::Racing };
    let pods = Claim::of(cluster, set).kept;
    let survey = Survey::new(cluster, set, pod_label(set, history.latest), &pods);
    let mut outdated = pods.iter().filter(|pod| pod.is_active_pod() && !survey.is_updated(pod));
    if outdated.clone().next().is_none() {
        Mood::Steady
    } else if outdated.any(|pod| is_starting(pod) && !pod.pod().unschedulable) {
        Mood::Racing
    } else if converges(&survey) {
        Mood::Converging
    } else {
        Mood::Steady
    }
}

/// Whether every node ends with an available new pod, or with none, before the clock moves.
fn converges(survey: &Survey) -> bool {
    let (cluster, set) = (survey.cluster, survey.set);
    let is_healthy = |site: &Site| {
        let is_sound = |pod: &Object| {
            pod.is_active_pod()
                && (!survey.is_updated(pod)
                    || pod.pod().is_ready()
                    || (is_starting(pod) && kubelet::turns_ready(cluster, pod)))
        };
        site.node.is_some_and(kubelet::is_up) && site.live_pods().all(is_sound)
    };
    let will_run = |site: &Site| {
        let draft = survey.draft(site);
        kubelet::turns_ready(cluster, &draft)
            && scheduler::is_sure_to_place(cluster, draft.pod_spec())
            && cluster.admit(&draft, "", 1).is_ok()
    };
    let mut sites = survey.sites.iter().filter(|site| site.should_run || !site.pods.is_empty());
    set.workload().min_ready_seconds == 0
        && !cluster.awaits_handle(&set.meta.namespace, set.name())
        && sites.all(|site| is_healthy(site) && (!site.should_run || will_run(site)))
}
