//! Runs functions: scheduling states, calls, loops, exceptions, iteration and generators.

mod arguments;
mod calls;
mod depth;
mod exceptions;
mod frame;
mod generators;
mod hooks;
mod instructions;
mod iteration;
mod recovery;
mod recurrence;
mod unwind;
mod variables;

pub(crate) use exceptions::Raised;
pub(crate) use frame::Frame;
pub(crate) use generators::{Generator, Resumption};
pub(crate) use hooks::Hooks;
pub(crate) use iteration::{Cursor, Step};
pub(crate) use recurrence::Recurrences;
