//! Generators and coroutines: a frame in the heap, with guarded points at which it resumes.

use std::mem;
use std::rc::Rc;

use goto::{FunctionKind, Instruction, Register};
use irep::{Reason, TermId};

use super::frame::Run;
use super::place::Place;
use super::sprint::Stop;
use crate::Machine;
use crate::code::Body;
use crate::flow::{Dead, Flow, Results, Split, State};
use crate::heap::{Contents, Payload, Ref};
use crate::objects::ClassId;
use crate::value::{Function, Name, Value};

#[derive(Clone)]
pub(crate) struct Generator {
    pub code: Rc<Body>,
    pub(super) globals: Ref,
    /// Exactly one guard holds.
    pub points: Vec<Point>,
    /// The `Yield` from which it was last relayed, and the register of its delegate there.
    pub(super) relayed: Option<(u32, Register)>,
}

#[derive(Clone)]
pub(crate) struct Point {
    pub(super) guard: TermId,
    pub(super) position: Position,
    pub registers: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Created,
    /// At the `Yield` with this label.
    Yielded(u32),
    /// At the latch with this label, after a step that gave no item.
    AtLatch(u32),
    Running,
    Finished,
}

/// How a generator is resumed, and what comes back.
#[derive(Clone, Copy)]
pub(crate) enum Resumption<'v> {
    /// Gives an item, `SKIP` or `DONE`.
    Step,
    /// Gives an item or `DONE`.
    Next,
    /// Gives a pair: whether it finished, and what it returned or yielded.
    Send(&'v Value),
    /// Gives the same pair.
    Throw(&'v Value),
}

impl Position {
    /// Whether the generator certainly goes on from here with no exception.
    #[inline]
    pub(super) fn takes(self, how: Resumption) -> bool {
        match (self, how) {
            (_, Resumption::Throw(_)) | (Self::Running | Self::Finished, _) => false,
            (Self::Created, Resumption::Send(sent)) => matches!(sent, Value::None),
            _ => true,
        }
    }
}

impl Point {
    fn only(position: Position, registers: Vec<Value>) -> Vec<Self> {
        vec![Self { guard: TermId::TRUE, position, registers }]
    }
}

impl<'v> Resumption<'v> {
    /// What a delegate is sent in turn.
    pub(super) fn sent(self) -> &'v Value {
        if let Self::Send(sent) = self { sent } else { &Value::None }
    }

    #[inline(always)]
    fn result(self, is_finished: bool, value: Value) -> Value {
        match self {
            Self::Step | Self::Next if is_finished => Value::DONE,
            Self::Step | Self::Next => value,
            Self::Send(_) | Self::Throw(_) => Value::tuple(vec![Value::Bool(is_finished), value]),
        }
    }
}

impl Machine<'_> {
    pub(super) fn new_generator(&mut self, class: ClassId, function: &Rc<Function>, registers: Vec<Value>) -> Value {
        let points = Point::only(Position::Created, registers);
        let generator = Generator {
            code: self.link(&function.code).clone(),
            globals: function.globals.clone(),
            points,
            relayed: None,
        };
        let mut contents = Contents::of(Payload::Generator(Rc::new(generator)));
        contents.set_slot(&self.names.function, Value::Function(function.clone()));
        Value::Object(self.allocate(class, contents))
    }

    pub(crate) fn resume(&mut self, object: &Ref, how: Resumption) -> Flow<Value> {
        let base = self.calls.relays.len();
        match self.descend(object, how) {
            Some(innermost) => self.relay(&innermost, base, how),
            None => self.resume_itself(object, how),
        }
    }

    /// Runs a generator's own instructions.
    pub(super) fn resume_itself(&mut self, object: &Ref, how: Resumption) -> Flow<Value> {
        let stop_iteration = match self.world.modules.stop_iteration {
            Some(class) => class,
            None => self.builtin_class("StopIteration")?,
        };
        self.world.modules.stop_iteration = Some(stop_iteration);
        let Some((body, globals)) = self.read(object, |contents| match &contents.payload {
            Payload::Generator(generator) => Some((generator.code.clone(), generator.globals.clone())),
            _ => None,
        }) else {
            return self.misused("resuming", &Value::Object(object.clone()));
        };
        if self.threads.is_some() {
            // It is the caller's instruction that marks the generator as running.
            self.note_access(object, true);
        }
        self.push_frame(&body, &globals, 0)?;
        let mark = self.thrown.raised.len();
        // Whatever is raised inside must finish the generator, and `StopIteration` becomes another exception.
        self.thrown.catching.push(stop_iteration);
        let point = if self.threads.is_none() { self.take_only_point(object, how) } else { None };
        let Some((position, mut registers)) = point else {
            let mut run = Run::new(&body, &globals, Vec::new(), mark);
            let (is_ready, idle) = self.wake(object, &mut run, how);
            let stop = (is_ready || self.take_next(&mut run).is_ok()).then_some(Stop::Unstarted);
            return self.finish_resuming(object, run, stop, idle, mark, how);
        };
        let mut place = Place::new(&body, &globals, &mut registers);
        let label = self.go_on_at(&mut place, position, how);
        let (position, value) = match self.sprint(&mut place, label, true) {
            Stop::Yielding(value) => (Position::Yielded(self.calls.label), place.get(value).copy()),
            Stop::Returning(value) if self.state.is_root() => (Position::Finished, place.get(value).copy()),
            stop => {
                let mut run = Run::new(&body, &globals, registers, mark);
                run.label = label;
                return self.finish_resuming(object, run, Some(stop), Vec::new(), mark, how);
            }
        };
        self.thrown.catching.pop();
        self.pop_frame();
        self.leave_alone(object, &body, position, registers, value, how)
    }

    /// Ends a resumption in which every input has come to one point.
    #[inline(always)]
    fn leave_alone(
        &mut self,
        object: &Ref,
        body: &Body,
        position: Position,
        mut registers: Vec<Value>,
        value: Value,
        how: Resumption,
    ) -> Flow<Value> {
        let is_finished = position == Position::Finished;
        if is_finished {
            self.spare(mem::take(&mut registers));
        }
        self.move_to(object, body, position, registers);
        if self.is_halted() { Err(Dead) } else { Ok(how.result(is_finished, value)) }
    }

    /// Runs the states of a generator from `stop`, if there are any, and pops its frame. `idle` are those that cannot run.
    #[inline(never)]
    pub(super) fn finish_resuming(
        &mut self,
        object: &Ref,
        mut run: Run,
        stop: Option<Stop>,
        idle: Vec<(State, Position)>,
        mark: usize,
        how: Resumption,
    ) -> Flow<Value> {
        run.may_skip = matches!(how, Resumption::Step);
        let (body, lone_result) = (run.body, stop.and_then(|stop| self.interpret_after(&mut run, stop)));
        let stop_iteration = self.thrown.catching.pop().expect("it was pushed with the frame");
        self.pop_frame();
        if let Some(value) = lone_result {
            let is_only = self.state.is_root() && idle.is_empty() && self.thrown.raised.len() == mark;
            if run.lone_yield.is_some() || (is_only && self.threads.is_none()) {
                let position = run.lone_yield.map_or(Position::Finished, Position::Yielded);
                return self.leave_alone(object, body, position, run.registers, value, how);
            }
            run.returned.push((mem::take(&mut self.state), value));
        }

        self.finish_raised(object, mark, stop_iteration);
        let mut results = Results::new();
        for suspension in run.suspended {
            self.state = suspension.state;
            self.move_to(object, body, suspension.position, suspension.registers);
            self.set_aside(Ok(how.result(false, suspension.item)), &mut results);
        }
        for (state, value) in run.returned {
            self.state = state;
            self.move_to(object, body, Position::Finished, Vec::new());
            self.set_aside(Ok(how.result(true, value)), &mut results);
        }
        for (state, position) in idle {
            self.state = state;
            let result = self.resume_idle(object, position, how);
            self.set_aside(result, &mut results);
        }
        if self.is_halted() { Err(Dead) } else { self.join_results(results) }
    }

    /// Whether a generator is, on every input, at one point from which it goes on when it is sent this value.
    #[inline(always)]
    pub(crate) fn can_take(&self, object: &Ref, sent: &Value) -> bool {
        self.read(object, |contents| match &contents.payload {
            Payload::Generator(generator) => {
                matches!(generator.points.as_slice(), [point] if point.position.takes(Resumption::Send(sent)))
            }
            _ => false,
        })
    }

    /// Marks a generator as running, if it has one point and goes on from there, and gives that.
    #[inline(always)]
    fn take_only_point(&mut self, object: &Ref, how: Resumption) -> Option<(Position, Vec<Value>)> {
        self.write(object, |contents| {
            let Payload::Generator(generator) = &mut contents.payload else { return None };
            let [point] = Rc::make_mut(generator).points.as_mut_slice() else { return None };
            point.position.takes(how).then(|| {
                point.guard = TermId::TRUE;
                (mem::replace(&mut point.position, Position::Running), mem::take(&mut point.registers))
            })
        })
    }

    /// Gives each point its own state inside the frame. Tells whether the current state is the only one and is
    /// ready to run, and hands back the states in which there is nothing to run.
    fn wake(&mut self, object: &Ref, run: &mut Run, how: Resumption) -> (bool, Vec<(State, Position)>) {
        let running = Point::only(Position::Running, Vec::new());
        let mut points = self.unobserved(|m| m.replace_points(object, running));
        if points.len() > 1 && points.iter().any(|point| self.decide(point.guard) != Some(false)) {
            points.retain(|point| self.decide(point.guard) != Some(false));
        }
        let (count, mut idle) = (points.len(), Vec::new());
        for (index, Point { guard, position, registers }) in points.into_iter().enumerate() {
            let rest = match if index + 1 == count { Split::Always } else { self.fork(guard) } {
                Split::Never => continue,
                Split::Always => None,
                Split::Rest(rest) => Some(rest),
            };
            run.registers = registers;
            let is_idle = match position {
                Position::Running | Position::Finished => true,
                Position::Created => matches!(how, Resumption::Throw(_)),
                Position::Yielded(_) | Position::AtLatch(_) => false,
            };
            if is_idle {
                idle.push((mem::take(&mut self.state), position));
            } else if self
                .check_sent(object, run, position, how, &mut idle)
                .and_then(|()| self.enter_at(run, position, how))
                .is_ok()
            {
                if count == 1 {
                    return (true, idle);
                }
                self.park_current(run);
            }
            let Some(rest) = rest else { break };
            self.state = rest;
        }
        (false, idle)
    }

    /// Sets aside the inputs on which a generator that has not started is sent something other than `None`.
    fn check_sent(
        &mut self,
        object: &Ref,
        run: &Run,
        position: Position,
        how: Resumption,
        idle: &mut Vec<(State, Position)>,
    ) -> Flow<()> {
        let (Position::Created, Resumption::Send(value)) = (position, how) else { return Ok(()) };
        let is_refused = self.guard_of(value, |value| !matches!(value, Value::None));
        self.shed(is_refused, |m| {
            m.move_to(object, run.body, Position::Created, run.registers.clone());
            idle.push((mem::take(&mut m.state), Position::Created));
            Err(Dead)
        })
    }

    fn enter_at(&mut self, run: &mut Run, position: Position, how: Resumption) -> Flow<()> {
        if let (Position::AtLatch(_), Resumption::Throw(_)) = (position, how) {
            return self.unsupported("throwing into a generator that a loop left between items");
        }
        run.label = self.go_on_at(&mut run.place(), position, how);
        let (Position::Yielded(label), Resumption::Throw(exception)) = (position, how) else { return Ok(()) };
        // What is thrown in is chained only to what the generator itself is handling.
        let handling = run.body.function().sites[label as usize].handling;
        let handled = handling.map_or(Value::Unbound, |register| run.get(register.into()).clone());
        let thrown = self.throw_during(&handled, exception, false);
        self.route_raised(run, label);
        thrown
    }

    /// Hands a generator what it is sent, and gives the label at which it goes on.
    #[inline(always)]
    fn go_on_at(&mut self, place: &mut Place, position: Position, how: Resumption) -> u32 {
        let label = match position {
            Position::Yielded(label) => label,
            Position::AtLatch(label) => return label,
            _ => return 0,
        };
        let Instruction::Yield { dst, cleanup, .. } = place.body.function().instructions[label as usize] else {
            unreachable!("a generator is suspended at a yield");
        };
        if cleanup && place.body.is_users() {
            self.count_cleanups(place.body, -1);
        }
        self.calls.label = label;
        match how {
            Resumption::Throw(_) => {}
            Resumption::Send(value) => place.set(dst, value.copy()),
            Resumption::Step | Resumption::Next => place.put(dst, || Value::None),
        }
        label + 1
    }

    fn resume_idle(&mut self, object: &Ref, position: Position, how: Resumption) -> Flow<Value> {
        let kind = self.class(object.class()).name.replace('_', " ");
        match (position, how) {
            (Position::Running, _) => self.raise("ValueError", &format!("{kind} already executing")),
            (Position::Created, Resumption::Send(_)) => {
                self.raise("TypeError", &format!("can't send non-None value to a just-started {kind}"))
            }
            _ => {
                self.replace_points(object, Point::only(Position::Finished, Vec::new()));
                match how {
                    Resumption::Throw(exception) => self.throw_during(&Value::Unbound, exception, false),
                    _ => Ok(how.result(true, Value::None)),
                }
            }
        }
    }

    /// Finishes the generator in the states that raised out of it. PEP 479 turns `StopIteration` into `RuntimeError`.
    fn finish_raised(&mut self, object: &Ref, mark: usize, stop_iteration: ClassId) {
        for index in mark..self.thrown.raised.len() {
            mem::swap(&mut self.state, &mut self.thrown.raised[index].state);
            self.replace_points(object, Point::only(Position::Finished, Vec::new()));
            mem::swap(&mut self.state, &mut self.thrown.raised[index].state);
        }
        let stopped = self.take_raised(mark, stop_iteration);
        if !stopped.is_empty() {
            let replaced = self.join_results(stopped).and_then(|cause| {
                let message = format!("{} raised StopIteration", self.class(object.class()).name.replace('_', " "));
                let class = self.builtin_class("RuntimeError")?;
                let error = self.call(&Value::Class(class), &[Value::str(&message)], &[])?;
                let (Value::Object(made), names) = (&error, self.names.clone()) else { unreachable!("an instance") };
                self.set_slot(made, &names.cause, cause.clone());
                self.set_slot(made, &names.suppress_context, Value::Bool(true));
                self.throw_during::<()>(&cause, &error, false)
            });
            assert!(replaced.is_err(), "raising does not continue");
        }
    }

    #[inline(always)]
    fn move_to(&mut self, object: &Ref, body: &Body, position: Position, registers: Vec<Value>) {
        if let Position::Yielded(label) = position
            && body.is_users()
            && matches!(body.function().instructions[label as usize], Instruction::Yield { cleanup: true, .. })
        {
            self.count_cleanups(body, 1);
        }
        self.set_point(object, position, registers);
    }

    #[inline(always)]
    pub(super) fn set_point(&mut self, object: &Ref, position: Position, registers: Vec<Value>) {
        self.write(
            object,
            #[inline(always)]
            |contents| {
                let Payload::Generator(generator) = &mut contents.payload else {
                    unreachable!("the object is a generator")
                };
                let points = &mut Rc::make_mut(generator).points;
                match points.as_mut_slice() {
                    [only] if only.registers.capacity() == 0 => {
                        (only.guard, only.position) = (TermId::TRUE, position);
                        mem::forget(mem::replace(&mut only.registers, registers));
                    }
                    _ => *points = Point::only(position, registers),
                }
            },
        );
    }

    fn replace_points(&mut self, object: &Ref, points: Vec<Point>) -> Vec<Point> {
        self.write(object, |contents| match &mut contents.payload {
            Payload::Generator(generator) => mem::replace(&mut Rc::make_mut(generator).points, points),
            _ => unreachable!("the object is a generator"),
        })
    }

    /// 0 when created, 1 when suspended, 2 when running and 3 when finished.
    pub(crate) fn generator_state(&mut self, object: &Ref) -> Value {
        let code = |point: &Point| match point.position {
            Position::Created => 0,
            Position::Yielded(_) | Position::AtLatch(_) => 1,
            Position::Running => 2,
            Position::Finished => 3,
        };
        let mut cases: Vec<_> = self.read(object, |contents| match &contents.payload {
            Payload::Generator(generator) => {
                generator.points.iter().map(|point| (point.guard, Value::Int(code(point)))).collect()
            }
            _ => Vec::new(),
        });
        let last = cases.pop().map_or(Value::Int(3), |case| case.1);
        let state = self.select(&cases, &last);
        self.resolve(state)
    }

    pub(crate) fn merge_generators(
        &mut self,
        selector: TermId,
        yes: &Rc<Generator>,
        no: &Rc<Generator>,
    ) -> Rc<Generator> {
        if Rc::ptr_eq(yes, no) {
            return yes.clone();
        }
        let (mut merged, elsewhere) = (Generator::clone(yes), self.terms.not(selector));
        for point in &mut merged.points {
            let other = no.points.iter().find(|other| other.position == point.position);
            point.guard = self.terms.ite(selector, point.guard, other.map_or(TermId::FALSE, |other| other.guard));
            if let Some(other) = other {
                point.registers = self.merge_registers(selector, mem::take(&mut point.registers), &other.registers);
            }
        }
        for other in no.points.iter().filter(|other| yes.points.iter().all(|point| point.position != other.position)) {
            merged.points.push(Point { guard: self.terms.and(elsewhere, other.guard), ..other.clone() });
        }
        Rc::new(merged)
    }

    /// Tracks the user's generators that would run a `finally` or the like if they were dropped now.
    fn count_cleanups(&mut self, body: &Body, change: i64) {
        self.add_to_count(&self.names.cleanups.clone(), change);
        let kind = body.function().kind;
        let callers = self.calls.frames.iter().rev().filter(|frame| frame.body.function().kind != kind);
        let mut models = callers.map(|frame| frame.body.source.model().unwrap_or_default());
        let resumer = models.find(|model| !model.starts_with("_builtins") && !model.starts_with("_runtime"));
        if kind != FunctionKind::Coroutine && resumer != Some("_contextlib.generators") {
            self.add_to_count(&self.names.loose_cleanups.clone(), change);
        }
    }

    fn add_to_count(&mut self, name: &Name, change: i64) {
        let ledger = self.world.ledger.clone();
        let count = match self.slot(&ledger, name) {
            Value::Int(count) => Value::Int(count + change),
            count => {
                let (count, change) = (self.int_term(&count), self.terms.int(change));
                let sum = self.terms.add(count, change);
                self.int_value(sum)
            }
        };
        self.set_slot(&ledger, name, count);
    }

    /// CPython closes a generator when its last reference goes, which the engine does not track. A run that leaves
    /// such a generator open may have missed what its cleanup did.
    pub(crate) fn check_cleanups(&mut self) -> Flow<()> {
        self.check_count(&self.names.cleanups.clone())
    }

    /// The same at a failure. Where that leaves tasks or threads waiting, they keep their coroutines, and the generators
    /// behind their `with` statements.
    pub(crate) fn check_cleanups_at(&mut self, class: &str) -> Flow<()> {
        if class == "Deadlock" || (self.threads.is_some() && class != "SystemExit") {
            return self.check_count(&self.names.loose_cleanups.clone());
        }
        self.check_cleanups()
    }

    fn check_count(&mut self, name: &Name) -> Flow<()> {
        let count = self.slot(&self.world.ledger.clone(), name);
        let is_open = self.truth(&count)?;
        self.cut_if(is_open, Reason::Unsupported, "a generator that is left suspended inside `try` or `with`")
    }
}
