//! Shows, during a replay, that a `while` loop never ends.
//!
//! Once the loop has settled, its ints are measured over one period: each has moved by some `d`, perhaps zero. The
//! next period then runs from `x + k * d`, for every `k >= 0` at once. If it always arrives at `x + (k + 1) * d` with
//! nothing else changed, induction on `k` is the proof. The driver asks a solver for an exception to that.

use std::mem;

use goto::{FunctionKind, Instruction, Register};
use hashbrown::HashMap;
use irep::{Interval, PropertyKind, TermId, Topic};

use super::frame::Run;
use crate::Machine;
use crate::flow::{Dead, Flow};
use crate::value::Value;

/// The iterations that a loop gets to settle.
const WARM_UP: u32 = 64;
/// A multiple of the lengths of the commonest cycles.
const PERIOD: u32 = 12;

/// The loops under watch, by the depth of their frame and their counter.
#[derive(Default)]
pub(crate) struct Recurrences(HashMap<(usize, Register), Probe>);

#[derive(Default)]
struct Probe {
    iterations: u32,
    /// The registers as they were when the measurement began, and then as the induction expects to find them.
    registers: Vec<Value>,
    /// The guard under which the induction runs.
    premise: Option<TermId>,
}

impl Machine<'_> {
    /// Looks at the instruction that has just run. `line` picks the loop, or is zero for any.
    pub(super) fn watch_for_recurrence(&mut self, run: &mut Run, label: u32, line: u32) -> Flow<()> {
        let function = run.body.function();
        let depth = self.calls.frames.len();
        let counter = match function.instructions[label as usize] {
            Instruction::LoopEnter { counter } => {
                self.log.recurrences.0.remove(&(depth, counter));
                return Ok(());
            }
            Instruction::LoopBody { counter, .. } => counter,
            _ => return Ok(()),
        };
        // A generator's loop runs only as long as its consumer wants.
        let is_wanted = line == 0 || function.sites[label as usize].span.line == line;
        if !is_wanted || !matches!(function.kind, FunctionKind::Plain | FunctionKind::Module) {
            return Ok(());
        }
        let mut probe = self.log.recurrences.0.remove(&(depth, counter)).unwrap_or_default();
        probe.iterations = probe.iterations.saturating_add(1);
        if probe.iterations >= WARM_UP && (probe.iterations - WARM_UP).is_multiple_of(PERIOD) {
            let mut live = run.registers.clone();
            run.body.clear_dead(run.label, &mut live);
            live[counter.0 as usize] = Value::Unbound;
            match probe.premise {
                Some(premise) => return self.conclude_induction(premise, &live, &probe.registers),
                None if probe.registers.is_empty() || !self.state.is_root() => probe.registers = live,
                None => self.start_induction(run, live, &mut probe)?,
            }
        }
        self.log.recurrences.0.insert((depth, counter), probe);
        Ok(())
    }

    fn start_induction(&mut self, run: &mut Run, mut live: Vec<Value>, probe: &mut Probe) -> Flow<()> {
        // Off the root path, every write goes to the overlay, where it can be compared with what it replaced.
        let premise = self.terms.var_bool();
        self.assume(premise)?;
        let periods = self.terms.var_int(Interval::between(Some(0.into()), None));
        for (index, before) in mem::take(&mut probe.registers).iter().enumerate() {
            let is_int = |value: &Value| matches!(value, Value::Int(_) | Value::Big(_));
            if is_int(before) && is_int(&live[index]) {
                let (before, now) = (self.int_term(before), self.int_term(&live[index]));
                let drift = self.terms.sub(now, before);
                let distance = self.terms.mul(periods, drift);
                let start = self.terms.add(now, distance);
                let end = self.terms.add(start, drift);
                (run.registers[index], live[index]) = (self.int_value(start), self.int_value(end));
            }
        }
        (probe.registers, probe.premise) = (live, Some(premise));
        Ok(())
    }

    fn conclude_induction(&mut self, premise: TermId, found: &[Value], expected: &[Value]) -> Flow<()> {
        let mut conditions = vec![self.state.guard(), self.terms.bool(self.state.overlay().changes_nothing())];
        for (found, expected) in found.iter().zip(expected) {
            conditions.push(match (found, expected) {
                _ if [found, expected].iter().all(|value| value.is_integer() && !value.is_bool()) => {
                    let (found, expected) = (self.int_term(found), self.int_term(expected));
                    self.terms.eq(found, expected)
                }
                (Value::Float(a), Value::Float(b)) if a.is_nan() && b.is_nan() => TermId::TRUE,
                _ => self.terms.bool(found.is_identical(expected) || (found.is_unbound() && expected.is_unbound())),
            });
        }
        let step_holds = self.terms.all(&conditions);
        let step_fails = self.terms.not(step_holds);
        let guard = self.terms.and(premise, step_fails);
        let kind = PropertyKind::Note { topic: Topic::Recurrence, text: String::new() };
        self.log.equation.properties.push(irep::Property { guard, kind, location: self.location() });
        self.halt();
        Err(Dead)
    }
}
