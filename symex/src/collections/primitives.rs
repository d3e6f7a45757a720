//! The primitives on lists, tuples and tables.

use std::rc::Rc;

use super::Table;
use super::walking::STABLE_INSERTIONS;
use crate::Machine;
use crate::flow::Flow;
use crate::heap::{Payload, Ref};
use crate::natives::Native;
use crate::objects::ClassId;
use crate::value::{Seq, Value};

pub(crate) const NATIVES: &[Native] = &[
    Native::raw("list_append", 2, |m, a| on_list(m, &a[0], |m, list| m.list_append(list, a[1].clone()))),
    Native::split("list_truncate", 2, list_truncate),
    Native::raw("list_replace", 2, list_replace),
    Native::raw("to_list", 1, |m, a| m.collect_items(&a[0]).map(|items| m.new_shared_list(items))),
    Native::raw("to_tuple", 1, |m, a| m.tuple_of(&a[0])),
    Native::split("build_list", 2, build_list),
    Native::raw("capacity", 1, capacity),
    Native::raw("table_get", 2, |m, a| {
        on_table(m, &a[0], |m, table| m.table_get(table, &a[1]).map(|v| m.or_missing(v)))
    }),
    Native::raw("table_pop", 2, |m, a| {
        on_table(m, &a[0], |m, table| m.table_pop(table, &a[1]).map(|v| m.or_missing(v)))
    }),
    Native::raw("table_set", 3, |m, a| {
        on_table(m, &a[0], |m, table| m.table_set(table, &a[1], &a[2]).map(|()| Value::None))
    }),
    Native::raw("table_set_default", 3, |m, a| on_table(m, &a[0], |m, table| m.table_set_default(table, &a[1], &a[2]))),
    Native::raw("table_replace", 2, table_replace),
    Native::raw("table_clear", 1, |m, a| on_table(m, &a[0], |m, table| Ok(replace_table(m, table, Table::default())))),
    Native::raw("table_entry", 2, table_entry),
];

pub(super) fn on_list(
    m: &mut Machine,
    list: &Value,
    mut action: impl FnMut(&mut Machine, &Ref) -> Flow<()>,
) -> Flow<Value> {
    m.split(list, |m, list| match list {
        Value::Object(list) if list.class() == ClassId::LIST => action(m, list).map(|()| Value::None),
        _ => m.misused("a list operation", list),
    })
}

pub(super) fn on_table(
    m: &mut Machine,
    table: &Value,
    mut action: impl FnMut(&mut Machine, &Ref) -> Flow<Value>,
) -> Flow<Value> {
    m.split(table, |m, table| match table {
        Value::Object(table) if m.class(table.class()).layout.is_table() => action(m, table),
        _ => m.misused("a table operation", table),
    })
}

fn list_truncate(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let length = &arguments[1];
    on_list(m, &arguments[0], |m, list| {
        if let Value::Int(length) = *length {
            m.write(list, |contents| {
                if let Payload::List(seq) = &mut contents.payload {
                    let seq = Rc::make_mut(seq);
                    seq.items.truncate(length.max(0) as usize);
                    seq.length = None;
                }
            });
            return Ok(());
        }
        let (items, length) = (m.sequence(&arguments[0]).unwrap_or_default().items.clone(), m.int_term(length));
        let most = m.extent(length).high_i64().max(0) as usize;
        let seq = m.new_sequence(items.into_iter().take(most).collect(), length);
        m.list_replace(list, Rc::new(seq));
        Ok(())
    })
}

fn list_replace(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let items = m.collect_items(&arguments[1])?;
    on_list(m, &arguments[0], |m, list| {
        m.list_replace(list, items.clone());
        Ok(())
    })
}

fn build_list(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if !arguments[0].is_integer() {
        return m.misused("a list with the length", &arguments[0]);
    }
    let length = m.int_term(&arguments[0]);
    let mut items = Vec::new();
    for index in 0..m.upper_bound(length, "a list")? {
        let position = m.terms.int(index as i64);
        let is_inside = m.terms.lt(position, length);
        match m.when(is_inside, |m| m.call(&arguments[1], &[Value::size(index)], &[]))? {
            Some(item) => items.push(item),
            // No state that needs this item is left.
            None => break,
        }
    }
    let zero = m.terms.int(0);
    let length = m.terms.max(length, zero);
    let seq: Seq = m.new_sequence(items, length);
    Ok(m.new_list(seq))
}

fn capacity(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (value, mut most) = (m.forced(&arguments[0])?, 0);
    for (_, alternative) in m.possible(&value) {
        let exact = m.exact(&alternative);
        match m.capacity(&exact) {
            Some(capacity) => most = most.max(capacity),
            None if matches!(value, Value::Union(_)) => {}
            None => return m.misused("the capacity", &value),
        }
    }
    Ok(Value::size(most))
}

fn table_replace(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[1], |m, source| {
        let entries = m.read_table(source, Table::clone);
        on_table(m, &arguments[0], |m, table| Ok(replace_table(m, table, entries.clone())))
    })
}

fn replace_table(m: &mut Machine, table: &Ref, mut entries: Table) -> Value {
    let old = m.read_table(table, Table::clone);
    if old.positions() > 0 {
        // An iterator must notice, and the entries have moved under it.
        let (removals, jump) = (m.int_term(&old.removals()), m.terms.int(STABLE_INSERTIONS + 1));
        let removals = m.terms.add(removals, jump);
        entries.set_removals(m.int_value(removals));
    }
    m.write_table(table, |table| *table = entries);
    Value::None
}

fn table_entry(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, table| {
        let at = |m: &mut Machine, position: usize| match m.entry_at(table, position) {
            Some(entry) => {
                let present = m.settle(entry.present);
                m.choose(present, &Value::tuple(vec![entry.key, entry.value]), &Value::SKIP)
            }
            None => Value::DONE,
        };
        let position = match m.resolve(arguments[1].clone()) {
            Value::Int(position) => {
                return Ok(usize::try_from(position).map_or(Value::DONE, |position| at(m, position)));
            }
            Value::SymInt(position) => position,
            other => return m.misused("an entry at the position", &other),
        };
        let (bounds, count) = (m.bounds(position), m.read_table(table, Table::positions) as i64);
        let mut cases = Vec::new();
        for index in bounds.low_i64().max(0)..=bounds.high_i64().min(count - 1) {
            let constant = m.terms.int(index);
            cases.push((m.terms.eq(position, constant), at(m, index as usize)));
        }
        Ok(m.select(&cases, &Value::DONE))
    })
}
