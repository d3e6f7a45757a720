//! Faster ways to run the commonest methods and builtins. Each gives `None` for arguments that need the model.

use std::rc::Rc;

use irep::TermId;

use super::adaptors;
use crate::Machine;
use crate::heap::Ref;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::queries::SIZE_LIMIT;
use crate::value::{Seq, Value};

pub(crate) const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("list.append", append),
    Shortcut::new("list.pop", pop),
    Shortcut::new("list.count", count),
    Shortcut::new("tuple.count", count),
    Shortcut::new("dict.get", get),
    Shortcut::new("set.add", add),
    Shortcut::new("max", |m, arguments| extreme(m, arguments, true)),
    Shortcut::new("min", |m, arguments| extreme(m, arguments, false)),
    Shortcut::new("abs", |_, arguments| match arguments {
        [Value::Int(number)] => number.checked_abs().map(Value::Int),
        _ => None,
    }),
    Shortcut::new("sum", sum),
    Shortcut::new("set.discard", discard),
    Shortcut::new("enumerate.__step__", adaptors::enumerate),
    Shortcut::new("zip.__step__", adaptors::zip),
    Shortcut::new("list_reverseiterator.__step__", adaptors::reversed_list),
    Shortcut::new("sorted", sorted),
];

fn exactly(value: &Value, class: ClassId) -> Option<&Ref> {
    if let Value::Object(object) = value { Some(object).filter(|object| object.class() == class) } else { None }
}

fn append(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [list, item] = arguments else { return None };
    m.edit_fixed(exactly(list, ClassId::LIST)?, |items| (items.len() < SIZE_LIMIT).then(|| items.push(item.clone())))?;
    Some(Value::None)
}

fn pop(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (list, index) = match arguments {
        [list] => (list, -1),
        [list, Value::Int(index)] => (list, *index),
        _ => return None,
    };
    let item = m.edit_fixed(exactly(list, ClassId::LIST)?, |items| {
        let position = usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()?;
        (position < items.len()).then(|| items.remove(position))
    })?;
    Some(m.resolve(item))
}

fn count(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [items, wanted] = arguments else { return None };
    let seq = m.sequence(items)?;
    let matches = seq.items.iter().map(|item| m.plain_same(item, wanted).map(|same| m.bool_value(same)));
    let matches = Seq { items: matches.collect::<Option<_>>()?, length: seq.length };
    Some(total(m, &matches, &Value::Int(0)))
}

fn get(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (dict, key, default) = match arguments {
        [dict, key] => (dict, key, &Value::None),
        [dict, key, default] => (dict, key, default),
        _ => return None,
    };
    let value = m.quick_get(exactly(dict, ClassId::DICT)?, key)?;
    Some(if value.is_unbound() { default.clone() } else { value })
}

fn add(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [set, member] = arguments else { return None };
    m.quick_set(exactly(set, ClassId::SET)?, member, &Value::None).map(|()| Value::None)
}

fn discard(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [set, member] = arguments else { return None };
    m.quick_pop(exactly(set, ClassId::SET)?, member).map(|_| Value::None)
}

fn sorted(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [items] = arguments else { return None };
    let items = m.sequence(items)?;
    let sorted = m.sort_concrete(&items, &items)?;
    Some(m.new_list(Seq::of(sorted)))
}

/// `max` or `min` of ints. Equal ones are interchangeable, so a term with a tight interval can stand for the choice.
fn extreme(m: &mut Machine, arguments: &[Value], is_max: bool) -> Option<Value> {
    let seq = match arguments {
        [Value::Int(a), Value::Int(b)] => return Some(Value::Int(if is_max { *a.max(b) } else { *a.min(b) })),
        [items] => m.sequence(items)?,
        _ => Rc::new(Seq::of(arguments.to_vec())),
    };
    if *m.length_range(&seq).start() == 0 || !seq.items.iter().all(|item| item.is_integer() && !item.is_bool()) {
        return None;
    }
    let mut best = seq.items[0].clone();
    for (index, item) in seq.items.iter().enumerate().skip(1) {
        let is_inside = m.is_inside(&seq, index);
        let better = match (&best, item) {
            (Value::Int(a), Value::Int(b)) => Value::Int(if is_max { *a.max(b) } else { *a.min(b) }),
            _ => {
                let [a, b] = [&best, item].map(|value| {
                    let term = m.int_term(value);
                    m.narrow(term)
                });
                let term = if is_max { m.terms.max(a, b) } else { m.terms.min(a, b) };
                m.int_value(term)
            }
        };
        let is_inside = m.settle(is_inside);
        best = m.choose(is_inside, &better, &best);
    }
    Some(best)
}

fn sum(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (items, start) = match arguments {
        [items] => (items, &Value::Int(0)),
        [items, start] if start.is_integer() && !start.is_bool() => (items, start),
        _ => return None,
    };
    let seq = m.sequence(items)?;
    seq.items.iter().all(Value::is_integer).then(|| total(m, &seq, start))
}

/// Adds ints and bools to an int.
fn total(m: &mut Machine, seq: &Seq, start: &Value) -> Value {
    let mut total = start.clone();
    for (index, item) in seq.items.iter().enumerate() {
        let is_inside = m.is_inside(seq, index);
        let small = match (&total, item, is_inside) {
            (Value::Int(a), Value::Int(b), TermId::TRUE) => a.checked_add(*b),
            (Value::Int(a), Value::Bool(b), TermId::TRUE) => a.checked_add(i64::from(*b)),
            _ => None,
        };
        total = small.map(Value::Int).unwrap_or_else(|| {
            let (sum, item, zero, is_inside) =
                (m.int_term(&total), m.int_term(item), m.terms.int(0), m.settle(is_inside));
            let item = m.terms.ite(is_inside, item, zero);
            let sum = m.terms.add(sum, item);
            m.int_value(sum)
        });
    }
    total
}
