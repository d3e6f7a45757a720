//! Treats whole sequences as single values, where a condition only asks which of them are equal or in order.
//!
//! That equal strings are equal to the same strings is a long derivation over characters and lengths, and a program
//! that uses strings as keys needs it again and again. Giving each string a number makes it free. The result has
//! every model of the original and maybe more, so it serves only for proofs.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use irep::{Interval, Sequence, SequenceRelation, TermId, Terms};

/// Between the numbers of two constants there is room for those of all other sequences.
const SPACING: i64 = 1 << 32;

/// `None` unless this removes most of the condition's variables.
pub(crate) fn abstract_sequences(terms: &mut Terms, condition: TermId) -> Option<TermId> {
    if terms.sequence_relations().is_empty() {
        return None;
    }
    let slice = terms.slice(&[condition]);
    let is_used = |relation: &&SequenceRelation| slice.binary_search(&relation.holds).is_ok();
    let used: Vec<SequenceRelation> = terms.sequence_relations().iter().filter(is_used).cloned().collect();
    let mut identities = Identities::new(terms, &used);
    // Where one term was sealed twice, either record will do.
    let relations: HashMap<TermId, &SequenceRelation> = used.iter().rev().map(|each| (each.holds, each)).collect();
    let roots: Vec<TermId> = std::iter::once(condition).chain(identities.guards.keys().copied()).collect();
    let abstracted = terms.rewrite(&roots, |terms, original, mut result| {
        if let Some(SequenceRelation { is_order, sides, .. }) = relations.get(&original) {
            let [left, right] = sides.each_ref().map(|side| identities.number(terms, side));
            result = if *is_order { terms.lt(left, right) } else { terms.eq(left, right) };
        }
        identities.guards.entry(original).and_modify(|guard| *guard = result);
        result
    })[0];
    (2 * terms.variables(&[abstracted]).len() < terms.variables(&[condition]).len()).then_some(abstracted)
}

/// Each sequence's number. Constant sequences have constants in their own order, and any other may have any number.
struct Identities {
    numbers: HashMap<Sequence, TermId>,
    /// The guards of the choices among sequences, each with its abstraction once that is known.
    guards: HashMap<TermId, TermId>,
}

impl Identities {
    fn new(terms: &mut Terms, relations: &[SequenceRelation]) -> Self {
        let mut pending: Vec<&Sequence> = relations.iter().flat_map(|relation| &relation.sides).collect();
        let (mut seen, mut guards, mut constants) = (HashSet::new(), HashMap::new(), BTreeMap::new());
        while let Some(sequence) = pending.pop() {
            if let Some(values) = sequence.iter().map(|&term| terms.as_i64(term)).collect::<Option<Vec<i64>>>() {
                constants.insert(values[1..].to_vec(), sequence.clone());
            } else if let Some((guard, arms)) = terms.sequence_choice(sequence).filter(|_| seen.insert(sequence)) {
                guards.insert(*guard, *guard);
                pending.extend(arms);
            }
        }
        drop(seen);
        let numbers = constants.into_values().zip(1..).map(|(sequence, rank)| (sequence, terms.int(rank * SPACING)));
        Self { numbers: numbers.collect(), guards }
    }

    fn number(&mut self, terms: &mut Terms, sequence: &Sequence) -> TermId {
        if let Some(&known) = self.numbers.get(sequence) {
            return known;
        }
        let number = match terms.sequence_choice(sequence).cloned() {
            Some((guard, arms)) => {
                let [yes, no] = arms.map(|arm| self.number(terms, &arm));
                terms.ite(self.guards[&guard], yes, no)
            }
            None => terms.var_int(Interval::new(0, i64::MAX)),
        };
        self.numbers.insert(sequence.clone(), number);
        number
    }
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Model, Scalar};

    use super::*;
    use crate::{Answer, Config, Session};

    const CAPACITY: usize = 3;

    fn relate(terms: &mut Terms, is_order: bool, sides: [Sequence; 2]) -> TermId {
        // With -1 for each absent item, the order of the sequences is that of these numbers.
        let [left, right] = sides.each_ref().map(|side| {
            let (absent, base) = (terms.int(-1), terms.int(300));
            (1..=CAPACITY).fold(absent, |key, position| {
                let is_present = terms.at_least(side[0], &(position as i64).into());
                let digit = side.get(position).map_or(absent, |&item| terms.ite(is_present, item, absent));
                let shifted = terms.mul(key, base);
                terms.add(shifted, digit)
            })
        });
        let holds = if is_order { terms.lt(left, right) } else { terms.eq(left, right) };
        terms.seal(SequenceRelation { holds, is_order, sides })
    }

    fn choose(terms: &mut Terms, guard: TermId, arms: [Sequence; 2]) -> Sequence {
        let [yes, no] = &arms;
        let mut parts: Vec<TermId> = yes.iter().zip(no).map(|(&yes, &no)| terms.ite(guard, yes, no)).collect();
        parts.extend(yes.iter().skip(no.len()).chain(no.iter().skip(yes.len())));
        let chosen = terms.sequence(parts[0], &parts[1..]).unwrap();
        terms.note_sequence_choice(chosen.clone(), guard, arms);
        chosen
    }

    #[test]
    fn numbering_sequences_loses_no_model() {
        let mut abstracted_count = 0;
        for seed in 0..300 {
            let (mut terms, mut rng, mut model) = (Terms::default(), fastrand::Rng::with_seed(seed), Model::default());
            let mut sequences: Vec<Sequence> = Vec::new();
            for is_constant in [false, false, false, true, true] {
                let part = |most| {
                    let (value, variable) = (rng.i64(0..=2), terms.var_int(Interval::new(0, most)));
                    model.set(variable, Scalar::Int(value.into()));
                    if is_constant { terms.int(value) } else { variable }
                };
                let parts = [CAPACITY as i64, 255, 255, 255].map(part);
                sequences.push(terms.sequence(parts[0], &parts[1..]).unwrap());
            }
            let mut condition = TermId::TRUE;
            for _ in 0..6 {
                let [a, b, c] = [(); 3].map(|()| sequences[rng.usize(..sequences.len())].clone());
                let same = relate(&mut terms, rng.bool(), [a, b.clone()]);
                sequences.push(choose(&mut terms, same, [b, c]));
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
