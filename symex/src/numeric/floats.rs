//! Arithmetic on floats, and on an int together with a float.

use goto::BinaryOp;
use irep::{FloatBinary, FloatUnary, Function, Interval, Term, TermId, Whole};

use super::{concrete, ints, zero_division_message};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

const INT_OVERFLOW: &str = "int too large to convert to float";
const ZERO_POWER: &str = "0.0 cannot be raised to a negative power";
const POWER_OVERFLOW: &str = "(34, 'Numerical result out of range')";

/// `float(number)`.
#[inline]
pub(super) fn to_float(m: &mut Machine, number: &Value) -> Flow<Value> {
    if let Some(small) = concrete::small(number) {
        return Ok(Value::Float(small as f64));
    }
    match number {
        Value::Float(_) | Value::SymFloat(..) => Ok(number.clone()),
        Value::Big(big) => match Whole::from(&**big).to_f64() {
            rounded if rounded.is_finite() => Ok(Value::Float(rounded)),
            _ => m.raise("OverflowError", INT_OVERFLOW),
        },
        _ => {
            let int = ints::narrowed(m, number);
            let rounded = m.terms.int_to_float(int);
            let overflows = m.terms.float_is_infinite(rounded);
            m.raise_if(overflows, "OverflowError", INT_OVERFLOW)?;
            Ok(m.float_value(rounded))
        }
    }
}

/// Rounds a float to an int, with Python's errors.
pub(super) fn to_int(m: &mut Machine, number: &Value, rounding: FloatUnary) -> Flow<Value> {
    if let Value::Float(number) = *number
        && let Some(whole) = Whole::from_f64(rounding.compute(number))
    {
        return Ok(whole.to_i64().map_or_else(|| Value::big(whole.to_big()), Value::Int));
    }
    let float = m.float_term(number);
    let (nan, infinite) = (m.terms.float_is_nan(float), m.terms.float_is_infinite(float));
    m.raise_if(nan, "ValueError", "cannot convert float NaN to integer")?;
    m.raise_if(infinite, "OverflowError", "cannot convert float infinity to integer")?;
    let float = narrowed(m, float);
    let rounded = m.terms.float_unary(rounding, float);
    let int = m.terms.float_to_int(rounded);
    Ok(m.int_value(int))
}

/// Builds the path's bounds into a float, when they save its conversion to an int many bits.
pub(super) fn narrowed(m: &mut Machine, float: TermId) -> TermId {
    let float = m.simplify(float);
    let bounds = m.state.path().float_bounds(&m.terms, float);
    let is_from_ints = matches!(m.terms.get(float), Term::IntToFloat(_) | Term::IntRatio(..));
    if is_from_ints || bounds.magnitude() * 4.0 >= m.terms.float_range(float).magnitude() {
        return float;
    }
    m.terms.float_clamp(float, bounds)
}

/// Applies an operator that floats have.
pub(super) fn binary(m: &mut Machine, op: BinaryOp, left: &Value, right: &Value) -> Flow<Value> {
    let (left, right) = (to_float(m, left)?, to_float(m, right)?);
    if let (&Value::Float(a), &Value::Float(b)) = (&left, &right)
        && let Some(result) = concrete_binary(op, a, b)
    {
        return Ok(m.new_float(result));
    }
    let (a, b) = (m.float_term(&left), m.float_term(&right));
    if let Some(message) = zero_division_message(op, true) {
        let by_zero = m.terms.float_is_zero(b);
        m.raise_if(by_zero, "ZeroDivisionError", message)?;
    }
    let result = match op {
        BinaryOp::Add => m.terms.float_add(a, b),
        BinaryOp::Sub => m.terms.float_sub(a, b),
        BinaryOp::Mul => m.terms.float_mul(a, b),
        BinaryOp::Div => m.terms.float_div(a, b),
        BinaryOp::FloorDiv => div_mod(m, a, b).0,
        BinaryOp::Mod => div_mod(m, a, b).1,
        _ => return power(m, left, right),
    };
    Ok(m.float_value(result))
}

/// The result of the common cases. The rest, errors among them, are left to the folding of terms.
#[inline]
pub(super) fn concrete_binary(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(a + b),
        BinaryOp::Sub => Some(a - b),
        BinaryOp::Mul => Some(a * b),
        BinaryOp::Pow => Some(a.powf(b)).filter(|result| result.is_finite()),
        _ if b == 0.0 => None,
        BinaryOp::Div => Some(a / b),
        BinaryOp::FloorDiv => Some(concrete_div_mod(a, b).0),
        BinaryOp::Mod => Some(concrete_div_mod(a, b).1),
        _ => None,
    }
}

/// Python's float `divmod`. The remainder comes from C's, which is exact, and takes the divisor's sign. The quotient
/// is then nearly whole, and is rounded.
fn concrete_div_mod(a: f64, b: f64) -> (f64, f64) {
    let truncated = a % b;
    let adjusts = truncated != 0.0 && (truncated < 0.0) != (b < 0.0);
    let remainder = if adjusts { truncated + b } else { truncated.copysign(b) };
    let near = (a - truncated) / b - f64::from(adjusts);
    let quotient =
        if near == 0.0 { 0.0_f64.copysign(a / b) } else { near.floor() + f64::from(near - near.floor() > 0.5) };
    (quotient, remainder)
}

/// [`concrete_div_mod`] on terms.
fn div_mod(m: &mut Machine, a: TermId, b: TermId) -> (TermId, TermId) {
    let terms = &mut m.terms;
    let (zero, half, one) = (terms.float(0.0), terms.float(0.5), terms.float(1.0));
    let truncated = terms.float_binary(FloatBinary::Fmod, a, b);
    let (a_negative, b_negative) = (terms.float_is_negative(a), terms.float_is_negative(b));
    let (signs_differ, divides) = (terms.xor(a_negative, b_negative), terms.float_is_zero(truncated));
    let inexact = terms.not(divides);
    let adjusts = terms.and(signs_differ, inexact);
    let (adjusted, signed) = (terms.float_add(truncated, b), terms.float_copysign(truncated, b));
    let remainder = terms.ite(adjusts, adjusted, signed);

    let multiple = terms.float_sub(a, truncated);
    let ratio = terms.float_div(multiple, b);
    let lowered = terms.float_sub(ratio, one);
    let near = terms.ite(adjusts, lowered, ratio);
    let floor = terms.float_unary(FloatUnary::Floor, near);
    let (fraction, ceiling) = (terms.float_sub(near, floor), terms.float_add(floor, one));
    let (rounds_up, is_zero) = (terms.float_lt(half, fraction), terms.float_is_zero(near));
    let negative_zero = terms.float(-0.0);
    let (rounded, signed_zero) = (terms.ite(rounds_up, ceiling, floor), terms.ite(signs_differ, negative_zero, zero));
    (terms.ite(is_zero, signed_zero, rounded), remainder)
}

fn power(m: &mut Machine, left: Value, right: Value) -> Flow<Value> {
    let (base, exponent) = (m.float_term(&left), m.float_term(&right));
    let terms = &mut m.terms;
    let zero = terms.float(0.0);
    let (base_finite, exponent_finite) = (terms.float_is_finite(base), terms.float_is_finite(exponent));
    let finite = terms.and(base_finite, exponent_finite);
    let pole = [exponent_finite, terms.float_is_zero(base), terms.float_lt(exponent, zero)];
    let pole = terms.all(&pole);
    let whole = terms.float_unary(FloatUnary::Trunc, exponent);
    let is_whole = terms.float_eq(whole, exponent);
    let is_complex = [finite, terms.float_lt(base, zero), terms.not(is_whole)];
    let is_complex = terms.all(&is_complex);
    m.raise_if(pole, "ZeroDivisionError", ZERO_POWER)?;
    m.branch(
        is_complex,
        |m| m.call_model("_builtins.complexes", "real_power", &[left, right]),
        |m| {
            let result = c_power(m, base, exponent);
            let infinite = m.terms.float_is_infinite(result);
            let overflows = m.terms.and(finite, infinite);
            m.raise_if(overflows, "OverflowError", POWER_OVERFLOW)?;
            Ok(m.float_value(result))
        },
    )
}

/// C's `pow`. It is not correctly rounded, so even `x ** 2` may be one place away from `x * x`.
pub(super) fn c_power(m: &mut Machine, base: TermId, exponent: TermId) -> TermId {
    let (base, exponent) = (narrowed(m, base), narrowed(m, exponent));
    let terms = &mut m.terms;
    let result = terms.apply(Function::Pow, &[base, exponent]);
    let near = match terms.as_float(exponent) {
        _ if terms.is_constant(result) => return result,
        Some(0.0) => return terms.float(1.0),
        Some(1.0) => return base,
        Some(2.0) => terms.float_mul(base, base),
        Some(0.5) => terms.float_unary(FloatUnary::Sqrt, base),
        _ => return result,
    };
    if matches!(*terms.get(near), Term::IntToFloat(int) if terms.span(int).signed_bits().is_some_and(|bits| bits <= 54))
    {
        // A result that a double holds exactly is never missed.
        return near;
    }
    // The true `pow` always passes these tests. They keep a solver from choosing another value for it.
    let (negative_infinity, infinity) = (terms.float(f64::NEG_INFINITY), terms.float(f64::INFINITY));
    let (is_lowest, magnitude) = (terms.float_eq(base, negative_infinity), terms.float_abs(near));
    let near = terms.ite(is_lowest, infinity, magnitude);
    let (result_bits, near_bits) = (terms.float_to_bits(result), terms.float_to_bits(near));
    let distance = terms.sub(result_bits, near_bits);
    let is_close =
        [terms.is_within(distance, &Interval::new(-1, 1)), terms.float_is_finite(near), terms.float_is_finite(result)];
    let (is_close, is_zero) = (terms.all(&is_close), terms.float_is_zero(base));
    let nonzero = terms.not(is_zero);
    let is_plausible = terms.and(is_close, nonzero);
    terms.ite(is_plausible, result, near)
}
