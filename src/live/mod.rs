//! Running a scenario on a real cluster, through kubectl.

mod guest;
mod handles;
mod image;
mod invocation;
mod kubectl;
mod needs;
mod observer;
mod payload;
mod session;
mod view;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

pub use guest::Guest;
pub use image::as_written as images_as_written;
pub use kubectl::{Kubectl, Process};
pub use needs::{Need, Needs, is_about_a_global_flag};
pub use observer::{Observer, WATCHED, collection};
pub use session::{Played, Settings, play};
pub use view::is_ready;

use crate::scenario::{Action, Scenario};
use crate::value::Value;

/// Why a scenario has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It cannot be run on this cluster, for this reason.
    Skipped(String),
    /// kubectl or the cluster failed.
    Broken(String),
    Interrupted,
}

impl std::fmt::Display for Stop {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Stop::Skipped(why) | Stop::Broken(why) => out.write_str(why),
            Stop::Interrupted => out.write_str("the run was interrupted"),
        }
    }
}

impl From<std::io::Error> for Stop {
    fn from(error: std::io::Error) -> Self {
        Stop::Broken(error.to_string())
    }
}

/// A cluster that scenarios can be run on. The installed program knows only [`Guest`].
pub trait Site: Sync {
    /// The version of Kubernetes, such as `1.34.3`.
    fn version(&self) -> &str;

    /// How many scenarios to run at once, unless the user says.
    fn jobs(&self) -> usize;

    /// How long a state that kubedrill does not give may last, unless the user says.
    fn patience(&self) -> Duration;

    /// Makes room for a scenario, and feeds `observer` from then on.
    fn open(
        &self,
        scenario: &Scenario,
        needs: &Needs,
        observer: &Arc<Observer>,
    ) -> Result<Box<dyn Stage + '_>, Stop>;
}

/// The room of one scenario.
pub trait Stage {
    fn kubectl(&self) -> &Kubectl;

    /// The namespace that stands for `default`, unless the scenario has the whole cluster.
    fn namespace(&self) -> Option<&str>;

    /// Whether kubectl may read files and lines as they were typed, not as kubedrill parsed them.
    fn takes_raw_text(&self) -> bool;

    /// Does what a node or its kubelet does. `pod` is the real pod that the action names.
    fn act(&self, action: &Action, pod: Option<&Value>) -> Result<(), Stop>;

    /// Returns once the cluster has shown that it answers, and has worked off what can be told.
    fn catch_up(&self) -> Result<(), Stop>;

    /// Removes all that the scenario made.
    fn close(self: Box<Self>) -> Result<(), Stop>;
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns Ctrl-C and its like into [`Stop::Interrupted`], so that every stage is still closed.
pub fn catch_interrupts() -> std::io::Result<()> {
    use signal_hook::consts::TERM_SIGNALS;
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, INTERRUPTED.clone())?;
    let catch = |signal: &i32| signal_hook::flag::register(*signal, INTERRUPTED.clone()).map(drop);
    TERM_SIGNALS.iter().try_for_each(catch)
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Sleeps, unless the run is interrupted.
pub fn pause(length: Duration) -> Result<(), Stop> {
    let end = Instant::now() + length;
    while !is_interrupted() {
        let Some(left) = end.checked_duration_since(Instant::now()) else { return Ok(()) };
        std::thread::sleep(left.min(Duration::from_millis(50)));
    }
    Err(Stop::Interrupted)
}

/// Asks again and again until `is_there`.
pub fn wait_for(what: &str, mut is_there: impl FnMut() -> Result<bool, Stop>) -> Result<(), Stop> {
    const LONGEST: Duration = Duration::from_secs(180);
    let start = Instant::now();
    while !is_there()? {
        if start.elapsed() > LONGEST {
            return Err(Stop::Broken(format!("gave up waiting for {what}")));
        }
        pause(Duration::from_millis(50) + start.elapsed() / 20)?;
    }
    Ok(())
}

/// A name that no namespace has yet.
pub fn fresh_namespace() -> String {
    use std::hash::{BuildHasher, RandomState};
    format!("kubedrill-{:012x}", RandomState::new().hash_one(Instant::now()) >> 16)
}
