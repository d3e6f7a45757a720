//! Keeps the inputs that were the first to make some part of the condition true, as a fuzzer keeps those that reach
//! new code. A guard is a chain of conjunctions, so changing such inputs a little climbs the chain link by link.

use irep::{Tape, Term, TermId, Terms};

use super::Sampler;

pub(super) fn is_milestone(terms: &Terms, term: TermId) -> bool {
    matches!(terms.get(term), Term::And(..))
}

pub(super) struct Corpus {
    sampler: Sampler,
    rng: fastrand::Rng,
    /// Oldest first.
    inputs: Vec<Vec<i128>>,
    /// The milestones that no input has reached, as positions among the tape's roots.
    unreached: Vec<usize>,
    /// The input in each lane.
    lanes: Vec<Vec<i128>>,
}

impl Corpus {
    pub fn new(sampler: Sampler, milestones: usize) -> Self {
        let (rng, lanes) = (fastrand::Rng::with_seed(2), vec![Vec::new(); Tape::LANES]);
        Self { sampler, rng, inputs: Vec::new(), unreached: (1..milestones).collect(), lanes }
    }

    /// Fills every lane, with a new input or a changed old one.
    pub fn fill(&mut self, tape: &mut Tape) {
        for (lane, input) in self.lanes.iter_mut().enumerate() {
            if self.inputs.is_empty() || lane < Tape::LANES / 4 {
                self.sampler.generate(input);
            } else {
                // Later inputs were harder to find, and get more attention.
                let reach = self.inputs.len() >> self.rng.u32(..5);
                input.clone_from(&self.inputs[self.inputs.len() - 1 - self.rng.usize(..reach.max(1))]);
                self.sampler.mutate(input);
            }
            self.sampler.write(input, tape, lane);
        }
    }

    /// Keeps the inputs of the last run that reached a new milestone.
    pub fn learn(&mut self, tape: &Tape) {
        let mut kept = 0_u64;
        self.unreached.retain(|&milestone| {
            let lanes = tape.holds(milestone);
            if lanes & kept == 0 {
                kept |= lanes & lanes.wrapping_neg();
            }
            lanes == 0
        });
        self.inputs.extend((0..Tape::LANES).filter(|lane| kept >> lane & 1 == 1).map(|lane| self.lanes[lane].clone()));
    }
}
