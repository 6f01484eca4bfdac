//! Standard output and error, colour, threads and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU16;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use clap::{Args, ColorChoice};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::report::{Palette, printable_lines};

// The options that every command shares.
#[derive(Args, Debug, Default)]
pub struct Terminal {
    /// How many threads to use [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroU16>,

    /// When to colour text; `auto` does so in a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl Terminal {
    pub fn palette(&self) -> Palette {
        let coloured = match self.color {
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        Palette { coloured }
    }

    /// The number of threads, if the user gave one.
    pub fn jobs(&self) -> Option<usize> {
        self.jobs.map(|jobs| jobs.get().into())
    }

    /// Does `work` on every item across the threads. The results keep the items' order.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Result<Vec<R>, String> {
        // Starting a thread costs about as much as one scenario.
        if let ([only], None) = (items, self.jobs) {
            return Ok(vec![work(only)]);
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.jobs().unwrap_or_else(cores).min(items.len());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
        let pool = pool.map_err(|error| {
            format!("cannot start {threads} threads: {error}\n  fix: give --jobs a smaller number")
        })?;
        let progress = io::stderr().is_terminal().then(|| Progress::new(items.len()));
        let counted = |item| {
            let result = work(item);
            progress.iter().for_each(Progress::advance);
            result
        };
        Ok(pool.install(|| items.par_iter().map(counted).collect()))
    }

    /// Writes a report. A reader that closes the pipe early has all that it wants.
    pub fn print(&self, parts: &[impl AsRef<[u8]>]) -> Result<(), String> {
        let stdout: Box<dyn Write> = if self.palette().coloured {
            Box::new(AutoStream::always(io::stdout().lock()))
        } else {
            Box::new(io::stdout().lock())
        };
        let mut out = io::BufWriter::with_capacity(1 << 16, stdout);
        let written = parts.iter().try_for_each(|part| out.write_all(part.as_ref()));
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write the report: {error}"))
            }
            _ => Ok(()),
        }
    }
}

/// Writes `label: message` to standard error.
pub fn complain(label: &str, message: &str) {
    write_stderr(&format!("{label}: {}\n", printable_lines(message, "")));
}

/// Writes text that is already safe to print to standard error.
pub fn write_stderr(text: &str) {
    // With standard error closed, there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// A bar that appears only once the work has proved to be long.
struct Progress {
    started: Instant,
    total: u64,
    done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    const QUIET_FOR: Duration = Duration::from_millis(500);

    fn new(total: usize) -> Self {
        let (started, total) = (Instant::now(), total as u64);
        Progress { started, total, done: AtomicU64::new(0), bar: OnceLock::new() }
    }

    fn advance(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.started.elapsed() > Self::QUIET_FOR {
            self.bar.get_or_init(|| ProgressBar::new(self.total)).set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}
