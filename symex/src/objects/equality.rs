//! Comparisons and identity.

use std::cmp::Ordering;
use std::rc::Rc;

use goto::CompareOp;
use irep::{Reason, TermId};

use super::ClassId;
use crate::flow::Flow;
use crate::lazy::Deferred;
use crate::scalars::constant;
use crate::value::{Seq, Value};
use crate::{Machine, numeric, text};

/// The ints of which CPython keeps one object each.
const SHARED_INTS: (i64, i64) = (-5, 256);

#[inline(always)]
pub fn quick_compare(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    #[inline(always)]
    fn apply<T: PartialOrd>(op: CompareOp, a: T, b: T) -> bool {
        match op {
            CompareOp::Eq => a == b,
            CompareOp::Ne => a != b,
            CompareOp::Lt => a < b,
            CompareOp::Le => a <= b,
            CompareOp::Gt => a > b,
            CompareOp::Ge => a >= b,
        }
    }
    match (left, right) {
        (Value::Int(a), Value::Int(b)) => Some(apply(op, a, b)),
        (Value::Float(a), Value::Float(b)) => Some(apply(op, a, b)),
        (Value::Str(_), Value::Str(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
            plain_order(left, right).map(|order| apply(op, order, Ordering::Equal))
        }
        _ => None,
    }
}

/// The order of two concrete numbers, texts or flat tuples of those, unless a NaN or another kind of value has a say.
#[inline]
pub fn plain_order(left: &Value, right: &Value) -> Option<Ordering> {
    #[inline(always)]
    fn of_scalars(left: &Value, right: &Value) -> Option<Ordering> {
        let is_exact = |number: i64| number.unsigned_abs() <= 1 << 53;
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
            (Value::Float(a), Value::Float(b)) => a.partial_cmp(b),
            (&Value::Int(a), Value::Float(b)) if is_exact(a) => (a as f64).partial_cmp(b),
            (Value::Float(a), &Value::Int(b)) if is_exact(b) => a.partial_cmp(&(b as f64)),
            (Value::Str(a), Value::Str(b)) => Some(a.points.cmp(&b.points)),
            _ => None,
        }
    }
    match (left, right) {
        (Value::Tuple(a), Value::Tuple(b)) if a.length.is_none() && b.length.is_none() => {
            let mut orders = a.items.iter().zip(&b.items).map(|(a, b)| of_scalars(a, b));
            orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or(Some(a.items.len().cmp(&b.items.len())))
        }
        _ => of_scalars(left, right),
    }
}

/// Which question [`Machine::relate`] answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Equal,
    /// Identical or equal, as containers compare.
    Same,
    /// They could be one object, for all that the engine can tell.
    Indistinguishable,
}

impl Machine<'_> {
    pub fn compare(&mut self, op: CompareOp, left: &Value, right: &Value) -> Flow<Value> {
        if op == CompareOp::Eq
            && let Some(equal) = self.plain_equal(left, right)
        {
            return Ok(self.bool_value(equal));
        }
        if let (CompareOp::Eq | CompareOp::Ne, Value::Lazy(a), Value::Lazy(b)) = (op, left, right)
            && let (Deferred::Hash(a), Deferred::Hash(b)) = (&a.what, &b.what)
            && let Some(same) = self.plain_same(a, b)
        {
            // Equal subjects hash alike, whatever the number is.
            return self.branch(same, |_| Ok(Value::Bool(op == CompareOp::Eq)), |m| m.compare_each(op, left, right));
        }
        self.compare_each(op, left, right)
    }

    fn compare_each(&mut self, op: CompareOp, left: &Value, right: &Value) -> Flow<Value> {
        self.each(left, |m, left| m.each(right, |m, right| m.compare_one(op, left, right)))
    }

    fn compare_one(&mut self, op: CompareOp, left: &Value, right: &Value) -> Flow<Value> {
        let (class, other) = (self.class_of(left), self.class_of(right));
        let truth = if left.is_number() && right.is_number() {
            numeric::compare(self, op, left, right)
        } else if class == other && matches!(class, ClassId::STR | ClassId::BYTES) {
            text::compare(self, op, left, right)
        } else if class == other
            && let Some((a, b)) = self.sequence(left).zip(self.sequence(right))
        {
            return self.nested("in comparison", |m| m.on_snapshot([left, right], |m| m.compare_sequences(op, &a, &b)));
        } else if op == CompareOp::Eq
            && let Some(equal) = self.plain_equal(left, right)
        {
            equal
        } else {
            return self.compare_by_methods(op, left, right);
        };
        Ok(self.bool_value(truth))
    }

    fn compare_by_methods(&mut self, op: CompareOp, left: &Value, right: &Value) -> Flow<Value> {
        let (class, other, names) = (self.class_of(left), self.class_of(right), self.names.clone());
        let mirrored = [0, 1, 4, 5, 2, 3][op as usize];
        let mut attempts = [
            (self.lookup(class, &names.compare[op as usize])?, left, right),
            (self.lookup(other, &names.compare[mirrored])?, right, left),
        ];
        if class != other && self.is_subclass(other, class) {
            attempts.reverse();
        }
        for (method, receiver, _) in &mut attempts {
            if matches!(method, Value::Object(it) if !it.class().is_known() || it.class() == ClassId::PROPERTY) {
                *method = self.unless_binding_fails(method, receiver)?;
            }
        }
        self.first_implemented(&attempts, &mut |m| match op {
            CompareOp::Eq | CompareOp::Ne => Ok(Value::Bool(is_one_object(left, right) == (op == CompareOp::Eq))),
            _ => {
                let (symbol, a, b) =
                    (["", "", "<", "<=", ">", ">="][op as usize], &m.class(class).name, &m.class(other).name);
                m.reject(&[left, right], &format!("'{symbol}' not supported between instances of '{a}' and '{b}'"))
            }
        })
    }

    /// A comparison method that is a descriptor, bound and ready to call. CPython skips one that it cannot bind.
    fn unless_binding_fails(&mut self, method: &Value, receiver: &Value) -> Flow<Value> {
        let bind = |m: &mut Self| {
            let bound = m.bind_descriptor(method, Some(receiver), m.class_of(receiver))?;
            m.call(&Value::Class(ClassId::STATICMETHOD), &[bound], &[])
        };
        self.catch(ClassId::BASE_EXCEPTION, bind, |_, _| Ok(Value::Unbound))
    }

    /// `left is right or left == right`.
    pub fn same(&mut self, left: &Value, right: &Value) -> Flow<TermId> {
        if let Some(same) = self.plain_same(left, right) {
            return Ok(same);
        }
        let same = self.each(left, |m, left| {
            m.each(right, |m, right| {
                let same = match m.plain_same(left, right) {
                    Some(same) => same,
                    None => m.compare_one(CompareOp::Eq, left, right).and_then(|result| m.truth(&result))?,
                };
                Ok(m.bool_value(same))
            })
        })?;
        Ok(self.bool_term(&same))
    }

    /// [`Self::same`] where a condition holds, and false elsewhere. Nothing is called elsewhere.
    pub fn same_where(&mut self, condition: TermId, left: &Value, right: &Value) -> Flow<TermId> {
        if condition == TermId::FALSE {
            return Ok(condition);
        }
        let same = match self.plain_same(left, right) {
            Some(same) => same,
            None => {
                let same = self.when(condition, |m| m.same(left, right).map(|same| m.bool_value(same)))?;
                same.map_or(TermId::FALSE, |same| self.bool_term(&same))
            }
        };
        Ok(self.terms.and(condition, same))
    }

    /// `left == right`, when no call is needed to find it.
    pub fn plain_equal(&mut self, left: &Value, right: &Value) -> Option<TermId> {
        self.relate(Relation::Equal, left, right)
    }

    #[inline]
    pub fn plain_same(&mut self, left: &Value, right: &Value) -> Option<TermId> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Some(constant(a == b)),
            _ => self.relate(Relation::Same, left, right),
        }
    }

    fn relate(&mut self, relation: Relation, left: &Value, right: &Value) -> Option<TermId> {
        if relation != Relation::Equal && (left.is_identical(right) || is_one_object(left, right)) {
            return Some(TermId::TRUE);
        }
        match (left, right) {
            (Value::Union(_), _) | (_, Value::Union(_)) => {
                self.over_pairs(left, right, |m, a, b| m.relate(relation, a, b))
            }
            _ if relation == Relation::Indistinguishable && self.class_of(left) != self.class_of(right) => {
                Some(TermId::FALSE)
            }
            (Value::Str(a), Value::Str(b)) | (Value::Bytes(a), Value::Bytes(b)) => Some(constant(a.points == b.points)),
            (Value::Tuple(a), Value::Tuple(b)) => {
                self.relate_items(if relation == Relation::Equal { Relation::Same } else { relation }, a, b)
            }
            _ if left.is_number() && right.is_number() => {
                let equal = numeric::compare(self, CompareOp::Eq, left, right);
                let one_nan = if relation == Relation::Equal { TermId::FALSE } else { self.is_one_nan(left, right) };
                Some(self.terms.or(equal, one_nan))
            }
            _ if (left.is_str() && right.is_str()) || (left.is_bytes() && right.is_bytes()) => {
                Some(text::compare(self, CompareOp::Eq, left, right))
            }
            (Value::Lazy(_), _) | (_, Value::Lazy(_)) => None,
            _ if relation == Relation::Indistinguishable => Some(TermId::FALSE),
            _ => {
                // Unlike builtins are never equal, and other values compare by identity unless their class says more.
                let is_settled = |m: &mut Self, value: &Value, other: &Value| match m.class_of(value) {
                    ClassId::LIST | ClassId::DICT | ClassId::METHOD => m.class_of(other) != m.class_of(value),
                    class => !matches!(value, Value::Object(_) | Value::Class(_)) || !m.traits(class).has_equality,
                };
                (is_settled(self, left, right) && is_settled(self, right, left))
                    .then(|| constant(is_one_object(left, right)))
            }
        }
    }

    /// Where some pair of alternatives is taken and passes a test.
    fn over_pairs(
        &mut self,
        left: &Value,
        right: &Value,
        mut test: impl FnMut(&mut Self, &Value, &Value) -> Option<TermId>,
    ) -> Option<TermId> {
        let mut cases = Vec::new();
        for (first, a) in left.alternatives() {
            for (second, b) in right.alternatives() {
                let passes = test(self, a, b)?;
                if passes != TermId::FALSE {
                    cases.push(self.terms.all(&[first, second, passes]));
                }
            }
        }
        Some(self.terms.any(&cases))
    }

    fn relate_items(&mut self, relation: Relation, left: &Seq, right: &Seq) -> Option<TermId> {
        let mut conditions = vec![self.compare_lengths(CompareOp::Eq, left, right)];
        for (index, (a, b)) in left.items.iter().zip(&right.items).enumerate() {
            let related = self.relate(relation, a, b)?;
            let is_inside = self.is_inside(left, index);
            conditions.push(self.terms.implies(is_inside, related));
            if conditions.last() == Some(&TermId::FALSE) {
                return Some(TermId::FALSE);
            }
        }
        Some(self.terms.all(&conditions))
    }

    fn is_one_nan(&mut self, left: &Value, right: &Value) -> TermId {
        let may_be_nan = |value: &Value| match *value {
            Value::Float(number) => number.is_nan(),
            Value::SymFloat(term, _) => self.terms.may_be_nan(term),
            _ => false,
        };
        if !may_be_nan(left) || !may_be_nan(right) {
            return TermId::FALSE;
        }
        let [a, b] = [left, right].map(|value| {
            let term = self.float_term(value);
            (self.terms.float_is_nan(term), self.nan_identity(value))
        });
        let same_identity = self.terms.eq(a.1, b.1);
        self.terms.all(&[same_identity, a.0, b.0])
    }

    /// The operator `is`. In a model it asks only whether the two could be one object.
    pub fn is(&mut self, left: &Value, right: &Value) -> Flow<TermId> {
        self.identity_test(left, right, !self.is_in_model())
    }

    /// `left is right`. If it `is_strict`, the inputs on which that is an accident of CPython are cut.
    pub(crate) fn identity_test(&mut self, left: &Value, right: &Value, is_strict: bool) -> Flow<TermId> {
        if self.world.modules.opaque.is_some() && is_strict {
            self.refuse_opaque(left)?;
            self.refuse_opaque(right)?;
        }
        if [left, right].iter().any(|side| matches!(side, Value::None | Value::Bool(_))) {
            self.refuse_unknown_input(left)?;
            self.refuse_unknown_input(right)?;
        }
        let is_singleton =
            |value: &Value| matches!(value, Value::None | Value::Marker(_) | Value::NotImplemented | Value::Class(_));
        if is_singleton(left) || is_singleton(right) {
            let (singleton, other) = if is_singleton(right) { (right, left) } else { (left, right) };
            return Ok(self.guard_of(other, |value| value.is_identical(singleton)));
        }
        let is_lazy = |value: &Value| value.alternatives().any(|(_, value)| matches!(value, Value::Lazy(_)));
        if is_lazy(left) && is_lazy(right) && left.is_identical(right) {
            return Ok(TermId::TRUE);
        }
        let (left, right) = (&self.resolve(left.clone()), &self.resolve(right.clone()));
        let could_be = self.over_pairs(left, right, |m, a, b| {
            Some(m.relate(Relation::Indistinguishable, a, b).unwrap_or(TermId::TRUE))
        });
        let could_be = could_be.expect("the test always answers");
        if !is_strict && !is_lazy(left) && !is_lazy(right) {
            return Ok(could_be);
        }
        let is_certain =
            self.over_pairs(left, right, |m, a, b| Some(m.is_certainly(a, b))).expect("the test always answers");
        let is_uncertain = self.terms.not(is_certain);
        let is_accident = self.terms.and(could_be, is_uncertain);
        if is_strict {
            self.cut_if(
                is_accident,
                Reason::Unsupported,
                "`is` on equal numbers, strings or tuples, which Python does not fix",
            )?;
        }
        Ok(is_certain)
    }

    fn is_certainly(&mut self, left: &Value, right: &Value) -> TermId {
        match (left, right) {
            (Value::Big(a), Value::Big(b)) => constant(Rc::ptr_eq(a, b)),
            _ if left.is_bool() && right.is_bool() => self.terms.eq(self.bool_term(left), self.bool_term(right)),
            _ if left.is_float() && right.is_float() => self.is_one_nan(left, right),
            _ if left.is_integer() && self.class_of(left) == self.class_of(right) && right.is_integer() => {
                let (a, b) = (self.int_term(left), self.int_term(right));
                let (low, high) = (self.terms.int(SHARED_INTS.0), self.terms.int(SHARED_INTS.1));
                let conditions = [self.terms.eq(a, b), self.terms.le(low, a), self.terms.le(a, high)];
                self.terms.all(&conditions)
            }
            (Value::Str(a), Value::Str(b)) | (Value::Bytes(a), Value::Bytes(b)) => {
                constant(Rc::ptr_eq(a, b) || (a.points.is_empty() && b.points.is_empty()))
            }
            (Value::Tuple(a), Value::Tuple(b)) => {
                constant(Rc::ptr_eq(a, b) || (a.items.is_empty() && b.items.is_empty()))
            }
            _ => constant(left.is_identical(right) || is_one_object(left, right)),
        }
    }
}

/// Identity among the values that have one.
fn is_one_object(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Object(a), Value::Object(b)) => a.identity() == b.identity(),
        (Value::Union(_) | Value::Lazy(_), _) => false,
        _ => left.is_identical(right) && !left.is_float(),
    }
}
