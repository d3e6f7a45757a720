//! Lets an import go on past an instruction that cannot be followed.
//!
//! The innermost call from which no exception could be caught skips to where the instruction's paths meet again, on
//! the printed assumption that the import succeeds. [`crate::spoils`] keeps track of what the skipped code could do.

use std::rc::Rc;

use goto::{FunctionKind, Instruction};
use irep::{PropertyKind, Reason};

use super::frame::Run;
use crate::Machine;
use crate::code::Origin;
use crate::flow::{Dead, Flow};
use crate::heap::{Contents, Payload};
use crate::objects::ClassId;
use crate::spoils::{Cause, Effects, Region, Remainder, may_resume};
use crate::value::Value;

impl Machine<'_> {
    /// Called when no state is left after the instruction at `label`. Tells whether the current state goes on.
    #[inline(always)]
    pub(super) fn recover(&mut self, run: &mut Run, label: u32) -> bool {
        !self.world.modules.spoils.imports.is_empty() && self.recover_in_import(run, label).is_ok()
    }

    #[cold]
    fn recover_in_import(&mut self, run: &mut Run, label: u32) -> Flow<()> {
        let (number, reason, detail) = self.latest_obstacle().ok_or(Dead)?;
        if run.body.source.origin == Origin::Model {
            // A malformed contract must be reported, and a function must not go on without its contract.
            if run.body.source.file.starts_with("<_contracts") {
                self.world.modules.spoils.escaped = Some(number);
            }
            return Err(Dead);
        }
        let spoils = &mut self.world.modules.spoils;
        let mut abandoned = spoils.abandoned.take().filter(|it| it.0 == number).map(|it| it.1).unwrap_or_default();
        let own =
            Remainder { body: run.body.clone(), globals: run.globals.clone(), label, registers: run.registers.clone() };
        let kind = run.body.function().kind;
        if !matches!(kind, FunctionKind::Module | FunctionKind::Class | FunctionKind::Plain) || self.could_be_caught() {
            abandoned.push(own);
            self.world.modules.spoils.abandoned = Some((number, abandoned));
            return Err(Dead);
        }
        // Unless this works, the callers must not go on either.
        let import = self.world.modules.spoils.imports.last_mut().expect("an import is under way");
        let allowance = std::mem::take(&mut import.allowance);
        let obstacle = self.log.equation.properties.pop().expect("it was just found");
        let skipped = self.skip(&own, &abandoned, Cause { reason, detail });
        self.world.modules.spoils.take_touches();
        let (region, placeholder) = skipped.inspect_err(|Dead| self.log.equation.properties.push(obstacle))?;
        self.world.modules.spoils.imports.last_mut().expect("an import is under way").allowance = allowance - 1;

        let Some(exit) = region.exit else {
            self.set_aside(Ok(placeholder), &mut run.returned);
            return Err(Dead);
        };
        let makes_cell = |register| {
            let mut instructions = region.labels.iter().map(|&label| &run.body.function().instructions[label as usize]);
            instructions.any(|it| matches!(*it, Instruction::NewCell { dst, .. } if dst == register))
        };
        for register in region.written(run.body) {
            let mut value = placeholder.clone();
            if makes_cell(register) {
                value = Value::Object(self.allocate(ClassId::CELL, Contents::of(Payload::Boxed(value))));
            }
            run.registers[register.0 as usize] = value;
        }
        run.label = exit;
        Ok(())
    }

    /// The number, reason and detail of the last property, if it has just cut the whole of the current state.
    fn latest_obstacle(&self) -> Option<(usize, Reason, Rc<str>)> {
        let (import, properties) = (self.world.modules.spoils.imports.last()?, &self.log.equation.properties);
        let last = properties.last().filter(|last| last.guard == self.state.guard())?;
        let PropertyKind::Unknown { reason: reason @ (Reason::Unsupported | Reason::Blocked), detail } = &last.kind
        else {
            return None;
        };
        let is_open = import.allowance > 0 && properties.len() > import.properties && !self.is_halted();
        let is_open = is_open && self.world.modules.spoils.escaped != Some(properties.len());
        is_open.then(|| (properties.len(), *reason, detail.as_str().into()))
    }

    /// Whether a caller within the import might carry on after an exception from the running call.
    fn could_be_caught(&self) -> bool {
        let import = self.world.modules.spoils.imports.last().expect("an import is under way");
        let mut callers = self.stack().take(self.calls.frames.len() - import.frame).skip(1);
        let is_outermost = self.calls.frames.len() - 1 == import.frame;
        (self.thrown.catching.len() > import.catching && !is_outermost)
            || callers.any(|(frame, label)| {
                let function = frame.body.function();
                function.sites[label as usize].handler.is_some_and(|handler| may_resume(function, handler.target.0))
            })
    }

    fn skip(&mut self, own: &Remainder, abandoned: &[Remainder], cause: Cause) -> Flow<(Region, Value)> {
        let mut region = Region::after(own.body.function(), own.label).ok_or(Dead)?;
        let mut effects = Effects::of(self, own, &region, abandoned).ok_or(Dead)?;
        if effects.spoils(&own.globals) && region.exit.is_some() {
            // Not one more global could be read.
            region = Region::whole(own.body.function());
            effects = Effects::of(self, own, &region, abandoned).ok_or(Dead)?;
        }
        let location = own.body.location(own.label);
        let arguments = [
            Value::str(&location.file),
            Value::Int(location.line.into()),
            Value::str(&cause.detail),
            Value::Bool(cause.reason == Reason::Blocked),
            Value::Bool(effects.may_import),
        ];
        effects.m.world.modules.spoils.take_touches();
        let Value::Tuple(answer) = effects.m.call_model("_import.skipping", "skip", &arguments)? else {
            return Err(Dead);
        };
        let [placeholder, Value::Str(detail)] = &answer.items[..] else { return Err(Dead) };
        effects.apply(placeholder, &Cause { detail: detail.to_string().into(), ..cause })?;
        Ok((region, placeholder.clone()))
    }
}
