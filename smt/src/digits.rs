//! Writes a variable that is only cut up by constants, as in `divmod(seconds, 60)`, as the sum of its digits.
//!
//! The quotients and remainders then fold. Solvers are slow to see how those of one number belong together.

use std::collections::BTreeMap;

use irep::{Interval, Term, TermId, Terms};

use crate::narrow::{Narrowed, Narrower};

/// With fewer cuts than this there is little to gain, and with more terms the rewriting costs too much.
const FEWEST_CUTS: usize = 3;
const MOST_CUTS: usize = 40;
const MOST_TERMS: usize = 3000;

/// Rewrites the condition, if that leaves it with no division.
pub(crate) fn split(terms: &mut Terms, narrower: &mut Narrower, narrowed: &mut Narrowed) -> bool {
    let mut rewritten = narrowed.clone();
    for cuts in 0..MOST_CUTS {
        let slice = terms.slice(&[rewritten.condition]);
        let divisions: Vec<_> = slice.iter().filter_map(|&term| division(terms, term)).collect();
        if cuts == 0 && (divisions.len() < FEWEST_CUTS || slice.len() > MOST_TERMS) {
            return false;
        }
        if divisions.is_empty() {
            *narrowed = rewritten;
            return true;
        }
        let Some((variable, unit)) = next_cut(terms, &divisions) else { return false };
        let range = terms.span(variable).clone();
        let high = terms.var_int(range.floor_div(&Interval::new(unit, unit)));
        let (low, scaled) = (terms.var_int(Interval::new(0, unit - 1)), terms.scale(high, &unit.into()));
        let sum = terms.add(scaled, low);
        rewritten.replace(terms, vec![(variable, sum)]);
        let is_in_range = terms.is_within(sum, &range);
        rewritten.condition = terms.and(rewritten.condition, is_in_range);
        narrower.narrow_further(terms, &mut rewritten);
    }
    false
}

fn division(terms: &Terms, term: TermId) -> Option<(TermId, TermId)> {
    match *terms.get(term) {
        Term::FloorDiv(dividend, divisor) | Term::FloorMod(dividend, divisor) => Some((dividend, divisor)),
        _ => None,
    }
}

/// A variable, and the one of its divisors that all the others divide.
fn next_cut(terms: &Terms, divisions: &[(TermId, TermId)]) -> Option<(TermId, i64)> {
    let mut divisors: BTreeMap<TermId, Vec<i64>> = BTreeMap::new();
    for &(dividend, divisor) in divisions {
        let divisor = terms.as_i64(divisor).filter(|&divisor| divisor > 1)?;
        if matches!(terms.get(dividend), Term::Var(_)) {
            divisors.entry(dividend).or_default().push(divisor);
        }
    }
    let (variable, divisors) = divisors.pop_first()?;
    let unit = *divisors.iter().max()?;
    divisors.iter().all(|divisor| unit % divisor == 0).then_some((variable, unit))
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Model, Scalar};

    use super::*;

    /// Every assignment of the variables.
    fn models(terms: &Terms, condition: TermId) -> Vec<Model> {
        terms.variables(&[condition]).into_iter().fold(vec![Model::default()], |models, variable| {
            let values = terms.span(variable).low_i64()..=terms.span(variable).high_i64();
            let extended = |model: Model| {
                values.clone().map(move |value| {
                    let mut model = model.clone();
                    model.set(variable, Scalar::Int(value.into()));
                    model
                })
            };
            models.into_iter().flat_map(extended).collect()
        })
    }

    #[test]
    fn splitting_neither_loses_nor_adds_an_input() {
        let (mut random, mut splits) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let mut terms = Terms::default();
            let number = terms.var_int(Interval::new(random.i64(-70..10), random.i64(40..130)));
            let mut sum = terms.int(random.i64(-20..20));
            for _ in 0..3 {
                let [unit, count] = [(); 2].map(|()| terms.int([2, 4, 6, 12][random.usize(..4)]));
                let quotient = terms.floor_div(number, unit);
                let digit = terms.floor_mod(if random.bool() { quotient } else { number }, count);
                let part = terms.scale(digit, &random.i64(1..9).into());
                sum = terms.add(sum, part);
            }
            let condition = terms.eq(sum, number);
            let mut narrowed = Narrowed::unchanged(condition);
            splits += usize::from(split(&mut terms, &mut Narrower::default(), &mut narrowed));
            let holds = |model: &Model, condition| Evaluator::new(&terms, model).holds(condition);
            let mut found = models(&terms, narrowed.condition);
            found.retain(|model| holds(model, narrowed.condition));
            assert_eq!(!found.is_empty(), models(&terms, condition).iter().any(|model| holds(model, condition)));
            assert!(found.into_iter().all(|model| holds(&narrowed.widen(&terms, model), condition)));
        }
        assert!(splits > 30, "{splits}");
    }
}
