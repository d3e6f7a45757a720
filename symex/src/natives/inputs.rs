//! The primitives with which the harness builds callbacks, and the calls that come before the one under test.

use irep::{PropertyKind, Reason, Topic};

use super::Native;
use crate::Machine;
use crate::code::Origin;
use crate::flow::Flow;
use crate::value::{Seq, Value};

pub(super) const NATIVES: &[Native] =
    &[Native::split("leave_out_cuts", 3, leave_out_cuts), Native::raw("guarded_callers", 0, guarded_callers)];

fn leave_out_cuts(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (lead, enough): (String, u32) = (m.sent(&arguments[1])?, m.sent(&arguments[2])?);
    let first = m.log.equation.properties.len();
    let result = m.call(&arguments[0], &[], &[]);
    if m.is_halted() {
        return result;
    }
    // Below that bound the cut stays, so that a larger one is tried.
    let is_deep_enough = m.settings.unwind >= enough;
    for property in &mut m.log.equation.properties[first..] {
        if let PropertyKind::Unknown { reason, detail } = &property.kind
            && (matches!(reason, Reason::Unsupported | Reason::Blocked | Reason::Limit)
                || (*reason == Reason::Unwind && is_deep_enough))
        {
            property.kind = PropertyKind::Note { topic: Topic::Assumption, text: format!("{lead}{detail}") };
        }
    }
    result
}

fn guarded_callers(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let guarded = m.stack().filter(|(frame, label)| {
        frame.body.source.origin != Origin::Model && frame.body.function().sites[*label as usize].handler.is_some()
    });
    let callers = guarded.map(|(frame, label)| {
        let location = frame.body.location(label);
        let (file, line) = (Value::str(&location.file), Value::Int(i64::from(location.line)));
        Value::tuple(vec![Value::Object(frame.globals.clone()), file, line])
    });
    let callers = Seq::of(callers.collect());
    Ok(m.new_list(callers))
}
