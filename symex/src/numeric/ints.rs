//! Operators on integers of which at least one is symbolic.
//!
//! Operands of anything nonlinear are narrowed to the path's bounds first, since their widths decide a solver's work.

use goto::BinaryOp;
use irep::{Interval, MAX_SHIFT, Reason, TermId, Whole};

use super::{NEGATIVE_SHIFT, RATIO_OVERFLOW, TOO_LARGE, floats, zero_division_message};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

/// The widest symbolic integer that a product, power or shift may make.
const MAX_BITS: u64 = 1 << 16;
/// How far a shift count or an exponent is followed when nothing bounds it.
const DEFAULT_COUNT: i64 = 256;
/// The same for a power of two, which is followed until it overflows a float.
const DEFAULT_DOUBLINGS: i64 = 1040;
/// The same for the exponent of a symbolic base, each step of which is a product.
const DEFAULT_EXPONENT: i64 = 64;
/// A bound on such a count that is worth asking a solver for.
const MODEST_COUNT: i64 = 64;

pub(super) fn narrowed(m: &mut Machine, value: &Value) -> TermId {
    let term = m.int_term(value);
    m.narrow(term)
}

pub(super) fn binary(m: &mut Machine, op: BinaryOp, left: &Value, right: &Value) -> Flow<Value> {
    let (a, b) = (m.int_term(left), m.int_term(right));
    if let Some(message) = zero_division_message(op, false) {
        let by_zero = m.terms.is_zero(b);
        m.raise_if(by_zero, "ZeroDivisionError", message)?;
    }
    if matches!(op, BinaryOp::Shl | BinaryOp::Shr) {
        let negative = m.terms.is_negative(b);
        m.raise_if(negative, "ValueError", NEGATIVE_SHIFT)?;
    }
    let is_linear = match op {
        BinaryOp::Add | BinaryOp::Sub => true,
        BinaryOp::Mul => m.terms.is_constant(a) || m.terms.is_constant(b),
        _ => false,
    };
    let (a, b) = if is_linear { (a, b) } else { (m.narrow(a), m.narrow(b)) };
    let result = match op {
        BinaryOp::Add => m.terms.add(a, b),
        BinaryOp::Sub => m.terms.sub(a, b),
        BinaryOp::Mul => product(m, a, b)?,
        BinaryOp::Div => {
            let quotient = m.terms.int_ratio(a, b);
            let overflows = m.terms.float_is_infinite(quotient);
            m.raise_if(overflows, "OverflowError", RATIO_OVERFLOW)?;
            return Ok(m.float_value(quotient));
        }
        BinaryOp::FloorDiv => m.terms.floor_div(a, b),
        BinaryOp::Mod => m.terms.floor_mod(a, b),
        BinaryOp::Pow => {
            let negative = m.terms.is_negative(b);
            return m.branch(
                negative,
                |m| floats::binary(m, op, left, right),
                |m| power(m, a, b).map(|result| m.int_value(result)),
            );
        }
        BinaryOp::Shl if m.terms.as_i64(a) == Some(0) => a,
        BinaryOp::Shl => {
            let count = bounded_count(m, b, DEFAULT_COUNT, MAX_SHIFT)?;
            let shifted = m.terms.shl(a, count);
            check_size(m, shifted)?
        }
        BinaryOp::Shr => m.terms.shr(a, b),
        BinaryOp::And => m.terms.bit_and(a, b),
        BinaryOp::Or => m.terms.bit_or(a, b),
        BinaryOp::Xor => m.terms.bit_xor(a, b),
        BinaryOp::MatMul => unreachable!("numbers have no matrix product"),
    };
    Ok(m.int_value(result))
}

fn product(m: &mut Machine, a: TermId, b: TermId) -> Flow<TermId> {
    let product = m.terms.mul(a, b);
    check_size(m, product)
}

/// Cuts the inputs on which an integer is too large to go on with. Integers with no bounds at all have no width.
fn check_size(m: &mut Machine, term: TermId) -> Flow<TermId> {
    if m.terms.span(term).signed_bits().is_none_or(|bits| bits <= MAX_BITS / 2) {
        return Ok(term);
    }
    let limit = Whole::power_of_two(MAX_BITS / 4);
    let limits = Interval::closed(-&limit, limit);
    let fits = m.terms.is_within(term, &limits);
    m.cut_if(m.terms.not(fits), Reason::Limit, TOO_LARGE)?;
    Ok(m.terms.clamp(term, &limits))
}

/// Bounds a count that is not negative. One that the path does not keep within `most` is cut past `default`.
fn bounded_count(m: &mut Machine, count: TermId, default: i64, most: i64) -> Flow<TermId> {
    let mut high = m.bounds(count).high_i64();
    if high > most {
        let modest = m.terms.at_most(count, &MODEST_COUNT.into());
        high = if m.may(m.terms.not(modest)) { default } else { MODEST_COUNT };
        let fits = m.terms.at_most(count, &high.into());
        let detail = format!("a symbolic shift count or exponent above {high}");
        m.cut_if(m.terms.not(fits), Reason::Limit, &detail)?;
    }
    let limits = Interval::new(m.bounds(count).low_i64().clamp(0, high.max(0)), high.max(0));
    Ok(m.terms.clamp(count, &limits))
}

/// `base ** exponent`, for an exponent that is not negative on this path.
fn power(m: &mut Machine, base: TermId, exponent: TermId) -> Flow<TermId> {
    if m.terms.span(base).is_within(&Interval::new(-1, 1)) {
        let (one, two, magnitude) = (m.terms.int(1), m.terms.int(2), m.terms.abs(base));
        let parity = m.terms.floor_mod(exponent, two);
        let (is_even, is_zero) = (m.terms.is_zero(parity), m.terms.is_zero(exponent));
        let repeated = m.terms.ite(is_even, magnitude, base);
        return Ok(m.terms.ite(is_zero, one, repeated));
    }
    let constant_base = m.terms.as_whole(base);
    if let Some(shift) = constant_base.as_ref().and_then(Whole::exact_log2).filter(|&shift| shift <= 16) {
        let exponent = bounded_count(m, exponent, DEFAULT_DOUBLINGS / shift as i64, MAX_SHIFT / shift as i64)?;
        let (one, count) = (m.terms.int(1), m.terms.scale(exponent, &(shift as i64).into()));
        return Ok(m.terms.shl(one, count));
    }
    let default = if constant_base.is_some() { DEFAULT_COUNT } else { DEFAULT_EXPONENT };
    let most = if m.terms.is_constant(exponent) { MAX_SHIFT } else { default * 4 };
    let exponent = bounded_count(m, exponent, default, most)?;
    let (low, high) = (m.terms.span(exponent).low_i64(), m.terms.span(exponent).high_i64());
    let mut result = fixed_power(m, base, low)?;
    for candidate in low + 1..=high {
        let reaches = m.terms.at_least(exponent, &candidate.into());
        let value = m.when(reaches, |m| fixed_power(m, base, candidate).map(|power| m.int_value(power)))?;
        if let Some(value) = value {
            let value = m.int_term(&value);
            result = m.terms.ite(reaches, value, result);
        }
    }
    Ok(result)
}

fn fixed_power(m: &mut Machine, base: TermId, exponent: i64) -> Flow<TermId> {
    if exponent == 0 {
        return Ok(m.terms.int(1));
    }
    let root = fixed_power(m, base, exponent / 2)?;
    let square = product(m, root, root)?;
    if exponent % 2 == 0 { Ok(square) } else { product(m, square, base) }
}
