//! The GOTO IR, and the lowering of Python to it.

mod bound;
pub mod calls;
mod check;
mod code;
mod effects;
mod ir;
mod liveness;
mod lower;
mod print;
mod registers;

use std::rc::Rc;

pub use check::check;
pub use code::{Code, Header};
pub use frontend::{Diagnostic, decode};
pub use ir::*;
pub use liveness::Liveness;
use lower::{Checking, TopLevel, lower};
pub use lower::{Invariant, TypeChecks};
pub use print::print;

/// What a source text is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Module,
    /// An expression. Its function takes the locals and returns the value.
    Eval,
    /// Statements. Their function takes the locals.
    Exec,
    /// A model of the user's, with its dotted name. It is ordinary Python that may also import `_prim`.
    Model {
        module: String,
        is_package: bool,
    },
}

/// Compiles a source text to the function that runs it.
pub fn compile(source: &str, _file: &str, mode: Mode) -> Result<Rc<Code>, Diagnostic> {
    match mode {
        Mode::Module => compile_parsed(&frontend::parse(source)?),
        Mode::Eval => lower(&frontend::parse_expression(source.trim_start_matches([' ', '\t']))?, TopLevel::Eval, None),
        Mode::Exec => lower(&frontend::parse(source)?, TopLevel::Exec, None),
        Mode::Model { .. } => lower(&frontend::parse(source)?, TopLevel::UserModel, None),
    }
}

pub fn compile_parsed(module: &frontend::Module) -> Result<Rc<Code>, Diagnostic> {
    lower(module, TopLevel::Module, None)
}

/// Compiles a module so that it holds values to their annotations.
pub fn compile_checked(source: &str, checks: TypeChecks) -> Result<Rc<Code>, Diagnostic> {
    if checks == TypeChecks::default() {
        return compile_parsed(&frontend::parse(source)?);
    }
    let program = frontend::program::Program::of_source(source)?;
    let types = &frontend::types::Types::of(&program);
    lower(&program.units[0].module, TopLevel::Module, Some(Checking { checks, types }))
}

/// Compiles one of our own models, which lies in `package`. `is_model` tells the dotted names of the others.
///
/// What is only there for the type checker is dropped: annotations, docstrings, type parameters, the subscripts of
/// bases, `Generic`, `Protocol`, `@overload`, `@final`, `@override`, `cast` and `if TYPE_CHECKING`.
pub fn compile_model(source: &str, package: &str, is_model: &dyn Fn(&str) -> bool) -> Result<Rc<Code>, Diagnostic> {
    lower(&frontend::parse(source)?, TopLevel::Model { package, is_model }, None)
}
