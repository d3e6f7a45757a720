//! One module for each command, with its flags and its `run`.

pub mod merge;
pub mod run;
pub mod scan;
pub mod show;
pub mod suite;
pub mod trace_analyze;
pub mod verify;
pub mod version;
