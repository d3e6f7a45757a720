//! Runs GOTO on concrete and symbolic values, merging states where control joins.
//!
//! One evaluator verifies, replays a counterexample and serves `verify run`. On concrete values it builds no terms.

mod code;
mod collections;
mod control;
mod flow;
mod heap;
pub mod host;
mod image;
mod inputs;
mod lazy;
mod machine;
mod merge;
mod modules;
mod names;
mod natives;
mod numeric;
mod objects;
mod open;
mod profile;
mod queries;
mod scalars;
mod shortcuts;
mod spoils;
mod text;
pub mod threads;
pub mod trace;
mod value;
mod world;

use std::sync::Arc;
use std::time::{Duration, Instant};

use irep::{Equation, Interval, Location, Oracle, Scalar, Terms};
use num_bigint::BigInt;

pub use crate::code::Origin;
pub use crate::control::{Feedback, Guide, Hint};
pub use crate::host::Host;
pub use crate::image::{Image, Import};
pub use crate::inputs::Replayed;
pub(crate) use crate::machine::Machine;
pub use crate::profile::Beacon;

/// What a run that proves by induction is given, and what it leaves to be proved.
pub mod induction {
    pub use crate::control::induction::system::*;
    pub use crate::open::{Array, ArrayId, Arrays};
}

/// How far a run goes, and what it records.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The counted iterations of a loop, and the counted nested calls of a function, that a run may make.
    pub unwind: u32,
    /// Past it, the run is cut off with [`irep::Reason::Timeout`].
    pub deadline: Option<Instant>,
    /// The loop iterations and calls after which the run is cut off with [`irep::Reason::Limit`].
    pub step_limit: u64,
    /// The same for forks.
    pub fork_limit: u64,
    /// The run is paused when it has more terms than this, or has forked and is still going at `pause`.
    pub term_limit: usize,
    pub pause: Option<Instant>,
    /// Lowers the limits on the items of a text or a sequence, and on the bits of an int, so that no one step is slow.
    pub size_limit: usize,
    /// Cuts off the inputs that seem stuck in a `while` loop, so that they do not use up the time of the others.
    pub is_impatient: bool,
    pub beacon: Option<Beacon>,
    pub record_assignments: bool,
    pub record_branches: bool,
    /// Makes a replay record what the user's code does. It holds the steps that the replay is known to take.
    pub trace: Option<u64>,
    /// Makes a replay try to show that the `while` loop on this line never ends. Zero stands for any line.
    pub recurrence: Option<u32>,
    /// Makes a symbolic run cut loops and recursion. Its equation then allows more than the program does.
    pub induction: Option<Arc<induction::Tactics>>,
    pub threading: threads::Threading,
}

impl Settings {
    /// Whether anything looks at each instruction of the user's.
    fn watches_steps(&self) -> bool {
        self.record_assignments || self.trace.is_some() || self.recurrence.is_some()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            unwind: u32::MAX,
            deadline: None,
            step_limit: u64::MAX,
            fork_limit: u64::MAX,
            term_limit: usize::MAX,
            pause: None,
            size_limit: usize::MAX,
            is_impatient: false,
            beacon: None,
            record_assignments: false,
            record_branches: false,
            trace: None,
            recurrence: None,
            induction: None,
            threading: threads::Threading::default(),
        }
    }
}

/// Where a run's draws come from.
pub enum Inputs<'a> {
    /// Each draw is a new variable.
    Symbolic(&'a mut dyn Oracle),
    /// The values of the draws, in order. Draws past the end take their plainest value.
    Replay(Vec<Scalar>),
    /// A replay that asks for each value, spells none, and reports what it does.
    Supplied(&'a mut dyn Supplier, &'a mut Feedback),
    /// Each draw is a variable, and only one path is followed.
    Guided(&'a mut dyn Oracle, &'a mut Guide),
    /// Each draw is a variable, and threads follow the next of the schedules.
    Scheduled(&'a mut dyn Oracle, &'a mut threads::Schedules),
}

/// Gives the values of a concrete run's draws. Each must lie in its domain.
pub trait Supplier {
    fn bool(&mut self) -> bool;
    fn int(&mut self, range: &Interval) -> BigInt;
    fn float(&mut self) -> f64;
    fn text(&mut self, longest: usize, greatest: u32) -> Vec<u32>;
}

/// What a run found out.
#[derive(Clone, Default)]
pub struct Outcome {
    pub terms: Terms,
    pub equation: Equation,
    /// The exception that ended a replay.
    pub failure: Option<Failure>,
    pub trace: Vec<trace::Event>,
    pub schedule: threads::Record,
    pub stats: Stats,
    /// The lines of the user's and of installed code that took longest, the longest first.
    pub profile: Vec<(Location, Duration)>,
    /// See [`Settings::induction`].
    pub system: Option<Box<induction::System>>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub class: String,
    /// Whether a `raise` statement of the user's threw it.
    pub explicit: bool,
    /// Whether a call of the user's with `*` or `**` gave its callee too many or too few arguments.
    pub is_bad_spread: bool,
    /// The user's frames when it was first raised, outermost first.
    pub stack: Vec<Location>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    /// Loop iterations and calls.
    pub steps: u64,
    pub forks: u64,
    pub joins: u64,
    /// Questions put to the oracle.
    pub queries: u64,
    /// Functions that were decoded and linked.
    pub functions: u64,
    /// Whether the run was cut off so that something else can have a turn.
    pub is_paused: bool,
    /// Whether it was cut off at the start of a thread, which takes [`Inputs::Scheduled`].
    pub starts_threads: bool,
}
