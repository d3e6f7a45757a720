//! The entries of a dict, a set or a `__dict__`, in insertion order, each with a presence guard.
//!
//! Invariant: on any input, no two present entries have equal keys.

use std::cell::Cell;
use std::rc::Rc;

use hashbrown::HashTable;
use irep::TermId;
use smallvec::SmallVec;

use super::set_layout::{Layout, fixed_hash};
use crate::value::{Name, Value};

/// Entries are shared between states in runs of this many, so that a write copies little.
const CHUNK: usize = 32;
/// Up to this many entries, a scan beats an index.
const SCAN_LIMIT: usize = 8;
/// The digest of a removed entry. Those of keys are odd, or zero.
const REMOVED: u64 = 2;

#[derive(Clone)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    /// See [`crate::Machine::hash_subject`].
    pub subject: Value,
    /// Zero when the subject is symbolic, so that the entry may match any key.
    pub digest: u64,
    pub present: TermId,
}

/// Cloning one is O(1).
#[derive(Clone, Default)]
pub struct Table(Option<Rc<Entries>>);

#[derive(Clone)]
struct Entries {
    chunks: Vec<Rc<Vec<Entry>>>,
    tail: Vec<Entry>,
    /// The digests and positions of the entries. It may still list some that have been removed.
    index: Option<Rc<HashTable<(u64, u32)>>>,
    symbolic: usize,
    removed: usize,
    /// How many entries are present.
    size: Value,
    /// How many keys have been removed, which tells an iterator that some were replaced.
    removals: Value,
    layout: Layout,
}

/// What a table can say about a name without comparing terms.
pub enum Found {
    Value(Value),
    Nothing,
    Unsure,
}

impl Entry {
    pub fn of_name(name: &Name, value: Value) -> Self {
        Self {
            key: Value::Str(name.clone()),
            value,
            subject: Value::Unbound,
            digest: name.digest(),
            present: TermId::TRUE,
        }
    }

    pub fn removed() -> Self {
        Self { key: Value::None, value: Value::None, subject: Value::Unbound, digest: REMOVED, present: TermId::FALSE }
    }

    #[inline]
    fn is_certainly(&self, name: &Name) -> bool {
        self.present == TermId::TRUE
            && matches!(&self.key, Value::Str(key) if Rc::ptr_eq(key, name) || key.points == name.points)
    }
}

impl Table {
    #[inline(always)]
    pub fn size(&self) -> Value {
        self.0.as_ref().map_or(Value::Int(0), |entries| entries.size.copy())
    }

    #[inline(always)]
    pub fn set_size(&mut self, size: Value) {
        self.own().size.assign(size);
    }

    pub fn removals(&self) -> Value {
        self.0.as_ref().map_or(Value::Int(0), |entries| entries.removals.clone())
    }

    pub fn set_removals(&mut self, removals: Value) {
        self.own().removals = removals;
    }

    pub(super) fn layout(&self) -> Layout {
        self.0.as_ref().map_or(Layout::Fresh, |entries| entries.layout.clone())
    }

    pub(super) fn layout_mut(&mut self) -> &mut Layout {
        &mut self.own().layout
    }

    #[inline]
    pub fn positions(&self) -> usize {
        self.0.as_ref().map_or(0, |entries| entries.chunks.len() * CHUNK + entries.tail.len())
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<&Entry> {
        let entries = self.0.as_ref()?;
        match entries.chunks.get(position / CHUNK) {
            Some(chunk) => chunk.get(position % CHUNK),
            None => entries.tail.get(position - entries.chunks.len() * CHUNK),
        }
    }

    /// Every position's entry, removed ones included.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().flat_map(|entries| entries.chunks.iter().flat_map(|chunk| chunk.iter()).chain(&entries.tail))
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    /// The first position from `position` on at which the two may differ.
    pub fn skip_shared(&self, other: &Self, position: usize) -> usize {
        let Some((a, b)) = self.0.as_ref().zip(other.0.as_ref()) else { return position };
        let shared =
            a.chunks.iter().zip(&b.chunks).skip(position / CHUNK).take_while(|(a, b)| Rc::ptr_eq(a, b)).count();
        position.max((position / CHUNK + shared) * CHUNK)
    }

    /// The positions, in order, whose keys may equal one with this digest.
    #[inline]
    pub fn candidates(&self, digest: u64) -> SmallVec<[usize; 4]> {
        let Some(entries) = &self.0 else { return SmallVec::new() };
        if let (Some(index), 0, 1..) = (&entries.index, entries.symbolic, digest) {
            let is_current = |position: usize| self.get(position).is_some_and(|entry| entry.digest == digest);
            let listed = index.iter_hash(digest).filter(|slot| slot.0 == digest).map(|slot| slot.1 as usize);
            let mut positions: SmallVec<[usize; 4]> = listed.filter(|&position| is_current(position)).collect();
            if positions.len() > 1 {
                positions.sort_unstable();
                positions.dedup();
            }
            return positions;
        }
        let may_match =
            |entry: &Entry| entry.digest == digest || entry.digest == 0 || (digest == 0 && entry.digest != REMOVED);
        self.entries().enumerate().filter(|(_, entry)| may_match(entry)).map(|(position, _)| position).collect()
    }

    /// Looks up a concrete key that compares without calls: its position, or `None` inside when it is absent.
    /// There is no answer when that takes terms or calls.
    #[inline]
    pub(super) fn position_of_plain(&self, key: &Value, digest: u64) -> Option<Option<usize>> {
        let Some(entries) = &self.0 else { return Some(None) };
        if entries.symbolic > 0 {
            return None;
        }
        let mut is_unsure = false;
        let mut is_it = |position: usize| {
            let Some(entry) = self.get(position).filter(|entry| entry.digest == digest) else { return false };
            let is_it = entry.present == TermId::TRUE && are_one_key(&entry.key, key);
            is_unsure |= !is_it;
            is_it
        };
        let found = match &entries.index {
            Some(index) => {
                index.find(digest, |slot| slot.0 == digest && is_it(slot.1 as usize)).map(|slot| slot.1 as usize)
            }
            None => (0..entries.tail.len()).find(|&position| is_it(position)),
        };
        (found.is_some() || !is_unsure).then_some(found)
    }

    /// The position that certainly holds a name. The error tells whether some other position might.
    #[inline]
    fn position_of_name(&self, name: &Name) -> Result<usize, bool> {
        let Some(entries) = &self.0 else { return Err(false) };
        let digest = name.digest();
        if entries.index.is_none() && entries.symbolic == 0 {
            return match entries.tail.iter().position(|entry| entry.digest == digest) {
                Some(position) if entries.tail[position].is_certainly(name) => Ok(position),
                found => Err(found.is_some()),
            };
        }
        if let (Some(index), 0) = (&entries.index, entries.symbolic) {
            match index.find(digest, |slot| slot.0 == digest).map(|slot| slot.1 as usize) {
                None => return Err(false),
                Some(at) if self.get(at).is_some_and(|entry| entry.is_certainly(name)) => return Ok(at),
                Some(_) => {}
            }
        }
        let candidates = self.candidates(digest);
        let is_it = |position: &usize| self.get(*position).is_some_and(|entry| entry.is_certainly(name));
        candidates.iter().copied().find(is_it).ok_or(!candidates.is_empty())
    }

    /// The value of a name, if that is certainly at the position in `hint`.
    #[inline(always)]
    pub fn hinted(&self, name: &Name, hint: &Cell<u32>) -> Option<&Value> {
        match self.get(hint.get() as usize)? {
            Entry { key: Value::Str(key), present: TermId::TRUE, value, .. } if Rc::ptr_eq(key, name) => Some(value),
            _ => None,
        }
    }

    /// The value of a name, if it is certainly there and no path could narrow it. It keeps `hint` up to date.
    #[inline(always)]
    pub fn fixed_near(&self, name: &Name, hint: &Cell<u32>) -> Option<Value> {
        let value = match self.hinted(name, hint) {
            Some(value) => value,
            None => &self.get(self.position_near(name, hint).ok()?)?.value,
        };
        if matches!(value, Value::SymBool(_) | Value::SymInt(_) | Value::Union(_)) { None } else { Some(value.copy()) }
    }

    #[inline]
    fn position_near(&self, name: &Name, hint: &Cell<u32>) -> Result<usize, bool> {
        match self.hinted(name, hint) {
            Some(_) => Ok(hint.get() as usize),
            None => self.position_of_name(name).inspect(|&position| hint.set(position as u32)),
        }
    }

    #[inline(always)]
    fn found(&self, position: Result<usize, bool>) -> Found {
        match position {
            Ok(position) => self.get(position).map_or(Found::Unsure, |entry| Found::Value(entry.value.copy())),
            Err(true) => Found::Unsure,
            Err(false) => Found::Nothing,
        }
    }

    #[inline]
    pub fn get_name(&self, name: &Name) -> Found {
        self.found(self.position_of_name(name))
    }

    /// Like [`Self::get_name`], trying first the position in `hint`, which it keeps up to date.
    #[inline]
    pub fn get_name_near(&self, name: &Name, hint: &Cell<u32>) -> Found {
        self.found(self.position_near(name, hint))
    }

    /// Stores a value under a name, unless that needs terms to be compared. See [`Self::compact`] for `may_move`.
    #[inline]
    pub fn set_name(&mut self, name: &Name, value: Value, may_move: bool) -> Option<()> {
        self.set_at(self.position_of_name(name), name, value, may_move)
    }

    #[inline]
    pub fn set_name_near(&mut self, name: &Name, hint: &Cell<u32>, value: Value, may_move: bool) -> Option<()> {
        self.set_at(self.position_near(name, hint), name, value, may_move)
    }

    #[inline]
    fn set_at(&mut self, position: Result<usize, bool>, name: &Name, value: Value, may_move: bool) -> Option<()> {
        match (position, self.size()) {
            (Ok(position), _) => self.entry_mut(position).value.assign(value),
            (Err(false), Value::Int(size)) => {
                self.push(Entry::of_name(name, value));
                self.set_size(Value::Int(size + 1));
                if may_move {
                    self.compact();
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Removes a name that is certainly there, from a table whose size is concrete.
    pub fn remove_name(&mut self, name: &Name) {
        if let (Ok(position), Value::Int(size)) = (self.position_of_name(name), self.size()) {
            self.replace(position, Entry::removed());
            self.set_size(Value::Int(size - 1));
        }
    }

    #[inline]
    fn own(&mut self) -> &mut Entries {
        let empty = || Entries {
            chunks: Vec::new(),
            tail: Vec::new(),
            index: None,
            symbolic: 0,
            removed: 0,
            size: Value::Int(0),
            removals: Value::Int(0),
            layout: Layout::Fresh,
        };
        Rc::make_mut(self.0.get_or_insert_with(|| Rc::new(empty())))
    }

    /// An entry whose value or guard is to change. Its digest must not.
    #[inline]
    pub fn entry_mut(&mut self, position: usize) -> &mut Entry {
        let entries = self.own();
        let chunked = entries.chunks.len() * CHUNK;
        match entries.chunks.get_mut(position / CHUNK) {
            Some(chunk) => &mut Rc::make_mut(chunk)[position % CHUNK],
            None => &mut entries.tail[position - chunked],
        }
    }

    /// Puts another entry at a position. The caller updates the size.
    pub fn replace(&mut self, position: usize, entry: Entry) {
        let digest = entry.digest;
        let old = std::mem::replace(self.entry_mut(position), entry).digest;
        if old != digest {
            let entries = self.own();
            entries.symbolic -= usize::from(old == 0);
            entries.removed -= usize::from(old == REMOVED);
            entries.register(digest, position);
        }
    }

    /// Adds an entry at the end. The caller updates the size.
    pub fn push(&mut self, entry: Entry) {
        let position = self.positions();
        if position == SCAN_LIMIT {
            let mut index = HashTable::with_capacity(SCAN_LIMIT * 2);
            for (position, entry) in (0..).zip(self.entries()) {
                index.insert_unique(entry.digest, (entry.digest, position), |slot| slot.0);
            }
            self.own().index = Some(Rc::new(index));
        }
        let entries = self.own();
        entries.register(entry.digest, position);
        entries.tail.push(entry);
        if entries.tail.len() == CHUNK {
            entries.chunks.push(Rc::new(std::mem::replace(&mut entries.tail, Vec::with_capacity(CHUNK))));
        }
    }

    /// Adds the entry of a new key, which brings the table to `size`. See [`Self::compact`] for `may_move`.
    pub(super) fn add(&mut self, entry: Entry, size: Value, is_set: bool, may_move: bool) {
        if is_set {
            let hash = fixed_hash(&entry.key, &entry.subject).filter(|_| entry.present == TermId::TRUE);
            self.layout_mut().add(hash, &entry.key);
        }
        self.push(entry);
        self.set_size(size);
        if may_move {
            self.compact();
        }
    }

    /// Closes the gaps once most entries have been removed. Entries move, so no other state may share positions.
    pub fn compact(&mut self) {
        if self.0.as_ref().is_some_and(|entries| entries.removed > CHUNK + self.positions() / 2) {
            let old = std::mem::take(self);
            old.entries().filter(|entry| entry.digest != REMOVED).for_each(|entry| self.push(entry.clone()));
            self.set_size(old.size());
            self.set_removals(old.removals());
            *self.layout_mut() = old.layout();
        }
    }
}

#[inline]
fn are_one_key(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Tuple(a), Value::Tuple(b)) => {
            a.items.len() == b.items.len() && a.items.iter().zip(&b.items).all(|(a, b)| are_one_key(a, b))
        }
        _ => a.is_identical(b),
    }
}

impl Entries {
    fn register(&mut self, digest: u64, position: usize) {
        match (digest, &mut self.index) {
            (0, _) => self.symbolic += 1,
            (REMOVED, _) => self.removed += 1,
            (_, Some(index)) => {
                Rc::make_mut(index).insert_unique(digest, (digest, position as u32), |slot| slot.0);
            }
            (_, None) => {}
        }
    }
}
