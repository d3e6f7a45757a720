//! Follows one path: outside the models, only the state that holds a chosen input goes on.
//!
//! Every other state is recorded as a [`PropertyKind::Frontier`], so no input is lost. Models still merge, and one
//! match of a pattern stays one term.

use std::vec;

use goto::Label;
use irep::{Draw, Equation, Evaluations, Evaluator, Model, PropertyKind, Scalar, TermId, Terms};

use super::frame::Run;
use crate::Machine;
use crate::code::Origin;
use crate::flow::{Dead, Flow};
use crate::inputs::Source;

/// Steers one run. The runs of one search share their terms, so that their guards speak of the same inputs.
#[derive(Default)]
pub struct Guide {
    /// Those that the last run gave back, or none for the first.
    pub terms: Option<Terms>,
    pub(crate) seed: Model,
    /// Those of an earlier run. Its variables are used again for as long as this run draws alike.
    pub(crate) draws: vec::IntoIter<Draw>,
    /// Values for the draws that happen, which outrank the seed.
    pub(crate) feed: vec::IntoIter<Scalar>,
    /// The guard of the state that the run is to explore.
    target: Option<TermId>,
    /// How many properties had been recorded when a state first had just that guard. None of them is about its inputs.
    arrival: Option<usize>,
    known: Evaluations,
    /// The guard that was last seen to hold.
    followed: Option<TermId>,
}

impl Guide {
    /// Follows the input with these draws.
    pub fn along(terms: Option<Terms>, draws: Vec<Scalar>) -> Self {
        Self { terms, feed: draws.into_iter(), ..Self::default() }
    }

    /// Follows an input that lies in a frontier of the run that made `draws`.
    pub fn towards(terms: Terms, frontier: TermId, seed: Model, draws: Vec<Draw>) -> Self {
        Self { terms: Some(terms), seed, draws: draws.into_iter(), target: Some(frontier), ..Self::default() }
    }

    /// After the run: if it met its target, drops what it recorded about other inputs before that, and tells so.
    ///
    /// If not, the equation is about all inputs, and the caller must narrow it to the target.
    pub fn trim(&self, equation: &mut Equation) -> bool {
        self.arrival.map(|earlier| drop(equation.properties.drain(..earlier))).is_some()
    }

    pub(crate) fn evaluate(&mut self, terms: &Terms, term: TermId) -> Scalar {
        let mut evaluator = Evaluator::resume(terms, &self.seed, std::mem::take(&mut self.known));
        let value = evaluator.eval(term);
        self.known = evaluator.pause();
        value
    }

    pub(crate) fn holds(&mut self, terms: &Terms, guard: TermId) -> bool {
        self.evaluate(terms, guard) == Scalar::Bool(true)
    }
}

impl Machine<'_> {
    /// Runs before each instruction of a fuzzed or a guided run.
    #[inline]
    pub(super) fn steer(&mut self, run: &mut Run, label: u32) -> Flow<()> {
        self.give_feedback(&run.place(), label);
        let Source::Guided(_, guide) = &mut self.inputs.source else { return Ok(()) };
        let guard = self.state.guard();
        if run.body.source.origin == Origin::Model || (guide.followed == Some(guard) && run.horizon == u32::MAX) {
            return Ok(());
        }
        let (is_followed, mut left) = (guide.holds(&self.terms, guard), Vec::new());
        // No two states share an input, so the seed is in no other.
        if is_followed {
            guide.followed = Some(guard);
            if guide.target == Some(guard) && guide.arrival.is_none() {
                guide.arrival = Some(self.log.equation.properties.len() + run.count_waiting());
            }
            left = self.abandon_waiting(run);
        } else {
            left.push((guard, Label(label)));
        }
        for (guard, label) in left {
            let location = run.body.location(label.0);
            self.log.equation.properties.push(irep::Property { guard, kind: PropertyKind::Frontier, location });
        }
        if is_followed { Ok(()) } else { Err(Dead) }
    }

    /// In a guided run, keeps only the inputs on which an int or a truth has the value that it has on the seed, and gives that.
    pub(crate) fn follow(&mut self, number: TermId) -> Flow<TermId> {
        let Source::Guided(_, guide) = &mut self.inputs.source else { return Ok(number) };
        if self.terms.is_constant(number) || !guide.holds(&self.terms, self.state.guard()) {
            return Ok(number);
        }
        let value = guide.evaluate(&self.terms, number);
        let value = self.terms.scalar(&value);
        let is_same = self.terms.eq(number, value);
        self.shed(self.terms.not(is_same), |m| {
            m.record(PropertyKind::Frontier);
            Err(Dead)
        })?;
        Ok(value)
    }
}
