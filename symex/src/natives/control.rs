//! The primitives on paths, limits and symbolic values.

use irep::{Location, Property, PropertyKind, Reason, TermId, Topic};

use super::Native;
use crate::Machine;
use crate::flow::Flow;
use crate::lazy::{Deferred, Lazy};
use crate::value::Value;

pub(super) const NATIVES: &[Native] = &[
    Native::raw("assume", 1, |m, a| m.truth(&a[0]).and_then(|condition| m.assume(condition)).map(|()| Value::None)),
    Native::raw("unsupported", 1, |m, a| cut(m, Reason::Unsupported, &a[0])),
    Native::raw("blocked", 1, |m, a| cut(m, Reason::Blocked, &a[0])),
    Native::raw("limit", 1, |m, a| cut(m, Reason::Limit, &a[0])),
    Native::raw("fail", 1, |m, a| m.fail(&a[0])),
    Native::raw("on_definition", 1, |m, a| Ok(m.world.hooks.definition.replace(a[0].clone()).unwrap_or(Value::None))),
    Native::raw("on_arithmetic", 1, |m, a| Ok(m.world.hooks.arithmetic.replace(a[0].clone()).unwrap_or(Value::None))),
    Native::raw("note", 2, note).optional(1),
    Native::raw("is_concrete", 1, |m, a| Ok(Value::Bool(m.resolve(a[0].clone()).is_concrete()))),
    Native::raw("each", 2, |m, a| m.split(&a[1], |m, value| m.call(&a[0], std::slice::from_ref(value), &[]))),
    Native::raw("concretize", 2, concretize).optional(1),
    Native::raw("choose", 3, choose),
    Native::raw("bounds", 1, bounds),
    Native::raw("may", 1, |m, a| m.truth(&a[0]).map(|condition| Value::Bool(m.may(condition)))),
    Native::variadic("lazy", 1, |m, a, _| m.defer(&a[0], &a[1..])),
    Native::raw("unknown_text", 1, |_, a| Ok(Lazy::value(Deferred::Call(Value::Native(&REFUSAL), a.to_vec())))),
    Native::raw("fresh_float", 1, |m, a| Ok(m.map(&a[0], fresh_float))),
    Native::raw("observe", 1, observe),
];

static REFUSAL: Native = Native::raw("unsupported", 1, |m, a| cut(m, Reason::Unsupported, &a[0]));

fn fresh_float(m: &mut Machine, number: &Value) -> Value {
    match *number {
        Value::Float(number) => m.new_float(number),
        Value::SymFloat(term, _) => m.float_value(term),
        _ => number.clone(),
    }
}

fn describe(text: &Value) -> String {
    match text {
        Value::Str(text) => text.to_string(),
        _ => "an operation on a value that depends on the input".to_owned(),
    }
}

fn cut(m: &mut Machine, reason: Reason, detail: &Value) -> Flow<Value> {
    m.cut(reason, &describe(detail))
}

fn note(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let name = describe(&arguments[0]);
    let Some(topic) = Topic::ALL.into_iter().find(|topic| topic.name() == name) else {
        return m.broken_protocol(&format!("a note on the topic {name}"));
    };
    let kind = PropertyKind::Note { topic, text: describe(&arguments[1]) };
    let Some(place) = arguments.get(2) else {
        m.record_where(TermId::TRUE, kind);
        return Ok(Value::None);
    };
    m.each(place, |m, place| {
        let (file, line, function): (String, u32, String) = m.sent(place)?;
        let (file, function) = (file.into(), function.into());
        let location = Location { file, function, line, end_line: line, ..Location::default() };
        m.log.equation.properties.push(Property { guard: m.state.guard(), kind: kind.clone(), location });
        Ok(Value::None)
    })
}

fn concretize(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let most = if let Some(&Value::Int(most @ 1..)) = arguments.get(2) { most as usize } else { 64 };
    m.concretize(&arguments[1], most, |m, value| m.call(&arguments[0], std::slice::from_ref(value), &[]))
}

fn choose(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let condition = m.truth(&arguments[0])?;
    let condition = m.settle(condition);
    Ok(m.choose(condition, &arguments[1], &arguments[2]))
}

fn bounds(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let number = m.index_value(&arguments[0])?;
    if number.is_concrete() {
        return Ok(Value::tuple(vec![number.clone(), number]));
    }
    let term = m.int_term(&number);
    let bounds = m.extent(term);
    Ok(Value::tuple([bounds.low(), bounds.high()].map(|end| end.map_or(Value::None, Value::big)).to_vec()))
}

fn observe(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let value = m.forced(&arguments[0])?;
    m.record_assignment("observed", &value);
    Ok(Value::None)
}
