//! The result of symbolic execution: inputs, guarded single assignments and properties.

use std::sync::Arc;

use crate::TermId;

/// Everything that one symbolic run found out. Its terms live in the run's [`crate::Terms`].
#[derive(Clone, Debug, Default)]
pub struct Equation {
    /// In execution order. The draws whose guards hold under a model are the inputs of its replay.
    pub draws: Vec<Draw>,
    /// In execution order. Recorded on request only, since terms already contain their operands.
    pub assignments: Vec<Assignment>,
    /// In execution order.
    pub properties: Vec<Property>,
}

/// One scalar input.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub guard: TermId,
    /// A variable, or a constant when the domain has one value.
    pub value: TermId,
}

/// A value that the user's program named.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub guard: TermId,
    pub name: String,
    pub value: TermId,
    pub location: Location,
}

/// Something that happens exactly on the inputs that satisfy `guard`.
#[derive(Clone, Debug)]
pub struct Property {
    pub guard: TermId,
    pub kind: PropertyKind,
    /// The innermost frame in the user's code.
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PropertyKind {
    /// An exception leaves the program. `explicit` is set when a `raise` statement of the user's threw it.
    /// `about_none` tells whether its message names `NoneType`, unless the input decides the message.
    Exception { class: Arc<str>, explicit: bool, about_none: Option<bool> },
    /// The run was cut off here, so nothing is known about the rest of it.
    Unknown { reason: Reason, detail: String },
    /// The run reaches an `assert` statement.
    Assertion,
    /// The run passes a conditional jump of the user's. Recorded on request only.
    Branch { taken: bool },
    /// A run that follows one path leaves these inputs to another.
    Frontier,
    /// The run ends without an exception.
    Completion,
    /// A model reports something, such as an assumption that it made.
    Note { topic: Topic, text: String },
}

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Assumption,
    /// An assumption about an order that CPython leaves open.
    Order,
    Warning,
    /// A resource is left open. The note stands where it was taken.
    Leak,
    /// An impatient run leaves a loop that some inputs seem stuck in.
    StuckLoop,
    /// The guard holds where the induction that shows a loop to be endless fails.
    Recurrence,
}

impl Topic {
    pub const ALL: [Self; 6] =
        [Self::Assumption, Self::Order, Self::Warning, Self::Leak, Self::StuckLoop, Self::Recurrence];

    pub fn name(self) -> &'static str {
        match self {
            Self::Assumption => "assumption",
            Self::Order => "order",
            Self::Warning => "warning",
            Self::Leak => "leak",
            Self::StuckLoop => "stuck-loop",
            Self::Recurrence => "recurrence",
        }
    }
}

/// Why a verdict is UNKNOWN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reason {
    Unwind,
    Unsupported,
    Blocked,
    Timeout,
    Memory,
    Limit,
    Solver,
}

impl Reason {
    /// The word used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unwind => "unwind",
            Self::Unsupported => "unsupported",
            Self::Blocked => "blocked",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Limit => "limit",
            Self::Solver => "solver",
        }
    }
}

/// A stretch of source. Lines and columns start at 1, and line 0 means that no user code was running.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub file: Arc<str>,
    pub function: Arc<str>,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}
