//! CronJobs: keep track of their Jobs, prune the history, and start the run that is due.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Blocked, Move, Plan};
use crate::api::{self, Kind, Schedule, keys};
use crate::cluster::{
    BatchRule, Cluster, CronJobStatus, Halt, Naming, Object, Rule, Stamp, Write, split_handle,
};
use crate::limits;

/// Mirrors `syncCronJob`.
pub(super) fn sync(cluster: &Cluster, cron_job: &Object) -> Result<Plan, Halt> {
    let mut writes = take_stock(cluster, cron_job);
    writes.extend(prune(cluster, cron_job));
    if !writes.is_empty() {
        return Ok(Plan::of(writes));
    }
    let Some(timetable) = Timetable::of(cron_job) else { return Ok(Plan::default()) };
    let now = cluster.now().clock;
    let plan = match timetable.due(cron_job, now) {
        Some(due) => start(cluster, cron_job, due, &timetable.zone)?,
        None => Plan::default(),
    };
    Ok(plan.waking_at(timetable.next_wake(cron_job, now)))
}

/// Whether a Job's CronJob is about to delete it. That is quicker than the Job can finish.
pub(super) fn is_replacing(cluster: &Cluster, job: &Object) -> bool {
    cluster.controller_of(job).is_some_and(|owner| {
        owner.kind() == Kind::CronJob
            && owner.content["spec"]["concurrencyPolicy"].text() == "Replace"
            && !job.meta.is_deleting()
            && owner.cron_job_status().active.iter().any(|(_, uid)| *uid == job.meta.uid)
            && Timetable::of(owner)
                .and_then(|times| times.due(owner, cluster.now().clock))
                .is_some()
    })
}

fn report(cron_job: &Object, status: &CronJobStatus, rule: Rule) -> Write {
    Write::change(cron_job, rule, |copy| *copy.cron_job_status_mut() = status.clone())
}

/// Brings the status up to date with the Jobs.
fn take_stock(cluster: &Cluster, cron_job: &Object) -> Move {
    let known = cron_job.cron_job_status();
    let (mut status, mut news) = (known.clone(), Vec::new());
    status.active.retain(|(name, uid)| {
        let job = cluster.get(Kind::Job, &cron_job.meta.namespace, name);
        let success = job.filter(|job| job.meta.uid == *uid).map(|job| job.job_status().success());
        let runs = success == Some(None);
        news.extend(
            (!runs).then(|| BatchRule::RunOver { job: name.clone(), success: success.flatten() }),
        );
        runs
    });
    status.unexpected.clear();
    for job in cluster.controlled(cron_job, Kind::Job) {
        match job.job_status().success() {
            Some(true) => status.last_success = status.last_success.max(job.job_status().finished),
            // The name of a Job that it started is a handle.
            None if split_handle(job.name()).is_none() => {
                status.unexpected.push(job.meta.uid);
                if !known.unexpected.contains(&job.meta.uid) {
                    news.push(BatchRule::Unexpected { job: job.meta.name.clone() });
                }
            }
            _ => {}
        }
    }
    let quietly = (news.is_empty() && status != *known).then_some(Rule::Bookkeeping);
    let rules = news.into_iter().map(Rule::Batch).chain(quietly);
    rules.map(|rule| report(cron_job, &status, rule)).collect()
}

/// Mirrors `cleanupFinishedJobs`: those that started first go first.
fn prune(cluster: &Cluster, cron_job: &Object) -> Move {
    let mut writes = Move::new();
    for (success, limit) in
        [(true, "successfulJobsHistoryLimit"), (false, "failedJobsHistoryLimit")]
    {
        let Some(limit) = cron_job.content["spec"][limit].as_int() else { continue };
        let jobs = cluster.controlled(cron_job, Kind::Job);
        let mut jobs: Vec<_> =
            jobs.filter(|job| job.job_status().success() == Some(success)).collect();
        let surplus = jobs.len().saturating_sub(limit as usize);
        jobs.sort_by_key(|job| (job.job_status().started.is_none(), job.job_status().started));
        let oldest = jobs[..surplus].iter().filter(|job| !job.meta.is_deleting());
        writes.extend(oldest.map(|job| Write::delete(job, Rule::Batch(BatchRule::Pruned))));
    }
    writes
}

/// Starts the run of the clock reading `due`, as far as the concurrency policy allows.
fn start(cluster: &Cluster, cron_job: &Object, due: i64, zone: &TimeZone) -> Result<Plan, Halt> {
    let (namespace, mut status) = (&cron_job.meta.namespace, cron_job.cron_job_status().clone());
    let hold_up = |rule| {
        let known = cron_job.cron_job_status();
        let status = CronJobStatus { held_up: Some(due), ..known.clone() };
        Plan::of((status != *known).then(|| report(cron_job, &status, Rule::Batch(rule))))
    };
    let mut writes = Move::new();
    match cron_job.content["spec"]["concurrencyPolicy"].text() {
        "Forbid" if !status.active.is_empty() => return Ok(hold_up(BatchRule::Forbidden)),
        "Replace" => writes.extend(status.active.drain(..).filter_map(|(name, _)| {
            let job = cluster.get(Kind::Job, namespace, &name)?;
            Some(Write::delete(job, Rule::Batch(BatchRule::Replaced)))
        })),
        _ => {}
    }
    if !writes.is_empty() {
        writes.push(report(cron_job, &status, Rule::Bookkeeping));
        return Ok(Plan::of(writes));
    }
    let limit = cluster.setting().limit(limits::JOBS_PER_CRON_JOB);
    if cluster.dependents(cron_job.meta.uid).count() >= limit {
        let name = cron_job.name();
        return Err(Halt::Invalid {
            cause: format!("CronJob {name} is over the limit of {limit} Jobs at a time"),
            fix: "wait less long, list its image under `images` as `completes`, or keep fewer \
                  finished Jobs"
                .into(),
        });
    }
    // A Job is named after its minute, so a second run within that minute finds the name taken.
    let minute = (Stamp::unix_at(due) / 60) as u64;
    let name = cluster.hashed_name(Kind::Job, namespace, cron_job.name(), minute);
    if cluster.get(Kind::Job, namespace, &name).is_none() {
        let mut job = cluster.job_from(cron_job, &name);
        job.meta.annotations.insert(keys::SCHEDULED_FOR, local_time(due, zone));
        match cluster.admit(&job, &name, 1).map_err(|refused| refused.error) {
            Ok(()) => status.active.push((name, job.meta.uid)),
            Err(api::Error::Unmodelled(what)) => return Err(Halt::Unmodelled(what)),
            Err(api::Error::Refused(refusal)) => {
                let rule = BatchRule::JobRefused { message: refusal.message.into() };
                return Ok(hold_up(rule).blocked(Some(Blocked::OnAnything)));
            }
        }
        writes.push(Write::create(job, Naming::Hashed(minute), Rule::Batch(BatchRule::Due)));
    }
    (status.last_schedule, status.held_up) = (Some(Stamp { clock: due, ..cluster.now() }), None);
    writes.push(report(cron_job, &status, Rule::Bookkeeping));
    Ok(Plan::of(writes))
}

fn local_time(clock: i64, zone: &TimeZone) -> String {
    let time = Timestamp::from_second(Stamp::unix_at(clock)).unwrap_or(Timestamp::MAX);
    match zone.to_offset(time) {
        offset if offset.is_zero() => time.to_string(),
        offset => time.display_with_offset(offset).to_string(),
    }
}

/// A schedule in readings of the virtual clock.
struct Timetable {
    schedule: Schedule,
    zone: TimeZone,
}

impl Timetable {
    /// None for a CronJob that starts no Jobs at present.
    fn of(cron_job: &Object) -> Option<Timetable> {
        let spec = &cron_job.content["spec"];
        if spec["suspend"].is_true() || cron_job.meta.is_deleting() {
            return None;
        }
        let zone = spec["timeZone"].as_str().map_or(Some(TimeZone::UTC), api::cron::time_zone)?;
        Some(Timetable { schedule: Schedule::parse(spec["schedule"].text()).ok()?, zone })
    }

    fn after(&self, clock: i64) -> Option<i64> {
        Some(self.schedule.next_after(Stamp::unix_at(clock), &self.zone)? - Stamp::unix_at(0))
    }

    /// The clock reading from which runs are still owed.
    fn origin(cron_job: &Object) -> i64 {
        cron_job.cron_job_status().last_schedule.unwrap_or(cron_job.meta.created).clock
    }

    /// The latest run that is owed and not too late.
    fn due(&self, cron_job: &Object, now: i64) -> Option<i64> {
        let patience = cron_job.content["spec"]["startingDeadlineSeconds"].as_int();
        self.latest(Self::origin(cron_job).max(now - patience.unwrap_or(now)), now)
    }

    /// Mirrors `mostRecentScheduleTime`, which skips ahead by the gap between the first two runs.
    fn latest(&self, since: i64, now: i64) -> Option<i64> {
        let first = self.after(since).filter(|first| *first <= now)?;
        let Some(second) = self.after(first).filter(|second| *second <= now) else {
            return Some(first);
        };
        let gap = second - first;
        let near = first + ((now - first) / gap - 1) * gap;
        let runs = std::iter::successors(self.after(near), |run| self.after(*run));
        runs.take_while(|run| *run <= now).last()
    }

    /// Mirrors `nextScheduleTimeDuration`: `@every` counts from the latest run.
    fn next_wake(&self, cron_job: &Object, now: i64) -> Option<i64> {
        match self.schedule {
            Schedule::Every(gap) => Some(now + gap - (now - Self::origin(cron_job)) % gap),
            Schedule::Fields(_) => self.after(now),
        }
    }
}
