//! `heapq` on lists whose items compare without terms or calls. Each comparison comes before the first change.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Shortcut;
use crate::Machine;
use crate::objects::{ClassId, plain_order};
use crate::queries::SIZE_LIMIT;
use crate::value::Value;

pub(super) const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("heapq:heappush", |m, arguments| with_item(m, arguments, push)),
    Shortcut::new("heapq:heapreplace", |m, arguments| with_item(m, arguments, |heap, item| replace(heap, item))),
    Shortcut::new("heapq:heappushpop", |m, arguments| with_item(m, arguments, |heap, item| push_pop(heap, item))),
    Shortcut::new("heapq:heappop", |m, arguments| alone(m, arguments, pop)),
    Shortcut::new("heapq:heapify", |m, arguments| alone(m, arguments, heapify)),
];

fn alone(m: &mut Machine, arguments: &[Value], edit: impl FnOnce(&mut Vec<Value>) -> Option<Value>) -> Option<Value> {
    match arguments {
        [Value::Object(heap)] if heap.class() == ClassId::LIST => m.edit_fixed(heap, edit).map(|it| m.resolve(it)),
        _ => None,
    }
}

fn with_item(
    m: &mut Machine,
    arguments: &[Value],
    edit: fn(&mut Vec<Value>, &Value) -> Option<Value>,
) -> Option<Value> {
    let [_, item] = arguments else { return None };
    alone(m, &arguments[..1], |heap| edit(heap, item))
}

#[inline]
fn is_less(left: &Value, right: &Value) -> Option<bool> {
    plain_order(left, right).map(Ordering::is_lt)
}

fn push(heap: &mut Vec<Value>, item: &Value) -> Option<Value> {
    let (mut place, mut target) = (heap.len(), heap.len());
    if place >= SIZE_LIMIT {
        return None;
    }
    while target > 0 && is_less(item, &heap[(target - 1) / 2])? {
        target = (target - 1) / 2;
    }
    heap.push(item.clone());
    while place > target {
        heap.swap(place, (place - 1) / 2);
        place = (place - 1) / 2;
    }
    Some(Value::None)
}

/// Puts an item in the place of the one at `top`, which it returns, and sifts it down to a leaf and up again.
fn sift(heap: &mut [Value], top: usize, item: &Value) -> Option<Value> {
    let (mut path, mut left) = (SmallVec::<[usize; 32]>::new(), 2 * top + 1);
    while left < heap.len() {
        let child = left + usize::from(left + 1 < heap.len() && !is_less(&heap[left], &heap[left + 1])?);
        path.push(child);
        left = 2 * child + 1;
    }
    while let Some(&last) = path.last()
        && is_less(item, &heap[last])?
    {
        path.pop();
    }
    let replaced = std::mem::replace(heap.get_mut(top)?, item.clone());
    path.into_iter().for_each(|child| heap.swap((child - 1) / 2, child));
    Some(replaced)
}

fn replace(heap: &mut [Value], item: &Value) -> Option<Value> {
    sift(heap, 0, item)
}

fn push_pop(heap: &mut [Value], item: &Value) -> Option<Value> {
    if is_less(heap.first()?, item)? { replace(heap, item) } else { Some(item.clone()) }
}

fn pop(heap: &mut Vec<Value>) -> Option<Value> {
    let (last, others) = heap.split_last_mut()?;
    let least = if others.is_empty() { last.clone() } else { replace(others, last)? };
    heap.pop();
    Some(least)
}

fn heapify(heap: &mut Vec<Value>) -> Option<Value> {
    let mut copy = heap.clone();
    for top in (0..copy.len() / 2).rev() {
        let item = copy[top].clone();
        sift(&mut copy, top, &item)?;
    }
    *heap = copy;
    Some(Value::None)
}
