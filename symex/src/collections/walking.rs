//! Iterates over dicts and sets. Each step moves one position and skips an absent entry, so positions stay concrete.

use irep::{Reason, TermId};

use super::set_layout::Layout;
use super::{Entry, Table};
use crate::Machine;
use crate::control::Step;
use crate::flow::Flow;
use crate::heap::{Contents, Payload, Ref};
use crate::objects::ClassId;
use crate::value::Value;

/// CPython's smallest dict takes this many keys before it is rebuilt, which moves entries under an iterator.
pub(super) const STABLE_INSERTIONS: i64 = 5;

/// The state of an iterator over a table.
#[derive(Clone)]
pub(crate) struct Walk {
    pub table: Value,
    /// The table again, or a tuple or another table with a set's members in their order.
    source: Value,
    position: Value,
    yielded: Value,
    /// The table's size and its count of removals when the walk began.
    size: Value,
    removals: Value,
    /// False once the walk is done. It stays done though the table changes.
    is_live: TermId,
}

impl Machine<'_> {
    /// An iterator of one of the classes that walk tables.
    pub(crate) fn new_walk(&mut self, class: ClassId, table: &Ref) -> Value {
        let members = (class == ClassId::SET_ITERATOR).then(|| self.read_table(table, |it| it.layout().members()));
        self.walk_over(class, table, members.flatten().map(Value::tuple))
    }

    /// An iterator over a set that follows the order which has been chosen for it, if any.
    pub(super) fn walk_in_order(&mut self, set: &Ref) -> Value {
        let Layout::Chosen(order) = self.read_table(set, Table::layout) else {
            return self.new_walk(ClassId::SET_ITERATOR, set);
        };
        let order = self.allocate(ClassId::SET, Contents::of(Payload::Table(order)));
        self.mark_iterated(&order);
        self.walk_over(ClassId::SET_ITERATOR, set, Some(Value::Object(order)))
    }

    fn walk_over(&mut self, class: ClassId, table: &Ref, source: Option<Value>) -> Value {
        let entries = self.read_table(table, Table::clone);
        if source.is_none() {
            self.mark_iterated(table);
        }
        let table = Value::Object(table.clone());
        let walk = Walk {
            source: source.unwrap_or_else(|| table.clone()),
            table,
            position: Value::Int(0),
            yielded: Value::Int(0),
            size: entries.size(),
            removals: entries.removals(),
            is_live: TermId::TRUE,
        };
        Value::Object(self.allocate(class, Contents::of(Payload::Walk(Box::new(walk)))))
    }

    /// An item or `DONE`, when the table is unchanged and nothing about the step is symbolic.
    pub(crate) fn quick_walk(&mut self, iterator: &Ref) -> Option<Value> {
        let (next, item) = self.read(iterator, |contents| {
            let Payload::Walk(walk) = &contents.payload else { return None };
            let (Value::Object(table), &Value::Int(start), Value::Int(_), TermId::TRUE) =
                (&walk.table, &walk.position, &walk.yielded, walk.is_live)
            else {
                return None;
            };
            self.read_table(table, |table| {
                if !table.size().is_identical(&walk.size) || !table.removals().is_identical(&walk.removals) {
                    return None;
                }
                let mut position = start as usize;
                match &walk.source {
                    Value::Tuple(members) if members.length.is_none() => {
                        return Some((start + 1, members.items.get(position).cloned()));
                    }
                    Value::Object(_) if walk.source.is_identical(&walk.table) => {}
                    _ => return None,
                }
                while table.get(position).is_some_and(|entry| entry.present == TermId::FALSE) {
                    position += 1;
                }
                match table.get(position) {
                    Some(entry) if entry.present != TermId::TRUE => None,
                    entry => Some((position as i64 + 1, entry.map(|entry| part_of(iterator.class(), entry)))),
                }
            })
        })?;
        self.write(iterator, |contents| {
            if let Payload::Walk(walk) = &mut contents.payload {
                walk.position = Value::Int(next);
                match (&item, &mut walk.yielded) {
                    (Some(_), Value::Int(yielded)) => *yielded += 1,
                    _ => walk.is_live = TermId::FALSE,
                }
            }
        });
        Some(item.unwrap_or(Value::DONE))
    }

    /// Advances a walk on every input, forking only to raise.
    pub(crate) fn step_walk(&mut self, iterator: &Ref) -> Flow<Step> {
        let class = iterator.class();
        let Payload::Walk(mut walk) = self.read(iterator, |contents| contents.payload.clone()) else {
            return self.misused("a step", &Value::Object(iterator.clone()));
        };
        walk.is_live = self.settle(walk.is_live);
        let is_replaced = self.split(&walk.table, |m, table| m.check_unchanged(class, &walk, table))?;
        let position = self.int_term(&walk.position);
        let position = self.simplify(position);
        let mut steps = Vec::new();
        for (guard, source) in self.possible(&walk.source) {
            steps.extend(self.steps_in(class, &source, position).into_iter().map(|(is_at, step)| (guard, is_at, step)));
        }
        let mut step = Step { goes_on: TermId::FALSE, has_item: TermId::TRUE, item: Value::None };
        for (index, (guard, is_at, case)) in steps.into_iter().enumerate() {
            let (guard, is_first) = (self.settle(guard), index == 0);
            let is_case = self.terms.and(guard, is_at);
            let goes_on = self.terms.and(is_case, case.goes_on);
            step = Step {
                goes_on: self.terms.or(step.goes_on, goes_on),
                has_item: if is_first { case.has_item } else { self.terms.ite(is_case, case.has_item, step.has_item) },
                item: if is_first { case.item } else { self.choose(is_case, &case.item, &step.item) },
            };
        }
        step.goes_on = self.terms.and(walk.is_live, step.goes_on);

        let (yields, yielded, size) =
            (self.terms.and(step.goes_on, step.has_item), self.int_term(&walk.yielded), self.int_term(&walk.size));
        let is_spent = self.terms.eq(yielded, size);
        let is_surplus = self.terms.all(&[self.bool_term(&is_replaced), yields, is_spent]);
        self.raise_if(is_surplus, "RuntimeError", "dictionary keys changed during iteration")?;

        let (one, counted) = (self.terms.int(1), self.terms.bool_to_int(yields));
        let (next, yielded) = (self.terms.add(position, one), self.terms.add(yielded, counted));
        (walk.position, walk.yielded, walk.is_live) = (self.int_value(next), self.int_value(yielded), step.goes_on);
        self.set_payload(iterator, Payload::Walk(walk));
        Ok(step)
    }

    /// Raises where the size has changed, and gives where keys have been replaced by as many others.
    fn check_unchanged(&mut self, class: ClassId, walk: &Walk, table: &Value) -> Flow<Value> {
        let Value::Object(table) = table else { return self.misused("a walk", table) };
        let (size, removals) = self.read_table(table, |table| (table.size(), table.removals()));
        let [is_resized, is_replaced] = [(&size, &walk.size), (&removals, &walk.removals)].map(|(now, before)| {
            let is_same = self.plain_same(now, before).expect("counts are ints");
            let differs = self.terms.not(is_same);
            self.terms.and(walk.is_live, differs)
        });
        let kind = if class == ClassId::SET_ITERATOR { "Set" } else { "dictionary" };
        self.raise_if(is_resized, "RuntimeError", &format!("{kind} changed size during iteration"))?;
        let stable = self.terms.int(if class == ClassId::SET_ITERATOR { -1 } else { STABLE_INSERTIONS });
        let (size, removals) = (self.int_term(&size), self.int_term(&removals));
        let insertions = self.terms.add(size, removals);
        let may_have_moved = self.terms.lt(stable, insertions);
        let is_accident = self.terms.and(is_replaced, may_have_moved);
        self.cut_if(is_accident, Reason::Unsupported, "replacing the keys of a dict or a set while iterating over it")?;
        let is_replaced = self.settle(is_replaced);
        Ok(self.bool_value(is_replaced))
    }

    /// The step at each position inside a source that a term can be, with where it is that one.
    fn steps_in(&mut self, class: ClassId, source: &Value, position: TermId) -> Vec<(TermId, Step)> {
        let Value::Object(table) = source else {
            let (goes_on, item) = self.item_if_inside(source, position);
            return vec![(TermId::TRUE, Step { goes_on, has_item: TermId::TRUE, item })];
        };
        let (table, bounds) = (self.read_table(table, Table::clone), self.bounds(position));
        let mut steps = Vec::new();
        for index in bounds.low_i64().max(0)..=bounds.high_i64().min(table.positions() as i64 - 1) {
            let (entry, index) = (table.get(index as usize).expect("a position"), self.terms.int(index));
            let step =
                Step { goes_on: TermId::TRUE, has_item: self.settle(entry.present), item: part_of(class, entry) };
            steps.push((self.terms.eq(position, index), step));
        }
        // The item of an absent entry is never seen, and need not be of a kind with the others.
        let sample = steps.iter().find(|(_, step)| step.has_item != TermId::FALSE).map(|(_, step)| step.item.clone());
        for (_, step) in steps.iter_mut().filter(|(_, step)| step.has_item == TermId::FALSE) {
            step.item = sample.clone().unwrap_or(Value::None);
        }
        steps
    }

    pub(crate) fn merge_walks(&mut self, selector: TermId, yes: &Walk, no: &Walk) -> Walk {
        Walk {
            table: self.choose(selector, &yes.table, &no.table),
            source: self.choose(selector, &yes.source, &no.source),
            position: self.choose(selector, &yes.position, &no.position),
            yielded: self.choose(selector, &yes.yielded, &no.yielded),
            size: self.choose(selector, &yes.size, &no.size),
            removals: self.choose(selector, &yes.removals, &no.removals),
            is_live: self.terms.ite(selector, yes.is_live, no.is_live),
        }
    }
}

fn part_of(class: ClassId, entry: &Entry) -> Value {
    match class {
        ClassId::DICT_VALUE_ITERATOR => entry.value.clone(),
        ClassId::DICT_ITEM_ITERATOR => Value::tuple(vec![entry.key.clone(), entry.value.clone()]),
        _ => entry.key.clone(),
    }
}
