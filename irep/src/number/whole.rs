//! Mathematical integers that allocate only beyond 128 bits.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};

use super::rounding;

/// Invariant: a `Big` does not fit `i128`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Whole {
    Small(i128),
    Big(Arc<BigInt>),
}

impl Whole {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);
    pub const MINUS_ONE: Self = Self::Small(-1);

    pub fn power_of_two(exponent: u64) -> Self {
        Self::ONE.shl(exponent)
    }

    /// Rounds toward zero. NaN and the infinities give `None`.
    pub fn from_f64(value: f64) -> Option<Self> {
        if value.abs() < 1e38 { Some(Self::Small(value as i128)) } else { BigInt::from_f64(value).map(Self::from) }
    }

    /// The nearest double, or an infinity.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Small(value) => *value as f64,
            Self::Big(value) => rounding::ratio(value, &BigInt::from(1)),
        }
    }

    pub fn to_big(&self) -> BigInt {
        self.as_big().into_owned()
    }

    pub fn as_big(&self) -> Cow<'_, BigInt> {
        match self {
            Self::Small(value) => Cow::Owned(BigInt::from(*value)),
            Self::Big(value) => Cow::Borrowed(value),
        }
    }

    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Small(value) => i64::try_from(*value).ok(),
            Self::Big(_) => None,
        }
    }

    pub fn saturating_i64(&self) -> i64 {
        self.to_i64().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    pub fn saturating_i128(&self) -> i128 {
        match self {
            Self::Small(value) => *value,
            Self::Big(_) => {
                if self.is_negative() {
                    i128::MIN
                } else {
                    i128::MAX
                }
            }
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Small(value) => *value < 0,
            Self::Big(value) => value.sign() == Sign::Minus,
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn plus(&self, amount: i64) -> Self {
        self + &Self::from(amount)
    }

    /// The bitwise complement, `-self - 1`.
    pub fn complement(&self) -> Self {
        &Self::MINUS_ONE - self
    }

    /// The bit length of the magnitude.
    pub fn bits(&self) -> u64 {
        match self {
            Self::Small(value) => u64::from(128 - value.unsigned_abs().leading_zeros()),
            Self::Big(value) => value.bits(),
        }
    }

    /// The width that two's complement needs, with the sign.
    pub fn signed_bits(&self) -> u64 {
        1 + if self.is_negative() { self.complement().bits() } else { self.bits() }
    }

    /// `None` for zero.
    pub fn trailing_zeros(&self) -> Option<u64> {
        match self {
            Self::Small(0) => None,
            Self::Small(value) => Some(u64::from(value.trailing_zeros())),
            Self::Big(value) => value.trailing_zeros(),
        }
    }

    /// The exponent, when this is a power of two.
    pub fn exact_log2(&self) -> Option<u64> {
        self.trailing_zeros().filter(|zeros| self.is_positive() && zeros + 1 == self.bits())
    }

    /// Python's `divmod`. A zero divisor gives two zeros.
    pub fn div_mod(&self, divisor: &Self) -> (Self, Self) {
        match (self, divisor) {
            (_, Self::Small(0)) => (Self::ZERO, Self::ZERO),
            (_, Self::Small(-1)) => (-self, Self::ZERO),
            (Self::Small(a), Self::Small(b)) => {
                let (quotient, remainder) = a.div_mod_floor(b);
                (Self::Small(quotient), Self::Small(remainder))
            }
            _ => {
                let (quotient, remainder) = self.as_big().div_mod_floor(&divisor.as_big());
                (quotient.into(), remainder.into())
            }
        }
    }

    pub fn floor_div(&self, divisor: &Self) -> Self {
        self.div_mod(divisor).0
    }

    pub fn ceil_div(&self, divisor: &Self) -> Self {
        -&(-self).floor_div(divisor)
    }

    pub fn floor_mod(&self, divisor: &Self) -> Self {
        self.div_mod(divisor).1
    }

    pub fn gcd(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) if *a != i128::MIN && *b != i128::MIN => Self::Small(a.gcd(b)),
            _ => self.as_big().gcd(&other.as_big()).into(),
        }
    }

    /// The square root rounded down, or 0 for a negative number.
    pub fn isqrt(&self) -> Self {
        match self {
            _ if self.is_negative() => Self::ZERO,
            Self::Small(value) => Self::Small(value.isqrt()),
            Self::Big(value) => value.sqrt().into(),
        }
    }

    pub fn shl(&self, count: u64) -> Self {
        match self {
            Self::Small(value) if self.bits() + count < 127 => Self::Small(value << count),
            _ => (self.to_big() << count).into(),
        }
    }

    pub fn shr(&self, count: u64) -> Self {
        match self {
            Self::Small(value) => Self::Small(value >> count.min(127)),
            Self::Big(value) => (&**value >> count.min(value.bits())).into(),
        }
    }
}

impl From<i64> for Whole {
    fn from(value: i64) -> Self {
        Self::Small(value.into())
    }
}

impl From<BigInt> for Whole {
    fn from(value: BigInt) -> Self {
        value.to_i128().map_or_else(|| Self::Big(Arc::new(value)), Self::Small)
    }
}

impl From<&BigInt> for Whole {
    fn from(value: &BigInt) -> Self {
        value.to_i128().map_or_else(|| Self::Big(Arc::new(value.clone())), Self::Small)
    }
}

impl Ord for Whole {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            (Self::Big(a), Self::Big(b)) => a.cmp(b),
            (Self::Big(a), Self::Small(_)) => a.sign().cmp(&Sign::NoSign),
            (Self::Small(_), Self::Big(b)) => Sign::NoSign.cmp(&b.sign()),
        }
    }
}

impl PartialOrd for Whole {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $small:expr) => {
        impl $trait for &Whole {
            type Output = Whole;

            #[inline]
            fn $method(self, other: Self) -> Whole {
                if let (Whole::Small(a), Whole::Small(b)) = (self, other)
                    && let Some(result) = $small(*a, *b)
                {
                    return Whole::Small(result);
                }
                $trait::$method(&*self.as_big(), &*other.as_big()).into()
            }
        }
    };
}

operator!(Add, add, i128::checked_add);
operator!(Sub, sub, i128::checked_sub);
operator!(Mul, mul, i128::checked_mul);
operator!(BitAnd, bitand, |a: i128, b: i128| Some(a & b));
operator!(BitOr, bitor, |a: i128, b: i128| Some(a | b));
operator!(BitXor, bitxor, |a: i128, b: i128| Some(a ^ b));

impl Neg for &Whole {
    type Output = Whole;

    fn neg(self) -> Whole {
        &Whole::ZERO - self
    }
}

impl fmt::Display for Whole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => value.fmt(f),
            Self::Big(value) => value.fmt(f),
        }
    }
}
