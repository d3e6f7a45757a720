//! `+`, `*`, comparisons, indexing and slicing. Where there are two texts, both are `str` or both `bytes`.

use std::rc::Rc;

use goto::CompareOp;
use irep::{Reason, SequenceRelation, TermId};

use super::sym::{Offset, Sym, points_from, select, size};
use super::{LONGEST, concrete, integers, like};
use crate::Machine;
use crate::collections::Window;
use crate::flow::Flow;
use crate::scalars::constant;
use crate::value::{Text, Value};

pub fn concat(m: &mut Machine, parts: &[Value]) -> Flow<Value> {
    let Some(first) = parts.first() else { return Ok(Value::str("")) };
    let mut filled = parts.iter().filter(|part| !concrete(part).is_some_and(<[u32]>::is_empty));
    if let (only, None) = (filled.next(), filled.next()) {
        return Ok(only.unwrap_or(first).clone());
    }
    if let Some(length) = parts.iter().map(|part| concrete(part).map(<[u32]>::len)).sum::<Option<usize>>() {
        let mut points = reserve(m, length)?;
        parts.iter().filter_map(concrete).for_each(|part| points.extend_from_slice(part));
        return Ok(like(first, points));
    }
    let mut parts: Vec<_> = parts.iter().map(|part| Sym::of(m, part)).collect();
    // A character is often added just after it was tested. Its bounds then stay with the result.
    for part in &mut parts {
        if let [point] = &mut part.points[..] {
            *point = m.narrow(*point);
        }
    }
    Ok(Sym::chain(m, &parts, usize::MAX).into_value(m, first.is_bytes()))
}

/// Adds to a concrete string that nothing else refers to, so that a loop of `+=` takes linear time. Tells whether it did.
pub fn extend(target: &mut Value, more: &Text) -> bool {
    let Value::Str(text) = target else { return false };
    let own = Rc::get_mut(text).filter(|own| own.points.len() + more.points.len() <= LONGEST);
    own.map(|own| own.extend(&more.points)).is_some()
}

pub(super) fn check_length(m: &mut Machine, length: usize) -> Flow<()> {
    if length > LONGEST.min(m.settings.size_limit) {
        m.cut(Reason::Limit, &format!("a text of {length} characters"))
    } else {
        Ok(())
    }
}

/// Room for a concrete text.
pub(super) fn reserve(m: &mut Machine, length: usize) -> Flow<Vec<u32>> {
    check_length(m, length)?;
    Ok(Vec::with_capacity(length))
}

pub fn repeat(m: &mut Machine, text: &Value, count: &Value) -> Flow<Value> {
    let too_long = if text.is_bytes() { "repeated bytes are too long" } else { "repeated string is too long" };
    if let (Some(points), &Value::Int(count)) = (concrete(text), count) {
        let Some(length) = count.max(0).checked_mul(points.len() as i64) else {
            return m.raise("OverflowError", too_long);
        };
        let mut repeated = reserve(m, length as usize)?;
        repeated.extend(points.iter().cycle().take(length as usize));
        return Ok(like(text, repeated));
    }
    let count = m.int_term(count);
    let (zero, smallest, largest) = (size(m, 0), m.terms.int(i64::MIN), m.terms.int(i64::MAX));
    let outside = [m.terms.lt(count, smallest), m.terms.lt(largest, count)];
    let outside = m.terms.any(&outside);
    m.raise_if(outside, "OverflowError", "cannot fit 'int' into an index-sized integer")?;

    let unit = Sym::of(m, text);
    let count = m.narrow(count);
    let count = m.terms.max(count, zero);
    let unit_length = if unit.is_fixed() { size(m, unit.least) } else { unit.length };
    let length = m.terms.mul(unit_length, count);
    let overflows = m.terms.lt(largest, length);
    m.raise_if(overflows, "OverflowError", too_long)?;
    let most = m.upper_bound(length, "a repeated text")?;
    let copies = Offset::within(m, count, most / unit.least.max(1));
    let points = Sym::chain(m, &vec![unit.clone(); copies.high], most).points;
    let least = (unit.least * copies.low).min(points.len());
    Ok(Sym { points, length, least }.into_value(m, text.is_bytes()))
}

pub fn compare(m: &mut Machine, operator: CompareOp, left: &Value, right: &Value) -> TermId {
    let (holds, negated) = match operator {
        CompareOp::Eq => (equal(m, left, right), false),
        CompareOp::Ne => (equal(m, left, right), true),
        CompareOp::Lt => (less(m, left, right), false),
        CompareOp::Ge => (less(m, left, right), true),
        CompareOp::Gt => (less(m, right, left), false),
        CompareOp::Le => (less(m, right, left), true),
    };
    if negated { m.terms.not(holds) } else { holds }
}

fn equal(m: &mut Machine, left: &Value, right: &Value) -> TermId {
    if let (Some(left), Some(right)) = (concrete(left), concrete(right)) {
        return constant(left == right);
    }
    if let Some(same) = integers::equal_as_numbers(m, left, right) {
        return same;
    }
    let [ours, theirs] = [left, right].map(|text| Sym::of(m, text));
    if ours.least > theirs.capacity() || theirs.least > ours.capacity() {
        return TermId::FALSE;
    }
    relate(m, false, [left, right], [ours, theirs])
}

fn less(m: &mut Machine, left: &Value, right: &Value) -> TermId {
    if let (Some(left), Some(right)) = (concrete(left), concrete(right)) {
        return constant(left < right);
    }
    let on_path = [left, right].map(|text| Sym::of(m, text));
    relate(m, true, [left, right], on_path)
}

/// Longer texts are compared as they are on every path, so that a solver can treat each as one value.
fn relate(m: &mut Machine, is_order: bool, texts: [&Value; 2], on_path: [Sym; 2]) -> TermId {
    let by_points = if is_order { less_by_points } else { equal_by_points };
    let whole = |text| {
        let text = m.whole_text(text);
        m.terms.sequence(text.length, &text.points)
    };
    let is_character = on_path.iter().all(|text| text.capacity() < 2);
    let (false, [Some(left), Some(right)]) = (is_character, texts.map(whole)) else { return by_points(m, on_path) };
    let everywhere = [&left, &right].map(|sequence| {
        let (length, points) = (sequence[0], sequence[1..].to_vec());
        Sym { points, length, least: m.terms.span(length).low_i64() as usize }
    });
    let holds = by_points(m, everywhere);
    m.terms.seal(SequenceRelation { holds, is_order, sides: [left, right] })
}

fn equal_by_points(m: &mut Machine, [left, right]: [Sym; 2]) -> TermId {
    let mut conditions = vec![m.terms.eq(left.length, right.length)];
    let end = Offset { low: left.least.max(right.least), ..left.end() };
    for (position, (&a, &b)) in left.points.iter().zip(&right.points).enumerate() {
        let (present, same) = (end.exceeds(m, position), m.terms.eq(a, b));
        conditions.push(m.terms.implies(present, same));
    }
    m.terms.all(&conditions)
}

fn less_by_points(m: &mut Machine, [left, right]: [Sym; 2]) -> TermId {
    let shared = left.capacity().min(right.capacity());
    let (left_goes_on, right_goes_on) = (left.has(m, shared), right.has(m, shared));
    let left_ends = m.terms.not(left_goes_on);
    let mut is_less = m.terms.and(left_ends, right_goes_on);
    for position in (0..shared).rev() {
        let (a, b) = (left.points[position], right.points[position]);
        let by_point = match m.terms.as_bool(is_less) {
            Some(true) => m.terms.le(a, b),
            Some(false) => m.terms.lt(a, b),
            None => {
                let (same, below) = (m.terms.eq(a, b), m.terms.lt(a, b));
                m.terms.ite(same, is_less, below)
            }
        };
        let (in_left, in_right) = (left.has(m, position), right.has(m, position));
        let by_left = m.terms.implies(in_left, by_point);
        is_less = m.terms.and(in_right, by_left);
    }
    is_less
}

thread_local! {
    /// Indexing and iteration make these again and again.
    static CHARACTERS: Vec<Value> = (0..128).map(|point| Value::Str(Text::new([point]))).collect();
}

#[inline]
pub(super) fn character(point: u32) -> Value {
    if point < 128 { CHARACTERS.with(|all| all[point as usize].clone()) } else { Value::Str(Text::new([point])) }
}

/// The item at an index that is within the text.
pub fn item(m: &mut Machine, text: &Value, index: &Value) -> Value {
    let point = match (text, index) {
        (Value::Str(text), &Value::Int(index)) => return character(text.points[index as usize]),
        (Value::Bytes(text), &Value::Int(index)) => return Value::Int(text.points[index as usize].into()),
        (Value::SymStr(text) | Value::SymBytes(text), &Value::Int(index)) => text.points.get(index as usize).copied(),
        _ => {
            let (points, index) = (Sym::of(m, text).points, m.int_term(index));
            let position = Offset::within(m, index, points.len());
            (!points.is_empty()).then(|| select(m, &points, position))
        }
    };
    // No input reaches a position past the capacity, though the path's facts may not show it.
    let point = point.unwrap_or_else(|| size(m, 0));
    if text.is_bytes() { m.int_value(point) } else { Sym::fixed(m, vec![point]).into_value(m, false) }
}

pub fn slice(m: &mut Machine, text: &Value, window: &Window) -> Value {
    let mut points = Sym::of(m, text).points;
    let last = points.len().saturating_sub(1);
    let mut start = window.start;
    if window.step < 0 {
        points.reverse();
        let last = size(m, last);
        start = m.terms.sub(last, start);
    }
    let stride = (window.step.unsigned_abs() as usize).min(last + 1);
    let reach = window.capacity.checked_sub(1).map_or(0, |steps| steps.min(last) * stride + 1);
    let start = Offset::within(m, start, last);
    let points: Vec<_> = points_from(m, &points, start, reach).into_iter().step_by(stride).collect();
    let least = Offset::within(m, window.count, points.len()).low;
    Sym { points, length: window.count, least }.into_value(m, text.is_bytes())
}

/// A slice of a concrete text.
pub fn slice_concrete(text: &Value, start: i64, step: i64, count: usize) -> Value {
    let points = concrete(text).expect("the text is concrete");
    match (step, count) {
        (_, 0) => like(text, []),
        (1, _) if count == points.len() => text.clone(),
        (1, _) => like(text, &points[start as usize..][..count]),
        _ => like(text, (0..count as i64).map(|index| points[(start + index * step) as usize]).collect::<Vec<_>>()),
    }
}
