//! Keys that carry their subject, so that a table can look them up without another call of `__hash__`.
//!
//! Invariant: only models hold a `hashed_key`, and a table stores the key inside it.

use std::collections::HashMap;

use irep::TermId;

use super::{Entry, Table};
use crate::Machine;
use crate::flow::Flow;
use crate::heap::{Contents, Ref};
use crate::objects::{ClassId, digest};
use crate::value::Value;

pub(super) fn is_hashed(key: &Value) -> bool {
    matches!(key, Value::Object(object) if object.class() == ClassId::HASHED_KEY)
}

impl Machine<'_> {
    /// A key with its subject. One that has none stands for itself.
    pub(super) fn hashed(&mut self, key: &Value, subject: &Value) -> Value {
        if subject.is_unbound() {
            return key.clone();
        }
        let slots =
            vec![(self.names.hashed_key.clone(), key.clone()), (self.names.hashed_subject.clone(), subject.clone())];
        Value::Object(self.allocate(ClassId::HASHED_KEY, Contents { slots, ..Contents::default() }))
    }

    /// The key and the subject of a value that is a hashed key on some input.
    pub(super) fn unpack_hashed(&mut self, hashed: &Value) -> Flow<(Value, Value)> {
        let names = self.names.clone();
        let key = self.split(hashed, |m, key| match key {
            Value::Object(object) if is_hashed(key) => Ok(m.slot(object, &names.hashed_key)),
            _ => Ok(key.clone()),
        })?;
        let subject = self.split(hashed, |m, key| match key {
            Value::Object(object) if is_hashed(key) => Ok(m.slot(object, &names.hashed_subject)),
            _ => m.subject_of(key),
        })?;
        Ok((key, subject))
    }

    /// Each key of a table as a hashed key, with its presence, in the order of a set's layout or else of insertion.
    pub(super) fn hashed_keys(&mut self, table: &Table, is_set: bool) -> Vec<(TermId, Value)> {
        let entries = || table.entries().filter(|entry| entry.present != TermId::FALSE);
        let Some(members) = table.layout().members().filter(|_| is_set) else {
            return entries().map(|entry| (entry.present, self.hashed(&entry.key, &entry.subject))).collect();
        };
        let mut with_subjects: HashMap<u64, Vec<&Entry>> = HashMap::new();
        for entry in entries().filter(|entry| !entry.subject.is_unbound()) {
            with_subjects.entry(digest(&entry.key)).or_default().push(entry);
        }
        let hashed = |key: Value| {
            let entry =
                with_subjects.get(&digest(&key)).and_then(|near| near.iter().find(|it| it.key.is_identical(&key)));
            (TermId::TRUE, entry.map_or(key, |entry| self.hashed(&entry.key, &entry.subject)))
        };
        members.into_iter().map(hashed).collect()
    }

    /// Pairs of a presence and a hashed key, or `None` if hashing the keys again would run no code.
    pub(super) fn list_hashed_keys(&mut self, owner: &Ref) -> Value {
        let table = self.read_table(owner, Table::clone);
        if table.entries().all(|entry| entry.subject.is_unbound()) {
            return Value::None;
        }
        let keys = self.hashed_keys(&table, self.is_set(owner));
        Value::tuple(keys.into_iter().map(|(present, key)| Value::tuple(vec![self.bool_value(present), key])).collect())
    }

    /// The first key of a dict as a hashed key, or unbound.
    pub(super) fn first_hashed_key(&mut self, owner: &Ref) -> Value {
        let table = self.read_table(owner, Table::clone);
        let mut candidates = Vec::new();
        for entry in table.entries().filter(|entry| entry.present != TermId::FALSE) {
            let present = self.settle(entry.present);
            candidates.push((present, self.hashed(&entry.key, &entry.subject)));
            if present == TermId::TRUE {
                break;
            }
        }
        candidates.iter().rev().fold(Value::Unbound, |later, (present, key)| self.choose(*present, key, &later))
    }
}
