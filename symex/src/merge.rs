//! Merges values by kind: ints with ints into an `ite`, unlike kinds into a union.

use std::rc::Rc;

use irep::{Path, TermId};

use crate::Machine;
use crate::flow::{Dead, Flow, State};
use crate::heap::{Contents, Payload};
use crate::lazy::{Deferred, Lazy};
use crate::open::OpenText;
use crate::value::{Seq, Value};

/// The numbers that have passed through the join in progress. The joined path keeps their bounds.
pub(crate) struct MergedNumbers {
    selector: TermId,
    /// Each merged number, and its two sides.
    selected: Vec<[TermId; 3]>,
    /// Each float that had no partner, and whether the selector holds on its side.
    one_sided: Vec<(bool, TermId)>,
}

impl Machine<'_> {
    /// Makes the join of some states the current one, merging what each carries.
    ///
    /// The closest relatives among neighbours go first, which keeps selectors small.
    pub(crate) fn join_all<T>(
        &mut self,
        mut states: Vec<(State, T)>,
        mut merge: impl FnMut(&mut Self, TermId, T, T) -> T,
    ) -> Flow<T> {
        if self.threads.is_some() {
            self.drop_stale(&mut states);
        }
        if states.len() > 1 {
            let mut stack: Vec<(State, T)> = Vec::new();
            for next in states {
                while let [.., (a, _), (b, _)] = stack.as_slice()
                    && a.path().shared_depth(b.path()) >= b.path().shared_depth(next.0.path())
                {
                    self.join_top(&mut stack, &mut merge);
                }
                stack.push(next);
            }
            while stack.len() > 1 {
                self.join_top(&mut stack, &mut merge);
            }
            states = stack;
        }
        let (state, carried) = states.pop().ok_or(Dead)?;
        self.state = state;
        Ok(carried)
    }

    fn join_top<T>(&mut self, stack: &mut Vec<(State, T)>, merge: &mut impl FnMut(&mut Self, TermId, T, T) -> T) {
        let ((no, b), (yes, a)) = stack.pop().zip(stack.pop()).expect("two states to join");
        let era = yes.era;
        let ((yes, yes_overlay), (no, no_overlay)) = (yes.into_parts(), no.into_parts());
        self.log.stats.joins += 1;
        let (mut path, selector) = Path::join(&mut self.terms, &yes, &no);
        let outer =
            self.merged_numbers.replace(MergedNumbers { selector, selected: Vec::new(), one_sided: Vec::new() });
        let carried = merge(self, selector, a, b);
        let overlay = self.join_overlays(selector, yes_overlay, no_overlay);
        let numbers = std::mem::replace(&mut self.merged_numbers, outer).expect("this join is in progress");
        for [merged, a, b] in numbers.selected {
            path.keep_bounds(&self.terms, merged, (&yes, a), (&no, b));
        }
        for (is_yes, float) in numbers.one_sided {
            let (side, premise) = if is_yes { (&yes, selector) } else { (&no, self.terms.not(selector)) };
            path.keep_bounds_where(&mut self.terms, premise, side, float);
        }
        let mut state = State::from_parts(path, overlay);
        state.era = era;
        stack.push((state, carried));
    }

    /// Takes into a union a value that only one side of the selector has.
    fn carry_over(&mut self, selector: TermId, is_yes: bool, value: &Value) -> Value {
        if let Value::SymFloat(float, _) = *value
            && let Some(numbers) = self.merged_numbers.as_mut().filter(|numbers| numbers.selector == selector)
        {
            numbers.one_sided.push((is_yes, float));
        }
        value.clone()
    }

    /// Selects a number. During a join, the joined path is to keep what each side knew about it.
    fn merge_numbers(&mut self, selector: TermId, yes: TermId, no: TermId) -> TermId {
        let merged = self.terms.ite(selector, yes, no);
        if let Some(numbers) = self.merged_numbers.as_mut().filter(|numbers| numbers.selector == selector) {
            numbers.selected.push([merged, yes, no]);
        }
        merged
    }

    /// The value that is `yes` where the selector holds and `no` elsewhere. It does not depend on the current path.
    pub fn choose(&mut self, selector: TermId, yes: &Value, no: &Value) -> Value {
        if selector == TermId::TRUE || yes.is_identical(no) {
            return yes.clone();
        }
        if selector == TermId::FALSE {
            return no.clone();
        }
        if are_alike(yes, no) {
            return self.merge_alike(selector, yes, no);
        }
        let mut unmatched: Vec<_> = no.alternatives().map(Some).collect();
        let mut alternatives = Vec::new();
        for (guard, a) in yes.alternatives() {
            let partner = unmatched.iter_mut().find(|other| other.is_some_and(|(_, b)| are_alike(a, b)));
            alternatives.push(match partner.and_then(Option::take) {
                Some((other, b)) => (self.terms.ite(selector, guard, other), self.choose(selector, a, b)),
                None => (self.terms.and(selector, guard), self.carry_over(selector, true, a)),
            });
        }
        let elsewhere = self.terms.not(selector);
        for (guard, b) in unmatched.into_iter().flatten() {
            alternatives.push((self.terms.and(elsewhere, guard), self.carry_over(selector, false, b)));
        }
        if alternatives.iter().any(|(guard, _)| *guard != TermId::FALSE) {
            alternatives.retain(|(guard, _)| *guard != TermId::FALSE);
        }
        Value::union(alternatives)
    }

    /// Applies a conversion that cannot fail or fork to each alternative.
    pub fn map(&mut self, value: &Value, mut convert: impl FnMut(&mut Self, &Value) -> Value) -> Value {
        if !matches!(value, Value::Union(_)) {
            return convert(self, value);
        }
        let mut cases: Vec<_> =
            self.possible(value).into_iter().map(|(guard, value)| (guard, convert(self, &value))).collect();
        let last = cases.pop().expect("a value has an alternative").1;
        self.select(&cases, &last)
    }

    /// The value where it is bound, and `default` elsewhere.
    #[inline]
    pub fn or_default(&mut self, value: Value, default: &Value) -> Value {
        match value {
            Value::Unbound => default.clone(),
            Value::Union(_) => {
                let is_unbound = self.guard_of(&value, Value::is_unbound);
                self.choose(is_unbound, default, &value.without(Value::is_unbound))
            }
            _ => value,
        }
    }

    pub fn or_missing(&mut self, value: Value) -> Value {
        self.or_default(value, &Value::MISSING)
    }

    /// The value of the one case whose guard holds, or else `otherwise`. The guards exclude each other.
    pub fn select(&mut self, cases: &[(TermId, Value)], otherwise: &Value) -> Value {
        let is_uniform = cases.iter().all(|(_, value)| are_alike(value, otherwise));
        if is_uniform || cases.len() < 2 {
            return cases
                .iter()
                .rev()
                .fold(otherwise.clone(), |rest, (guard, value)| self.choose(*guard, value, &rest));
        }
        let some_case = self.terms.any(&cases.iter().map(|case| case.0).collect::<Vec<_>>());
        let last = (self.terms.not(some_case), otherwise.clone());
        let mut kinds: Vec<(TermId, Value)> = Vec::new();
        for (case, value) in cases.iter().chain([&last]).rev() {
            for (inner, alternative) in value.alternatives() {
                let guard = self.terms.and(*case, inner);
                match kinds.iter_mut().find(|(_, kind)| are_alike(kind, alternative)) {
                    _ if guard == TermId::FALSE => {}
                    Some(kind) => *kind = (self.terms.or(guard, kind.0), self.choose(*case, alternative, &kind.1)),
                    None => kinds.push((guard, alternative.clone())),
                }
            }
        }
        kinds.reverse();
        if kinds.is_empty() { otherwise.clone() } else { Value::union(kinds) }
    }

    fn merge_alike(&mut self, selector: TermId, yes: &Value, no: &Value) -> Value {
        match (yes, no) {
            (Value::Lazy(a), Value::Lazy(b)) if a.is_hash() => {
                let (Deferred::Hash(a), Deferred::Hash(b)) = (&a.what, &b.what) else { unreachable!("alike") };
                Lazy::value(Deferred::Hash(self.choose(selector, a, b)))
            }
            _ if OpenText::of(yes).or(OpenText::of(no)).is_some() => self.merge_open_texts(selector, yes, no).value(),
            (Value::Lazy(_), _) | (_, Value::Lazy(_)) => {
                Lazy::value(Deferred::Choice(selector, yes.clone(), no.clone()))
            }
            (Value::Tuple(a), Value::Tuple(b)) => Value::Tuple(self.merge_sequences(selector, a, b)),
            (Value::Method(a), Value::Method(b)) => {
                Value::method(a.function.clone(), self.choose(selector, &a.receiver, &b.receiver))
            }
            _ if yes.is_bool() => {
                let term = self.terms.ite(selector, self.bool_term(yes), self.bool_term(no));
                self.bool_value(term)
            }
            _ if yes.is_integer() => {
                let (a, b) = (self.int_term(yes), self.int_term(no));
                let term = self.merge_numbers(selector, a, b);
                self.int_value(term)
            }
            _ if yes.is_float() => {
                let (a, b) = (self.float_term(yes), self.float_term(no));
                let (i, j) = (self.nan_identity(yes), self.nan_identity(no));
                let identity = match (self.terms.may_be_nan(a), self.terms.may_be_nan(b)) {
                    (true, true) => self.terms.ite(selector, i, j),
                    (true, false) => i,
                    (false, _) => j,
                };
                let term = self.merge_numbers(selector, a, b);
                self.float_with_identity(term, identity)
            }
            _ => {
                let (a, b) = (self.whole_text(yes), self.whole_text(no));
                let points = zip_longest(&a.points, &b.points, |&a, &b| self.terms.ite(selector, a, b));
                let length = self.merge_numbers(selector, a.length, b.length);
                let texts = [(length, &points), (a.length, &a.points), (b.length, &b.points)];
                if let [Some(merged), Some(a), Some(b)] =
                    texts.map(|(length, points)| self.terms.sequence(length, points))
                {
                    self.terms.note_sequence_choice(merged, selector, [a, b]);
                }
                if yes.is_str() { self.str_value(points, length) } else { self.bytes_value(points, length) }
            }
        }
    }

    fn merge_sequences(&mut self, selector: TermId, yes: &Rc<Seq>, no: &Rc<Seq>) -> Rc<Seq> {
        if Rc::ptr_eq(yes, no) {
            return yes.clone();
        }
        let items = zip_longest(&yes.items, &no.items, |a, b| self.choose(selector, a, b));
        if yes.length.is_none() && no.length.is_none() && yes.items.len() == no.items.len() {
            return Rc::new(Seq::of(items));
        }
        let (a, b) = (self.length_term(yes), self.length_term(no));
        let length = self.merge_numbers(selector, a, b);
        Rc::new(self.new_sequence(items, length))
    }

    pub(crate) fn merge_contents(
        &mut self,
        selector: TermId,
        yes: &Contents,
        no: &Contents,
        iterated: bool,
    ) -> Contents {
        let mut slots = Vec::with_capacity(yes.slots.len());
        for (name, value) in &yes.slots {
            slots.push((name.clone(), self.choose(selector, value, &no.slot(name))));
        }
        for (name, value) in &no.slots {
            if !yes.slots.iter().any(|(known, _)| Rc::ptr_eq(known, name)) {
                slots.push((name.clone(), self.choose(selector, &Value::Unbound, value)));
            }
        }
        let payload = match (&yes.payload, &no.payload) {
            (Payload::Boxed(a), Payload::Boxed(b)) => Payload::Boxed(self.choose(selector, a, b)),
            (Payload::List(a), Payload::List(b)) => Payload::List(self.merge_sequences(selector, a, b)),
            (Payload::Table(a), Payload::Table(b)) => Payload::Table(self.merge_tables(selector, a, b, iterated)),
            (Payload::Cursor(a), Payload::Cursor(b)) => Payload::Cursor(Box::new(self.merge_cursors(selector, a, b))),
            (Payload::Walk(a), Payload::Walk(b)) => Payload::Walk(Box::new(self.merge_walks(selector, a, b))),
            (Payload::Generator(a), Payload::Generator(b)) => Payload::Generator(self.merge_generators(selector, a, b)),
            (Payload::Empty, only) | (only, Payload::Empty) => only.clone(),
            (a @ Payload::Open(_), b) | (a, b @ Payload::Open(_)) => self.merge_open_lists(selector, a, b),
            _ => unreachable!("an object keeps its kind of payload"),
        };
        Contents { attributes: self.merge_tables(selector, &yes.attributes, &no.attributes, iterated), slots, payload }
    }

    pub(crate) fn merge_registers(&mut self, selector: TermId, mut yes: Vec<Value>, no: &[Value]) -> Vec<Value> {
        for (a, b) in yes.iter_mut().zip(no) {
            if !a.is_identical(b) {
                *a = self.choose(selector, a, b);
            }
        }
        yes
    }
}

/// Whether two values merge into one that is no union.
fn are_alike(a: &Value, b: &Value) -> bool {
    let is_str = |it: &Value| it.is_str() || matches!(it, Value::Lazy(lazy) if !lazy.is_hash() && !lazy.is_bytes());
    let is_bytes = |it: &Value| it.is_bytes() || matches!(it, Value::Lazy(lazy) if lazy.is_bytes());
    match (a, b) {
        (Value::Union(_), _) | (_, Value::Union(_)) => false,
        (Value::Tuple(_), Value::Tuple(_)) => true,
        (Value::Lazy(a), Value::Lazy(b)) => (a.is_hash(), a.is_bytes()) == (b.is_hash(), b.is_bytes()),
        (Value::Method(a), Value::Method(b)) => a.function.is_identical(&b.function),
        _ if a.is_integer() => b.is_integer() && a.is_bool() == b.is_bool(),
        _ if a.is_float() => b.is_float(),
        _ if is_str(a) => is_str(b),
        _ if is_bytes(a) => is_bytes(b),
        _ => a.is_identical(b),
    }
}

/// Merges the positions that both have. Past the end of the shorter, its items are arbitrary, so the longer's do.
fn zip_longest<T: Clone>(a: &[T], b: &[T], mut merge: impl FnMut(&T, &T) -> T) -> Vec<T> {
    let mut merged: Vec<T> = a.iter().zip(b).map(|(a, b)| merge(a, b)).collect();
    let longer = if a.len() > b.len() { a } else { b };
    merged.extend_from_slice(&longer[merged.len()..]);
    merged
}
