//! Bounds loops and recursion. An iteration or a call counts when the input decides whether it happens.
//!
//! The states inside a loop move in step, so one watch serves them all. The count itself is a register, which
//! joins and suspends with the rest.

use std::ops::Range;
use std::rc::Rc;

use goto::{Instruction, Register};
use irep::{PropertyKind, Reason, TermId, Topic};

use super::frame::Run;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::flow::Flow;
use crate::value::Value;
use crate::world::Undo;

/// The iterations of a model's or a library's loop that the input may decide.
pub(super) const ITERATION_LIMIT: u32 = 600;
/// The iterations of a `for` loop, whose items the input does not decide, from which some inputs may leave.
const EXIT_LIMIT: u32 = 20_000;
/// The uncounted iterations of a `while` loop that an impatient run allows.
const PATIENCE: u32 = 300;
/// The nested calls of a model's or a library's function that the input may decide.
const NESTING_LIMIT: u32 = 64;
/// Models recurse over types and values that are finite, so a solver is asked only when they go deeper than this.
const MODEL_NESTING_UNASKED: u32 = 24;
/// Guards against a model that recurses without end, as on a list that contains itself.
const FRAME_LIMIT: usize = 20_000;

/// What has happened in one loop since it was entered.
pub(super) struct Watch {
    span: Range<u32>,
    /// Whether some states have left since the last iteration began.
    was_left: bool,
    /// The guard when the last iteration began.
    guard: TermId,
    iterations: u32,
    decided: u32,
    exits: u32,
}

impl Run<'_> {
    /// Notes that a state goes from one label to a later one, or returns.
    pub(super) fn note_departure(&mut self, from: u32, to: u32) {
        for span in self.body.loops.iter().filter(|span| span.contains(&from) && to >= span.end) {
            let index = self.watch_index(span);
            self.watches[index].was_left = true;
        }
    }

    pub(super) fn enter_loop(&mut self, label: u32) {
        self.watches.retain(|watch| watch.span.start <= label);
    }

    fn watch_index(&mut self, span: &Range<u32>) -> usize {
        self.watches.iter().position(|watch| watch.span == *span).unwrap_or_else(|| {
            let (span, guard) = (span.clone(), TermId::FALSE);
            self.watches.push(Watch { span, was_left: false, guard, iterations: 0, decided: 0, exits: 0 });
            self.watches.len() - 1
        })
    }

    /// The watch of the innermost loop around a label. A body that always leaves has no latch, and is no loop.
    fn watch_around(&mut self, label: u32) -> Option<&mut Watch> {
        let index = self.watch_index(self.body.loops.iter().find(|span| span.contains(&label))?);
        Some(&mut self.watches[index])
    }
}

impl Machine<'_> {
    /// Begins an iteration of a `while` loop.
    pub(super) fn begin_while(&mut self, run: &mut Run, counter: Register, is_endless: bool) -> Flow<()> {
        let (guard, is_users) = (self.state.guard(), run.body.is_users());
        let Some(watch) = run.watch_around(self.calls.label) else { return Ok(()) };
        // With no test, raising or an assumption may be the only way out.
        let has_narrowed = is_endless && watch.guard != TermId::FALSE && watch.guard != guard;
        let is_decided = watch.was_left || has_narrowed;
        if watch.iterations - watch.decided.min(watch.iterations) > PATIENCE && self.settings.is_impatient && is_users {
            self.record(PropertyKind::Note { topic: Topic::StuckLoop, text: String::new() });
            return self.cut(Reason::Limit, "some inputs do not leave this loop");
        }
        self.begin_iteration(run, counter, is_decided)
    }

    /// Begins an iteration of a `for` loop.
    pub(super) fn begin_for(&mut self, run: &mut Run, counter: Register, is_decided: bool) -> Flow<()> {
        let Some(watch) = run.watch_around(self.calls.label) else { return Ok(()) };
        watch.exits += u32::from(watch.was_left && !is_decided);
        if watch.exits > EXIT_LIMIT {
            return self
                .cut(Reason::Limit, &format!("a loop can run more than {EXIT_LIMIT} times before the input ends it"));
        }
        self.begin_iteration(run, counter, is_decided)
    }

    fn begin_iteration(&mut self, run: &mut Run, counter: Register, is_decided: bool) -> Flow<()> {
        let guard = self.state.guard();
        let Some(watch) = run.watch_around(self.calls.label) else { return Ok(()) };
        (watch.was_left, watch.guard) = (false, guard);
        watch.iterations = watch.iterations.wrapping_add(1);
        watch.decided += u32::from(is_decided);
        let (iterations, decided) = (watch.iterations, watch.decided);
        if is_decided && self.induction.is_none() {
            self.count_iteration(run, counter)?;
        }
        // A state that no input reaches may hold any values, and may never leave.
        let is_due = (is_decided && is_checkpoint(decided)) || (iterations >= 4096 && iterations.is_power_of_two());
        if is_due { self.check_feasible() } else { Ok(()) }
    }

    fn count_iteration(&mut self, run: &mut Run, counter: Register) -> Flow<()> {
        let (reason, most) =
            if run.body.is_users() { (Reason::Unwind, self.settings.unwind) } else { (Reason::Limit, ITERATION_LIMIT) };
        let count = &mut run.registers[counter.0 as usize];
        let is_past = match count {
            Value::Int(count) => {
                *count += 1;
                crate::scalars::constant(*count > i64::from(most))
            }
            _ => {
                let (before, one) = (self.int_term(count), self.terms.int(1));
                let (before, most) = (self.simplify(before), self.terms.int(i64::from(most)));
                let after = self.terms.add(before, one);
                *count = self.int_value(after);
                self.terms.lt(most, after)
            }
        };
        self.shed(is_past, |m| match reason {
            Reason::Unwind => m.cut(reason, &format!("this loop can run more than {most} times")),
            _ => m.cut(reason, &format!("a loop inside the library can run more than {most} times")),
        })
    }

    /// Counts now the iterations that a suspension would forget were decided.
    pub(super) fn count_before_suspending(&mut self, run: &mut Run, label: u32) {
        if self.induction.is_some() {
            return;
        }
        let function = run.body.function();
        for watch in run.watches.iter().filter(|watch| watch.was_left && watch.span.contains(&label)) {
            let counter = watch.span.clone().find_map(|at| match function.instructions[at as usize] {
                Instruction::LoopBody { counter, head, .. } if head.0 == watch.span.start => Some(counter),
                _ => None,
            });
            if let Some(counter) = counter {
                let (count, one) = (self.int_term(&run.registers[counter.0 as usize]), self.terms.int(1));
                let count = self.terms.add(count, one);
                run.registers[counter.0 as usize] = self.int_value(count);
            }
        }
    }

    /// Counts a call of a function that is already running.
    pub(super) fn count_nested_call(&mut self, body: &Rc<Body>, node: u64) -> Flow<u32> {
        if body.source.origin != Origin::Model && !body.is_recursive.replace(true) {
            self.world.journal.note(Undo::Recursive(body.clone()));
        }
        if self.calls.frames.len() > FRAME_LIMIT + self.calls.depth as usize * 4 {
            return self.cut(Reason::Limit, &format!("calls inside the library nest more than {FRAME_LIMIT} deep"));
        }
        let since = &self.calls.frames[body.activation.get() as usize - 1..];
        let before = since[0].counted_calls;
        if self.state.is_root() || !since.iter().any(|frame| frame.is_divided) {
            return Ok(before);
        }
        self.inputs.has_recursed |= body.is_recursive.get();
        let name = &body.function().qualified_name;
        match body.source.origin {
            Origin::User if before >= self.settings.unwind => {
                let detail = format!("calls of {name} can nest more than {} deep", self.settings.unwind);
                return self.cut(Reason::Unwind, &detail);
            }
            // The user's own bound stops a recursion that passes through the user's code.
            _ if body.source.origin != Origin::User && since.iter().any(|frame| frame.body.is_users()) => {
                return Ok(before);
            }
            Origin::Library | Origin::Model if before >= NESTING_LIMIT => {
                return self
                    .cut(Reason::Limit, &format!("calls inside the library can nest more than {NESTING_LIMIT} deep"));
            }
            _ => {}
        }
        let mut calls = self.calls.frames.iter().filter(|frame| Rc::ptr_eq(&frame.body, body));
        let is_old = calls.clone().next().is_some_and(|outermost| node != 0 && node <= outermost.newest_object);
        let is_due = match body.source.origin {
            Origin::Model => before >= MODEL_NESTING_UNASKED,
            // A walk over existing nodes ends by itself, unless it meets one of them again.
            _ if is_old => calls.any(|frame| frame.node == node),
            _ => before >= 3,
        };
        if is_due {
            self.check_feasible()?;
        }
        Ok(before + 1)
    }

    pub(super) fn node_among(&self, arguments: &[Value]) -> u64 {
        let nodes = arguments.iter().flat_map(Value::alternatives).filter_map(|(_, value)| self.as_node(value));
        nodes.last().map_or(0, |node| node.identity())
    }
}

/// Whether to ask a solver after this many decided iterations: 12, 18, 24, 36, 48, 72 and so on.
pub(super) fn is_checkpoint(decided: u32) -> bool {
    decided >= 12 && matches!(decided >> decided.trailing_zeros(), 3 | 9) && decided.is_multiple_of(2)
}
