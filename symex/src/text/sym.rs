//! Text as terms, and the ways to move its points by a distance that depends on the input.

use irep::{Interval, TermId};

use super::unicode::Ranges;
use crate::Machine;
use crate::value::Value;

/// A text on the current path. Points past the length are arbitrary.
///
/// Invariant: `least <= length <= points.len()` on that path.
#[derive(Clone, Debug)]
pub struct Sym {
    pub points: Vec<TermId>,
    pub length: TermId,
    pub least: usize,
}

/// An int term with the bounds that it has wherever it matters.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    pub term: TermId,
    pub low: usize,
    pub high: usize,
}

impl Offset {
    pub fn at(m: &mut Machine, position: usize) -> Self {
        Self { term: size(m, position), low: position, high: position }
    }

    /// A term that matters only where it is between 0 and `most`.
    pub fn within(m: &mut Machine, term: TermId, most: usize) -> Self {
        let bounds = m.extent(term);
        let fit = |end: i64| end.clamp(0, most as i64) as usize;
        let low = fit(bounds.low_i64());
        Self { term, low, high: fit(bounds.high_i64()).max(low) }
    }

    /// Where it is at most `position`.
    pub fn at_most(&self, m: &mut Machine, position: usize) -> TermId {
        if position < self.low || position >= self.high {
            return m.terms.bool(position >= self.high);
        }
        let position = size(m, position);
        m.terms.le(self.term, position)
    }

    /// Where it is above `position`.
    pub fn exceeds(&self, m: &mut Machine, position: usize) -> TermId {
        let at_most = self.at_most(m, position);
        m.terms.not(at_most)
    }

    /// The binary digits of its distance from `low`, highest first, each with its weight.
    ///
    /// They come from comparing and subtracting, which suits every theory.
    fn digits(&self, m: &mut Machine) -> Vec<(usize, TermId)> {
        let mut digits = Vec::new();
        let mut rest = self.term;
        let mut weight = (self.high - self.low).checked_ilog2().map_or(0, |power| 1 << power);
        while weight > 0 {
            let (threshold, step) = (size(m, self.low + weight), size(m, weight));
            let is_set = m.terms.le(threshold, rest);
            digits.push((weight, is_set));
            if weight > 1 {
                let less = m.terms.sub(rest, step);
                rest = m.terms.ite(is_set, less, rest);
            }
            weight /= 2;
        }
        digits
    }
}

pub fn size(m: &mut Machine, size: usize) -> TermId {
    m.terms.int(size as i64)
}

/// Makes the term's own interval say what is known of it, so that the bounds outlive the path.
pub fn confine(m: &mut Machine, term: TermId, low: usize, high: usize) -> TermId {
    let interval = m.terms.interval(term);
    if interval.low_i64() >= low as i64 && interval.high_i64() <= high as i64 {
        return term;
    }
    if low >= high { size(m, high) } else { m.terms.clamp(term, &Interval::new(low as i64, high as i64)) }
}

/// Chooses between two points, either of which may not matter.
fn either(m: &mut Machine, guard: TermId, yes: Option<TermId>, no: Option<TermId>) -> Option<TermId> {
    match (yes, no) {
        (Some(yes), Some(no)) => Some(m.terms.ite(guard, yes, no)),
        _ => yes.or(no),
    }
}

/// Up to `count` points from a position on, by a barrel shift.
pub fn points_from(m: &mut Machine, points: &[TermId], start: Offset, count: usize) -> Vec<TermId> {
    let mut points = points[start.low.min(points.len())..].to_vec();
    for (weight, is_set) in start.digits(m) {
        for index in 0..points.len().saturating_sub(weight).min(count + weight - 1) {
            points[index] = m.terms.ite(is_set, points[index + weight], points[index]);
        }
    }
    points.truncate(count);
    points
}

/// The item at a position, by a balanced tree of comparisons. The items must not be empty.
pub fn select(m: &mut Machine, items: &[TermId], position: Offset) -> TermId {
    let high = position.high.min(items.len() - 1);
    if position.low >= high {
        return items[high];
    }
    let middle = position.low.midpoint(high);
    let is_lower = position.at_most(m, middle);
    let lower = select(m, items, Offset { high: middle, ..position });
    let upper = select(m, items, Offset { low: middle + 1, high, ..position });
    m.terms.ite(is_lower, lower, upper)
}

/// The position of the first mark that holds, in the order given, or else `default`.
pub fn first_marked(
    m: &mut Machine,
    marks: impl DoubleEndedIterator<Item = (usize, TermId)>,
    default: TermId,
) -> TermId {
    marks.rev().fold(default, |later, (position, mark)| {
        let position = size(m, position);
        m.terms.ite(mark, position, later)
    })
}

impl Sym {
    pub fn of(m: &mut Machine, text: &Value) -> Self {
        let text = m.sym_text(text);
        let least = Offset::within(m, text.length, text.points.len()).low;
        let mut text = Self { points: text.points.clone(), length: text.length, least };
        text.blank_tail(m);
        text
    }

    /// Fixes the points past the length. Otherwise an automaton has to remember all that decides them.
    fn blank_tail(&mut self, m: &mut Machine) {
        if self.is_fixed() || !m.reads_text() {
            return;
        }
        for position in self.least..self.capacity() {
            let point = self.points[position];
            if m.terms.as_ite(point).is_some() {
                let span = m.terms.span(point);
                let blank = i64::from(b'a').clamp(span.low_i64(), span.high_i64());
                let (present, blank) = (self.has(m, position), m.terms.int(blank));
                self.points[position] = m.terms.ite(present, point, blank);
            }
        }
    }

    pub fn fixed(m: &mut Machine, points: Vec<TermId>) -> Self {
        Self { length: size(m, points.len()), least: points.len(), points }
    }

    pub fn constant(m: &mut Machine, points: &[u32]) -> Self {
        let points = points.iter().map(|&point| m.terms.int(point.into())).collect();
        Self::fixed(m, points)
    }

    pub fn capacity(&self) -> usize {
        self.points.len()
    }

    pub fn is_fixed(&self) -> bool {
        self.least == self.capacity()
    }

    pub fn end(&self) -> Offset {
        Offset { term: self.length, low: self.least, high: self.capacity() }
    }

    /// Where the text has a point at the position.
    pub fn has(&self, m: &mut Machine, position: usize) -> TermId {
        self.end().exceeds(m, position)
    }

    /// For each position, where it has a point inside the class, or outside it.
    pub fn marks(&self, m: &mut Machine, class: &Ranges, inside: bool) -> Vec<TermId> {
        self.marks_by(m, |m, point| {
            let member = class.member(m, point);
            if inside { member } else { m.terms.not(member) }
        })
    }

    /// For each position, where it has a point that passes the test.
    pub fn marks_by(&self, m: &mut Machine, mut test: impl FnMut(&mut Machine, TermId) -> TermId) -> Vec<TermId> {
        let mark = |(position, &point)| {
            let (present, passes) = (self.has(m, position), test(m, point));
            m.terms.and(present, passes)
        };
        self.points.iter().enumerate().map(mark).collect()
    }

    /// The part between two positions, which are in order and within the text.
    pub fn between(&self, m: &mut Machine, start: Offset, end: Offset) -> Self {
        let points = points_from(m, &self.points, start, end.high.saturating_sub(start.low));
        let least = end.low.saturating_sub(start.high).min(points.len());
        let mut part = Self { points, length: m.terms.sub(end.term, start.term), least };
        part.blank_tail(m);
        part
    }

    pub fn choose(m: &mut Machine, guard: TermId, yes: &Self, no: &Self) -> Self {
        if let Some(truth) = m.terms.as_bool(guard) {
            return if truth { yes.clone() } else { no.clone() };
        }
        let point = |index| either(m, guard, yes.points.get(index).copied(), no.points.get(index).copied());
        let points = (0..yes.capacity().max(no.capacity())).filter_map(point).collect();
        Self { points, length: m.terms.ite(guard, yes.length, no.length), least: yes.least.min(no.least) }
    }

    /// The text where the guard holds, and nothing elsewhere.
    pub fn only_if(&self, m: &mut Machine, guard: TermId) -> Self {
        let empty = Self::fixed(m, Vec::new());
        Self::choose(m, guard, self, &empty)
    }

    /// Adds a text at the end, keeping no more than `most` points.
    fn append(&mut self, m: &mut Machine, other: &Self, most: usize) {
        let end = self.end();
        let room = (self.capacity() + other.capacity()).min(most).saturating_sub(end.low);
        let mut moved: Vec<_> = other.points.iter().copied().map(Some).take(room).collect();
        for (weight, is_set) in if moved.is_empty() { Vec::new() } else { end.digits(m) }.into_iter().rev() {
            moved.resize((moved.len() + weight).min(room), None);
            for index in (weight..moved.len()).rev() {
                moved[index] = either(m, is_set, moved[index - weight], moved[index]);
            }
        }
        for (index, point) in moved.into_iter().enumerate() {
            let position = end.low + index;
            let is_own = end.exceeds(m, position);
            let point = either(m, is_own, self.points.get(position).copied(), point);
            match (self.points.get_mut(position), point) {
                (Some(own), Some(point)) => *own = point,
                (_, point) => self.points.extend(point),
            }
        }
        self.points.truncate(most);
        self.length = m.terms.add(self.length, other.length);
        self.least = (self.least + other.least).min(self.capacity());
        self.blank_tail(m);
    }

    /// Puts texts one after another. Points past `most` are left out.
    pub fn chain(m: &mut Machine, parts: &[Self], most: usize) -> Self {
        match parts {
            [] => Self::fixed(m, Vec::new()),
            [only] => only.clone(),
            _ if parts.iter().all(Self::is_fixed) => {
                Self::fixed(m, parts.iter().flat_map(|part| &part.points).copied().take(most).collect())
            }
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let (mut left, right) = (Self::chain(m, left, most), Self::chain(m, right, most));
                left.append(m, &right, most);
                left
            }
        }
    }

    /// Chains the first `count` parts. What follows them is arbitrary, so only the length depends on the count.
    pub fn chain_first(m: &mut Machine, parts: &[Self], count: Offset, most: usize) -> Self {
        let parts = &parts[..count.high.min(parts.len())];
        let mut text = Self::chain(m, parts, most);
        if count.low >= parts.len() {
            return text;
        }
        text.least = parts[..count.low].iter().map(|part| part.least).sum::<usize>().min(text.capacity());
        let width = parts[0].capacity();
        if parts.iter().all(|part| part.is_fixed() && part.capacity() == width) {
            let width = size(m, width);
            text.length = m.terms.mul(count.term, width);
            return text;
        }
        let mut sums = vec![size(m, 0)];
        for part in parts {
            sums.push(m.terms.add(sums[sums.len() - 1], part.length));
        }
        text.length = select(m, &sums, count);
        text
    }

    pub fn into_value(self, m: &mut Machine, is_bytes: bool) -> Value {
        let length = confine(m, self.length, self.least, self.capacity());
        if is_bytes { m.bytes_value(self.points, length) } else { m.str_value(self.points, length) }
    }
}
