//! Raises and catches exceptions. A raise with no handler above it becomes a property at once.

use std::collections::{BTreeSet, VecDeque};
use std::mem;

use goto::Instruction;
use hashbrown::HashSet;
use irep::{Property, PropertyKind, TermId};
use smallvec::SmallVec;

use crate::flow::{Dead, Flow, Results, State};
use crate::heap::Ref;
use crate::objects::ClassId;
use crate::value::{Name, Value};
use crate::{Failure, Machine};

/// A state on its way to a handler.
pub(crate) struct Raised {
    pub state: State,
    pub exception: Ref,
}

impl Machine<'_> {
    /// Raises a builtin exception.
    pub fn raise<T>(&mut self, class: &str, message: &str) -> Flow<T> {
        self.raise_with(class, &[Value::str(message)])
    }

    /// Raises a `TypeError` about the classes of some values.
    pub fn reject<T>(&mut self, culprits: &[&Value], message: &str) -> Flow<T> {
        self.refuse_opaque_classes(&culprits.iter().map(|culprit| self.class_of(culprit)).collect::<Vec<_>>())?;
        self.raise("TypeError", message)
    }

    /// Raises the `TypeError` of a call that passes too many or too few arguments.
    pub(super) fn raise_misfit<T>(&mut self, message: &str) -> Flow<T> {
        if self.is_symbolic_run() {
            return self.raise("TypeError", message);
        }
        let class = self.builtin_class("TypeError")?;
        let exception = self.call(&Value::Class(class), &[Value::str(message)], &[])?;
        let caller = self.stack().find(|(frame, _)| frame.body.is_users());
        let instruction = caller.map(|(frame, label)| &frame.body.function().instructions[label as usize]);
        if let (Value::Object(exception), Some(Instruction::CallSpread { .. })) = (&exception, instruction) {
            self.set_slot(exception, &self.names.bad_spread.clone(), Value::Bool(true));
        }
        self.throw(&exception, false)
    }

    pub fn raise_if(&mut self, condition: TermId, class: &str, message: &str) -> Flow<()> {
        self.shed(condition, |m| m.raise(class, message))
    }

    /// Raises a `TypeError` whose message starts with the name of a value's class.
    pub fn raise_about<T>(&mut self, value: &Value, complaint: &str) -> Flow<T> {
        self.reject(&[value], &format!("'{}' {complaint}", self.class_name_of(value)))
    }

    pub fn raise_with<T>(&mut self, class: &str, arguments: &[Value]) -> Flow<T> {
        self.refuse_spoiled(Ok(()))?;
        let id = self.builtin_class(class)?;
        if !self.may_be_caught(id) {
            // Nothing can look at the exception, so it is never made.
            self.check_cleanups_at(class)?;
            self.record(PropertyKind::Exception {
                class: class.into(),
                explicit: false,
                about_none: about_none(arguments),
            });
            return Err(Dead);
        }
        let exception = self.call(&Value::Class(id), arguments, &[])?;
        self.throw(&exception, false)
    }

    pub(super) fn raise_statement<T>(&mut self, exception: &Value, cause: Option<&Value>, explicit: bool) -> Flow<T> {
        let exception = self.instance_to_raise(exception, "exceptions must derive from BaseException")?;
        if let Some(cause) = cause {
            let is_none = |value: &Value| matches!(value, Value::None);
            let instance = |m: &mut Self, cause: Value| {
                m.instance_to_raise(&cause, "exception causes must derive from BaseException")
            };
            let cause = self.unless(cause.clone(), is_none, instance, |_| Ok(Value::None))?;
            let names = self.names.clone();
            self.each_exception(&exception, |m, exception| {
                m.set_slot(exception, &names.cause, cause.clone());
                m.set_slot(exception, &names.suppress_context, Value::Bool(true));
                Ok(Value::None)
            })?;
        }
        self.throw(&exception, explicit && self.calls.frames.last().is_some_and(|frame| frame.body.is_users()))
    }

    fn instance_to_raise(&mut self, value: &Value, complaint: &str) -> Flow<Value> {
        let instance = self.split(value, |m, value| match value {
            Value::Class(class) if m.is_subclass(*class, ClassId::BASE_EXCEPTION) => {
                let made = m.call(value, &[], &[])?;
                m.split(&made, |m, made| match m.is_subclass(m.class_of(made), ClassId::BASE_EXCEPTION) {
                    true => Ok(made.clone()),
                    false => m.call_model("_builtins.exceptions", "refuse_made", &[value.clone(), made.clone()]),
                })
            }
            _ => Ok(value.clone()),
        })?;
        self.split(&instance, |m, instance| match m.is_subclass(m.class_of(instance), ClassId::BASE_EXCEPTION) {
            true => Ok(instance.clone()),
            false => m.refuse_opaque(instance).and_then(|()| m.raise("TypeError", complaint)),
        })
    }

    fn each_exception(&mut self, value: &Value, mut action: impl FnMut(&mut Self, &Ref) -> Flow<Value>) -> Flow<Value> {
        self.split(value, |m, value| match value {
            Value::Object(exception) => action(m, exception),
            _ => m.misused("raising", value),
        })
    }

    /// Raises an instance, chained to the exception being handled.
    pub(crate) fn throw<T>(&mut self, exception: &Value, explicit: bool) -> Flow<T> {
        self.throw_during(&self.current_exception(), exception, explicit)
    }

    /// Raises an instance, chained to `handled` unless that is unbound.
    pub(super) fn throw_during<T>(&mut self, handled: &Value, exception: &Value, explicit: bool) -> Flow<T> {
        let names = self.names.clone();
        let thrown = self.each_exception(exception, |m, exception| {
            if !handled.is_unbound() {
                m.unlink(exception, handled);
                let is_itself =
                    m.guard_of(handled, |value| matches!(value, Value::Object(other) if other.is(exception)));
                let before = m.slot(exception, &names.context);
                let context = m.choose(is_itself, &before, handled);
                m.set_slot(exception, &names.context, context);
            }
            if !m.slot(exception, &names.traceback).is_unbound() {
                // A raise puts a new entry before the traceback that the exception had.
                m.set_slot(exception, &names.traceback, Value::Unbound);
                m.set_slot(exception, &names.raised, Value::Bool(true));
            }
            m.note_origin(exception, explicit);
            m.propagate(exception)
        });
        thrown.and(Err(Dead))
    }

    /// Cuts a chain of contexts where it leads to an exception that is about to head it, as that would close a cycle.
    ///
    /// Merged chains can be walked in very many orders, so all the links at one depth are taken together.
    fn unlink(&mut self, head: &Ref, chain: &Value) {
        let name = self.names.context.clone();
        // Only an exception that has been raised before gets into a long chain.
        let may_be_deep = !self.slot(head, &self.names.raised.clone()).is_unbound();
        let (mut level, mut seen, mut depth) = (vec![(TermId::TRUE, chain.clone())], Vec::<Ref>::new(), 0);
        while !level.is_empty() && depth <= seen.len() {
            let mut links: Vec<(TermId, Ref)> = Vec::new();
            for (guard, chain) in std::mem::take(&mut level) {
                for (is_taken, link) in chain.alternatives() {
                    let Value::Object(link) = link else { continue };
                    let guard = self.terms.and(guard, is_taken);
                    match links.iter_mut().find(|(_, known)| known.is(link)) {
                        Some((known, _)) => *known = self.terms.or(*known, guard),
                        None if link.is(head) || guard == TermId::FALSE => {}
                        None => links.push((guard, link.clone())),
                    }
                }
            }
            for (guard, link) in links {
                let context = self.slot(&link, &name);
                let closes = self.guard_of(&context, |value| matches!(value, Value::Object(other) if other.is(head)));
                let closes = self.terms.and(guard, closes);
                if closes != TermId::FALSE {
                    let cut = self.choose(closes, &Value::None, &context);
                    self.set_slot(&link, &name, cut);
                }
                level.extend(may_be_deep.then_some((guard, context)));
                if !seen.iter().any(|known| known.is(&link)) {
                    seen.push(link);
                }
            }
            depth += 1;
        }
    }

    /// Tells the exceptions of a class that were raised past a mark which name was missing, unless they know.
    pub(crate) fn name_the_missing(
        &mut self,
        mark: usize,
        class: &str,
        name: &Name,
        owner: Option<&Value>,
    ) -> Flow<()> {
        if self.thrown.raised.len() <= mark {
            return Ok(());
        }
        let (class, names) = (self.builtin_class(class)?, self.names.clone());
        for index in mark..self.thrown.raised.len() {
            let exception = self.thrown.raised[index].exception.clone();
            mem::swap(&mut self.state, &mut self.thrown.raised[index].state);
            let is_unset = |m: &mut Self, slot| matches!(m.slot(&exception, slot), Value::Unbound | Value::None);
            if self.is_subclass(exception.class(), class)
                && is_unset(self, &names.plain_name)
                && is_unset(self, &names.subject)
            {
                self.set_slot(&exception, &names.plain_name, Value::Str(name.clone()));
                if let Some(owner) = owner {
                    self.set_slot(&exception, &names.subject, owner.clone());
                }
            }
            mem::swap(&mut self.state, &mut self.thrown.raised[index].state);
        }
        Ok(())
    }

    pub(super) fn raise_name_error<T>(&mut self, name: &Name, message: &str) -> Flow<T> {
        let mark = self.thrown.raised.len();
        let raised = self.raise("NameError", message);
        self.name_the_missing(mark, "NameError", name, None).and(raised)
    }

    /// Ends the program with an exception, past every handler.
    pub(crate) fn fail(&mut self, exception: &Value) -> Flow<Value> {
        self.each_exception(exception, |m, exception| {
            m.note_origin(exception, false);
            m.thrown.escaped.push(Raised { state: mem::take(&mut m.state), exception: exception.clone() });
            Err(Dead)
        })
    }

    pub(super) fn reraise<T>(&mut self, exception: Option<&Value>) -> Flow<T> {
        let exception = exception.cloned().unwrap_or_else(|| self.current_exception());
        if exception.is_unbound() {
            return self.raise("RuntimeError", "No active exception to reraise");
        }
        let raised = self.each_exception(&exception, |m, exception| {
            m.note_origin(exception, false);
            m.propagate(exception)
        });
        raised.and(Err(Dead))
    }

    pub(crate) fn current_exception(&self) -> Value {
        self.calls
            .frames
            .iter()
            .rev()
            .map(|frame| &frame.handling)
            .find(|value| !value.is_unbound())
            .cloned()
            .unwrap_or_default()
    }

    /// Stores where an exception is first raised in the user's code, as an int so that it merges.
    fn note_origin(&mut self, exception: &Ref, explicit: bool) {
        let names = self.names.clone();
        if !self.slot(exception, &names.site).is_unbound() {
            return;
        }
        self.set_slot(exception, &names.raised, Value::Bool(true));
        let users = self.stack().filter(|(frame, _)| frame.body.is_users());
        let sites = users.map(|(frame, label)| i64::from(frame.body.first_site + label));
        let sites: SmallVec<[i64; 8]> = sites.take(if self.is_symbolic_run() { 1 } else { usize::MAX }).collect();
        if let Some(innermost) = sites.first() {
            self.set_slot(exception, &names.site, Value::Int(innermost * 2 + i64::from(explicit)));
        }
        if !self.is_symbolic_run() {
            self.set_slot(exception, &names.stack, Value::tuple(sites.into_iter().rev().map(Value::Int).collect()));
        }
    }

    fn may_be_caught(&self, class: ClassId) -> bool {
        self.thrown.catching.iter().any(|&caught| self.is_subclass(class, caught))
            || self.stack().any(|(frame, label)| frame.body.function().sites[label as usize].handler.is_some())
    }

    fn propagate<T>(&mut self, exception: &Ref) -> Flow<T> {
        if self.may_be_caught(exception.class()) {
            self.thrown.raised.push(Raised { state: mem::take(&mut self.state), exception: exception.clone() });
        } else {
            self.leave_program(exception)?;
        }
        Err(Dead)
    }

    /// Records that an exception ends the program on the current state's inputs. Fails when none of them is a failure.
    fn leave_program(&mut self, exception: &Ref) -> Flow<()> {
        let name = self.class(exception.class()).name.clone();
        self.check_cleanups_at(&name)?;
        let mark = self.world.interner.name(".is_outside");
        if !self.slot(exception, &mark).is_unbound() {
            self.call_model("_world", "excuse", &[Value::Object(exception.clone())])?;
        }
        let class = self.class(exception.class());
        if class.mro.iter().any(|&base| self.class(base).is_builtin && &*self.class(base).name == "SystemExit") {
            let verdict = self.call_model("_harness", "is_failure", &[Value::Object(exception.clone())])?;
            let is_failure = self.truth(&verdict)?;
            let is_success = self.terms.not(is_failure);
            self.shed(is_success, |m| {
                m.finish_threads()?;
                m.check_cleanups()?;
                m.record(PropertyKind::Completion);
                Err(Dead)
            })?;
        }
        let arguments = self.slot(exception, &self.names.args.clone());
        let about_none =
            self.sequence(&arguments).filter(|seq| seq.length.is_none()).and_then(|it| about_none(&it.items));
        let site = self.slot(exception, &self.names.site.clone());
        for (guard, site) in self.possible(&site) {
            let guard = self.terms.and(self.state.guard(), guard);
            let mut origins = vec![(guard, false, self.location())];
            if site.is_integer() {
                let term = self.int_term(&site);
                origins = self
                    .constants_of(term)
                    .into_iter()
                    .map(|number| {
                        let constant = self.terms.int(number);
                        let is_it = self.terms.eq(term, constant);
                        (self.terms.and(guard, is_it), number % 2 == 1, self.location_of_site((number / 2) as u32))
                    })
                    .collect();
            }
            for (guard, explicit, location) in origins {
                let kind = PropertyKind::Exception { class: name.clone(), explicit, about_none };
                self.log.equation.properties.push(Property { guard, kind, location });
            }
        }
        Ok(())
    }

    /// The values of a term that was merged from constants.
    fn constants_of(&self, term: TermId) -> BTreeSet<i64> {
        let (mut constants, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![term]);
        while let Some(term) = pending.pop() {
            match self.terms.as_ite(term) {
                Some((_, yes, no)) => pending.extend([yes, no].into_iter().filter(|&arm| seen.insert(arm))),
                None => {
                    let range = self.terms.interval(term);
                    constants.extend(range.low_i64()..=range.high_i64());
                }
            }
        }
        constants
    }

    /// Settles the states that raised out of the harness, and describes the exception that ended a replay.
    pub(crate) fn finish_uncaught(&mut self) -> Option<Failure> {
        let mut failure = None;
        let mut pending = VecDeque::new();
        loop {
            // After `sys.exit()`, other threads go on, and may add to these.
            pending.extend(self.thrown.raised.drain(..).chain(self.thrown.escaped.drain(..)));
            let Some(Raised { state, exception }) = pending.pop_front() else { break };
            self.state = state;
            if self.leave_program(&exception).is_err() || self.is_symbolic_run() {
                continue;
            }
            self.end_threads();
            let names = self.names.clone();
            let explicit = matches!(self.slot(&exception, &names.site), Value::Int(site) if site % 2 == 1);
            let sites = self.slot(&exception, &names.stack);
            let sites = self.sequence(&sites).unwrap_or_default();
            let locate = |site: &Value| {
                if let Value::Int(site) = site { Some(self.location_of_site(*site as u32)) } else { None }
            };
            let stack = sites.items.iter().filter_map(locate).collect();
            let is_bad_spread = !self.slot(&exception, &names.bad_spread).is_unbound();
            let class = self.class(exception.class()).name.to_string();
            failure = Some(Failure { class, explicit, is_bad_spread, stack });
            // The failure stands even if its message cannot be worked out.
            let recorded = self.log.equation.properties.len();
            if self.call_model("_harness", "report", &[Value::Object(exception)]).is_err() {
                self.log.equation.properties.truncate(recorded);
            }
            if pending.is_empty() {
                break;
            }
        }
        failure
    }

    pub fn catch_named(
        &mut self,
        class: &str,
        body: impl FnOnce(&mut Self) -> Flow<Value>,
        handler: impl FnOnce(&mut Self, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let class = self.builtin_class(class)?;
        self.catch(class, body, handler)
    }

    /// Runs `body`, then `handler` on the states that it made raise an instance of `class`.
    pub fn catch(
        &mut self,
        class: ClassId,
        body: impl FnOnce(&mut Self) -> Flow<Value>,
        handler: impl FnOnce(&mut Self, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let mark = self.thrown.raised.len();
        self.thrown.catching.push(class);
        let result = body(self);
        self.thrown.catching.pop();
        let caught = self.take_raised(mark, class);
        if caught.is_empty() {
            return result;
        }
        let mut results = Results::new();
        self.set_aside(result, &mut results);
        let handled = self.join_results(caught).and_then(|exception| handler(self, exception));
        self.set_aside(handled, &mut results);
        self.join_results(results)
    }

    /// Takes the states past a mark that raised an instance of `class`.
    pub(super) fn take_raised(&mut self, mark: usize, class: ClassId) -> Results {
        if self.thrown.raised.len() == mark {
            return Results::new();
        }
        let raised = self.thrown.raised.split_off(mark).into_iter();
        let (caught, others): (Vec<_>, Vec<_>) =
            raised.partition(|raised| self.is_subclass(raised.exception.class(), class));
        self.thrown.raised.extend(others);
        caught.into_iter().map(|raised| (raised.state, Value::Object(raised.exception))).collect()
    }
}

fn about_none(arguments: &[Value]) -> Option<bool> {
    match arguments {
        [] => Some(false),
        [Value::Str(message)] => Some(message.to_string().contains("NoneType")),
        _ => None,
    }
}
