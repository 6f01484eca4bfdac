//! No input panics. `KUBEDRILL_SEEDS=20000 cargo test fuzz` tries more, and `KUBEDRILL_FIRST_SEED` others.

mod files;
mod mutation;
mod scenarios;

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;

/// Gives `check` an input from each seed, and fails with all those on which it panics.
fn fuzz(quick: u64, input: impl Fn(&mut Rng) -> String, check: impl Fn(&str)) {
    let number = |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let seeds = number("KUBEDRILL_FIRST_SEED").unwrap_or(0)..;
    let mut failures = Vec::new();
    for seed in seeds.take(number("KUBEDRILL_SEEDS").unwrap_or(quick) as usize) {
        let text = input(&mut Rng::with_seed(seed));
        if std::env::var_os("KUBEDRILL_SHOW_INPUT").is_some() {
            // A hang or an abort leaves no other trace of its input.
            eprintln!("seed {seed}: {text:?}");
        }
        if panic::catch_unwind(AssertUnwindSafe(|| check(&text))).is_err() {
            failures.push(format!("seed {seed}:\n{text}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
