//! Exact integer arithmetic on bit-vectors of unequal widths.

use irep::Interval;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::formula::{Formula, NodeId, Op};

/// Wider integers are left uninterpreted, since no solver would finish with them.
const MAX_WIDTH: u64 = 1 << 15;

/// A bit-vector that stands for an integer.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub node: NodeId,
    /// Whether it is read in two's complement.
    pub signed: bool,
}

impl Word {
    pub fn unsigned(node: NodeId) -> Self {
        Self { node, signed: false }
    }
}

/// Whether a term with this interval is stored with a sign bit.
pub(super) fn is_signed(interval: &Interval) -> bool {
    interval.low_i64() < 0
}

/// The width of a term with this interval.
pub(crate) fn width_of(interval: &Interval) -> Option<u32> {
    let width = (interval.signed_bits()? - u64::from(!is_signed(interval))).max(1);
    (width <= MAX_WIDTH).then_some(width as u32)
}

pub(super) fn signed_value(bits: BigInt, width: u32) -> BigInt {
    if bits.bit(u64::from(width) - 1) { bits - (BigInt::from(1) << width) } else { bits }
}

impl Formula {
    pub(super) fn constant_word(&mut self, value: &BigInt) -> Word {
        let signed = value.is_negative();
        let width = if signed { (!value).bits() + 1 } else { value.bits().max(1) };
        Word { node: self.bits(value.clone(), width as u32), signed }
    }

    /// The low `width` bits of the integer.
    pub(super) fn resize(&mut self, a: Word, width: u32) -> NodeId {
        let own = self.width(a.node);
        if width <= own {
            return self.extract(a.node, width - 1, 0);
        }
        match self.as_number(a.node).cloned() {
            Some(bits) => self.bits(if a.signed { signed_value(bits, own) } else { bits }, width),
            None if a.signed => self.apply(Op::SignExtend(width - own), &[a.node]),
            None => self.apply(Op::ZeroExtend(width - own), &[a.node]),
        }
    }

    pub(super) fn signed_width(&self, a: Word) -> u32 {
        self.width(a.node) + u32::from(!a.signed)
    }

    /// An operation whose low bits depend only on its operands' low bits.
    pub(super) fn modular(&mut self, op: Op, a: Word, b: Word, width: u32) -> NodeId {
        let operands = [self.resize(a, width), self.resize(b, width)];
        self.apply(op, &operands)
    }

    fn common_width(&self, a: Word, b: Word) -> u32 {
        if a.signed || b.signed {
            self.signed_width(a).max(self.signed_width(b))
        } else {
            self.width(a.node).max(self.width(b.node))
        }
    }

    pub(super) fn words_equal(&mut self, a: Word, b: Word) -> NodeId {
        self.modular(Op::Eq, a, b, self.common_width(a, b))
    }

    pub(super) fn at_most(&mut self, a: Word, b: Word) -> NodeId {
        let op = if a.signed || b.signed { Op::BvSle } else { Op::BvUle };
        self.modular(op, a, b, self.common_width(a, b))
    }

    pub(super) fn is_zero(&mut self, a: NodeId) -> NodeId {
        let zero = self.bits(0, self.width(a));
        self.apply(Op::Eq, &[a, zero])
    }

    pub(super) fn is_negative(&mut self, a: Word) -> NodeId {
        if a.signed { self.bit(a.node, self.width(a.node) - 1) } else { self.bool(false) }
    }

    pub(super) fn select(&mut self, guard: NodeId, yes: Word, no: Word, width: u32) -> NodeId {
        let (yes, no) = (self.resize(yes, width), self.resize(no, width));
        self.ite(guard, yes, no)
    }

    pub(super) fn negate_if(&mut self, guard: NodeId, a: Word) -> Word {
        let width = self.width(a.node) + 1;
        let (zero, kept) = (self.bits(0, width), self.resize(a, width));
        let negated = self.apply(Op::BvSub, &[zero, kept]);
        Word { node: self.ite(guard, negated, kept), signed: true }
    }

    pub(super) fn magnitude(&mut self, a: Word) -> Word {
        if !a.signed {
            return a;
        }
        if let Some(bits) = self.as_number(a.node) {
            return self.constant_word(&signed_value(bits.clone(), self.width(a.node)).abs());
        }
        let negative = self.is_negative(a);
        let magnitude = self.negate_if(negative, a);
        Word::unsigned(self.resize(magnitude, self.width(a.node)))
    }

    pub(super) fn shift_left(&mut self, a: Word, count: u32) -> Word {
        if count == 0 {
            return a;
        }
        let zeros = self.bits(0, count);
        Word { node: self.apply(Op::Concat, &[a.node, zeros]), ..a }
    }

    pub(super) fn shift_right(&mut self, a: Word, count: u32) -> Word {
        let width = self.width(a.node).max(count + 1);
        let wide = self.resize(a, width);
        Word { node: self.extract(wide, width - 1, count), ..a }
    }

    /// The quotient rounded down and its remainder. Both are arbitrary when `b` is zero.
    pub(super) fn floor_divide(&mut self, a: Word, b: Word) -> (Word, Word) {
        if b.signed {
            let flipped = self.is_negative(b);
            let (a, b) = (self.negate_if(flipped, a), self.magnitude(b));
            let (quotient, remainder) = self.floor_divide(a, b);
            return (quotient, self.negate_if(flipped, remainder));
        }
        if !a.signed {
            let width = self.common_width(a, b);
            let quotient = self.modular(Op::BvUdiv, a, b, width);
            let remainder = self.modular(Op::BvUrem, a, b, width);
            let remainder = self.resize(Word::unsigned(remainder), self.width(b.node));
            return (Word::unsigned(quotient), Word::unsigned(remainder));
        }
        // For a negative a, a // b is ~(~a // b), and a % b is b + ~(~a % b).
        let negative = self.is_negative(a);
        let folded = self.invert_if(negative, a.node);
        let (quotient, remainder) = self.floor_divide(Word::unsigned(folded), b);
        let inverted = self.apply(Op::BvNot, &[remainder.node]);
        let reflected = self.apply(Op::BvAdd, &[b.node, inverted]);
        (
            Word { node: self.invert_if(negative, quotient.node), signed: true },
            Word::unsigned(self.ite(negative, reflected, remainder.node)),
        )
    }

    fn invert_if(&mut self, guard: NodeId, a: NodeId) -> NodeId {
        let inverted = self.apply(Op::BvNot, &[a]);
        self.ite(guard, inverted, a)
    }
}
