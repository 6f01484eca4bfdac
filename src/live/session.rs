//! One scenario on a real cluster and in kubedrill, side by side.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use itertools::Itertools;

use super::invocation::{Invoker, pod_of};
use super::{Need, Needs, Observer, Site, Stage, Stop, pause};
use crate::api::Kind;
use crate::cluster::Cluster;
use crate::explore::{Exploration, Options};
use crate::kubectl::Reply;
use crate::limits;
use crate::outcome::difference::{Line, Side};
use crate::outcome::{Outcome, observe};
use crate::recording::{self, RecordedStep, Recording, Rows};
use crate::scenario::{Action, Scenario, Step};
use crate::source::Diagnostic;
use crate::value::Value;

/// How long a state that kubedrill gives must last. It also keeps steps a second apart, which
/// timestamps need. The Job controller gathers changes for a second, so Jobs get twice as long.
const QUIET: Duration = Duration::from_millis(1050);

/// The patience for the steps after a disagreement, which are likely to differ too.
const SHORT_PATIENCE: Duration = Duration::from_secs(4);

/// A cluster that is still changing after this many times the patience is taken as it is.
const RESTLESS: u32 = 5;

pub struct Settings<'a> {
    pub image: Option<&'a str>,
    /// The most seconds that one step may wait.
    pub max_wait: u64,
    /// How long a state that kubedrill does not give must last to count.
    pub patience: Duration,
}

/// What happened in the steps that were run.
pub struct Played {
    /// For each step, the diff against kubedrill's nearest outcome, or `None` where it agrees.
    pub differences: Vec<Option<Vec<Line>>>,
    pub recording: Recording,
}

/// Runs a scenario. The outer error is kubedrill's own refusal of it.
pub fn play(
    site: &dyn Site,
    scenario: &Scenario,
    settings: &Settings,
) -> Result<Result<Played, Stop>, Diagnostic> {
    let needs = Needs::of(scenario);
    let too_big = rehearse(scenario, settings)?;
    if let Some(reason) = needs.reason(&[Need::Never]).map(String::from).or(too_big) {
        return Ok(Err(Stop::Skipped(reason)));
    }
    let observer = Arc::new(Observer::default());
    let attempt = || {
        let stage = site.open(scenario, &needs, &observer)?;
        observer.seen().home = stage.namespace().map(Into::into);
        let session = Session { stage: &*stage, observer: &observer, scenario, settings };
        let played = session.play(site.version(), needs.has_cron_job);
        stage.close().and(played)
    };
    Ok(attempt())
}

/// Runs the scenario in kubedrill alone, and tells why it is too long or too large to run for real.
fn rehearse(scenario: &Scenario, settings: &Settings) -> Result<Option<String>, Diagnostic> {
    let mut exploration = Exploration::start(scenario, Options::default())?;
    let most = |exploration: &Exploration, measure: fn(&Cluster) -> u64| {
        exploration.clusters().map(measure).max().unwrap_or(0)
    };
    let clock = |cluster: &Cluster| cluster.now().clock as u64;
    let pods = |cluster: &Cluster| cluster.all(Kind::Pod).count() as u64;
    let (mut reason, mut most_pods) = (None, most(&exploration, pods));
    for step in &scenario.steps {
        let before = most(&exploration, clock);
        exploration.step(step)?;
        most_pods = most_pods.max(most(&exploration, pods));
        let (waited, allowed) = (most(&exploration, clock) - before, settings.max_wait);
        if waited > allowed {
            let id = &step.id;
            reason
                .get_or_insert(format!("step {id} waits {waited}s, and --max-wait is {allowed}s"));
        }
    }
    let crowd = || format!("it has {most_pods} pods, over the limit of {}", limits::LIVE_PODS);
    Ok(reason.or((most_pods > limits::LIVE_PODS).then(crowd)))
}

struct Session<'a> {
    stage: &'a dyn Stage,
    observer: &'a Observer,
    scenario: &'a Scenario,
    settings: &'a Settings<'a>,
}

fn broken(problem: Diagnostic) -> Stop {
    Stop::Broken(problem.cause)
}

impl Session<'_> {
    fn play(&self, version: &str, has_cron_job: bool) -> Result<Played, Stop> {
        let waits = |step: &Step| matches!(step.action, Action::Wait(_));
        if has_cron_job && self.scenario.steps.iter().any(waits) {
            // kubedrill's clock starts on a full minute.
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            pause(Duration::from_secs(61 - now.as_secs() % 60))?;
        }
        self.set_up()?;
        let mut exploration =
            Exploration::start(self.scenario, Options::default()).map_err(broken)?;
        let recording = Recording {
            kubernetes: version.into(),
            scenario: Some(recording::fingerprint(self.scenario)),
            steps: Vec::new(),
        };
        let mut played = Played { differences: Vec::new(), recording };
        for step in &self.scenario.steps {
            let has_differed = played.differences.iter().any(Option::is_some);
            let (difference, recorded) = match self.step(step, &mut exploration, has_differed) {
                // The pod that a step names may be missing by now.
                Err(Stop::Broken(_)) if has_differed => break,
                result => result?,
            };
            let cron_steps = self.observer.seen().cron_steps.clone();
            let is_wait =
                |number: &u32| self.scenario.steps.iter().any(|s| s.number == *number && waits(s));
            if difference.is_some() && !has_differed && !cron_steps.iter().all(is_wait) {
                return Err(Stop::Skipped("a CronJob fell due outside a `wait`".into()));
            }
            played.differences.push(difference);
            played.recording.steps.push(recorded);
        }
        Ok(played)
    }

    fn invoker(&self) -> Invoker<'_> {
        let Settings { image, max_wait, patience } = *self.settings;
        let limit = Duration::from_secs(max_wait + 60) + patience * RESTLESS;
        Invoker { stage: self.stage, observer: self.observer, image, limit }
    }

    fn rows(&self, cluster: &Cluster) -> Rows {
        recording::compared(self.scenario, &observe(cluster, Reply::default()))
    }

    fn set_up(&self) -> Result<(), Stop> {
        let mut so_far = self.scenario.clone();
        so_far.objects.clear();
        for initial in &self.scenario.objects {
            let reply = self.invoker().invoke(&initial.command, "", &initial.sources)?;
            if reply.rejected {
                let (line, message) = (initial.span.line, reply.message.trim_end());
                return Err(Stop::Broken(format!(
                    "the object on line {line} is refused: {message}"
                )));
            }
            so_far.objects.push(initial.clone());
            let exploration = Exploration::start(&so_far, Options::default()).map_err(broken)?;
            let ours = exploration.clusters().map(|cluster| self.rows(cluster)).collect_vec();
            // If this differs, the first step shows it.
            self.settle(&ours, false, self.settings.patience)?;
        }
        Ok(())
    }

    fn step(
        &self,
        step: &Step,
        exploration: &mut Exploration,
        has_differed: bool,
    ) -> Result<(Option<Vec<Line>>, RecordedStep), Stop> {
        let result = exploration.step(step).map_err(broken)?;
        let ours =
            result.placements().map(|each| recording::compared(self.scenario, each)).collect_vec();
        self.observer.seen().step = step.number;
        let reply = self.act(step)?;
        // No waiting turns a refusal into a success.
        let is_lost =
            has_differed || result.outcomes.iter().all(|each| each.rejected != reply.rejected);
        let patience = self.settings.patience;
        let patience = if is_lost { patience.min(SHORT_PATIENCE) } else { patience };
        let state = self.settle(&ours, reply.rejected, patience)?;
        let settled = recording::compared(self.scenario, &state);
        exploration.prefer(|cluster| self.rows(cluster) == settled);

        let real =
            recording::compared(self.scenario, &Outcome { rejected: reply.rejected, ..state });
        let mut difference = recording::difference(&ours, &real);
        let mut recorded = self.text_of(&reply);
        if let Some(lines) = &mut difference {
            let said = self.observer.seen().with_handles(&reply.message);
            lines.extend(
                said.lines()
                    .map(|line| Line { side: Side::Both, text: format!("kubectl said: {line}") }),
            );
        }
        recorded.outcomes.insert(real);
        Ok((difference, recorded))
    }

    fn act(&self, step: &Step) -> Result<Reply, Stop> {
        match &step.action {
            Action::Run { command, line } => {
                return self.invoker().invoke(command, line, &step.sources);
            }
            Action::Apply { command, .. } => {
                return self.invoker().invoke(command, "", &step.sources);
            }
            Action::Wait(seconds) => pause(Duration::from_secs(*seconds))?,
            action => {
                let pods = pod_of(action).map(|name| self.observer.seen().pods("default", name));
                let pods = pods.unwrap_or_default();
                // Of the pods that `#any` can be, kubedrill takes those that this can happen to.
                let runs = |pod: &&Value| {
                    let containers = pod["status"]["containerStatuses"].items();
                    containers.iter().any(|each| !each["state"]["running"].is_null())
                };
                let is_active = |pod: &&Value| {
                    !pod["spec"]["nodeName"].is_null()
                        && ["Pending", "Running"].contains(&pod["status"]["phase"].text())
                };
                self.stage.act(action, pods.iter().find(runs).or(pods.iter().find(is_active)))?;
            }
        }
        Ok(Reply::default())
    }

    /// Waits until the cluster has been quiet: briefly in one of `ours`, for `patience` otherwise.
    fn settle(&self, ours: &[Rows], rejected: bool, patience: Duration) -> Result<Outcome, Stop> {
        let start = Instant::now();
        // When a last look showed that the cluster is not merely slow.
        let mut caught_up: Option<Instant> = None;
        loop {
            pause(Duration::from_millis(100))?;
            let seen = self.observer.seen();
            seen.check()?;
            let since = seen.changed.map_or(start, |changed| changed.max(start));
            let is_restless = start.elapsed() > patience.max(QUIET) * RESTLESS;
            if since.elapsed() < QUIET * (1 + u32::from(seen.has(Kind::Job))) && !is_restless {
                continue;
            }
            let (outcome, is_behind) = (seen.outcome(), seen.is_behind());
            drop(seen);
            let real = recording::compared(self.scenario, &Outcome { rejected, ..outcome.clone() });
            if (ours.contains(&real) && !is_behind) || is_restless {
                return Ok(outcome);
            }
            match caught_up.filter(|at| *at > since) {
                Some(at) if at.elapsed() > QUIET * 2 => return Ok(outcome),
                None if since.elapsed() > patience => {
                    self.stage.catch_up()?;
                    caught_up = Some(Instant::now());
                }
                _ => {}
            }
        }
    }

    fn text_of(&self, reply: &Reply) -> RecordedStep {
        let lines = |text: &str| {
            let text = self.observer.seen().with_handles(text);
            let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
            lines.map(String::from).collect_vec()
        };
        let (output, message) = (lines(&reply.output), lines(&reply.message));
        let is_log = |line: &String| {
            line.starts_with(['I', 'W', 'E'])
                && line.get(1..5).is_some_and(|day| day.parse::<u16>().is_ok())
        };
        let temporary = std::env::temp_dir();
        let has_path = reply.message.contains(&*temporary.to_string_lossy());
        if self.settings.image.is_some() || has_path || message.iter().any(is_log) {
            return RecordedStep { text_not_kept: true, ..RecordedStep::default() };
        }
        RecordedStep { output, message, ..RecordedStep::default() }
    }
}
