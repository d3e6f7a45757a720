//! Integers as bit-vectors. Each term gets the width that its interval needs, so nothing wraps.

use irep::{Interval, Term, TermId};
use num_traits::Signed;

use super::words::{Word, is_signed, width_of};
use super::{Encoder, exact_log2};
use crate::formula::{NodeId, Op, Sort};

impl Encoder<'_> {
    pub(super) fn word(&self, term: TermId) -> Word {
        Word { node: self.nodes[&term], signed: is_signed(&self.terms.interval(term)) }
    }

    pub(super) fn fresh_word(&mut self, interval: &Interval) -> Option<NodeId> {
        let node = self.formula.variable(Sort::Bits(width_of(interval)?));
        let word = Word { node, signed: is_signed(interval) };
        let low = self.formula.constant_word(&interval.low()?);
        let high = self.formula.constant_word(&interval.high()?);
        let bounds = [self.formula.at_most(low, word), self.formula.at_most(word, high)];
        self.formula.assertions.extend(bounds);
        Some(node)
    }

    pub(super) fn bitvector_operation(&mut self, term: TermId) -> Option<NodeId> {
        if let Term::Le(a, b) = *self.terms.get(term) {
            return Some(self.formula.at_most(self.word(a), self.word(b)));
        }
        if self.terms.sort(term) != irep::Sort::Int {
            return None;
        }
        let width = width_of(&self.terms.interval(term))?;
        let kind = *self.terms.get(term);
        let mut modular = |op, a, b| Some(self.formula.modular(op, self.word(a), self.word(b), width));
        match kind {
            Term::Add(a, b) => modular(Op::BvAdd, a, b),
            Term::Sub(a, b) => modular(Op::BvSub, a, b),
            Term::BitAnd(a, b) => modular(Op::BvAnd, a, b),
            Term::BitOr(a, b) => modular(Op::BvOr, a, b),
            Term::BitXor(a, b) => modular(Op::BvXor, a, b),
            Term::Int(_) | Term::Big(_) => Some(self.formula.bits(self.terms.as_int(term)?, width)),
            Term::Ite(guard, yes, no) => {
                Some(self.formula.select(self.nodes[&guard], self.word(yes), self.word(no), width))
            }
            Term::Mul(a, b) => Some(self.word_product(a, b, width)),
            Term::FloorDiv(a, b) | Term::FloorMod(a, b) => {
                let wants_quotient = matches!(kind, Term::FloorDiv(..));
                Some(self.word_division(a, b, wants_quotient, width))
            }
            Term::Shl(a, count) => Some(self.word_shift(Op::BvShl, a, count, width)),
            Term::Shr(a, count) => {
                let op = if self.word(a).signed { Op::BvAshr } else { Op::BvLshr };
                Some(self.word_shift(op, a, count, width))
            }
            Term::Clamp(a, _) => self.word_clamp(a, &self.terms.interval(term), width),
            _ => None,
        }
    }

    fn power_of_two(&self, term: TermId) -> Option<u32> {
        exact_log2(&self.terms.as_int(term)?)
    }

    fn word_product(&mut self, a: TermId, b: TermId, width: u32) -> NodeId {
        if let Some(count) = self.power_of_two(b) {
            let shifted = self.formula.shift_left(self.word(a), count);
            return self.formula.resize(shifted, width);
        }
        // A negative factor is nearly all ones, and each one costs an adder.
        if self.terms.as_int(b).is_some_and(|factor| factor.is_negative()) {
            let factor = self.formula.magnitude(self.word(b));
            let product = self.formula.modular(Op::BvMul, self.word(a), factor, width);
            let zero = self.formula.bits(0, width);
            return self.formula.apply(Op::BvSub, &[zero, product]);
        }
        self.formula.modular(Op::BvMul, self.word(a), self.word(b), width)
    }

    fn word_division(&mut self, a: TermId, b: TermId, wants_quotient: bool, width: u32) -> NodeId {
        let (dividend, divisor) = (self.word(a), self.word(b));
        let (quotient, remainder) = match self.power_of_two(b) {
            Some(count) if count > 0 => {
                (self.formula.shift_right(dividend, count), Word::unsigned(self.formula.resize(dividend, count)))
            }
            _ => self.formula.floor_divide(dividend, divisor),
        };
        let result = self.formula.resize(if wants_quotient { quotient } else { remainder }, width);
        if !self.terms.interval(b).contains(0) {
            return result;
        }
        let (undefined, zero) = (self.formula.is_zero(divisor.node), self.formula.bits(0, width));
        self.formula.ite(undefined, zero, result)
    }

    fn word_shift(&mut self, op: Op, a: TermId, count: TermId, width: u32) -> NodeId {
        let (a, count) = (self.word(a), self.word(count));
        let working = width.max(self.formula.width(a.node)).max(self.formula.width(count.node));
        let shifted = self.formula.modular(op, a, count, working);
        self.formula.extract(shifted, width - 1, 0)
    }

    fn word_clamp(&mut self, a: TermId, bounds: &Interval, width: u32) -> Option<NodeId> {
        let (word, own) = (self.word(a), self.terms.interval(a));
        let (low, high) = (bounds.low()?, bounds.high()?);
        let mut result = self.formula.resize(word, width);
        if own.low()? < low {
            let low = self.formula.constant_word(&low);
            let inside = self.formula.at_most(low, word);
            result = self.formula.select(inside, Word::unsigned(result), low, width);
        }
        if own.high()? > high {
            let high = self.formula.constant_word(&high);
            let inside = self.formula.at_most(word, high);
            result = self.formula.select(inside, Word::unsigned(result), high, width);
        }
        Some(result)
    }
}
