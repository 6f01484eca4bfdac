//! Kubernetes' real control plane on loopback, with a stand-in for the kubelets.
//!
//! Scenarios can reach nodes and other namespaces only through this program, and it knows no
//! cluster but those that it starts.

mod api;
mod kubelet;
mod plane;
mod pod;
mod programs;
mod site;
mod storage;
mod sweep;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::{Command, ExitCode};
use std::time::Duration;

use clap::{Parser, Subcommand};
use kubedrill::cli::Verification;
use kubedrill::live::{self, Stop};

use site::Rig;

/// Starts a real control plane on loopback, uses it, and removes it
#[derive(Parser)]
#[command(name = "rig")]
struct Arguments {
    /// The version of Kubernetes to install, unless KUBEDRILL_RIG_BIN names a folder that has one
    #[arg(long, global = true, value_name = "VERSION", default_value = "1.34.3")]
    kubernetes: String,

    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// As `kubedrill verify`, with nodes, namespaces, image behaviours and the kubelet's actions
    Verify {
        /// The most control planes for scenarios that need a whole cluster
        #[arg(long, value_name = "N", default_value = "4")]
        planes: NonZeroUsize,

        #[command(flatten)]
        verification: Verification,
    },
    /// Runs a program whose kubectl has the context `rig`, a cluster of one node
    Exec {
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        program: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|stop| {
        eprintln!("error: {stop}");
        ExitCode::from(2)
    })
}

fn run(arguments: Arguments) -> Result<ExitCode, Stop> {
    let programs = programs::folder(&arguments.kubernetes)?;
    live::catch_interrupts()?;
    match arguments.task {
        Task::Verify { planes, verification } => {
            Ok(verification.run_on(&Rig::start(programs, planes.get())?))
        }
        Task::Exec { program } => exec(&Rig::start(programs, 0)?, &program),
    }
}

fn exec(rig: &Rig, program: &[OsString]) -> Result<ExitCode, Stop> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = [rig.programs.clone()].into_iter().chain(std::env::split_paths(&inherited));
    let mut child = Command::new(&program[0])
        .args(&program[1..])
        .env("PATH", std::env::join_paths(path).map_err(std::io::Error::other)?)
        .envs(rig.shared.kubectl.environment.iter().filter(|(name, _)| *name != "PATH").cloned())
        .spawn()?;
    let mut is_told = false;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(ExitCode::from(status.code().map_or(2, |code| code as u8)));
        }
        // The cluster stays up until the program has cleaned up in it.
        if live::is_interrupted() && !std::mem::replace(&mut is_told, true) {
            // SAFETY: the child has not been waited for, so the id is still its own.
            unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}
