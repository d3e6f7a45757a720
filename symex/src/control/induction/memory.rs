//! Finds what an iteration changes in the heap, and forgets it.
//!
//! An object is a skeleton, which must stay as it is, and fields, each of which holds one value. Objects that are newer
//! than the loop need no look, since no shape holds one: they are garbage when the next iteration begins.

use std::rc::Rc;

use irep::{Interval, TermId};

use super::Refusal;
use super::shapes::{Entry, Fresh, Kind, Shape, widened_column};
use super::system::Part;
use crate::Machine;
use crate::collections::{self, Table};
use crate::control::generators::{Generator, Point, Position};
use crate::flow::State;
use crate::heap::{Contents, Overlay, Payload, Ref};
use crate::objects::ClassId;
use crate::open::{Column, LONGEST, OpenList};
use crate::value::{Name, Value};

/// A longer list that a loop changes becomes open, even if its length stays.
const MOST_ITEMS: usize = 32;

/// The objects that a loop changes.
#[derive(Default)]
pub(super) struct Writes(Vec<Written>);

struct Written {
    object: Ref,
    fields: Vec<(Field, Shape)>,
    /// Whether it is a list that has become open.
    is_opened: bool,
    /// The kind of that list's items, unless they stay as they are.
    items: Option<Column>,
}

#[derive(Clone)]
pub(super) enum Field {
    /// By its position.
    Attribute(usize),
    /// A variable of a module, which may also be unbound.
    Global(Name),
    Slot(Name),
    Boxed,
    Item(usize),
    /// The value at a position of a dict.
    Entry(usize),
    Length,
    Total,
    Position,
    IsLive,
    /// Where a generator is suspended, with its registers.
    Frame,
}

impl Field {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Attribute(a), Self::Attribute(b)) | (Self::Item(a), Self::Item(b)) => a == b,
            (Self::Entry(a), Self::Entry(b)) => a == b,
            (Self::Global(a), Self::Global(b)) | (Self::Slot(a), Self::Slot(b)) => a.points == b.points,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

fn contents(overlay: &Overlay, object: &Ref) -> Contents {
    overlay.contents(object).expect("the object is older than the loop")
}

fn is_named(entry: &collections::Entry, name: &Name) -> bool {
    matches!(&entry.key, Value::Str(key) if key.points == name.points)
}

/// The positions whose values differ, if that is all that does.
fn changed_positions(before: &Table, after: &Table) -> Option<Vec<usize>> {
    let pairs = || before.entries().zip(after.entries());
    let has_same_keys = before.positions() == after.positions()
        && before.size().is_identical(&after.size())
        && before.removals().is_identical(&after.removals())
        && pairs().all(|(a, b)| a.present == b.present && a.key.is_identical(&b.key));
    let differing = pairs().enumerate().filter(|(_, (a, b))| !a.value.is_identical(&b.value));
    has_same_keys.then(|| differing.map(|(position, _)| position).collect())
}

fn changed_globals(before: &Table, after: &Table) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    for position in 0..before.positions().max(after.positions()) {
        let (a, b) = (before.get(position), after.get(position));
        let is_same = |(a, b): (&collections::Entry, &collections::Entry)| {
            a.present == b.present && a.key.is_identical(&b.key) && a.value.is_identical(&b.value)
        };
        if a.zip(b).is_some_and(is_same) {
            continue;
        }
        for entry in a.into_iter().chain(b).filter(|entry| entry.present != TermId::FALSE) {
            let Value::Str(name) = &entry.key else { return None };
            fields.push(Field::Global(name.clone()));
        }
    }
    before.removals().is_identical(&after.removals()).then_some(fields)
}

/// The fields that may differ, and whether a list must be open for that to be all.
fn differences(object: &Ref, before: &Contents, after: &Contents) -> Result<(Vec<Field>, bool), Refusal> {
    let attributes = match object.class() {
        _ if before.attributes.is_shared_with(&after.attributes) => Some(Vec::new()),
        ClassId::MODULE => changed_globals(&before.attributes, &after.attributes),
        _ => changed_positions(&before.attributes, &after.attributes)
            .map(|positions| positions.into_iter().map(Field::Attribute).collect()),
    };
    let Some(mut fields) = attributes else { return Refusal::of("adds or removes attributes") };
    let slots = before.slots.iter().chain(&after.slots).map(|(name, _)| name);
    fields.extend(slots.filter(|name| !before.slot(name).is_identical(&after.slot(name))).cloned().map(Field::Slot));
    match (&before.payload, &after.payload) {
        (Payload::Empty, Payload::Empty) => {}
        (Payload::Boxed(a), Payload::Boxed(b)) => fields.extend((!a.is_identical(b)).then_some(Field::Boxed)),
        (Payload::Open(a), Payload::Open(b)) if Rc::ptr_eq(a, b) => {}
        (Payload::List(a), Payload::List(b)) if (a.length, a.items.len()) == (b.length, b.items.len()) => {
            let changed: Vec<_> = (0..a.items.len()).filter(|&at| !a.items[at].is_identical(&b.items[at])).collect();
            if changed.len() > MOST_ITEMS {
                return Ok((fields, true));
            }
            fields.extend(changed.into_iter().map(Field::Item));
        }
        (Payload::List(_) | Payload::Open(_), Payload::List(_) | Payload::Open(_)) => return Ok((fields, true)),
        (Payload::Table(a), Payload::Table(b)) if a.is_shared_with(b) => {}
        // A set can change its order without changing its members.
        (Payload::Table(a), Payload::Table(b)) => match changed_positions(a, b) {
            Some(positions) if !positions.is_empty() => fields.extend(positions.into_iter().map(Field::Entry)),
            Some(_) if a.entries().any(|entry| !matches!(entry.value, Value::None)) => {}
            _ => return Refusal::of("changes the keys of a dict or a set"),
        },
        (Payload::Cursor(a), Payload::Cursor(b))
            if a.source.is_identical(&b.source) && a.step.is_identical(&b.step) =>
        {
            fields.extend([Field::Position, Field::IsLive]);
        }
        (Payload::Generator(a), Payload::Generator(b)) if Rc::ptr_eq(a, b) => {}
        (Payload::Generator(a), Payload::Generator(_))
            if a.points.iter().all(|it| it.position == Position::Created) =>
        {
            return Refusal::of("starts a generator");
        }
        (Payload::Generator(_), Payload::Generator(_)) => fields.push(Field::Frame),
        _ => return Refusal::of("advances an iterator over a dict or a set"),
    }
    Ok((fields, false))
}

/// Each point as a method, whose function is its position and whose receiver holds its registers.
fn frame_as_value(generator: &Generator) -> Value {
    let as_value = |point: &Point| {
        let position = match point.position {
            Position::Created => -1,
            Position::Running => -2,
            Position::Finished => -3,
            Position::Yielded(label) => i64::from(label) * 2,
            Position::AtLatch(label) => i64::from(label) * 2 + 1,
        };
        let chunks = point.registers.chunks(16).map(|chunk| Value::tuple(chunk.to_vec()));
        (point.guard, Value::method(Value::Int(position), Value::tuple(chunks.collect())))
    };
    Value::union(generator.points.iter().map(as_value).collect())
}

fn frame_of_value(value: &Value) -> Vec<Point> {
    let items = |tuple: &Value| if let Value::Tuple(seq) = tuple { seq.items.clone() } else { unreachable!("a tuple") };
    let as_point = |(guard, point): (TermId, &Value)| {
        let Value::Method(point) = point else { unreachable!("a point is a method") };
        let position = match point.function {
            Value::Int(-1) => Position::Created,
            Value::Int(-2) => Position::Running,
            Value::Int(code @ 0..) if code % 2 == 0 => Position::Yielded((code / 2) as u32),
            Value::Int(code @ 0..) => Position::AtLatch((code / 2) as u32),
            _ => Position::Finished,
        };
        Point { guard, position, registers: items(&point.receiver).iter().flat_map(items).collect() }
    };
    value.alternatives().map(as_point).collect()
}

impl Machine<'_> {
    /// Whether every object that `before` has is the same in the current state.
    pub(super) fn has_changed_nothing(&self, before: &Overlay) -> bool {
        self.state.overlay().changed_since(before).iter().all(|object| {
            before.contents(object).is_none_or(|old| {
                let found = differences(object, &old, &contents(self.state.overlay(), object));
                matches!(found, Ok((fields, false)) if fields.is_empty())
            })
        })
    }

    /// Makes `writes` hold what an iteration from `head` has left. Tells whether they had to change.
    pub(super) fn widen_writes(
        &mut self,
        writes: &mut Writes,
        entry: &Entry,
        head: &Overlay,
        latch: &State,
    ) -> Result<bool, Refusal> {
        let mut has_changed = false;
        for object in latch.overlay().changed_since(head) {
            let Some(first) = entry.overlay.contents(&object) else { continue };
            let (before, after) = (contents(head, &object), contents(latch.overlay(), &object));
            let (mut fields, is_opened) = differences(&object, &before, &after)?;
            if fields.is_empty() && !is_opened {
                continue;
            }
            if writes.0.iter().all(|known| !known.object.is(&object)) {
                writes.0.push(Written { object: object.clone(), fields: Vec::new(), is_opened: false, items: None });
            }
            let written = writes.0.iter_mut().find(|known| known.object.is(&object)).expect("it was just added");
            if is_opened {
                fields.extend([Field::Length, Field::Total]);
                written.fields.retain(|(field, _)| !matches!(field, Field::Item(_)));
                let (old, new) = (self.opened(&before.payload), self.opened(&after.payload));
                if !std::mem::replace(&mut written.is_opened, true) {
                    has_changed = true;
                } else if old.items != new.items {
                    let known = written.items.clone().unwrap_or_else(|| self.opened(&first.payload).items.clone());
                    let wider = Some(widened_column(&known, &new.items));
                    has_changed |= std::mem::replace(&mut written.items, wider) != written.items;
                }
            }
            for field in fields {
                if written.fields.iter().all(|(known, _)| !known.is(&field)) {
                    let value = self.field(&first, &field, entry.path);
                    written.fields.push((field, Shape::Same(value)));
                }
            }
            for (field, shape) in &mut written.fields {
                let value = self.field(&after, field, latch.path());
                has_changed |= self.widen(shape, &value, latch.path(), entry)?;
            }
        }
        Ok(has_changed)
    }

    /// Gives the current state any values that `writes` allow.
    pub(super) fn forget(&mut self, writes: &Writes, fresh: &mut Fresh) {
        for written in &writes.0 {
            let mut contents = contents(self.state.overlay(), &written.object);
            if written.is_opened {
                contents.payload = Payload::Open(self.opened(&contents.payload));
            }
            for (field, shape) in &written.fields {
                let known = fresh.variables.len();
                let value = match (field, shape) {
                    (Field::Length, Shape::Kinds(kinds)) if let [Kind::Int(lengths)] = &kinds[..] => {
                        let possible = lengths.intersect(&Interval::new(0, LONGEST)).unwrap_or(lengths.clone());
                        self.any_of_shape(&Shape::Kinds(vec![Kind::Int(possible)]), fresh)
                    }
                    _ => self.any_of_shape(shape, fresh),
                };
                if matches!(field, Field::Item(_) | Field::Entry(_)) && written.fields.len() > 4 {
                    let scalar = |part: &Part| if let Part::Scalar(term) = part { Some(*term) } else { None };
                    fresh.details.extend(fresh.variables[known..].iter().filter_map(scalar));
                }
                self.set_field(&mut contents, field, value);
            }
            if let (Some(like), Payload::Open(list)) = (&written.items, &mut contents.payload) {
                let items = self.any_column(like, list.length);
                self.take_column_apart(like, &items, &mut fresh.variables);
                Rc::make_mut(list).items = items;
            }
            self.write(&written.object, |old| *old = contents);
        }
    }

    /// Adds what the variables of [`Self::forget`] are in a state.
    pub(super) fn take_writes_apart(&mut self, writes: &Writes, state: &Entry, parts: &mut Vec<Part>) {
        for written in &writes.0 {
            let contents = contents(state.overlay, &written.object);
            for (field, shape) in &written.fields {
                let value = self.field(&contents, field, state.path);
                self.take_apart(shape, Some((TermId::TRUE, &value)), parts);
            }
            if let Some(like) = &written.items {
                let list = self.opened(&contents.payload);
                self.take_column_apart(like, &list.items, parts);
            }
        }
    }

    pub(super) fn field(&mut self, contents: &Contents, field: &Field, path: &irep::Path) -> Value {
        let value_at = |table: &Table, position| table.get(position).expect("the keys stay").value.clone();
        match (field, &contents.payload) {
            (Field::Attribute(position), _) => value_at(&contents.attributes, *position),
            (Field::Global(name), _) => {
                let entries = contents.attributes.entries().filter(|entry| is_named(entry, name));
                let cases: Vec<_> = entries.map(|entry| (entry.present, entry.value.clone())).collect();
                cases.iter().fold(Value::Unbound, |other, (present, value)| self.choose(*present, value, &other))
            }
            (Field::Slot(name), _) => contents.slot(name),
            (Field::Boxed, Payload::Boxed(value)) => value.clone(),
            (Field::Item(position), Payload::List(seq)) => seq.items[*position].clone(),
            (Field::Entry(position), Payload::Table(table)) => value_at(table, *position),
            (Field::Length, list) => {
                let length = self.opened(list).length;
                self.int_value(length)
            }
            (Field::Total, list) => self.opened(list).total.map_or(Value::None, |total| self.int_value(total)),
            (Field::Position, Payload::Cursor(cursor)) => cursor.position.clone(),
            (Field::IsLive, Payload::Cursor(cursor)) => {
                path.decide(&self.terms, cursor.is_live).map_or(Value::SymBool(cursor.is_live), Value::Bool)
            }
            (Field::Frame, Payload::Generator(generator)) => frame_as_value(generator),
            _ => unreachable!("an object keeps its skeleton"),
        }
    }

    fn set_field(&mut self, contents: &mut Contents, field: &Field, value: Value) {
        match (field, &mut contents.payload) {
            (Field::Attribute(position), _) => contents.attributes.entry_mut(*position).value = value,
            (Field::Global(name), _) => self.set_global(&mut contents.attributes, name, &value),
            (Field::Slot(name), _) => contents.set_slot(name, value),
            (Field::Boxed, Payload::Boxed(old)) => *old = value,
            (Field::Item(position), Payload::List(seq)) => Rc::make_mut(seq).items[*position] = value,
            (Field::Entry(position), Payload::Table(table)) => table.entry_mut(*position).value = value,
            (Field::Length, Payload::Open(list)) => Rc::make_mut(list).length = self.int_term(&value),
            (Field::Total, Payload::Open(list)) => {
                let total = value.is_integer().then(|| self.int_term(&value));
                *list = Rc::new(OpenList { total, ..OpenList::clone(list) });
            }
            (Field::Position, Payload::Cursor(cursor)) => cursor.position = value,
            (Field::IsLive, Payload::Cursor(cursor)) => cursor.is_live = self.bool_term(&value),
            (Field::Frame, Payload::Generator(generator)) => Rc::make_mut(generator).points = frame_of_value(&value),
            _ => unreachable!("an object keeps its skeleton"),
        }
    }

    fn set_global(&mut self, globals: &mut Table, name: &Name, value: &Value) {
        let present = self.guard_of(value, |it| !it.is_unbound());
        let value = if present == TermId::FALSE { Value::None } else { value.without(Value::is_unbound) };
        let mut new = Some(collections::Entry { present, ..collections::Entry::of_name(name, value) });
        for position in 0..globals.positions() {
            if globals.get(position).is_some_and(|entry| is_named(entry, name)) {
                globals.replace(position, new.take().unwrap_or_else(collections::Entry::removed));
            }
        }
        new.into_iter().for_each(|entry| globals.push(entry));
        let mut size = self.terms.int(0);
        for entry in globals.entries() {
            let counted = self.terms.bool_to_int(entry.present);
            size = self.terms.add(size, counted);
        }
        globals.set_size(self.int_value(size));
    }
}
