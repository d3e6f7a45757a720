//! Works out a term's domain from the facts about it and about its operands.

use smallvec::SmallVec;

use super::Facts;
use crate::build::compare::Relation;
use crate::domain::Domain;
use crate::{Interval, Term, TermId, Terms};

/// The deepest that a question recurses.
const MAX_DEPTH: u32 = 40;
/// How many nodes a side question may open.
const ASIDE_BUDGET: u32 = 4;

impl Facts {
    /// The term's domain wherever the facts hold, after opening at most `budget` nodes.
    pub fn domain(&self, terms: &Terms, term: TermId, budget: u32) -> Domain {
        if self.is_empty() {
            return terms.domain(term).clone();
        }
        Query { facts: self, terms, budget, depth: 0, is_aside: false }.domain(term)
    }

    /// What is on record about a term, or else its own domain.
    #[inline]
    pub(super) fn shallow<'a>(&'a self, terms: &'a Terms, term: TermId) -> &'a Domain {
        self.recorded(term).unwrap_or_else(|| terms.domain(term))
    }

    /// What is on record about `a - b`.
    pub(super) fn recorded_difference(&self, terms: &Terms, a: TermId, b: TermId) -> Option<Interval> {
        let interval = self.recorded(terms.find(&Term::Sub(a.min(b), a.max(b)))?)?.int();
        Some(if a < b { interval.clone() } else { interval.negated() })
    }
}

pub(super) struct Query<'a> {
    pub facts: &'a Facts,
    pub terms: &'a Terms,
    budget: u32,
    depth: u32,
    pub is_aside: bool,
}

impl Query<'_> {
    fn truth(&mut self, condition: TermId) -> Option<bool> {
        self.domain(condition).truth()
    }

    pub fn domain(&mut self, term: TermId) -> Domain {
        let node = self.terms.get(term);
        match *node {
            Term::Not(atom) => return Domain::Bool(self.truth(atom).map(|holds| !holds)),
            _ if node.is_constant() => return self.terms.domain(term).clone(),
            _ => {}
        }
        let known = self.facts.shallow(self.terms, term);
        let is_final = matches!(known, Domain::Bool(Some(_))) || matches!(node, Term::Var(_));
        if is_final || self.budget == 0 || self.depth == MAX_DEPTH {
            return known.clone();
        }
        self.budget -= 1;
        self.depth += 1;
        let derived = self.derive(term);
        self.depth -= 1;
        // With no common value the facts are contradictory, and then any answer is sound.
        derived.and_then(|derived| known.intersect(&derived)).unwrap_or_else(|| known.clone())
    }

    fn derive(&mut self, term: TermId) -> Option<Domain> {
        let node = self.terms.get(term);
        if let Domain::Bool(_) = self.terms.domain(term) {
            let truth = self.derive_truth(term).or_else(|| self.truth_of_origin(term));
            return Some(Domain::Bool(truth));
        }
        match *node {
            Term::Sub(a, b) if !self.terms.is_constant(a) => Some(Domain::Int(self.difference(a, b))),
            Term::FloatBinary(..) | Term::IntRatio(..) => {
                let range = self.transfer(term).float();
                self.ordered_range(term).map_or(Some(range), |ordered| range.intersect(ordered)).map(Domain::Float)
            }
            _ => Some(self.transfer(term)),
        }
    }

    fn transfer(&mut self, term: TermId) -> Domain {
        let node = self.terms.get(term);
        if let Term::Ite(guard, yes, no) = *node {
            return match self.with_half_the_budget(|query| query.truth(guard)) {
                Some(holds) => self.domain(if holds { yes } else { no }),
                None => {
                    let yes_domain = self.with_half_the_budget(|query| query.domain(yes));
                    let no_domain = self.domain(no);
                    let yes_domain = self.terms.domain_given(guard, yes, yes_domain);
                    yes_domain.hull(&self.terms.domain_given(self.terms.not(guard), no, no_domain))
                }
            };
        }
        let operands: SmallVec<[Domain; 3]> = match *node.operands() {
            [a, b] => self.both(a, b).into_iter().collect(),
            ref operands => operands.iter().map(|&operand| self.domain(operand)).collect(),
        };
        self.terms.transfer(node, &operands.iter().collect::<SmallVec<[_; 3]>>())
    }

    /// Keeps one operand from starving the others.
    fn with_half_the_budget<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let reserve = self.budget / 2;
        self.budget -= reserve;
        let result = work(self);
        self.budget += reserve;
        result
    }

    /// Answers a side question. Such questions come in numbers, so they have a budget of their own, and ask none.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (budget, is_aside) = (self.budget, self.is_aside);
        (self.budget, self.is_aside) = (if is_aside { 0 } else { ASIDE_BUDGET }, true);
        let result = work(self);
        (self.budget, self.is_aside) = (budget, is_aside);
        result
    }

    /// The older operand is often a long chain, so the newer goes first and leaves it the rest.
    fn both(&mut self, a: TermId, b: TermId) -> [Domain; 2] {
        if self.terms.is_constant(b) {
            return [self.domain(a), self.domain(b)];
        }
        let second = self.with_half_the_budget(|query| query.domain(b));
        [self.domain(a), second]
    }

    pub fn difference(&mut self, a: TermId, b: TermId) -> Interval {
        let [left, right] = self.both(a, b);
        let mut difference = left.int().minus(right.int());
        let (plain_a, plain_b) = (self.without_idle_clamp(a), self.without_idle_clamp(b));
        let implied = [
            self.facts.recorded_difference(self.terms, a, b),
            self.facts.recorded_difference(self.terms, plain_a, plain_b),
            self.remainder_gap(a, b, right.int()),
            self.remainder_gap(b, a, left.int()).map(|gap| gap.negated()),
        ];
        for interval in implied.into_iter().flatten() {
            difference = difference.intersect(&interval).unwrap_or(difference);
        }
        difference
    }

    /// `x % n - n` is negative for a positive `n`.
    fn remainder_gap(&self, remainder: TermId, modulus: TermId, values: &Interval) -> Option<Interval> {
        let Term::FloorMod(_, divisor) = *self.terms.get(remainder) else { return None };
        let (base, offset) = self.terms.split_offset(divisor);
        let is_modulus = base == modulus
            || matches!(*self.terms.get(base), Term::Clamp(inner, _) if inner == modulus && values.is_within(self.terms.span(base)));
        (is_modulus && values.shifted(&offset).is_positive()).then(|| Interval::at_most(offset.plus(-1)))
    }

    fn derive_truth(&mut self, atom: TermId) -> Option<bool> {
        if let Some(comparison) = self.terms.comparison(atom) {
            let difference = match comparison.right {
                Some(right) => self.difference(comparison.left, right),
                None => self.domain(comparison.left).int().clone(),
            };
            let decided = comparison.relation.decide(&difference, &Interval::point(comparison.constant));
            return decided.or_else(|| if comparison.relation == Relation::Eq { None } else { self.through_ite(atom) });
        }
        match *self.terms.get(atom) {
            Term::And(a, b) => match self.with_half_the_budget(|query| query.truth(b)) {
                Some(false) => Some(false),
                Some(true) => self.truth(a),
                None => self.truth(a).filter(|&holds| !holds),
            },
            Term::FloatCompare(relation, a, b) => {
                self.transfer(atom).truth().or_else(|| self.float_ordering(relation, a, b))
            }
            _ => self.transfer(atom).truth(),
        }
    }

    /// Decides `x <= y + c` through the arm that the path selects, whose ordering may be on record.
    fn through_ite(&mut self, atom: TermId) -> Option<bool> {
        let comparison = self.terms.comparison(atom)?;
        let original = (comparison.left, comparison.right?);
        let (left, right) = (self.selected_arm(original.0), self.selected_arm(original.1));
        if (left, right) == original {
            return None;
        }
        let ((left, left_offset), (right, right_offset)) =
            (self.terms.split_offset(left), self.terms.split_offset(right));
        let difference = if left == right {
            Interval::new(0, 0)
        } else {
            self.facts.recorded_difference(self.terms, left, right)?
        };
        difference.shifted(&(&left_offset - &right_offset)).decide_le(&Interval::point(comparison.constant))
    }

    /// The term that a decided `Ite` or an idle `Clamp` stands for.
    fn selected_arm(&mut self, term: TermId) -> TermId {
        match *self.terms.get(term) {
            Term::Ite(guard, yes, no) => self.truth(guard).map_or(term, |holds| if holds { yes } else { no }),
            _ => self.without_idle_clamp(term),
        }
    }

    fn without_idle_clamp(&mut self, term: TermId) -> TermId {
        match *self.terms.get(term) {
            Term::Clamp(inner, _) if self.domain(inner).int().is_within(self.terms.span(term)) => inner,
            _ => term,
        }
    }

    /// Only the record is consulted: the origin's operands lead back to the same guards.
    fn truth_of_origin(&mut self, atom: TermId) -> Option<bool> {
        let (origin, holds) = self.terms.literal(self.terms.origin(atom)?);
        let budget = std::mem::take(&mut self.budget);
        let truth = self.derive_truth(origin);
        self.budget = budget;
        truth.map(|truth| truth == holds)
    }
}
