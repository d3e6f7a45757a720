//! Decides jobs. Engines search, `confirm` replays what they suspect, and the ledger alone makes the verdict.
//!
//! This crate prints nothing, never exits and has no statics, so one process can do many jobs.

mod budget;
pub mod cache;
mod check;
pub mod children;
mod confirm;
pub mod contracts;
mod engines;
pub mod examples;
mod host;
mod ignores;
mod inputs;
mod intent;
mod inventory;
mod job;
mod ledger;
mod lints;
mod outside;
mod program;
mod run;
mod runner;
mod schedule;
mod shared_state;
mod system;
mod testing;
mod trace_log;
mod workspace;

pub use budget::{Budget, Limits};
pub use check::Checker;
pub use confirm::{Replay, cpython};
pub use host::{Console, Transcript};
pub use ignores::insertion_to_ignore;
pub use inputs::Plan;
pub use inventory::{Listed, Standing, list};
pub use job::{Checks, Entry, Job, Leniency, Policy, Reach, Threads};
pub use ledger::Ledger;
pub use program::{Definition, Program};
pub use run::Run;
pub use runner::Runner;
pub use schedule::{Conclusion, verify};
pub use system::{own_binary, resident_memory};
pub use trace_log::create_trace_log;
pub use workspace::Workspace;

pub fn is_builtin(name: &str) -> bool {
    opmodels::builtin(name).is_some_and(|builtin| builtin.public)
}
