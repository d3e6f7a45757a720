//! Values that are worked out only when something inspects them: messages, printed text and hashes.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use irep::{Path, TermId};

use crate::flow::Flow;
use crate::value::Value;
use crate::world::Epoch;
use crate::{Machine, text};

pub struct Lazy {
    pub what: Deferred,
    /// The last result, and the run and the path on which it holds.
    cache: RefCell<Option<(Epoch, Path, Value)>>,
}

/// All but the last two stand for a `str`.
#[derive(Debug)]
pub enum Deferred {
    /// A call that cannot raise.
    Call(Value, Vec<Value>),
    Concat(Vec<Value>),
    Choice(TermId, Value, Value),
    /// The int that is the hash of a subject. See [`Machine::hash_subject`].
    Hash(Value),
    /// A `str` or a `bytes` of any length, which cannot be worked out.
    Open(crate::open::OpenText),
}

impl Lazy {
    pub fn value(what: Deferred) -> Value {
        Value::Lazy(Rc::new(Self { what, cache: RefCell::new(None) }))
    }

    pub fn is_bytes(&self) -> bool {
        matches!(self.what, Deferred::Open(text) if text.is_bytes)
    }

    pub fn is_hash(&self) -> bool {
        matches!(self.what, Deferred::Hash(_))
    }
}

impl fmt::Debug for Lazy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("<lazy>")
    }
}

impl Machine<'_> {
    pub(crate) fn force(&mut self, lazy: &Lazy) -> Flow<Value> {
        if let Some((epoch, path, value)) = &*lazy.cache.borrow()
            && *epoch == self.world.journal.epoch()
            && self.state.path().descends_from(path)
        {
            return Ok(value.clone());
        }
        // One instruction may force a whole tree of these.
        self.tick()?;
        let value = match &lazy.what {
            Deferred::Call(function, arguments) => {
                let result = self.call(function, arguments, &[])?;
                self.forced(&result)?
            }
            Deferred::Concat(parts) => {
                let parts = parts.iter().map(|part| self.forced(part)).collect::<Flow<Vec<_>>>()?;
                text::concat(self, &parts)?
            }
            // Both arms are total. Forcing them on one path lets a chain of choices share its results.
            Deferred::Choice(selector, yes, no) => match self.decide(*selector) {
                Some(taken) => self.forced(if taken { yes } else { no })?,
                None => {
                    let (yes, no) = (self.forced(yes)?, self.forced(no)?);
                    self.choose(*selector, &yes, &no)
                }
            },
            Deferred::Hash(subject) => self.compute_hash(subject)?,
            Deferred::Open(_) => return self.refuse_open(),
        };
        *lazy.cache.borrow_mut() = Some((self.world.journal.epoch(), self.state.path().clone(), value.clone()));
        Ok(value)
    }

    /// The value with nothing put off at its top.
    pub fn forced(&mut self, value: &Value) -> Flow<Value> {
        if value.alternatives().any(|(_, alternative)| matches!(alternative, Value::Lazy(_))) {
            return self.each(value, |_, forced| Ok(forced.clone()));
        }
        Ok(value.clone())
    }

    /// Puts off a call, unless its arguments are concrete.
    pub(crate) fn defer(&mut self, function: &Value, arguments: &[Value]) -> Flow<Value> {
        if arguments.iter().all(Value::is_concrete) {
            return self.call(function, arguments, &[]);
        }
        // The call may run after a join, so it takes along what this path knows.
        let narrowed = arguments.iter().map(|argument| match self.resolve(argument.clone()) {
            Value::SymInt(term) => {
                let term = self.narrow(term);
                self.int_value(term)
            }
            other => other,
        });
        Ok(Lazy::value(Deferred::Call(function.clone(), narrowed.collect())))
    }

    /// Joins strings without forcing any.
    pub(crate) fn join_strings(&mut self, parts: &[Value]) -> Flow<Value> {
        if parts.iter().all(|part| matches!(part, Value::Str(_))) {
            return text::concat(self, parts);
        }
        let mut exact = Vec::with_capacity(parts.len());
        for part in parts {
            exact.push(self.split(part, |m, part| match m.exact(part) {
                part if m.class_of(&part) == crate::objects::ClassId::STR => Ok(part),
                other => m.misused("joining", &other),
            })?);
        }
        if exact.iter().all(|part| matches!(part, Value::Str(_))) {
            return text::concat(self, &exact);
        }
        Ok(Lazy::value(Deferred::Concat(exact)))
    }
}
