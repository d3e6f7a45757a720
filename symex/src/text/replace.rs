//! Builds a text out of pieces: `replace` and `join`.

use irep::TermId;

use super::memory::Origin;
use super::operators::{check_length, reserve};
use super::search::{covered, matches, occurrences, taken};
use super::sym::{Offset, Sym, size};
use super::unicode::between;
use super::{LONGEST, concrete, like};
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Seq, Value};

pub fn replace_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (value, old, new) = (&arguments[0], &arguments[1], &arguments[2]);
    match (concrete(value), concrete(old), concrete(new), &arguments[3]) {
        (Some(text), Some(old), Some(new), &Value::Int(most)) => {
            let most = usize::try_from(most).unwrap_or(usize::MAX);
            Ok(like(value, replace_plain(m, text, old, new, most)?))
        }
        (None, Some(&[old]), Some(new), Value::Int(..0)) => substitute(m, value, old, new),
        (.., most) => {
            let most = if matches!(most, Value::Int(..0)) { None } else { Some(m.int_term(most)) };
            let (text, old, new) = (Sym::of(m, value), Sym::of(m, old), Sym::of(m, new));
            Ok(replace_symbolic(m, &text, &old, &new, most).into_value(m, value.is_bytes()))
        }
    }
}

pub fn replace_plain(m: &mut Machine, text: &[u32], old: &[u32], new: &[u32], most: usize) -> Flow<Vec<u32>> {
    let hits: Vec<_> = occurrences(text, old).take(most).collect();
    let mut points = reserve(m, text.len() - hits.len() * old.len() + hits.len() * new.len())?;
    let mut start = 0;
    for hit in hits {
        points.extend_from_slice(&text[start..hit]);
        points.extend_from_slice(new);
        start = hit + old.len();
    }
    points.extend_from_slice(&text[start..]);
    Ok(points)
}

/// Replaces one character everywhere. A chain of these, as in escaping, becomes one pass over the first text, so
/// that the capacity grows once.
fn substitute(m: &mut Machine, value: &Value, old: u32, new: &[u32]) -> Flow<Value> {
    let (source, mut rules) = match m.text.origin(value).cloned() {
        Some(Origin::Substitution { source, rules }) => (source, rules),
        _ => (Sym::of(m, value), Vec::new()),
    };
    for (_, replacement) in &mut rules {
        *replacement = replace_plain(m, replacement, &[old], new, usize::MAX)?;
    }
    if rules.iter().all(|rule| rule.0 != old) {
        rules.push((old, new.to_vec()));
    }
    let replacements: Vec<_> = rules.iter().map(|(old, new)| (*old, Sym::constant(m, new))).collect();
    let mut pieces = Vec::new();
    for &point in &source.points {
        let mut piece = Sym::fixed(m, vec![point]);
        for (old, new) in &replacements {
            let applies = between(m, point, *old, *old);
            piece = Sym::choose(m, applies, new, &piece);
        }
        pieces.push(piece);
    }
    let result = Sym::chain_first(m, &pieces, source.end(), usize::MAX).into_value(m, value.is_bytes());
    m.text.remember(&result, Origin::Substitution { source, rules });
    Ok(result)
}

fn replace_symbolic(m: &mut Machine, text: &Sym, old: &Sym, new: &Sym, most: Option<TermId>) -> Sym {
    let marks = matches(m, text, old, text.end());
    let hits = taken(m, &marks, old, most);
    if old.is_fixed() && new.is_fixed() && old.least == new.least {
        let mut result = text.clone();
        for (start, &hit) in hits.iter().enumerate() {
            for (point, &written) in result.points[start..].iter_mut().zip(&new.points) {
                *point = m.terms.ite(hit, written, *point);
            }
        }
        return result;
    }
    let mut pieces = Vec::new();
    for position in 0..=text.capacity() {
        let hit = hits.get(position).copied().unwrap_or(TermId::FALSE);
        let (present, covered) = (text.has(m, position), covered(m, &hits, position, old));
        let free = m.terms.not(covered);
        let is_kept = m.terms.and(present, free);
        let own = Sym::fixed(m, text.points.get(position).copied().into_iter().collect()).only_if(m, is_kept);
        if old.least > 0 {
            pieces.push(Sym::choose(m, hit, new, &own));
        } else {
            pieces.extend([new.only_if(m, hit), own]);
        }
    }
    let mut most_hits = text.capacity().checked_div(old.least).unwrap_or(text.capacity() + 1);
    if let Some(limit) = most.and_then(|most| m.terms.as_i64(most)) {
        most_hits = most_hits.min(limit as usize);
    }
    Sym::chain(m, &pieces, text.capacity() + most_hits * new.capacity().saturating_sub(old.least))
}

fn is_same_class(a: &Value, b: &Value) -> bool {
    if a.is_bytes() { b.is_bytes() } else { b.is_str() }
}

pub fn join_plain(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(sequence) = m.sequence(&arguments[1]) else { return m.misused("join", &arguments[1]) };
    let is_plain = |item: &Value| item.alternatives().all(|(_, text)| is_same_class(&arguments[0], text));
    if sequence.items.iter().all(is_plain) { join(m, &arguments[0], &sequence, usize::MAX) } else { Ok(Value::None) }
}

pub fn join_texts(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(sequence) = m.sequence(&arguments[1]) else { return m.misused("join", &arguments[1]) };
    let longest = if let Some(&Value::Int(longest @ 0..)) = arguments.get(2) { longest as usize } else { usize::MAX };
    let is_lazy = |item: &Value| item.alternatives().any(|(_, text)| matches!(text, Value::Lazy(_)));
    if !sequence.items.iter().any(is_lazy) {
        return join(m, &arguments[0], &sequence, longest);
    }
    let mut forced = Seq::clone(&sequence);
    let count = count_of(m, &sequence);
    for (position, item) in forced.items.iter_mut().enumerate().filter(|(_, item)| is_lazy(item)) {
        let present = count.exceeds(m, position);
        *item = m.when(present, |m| m.each(item, |_, text| Ok(text.clone())))?.unwrap_or_default();
    }
    join(m, &arguments[0], &forced, longest)
}

/// How many items a list or a tuple has.
pub fn count_of(m: &mut Machine, sequence: &Seq) -> Offset {
    let length = sequence.length.unwrap_or_else(|| size(m, sequence.items.len()));
    Offset::within(m, length, sequence.items.len())
}

/// Joins concrete texts of one class, unless the result would be too long.
pub fn join_concrete(separator: &Value, sequence: &Seq) -> Option<Value> {
    let glue = concrete(separator).filter(|_| sequence.length.is_none())?;
    let length = |item| concrete(item).filter(|_| is_same_class(separator, item)).map(|item| item.len() + glue.len());
    let total = sequence.items.iter().map(length).sum::<Option<usize>>().filter(|&total| total <= LONGEST)?;
    let mut points = Vec::with_capacity(total.saturating_sub(glue.len()));
    for (position, item) in sequence.items.iter().filter_map(concrete).enumerate() {
        points.extend_from_slice(if position > 0 { glue } else { &[] });
        points.extend_from_slice(item);
    }
    Some(like(separator, points))
}

/// Joins the items. An alternative of another class than the separator's is one that no input takes.
fn join(m: &mut Machine, separator: &Value, sequence: &Seq, longest: usize) -> Flow<Value> {
    if let Some(joined) = join_concrete(separator, sequence) {
        return Ok(joined);
    }
    // Joining what was just split is a replacement, whose terms are far smaller.
    if let Some(Origin::Split { arguments, pieces }) = sequence.items.first().and_then(|first| m.text.origin(first))
        && (pieces.length, pieces.items.len()) == (sequence.length, sequence.items.len())
        && pieces.items.iter().zip(&sequence.items).all(|(piece, item)| piece.is_identical(item))
    {
        let [text, old, most] = arguments.clone();
        return replace_in(m, &[text, old, separator.clone(), most]);
    }
    let known_length = |text| concrete(text).map_or(0, <[u32]>::len);
    check_length(m, sequence.items.iter().map(|item| known_length(item) + known_length(separator)).sum())?;
    let (count, glue) = (count_of(m, sequence), Sym::of(m, separator));
    let mut pieces = Vec::new();
    for item in &sequence.items[..count.high] {
        let mut piece: Option<Sym> = None;
        for (guard, text) in item.alternatives().filter(|(_, text)| is_same_class(separator, text)) {
            let text = Sym::of(m, text);
            piece = Some(piece.map_or_else(|| text.clone(), |other| Sym::choose(m, guard, &text, &other)));
        }
        let piece = piece.unwrap_or_else(|| Sym::fixed(m, Vec::new()));
        pieces.push(if pieces.is_empty() { piece } else { Sym::chain(m, &[glue.clone(), piece], usize::MAX) });
    }
    Ok(Sym::chain_first(m, &pieces, count, longest).into_value(m, separator.is_bytes()))
}
