//! Replaces a condition's variables with narrower ones, where the condition itself bounds them.
//!
//! After `if not 0 <= x <= 255: return`, every property implies those bounds. With `x` replaced, terms fold, widths
//! shrink, samples land in range, and a domain may become small enough to enumerate.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use irep::{Evaluator, Interval, Model, Scalar, Sort, Term, TermId, Terms};
use num_integer::Integer;

use crate::implied::{Bound, implied_bounds};
use crate::plainness::{Domain, bounds, saturate};

/// One variable's new bounds may bound another's, as in `0 <= index < length <= 5`.
const MAX_ROUNDS: usize = 4;
/// The most values that a variable is listed as.
const MAX_LISTED: usize = 24;

/// A condition that is satisfiable exactly when the original is.
#[derive(Clone)]
pub(crate) struct Narrowed {
    pub condition: TermId,
    /// Each variable that was replaced and what replaced it, in order.
    replacements: Vec<(TermId, Replacement)>,
}

#[derive(Clone)]
pub(crate) enum Replacement {
    Term(TermId),
    /// The value at a position that `index` gives.
    Choice {
        index: TermId,
        values: Arc<[Scalar]>,
    },
}

impl Narrowed {
    pub fn unchanged(condition: TermId) -> Self {
        Self { condition, replacements: Vec::new() }
    }

    /// A part of this condition, over the same variables.
    pub fn with_condition(&self, condition: TermId) -> Self {
        Self { condition, ..self.clone() }
    }

    /// Turns a model of the narrowed condition into one of the original.
    pub fn widen(&self, terms: &Terms, mut model: Model) -> Model {
        for (variable, replacement) in self.replacements.iter().rev() {
            let value_of = |term| match terms.get(term) {
                Term::Var(_) => model.value(terms, term),
                _ => terms.as_scalar(term).unwrap_or_else(|| Evaluator::new(terms, &model).eval(term)),
            };
            let value = match replacement {
                Replacement::Term(term) => value_of(*term),
                Replacement::Choice { index, values } => {
                    let Scalar::Int(index) = value_of(*index) else { unreachable!("an index is an integer") };
                    values[saturate(&index) as usize].clone()
                }
            };
            model.set(*variable, value);
        }
        model
    }

    pub fn replace(&mut self, terms: &mut Terms, replacements: Vec<(TermId, TermId)>) {
        let condition = substitute(terms, self.condition, &replacements);
        self.extend(condition, replacements.into_iter().map(|(variable, term)| (variable, Replacement::Term(term))));
    }

    /// Goes on to a condition in which these variables have been replaced.
    pub fn extend(&mut self, condition: TermId, replacements: impl IntoIterator<Item = (TermId, Replacement)>) {
        self.condition = condition;
        self.replacements.extend(replacements);
    }
}

pub(crate) fn substitute(terms: &mut Terms, condition: TermId, replacements: &[(TermId, TermId)]) -> TermId {
    let replacements: HashMap<TermId, TermId> = replacements.iter().copied().collect();
    terms.rewrite(&[condition], |_, original, rebuilt| replacements.get(&original).copied().unwrap_or(rebuilt))[0]
}

/// Remembers the variables that it made, so that related conditions stay related.
#[derive(Default)]
pub(crate) struct Narrower {
    variables: HashMap<Bound, TermId>,
}

impl Narrower {
    pub fn narrow(&mut self, terms: &mut Terms, condition: TermId) -> Narrowed {
        let mut narrowed = Narrowed::unchanged(condition);
        self.narrow_further(terms, &mut narrowed);
        narrowed
    }

    pub fn narrow_further(&mut self, terms: &mut Terms, narrowed: &mut Narrowed) {
        for _ in 0..MAX_ROUNDS {
            let Some(implied) = implied_bounds(terms, narrowed.condition) else {
                *narrowed = Narrowed::unchanged(TermId::FALSE);
                return;
            };
            let replacements = self.replacements(terms, &implied);
            if replacements.is_empty() {
                break;
            }
            narrowed.replace(terms, replacements);
        }
    }

    /// Confines each variable of which only remainders are used to one period. Unlike [`Self::narrow`], this keeps
    /// satisfiability but not the plainest model.
    pub fn fold_periods(&mut self, terms: &mut Terms, narrowed: &mut Narrowed) {
        // `None` for a variable with another use.
        let mut periods: BTreeMap<TermId, Option<i64>> = BTreeMap::new();
        for term in terms.slice(&[narrowed.condition]) {
            let modulus = match *terms.get(term) {
                Term::FloorMod(_, divisor) => terms.as_i64(divisor).filter(|divisor| (1..1 << 31).contains(divisor)),
                _ => None,
            };
            for variable in
                terms.operands(term).into_iter().filter(|&operand| matches!(terms.get(operand), Term::Var(_)))
            {
                let period = periods.entry(variable).or_insert(Some(1));
                *period =
                    period.zip(modulus).map(|(period, modulus)| period.lcm(&modulus)).filter(|&lcm| lcm < 1 << 31);
            }
        }
        let one_period = |(variable, period): (TermId, Option<i64>)| {
            let bound = Bound::new(variable, 0, i128::from(period?) - 1);
            bound.within_own(terms).filter(|&within| within == bound)
        };
        let confined: Vec<Bound> = periods.into_iter().filter_map(one_period).collect();
        let replacements = self.replacements(terms, &confined);
        if !replacements.is_empty() {
            narrowed.replace(terms, replacements);
        }
    }

    /// Turns each variable that may take only a few scattered values, as after `c in "()[]"`, into a choice among them.
    pub fn list_values(terms: &mut Terms, narrowed: &mut Narrowed) {
        let is_small = |variable: TermId| {
            terms.sort(variable) == Sort::Int
                && matches!(bounds(terms, variable), (low @ 0.., high @ ..128) if high - low > 8)
        };
        let candidates: Vec<TermId> =
            terms.variables(&[narrowed.condition]).into_iter().filter(|&variable| is_small(variable)).collect();
        if candidates.is_empty() {
            return;
        }
        let Some(implied) = implied_bounds(terms, narrowed.condition) else { return };
        let (mut substitutes, mut replacements) = (Vec::new(), Vec::new());
        for bound in implied.iter().filter(|bound| candidates.contains(&bound.variable)) {
            let values: Vec<i64> = (0..128).filter(|value| bound.members() >> value & 1 == 1).collect();
            let (low, high) = bounds(terms, bound.variable);
            let is_sparse = 2 * (values.len() as i128) < high - low && values.len() <= MAX_LISTED;
            let Some(&last) = values.last().filter(|_| is_sparse) else { continue };
            let (index, mut choice) = (terms.var_int(Interval::new(0, values.len() as i64 - 1)), terms.int(last));
            for (position, &value) in values.iter().enumerate().rev() {
                let (is_reached, value) = (terms.at_most(index, &(position as i64).into()), terms.int(value));
                choice = terms.ite(is_reached, value, choice);
            }
            substitutes.push((bound.variable, choice));
            let values = values.into_iter().map(|value| Scalar::Int(value.into())).collect();
            replacements.push((bound.variable, Replacement::Choice { index, values }));
        }
        if !substitutes.is_empty() {
            narrowed.extend(substitute(terms, narrowed.condition, &substitutes), replacements);
        }
    }

    /// Confines variables that have no bounds to `bits` signed bits. This loses models.
    pub fn confine(&mut self, terms: &mut Terms, condition: TermId, bits: u32) -> Narrowed {
        let limit = 1 << (bits - 1);
        let is_open =
            |&variable: &TermId| terms.sort(variable) == Sort::Int && terms.interval(variable).signed_bits().is_none();
        let confined: Vec<Bound> = (terms.variables(&[condition]).into_iter().filter(is_open))
            .filter_map(|variable| Bound::new(variable, -limit, limit - 1).within_own(terms))
            .collect();
        let mut narrowed = Narrowed::unchanged(condition);
        let replacements = self.replacements(terms, &confined);
        narrowed.replace(terms, replacements);
        narrowed
    }

    pub fn replacements(&mut self, terms: &mut Terms, implied: &[Bound]) -> Vec<(TermId, TermId)> {
        implied.iter().filter_map(|&bound| Some((bound.variable, self.replacement(terms, bound)?))).collect()
    }

    fn replacement(&mut self, terms: &mut Terms, bound: Bound) -> Option<TermId> {
        let Bound { variable, low, high, .. } = bound;
        if terms.sort(variable) == Sort::Bool {
            return (low == high).then(|| terms.bool(low == 1));
        }
        if low == high && low.abs() < Domain::HUGE {
            return Some(terms.big(&low.into()));
        }
        // A character stays one, so that it is sampled and shrunk as one.
        let is_character = terms.is_code_point(variable);
        let low = if is_character { 0 } else { low };
        if (low, high) == bounds(terms, variable) {
            return None;
        }
        let make = || {
            if is_character {
                return terms.var_code_point(high as u32);
            }
            let own = terms.interval(variable);
            let low = if low == -Domain::HUGE { own.low() } else { Some(low.into()) };
            let high = if high == Domain::HUGE { own.high() } else { Some(high.into()) };
            terms.var_int(Interval::between(low, high))
        };
        Some(*self.variables.entry(Bound::new(variable, low, high)).or_insert_with(make))
    }
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, RangeTable};

    use super::*;
    use crate::generator::all_models;

    #[test]
    fn listing_values_keeps_exactly_the_models() {
        let mut listed = 0;
        for seed in 0..200 {
            let (mut terms, mut rng) = (Terms::default(), fastrand::Rng::with_seed(seed));
            let [x, y] = [(); 2].map(|()| terms.var_int(Interval::new(rng.i64(0..9), rng.i64(20..40))));
            let tests = [x, x, y, y, x, y].map(|variable| {
                let firsts = [rng.i64(0..10), rng.i64(14..20), rng.i64(24..200)];
                let ranges = firsts.map(|first| (first, first + rng.i64(0..3), 1));
                if rng.bool() {
                    let table = terms.table(Arc::new(RangeTable::new("some", ranges.into(), 0)));
                    return terms.member(table, variable);
                }
                let cases = ranges.map(|(first, last, _)| terms.is_within(variable, &Interval::new(first, last)));
                terms.any(&cases)
            });
            let either = [terms.and(tests[0], tests[2]), terms.and(tests[1], tests[3])];
            let parts = [terms.any(&either), terms.not(tests[4]), terms.or(tests[4], tests[5])];
            let condition = terms.all(&parts[..rng.usize(1..=3)]);
            let mut narrowed = Narrowed::unchanged(condition);
            Narrower::list_values(&mut terms, &mut narrowed);
            let holds = |model: &Model| Evaluator::new(&terms, model).holds(condition);
            let expected = all_models(&terms, &[x, y]).into_iter().filter(holds).count();
            let is_kept = |variable: &TermId| narrowed.replacements.iter().all(|(old, _)| old != variable);
            let indices = narrowed.replacements.iter().map(|(_, replacement)| match replacement {
                Replacement::Choice { index, .. } | Replacement::Term(index) => *index,
            });
            let mut variables: Vec<TermId> = [x, y].into_iter().filter(is_kept).chain(indices).collect();
            variables.retain(|&variable| !terms.is_constant(variable));
            let mut models = all_models(&terms, &variables);
            models.retain(|model| Evaluator::new(&terms, model).holds(narrowed.condition));
            assert_eq!(models.len(), expected, "seed {seed}");
            assert!(models.into_iter().all(|model| holds(&narrowed.widen(&terms, model))), "seed {seed}");
            listed += u32::from(narrowed.condition != condition);
        }
        assert!(listed > 50, "only {listed} conditions had values listed");
    }

    #[test]
    fn listing_leaves_other_variables_alone() {
        let mut terms = Terms::default();
        let (flag, wide, small) =
            (terms.var_bool(), terms.var_int(Interval::all()), terms.var_int(Interval::new(0, 99)));
        let ends = [terms.at_most(small, &1.into()), terms.at_least(small, &98.into())];
        let parts = [flag, terms.at_least(wide, &126.into()), terms.any(&ends)];
        let mut narrowed = Narrowed::unchanged(terms.all(&parts));
        Narrower::list_values(&mut terms, &mut narrowed);
        assert!(matches!(narrowed.replacements[..], [(only, _)] if only == small));
    }
}
