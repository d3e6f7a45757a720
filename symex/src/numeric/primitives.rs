//! The primitives of `_prim.numeric`, which its stub documents.

use irep::number::special;
use irep::{FloatBinary, FloatTest, FloatUnary, Function, Scalar, Sort, TermId, Whole};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{concrete, floats, ints, is_float};
use crate::Machine;
use crate::flow::Flow;
use crate::natives::Native;
use crate::value::Value;

/// The widest integer whose bits are counted one by one.
const MAX_COUNTED_BITS: u64 = 1100;

pub const NATIVES: &[Native] = &[
    Native::split("to_float", 1, |m, arguments| with_number(m, &arguments[0], floats::to_float)),
    Native::split("truncate", 1, |m, arguments| to_int(m, &arguments[0], FloatUnary::Trunc)),
    Native::split("floor", 1, |m, arguments| to_int(m, &arguments[0], FloatUnary::Floor)),
    Native::split("ceil", 1, |m, arguments| to_int(m, &arguments[0], FloatUnary::Ceil)),
    Native::split("nearest", 1, |m, arguments| to_int(m, &arguments[0], FloatUnary::Nearest)),
    Native::split("whole_part", 1, |m, arguments| unary(m, &arguments[0], FloatUnary::Trunc)),
    Native::split("square_root", 1, |m, arguments| unary(m, &arguments[0], FloatUnary::Sqrt)),
    Native::split("magnitude", 1, |m, arguments| with_number(m, &arguments[0], magnitude)),
    Native::split("is_nan", 1, |m, arguments| test(m, &arguments[0], FloatTest::Nan)),
    Native::split("is_infinite", 1, |m, arguments| test(m, &arguments[0], FloatTest::Infinite)),
    Native::split("is_finite", 1, is_finite),
    Native::split("sign_bit", 1, sign_bit),
    Native::split("divide", 2, |m, arguments| binary(m, arguments, FloatBinary::Div)),
    Native::split("fmod", 2, |m, arguments| binary(m, arguments, FloatBinary::Fmod)),
    Native::split("to_bits", 1, to_bits),
    Native::split("from_bits", 1, from_bits),
    Native::split("apply", 2, apply).optional(2),
    Native::split("norm", 1, norm),
    Native::split("modular_power", 3, modular_power),
];

fn with_number(m: &mut Machine, value: &Value, action: fn(&mut Machine, &Value) -> Flow<Value>) -> Flow<Value> {
    if value.is_number() { action(m, value) } else { m.misused("arithmetic", value) }
}

fn float_operand(m: &mut Machine, value: &Value) -> Flow<TermId> {
    if is_float(value) { Ok(m.float_term(value)) } else { m.misused("a float function", value) }
}

fn int_operand(m: &mut Machine, value: &Value) -> Flow<TermId> {
    if value.is_number() && !is_float(value) {
        Ok(ints::narrowed(m, value))
    } else {
        m.misused("an int function", value)
    }
}

fn to_int(m: &mut Machine, value: &Value, rounding: FloatUnary) -> Flow<Value> {
    if is_float(value) { floats::to_int(m, value, rounding) } else { m.misused("rounding", value) }
}

fn unary(m: &mut Machine, value: &Value, operator: FloatUnary) -> Flow<Value> {
    if let Value::Float(number) = *value {
        return Ok(m.new_float(operator.compute(number)));
    }
    let operand = float_operand(m, value)?;
    let result = m.terms.float_unary(operator, operand);
    Ok(m.float_value(result))
}

fn binary(m: &mut Machine, arguments: &[Value], operator: FloatBinary) -> Flow<Value> {
    if let [Value::Float(a), Value::Float(b)] = *arguments {
        return Ok(m.new_float(operator.compute(a, b)));
    }
    let (a, b) = (float_operand(m, &arguments[0])?, float_operand(m, &arguments[1])?);
    let result = m.terms.float_binary(operator, a, b);
    Ok(m.float_value(result))
}

fn magnitude(m: &mut Machine, value: &Value) -> Flow<Value> {
    if is_float(value) {
        return unary(m, value, FloatUnary::Abs);
    }
    if let Some(small) = concrete::small(value).and_then(i64::checked_abs) {
        return Ok(Value::Int(small));
    }
    if let Some(big) = concrete::integer(value) {
        return Ok(Value::big(big.abs()));
    }
    let term = m.int_term(value);
    let negative = m.terms.is_negative(term);
    let (negative, negated) = (m.settle(negative), m.terms.neg(term));
    let result = m.terms.ite(negative, negated, term);
    Ok(m.int_value(result))
}

fn test(m: &mut Machine, value: &Value, test: FloatTest) -> Flow<Value> {
    if let Value::Float(number) = *value {
        return Ok(Value::Bool(test.compute(number)));
    }
    let operand = float_operand(m, value)?;
    let result = m.terms.float_test(test, operand);
    Ok(m.bool_value(result))
}

fn is_finite(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Value::Float(number) = arguments[0] {
        return Ok(Value::Bool(number.is_finite()));
    }
    let operand = float_operand(m, &arguments[0])?;
    let result = m.terms.float_is_finite(operand);
    Ok(m.bool_value(result))
}

fn sign_bit(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match arguments[0] {
        Value::Float(number) => Ok(Value::Bool(number.is_sign_negative())),
        _ => test(m, &arguments[0], FloatTest::Negative),
    }
}

fn to_bits(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let operand = float_operand(m, &arguments[0])?;
    let bits = m.terms.float_to_bits(operand);
    Ok(m.int_value(bits))
}

fn from_bits(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let bits = int_operand(m, &arguments[0])?;
    let result = m.terms.float_from_bits(bits);
    Ok(m.float_value(result))
}

fn apply(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (name, arguments) = (&arguments[0], &arguments[1..]);
    let is_named = |function: &&Function| match name {
        Value::Str(text) => text.points.iter().copied().eq(function.name().bytes().map(u32::from)),
        _ => false,
    };
    let Some(&function) = Function::ALL.iter().find(is_named).filter(|found| found.arity() == arguments.len()) else {
        return m.misused("apply", name);
    };
    let sorts = function.argument_sorts();
    let scalar = |(value, sort): (&Value, &Sort)| match (value, sort) {
        (Value::Float(number), Sort::Float) => Some(Scalar::Float(*number)),
        (_, Sort::Int) => concrete::integer(value).map(|number| Scalar::Int(number.into_owned())),
        _ => None,
    };
    if let Some(scalars) = arguments.iter().zip(sorts).map(scalar).collect::<Option<Vec<_>>>() {
        return Ok(match function.compute(&scalars) {
            Scalar::Bool(truth) => Value::Bool(truth),
            Scalar::Int(number) => Value::big(number),
            Scalar::Float(number) => m.new_float(number),
        });
    }
    let mut operands = Vec::new();
    for (value, sort) in arguments.iter().zip(sorts) {
        operands.push(if *sort == Sort::Int { int_operand(m, value)? } else { float_operand(m, value)? });
    }
    let result = symbolic_application(m, function, &mut operands);
    Ok(if function.result_sort() == Sort::Int { m.int_value(result) } else { m.float_value(result) })
}

fn symbolic_application(m: &mut Machine, function: Function, operands: &mut [TermId]) -> TermId {
    match function {
        Function::Pow => floats::c_power(m, operands[0], operands[1]),
        Function::BitLength | Function::BitCount => {
            count_bits(m, function, operands[0]).unwrap_or_else(|| m.terms.apply(function, operands))
        }
        _ => {
            // All that a solver learns about the result comes from the arguments' ranges.
            for operand in operands.iter_mut() {
                if m.terms.sort(*operand) == Sort::Float {
                    let bounds = m.state.path().float_bounds(&m.terms, *operand);
                    if bounds != m.terms.float_range(*operand) {
                        *operand = m.terms.float_clamp(*operand, bounds);
                    }
                }
            }
            m.terms.apply(function, operands)
        }
    }
}

/// `bit_length` or `bit_count` in full, for an integer of a known width.
fn count_bits(m: &mut Machine, function: Function, int: TermId) -> Option<TermId> {
    let terms = &mut m.terms;
    let magnitude = terms.abs(int);
    let width = terms.span(magnitude).greatest().map(Whole::bits).filter(|&bits| bits <= MAX_COUNTED_BITS)?;
    let mut count = terms.int(0);
    for position in 0..width {
        count = if function == Function::BitLength {
            let reaches = terms.at_least(magnitude, &Whole::power_of_two(position));
            let length = terms.int(position as i64 + 1);
            terms.ite(reaches, length, count)
        } else {
            let (position, one) = (terms.int(position as i64), terms.int(1));
            let shifted = terms.shr(magnitude, position);
            let bit = terms.bit_and(shifted, one);
            terms.add(count, bit)
        };
    }
    Some(count)
}

fn norm(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let number = |value: &Value| if let Value::Float(number) = *value { Some(number) } else { None };
    let sequence = m.sequence(&arguments[0]).filter(|sequence| sequence.length.is_none());
    match sequence.and_then(|sequence| sequence.items.iter().map(number).collect::<Option<Vec<_>>>()) {
        Some(coordinates) => Ok(m.new_float(special::norm(&coordinates))),
        None => m.misused("norm", &arguments[0]),
    }
}

fn modular_power(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match [0, 1, 2].map(|position| concrete::integer(&arguments[position])) {
        [Some(base), Some(exponent), Some(modulus)] if !exponent.is_negative() && !modulus.is_zero() => {
            Ok(Value::big(BigInt::modpow(&base, &exponent, &modulus)))
        }
        _ => m.misused("modular_power", &arguments[1]),
    }
}
