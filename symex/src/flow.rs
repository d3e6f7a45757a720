//! Control in direct style: operations act on the current state, fork it where the input decides, and join again.
//!
//! A state leaves the current flow in three ways only: it raises, it is cut with a property that makes the verdict
//! UNKNOWN, or an assumption or a solver shows that no input reaches it.

use std::mem;

use irep::{Fork, Path, Property, PropertyKind, Reason, TermId};

use crate::Machine;
use crate::heap::Overlay;
use crate::value::Value;

/// No state continues from here. The machine's current state is then meaningless.
#[derive(Clone, Copy, Debug)]
pub struct Dead;

pub type Flow<T> = Result<T, Dead>;

/// A set of inputs, and the heap that the program has on them.
///
/// Other modules move a state about whole. Only forks, assumptions and joins change which inputs it has.
#[derive(Clone)]
pub struct State {
    path: Path,
    overlay: Overlay,
    /// See [`crate::threads`].
    pub(crate) era: u32,
}

impl State {
    /// Whether it has every input, so that no other state exists.
    #[inline(always)]
    pub fn is_root(&self) -> bool {
        self.path.is_root()
    }

    #[inline]
    pub fn guard(&self) -> TermId {
        self.path.guard()
    }

    #[inline]
    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline(always)]
    pub(crate) fn overlay(&self) -> &Overlay {
        &self.overlay
    }

    #[inline(always)]
    pub(crate) fn overlay_mut(&mut self) -> &mut Overlay {
        &mut self.overlay
    }

    /// For a join.
    pub(crate) fn into_parts(self) -> (Path, Overlay) {
        (self.path, self.overlay)
    }

    pub(crate) fn from_parts(path: Path, overlay: Overlay) -> Self {
        Self { path, overlay, era: 0 }
    }
}

impl Default for State {
    fn default() -> Self {
        Self { path: Path::root(), overlay: Overlay::default(), era: 0 }
    }
}

/// The result of testing a condition on the current state.
pub(crate) enum Split {
    Always,
    Never,
    /// The current state keeps the inputs on which it holds, and this one has the rest.
    Rest(State),
}

/// The states that have finished an operation, each with its result.
pub(crate) type Results = Vec<(State, Value)>;

impl Machine<'_> {
    #[inline]
    pub(crate) fn fork(&mut self, condition: TermId) -> Split {
        match condition {
            TermId::TRUE => Split::Always,
            TermId::FALSE => Split::Never,
            _ => self.fork_symbolic(condition),
        }
    }

    fn fork_symbolic(&mut self, condition: TermId) -> Split {
        match self.state.path.fork(&mut self.terms, condition) {
            Fork::True => Split::Always,
            Fork::False => Split::Never,
            Fork::Both(..) if self.is_refuted(condition) => self.learn_that(self.terms.not(condition), Split::Never),
            Fork::Both(..) if self.is_refuted(self.terms.not(condition)) => self.learn_that(condition, Split::Always),
            Fork::Both(yes, no) => {
                self.log.stats.forks += 1;
                self.state.path = yes;
                Split::Rest(State { path: no, overlay: self.state.overlay.clone(), era: self.state.era })
            }
        }
    }

    fn learn_that(&mut self, implied: TermId, outcome: Split) -> Split {
        self.learn(implied);
        outcome
    }

    /// Adds to the current path's facts a condition that all its inputs are known to meet.
    pub(crate) fn learn(&mut self, implied: TermId) {
        self.state.path.learn(&mut self.terms, implied);
    }

    /// Runs `yes` where the condition holds and `no` elsewhere, then joins what is left of both.
    pub fn branch(
        &mut self,
        condition: TermId,
        yes: impl FnOnce(&mut Self) -> Flow<Value>,
        no: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        match self.fork(condition) {
            Split::Always => yes(self),
            Split::Never => no(self),
            Split::Rest(rest) => {
                let mut results = Results::new();
                let first = yes(self);
                self.set_aside(first, &mut results);
                self.state = rest;
                let second = no(self);
                self.set_aside(second, &mut results);
                self.join_results(results)
            }
        }
    }

    /// Runs `action` where the condition holds. Its result means nothing elsewhere.
    pub fn when(&mut self, condition: TermId, action: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Option<Value>> {
        let mut result = None;
        let run = |m: &mut Self| {
            result = Some(action(m)?);
            Ok(Value::None)
        };
        self.branch(condition, run, |_| Ok(Value::None))?;
        Ok(result)
    }

    /// Runs `action` once for each case, under its guard. The last case takes whatever inputs are left.
    pub fn cases<T>(
        &mut self,
        cases: Vec<(TermId, T)>,
        mut action: impl FnMut(&mut Self, T) -> Flow<Value>,
    ) -> Flow<Value> {
        let mut results = Results::new();
        let last = cases.len().saturating_sub(1);
        for (index, (guard, case)) in cases.into_iter().enumerate() {
            let rest = match if index == last { Split::Always } else { self.fork(guard) } {
                Split::Never => continue,
                Split::Always => None,
                Split::Rest(rest) => Some(rest),
            };
            let result = action(self, case);
            self.set_aside(result, &mut results);
            let Some(rest) = rest else { break };
            self.state = rest;
        }
        self.join_results(results)
    }

    /// Runs `action` on each alternative of a union, leaving lazy values as they are.
    #[inline]
    pub fn split(&mut self, value: &Value, mut action: impl FnMut(&mut Self, &Value) -> Flow<Value>) -> Flow<Value> {
        match value {
            Value::Union(_) => self.split_union(value, &mut action),
            _ => action(self, value),
        }
    }

    fn split_union(&mut self, value: &Value, action: &mut dyn FnMut(&mut Self, &Value) -> Flow<Value>) -> Flow<Value> {
        let alternatives = self.possible(value);
        self.cases(alternatives, |m, alternative| {
            let alternative = m.resolve(alternative);
            action(m, &alternative)
        })
    }

    /// Runs `action` on each alternative of a union, with lazy values worked out.
    #[inline]
    pub fn each(&mut self, value: &Value, mut action: impl FnMut(&mut Self, &Value) -> Flow<Value>) -> Flow<Value> {
        match value {
            Value::Union(_) | Value::Lazy(_) => self.each_forced(value, &mut action),
            _ => action(self, value),
        }
    }

    fn each_forced(&mut self, value: &Value, action: &mut dyn FnMut(&mut Self, &Value) -> Flow<Value>) -> Flow<Value> {
        match value {
            Value::Union(_) => self.split_union(value, &mut |m, alternative| m.each_forced(alternative, action)),
            Value::Lazy(lazy) => {
                let forced = self.force(lazy)?;
                self.each_forced(&forced, action)
            }
            _ => action(self, value),
        }
    }

    /// Runs `matched` where `test` matches the value, and elsewhere `other` on what the value is there.
    #[inline]
    pub fn unless(
        &mut self,
        value: Value,
        test: impl Fn(&Value) -> bool + Copy,
        other: impl FnOnce(&mut Self, Value) -> Flow<Value>,
        matched: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        if !matches!(value, Value::Union(_)) {
            return if test(&value) { matched(self) } else { other(self, value) };
        }
        let guard = self.guard_of(&value, test);
        self.branch(guard, matched, |m| other(m, value.without(test)))
    }

    /// The value where it is bound, and elsewhere the result of `fallback`.
    #[inline]
    pub fn or_else(&mut self, value: Value, fallback: impl FnOnce(&mut Self) -> Flow<Value>) -> Flow<Value> {
        self.unless(value, Value::is_unbound, |_, value| Ok(value), fallback)
    }

    /// Moves the current state, if it is alive, to a list of finished ones.
    pub(crate) fn set_aside(&mut self, result: Flow<Value>, results: &mut Results) {
        if let Ok(value) = result {
            let value = if matches!(value, Value::Union(_)) { self.resolve(value) } else { value };
            results.push((mem::take(&mut self.state), value));
        }
    }

    /// Makes the join of some states the current one.
    pub(crate) fn join_results(&mut self, results: Results) -> Flow<Value> {
        self.join_all(results, |m, selector, yes, no| m.choose(selector, &yes, &no))
    }

    /// Ends the part of the current state on which the condition holds, by `end`.
    pub(crate) fn shed(&mut self, condition: TermId, end: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        match self.fork(condition) {
            Split::Never => Ok(()),
            Split::Always => end(self),
            Split::Rest(rest) => {
                assert!(end(self).is_err(), "a state that is shed does not continue");
                self.state = rest;
                Ok(())
            }
        }
    }

    /// Stops following the current state. If an input reaches it, the verdict cannot be SUCCESSFUL.
    pub fn cut<T>(&mut self, reason: Reason, detail: &str) -> Flow<T> {
        self.record(PropertyKind::Unknown { reason, detail: detail.to_owned() });
        Err(Dead)
    }

    pub fn cut_if(&mut self, condition: TermId, reason: Reason, detail: &str) -> Flow<()> {
        self.shed(condition, |m| m.cut(reason, detail))
    }

    pub fn unsupported<T>(&mut self, detail: &str) -> Flow<T> {
        self.cut(Reason::Unsupported, detail)
    }

    /// Records that something happens on the inputs of the current state.
    pub(crate) fn record(&mut self, kind: PropertyKind) {
        let property = Property { guard: self.state.path.guard(), kind, location: self.location() };
        self.log.equation.properties.push(property);
    }

    /// Drops the inputs on which the condition fails.
    pub fn assume(&mut self, condition: TermId) -> Flow<()> {
        match self.decide(condition) {
            Some(true) => Ok(()),
            None if self.state.path.assume(&mut self.terms, condition) => Ok(()),
            _ => Err(Dead),
        }
    }
}
