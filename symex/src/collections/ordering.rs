//! Recognises sort keys that have a total order, and sorts by the concrete ones.

use std::cmp::Ordering;

use irep::TermId;

use crate::Machine;
use crate::value::{Seq, Value};

/// What all the keys seen so far have in common.
#[derive(Default)]
enum Kind {
    #[default]
    Unseen,
    Number,
    Str,
    Bytes,
    /// The kind of the items at each position.
    Tuple(Vec<Kind>),
}

impl Machine<'_> {
    /// Where the keys are numbers but no NaN, or text of one class, or tuples of such, position by position.
    pub(super) fn totally_ordered(&mut self, keys: &Seq) -> TermId {
        let (mut kind, mut conditions) = (Kind::Unseen, Vec::new());
        for (index, key) in keys.items.iter().enumerate() {
            let Some(has_nan) = self.admit(&mut kind, key) else { return TermId::FALSE };
            let is_inside = self.is_inside(keys, index);
            let is_harmful = self.terms.and(is_inside, has_nan);
            conditions.push(self.terms.not(is_harmful));
        }
        self.terms.all(&conditions)
    }

    /// Checks that a key is of the same kind as the others, and gives where it holds a NaN.
    fn admit(&mut self, kind: &mut Kind, key: &Value) -> Option<TermId> {
        if let Value::Union(union) = key {
            let mut cases = Vec::new();
            for (guard, alternative) in &union.alternatives {
                let has_nan = self.admit(kind, alternative)?;
                cases.push(self.terms.and(*guard, has_nan));
            }
            return Some(self.terms.any(&cases));
        }
        if matches!(kind, Kind::Unseen) {
            *kind = match key {
                Value::Tuple(_) => Kind::Tuple(Vec::new()),
                _ if key.is_str() => Kind::Str,
                _ if key.is_bytes() => Kind::Bytes,
                _ => Kind::Number,
            };
        }
        match (kind, key) {
            (Kind::Tuple(kinds), Value::Tuple(seq)) => {
                kinds.resize_with(kinds.len().max(seq.items.len()), Kind::default);
                let has_nan: Option<Vec<_>> =
                    kinds.iter_mut().zip(&seq.items).map(|(kind, item)| self.admit(kind, item)).collect();
                Some(self.terms.any(&has_nan?))
            }
            (Kind::Number, Value::Float(number)) => (!number.is_nan()).then_some(TermId::FALSE),
            (Kind::Number, Value::SymFloat(term, _)) => Some(self.terms.float_is_nan(*term)),
            (Kind::Number, _) => key.is_integer().then_some(TermId::FALSE),
            (Kind::Str, _) => key.is_str().then_some(TermId::FALSE),
            (Kind::Bytes, _) => key.is_bytes().then_some(TermId::FALSE),
            _ => None,
        }
    }

    /// The items in the stable order of their keys, if those are concrete and totally ordered.
    pub(super) fn sort_concrete(&mut self, items: &Seq, keys: &Seq) -> Option<Vec<Value>> {
        if keys.length.is_some() || keys.items.len() != items.items.len() {
            return None;
        }
        let with_int = |(key, item)| if let &Value::Int(key) = key { Some((key, item)) } else { None };
        if let Some(mut pairs) = keys.items.iter().zip(&items.items).map(with_int).collect::<Option<Vec<(_, &Value)>>>()
        {
            pairs.sort_by_key(|pair| pair.0);
            return Some(pairs.into_iter().map(|(_, item)| item.copy()).collect());
        }
        if !keys.items.iter().all(Value::is_concrete) || self.totally_ordered(keys) != TermId::TRUE {
            return None;
        }
        let mut pairs: Vec<_> = keys.items.iter().zip(&items.items).collect();
        pairs.sort_by(|a, b| self.order(a.0, b.0));
        Some(pairs.into_iter().map(|(_, item)| item.clone()).collect())
    }

    /// Compares concrete keys of one kind.
    fn order(&mut self, left: &Value, right: &Value) -> Ordering {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => a.cmp(b),
            (Value::Float(a), Value::Float(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
            (Value::Str(a), Value::Str(b)) | (Value::Bytes(a), Value::Bytes(b)) => a.points.cmp(&b.points),
            (Value::Tuple(a), Value::Tuple(b)) => {
                let decisive = a.items.iter().zip(&b.items).map(|(a, b)| self.order(a, b)).find(|order| order.is_ne());
                decisive.unwrap_or_else(|| a.items.len().cmp(&b.items.len()))
            }
            _ => {
                let [less, greater] = [goto::CompareOp::Lt, goto::CompareOp::Gt]
                    .map(|op| crate::numeric::compare(self, op, left, right) == TermId::TRUE);
                greater.cmp(&less)
            }
        }
    }
}
