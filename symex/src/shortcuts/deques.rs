//! The ends of a `deque` whose length is concrete. `collections/_deque.py` describes its store.

use std::rc::Rc;

use super::Shortcut;
use crate::Machine;
use crate::heap::{Payload, Ref};
use crate::queries::SIZE_LIMIT;
use crate::value::Value;

/// A deque with no more items than this keeps its head at 0.
const LONG: usize = 32;

pub(super) const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("collections._deque:deque.__len__", length),
    Shortcut::new("collections._deque:deque.__getitem__", item),
    Shortcut::new("collections._deque:deque.append", append),
    Shortcut::new("collections._deque:deque.appendleft", append_left),
    Shortcut::new("collections._deque:deque.pop", pop),
    Shortcut::new("collections._deque:deque.popleft", pop_left),
    Shortcut::new("collections._deque:_deque_iterator.__step__", step),
];

struct Store {
    object: Ref,
    list: Ref,
    head: usize,
    /// The length of the list.
    end: usize,
    limit: usize,
    changes: i64,
}

impl Store {
    #[inline(always)]
    fn of(m: &Machine, deque: &Value) -> Option<Self> {
        let Value::Object(deque) = deque else { return None };
        m.read(
            deque,
            #[inline(always)]
            |contents| Self::read(m, contents.find_slot(&m.names.store)?),
        )
    }

    #[inline(always)]
    fn read(m: &Machine, store: &Value) -> Option<Self> {
        let (Value::Object(object), names) = (store, &*m.names) else { return None };
        let (list, head, limit, changes) = m.read(
            object,
            #[inline(always)]
            |it| {
                // The model assigns them in this order.
                let [items, head, limit, changes] = it.slots.as_slice() else { return None };
                let fields =
                    [(items, &names.items), (head, &names.head), (limit, &names.limit), (changes, &names.changes)];
                if !fields.iter().all(|(slot, name)| Rc::ptr_eq(&slot.0, name)) {
                    return None;
                }
                let limit = match limit.1 {
                    Value::None => usize::MAX,
                    Value::Int(limit) => limit as usize,
                    _ => return None,
                };
                match (&items.1, &head.1, &changes.1) {
                    (Value::Object(list), &Value::Int(head), &Value::Int(changes)) => {
                        Some((list.clone(), head as usize, limit, changes))
                    }
                    _ => None,
                }
            },
        )?;
        let end = m.read(&list, |contents| match &contents.payload {
            Payload::List(seq) if seq.length.is_none() => Some(seq.items.len()),
            _ => None,
        })?;
        (head <= end && end < SIZE_LIMIT / 2).then(|| Self { object: object.clone(), list, head, end, limit, changes })
    }

    fn len(&self) -> usize {
        self.end - self.head
    }

    #[inline(always)]
    fn get(&self, m: &mut Machine, index: usize) -> Option<Value> {
        let item = m.read(&self.list, |contents| match &contents.payload {
            Payload::List(seq) => seq.items.get(self.head.checked_add(index)?).map(Value::copy),
            _ => None,
        })?;
        Some(m.resolve(item))
    }

    /// Changes the list and the head.
    #[inline(always)]
    fn change(self, m: &mut Machine, edit: impl FnOnce(&mut Vec<Value>, &mut usize) -> Value) -> Option<Value> {
        let mut head = self.head;
        let result = m.edit_fixed(&self.list, |items| Some(edit(items, &mut head)))?;
        m.write(&self.object, |contents| {
            contents.slots[1].1.overwrite(|| Value::size(head));
            contents.slots[3].1.overwrite(|| Value::Int(self.changes + 1));
        });
        Some(m.resolve(result))
    }
}

fn length(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque] = arguments else { return None };
    Some(Value::size(Store::of(m, deque)?.len()))
}

fn item(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque, Value::Int(index)] = arguments else { return None };
    let store = Store::of(m, deque)?;
    store.get(m, usize::try_from(if *index < 0 { index + store.len() as i64 } else { *index }).ok()?)
}

fn append(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque, item] = arguments else { return None };
    let store = Store::of(m, deque)?;
    let is_full = store.len() >= store.limit;
    store.change(m, |items, head| {
        item.copy_to(items);
        if is_full {
            take_first(items, head);
        }
        Value::None
    })
}

fn append_left(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque, item] = arguments else { return None };
    let store = Store::of(m, deque)?;
    let (is_full, is_long) = (store.len() >= store.limit, store.len() > LONG);
    store.change(m, |items, head| {
        if is_long {
            if *head == 0 {
                *head = items.len();
                items.splice(..0, std::iter::repeat_n(Value::None, *head));
            }
            *head -= 1;
            items[*head] = item.clone();
        } else {
            items.splice(..std::mem::take(head), [item.clone()]);
        }
        if is_full {
            items.pop();
        }
        Value::None
    })
}

fn pop(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque] = arguments else { return None };
    Store::of(m, deque).filter(|store| store.len() > 0)?.change(m, |items, _| items.pop().expect("it is not empty"))
}

fn pop_left(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [deque] = arguments else { return None };
    Store::of(m, deque).filter(|store| store.len() > 0)?.change(m, take_first)
}

fn take_first(items: &mut Vec<Value>, head: &mut usize) -> Value {
    let (first, length) = (std::mem::replace(&mut items[*head], Value::None), items.len() - *head);
    if length > LONG && *head < 4 * length {
        *head += 1;
    } else {
        items.drain(..=std::mem::take(head));
    }
    first
}

/// A step that gives an item. The model deals with the end and with changes.
fn step(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let ([Value::Object(iterator)], names) = (arguments, m.names.clone()) else { return None };
    let slots = [&names.deque_store, &names.deque_changes, &names.position, &names.backward];
    let [store, Value::Int(changes), Value::Int(position), Value::Bool(false)] =
        m.read(iterator, |contents| slots.map(|name| contents.slot(name)))
    else {
        return None;
    };
    let item = Store::read(m, &store).filter(|store| store.changes == changes)?.get(m, position as usize)?;
    m.set_slot(iterator, &names.position, Value::Int(position + 1));
    Some(item)
}
