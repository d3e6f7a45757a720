//! The primitives that make a module that cannot be analysed, or an input that cannot be built, harmless
//! until it is used.

use irep::{Property, PropertyKind, Reason};

use super::Native;
use crate::Machine;
use crate::code::Origin;
use crate::control::Frame;
use crate::flow::Flow;
use crate::objects::ClassId;
use crate::spoils::{Import, may_resume};
use crate::value::{Name, Value};

pub(super) const NATIVES: &[Native] = &[
    Native::raw("attempt", 1, attempt),
    Native::raw("run_module", 2, run_module),
    Native::raw("is_stand_in", 1, |m, a| m.split(&a[0], |m, it| is_stand_in(m, std::slice::from_ref(it)))),
    Native::variadic("overlook", 1, overlook),
    Native::raw("may_be_handled", 0, may_be_handled),
    Native::split("frame_info", 1, frame_info),
    Native::split("mark_opaque", 1, mark_opaque),
];

fn obstacle(property: &Property) -> Option<&str> {
    match &property.kind {
        PropertyKind::Unknown { reason: Reason::Unsupported | Reason::Blocked, detail } => Some(detail),
        _ => None,
    }
}

fn attempt(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (state, raised, first) = (m.state.clone(), m.thrown.raised.len(), m.log.equation.properties.len());
    let draws = m.log.equation.draws.len();
    let result = m.call(&arguments[0], &[], &[]);
    // Threads that have gone on cannot be taken back.
    if m.era() != state.era && m.calls.loading == 0 {
        return result.map(|_| Value::None);
    }
    if result.is_ok() && m.log.equation.draws.len() > draws {
        // The obstacles stay, each on its own inputs, which may well be none.
        return Ok(Value::None);
    }
    let Some(detail) = m.log.equation.properties[first..].iter().find_map(obstacle).filter(|_| !m.is_halted()) else {
        return result.map(|_| Value::None);
    };
    let detail = Value::str(detail);
    let recorded = m.log.equation.properties.split_off(first);
    m.log.equation.properties.extend(recorded.into_iter().filter(|property| obstacle(property).is_none()));
    m.thrown.raised.truncate(raised);
    m.state = state;
    (m.world.modules.spoils.escaped, m.world.modules.spoils.abandoned) = (None, None);
    Ok(detail)
}

fn run_module(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Int(allowance @ 0..=0xffff) = arguments[1] else { return m.misused("an allowance of", &arguments[1]) };
    let (frame, properties, catching) =
        (m.calls.frames.len(), m.log.equation.properties.len(), m.thrown.catching.len());
    m.world.modules.spoils.imports.push(Import { frame, properties, catching, allowance: allowance as u32 });
    let result = m.call(&arguments[0], &[], &[]);
    m.world.modules.spoils.imports.pop();
    let recorded = &m.log.equation.properties;
    if result.is_err() && recorded[properties..].last().and_then(obstacle).is_some() {
        m.world.modules.spoils.escaped = Some(recorded.len());
    }
    result
}

fn overlook(m: &mut Machine, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
    let outer = std::mem::replace(&mut m.world.modules.spoils.is_overlooking, true);
    let result = m.call(&arguments[0], &arguments[1..], keywords);
    m.world.modules.spoils.is_overlooking = outer;
    result
}

/// It may be asked of a spoiled object.
fn is_stand_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Object(object) = &arguments[0] else { return Ok(Value::Bool(false)) };
    let name = m.world.interner.name("stands_for");
    Ok(Value::Bool(!m.world.modules.spoils.is_spoiled(object) && !m.slot(object, &name).is_unbound()))
}

fn may_be_handled(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let mut frames = m.stack().filter(|(frame, _)| frame.body.source.origin != Origin::Model);
    Ok(Value::Bool(frames.any(|(frame, label)| {
        let function = frame.body.function();
        function.sites[label as usize].handler.is_some_and(|handler| may_resume(function, handler.target.0))
    })))
}

fn frame_info(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Int(depth @ 0..) = arguments[0] else { return m.misused("a frame at the depth", &arguments[0]) };
    // CPython may have frames of its own where a model calls the program. It has none for a builtin.
    let is_model = |frame: &Frame| frame.body.source.origin == Origin::Model;
    let callers = m.stack().skip_while(|(frame, _)| is_model(frame)).filter(|(frame, _)| !frame.body.source.is_builtin);
    let mut frames = callers.take_while(|(frame, _)| !is_model(frame));
    let Some((frame, label)) = frames.nth(depth as usize) else { return Ok(Value::None) };
    let (location, function) = (frame.body.location(label), frame.body.function());
    let is_module = function.kind == goto::FunctionKind::Module;
    let texts = [&*location.file, &function.name].map(Value::str);
    let rest = [Value::Int(location.line.into()), Value::Object(frame.globals.clone()), Value::Bool(is_module)];
    Ok(Value::tuple(texts.into_iter().chain(rest).collect()))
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
        let opaque = self.world.modules.opaque.filter(|_| self.unknown_input_class(value).is_some());
        opaque.map_or(Ok(()), |opaque| self.use_unknown_input(value, opaque))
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
        if let Some(opaque) = self.world.modules.opaque.filter(|&opaque| is_among(opaque)) {
            if !classes.contains(&opaque) {
                self.call_model("_harness.unknowns", "use_any", &[])?;
            }
            return self.unsupported("using a value that is not analysed");
        }
        Ok(())
    }
}
