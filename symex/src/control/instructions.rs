//! Carries out GOTO instructions on the current state.

use std::mem;
use std::rc::Rc;

use goto::{BuildKind, FunctionParts, Instruction, Label, Operand, Register};
use irep::{PropertyKind, TermId};
use smallvec::SmallVec;

use super::calls::Arguments;
use super::frame::{Run, Suspension};
use super::generators::Position;
use super::iteration::Step;
use crate::Machine;
use crate::flow::{Dead, Flow, Split};
use crate::heap::{Contents, Payload};
use crate::objects::{ClassId, quick_binary, quick_compare};
use crate::value::{Function, Marker, Name, Seq, Value};

impl Run<'_> {
    #[inline(always)]
    pub(super) fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(register) => &self.registers[register.0 as usize],
            Operand::Constant(index) => &self.body.constants[index as usize],
        }
    }

    #[inline(always)]
    fn at(&self, register: Register) -> &Value {
        &self.registers[register.0 as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.registers[register.0 as usize].assign(value);
    }

    #[inline(always)]
    fn name(&self, name: goto::NameId) -> &Name {
        &self.body.names[name.0 as usize]
    }

    /// Spreads a tuple that has just as many items as there are targets, and tells whether it was one.
    #[inline]
    fn unpack_tuple(&mut self, targets: &[Register], source: Operand) -> bool {
        let Value::Tuple(seq) = self.get(source) else { return false };
        if seq.length.is_some() || seq.items.len() != targets.len() {
            return false;
        }
        let seq = seq.clone();
        targets.iter().zip(&seq.items).for_each(|(&target, item)| self.set(target, item.copy()));
        true
    }

    fn values(&self, operands: &[Operand]) -> Vec<Value> {
        operands.iter().map(|&operand| self.get(operand).copy()).collect()
    }
}

impl Machine<'_> {
    /// Runs until no state of the call is left. Gives the result when a lone state returns or yields, and is still current.
    pub(super) fn interpret(&mut self, run: &mut Run) -> Option<Value> {
        let body = run.body;
        let instructions = body.function().instructions.as_slice();
        let is_watched = body.is_users() && self.settings.watches_steps();
        let is_hooked = body.is_users() && self.world.hooks.arithmetic.is_some();
        let is_steered = self.inputs.source.is_steered();
        let is_inductive = self.induction.is_some();
        let is_unseen = !is_watched && !is_hooked && !is_steered && !is_inductive;
        let (is_plain, may_sprint) =
            (is_unseen && !body.handles_exceptions, is_unseen && !self.settings.record_branches);
        loop {
            // Any call may start the first thread.
            let may_sprint = may_sprint && self.threads.is_none();
            if may_sprint && run.horizon == u32::MAX {
                run.sprint(instructions, self.state.is_root());
            } else if run.label >= run.horizon {
                self.park_current(run);
                self.take_next(run).ok()?;
            }
            let mut label = run.label;
            (self.calls.label, run.label) = (label, label + 1);
            let instruction = &instructions[label as usize];
            if !is_plain || self.threads.is_some() {
                if is_steered && self.steer(run, label).is_err() {
                    self.take_next(run).ok()?;
                    continue;
                }
                if body.handles_exceptions {
                    self.track_handling(run, label);
                }
                if is_inductive && let Some(outcome) = self.intervene(run, label) {
                    if self.thrown.raised.len() != run.raised_mark {
                        self.route_raised(run, label);
                    }
                    self.refuse_spoiled(outcome).or_else(|Dead| self.take_next(run)).ok()?;
                    continue;
                }
                if self.threads.is_some() && self.before_threaded_step(body, label, &run.registers).is_err() {
                    self.take_next(run).ok()?;
                    continue;
                }
                if is_watched {
                    self.trace_before(body, label, &run.registers);
                }
            }
            let outcome = match instruction {
                &Instruction::Return { value } if run.is_alone() => return Some(run.get(value).copy()),
                &Instruction::Yield { value, .. }
                    if self.state.is_root()
                        && run.is_alone()
                        && run.watches.is_empty()
                        && !is_inductive
                        && self.threads.is_none() =>
                {
                    run.lone_yield = Some(label);
                    return Some(run.get(value).copy());
                }
                &Instruction::GetAttr { dst, object, name }
                    if may_sprint
                        && run.horizon == u32::MAX
                        && let Instruction::Call { dst: result, callee, ref arguments, ref keywords } =
                            instructions[label as usize + 1]
                        && callee == Operand::Register(dst)
                        && keywords.is_empty()
                        && body.function().registers[dst.0 as usize].is_none()
                        && let Some(method) = self.quick_method(run.get(object), run.name(name)) =>
                {
                    // Nothing but the call reads the bound method, so it need not be made.
                    label += 1;
                    (self.calls.label, run.label) = (label, label + 1);
                    let given = arguments.iter().map(|&argument| run.get(argument));
                    let outcome = self.call_bound(&method, Some(run.get(object)), given);
                    if outcome.is_err() {
                        run.set(dst, Value::method(method, run.get(object).clone()));
                    }
                    self.assign(run, result, outcome)
                }
                Instruction::Unary { .. } | Instruction::Binary { .. } if is_hooked => {
                    self.hooked_arithmetic(run, instruction)
                }
                _ => self.perform(run, instruction),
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
        }
    }

    fn track_handling(&mut self, run: &Run, label: u32) {
        let handling = run.body.function().sites[label as usize].handling;
        let frame = self.calls.frames.last_mut().expect("a frame is running");
        mem::replace(&mut frame.handling, handling.map_or(Value::Unbound, |register| run.at(register).copy()))
            .discard();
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

    /// The instructions that decide the speed of concrete runs. The others stay out of this loop's stack frame.
    #[inline(always)]
    fn perform(&mut self, run: &mut Run, instruction: &Instruction) -> Flow<()> {
        let (dst, result) = match *instruction {
            Instruction::Move { dst, src } => {
                run.set(dst, run.get(src).copy());
                return Ok(());
            }
            Instruction::Binary { dst, op, in_place, left, right } => {
                if let Some(result) = quick_binary(op, run.get(left), run.get(right)) {
                    run.set(dst, result);
                    return Ok(());
                }
                if let (goto::BinaryOp::Add, Value::Str(more)) = (op, run.get(right))
                    && left == Operand::Register(dst)
                    && let more = more.clone()
                    && crate::text::extend(&mut run.registers[dst.0 as usize], &more)
                {
                    return Ok(());
                }
                let (left, right) = (run.get(left), run.get(right));
                (dst, self.binary(op, in_place, left, right))
            }
            Instruction::Compare { dst, op, left, right } => {
                let (left, right) = (run.get(left), run.get(right));
                if let Some(truth) = quick_compare(op, left, right) {
                    run.set(dst, Value::Bool(truth));
                    return Ok(());
                }
                (dst, self.compare(op, left, right))
            }
            Instruction::Branch { condition, when, target, written } => {
                if let Value::Bool(truth) = *run.get(condition)
                    && run.horizon == u32::MAX
                    && !self.settings.record_branches
                {
                    run.label = if truth == when { target.0 } else { run.label };
                    return Ok(());
                }
                return self.conditional_jump(run, condition, when, target, written);
            }
            Instruction::Goto { target } if target.0 <= self.calls.label => return self.repeat_loop(run, target),
            Instruction::Goto { target } => {
                self.jump(run, target);
                return Ok(());
            }
            Instruction::LoopBody { .. } if self.state.is_root() => return Ok(()),
            Instruction::Next { dst, iterator, counter, skip, done } => {
                return self.next_item(run, dst, iterator, counter, [skip, done]);
            }
            Instruction::LoadGlobal { dst, name } if let Some(function) = self.global_function(run, name) => {
                run.registers[dst.0 as usize].overwrite(|| Value::Function(function));
                return Ok(());
            }
            Instruction::LoadGlobal { dst, name } => (dst, self.load_global(run.body, run.globals, name)),
            Instruction::GetAttr { dst, object, name } => (dst, self.get_attribute(run.get(object), run.name(name))),
            Instruction::GetItem { dst, object, key } => (dst, self.get_item(run.get(object), run.get(key))),
            Instruction::Call { dst, callee, ref arguments, ref keywords } => {
                (dst, self.call_instruction(run, callee, arguments, keywords))
            }
            Instruction::LoadModel { dst, .. } if let Some(known) = run.body.known(self.calls.label) => {
                (dst, Ok(known))
            }
            Instruction::Is { dst, negated, left, right }
                if self.world.modules.opaque.is_none()
                    && let Some(truth) = quick_is(run.get(left), run.get(right)) =>
            {
                (dst, Ok(Value::Bool(truth != negated)))
            }
            Instruction::LoadCell { dst, cell, name, captured } => {
                (dst, self.load_cell(run.at(cell), run.name(name), captured))
            }
            Instruction::SetItem { object, key, src } => {
                return self.set_item(run.get(object), run.get(key), Some(run.get(src)));
            }
            Instruction::SetAttr { object, name, src } => {
                return self.set_attribute(run.get(object), run.name(name), Some(run.get(src)));
            }
            Instruction::Unpack { ref targets, star: None, src } if run.unpack_tuple(targets, src) => return Ok(()),
            _ => return self.perform_other(run, instruction),
        };
        self.assign(run, dst, result)
    }

    #[inline(never)]
    fn perform_other(&mut self, run: &mut Run, instruction: &Instruction) -> Flow<()> {
        let (dst, result) = match *instruction {
            Instruction::Clear { register } => (register, Ok(Value::Unbound)),
            Instruction::CheckBound { register } => (register, self.check_bound(run, register)),
            Instruction::StoreGlobal { name, src } => {
                return self.store_global(run.body, run.globals, name, run.get(src));
            }
            Instruction::DeleteGlobal { name } => return self.delete_global(run.globals, run.name(name)),
            Instruction::LoadName { dst, namespace, name, cell } => (dst, self.load_name(run, namespace, name, cell)),
            Instruction::LoadModel { dst, module, name } => (dst, self.load_model_global(run.body, module, name)),
            Instruction::NewCell { dst, value } => {
                let contents = Payload::Boxed(value.map_or(Value::Unbound, |value| run.get(value).clone()));
                (dst, Ok(Value::Object(self.allocate(ClassId::CELL, Contents::of(contents)))))
            }
            Instruction::StoreCell { cell, src, .. } => return self.store_cell(run.at(cell), run.get(src)),
            Instruction::ClearCell { cell } => return self.store_cell(run.at(cell), &Value::Unbound),
            Instruction::Unary { dst, op, operand } => (dst, self.unary(op, run.get(operand))),
            Instruction::Is { dst, negated, left, right } => {
                (dst, self.is(run.get(left), run.get(right)).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::Contains { dst, negated, item, container } => {
                (dst, self.contains(run.get(container), run.get(item)).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::Truth { dst, negated, operand } => {
                (dst, self.truth(run.get(operand)).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::DeleteAttr { object, name } => {
                return self.set_attribute(run.get(object), run.name(name), None);
            }
            Instruction::DeleteItem { object, key } => return self.set_item(run.get(object), run.get(key), None),
            Instruction::GetSlice { dst, object, ref parts } => {
                (dst, self.get_slice(run.get(object), &parts.map(|part| run.get(part).clone())))
            }
            Instruction::Build { dst, kind: BuildKind::Set, ref items } => {
                let is_constant = items.iter().all(|item| matches!(item, Operand::Constant(_)));
                let next = run.body.function().instructions.get(self.calls.label as usize + 1);
                let is_only_iterated = matches!(next, Some(Instruction::Iter { iterable, .. }) if *iterable == Operand::Register(dst))
                    && run.body.function().registers[dst.0 as usize].is_none();
                (dst, self.set_display(&run.values(items), is_constant, is_only_iterated))
            }
            Instruction::Build { dst, kind, ref items } => (dst, self.build(kind, run.values(items))),
            Instruction::Append { container, item } => return self.add_to_display(run.at(container), run.get(item)),
            Instruction::Unpack { ref targets, star, src } => {
                let items = self.unpack(run.get(src), targets.len(), star.map(|star| star as usize))?;
                return targets.iter().zip(items).try_for_each(|(&target, item)| self.assign(run, target, Ok(item)));
            }
            Instruction::MakeFunction { dst, ref parts } => (dst, self.make_function(run, parts)),
            Instruction::CallSpread { dst, callee, arguments, keywords } => {
                (dst, self.call_spread(run.get(callee), run.get(arguments), keywords.map(|keywords| run.get(keywords))))
            }
            Instruction::Iter { dst, iterable } => (dst, self.iterate(run.get(iterable))),
            Instruction::Yield { value, .. } => {
                return self.suspend(run, Position::Yielded(self.calls.label), run.get(value).clone());
            }
            Instruction::Raise { exception, cause, explicit } => {
                return self.raise_statement(run.get(exception), cause.map(|cause| run.get(cause)), explicit);
            }
            Instruction::Reraise { exception } => return self.reraise(exception.map(|register| run.at(register))),
            Instruction::Assertion => {
                self.record_assertion(run.body);
                return Ok(());
            }
            Instruction::LoopEnter { counter } => {
                run.enter_loop(self.calls.label);
                (counter, Ok(Value::Int(0)))
            }
            Instruction::LoopBody { counter, head, .. } => {
                return self.begin_while(run, counter, head.0 == self.calls.label);
            }
            Instruction::Return { value } => {
                run.note_departure(self.calls.label, u32::MAX);
                self.set_aside(Ok(run.get(value).clone()), &mut run.returned);
                return Err(Dead);
            }
            _ => unreachable!("`perform` carries out {instruction:?}"),
        };
        self.assign(run, dst, result)
    }

    fn polarize(&mut self, truth: TermId, negated: bool) -> Value {
        let truth = if negated { self.terms.not(truth) } else { truth };
        self.bool_value(truth)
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

    #[inline]
    fn next_item(
        &mut self,
        run: &mut Run,
        dst: Register,
        iterator: Register,
        counter: Register,
        exits: [Label; 2],
    ) -> Flow<()> {
        if self.state.is_root()
            && !self.settings.record_branches
            && let Some(item) = self.quick_step(run.at(iterator))
        {
            match item {
                Value::Marker(Marker::Done) => run.label = exits[1].0,
                item => run.set(dst, item),
            }
            return Ok(());
        }
        self.next_item_slowly(run, dst, iterator, counter, exits)
    }

    #[inline(never)]
    fn next_item_slowly(
        &mut self,
        run: &mut Run,
        dst: Register,
        iterator: Register,
        counter: Register,
        exits: [Label; 2],
    ) -> Flow<()> {
        let Step { goes_on, has_item, item } = self.step_parts(run.at(iterator))?;
        if self.settings.record_branches && run.body.is_users() {
            let (enters, ends) = (self.terms.and(goes_on, has_item), self.terms.not(goes_on));
            self.record_where(enters, PropertyKind::Branch { taken: true });
            self.record_where(ends, PropertyKind::Branch { taken: false });
        }
        let mut is_decided = false;
        for (stays, exit) in [(goes_on, exits[1]), (has_item, exits[0])] {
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

    #[inline(never)]
    fn call_instruction(
        &mut self,
        run: &Run,
        callee: Operand,
        arguments: &[Operand],
        keywords: &[goto::NameId],
    ) -> Flow<Value> {
        let callee = run.get(callee);
        if keywords.is_empty() {
            return self.call_with(callee, arguments.iter().map(|&argument| run.get(argument)));
        }
        let keywords: SmallVec<[Name; 4]> = keywords.iter().map(|&name| run.name(name).clone()).collect();
        let values: Arguments = arguments.iter().map(|&argument| run.get(argument).copy()).collect();
        self.call(callee, &values, &keywords)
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

    fn build(&mut self, kind: BuildKind, items: Vec<Value>) -> Flow<Value> {
        match kind {
            BuildKind::Tuple => Ok(Value::tuple(items)),
            BuildKind::List => Ok(self.new_list(Seq::of(items))),
            BuildKind::Set => self.set_display(&items, false, false),
            BuildKind::Dict => {
                let dict = self.new_table(ClassId::DICT);
                items.chunks(2).try_for_each(|pair| self.table_set(&dict, &pair[0], &pair[1]))?;
                Ok(Value::Object(dict))
            }
            BuildKind::Slice => Ok(self.new_span(ClassId::SLICE, &items)),
            BuildKind::Str => self.join_strings(&items),
        }
    }

    fn add_to_display(&mut self, container: &Value, item: &Value) -> Flow<()> {
        let add = |m: &mut Self, container: &Value| {
            match container {
                Value::Object(list) if list.class() == ClassId::LIST => m.list_append(list, item.clone())?,
                Value::Object(set) => m.table_set(set, item, &Value::None)?,
                _ => return m.misused("a display", container),
            }
            Ok(Value::None)
        };
        self.split(container, add).map(drop)
    }

    fn make_function(&mut self, run: &Run, parts: &FunctionParts) -> Flow<Value> {
        let code = run.body.functions[parts.function as usize].clone();
        let default = |default: &Option<Operand>| default.map_or(Value::Unbound, |operand| run.get(operand).clone());
        let function = Value::Function(Rc::new(Function {
            code: code.clone(),
            globals: run.globals.clone(),
            defaults: run.values(&parts.defaults),
            keyword_defaults: parts.keyword_defaults.iter().map(default).collect(),
            annotations: parts
                .annotations
                .iter()
                .map(|&(name, value)| (run.name(name).clone(), run.get(value).clone()))
                .collect(),
            captures: parts.captures.iter().map(|&cell| run.at(cell).clone()).collect(),
            object: Default::default(),
        }));
        if run.body.is_users() { self.after_definition(function, code.code()) } else { Ok(function) }
    }
}

/// `left is right`, where the right is a singleton and the left is no union.
#[inline(always)]
fn quick_is(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Union(_), _) => None,
        (_, Value::None) => Some(matches!(left, Value::None)),
        (_, Value::Marker(a)) => Some(matches!(left, Value::Marker(b) if a == b)),
        (Value::Class(a), Value::Class(b)) => Some(a == b),
        _ => None,
    }
}

enum Passage {
    Stayed,
    Jumped,
    /// Some inputs jumped, and the current state has the others.
    Divided,
}
