//! Operators on concrete integers.

use std::borrow::Cow;

use goto::BinaryOp;
use irep::Reason;
use irep::number::rounding::{self, EXACT_LIMIT};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{NEGATIVE_SHIFT, RATIO_OVERFLOW, TOO_LARGE, floats, zero_division_message};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

/// The size of the largest integer that one operation may make. That takes about a second.
const MAX_BITS: u64 = 1 << 23;

/// The value of a concrete int or bool.
pub(super) fn integer(value: &Value) -> Option<Cow<'_, BigInt>> {
    match value {
        Value::Big(number) => Some(Cow::Borrowed(number)),
        _ => small(value).map(|number| Cow::Owned(number.into())),
    }
}

#[inline]
pub(super) fn small(value: &Value) -> Option<i64> {
    match *value {
        Value::Int(number) => Some(number),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

/// The result in machine words, or `None` when it is large or an error.
#[inline]
pub(super) fn small_binary(op: BinaryOp, a: i64, b: i64) -> Option<Value> {
    let can_divide = b != 0 && b != -1;
    let result = match op {
        BinaryOp::Add => a.checked_add(b)?,
        BinaryOp::Sub => a.checked_sub(b)?,
        BinaryOp::Mul => a.checked_mul(b)?,
        BinaryOp::Div if b != 0 && a.unsigned_abs().max(b.unsigned_abs()) <= EXACT_LIMIT as u64 => {
            return Some(Value::Float(a as f64 / b as f64));
        }
        BinaryOp::FloorDiv if can_divide => Integer::div_floor(&a, &b),
        BinaryOp::Mod if can_divide => a.mod_floor(&b),
        BinaryOp::Pow => a.checked_pow(b.try_into().ok()?)?,
        BinaryOp::Shl if (0..64).contains(&b) => (i128::from(a) << b).try_into().ok()?,
        BinaryOp::Shr if b >= 0 => a >> b.min(63),
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        _ => return None,
    };
    Some(Value::Int(result))
}

pub(super) fn binary(m: &mut Machine, op: BinaryOp, a: &BigInt, b: &BigInt) -> Flow<Value> {
    if let Some(message) = zero_division_message(op, false).filter(|_| b.is_zero()) {
        return m.raise("ZeroDivisionError", message);
    }
    let count = b.to_u64().unwrap_or(u64::MAX);
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => {
            check_size(m, a.bits() + b.bits())?;
            a * b
        }
        BinaryOp::Div => {
            let quotient = rounding::ratio(a, b);
            return if quotient.is_finite() {
                Ok(Value::Float(quotient))
            } else {
                m.raise("OverflowError", RATIO_OVERFLOW)
            };
        }
        BinaryOp::FloorDiv => a.div_floor(b),
        BinaryOp::Mod => a.mod_floor(b),
        BinaryOp::Pow if b.is_negative() => {
            return floats::binary(m, op, &Value::big(a.clone()), &Value::big(b.clone()));
        }
        // 0, 1 and -1 repeat with a period of two.
        BinaryOp::Pow if a.bits() <= 1 && !b.is_zero() => {
            if b.is_odd() {
                a.clone()
            } else {
                a * a
            }
        }
        BinaryOp::Pow if b.is_zero() => BigInt::one(),
        BinaryOp::Pow => {
            check_size(m, (a.bits() - 1).saturating_mul(count))?;
            a.pow(count as u32)
        }
        BinaryOp::Shl | BinaryOp::Shr if b.is_negative() => return m.raise("ValueError", NEGATIVE_SHIFT),
        BinaryOp::Shl if a.is_zero() => BigInt::zero(),
        BinaryOp::Shl => {
            check_size(m, a.bits().saturating_add(count))?;
            a << count
        }
        BinaryOp::Shr => a >> count.min(a.bits()),
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::MatMul => unreachable!("numbers have no matrix product"),
    };
    Ok(Value::big(result))
}

fn check_size(m: &mut Machine, bits: u64) -> Flow<()> {
    if bits > MAX_BITS.min(m.settings.size_limit as u64) { m.cut(Reason::Limit, TOO_LARGE) } else { Ok(()) }
}
