//! Passes a resumption through generators that wait in `yield from` or `await`, without running their instructions.
//!
//! It follows the loop that `goto/src/lower/suspension.rs` makes: a call, two instructions, then the `Yield`.

use std::mem;
use std::rc::Rc;

use goto::{Instruction, Operand, Register};

use super::frame::Run;
use super::generators::{Position, Resumption};
use super::sprint::{Pace, Stop};
use crate::Machine;
use crate::code::Body;
use crate::flow::Flow;
use crate::heap::{Payload, Ref};
use crate::value::{Value, push_in_place};

/// How far the call that resumes the delegate comes before the `Yield`.
const CALL_TO_YIELD: u32 = 3;

/// A generator that has a frame and is marked as running, while its delegate runs.
pub(crate) struct Relay {
    generator: Ref,
    /// That of its `Yield`.
    label: u32,
    registers: Vec<Value>,
}

/// The registers of the call by which a suspended generator resumes its delegate.
struct Delegation {
    callee: Register,
    delegate: Register,
    received: Register,
    /// Gets whether the delegate has finished, and its value.
    outcome: Register,
}

impl Delegation {
    #[inline(always)]
    fn before(body: &Body, at: u32) -> Option<Self> {
        let instructions = &body.function().instructions;
        let Instruction::Call { dst: outcome, callee: Operand::Register(callee), ref arguments, .. } =
            instructions[at.checked_sub(CALL_TO_YIELD)? as usize]
        else {
            return None;
        };
        let [Operand::Register(delegate), Operand::Register(received), _] = arguments[..] else { return None };
        matches!(instructions[at as usize], Instruction::Yield { dst, cleanup: false, .. } if dst == received)
            .then_some(Self { callee, delegate, received, outcome })
    }

    /// The register of the delegate, if a generator that is suspended at a label can be relayed.
    fn relayed(body: &Body, at: u32, registers: &[Value]) -> Option<Register> {
        let call = Self::before(body, at).filter(|_| !body.handles_exceptions)?;
        matches!(&registers[call.callee.0 as usize], Value::Function(callee) if callee.code.is_relay())
            .then_some(call.delegate)
    }
}

impl Machine<'_> {
    /// Makes a [`Relay`] of each generator in a chain that would only pass a resumption on. Gives the next, if there was one.
    #[inline(always)]
    pub(super) fn descend(&mut self, outermost: &Ref, how: Resumption) -> Option<Ref> {
        if matches!(how, Resumption::Throw(_)) || !self.state.is_root() || self.world.modules.stop_iteration.is_none() {
            return None;
        }
        let (base, mut innermost) = (self.calls.relays.len(), outermost.clone());
        while let Some((body, globals, label, registers, delegate)) = self.take_delegating(&innermost) {
            let outer = (body.activation.get() as usize).checked_sub(1);
            self.add_frame(body, globals, outer.map_or(0, |outer| self.calls.frames[outer].counted_calls), 0);
            self.calls.label = label - CALL_TO_YIELD;
            let generator = mem::replace(&mut innermost, delegate);
            push_in_place(&mut self.calls.relays, || Relay { generator, label, registers });
        }
        if self.calls.relays.len() > base && !self.can_take(&innermost, how.sent()) {
            // The model deals with a delegate that has ended, is running or is no generator.
            innermost = self.end_relay();
        }
        (self.calls.relays.len() > base).then_some(innermost)
    }

    /// Marks a generator as running if it waits for a delegate. Gives its code, globals, label and registers, and the delegate.
    #[inline(always)]
    fn take_delegating(&mut self, object: &Ref) -> Option<(Rc<Body>, Ref, u32, Vec<Value>, Ref)> {
        let (label, register) = self.read(
            object,
            #[inline(always)]
            |contents| {
                let Payload::Generator(generator) = &contents.payload else { return None };
                let ([point], body) = (generator.points.as_slice(), &generator.code) else { return None };
                let Position::Yielded(label) = point.position else { return None };
                let known = generator.relayed.filter(|known| known.0 == label);
                let found = known.or_else(|| Some((label, Delegation::relayed(body, label, &point.registers)?)))?;
                (self.pace(body) != Pace::Watched && !self.is_deep()).then_some(found)
            },
        )?;
        self.write(
            object,
            #[inline(always)]
            |contents| {
                let Payload::Generator(generator) = &mut contents.payload else { return None };
                let generator = Rc::make_mut(generator);
                let point = &mut generator.points[0];
                let Value::Object(delegate) = &point.registers[register.0 as usize] else { return None };
                let delegate = delegate.clone();
                (point.position, generator.relayed) = (Position::Running, Some((label, register)));
                Some((
                    generator.code.clone(),
                    generator.globals.clone(),
                    label,
                    mem::take(&mut point.registers),
                    delegate,
                ))
            },
        )
    }

    /// Puts the latest relay back as it was, and gives its generator.
    #[inline(always)]
    fn end_relay(&mut self) -> Ref {
        let Relay { generator, label, registers } = self.calls.relays.pop().expect("there is a relay");
        self.pop_frame();
        self.set_point(&generator, Position::Yielded(label), registers);
        generator
    }

    /// Resumes the end of a chain, and hands what comes of it up through the relays past `base`.
    pub(super) fn relay(&mut self, innermost: &Ref, base: usize, how: Resumption) -> Flow<Value> {
        let (mark, passed) = (self.thrown.raised.len(), Resumption::Send(how.sent()));
        let mut outcome = self.resume_itself(innermost, passed);
        loop {
            if let Ok(Value::Tuple(pair)) = &outcome
                && let [Value::Bool(false), item] = pair.items.as_slice()
                && self.state.is_root()
                && !self.is_disturbed(mark)
            {
                while self.calls.relays.len() > base {
                    self.end_relay();
                }
                return if matches!(how, Resumption::Send(_)) { outcome } else { Ok(item.copy()) };
            }
            let relay = self.calls.relays.pop().expect("the outermost relay ends the loop");
            if self.calls.relays.len() == base {
                return self.take_over(relay, outcome, mark, how);
            }
            outcome = self.take_over(relay, outcome, mark, passed);
        }
    }

    /// Has a generator go on as if its own instruction had resumed its delegate.
    fn take_over(&mut self, relay: Relay, outcome: Flow<Value>, mark: usize, how: Resumption) -> Flow<Value> {
        let frame = self.calls.frames.last().expect("a relay has a frame");
        let (body, globals) = (frame.body.clone(), frame.globals.clone());
        let call = Delegation::before(&body, relay.label).expect("a relay waits in a delegation");
        let mut run = Run::new(&body, &globals, relay.registers, mark);
        run.set(call.received, how.sent().copy());
        self.thrown.catching.push(self.world.modules.stop_iteration.expect("it is loaded before a generator runs"));
        let stop = Stop::After(Some(call.outcome), outcome);
        self.finish_resuming(&relay.generator, run, Some(stop), Vec::new(), mark, how)
    }
}
