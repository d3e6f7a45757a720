//! Running sums, by which two loops that add up the same things can be shown to agree.
//!
//! A sum is a free array with a *summand*, a term of `index`. Its item at `n` is the total of the summands below `n`.

use irep::{Interval, Sort, TermId};
use symex::induction::{Array, ArrayId, Claim, Part};

use super::clues::{Clues, push_new, scalars};
use super::logic::Logic;

impl Logic<'_> {
    /// Gives each loop the sums that it shares with another, up to where it has got.
    pub fn share_sums(&mut self, steps: &[Claim], clues: &mut [Clues]) {
        let found: Vec<_> = steps.iter().flat_map(|step| self.summands(step)).collect();
        for &(relation, summand, counter) in &found {
            if found.iter().any(|other| other.0 != relation && other.1 == summand) {
                let known = self.sums.iter().find(|sum| sum.1 == summand).map(|sum| sum.0);
                let array = known.unwrap_or_else(|| {
                    self.system.arrays.add(Array::Free { sort: Sort::Int, range: Interval::all(), length: counter })
                });
                push_new(&mut self.sums, (array, summand));
                push_new(&mut clues[relation].sums, self.item(array, counter));
            }
        }
    }

    /// What a step seems to add to a variable, if that depends only on what it reads at one counter.
    fn summands(&mut self, step: &Claim) -> Vec<(usize, TermId, TermId)> {
        let (relation, zero, mut found) = (self.system.relations[step.relation].clone(), self.terms.int(0), Vec::new());
        for (variable, value) in scalars(&relation.variables).zip(scalars(&step.values)) {
            if self.terms.sort(value) != Sort::Int
                || !self.is_variable(variable)
                || !self.is_expressible(&relation, value)
                || !self.can_replace_in(value, TermId::TRUE)
            {
                continue;
            }
            let added = self.replace(value, variable, zero);
            let places: Vec<_> = self.reads_in(&[added]).iter().map(|read| read.2).collect();
            let is_own = |term: &TermId| relation.variables.contains(&Part::Scalar(*term)) && self.is_variable(*term);
            let counters: Vec<_> = self.closure(&places).into_iter().filter(is_own).collect();
            if let [counter] = counters[..]
                && self.terms.sort(counter) == Sort::Int
            {
                let summand = self.replace(added, counter, self.index);
                found.extend((!self.varies(&relation, summand)).then_some((step.relation, summand, counter)));
            }
        }
        found
    }

    pub fn summand_of(&self, array: ArrayId) -> Option<TermId> {
        self.sums.iter().find(|sum| sum.0 == array).map(|sum| sum.1)
    }

    /// Unfolds by one step each sum that some terms read.
    pub fn unfold_sums(&mut self, roots: &[TermId]) -> Vec<TermId> {
        let mut laws = Vec::new();
        for (array, total, end) in if self.sums.is_empty() { Vec::new() } else { self.reads_in(roots) } {
            let Some(summand) = self.summand_of(array) else { continue };
            let (zero, last) = (self.terms.int(0), self.terms.offset(end, &(-1).into()));
            let [empty, before] = [zero, last].map(|end| self.item(array, end));
            let added = self.replace(summand, self.index, last);
            let after = self.terms.add(before, added);
            laws.extend([self.terms.eq(empty, zero), self.terms.eq(total, after)]);
        }
        laws
    }
}
