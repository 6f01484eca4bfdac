//! How much the search of one scenario may do, and what it says when it may do no more.
//!
//! Following the first way through a scenario is the work that its size asks for, so it is never
//! refused. All other ways must fit a fixed budget, or else a few times that work. A search that
//! goes through known states at a steady pace can tell how long it will take, and may take longer.

use crate::api::Kind;
use crate::cluster::{Cluster, Halt, Setting, Work};
use crate::limits;

/// In a race, a look at one task may cost this much per object and still be plain work.
const PLAIN_WORK_PER_OBJECT: usize = 40;

/// From this many steps, or timers of a wait, the rest are taken to cost what they have.
const ENOUGH_FOR_A_TREND: usize = 10;

/// While its end is in sight, each state of a search may take this share of the fixed budget.
const SHARE_PER_STATE: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// None for a search of every order, which is a check on the real one and may take its time.
    fixed: Option<usize>,
    most_foreseen: usize,
    /// Whether the search is on its first way through this step, or this timer of a wait.
    pub is_on_first_way: bool,
    /// Many pods have raced in this step only because the scenario sees where they land.
    pub blames_scores: bool,
    total: usize,
    /// What the first way has earned for the others, less what they have used.
    credit: isize,
    steps: usize,
    /// What the steps after this one are expected to cost, and the rest of a wait.
    ahead: [usize; 2],
    /// The total when the present pass over the states began.
    pass_start: usize,
    /// The pods and workloads in all outcomes so far.
    rows: usize,
}

impl Budget {
    pub fn new(setting: &Setting, every_order: bool) -> Budget {
        let fixed = (!every_order).then(|| setting.limit(limits::SEARCH_WORK));
        Budget { fixed, most_foreseen: setting.limit(limits::FORESEEN_WORK), ..Budget::default() }
    }

    /// Begins the next of `all` steps, from states that have so many `objects` together.
    pub fn begin_step(&mut self, objects: usize, all: usize) {
        // A large step before this one puts off a refusal by no more than the fixed budget.
        self.credit = self.credit.min(self.fixed.unwrap_or(0) as isize);
        (self.is_on_first_way, self.blames_scores) = (true, false);
        let trend = if self.steps < ENOUGH_FOR_A_TREND { 0 } else { self.total / self.steps };
        self.steps += 1;
        self.ahead = [trend.max(objects * Work::Row.price()) * all.saturating_sub(self.steps), 0];
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// Takes in that a wait, begun at a `total`, has fired so many `timers` in the seconds that
    /// have `passed`.
    pub fn foresee_wait(&mut self, total: usize, timers: usize, passed: i64, seconds: i64) {
        let trend = (self.total - total) as f64 / passed as f64 * (seconds - passed) as f64;
        self.ahead[1] = if timers < ENOUGH_FOR_A_TREND { 0 } else { trend as usize };
    }

    /// Begins the `nth` of `all` states of a pass.
    pub fn begin_state(&mut self, nth: usize, all: usize) {
        self.is_on_first_way = nth == 0;
        self.keep_pace(nth, all);
    }

    /// Lets the search go on for one more state, if it will be done in time at this pace.
    pub fn keep_pace(&mut self, nth: usize, all: usize) {
        if nth == 0 {
            self.pass_start = self.total;
        }
        let rest_of_pass = (self.total - self.pass_start) / nth.max(1) * (all - nth);
        if self.is_in_sight(rest_of_pass) {
            self.credit = self.credit.max((self.fixed.unwrap_or(0) / SHARE_PER_STATE) as isize);
        }
    }

    /// Pays for the work on `cluster` that only a search has: copying, comparing, weighing ways.
    pub fn pay_for_search(&mut self, cluster: &Cluster) -> Result<(), Halt> {
        self.pay(cluster, 0)
    }

    /// Pays for work that each way has.
    pub fn pay_for_way(&mut self, cluster: &Cluster) -> Result<(), Halt> {
        self.pay(cluster, usize::MAX)
    }

    /// Pays for a look at one task, in a race that has not branched so far.
    pub fn pay_for_look(&mut self, cluster: &Cluster) -> Result<(), Halt> {
        self.pay(cluster, PLAIN_WORK_PER_OBJECT * cluster.object_count())
    }

    fn pay(&mut self, cluster: &Cluster, most_plain: usize) -> Result<(), Halt> {
        let work = cluster.take_work();
        let plain = if self.is_on_first_way { work.min(most_plain) } else { 0 };
        self.total += work;
        self.credit += (plain * limits::SEARCH_WAYS) as isize - work as isize;
        let is_spent = self.credit < 0 && self.fixed.is_some_and(|fixed| self.total > fixed);
        // A lesson is better answered in seconds than refused at once.
        let is_lesson =
            || self.is_in_sight(0) && cluster.all(Kind::Pod).nth(limits::LESSON_PODS).is_none();
        if is_spent && work > plain && !is_lesson() { Err(self.refusal()) } else { Ok(()) }
    }

    /// Whether the scenario will be done in time, if this step takes so much `more`.
    fn is_in_sight(&self, more: usize) -> bool {
        self.ahead.into_iter().fold(self.total + more, usize::saturating_add) <= self.most_foreseen
    }

    fn refusal(&self) -> Halt {
        let (cause, fix) = match self.blames_scores {
            true => (
                "the scenario depends on where this step's pods land, and the nodes' scores can \
                 change in too many orders to tell",
                "use fewer replicas, or leave out the nodes' `cpu`, `memory` and `pods` and the \
                 pods' preferences for other pods",
            ),
            false => (
                "the search ran out of budget (the limit on its work): up to here the cluster can be \
                 in too many states, or its controllers can act in too many orders",
                "use fewer replicas, nodes or steps, or change one thing per step",
            ),
        };
        Halt::Invalid { cause: cause.into(), fix: fix.into() }
    }

    /// Takes in the rows of one more outcome of `cluster`.
    pub fn add_rows(&mut self, cluster: &Cluster, rows: usize) -> Result<(), Halt> {
        let limit = cluster.setting().limit(limits::OUTCOME_ROWS);
        self.rows += rows;
        if self.rows <= limit {
            return Ok(());
        }
        Err(Halt::Invalid {
            cause: format!(
                "the outcomes up to here are over the limit of {limit} pods and workloads"
            ),
            fix: "use fewer replicas or fewer steps".into(),
        })
    }
}

/// Refuses to search through this many `states` of the size of `cluster`.
pub fn check_states(cluster: &Cluster, states: usize) -> Result<(), Halt> {
    check_objects(cluster, states)?;
    refuse_past(cluster.setting().limit(limits::STATES), states)
}

/// Refuses to hold this many `states` of the size of `cluster`.
pub fn check_objects(cluster: &Cluster, states: usize) -> Result<(), Halt> {
    refuse_past(cluster.setting().limit(limits::STATE_OBJECTS) / cluster.object_count(), states)
}

fn refuse_past(most: usize, states: usize) -> Result<(), Halt> {
    if states <= most {
        return Ok(());
    }
    Err(Halt::Invalid {
        cause: format!("the cluster can be in more than {most} states in this step"),
        fix: "use fewer replicas or nodes, or settle ties with a `wait`".into(),
    })
}
