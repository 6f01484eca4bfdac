//! The `kubedrill` binary.

use std::process::ExitCode;

// A scenario is thousands of small allocations, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    kubedrill::cli::main()
}
