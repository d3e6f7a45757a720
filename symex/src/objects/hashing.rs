//! Hashes. A key's subject is the builtin value from which its hash is computed, so two keys certainly hash alike
//! when their subjects are equal. That keeps hash arithmetic out of the formula.

use irep::TermId;
use num_bigint::{BigInt, Sign};
use num_traits::{Float, ToPrimitive};

use super::ClassId;
use crate::Machine;
use crate::flow::Flow;
use crate::lazy::{Deferred, Lazy};
use crate::value::{Seq, Text, Value, mix};

const MODULUS: u64 = (1 << 61) - 1;
const EMPTY_DIGEST: u64 = 0x9e37;

/// A number that is equal for equal subjects. It is zero exactly when the subject is symbolic.
#[inline]
pub fn digest(subject: &Value) -> u64 {
    let word = match subject {
        Value::Str(text) | Value::Bytes(text) => return text.digest(),
        Value::Tuple(seq) if seq.length.is_none() => {
            let fold = |sum, item| Some(digest(item)).filter(|&digest| digest != 0).map(|digest| mix(sum, digest));
            let Some(word) = seq.items.iter().try_fold(1, fold) else { return 0 };
            word
        }
        Value::Float(number) if number.is_nan() => number.to_bits(),
        Value::Object(object) => object.identity(),
        Value::Class(class) => class.index() as u64,
        Value::Function(function) => std::rc::Rc::as_ptr(function) as u64,
        Value::None | Value::NotImplemented | Value::Ellipsis | Value::Marker(_) | Value::Native(_) => 0,
        _ => match numeric_hash(subject) {
            // An empty text hashes to zero too.
            Some(0) => return EMPTY_DIGEST,
            Some(hash) => hash as u64,
            None => return 0,
        },
    };
    mix(0, word) | 1
}

/// CPython's hash of a concrete number other than NaN.
#[inline]
pub fn numeric_hash(number: &Value) -> Option<i64> {
    let (is_negative, residue) = match number {
        Value::Bool(truth) => (false, u64::from(*truth)),
        Value::Int(number) => (*number < 0, number.unsigned_abs() % MODULUS),
        Value::Big(number) => {
            (number.sign() == Sign::Minus, (BigInt::from(number.magnitude().clone()) % MODULUS).to_u64()?)
        }
        Value::Float(number) if number.is_infinite() => (*number < 0.0, 314_159),
        Value::Float(number) if !number.is_nan() => {
            // Two to the 61st is one modulo the modulus, so only the exponent's remainder matters.
            let (mantissa, exponent, sign) = number.integer_decode();
            (sign < 0, ((u128::from(mantissa) << exponent.rem_euclid(61)) % u128::from(MODULUS)) as u64)
        }
        _ => return None,
    };
    Some(match (is_negative, residue as i64) {
        (true, 1) => -2,
        (true, residue) => -residue,
        (false, residue) => residue,
    })
}

impl Machine<'_> {
    /// The builtin `hash`.
    pub fn hash(&mut self, value: &Value) -> Flow<Value> {
        let value = self.forced(value)?;
        let subject = self.hash_subject(&value)?;
        if let Value::Int(hash) = subject {
            // What `__hash__` returns is not reduced like an int's value.
            return Ok(Value::Int(if hash == -1 { -2 } else { hash }));
        }
        let subject = if subject.is_unbound() { value } else { subject };
        Ok(numeric_hash(&subject).map_or_else(|| Lazy::value(Deferred::Hash(subject)), Value::Int))
    }

    /// Where a subject is an empty text or a zero. Those hash alike on every run, whatever their class.
    pub(crate) fn hashes_to_zero(&mut self, subject: &Value) -> TermId {
        let zeros = [Value::Int(0), Value::str(""), Value::Bytes(Text::of(""))];
        let cases = zeros.map(|zero| self.plain_same(subject, &zero).unwrap_or(TermId::FALSE));
        self.terms.any(&cases)
    }

    /// The number that a subject hashes to.
    pub(crate) fn compute_hash(&mut self, subject: &Value) -> Flow<Value> {
        let hash = self.each(subject, |m, subject| match subject {
            _ if let Some(hash) = numeric_hash(subject) => Ok(Value::Int(hash)),
            Value::Object(_) | Value::Class(_) | Value::Function(_) | Value::Native(_) | Value::None => {
                m.call_hash(subject)
            }
            _ => m.call_model("_builtins.hashing", "compute_hash", std::slice::from_ref(subject)),
        })?;
        self.nested("in a hash", |m| m.forced(&hash))
    }

    /// A key's subject, or unbound when the key is its own and compares without calls.
    #[inline]
    pub fn hash_subject(&mut self, key: &Value) -> Flow<Value> {
        if self.is_plain_key(key) { Ok(Value::Unbound) } else { self.subject_of(key) }
    }

    fn is_plain_key(&mut self, key: &Value) -> bool {
        match key {
            Value::Tuple(seq) => seq.items.iter().all(|item| self.is_plain_key(item)),
            Value::Union(union) => union.alternatives.iter().all(|(_, value)| self.is_plain_key(value)),
            Value::Object(_) | Value::Class(_) => {
                let traits = self.traits(self.class_of(key));
                !traits.has_equality && !traits.has_own_hash
            }
            Value::Method(_) | Value::Lazy(_) => false,
            _ => true,
        }
    }

    pub(crate) fn subject_of(&mut self, key: &Value) -> Flow<Value> {
        self.each(key, |m, key| match key {
            _ if m.is_plain_key(key) => Ok(key.clone()),
            Value::Tuple(seq) => {
                let mut items = Vec::with_capacity(seq.items.len());
                for (index, item) in seq.items.iter().enumerate() {
                    let is_inside = m.is_inside(seq, index);
                    items.push(m.when(is_inside, |m| m.subject_of(item))?.unwrap_or(Value::None));
                }
                Ok(Value::Tuple(Seq { items, length: seq.length }.into()))
            }
            _ => {
                let hash = m.call_hash(key)?;
                m.split(&hash, |m, hash| match hash {
                    Value::Lazy(lazy) if let Deferred::Hash(subject) = &lazy.what => Ok(subject.clone()),
                    _ if m.is_subclass(m.class_of(hash), ClassId::INT) => m.index_value(hash),
                    _ => m.reject(&[hash], "__hash__ method should return an integer"),
                })
            }
        })
    }

    fn call_hash(&mut self, value: &Value) -> Flow<Value> {
        let method = self.lookup(self.class_of(value), &self.names.hash.clone())?;
        let is_absent = |method: &Value| matches!(method, Value::None | Value::Unbound);
        self.unless(
            method,
            is_absent,
            |m, method| m.call_special(&method, value, &[]),
            |m| m.reject(&[value], &format!("unhashable type: '{}'", m.class_name_of(value))),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_and_the_empty_text_have_one_digest() {
        assert_eq!(digest(&Value::Int(0)), digest(&Value::str("")));
    }
}
