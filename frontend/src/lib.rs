//! Reads Python source: decoding, parsing, scopes and types.

mod annotated;
mod closures;
mod decode;
mod diagnostic;
pub mod disk;
pub mod hints;
mod lines;
mod listing;
mod outline;
mod parse;
pub mod program;
pub mod scopes;
pub mod show;
pub mod types;
mod unparse;
pub mod uses;
mod validate;
pub mod walk;

pub use annotated::Annotated;
pub use closures::{Closures, Reach};
pub use decode::decode;
pub use diagnostic::{Diagnostic, Span};
pub use listing::{FunctionListing, ParameterListing, functions};
pub use outline::Outline;
pub use parse::{Module, code_points, parse, parse_expression};
pub use rustpython_ast as ast;
pub use unparse::{quote, unparse};

/// The largest source that is read.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;
/// The deepest syntax tree that is read. Each `elif`, and each operator of a chain, is a level.
pub const MAX_DEPTH: usize = 3000;

/// Runs one level of a recursion over a tree, on a new piece of stack if this one is nearly used up.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
