//! A second opinion from KLEE: translates GOTO to C, runs clang and KLEE on it, and reads what they leave.
//!
//! It shares the frontend and GOTO with the verifier, and nothing of its evaluator, terms or solvers.

pub mod klee;
mod tools;
mod translate;

use serde::Serialize;

pub use tools::{Tools, Workspace};
pub use translate::{CodeMap, MapEntry, Options, Translation, translate};

/// One scalar input. A program's inputs are its draws, in the order in which it makes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Bool(bool),
    Int(i128),
}

/// How one run of the C program ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Outcome {
    Returned,
    Raised {
        exception: String,
        line: u32,
    },
    /// An assumption rules the input out.
    Excluded,
    /// The run goes past the unwinding bound.
    Unwind {
        line: Option<u32>,
    },
    /// The run meets something outside the subset, or KLEE gave up on it.
    NotChecked {
        reason: String,
        line: Option<u32>,
    },
}

impl Outcome {
    /// Interprets a report of the runtime's, whose `kind` is the suffix of KLEE's error file.
    fn reported(kind: &str, message: &str, line: Option<u32>) -> Self {
        let raised = || {
            let (exception, line) = message.trim_start_matches("ASSERTION FAIL: ").rsplit_once(' ')?;
            Some(Self::Raised { exception: exception.to_owned(), line: line.parse().ok()? })
        };
        match kind {
            "assert.err" if let Some(raised) = raised() => raised,
            "excluded" => Self::Excluded,
            "unwind.err" => Self::Unwind { line },
            "unsupported.err" => Self::NotChecked { reason: format!("{message} is outside the subset"), line },
            _ => Self::NotChecked { reason: format!("KLEE stopped a path: {message}"), line },
        }
    }
}
