//! Runs the instructions of one call on all its states: each one where it must, and in a sprint where it can.

use std::mem;

use goto::{Instruction, Label, Operand, Register};
use irep::{PropertyKind, TermId};

use super::frame::{Run, Suspension};
use super::generators::Position;
use super::iteration::Step;
use super::operations::Effect;
use super::sprint::Stop;
use crate::Machine;
use crate::flow::{Dead, Flow, Split};
use crate::value::{Marker, Value};

impl Machine<'_> {
    /// Runs until no state of the call is left. Gives the result when a lone state returns or yields, and is still current.
    pub(super) fn interpret(&mut self, run: &mut Run) -> Option<Value> {
        let stop = self.try_sprint(run);
        self.interpret_after(run, stop)
    }

    /// The same, from where a sprint has stopped.
    pub(super) fn interpret_after(&mut self, run: &mut Run, mut stop: Stop) -> Option<Value> {
        let is_watched = run.body.is_users() && self.settings.watches_steps();
        let instructions = run.body.function().instructions.as_slice();
        loop {
            if matches!(stop, Stop::Unstarted) {
                while !self.prepare_step(run, is_watched).ok()? {}
            }
            let label = self.calls.label;
            run.label = label + 1;
            let outcome = match (stop, &instructions[label as usize]) {
                (Stop::After(dst, result), _) => self.settle_effect(run, dst, result),
                (Stop::Raised, _) => Err(Dead),
                (Stop::Stepped(outcome), instruction) => outcome.and_then(|outcome| {
                    let step = self.parts_of_step(outcome);
                    self.take_step(run, instruction, step)
                }),
                (_, &Instruction::Return { value }) if run.is_alone() => return Some(run.get(value).copy()),
                (_, &Instruction::Yield { value, .. })
                    if self.state.is_root() && run.is_fresh() && self.induction.is_none() && self.threads.is_none() =>
                {
                    run.lone_yield = Some(label);
                    return Some(run.get(value).copy());
                }
                (_, instruction) => self.perform(run, instruction),
            };
            if self.thrown.raised.len() != run.raised_mark {
                self.route_raised(run, label);
            }
            match self.refuse_spoiled(outcome) {
                Ok(()) if is_watched => self.watch_step(run, label).or_else(|Dead| self.take_next(run)).ok()?,
                Ok(()) => {}
                Err(Dead) if self.recover(run, label) => {}
                Err(Dead) => self.take_next(run).ok()?,
            }
            stop = self.try_sprint(run);
        }
    }

    #[inline(always)]
    fn try_sprint(&mut self, run: &mut Run) -> Stop {
        if run.horizon != u32::MAX {
            return Stop::Unstarted;
        }
        let (label, is_fresh) = (run.label, run.is_fresh());
        self.sprint(&mut run.place(), label, is_fresh)
    }

    /// Picks the state that is next, and shows its instruction to whatever watches. Tells whether that is still to run.
    #[inline(always)]
    fn prepare_step(&mut self, run: &mut Run, is_watched: bool) -> Flow<bool> {
        if run.label >= run.horizon {
            self.park_current(run);
            self.take_next(run)?;
        }
        let (body, label) = (run.body, run.label);
        (self.calls.label, run.label) = (label, label + 1);
        if self.inputs.source.is_steered() && self.steer(run, label).is_err() {
            return self.take_next(run).map(|()| false);
        }
        if body.handles_exceptions {
            self.track_handling(&run.place(), label);
        }
        if self.induction.is_some()
            && let Some(outcome) = self.intervene(run, label)
        {
            if self.thrown.raised.len() != run.raised_mark {
                self.route_raised(run, label);
            }
            return self.refuse_spoiled(outcome).or_else(|Dead| self.take_next(run)).map(|()| false);
        }
        if self.threads.is_some() && self.before_threaded_step(body, label, &run.registers).is_err() {
            return self.take_next(run).map(|()| false);
        }
        if is_watched {
            self.trace_before(body, label, &run.registers);
        }
        self.calls.label = label;
        Ok(true)
    }

    fn watch_step(&mut self, run: &mut Run, label: u32) -> Flow<()> {
        if self.settings.record_assignments {
            self.record_assignments(run, label);
        }
        self.trace_step(run.body, label, run.label, &run.registers);
        self.settings.recurrence.map_or(Ok(()), |line| self.watch_for_recurrence(run, label, line))
    }

    /// Writes a result, after the states that raised have left with the registers as they were.
    #[inline(always)]
    pub(super) fn assign(&mut self, run: &mut Run, dst: Register, result: Flow<Value>) -> Flow<()> {
        if self.thrown.raised.len() != run.raised_mark {
            self.route_raised(run, self.calls.label);
        }
        run.set(dst, result?);
        Ok(())
    }

    #[inline(always)]
    fn settle_effect(&mut self, run: &mut Run, dst: Option<Register>, result: Flow<Value>) -> Flow<()> {
        match dst {
            Some(dst) => self.assign(run, dst, result),
            None => result.map(Value::discard),
        }
    }

    #[inline(always)]
    fn perform(&mut self, run: &mut Run, instruction: &Instruction) -> Flow<()> {
        let label = self.calls.label;
        match *instruction {
            Instruction::Branch { condition, when, target, written } => {
                self.conditional_jump(run, condition, when, target, written)
            }
            Instruction::Goto { target } if target.0 <= label => self.repeat_loop(run, target),
            Instruction::Goto { target } => {
                self.jump(run, target);
                Ok(())
            }
            Instruction::LoopEnter { counter } => {
                run.enter_loop(label);
                self.assign(run, counter, Ok(Value::Int(0)))
            }
            Instruction::LoopBody { .. } if self.state.is_root() => Ok(()),
            Instruction::LoopBody { counter, head, .. } => self.begin_while(run, counter, head.0 == label),
            Instruction::Next { dst, iterator, done, .. }
                if self.state.is_root()
                    && !self.settings.record_branches
                    && let Some(item) = self.quick_step(run.get(iterator.into())) =>
            {
                match item {
                    Value::Marker(Marker::Done) => run.label = done.0,
                    item => run.set(dst, item),
                }
                Ok(())
            }
            Instruction::Next { iterator, .. } => {
                let step = self.step_parts(run.get(iterator.into()))?;
                self.take_step(run, instruction, step)
            }
            Instruction::Yield { value, .. } => self.suspend(run, Position::Yielded(label), run.get(value).clone()),
            Instruction::Return { value } => {
                run.note_departure(label, u32::MAX);
                self.set_aside(Ok(run.get(value).clone()), &mut run.returned);
                Err(Dead)
            }
            Instruction::Unary { .. } | Instruction::Binary { .. }
                if self.world.hooks.arithmetic.is_some() && run.body.is_users() =>
            {
                self.hooked_arithmetic(run, instruction)
            }
            _ => match (self.operate(&mut run.place(), instruction), instruction) {
                (Effect::Done, _) => Ok(()),
                (Effect::Acted(dst, result), _) => self.settle_effect(run, dst, result),
                (Effect::Declined, &Instruction::Unpack { ref targets, star, src }) => {
                    let items = self.unpack(run.get(src), targets.len(), star.map(|star| star as usize))?;
                    targets.iter().zip(items).try_for_each(|(&target, item)| self.assign(run, target, Ok(item)))
                }
                (Effect::Declined, _) => unreachable!("nothing carries out {instruction:?}"),
            },
        }
    }

    #[inline]
    fn jump(&mut self, run: &mut Run, target: Label) {
        if run.horizon != u32::MAX {
            run.note_departure(self.calls.label, target.0);
        }
        run.label = target.0;
    }

    #[inline]
    fn repeat_loop(&mut self, run: &mut Run, head: Label) -> Flow<()> {
        if run.may_skip && !run.suspended.is_empty() {
            return self.suspend(run, Position::AtLatch(self.calls.label), Value::SKIP);
        }
        run.label = head.0;
        self.tick()
    }

    #[inline(never)]
    fn conditional_jump(&mut self, run: &mut Run, test: Operand, when: bool, target: Label, written: bool) -> Flow<()> {
        let truth = self.truth(run.get(test))?;
        let falsity = self.terms.not(truth);
        if written && self.settings.record_branches && run.body.is_users() {
            self.record_where(truth, PropertyKind::Branch { taken: true });
            self.record_where(falsity, PropertyKind::Branch { taken: false });
        }
        self.jump_unless(run, if when { falsity } else { truth }, target);
        Ok(())
    }

    /// Sends the inputs on which `stays` fails to a label. Tells what became of the current state.
    fn jump_unless(&mut self, run: &mut Run, stays: TermId, target: Label) -> Passage {
        match self.fork(stays) {
            Split::Always => Passage::Stayed,
            Split::Never => {
                self.jump(run, target);
                Passage::Jumped
            }
            Split::Rest(rest) => {
                run.note_departure(self.calls.label, target.0);
                self.park(run, rest, target.0, run.registers.clone());
                Passage::Divided
            }
        }
    }

    /// Finishes a `Next` instruction.
    fn take_step(&mut self, run: &mut Run, instruction: &Instruction, step: Step) -> Flow<()> {
        let Instruction::Next { dst, counter, skip, done, .. } = *instruction else {
            unreachable!("only `Next` takes a step");
        };
        let Step { goes_on, has_item, item } = step;
        if self.settings.record_branches && run.body.is_users() {
            let (enters, ends) = (self.terms.and(goes_on, has_item), self.terms.not(goes_on));
            self.record_where(enters, PropertyKind::Branch { taken: true });
            self.record_where(ends, PropertyKind::Branch { taken: false });
        }
        let mut is_decided = false;
        for (stays, exit) in [(goes_on, done), (has_item, skip)] {
            match self.jump_unless(run, stays, exit) {
                Passage::Jumped => return Ok(()),
                Passage::Divided => is_decided = true,
                Passage::Stayed => {}
            }
        }
        if !self.state.is_root() {
            self.begin_for(run, counter, is_decided)?;
        }
        let item = self.resolve(item);
        self.assign(run, dst, Ok(item))
    }

    fn suspend(&mut self, run: &mut Run, position: Position, item: Value) -> Flow<()> {
        let label = self.calls.label;
        self.count_before_suspending(run, label);
        let mut registers = mem::take(&mut run.registers);
        if !self.state.is_root() {
            run.body.clear_dead(label, &mut registers);
        }
        run.suspended.push(Suspension { state: mem::take(&mut self.state), position, registers, item });
        Err(Dead)
    }
}

enum Passage {
    Stayed,
    Jumped,
    /// Some inputs jumped, and the current state has the others.
    Divided,
}
