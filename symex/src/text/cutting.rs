//! Strips the ends of a text, and splits it into pieces.

use irep::TermId;

use super::memory::Origin;
use super::search::{matches, occurrences};
use super::sym::{Offset, Sym, confine, first_marked, select, size};
use super::unicode::{ASCII_LINE_BREAK, LINE_BREAK, Ranges, is_char, spaces};
use super::{concrete, is_true, like};
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Seq, Value};

pub fn strip_ends(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (value, chars, left, right) = (&arguments[0], &arguments[1], is_true(&arguments[2]), is_true(&arguments[3]));
    if let (Some(points), true) = (concrete(value), chars.is_concrete()) {
        let class = spaces(value);
        let is_kept = |point: &u32| !concrete(chars).map_or_else(|| class.has(*point), |chars| chars.contains(point));
        let end = if right { points.iter().rposition(is_kept).map_or(0, |last| last + 1) } else { points.len() };
        let start = if left { points[..end].iter().position(is_kept).unwrap_or(end) } else { 0 };
        return Ok(if end - start == points.len() { value.clone() } else { like(value, &points[start..end]) });
    }
    let text = Sym::of(m, value);
    let kept = match (chars, concrete(chars)) {
        (Value::None, _) => text.marks(m, spaces(value), false),
        (_, Some(chars)) => text.marks(m, &Ranges::class(chars.iter().map(|&point| (point, point))), false),
        _ => {
            let chars = Sym::of(m, chars);
            text.marks_by(m, |m, point| {
                let same = chars.marks_by(m, |m, stripped| m.terms.eq(point, stripped));
                let is_stripped = m.terms.any(&same);
                m.terms.not(is_stripped)
            })
        }
    };
    let (mut start, mut end) = (Offset::at(m, 0), text.end());
    if right {
        let last = first_marked(m, kept.iter().enumerate().rev().map(|(index, &mark)| (index + 1, mark)), start.term);
        end = Offset::within(m, last, text.capacity());
    }
    if left {
        let first = first_marked(m, kept.into_iter().enumerate(), if right { start.term } else { end.term });
        start = Offset::within(m, first, text.capacity());
    }
    Ok(text.between(m, start, end).into_value(m, value.is_bytes()))
}

pub fn split_at(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (value, separator) = (&arguments[0], &arguments[1]);
    if let (Some(points), true, &Value::Int(most)) = (concrete(value), separator.is_concrete(), &arguments[2]) {
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        let pieces = match concrete(separator) {
            Some(separator) => plain_fields(points, separator, most),
            None => plain_words(points, spaces(value), most),
        };
        return Ok(list_of(m, value, pieces));
    }
    let (mut pieces, most) = (Pieces::new(m, value), m.int_term(&arguments[2]));
    if matches!(separator, Value::None) {
        pieces.cut_words(m, spaces(value), most);
    } else {
        let mut separator = Sym::of(m, separator);
        separator.least = separator.least.max(1);
        pieces.cut_fields(m, &separator, most);
    }
    let list = pieces.into_list(m);
    if let Some(pieces) = m.sequence(&list).filter(|_| !matches!(separator, Value::None))
        && let Some(first) = pieces.items.first().cloned()
    {
        let arguments = [value.clone(), separator.clone(), arguments[2].clone()];
        m.text.remember(&first, Origin::Split { arguments, pieces });
    }
    Ok(list)
}

pub fn split_lines(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let value = &arguments[0];
    let breaks: &Ranges = if value.is_bytes() { &ASCII_LINE_BREAK } else { &LINE_BREAK };
    if let (Some(points), &Value::Bool(keep_ends)) = (concrete(value), &arguments[1]) {
        return Ok(list_of(m, value, plain_lines(points, breaks, keep_ends)));
    }
    let (mut pieces, keep_ends) = (Pieces::new(m, value), m.bool_term(&arguments[1]));
    pieces.cut_lines(m, breaks, keep_ends);
    Ok(pieces.into_list(m))
}

fn list_of(m: &mut Machine, model: &Value, pieces: Vec<&[u32]>) -> Value {
    m.new_list(Seq::of(pieces.into_iter().map(|piece| like(model, piece)).collect()))
}

fn plain_fields<'a>(text: &'a [u32], separator: &[u32], most: usize) -> Vec<&'a [u32]> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for found in occurrences(text, separator).take(most) {
        pieces.push(&text[start..found]);
        start = found + separator.len();
    }
    pieces.push(&text[start..]);
    pieces
}

fn plain_words<'a>(mut rest: &'a [u32], spaces: &Ranges, most: usize) -> Vec<&'a [u32]> {
    let mut pieces = Vec::new();
    while let Some(start) = rest.iter().position(|&point| !spaces.has(point)) {
        rest = &rest[start..];
        let end = rest.iter().position(|&point| spaces.has(point)).filter(|_| pieces.len() < most);
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        pieces.push(word);
        rest = after;
    }
    pieces
}

fn plain_lines<'a>(mut rest: &'a [u32], breaks: &Ranges, keep_ends: bool) -> Vec<&'a [u32]> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let end = rest.iter().position(|&point| breaks.has(point)).unwrap_or(rest.len());
        let next = (end + if rest[end..].starts_with(&[13, 10]) { 2 } else { 1 }).min(rest.len());
        pieces.push(&rest[..if keep_ends { next } else { end }]);
        rest = &rest[next..];
    }
    pieces
}

/// The pieces of a symbolic text, cut from the left. Each is described as if all those before it exist.
struct Pieces {
    text: Sym,
    is_bytes: bool,
    items: Vec<Value>,
    count: TermId,
    /// Where every piece so far exists.
    alive: TermId,
}

impl Pieces {
    fn new(m: &mut Machine, value: &Value) -> Self {
        let (text, count) = (Sym::of(m, value), size(m, 0));
        Self { text, is_bytes: value.is_bytes(), items: Vec::new(), count, alive: TermId::TRUE }
    }

    /// Makes a condition necessary for further pieces, and tells whether there can be any.
    fn require(&mut self, m: &mut Machine, condition: TermId) -> bool {
        self.alive = m.terms.and(self.alive, condition);
        self.alive != TermId::FALSE
    }

    fn push(&mut self, m: &mut Machine, start: Offset, end: Offset, least: usize) {
        let mut piece = self.text.between(m, start, end);
        piece.least = piece.least.max(least).min(piece.capacity());
        self.items.push(piece.into_value(m, self.is_bytes));
        let count = size(m, self.items.len());
        self.count = m.terms.ite(self.alive, count, self.count);
    }

    /// Whether `allowed` and some mark holds from a position on; and the first such position, or else the text's end.
    fn next(&self, m: &mut Machine, marks: &[TermId], from: Offset, allowed: TermId) -> (TermId, Offset) {
        let mut later = Vec::new();
        for (position, &mark) in marks.iter().enumerate().skip(from.low) {
            let conditions = [allowed, from.at_most(m, position), mark];
            later.push(m.terms.all(&conditions));
        }
        let first = first_marked(m, (from.low..marks.len()).zip(later.iter().copied()), self.text.length);
        (m.terms.any(&later), self.position(m, first, from.low))
    }

    fn position(&self, m: &mut Machine, term: TermId, least: usize) -> Offset {
        let offset = Offset::within(m, term, self.text.capacity());
        Offset { term, low: offset.low.max(least), high: offset.high.max(least) }
    }

    /// Where `most` lets another cut be made.
    fn may_cut(&self, m: &mut Machine, most: TermId) -> TermId {
        let (zero, made) = (size(m, 0), size(m, self.items.len()));
        let cases = [m.terms.lt(most, zero), m.terms.lt(made, most)];
        m.terms.any(&cases)
    }

    fn cut_fields(&mut self, m: &mut Machine, separator: &Sym, most: TermId) {
        let marks = matches(m, &self.text, separator, self.text.end());
        let mut start = Offset::at(m, 0);
        loop {
            let allowed = self.may_cut(m, most);
            let (found, end) = self.next(m, &marks, start, allowed);
            self.push(m, start, end, 0);
            if !self.require(m, found) {
                return;
            }
            let after = m.terms.add(end.term, separator.length);
            start = self.position(m, after, end.low + separator.least);
        }
    }

    fn cut_words(&mut self, m: &mut Machine, spaces: &Ranges, most: TermId) {
        let (blanks, letters) = (self.text.marks(m, spaces, true), self.text.marks(m, spaces, false));
        let mut from = Offset::at(m, 0);
        loop {
            let (found, start) = self.next(m, &letters, from, TermId::TRUE);
            if !self.require(m, found) {
                return;
            }
            let allowed = self.may_cut(m, most);
            let (found, end) = self.next(m, &blanks, start, allowed);
            self.push(m, start, end, 1);
            if !self.require(m, found) {
                return;
            }
            // Another word starts after at least one letter and one blank.
            from = self.position(m, end.term, end.low.max(start.low + 1) + 1);
        }
    }

    fn cut_lines(&mut self, m: &mut Machine, breaks: &Ranges, keep_ends: TermId) {
        let ends = self.text.marks(m, breaks, true);
        let returns = self.text.marks_by(m, |m, point| is_char(m, point, '\r'));
        let feeds = self.text.marks_by(m, |m, point| is_char(m, point, '\n'));
        let mut next_starts = Vec::new();
        for (position, &is_return) in returns.iter().enumerate() {
            let is_pair = m.terms.and(is_return, feeds.get(position + 1).copied().unwrap_or(TermId::FALSE));
            let (short, long) = (size(m, position + 1), size(m, position + 2));
            next_starts.push(m.terms.ite(is_pair, long, short));
        }
        let mut start = Offset::at(m, 0);
        loop {
            let has_more = m.terms.lt(start.term, self.text.length);
            if start.low >= self.text.capacity() || !self.require(m, has_more) {
                return;
            }
            let (found, end) = self.next(m, &ends, start, TermId::TRUE);
            let after = select(m, &next_starts, end);
            let after = m.terms.ite(found, after, self.text.length);
            let kept = m.terms.ite(keep_ends, after, end.term);
            let kept = self.position(m, kept, start.low);
            self.push(m, start, kept, 0);
            start = self.position(m, after, start.low + 1);
        }
    }

    fn into_list(self, m: &mut Machine) -> Value {
        let count = confine(m, self.count, 0, self.items.len());
        let is_full = m.terms.as_i64(count) == Some(self.items.len() as i64);
        m.new_list(Seq { items: self.items, length: (!is_full).then_some(count) })
    }
}
