//! Splits a hard condition into cases that are easier in sum.

use std::cmp::Reverse;

use hashbrown::HashMap;
use irep::{Sort, Term, TermId, Terms};

/// The most values that a variable is split into.
const MAX_VALUES: u64 = 17;

/// One case for each value of the [`steering`] variable.
pub(crate) fn cases(terms: &mut Terms, condition: TermId, most: u64) -> Option<Vec<TermId>> {
    let (variable, values) = steering(terms, condition, most)?;
    let cases = values.into_iter().map(|value| {
        let chosen = terms.eq(variable, value);
        terms.and(condition, chosen)
    });
    Some(cases.collect())
}

/// The variable of at most `most` values that steers the most terms, and those values. It is usually a length. With
/// that fixed, loops lose their guards, and what was assumed of each item bounds it outright.
pub(crate) fn steering(terms: &mut Terms, condition: TermId, most: u64) -> Option<(TermId, Vec<TermId>)> {
    let is_few = |&(variable, _): &(TermId, usize)| terms.span(variable).count() <= Some(most);
    let candidates = narrow_uses(terms, condition).into_iter().filter(is_few);
    let (variable, _) = candidates.max_by_key(|&(variable, uses)| (uses, Reverse(variable)))?;
    let interval = terms.interval(variable);
    let (low, count) = (interval.low()?, interval.count()?);
    Some((variable, (0..count).map(|offset| terms.big(&(&low + offset))).collect()))
}

/// For each narrow variable, how many terms use it or a comparison of it with a constant.
pub(crate) fn narrow_uses(terms: &Terms, condition: TermId) -> HashMap<TermId, usize> {
    let is_narrow = |term| {
        matches!(terms.get(term), Term::Var(_))
            && terms.sort(term) == Sort::Int
            && terms.span(term).count().is_some_and(|count| count <= MAX_VALUES)
    };
    let mut uses = HashMap::new();
    for term in terms.slice(&[condition]) {
        for operand in terms.operands(term) {
            let subject = match *terms.get(terms.literal(operand).0) {
                Term::Le(subject, limit) | Term::Eq(subject, limit) if terms.is_constant(limit) => subject,
                _ => operand,
            };
            if is_narrow(subject) {
                *uses.entry(subject).or_default() += 1;
            }
        }
    }
    uses
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Interval, Model, Scalar};

    use super::*;

    #[test]
    fn the_cases_share_out_the_models() {
        let mut terms = Terms::default();
        let (length, wide) = (terms.var_int(Interval::new(-1, 3)), terms.var_int(Interval::new(0, 99)));
        let condition = terms.lt(wide, length);
        assert!(cases(&mut terms, condition, 4).is_none());
        let cases = cases(&mut terms, condition, 5).unwrap();
        for value in -1..=3 {
            let model: Model = [(length, Scalar::Int(value.into()))].into_iter().collect();
            let mut evaluator = Evaluator::new(&terms, &model);
            assert_eq!(cases.iter().filter(|&&case| evaluator.holds(case)).count(), usize::from(value > 0));
        }
    }
}
