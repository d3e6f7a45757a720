//! Iteration. A step gives an item, skips or is done, so that positions stay concrete whatever the input.

use std::mem;
use std::rc::Rc;

use irep::{Reason, TermId};

use super::Resumption;
use super::unwind::{ITERATION_LIMIT, is_checkpoint};
use crate::Machine;
use crate::code::Origin;
use crate::flow::{Flow, Results, Split};
use crate::heap::{Contents, Payload, Ref};
use crate::objects::ClassId;
use crate::queries::SIZE_LIMIT;
use crate::value::{Marker, Seq, Text, Value};

/// The state of an iterator over a sequence or a range.
#[derive(Clone)]
pub(crate) struct Cursor {
    /// The sequence, or the end of the range.
    pub source: Value,
    /// The next index, or the range's next item.
    pub(super) position: Value,
    pub(super) step: Value,
    /// False once a list's iterator is done. It stays done though the list grows.
    pub(super) is_live: TermId,
}

/// The outcome of a step.
pub(crate) struct Step {
    pub goes_on: TermId,
    /// Where it goes on: whether there is an item.
    pub has_item: TermId,
    pub item: Value,
}

fn is_done(value: &Value) -> bool {
    matches!(value, Value::Marker(Marker::Done))
}

fn is_skip(value: &Value) -> bool {
    matches!(value, Value::Marker(Marker::Skip))
}

impl Machine<'_> {
    /// The builtin `iter`.
    pub fn iterate(&mut self, iterable: &Value) -> Flow<Value> {
        self.each(iterable, |m, iterable| {
            let iterator = m.try_iterate(iterable)?;
            m.or_else(iterator, |m| m.raise_about(iterable, "object is not iterable"))
        })
    }

    /// An iterator over a value that is no union, or unbound if it has none.
    pub(crate) fn try_iterate(&mut self, iterable: &Value) -> Flow<Value> {
        let names = self.names.clone();
        let over = |source: &Value| Cursor {
            source: source.clone(),
            position: Value::Int(0),
            step: Value::Int(1),
            is_live: TermId::TRUE,
        };
        let (class, cursor) = match (self.class_of(iterable), iterable) {
            (ClassId::LIST, _) => (ClassId::LIST_ITERATOR, over(iterable)),
            (ClassId::TUPLE, _) => (ClassId::TUPLE_ITERATOR, over(iterable)),
            (ClassId::STR, _) => (ClassId::STR_ITERATOR, over(iterable)),
            (ClassId::BYTES, _) => (ClassId::BYTES_ITERATOR, over(iterable)),
            (ClassId::RANGE, Value::Object(range)) => {
                let [position, source, step] =
                    [&names.range_start, &names.range_stop, &names.range_step].map(|name| self.slot(range, name));
                (ClassId::RANGE_ITERATOR, Cursor { source, position, step, is_live: TermId::TRUE })
            }
            (ClassId::DICT, Value::Object(dict)) => return Ok(self.new_walk(ClassId::DICT_KEY_ITERATOR, dict)),
            (class, _) if class == ClassId::GENERATOR || class.is_cursor() => return Ok(iterable.clone()),
            (class, _) => {
                let method = self.lookup(class, &names.iter)?;
                return self.split(&method, |m, method| m.iterate_by(iterable, method));
            }
        };
        Ok(Value::Object(self.allocate(class, Contents::of(Payload::Cursor(Box::new(cursor))))))
    }

    fn iterate_by(&mut self, iterable: &Value, method: &Value) -> Flow<Value> {
        let names = self.names.clone();
        match method {
            Value::None => Ok(Value::Unbound),
            Value::Unbound if self.lookup(self.class_of(iterable), &names.getitem)?.is_unbound() => Ok(Value::Unbound),
            Value::Unbound => self.call_model("_builtins.iterators", "iterator", std::slice::from_ref(iterable)),
            _ => {
                let iterator = self.call_special(method, iterable, &[])?;
                self.split(&iterator, |m, iterator| {
                    let class = m.class_of(iterator);
                    if class == ClassId::GENERATOR || class.is_cursor() || !m.lookup(class, &names.next)?.is_unbound() {
                        return Ok(iterator.clone());
                    }
                    m.reject(&[iterator], &format!("iter() returned non-iterator of type '{}'", m.class(class).name))
                })
            }
        }
    }

    /// An item or `DONE` from one of the engine's own iterators, when nothing about the step is symbolic.
    #[inline]
    pub(crate) fn quick_step(&mut self, iterator: &Value) -> Option<Value> {
        let Value::Object(object) = iterator else { return None };
        if object.class() == ClassId::RANGE_ITERATOR {
            return self.with_cursor(object, |cursor| {
                let (Value::Int(next), &Value::Int(stop), &Value::Int(step)) =
                    (&mut cursor.position, &cursor.source, &cursor.step)
                else {
                    return None;
                };
                let has_item = if step > 0 { *next < stop } else { *next > stop };
                Some(if has_item { Value::Int(mem::replace(next, next.checked_add(step)?)) } else { Value::DONE })
            });
        }
        if object.class().is_walk() {
            return self.quick_walk(object);
        }
        if !object.class().is_cursor() {
            return None;
        }
        let item = self.read(object, |contents| {
            let Payload::Cursor(cursor) = &contents.payload else { return None };
            let (&Value::Int(index), TermId::TRUE) = (&cursor.position, cursor.is_live) else { return None };
            let of_sequence = |seq: &Seq| seq.length.is_none().then(|| seq.items.get(index as usize).map(Value::copy));
            match &cursor.source {
                Value::Tuple(seq) => of_sequence(seq),
                Value::Object(list) => {
                    self.read(list, |list| if let Payload::List(seq) = &list.payload { of_sequence(seq) } else { None })
                }
                Value::Str(text) => Some(text.points.get(index as usize).map(|&point| Value::Str(Text::new([point])))),
                Value::Bytes(text) => Some(text.points.get(index as usize).map(|&byte| Value::Int(i64::from(byte)))),
                _ => None,
            }
        })?;
        self.with_cursor(object, |cursor| {
            match (&item, &mut cursor.position) {
                (Some(_), Value::Int(index)) => *index += 1,
                _ => cursor.is_live = TermId::FALSE,
            }
            Some(item.unwrap_or(Value::DONE))
        })
    }

    /// Whether [`Self::quick_step`] will give an item of a range, a list or a tuple.
    pub(crate) fn has_quick_item(&self, iterator: &Value) -> bool {
        let Value::Object(object) = iterator else { return false };
        self.read(object, |contents| {
            let Payload::Cursor(cursor) = &contents.payload else { return false };
            let (&Value::Int(next), &Value::Int(step), TermId::TRUE) = (&cursor.position, &cursor.step, cursor.is_live)
            else {
                return false;
            };
            let is_inside = |seq: &Seq| seq.length.is_none() && (next as usize) < seq.items.len();
            match &cursor.source {
                Value::Int(stop) => {
                    next.checked_add(step).is_some() && if step > 0 { next < *stop } else { next > *stop }
                }
                Value::Tuple(seq) => is_inside(seq),
                Value::Object(list) => {
                    self.read(list, |list| matches!(&list.payload, Payload::List(seq) if is_inside(seq)))
                }
                _ => false,
            }
        })
    }

    #[inline]
    fn with_cursor<T>(&mut self, object: &Ref, change: impl FnOnce(&mut Cursor) -> Option<T>) -> Option<T> {
        self.write(
            object,
            |contents| if let Payload::Cursor(cursor) = &mut contents.payload { change(cursor) } else { None },
        )
    }

    /// A cursor's source, position and step, and whether it can still give items.
    pub(crate) fn cursor_parts(&mut self, iterator: &Value) -> Flow<Value> {
        let Value::Object(object) = iterator else { return self.misused("a cursor", iterator) };
        let Some(Cursor { source, position, step, is_live }) = self.with_cursor(object, |it| Some(it.clone())) else {
            return self.misused("a cursor", iterator);
        };
        Ok(Value::tuple(vec![source, position, step, self.bool_value(is_live)]))
    }

    pub(crate) fn move_cursor(&mut self, iterator: &Value, position: &Value) -> Flow<Value> {
        let Value::Object(object) = iterator else { return self.misused("a cursor", iterator) };
        self.with_cursor(object, |cursor| Some(mem::replace(&mut cursor.position, position.clone())));
        Ok(Value::None)
    }

    /// Advances a cursor on every input, without forking: one that is past its end stays so.
    fn step_cursor(&mut self, object: &Ref) -> Flow<Step> {
        let Some(mut cursor) = self.with_cursor(object, |cursor| Some(cursor.clone())) else {
            return self.misused("a step", &Value::Object(object.clone()));
        };
        let (position, step) = (self.int_term(&cursor.position), self.int_term(&cursor.step));
        let position = self.simplify(position);
        let (goes_on, item) = if object.class() == ClassId::RANGE_ITERATOR {
            let (stop, zero) = (self.int_term(&cursor.source), self.terms.int(0));
            let (ascends, below, above) =
                (self.terms.lt(zero, step), self.terms.lt(position, stop), self.terms.lt(stop, position));
            let ascends = self.settle(ascends);
            (self.terms.ite(ascends, below, above), self.int_value(position))
        } else {
            let mut cases = Vec::new();
            let mut is_inside = TermId::FALSE;
            for (guard, source) in self.possible(&cursor.source) {
                let (inside, item) = self.item_if_inside(&source, position);
                is_inside = if cases.is_empty() { inside } else { self.terms.ite(guard, inside, is_inside) };
                cases.push((guard, item));
            }
            let is_live = self.settle(cursor.is_live);
            cursor.is_live = self.terms.and(is_live, is_inside);
            let first = cases.remove(0).1;
            (cursor.is_live, self.select(&cases, &first))
        };
        let next = self.terms.add(position, step);
        cursor.position = self.int_value(next);
        if object.class() != ClassId::LIST_ITERATOR {
            cursor.is_live = TermId::TRUE;
        }
        self.set_payload(object, Payload::Cursor(Box::new(cursor)));
        Ok(Step { goes_on, has_item: TermId::TRUE, item })
    }

    pub(super) fn step_parts(&mut self, iterator: &Value) -> Flow<Step> {
        let outcome = match (self.quick_step(iterator), iterator) {
            (Some(outcome), _) => outcome,
            (None, Value::Object(object)) if object.class().is_walk() => return self.step_walk(object),
            (None, Value::Object(object)) if object.class().is_cursor() => return self.step_cursor(object),
            _ => self.step(iterator)?,
        };
        Ok(self.parts_of_step(outcome))
    }

    pub(super) fn parts_of_step(&mut self, outcome: Value) -> Step {
        if !matches!(outcome, Value::Union(_) | Value::Marker(_) | Value::Unbound) {
            return Step { goes_on: TermId::TRUE, has_item: TermId::TRUE, item: outcome };
        }
        let goes_on = self.guard_of(&outcome, |value| !is_done(value));
        let has_item = self.guard_of(&outcome, |value| !is_skip(value));
        let item = if matches!(outcome, Value::Union(_)) {
            outcome.without(|value| is_done(value) || is_skip(value))
        } else {
            outcome
        };
        // With no item on any input, any value will do.
        let item = if item.is_unbound() || is_done(&item) || is_skip(&item) { Value::None } else { item };
        Step { goes_on, has_item, item }
    }

    /// Takes one step of any iterator: an item, `SKIP` or `DONE`.
    pub fn step(&mut self, iterator: &Value) -> Flow<Value> {
        self.split(iterator, |m, iterator| m.step_one(iterator, Resumption::Step))
    }

    fn step_one(&mut self, iterator: &Value, how: Resumption) -> Flow<Value> {
        let class = self.class_of(iterator);
        match iterator {
            Value::Object(_) if class.is_cursor() => {
                let Step { goes_on, has_item, item } = self.step_parts(iterator)?;
                let (goes_on, item) = (self.settle(goes_on), self.choose(has_item, &item, &Value::SKIP));
                Ok(self.choose(goes_on, &item, &Value::DONE))
            }
            Value::Object(object) if class == ClassId::GENERATOR => self.resume(object, how),
            _ => match self.stepping_method(class)? {
                Some(method) => self.call_on(&method, iterator, &[], &[]),
                None => self.catch_named("StopIteration", |m| m.call_next(iterator), |_, _| Ok(Value::DONE)),
            },
        }
    }

    /// The `__step__` of a class, unless a subclass outside the models has replaced `__next__`.
    fn stepping_method(&mut self, class: ClassId) -> Flow<Option<Value>> {
        let names = self.names.clone();
        let is_model = |method: &Value| matches!(method, Value::Function(function) if function.code.source.origin == Origin::Model);
        let step = self.lookup(class, &names.step)?;
        Ok((is_model(&step) && is_model(&self.lookup(class, &names.next)?)).then_some(step))
    }

    fn call_next(&mut self, iterator: &Value) -> Flow<Value> {
        let method = self.lookup(self.class_of(iterator), &self.names.next.clone())?;
        let call = |m: &mut Self, method: Value| m.call_special(&method, iterator, &[]);
        self.unless(method, Value::is_unbound, call, |m| m.raise_about(iterator, "object is not an iterator"))
    }

    /// The builtin `next`.
    pub fn advance(&mut self, iterator: &Value, default: Option<&Value>) -> Flow<Value> {
        self.split(iterator, |m, iterator| {
            let class = m.class_of(iterator);
            // The exception of a generator or of a class's own `__next__` carries a value.
            if default.is_none()
                && !class.is_cursor()
                && (class == ClassId::GENERATOR || m.stepping_method(class)?.is_none())
            {
                return m.advance_raising(iterator);
            }
            let outcome = m.next_or_done(iterator)?;
            m.unless(
                outcome,
                is_done,
                |_, item| Ok(item),
                |m| default.cloned().map_or_else(|| m.raise_with("StopIteration", &[]), Ok),
            )
        })
    }

    fn advance_raising(&mut self, iterator: &Value) -> Flow<Value> {
        match iterator {
            Value::Object(generator) if generator.class() == ClassId::GENERATOR => {
                let Value::Tuple(pair) = self.resume(generator, Resumption::Send(&Value::None))? else {
                    unreachable!("a pair")
                };
                let stop = |m: &mut Self| {
                    let is_none = |value: &Value| matches!(value, Value::None);
                    let returned = m.resolve(pair.items[1].clone());
                    m.unless(
                        returned,
                        is_none,
                        |m, value| m.raise_with("StopIteration", &[value]),
                        |m| m.raise_with("StopIteration", &[]),
                    )
                };
                self.branch(self.bool_term(&pair.items[0]), stop, |m| Ok(m.resolve(pair.items[1].clone())))
            }
            _ => self.call_next(iterator),
        }
    }

    /// Steps until there is an item or the iterator is done.
    fn next_or_done(&mut self, iterator: &Value) -> Flow<Value> {
        let mut results = Results::new();
        while let Ok(outcome) = self.split(iterator, |m, iterator| m.step_one(iterator, Resumption::Next)) {
            let has_ended = self.guard_of(&outcome, |value| !is_skip(value));
            match self.fork(has_ended) {
                Split::Always if results.is_empty() && !matches!(outcome, Value::Union(_)) => return Ok(outcome),
                Split::Always => {
                    self.set_aside(Ok(outcome.without(is_skip)), &mut results);
                    break;
                }
                Split::Never => {}
                Split::Rest(rest) => {
                    self.set_aside(Ok(outcome.without(is_skip)), &mut results);
                    self.state = rest;
                    if self.limit_steps(results.len() as u32).is_err() {
                        break;
                    }
                }
            }
            if self.tick().is_err() {
                break;
            }
        }
        self.join_results(results)
    }

    /// Bounds one of the engine's own loops, after the input has decided another of its steps.
    fn limit_steps(&mut self, decided: u32) -> Flow<()> {
        if self.induction.is_some() && decided > super::induction::MANY_ITEMS {
            return self.refuse_open();
        }
        if decided > ITERATION_LIMIT {
            return self
                .cut(Reason::Limit, &format!("the input can make an iterator give more than {ITERATION_LIMIT} items"));
        }
        if is_checkpoint(decided) { self.check_feasible() } else { Ok(()) }
    }

    /// The items of any iterable.
    pub fn collect_items(&mut self, iterable: &Value) -> Flow<Rc<Seq>> {
        if let Some(seq) = self.sequence(iterable) {
            return Ok(seq);
        }
        let items = self.each(iterable, |m, iterable| match m.sequence(iterable) {
            Some(seq) => Ok(Value::Tuple(seq)),
            None => m.iterate(iterable).and_then(|iterator| m.drain(&iterator)),
        })?;
        Ok(self.sequence(&items).expect("tuples merge into a tuple"))
    }

    /// Collects what an iterator gives in a tuple.
    ///
    /// Appending leaves earlier items as they are, so the states that finish early share the final items.
    fn drain(&mut self, iterator: &Value) -> Flow<Value> {
        let (mut seq, mut lengths) = (Seq::default(), Results::new());
        while let Ok(Step { goes_on, has_item, item }) = self.step_parts(iterator) {
            let split = self.fork(goes_on);
            if !matches!(split, Split::Always) {
                let length = seq.length.map_or(Value::size(seq.items.len()), |length| self.int_value(length));
                let Split::Rest(rest) = split else {
                    self.set_aside(Ok(length), &mut lengths);
                    break;
                };
                lengths.push((rest, length));
                if self.limit_steps(lengths.len() as u32).is_err() {
                    break;
                }
            }
            let (has_item, item) = (self.settle(has_item), self.resolve(item));
            self.push_where(&mut seq, has_item, item);
            let is_too_long = crate::scalars::constant(seq.items.len() > SIZE_LIMIT);
            if self
                .cut_if(is_too_long, Reason::Limit, "a sequence grows past the size limit")
                .and_then(|()| self.tick())
                .is_err()
            {
                break;
            }
        }
        Ok(Value::Tuple(Rc::new(match self.join_results(lengths)? {
            Value::Int(length) if seq.length.is_none() && length as usize == seq.items.len() => seq,
            length => {
                let length = self.int_term(&length);
                self.new_sequence(seq.items, length)
            }
        })))
    }

    /// Spreads an iterable over `count` targets, one of which may be starred.
    pub(super) fn unpack(&mut self, source: &Value, count: usize, star: Option<usize>) -> Flow<Vec<Value>> {
        if let (Value::Tuple(seq), None) = (source, star)
            && seq.length.is_none()
            && seq.items.len() == count
        {
            return Ok(seq.items.clone());
        }
        let spread = self.each(source, |m, source| {
            let seq = match m.sequence(source) {
                Some(seq) => seq,
                None => {
                    let iterator = m.try_iterate(source)?;
                    let complaint = format!("cannot unpack non-iterable {} object", m.class_name_of(source));
                    let iterator = m.or_else(iterator, |m| m.reject(&[source], &complaint))?;
                    let taken =
                        if star.is_some() { m.drain(&iterator)? } else { m.take(&iterator, Vec::new(), count + 1)? };
                    m.sequence(&taken).expect("tuples merge into a tuple")
                }
            };
            m.spread(&seq, count, star).map(Value::tuple)
        })?;
        let Value::Tuple(spread) = spread else { unreachable!("tuples merge into a tuple") };
        Ok(spread.items.iter().map(|item| self.resolve(item.clone())).collect())
    }

    /// Extends `taken` from an iterator, up to `most` items, as a tuple.
    fn take(&mut self, iterator: &Value, taken: Vec<Value>, most: usize) -> Flow<Value> {
        if taken.len() == most {
            return Ok(Value::tuple(taken));
        }
        let outcome = self.next_or_done(iterator)?;
        let more = |m: &mut Self, item| m.take(iterator, [&taken[..], &[item]].concat(), most);
        self.unless(outcome, is_done, more, |_| Ok(Value::tuple(taken.clone())))
    }

    fn spread(&mut self, seq: &Seq, count: usize, star: Option<usize>) -> Flow<Vec<Value>> {
        let (length, needed) = (self.length_term(seq), count - usize::from(star.is_some()));
        let expected = if star.is_some() { format!("at least {needed}") } else { needed.to_string() };
        let least = self.terms.int(needed as i64);
        let (too_few, too_many) = (self.terms.lt(length, least), self.terms.lt(least, length));
        self.shed(too_few, |m| {
            let complain = |m: &mut Self, items: &[Value]| {
                m.raise(
                    "ValueError",
                    &format!("not enough values to unpack (expected {expected}, got {})", items.len()),
                )
            };
            m.each_length(seq, complain).map(drop)
        })?;
        if seq.items.len() < needed {
            // No input gets here, since the length is within the capacity.
            return Err(crate::flow::Dead);
        }
        let Some(star) = star else {
            self.raise_if(too_many, "ValueError", &format!("too many values to unpack (expected {count})"))?;
            return Ok(seq.items[..count].to_vec());
        };
        let after = needed - star;
        let rest_length = self.terms.sub(length, least);
        let rest = self.new_sequence(seq.items[star..seq.items.len() - after].to_vec(), rest_length);
        let mut values = seq.items[..star].to_vec();
        values.push(self.new_list(rest));
        for distance in (1..=after).rev() {
            let distance = self.terms.int(distance as i64);
            let index = self.terms.sub(length, distance);
            values.push(self.item_at(seq, index));
        }
        Ok(values)
    }

    pub(crate) fn merge_cursors(&mut self, selector: TermId, yes: &Cursor, no: &Cursor) -> Cursor {
        Cursor {
            source: self.choose(selector, &yes.source, &no.source),
            position: self.choose(selector, &yes.position, &no.position),
            step: self.choose(selector, &yes.step, &no.step),
            is_live: self.terms.ite(selector, yes.is_live, no.is_live),
        }
    }
}
