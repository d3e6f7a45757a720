//! Slices of tuples, lists, strings and bytes.

use std::rc::Rc;

use irep::{Interval, TermId};

use crate::flow::Flow;
use crate::value::{Seq, Value};
use crate::{Machine, text};

/// The positions that a slice takes: `count` of them, from `start` in steps of `step`.
pub struct Window {
    pub start: TermId,
    pub step: i64,
    pub count: TermId,
    /// A bound on `count`.
    pub capacity: usize,
}

impl Machine<'_> {
    /// Slices an exact sequence. Each part is `None` or exactly an int.
    pub(crate) fn slice(&mut self, source: &Value, start: &Value, stop: &Value, step: &Value) -> Flow<Value> {
        let capacity = self.capacity(source).expect("a sequence has a capacity") as i64;
        let step = match *step {
            Value::None => 1,
            Value::Int(0) => return self.raise("ValueError", "slice step cannot be zero"),
            Value::Int(step) => step.clamp(-capacity - 1, capacity + 1),
            _ => {
                // Every step past the length takes the same items.
                let step = self.int_term(step);
                let step = self.terms.clamp(step, &Interval::new(-capacity - 1, capacity + 1));
                let most = 2 * capacity as usize + 3;
                return self.concretize(&self.int_value(step), most, |m, step| m.slice(source, start, stop, step));
            }
        };
        let length = self.plain_length(source).expect("a sequence has a length");
        let length = self.resolve(length);
        let seq = self.sequence(source);
        let items = match (concrete_window(&length, start, stop, step), seq) {
            // CPython gives back the tuple itself.
            (Some((0, count)), Some(seq))
                if step == 1 && count == seq.items.len() && matches!(source, Value::Tuple(_)) =>
            {
                return Ok(source.clone());
            }
            (Some((start, count)), Some(seq)) => {
                Seq::of((0..count as i64).map(|index| seq.items[(start + index * step) as usize].clone()).collect())
            }
            (Some((start, count)), None) if source.is_concrete() => {
                return Ok(text::slice_concrete(source, start, step, count));
            }
            (_, seq) => {
                let window = self.window(&length, capacity, [start, stop], step);
                let Some(seq) = seq else { return Ok(text::slice(self, source, &window)) };
                self.take_window(&seq, &window)
            }
        };
        Ok(if matches!(source, Value::Tuple(_)) { Value::Tuple(Rc::new(items)) } else { self.new_list(items) })
    }

    /// A bound on the length of an exact sequence, or on the positions of a table.
    pub fn capacity(&mut self, value: &Value) -> Option<usize> {
        match value {
            Value::Str(text) | Value::Bytes(text) => Some(text.points.len()),
            Value::SymStr(_) | Value::SymBytes(_) => Some(self.sym_text(value).points.len()),
            Value::Object(table) if table.class().is_table() => Some(self.read_table(table, |table| table.positions())),
            _ => self.sequence(value).map(|seq| seq.items.len()),
        }
    }

    fn window(&mut self, length: &Value, capacity: i64, ends: [&Value; 2], step: i64) -> Window {
        let (length, zero) = (self.int_term(length), self.terms.int(0));
        let floor = self.terms.int(if step > 0 { 0 } else { -1 });
        let ceiling = self.terms.add(length, floor);
        let defaults = if step > 0 { [floor, ceiling] } else { [ceiling, floor] };
        let [start, stop] = [0, 1].map(|which| {
            if matches!(ends[which], Value::None) {
                return defaults[which];
            }
            let end = self.int_term(ends[which]);
            let end = self.simplify(end);
            let (is_negative, wrapped) = (self.terms.lt(end, zero), self.terms.add(end, length));
            let (is_negative, from_end, from_start) =
                (self.settle(is_negative), self.ordered(wrapped, floor).1, self.ordered(end, ceiling).0);
            let end = self.terms.ite(is_negative, from_end, from_start);
            self.terms.clamp(end, &Interval::new(if step > 0 { 0 } else { -1 }, capacity))
        });
        let (from, to) = if step > 0 { (start, stop) } else { (stop, start) };
        let to = self.ordered(from, to).1;
        let (span, stride, slack) =
            (self.terms.sub(to, from), self.terms.int(step.abs()), self.terms.int(step.abs() - 1));
        let padded = self.terms.add(span, slack);
        let count = self.terms.floor_div(padded, stride);
        let room = capacity - self.extent(from).low_i64().clamp(0, capacity);
        let capacity = self.extent(count).high_i64().clamp(0, (room + step.abs() - 1) / step.abs());
        Window { start, step, count: self.terms.clamp(count, &Interval::new(0, capacity)), capacity: capacity as usize }
    }

    /// The lesser and the greater of two ints.
    fn ordered(&mut self, a: TermId, b: TermId) -> (TermId, TermId) {
        let (ascends, descends) = (self.terms.le(a, b), self.terms.le(b, a));
        match (self.decide(ascends), self.decide(descends)) {
            (Some(true), _) | (_, Some(false)) => (a, b),
            (Some(false), _) | (_, Some(true)) => (b, a),
            (None, None) => (self.terms.min(a, b), self.terms.max(a, b)),
        }
    }

    fn take_window(&mut self, seq: &Seq, window: &Window) -> Seq {
        let mut items = Vec::with_capacity(window.capacity);
        for index in 0..window.capacity as i64 {
            let offset = self.terms.int(index * window.step);
            let position = self.terms.add(window.start, offset);
            items.push(self.item_at(seq, position));
        }
        self.new_sequence(items, window.count)
    }
}

/// The start and the count of a slice in which nothing is symbolic.
fn concrete_window(length: &Value, start: &Value, stop: &Value, step: i64) -> Option<(i64, usize)> {
    let Value::Int(length) = *length else { return None };
    let (floor, ceiling) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let place = |end: &Value, default: i64| match *end {
        Value::None => Some(default),
        Value::Int(end) if end < 0 => Some((end + length).max(floor)),
        Value::Int(end) => Some(end.min(ceiling)),
        _ => None,
    };
    let (first, last) = if step > 0 { (floor, ceiling) } else { (ceiling, floor) };
    let (start, stop) = (place(start, first)?, place(stop, last)?);
    let span = ((stop - start) * step.signum()).max(0);
    Some((start, span.unsigned_abs().div_ceil(step.unsigned_abs()) as usize))
}
