//! Runs a call for as long as it has one state and nothing watches it, with none of the bookkeeping that several need.

use goto::{Instruction, Operand, Register};
use irep::TermId;

use super::brief_calls::ROOM;
use super::operations::Effect;
use super::place::Place;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::flow::{Dead, Flow};
use crate::inputs::Source;
use crate::value::{Marker, Value};

/// Why a sprint ended. Unless it did not start, the machine's label is that of the last instruction that it came to.
pub(super) enum Stop {
    /// Something must see each instruction.
    Unstarted,
    /// The instruction is still to run.
    Before,
    /// So is this `Return`, in a call that is fresh.
    Returning(Operand),
    /// So is this `Yield`, in a call that is fresh and has every input.
    Yielding(Operand),
    /// See [`Effect::Acted`].
    After(Option<Register>, Flow<Value>),
    /// A `Next` has had this from its iterator.
    Stepped(Flow<Value>),
    /// Every input has raised, and the call has no handler for it.
    Raised,
}

/// How closely a call is watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Free,
    /// Only for the edges that it takes, and for how close its comparisons come.
    Fuzzed,
    Watched,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn pace(&self, body: &Body) -> Pace {
        let is_users_watched =
            self.settings.watches_steps() | self.settings.record_branches | self.world.hooks.arithmetic.is_some();
        match &self.inputs.source {
            _ if self.threads.is_some() | self.induction.is_some() | (is_users_watched & body.is_users()) => {
                Pace::Watched
            }
            Source::Supplied(_, feedback) if feedback.hints.is_none() => Pace::Fuzzed,
            Source::Guided(..) if body.origin == Origin::Model => Pace::Free,
            Source::Supplied(..) | Source::Guided(..) => Pace::Watched,
            _ => Pace::Free,
        }
    }

    /// No state of the call may be waiting. See [`super::frame::Run::is_fresh`].
    #[inline(always)]
    pub(super) fn sprint(&mut self, place: &mut Place, label: u32, is_fresh: bool) -> Stop {
        match self.pace(place.body) {
            Pace::Free => self.sprint_at::<false>(place, label, is_fresh),
            Pace::Fuzzed => self.sprint_at::<true>(place, label, is_fresh),
            Pace::Watched => Stop::Unstarted,
        }
    }

    #[inline(never)]
    fn sprint_at<const IS_FUZZED: bool>(&mut self, place: &mut Place, mut next: u32, is_fresh: bool) -> Stop {
        let (function, handles_exceptions) = (place.body.function(), place.body.handles_exceptions);
        let (instructions, mark) = (function.instructions.as_slice(), self.thrown.raised.len());
        loop {
            let mut label = next;
            (self.calls.label, next) = (label, label + 1);
            let instruction = &instructions[label as usize];
            if IS_FUZZED {
                self.note_arrival(place, label, instruction);
            }
            if handles_exceptions {
                self.track_handling(place, label);
            }
            if let Instruction::Branch { condition, when, target, .. } = *instruction {
                let truth = match *place.get(condition) {
                    Value::Bool(truth) => truth,
                    ref other if let Some(truth) = self.fixed_truth(other) => truth,
                    _ => return Stop::Before,
                };
                if truth == when {
                    next = target.0;
                }
                continue;
            }
            let effect = if let Instruction::GetAttr { dst, object, name } = *instruction
                && let call @ &Instruction::Call { dst: result, callee, ref arguments, ref keywords } =
                    &instructions[next as usize]
                && callee == Operand::Register(dst)
                && keywords.is_empty()
                && arguments.len() < ROOM
                && function.registers[dst.0 as usize].is_none()
                && let Some(method) = self.quick_method(place.get(object), place.name(name))
                && !self.is_disturbed(mark)
            {
                // Nothing but the call reads the bound method, so it need not be made.
                (label, self.calls.label, next) = (next, next, next + 1);
                if IS_FUZZED {
                    self.note_arrival(place, label, call);
                }
                let effect = self.call_briefly(place, result, Some(&method), object, arguments);
                if matches!(effect, Effect::Acted(_, Err(Dead))) {
                    place.set(dst, Value::method(method, place.get(object).clone()));
                }
                effect
            } else {
                self.operate_quickly(place, instruction)
            };
            let (dst, result) = match (effect, instruction) {
                (Effect::Done, _) => continue,
                (Effect::Acted(dst, result), _) => (dst, result),
                (_, &Instruction::Return { value }) if is_fresh => return Stop::Returning(value),
                (_, &Instruction::Goto { target }) if target.0 > label || is_fresh => {
                    if target.0 <= label && self.tick().is_err() {
                        return Stop::After(None, Err(Dead));
                    }
                    next = target.0;
                    continue;
                }
                (_, &Instruction::LoopEnter { counter }) if is_fresh => (Some(counter), Ok(Value::Int(0))),
                (_, Instruction::LoopBody { .. }) if self.state.is_root() => continue,
                (_, &Instruction::Yield { value, .. }) if is_fresh && self.state.is_root() => {
                    return Stop::Yielding(value);
                }
                (_, &Instruction::Next { dst, iterator, done, .. }) if self.state.is_root() => {
                    let outcome = match (self.quick_step(place.at(iterator)), place.at(iterator)) {
                        (Some(item), _) => Ok(item),
                        (None, Value::Object(object)) if object.class().is_cursor() => return Stop::Before,
                        (None, iterator) => self.step(iterator),
                    };
                    match outcome {
                        _ if self.is_disturbed(mark) || !self.state.is_root() => return Stop::Stepped(outcome),
                        Ok(Value::Marker(Marker::Done)) => next = done.0,
                        Ok(Value::Union(_) | Value::Marker(_) | Value::Unbound) | Err(Dead) => {
                            return Stop::Stepped(outcome);
                        }
                        Ok(item) => place.set(dst, item),
                    }
                    continue;
                }
                _ => match self.operate_other(place, instruction) {
                    Effect::Done => continue,
                    Effect::Acted(dst, result) => (dst, result),
                    Effect::Declined => return Stop::Before,
                },
            };
            match (dst, result) {
                (Some(dst), Ok(value)) if !self.is_disturbed(mark) => place.set(dst, value),
                (None, Ok(value)) if !self.is_disturbed(mark) => value.discard(),
                (_, Err(Dead)) if is_fresh && self.has_all_raised(mark) => {
                    let Some(handler) = function.sites[label as usize].handler else { return Stop::Raised };
                    let raised = self.thrown.raised.pop().expect("a state has raised");
                    place.set(handler.exception, Value::Object(raised.exception));
                    (self.state, next) = (raised.state, handler.target.0);
                }
                (dst, result) => return Stop::After(dst, result),
            }
        }
    }

    /// Whether the last instruction has left more to do than to write its result.
    #[inline(always)]
    pub(super) fn is_disturbed(&self, mark: usize) -> bool {
        (self.thrown.raised.len() != mark) | self.threads.is_some() | self.world.modules.spoils.was_touched()
    }

    fn has_all_raised(&self, mark: usize) -> bool {
        let is_stopped = self.is_halted() || self.threads.is_some() || self.world.modules.spoils.was_touched();
        !is_stopped && matches!(&self.thrown.raised[mark..], [only] if only.state.is_root())
    }

    /// The truth of a builtin value, if it is the same on every input.
    fn fixed_truth(&mut self, value: &Value) -> Option<bool> {
        if let Value::Int(number) = value {
            return Some(*number != 0);
        }
        match self.plain_truth(value).filter(|_| !self.world.modules.spoils.was_touched())? {
            TermId::TRUE => Some(true),
            TermId::FALSE => Some(false),
            _ => None,
        }
    }
}
