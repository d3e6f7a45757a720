//! Reads and writes the plain attributes of instances without the general protocol, which handles whatever is left.

use super::ClassId;
use crate::Machine;
use crate::collections::Found;
use crate::heap::Ref;
use crate::value::{Name, Value};

/// What a class has under a name.
enum Inherited {
    Nothing,
    Method(Value),
    /// A name in `__slots__`.
    Member,
}

impl Machine<'_> {
    /// An attribute that is in an instance's `__dict__` or slots, or is a plain method of its class.
    #[inline]
    pub(super) fn quick_attribute(&mut self, object: &Value, name: &Name) -> Option<Value> {
        let Value::Object(instance) = object else { return None };
        let class = self.class(instance.class());
        if class.traits?.hooks_get || instance.has_adopted() || matches!(class.layout, ClassId::SUPER | ClassId::MODULE)
        {
            return None;
        }
        let value = match self.inherited(instance, name)? {
            Inherited::Member => self.read(instance, |contents| contents.slot(name)),
            inherited => {
                let own = if class.has_dict {
                    self.read(instance, |contents| contents.attributes.get_name(name))
                } else {
                    Found::Nothing
                };
                match (own, inherited) {
                    (Found::Value(value), _) => value,
                    (Found::Nothing, Inherited::Method(function)) => {
                        return Some(Value::method(function, object.clone()));
                    }
                    _ => return None,
                }
            }
        };
        (!matches!(value, Value::Unbound | Value::Union(_))).then(|| self.resolve(value))
    }

    /// Stores an attribute that nothing in the class intercepts.
    #[inline]
    pub(super) fn quick_set_attribute(&mut self, object: &Value, name: &Name, value: &Value) -> Option<()> {
        let Value::Object(instance) = object else { return None };
        let class = self.class(instance.class());
        if class.traits?.hooks_set || instance.has_adopted() || class.layout != ClassId::OBJECT {
            return None;
        }
        match self.inherited(instance, name)? {
            Inherited::Member => self.set_slot(instance, name, value.clone()),
            Inherited::Nothing if class.has_dict => {
                let is_root = self.state.is_root();
                self.write(instance, |contents| contents.attributes.set_name(name, value.clone(), is_root))?;
            }
            _ => return None,
        }
        Some(())
    }

    #[inline]
    fn inherited(&self, instance: &Ref, name: &Name) -> Option<Inherited> {
        match self.remembered(instance.class(), name)? {
            Value::Unbound => Some(Inherited::Nothing),
            method @ Value::Function(function) if function.code.binds() => Some(Inherited::Method(method.clone())),
            Value::Object(member) if member.class() == ClassId::MEMBER => {
                let is_namesake = self
                    .read(member, |contents| contents.slot(&self.names.name))
                    .is_identical(&Value::Str(name.clone()));
                is_namesake.then_some(Inherited::Member)
            }
            _ => None,
        }
    }
}
