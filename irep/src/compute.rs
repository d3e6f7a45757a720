//! The value of one term, from the values of its operands. Folding and both evaluators share it.

use crate::number::rounding::{self, EXACT_LIMIT};
use crate::{FloatBinary, FloatCompare, FloatTest, FloatUnary, Scalar, Term, Terms, Whole};

pub(crate) const NAN_BITS: u64 = 0x7ff8_0000_0000_0000;

/// A [`Scalar`] that is cheap to copy.
#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Bool(bool),
    Int(Whole),
    Float(f64),
}

impl Datum {
    pub fn truth(&self) -> bool {
        let Self::Bool(value) = self else { panic!("expected a boolean, found {self:?}") };
        *value
    }

    pub fn int(&self) -> &Whole {
        let Self::Int(value) = self else { panic!("expected an integer, found {self:?}") };
        value
    }

    pub fn float(&self) -> f64 {
        let Self::Float(value) = self else { panic!("expected a float, found {self:?}") };
        *value
    }
}

impl From<&Scalar> for Datum {
    fn from(scalar: &Scalar) -> Self {
        match scalar {
            Scalar::Bool(value) => Self::Bool(*value),
            Scalar::Int(value) => Self::Int(value.into()),
            Scalar::Float(value) => Self::Float(f64::from_bits(float_bits(*value))),
        }
    }
}

impl From<Datum> for Scalar {
    fn from(datum: Datum) -> Self {
        match datum {
            Datum::Bool(value) => Self::Bool(value),
            Datum::Int(value) => Self::Int(value.to_big()),
            Datum::Float(value) => Self::Float(f64::from_bits(float_bits(value))),
        }
    }
}

impl Terms {
    /// Applies the operator of `term`, which is no variable.
    pub(crate) fn compute(&self, term: &Term, operands: &[Datum]) -> Datum {
        let int = |position: usize| operands[position].int();
        let float = |position: usize| operands[position].float();
        let truth = |position: usize| operands[position].truth();
        let count = || int(1).saturating_i64().max(0) as u64;
        let find = |table| int(0).to_i64().and_then(|key| self.get_table(table).get(key));
        match *term {
            Term::Var(_) => unreachable!("a variable's value comes from a model"),
            Term::Bool(value) => Datum::Bool(value),
            Term::Int(value) => Datum::Int(value.into()),
            Term::Big(point) => Datum::Int(self.stored_interval(point).nearest(&Whole::ZERO)),
            Term::Float(bits) => Datum::Float(f64::from_bits(bits)),
            Term::Ite(..) => operands[if truth(0) { 1 } else { 2 }].clone(),
            Term::Not(_) => Datum::Bool(!truth(0)),
            Term::And(..) => Datum::Bool(truth(0) && truth(1)),
            Term::Eq(..) => Datum::Bool(match operands[0] {
                Datum::Bool(a) => a == truth(1),
                _ => int(0) == int(1),
            }),
            Term::Le(..) => Datum::Bool(int(0) <= int(1)),
            Term::Member(table, _) => Datum::Bool(find(table).is_some()),
            Term::Add(..) => Datum::Int(int(0) + int(1)),
            Term::Sub(..) => Datum::Int(int(0) - int(1)),
            Term::Mul(..) => Datum::Int(int(0) * int(1)),
            Term::FloorDiv(..) => Datum::Int(int(0).floor_div(int(1))),
            Term::FloorMod(..) => Datum::Int(int(0).floor_mod(int(1))),
            Term::BitAnd(..) => Datum::Int(int(0) & int(1)),
            Term::BitOr(..) => Datum::Int(int(0) | int(1)),
            Term::BitXor(..) => Datum::Int(int(0) ^ int(1)),
            Term::Shl(..) => Datum::Int(int(0).shl(count())),
            Term::Shr(..) => Datum::Int(int(0).shr(count())),
            Term::Clamp(_, limits) => Datum::Int(self.stored_interval(limits).nearest(int(0))),
            Term::Lookup(table, _) => Datum::Int(find(table).unwrap_or(self.get_table(table).default).into()),
            Term::FloatUnary(operator, _) => Datum::Float(operator.compute(float(0))),
            Term::FloatBinary(operator, ..) => Datum::Float(operator.compute(float(0), float(1))),
            Term::FloatCompare(relation, ..) => Datum::Bool(relation.compute(float(0), float(1))),
            Term::FloatTest(test, _) => Datum::Bool(test.compute(float(0))),
            Term::IntToFloat(_) => Datum::Float(int(0).to_f64()),
            Term::IntRatio(..) => Datum::Float(int_ratio(int(0), int(1))),
            Term::FloatToInt(_) => Datum::Int(Whole::from_f64(float(0)).unwrap_or(Whole::ZERO)),
            Term::FloatToBits(_) => Datum::Int(Whole::Small(float_bits(float(0)).into())),
            Term::FloatFromBits(_) => {
                let Whole::Small(bits) = int(0) else { unreachable!("an encoding has 64 bits") };
                Datum::Float(f64::from_bits(float_bits(f64::from_bits(*bits as u64))))
            }
            Term::Apply(function, _) => function.evaluate(operands),
        }
    }
}

/// The encoding of a float, with one for all NaNs.
pub(crate) fn float_bits(value: f64) -> u64 {
    if value.is_nan() { NAN_BITS } else { value.to_bits() }
}

/// The value of [`Term::IntRatio`].
pub fn int_ratio(dividend: &Whole, divisor: &Whole) -> f64 {
    let exact = |value: &Whole| value.to_i64().filter(|value| (-EXACT_LIMIT..=EXACT_LIMIT).contains(value));
    match (exact(dividend), exact(divisor)) {
        (_, Some(0)) => 0.0,
        (_, Some(1)) => dividend.to_f64(),
        (Some(a), Some(b)) => a as f64 / b as f64,
        _ => rounding::ratio(&dividend.as_big(), &divisor.as_big()),
    }
}

impl FloatUnary {
    #[inline]
    pub fn compute(self, x: f64) -> f64 {
        match self {
            Self::Neg => -x,
            Self::Abs => x.abs(),
            Self::Sqrt => x.sqrt(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Trunc => x.trunc(),
            Self::Nearest => x.round_ties_even(),
        }
    }

    /// Whether the result is always a whole number, an infinity or NaN.
    pub(crate) fn rounds(self) -> bool {
        matches!(self, Self::Floor | Self::Ceil | Self::Trunc | Self::Nearest)
    }
}

impl FloatBinary {
    #[inline]
    pub fn compute(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Fmod => a % b,
        }
    }
}

impl FloatCompare {
    #[inline]
    pub fn compute(self, a: f64, b: f64) -> bool {
        match self {
            Self::Eq => a == b,
            Self::Lt => a < b,
            Self::Le => a <= b,
        }
    }
}

impl FloatTest {
    #[inline]
    pub fn compute(self, x: f64) -> bool {
        match self {
            Self::Nan => x.is_nan(),
            Self::Infinite => x.is_infinite(),
            Self::Negative => x.is_sign_negative() && !x.is_nan(),
        }
    }
}
