//! Records a condition, and what it implies about its operands.

use smallvec::{SmallVec, smallvec};

use super::Facts;
use crate::build::compare::Comparison;
use crate::domain::{Domain, End};
use crate::{FloatCompare, FloatRange, FloatTest, FloatUnary, Interval, Sort, Term, TermId, Terms, Whole};

/// How many nodes a side question may open while learning.
const QUERY_BUDGET: u32 = 8;

/// How many conditions wait on one term. The oldest are kept, since they state a program's preconditions.
const MAX_WATCHERS: usize = 4;

/// The facts cannot all hold.
pub(crate) struct Contradiction;

type Learnt = Result<(), Contradiction>;

impl Facts {
    /// Adds a condition and up to `budget` of its consequences. After an error the facts are of no use.
    pub fn learn(&mut self, terms: &mut Terms, condition: TermId, budget: usize) -> Learnt {
        let mut lesson = Lesson { facts: self, terms, pending: smallvec![(condition, Domain::Bool(Some(true)))] };
        for _ in 0..budget {
            let Some((term, domain)) = lesson.pending.pop() else { break };
            lesson.restrict(term, &domain)?;
        }
        Ok(())
    }
}

struct Lesson<'a> {
    facts: &'a mut Facts,
    terms: &'a mut Terms,
    pending: SmallVec<[(TermId, Domain); 4]>,
}

impl Lesson<'_> {
    fn ask(&self, term: TermId) -> Domain {
        self.facts.domain(self.terms, term, QUERY_BUDGET)
    }

    fn interval(&self, term: TermId) -> Interval {
        self.ask(term).int().clone()
    }

    fn expect_truth(&mut self, condition: TermId, holds: bool) {
        self.pending.push((condition, Domain::Bool(Some(holds))));
    }

    fn expect_int(&mut self, term: TermId, interval: Interval) {
        if !self.terms.span(term).is_within(&interval) {
            self.pending.push((term, Domain::Int(interval)));
        }
    }

    fn expect_float(&mut self, term: TermId, range: FloatRange) {
        self.pending.push((term, Domain::Float(range)));
    }

    fn restrict(&mut self, term: TermId, domain: &Domain) -> Learnt {
        if let Term::Not(atom) = *self.terms.get(term) {
            return self.restrict(atom, &Domain::Bool(domain.truth().map(|holds| !holds)));
        }
        let known = self.facts.shallow(self.terms, term);
        let mut narrowed = known.intersect(domain).ok_or(Contradiction)?;
        if narrowed == *known {
            return Ok(());
        }
        if let Domain::Int(interval) = &narrowed {
            narrowed = Domain::Int(self.without_excluded_ends(term, interval).ok_or(Contradiction)?);
        }
        self.facts.record(term, narrowed.clone());
        self.wake_watchers(term);
        if let Term::Ite(guard, yes, no) = *self.terms.get(term) {
            let is_resolved = self.restrict_arms(guard, yes, no, &narrowed);
            if !is_resolved && narrowed.sort() == Sort::Bool {
                self.watch(term, guard);
            }
        }
        match narrowed {
            Domain::Bool(truth) => truth.map_or(Ok(()), |holds| self.follow_truth(term, holds)),
            Domain::Int(interval) => self.follow_interval(term, &interval).ok_or(Contradiction),
            Domain::Float(range) => {
                self.follow_range(term, range);
                Ok(())
            }
        }
    }

    fn wake_watchers(&mut self, term: TermId) {
        for watcher in self.facts.watchers.get(term.0).cloned().unwrap_or_default() {
            if self.follow_choice(watcher) {
                let watchers = self.facts.watchers.get_mut(term.0).expect("the watcher is listed");
                watchers.retain(|other| *other != watcher);
            }
        }
    }

    /// Follows a false `And` or a boolean `Ite` whose value is on record. Tells whether nothing is left to wait for.
    fn follow_choice(&mut self, choice: TermId) -> bool {
        let Some(truth) = self.facts.recorded(choice).cloned() else { return true };
        match *self.terms.get(choice) {
            Term::Ite(guard, yes, no) => self.restrict_arms(guard, yes, no, &truth),
            Term::And(a, b) => [(a, b), (b, a)].into_iter().any(|(half, other)| {
                let holds = self.ask(half).truth();
                if holds == Some(true) {
                    self.expect_truth(other, false);
                }
                holds.is_some()
            }),
            _ => unreachable!("only these two offer a choice"),
        }
    }

    /// Has `choice` followed again when more is known about what `condition` tests.
    fn watch(&mut self, choice: TermId, condition: TermId) {
        let atom = self.terms.literal(condition).0;
        let subject = match self.terms.comparison(atom) {
            Some(comparison) if comparison.right.is_none() => comparison.left,
            _ => atom,
        };
        let mut watchers = self.facts.watchers.get(subject.0).cloned().unwrap_or_default();
        if watchers.len() < MAX_WATCHERS && !matches!(self.terms.get(subject), Term::And(..)) {
            watchers.push(choice);
            self.facts.watchers.insert(subject.0, watchers);
        }
    }

    /// Drops an end that an earlier `!=` excludes.
    fn without_excluded_ends(&self, term: TermId, interval: &Interval) -> Option<Interval> {
        let is_excluded = |end: &&Whole| {
            let constant = end.to_i64().and_then(|end| self.terms.find(&Term::Int(end)));
            let equality = constant.and_then(|constant| self.terms.find(&Term::Eq(term, constant)));
            equality.and_then(|equality| self.facts.recorded(equality)) == Some(&Domain::Bool(Some(false)))
        };
        let mut excluded = [interval.least(), interval.greatest()].into_iter().flatten().filter(is_excluded);
        excluded.try_fold(interval.clone(), |interval, end| interval.without(end))
    }

    /// Tells whether it found out which arm is selected.
    fn restrict_arms(&mut self, guard: TermId, yes: TermId, no: TermId, domain: &Domain) -> bool {
        let is_possible = |arm| self.ask(arm).intersect(domain).is_some();
        let selected = self.ask(guard).truth().or_else(|| match (is_possible(yes), is_possible(no)) {
            (true, true) => None,
            (yes_possible, _) => Some(yes_possible),
        });
        if let Some(holds) = selected {
            self.pending.push((if holds { yes } else { no }, domain.clone()));
            self.expect_truth(guard, holds);
        }
        selected.is_some()
    }

    fn follow_truth(&mut self, atom: TermId, holds: bool) -> Learnt {
        if let Some(comparison) = self.terms.comparison(self.terms.signed(atom, holds)) {
            self.follow_comparison(&comparison).ok_or(Contradiction)?;
        }
        match *self.terms.get(atom) {
            Term::And(a, b) if holds => {
                self.expect_truth(a, true);
                self.expect_truth(b, true);
            }
            Term::And(a, b) => {
                let is_resolved = self.follow_choice(atom);
                [a, b].into_iter().filter(|_| !is_resolved).for_each(|half| self.watch(atom, half));
            }
            Term::Eq(a, b) if self.terms.sort(a) == Sort::Bool => {
                for (side, other) in [(a, b), (b, a)] {
                    if let Some(truth) = self.ask(side).truth() {
                        self.expect_truth(other, truth == holds);
                    }
                }
            }
            Term::Member(table, key) if holds => {
                let members = self.terms.get_table(table).members_among(&self.interval(key));
                self.expect_int(key, members.ok_or(Contradiction)?);
            }
            Term::FloatCompare(relation, a, b) => self.follow_float_comparison(relation, a, b, holds),
            Term::FloatTest(test, subject) => self.expect_float(subject, tested_range(test, holds)),
            _ => {}
        }
        if let Some(origin) = self.terms.origin(atom) {
            self.expect_truth(origin, holds);
        }
        Ok(())
    }

    fn follow_comparison(&mut self, comparison: &Comparison) -> Option<()> {
        let left = comparison.left;
        let Some(right) = comparison.right.filter(|&right| right != left) else {
            if comparison.right.is_none() {
                let interval = comparison.restrict(&self.interval(left))?;
                self.expect_int(left, interval);
            }
            return Some(());
        };
        let mut known = self.interval(left).minus(&self.interval(right));
        if let Some(recorded) = self.facts.recorded_difference(self.terms, left, right) {
            known = known.intersect(&recorded)?;
        }
        let difference = comparison.restrict(&known)?;
        let key = self.terms.intern(Term::Sub(left.min(right), left.max(right)));
        self.expect_int(key, if left < right { difference } else { difference.negated() });
        Some(())
    }

    fn follow_interval(&mut self, term: TermId, interval: &Interval) -> Option<()> {
        match *self.terms.get(term) {
            Term::Add(a, b) => {
                self.expect_int(a, interval.minus(&self.interval(b)));
                self.expect_int(b, interval.minus(&self.interval(a)));
            }
            Term::Sub(a, b) => {
                self.expect_int(a, interval.plus(&self.interval(b)));
                self.expect_int(b, self.interval(a).minus(interval));
            }
            Term::Mul(a, b) => {
                if let Some(factor) = self.terms.as_whole(b) {
                    let product = if factor.is_negative() { interval.negated() } else { interval.clone() };
                    let low = product.low.map(|low| low.ceil_div(&factor.abs()));
                    let high = product.high.map(|high| high.floor_div(&factor.abs()));
                    self.expect_int(a, Interval::from_ends(low, high)?);
                } else if a == b
                    && let Some(root) = interval.greatest().map(Whole::isqrt)
                {
                    self.expect_int(a, Interval::closed(-&root, root));
                }
            }
            Term::FloorDiv(a, b) => {
                if let Some(divisor) = self.terms.as_whole(b).filter(Whole::is_positive) {
                    let remainders = Interval::closed(Whole::ZERO, divisor.plus(-1));
                    self.expect_int(a, interval.times(self.terms.span(b)).plus(&remainders));
                }
            }
            Term::Clamp(inner, _) => {
                let limits = self.terms.span(term);
                let low = if interval.low > limits.low { interval.low.clone() } else { End::Below };
                let high = if interval.high < limits.high { interval.high.clone() } else { End::Above };
                self.expect_int(inner, Interval::from_ends(low, high)?);
            }
            // This is how `abs(x) <= 5` bounds `x`.
            Term::Ite(_, yes, no) if self.terms.are_opposite(yes, no) => {
                self.expect_int(yes, interval.hull(&interval.negated()));
                self.expect_int(no, interval.hull(&interval.negated()));
            }
            _ => {}
        }
        Some(())
    }

    fn follow_float_comparison(&mut self, relation: FloatCompare, a: TermId, b: TermId, holds: bool) {
        for (subject, other, is_right) in [(a, b, false), (b, a, true)] {
            let other = self.ask(other).float();
            if let Some(range) = relation.implied_range(holds, other, is_right) {
                self.expect_float(subject, range);
            } else if relation == FloatCompare::Eq && !other.nan && other.low == other.high {
                let mut range = self.ask(subject).float();
                if range.low == other.low {
                    range.low = range.low.next_up();
                }
                if range.high == other.low {
                    range.high = range.high.next_down();
                }
                self.expect_float(subject, range);
            }
        }
    }

    fn follow_range(&mut self, term: TermId, range: FloatRange) {
        match *self.terms.get(term) {
            Term::FloatUnary(FloatUnary::Neg, inner) => self.expect_float(inner, range.unary(FloatUnary::Neg)),
            Term::FloatUnary(FloatUnary::Abs, inner) => {
                self.expect_float(inner, FloatRange { low: -range.high, ..range })
            }
            Term::FloatUnary(_, inner) if !range.nan => self.expect_float(inner, FloatRange::NUMBERS),
            Term::FloatBinary(_, a, b) if !range.nan => {
                self.expect_float(a, FloatRange::NUMBERS);
                self.expect_float(b, FloatRange::NUMBERS);
            }
            _ => {}
        }
    }
}

fn tested_range(test: FloatTest, holds: bool) -> FloatRange {
    match (test, holds) {
        (FloatTest::Nan, true) => FloatRange::NAN,
        (FloatTest::Nan, false) | (FloatTest::Infinite, true) => FloatRange::NUMBERS,
        (FloatTest::Infinite, false) => FloatRange::FINITE.or_nan(true),
        (FloatTest::Negative, true) => FloatRange::new(f64::NEG_INFINITY, 0.0),
        (FloatTest::Negative, false) => FloatRange::new(0.0, f64::INFINITY).or_nan(true),
    }
}
