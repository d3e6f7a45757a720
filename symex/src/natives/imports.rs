//! The primitives that make a module that cannot be analysed, or an input that cannot be built, harmless
//! until it is used.

use irep::{Property, PropertyKind, Reason};

use super::Native;
use crate::Machine;
use crate::flow::Flow;
use crate::objects::ClassId;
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
    let (state, raised, first) = (m.state.clone(), m.thrown.raised.len(), m.log.equation.properties.len());
    let result = m.call(&arguments[0], &[], &[]);
    let Some(detail) = m.log.equation.properties[first..].iter().find_map(obstacle).filter(|_| !m.is_halted()) else {
        return result.map(|_| Value::None);
    };
    let detail = Value::str(detail);
    let recorded = m.log.equation.properties.split_off(first);
    m.log.equation.properties.extend(recorded.into_iter().filter(|property| obstacle(property).is_none()));
    m.thrown.raised.truncate(raised);
    m.state = state;
    Ok(detail)
}

fn mark_opaque(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Class(class) = arguments[0] else { return m.misused("marking as opaque", &arguments[0]) };
    m.world.modules.opaque = Some(class);
    Ok(Value::None)
}

impl Machine<'_> {
    /// Cuts the inputs on which a value is a placeholder, for the uses that call no method of it.
    #[inline]
    pub(crate) fn refuse_opaque(&mut self, value: &Value) -> Flow<()> {
        let Some(class) = self.world.modules.opaque else { return Ok(()) };
        self.refuse_instances(value, class)?;
        self.refuse_unknown_input(value)
    }

    /// Cuts the inputs on which a value stands for an input of unknown class. Not even a model may ask what it is.
    #[inline]
    pub(crate) fn refuse_unknown_input(&mut self, value: &Value) -> Flow<()> {
        self.unknown_input_class(value).map_or(Ok(()), |class| self.refuse_instances(value, class))
    }

    /// The subclass of the opaque class whose instances stand for inputs, if the value may be one of them.
    #[inline]
    pub(super) fn unknown_input_class(&self, value: &Value) -> Option<ClassId> {
        let opaque = self.world.modules.opaque?;
        let mut classes = value.alternatives().map(|(_, value)| self.class_of(value));
        classes.find(|&class| class != opaque && self.is_subclass(class, opaque))
    }

    fn refuse_instances(&mut self, value: &Value, class: ClassId) -> Flow<()> {
        let is_opaque = self.guard_of(value, |value| matches!(value, Value::Object(object) if object.class() == class));
        self.shed(is_opaque, |m| m.call_model("_import.placeholders", "refuse", std::slice::from_ref(value)).map(drop))
    }

    /// Must come before a `TypeError` about these classes. A placeholder's real class might have been accepted.
    pub(crate) fn refuse_opaque_classes(&mut self, classes: &[ClassId]) -> Flow<()> {
        let is_among = |opaque| classes.iter().any(|&class| self.is_subclass(class, opaque));
        if self.world.modules.opaque.is_some_and(is_among) {
            return self.unsupported("using a value that is not analysed");
        }
        Ok(())
    }
}
