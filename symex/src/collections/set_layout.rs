//! Where CPython would put each member of a set, which is the order in which it iterates.
//!
//! A set keeps a layout while every change to it is the same on all inputs and every hash is the same on all runs.

use std::rc::Rc;

use super::Table;
use crate::objects::numeric_hash;
use crate::value::Value;

const SMALLEST_TABLE: usize = 8;
/// How many neighbours a probe looks at before it jumps.
const NEIGHBOURS: usize = 9;
const NONE_HASH: i64 = 0xfca8_6420;

#[derive(Clone, Default)]
pub enum Layout {
    /// That of a new set. A dict never has another.
    #[default]
    Fresh,
    Known(Rc<Slots>),
    /// Lost, but the set has not changed since it was given this order. See [`crate::Machine::choose_order`].
    Chosen(Table),
    Lost,
}

#[derive(Clone)]
pub struct Slots {
    /// Its length is a power of two.
    slots: Vec<Slot>,
    members: usize,
    /// Members and dummies.
    filled: usize,
    /// Where the next `pop` starts to look.
    finger: usize,
}

#[derive(Clone)]
enum Slot {
    Empty,
    /// Marks where a member was, so that probes go on past it.
    Dummy,
    Member(i64, Value),
}

impl Layout {
    pub fn is_lost(&self) -> bool {
        matches!(self, Self::Chosen(_) | Self::Lost)
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => Rc::ptr_eq(a, b),
            (Self::Chosen(a), Self::Chosen(b)) => a.is_shared_with(b),
            _ => matches!((self, other), (Self::Fresh, Self::Fresh) | (Self::Lost, Self::Lost)),
        }
    }

    /// Adds a new member. With no hash, the layout is lost.
    pub fn add(&mut self, hash: Option<i64>, key: &Value) {
        if hash.and_then(|hash| self.change(|slots| slots.add(hash, key.clone()))).is_none() {
            *self = Self::Lost;
        }
    }

    /// Removes the member that was added as `key`. With no hash, the layout is lost.
    pub fn remove(&mut self, hash: Option<i64>, key: &Value) {
        if hash.and_then(|hash| self.change(|slots| slots.remove(hash, key))) != Some(true) {
            *self = Self::Lost;
        }
    }

    /// Applies a change, unless the layout is lost.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Slots) -> T) -> Option<T> {
        if matches!(self, Self::Fresh) {
            *self = Self::Known(Rc::new(Slots {
                slots: vec![Slot::Empty; SMALLEST_TABLE],
                members: 0,
                filled: 0,
                finger: 0,
            }));
        }
        match self {
            Self::Known(slots) => Some(change(Rc::make_mut(slots))),
            _ => {
                *self = Self::Lost;
                None
            }
        }
    }

    /// The members in order, unless the layout is lost.
    pub fn members(&self) -> Option<Vec<Value>> {
        match self {
            Self::Fresh => Some(Vec::new()),
            Self::Known(slots) => Some(slots.entries().map(|(_, key)| key.clone()).collect()),
            Self::Chosen(_) | Self::Lost => None,
        }
    }

    /// The layout of a new set into which this one is merged.
    pub fn copied(&self) -> Self {
        let Self::Known(source) = self else { return if self.is_lost() { Self::Lost } else { Self::Fresh } };
        let mut copy = Self::Fresh;
        copy.change(|slots| {
            slots.reserve(source.members);
            if slots.slots.len() == source.slots.len() && source.filled == source.members {
                *slots = Slots { finger: 0, ..Slots::clone(source) };
            } else {
                source.entries().for_each(|(hash, key)| slots.place(hash, key.clone()));
            }
        });
        copy
    }
}

impl Slots {
    fn entries(&self) -> impl Iterator<Item = (i64, &Value)> {
        self.slots.iter().filter_map(|slot| if let Slot::Member(hash, key) = slot { Some((*hash, key)) } else { None })
    }

    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    /// The endless sequence of slots that a hash tries.
    fn probes(&self, hash: i64) -> impl Iterator<Item = usize> + use<> {
        let mask = self.mask();
        let jump = move |&(start, perturbation): &(usize, usize)| {
            let perturbation = perturbation >> 5;
            Some(((start * 5 + 1).wrapping_add(perturbation) & mask, perturbation))
        };
        std::iter::successors(Some((hash as usize & mask, hash as usize)), jump)
            .flat_map(move |(start, _)| start..start + 1 + if start + NEIGHBOURS <= mask { NEIGHBOURS } else { 0 })
    }

    /// Puts a new member in the last dummy that its probe passes, or else in the empty slot where that ends.
    fn place(&mut self, hash: i64, key: Value) {
        let mut dummy = None;
        let is_empty = |&index: &usize| {
            dummy = if matches!(self.slots[index], Slot::Dummy) { Some(index) } else { dummy };
            matches!(self.slots[index], Slot::Empty)
        };
        let empty = self.probes(hash).find(is_empty).expect("a table is never full");
        self.slots[dummy.unwrap_or(empty)] = Slot::Member(hash, key);
        self.members += 1;
        self.filled += usize::from(dummy.is_none());
    }

    fn add(&mut self, hash: i64, key: Value) {
        let filled = self.filled;
        self.place(hash, key);
        if self.filled > filled && self.is_crowded(0) {
            self.grow();
        }
    }

    /// Tells whether there was such a member.
    fn remove(&mut self, hash: i64, key: &Value) -> bool {
        let mut occupied = self.probes(hash).take_while(|&index| !matches!(self.slots[index], Slot::Empty));
        let found =
            occupied.find(|&index| matches!(&self.slots[index], Slot::Member(_, member) if member.is_identical(key)));
        if let Some(index) = found {
            self.slots[index] = Slot::Dummy;
            self.members -= 1;
        }
        found.is_some()
    }

    /// The member that `pop` takes next. The caller removes it.
    pub fn choose_to_pop(&mut self) -> Option<Value> {
        let mut around = (0..self.slots.len()).map(|offset| (self.finger + offset) & self.mask());
        let (index, key) = around.find_map(|index| match &self.slots[index] {
            Slot::Member(_, key) => Some((index, key.clone())),
            _ => None,
        })?;
        self.finger = index + 1;
        Some(key)
    }

    /// Makes room for a bulk addition.
    pub fn reserve(&mut self, more: usize) {
        if more > 0 && self.is_crowded(more) {
            self.rebuild((self.members + more) * 2);
        }
    }

    pub fn shed_dummies(&mut self) {
        if self.filled - self.members > self.mask() / 4 {
            self.grow();
        }
    }

    fn is_crowded(&self, more: usize) -> bool {
        (self.filled + more) * 5 >= self.mask() * 3
    }

    fn grow(&mut self) {
        self.rebuild(self.members * if self.members > 50_000 { 2 } else { 4 });
    }

    /// Moves the members to a table with more than `least` slots.
    fn rebuild(&mut self, least: usize) {
        let size = (least + 1).next_power_of_two().max(SMALLEST_TABLE);
        if size == SMALLEST_TABLE && size == self.slots.len() && self.filled == self.members {
            return;
        }
        (self.members, self.filled) = (0, 0);
        for slot in std::mem::replace(&mut self.slots, vec![Slot::Empty; size]) {
            if let Slot::Member(hash, key) = slot {
                self.place(hash, key);
            }
        }
    }
}

/// CPython's hash of a key with this subject, when that is the same on every input and every run.
pub fn fixed_hash(key: &Value, subject: &Value) -> Option<i64> {
    match *subject {
        Value::Unbound => hash_of_plain(key, false),
        // What `__hash__` returns is not reduced like an int's value.
        Value::Int(hash) => Some(if hash == -1 { -2 } else { hash }),
        _ => hash_of_plain(subject, true),
    }
}

/// With `may_be_hash`, an int may be what `__hash__` returned, and then only one that reduces to itself is trusted.
fn hash_of_plain(value: &Value, may_be_hash: bool) -> Option<i64> {
    const PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
    match value {
        Value::None => Some(NONE_HASH),
        Value::Int(number) if may_be_hash && number.unsigned_abs() >= (1 << 61) - 1 => None,
        Value::Tuple(seq) if seq.length.is_none() => {
            let state = seq.items.iter().try_fold(PRIMES[2], |state, item| {
                let lane = hash_of_plain(item, may_be_hash)? as u64;
                Some(state.wrapping_add(lane.wrapping_mul(PRIMES[1])).rotate_left(31).wrapping_mul(PRIMES[0]))
            })?;
            let hash = state.wrapping_add(seq.items.len() as u64 ^ PRIMES[2] ^ 3_527_539) as i64;
            Some(if hash == -1 { 1_546_275_796 } else { hash })
        }
        _ => numeric_hash(value),
    }
}
