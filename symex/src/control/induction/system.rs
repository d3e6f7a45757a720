//! What an inductive run leaves to be proved.
//!
//! The run stands a free boolean wherever it relies on an invariant, and never chooses the invariant itself. Any
//! condition on a relation's variables may be assumed at its premises, once it is shown at all of its duties.

use hashbrown::{HashMap, HashSet};
use irep::{Location, TermId};

use crate::open::{ArrayId, Arrays};

/// How a run deals with loops and recursion.
#[derive(Clone, Debug, Default)]
pub struct Tactics {
    /// Whether the lists, strings and bytes among the inputs have any length.
    pub is_unbounded: bool,
    /// The loops and the functions to cut. Others are unrolled, until the run asks for them to be cut.
    pub cut: HashSet<Key>,
    /// Those that cannot be cut, and why.
    pub refused: HashMap<Key, String>,
    /// The iterations of a `while` loop that the input may decide before the run asks.
    pub patience: u32,
    /// How many iterations come before the invariant has to hold.
    pub peeled: u32,
    /// The k of k-induction: how many iterations are known not to fail before the one that is checked.
    pub history: u32,
}

/// Names a loop with the calls that lead to it, or a function. It is the same in every run.
pub type Key = u64;

#[derive(Clone, Debug, Default)]
pub struct System {
    pub arrays: Arrays,
    pub relations: Vec<Relation>,
    pub premises: Vec<Claim>,
    pub duties: Vec<Claim>,
    pub breaches: Vec<Breach>,
    /// What the run has asked to be cut.
    pub wanted: Vec<Key>,
    pub refused: Vec<(Key, String)>,
    /// Those of the open inputs.
    pub lengths: Vec<TermId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Scalar(TermId),
    Array(ArrayId),
}

/// The states at the head of a loop, or the calls or the results of a recursive function.
#[derive(Clone, Debug)]
pub struct Relation {
    pub subject: Subject,
    pub location: Location,
    /// Each is a variable, a constant or a free array. The first counts the iterations or the calls so far.
    pub variables: Vec<Part>,
    /// Variables that are of interest only one by one, such as the characters of a text.
    pub details: Vec<TermId>,
    /// What the source calls the variables, and what does not change.
    pub names: Vec<(String, Part)>,
    /// Terms and arrays from these on may differ between two iterations. An invariant names none but the variables.
    pub first_term: usize,
    pub first_array: ArrayId,
    /// Whether the user gave an invariant too.
    pub is_given: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Loop,
    /// A loop of a builtin or a library, which stands where the user's code calls that.
    InnerLoop,
    /// No more than so many calls may nest.
    Calls {
        room: u32,
    },
    Results,
}

/// That a relation holds of some values, wherever the guard does. The guard of a premise is a free boolean.
#[derive(Clone, Debug)]
pub struct Claim {
    pub relation: usize,
    pub guard: TermId,
    pub values: Vec<Part>,
    /// Whether the values depend on none of the relation's variables.
    pub is_entry: bool,
}

/// Where an invariant that the user gave is false, or raises.
#[derive(Clone, Debug)]
pub struct Breach {
    pub guard: TermId,
    pub location: Location,
    /// Whether `state` is where an iteration starts that breaks it. Otherwise it is false in that state.
    pub is_step: bool,
    pub state: Vec<(String, Part)>,
}
