//! Proofs for any number of iterations, and for inputs of any length.
//!
//! A run cuts each loop and recursion, so its equation allows more than the program does. This engine looks for
//! invariants under which nothing fails. A model of such a query is no input, so it gives no candidate: where the proof
//! falls short, long concrete runs look for the failure.

mod attempt;
mod clues;
mod guesses;
mod hull;
mod logic;
mod python;
mod ranges;
mod samples;
mod search;
mod sums;

use std::time::Duration;

use irep::Reason;
use report::{Unknown, rules};
use symex::induction::Tactics;

use self::attempt::{Attempt, Gap};
use self::guesses::Richness;
use super::{Engine, Finding, LongRuns, Merged, Standing, Turn};
use crate::ledger::Scope;
use crate::{Checker, Entry, Reach, Run};

/// A deepening that gets this far in its first turn is unlikely to end.
const HOPELESS_UNWIND: u32 = 128;
/// The turns of the long runs: after the first guesses have failed, and after all have.
const FIRST_HUNT: Duration = Duration::from_millis(250);
const LAST_HUNT: Duration = Duration::from_millis(2000);

/// How the loops are cut, and how much is then guessed.
struct Strategy {
    peeled: u32,
    history: u32,
    patience: u32,
    guesses: &'static [Richness],
}

const STRATEGIES: [Strategy; 4] = [
    Strategy {
        peeled: 0,
        history: 0,
        patience: 0,
        guesses: &[Richness::Nothing, Richness::Plain, Richness::Cases, Richness::Products],
    },
    // The first iteration is often unlike the others.
    Strategy { peeled: 1, history: 0, patience: 0, guesses: &[Richness::Cases] },
    Strategy { peeled: 0, history: 2, patience: 0, guesses: &[Richness::Nothing, Richness::Plain] },
    // A short loop needs no invariant if it is unrolled.
    Strategy { peeled: 0, history: 0, patience: 20, guesses: &[Richness::Cases] },
];

#[derive(Default)]
pub(crate) struct Induction {
    /// How many of the strategies have failed.
    tried: usize,
    has_started: bool,
    long_runs: LongRuns,
    /// The run of a proof.
    pub proof: Option<Run>,
}

impl Induction {
    /// Takes a turn if the job asks for induction, or if deepening has shown that it cannot finish.
    ///
    /// With `is_early`, deepening has had only a glimpse.
    pub fn offer(&mut self, checker: &mut Checker, merged: &Merged, is_early: bool) {
        let (job, whole) = (&checker.job, checker.job.limits.time);
        let time = if job.reach != Reach::Bounded {
            whole / 3
        } else if is_outgrown(checker, merged, is_early) {
            (whole / 6).min(Duration::from_secs(3))
        } else {
            return;
        };
        // An invariant is checked even where the proof has not needed it.
        let checks_given = job.reach != Reach::Bounded && !checker.is_satisfied() && checker.program.has_invariants();
        if self.tried < STRATEGIES.len() && (checker.may_go_on() || (checks_given && !self.has_started)) {
            self.advance(checker, Turn { time });
        }
    }

    /// Takes a turn after deepening has had its own. Whoever is mending an invariant should not wait for more.
    pub fn ends_the_search(&mut self, checker: &mut Checker, merged: &Merged) -> bool {
        self.offer(checker, merged, false);
        let is_over = checker.job.reach != Reach::Bounded && checker.ledger.has_breach() && checker.may_go_on();
        if is_over {
            let mut obstacles = checker.ledger.take_obstacles();
            obstacles.retain(|unknown| unknown.reason != Reason::Timeout.name());
            obstacles.into_iter().for_each(|unknown| checker.ledger.add_obstacle(unknown));
        }
        is_over
    }

    /// Follows one strategy. Tells whether another is worth a try.
    fn follow(&mut self, checker: &mut Checker, strategy: &Strategy) -> bool {
        let &Strategy { peeled, history, patience, guesses } = strategy;
        let is_unbounded = checker.job.reach == Reach::AnyLength;
        let mut run =
            checker.run_inductively(&mut Tactics { is_unbounded, peeled, history, patience, ..Tactics::default() });
        let scope = Scope { is_inductive: true, ..Scope::of_run(checker.job.bounds, &run) };
        if run.is_paused || (is_unbounded && !scope.any_length) {
            let detail = if run.is_paused {
                "the program is too large for induction"
            } else {
                "only strings, bytes, and lists of those, of numbers or of their tuples can be inputs of any length"
            };
            let place = checker.place(&irep::Location::default());
            checker.ledger.set_gap(Unknown::new(Reason::Unwind, detail, place), false);
            self.tried = STRATEGIES.len();
            return false;
        }
        let is_first = self.tried == 0;
        let mut attempt = Attempt::new(checker, &mut run);
        let mut last: Option<Box<Gap>> = None;
        for &richness in guesses {
            let gap = match attempt.prove(checker, richness) {
                None => continue,
                Some(Ok(invariants)) => {
                    checker.ledger.draft.invariants = invariants;
                    let is_needed = !checker.ledger.is_exhaustive();
                    checker.submit(Finding::Proof(scope));
                    (self.proof, self.tried) = (is_needed.then_some(run), STRATEGIES.len());
                    return false;
                }
                Some(Err(gap)) => gap,
            };
            let goes_on = gap.may_close && !gap.is_out_of_time;
            // Richer guesses leave a more telling state, unless they are left undecided.
            if is_first && (richness <= Richness::Plain || gap.is_reached) {
                checker.ledger.set_gap(gap.unknown.clone(), gap.is_breach);
            }
            if is_first && (richness == Richness::Plain || !goes_on) {
                self.long_runs.learn(attempt.constants(), &gap.draws);
                self.long_runs.advance(checker, Turn { time: FIRST_HUNT });
            }
            last = Some(gap);
            if !goes_on || has_failed(checker) {
                break;
            }
        }
        let gap = last.expect("a strategy has guesses");
        // A job that has not asked for induction gets one strategy.
        let has_hope = gap.may_close && checker.job.reach != Reach::Bounded;
        self.tried = if has_hope { self.tried + usize::from(!gap.is_out_of_time) } else { STRATEGIES.len() };
        !gap.is_out_of_time
    }
}

impl Engine for Induction {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        checker.announce("proving by induction");
        checker.import();
        self.has_started = true;
        checker.within(turn.time, |checker| {
            while !has_failed(checker) && STRATEGIES.get(self.tried).is_some_and(|it| self.follow(checker, it)) {}
        });
        let hunt = if has_failed(checker) || checker.job.reach == Reach::Bounded { FIRST_HUNT } else { LAST_HUNT };
        if checker.may_go_on() {
            self.long_runs.advance(checker, Turn { time: hunt.min(turn.time / 3) });
        }
        self.tried = if has_failed(checker) { STRATEGIES.len() } else { self.tried };
        checker.session.start_run();
        checker.publish();
    }
}

fn has_failed(checker: &Checker) -> bool {
    !checker.ledger.violations().is_empty()
}

/// Whether a job with no bound on loops has a loop that its deepening does not get to the end of.
fn is_outgrown(checker: &Checker, merged: &Merged, is_early: bool) -> bool {
    let (job, ledger) = (&checker.job, &checker.ledger);
    let is_unwind = |unknown: &Unknown| unknown.reason == Reason::Unwind.name();
    let is_late = !is_early || merged.standing == Standing::Finished;
    job.bounds.unwind.is_none()
        && matches!(job.entry, Entry::Script | Entry::Function { .. } | Entry::Contracted { .. })
        && (is_late || merged.last.as_ref().is_some_and(|run| run.unwind >= HOPELESS_UNWIND))
        && ledger.obstacles().iter().any(is_unwind)
        // A proof would hide that warning behind a status of 0.
        && ledger.draft.warning_details.iter().all(|warning| warning.rule != rules::INFINITE_LOOP)
}
