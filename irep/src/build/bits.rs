//! Builds bit operations. Those that plain arithmetic can express become arithmetic, which every theory has.

use crate::{Interval, MAX_SHIFT, Term, TermId, Terms, Whole};

/// The most constant counts that a shift is split into.
const MAX_CASES: usize = 16;

impl Terms {
    pub fn bit_not(&mut self, a: TermId) -> TermId {
        let negated = self.neg(a);
        self.offset(negated, &Whole::MINUS_ONE)
    }

    pub fn bit_and(&mut self, a: TermId, b: TermId) -> TermId {
        let (a, b) = self.constant_last(a, b);
        if a == b {
            return a;
        }
        if let Some(result) = self.map_pairs(a, b, Self::bit_and) {
            return result;
        }
        if self.are_disjoint(a, b) {
            return self.int(0);
        }
        if !self.is_constant(a)
            && let Some(mask) = self.as_whole(b)
        {
            if let Term::BitAnd(inner, first) = *self.get(a)
                && self.is_constant(first)
            {
                let both = self.intern(Term::BitAnd(first, b));
                return self.bit_and(inner, both);
            }
            if let Some(field) = self.extract_field(a, &mask) {
                return field;
            }
        }
        self.intern(Term::BitAnd(a, b))
    }

    pub fn bit_or(&mut self, a: TermId, b: TermId) -> TermId {
        let (a, b) = self.constant_last(a, b);
        if a == b {
            return a;
        }
        if let Some(result) = self.map_pairs(a, b, Self::bit_or) {
            return result;
        }
        if self.are_disjoint(a, b) { self.add(a, b) } else { self.intern(Term::BitOr(a, b)) }
    }

    pub fn bit_xor(&mut self, a: TermId, b: TermId) -> TermId {
        let (a, b) = self.constant_last(a, b);
        if a == b {
            return self.int(0);
        }
        if let Some(result) = self.map_pairs(a, b, Self::bit_xor) {
            return result;
        }
        for (outer, other) in [(a, b), (b, a)] {
            match *self.get(outer) {
                Term::BitXor(p, q) if p == other => return q,
                Term::BitXor(p, q) if q == other => return p,
                Term::BitXor(p, q) if self.is_constant(q) && self.is_constant(other) => {
                    let both = self.intern(Term::BitXor(q, other));
                    return self.bit_xor(p, both);
                }
                _ => {}
            }
        }
        if self.as_i64(b) == Some(-1) {
            return self.bit_not(a);
        }
        if self.are_disjoint(a, b) { self.add(a, b) } else { self.intern(Term::BitXor(a, b)) }
    }

    /// `a * 2**count`, with the count clamped to `0..=MAX_SHIFT`.
    pub fn shl(&mut self, a: TermId, count: TermId) -> TermId {
        let count = self.clamp(count, &Interval::new(0, MAX_SHIFT));
        if self.is_selection(count, MAX_CASES) {
            return self.map_choices(count, &mut |terms, choice| terms.shl(a, choice));
        }
        match self.as_i64(count) {
            Some(count) => self.scale(a, &Whole::power_of_two(count as u64)),
            None => self.intern(Term::Shl(a, count)),
        }
    }

    /// `a / 2**count` rounded down. A negative count is taken as 0.
    pub fn shr(&mut self, a: TermId, count: TermId) -> TermId {
        // Past the operand's width, every count gives its sign.
        let limits = match self.span(a).signed_bits() {
            Some(width) => Interval::new(0, width as i64 - 1),
            None => Interval::at_least(Whole::ZERO),
        };
        let count = self.clamp(count, &limits);
        if self.is_selection(count, MAX_CASES) {
            return self.map_choices(count, &mut |terms, choice| terms.shr(a, choice));
        }
        match self.as_i64(count) {
            Some(count) if count <= MAX_SHIFT => {
                let divisor = self.whole(&Whole::power_of_two(count as u64));
                self.floor_div(a, divisor)
            }
            _ => self.intern(Term::Shr(a, count)),
        }
    }

    fn constant_last(&self, a: TermId, b: TermId) -> (TermId, TermId) {
        if (self.is_constant(a), a) <= (self.is_constant(b), b) { (a, b) } else { (b, a) }
    }

    /// `a & mask` as arithmetic, when the mask's ones are consecutive.
    fn extract_field(&mut self, a: TermId, mask: &Whole) -> Option<TermId> {
        let shift = mask.trailing_zeros()?;
        let modulus = mask.shr(shift).plus(1);
        if !modulus.is_zero() {
            modulus.exact_log2()?;
        }
        let unit = Whole::power_of_two(shift);
        let divisor = self.whole(&unit);
        let mut field = self.floor_div(a, divisor);
        if !modulus.is_zero() {
            let modulus = self.whole(&modulus);
            field = self.floor_mod(field, modulus);
        }
        Some(self.scale(field, &unit))
    }

    /// Whether no bit can be set in both.
    fn are_disjoint(&self, a: TermId, b: TermId) -> bool {
        [(a, b), (b, a)].into_iter().any(|(low, high)| {
            let span = self.span(low);
            span.is_non_negative() && span.greatest().is_some_and(|most| most.bits() <= self.zero_bits(high, 6))
        })
    }

    /// How many of the lowest bits are always zero.
    fn zero_bits(&self, term: TermId, depth: u8) -> u64 {
        if let Some(value) = self.as_whole(term) {
            return value.trailing_zeros().unwrap_or(u64::MAX);
        }
        let of = |operand| if depth == 0 { 0 } else { self.zero_bits(operand, depth - 1) };
        match *self.get(term) {
            Term::Mul(a, b) => of(a).saturating_add(of(b)),
            Term::Shl(a, count) => of(a).saturating_add(self.span(count).low_i64() as u64),
            Term::BitAnd(a, b) => of(a).max(of(b)),
            Term::Add(a, b) | Term::Sub(a, b) | Term::BitOr(a, b) | Term::BitXor(a, b) | Term::Ite(_, a, b) => {
                match of(b) {
                    0 => 0,
                    zeros => zeros.min(of(a)),
                }
            }
            _ => 0,
        }
    }
}
