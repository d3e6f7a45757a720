//! Works out the expressions whose value is fixed and cheap to compute.

use frontend::ast::{self, Expr, Operator, UnaryOp};
use num_bigint::BigInt;

use crate::Constant;

/// Folding stops at ints of about this size, so that `10 ** 10 ** 10` is left to the engine's limits.
const MAX_BITS: u64 = 128;
/// Folding looks no deeper, so that trying it at each level of a long chain takes linear time.
const MAX_DEPTH: usize = 8;

pub(super) fn fold(expression: &Expr) -> Option<Constant> {
    fold_within(expression, MAX_DEPTH)
}

pub(super) fn fold_all(items: &[Expr]) -> Option<Constant> {
    items.iter().map(fold).collect::<Option<_>>().map(Constant::Tuple)
}

fn fold_within(expression: &Expr, depth: usize) -> Option<Constant> {
    let inner = |inner| fold_within(inner, depth.checked_sub(1)?);
    match expression {
        Expr::Constant(it) => literal(&it.value),
        Expr::Name(it) if it.id.as_str() == "__debug__" => Some(Constant::Bool(true)),
        Expr::Tuple(it) => it.elts.iter().map(inner).collect::<Option<_>>().map(Constant::Tuple),
        Expr::UnaryOp(it) => match (it.op, inner(&it.operand)?) {
            (UnaryOp::USub, Constant::Int(value)) => Some(Constant::Int(-value)),
            (UnaryOp::USub, Constant::Float(value)) => Some(Constant::Float(-value)),
            (UnaryOp::Invert, Constant::Int(value)) => Some(Constant::Int(!value)),
            _ => None,
        },
        Expr::BinOp(it) => match (inner(&it.right)?, inner(&it.left)?) {
            (Constant::Int(right), Constant::Int(left)) => arithmetic(left, it.op, right).map(Constant::Int),
            _ => None,
        },
        _ => None,
    }
}

/// Converts any literal but an imaginary one.
pub(super) fn literal(value: &ast::Constant) -> Option<Constant> {
    Some(match value {
        ast::Constant::None => Constant::None,
        ast::Constant::Ellipsis => Constant::Ellipsis,
        ast::Constant::Bool(value) => Constant::Bool(*value),
        ast::Constant::Int(value) => Constant::Int(value.clone()),
        ast::Constant::Float(value) => Constant::Float(*value),
        ast::Constant::Str(text) => Constant::Str(frontend::code_points(text)),
        ast::Constant::Bytes(bytes) => Constant::Bytes(bytes.clone()),
        ast::Constant::Tuple(items) => Constant::Tuple(items.iter().map(literal).collect::<Option<_>>()?),
        ast::Constant::Complex { .. } => return None,
    })
}

fn arithmetic(left: BigInt, operator: Operator, right: BigInt) -> Option<BigInt> {
    if left.bits().max(right.bits()) > MAX_BITS {
        return None;
    }
    let count = u32::try_from(&right).ok();
    match operator {
        Operator::Add => Some(left + right),
        Operator::Sub => Some(left - right),
        Operator::Mult => Some(left * right),
        Operator::Pow => count.filter(|&count| left.bits() * u64::from(count) <= MAX_BITS).map(|count| left.pow(count)),
        Operator::LShift => count.filter(|&count| u64::from(count) <= MAX_BITS).map(|count| left << count),
        _ => None,
    }
}

pub(super) fn truth(constant: &Constant) -> bool {
    match constant {
        Constant::None => false,
        Constant::Ellipsis => true,
        Constant::Bool(value) => *value,
        Constant::Int(value) => value.bits() > 0,
        Constant::Float(value) => *value != 0.0,
        Constant::Str(points) => !points.is_empty(),
        Constant::Bytes(bytes) => !bytes.is_empty(),
        Constant::Tuple(items) => !items.is_empty(),
    }
}

/// Removes a docstring's indentation, as CPython's compiler does since 3.13.
pub(super) fn clean_docstring(text: &str) -> Constant {
    let (tab, space, newline) = (u32::from('\t'), u32::from(' '), u32::from('\n'));
    let (mut expanded, mut line_start) = (Vec::new(), 0);
    for point in frontend::code_points(text) {
        if point == tab {
            expanded.resize(expanded.len() + 8 - (expanded.len() - line_start) % 8, space);
        } else {
            expanded.push(point);
        }
        if point == newline || point == u32::from('\r') {
            line_start = expanded.len();
        }
    }
    let lines: Vec<&[u32]> = expanded.split_inclusive(|&point| point == newline).collect();
    let indent = |line: &[u32]| line.iter().take_while(|&&point| point == space).count();
    let filled = lines.iter().skip(1).filter(|line| line.get(indent(line)).is_some_and(|&point| point != newline));
    let margin = filled.map(|line| indent(line)).min().unwrap_or(0);
    let trimmed = lines.iter().enumerate().flat_map(|(index, line)| match index {
        0 => &line[indent(line)..],
        _ => &line[indent(line).min(margin)..],
    });
    Constant::Str(trimmed.copied().collect())
}
