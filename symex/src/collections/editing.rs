//! Inserts, deletes and reverses the items of a list. Each result is built one concrete position at a time.

use std::rc::Rc;

use irep::TermId;

use crate::Machine;
use crate::heap::{Payload, Ref};
use crate::value::{Seq, Value};

impl Machine<'_> {
    /// Changes the items of a list in place, if their number is concrete.
    #[inline]
    pub(crate) fn edit_fixed<T>(&mut self, list: &Ref, edit: impl FnOnce(&mut Vec<Value>) -> Option<T>) -> Option<T> {
        self.write(list, |contents| match &mut contents.payload {
            Payload::List(seq) if seq.length.is_none() => edit(&mut Rc::make_mut(seq).items),
            _ => None,
        })
    }

    pub(super) fn items_of(&mut self, list: &Ref) -> Rc<Seq> {
        self.sequence(&Value::Object(list.clone())).unwrap_or_default()
    }

    /// Where a concrete index is below a position.
    fn precedes(&mut self, index: usize, position: TermId) -> TermId {
        let index = self.terms.int(index as i64);
        let precedes = self.terms.lt(index, position);
        self.settle(precedes)
    }

    fn replace_resized(&mut self, list: &Ref, old: &Seq, items: Vec<Value>, change: i64) {
        let (length, change) = (self.length_term(old), self.terms.int(change));
        let length = self.terms.add(length, change);
        let seq = self.new_sequence(items, length);
        self.list_replace(list, Rc::new(seq));
    }

    /// The position is between 0 and the length.
    pub(super) fn list_insert(&mut self, list: &Ref, position: &Value, item: &Value) {
        if let Value::Int(at) = *position
            && self
                .edit_fixed(list, |items| (at as usize <= items.len()).then(|| items.insert(at as usize, item.clone())))
                .is_some()
        {
            return;
        }
        let (old, position) = (self.items_of(list), self.int_term(position));
        let mut items = Vec::with_capacity(old.items.len() + 1);
        for index in 0..=old.items.len() {
            let mut value = item.clone();
            if let Some(earlier) = index.checked_sub(1) {
                let is_new = self.precedes(earlier, position);
                value = self.choose(is_new, item, &old.items[earlier]);
            }
            if let Some(unmoved) = old.items.get(index) {
                let stays = self.precedes(index, position);
                value = self.choose(stays, unmoved, &value);
            }
            items.push(value);
        }
        self.replace_resized(list, &old, items, 1);
    }

    /// The position is below the length.
    pub(super) fn list_delete(&mut self, list: &Ref, position: &Value) {
        if let Value::Int(at) = *position
            && self.edit_fixed(list, |items| ((at as usize) < items.len()).then(|| items.remove(at as usize))).is_some()
        {
            return;
        }
        let (old, position) = (self.items_of(list), self.int_term(position));
        let mut items = Vec::with_capacity(old.items.len());
        for (index, pair) in old.items.windows(2).enumerate() {
            let stays = self.precedes(index, position);
            items.push(self.choose(stays, &pair[0], &pair[1]));
        }
        self.replace_resized(list, &old, items, -1);
    }

    pub(super) fn list_reverse(&mut self, list: &Ref) {
        let old = self.items_of(list);
        let Some(length) = old.length else {
            return self.list_replace(list, Rc::new(Seq::of(old.items.iter().rev().cloned().collect())));
        };
        let mut items = Vec::with_capacity(old.items.len());
        for index in 0..old.items.len() {
            let distance = self.terms.int(index as i64 + 1);
            let mirrored = self.terms.sub(length, distance);
            items.push(self.item_at(&old, mirrored));
        }
        self.list_replace(list, Rc::new(Seq { items, length: old.length }));
    }
}
