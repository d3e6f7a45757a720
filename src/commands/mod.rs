//! One module for each command, with its flags and its `run`.

pub mod completions;
mod configured;
pub mod contracts;
pub mod crosscheck;
pub mod equiv;
pub mod merge;
pub mod probe;
pub mod run;
pub mod scan;
pub mod server;
pub mod show;
pub mod suite;
pub mod tests;
pub mod trace_analyze;
pub mod verify;
pub mod version;
