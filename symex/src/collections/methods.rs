//! The primitives of `_prim.collections`, on which the methods of lists, dicts and sets stand.

use std::rc::Rc;

use irep::TermId;

use super::Table;
use super::primitives::{on_list, on_table};
use super::set_layout::Slots;
use crate::Machine;
use crate::flow::Flow;
use crate::natives::Native;
use crate::objects::ClassId;
use crate::value::{Seq, Value};

pub(crate) const METHODS: &[Native] = &[
    Native::raw("list_insert", 3, list_insert),
    Native::split("list_delete", 2, list_delete),
    Native::raw("list_extend", 2, list_extend),
    Native::raw("list_reverse", 1, list_reverse),
    Native::split("totally_ordered", 1, totally_ordered),
    Native::split("sort_concrete", 2, sort_concrete),
    Native::raw("add_words", 2, |_, a| Ok(add_words(&a[0], &a[1]))),
    Native::raw("walk_keys", 1, |m, a| walk(m, ClassId::DICT_KEY_ITERATOR, &a[0])),
    Native::raw("walk_values", 1, |m, a| walk(m, ClassId::DICT_VALUE_ITERATOR, &a[0])),
    Native::raw("walk_items", 1, |m, a| walk(m, ClassId::DICT_ITEM_ITERATOR, &a[0])),
    Native::raw("walk_members", 1, |m, a| walk(m, ClassId::SET_ITERATOR, &a[0])),
    Native::raw("table_removals", 1, |m, a| on_table(m, &a[0], |m, table| Ok(m.read_table(table, Table::removals)))),
    Native::raw("table_remove_at", 2, table_remove_at),
    Native::raw("has_plain_keys", 1, has_plain_keys),
    Native::raw("hash_key", 1, hash_key),
    Native::raw("hashed_keys", 1, |m, a| on_table(m, &a[0], |m, table| Ok(m.list_hashed_keys(table)))),
    Native::raw("first_hashed_key", 1, |m, a| {
        let first = on_table(m, &a[0], |m, table| Ok(m.first_hashed_key(table)))?;
        Ok(m.or_missing(first))
    }),
    Native::raw("set_merge", 2, set_merge),
    Native::raw("set_pop", 1, |m, a| on_table(m, &a[0], |m, set| m.set_pop(set).map(|member| m.or_missing(member)))),
    Native::raw("has_layout", 1, has_layout),
    Native::raw("choose_order", 1, |m, a| on_table(m, &a[0], |m, set| m.choose_order(set).map(Value::size))),
    Native::raw("may_choose_order", 0, |m, _| Ok(Value::Bool(m.may_choose_order()))),
    Native::raw("keep_order", 1, keep_order),
    Native::raw("walk_in_order", 1, |m, a| on_table(m, &a[0], |m, set| Ok(m.walk_in_order(set)))),
    Native::raw("forget_layout", 1, forget_layout),
    Native::raw("shed_dummies", 1, shed_dummies),
];

fn list_insert(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    m.each(&arguments[1], |m, position| {
        on_list(m, &arguments[0], |m, list| {
            m.list_insert(list, position, &arguments[2]);
            Ok(())
        })
    })
}

fn list_delete(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_list(m, &arguments[0], |m, list| {
        m.list_delete(list, &arguments[1]);
        Ok(())
    })
}

fn list_extend(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let more = m.collect_items(&arguments[1])?;
    on_list(m, &arguments[0], |m, list| m.list_extend(list, &more))
}

fn list_reverse(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_list(m, &arguments[0], |m, list| {
        m.list_reverse(list);
        Ok(())
    })
}

fn totally_ordered(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let keys = m.collect_items(&arguments[0])?;
    let is_total = m.totally_ordered(&keys);
    Ok(m.bool_value(is_total))
}

fn sort_concrete(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (items, keys) = (m.collect_items(&arguments[0])?, m.collect_items(&arguments[1])?);
    let (Some(sorted), Value::Object(list)) = (m.sort_concrete(&items, &keys), &arguments[0]) else {
        return Ok(Value::Bool(false));
    };
    m.list_replace(list, Rc::new(Seq::of(sorted)));
    Ok(Value::Bool(true))
}

fn add_words(left: &Value, right: &Value) -> Value {
    let sum = match (left, right) {
        (Value::Int(a), Value::Int(b)) => a.checked_add(*b),
        (Value::Int(a), Value::Bool(b)) => a.checked_add(i64::from(*b)),
        _ => None,
    };
    sum.map_or(Value::None, Value::Int)
}

fn walk(m: &mut Machine, class: ClassId, table: &Value) -> Flow<Value> {
    on_table(m, table, |m, table| Ok(m.new_walk(class, table)))
}

fn table_remove_at(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Int(position @ 0..) = arguments[1] else { return m.misused("removing at the position", &arguments[1]) };
    on_table(m, &arguments[0], |m, table| {
        m.remove_entries(table, &[(TermId::TRUE, position as usize)], TermId::TRUE);
        Ok(Value::None)
    })
}

fn has_plain_keys(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let is_plain = |key: &Value| {
        (key.is_integer() && !key.is_bool()) || key.is_str() || key.is_bytes() || matches!(key, Value::None)
    };
    on_table(m, &arguments[0], |m, table| {
        Ok(Value::Bool(m.read_table(table, |table| table.entries().all(|entry| is_plain(&entry.key)))))
    })
}

fn hash_key(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let key = m.forced(&arguments[0])?;
    let key = m.resolve(key);
    let subject = m.hash_subject(&key)?;
    Ok(m.hashed(&key, &subject))
}

fn set_merge(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, set| {
        on_table(m, &arguments[1], |m, source| m.set_merge(set, source).map(|()| Value::None))
    })
}

fn has_layout(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, set| Ok(Value::Bool(!m.read_table(set, |table| table.layout().is_lost()))))
}

fn keep_order(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, set| {
        m.keep_order(set);
        Ok(Value::Object(set.clone()))
    })
}

fn forget_layout(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, set| {
        m.forget_layout(set);
        Ok(Value::None)
    })
}

fn shed_dummies(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    on_table(m, &arguments[0], |m, set| {
        m.change_layout(set, Slots::shed_dummies);
        Ok(Value::None)
    })
}
