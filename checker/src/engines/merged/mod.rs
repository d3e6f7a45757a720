//! Bounded model checking: one equation for all inputs, with the states of every branch merged.
//!
//! The bound on loops rises until no input passes it. Solving for a failure gives candidates, and showing that no input
//! fails or is cut off gives the proof.

mod cuts;
mod hunt;
mod ladder;

use irep::Reason;

use self::ladder::Ladder;
use super::{Engine, Finding};
use crate::check::GLANCE;
use crate::ledger::Scope;
use crate::{Checker, Run};

/// A report lists at most this many unknowns of one kind.
const MOST_LISTED: usize = 5;

#[derive(Default)]
pub(crate) struct Merged {
    /// The run that the search ended on.
    pub last: Option<Run>,
}

/// What a run shows about its bound.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    /// No input passes it.
    Enough,
    TooSmall,
    /// A larger one is not allowed, or would not help.
    Last,
}

impl Engine for Merged {
    fn advance(&mut self, checker: &mut Checker) {
        checker.settings.is_impatient = true;
        let mut ladder = Ladder::new(checker.job.bounds.unwind, checker.job.deepest);
        let (mut run, bound) = loop {
            checker.settings.fork_limit = ladder.fork_limit();
            let mut run = checker.run_past_stuck_loops(ladder.unwind);
            if run.forks > checker.settings.fork_limit {
                ladder.step_back();
                continue;
            }
            match if ladder.is_at_top() { Bound::Last } else { checker.judge_bound(&mut run, ladder.may_stop_early()) }
            {
                Bound::TooSmall => ladder.climb(run.forks),
                bound => break (run, bound),
            }
            checker.publish();
        };
        checker.settings.fork_limit = u64::MAX;
        checker.settle(&mut run, bound);
        self.last = Some(run);
    }
}

impl Checker<'_> {
    /// Looks briefly for failures at a bound that may be too small. When `may_be_last`, it takes longer over that,
    /// and asks whether an input passes the bound.
    fn judge_bound(&mut self, run: &mut Run, may_be_last: bool) -> Bound {
        let unwinds = run.cuts(|reason| reason == Reason::Unwind);
        if !run.cuts(|reason| reason == Reason::Timeout).is_empty() {
            return Bound::Last;
        }
        if unwinds.is_empty() {
            return Bound::Enough;
        }
        let time = if may_be_last { GLANCE.max(self.budget.spent()) } else { GLANCE };
        let is_clean = self.within(time, |checker| checker.hunt(run)).is_ok();
        match (self.is_satisfied(), may_be_last) {
            (true, _) => Bound::Last,
            (false, true) => self.outgrows(run, &unwinds, is_clean),
            (false, false) => Bound::TooSmall,
        }
    }

    /// Answers every question of the last run.
    fn settle(&mut self, run: &mut Run, bound: Bound) {
        let shallower = self.ledger.take_obstacles();
        let raises_no_more = self.hunt(run).map_err(|undecided| self.submit_all(undecided)).is_ok();
        let is_followed = !self.is_satisfied() && self.explain_cuts(run);
        if raises_no_more && is_followed {
            let is_cut = !self.job.bounds.unwinding_assertions && bound != Bound::Enough;
            self.submit(Finding::Proof(Scope { cut_at: is_cut.then_some(run.unwind), ..Scope::of(self.job.bounds) }));
        }
        let mut obstacles = self.ledger.take_obstacles();
        if self.is_satisfied() {
            obstacles.clear();
        } else if obstacles.iter().any(|unknown| unknown.reason == Reason::Timeout.name()) {
            // What a smaller bound showed is more use than the place where time happened to run out.
            obstacles.retain(|unknown| unknown.reason != Reason::Unwind.name() || shallower.is_empty());
            obstacles.extend(shallower);
        }
        self.submit_all(obstacles);
        self.publish();
    }

    fn submit_all(&mut self, obstacles: Vec<report::Unknown>) {
        obstacles.into_iter().for_each(|unknown| drop(self.submit(Finding::Obstacle(unknown))));
    }
}
