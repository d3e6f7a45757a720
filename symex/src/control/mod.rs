//! Runs functions: scheduling states, calls, loops, exceptions, iteration and generators.

mod arguments;
mod brief_calls;
mod calls;
mod depth;
mod exceptions;
mod feedback;
mod frame;
mod generators;
mod hooks;
pub(crate) mod induction;
mod instructions;
mod iteration;
mod operations;
mod place;
mod recovery;
mod recurrence;
mod relay;
mod sprint;
mod steering;
mod unwind;
mod variables;

pub(crate) use exceptions::Raised;
pub use feedback::{Feedback, Hint};
pub(crate) use frame::Frame;
pub(crate) use generators::{Generator, Resumption};
pub(crate) use hooks::Hooks;
pub(crate) use iteration::{Cursor, Step};
pub(crate) use recurrence::Recurrences;
pub(crate) use relay::Relay;
pub use steering::Guide;
