//! The primitives with which the harness builds callbacks, earlier calls and inputs of no known type.

use goto::{Constant, Instruction, Operand};
use irep::{PropertyKind, Reason, Topic};

use super::Native;
use crate::Machine;
use crate::code::Origin;
use crate::control::Frame;
use crate::flow::Flow;
use crate::objects::ClassId;
use crate::value::{Seq, Value};

pub(super) const NATIVES: &[Native] = &[
    Native::split("leave_out_cuts", 3, leave_out_cuts),
    Native::raw("guarded_callers", 0, guarded_callers),
    Native::raw("use_site", 0, use_site),
];

fn leave_out_cuts(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (lead, enough): (String, u32) = (m.sent(&arguments[1])?, m.sent(&arguments[2])?);
    let first = m.log.equation.properties.len();
    let result = m.call(&arguments[0], &[], &[]);
    if m.is_halted() {
        return result;
    }
    // Below that bound the cut stays, so that a larger one is tried.
    let is_deep_enough = m.settings.unwind >= enough && m.induction.is_none();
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

fn use_site(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let outside = m.stack().find(|(frame, _)| frame.body.source.origin != Origin::Model);
    let globals = outside.map(|(frame, _)| frame.globals.clone());
    let site = m.stack().find(|(frame, _)| &*frame.body.source.file != "<_harness.unknowns>");
    let is_model = site.is_none_or(|(frame, _)| frame.body.source.origin == Origin::Model);
    let (operation, count) = match site {
        Some(site) if tests_for_none(site) => ("none", 0),
        Some(site) if asks_if_callable(site) => ("callable", 0),
        Some((frame, label)) => match &frame.body.function().instructions[label as usize] {
            Instruction::Unpack { targets, star: None, .. } => ("unpack", targets.len() as i64),
            _ => ("", 0),
        },
        None => ("", 0),
    };
    let globals = Value::Object(globals.unwrap_or_else(|| m.new_table(ClassId::DICT)));
    Ok(Value::tuple(vec![Value::Bool(is_model), globals, Value::str(operation), Value::Int(count)]))
}

fn tests_for_none((frame, label): (&Frame, u32)) -> bool {
    let function = frame.body.function();
    let is_none =
        |operand| matches!(operand, Operand::Constant(at) if function.constants[at as usize] == Constant::None);
    matches!(function.instructions[label as usize], Instruction::Is { left, right, .. } if is_none(left) || is_none(right))
}

/// Goes by the name, which is enough to steer a guess.
fn asks_if_callable((frame, label): (&Frame, u32)) -> bool {
    let (function, at) = (frame.body.function(), label as usize);
    let Instruction::Call { callee: Operand::Register(callee), .. } = function.instructions[at] else { return false };
    let loaded = function.instructions[..at].iter().rev().find_map(|instruction| match *instruction {
        Instruction::LoadGlobal { dst, name } if dst == callee => Some(name),
        _ => None,
    });
    loaded.is_some_and(|name| function.names[name.0 as usize] == "callable")
}

impl Machine<'_> {
    /// Cuts the inputs on which a value is a placeholder for a value of any class, unless it is known not to be the `None` that
    /// it is tested for.
    pub(super) fn use_unknown_input(&mut self, value: &Value, opaque: ClassId) -> Flow<()> {
        let tests_for_none = self.stack().next().is_some_and(tests_for_none);
        for (guard, alternative) in value.alternatives() {
            let Value::Object(object) = alternative else { continue };
            if object.class() == opaque || !self.is_subclass(object.class(), opaque) {
                continue;
            }
            let mut is_used = guard;
            if tests_for_none {
                let name = self.world.interner.name(".may be none");
                let slot = self.slot(object, &name).without(Value::is_unbound);
                let may_be_none = if slot.is_unbound() { irep::TermId::TRUE } else { self.truth(&slot)? };
                is_used = self.terms.and(guard, may_be_none);
            }
            let arguments = std::slice::from_ref(alternative);
            self.shed(is_used, |m| m.call_model("_harness.unknowns", "use", arguments).map(drop))?;
        }
        Ok(())
    }
}
