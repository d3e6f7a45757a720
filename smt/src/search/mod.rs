//! Looks for a model by evaluation alone. Most bugs need no solver, and trying every input is a proof.
//!
//! The search is seeded and its effort is counted, not timed, so its result depends only on the condition. A unit of
//! effort is about a nanosecond.

mod corpus;
mod odometer;
mod sample;
mod sweep;

use irep::{Model, Sort, Tape, Term, TermId, Terms};

use crate::plainness::Domain;
use corpus::Corpus;
use odometer::Odometer;
pub(crate) use odometer::Symmetry;
pub(crate) use sample::Sampler;
pub(crate) use sweep::{Schedule, Sweep};

/// The effort of choosing one variable's value at random, and in order.
const SAMPLING_COST: u64 = 16;
const ENUMERATION_COST: u64 = 3;

pub(crate) enum Found {
    Model(Model),
    /// Every input has been tried.
    Exhausted,
    Nothing,
}

/// How far a search has come. Unlike a [`Search`], it lets terms be added meanwhile.
#[derive(Default)]
pub(crate) struct Progress {
    symmetries: Vec<Symmetry>,
    corpus: Option<Corpus>,
    odometer: Option<Odometer>,
}

impl Progress {
    pub fn with_symmetries(symmetries: Vec<Symmetry>) -> Self {
        Self { symmetries, ..Self::default() }
    }
}

pub(crate) struct Search<'a> {
    terms: &'a Terms,
    tape: Tape<'a>,
    domains: Vec<Domain>,
    /// The condition, and then its milestones.
    roots: Vec<TermId>,
    /// The effort of one run of the tape.
    run_cost: u64,
    progress: &'a mut Progress,
}

impl<'a> Search<'a> {
    pub fn new(terms: &'a Terms, condition: TermId, progress: &'a mut Progress) -> Self {
        let slice = terms.slice(&[condition]);
        let milestones = slice.iter().copied().filter(|&term| corpus::is_milestone(terms, term));
        let roots: Vec<TermId> = std::iter::once(condition).chain(milestones).collect();
        let tape = Tape::new(terms, &roots);
        let domains: Vec<Domain> = tape.variables().iter().map(|&variable| Domain::of(terms, variable)).collect();
        if progress.odometer.is_none() {
            progress.odometer = Odometer::new(tape.variables(), &domains, &progress.symmetries);
        }
        let run_cost = slice.iter().map(|&term| step_cost(terms, term)).sum();
        Self { terms, tape, domains, roots, run_cost, progress }
    }

    fn batch_effort(&self, variable_cost: u64) -> u64 {
        self.run_cost + variable_cost * ((self.domains.len() + 1) * Tape::LANES) as u64
    }

    /// Whether the rest of the inputs can be tried within `effort`.
    pub fn can_enumerate(&self, effort: u64) -> bool {
        let batches = effort.div_ceil(self.batch_effort(ENUMERATION_COST));
        self.progress.odometer.as_ref().is_some_and(|inputs| inputs.remaining.div_ceil(Tape::LANES as u64) <= batches)
    }

    /// Tries every input if that takes at most `enumeration`, and else samples for `sampling`. Also tells which.
    pub fn run(&mut self, enumeration: u64, sampling: u64) -> (Found, &'static str) {
        if self.can_enumerate(enumeration) {
            (self.enumerate(enumeration), "enumeration")
        } else {
            (self.sample(sampling), "sampling")
        }
    }

    /// Tries random and boundary inputs, and variations of those that got far.
    pub fn sample(&mut self, effort: u64) -> Found {
        if effort == 0 || !self.domains.iter().all(|domain| domain.is_faithful()) {
            return Found::Nothing;
        }
        let batches = effort.div_ceil(self.batch_effort(SAMPLING_COST));
        let corpus = self.progress.corpus.get_or_insert_with(|| {
            Corpus::new(Sampler::new(self.terms, self.roots[0], self.tape.variables()), self.roots.len())
        });
        for _ in 0..batches {
            corpus.fill(&mut self.tape);
            if let Some(model) = first_model(&mut self.tape) {
                return Found::Model(model);
            }
            corpus.learn(&self.tape);
        }
        Found::Nothing
    }

    /// Tries the next inputs in order, from the plainest.
    pub fn enumerate(&mut self, effort: u64) -> Found {
        let batches = effort.div_ceil(self.batch_effort(ENUMERATION_COST));
        let Some(odometer) = &mut self.progress.odometer else { return Found::Nothing };
        for _ in 0..batches {
            for lane in 0..Tape::LANES {
                write(&mut self.tape, &self.domains, &odometer.values, lane);
                odometer.advance();
            }
            if let Some(model) = first_model(&mut self.tape) {
                return Found::Model(model);
            }
            if odometer.is_finished {
                return Found::Exhausted;
            }
        }
        Found::Nothing
    }
}

/// The effort of evaluating a term in every lane. Booleans share one machine word.
fn step_cost(terms: &Terms, term: TermId) -> u64 {
    let is_wide =
        |&term: &TermId| terms.sort(term) == Sort::Int && terms.span(term).signed_bits().is_none_or(|bits| bits > 64);
    let operands = terms.operands(term);
    match terms.get(term) {
        _ if operands.iter().all(|&operand| terms.sort(operand) == Sort::Bool) => 10,
        Term::Apply(..) | Term::IntRatio(..) => 2000,
        _ if is_wide(&term) || operands.iter().any(is_wide) => 600,
        Term::FloorDiv(..) | Term::FloorMod(..) | Term::Member(..) | Term::Lookup(..) => 400,
        _ => 80,
    }
}

/// Puts an input in a lane. A boolean is given as 0 or 1, and a float as its bits.
fn write(tape: &mut Tape, domains: &[Domain], input: &[i128], lane: usize) {
    for (position, (domain, &value)) in domains.iter().zip(input).enumerate() {
        match domain {
            Domain::Bool => tape.set_bool(position, lane, value != 0),
            Domain::Float => tape.set_float(position, lane, f64::from_bits(value as u64)),
            Domain::Int { .. } | Domain::Character { .. } => tape.set_int(position, lane, value),
        }
    }
}

fn first_model(tape: &mut Tape) -> Option<Model> {
    tape.run();
    let lanes = tape.holds(0);
    (lanes != 0).then(|| tape.model(lanes.trailing_zeros() as usize))
}
