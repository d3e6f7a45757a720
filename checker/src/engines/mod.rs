//! Ways to search a job's inputs. An engine only hands in findings; it makes no violation and no verdict.

mod fuzz;
mod induction;
mod long_runs;
mod merged;
mod paths;
mod sizes;
mod threads;

use std::time::Duration;

use irep::Scalar;
use report::Unknown;

pub(crate) use self::fuzz::Fuzzer;
pub(crate) use self::induction::Induction;
use self::long_runs::LongRuns;
pub(crate) use self::merged::{Merged, Standing};
pub(crate) use self::paths::Paths;
pub(crate) use self::sizes::Sizes;
use crate::ledger::Scope;
use crate::{Checker, Replay};

/// About how many instructions of a fuzzed run take a second. It is the unit in which engines count their work.
const WORK_PER_SECOND: f64 = 20e6;
/// The work that goes into making a term and solving over it.
const TERM_COST: u64 = 50;

pub(crate) trait Engine {
    /// Goes on from its last turn. It submits each finding as it comes, since a limit may end the job at any time.
    fn advance(&mut self, checker: &mut Checker, turn: Turn);
}

/// How much an engine may do. What can be counted is, so that a busy machine takes the same steps as an idle one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Turn {
    /// On an idle machine.
    pub time: Duration,
}

impl Turn {
    /// The first, which decides most small functions.
    pub const GLIMPSE: Self = Self { time: Duration::from_millis(80) };
    /// All that is left of the job's time.
    pub const REST: Self = Self { time: Duration::MAX };

    /// A `share` of a job's `whole` time, and no more than `most` seconds.
    pub fn part_of(whole: Duration, share: u32, most: f64) -> Self {
        Self { time: (whole / share).min(Duration::from_secs_f64(most)) }
    }

    /// The merged search's second turn, which the solvers may already have had in the first.
    pub fn for_solving(whole: Duration) -> Self {
        Self::part_of(whole, 6, 4.0)
    }

    pub fn work(self) -> u64 {
        (self.time.as_secs_f64() * WORK_PER_SECOND) as u64
    }
}

/// Inputs that one engine passes to another, as lists of draws.
#[derive(Default)]
pub(crate) struct Seeds {
    /// From a solver, for the fuzzer to vary.
    pub solved: Vec<Vec<Scalar>>,
    /// Those on which the fuzzer first took some edge.
    pub covering: Vec<Vec<Scalar>>,
}

pub(crate) enum Finding {
    /// The draws of an input that may fail.
    Candidate(Vec<Scalar>),
    Proof(Scope),
    Obstacle(Unknown),
}

impl Checker<'_> {
    /// Enters a finding in the ledger. A candidate gets there only if it fails when replayed, and gives that replay.
    pub(crate) fn submit(&mut self, finding: Finding) -> Option<Replay> {
        match finding {
            Finding::Candidate(draws) => {
                let replay = self.replay(draws);
                let swapped = self.is_news(&replay).then(|| Fuzzer::typable(self, &replay)).flatten();
                if let Some(better) = swapped.map(|draws| self.replay(draws)) {
                    self.accept(&better);
                }
                self.accept(&replay);
                return Some(replay);
            }
            Finding::Proof(scope) => self.ledger.add_proof(scope),
            Finding::Obstacle(unknown) => self.ledger.add_obstacle(unknown),
        }
        None
    }
}
