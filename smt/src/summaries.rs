//! Refutes path conditions by their logic alone, in microseconds once their earlier part is known.
//!
//! A walk over merged objects meets many links that cannot exist together, and must ask about each. Here a condition
//! becomes a decision diagram over the comparisons in it, and a number becomes the list of terms that it selects
//! among, each with the diagram of where. Comparisons count as independent, so only a refutation means anything.

use std::rc::Rc;

use hashbrown::HashMap;
use irep::{Operands, Sort, Term, TermId, Terms};

use crate::circuit::{Functions, Wire};

/// The selections that one question may take. After a question that needs more, none is answered.
const FUEL: u64 = 1 << 18;
/// The most terms that a number is taken apart into, and the most pairs that an operator is applied to.
const MAX_CHOICES: usize = 32;
const MAX_COMBINATIONS: usize = 256;

/// Terms under conditions that exclude each other and cover every input.
type Choices = Rc<[(TermId, Wire)]>;

#[derive(Default)]
pub(crate) struct Summaries {
    functions: Functions,
    truths: HashMap<TermId, Wire>,
    numbers: HashMap<TermId, Choices>,
    is_overwhelmed: bool,
}

impl Summaries {
    /// True only if no input meets the condition.
    pub fn refute(&mut self, terms: &mut Terms, condition: TermId) -> bool {
        self.functions.fuel = FUEL;
        self.is_overwhelmed = self.is_overwhelmed || self.summarise(terms, condition).is_none();
        self.truths.get(&condition) == Some(&Wire::FALSE)
    }

    fn knows(&self, term: TermId) -> bool {
        self.truths.contains_key(&term) || self.numbers.contains_key(&term)
    }

    /// Older terms go first, so that comparisons are tested in the order in which the program made them.
    fn summarise(&mut self, terms: &mut Terms, root: TermId) -> Option<()> {
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            if self.knows(term) {
                pending.pop();
                continue;
            }
            // Whole texts are compared as one.
            let is_sealed = matches!(terms.get(term), Term::Eq(TermId::TRUE, _));
            let operands = if is_sealed { Operands::new() } else { terms.operands(term) };
            if let Some(&oldest) = operands.iter().filter(|&&operand| !self.knows(operand)).min() {
                pending.push(oldest);
            } else if terms.sort(term) == Sort::Bool {
                let truth = if operands.is_empty() { self.atom(terms, term) } else { self.truth(terms, term) }?;
                self.truths.insert(term, truth);
            } else {
                let choices = Some(self.choices(terms, term)?).filter(|all| (1..=MAX_CHOICES).contains(&all.len()));
                self.numbers.insert(term, choices.map_or_else(|| [(term, Wire::TRUE)].into(), Choices::from));
            }
        }
        Some(())
    }

    /// A condition that is not looked into.
    fn atom(&mut self, terms: &Terms, condition: TermId) -> Option<Wire> {
        if let Some(holds) = terms.as_bool(condition) {
            return Some(Wire::FALSE.negated_if(holds));
        }
        let (atom, holds) = terms.literal(condition);
        if !self.truths.contains_key(&atom) {
            self.truths.insert(atom, self.functions.bit()?);
        }
        Some(self.truths[&atom].negated_if(!holds))
    }

    fn truth(&mut self, terms: &mut Terms, term: TermId) -> Option<Wire> {
        let of = |operand| self.truths[&operand];
        let (guard, yes, no) = match *terms.get(term) {
            Term::Not(a) => return Some(!of(a)),
            Term::And(a, b) => (of(a), of(b), Wire::FALSE),
            Term::Ite(guard, yes, no) => (of(guard), of(yes), of(no)),
            Term::Eq(a, b) if terms.sort(a) == Sort::Bool => (of(a), of(b), !of(b)),
            _ => {
                let outcomes = self.outcomes(terms, term)?;
                if outcomes.is_empty() {
                    return self.atom(terms, term);
                }
                return outcomes.into_iter().try_fold(Wire::FALSE, |elsewhere, (outcome, place)| {
                    let holds = self.atom(terms, outcome)?;
                    self.functions.select(place, holds, elsewhere)
                });
            }
        };
        self.functions.select(guard, yes, no)
    }

    /// Empty when the number is to stay whole.
    fn choices(&mut self, terms: &mut Terms, term: TermId) -> Option<Vec<(TermId, Wire)>> {
        let mut choices = Vec::new();
        match *terms.get(term) {
            Term::Ite(guard, yes, no) => {
                for (arm, selected) in [(yes, self.truths[&guard]), (no, !self.truths[&guard])] {
                    for &(choice, place) in self.numbers[&arm].clone().iter() {
                        let place = self.functions.select(selected, place, Wire::FALSE)?;
                        self.add(&mut choices, choice, place)?;
                    }
                }
            }
            Term::Var(_) if terms.sort(term) == Sort::Int => {
                let interval = terms.interval(term);
                let count = interval.count().filter(|&count| count <= MAX_CHOICES as u64);
                let Some((low, count)) = interval.low().zip(count) else { return Some(choices) };
                // The first of its bits that is set gives its value.
                let mut rest = Wire::TRUE;
                for offset in 0..count {
                    let is_it = if offset + 1 < count { self.functions.bit()? } else { Wire::TRUE };
                    choices.push((terms.big(&(&low + offset)), self.functions.select(is_it, rest, Wire::FALSE)?));
                    rest = self.functions.select(is_it, Wire::FALSE, rest)?;
                }
            }
            _ => return self.outcomes(terms, term),
        }
        Some(choices)
    }

    /// Applies the operator of a term to each combination of its operands' choices. Empty when those are too many.
    fn outcomes(&mut self, terms: &mut Terms, term: TermId) -> Option<Vec<(TermId, Wire)>> {
        let mut outcomes = Vec::new();
        let operands: Option<Vec<Choices>> =
            terms.operands(term).iter().map(|a| self.numbers.get(a).cloned()).collect();
        let is_few =
            |all: &Vec<Choices>| all.iter().map(|choices| choices.len()).product::<usize>() <= MAX_COMBINATIONS;
        let Some(operands) = operands.filter(is_few) else { return Some(outcomes) };
        let mut combinations = vec![(Operands::new(), Wire::TRUE)];
        for choices in operands {
            for (chosen, place) in std::mem::take(&mut combinations) {
                for &(choice, own) in choices.iter() {
                    let both = self.functions.select(place, own, Wire::FALSE)?;
                    if both != Wire::FALSE {
                        combinations.push((chosen.iter().copied().chain([choice]).collect(), both));
                    }
                }
            }
        }
        for (chosen, place) in combinations {
            self.add(&mut outcomes, terms.rebuild(term, &chosen), place)?;
        }
        Some(outcomes)
    }

    fn add(&mut self, choices: &mut Vec<(TermId, Wire)>, choice: TermId, place: Wire) -> Option<()> {
        match choices.iter_mut().find(|known| known.0 == choice) {
            Some((_, known)) => *known = self.functions.select(place, Wire::TRUE, *known)?,
            None if place == Wire::FALSE => {}
            None => choices.push((choice, place)),
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Interval};

    use super::*;
    use crate::generator::Generator;

    #[test]
    fn a_condition_that_holds_is_never_refuted() {
        for seed in 0..1500 {
            let mut generator = Generator::new(seed, [2, 3, 5, 64][seed as usize % 4]);
            (generator.max_variables, generator.has_floats) = (4, seed % 5 == 0);
            let (mut summaries, mut condition) = (Summaries::default(), TermId::TRUE);
            for depth in [0, 1, 2, 3, 3, 2] {
                let test = generator.bool(depth);
                let Generator { terms, model, .. } = &mut generator;
                let holds = Evaluator::new(terms, model).holds(test);
                condition = terms.and(condition, if holds { test } else { terms.not(test) });
                assert!(!summaries.refute(terms, condition), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_count_of_exclusive_cases_is_at_most_one() {
        let mut terms = Terms::default();
        let [x, y, z] = [(); 3].map(|()| terms.var_int(Interval::all()));
        let (first, second) = (terms.le(x, y), terms.le(y, z));
        let cases = [terms.and(first, second), terms.and(first, terms.not(second)), terms.not(first)];
        let [a, b, c] = cases.map(|case| terms.bool_to_int(case));
        let count = terms.add(a, b);
        let count = terms.add(count, c);
        let [one, more] = [1, 2].map(|least| terms.at_least(count, &least.into()));
        let mut summaries = Summaries::default();
        assert!(summaries.refute(&mut terms, more) && !summaries.refute(&mut terms, one));
    }
}
