//! The GOTO IR, and the lowering of Python to it.

mod code;
mod effects;
mod ir;
mod liveness;
mod registers;

use std::rc::Rc;

pub use code::Code;
pub use frontend::{Diagnostic, decode};
pub use ir::*;
pub use liveness::Liveness;

/// What a source text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Module,
    /// An expression. Its function takes the locals and returns the value.
    Eval,
    /// Statements. Their function takes the locals.
    Exec,
    /// An operational model, with its dotted name.
    Model { module: String, is_package: bool },
}

/// Compiles a source text to the function that runs it.
pub fn compile(_source: &str, _file: &str, _mode: Mode) -> Result<Rc<Code>, Diagnostic> {
    Err(Diagnostic::new("unsupported", "lowering is not linked in", Span::default()))
}
