//! Summarises a recursive function that changes no object.
//!
//! Its body runs once, on any arguments that a call may have, in a state that goes no further. Each call, the first
//! included, gives any result that the body may return. The driver must still bound how deep the calls nest.

use std::mem;
use std::rc::Rc;

use goto::FunctionKind;
use irep::{Interval, Path, TermId};

use super::Refusal;
use super::loops::MOST_TRIALS;
use super::naming::Names;
use super::shapes::{Entry, Fresh, Shape};
use super::system::{Claim, Key, Part, Relation, Subject};
use crate::Machine;
use crate::code::Body;
use crate::control::depth::DEEP;
use crate::flow::{Dead, Flow, State};
use crate::heap::Overlay;
use crate::value::{Function, Value, mix};

/// The frames that one summary may take inside another.
const NESTED_ROOM: u32 = 200;

/// A trial of a function's body.
pub(super) struct Summary {
    function: Rc<Function>,
    /// That of its calls. The next is that of its results.
    relation: usize,
    arguments: Vec<Shape>,
    result: Shape,
    /// How many calls surround the body.
    count: TermId,
    path: Path,
    overlay: Overlay,
    /// How many frames of each sort, and how many catching primitives, there are outside the body.
    frames: usize,
    depth: u32,
    catching: usize,
    /// The most frames that one level of the recursion takes.
    stride: u32,
    /// Whether the shapes have had to change.
    outcome: Result<bool, Refusal>,
}

impl Machine<'_> {
    /// Takes the place of a call in an inductive run, if the function is to be summarised.
    pub(crate) fn call_by_summary(
        &mut self,
        function: &Rc<Function>,
        body: &Rc<Body>,
        arguments: &[Value],
    ) -> Option<Flow<Value>> {
        let code = body.function();
        if !body.is_users() || self.is_reading_invariant() || code.kind != FunctionKind::Plain {
            return None;
        }
        let key: Key = [code.span.line, code.span.column, code.span.end_line].map(u64::from).into_iter().fold(1, mix);
        let (tactics, running) = (self.inducing().tactics.clone(), body.activation.get() as usize);
        let summaries = &self.inducing().summaries;
        if let Some(index) = summaries.iter().position(|it| Rc::ptr_eq(&it.function, function)) {
            let is_innermost = index + 1 == summaries.len();
            let mut summary = self.inducing().summaries.remove(index);
            let result = self.call_again(&mut summary, arguments, is_innermost);
            self.inducing().summaries.insert(index, summary);
            return Some(result);
        }
        let is_fixed = arguments.iter().all(|it| it.is_concrete() && !matches!(it, Value::Object(_)));
        if tactics.cut.contains(&key) && !tactics.refused.contains_key(&key) && running == 0 && !is_fixed {
            return Some(self.summarise(function, body, arguments, key));
        }
        if running == 0 || self.calls.frames[running - 1].counted_calls < self.settings.unwind {
            return None;
        }
        self.system().wanted.push(key);
        tactics.refused.get(&key).map(|deed| self.refuse_to_cut(&code.qualified_name, deed))
    }

    fn summarise(&mut self, function: &Rc<Function>, body: &Rc<Body>, arguments: &[Value], key: Key) -> Flow<Value> {
        if self.state.is_root() {
            self.suppose();
        }
        let (state, start) = (self.state.clone(), self.mark());
        let mut summary = Summary {
            function: function.clone(),
            relation: start.relations,
            arguments: arguments.iter().cloned().map(Shape::Same).collect(),
            result: Shape::Kinds(Vec::new()),
            count: TermId::TRUE,
            path: state.path().clone(),
            overlay: state.overlay().clone(),
            frames: self.calls.frames.len(),
            depth: self.calls.depth + self.calls.hidden_depth,
            catching: self.thrown.catching.len(),
            stride: 1,
            outcome: Ok(true),
        };
        for _ in 0..MOST_TRIALS {
            if matches!(summary.outcome, Ok(true)) && !self.is_halted() {
                self.take_back(start);
                summary = self.try_body(summary, body);
            }
        }
        self.state = state;
        let deed = match mem::replace(&mut summary.outcome, Ok(false)) {
            _ if self.is_halted() => return Err(Dead),
            Ok(false) => {
                let none = self.terms.int(0);
                return self.rely_on(&summary, arguments, none, true);
            }
            Ok(true) => "keeps making new kinds of values".to_owned(),
            Err(refusal) => refusal.deed,
        };
        self.take_back(start);
        self.system().refused.push((key, deed.clone()));
        self.refuse_to_cut(&body.function().qualified_name, &deed)
    }

    fn try_body(&mut self, mut summary: Summary, body: &Rc<Body>) -> Summary {
        self.state = State::from_parts(summary.path.clone(), summary.overlay.clone());
        let (first_term, first_array, mark) = (self.terms.len(), self.system().arrays.next_id(), self.mark());
        let (premise, shared) = (self.suppose(), self.shared_by_all_states());
        let (guard, function, relation) = (self.state.guard(), summary.function.clone(), summary.relation);
        (summary.count, summary.outcome) = (self.terms.var_int(Interval::at_least(0.into())), Ok(false));
        let mut fresh = Fresh { variables: vec![Part::Scalar(summary.count)], details: Vec::new() };
        let mut registers: Vec<_> =
            summary.arguments.iter().map(|shape| self.any_of_shape(shape, &mut fresh)).collect();
        registers.extend_from_slice(&function.captures);
        registers.resize_with(body.function().registers.len(), Value::default);
        let mut names: Names = self.names_in_scope(body, &function.globals, &registers);
        let mut values = fresh.variables.clone();
        self.system().premises.push(Claim { relation, guard: premise, values: values.clone(), is_entry: false });
        for subject in [Subject::Calls { room: 0 }, Subject::Results] {
            if subject == Subject::Results {
                let result = self.any_of_shape(&summary.result, &mut fresh);
                self.name_value("result".to_owned(), &result, 1, &mut names);
            }
            let (variables, details, names) = (fresh.variables.clone(), fresh.details.clone(), names.clone());
            let (location, is_given) = (body.location(u32::MAX), false);
            let it = Relation { subject, location, variables, details, names, first_term, first_array, is_given };
            self.system().relations.push(it);
        }

        let (depth, induction) = (summary.depth, self.inducing());
        let (outer_peak, is_nested) = (mem::replace(&mut induction.peak, depth), !induction.summaries.is_empty());
        induction.summaries.push(summary);
        let result = self.run_function(body, &function.globals, registers);
        let mut summary = self.inducing().summaries.pop().expect("it was pushed");
        self.check_shared(shared, guard);
        if let (Ok(result), Ok(has_changed)) = (&result, &summary.outcome) {
            let (path, entry) = (self.state.path().clone(), Entry { path: &summary.path, overlay: &summary.overlay });
            summary.outcome = match self.has_changed_nothing(&summary.overlay) {
                true => self.widen(&mut summary.result, result, &path, &entry).map(|it| it || *has_changed),
                false => Refusal::of("changes objects"),
            };
            self.take_apart(&summary.result, Some((TermId::TRUE, result)), &mut values);
            self.system().duties.push(Claim { relation: relation + 1, guard: path.guard(), values, is_entry: false });
        }
        // No state may go on from the body, since its arguments are not those of the first call.
        for raised in self.thrown.raised.split_off(mark.raised) {
            self.record_obstacle(raised.state.guard(), "induction cannot follow an exception out of a recursion");
        }

        let frames = self.world.recursion_limit.min(DEEP as u32).saturating_sub(depth);
        let frames = if is_nested { frames.min(NESTED_ROOM) } else { frames };
        let induction = self.inducing();
        let own = mem::replace(&mut induction.peak, outer_peak.max(depth + frames)) - depth;
        induction.system.relations[relation].subject =
            Subject::Calls { room: frames.saturating_sub(own + 1) / summary.stride };
        summary
    }

    /// A call from within the body.
    fn call_again(&mut self, summary: &mut Summary, arguments: &[Value], is_innermost: bool) -> Flow<Value> {
        let Ok(has_changed) = summary.outcome else { return Err(Dead) };
        let mut inside = self.stack().take(self.calls.frames.len() - summary.frames);
        let is_guarded = inside.any(|(frame, label)| frame.body.function().sites[label as usize].handler.is_some());
        drop(inside);
        let (path, entry) = (self.state.path().clone(), Entry { path: &summary.path, overlay: &summary.overlay });
        summary.outcome = if is_guarded || self.thrown.catching.len() > summary.catching {
            Refusal::of("calls itself where an exception could be caught")
        } else if !is_innermost {
            Refusal::of("calls itself through another recursion")
        } else if !self.has_changed_nothing(&summary.overlay) {
            Refusal::of("changes objects")
        } else {
            let mut pairs = summary.arguments.iter_mut().zip(arguments);
            pairs.try_fold(has_changed, |so_far, (shape, it)| Ok(so_far | self.widen(shape, it, &path, &entry)?))
        };
        if summary.outcome.is_err() {
            return Err(Dead);
        }
        summary.stride = summary.stride.max(self.calls.depth + self.calls.hidden_depth - summary.depth);
        let count = self.successor(summary.count);
        self.rely_on(summary, arguments, count, false)
    }

    /// Any result of a call that has `count` others around it.
    fn rely_on(&mut self, summary: &Summary, arguments: &[Value], count: TermId, is_entry: bool) -> Flow<Value> {
        let (mut values, relation, guard) = (vec![Part::Scalar(count)], summary.relation, self.state.guard());
        for (shape, argument) in summary.arguments.iter().zip(arguments) {
            self.take_apart(shape, Some((TermId::TRUE, argument)), &mut values);
        }
        self.system().duties.push(Claim { relation, guard, values: values.clone(), is_entry });
        if matches!(&summary.result, Shape::Kinds(kinds) if kinds.is_empty()) {
            return Err(Dead);
        }
        let (guard, mut fresh) = (self.suppose(), Fresh { variables: values, details: Vec::new() });
        let result = self.any_of_shape(&summary.result, &mut fresh);
        self.system().premises.push(Claim { relation: relation + 1, guard, values: fresh.variables, is_entry });
        Ok(result)
    }
}
