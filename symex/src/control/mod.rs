//! Runs functions: scheduling states, calls, loops, exceptions, iteration and generators.

mod arguments;
mod calls;
mod exceptions;
mod frame;
mod generators;
mod instructions;
mod iteration;
mod unwind;
mod variables;

pub(crate) use exceptions::Raised;
pub(crate) use frame::Frame;
pub(crate) use generators::{Generator, Resumption};
pub(crate) use iteration::{Cursor, Step};
