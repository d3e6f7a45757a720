//! Treats whole sequences as single values, where a condition only asks which of them are equal.
//!
//! That equal strings are equal to the same strings is a long derivation over characters and lengths, and a program
//! that uses strings as keys needs it again and again. Giving each string a number makes it free. The result has
//! every model of the original and maybe more, so it serves only for proofs.

use hashbrown::HashMap;
use irep::{Interval, SequenceEquality, TermId, Terms};

use crate::narrow::substitute;

/// How many times one sequence is taken apart into those that it selects among.
const MAX_SELECTIONS: u32 = 512;

/// `None` unless this removes most of the condition's variables.
pub(crate) fn abstract_sequences(terms: &mut Terms, condition: TermId) -> Option<TermId> {
    if terms.sequence_equalities().is_empty() {
        return None;
    }
    let slice = terms.slice(&[condition]);
    let is_used = |equality: &&SequenceEquality| slice.binary_search(&terms.literal(equality.holds).0).is_ok();
    let used: Vec<SequenceEquality> = terms.sequence_equalities().iter().filter(is_used).cloned().collect();
    let mut identities = Identities::default();
    let mut replacements = Vec::new();
    for SequenceEquality { holds, sides } in used {
        let [left, right] = sides.map(|side| identities.of(terms, side, &mut { MAX_SELECTIONS }));
        let ((atom, is_positive), same) = (terms.literal(holds), terms.eq(left, right));
        replacements.push((atom, if is_positive { same } else { terms.not(same) }));
    }
    let abstracted = substitute(terms, condition, &replacements);
    (2 * terms.variables(&[abstracted]).len() < terms.variables(&[condition]).len()).then_some(abstracted)
}

/// Each sequence's number. Constant sequences have distinct constants, and any other may have any number.
#[derive(Default)]
struct Identities {
    numbers: HashMap<Vec<TermId>, TermId>,
    constants: i64,
}

impl Identities {
    /// `sequence` is a length and then items.
    fn of(&mut self, terms: &mut Terms, mut sequence: Vec<TermId>, selections: &mut u32) -> TermId {
        let longest = usize::try_from(terms.interval(sequence[0]).high_i64()).unwrap_or(0);
        sequence.truncate(longest.saturating_add(1));
        if let Some(&known) = self.numbers.get(&sequence) {
            return known;
        }
        let guard = sequence.iter().filter_map(|&term| terms.as_ite(term)).map(|(guard, ..)| guard).max();
        let number = match guard {
            Some(guard) if *selections > 0 => {
                *selections -= 1;
                let [yes, no] = [true, false].map(|holds| {
                    let arm = sequence.iter().map(|&term| match terms.as_ite(term) {
                        Some((own, yes, no)) if own == guard => [no, yes][usize::from(holds)],
                        _ => term,
                    });
                    let arm = arm.collect();
                    self.of(terms, arm, selections)
                });
                terms.ite(guard, yes, no)
            }
            _ if sequence.iter().all(|&term| terms.is_constant(term)) => {
                self.constants += 1;
                terms.int(self.constants - 1)
            }
            _ => terms.var_int(Interval::new(0, i64::MAX)),
        };
        self.numbers.insert(sequence, number);
        number
    }
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Model, Scalar};

    use super::*;
    use crate::{Answer, Config, Session};

    const CAPACITY: usize = 3;

    fn equal(terms: &mut Terms, sides: [Vec<TermId>; 2]) -> TermId {
        let [left, right] = &sides;
        let mut holds = terms.eq(left[0], right[0]);
        for position in 1..=CAPACITY {
            let count = terms.int(position as i64);
            let (present, same) = (terms.le(count, left[0]), terms.eq(left[position], right[position]));
            let agrees = terms.implies(present, same);
            holds = terms.and(holds, agrees);
        }
        terms.note_sequence_equality(SequenceEquality { holds, sides })
    }

    #[test]
    fn numbering_sequences_loses_no_model() {
        let mut abstracted_count = 0;
        for seed in 0..300 {
            let (mut terms, mut rng, mut model) = (Terms::default(), fastrand::Rng::with_seed(seed), Model::default());
            let mut sequences: Vec<Vec<TermId>> = Vec::new();
            for is_constant in [false, false, false, true, true] {
                let part = |most| {
                    let (value, variable) = (rng.i64(0..=1), terms.var_int(Interval::new(0, most)));
                    model.set(variable, Scalar::Int(value.into()));
                    if is_constant { terms.int(value) } else { variable }
                };
                sequences.push([CAPACITY as i64, 255, 255, 255].map(part).into());
            }
            let mut condition = TermId::TRUE;
            for _ in 0..6 {
                let [a, b, c] = [(); 3].map(|()| sequences[rng.usize(..sequences.len())].clone());
                let same = equal(&mut terms, [a, b.clone()]);
                sequences.push(b.iter().zip(c).map(|(&yes, no)| terms.ite(same, yes, no)).collect());
                let holds = Evaluator::new(&terms, &model).holds(same);
                condition = terms.and(condition, if holds { same } else { terms.not(same) });
            }
            let Some(abstracted) = abstract_sequences(&mut terms, condition) else { continue };
            abstracted_count += 1;
            assert!(
                matches!(Session::new(Config::default()).solve(&mut terms, abstracted), Answer::Sat(_)),
                "seed {seed}"
            );
        }
        assert!(abstracted_count > 30, "only {abstracted_count} conditions were abstracted");
    }
}
