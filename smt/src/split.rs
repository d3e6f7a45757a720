//! Splits a hard condition into cases that are easier in sum.

use std::cmp::Reverse;

use hashbrown::HashMap;
use irep::{Sort, Term, TermId, Terms};

/// The most values that a variable is split into.
const MAX_VALUES: u64 = 17;

/// One case for each value of the narrow variable that steers the most terms, which is usually a length. With that
/// fixed, loops lose their guards, and what was assumed of each item bounds it outright.
pub(crate) fn cases(terms: &mut Terms, condition: TermId, most: u64) -> Option<Vec<TermId>> {
    let is_narrow = |term| {
        matches!(terms.get(term), Term::Var(_))
            && terms.sort(term) == Sort::Int
            && terms.interval(term).count().is_some_and(|count| count <= most.min(MAX_VALUES))
    };
    let mut uses: HashMap<TermId, usize> = HashMap::new();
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
    let (variable, _) = uses.into_iter().max_by_key(|&(variable, uses)| (uses, Reverse(variable)))?;
    let interval = terms.interval(variable);
    let (low, count) = (interval.low()?, interval.count()?);
    let cases = (0..count).map(|offset| {
        let value = terms.big(&(&low + offset));
        let chosen = terms.eq(variable, value);
        terms.and(condition, chosen)
    });
    Some(cases.collect())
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
