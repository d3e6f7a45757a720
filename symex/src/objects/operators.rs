//! Unary and binary operators, truth, `len` and `__index__`.

use std::rc::Rc;

use goto::{BinaryOp, UnaryOp};
use irep::TermId;

use super::ClassId;
use crate::flow::Flow;
use crate::scalars::constant;
use crate::value::{Name, Value};
use crate::{Machine, numeric, text};

const BINARY_SYMBOLS: [&str; 13] = ["+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"];

/// Arithmetic on small ints and on floats, where nothing can go wrong.
#[inline(always)]
pub fn quick_binary(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    match (left, right) {
        (&Value::Int(a), &Value::Int(b)) => quick_int(op, a, b).map(Value::Int),
        (&Value::Float(a), &Value::Float(b)) => {
            let result = match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div if b != 0.0 => a / b,
                _ => return None,
            };
            (!result.is_nan()).then_some(Value::Float(result))
        }
        _ => None,
    }
}

#[inline(always)]
pub fn quick_int(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        BinaryOp::Add => a.checked_add(b)?,
        BinaryOp::Sub => a.checked_sub(b)?,
        BinaryOp::Mul => a.checked_mul(b)?,
        BinaryOp::FloorDiv if b > 0 => a.div_euclid(b),
        BinaryOp::Mod if b > 0 => a.rem_euclid(b),
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::Shr if (0..64).contains(&b) => a >> b,
        _ => return None,
    })
}

pub(super) fn is_not_implemented(value: &Value) -> bool {
    matches!(value, Value::NotImplemented)
}

/// One try at an operator: a method, its receiver and its argument.
pub(super) type Attempt<'v> = (Value, &'v Value, &'v Value);

impl Machine<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: &Value) -> Flow<Value> {
        self.each(operand, |m, operand| {
            if operand.is_number()
                && let Some(result) = numeric::unary(m, op, operand)
            {
                return result;
            }
            m.call_hook(operand, &m.names.unary[op as usize].clone(), &[], |m| {
                let symbol = ["+", "-", "~"][op as usize];
                m.reject(&[operand], &format!("bad operand type for unary {symbol}: '{}'", m.class_name_of(operand)))
            })
        })
    }

    /// Calls a special method of a value that is no union, or `otherwise` where its class has none.
    pub(crate) fn call_hook(
        &mut self,
        value: &Value,
        name: &Name,
        arguments: &[Value],
        otherwise: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        let method = self.lookup(self.class_of(value), name)?;
        if let Value::Function(function) = &method
            && function.code.binds()
        {
            return self.call_function(function, Some(value), arguments, &[]);
        }
        self.unless(method, Value::is_unbound, |m, method| m.call_special(&method, value, arguments), otherwise)
    }

    pub fn binary(&mut self, op: BinaryOp, in_place: bool, left: &Value, right: &Value) -> Flow<Value> {
        let is_lazy = |value: &Value| matches!(value, Value::Lazy(_));
        if op == BinaryOp::Add
            && (is_lazy(left) || is_lazy(right))
            && [left, right].iter().all(|value| self.class_of(value) == ClassId::STR)
        {
            return self.join_strings(&[left.clone(), right.clone()]);
        }
        // Formatting takes its operand as it is, so that a message stays put off.
        if op == BinaryOp::Mod && left.is_str() {
            return self.split(right, |m, right| m.binary_by_methods(op, in_place, left, right));
        }
        self.each(left, |m, left| {
            m.each(right, |m, right| {
                m.builtin_binary(op, in_place, left, right)
                    .unwrap_or_else(|| m.binary_by_methods(op, in_place, left, right))
            })
        })
    }

    fn builtin_binary(&mut self, op: BinaryOp, in_place: bool, left: &Value, right: &Value) -> Option<Flow<Value>> {
        if left.is_number() && right.is_number() {
            return numeric::binary(self, op, left, right);
        }
        let (class, other) = (self.class_of(left), self.class_of(right));
        let is_sequence = |class| matches!(class, ClassId::STR | ClassId::BYTES | ClassId::TUPLE | ClassId::LIST);
        let (target, items) = match op {
            BinaryOp::Add if class == other && matches!(class, ClassId::STR | ClassId::BYTES) => {
                return Some(text::concat(self, &[left.clone(), right.clone()]));
            }
            BinaryOp::Add if let (true, ClassId::LIST, Value::Object(list)) = (in_place, class, left) => {
                let more = self.sequence(right)?;
                return Some(self.list_extend(list, &more).map(|()| left.clone()));
            }
            BinaryOp::Add if class == other => {
                let (first, second) = (self.sequence(left)?, self.sequence(right)?);
                (left, self.concatenate(&first, &second))
            }
            BinaryOp::Mul if is_sequence(other) && left.is_integer() => {
                return self.builtin_binary(op, false, right, left);
            }
            BinaryOp::Mul if is_sequence(class) && right.is_integer() => {
                let count = self.exact(right);
                if let Err(dead) = self.check_index_size(&count, "OverflowError") {
                    return Some(Err(dead));
                }
                let Some(items) = self.sequence(left) else { return Some(text::repeat(self, left, &count)) };
                (left, self.repeat(&items, &count))
            }
            _ => return None,
        };
        Some(items.map(|items| match target {
            Value::Object(list) if in_place => {
                self.list_replace(list, Rc::new(items));
                target.clone()
            }
            Value::Object(_) => self.new_list(items),
            _ => Value::Tuple(Rc::new(items)),
        }))
    }

    fn binary_by_methods(&mut self, op: BinaryOp, in_place: bool, left: &Value, right: &Value) -> Flow<Value> {
        let names = self.names.clone();
        let [forward, reflected, augmented] = &names.binary[op as usize];
        let (class, other) = (self.class_of(left), self.class_of(right));
        let mut attempts: Vec<Attempt> = Vec::with_capacity(3);
        if in_place {
            attempts.push((self.lookup(class, augmented)?, left, right));
        }
        attempts.push((self.lookup(class, forward)?, left, right));
        if class != other {
            let method = self.lookup(other, reflected)?;
            let is_builtin =
                |method: &Value| matches!(method, Value::Function(function) if function.code.source.is_builtin);
            // CPython tries every numeric slot before it joins or repeats a sequence.
            let is_sequence_slot = matches!(op, BinaryOp::Add | BinaryOp::Mul)
                && matches!(self.class(class).layout, ClassId::STR | ClassId::BYTES | ClassId::TUPLE | ClassId::LIST)
                && attempts.iter().all(|attempt| attempt.0.is_unbound() || is_builtin(&attempt.0));
            let place = if is_sequence_slot && !is_builtin(&method) {
                0
            } else if self.is_subclass(other, class) && !method.is_identical(&self.lookup(class, reflected)?) {
                attempts.len() - 1
            } else {
                attempts.len()
            };
            attempts.insert(place, (method, right, left));
        }
        self.first_implemented(&attempts, &mut |m| m.raise_operands(op, in_place, class, other))
    }

    /// The result of the first attempt that does not give `NotImplemented`.
    pub(super) fn first_implemented(
        &mut self,
        attempts: &[Attempt],
        otherwise: &mut dyn FnMut(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        let Some(((method, receiver, argument), rest)) = attempts.split_first() else { return otherwise(self) };
        let call = |m: &mut Self, method: Value| m.call_special(&method, receiver, std::slice::from_ref(argument));
        let result = self.unless(method.clone(), Value::is_unbound, call, |_| Ok(Value::NotImplemented))?;
        self.unless(result, is_not_implemented, |_, result| Ok(result), |m| m.first_implemented(rest, otherwise))
    }

    fn raise_operands(&mut self, op: BinaryOp, in_place: bool, left: ClassId, right: ClassId) -> Flow<Value> {
        self.refuse_opaque_classes(&[left, right])?;
        let (first, second) = (self.class(left), self.class(right));
        let is_sequence = |layout| matches!(layout, ClassId::STR | ClassId::BYTES | ClassId::TUPLE | ClassId::LIST);
        let (a, b) = (&first.name, &second.name);
        let message = match op {
            BinaryOp::Add if first.layout == ClassId::BYTES => format!("can't concat {b} to {a}"),
            BinaryOp::Add if is_sequence(first.layout) => {
                let base = &self.class(first.layout).name;
                format!("can only concatenate {base} (not \"{b}\") to {base}")
            }
            BinaryOp::Mul if is_sequence(first.layout) => format!("can't multiply sequence by non-int of type '{b}'"),
            BinaryOp::Mul if is_sequence(second.layout) => format!("can't multiply sequence by non-int of type '{a}'"),
            _ => {
                let suffix = if in_place {
                    "="
                } else if op == BinaryOp::Pow {
                    " or pow()"
                } else {
                    ""
                };
                format!("unsupported operand type(s) for {}{suffix}: '{a}' and '{b}'", BINARY_SYMBOLS[op as usize])
            }
        };
        self.raise("TypeError", &message)
    }

    #[inline]
    pub fn truth(&mut self, value: &Value) -> Flow<TermId> {
        if let Some(truth) = self.plain_truth(value) {
            return Ok(truth);
        }
        let truth = self.each(value, |m, value| match m.plain_truth(value) {
            Some(truth) => Ok(m.bool_value(truth)),
            None => m.truth_by_methods(value),
        })?;
        Ok(self.bool_term(&truth))
    }

    /// The truth of a value, when no call is needed to find it.
    pub(crate) fn plain_truth(&mut self, value: &Value) -> Option<TermId> {
        Some(match value {
            Value::Bool(_) | Value::SymBool(_) => self.bool_term(value),
            Value::None => TermId::FALSE,
            Value::Int(number) => constant(*number != 0),
            Value::Function(_) | Value::Native(_) | Value::Method(_) | Value::Marker(_) | Value::Ellipsis => {
                TermId::TRUE
            }
            Value::Union(union) => {
                let mut truth = TermId::FALSE;
                for (guard, alternative) in &union.alternatives {
                    let inner = self.plain_truth(alternative)?;
                    let both = self.terms.and(*guard, inner);
                    truth = self.terms.or(truth, both);
                }
                truth
            }
            _ if value.is_number() => numeric::truth(self, value),
            _ => match self.plain_length(value)? {
                Value::Int(length) => constant(length != 0),
                length => {
                    let (zero, length) = (self.terms.int(0), self.int_term(&length));
                    self.terms.lt(zero, length)
                }
            },
        })
    }

    fn truth_by_methods(&mut self, value: &Value) -> Flow<Value> {
        let names = self.names.clone();
        let result = self.call_hook(value, &names.bool, &[], |m| {
            let length = m.call_hook(value, &names.len, &[], |_| Ok(Value::Int(1)))?;
            let length = m.check_length(&length)?;
            m.truth(&length).map(|truth| m.bool_value(truth))
        })?;
        self.split(&result, |m, result| match result.is_bool() {
            true => Ok(result.clone()),
            false => m.reject(&[result], &format!("__bool__ should return bool, returned {}", m.class_name_of(result))),
        })
    }

    /// The builtin `len`.
    pub fn length(&mut self, value: &Value) -> Flow<Value> {
        self.each(value, |m, value| {
            if let Some(length) = m.plain_length(value) {
                return Ok(m.resolve(length));
            }
            let length = m.call_hook(value, &m.names.len.clone(), &[], |m| {
                m.reject(&[value], &format!("object of type '{}' has no len()", m.class_name_of(value)))
            })?;
            if matches!(length, Value::Int(0..)) { Ok(length) } else { m.check_length(&length) }
        })
    }

    fn check_length(&mut self, length: &Value) -> Flow<Value> {
        let length = self.index_value(length)?;
        if !matches!(length, Value::Int(0..)) {
            let (term, zero) = (self.int_term(&length), self.terms.int(0));
            let is_negative = self.terms.lt(term, zero);
            self.raise_if(is_negative, "ValueError", "__len__() should return >= 0")?;
            self.check_index_size(&length, "OverflowError")?;
        }
        Ok(length)
    }

    /// Raises where an int does not fit a machine word.
    pub(crate) fn check_index_size(&mut self, number: &Value, class: &str) -> Flow<()> {
        if matches!(number, Value::Int(_)) {
            return Ok(());
        }
        let (term, low, high) = (self.int_term(number), self.terms.int(i64::MIN), self.terms.int(i64::MAX));
        let (below, above) = (self.terms.lt(term, low), self.terms.lt(high, term));
        let is_outside = self.terms.or(below, above);
        self.raise_if(is_outside, class, "cannot fit 'int' into an index-sized integer")
    }

    /// `operator.index`, giving exactly an int.
    pub fn index_value(&mut self, value: &Value) -> Flow<Value> {
        self.index_or(value, |m, value| m.raise_about(value, "object cannot be interpreted as an integer"))
    }

    pub(super) fn index_or(
        &mut self,
        value: &Value,
        otherwise: impl Fn(&mut Self, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let as_int =
            |m: &mut Self, value: &Value| m.is_subclass(m.class_of(value), ClassId::INT).then(|| m.exact(value));
        self.each(value, |m, value| {
            if let Some(number) = as_int(m, value) {
                return m.forced(&number);
            }
            let result = m.call_hook(value, &m.names.index.clone(), &[], |m| otherwise(m, value))?;
            m.each(&result, |m, result| match as_int(m, result) {
                Some(number) => {
                    if m.class_of(result) != ClassId::INT {
                        let arguments = [result.clone(), Value::Class(ClassId::INT), Value::str("__index__")];
                        m.call_model("_builtins.support", "deprecate_subclass", &arguments)?;
                    }
                    m.forced(&number)
                }
                None => m.reject(&[result], &format!("__index__ returned non-int (type {})", m.class_name_of(result))),
            })
        })
    }
}
