//! Integers as the solver's own. Whatever can be made linear by listing one operand's values is.

use irep::{Interval, Term, TermId};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Encoder;
use crate::formula::{Formula, NodeId, Op, Sort};

/// The most values of a factor or divisor that are listed.
pub(super) const MAX_CASES: i64 = 24;
/// The same for a shift's count, which has no other encoding.
const MAX_SHIFT_CASES: i64 = 130;
/// The widest operand of a bit operation that is taken apart into bits.
const MAX_SPLIT_BITS: u64 = 17;
/// Bounds past this make the solver compute with long numbers, and proofs rarely rest on them.
const LARGE_BOUND: i64 = 1 << 40;

impl Encoder<'_> {
    pub(super) fn fresh_integer(&mut self, interval: &Interval) -> NodeId {
        let formula = &mut self.formula;
        let variable = formula.variable(Sort::Int);
        for (bound, is_low) in [(interval.low(), true), (interval.high(), false)] {
            let Some(bound) = bound else { continue };
            let is_large = bound.abs() > BigInt::from(LARGE_BOUND);
            let bound = formula.int(bound);
            let holds = formula.apply(Op::Le, &if is_low { [bound, variable] } else { [variable, bound] });
            if is_large { &mut formula.deferred[0] } else { &mut formula.assertions }.push(holds);
        }
        variable
    }

    pub(super) fn integer_operation(&mut self, term: TermId) -> Option<NodeId> {
        let kind = *self.terms.get(term);
        let mut plain = |op, a, b| Some(self.formula.apply(op, &[self.nodes[&a], self.nodes[&b]]));
        match kind {
            Term::Le(a, b) => plain(Op::Le, a, b),
            Term::Add(a, b) => plain(Op::Add, a, b),
            Term::Sub(a, b) => plain(Op::Sub, a, b),
            Term::Int(_) | Term::Big(_) => Some(self.formula.int(self.terms.as_int(term)?)),
            Term::Mul(a, b) => Some(self.integer_product(a, b)),
            Term::FloorDiv(a, b) => Some(self.integer_division(Op::Div, a, b)),
            Term::FloorMod(a, b) => Some(self.integer_division(Op::Mod, a, b)),
            Term::Shl(a, count) => self.integer_shift(Op::Mul, a, count),
            Term::Shr(a, count) => self.integer_shift(Op::Div, a, count),
            Term::BitAnd(a, b) => self.common_bits(a, b),
            Term::BitOr(a, b) => self.sum_without_common_bits(a, b, 1),
            Term::BitXor(a, b) => self.sum_without_common_bits(a, b, 2),
            Term::Clamp(a, _) => Some(self.integer_clamp(a, &self.terms.interval(term))),
            _ => None,
        }
    }

    /// Applies `case` to each value of `term`, and selects the result for the value that it has.
    pub(super) fn by_cases(
        &mut self,
        term: TermId,
        limit: i64,
        mut case: impl FnMut(&mut Formula, BigInt) -> NodeId,
    ) -> Option<NodeId> {
        if let Some(value) = self.terms.as_int(term) {
            return Some(case(&mut self.formula, value));
        }
        let interval = self.terms.interval(term);
        let (low, high) = (interval.low()?, interval.high()?);
        let span = i64::try_from(&high - &low).ok().filter(|&span| span < limit)?;
        let mut result = case(&mut self.formula, high);
        for offset in (0..span).rev() {
            let value = &low + offset;
            let guard = self.formula.with_constant(Op::Le, self.nodes[&term], value.clone());
            let outcome = case(&mut self.formula, value);
            result = self.formula.ite(guard, outcome, result);
        }
        Some(result)
    }

    fn integer_product(&mut self, a: TermId, b: TermId) -> NodeId {
        let (left, right) = (self.nodes[&a], self.nodes[&b]);
        self.by_cases(b, MAX_CASES, |formula, factor| formula.with_constant(Op::Mul, left, factor))
            .or_else(|| self.by_cases(a, MAX_CASES, |formula, factor| formula.with_constant(Op::Mul, right, factor)))
            .unwrap_or_else(|| self.formula.apply(Op::Mul, &[left, right]))
    }

    /// SMT-LIB's `div` and `mod` round as Python does when the divisor is positive.
    fn integer_division(&mut self, op: Op, a: TermId, b: TermId) -> NodeId {
        let (dividend, divisor) = (self.nodes[&a], self.nodes[&b]);
        let listed = self.by_cases(b, MAX_CASES, |formula, divisor| {
            let magnitude = formula.int(divisor.abs());
            match divisor.sign() {
                num_bigint::Sign::Plus => formula.apply(op.clone(), &[dividend, magnitude]),
                num_bigint::Sign::Minus => formula.divide_by_negative(op.clone(), dividend, magnitude),
                num_bigint::Sign::NoSign => magnitude,
            }
        });
        if let Some(result) = listed {
            return result;
        }
        let (interval, formula) = (self.terms.interval(b), &mut self.formula);
        let mut result = formula.apply(op.clone(), &[dividend, divisor]);
        if interval.low_i64() < 0 {
            let (negative, magnitude) = (formula.with_constant(Op::Le, divisor, -1), formula.negate(divisor));
            let flipped = formula.divide_by_negative(op, dividend, magnitude);
            result = formula.ite(negative, flipped, result);
        }
        if interval.contains(0) {
            let (undefined, zero) = (formula.with_constant(Op::Eq, divisor, 0), formula.int(0));
            result = formula.ite(undefined, zero, result);
        }
        result
    }

    fn integer_shift(&mut self, op: Op, a: TermId, count: TermId) -> Option<NodeId> {
        if self.terms.interval(count).high_i64() > irep::MAX_SHIFT {
            return None;
        }
        let value = self.nodes[&a];
        self.by_cases(count, MAX_SHIFT_CASES, |formula, count| {
            let count = u32::try_from(count).expect("a shift's count is not negative");
            formula.with_constant(op.clone(), value, BigInt::from(1) << count)
        })
    }

    fn integer_clamp(&mut self, a: TermId, bounds: &Interval) -> NodeId {
        let (value, own, formula) = (self.nodes[&a], self.terms.interval(a), &mut self.formula);
        let mut result = value;
        if let Some(low) = bounds.low().filter(|low| own.low().is_none_or(|own| &own < low)) {
            let (outside, low) = (formula.with_constant(Op::Le, value, &low - 1), formula.int(low));
            result = formula.ite(outside, low, result);
        }
        if let Some(high) = bounds.high().filter(|high| own.high().is_none_or(|own| &own > high)) {
            let (inside, high) = (formula.with_constant(Op::Le, value, high.clone()), formula.int(high));
            result = formula.ite(inside, result, high);
        }
        result
    }

    /// `a | b` counts the bits that both have once, and `a ^ b` not at all.
    fn sum_without_common_bits(&mut self, a: TermId, b: TermId, times: i32) -> Option<NodeId> {
        let common = self.common_bits(a, b)?;
        let excess = self.formula.with_constant(Op::Mul, common, times);
        let sum = self.formula.apply(Op::Add, &[self.nodes[&a], self.nodes[&b]]);
        Some(self.formula.apply(Op::Sub, &[sum, excess]))
    }

    /// `a & b`, when one of them is constant or narrow.
    fn common_bits(&mut self, a: TermId, b: TermId) -> Option<NodeId> {
        for (value, mask) in [(a, b), (b, a)] {
            if let Some(mask) = self.terms.as_int(mask) {
                return Some(self.formula.mask(self.nodes[&value], &mask));
            }
        }
        let width = |term| self.terms.interval(term).signed_bits().unwrap_or(u64::MAX);
        let (narrow, wide) = if width(a) <= width(b) { (a, b) } else { (b, a) };
        let sign_bit = width(narrow) - 1;
        let is_signed = self.terms.interval(narrow).low_i64() < 0;
        let lowest = self.trailing_zeros(narrow, 4).max(self.trailing_zeros(wide, 4));
        if sign_bit.saturating_sub(lowest) >= MAX_SPLIT_BITS || sign_bit > irep::MAX_SHIFT as u64 {
            return None;
        }
        let (narrow, wide, formula) = (self.nodes[&narrow], self.nodes[&wide], &mut self.formula);
        let zero = formula.int(0);
        let mut result = zero;
        if is_signed {
            let negative = formula.with_constant(Op::Le, narrow, -1);
            let upper = formula.mask(wide, &(BigInt::from(-1) << sign_bit));
            result = formula.ite(negative, upper, zero);
        }
        for bit in lowest..sign_bit {
            let (left, right) = (formula.integer_bit(narrow, bit), formula.integer_bit(wide, bit));
            let (both, weight) = (formula.and(left, right), formula.int(BigInt::from(1) << bit));
            let part = formula.ite(both, weight, zero);
            result = formula.apply(Op::Add, &[result, part]);
        }
        Some(result)
    }

    /// How many low bits of a term are surely clear, as in the shifted half of `high << 32 | low`.
    fn trailing_zeros(&self, term: TermId, depth: u32) -> u64 {
        if let Some(value) = self.terms.as_int(term) {
            return value.trailing_zeros().unwrap_or(u64::from(u32::MAX));
        }
        let of = |operand| if depth == 0 { 0 } else { self.trailing_zeros(operand, depth - 1) };
        match *self.terms.get(term) {
            Term::Mul(a, b) => of(a) + of(b),
            Term::Ite(_, a, b) | Term::Add(a, b) | Term::BitOr(a, b) | Term::BitXor(a, b) => of(a).min(of(b)),
            _ => 0,
        }
    }

    /// Asserts what is simply true of a bit operation that is left uninterpreted.
    pub(super) fn bound_bit_operation(&mut self, term: TermId) {
        let kind = *self.terms.get(term);
        let (Term::BitAnd(a, b) | Term::BitOr(a, b) | Term::BitXor(a, b)) = kind else { return };
        let (result, a, b, formula) = (self.nodes[&term], self.nodes[&a], self.nodes[&b], &mut self.formula);
        let common = formula.variable(Sort::Int);
        let sum = formula.apply(Op::Add, &[a, b]);
        let either = formula.apply(Op::Sub, &[sum, common]);
        let value = match kind {
            Term::BitAnd(..) => common,
            Term::BitOr(..) => either,
            _ => formula.apply(Op::Sub, &[either, common]),
        };
        let mut lemmas = vec![formula.apply(Op::Eq, &[result, value])];
        let [negative_a, negative_b, negative_common, negative_either] =
            [a, b, common, either].map(|node| formula.with_constant(Op::Le, node, -1));
        let (both, some) = (formula.and(negative_a, negative_b), formula.or(negative_a, negative_b));
        lemmas.push(formula.apply(Op::Eq, &[negative_common, both]));
        lemmas.push(formula.apply(Op::Eq, &[negative_either, some]));
        // Clearing bits lowers a number, unless the sign bit is among them.
        for (operand, negative, other) in [(a, negative_a, negative_b), (b, negative_b, negative_a)] {
            let (keeps_sign, lower) = (formula.implies(negative, other), formula.apply(Op::Le, &[common, operand]));
            lemmas.push(formula.implies(keeps_sign, lower));
        }
        let (equal, unchanged) = (formula.apply(Op::Eq, &[a, b]), formula.apply(Op::Eq, &[common, a]));
        lemmas.push(formula.implies(equal, unchanged));
        formula.assertions.extend(lemmas);
    }
}

impl Formula {
    pub(super) fn with_constant(&mut self, op: Op, a: NodeId, constant: impl Into<BigInt>) -> NodeId {
        let constant = self.int(constant);
        self.apply(op, &[a, constant])
    }

    fn negate(&mut self, a: NodeId) -> NodeId {
        self.with_constant(Op::Mul, a, -1)
    }

    fn divide_by_negative(&mut self, op: Op, dividend: NodeId, magnitude: NodeId) -> NodeId {
        let (is_remainder, negated) = (op == Op::Mod, self.negate(dividend));
        let result = self.apply(op, &[negated, magnitude]);
        if is_remainder { self.negate(result) } else { result }
    }

    fn integer_bit(&mut self, a: NodeId, bit: u64) -> NodeId {
        let shifted = self.with_constant(Op::Div, a, BigInt::from(1) << bit);
        let parity = self.with_constant(Op::Mod, shifted, 2);
        self.with_constant(Op::Eq, parity, 1)
    }

    /// `a & mask`. A run of ones selects the difference between two remainders.
    fn mask(&mut self, a: NodeId, mask: &BigInt) -> NodeId {
        let mut result = if mask.is_negative() { a } else { self.int(BigInt::zero()) };
        for bit in 1..=mask.bits() + 1 {
            if mask.bit(bit) != mask.bit(bit - 1) {
                let below = self.with_constant(Op::Mod, a, BigInt::from(1) << bit);
                result = self.apply(if mask.bit(bit) { Op::Sub } else { Op::Add }, &[result, below]);
            }
        }
        result
    }
}
