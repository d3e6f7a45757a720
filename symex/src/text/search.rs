//! Finds and counts the places where one text occurs in another.

use irep::TermId;

pub use super::substrings::find;
use super::substrings::rfind;
use super::sym::{Offset, Sym, first_marked, size};
use super::unicode::Ranges;
use super::{concrete, is_true};
use crate::Machine;
use crate::flow::Flow;
use crate::scalars::constant;
use crate::value::Value;

/// The positions at which a part occurs, leftmost first and without overlap.
pub fn occurrences(text: &[u32], part: &[u32]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let found = from + find(text.get(from..)?, part)?;
        from = found + part.len().max(1);
        Some(found)
    })
}

/// For each position at which the part could start, where it occurs there and ends by `end`.
pub fn matches(m: &mut Machine, text: &Sym, part: &Sym, end: Offset) -> Vec<TermId> {
    let mut marks = Vec::new();
    for start in 0..(end.high + 1).saturating_sub(part.least) {
        let fits = match start + part.least {
            0 if part.is_fixed() => TermId::TRUE,
            reach if part.is_fixed() => end.exceeds(m, reach - 1),
            _ => {
                let start = size(m, start);
                let reach = m.terms.add(start, part.length);
                m.terms.le(reach, end.term)
            }
        };
        let mut conditions = vec![fits];
        for (index, (&wanted, &point)) in part.points.iter().zip(&text.points[start..]).enumerate() {
            let (needed, same) = (part.has(m, index), m.terms.eq(point, wanted));
            conditions.push(m.terms.implies(needed, same));
        }
        marks.push(m.terms.all(&conditions));
    }
    marks
}

/// Keeps the matches that a scan from the left takes: those that overlap no earlier one, up to `most` of them.
pub fn taken(m: &mut Machine, marks: &[TermId], part: &Sym, most: Option<TermId>) -> Vec<TermId> {
    let overlaps = can_overlap(m, part);
    let mut hits: Vec<TermId> = Vec::new();
    let mut count = size(m, 0);
    for &mark in marks {
        let covered = if overlaps { covered(m, &hits, hits.len(), part) } else { TermId::FALSE };
        let free = m.terms.not(covered);
        let mut hit = m.terms.and(mark, free);
        if let Some(most) = most {
            let zero = size(m, 0);
            let allowed = [m.terms.lt(most, zero), m.terms.lt(count, most)];
            let allowed = m.terms.any(&allowed);
            hit = m.terms.and(hit, allowed);
            let one = m.terms.bool_to_int(hit);
            count = m.terms.add(count, one);
        }
        hits.push(hit);
    }
    hits
}

/// Whether the end of a part may also be its start.
fn can_overlap(m: &mut Machine, part: &Sym) -> bool {
    let known = part.is_fixed() && part.points.iter().all(|&point| m.terms.as_i64(point).is_some());
    !known || (1..part.capacity()).any(|shift| part.points.starts_with(&part.points[shift..]))
}

/// Where a position lies inside an occurrence of the part that starts at one of the hits.
pub fn covered(m: &mut Machine, hits: &[TermId], position: usize, part: &Sym) -> TermId {
    let mut cases = Vec::new();
    for distance in 0..part.capacity().min(position + 1) {
        if let Some(&hit) = hits.get(position - distance) {
            let reaches = part.has(m, distance);
            cases.push(m.terms.and(hit, reaches));
        }
    }
    m.terms.any(&cases)
}

pub fn contains(m: &mut Machine, text: &Value, part: &Value) -> TermId {
    if let (Some(text), Some(part)) = (concrete(text), concrete(part)) {
        return constant(find(text, part).is_some());
    }
    let part = Sym::of(m, part);
    if let (Some(choices), &[point], 1) = (concrete(text), part.points.as_slice(), part.least) {
        return Ranges::class(choices.iter().map(|&choice| (choice, choice))).member(m, point);
    }
    let text = Sym::of(m, text);
    let marks = matches(m, &text, &part, text.end());
    m.terms.any(&marks)
}

/// The arguments `text, part, start, end` when all are concrete.
struct Plain<'a> {
    /// What lies between the ends, or `None` when they cross.
    window: Option<&'a [u32]>,
    part: &'a [u32],
    start: usize,
}

impl<'a> Plain<'a> {
    fn of(arguments: &'a [Value]) -> Option<Self> {
        let (text, part) = (concrete(&arguments[0])?, concrete(&arguments[1])?);
        let position = |value: &Value, default: usize| match *value {
            Value::None => Some(default),
            Value::Int(index) if index < 0 => Some((index + text.len() as i64).max(0) as usize),
            Value::Int(index) => Some(index as usize),
            _ => None,
        };
        let (start, end) = (position(&arguments[2], 0)?, position(&arguments[3], text.len())?);
        Some(Self { window: text.get(start..end.min(text.len())), part, start })
    }
}

/// The arguments `text, part, start, end` as terms.
struct Search {
    part: Sym,
    start: Offset,
    end: Offset,
    /// For each position, where the part occurs there between the ends.
    marks: Vec<TermId>,
}

impl Search {
    fn of(m: &mut Machine, arguments: &[Value]) -> Self {
        let (text, part) = (Sym::of(m, &arguments[0]), Sym::of(m, &arguments[1]));
        let start = match slice_end(m, &arguments[2], text.length) {
            Some(start) => Offset::within(m, start, text.capacity() + 1),
            None => Offset::at(m, 0),
        };
        let end = match slice_end(m, &arguments[3], text.length) {
            Some(end) => {
                let end = m.terms.min(end, text.length);
                Offset::within(m, end, text.capacity())
            }
            None => text.end(),
        };
        let mut marks = matches(m, &text, &part, end);
        for (position, mark) in marks.iter_mut().enumerate() {
            let started = start.at_most(m, position);
            *mark = m.terms.and(started, *mark);
        }
        Self { part, start, end, marks }
    }
}

/// An end of a slice, counted from the left.
fn slice_end(m: &mut Machine, index: &Value, length: TermId) -> Option<TermId> {
    if matches!(index, Value::None) {
        return None;
    }
    let (index, zero) = (m.int_term(index), size(m, 0));
    let negative = m.terms.lt(index, zero);
    let negative = m.settle(negative);
    let wrapped = m.terms.add(index, length);
    let wrapped = m.terms.max(wrapped, zero);
    Some(m.terms.ite(negative, wrapped, index))
}

pub fn find_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let from_right = is_true(&arguments[4]);
    if let Some(Plain { window, part, start }) = Plain::of(arguments) {
        let found = window.and_then(|window| if from_right { rfind(window, part) } else { find(window, part) });
        return Ok(found.map_or(Value::Int(-1), |found| Value::size(start + found)));
    }
    let marks = Search::of(m, arguments).marks.into_iter().enumerate();
    let absent = m.terms.int(-1);
    let found = if from_right { first_marked(m, marks.rev(), absent) } else { first_marked(m, marks, absent) };
    Ok(m.int_value(found))
}

pub fn count_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(Plain { window, part, .. }) = Plain::of(arguments) {
        return Ok(Value::size(window.map_or(0, |window| occurrences(window, part).count())));
    }
    let Search { part, marks, .. } = Search::of(m, arguments);
    let mut count = size(m, 0);
    for hit in taken(m, &marks, &part, None) {
        let one = m.terms.bool_to_int(hit);
        count = m.terms.add(count, one);
    }
    Ok(m.int_value(count))
}

pub fn has_affix(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let at_end = is_true(&arguments[4]);
    if let Some(Plain { window, part, .. }) = Plain::of(arguments) {
        let test = |window: &[u32]| if at_end { window.ends_with(part) } else { window.starts_with(part) };
        return Ok(Value::Bool(window.is_some_and(test)));
    }
    let Search { part, start, end, marks } = Search::of(m, arguments);
    let wanted = if at_end { m.terms.sub(end.term, part.length) } else { start.term };
    let mut cases = Vec::new();
    for (position, mark) in marks.into_iter().enumerate() {
        let position = size(m, position);
        let is_there = m.terms.eq(wanted, position);
        cases.push(m.terms.and(is_there, mark));
    }
    let holds = m.terms.any(&cases);
    Ok(m.bool_value(holds))
}
