//! Proves loops and recursion for any number of iterations.
//!
//! A loop is *cut*: all that an iteration can change is forgotten, one iteration is run from there, and the states that
//! leave go on. What can change is found by running the body until nothing new does, so it covers the heap and the
//! kinds of values too. Whatever cannot be forgotten ends the state with a property. See [`system`] for what is left to
//! the driver.

mod given;
mod loops;
mod memory;
mod naming;
mod recursion;
mod shapes;
pub(crate) mod system;

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use goto::{Instruction, Label};
use irep::{PropertyKind, Reason, TermId};

use self::system::{Key, System, Tactics};
use super::frame::{Run, Suspension};
use crate::Machine;
use crate::flow::{Dead, Flow, Results, State};
use crate::heap::Payload;
use crate::objects::ClassId;
use crate::value::{Value, mix};

/// The iterations that the input may decide before a run asks for the loop to be cut: of a `for` loop over few items,
/// and of a loop in a model or one that cannot be cut.
const FEW_ITEMS: u32 = 20;
pub(super) const MANY_ITEMS: u32 = 70;
/// The iterations that the input does not decide, when they build terms and when they do not.
const SYMBOLIC_LAPS: u32 = 300;
const CONCRETE_LAPS: u32 = 100_000;

/// The part of the machine that only an inductive run has.
pub(crate) struct Induction {
    pub tactics: Arc<Tactics>,
    pub system: System,
    /// Innermost last.
    regions: Vec<Region>,
    summaries: Vec<recursion::Summary>,
    /// The invariants that are being worked out, innermost last.
    readings: Vec<given::Reading>,
    /// The most frames that CPython may have had.
    peak: u32,
}

/// Instructions that are run apart from the rest of their call.
struct Region {
    depth: usize,
    labels: Range<u32>,
    exits: Vec<(u32, Point)>,
}

/// A state with its registers.
type Point = (State, Vec<Value>);

/// The states that have left a region, but for those that wait for a handler in a caller.
#[derive(Default)]
struct Outflow {
    exits: Vec<(u32, Point)>,
    returned: Results,
    suspended: Vec<Suspension>,
}

/// How far a loop has been unrolled since it was entered.
pub(super) struct Lap {
    head: u32,
    laps: u32,
    decided: u32,
    guard: TermId,
    terms: usize,
}

/// The lengths of all that a trial adds to.
#[derive(Clone, Copy)]
struct Mark {
    properties: usize,
    draws: usize,
    raised: usize,
    escaped: usize,
    relations: usize,
    premises: usize,
    duties: usize,
    breaches: usize,
}

/// Why a loop or a function cannot be cut.
struct Refusal {
    /// Completes "it".
    deed: String,
    /// Whether later iterations may not do it.
    may_pass: bool,
}

impl Refusal {
    fn of<T>(deed: impl Into<String>) -> Result<T, Self> {
        Err(Self { deed: deed.into(), may_pass: true })
    }
}

impl Induction {
    pub fn new(tactics: Arc<Tactics>) -> Box<Self> {
        let (system, regions, summaries, readings) = Default::default();
        Box::new(Self { tactics, system, regions, summaries, readings, peak: 0 })
    }
}

impl Outflow {
    fn add(&mut self, more: Self) {
        self.exits.extend(more.exits);
        self.returned.extend(more.returned);
        self.suspended.extend(more.suspended);
    }
}

impl Machine<'_> {
    fn inducing(&mut self) -> &mut Induction {
        self.induction.as_mut().expect("the run is inductive")
    }

    pub(crate) fn system(&mut self) -> &mut System {
        &mut self.inducing().system
    }

    /// Comes before each instruction of an inductive run. Gives the outcome if it has taken the instruction's place.
    #[inline(never)]
    pub(super) fn intervene(&mut self, run: &mut Run, label: u32) -> Option<Flow<()>> {
        let (depth, frames) = (self.calls.frames.len(), self.calls.depth + self.calls.hidden_depth);
        let induction = self.induction.as_mut().expect("the run is inductive");
        induction.peak = induction.peak.max(frames);
        let region = induction.regions.last_mut().filter(|region| region.depth == depth);
        let is_start = region.as_ref().is_some_and(|region| region.labels.start == label);
        if let Some(region) = region.filter(|region| !region.labels.contains(&label)) {
            region.exits.push((label, (mem::take(&mut self.state), mem::take(&mut run.registers))));
            return Some(Err(Dead));
        }
        let function = run.body.function();
        if let Some(span) = run.body.loops.iter().find(|span| span.start == label && !is_start) {
            let (key, tactics) = (self.loop_key(label), self.inducing().tactics.clone());
            let is_given = function.invariant(Label(label)).is_some();
            if (is_given || tactics.cut.contains(&key)) && !tactics.refused.contains_key(&key) {
                // The states on which it never ended would be left out of the invariant's check.
                let is_for = matches!(function.instructions[label as usize], Instruction::Next { .. });
                if self.is_reading_invariant() && !is_for {
                    return Some(self.refuse_to_cut("this loop", "is a `while` loop within an invariant"));
                }
                self.cut_loop(run, span.clone(), key);
                return Some(Err(Dead));
            }
        }
        let instruction = &function.instructions[label as usize];
        match *instruction {
            Instruction::LoopEnter { .. } => {
                run.laps.retain(|lap| lap.head <= label);
                None
            }
            Instruction::Goto { target } if target.0 <= label => self.count_lap(run, target.0).err().map(Err),
            _ => {
                let result = self.perform_on_open(instruction, |operand| run.get(operand).clone())?;
                Some(match instruction.writes() {
                    &[dst] => self.assign(run, dst, result),
                    _ => result.map(drop),
                })
            }
        }
    }

    /// Two loops may share a key, since it is sound to cut any loop.
    fn loop_key(&self, head: u32) -> Key {
        let place = |key, (index, (frame, label)): (usize, (&super::Frame, u32))| {
            let span = frame.body.function().span;
            [span.line, span.end_line, if index == 0 { head } else { label }].map(u64::from).into_iter().fold(key, mix)
        };
        self.stack().take(6).enumerate().fold(0, place)
    }

    /// Comes at the latch of a loop that is being unrolled.
    fn count_lap(&mut self, run: &mut Run, head: u32) -> Flow<()> {
        let (guard, terms) = (self.state.guard(), self.terms.len());
        if run.laps.iter().all(|lap| lap.head != head) {
            run.laps.push(Lap { head, laps: 0, decided: 0, guard, terms });
        }
        let lap = run.laps.iter_mut().find(|lap| lap.head == head).expect("it was just added");
        lap.laps += 1;
        lap.decided += u32::from(mem::replace(&mut lap.guard, guard) != guard);
        let is_endless = lap.laps > if terms > lap.terms + lap.laps as usize { SYMBOLIC_LAPS } else { CONCRETE_LAPS };
        let decided = lap.decided;
        if decided == 0 && !is_endless {
            return Ok(());
        }
        let (key, tactics) = (self.loop_key(head), self.inducing().tactics.clone());
        let function = run.body.function();
        let first = function.invariant(Label(head)).map_or(head, |given| given.end.0 + 1);
        let patience = match function.instructions[first as usize] {
            Instruction::Next { iterator, .. } if self.is_long(run.get(iterator.into())) => 0,
            Instruction::Next { .. } if run.body.is_users() && !tactics.refused.contains_key(&key) => FEW_ITEMS,
            _ if !run.body.is_users() => MANY_ITEMS,
            _ if tactics.refused.contains_key(&key) => FEW_ITEMS,
            _ => tactics.patience,
        };
        match tactics.refused.get(&key) {
            Some(deed) if decided > patience => self.refuse_to_cut("this loop", deed),
            None if decided > patience || is_endless => {
                self.system().wanted.push(key);
                self.cut(Reason::Unwind, "this loop has no invariant yet")
            }
            _ => Ok(()),
        }
    }

    fn refuse_to_cut<T>(&mut self, subject: &str, deed: &str) -> Flow<T> {
        self.cut(Reason::Unwind, &format!("{subject} cannot be proved by induction, since it {deed}"))
    }

    /// Guesses whether the input can make an iterable give more items than are worth unrolling.
    pub(crate) fn is_long(&mut self, iterable: &Value) -> bool {
        self.leads_to_long(iterable, 5)
    }

    fn leads_to_long(&mut self, value: &Value, fuel: u32) -> bool {
        if self.is_open(value) {
            return true;
        }
        let inner: Vec<Value> = match value {
            _ if fuel == 0 => return false,
            Value::Union(union) => union.alternatives.iter().map(|(_, it)| it.clone()).collect(),
            Value::Tuple(seq) => seq.items.iter().filter(|it| matches!(it, Value::Object(_))).cloned().collect(),
            Value::Object(object) => {
                let (contents, names) = (self.read(object, Clone::clone), self.names.clone());
                let ends = match &contents.payload {
                    Payload::Cursor(it) if object.class() == ClassId::RANGE_ITERATOR => {
                        Some([it.position.clone(), it.source.clone()])
                    }
                    _ if object.class() == ClassId::RANGE => {
                        Some([&names.range_start, &names.range_stop].map(|name| contents.slot(name)))
                    }
                    _ => None,
                };
                if let Some(ends) = ends.filter(|ends| ends.iter().all(Value::is_integer)) {
                    let is_fixed = ends.iter().all(Value::is_concrete);
                    let [start, stop] = ends.map(|end| self.int_term(&end));
                    let distance = self.terms.sub(stop, start);
                    let most = if is_fixed { SYMBOLIC_LAPS } else { MANY_ITEMS };
                    return self.bounds(distance).abs().high_i64() > most.into();
                }
                match &contents.payload {
                    Payload::Cursor(cursor) => return self.is_open(&cursor.source),
                    Payload::Generator(it) => it.points.iter().flat_map(|point| point.registers.clone()).collect(),
                    _ => contents.slots.iter().map(|(_, value)| value.clone()).collect(),
                }
            }
            _ => return false,
        };
        inner.iter().any(|it| self.leads_to_long(it, fuel - 1))
    }

    /// Runs a state from a label until nothing of it is left within some labels.
    fn run_region(&mut self, run: &Run, labels: Range<u32>, start: u32, (state, registers): Point) -> Outflow {
        let (guard, shared) = (state.guard(), self.shared_by_all_states());
        let depth = self.calls.frames.len();
        self.inducing().regions.push(Region { depth, labels, exits: Vec::new() });
        let mut inner = Run::new(run.body, run.globals, registers, self.thrown.raised.len());
        (inner.label, self.state) = (start, state);
        if let Some(value) = self.interpret(&mut inner) {
            inner.returned.push((mem::take(&mut self.state), value));
        }
        self.check_shared(shared, guard);
        let exits = self.inducing().regions.pop().expect("it was pushed").exits;
        Outflow { exits, returned: inner.returned, suspended: inner.suspended }
    }

    /// What a program can change that is in no state's heap.
    fn shared_by_all_states(&self) -> (u32, usize) {
        (self.world.recursion_limit, self.world.classes.count_outside_models())
    }

    fn check_shared(&mut self, before: (u32, usize), guard: TermId) {
        if self.shared_by_all_states() != before {
            self.world.recursion_limit = before.0;
            self.record_obstacle(guard, "induction cannot follow code that makes a class or sets the recursion limit");
        }
    }

    fn record_obstacle(&mut self, guard: TermId, detail: &str) {
        let kind = PropertyKind::Unknown { reason: Reason::Unwind, detail: detail.to_owned() };
        self.log.equation.properties.push(irep::Property { guard, kind, location: self.location() });
    }

    /// Narrows the current state by a new boolean. No write can then reach what other states see.
    fn suppose(&mut self) -> TermId {
        let premise = self.terms.var_bool();
        self.assume(premise).expect("nothing is known about a new variable");
        premise
    }

    fn mark(&self) -> Mark {
        let system = &self.induction.as_ref().expect("the run is inductive").system;
        Mark {
            properties: self.log.equation.properties.len(),
            draws: self.log.equation.draws.len(),
            raised: self.thrown.raised.len(),
            escaped: self.thrown.escaped.len(),
            relations: system.relations.len(),
            premises: system.premises.len(),
            duties: system.duties.len(),
            breaches: system.breaches.len(),
        }
    }

    /// Takes back a trial. What holds for every input stays, as when a model was loaded or the run was cut off.
    fn take_back(&mut self, mark: Mark) {
        let equation = &mut self.log.equation;
        equation.properties.extract_if(mark.properties.., |it| it.guard != TermId::TRUE).for_each(drop);
        equation.draws.truncate(mark.draws);
        self.thrown.raised.truncate(mark.raised);
        self.thrown.escaped.truncate(mark.escaped);
        let system = self.system();
        system.relations.truncate(mark.relations);
        system.premises.truncate(mark.premises);
        system.duties.truncate(mark.duties);
        system.breaches.truncate(mark.breaches);
    }

    /// Takes out the exceptions since a mark, caught or not, and gives their guards.
    fn take_exceptions(&mut self, mark: Mark) -> Vec<TermId> {
        let is_ending =
            |it: &mut irep::Property| matches!(it.kind, PropertyKind::Exception { .. } | PropertyKind::Completion);
        let ended = self.log.equation.properties.extract_if(mark.properties.., is_ending).map(|it| it.guard);
        let raised = self.thrown.raised.drain(mark.raised..).chain(self.thrown.escaped.drain(mark.escaped..));
        ended.chain(raised.map(|raised| raised.state.guard())).collect()
    }
}
