//! Standard output and error, colour, threads and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU16;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use clap::{Args, ColorChoice};
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::prelude::*;

use crate::report::{Palette, printable_lines};

const LARGEST_BATCH: usize = 16;
/// With fewer, one slow batch could leave the other threads idle.
const BATCHES_PER_THREAD: usize = 32;
/// What a first pass makes is held until the second, so it ends after an item that is not small.
const LONGEST_PASS: Duration = Duration::from_millis(4);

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
        self.in_batches(items, 1, |batch| batch.iter().map(&work).collect())
    }

    /// The same, for work in two passes. Each pass takes several small items in a row, so that its
    /// code stays in the processor's caches.
    pub fn each_in_passes<T: Sync, M, R: Send>(
        &self,
        items: &[T],
        first: impl Fn(&T) -> M + Sync,
        second: impl Fn(&T, M) -> R + Sync,
    ) -> Result<Vec<R>, String> {
        self.in_batches(items, LARGEST_BATCH, |batch| {
            let (mut results, mut rest) = (Vec::with_capacity(batch.len()), batch.iter());
            while rest.len() > 0 {
                let started = Instant::now();
                let halfway = rest.by_ref().map(|item| (item, first(item)));
                let held = halfway.take_while_inclusive(|_| started.elapsed() < LONGEST_PASS);
                results.extend(held.collect_vec().into_iter().map(|(item, it)| second(item, it)));
            }
            results
        })
    }

    fn in_batches<T: Sync, R: Send>(
        &self,
        items: &[T],
        largest: usize,
        work: impl Fn(&[T]) -> Vec<R> + Sync,
    ) -> Result<Vec<R>, String> {
        // Starting a thread costs about as much as one scenario.
        if items.len() == 1 && self.jobs.is_none() {
            return Ok(work(items));
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.jobs().unwrap_or_else(cores).clamp(1, items.len().max(1));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| {
            format!("cannot start {threads} threads: {error}\n  fix: give --jobs a smaller number")
        })?;
        let progress = io::stderr().is_terminal().then(|| Progress::new(items.len()));
        let counted = |batch: &[T]| {
            let results = work(batch);
            progress.iter().for_each(|progress| progress.advance(batch.len()));
            results
        };
        let size = (items.len() / (threads * BATCHES_PER_THREAD)).clamp(1, largest);
        Ok(pool.install(|| items.par_chunks(size).flat_map_iter(counted).collect()))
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

    fn advance(&self, items: usize) {
        let done = self.done.fetch_add(items as u64, Ordering::Relaxed) + items as u64;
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
