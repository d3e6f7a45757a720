//! Converts between values and terms, and asks what the current path knows about a term.

use std::rc::Rc;

use irep::{Interval, TermId};

use crate::Machine;
use crate::value::{SymText, Text, Value};

const QUIET_NAN: u64 = 0x7ff8 << 48;
const NAN_PAYLOAD: u64 = (1 << 51) - 1;

impl Machine<'_> {
    #[inline]
    pub fn bool_value(&self, term: TermId) -> Value {
        match term {
            TermId::TRUE => Value::Bool(true),
            TermId::FALSE => Value::Bool(false),
            _ => Value::SymBool(term),
        }
    }

    pub fn int_value(&self, term: TermId) -> Value {
        match self.terms.as_i64(term) {
            Some(small) => Value::Int(small),
            None => self.terms.as_int(term).map_or(Value::SymInt(term), Value::big),
        }
    }

    /// A new float object. If it is NaN, it is no other NaN.
    pub fn float_value(&mut self, term: TermId) -> Value {
        if let Some(number) = self.terms.as_float(term) {
            return self.new_float(number);
        }
        let identity = if self.terms.may_be_nan(term) { self.next_nan() } else { 0 };
        Value::SymFloat(term, self.terms.int(identity as i64))
    }

    /// A new concrete float object. If it is NaN, it is no other NaN.
    #[inline]
    pub fn new_float(&mut self, number: f64) -> Value {
        if !number.is_nan() {
            return Value::Float(number);
        }
        Value::Float(f64::from_bits(QUIET_NAN | self.next_nan()).copysign(number))
    }

    fn next_nan(&mut self) -> u64 {
        self.world.nans += 1;
        self.world.nans
    }

    /// The float with a given identity, as when a merged one turns out to be constant.
    pub(crate) fn float_with_identity(&self, term: TermId, identity: TermId) -> Value {
        match (self.terms.as_float(term), self.terms.as_i64(identity)) {
            (Some(number), _) if !number.is_nan() => Value::Float(number),
            (Some(_), Some(payload)) => Value::Float(f64::from_bits(QUIET_NAN | payload as u64)),
            _ => Value::SymFloat(term, identity),
        }
    }

    pub(crate) fn nan_identity(&mut self, value: &Value) -> TermId {
        match *value {
            Value::SymFloat(_, identity) => identity,
            Value::Float(number) if number.is_nan() => self.terms.int((number.to_bits() & NAN_PAYLOAD) as i64),
            _ => self.terms.int(0),
        }
    }

    pub fn str_value(&mut self, points: Vec<TermId>, length: TermId) -> Value {
        self.fold_text(SymText { points, length }).map_or_else(Value::SymStr, Value::Str)
    }

    pub fn bytes_value(&mut self, points: Vec<TermId>, length: TermId) -> Value {
        self.fold_text(SymText { points, length }).map_or_else(Value::SymBytes, Value::Bytes)
    }

    fn fold_text(&mut self, mut text: SymText) -> Result<Rc<Text>, Rc<SymText>> {
        text.points.truncate(self.terms.interval(text.length).high_i64().max(0) as usize);
        if text.points.is_empty() {
            return Ok(Text::new([]));
        }
        let constant = |&point: &TermId| self.terms.as_i64(point).map(|point| point as u32);
        let points =
            self.terms.as_i64(text.length).and_then(|_| text.points.iter().map(constant).collect::<Option<Vec<_>>>());
        self.terms.has_text |= points.is_none();
        points.map(Text::new).ok_or_else(|| Rc::new(text))
    }

    #[inline]
    pub fn bool_term(&self, value: &Value) -> TermId {
        match *value {
            Value::Bool(truth) => constant(truth),
            Value::SymBool(term) => term,
            _ => panic!("expected a bool, found {value:?}"),
        }
    }

    /// The term of an int or a bool.
    pub fn int_term(&mut self, value: &Value) -> TermId {
        match value {
            Value::Int(number) => self.terms.int(*number),
            Value::SymInt(term) => *term,
            Value::Big(number) => self.terms.big(number),
            Value::Bool(truth) => self.terms.int(i64::from(*truth)),
            Value::SymBool(term) => self.terms.bool_to_int(*term),
            _ => panic!("expected an int, found {value:?}"),
        }
    }

    pub fn float_term(&mut self, value: &Value) -> TermId {
        match *value {
            Value::Float(number) => self.terms.float(if number.is_nan() { f64::NAN } else { number }),
            Value::SymFloat(term, _) => term,
            _ => panic!("expected a float, found {value:?}"),
        }
    }

    /// Any `str` or `bytes` as terms, with no more points than the current path allows.
    pub fn sym_text(&mut self, value: &Value) -> Rc<SymText> {
        match value {
            Value::SymStr(text) | Value::SymBytes(text) => {
                let length = self.simplify(text.length);
                let capacity = self.extent(length).high_i64().max(0) as usize;
                if capacity >= text.points.len() && length == text.length {
                    return text.clone();
                }
                Rc::new(SymText { points: text.points.iter().copied().take(capacity).collect(), length })
            }
            _ => self.whole_text(value),
        }
    }

    /// Any `str` or `bytes` as terms that hold on every path.
    pub(crate) fn whole_text(&mut self, value: &Value) -> Rc<SymText> {
        match value {
            Value::SymStr(text) | Value::SymBytes(text) => text.clone(),
            Value::Str(text) | Value::Bytes(text) => {
                let points = text.points.iter().map(|&point| self.terms.int(i64::from(point))).collect();
                Rc::new(SymText { points, length: self.terms.int(text.points.len() as i64) })
            }
            _ => panic!("expected text, found {value:?}"),
        }
    }

    /// The truth of a condition, where the path's facts settle it.
    #[inline]
    pub fn decide(&mut self, condition: TermId) -> Option<bool> {
        match condition {
            TermId::TRUE => Some(true),
            TermId::FALSE => Some(false),
            _ => self.state.path().decide(&self.terms, condition),
        }
    }

    /// The condition, or a constant where the path's facts settle it.
    pub fn settle(&mut self, condition: TermId) -> TermId {
        self.decide(condition).map_or(condition, constant)
    }

    pub fn bounds(&mut self, term: TermId) -> Interval {
        self.state.path().bounds(&self.terms, term)
    }

    pub fn narrow(&mut self, term: TermId) -> TermId {
        self.state.path().narrow(&mut self.terms, term)
    }

    pub fn simplify(&mut self, term: TermId) -> TermId {
        self.state.path().simplify(&mut self.terms, term)
    }

    /// Drops the parts of a value that the current path rules out.
    #[inline]
    pub fn resolve(&mut self, value: Value) -> Value {
        match value {
            Value::SymBool(_) | Value::SymInt(_) | Value::Union(_) => self.resolve_symbolic(value),
            _ => value,
        }
    }

    fn resolve_symbolic(&mut self, value: Value) -> Value {
        match &value {
            Value::SymBool(term) => self.decide(*term).map_or(value, Value::Bool),
            Value::SymInt(term) => {
                let term = self.simplify(*term);
                self.int_value(term)
            }
            Value::Union(union) => {
                let possible = self.possible(&value);
                if possible.len() == union.alternatives.len() {
                    return value;
                }
                let pruned = Value::union(possible);
                if matches!(pruned, Value::Union(_)) { pruned } else { self.resolve(pruned) }
            }
            _ => value,
        }
    }

    /// The alternatives that the path's facts allow. There is always one, so that no state is lost here.
    pub(crate) fn possible(&mut self, value: &Value) -> Vec<(TermId, Value)> {
        let mut possible = Vec::new();
        for (guard, alternative) in value.alternatives() {
            match self.decide(guard) {
                Some(true) => return vec![(TermId::TRUE, alternative.clone())],
                Some(false) => {}
                None => possible.push((guard, alternative.clone())),
            }
        }
        if possible.is_empty() {
            possible.extend(value.alternatives().take(1).map(|(guard, first)| (guard, first.clone())));
        }
        possible
    }

    /// Where `test` matches the value.
    pub fn guard_of(&mut self, value: &Value, test: impl Fn(&Value) -> bool) -> TermId {
        let Value::Union(union) = value else { return constant(test(value)) };
        let (matching, others): (Vec<_>, Vec<_>) = union.alternatives.iter().partition(|(_, value)| test(value));
        let guards = |alternatives: Vec<&(TermId, Value)>| alternatives.iter().map(|pair| pair.0).collect::<Vec<_>>();
        // The shorter side gives the condition from which a branch learns most.
        if matching.len() <= others.len() {
            return self.terms.any(&guards(matching));
        }
        let other = self.terms.any(&guards(others));
        self.terms.not(other)
    }
}

#[inline]
pub fn constant(truth: bool) -> TermId {
    if truth { TermId::TRUE } else { TermId::FALSE }
}
