//! Every operator on `bool`, `int` and `float`, with CPython's results and errors.

mod concrete;
mod floats;
mod ints;
mod primitives;

use std::cmp::Ordering;

use goto::{BinaryOp, CompareOp, UnaryOp};
use irep::{FloatCompare, TermId, Whole};
pub use primitives::NATIVES;

use crate::Machine;
use crate::flow::Flow;
use crate::scalars::constant;
use crate::value::Value;

const NEGATIVE_SHIFT: &str = "negative shift count";
const RATIO_OVERFLOW: &str = "integer division result too large for a float";
const TOO_LARGE: &str = "an integer too large to work with";

fn zero_division_message(op: BinaryOp, of_floats: bool) -> Option<&'static str> {
    match (op, of_floats) {
        (BinaryOp::Div, false) => Some("division by zero"),
        (BinaryOp::FloorDiv, false) => Some("integer division or modulo by zero"),
        (BinaryOp::Mod, false) => Some("integer modulo by zero"),
        (BinaryOp::Div, true) => Some("float division by zero"),
        (BinaryOp::FloorDiv, true) => Some("float floor division by zero"),
        (BinaryOp::Mod, true) => Some("float modulo by zero"),
        _ => None,
    }
}

#[inline]
fn is_float(value: &Value) -> bool {
    matches!(value, Value::Float(_) | Value::SymFloat(..))
}

#[inline]
fn is_bool(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::SymBool(_))
}

/// Gives `None` when the number does not have the operator.
pub fn unary(m: &mut Machine, op: UnaryOp, operand: &Value) -> Option<Flow<Value>> {
    Some(Ok(match (op, operand) {
        (UnaryOp::Invert, _) if is_float(operand) => return None,
        (UnaryOp::Plus, _) if !is_bool(operand) => operand.clone(),
        (UnaryOp::Minus, Value::Int(number)) if *number != i64::MIN => Value::Int(-number),
        (UnaryOp::Invert, Value::Int(number)) => Value::Int(!number),
        (_, Value::Float(number)) => m.new_float(-number),
        (_, Value::SymFloat(term, _)) => {
            let negated = m.terms.float_neg(*term);
            m.float_value(negated)
        }
        (UnaryOp::Plus, _) => return binary(m, BinaryOp::Add, operand, &Value::Int(0)),
        (UnaryOp::Minus, _) => return binary(m, BinaryOp::Sub, &Value::Int(0), operand),
        (UnaryOp::Invert, _) => return binary(m, BinaryOp::Sub, &Value::Int(-1), operand),
    }))
}

/// Gives `None` when these numbers do not have the operator.
pub fn binary(m: &mut Machine, op: BinaryOp, left: &Value, right: &Value) -> Option<Flow<Value>> {
    let is_logical = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
    if is_logical && is_bool(left) && is_bool(right) {
        let (a, b) = (m.bool_term(left), m.bool_term(right));
        let result = match op {
            BinaryOp::And => m.terms.and(a, b),
            BinaryOp::Or => m.terms.or(a, b),
            _ => m.terms.xor(a, b),
        };
        return Some(Ok(m.bool_value(result)));
    }
    if let (Some(a), Some(b)) = (concrete::small(left), concrete::small(right))
        && let Some(result) = concrete::small_binary(op, a, b)
    {
        return Some(Ok(result));
    }
    if op == BinaryOp::MatMul {
        return None;
    }
    if is_float(left) || is_float(right) {
        let needs_ints = is_logical || matches!(op, BinaryOp::Shl | BinaryOp::Shr);
        return (!needs_ints).then(|| floats::binary(m, op, left, right));
    }
    Some(match (concrete::integer(left), concrete::integer(right)) {
        (Some(a), Some(b)) => concrete::binary(m, op, &a, &b),
        _ => ints::binary(m, op, left, right),
    })
}

/// An int and a float are compared exactly, without rounding the int.
pub fn compare(m: &mut Machine, op: CompareOp, left: &Value, right: &Value) -> TermId {
    if let Some(order) = concrete_order(left, right) {
        return constant(match op {
            CompareOp::Eq => order == Some(Ordering::Equal),
            CompareOp::Ne => order != Some(Ordering::Equal),
            CompareOp::Lt => order.is_some_and(Ordering::is_lt),
            CompareOp::Le => order.is_some_and(Ordering::is_le),
            CompareOp::Gt => order.is_some_and(Ordering::is_gt),
            CompareOp::Ge => order.is_some_and(Ordering::is_ge),
        });
    }
    match op {
        CompareOp::Eq => relate(m, FloatCompare::Eq, left, right),
        CompareOp::Ne => {
            let equal = relate(m, FloatCompare::Eq, left, right);
            m.terms.not(equal)
        }
        CompareOp::Lt => relate(m, FloatCompare::Lt, left, right),
        CompareOp::Le => relate(m, FloatCompare::Le, left, right),
        CompareOp::Gt => relate(m, FloatCompare::Lt, right, left),
        CompareOp::Ge => relate(m, FloatCompare::Le, right, left),
    }
}

/// The order of two concrete numbers, which is `Some(None)` when one is NaN.
fn concrete_order(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    if let (Some(a), Some(b)) = (concrete::small(left), concrete::small(right)) {
        return Some(Some(a.cmp(&b)));
    }
    match (left, right) {
        (Value::Float(a), Value::Float(b)) => Some(a.partial_cmp(b)),
        (Value::Float(_), _) => concrete_order(right, left).map(|order| order.map(Ordering::reverse)),
        (_, Value::Float(float)) => {
            let int = match concrete::small(left) {
                Some(small) => Whole::from(small),
                None => Whole::from(&*concrete::integer(left)?),
            };
            Some(match Whole::from_f64(*float) {
                Some(whole) => 0.0.partial_cmp(&float.fract()).map(|tie| int.cmp(&whole).then(tie)),
                None => 0.0.partial_cmp(float),
            })
        }
        _ => Some(Some(concrete::integer(left)?.cmp(&concrete::integer(right)?))),
    }
}

fn relate(m: &mut Machine, relation: FloatCompare, left: &Value, right: &Value) -> TermId {
    if relation == FloatCompare::Eq && is_bool(left) && is_bool(right) {
        let (a, b) = (m.bool_term(left), m.bool_term(right));
        return m.terms.eq(a, b);
    }
    match (is_float(left), is_float(right)) {
        (true, true) => {
            let (a, b) = (m.float_term(left), m.float_term(right));
            m.terms.float_compare(relation, a, b)
        }
        (false, false) => {
            let (a, b) = (m.int_term(left), m.int_term(right));
            m.terms.int_compare(relation, a, b)
        }
        (flipped, _) => {
            let (int, float) = if flipped { (right, left) } else { (left, right) };
            let float = m.float_term(float);
            let int = if m.terms.is_constant(float) { m.int_term(int) } else { ints::narrowed(m, int) };
            m.terms.compare_int_with_float(relation, int, float, flipped)
        }
    }
}

pub fn truth(m: &mut Machine, number: &Value) -> TermId {
    if is_bool(number) { m.bool_term(number) } else { compare(m, CompareOp::Ne, number, &Value::Int(0)) }
}
