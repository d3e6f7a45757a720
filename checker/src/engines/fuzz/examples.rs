//! Takes first inputs from the doctests of the job's function.

use frontend::ast::{Constant, Expr};
use frontend::walk;

use super::tape::{Datum, HUGE, Tape};
use crate::Checker;

const MOST: usize = 20;

/// One tape for each example, with its constants in order. A tape is read by kind, so most land on their parameters.
pub(super) fn of(checker: &Checker) -> Vec<Tape> {
    let definition = checker.job.function().and_then(|name| checker.program.definition(name));
    let doc = definition.map(crate::Definition::docstring).unwrap_or_default();
    let sources = doc.lines().filter_map(|line| line.trim_start().strip_prefix(">>> "));
    let tapes = sources.filter_map(|source| frontend::parse(source).ok()).map(|module| {
        let mut tape = Tape::new();
        module.body.iter().flat_map(walk::operands).for_each(|operand| collect(operand, &mut tape));
        tape
    });
    tapes.filter(|tape| !tape.is_empty()).take(MOST).collect()
}

fn collect(expression: &Expr, tape: &mut Tape) {
    let int = |value| Datum::Int { value, low: -HUGE, high: HUGE };
    let text = |points| Datum::Text { points, longest: usize::MAX, greatest: u32::from(char::MAX) };
    match expression.as_constant_expr().map(|constant| &constant.value) {
        Some(Constant::Bool(truth)) => tape.push(Datum::Bool(*truth)),
        Some(Constant::Int(number)) => tape.extend(i128::try_from(number).ok().map(int)),
        Some(Constant::Float(number)) => tape.push(Datum::Float(*number)),
        Some(Constant::Str(string)) => tape.push(text(string.chars().map(u32::from).collect())),
        Some(Constant::Bytes(bytes)) => tape.push(text(bytes.iter().copied().map(u32::from).collect())),
        _ => {
            tape.extend(expression.as_list_expr().map(|list| int(list.elts.len() as i128)));
            walk::children(expression).into_iter().for_each(|child| frontend::with_stack(|| collect(child, tape)));
        }
    }
}
