//! Writes an annotation back as text, as `from __future__ import annotations` stores it.

use std::fmt::Write;

use rustpython_ast::{Constant, Expr, Operator, Ranged, UnaryOp};

use crate::{Module, code_points, with_stack};

/// Normalises the forms that types are written in. Any other expression keeps the text that it has in the source.
pub fn unparse(module: &Module, expression: &Expr) -> String {
    let text = |inner: &Expr| with_stack(|| unparse(module, inner));
    let list = |items: &[Expr]| items.iter().map(text).collect::<Vec<_>>().join(", ");
    let tuple = |items: &[Expr]| list(items) + if items.len() == 1 { "," } else { "" };
    let is_union = |inner: &Expr| inner.as_bin_op_expr().is_some_and(|it| it.op == Operator::BitOr);
    match expression {
        Expr::Name(it) => it.id.to_string(),
        Expr::Constant(it) => match &it.value {
            Constant::Str(value) => quote(&code_points(value), false),
            Constant::Bytes(value) => quote(&value.iter().map(|&byte| byte.into()).collect::<Vec<_>>(), true),
            Constant::Int(value) => value.to_string(),
            _ => module.text(it.range).to_owned(),
        },
        Expr::Attribute(it) if is_atom(&it.value) => format!("{}.{}", text(&it.value), it.attr),
        Expr::Subscript(it) if is_atom(&it.value) => match &*it.slice {
            Expr::Tuple(index) if !index.elts.is_empty() => format!("{}[{}]", text(&it.value), tuple(&index.elts)),
            index => format!("{}[{}]", text(&it.value), text(index)),
        },
        Expr::Call(it) if is_atom(&it.func) && it.keywords.is_empty() => {
            format!("{}({})", text(&it.func), list(&it.args))
        }
        Expr::Tuple(it) => format!("({})", tuple(&it.elts)),
        Expr::List(it) => format!("[{}]", list(&it.elts)),
        Expr::Starred(it) if is_atom(&it.value) => format!("*{}", text(&it.value)),
        Expr::UnaryOp(it) if it.op == UnaryOp::USub && is_atom(&it.operand) => format!("-{}", text(&it.operand)),
        Expr::BinOp(it) if is_union(expression) && (is_atom(&it.left) || is_union(&it.left)) && is_atom(&it.right) => {
            format!("{} | {}", text(&it.left), text(&it.right))
        }
        _ => module.text(expression.range()).to_owned(),
    }
}

fn is_atom(expression: &Expr) -> bool {
    use Expr::*;
    matches!(expression, Name(_) | Constant(_) | Attribute(_) | Subscript(_) | Call(_) | Tuple(_) | List(_))
}

/// Writes text as a Python literal, with control characters escaped.
pub fn quote(points: &[u32], is_bytes: bool) -> String {
    let has = |character: char| points.contains(&character.into());
    let quote = if has('\'') && !has('"') { '"' } else { '\'' };
    let mut text = format!("{}{quote}", if is_bytes { "b" } else { "" });
    for &point in points {
        // Writing to a string cannot fail.
        let _ = match char::from_u32(point) {
            Some(character) if character == quote || character == '\\' => write!(text, "\\{character}"),
            Some(character @ ('\n' | '\r' | '\t')) => write!(text, "{}", character.escape_default()),
            Some(character @ ' '..='~') => write!(text, "{character}"),
            Some(character) if !is_bytes && character.escape_debug().len() == 1 => write!(text, "{character}"),
            _ if point < 0x100 => write!(text, "\\x{point:02x}"),
            _ if point < 0x10000 => write!(text, "\\u{point:04x}"),
            _ => write!(text, "\\U{point:08x}"),
        };
    }
    text.push(quote);
    text
}
