//! Builds boolean terms, as an and-inverter graph.

use smallvec::SmallVec;

use crate::{Interval, Sort, Term, TermId, Terms};

/// How many `And` nodes a search for an implication may open.
const SEARCH_BUDGET: u32 = 6;

impl Terms {
    #[inline]
    pub fn not(&self, a: TermId) -> TermId {
        match *self.get(a) {
            Term::Not(inner) => inner,
            Term::Bool(value) => self.bool(!value),
            _ => {
                assert_eq!(self.sort(a), Sort::Bool, "only a boolean has a negation");
                // A term and its negation are stored side by side.
                TermId(a.0 + 1)
            }
        }
    }

    /// Splits a boolean term into one that is no `Not`, and the value that the term asks of it.
    #[inline]
    pub fn literal(&self, condition: TermId) -> (TermId, bool) {
        if let Term::Not(atom) = *self.get(condition) { (atom, false) } else { (condition, true) }
    }

    /// The inverse of [`Self::literal`].
    #[inline]
    pub(crate) fn signed(&self, condition: TermId, holds: bool) -> TermId {
        if holds { condition } else { self.not(condition) }
    }

    pub fn and(&mut self, a: TermId, b: TermId) -> TermId {
        self.conjoin(a, b, 3)
    }

    pub fn or(&mut self, a: TermId, b: TermId) -> TermId {
        let neither = self.and(self.not(a), self.not(b));
        self.not(neither)
    }

    pub fn implies(&mut self, a: TermId, b: TermId) -> TermId {
        self.or(self.not(a), b)
    }

    pub fn all(&mut self, conditions: &[TermId]) -> TermId {
        conditions.iter().fold(TermId::TRUE, |all, &condition| self.and(all, condition))
    }

    pub fn any(&mut self, conditions: &[TermId]) -> TermId {
        conditions.iter().fold(TermId::FALSE, |any, &condition| self.or(any, condition))
    }

    pub fn xor(&mut self, a: TermId, b: TermId) -> TermId {
        self.iff(a, self.not(b))
    }

    pub(crate) fn iff(&mut self, a: TermId, b: TermId) -> TermId {
        let ((a, a_holds), (b, b_holds)) = (self.literal(a.min(b)), self.literal(a.max(b)));
        let same = match self.as_bool(a) {
            Some(value) => self.signed(b, value),
            None if a == b => TermId::TRUE,
            None => self.intern(Term::Eq(a, b)),
        };
        self.signed(same, a_holds == b_holds)
    }

    fn conjoin(&mut self, a: TermId, b: TermId, rewrites: u8) -> TermId {
        let (a, b) = (a.min(b), a.max(b));
        match self.as_bool(a) {
            Some(true) => return b,
            Some(false) => return a,
            None => {}
        }
        if let Some(known) = self.find(&Term::And(a, b)) {
            return known;
        }
        for (first, second) in [(a, b), (b, a)] {
            match self.settles(first, second) {
                Some(true) => return first,
                Some(false) => return TermId::FALSE,
                None => {}
            }
        }
        if let Some(common) = self.resolvent(a, b) {
            return common;
        }
        if rewrites > 0 {
            for (first, second) in [(a, b), (b, a)] {
                if let Some(rest) = self.remainder_given(first, second) {
                    return self.conjoin(first, rest, rewrites - 1);
                }
            }
        }
        self.intern(Term::And(a, b))
    }

    fn as_and(&self, term: TermId) -> Option<(TermId, TermId)> {
        if let Term::And(a, b) = *self.get(term) { Some((a, b)) } else { None }
    }

    /// `not (x and y) and not (x and not y)` is `not x`.
    fn resolvent(&self, a: TermId, b: TermId) -> Option<TermId> {
        let ((p, q), (r, s)) = (self.as_and(self.not(a))?, self.as_and(self.not(b))?);
        [(p, q, r, s), (p, q, s, r), (q, p, r, s), (q, p, s, r)]
            .into_iter()
            .find(|&(x, y, other_x, other_y)| x == other_x && y == self.not(other_y))
            .map(|(x, ..)| self.not(x))
    }

    /// What is left of `condition`, a conjunction or its negation, when `premise` settles one of its halves.
    fn remainder_given(&self, premise: TermId, condition: TermId) -> Option<TermId> {
        let (atom, holds) = self.literal(condition);
        let (p, q) = self.as_and(atom)?;
        [(p, q), (q, p)].into_iter().find_map(|(half, other)| {
            let value = self.settles(premise, half)?;
            Some(self.signed(if value { other } else { TermId::FALSE }, holds))
        })
    }

    /// The value that `premise` forces on `condition`, if a short search finds one.
    pub(crate) fn settles(&self, premise: TermId, condition: TermId) -> Option<bool> {
        let (atom, holds) = self.literal(condition);
        let subject = self.bounded_subject(atom);
        let mut pending: SmallVec<[TermId; 8]> = SmallVec::from_elem(premise, 1);
        let mut budget = SEARCH_BUDGET;
        while let Some(known) = pending.pop() {
            let (known_atom, known_holds) = self.literal(known);
            if known_atom == atom {
                return Some(known_holds == holds);
            }
            if let Some((p, q)) = self.as_and(known) {
                if budget > 0 {
                    budget -= 1;
                    pending.extend([p, q]);
                }
            } else if subject.is_some() && self.bounded_subject(known_atom) == subject {
                let value = self.bound_from(known).and_then(|(_, interval)| match *self.get(atom) {
                    Term::Le(_, limit) => interval.decide_le(self.span(limit)),
                    Term::Eq(_, value) => interval.decide_eq(self.span(value)),
                    _ => None,
                });
                if let Some(value) = value {
                    return Some(value == holds);
                }
            }
        }
        None
    }

    /// The integer that an atom compares with a constant.
    fn bounded_subject(&self, atom: TermId) -> Option<TermId> {
        match *self.get(atom) {
            Term::Le(subject, limit) | Term::Eq(subject, limit) if self.is_constant(limit) => Some(subject),
            _ => None,
        }
    }

    /// Reads a literal as "this integer lies in this interval".
    fn bound_from(&self, condition: TermId) -> Option<(TermId, Interval)> {
        let (atom, holds) = self.literal(condition);
        match (*self.get(atom), holds) {
            (Term::Le(subject, limit), true) => Some((subject, Interval::at_most(self.as_whole(limit)?))),
            (Term::Le(subject, limit), false) => Some((subject, Interval::at_least(self.as_whole(limit)?.plus(1)))),
            (Term::Eq(subject, value), true) => Some((subject, Interval::point(self.as_whole(value)?))),
            _ => None,
        }
    }
}
