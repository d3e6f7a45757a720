//! Looks for a model by evaluation alone. Most bugs need no solver, and trying every input is a proof.
//!
//! The search is seeded and its effort is counted in evaluations, so its result depends only on the condition.

mod sample;

use irep::{Model, Tape, TermId, Terms};

use crate::plainness::Domain;
pub(crate) use sample::Sampler;

pub(crate) enum Found {
    Model(Model),
    /// Every input has been tried.
    Exhausted,
    Nothing,
}

/// How far a search has come. Unlike a [`Search`], it lets terms be added meanwhile.
#[derive(Default)]
pub(crate) struct Progress {
    /// Made when it is first needed.
    sampler: Option<Sampler>,
    enumerated: u64,
}

pub(crate) struct Search<'a> {
    terms: &'a Terms,
    tape: Tape<'a>,
    domains: Vec<Domain>,
    condition: TermId,
    /// How many inputs there are, if they can be listed.
    inputs: Option<u64>,
    progress: &'a mut Progress,
}

impl<'a> Search<'a> {
    pub fn new(terms: &'a Terms, condition: TermId, progress: &'a mut Progress) -> Self {
        let tape = Tape::new(terms, &[condition]);
        let domains: Vec<Domain> = tape.variables().iter().map(|&variable| Domain::of(terms, variable)).collect();
        let inputs = domains.iter().try_fold(1_u64, |product, domain| product.checked_mul(domain.size()?));
        Self { terms, tape, domains, condition, inputs, progress }
    }

    /// The effort that one run of the tape takes, in evaluations of a term. Choosing a value costs a few.
    fn batch_effort(&self) -> u64 {
        ((self.tape.len() + 8 * self.domains.len() + 8) * Tape::LANES) as u64
    }

    /// Whether the rest of the inputs can be tried within `effort`.
    pub fn can_enumerate(&self, effort: u64) -> bool {
        let batches = |inputs: u64| (inputs - self.progress.enumerated).div_ceil(Tape::LANES as u64);
        self.inputs.is_some_and(|inputs| batches(inputs) <= effort.div_ceil(self.batch_effort()))
    }

    /// Tries every input if that takes at most `enumeration`, and else samples for `sampling`. Also tells which.
    pub fn run(&mut self, enumeration: u64, sampling: u64) -> (Found, &'static str) {
        if self.can_enumerate(enumeration) {
            (self.enumerate(enumeration), "enumeration")
        } else {
            (self.sample(sampling), "sampling")
        }
    }

    /// Tries random and boundary inputs.
    pub fn sample(&mut self, effort: u64) -> Found {
        if !self.domains.iter().all(|domain| domain.is_faithful()) {
            return Found::Nothing;
        }
        let batches = effort.div_ceil(self.batch_effort());
        let sampler = self
            .progress
            .sampler
            .get_or_insert_with(|| Sampler::new(self.terms, self.condition, self.tape.variables()));
        for _ in 0..batches {
            for lane in 0..Tape::LANES {
                sampler.fill(&mut self.tape, lane);
            }
            if let Some(model) = first_model(&mut self.tape) {
                return Found::Model(model);
            }
        }
        Found::Nothing
    }

    /// Tries the next inputs in order, from the plainest.
    pub fn enumerate(&mut self, effort: u64) -> Found {
        let Some(inputs) = self.inputs else { return Found::Nothing };
        let sizes: Vec<u64> = self.domains.iter().filter_map(|domain| domain.size()).collect();
        let mut digits = vec![0; sizes.len()];
        let mut rest = self.progress.enumerated;
        for (digit, size) in digits.iter_mut().zip(&sizes).rev() {
            (rest, *digit) = (rest / size, rest % size);
        }
        let mut values: Vec<i128> = digits.iter().zip(&self.domains).map(|(&n, domain)| domain.nth(n.into())).collect();
        for _ in 0..effort.div_ceil(self.batch_effort()) {
            // Lanes past the last input start again from the first, which does no harm.
            for lane in 0..Tape::LANES {
                for (position, (&domain, &value)) in self.domains.iter().zip(&values).enumerate() {
                    set_discrete(&mut self.tape, domain, position, lane, value);
                }
                for position in (0..sizes.len()).rev() {
                    let next = digits[position] + 1;
                    digits[position] = if next == sizes[position] { 0 } else { next };
                    values[position] = self.domains[position].nth(digits[position].into());
                    if digits[position] != 0 {
                        break;
                    }
                }
            }
            if let Some(model) = first_model(&mut self.tape) {
                return Found::Model(model);
            }
            self.progress.enumerated = inputs.min(self.progress.enumerated.saturating_add(Tape::LANES as u64));
            if self.progress.enumerated == inputs {
                return Found::Exhausted;
            }
        }
        Found::Nothing
    }
}

fn set_discrete(tape: &mut Tape, domain: Domain, position: usize, lane: usize, value: i128) {
    if domain == Domain::Bool { tape.set_bool(position, lane, value != 0) } else { tape.set_int(position, lane, value) }
}

fn first_model(tape: &mut Tape) -> Option<Model> {
    tape.run();
    let lanes = tape.holds(0);
    (lanes != 0).then(|| tape.model(lanes.trailing_zeros() as usize))
}
