//! Ways to search a job's inputs. An engine only hands in findings; it makes no violation and no verdict.

pub(crate) mod merged;
pub(crate) mod small;

use irep::Scalar;
use report::Unknown;

use crate::ledger::Scope;
use crate::{Checker, Replay};

pub(crate) trait Engine {
    /// Searches within the checker's budget, and submits each finding as it comes, since a limit may end the turn.
    fn advance(&mut self, checker: &mut Checker);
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
                self.accept(&replay);
                return Some(replay);
            }
            // A sample is not every value.
            Finding::Proof(_) if self.job.leniency.samples_untyped => {}
            Finding::Proof(scope) => self.ledger.add_proof(scope),
            Finding::Obstacle(unknown) => self.ledger.add_obstacle(unknown),
        }
        None
    }
}
