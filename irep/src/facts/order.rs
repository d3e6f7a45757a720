//! Orderings of floats. Rounding never reverses an order, so they follow from those of the operands.
//!
//! A solver needs whole adders and dividers to see that `(x - low) / (high - low)` is at most 1.

use super::query::Query;
use crate::{FloatBinary, FloatCompare, FloatRange, Term, TermId};

/// How many operators an ordering is followed through.
const MAX_STEPS: u32 = 3;

impl Query<'_> {
    pub(super) fn float_ordering(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> Option<bool> {
        if self.recorded_order(FloatCompare::Lt, a, b) == Some(true) {
            return Some(relation != FloatCompare::Eq);
        }
        if self.recorded_order(FloatCompare::Lt, b, a) == Some(true) {
            return Some(false);
        }
        match relation {
            FloatCompare::Eq => None,
            FloatCompare::Le => self.is_at_most(a, b, self.steps()).then_some(true),
            FloatCompare::Lt => self.is_at_most(b, a, self.steps()).then_some(false),
        }
    }

    /// What the order of a quotient's or a difference's operands says about it.
    pub(super) fn ordered_range(&mut self, term: TermId) -> Option<FloatRange> {
        match *self.terms.get(term) {
            Term::FloatBinary(FloatBinary::Sub, a, b) if !self.terms.is_constant(b) => {
                let is_above = self.is_at_most(b, a, self.steps()).then_some(FloatRange::new(0.0, f64::INFINITY));
                is_above
                    .or_else(|| self.is_at_most(a, b, self.steps()).then_some(FloatRange::new(f64::NEG_INFINITY, 0.0)))
            }
            Term::FloatBinary(FloatBinary::Div, a, b) => {
                let is_fraction = self.range(a).low >= 0.0 && self.is_at_most(a, b, self.steps());
                is_fraction.then_some(FloatRange::new(0.0, 1.0))
            }
            Term::IntRatio(a, b) if !self.terms.is_constant(b) => {
                let is_fraction = self.domain(a).int().is_non_negative() && self.difference(b, a).is_non_negative();
                is_fraction.then_some(FloatRange::new(0.0, 1.0))
            }
            _ => None,
        }
        .map(|range| range.or_nan(true))
    }

    fn steps(&self) -> u32 {
        if self.is_aside { 0 } else { MAX_STEPS }
    }

    fn recorded_order(&self, relation: FloatCompare, a: TermId, b: TermId) -> Option<bool> {
        self.facts.recorded(self.terms.find(&Term::FloatCompare(relation, a, b))?)?.truth()
    }

    fn range(&mut self, term: TermId) -> FloatRange {
        self.aside(|query| query.domain(term).float())
    }

    /// Whether `a <= b` is sure to hold, so that neither is NaN.
    fn is_at_most(&mut self, a: TermId, b: TermId, steps: u32) -> bool {
        let relations = [FloatCompare::Le, FloatCompare::Lt];
        if relations.iter().any(|&relation| self.recorded_order(relation, a, b) == Some(true)) {
            return true;
        }
        let (left, right) = (self.range(a), self.range(b));
        if left.nan || right.nan {
            return false;
        }
        let is_not_above = relations.iter().any(|&relation| self.recorded_order(relation, b, a) == Some(false));
        a == b || left.high <= right.low || is_not_above || (steps > 0 && self.follows_from_operands(a, b, steps - 1))
    }

    /// Neither `a` nor `b` is NaN here.
    fn follows_from_operands(&mut self, a: TermId, b: TermId, steps: u32) -> bool {
        let operation = |term| match *self.terms.get(term) {
            Term::FloatBinary(operator, x, y) => Some((operator, x, y)),
            _ => None,
        };
        let (left, right) = (operation(a), operation(b));
        if let (Some((operator, x, y)), Some((other, u, v))) = (left, right)
            && operator == other
            && self.is_monotone(operator, [x, y], [u, v], steps)
        {
            return true;
        }
        let bases = |operation: Option<(FloatBinary, TermId, TermId)>| {
            operation.into_iter().flat_map(|(operator, x, y)| {
                let commutes = matches!(operator, FloatBinary::Add | FloatBinary::Mul);
                [(operator, x, y)].into_iter().chain(commutes.then_some((operator, y, x)))
            })
        };
        bases(left).any(|(operator, x, y)| self.moves(operator, x, y, false) && self.is_at_most(x, b, steps))
            || bases(right).any(|(operator, x, y)| self.moves(operator, x, y, true) && self.is_at_most(a, x, steps))
    }

    /// Whether `x op y <= u op v`, where neither is NaN.
    fn is_monotone(&mut self, operator: FloatBinary, [x, y]: [TermId; 2], [u, v]: [TermId; 2], steps: u32) -> bool {
        let mut pairwise = |u, v| self.is_at_most(x, u, steps) && self.is_at_most(y, v, steps);
        match operator {
            FloatBinary::Add => pairwise(u, v) || pairwise(v, u),
            FloatBinary::Sub => self.is_at_most(x, u, steps) && self.is_at_most(v, y, steps),
            FloatBinary::Mul => [(x, y, u, v), (x, y, v, u), (y, x, u, v), (y, x, v, u)]
                .into_iter()
                .any(|(x, y, u, v)| y == v && self.range(y).low >= 0.0 && self.is_at_most(x, u, steps)),
            FloatBinary::Div => y == v && self.range(y).low > 0.0 && self.is_at_most(x, u, steps),
            FloatBinary::Fmod => false,
        }
    }

    /// Whether `base op amount`, which is not NaN, is at least `base` when `upward`, and else at most `base`.
    fn moves(&mut self, operator: FloatBinary, base: TermId, amount: TermId, upward: bool) -> bool {
        let amount = self.range(amount);
        let beyond = |neutral: f64, above: bool| if above { amount.low >= neutral } else { amount.high <= neutral };
        match operator {
            FloatBinary::Add => beyond(0.0, upward),
            FloatBinary::Sub => beyond(0.0, !upward),
            FloatBinary::Mul => beyond(1.0, upward) && self.range(base).low >= 0.0,
            FloatBinary::Div => amount.low > 0.0 && beyond(1.0, !upward) && self.range(base).low >= 0.0,
            FloatBinary::Fmod => false,
        }
    }
}
