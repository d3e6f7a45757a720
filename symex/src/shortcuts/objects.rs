//! The making of exceptions, and `yield from`.

use super::{Run, Shortcut};
use crate::Machine;
use crate::control::Resumption;
use crate::flow::Flow;
use crate::heap::Contents;
use crate::objects::ClassId;
use crate::value::Value;

pub(super) const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("BaseException.__new__", new_exception),
    Shortcut::new("BaseException.__init__", initialize_exception),
    Shortcut::new("_runtime.delegation:delegate_for", |_, arguments| match arguments {
        [generator @ Value::Object(object)] if object.class() == ClassId::GENERATOR => Some(generator.clone()),
        _ => None,
    }),
    Shortcut { name: "_runtime.delegation:resume_delegate", run: Run::Relay },
];

fn new_exception(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Class(class), rest @ ..] = arguments else { return None };
    if m.class(*class).layout != ClassId::BASE_EXCEPTION || m.traits(*class).has_finalizer {
        return None;
    }
    let mut slots = Vec::with_capacity(4);
    slots.push((m.names.args.clone(), Value::tuple(rest.to_vec())));
    Some(Value::Object(m.allocate(*class, Contents { slots, ..Contents::default() })))
}

fn initialize_exception(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Object(exception), rest @ ..] = arguments else { return None };
    if m.class(exception.class()).layout != ClassId::BASE_EXCEPTION {
        return None;
    }
    m.set_slot(exception, &m.names.args.clone(), Value::tuple(rest.to_vec()));
    Some(Value::None)
}

pub(super) fn resume_delegate(m: &mut Machine, arguments: &[Value]) -> Option<Flow<Value>> {
    let [Value::Object(delegate), sent, Value::Bool(false)] = arguments else { return None };
    m.can_take(delegate, sent).then(|| m.resume(delegate, Resumption::Send(sent)))
}
