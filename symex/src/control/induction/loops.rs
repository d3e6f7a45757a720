//! Cuts a loop.
//!
//! With `history` k, the first k iterations run as they are. Any later one follows k others that neither failed nor
//! left, so those run from the forgotten state with their failures and exits dropped, and then one is checked.

use std::mem;
use std::ops::Range;

use goto::{Instruction, Label, Register};
use irep::{Interval, TermId};

use super::given::Given;
use super::memory::Writes;
use super::shapes::{Entry, Fresh, Shape};
use super::system::{Claim, Key, Part, Relation, Subject};
use super::{Outflow, Point, Refusal};
use crate::Machine;
use crate::code::Origin;
use crate::control::frame::Run;
use crate::flow::State;
use crate::value::Value;

/// How often the body may be run before what it changes has settled.
pub(super) const MOST_TRIALS: u32 = 16;
/// How many more iterations are peeled off in the hope that they alone stood in the way.
const MOST_RETRIES: u32 = 2;

struct Loop<'l> {
    run: &'l Run<'l>,
    /// From the head to the latch, without that.
    labels: Range<u32>,
    given: Option<Given>,
}

/// What an iteration changes.
struct Changes {
    registers: Vec<(Register, Shape)>,
    writes: Writes,
}

impl Loop<'_> {
    /// The registers that an iteration may assign.
    fn written(&self) -> Vec<Register> {
        let (function, mut written) = (self.run.body.function(), Vec::new());
        for label in self.labels.clone().map(|label| label as usize) {
            // That one only drops the alternatives that have raised.
            if !matches!(function.instructions[label], Instruction::CheckBound { .. }) {
                written.extend(function.instructions[label].writes());
            }
            written.extend(function.sites[label].handler.map(|handler| handler.exception));
        }
        written.sort_unstable();
        written.dedup();
        written
    }
}

impl Machine<'_> {
    /// Takes the current state, which is at the head of a loop, to wherever the loop can be left.
    pub(super) fn cut_loop(&mut self, run: &mut Run, span: Range<u32>, key: Key) {
        if self.state.is_root() {
            self.suppose();
        }
        let point = (mem::take(&mut self.state), mem::take(&mut run.registers));
        let given = run.body.function().invariant(Label(span.start)).map(Given::new);
        let mut left = Outflow::default();
        self.follow_loop(&mut Loop { run, labels: span.start..span.end - 1, given }, point, key, &mut left);
        run.raised_mark = self.thrown.raised.len();
        run.returned.extend(left.returned);
        run.suspended.extend(left.suspended);
        for (label, (state, registers)) in left.exits {
            self.park(run, state, label, registers);
        }
    }

    fn follow_loop(&mut self, it: &mut Loop, mut point: Point, key: Key, left: &mut Outflow) -> Option<()> {
        let is_model = it.run.body.source.origin == Origin::Model;
        let least = if is_model { 1 } else { self.inducing().tactics.peeled };
        for count in 0.. {
            self.check_given_after(it, &point, count);
            if count >= least {
                let mark = self.mark();
                let refusal = self.generalise(it, &point, count).map(|more| left.add(more)).err()?;
                self.take_back(mark);
                if self.is_halted() {
                    break;
                }
                if !refusal.may_pass || count >= least + MOST_RETRIES {
                    (self.state, self.calls.label) = (point.0, it.labels.start);
                    self.system().refused.push((key, refusal.deed.clone()));
                    return self.refuse_to_cut("this loop", &refusal.deed).ok();
                }
            }
            point = self.iterate_once(it, point, left)?;
        }
        None
    }

    fn check_given_after(&mut self, it: &mut Loop, point: &Point, iterations: u32) {
        if let Some(given) = &mut it.given {
            let count = self.terms.int(iterations.into());
            self.check_given(it.run, given, point, count, None);
        }
    }

    /// Gives what reaches the latch.
    fn iterate_once(&mut self, it: &Loop, point: Point, left: &mut Outflow) -> Option<Point> {
        let mut outflow = self.run_region(it.run, it.labels.clone(), it.labels.start, point);
        let latched = outflow.exits.extract_if(.., |(label, _)| *label == it.labels.end).map(|it| it.1).collect();
        left.add(outflow);
        let registers = self.join_all(latched, |m, selector, yes, no| m.merge_registers(selector, yes, &no)).ok()?;
        self.tick().ok()?;
        Some((mem::take(&mut self.state), registers))
    }

    /// Covers every iteration from `entry` on, before which there have been `peeled`.
    fn generalise(&mut self, it: &mut Loop, entry: &Point, peeled: u32) -> Result<Outflow, Refusal> {
        let history = if it.run.body.is_users() { self.inducing().tactics.history } else { 0 };
        let (mut left, mut base) = (Outflow::default(), entry.clone());
        for done in 1..=history {
            let Some(next) = self.iterate_once(it, base, &mut left) else { return Ok(left) };
            self.check_given_after(it, &next, peeled + done);
            base = next;
        }
        let start = Entry { path: base.0.path(), overlay: entry.0.overlay() };
        let (mut first, mut live) = (entry.1.clone(), vec![Value::None; entry.1.len()]);
        it.run.body.clear_dead(it.labels.start, &mut live);
        let mut changes = Changes { registers: Vec::new(), writes: Writes::default() };
        for register in it.written() {
            match (&live[register.0 as usize], &mut first[register.0 as usize]) {
                (Value::Unbound, dead) => *dead = Value::Unbound,
                (_, value) => changes.registers.push((register, Shape::Same(value.clone()))),
            }
        }
        for _ in 0..MOST_TRIALS {
            let mark = self.mark();
            let (mut head, count) = self.any_head(it, &changes, &start, &first, peeled);
            let (overlay, mut outflow) = (head.0.overlay().clone(), Outflow::default());
            let mut latch = self.step_from(it, &head, count, &mut outflow);
            if let Some(latch) = &latch {
                let mut has_changed = self.widen_writes(&mut changes.writes, &start, &overlay, &latch.0)?;
                for (register, shape) in &mut changes.registers {
                    has_changed |= self.widen(shape, &latch.1[register.0 as usize], latch.0.path(), &start)?;
                }
                if has_changed {
                    self.take_back(mark);
                    continue;
                }
                let (end, next) = (Entry { path: latch.0.path(), overlay: latch.0.overlay() }, self.successor(count));
                self.add_duty(mark.relations, &changes, &end, &latch.1, next, false);
            }
            let before = self.terms.int(peeled.into());
            self.add_duty(mark.relations, &changes, &start, &first, before, true);
            let mut count = count;
            for _ in 0..history {
                self.take_exceptions(mark);
                outflow = Outflow::default();
                let Some(next) = latch else { return Ok(left) };
                (head, count) = (next, self.successor(count));
                latch = self.step_from(it, &head, count, &mut outflow);
            }
            if let (Some(given), Some(latch)) = (&mut it.given, &latch) {
                let count = self.successor(count);
                self.check_given(it.run, given, latch, count, Some(&head));
            }
            left.add(outflow);
            return Ok(left);
        }
        Err(Refusal { deed: "keeps making new kinds of values".to_owned(), may_pass: false })
    }

    pub(super) fn successor(&mut self, count: TermId) -> TermId {
        self.terms.offset(count, &1.into())
    }

    fn step_from(&mut self, it: &mut Loop, head: &Point, count: TermId, left: &mut Outflow) -> Option<Point> {
        let head = match &mut it.given {
            Some(given) => self.assume_given(it.run, given, head, count)?,
            None => head.clone(),
        };
        self.iterate_once(it, head, left)
    }

    /// Adds the loop's relation, and gives any state that it may hold, with the count of the iterations before that.
    fn any_head(
        &mut self,
        it: &Loop,
        changes: &Changes,
        start: &Entry,
        first: &[Value],
        peeled: u32,
    ) -> (Point, TermId) {
        self.state = State::from_parts(start.path.clone(), start.overlay.clone());
        let earlier = self.names_in_scope(it.run.body, it.run.globals, first);
        let (first_term, first_array) = (self.terms.len(), self.system().arrays.next_id());
        let (guard, count) = (self.suppose(), self.terms.var_int(Interval::at_least(i64::from(peeled).into())));
        let (mut fresh, mut registers) = (Fresh::default(), first.to_vec());
        fresh.variables.push(Part::Scalar(count));
        for (register, shape) in &changes.registers {
            registers[register.0 as usize] = self.any_of_shape(shape, &mut fresh);
        }
        self.forget(&changes.writes, &mut fresh);

        let mut names = self.names_in_scope(it.run.body, it.run.globals, &registers);
        names.push(("loop_index()".to_owned(), Part::Scalar(count)));
        let is_old = |(_, part): &(String, Part)| peeled == 0 && matches!(part, Part::Scalar(_));
        names.extend(earlier.into_iter().filter(is_old).map(|(name, part)| (format!("loop_entry({name})"), part)));
        self.calls.label = it.labels.start;
        let (location, Fresh { variables, details }) = (self.location(), fresh);
        let subject = if it.run.body.is_users() { Subject::Loop } else { Subject::InnerLoop };
        let system = self.system();
        let relation = system.relations.len();
        system.premises.push(Claim { relation, guard, values: variables.clone(), is_entry: false });
        let is_given = it.given.is_some();
        system.relations.push(Relation {
            subject,
            location,
            variables,
            details,
            names,
            first_term,
            first_array,
            is_given,
        });
        ((mem::take(&mut self.state), registers), count)
    }

    fn add_duty(
        &mut self,
        relation: usize,
        changes: &Changes,
        at: &Entry,
        registers: &[Value],
        count: TermId,
        is_entry: bool,
    ) {
        let mut values = vec![Part::Scalar(count)];
        for (register, shape) in &changes.registers {
            self.take_apart(shape, Some((TermId::TRUE, &registers[register.0 as usize])), &mut values);
        }
        self.take_writes_apart(&changes.writes, at, &mut values);
        self.system().duties.push(Claim { relation, guard: at.path.guard(), values, is_entry });
    }
}
