//! Looks up, adds and removes keys that may be symbolic, and merges tables.

use irep::{Reason, TermId};
use smallvec::SmallVec;

use super::hashed_keys::is_hashed;
use super::set_layout::{Layout, fixed_hash};
use super::{Entry, Table};
use crate::Machine;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::objects::digest;
use crate::scalars::constant;
use crate::value::Value;

/// How far a merge looks ahead for a key that the two sides added in different orders.
const LOOKAHEAD: usize = 32;

/// How often a lookup starts again because a comparison has changed the table.
const RESTARTS: usize = 16;

/// A key that has been looked up.
struct Probe {
    key: Value,
    subject: Value,
    digest: u64,
    /// The positions that may hold it, under guards that exclude each other.
    matches: SmallVec<[(TermId, usize); 2]>,
}

impl Machine<'_> {
    /// The entry at a position. From now on, joins keep the table's positions as they are.
    pub fn entry_at(&mut self, table: &Ref, position: usize) -> Option<Entry> {
        self.mark_iterated(table);
        self.read_table(table, |table| table.get(position).cloned())
    }

    fn probe(&mut self, table: &Ref, key: &Value) -> Flow<Probe> {
        let key = if matches!(key, Value::Int(_) | Value::Str(_)) {
            key.clone()
        } else {
            self.forced(key).map(|key| self.resolve(key))?
        };
        let (key, subject) = if key.alternatives().any(|(_, key)| is_hashed(key)) {
            self.unpack_hashed(&key)?
        } else {
            let subject = self.hash_subject(&key)?;
            (key, subject)
        };
        let digest = digest(if subject.is_unbound() { &key } else { &subject });
        let mut probe = Probe { key, subject, digest, matches: SmallVec::new() };
        for _ in 0..RESTARTS {
            if self.scan(table, &mut probe)? {
                return Ok(probe);
            }
        }
        self.unsupported("comparisons that keep changing the dict or the set in which they look for a key")
    }

    /// Finds the matches of a probe. It gives up, and says so, once a comparison has changed the table's keys.
    fn scan(&mut self, owner: &Ref, probe: &mut Probe) -> Flow<bool> {
        let table = self.read_table(owner, Table::clone);
        probe.matches.clear();
        for position in table.candidates(probe.digest) {
            let entry = table.get(position).expect("a candidate is a position");
            let matched = self.match_entry(probe, entry)?;
            let has_its_keys =
                |now: &Table| now.size().is_identical(&table.size()) && now.removals().is_identical(&table.removals());
            if !self.read_table(owner, has_its_keys) {
                return Ok(false);
            }
            match self.settle(matched) {
                TermId::FALSE => {}
                TermId::TRUE => {
                    probe.matches = [(TermId::TRUE, position)].into_iter().collect();
                    break;
                }
                matched => probe.matches.push((matched, position)),
            }
        }
        Ok(true)
    }

    fn match_entry(&mut self, probe: &Probe, entry: &Entry) -> Flow<TermId> {
        if !self.inputs.ruled_out.is_empty()
            && matches!((&entry.key, &probe.key), (Value::SymStr(_), Value::Str(_)) | (Value::Str(_), Value::SymStr(_)))
        {
            let (drawn, name) = if entry.digest == 0 { (&entry.key, &probe.key) } else { (&probe.key, &entry.key) };
            if self.plain_same(drawn, name).is_some_and(|is_it| self.inputs.ruled_out.contains(&is_it)) {
                return Ok(TermId::FALSE);
            }
        }
        let mut present = self.settle(entry.present);
        if probe.subject.is_unbound() && entry.subject.is_unbound() {
            return self.same_where(present, &entry.key, &probe.key);
        }
        let [ours, theirs] = [(&probe.key, &probe.subject), (&entry.key, &entry.subject)]
            .map(|(key, subject)| if subject.is_unbound() { key } else { subject });
        let is_concrete = probe.digest != 0 && entry.digest != 0;
        let hashes = fixed_hash(&probe.key, &probe.subject).zip(fixed_hash(&entry.key, &entry.subject));
        if hashes.is_some_and(|(ours, theirs)| ours != theirs) {
            return Ok(TermId::FALSE);
        }
        let mut hash_agrees =
            if is_concrete { TermId::TRUE } else { self.plain_same(ours, theirs).unwrap_or(TermId::FALSE) };
        if hash_agrees == TermId::FALSE
            && self.class_of(ours) != self.class_of(theirs)
            && !(ours.is_number() && theirs.is_number())
        {
            let zeros = [ours, theirs].map(|subject| self.hashes_to_zero(subject));
            hash_agrees = self.terms.all(&zeros);
            present = self.terms.and(present, hash_agrees);
        }
        // A class's own `==` need not be transitive, so the first match must shut out the others.
        let found = self.terms.any(&probe.matches.iter().map(|pair| pair.0).collect::<Vec<_>>());
        let is_missing = self.terms.not(found);
        let is_reached = self.terms.and(present, is_missing);
        let matched = self.same_where(is_reached, &entry.key, &probe.key)?;
        let hash_differs = self.terms.not(hash_agrees);
        let is_unsettled = self.terms.and(matched, hash_differs);
        self.cut_if(is_unsettled, Reason::Unsupported, "keys that are equal but whose hashes may differ")?;
        Ok(matched)
    }

    fn is_found(&mut self, probe: &Probe) -> TermId {
        match probe.matches.as_slice() {
            [] => TermId::FALSE,
            [(only, _)] => *only,
            many => self.terms.any(&many.iter().map(|pair| pair.0).collect::<Vec<_>>()),
        }
    }

    fn value_at(&self, table: &Ref, position: usize) -> Value {
        self.read_table(table, |table| table.get(position).map_or(Value::None, |entry| entry.value.clone()))
    }

    fn value_found(&mut self, table: &Ref, probe: &Probe) -> Value {
        let value = match probe.matches.as_slice() {
            [] => return Value::Unbound,
            [(TermId::TRUE, position)] => self.value_at(table, *position),
            [others @ .., (_, last)] => {
                let cases: Vec<_> =
                    others.iter().map(|&(guard, position)| (guard, self.value_at(table, position))).collect();
                let (value, is_found) = (self.select(&cases, &self.value_at(table, *last)), self.is_found(probe));
                self.choose(is_found, &value, &Value::Unbound)
            }
        };
        self.resolve(value)
    }

    /// The value under a key, or unbound, when finding it takes no terms and no calls.
    #[inline]
    pub(super) fn quick_get(&mut self, table: &Ref, key: &Value) -> Option<Value> {
        let digest = simple_digest(key)?;
        let value = self.read_table(table, |table| {
            let entry = table.position_of_plain(key, digest)?.and_then(|position| table.get(position));
            Some(entry.map_or(Value::Unbound, |entry| entry.value.clone()))
        })?;
        Some(self.resolve(value))
    }

    /// Stores a value, when that takes no terms and no calls.
    #[inline]
    pub(crate) fn quick_set(&mut self, table: &Ref, key: &Value, value: &Value) -> Option<()> {
        let (digest, is_root, is_set) = (simple_digest(key)?, self.state.is_root(), self.is_set(table));
        self.write_table(table, |table| {
            match (table.position_of_plain(key, digest)?, table.size()) {
                (Some(_), _) if is_set => {}
                (Some(position), _) => table.entry_mut(position).value = value.clone(),
                (None, Value::Int(size)) => {
                    let entry = Entry {
                        key: key.clone(),
                        value: value.clone(),
                        subject: Value::Unbound,
                        digest,
                        present: TermId::TRUE,
                    };
                    table.add(entry, Value::Int(size + 1), is_set, is_root);
                }
                (None, _) => return None,
            }
            Some(())
        })
    }

    /// Removes a key and gives its value, or unbound, when finding it takes no terms and no calls.
    pub(super) fn quick_pop(&mut self, table: &Ref, key: &Value) -> Option<Value> {
        let digest = simple_digest(key)?;
        let Some(position) = self.read_table(table, |table| table.position_of_plain(key, digest))? else {
            return Some(Value::Unbound);
        };
        let value = self.value_at(table, position);
        self.remove_entries(table, &[(TermId::TRUE, position)], TermId::TRUE);
        Some(self.resolve(value))
    }

    /// The value under a key, or unbound.
    pub fn table_get(&mut self, table: &Ref, key: &Value) -> Flow<Value> {
        if let Some(value) = self.quick_get(table, key) {
            return Ok(value);
        }
        let probe = self.probe(table, key)?;
        Ok(self.value_found(table, &probe))
    }

    pub fn table_contains(&mut self, table: &Ref, key: &Value) -> Flow<TermId> {
        if let Some(value) = self.quick_get(table, key) {
            return Ok(constant(!value.is_unbound()));
        }
        let probe = self.probe(table, key)?;
        Ok(self.is_found(&probe))
    }

    pub fn table_set(&mut self, table: &Ref, key: &Value, value: &Value) -> Flow<()> {
        if self.quick_set(table, key, value).is_some() {
            return Ok(());
        }
        let probe = self.probe(table, key)?;
        self.store(table, probe, value);
        Ok(())
    }

    /// The value under a key, which is added with `default` where it is absent.
    pub(super) fn table_set_default(&mut self, table: &Ref, key: &Value, default: &Value) -> Flow<Value> {
        if let Some(value) = self.quick_get(table, key) {
            return self.or_else(value, |m| m.table_set(table, key, default).map(|()| default.clone()));
        }
        let mut probe = self.probe(table, key)?;
        let value = self.value_found(table, &probe);
        self.or_else(value, |m| {
            probe.matches.clear();
            m.store(table, probe, default);
            Ok(default.clone())
        })
    }

    fn store(&mut self, table: &Ref, probe: Probe, value: &Value) {
        let is_found = self.is_found(&probe);
        let is_found = self.settle(is_found);
        let is_new = self.terms.not(is_found);
        let mut reused = None;
        let last = self.read_table(table, Table::positions).wrapping_sub(1);
        for &(guard, position) in &probe.matches {
            let has_key = |table: &Table| table.get(position).is_some_and(|entry| entry.key.is_identical(&probe.key));
            // Where the last entry is absent, its position is as good as a new one.
            let is_reused = is_new != TermId::FALSE && position == last && self.read_table(table, has_key);
            reused = reused.or(is_reused.then_some(guard));
            let guard = if is_reused { TermId::TRUE } else { guard };
            let merged = self.choose(guard, value, &self.value_at(table, position));
            self.write_table(table, |table| table.entry_mut(position).value = merged);
        }
        if is_new == TermId::FALSE {
            return;
        }
        let size = self.counted(self.read_table(table, Table::size), is_new, 1);
        let (is_root, is_set) = (self.state.is_root(), self.is_set(table));
        let present = self.terms.or(is_new, reused.unwrap_or(TermId::FALSE));
        let Probe { key, subject, digest, .. } = probe;
        self.write_table(table, |table| {
            if reused.is_none() {
                return table.add(Entry { key, value: value.clone(), subject, digest, present }, size, is_set, is_root);
            }
            table.entry_mut(last).present = present;
            table.set_size(size);
            if is_set {
                *table.layout_mut() = Layout::Lost;
            }
        });
    }

    /// Removes a key and gives its value, or unbound.
    pub fn table_pop(&mut self, table: &Ref, key: &Value) -> Flow<Value> {
        if let Some(value) = self.quick_pop(table, key) {
            return Ok(value);
        }
        let probe = self.probe(table, key)?;
        let (value, is_found) = (self.value_found(table, &probe), self.is_found(&probe));
        if is_found != TermId::FALSE {
            self.remove_entries(table, &probe.matches, is_found);
        }
        Ok(value)
    }

    /// Removes the entry at each position where its guard holds. One of the guards holds where `is_found` does.
    pub(super) fn remove_entries(&mut self, table: &Ref, matches: &[(TermId, usize)], is_found: TermId) {
        let is_set = self.is_set(table);
        for &(guard, position) in matches {
            let Some(entry) = self.read_table(table, |table| table.get(position).cloned()) else { continue };
            let is_spared = self.terms.not(guard);
            let present = self.terms.and(entry.present, is_spared);
            self.write_table(table, |table| {
                match present {
                    TermId::FALSE => table.replace(position, Entry::removed()),
                    _ => table.entry_mut(position).present = present,
                }
                if is_set {
                    let hash = fixed_hash(&entry.key, &entry.subject).filter(|_| present == TermId::FALSE);
                    table.layout_mut().remove(hash, &entry.key);
                }
            });
        }
        let (size, removals) = self.read_table(table, |table| (table.size(), table.removals()));
        let (size, removals) = (self.counted(size, is_found, -1), self.counted(removals, is_found, 1));
        let is_root = self.state.is_root();
        self.write_table(table, |table| {
            table.set_size(size);
            table.set_removals(removals);
            if is_root {
                table.compact();
            }
        });
    }

    /// A count, changed where a condition holds.
    fn counted(&mut self, count: Value, condition: TermId, change: i64) -> Value {
        match (count, self.settle(condition)) {
            (Value::Int(count), TermId::TRUE) => Value::Int(count + change),
            (count, condition) => {
                let (count, change, zero) = (self.int_term(&count), self.terms.int(change), self.terms.int(0));
                let change = self.terms.ite(condition, change, zero);
                let count = self.terms.add(count, change);
                self.int_value(count)
            }
        }
    }

    /// Merges position by position, which keeps iterators valid. In a table that has had none, different concrete
    /// keys get a position each, and stay concrete.
    pub(crate) fn merge_tables(&mut self, selector: TermId, yes: &Table, no: &Table, iterated: bool) -> Table {
        if yes.is_shared_with(no) {
            return yes.clone();
        }
        let mut merged = if yes.positions() >= no.positions() { yes.clone() } else { no.clone() };
        let (mut i, mut j, mut position) = (0, 0, 0);
        loop {
            if i == position && j == position {
                position = yes.skip_shared(no, position);
                (i, j) = (position, position);
            }
            let (a, b) = match (yes.get(i), no.get(j)) {
                (None, None) => break,
                (Some(a), Some(b)) if !iterated && are_distinct_constants(a, b) => {
                    let comes_later = (j..j + LOOKAHEAD)
                        .filter_map(|later| no.get(later))
                        .any(|later| later.key.is_identical(&a.key));
                    if comes_later { (None, Some(b)) } else { (Some(a), None) }
                }
                pair => pair,
            };
            let is_in_place = i == position && j == position;
            (i, j) = (i + usize::from(a.is_some()), j + usize::from(b.is_some()));
            if !(is_in_place && a.zip(b).is_some_and(|(a, b)| are_identical(a, b))) {
                let entry = self.merge_entries(selector, a, b);
                if position < merged.positions() { merged.replace(position, entry) } else { merged.push(entry) }
            }
            position += 1;
        }
        let size = self.choose(selector, &yes.size(), &no.size());
        if !size.is_identical(&merged.size()) {
            merged.set_size(size);
        }
        let removals = self.choose(selector, &yes.removals(), &no.removals());
        if !removals.is_identical(&merged.removals()) {
            merged.set_removals(removals);
        }
        if !yes.layout().is_shared_with(&no.layout()) {
            *merged.layout_mut() = Layout::Lost;
        }
        merged
    }

    fn merge_entries(&mut self, selector: TermId, yes: Option<&Entry>, no: Option<&Entry>) -> Entry {
        let [yes, no] = [yes, no].map(|entry| entry.filter(|entry| entry.present != TermId::FALSE));
        let [first, second] = [yes, no].map(|entry| entry.map_or(TermId::FALSE, |entry| entry.present));
        let present = self.terms.ite(selector, first, second);
        let Some((a, b)) = yes.zip(no) else {
            return yes.or(no).map_or_else(Entry::removed, |only| Entry { present, ..only.clone() });
        };
        let key = self.choose(selector, &a.key, &b.key);
        let subject = match [a, b].map(|entry| if entry.subject.is_unbound() { &entry.key } else { &entry.subject }) {
            _ if a.subject.is_unbound() && b.subject.is_unbound() => Value::Unbound,
            [first, second] => self.choose(selector, first, second),
        };
        let digest = digest(if subject.is_unbound() { &key } else { &subject });
        Entry { key, value: self.choose(selector, &a.value, &b.value), subject, digest, present }
    }
}

/// The digest of an int, a string or a tuple of those, if it is concrete.
#[inline]
fn simple_digest(key: &Value) -> Option<u64> {
    fn is_simple(key: &Value) -> bool {
        match key {
            Value::Tuple(seq) => seq.length.is_none() && seq.items.iter().all(is_simple),
            _ => matches!(key, Value::Int(_) | Value::Str(_)),
        }
    }
    is_simple(key).then(|| digest(key))
}

fn are_identical(a: &Entry, b: &Entry) -> bool {
    a.present == b.present
        && a.digest == b.digest
        && a.value.is_identical(&b.value)
        && a.key.is_identical(&b.key)
        && a.subject.is_identical(&b.subject)
}

fn are_distinct_constants(a: &Entry, b: &Entry) -> bool {
    a.digest != b.digest && [a, b].iter().all(|entry| entry.digest != 0 && entry.present != TermId::FALSE)
}
