//! The primitives that make importing a module harmless when it cannot be analysed.

use irep::{Property, PropertyKind, Reason};

use super::Native;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

pub(super) const NATIVES: &[Native] =
    &[Native::raw("attempt", 1, attempt), Native::split("mark_opaque", 1, mark_opaque)];

fn obstacle(property: &Property) -> Option<&str> {
    match &property.kind {
        PropertyKind::Unknown { reason: Reason::Unsupported | Reason::Blocked, detail } => Some(detail),
        _ => None,
    }
}

fn attempt(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (state, raised, first) = (m.state.clone(), m.raised.len(), m.equation.properties.len());
    let result = m.call(&arguments[0], &[], &[]);
    let Some(detail) = m.equation.properties[first..].iter().find_map(obstacle).filter(|_| !m.is_halted) else {
        return result.map(|_| Value::None);
    };
    let detail = Value::str(detail);
    let recorded = m.equation.properties.split_off(first);
    m.equation.properties.extend(recorded.into_iter().filter(|property| obstacle(property).is_none()));
    m.raised.truncate(raised);
    m.state = state;
    Ok(detail)
}

fn mark_opaque(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Class(class) = arguments[0] else { return m.misused("marking as opaque", &arguments[0]) };
    m.modules.opaque = Some(class);
    Ok(Value::None)
}

impl Machine<'_> {
    /// Cuts the inputs on which a value is a placeholder, for the uses that call no method of it.
    #[inline]
    pub(crate) fn refuse_opaque(&mut self, value: &Value) -> Flow<()> {
        let Some(class) = self.modules.opaque else { return Ok(()) };
        let is_opaque = self.guard_of(value, |value| matches!(value, Value::Object(object) if object.class() == class));
        self.shed(is_opaque, |m| m.call_model("_import.placeholders", "refuse", std::slice::from_ref(value)).map(drop))
    }

    /// Tells whether a `TypeError` of the engine's is about a placeholder, whose real class might have been accepted.
    pub(crate) fn blames_opaque(&self, message: &str) -> bool {
        self.modules.opaque.is_some_and(|class| message.contains(&*self.class(class).name))
    }
}
