//! Binary search in a fixed table of ints, as one term.

use std::sync::Arc;

use irep::{Interval, RangeTable};

use super::Native;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

pub(super) const NATIVES: &[Native] = &[Native::split("count_at_most", 2, count_at_most)];

fn count_at_most(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(keys) = sorted_keys(m, &arguments[0]) else { return Ok(Value::None) };
    let (below, last) = (keys[0] - 1, keys[keys.len() - 1]);
    let ends = keys[1..].iter().map(|next| next - 1).chain([last]);
    let ranges = keys.iter().zip(ends).zip(1..).map(|((&first, end), count)| (first, end, count));
    let table = RangeTable::new("rank", ranges.filter(|range| range.0 <= range.1).collect(), 0);
    let (table, target) = (m.terms.table(Arc::new(table)), m.int_term(&arguments[1]));
    let target = m.terms.clamp(target, &Interval::new(below, last));
    let count = m.terms.lookup(table, target);
    Ok(m.int_value(count))
}

/// The items of a sequence that is the same on every input, is not empty, and holds small ints in order.
fn sorted_keys(m: &mut Machine, items: &Value) -> Option<Vec<i64>> {
    let sequence = m.sequence(items).filter(|sequence| sequence.length.is_none())?;
    let key = |item: &Value| if let Value::Int(key) = *item { (key > i64::MIN).then_some(key) } else { None };
    let keys: Vec<i64> = sequence.items.iter().map(key).collect::<Option<_>>()?;
    (!keys.is_empty() && keys.is_sorted()).then_some(keys)
}
