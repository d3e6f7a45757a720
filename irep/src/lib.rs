//! Terms, what is known about them, and the equation that symbolic execution builds from them.
//!
//! This crate knows neither Python's objects nor any solver.

mod build;
mod check;
mod compute;
mod domain;
mod equation;
mod evaluate;
mod facts;
mod function;
pub mod number;
mod oracle;
mod path;
mod print;
mod sequences;
mod table;
mod tape;
mod term;
mod terms;
mod trie;
mod walk;

pub use compute::int_ratio;
pub use domain::{FloatRange, Interval};
pub use equation::{Assignment, Draw, Equation, Location, Property, PropertyKind, Reason, Topic};
pub use evaluate::{Evaluations, Evaluator, Model};
pub use function::Function;
pub use number::Whole;
pub use oracle::{Example, Oracle};
pub use path::{Fork, Path};
pub use sequences::{Sequence, SequenceRelation};
pub use table::RangeTable;
pub use tape::Tape;
pub use term::{
    FloatBinary, FloatCompare, FloatTest, FloatUnary, IntervalId, MAX_SHIFT, Operands, Scalar, Sort, TableId, Term,
    TermId,
};
pub use terms::Terms;
pub use trie::Trie;
