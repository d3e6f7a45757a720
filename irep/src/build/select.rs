//! Builds conditional terms, and pushes operators through those that select among constants.
//!
//! Invariant: a stored `Ite` has distinct arms and a guard that is neither a constant nor a `Not`.

use smallvec::SmallVec;

use crate::domain::Domain;
use crate::{FloatCompare, FloatRange, FloatTest, Interval, Sort, Term, TermId, Terms, Whole};

/// The most constants that an operator is applied to one by one.
pub(super) const MAX_CHOICES: usize = 32;

impl Terms {
    /// Selects `yes` where `guard` holds and `no` elsewhere.
    pub fn ite(&mut self, guard: TermId, yes: TermId, no: TermId) -> TermId {
        assert_eq!(self.sort(yes), self.sort(no), "arms share a sort");
        if let Some(holds) = self.as_bool(guard) {
            return if holds { yes } else { no };
        }
        if yes == no {
            return yes;
        }
        let (guard, holds) = self.literal(guard);
        let (yes, no) = if holds { (yes, no) } else { (no, yes) };
        let (yes, no) = (self.arm_given(guard, yes), self.arm_given(self.not(guard), no));
        if yes == no {
            return yes;
        }
        if self.sort(yes) == Sort::Bool {
            return self.boolean_ite(guard, yes, no);
        }
        if matches!(*self.get(guard), Term::Eq(a, b) if (a, b) == (yes, no) || (a, b) == (no, yes)) {
            return no;
        }
        for (outer, inner, shared) in [(guard, yes, no), (self.not(guard), no, yes)] {
            if let Some((nested, a, b)) = self.as_ite(inner)
                && (a == shared || b == shared)
            {
                let both = self.and(outer, self.signed(nested, b == shared));
                return self.plain_ite(both, if b == shared { a } else { b }, shared);
            }
        }
        self.intern(Term::Ite(guard, yes, no))
    }

    fn plain_ite(&mut self, guard: TermId, yes: TermId, no: TermId) -> TermId {
        match (self.as_bool(guard), self.literal(guard)) {
            (Some(holds), _) => {
                if holds {
                    yes
                } else {
                    no
                }
            }
            (None, (atom, true)) => self.intern(Term::Ite(atom, yes, no)),
            (None, (atom, false)) => self.intern(Term::Ite(atom, no, yes)),
        }
    }

    /// Strips from an arm what its premise settles.
    fn arm_given(&self, premise: TermId, mut arm: TermId) -> TermId {
        for _ in 0..4 {
            let Some((guard, yes, no)) = self.as_ite(arm) else { break };
            let Some(holds) = self.settles(premise, guard) else { break };
            arm = if holds { yes } else { no };
        }
        if self.sort(arm) == Sort::Bool && !self.is_constant(arm) {
            return self.settles(premise, arm).map_or(arm, |value| self.bool(value));
        }
        arm
    }

    fn boolean_ite(&mut self, guard: TermId, yes: TermId, no: TermId) -> TermId {
        match (self.as_bool(yes), self.as_bool(no)) {
            (Some(true), _) => self.or(guard, no),
            (Some(false), _) => self.and(self.not(guard), no),
            (_, Some(true)) => self.implies(guard, yes),
            (_, Some(false)) => self.and(guard, yes),
            _ if yes == self.not(no) => self.iff(guard, yes),
            _ => {
                let (atom, holds) = self.literal(yes);
                let choice = self.intern(Term::Ite(guard, atom, self.signed(no, holds)));
                self.signed(choice, holds)
            }
        }
    }

    pub fn bool_to_int(&mut self, condition: TermId) -> TermId {
        let (one, zero) = (self.int(1), self.int(0));
        self.ite(condition, one, zero)
    }

    pub fn min(&mut self, a: TermId, b: TermId) -> TermId {
        let ordered = self.le(a, b);
        self.ite(ordered, a, b)
    }

    pub fn max(&mut self, a: TermId, b: TermId) -> TermId {
        let ordered = self.le(a, b);
        self.ite(ordered, b, a)
    }

    pub fn abs(&mut self, a: TermId) -> TermId {
        let (negative, negated) = (self.is_negative(a), self.neg(a));
        self.ite(negative, negated, a)
    }

    /// The value within `limits` that is nearest to `term`.
    pub fn clamp(&mut self, term: TermId, limits: &Interval) -> TermId {
        if self.span(term).is_within(limits) {
            return term;
        }
        let limits = self.span(term).clamped(limits);
        if let Some(value) = limits.only() {
            return self.whole(value);
        }
        if self.is_selection(term, MAX_CHOICES) {
            return self.map_choices(term, &mut |terms, choice| terms.clamp(choice, &limits));
        }
        let (base, offset) = self.split_offset(term);
        let inner = if let Term::Clamp(inner, _) = *self.get(base) { inner } else { base };
        let stored = self.store_interval(&limits.shifted(&-&offset));
        let clamped = self.intern(Term::Clamp(inner, stored));
        self.offset(clamped, &offset)
    }

    /// Whether `term` selects among at most `most` constants, and is not one itself.
    pub(crate) fn is_selection(&self, term: TermId, most: usize) -> bool {
        (2..=most).contains(&self.choices(term))
    }

    /// Applies `function` to each constant that `term` selects among. The recursion is as deep as they are many.
    pub(crate) fn map_choices(
        &mut self,
        term: TermId,
        function: &mut dyn FnMut(&mut Self, TermId) -> TermId,
    ) -> TermId {
        match *self.get(term) {
            Term::Ite(guard, yes, no) => {
                let (yes, no) = (self.map_choices(yes, function), self.map_choices(no, function));
                self.ite(guard, yes, no)
            }
            Term::Add(base, offset) => self.map_choices(base, &mut |terms, choice| {
                let sum = terms.intern(Term::Add(choice, offset));
                function(terms, sum)
            }),
            _ => function(self, term),
        }
    }

    /// Applies a binary operator choice by choice, when both operands select among few constants.
    pub(super) fn map_pairs(
        &mut self,
        a: TermId,
        b: TermId,
        operator: impl Fn(&mut Self, TermId, TermId) -> TermId,
    ) -> Option<TermId> {
        (2..=MAX_CHOICES)
            .contains(&(self.choices(a) * self.choices(b)))
            .then(|| self.map_choices(a, &mut |terms, a| terms.map_choices(b, &mut |terms, b| operator(terms, a, b))))
    }

    /// Adds the node that `make` gives for `operand`, or for each of its choices.
    pub(super) fn intern_each(&mut self, operand: TermId, make: impl Fn(TermId) -> Term) -> TermId {
        if self.is_selection(operand, MAX_CHOICES) {
            return self.map_choices(operand, &mut |terms, choice| terms.intern(make(choice)));
        }
        self.intern(make(operand))
    }

    /// The domain of an `Ite`. Each arm counts only where it is selected, which bounds `min`, `max` and `abs`.
    pub(crate) fn ite_domain(&self, guard: TermId, yes: TermId, no: TermId) -> Domain {
        let given = |premise, arm| self.domain_given(premise, arm, self.domain(arm).clone());
        given(guard, yes).hull(&given(self.not(guard), no))
    }

    /// Narrows a domain of `arm` by what `premise` says about it directly.
    pub(crate) fn domain_given(&self, premise: TermId, arm: TermId, mut domain: Domain) -> Domain {
        if self.is_constant(arm) || self.sort(arm) == Sort::Bool {
            return domain;
        }
        let mut pending: SmallVec<[TermId; 8]> = SmallVec::from_elem(premise, 1);
        for _ in 0..8 {
            let Some(known) = pending.pop() else { break };
            if let Some(implied) = self.origin(known).and_then(|origin| self.implied_domain(origin, arm)) {
                domain = domain.intersect(&implied).unwrap_or(domain);
            }
            if let Term::And(a, b) = *self.get(known) {
                pending.extend([a, b]);
                continue;
            }
            domain = self.implied_domain(known, arm).and_then(|implied| domain.intersect(&implied)).unwrap_or(domain);
        }
        domain
    }

    fn implied_domain(&self, condition: TermId, term: TermId) -> Option<Domain> {
        match self.sort(term) {
            Sort::Int => self.interval_implied(condition, term).map(Domain::Int),
            _ => self.range_implied(condition, term).map(Domain::Float),
        }
    }

    fn interval_implied(&self, condition: TermId, term: TermId) -> Option<Interval> {
        let comparison = self.comparison(condition)?;
        let (left, right) = (comparison.left, comparison.right);
        let difference = comparison.difference(self)?;
        let (base, offset) = self.split_offset(term);
        let of = |subject: TermId| match right {
            None => (subject == left).then(|| difference.clone()),
            Some(right) if subject == left => Some(difference.plus(self.span(right))),
            Some(right) => (subject == right).then(|| self.span(left).minus(&difference)),
        };
        let interval = of(base).or_else(|| match *self.get(base) {
            Term::Sub(a, b) if (a, Some(b)) == (left, right) => Some(difference.clone()),
            Term::Sub(a, b) if (b, Some(a)) == (left, right) => Some(difference.negated()),
            Term::Sub(a, b) => Some(self.span(a).minus(&of(b)?)),
            _ => None,
        })?;
        Some(if offset == Whole::ZERO { interval } else { interval.shifted(&offset) })
    }

    fn range_implied(&self, condition: TermId, term: TermId) -> Option<FloatRange> {
        let (atom, holds) = self.literal(condition);
        match *self.get(atom) {
            Term::FloatTest(FloatTest::Nan, subject) if subject == term && !holds => Some(FloatRange::NUMBERS),
            Term::FloatCompare(relation, a, b) if a == term || b == term => {
                let other = self.float_range(if a == term { b } else { a });
                relation.implied_range(holds, other, b == term)
            }
            _ => None,
        }
    }
}

impl FloatCompare {
    /// The range of one side of a comparison with this outcome, given the other's. `is_right` tells which side.
    pub(crate) fn implied_range(self, holds: bool, other: FloatRange, is_right: bool) -> Option<FloatRange> {
        let opposite = match self {
            _ if holds => return Some(other.related(self, is_right)),
            Self::Eq => return None,
            Self::Lt => Self::Le,
            Self::Le => Self::Lt,
        };
        (!other.nan).then(|| other.related(opposite, !is_right).or_nan(true))
    }
}
