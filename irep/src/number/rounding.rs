//! Correctly rounded conversions between exact numbers and doubles.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

/// Every integer of at most this magnitude is a double.
pub const EXACT_LIMIT: i64 = 1 << 53;

/// The exponent of the smallest positive double.
const MIN_EXPONENT: i64 = -1074;

/// The double nearest to `numerator / denominator`, or an infinity. A zero denominator gives `0.0`.
pub fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    if denominator.is_zero() {
        return 0.0;
    }
    let magnitude = positive_ratio(numerator.magnitude(), denominator.magnitude());
    if numerator.is_negative() == denominator.is_negative() { magnitude } else { -magnitude }
}

fn positive_ratio(numerator: &BigUint, denominator: &BigUint) -> f64 {
    let estimate = numerator.bits() as i64 - denominator.bits() as i64;
    if numerator.is_zero() || estimate < MIN_EXPONENT - 2 {
        return 0.0;
    }
    if estimate > 1025 {
        return f64::INFINITY;
    }
    let scaled = |exponent: i64| (numerator << (-exponent).max(0), denominator << exponent.max(0));
    let (top, bottom) = scaled(estimate);
    let leading_bit = if top >= bottom { estimate } else { estimate - 1 };
    let last_bit = (leading_bit - 52).max(MIN_EXPONENT);
    let (top, bottom) = scaled(last_bit);
    let significand = divide_to_even(&top, &bottom).to_u64().expect("a significand has at most 54 bits");
    // The hidden bit, and any carry out of the significand, add into the exponent field.
    let bits = (((last_bit - MIN_EXPONENT) as u64) << 52) + significand;
    f64::from_bits(bits.min(f64::INFINITY.to_bits()))
}

fn divide_to_even(numerator: &BigUint, denominator: &BigUint) -> BigUint {
    let (quotient, remainder) = numerator.div_rem(denominator);
    let doubled = remainder << 1u8;
    if doubled > *denominator || (doubled == *denominator && quotient.is_odd()) { quotient + 1u8 } else { quotient }
}

/// Splits a double into `(m, e)` with the value `m * 2**e`. An infinity counts as `2**1024`.
pub fn decompose(value: f64) -> (i64, i64) {
    let bits = value.abs().to_bits();
    let (field, fraction) = ((bits >> 52) as i64, (bits & ((1 << 52) - 1)) as i64);
    let (significand, exponent) =
        if field == 0 { (fraction, MIN_EXPONENT) } else { (fraction | 1 << 52, MIN_EXPONENT + field - 1) };
    (if value < 0.0 { -significand } else { significand }, exponent)
}

/// A finite double as a numerator and a positive denominator, not always in lowest terms.
pub fn fraction(value: f64) -> (BigInt, BigInt) {
    let (significand, exponent) = decompose(value);
    (BigInt::from(significand) << exponent.max(0), BigInt::from(1) << (-exponent).max(0))
}

/// Python's `round(value, digits)`, with an infinity where that overflows.
pub fn round_digits(value: f64, digits: i64) -> f64 {
    // No double has a digit that matters outside these places.
    if !value.is_finite() || digits > 323 {
        return value;
    }
    if digits < -308 {
        return 0.0_f64.copysign(value);
    }
    let (numerator, denominator) = fraction(value);
    let (numerator, denominator) = (numerator.magnitude(), denominator.magnitude());
    let scale = BigUint::from(10u8).pow(digits.unsigned_abs() as u32);
    let magnitude = if digits >= 0 {
        positive_ratio(&divide_to_even(&(numerator * &scale), denominator), &scale)
    } else {
        positive_ratio(&(divide_to_even(numerator, &(denominator * &scale)) * scale), &BigUint::from(1u8))
    };
    magnitude.copysign(value)
}
