//! Reads and writes the plain attributes of instances without the general protocol, which handles whatever is left.

use std::cell::Cell;
use std::rc::Rc;

use super::ClassId;
use crate::Machine;
use crate::collections::Found;
use crate::heap::Ref;
use crate::value::{Name, Value};

/// What a class has under a name.
enum Inherited {
    /// Nothing that could come before an instance's own attribute.
    Nothing,
    Method(Value),
    /// A name in `__slots__`.
    Member,
}

impl Machine<'_> {
    /// An attribute that is in an instance's `__dict__` or slots, or is a plain method of its class.
    #[inline]
    pub(super) fn quick_attribute(&mut self, object: &Value, name: &Name) -> Option<Value> {
        let Value::Object(instance) = object else {
            return Some(Value::method(self.method_of_scalar(object, name)?, object.clone()));
        };
        let class = self.class(instance.class());
        if instance.class() == ClassId::MODULE && !instance.has_adopted() {
            return match self.read(instance, |contents| contents.attributes.get_name(name)) {
                Found::Value(value) if !matches!(value, Value::Union(_)) => Some(self.resolve(value)),
                _ => None,
            };
        }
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
                        return Some(Value::method(function, object.copy()));
                    }
                    _ => return None,
                }
            }
        };
        match value {
            Value::Unbound | Value::Union(_) => None,
            Value::Int(number) => Some(Value::Int(number)),
            value => Some(self.resolve(value)),
        }
    }

    /// The same for an attribute that the instance holds itself, at the position in `hint`.
    #[inline(always)]
    pub(crate) fn hinted_attribute(&self, object: &Value, name: &Name, hint: &Cell<u32>) -> Option<Value> {
        let Value::Object(instance) = object else { return None };
        let class = self.class(instance.class());
        if class.layout != ClassId::OBJECT || class.traits?.hooks_get || instance.has_adopted() || !class.has_dict {
            return None;
        }
        if !self.remembered(instance.class(), name)?.is_unbound() {
            return None;
        }
        self.read(
            instance,
            #[inline(always)]
            |contents| contents.attributes.fixed_near(name, hint),
        )
    }

    /// The function of the bound method that an attribute certainly is.
    #[inline]
    pub(crate) fn quick_method(&self, object: &Value, name: &Name) -> Option<Value> {
        let Value::Object(instance) = object else { return self.method_of_scalar(object, name) };
        let class = self.class(instance.class());
        if class.traits?.hooks_get || instance.has_adopted() || matches!(class.layout, ClassId::SUPER | ClassId::MODULE)
        {
            return None;
        }
        let Inherited::Method(function) = self.inherited(instance, name)? else { return None };
        let is_own =
            class.has_dict && !self.read(instance, |it| matches!(it.attributes.get_name(name), Found::Nothing));
        (!is_own).then_some(function)
    }

    #[inline]
    fn method_of_scalar(&self, object: &Value, name: &Name) -> Option<Value> {
        if !matches!(object, Value::Str(_) | Value::Bytes(_) | Value::Tuple(_) | Value::Int(_) | Value::Float(_)) {
            return None;
        }
        match self.remembered(self.class_of(object), name)? {
            method @ Value::Function(function) if function.code.binds() => Some(method.copy()),
            _ => None,
        }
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
            Inherited::Member => self.set_slot(instance, name, value.copy()),
            Inherited::Nothing if class.has_dict => {
                let is_root = self.state.is_root();
                self.write(instance, |contents| contents.attributes.set_name(name, value.copy(), is_root))?;
            }
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    fn inherited(&self, instance: &Ref, name: &Name) -> Option<Inherited> {
        match self.remembered(instance.class(), name)? {
            // A number or a text is no descriptor, so an instance's own attribute hides it.
            Value::Unbound | Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Str(_) => {
                Some(Inherited::Nothing)
            }
            method @ Value::Function(function) if function.code.binds() => Some(Inherited::Method(method.copy())),
            Value::Object(member) if member.class() == ClassId::MEMBER => {
                let is_namesake = |own: &Value| matches!(own, Value::Str(own) if Rc::ptr_eq(own, name));
                self.read(member, |it| it.find_slot(&self.names.name).is_some_and(is_namesake))
                    .then_some(Inherited::Member)
            }
            _ => None,
        }
    }
}
