//! Follows one path at a time, and asks a solver for an input that takes another.
//!
//! Invariant: each input has been followed to its end by some run, or lies in a region of the queue that `counts`. So
//! when none of those is left, and no run has met anything undecided, that is a proof.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

use irep::{Draw, Location, PropertyKind, Reason, Scalar, TermId, Terms};
use smt::Answer;
use symex::{Guide, Inputs, Settings};

use super::{Engine, Finding, TERM_COST, Turn};
use crate::ledger::Scope;
use crate::{Checker, Run};

/// The least time for one question. One that stays open only costs the proof.
const PATIENCE: Duration = Duration::from_millis(400);
/// The bound on loops when the job gives none.
const UNWIND: u32 = 256;
/// The most that one path may take.
const STEPS: u64 = 400_000;
const TERMS: usize = 300_000;
/// Each region keeps the draws of its run, so a run with more is not followed up.
const DRAWS: usize = 2000;
/// Past this many terms in all, the search starts again from the fuzzer's inputs, so that memory stays bounded.
const MOST_TERMS: usize = 2_000_000;
/// While few regions are open, beside those that are done, a turn goes only to the proof, and may be this much longer.
const STRETCH: u64 = 5;
const FEW_REGIONS: usize = 16;
/// What each kind of work costs, in the fuzzer's instructions.
const RUN_COST: u64 = 10_000;
const STEP_COST: u64 = 60;
const QUESTION_COST: u64 = 6_000;
const GLANCE_COST: u64 = 200_000;
const SOLVER_COST: u64 = 1_500_000;
const READING_COST: u64 = 7;

/// Inputs that a run has left: those that meet both `context` and `frontier`.
struct Region {
    context: TermId,
    frontier: TermId,
    draws: Rc<Vec<Draw>>,
    /// Whether it descends from the first run. The others come from the fuzzer's inputs, and serve only to find bugs.
    counts: bool,
}

#[derive(Default)]
pub(crate) struct Paths {
    terms: Option<Terms>,
    /// By the number of the place where they were left, which are numbered as they are met.
    queue: BTreeMap<usize, Vec<Region>>,
    /// For each place, its number and how many of its regions have been taken.
    places: HashMap<Location, usize>,
    taken: Vec<u32>,
    /// How many regions of the queue count.
    open: usize,
    /// How many that counted have been taken from it.
    closed: usize,
    /// The time for a question in the last turn, which is zero if it had no solver.
    patience: Duration,
    has_begun: bool,
    has_gap: bool,
    /// Whether some input has run to an end.
    has_ended: bool,
    /// How many of the fuzzer's inputs have been followed.
    borrowed: usize,
    /// On runs. The session counts the questions.
    spent: u64,
}

impl Engine for Paths {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        checker.announce("following single paths");
        checker.session.start_run();
        checker.session.read_text_until(Some(checker.deadline));
        // A proof that a hasty turn has lost gets another try.
        let patience = if checker.session.is_glancing() { Duration::ZERO } else { PATIENCE.max(turn.time * 2) };
        if self.has_gap && self.patience <= PATIENCE && patience > self.patience {
            self.start_again();
        }
        self.patience = patience;
        let start = self.work(checker);
        if !std::mem::replace(&mut self.has_begun, true) {
            self.follow(checker, Guide::default(), None, true);
        }
        for round in 0.. {
            // A vacuous proof is left to the merged search, which explains it.
            if self.open == 0 && !self.has_gap && self.has_ended && !checker.is_satisfied() {
                checker.ledger.draft.bounds.unwind = checker.job.bounds.unwind.or(Some(UNWIND));
                checker.ledger.take_obstacles();
                checker.submit(Finding::Proof(Scope::of(checker.job.bounds)));
                return;
            }
            let is_closing_in = !self.has_gap && self.open <= FEW_REGIONS + 2 * self.closed;
            let spent = self.work(checker) - start;
            if spent >= turn.work() * if is_closing_in { STRETCH } else { 1 } || !checker.may_go_on() {
                return;
            }
            if self.terms.as_ref().is_some_and(|terms| terms.len() > MOST_TERMS) {
                self.start_again();
                (self.has_begun, self.has_gap) = (true, true);
            }
            // The fuzzer's latest inputs go deepest.
            let borrows = self.borrowed < checker.seeds.covering.len()
                && ((round % 16 == 15 && !is_closing_in) || self.queue.is_empty());
            if borrows {
                self.borrowed += 1;
                let draws = checker.seeds.covering[checker.seeds.covering.len() - self.borrowed].clone();
                let guide = Guide::along(self.terms.take(), draws);
                self.follow(checker, guide, None, false);
            } else if let Some(region) = self.take_rarest() {
                self.explore(checker, &region);
            } else {
                return;
            }
        }
    }
}

impl Paths {
    /// A count that rises with the work of a turn.
    fn work(&self, checker: &Checker) -> u64 {
        let (stats, read) = (checker.session.stats(), checker.session.reading_work());
        self.spent + stats.queries * QUESTION_COST + stats.solver_calls * SOLVER_COST + read * READING_COST
    }

    /// Forgets every path.
    fn start_again(&mut self) {
        *self = Self { borrowed: self.borrowed, spent: self.spent, patience: self.patience, ..Self::default() };
    }

    fn time_for_a_question(&self) -> Duration {
        if self.has_gap { PATIENCE } else { self.patience.max(PATIENCE) }
    }

    fn take_rarest(&mut self) -> Option<Region> {
        let place = *self.queue.keys().min_by_key(|&&place| self.taken[place])?;
        self.taken[place] += 1;
        let regions = self.queue.get_mut(&place)?;
        // Old regions are short paths, and new ones go on from what was just learnt.
        let region = if self.taken[place].is_multiple_of(2) { regions.remove(0) } else { regions.pop()? };
        self.queue.retain(|_, regions| !regions.is_empty());
        self.open -= usize::from(region.counts);
        self.closed += usize::from(region.counts);
        Some(region)
    }

    fn explore(&mut self, checker: &mut Checker, region: &Region) {
        let mut terms = self.terms.take().expect("the run that left the region gave its terms back");
        let inputs = terms.and(region.context, region.frontier);
        match checker.within(self.time_for_a_question(), |checker| checker.session.solve(&mut terms, inputs)) {
            Answer::Sat(seed) => {
                let draws: Vec<Scalar> = smt::inputs(&terms, &region.draws, &seed);
                checker.seeds.solved.push(draws);
                let guide = Guide::towards(terms, region.frontier, seed, region.draws.to_vec());
                return self.follow(checker, guide, Some(region), region.counts);
            }
            Answer::Unsat => {}
            Answer::Unknown(_) => {
                self.has_gap |= region.counts;
                self.spent += if self.patience.is_zero() { GLANCE_COST } else { Turn { time: PATIENCE }.work() };
            }
        }
        self.terms = Some(terms);
    }

    /// Makes one run, settles the inputs of `region` that it follows to their end, and queues the rest.
    fn follow(&mut self, checker: &mut Checker, mut guide: Guide, region: Option<&Region>, counts: bool) {
        let (unwind, known) = (checker.job.bounds.unwind.unwrap_or(UNWIND), guide.terms.as_ref().map_or(0, Terms::len));
        let settings = Settings {
            unwind,
            step_limit: STEPS.min(checker.job.step_limit),
            term_limit: known + TERMS,
            deadline: Some(checker.deadline),
            record_branches: checker.settings.record_branches,
            ..Settings::default()
        };
        checker.import();
        let inputs = Inputs::Guided(&mut checker.session, &mut guide);
        let (outcome, transcript) = checker.workspace.execute(&checker.job, inputs, &settings);
        self.spent += outcome.stats.steps * STEP_COST + (outcome.terms.len() - known) as u64 * TERM_COST + RUN_COST;
        checker.ledger.draft.stats.paths += 1;
        let mut run = Run::new(outcome, transcript, unwind, Duration::ZERO);
        if run.equation.draws.len() > DRAWS {
            self.has_gap |= counts;
            self.terms = Some(run.terms);
            return;
        }
        checker.list_notes(&mut run, false);

        let context = match region {
            None => TermId::TRUE,
            Some(region) if guide.trim(&mut run.equation) => region.context,
            Some(region) => run.terms.and(region.context, region.frontier),
        };
        let draws = Rc::new(run.equation.draws.clone());
        for property in run.equation.properties.iter().filter(|property| property.kind == PropertyKind::Frontier) {
            let next = self.places.len();
            let place = *self.places.entry(property.location.clone()).or_insert(next);
            self.taken.resize(self.places.len(), 0);
            let region = Region { context, frontier: property.guard, draws: draws.clone(), counts };
            self.queue.entry(place).or_default().push(region);
            self.open += usize::from(counts);
        }
        let is_settled = checker.within(self.time_for_a_question(), |checker| {
            self.has_ended = self.has_ended || checker.may_end(&mut run);
            let cuts = run.cuts(|_: Reason| true);
            checker.hunt(&mut run).is_ok() && matches!(checker.reach(&mut run, &cuts), Answer::Unsat)
        });
        self.has_gap |= counts && !is_settled;
        self.terms = Some(run.terms);
    }
}
