//! Builds conversions between integers and floats, and keeps in integers whatever rounding cannot affect.

use crate::number::rounding::{self, EXACT_LIMIT};
use crate::{FloatBinary, FloatCompare, FloatUnary, Interval, Term, TermId, Terms, Whole};

impl Terms {
    pub fn int_to_float(&mut self, a: TermId) -> TermId {
        if let Term::FloatToInt(float) = *self.get(a) {
            let whole = self.float_unary(FloatUnary::Trunc, float);
            let (finite, is_zero, zero) = (self.float_is_finite(whole), self.float_is_zero(whole), self.float(0.0));
            let survives = self.and(finite, self.not(is_zero));
            return self.ite(survives, whole, zero);
        }
        self.intern_each(a, Term::IntToFloat)
    }

    /// Python's `a / b` on integers, with an infinity on overflow and `0.0` for a zero divisor.
    pub fn int_ratio(&mut self, a: TermId, b: TermId) -> TermId {
        if self.as_i64(b) == Some(1) {
            return self.int_to_float(a);
        }
        self.map_pairs(a, b, Self::int_ratio).unwrap_or_else(|| self.intern(Term::IntRatio(a, b)))
    }

    /// Rounds toward zero. NaN and the infinities give 0.
    pub fn float_to_int(&mut self, a: TermId) -> TermId {
        let (rounding, inner) = match *self.get(a) {
            Term::FloatUnary(operator, inner) if operator.rounds() => (operator, inner),
            _ => (FloatUnary::Trunc, a),
        };
        if let Some(int) = self.exact_int(inner) {
            return int;
        }
        if let Term::IntRatio(dividend, divisor) = *self.get(inner)
            && self.has_safe_quotient(dividend, divisor)
        {
            return self.rounded_quotient(rounding, dividend, divisor);
        }
        self.intern_each(if rounding == FloatUnary::Trunc { inner } else { a }, Term::FloatToInt)
    }

    pub fn float_to_bits(&mut self, a: TermId) -> TermId {
        self.intern_each(a, Term::FloatToBits)
    }

    /// The operand is clamped to `0..2**64`.
    pub fn float_from_bits(&mut self, bits: TermId) -> TermId {
        if let Term::FloatToBits(float) = *self.get(bits) {
            return float;
        }
        let bits = self.clamp(bits, &Interval::closed(Whole::ZERO, Whole::Small(u64::MAX.into())));
        self.intern_each(bits, Term::FloatFromBits)
    }

    /// Compares an integer with a float exactly, as Python does. `flipped` puts the float on the left.
    pub fn compare_int_with_float(
        &mut self,
        relation: FloatCompare,
        int: TermId,
        float: TermId,
        flipped: bool,
    ) -> TermId {
        let ordered = |int_side, float_side| if flipped { (float_side, int_side) } else { (int_side, float_side) };
        if let Some(value) = self.as_float(float)
            && let (Some(floor), Some(ceiling)) = (Whole::from_f64(value.floor()), Whole::from_f64(value.ceil()))
        {
            if relation == FloatCompare::Eq && floor != ceiling {
                return TermId::FALSE;
            }
            let limit = self.whole(if (relation == FloatCompare::Le) != flipped { &floor } else { &ceiling });
            let (a, b) = ordered(int, limit);
            return self.int_compare(relation, a, b);
        }
        let rounded = self.int_to_float(int);
        let (a, b) = ordered(rounded, float);
        let rounded_holds = self.float_compare(relation, a, b);
        if self.is_exact(int) {
            return rounded_holds;
        }
        // Rounding keeps order, so only a tie with the rounded integer is in doubt.
        let tie = self.float_eq(rounded, float);
        let nearest = self.float_to_int(rounded);
        let (a, b) = ordered(int, nearest);
        let finite_holds = self.int_compare(relation, a, b);
        let (overflows, negative) = (self.float_is_infinite(rounded), self.is_negative(int));
        let infinite_holds = if relation == FloatCompare::Eq { TermId::FALSE } else { self.signed(negative, flipped) };
        let tie_holds = self.ite(overflows, infinite_holds, finite_holds);
        self.ite(tie, tie_holds, rounded_holds)
    }

    /// Applies a float's kind of comparison to two integers.
    pub fn int_compare(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> TermId {
        match relation {
            FloatCompare::Eq => self.eq(a, b),
            FloatCompare::Lt => self.lt(a, b),
            FloatCompare::Le => self.le(a, b),
        }
    }

    /// Whether every value of an integer is a double.
    fn is_exact(&self, int: TermId) -> bool {
        self.span(int).is_within(&Interval::new(-EXACT_LIMIT, EXACT_LIMIT))
            || matches!(self.get(int), Term::FloatToInt(_))
    }

    /// Whether rounding `dividend / divisor` to a double never reaches or crosses a multiple of one half.
    fn has_safe_quotient(&self, dividend: TermId, divisor: TermId) -> bool {
        let is_small = |int| self.span(int).signed_bits().is_some_and(|bits| bits <= 52);
        is_small(dividend) && self.span(divisor).signed_bits().is_some_and(|bits| bits <= 1000)
    }

    /// The integer whose conversion gives exactly this float. A negative zero has none.
    fn exact_int(&mut self, float: TermId) -> Option<TermId> {
        match *self.get(float) {
            Term::IntToFloat(int) => self.is_exact(int).then_some(int),
            Term::Float(bits) => {
                let value = f64::from_bits(bits);
                let int = value as i64;
                (value.abs() <= EXACT_LIMIT as f64 && (int as f64).to_bits() == bits).then(|| self.int(int))
            }
            _ => None,
        }
    }

    fn rounded_quotient(&mut self, rounding: FloatUnary, dividend: TermId, divisor: TermId) -> TermId {
        let floor = self.floor_div(dividend, divisor);
        if rounding == FloatUnary::Floor {
            return floor;
        }
        let remainder = self.floor_mod(dividend, divisor);
        let exact = self.is_zero(remainder);
        let round_up = match rounding {
            FloatUnary::Ceil => self.not(exact),
            FloatUnary::Trunc => {
                let negative = self.is_negative(floor);
                self.and(negative, self.not(exact))
            }
            _ => {
                let (two, size, distance) = (self.int(2), self.abs(divisor), self.abs(remainder));
                let (doubled, parity) = (self.mul(distance, two), self.floor_mod(floor, two));
                let biased = self.add(doubled, parity);
                self.lt(size, biased)
            }
        };
        let step = self.bool_to_int(round_up);
        self.add(floor, step)
    }

    /// An IEEE operation on two exact integers is the integer operation, rounded once.
    pub(super) fn exact_arithmetic(&mut self, operator: FloatBinary, a: TermId, b: TermId) -> Option<TermId> {
        let is_small_int = |float| matches!(*self.get(float), Term::IntToFloat(int) if self.span(int).signed_bits().is_some_and(|bits| bits <= 54));
        if ![a, b].into_iter().all(|float| is_small_int(float) || self.is_constant(float)) {
            return None;
        }
        let (a, b) = (self.exact_int(a)?, self.exact_int(b)?);
        // Zero times a negative number is a negative zero, which no integer converts to.
        let may_negate_zero = |zero, other| self.span(zero).contains(0) && !self.span(other).is_non_negative();
        let result = match operator {
            FloatBinary::Add => self.add(a, b),
            FloatBinary::Sub => self.sub(a, b),
            FloatBinary::Mul if !may_negate_zero(a, b) && !may_negate_zero(b, a) => self.mul(a, b),
            FloatBinary::Div if !self.span(b).contains(0) => return Some(self.int_ratio(a, b)),
            FloatBinary::Fmod if self.span(a).is_non_negative() && self.span(b).is_positive() => self.floor_mod(a, b),
            _ => return None,
        };
        Some(self.int_to_float(result))
    }

    /// Compares in integers, when the floats are converted integers, their ratios, or constants.
    pub(super) fn exact_comparison(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> Option<TermId> {
        for (converted, other, flipped) in [(a, b, false), (b, a, true)] {
            let (dividend, divisor) = match *self.get(converted) {
                Term::IntToFloat(int) => (int, self.int(1)),
                Term::IntRatio(dividend, divisor) => (dividend, divisor),
                _ => continue,
            };
            let is_exact = self.as_i64(divisor) == Some(1) && self.is_exact(dividend);
            if (is_exact || self.has_safe_quotient(dividend, divisor))
                && let Some(int) = self.exact_int(other)
            {
                let (dividend, divisor) = self.with_positive_divisor(dividend, divisor);
                let scaled = self.mul(int, divisor);
                let (a, b) = if flipped { (scaled, dividend) } else { (dividend, scaled) };
                return Some(self.int_compare(relation, a, b));
            }
            let Some(value) = self.as_float(other).filter(|value| value.is_finite()) else { continue };
            let (dividend, divisor) = self.with_positive_divisor(dividend, divisor);
            let at_most = self.rounds_to_at_most(dividend, divisor, value);
            let below = self.rounds_to_at_most(dividend, divisor, value.next_down());
            return Some(match (relation, flipped) {
                (FloatCompare::Eq, _) => self.and(at_most, self.not(below)),
                (FloatCompare::Le, false) => at_most,
                (FloatCompare::Lt, false) => below,
                (FloatCompare::Le, true) => self.not(below),
                (FloatCompare::Lt, true) => self.not(at_most),
            });
        }
        None
    }

    /// A fraction with the value of `IntRatio(dividend, divisor)` before rounding.
    fn with_positive_divisor(&mut self, dividend: TermId, divisor: TermId) -> (TermId, TermId) {
        if self.span(divisor).is_positive() {
            return (dividend, divisor);
        }
        let (negative, by_zero) = (self.is_negative(divisor), self.is_zero(divisor));
        let (zero, one, negated, size) = (self.int(0), self.int(1), self.neg(dividend), self.abs(divisor));
        let signed = self.ite(negative, negated, dividend);
        (self.ite(by_zero, zero, signed), self.ite(by_zero, one, size))
    }

    /// Whether a fraction with a positive divisor rounds to at most `limit`, which is not the positive infinity.
    fn rounds_to_at_most(&mut self, dividend: TermId, divisor: TermId, limit: f64) -> TermId {
        let (lower, upper) = (limit, limit.next_up());
        if (lower == 0.0 || upper == 0.0) && self.span(divisor).signed_bits().is_some_and(|bits| bits <= 1000) {
            // Nothing underflows, so the sign decides.
            return self.at_most(dividend, &if lower == 0.0 { Whole::ZERO } else { Whole::MINUS_ONE });
        }
        // Fractions below the midpoint of two neighbouring doubles round down, and a tie goes to the even one.
        let ((low, low_exponent), (high, high_exponent)) = (rounding::decompose(lower), rounding::decompose(upper));
        let exponent = low_exponent.min(high_exponent);
        let doubled = Whole::from((low << (low_exponent - exponent)) + (high << (high_exponent - exponent)));
        let left = self.scale(dividend, &Whole::power_of_two((1 - exponent).max(0) as u64));
        let right = self.scale(divisor, &doubled.shl((exponent - 1).max(0) as u64));
        if low % 2 == 0 { self.le(left, right) } else { self.lt(left, right) }
    }
}
