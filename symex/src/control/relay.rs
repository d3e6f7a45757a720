//! Passes a resumption through a generator that waits in `yield from` or `await`, without running its instructions.
//!
//! It follows the loop that `goto/src/lower/suspension.rs` makes: a call, two instructions, then the `Yield`.

use goto::{Instruction, Operand, Register};

use crate::Machine;
use crate::code::Body;
use crate::heap::Ref;
use crate::value::Value;

/// The call by which a suspended generator resumes its delegate.
pub(super) struct Relay {
    pub label: u32,
    /// Gets whether the delegate has finished, and its value.
    pub outcome: Register,
    pub received: Register,
    pub delegate: Ref,
}

impl Machine<'_> {
    /// What a generator that is suspended at a label would do first, if that is to send a value to another.
    #[inline]
    pub(super) fn relay(&self, body: &Body, at: u32, registers: &[Value], sent: &Value) -> Option<Relay> {
        let (instructions, label) = (&body.function().instructions, at.checked_sub(3)?);
        let Instruction::Call { dst: outcome, callee: Operand::Register(callee), ref arguments, .. } =
            instructions[label as usize]
        else {
            return None;
        };
        let (Value::Function(callee), &[Operand::Register(delegate), Operand::Register(received), _]) =
            (&registers[callee.0 as usize], &arguments[..])
        else {
            return None;
        };
        let Value::Object(delegate) = &registers[delegate.0 as usize] else { return None };
        let is_relay = callee.code.is_relay()
            && matches!(instructions[at as usize], Instruction::Yield { dst, cleanup: false, .. } if dst == received);
        let is_unwatched =
            !body.handles_exceptions && !self.settings.watches_steps() && !self.inputs.source.is_steered();
        (is_relay && is_unwatched && self.induction.is_none() && self.state.is_root() && self.can_take(delegate, sent))
            .then(|| Relay { label, outcome, received, delegate: delegate.clone() })
    }
}
