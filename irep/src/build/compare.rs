//! Builds comparisons of integers.
//!
//! A stored comparison is `x <= c`, `x == c`, `x <= y + c` with `c >= 0`, or `x == y + c`, where `x` and `y` have no
//! offset of their own. So `i < n`, `i + 1 <= n` and `not n - i <= 0` are all one term.

use super::linear::Linear;
use super::select::MAX_CHOICES;
use crate::{Interval, Sort, Term, TermId, Terms, Whole};

/// How far a comparison with a constant follows `Ite`s of which one arm settles it.
const PUSH_DEPTH: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Eq,
    Le,
}

/// A literal read as `left - right` related to `constant`.
pub(crate) struct Comparison {
    pub left: TermId,
    pub right: Option<TermId>,
    pub relation: Relation,
    pub constant: Whole,
    pub holds: bool,
}

impl Comparison {
    /// Where the literal puts `left - right`, which is otherwise within `known`. `None` when it cannot hold.
    pub fn restrict(&self, known: &Interval) -> Option<Interval> {
        match (self.relation, self.holds) {
            (Relation::Le, true) => known.intersect(&Interval::at_most(self.constant.clone())),
            (Relation::Le, false) => known.intersect(&Interval::at_least(self.constant.plus(1))),
            (Relation::Eq, true) => known.intersect(&Interval::point(self.constant.clone())),
            (Relation::Eq, false) => known.without(&self.constant),
        }
    }

    pub fn difference(&self, terms: &Terms) -> Option<Interval> {
        match self.right {
            Some(right) => self.restrict(&terms.span(self.left).minus(terms.span(right))),
            None => self.restrict(terms.span(self.left)),
        }
    }
}

impl Relation {
    pub fn decide(self, left: &Interval, right: &Interval) -> Option<bool> {
        match self {
            Self::Eq => left.decide_eq(right),
            Self::Le => left.decide_le(right),
        }
    }

    fn term(self, left: TermId, right: TermId) -> Term {
        match self {
            Self::Eq => Term::Eq(left, right),
            Self::Le => Term::Le(left, right),
        }
    }
}

impl Terms {
    /// Equality of two booleans or two integers.
    pub fn eq(&mut self, a: TermId, b: TermId) -> TermId {
        if self.sort(a) == Sort::Bool { self.iff(a, b) } else { self.relate(Relation::Eq, a, b) }
    }

    pub fn ne(&mut self, a: TermId, b: TermId) -> TermId {
        let equal = self.eq(a, b);
        self.not(equal)
    }

    pub fn le(&mut self, a: TermId, b: TermId) -> TermId {
        self.relate(Relation::Le, a, b)
    }

    pub fn lt(&mut self, a: TermId, b: TermId) -> TermId {
        let reversed = self.le(b, a);
        self.not(reversed)
    }

    pub fn is_zero(&mut self, a: TermId) -> TermId {
        self.relate_to_constant(Relation::Eq, a, &Whole::ZERO)
    }

    pub fn is_negative(&mut self, a: TermId) -> TermId {
        self.at_most(a, &Whole::MINUS_ONE)
    }

    pub fn at_most(&mut self, a: TermId, limit: &Whole) -> TermId {
        self.relate_to_constant(Relation::Le, a, limit)
    }

    pub fn at_least(&mut self, a: TermId, limit: &Whole) -> TermId {
        let below = self.at_most(a, &limit.plus(-1));
        self.not(below)
    }

    pub fn is_within(&mut self, a: TermId, interval: &Interval) -> TermId {
        if let Some(value) = interval.only() {
            return self.relate_to_constant(Relation::Eq, a, value);
        }
        let above = interval.least().map_or(TermId::TRUE, |low| self.at_least(a, low));
        let below = interval.greatest().map_or(TermId::TRUE, |high| self.at_most(a, high));
        self.and(above, below)
    }

    pub(crate) fn comparison(&self, condition: TermId) -> Option<Comparison> {
        let (atom, holds) = self.literal(condition);
        let (relation, left, right) = match *self.get(atom) {
            Term::Le(left, right) => (Relation::Le, left, right),
            Term::Eq(left, right) if self.sort(left) == Sort::Int => (Relation::Eq, left, right),
            _ => return None,
        };
        let (right, constant) = match self.as_whole(right) {
            Some(constant) => (None, constant),
            None => {
                let (base, offset) = self.split_offset(right);
                (Some(base), offset)
            }
        };
        Some(Comparison { left, right, relation, constant, holds })
    }

    fn relate(&mut self, relation: Relation, a: TermId, b: TermId) -> TermId {
        if let Some(holds) = relation.decide(self.span(a), self.span(b)).or((a == b).then_some(true)) {
            return self.bool(holds);
        }
        if let Some(constant) = self.as_whole(b) {
            return self.relate_to_constant(relation, a, &constant);
        }
        if let Some(constant) = self.as_whole(a) {
            return self.relate_from_constant(relation, &constant, b);
        }
        if let Some(form) = Linear::cancelled(self, a, b, Whole::MINUS_ONE) {
            let difference = self.sum_of(&form);
            return self.relate_to_constant(relation, difference, &Whole::ZERO);
        }
        self.relate_difference(relation, a, b, &Whole::ZERO)
    }

    fn relate_from_constant(&mut self, relation: Relation, constant: &Whole, term: TermId) -> TermId {
        match relation {
            Relation::Eq => self.relate_to_constant(relation, term, constant),
            Relation::Le => self.at_least(term, constant),
        }
    }

    /// Relates `a - b` to a constant. Neither is a constant itself.
    fn relate_difference(&mut self, relation: Relation, a: TermId, b: TermId, constant: &Whole) -> TermId {
        let ((a, a_offset), (b, b_offset)) = (self.split_offset(a), self.split_offset(b));
        let constant = &(constant + &b_offset) - &a_offset;
        let ((a_base, a_factor), (b_base, b_factor)) = (self.split_factor(a), self.split_factor(b));
        if a_factor == b_factor && a_factor != Whole::ONE {
            let (a, b) = if a_factor.is_negative() { (b_base, a_base) } else { (a_base, b_base) };
            let (quotient, remainder) = constant.div_mod(&a_factor.abs());
            if relation == Relation::Eq && !remainder.is_zero() {
                return TermId::FALSE;
            }
            return self.relate_difference(relation, a, b, &quotient);
        }
        let (left, right, offset, holds) = match relation {
            Relation::Le if constant.is_negative() => (b, a, constant.complement(), false),
            Relation::Eq if constant.is_negative() || (constant.is_zero() && b < a) => (b, a, -&constant, true),
            _ => (a, b, constant, true),
        };
        let right = self.offset(right, &offset);
        let atom = if left == right { TermId::TRUE } else { self.intern(relation.term(left, right)) };
        let pushed = self.map_pairs(left, right, |terms, left, right| terms.intern(relation.term(left, right)));
        let condition = pushed.map_or(atom, |pushed| self.with_origin(pushed, atom));
        self.signed(condition, holds)
    }

    fn relate_to_constant(&mut self, relation: Relation, term: TermId, constant: &Whole) -> TermId {
        self.push_relation(relation, term, constant, PUSH_DEPTH)
    }

    fn push_relation(&mut self, relation: Relation, term: TermId, constant: &Whole, depth: u8) -> TermId {
        if let Some(holds) = relation.decide(self.span(term), &Interval::point(constant.clone())) {
            return self.bool(holds);
        }
        let (term, offset) = self.split_offset(term);
        let constant = constant - &offset;
        if depth > 0
            && let Some(simpler) = self.invert_operator(relation, term, &constant, depth - 1)
        {
            return simpler;
        }
        let atom = self.bound_atom(relation, term, &constant);
        let pushed = match self.as_ite(term) {
            _ if self.is_selection(term, MAX_CHOICES) => {
                self.map_choices(term, &mut |terms, choice| terms.push_relation(relation, choice, &constant, 0))
            }
            Some((guard, yes, no)) if depth > 0 => {
                let point = Interval::point(constant.clone());
                if [yes, no].iter().all(|&arm| relation.decide(self.span(arm), &point).is_none()) {
                    return atom;
                }
                let [yes, no] = [yes, no].map(|arm| self.push_relation(relation, arm, &constant, depth - 1));
                self.ite(guard, yes, no)
            }
            _ => return atom,
        };
        self.with_origin(pushed, atom)
    }

    /// Equality with an end of the term's interval is stored as an order, so that `n == 0` and `n < 1` are one term.
    fn bound_atom(&mut self, relation: Relation, term: TermId, constant: &Whole) -> TermId {
        let span = self.span(term);
        let (relation, constant, holds) = match relation {
            Relation::Eq if span.least() == Some(constant) => (Relation::Le, constant.clone(), true),
            Relation::Eq if span.greatest() == Some(constant) => (Relation::Le, constant.plus(-1), false),
            _ => (relation, constant.clone(), true),
        };
        let constant = self.whole(&constant);
        let atom = self.intern(relation.term(term, constant));
        self.signed(atom, holds)
    }

    /// The comparison that was rewritten to give `condition`.
    pub(crate) fn origin(&self, condition: TermId) -> Option<TermId> {
        let (atom, holds) = self.literal(condition);
        self.origins.get(&atom).map(|&origin| self.signed(origin, holds))
    }

    /// Remembers that `condition` is equivalent to the comparison `origin`.
    pub(super) fn with_origin(&mut self, condition: TermId, origin: TermId) -> TermId {
        let (atom, holds) = self.literal(condition);
        if !self.is_constant(atom) && !self.is_constant(origin) {
            self.origins.insert(atom, self.signed(origin, holds));
        }
        condition
    }

    /// Moves the outermost operator of `term` over to the constant.
    fn invert_operator(&mut self, relation: Relation, term: TermId, constant: &Whole, depth: u8) -> Option<TermId> {
        let (base, factor) = self.split_factor(term);
        if factor != Whole::ONE {
            let (quotient, remainder) = constant.div_mod(&factor);
            return Some(match relation {
                Relation::Eq if !remainder.is_zero() => TermId::FALSE,
                Relation::Le if factor.is_negative() => {
                    let below = self.push_relation(relation, base, &constant.ceil_div(&factor).plus(-1), depth);
                    self.not(below)
                }
                _ => self.push_relation(relation, base, &quotient, depth),
            });
        }
        match (*self.get(term), relation) {
            (Term::Sub(a, b), _) => Some(self.relate_difference(relation, a, b, constant)),
            (Term::FloorDiv(dividend, divisor), Relation::Le) => {
                let divisor = self.as_whole(divisor).filter(Whole::is_positive)?;
                Some(self.push_relation(relation, dividend, &(&constant.plus(1) * &divisor).plus(-1), depth))
            }
            (Term::FloorDiv(dividend, divisor), Relation::Eq) => {
                let divisor = self.as_whole(divisor).filter(Whole::is_positive)?;
                let first = constant * &divisor;
                let through_last = self.push_relation(Relation::Le, dividend, &(&first + &divisor).plus(-1), depth);
                let before_first = self.push_relation(Relation::Le, dividend, &first.plus(-1), depth);
                Some(self.and(through_last, self.not(before_first)))
            }
            (Term::BitXor(a, b), Relation::Eq) if constant.is_zero() => Some(self.eq(a, b)),
            (Term::Clamp(inner, _), _) => {
                // The intervals left the comparison open, so the constant is within the limits.
                let (at_low, at_high) =
                    (self.span(term).least() == Some(constant), self.span(term).greatest() == Some(constant));
                Some(if relation == Relation::Eq && at_high {
                    let below = self.push_relation(Relation::Le, inner, &constant.plus(-1), depth);
                    self.not(below)
                } else {
                    self.push_relation(if at_low { Relation::Le } else { relation }, inner, constant, depth)
                })
            }
            _ => None,
        }
    }
}
