//! Builds IEEE arithmetic, comparisons and classification.

use crate::{FloatBinary, FloatCompare, FloatRange, FloatTest, FloatUnary, Term, TermId, Terms};

impl Terms {
    pub fn float_unary(&mut self, operator: FloatUnary, a: TermId) -> TermId {
        let range = self.float_range(a);
        match (operator, *self.get(a)) {
            (FloatUnary::Neg, Term::FloatUnary(FloatUnary::Neg, inner)) => inner,
            (FloatUnary::Abs, Term::FloatUnary(FloatUnary::Neg | FloatUnary::Abs, inner)) => {
                self.float_unary(operator, inner)
            }
            (FloatUnary::Abs, _) if range.low > 0.0 => a,
            (FloatUnary::Abs, Term::IntToFloat(int)) => {
                let magnitude = self.abs(int);
                self.int_to_float(magnitude)
            }
            _ if operator.rounds() && self.is_integral(a) => a,
            _ => self.intern_each(a, |a| Term::FloatUnary(operator, a)),
        }
    }

    /// Whether a float is plainly a whole number, an infinity or NaN.
    pub(super) fn is_integral(&self, a: TermId) -> bool {
        match *self.get(a) {
            Term::IntToFloat(_) => true,
            Term::FloatUnary(operator, _) => operator.rounds(),
            _ => false,
        }
    }

    pub fn float_binary(&mut self, operator: FloatBinary, a: TermId, b: TermId) -> TermId {
        let commutes = matches!(operator, FloatBinary::Add | FloatBinary::Mul);
        let (a, b) = if commutes && (self.is_constant(b), b) < (self.is_constant(a), a) { (b, a) } else { (a, b) };
        if let Some(result) = self.map_pairs(a, b, |terms, a, b| terms.intern(Term::FloatBinary(operator, a, b))) {
            return result;
        }
        if let Some(exact) = self.exact_arithmetic(operator, a, b) {
            return exact;
        }
        let constant = self.as_float(b).filter(|_| !self.is_constant(a));
        match (operator, constant) {
            (FloatBinary::Mul | FloatBinary::Div, Some(1.0)) => a,
            (FloatBinary::Mul | FloatBinary::Div, Some(-1.0)) => self.float_neg(a),
            (FloatBinary::Add | FloatBinary::Sub, Some(zero)) if zero == 0.0 => {
                if zero.is_sign_negative() == (operator == FloatBinary::Add) || !self.float_range(a).contains(0.0) {
                    return a;
                }
                // Adding a positive zero changes only a negative one.
                let (is_zero, positive_zero) = (self.float_is_zero(a), self.float(0.0));
                self.ite(is_zero, positive_zero, a)
            }
            (FloatBinary::Div, Some(divisor)) if is_power_of_two(divisor) && is_power_of_two(1.0 / divisor) => {
                let reciprocal = self.float(1.0 / divisor);
                self.intern(Term::FloatBinary(FloatBinary::Mul, a, reciprocal))
            }
            (FloatBinary::Fmod, Some(divisor)) if is_power_of_two(divisor) && divisor.abs() >= 1.0 => {
                // Each step is exact, and together they cost a solver far less than a remainder does.
                let ratio = self.float_div(a, b);
                let whole = self.float_unary(FloatUnary::Trunc, ratio);
                let multiple = self.float_mul(whole, b);
                let remainder = self.float_sub(a, multiple);
                let signed = self.float_copysign(remainder, a);
                let range = self.float_range(a).binary(operator, self.float_range(b));
                self.float_clamp(signed, range)
            }
            (FloatBinary::Sub, _) if a == b => {
                let (finite, zero, nan) = (self.float_is_finite(a), self.float(0.0), self.float(f64::NAN));
                self.ite(finite, zero, nan)
            }
            _ => self.intern(Term::FloatBinary(operator, a, b)),
        }
    }

    pub fn float_compare(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> TermId {
        if let Some(holds) = self.float_range(a).compare(relation, self.float_range(b)) {
            return self.bool(holds);
        }
        if a == b {
            let nan = self.float_is_nan(a);
            return if relation == FloatCompare::Lt { TermId::FALSE } else { self.not(nan) };
        }
        if let Some(result) = self.map_pairs(a, b, |terms, a, b| terms.intern(Term::FloatCompare(relation, a, b))) {
            return result;
        }
        if let Some(exact) = self.exact_comparison(relation, a, b) {
            return exact;
        }
        let atom = self.float_atom(relation, a, b);
        self.sign_of_difference(relation, a, b).map_or(atom, |plainer| self.with_origin(plainer, atom))
    }

    /// Compares a difference with zero without subtracting. Subnormals see to it that no difference underflows.
    fn sign_of_difference(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> Option<TermId> {
        let (x, y) = match (*self.get(a), *self.get(b)) {
            (Term::FloatBinary(FloatBinary::Sub, x, y), _) if self.as_float(b) == Some(0.0) => (x, y),
            (_, Term::FloatBinary(FloatBinary::Sub, x, y)) if self.as_float(a) == Some(0.0) => (y, x),
            _ => return None,
        };
        let holds = self.float_compare(relation, x, y);
        if relation == FloatCompare::Lt {
            return Some(holds);
        }
        let cancels = [self.float_is_infinite(x), self.float_is_infinite(y), self.float_eq(x, y)];
        let is_nan = self.all(&cancels);
        Some(self.and(holds, self.not(is_nan)))
    }

    fn float_atom(&mut self, relation: FloatCompare, a: TermId, b: TermId) -> TermId {
        match relation {
            FloatCompare::Eq => self.intern(Term::FloatCompare(relation, a.min(b), a.max(b))),
            FloatCompare::Lt if !self.may_be_nan(a) && !self.may_be_nan(b) => {
                let reversed = self.intern(Term::FloatCompare(FloatCompare::Le, b, a));
                self.not(reversed)
            }
            _ => self.intern(Term::FloatCompare(relation, a, b)),
        }
    }

    pub fn float_test(&mut self, test: FloatTest, a: TermId) -> TermId {
        if let Some(holds) = self.float_range(a).test(test) {
            return self.bool(holds);
        }
        match (test, *self.get(a)) {
            (FloatTest::Negative, Term::FloatUnary(FloatUnary::Abs, _)) => TermId::FALSE,
            (FloatTest::Negative, Term::IntToFloat(int)) => self.is_negative(int),
            (FloatTest::Negative, Term::FloatUnary(operator, inner)) if operator.rounds() => {
                self.float_test(test, inner)
            }
            (FloatTest::Nan | FloatTest::Infinite, Term::FloatUnary(operator, inner))
                if operator != FloatUnary::Sqrt =>
            {
                self.intern(Term::FloatTest(test, inner))
            }
            _ => self.intern_each(a, |a| Term::FloatTest(test, a)),
        }
    }

    pub fn float_is_finite(&mut self, a: TermId) -> TermId {
        let (nan, infinite) = (self.float_is_nan(a), self.float_is_infinite(a));
        self.and(self.not(nan), self.not(infinite))
    }

    pub fn float_is_zero(&mut self, a: TermId) -> TermId {
        let zero = self.float(0.0);
        self.float_eq(a, zero)
    }

    /// Whether two floats are the same value: NaN is NaN, and the zeros differ.
    pub fn float_same(&mut self, a: TermId, b: TermId) -> TermId {
        let (a_nan, b_nan) = (self.float_is_nan(a), self.float_is_nan(b));
        let (a_sign, b_sign) = (self.float_is_negative(a), self.float_is_negative(b));
        let (equal, same_sign) = (self.float_eq(a, b), self.eq(a_sign, b_sign));
        let (same_number, both_nan) = (self.and(equal, same_sign), self.and(a_nan, b_nan));
        self.or(same_number, both_nan)
    }

    /// The magnitude of `a` with the sign of `b`, where NaN counts as positive.
    pub fn float_copysign(&mut self, a: TermId, b: TermId) -> TermId {
        let (magnitude, negative) = (self.float_abs(a), self.float_is_negative(b));
        let negated = self.float_neg(magnitude);
        self.ite(negative, negated, magnitude)
    }

    /// A float that equals `a` wherever that is within `limits`, and whose own range is within them.
    pub fn float_clamp(&mut self, a: TermId, limits: FloatRange) -> TermId {
        if !limits.has_numbers() {
            return self.float(f64::NAN);
        }
        let (low, high) = (self.float(limits.low), self.float(limits.high));
        if limits.nan {
            let too_low = self.float_lt(a, low);
            let raised = self.ite(too_low, low, a);
            let too_high = self.float_lt(high, raised);
            return self.ite(too_high, high, raised);
        }
        let (above, below) = (self.float_le(low, a), self.float_le(a, high));
        let within = self.and(above, below);
        self.ite(within, a, low)
    }
}

fn is_power_of_two(value: f64) -> bool {
    value.is_normal() && value.to_bits().trailing_zeros() >= 52
}

macro_rules! shorthands {
    ($($name:ident($($operand:ident),+) = $general:ident($operator:expr);)+) => {
        impl Terms {
            $(pub fn $name(&mut self, $($operand: TermId),+) -> TermId {
                self.$general($operator, $($operand),+)
            })+
        }
    };
}

shorthands! {
    float_neg(a) = float_unary(FloatUnary::Neg);
    float_abs(a) = float_unary(FloatUnary::Abs);
    float_add(a, b) = float_binary(FloatBinary::Add);
    float_sub(a, b) = float_binary(FloatBinary::Sub);
    float_mul(a, b) = float_binary(FloatBinary::Mul);
    float_div(a, b) = float_binary(FloatBinary::Div);
    float_eq(a, b) = float_compare(FloatCompare::Eq);
    float_lt(a, b) = float_compare(FloatCompare::Lt);
    float_le(a, b) = float_compare(FloatCompare::Le);
    float_is_nan(a) = float_test(FloatTest::Nan);
    float_is_infinite(a) = float_test(FloatTest::Infinite);
    float_is_negative(a) = float_test(FloatTest::Negative);
}
