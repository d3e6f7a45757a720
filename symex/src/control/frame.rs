//! Schedules the states inside one call. States wait at their jump target, the lowest label runs first, and
//! states that meet are joined.

use std::mem;
use std::rc::Rc;

use goto::{Operand, Register};
use irep::TermId;

use super::depth::DEEP;
use super::generators::Position;
use super::place::Place;
use super::sprint::Stop;
use super::unwind::Watch;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::flow::{Dead, Flow, Results, State};
use crate::heap::Ref;
use crate::value::{Value, push_in_place};

/// What the rest of the machine can see of a call.
pub(crate) struct Frame {
    pub body: Rc<Body>,
    pub globals: Ref,
    /// The instruction that the frame below is running.
    pub caller_label: u32,
    /// The exception being handled, or unbound.
    pub handling: Value,
    /// Whether other states of this call are waiting or have returned, so that the input decides what runs now.
    pub is_divided: bool,
    /// How many of the nested calls of this function count against `--unwind`, this one included.
    pub counted_calls: u32,
    /// The identity of the last node among the arguments of a recursive function after a fork, or zero.
    pub node: u64,
    /// The greatest identity when the call began.
    pub newest_object: u64,
    /// What [`Body::activation`] was before.
    pub outer_activation: u32,
}

/// States, each with its registers.
type Waiters = Vec<(State, Vec<Value>)>;

/// The states of one call.
pub(super) struct Run<'r> {
    pub body: &'r Rc<Body>,
    pub globals: &'r Ref,
    /// The next instruction of the current state, and its registers.
    pub label: u32,
    pub registers: Vec<Value>,
    /// By label, the lowest last.
    waiting: Vec<(u32, Waiters)>,
    /// The lowest label at which a state waits.
    pub horizon: u32,
    /// How many of the machine's raised states are not for this call to route.
    pub raised_mark: usize,
    pub returned: Results,
    pub suspended: Vec<Suspension>,
    /// Whether a generator may suspend without an item, to stay in step with a state that has yielded.
    pub may_skip: bool,
    /// The `Yield` that gave the result, when the only state that there is has reached one.
    pub lone_yield: Option<u32>,
    pub watches: Vec<Watch>,
    pub laps: Vec<super::induction::Lap>,
}

/// A state of a generator that has yielded, or is skipping.
pub(super) struct Suspension {
    pub state: State,
    pub position: Position,
    pub registers: Vec<Value>,
    pub item: Value,
}

impl<'r> Run<'r> {
    #[inline]
    pub(super) fn new(body: &'r Rc<Body>, globals: &'r Ref, registers: Vec<Value>, raised_mark: usize) -> Self {
        Self {
            body,
            globals,
            label: 0,
            registers,
            waiting: Vec::new(),
            horizon: u32::MAX,
            raised_mark,
            returned: Results::new(),
            suspended: Vec::new(),
            may_skip: false,
            lone_yield: None,
            watches: Vec::new(),
            laps: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn place(&mut self) -> Place<'_> {
        Place::new(self.body, self.globals, &mut self.registers)
    }

    #[inline(always)]
    pub(super) fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(register) => &self.registers[register.0 as usize],
            Operand::Constant(index) => &self.body.constants[index as usize],
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.place().set(register, value);
    }

    pub(super) fn count_waiting(&self) -> usize {
        self.waiting.iter().map(|(_, states)| states.len()).sum()
    }

    /// Whether the current state is the only one that has not raised.
    #[inline]
    pub(super) fn is_alone(&self) -> bool {
        self.horizon == u32::MAX && self.returned.is_empty() && self.suspended.is_empty()
    }

    /// Whether it holds no more than the registers, as when the call began.
    #[inline]
    pub(super) fn is_fresh(&self) -> bool {
        self.is_alone() && self.watches.is_empty()
    }
}

impl Machine<'_> {
    /// Runs a function from its first instruction, and joins the states that return.
    pub(super) fn run_function(&mut self, body: &Rc<Body>, globals: &Ref, mut registers: Vec<Value>) -> Flow<Value> {
        let is_walk = body.is_recursive.get() && !self.state.is_root();
        let node = if is_walk { self.node_among(&registers[..body.parameters.len()]) } else { 0 };
        self.push_frame(body, globals, node)?;
        let (mark, mut place) = (self.thrown.raised.len(), Place::new(body, globals, &mut registers));
        let result = match self.sprint(&mut place, 0, true) {
            Stop::Returning(value) => Ok(place.get(value).copy()),
            Stop::Raised => Err(Dead),
            stop => return self.finish_function(Run::new(body, globals, registers, mark), stop),
        };
        self.pop_frame();
        self.spare(registers);
        result
    }

    #[inline(never)]
    pub(super) fn finish_function(&mut self, mut run: Run, stop: Stop) -> Flow<Value> {
        let only_result = self.interpret_after(&mut run, stop);
        self.pop_frame();
        self.spare(run.registers);
        match only_result {
            Some(value) => Ok(value),
            None if self.is_halted() => Err(Dead),
            None => self.join_results(run.returned),
        }
    }

    #[inline(always)]
    pub(super) fn push_frame(&mut self, body: &Rc<Body>, globals: &Ref, node: u64) -> Flow<()> {
        self.tick()?;
        let (is_counted, is_deep) = (body.origin != Origin::Model, self.is_deep());
        let counted_calls = match body.activation.get() {
            0 => 0,
            outer if self.state.is_root() && body.is_recursive.get() && !is_deep => {
                self.calls.frames[outer as usize - 1].counted_calls
            }
            _ => self.count_nested_call(body, node)?,
        };
        if is_deep {
            self.check_depth(body, is_counted)?;
        }
        self.add_frame(body.clone(), globals.clone(), counted_calls, node);
        Ok(())
    }

    /// Whether one more call may meet a limit.
    #[inline(always)]
    pub(super) fn is_deep(&self) -> bool {
        self.calls.depth + self.calls.hidden_depth >= self.world.recursion_limit || self.calls.frames.len() >= DEEP
    }

    #[inline(always)]
    pub(super) fn add_frame(&mut self, body: Rc<Body>, globals: Ref, counted_calls: u32, node: u64) {
        let outer_activation = body.activation.replace(self.calls.frames.len() as u32 + 1);
        self.calls.depth += u32::from(body.origin != Origin::Model);
        self.calls.hidden_depth += body.hidden_frames;
        let (caller_label, newest_object) = (self.calls.label, self.world.allocator.newest());
        push_in_place(&mut self.calls.frames, || Frame {
            body,
            globals,
            caller_label,
            handling: Value::Unbound,
            is_divided: false,
            counted_calls,
            node,
            newest_object,
            outer_activation,
        });
    }

    #[inline(always)]
    pub(super) fn pop_frame(&mut self) {
        let frame = self.calls.frames.last().expect("a frame was pushed");
        frame.body.activation.set(frame.outer_activation);
        self.calls.depth -= u32::from(frame.body.origin != Origin::Model);
        self.calls.hidden_depth -= frame.body.hidden_frames;
        self.calls.label = frame.caller_label;
        self.calls.frames.truncate(self.calls.frames.len() - 1);
    }

    /// Tells the frame which exception the instruction at a label is handling.
    #[inline(always)]
    pub(super) fn track_handling(&mut self, place: &Place, label: u32) {
        let handling = &mut self.calls.frames.last_mut().expect("a frame is running").handling;
        match place.body.function().sites[label as usize].handling {
            Some(register) => handling.assign(place.at(register).copy()),
            None => handling.overwrite(|| Value::Unbound),
        }
    }

    /// Makes a state wait at a label.
    pub(super) fn park(&mut self, run: &mut Run, mut state: State, label: u32, mut registers: Vec<Value>) {
        run.body.clear_dead(label, &mut registers);
        // A join forgets this path's facts, so unions shed what they rule out first.
        mem::swap(&mut self.state, &mut state);
        for value in registers.iter_mut().filter(|value| matches!(value, Value::Union(_))) {
            *value = self.resolve(mem::take(value));
        }
        mem::swap(&mut self.state, &mut state);
        match run.waiting.binary_search_by(|(other, _)| label.cmp(other)) {
            Ok(position) => run.waiting[position].1.push((state, registers)),
            Err(position) => run.waiting.insert(position, (label, vec![(state, registers)])),
        }
        run.horizon = run.horizon.min(label);
        self.mark_divided(true);
    }

    /// Makes the current state wait at the label that it has reached.
    pub(super) fn park_current(&mut self, run: &mut Run) {
        let (state, registers) = (mem::take(&mut self.state), mem::take(&mut run.registers));
        self.park(run, state, run.label, registers);
    }

    /// Joins the states that wait at the lowest label into the current one. Fails when none is left.
    pub(super) fn take_next(&mut self, run: &mut Run) -> Flow<()> {
        run.registers.clear();
        let (label, states) = run.waiting.pop().filter(|_| !self.is_halted()).ok_or(Dead)?;
        run.label = label;
        run.horizon = run.waiting.last().map_or(u32::MAX, |&(label, _)| label);
        let merge = |m: &mut Self, selector: TermId, yes, no: Vec<Value>| m.merge_registers(selector, yes, &no);
        run.registers = self.join_all(states, merge)?;
        self.mark_divided(!run.is_alone());
        Ok(())
    }

    /// Drops the states that wait, and gives the guard and the label of each. The caller must record them.
    pub(super) fn abandon_waiting(&mut self, run: &mut Run) -> Vec<(TermId, goto::Label)> {
        run.horizon = u32::MAX;
        self.mark_divided(!run.is_alone());
        let each =
            |(label, states): (u32, Waiters)| states.into_iter().map(move |it| (it.0.guard(), goto::Label(label)));
        run.waiting.drain(..).flat_map(each).collect()
    }

    fn mark_divided(&mut self, is_divided: bool) {
        self.calls.frames.last_mut().expect("a frame is running").is_divided = is_divided;
    }

    /// Sends the states that an instruction has just made raise to its handler, or leaves them for the callers.
    pub(super) fn route_raised(&mut self, run: &mut Run, label: u32) {
        let Some(handler) = run.body.function().sites[label as usize].handler else {
            run.raised_mark = self.thrown.raised.len();
            return;
        };
        for raised in self.thrown.raised.split_off(run.raised_mark) {
            let mut registers = run.registers.clone();
            registers[handler.exception.0 as usize] = Value::Object(raised.exception);
            self.park(run, raised.state, handler.target.0, registers);
        }
    }
}
