//! Steps `enumerate`, `zip` and `reversed` without their models, while nothing about a step is symbolic.

use crate::Machine;
use crate::heap::Payload;
use crate::value::Value;

pub(super) fn enumerate(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let ([Value::Object(adaptor)], names) = (arguments, m.names.clone()) else { return None };
    let (source, count) = m.read(adaptor, |contents| (contents.slot(&names.source), contents.slot(&names.count)));
    let Value::Int(count) = count else { return None };
    count.checked_add(1)?;
    let item = m.quick_step(&source)?;
    if matches!(item, Value::Marker(_)) {
        return Some(item);
    }
    m.set_slot(adaptor, &names.count, Value::Int(count + 1));
    Some(Value::tuple(vec![Value::Int(count), item]))
}

pub(super) fn zip(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let ([Value::Object(adaptor)], names) = (arguments, m.names.clone()) else { return None };
    let Value::Tuple(sources) = m.read(adaptor, |contents| contents.slot(&names.sources)) else { return None };
    // No source may move unless all can, and the model deals with the end.
    let (_, others) = sources.items.split_first()?;
    let is_repeated = |index: usize| sources.items[..=index].iter().any(|earlier| earlier.is_identical(&others[index]));
    if sources.length.is_some()
        || (0..others.len()).any(is_repeated)
        || !sources.items.iter().all(|source| m.has_quick_item(source))
    {
        return None;
    }
    let mut row = Vec::with_capacity(sources.items.len());
    for source in &sources.items {
        row.push(m.quick_step(source).expect("the source has an item"));
    }
    Some(Value::tuple(row))
}

pub(super) fn reversed_list(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let ([Value::Object(adaptor)], names) = (arguments, m.names.clone()) else { return None };
    let slots = m.read(adaptor, |contents| (contents.slot(&names.source), contents.slot(&names.position)));
    let (Value::Object(list), Value::Int(position @ 0..)) = slots else { return None };
    let item = m.read(&list, |contents| match &contents.payload {
        Payload::List(seq) if seq.length.is_none() => seq.items.get(position as usize).cloned(),
        _ => None,
    })?;
    m.set_slot(adaptor, &names.position, Value::Int(position - 1));
    Some(item)
}
