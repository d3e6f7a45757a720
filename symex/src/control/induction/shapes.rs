//! The values that a place can hold, as coarse as a fresh value for it needs: their kinds, and the signs of ints.

use irep::{Interval, Path, Sort, TermId};

use super::Refusal;
use super::system::Part;
use crate::Machine;
use crate::heap::Overlay;
use crate::open::{Array, Column, OpenText, points};
use crate::value::Value;

/// A text that gets longer than this, or keeps getting longer, is open.
const LONGEST_TEXT: i64 = 32;
const MOST_GROWTH: u32 = 2;

#[derive(Clone)]
pub(super) enum Shape {
    /// The value that it had on entry.
    Same(Value),
    /// No value is of two of them.
    Kinds(Vec<Kind>),
}

#[derive(Clone)]
pub(super) enum Kind {
    /// A value that is nothing but its identity.
    Exact(Value),
    Bool,
    Int(Interval),
    Float,
    /// With no greatest length it is open.
    Text {
        is_bytes: bool,
        lengths: Interval,
        growth: u32,
    },
    Tuple(Vec<Shape>),
    Method(Value, Box<Shape>),
}

/// The state before a loop or a recursion.
pub(super) struct Entry<'e> {
    pub path: &'e Path,
    pub overlay: &'e Overlay,
}

/// The variables of fresh values, in order.
#[derive(Default)]
pub(super) struct Fresh {
    pub variables: Vec<Part>,
    pub details: Vec<TermId>,
}

/// An interval that holds both. Its ends can move only a few times.
pub(super) fn widened(old: &Interval, new: &Interval) -> Interval {
    let hull = old.hull(new);
    let low = if hull.least() == old.least() {
        old.low()
    } else {
        [1, 0, -1].into_iter().find(|&low| hull.low_i64() >= low).map(Into::into)
    };
    // Solvers need the width of what a mask keeps, as in a checksum.
    let is_mask =
        hull.greatest().and_then(|high| high.plus(1).exact_log2()).is_some_and(|it| matches!(it, 8 | 16 | 32 | 64));
    Interval::between(low, hull.high().filter(|_| is_mask || hull.greatest() == old.greatest()))
}

impl Machine<'_> {
    /// Makes a shape hold a value that is seen on `path`. Tells whether it had to change.
    pub(super) fn widen(
        &mut self,
        shape: &mut Shape,
        value: &Value,
        path: &Path,
        entry: &Entry,
    ) -> Result<bool, Refusal> {
        let mut has_changed = false;
        if let Shape::Same(first) = shape {
            if first.is_identical(value) {
                return Ok(false);
            }
            let possible = self.possible_on(first, entry.path);
            let kinds = possible.iter().map(|(_, it)| self.kind_of(it, entry.path, entry, true));
            (*shape, has_changed) = (Shape::Kinds(kinds.collect::<Result<_, _>>()?), true);
        }
        let Shape::Kinds(kinds) = shape else { unreachable!("it was just replaced") };
        for (_, value) in self.possible_on(value, path) {
            has_changed |= match kinds.iter().position(|kind| self.is_of(kind, &value)) {
                Some(index) => self.widen_kind(&mut kinds[index], &value, path, entry)?,
                None => {
                    kinds.push(self.kind_of(&value, path, entry, false)?);
                    true
                }
            };
        }
        Ok(has_changed)
    }

    fn possible_on(&self, value: &Value, path: &Path) -> Vec<(TermId, Value)> {
        let possible = value.alternatives().filter(|(guard, _)| path.decide(&self.terms, *guard) != Some(false));
        possible.map(|(guard, it)| (guard, it.clone())).collect()
    }

    /// The parts of a value that `is_first` may stay as they are, since it was there on entry.
    fn kind_of(&mut self, value: &Value, path: &Path, entry: &Entry, is_first: bool) -> Result<Kind, Refusal> {
        let part = |m: &mut Self, part: &Value| {
            let mut shape = if is_first { Shape::Same(part.clone()) } else { Shape::Kinds(Vec::new()) };
            m.widen(&mut shape, part, path, entry).map(|_| shape)
        };
        Ok(match value {
            _ if value.is_bool() => Kind::Bool,
            _ if value.is_integer() => Kind::Int(self.bounds_on(value, path)),
            _ if value.is_float() => Kind::Float,
            _ if let Some(is_bytes) = self.text_kind(value) => {
                Kind::Text { is_bytes, lengths: self.lengths_on(value, path), growth: 0 }
            }
            Value::Tuple(seq) if seq.length.is_none() && seq.items.len() <= LONGEST_TEXT as usize => {
                Kind::Tuple(seq.items.iter().map(|item| part(self, item)).collect::<Result<_, _>>()?)
            }
            Value::Tuple(_) => return Refusal::of("changes a tuple whose length is not small and fixed"),
            Value::Lazy(_) => return Refusal::of("keeps a hash"),
            Value::Method(it) => Kind::Method(it.function.clone(), Box::new(part(self, &it.receiver)?)),
            Value::Object(object) if entry.overlay.contents(object).is_none() => {
                return Refusal::of(format!("makes a new '{}' object and keeps it", self.class_name_of(value)));
            }
            _ => Kind::Exact(value.clone()),
        })
    }

    fn bounds_on(&mut self, number: &Value, path: &Path) -> Interval {
        let term = self.int_term(number);
        path.bounds(&self.terms, term)
    }

    fn lengths_on(&mut self, text: &Value, path: &Path) -> Interval {
        let Some(length) = self.plain_length(text) else { return Interval::at_least(0.into()) };
        let (bounds, capacity) = (self.bounds_on(&length, path), self.capacity_of(text));
        let high = capacity.map(|it| it.min(bounds.high_i64()).max(0)).filter(|&high| high <= LONGEST_TEXT);
        Interval::between(Some(bounds.low_i64().clamp(0, high.unwrap_or(1)).into()), high.map(Into::into))
    }

    fn capacity_of(&mut self, text: &Value) -> Option<i64> {
        (!matches!(text, Value::Lazy(_))).then(|| self.whole_text(text).points.len() as i64)
    }

    fn is_of(&self, kind: &Kind, value: &Value) -> bool {
        match (kind, value) {
            (Kind::Exact(known), _) => known.is_identical(value),
            (Kind::Bool, _) => value.is_bool(),
            (Kind::Int(_), _) => value.is_integer() && !value.is_bool(),
            (Kind::Float, _) => value.is_float(),
            (Kind::Text { is_bytes, .. }, _) => self.text_kind(value) == Some(*is_bytes),
            (Kind::Tuple(parts), Value::Tuple(seq)) => seq.length.is_none() && seq.items.len() == parts.len(),
            (Kind::Method(function, _), Value::Method(method)) => function.is_identical(&method.function),
            _ => false,
        }
    }

    fn widen_kind(&mut self, kind: &mut Kind, value: &Value, path: &Path, entry: &Entry) -> Result<bool, Refusal> {
        Ok(match (kind, value) {
            (Kind::Int(range), _) => {
                let wider = widened(range, &self.bounds_on(value, path));
                std::mem::replace(range, wider) != *range
            }
            (Kind::Text { lengths, growth, .. }, _) => {
                let seen = self.lengths_on(value, path);
                let wider = if *growth < MOST_GROWTH { lengths.hull(&seen) } else { widened(lengths, &seen) };
                let wider = wider.intersect(&Interval::at_least(0.into())).expect("a length is not negative");
                *growth += u32::from(wider != *lengths);
                std::mem::replace(lengths, wider) != *lengths
            }
            (Kind::Tuple(parts), Value::Tuple(seq)) => {
                let mut pairs = parts.iter_mut().zip(&seq.items);
                pairs.try_fold(false, |so_far, (part, item)| Ok(so_far | self.widen(part, item, path, entry)?))?
            }
            (Kind::Method(_, receiver), Value::Method(it)) => self.widen(receiver, &it.receiver, path, entry)?,
            _ => false,
        })
    }

    /// Any value of a shape.
    pub(super) fn any_of_shape(&mut self, shape: &Shape, fresh: &mut Fresh) -> Value {
        let kinds = match shape {
            Shape::Same(value) => return value.clone(),
            Shape::Kinds(kinds) => kinds,
        };
        let (mut alternatives, mut rest) = (Vec::new(), TermId::TRUE);
        for (index, kind) in kinds.iter().enumerate() {
            let mut guard = rest;
            if index + 1 < kinds.len() {
                let is_it = self.terms.var_bool();
                fresh.variables.push(Part::Scalar(is_it));
                (guard, rest) = (self.terms.and(rest, is_it), self.terms.and(rest, self.terms.not(is_it)));
            }
            alternatives.push((guard, self.any_of_kind(kind, fresh)));
        }
        // Tuples of any lengths are one alternative of a union.
        if kinds.iter().filter(|kind| matches!(kind, Kind::Tuple(_))).count() > 1 {
            let last = alternatives.pop().expect("there are several").1;
            return self.select(&alternatives, &last);
        }
        Value::union(alternatives)
    }

    fn any_of_kind(&mut self, kind: &Kind, fresh: &mut Fresh) -> Value {
        let mut scalar = |term: TermId| {
            fresh.variables.push(Part::Scalar(term));
            term
        };
        match kind {
            Kind::Exact(value) => value.clone(),
            Kind::Bool => Value::SymBool(scalar(self.terms.var_bool())),
            Kind::Int(range) => {
                let number = scalar(self.terms.var_int(range.clone()));
                self.int_value(number)
            }
            Kind::Float => {
                let number = scalar(self.terms.var_float());
                self.any_float_object(number)
            }
            &Kind::Text { is_bytes, ref lengths, .. } => {
                let length = scalar(self.terms.var_int(lengths.clone()));
                if lengths.greatest().is_none() {
                    let text = self.any_text(is_bytes, length);
                    fresh.variables.push(Part::Array(text.points));
                    return text.value();
                }
                let all: Vec<_> =
                    (0..lengths.high_i64()).map(|_| scalar(self.terms.var_int(points(is_bytes)))).collect();
                fresh.details.extend(&all);
                if is_bytes { self.bytes_value(all, length) } else { self.str_value(all, length) }
            }
            Kind::Tuple(parts) => Value::tuple(parts.iter().map(|part| self.any_of_shape(part, fresh)).collect()),
            Kind::Method(function, receiver) => Value::method(function.clone(), self.any_of_shape(receiver, fresh)),
        }
    }

    /// Adds what the variables of [`Self::any_of_shape`] must be for it to give a value that the shape holds.
    ///
    /// The value counts only where `guard` holds. Elsewhere each variable gets something from its own range.
    pub(super) fn take_apart(&mut self, shape: &Shape, value: Option<(TermId, &Value)>, parts: &mut Vec<Part>) {
        let Shape::Kinds(kinds) = shape else { return };
        for (index, kind) in kinds.iter().enumerate() {
            let found = value.and_then(|(outer, value)| {
                let (guard, it) = value.alternatives().find(|(_, it)| self.is_of(kind, it))?;
                Some((self.terms.and(outer, guard), it))
            });
            if index + 1 < kinds.len() {
                parts.push(Part::Scalar(found.map_or(TermId::FALSE, |(guard, _)| guard)));
            }
            self.take_kind_apart(kind, found, parts);
        }
    }

    fn take_kind_apart(&mut self, kind: &Kind, value: Option<(TermId, &Value)>, parts: &mut Vec<Part>) {
        let (guard, value) = (value.map_or(TermId::FALSE, |it| it.0), value.map(|it| it.1));
        let within = |m: &mut Self, term: Option<TermId>, range: &Interval| {
            let filler = m.terms.whole(&range.nearest(&0.into()));
            Part::Scalar(term.map_or(filler, |term| m.terms.ite(guard, term, filler)))
        };
        match kind {
            Kind::Exact(_) => {}
            Kind::Bool => parts.push(Part::Scalar(value.map_or(TermId::FALSE, |it| self.bool_term(it)))),
            Kind::Int(range) => {
                let term = value.map(|it| self.int_term(it));
                parts.push(within(self, term, range));
            }
            Kind::Float => parts.push(Part::Scalar(self.float_term(value.unwrap_or(&Value::Float(0.0))))),
            Kind::Text { lengths, .. } if lengths.greatest().is_none() => {
                let text: OpenText = self.as_open_text(value.unwrap_or(&Value::str("")));
                parts.extend([within(self, Some(text.length), lengths), Part::Array(text.points)]);
            }
            &Kind::Text { is_bytes, ref lengths, .. } => {
                // A lazy text of this kind is in an alternative that the path rules out.
                let text = value.filter(|it| !matches!(it, Value::Lazy(_))).map(|it| self.whole_text(it));
                parts.push(within(self, text.as_ref().map(|text| text.length), lengths));
                for index in 0..lengths.high_i64() as usize {
                    let point = text.as_ref().and_then(|text| text.points.get(index));
                    let point = point.map(|&point| self.terms.clamp(point, &points(is_bytes)));
                    parts.push(within(self, point, &points(is_bytes)));
                }
            }
            Kind::Tuple(shapes) => {
                for (index, shape) in shapes.iter().enumerate() {
                    let item = if let Some(Value::Tuple(seq)) = value { seq.items.get(index) } else { None };
                    self.take_apart(shape, item.map(|item| (guard, item)), parts);
                }
            }
            Kind::Method(_, shape) => {
                let receiver = if let Some(Value::Method(it)) = value { Some((guard, &it.receiver)) } else { None };
                self.take_apart(shape, receiver, parts);
            }
        }
    }

    /// A column of the same kind whose arrays are constant.
    pub(crate) fn plain_column(&mut self, like: &Column) -> Column {
        match like {
            Column::Of(leaf, _, range) => {
                let item = match leaf.sort() {
                    Sort::Bool => TermId::FALSE,
                    Sort::Int => self.terms.whole(&range.nearest(&0.into())),
                    Sort::Float => self.terms.float(0.0),
                };
                Column::Of(*leaf, self.add_array(Array::Listed(vec![item])), range.clone())
            }
            Column::Tuples(parts) => Column::Tuples(parts.iter().map(|part| self.plain_column(part)).collect()),
            Column::Empty | Column::Unknown => like.clone(),
        }
    }

    /// Adds the arrays that a column has in the places where `like` has some.
    pub(super) fn take_column_apart(&mut self, like: &Column, column: &Column, parts: &mut Vec<Part>) {
        match (like, column) {
            (Column::Empty | Column::Unknown, _) => {}
            (Column::Of(..), Column::Of(_, array, _)) => parts.push(Part::Array(*array)),
            (Column::Tuples(likes), Column::Tuples(columns)) => {
                likes.iter().zip(columns).for_each(|(like, column)| self.take_column_apart(like, column, parts));
            }
            _ => {
                let plain = self.plain_column(like);
                self.take_column_apart(like, &plain, parts);
            }
        }
    }
}

/// A column whose kind holds the items of both. It has the arrays of the first where it can.
pub(super) fn widened_column(old: &Column, new: &Column) -> Column {
    match (old, new) {
        (Column::Empty, only) | (only, Column::Empty) => only.clone(),
        (Column::Of(leaf, array, range), Column::Of(other, _, more)) if leaf == other => {
            Column::Of(*leaf, *array, widened(range, more))
        }
        (Column::Tuples(old), Column::Tuples(new)) if old.len() == new.len() => {
            Column::Tuples(old.iter().zip(new).map(|(old, new)| widened_column(old, new)).collect())
        }
        _ => Column::Unknown,
    }
}
