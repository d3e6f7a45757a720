//! The operations on whole sets whose effect on the order differs from adding members one by one.

use super::Table;
use super::set_layout::{Layout, Slots};
use crate::Machine;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::objects::ClassId;
use crate::value::Value;

impl Machine<'_> {
    pub(super) fn is_set(&self, table: &Ref) -> bool {
        matches!(self.class(table.class()).layout, ClassId::SET | ClassId::FROZENSET)
    }

    pub(super) fn change_layout<T>(&mut self, set: &Ref, change: impl FnOnce(&mut Slots) -> T) -> Option<T> {
        self.write_table(set, |table| table.layout_mut().change(change))
    }

    pub(super) fn forget_layout(&mut self, set: &Ref) {
        self.write_table(set, |table| *table.layout_mut() = Layout::Lost);
    }

    /// The set of a display. CPython's compiler makes a frozenset of three or more constants and copies that,
    /// and the set at run time is a copy again unless it `is_only_iterated`.
    pub(crate) fn set_display(&mut self, items: &[Value], is_constant: bool, is_only_iterated: bool) -> Flow<Value> {
        let mut set = self.set_of(items)?;
        if is_constant
            && (items.len() > 2 || is_only_iterated)
            && let Some(members) = self.read_table(&set, |table| table.layout().members())
        {
            set = self.set_of(&members)?;
            if !is_only_iterated {
                self.write_table(&set, |table| *table.layout_mut() = table.layout().copied());
            }
        }
        Ok(Value::Object(set))
    }

    fn set_of(&mut self, items: &[Value]) -> Flow<Ref> {
        let set = self.new_table(ClassId::SET);
        items.iter().try_for_each(|item| self.table_set(&set, item, &Value::None))?;
        Ok(set)
    }

    /// Adds the keys of a set or a dict to a set.
    pub(super) fn set_merge(&mut self, set: &Ref, source: &Ref) -> Flow<()> {
        let (old, new) = (self.read_table(set, Table::clone), self.read_table(source, Table::clone));
        if new.positions() == 0 || set.is(source) {
            return Ok(());
        }
        let is_fresh = old.positions() == 0 && matches!(old.layout(), Layout::Fresh);
        drop(old);
        if is_fresh && self.is_set(source) {
            let mut copy = new.clone();
            *copy.layout_mut() = new.layout().copied();
            self.write_table(set, |table| *table = copy);
            return Ok(());
        }
        let keys = self.hashed_keys(&new, self.is_set(source));
        match new.size() {
            Value::Int(size) if !new.layout().is_lost() => {
                self.change_layout(set, |slots| slots.reserve(size as usize));
            }
            _ => self.forget_layout(set),
        }
        for (present, key) in keys {
            self.when(present, |m| m.table_set(set, &key, &Value::None).map(|()| Value::None))?;
        }
        Ok(())
    }

    /// Removes and gives the member that CPython would. It is unbound when the set is empty or has lost its layout.
    pub(super) fn set_pop(&mut self, set: &Ref) -> Flow<Value> {
        let Some(member) = self.change_layout(set, Slots::choose_to_pop).flatten() else { return Ok(Value::Unbound) };
        self.table_pop(set, &member)?;
        Ok(member)
    }
}
