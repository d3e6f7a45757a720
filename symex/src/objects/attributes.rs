//! Reads and writes attributes: instance dicts, descriptors, hooks and `super`.

use std::rc::Rc;

use super::ClassId;
use crate::Machine;
use crate::code::Origin;
use crate::collections::Found;
use crate::flow::Flow;
use crate::heap::{Contents, Ref};
use crate::value::{Name, Value};

impl Machine<'_> {
    #[inline]
    pub fn get_attribute(&mut self, object: &Value, name: &Name) -> Flow<Value> {
        self.quick_attribute(object, name).map_or_else(|| self.get_any_attribute(object, name), Ok)
    }

    #[inline(never)]
    fn get_any_attribute(&mut self, object: &Value, name: &Name) -> Flow<Value> {
        let mark = self.thrown.raised.len();
        let result = self.split(object, |m, object| {
            let found = m.find_attribute(object, name)?;
            m.or_else(found, |m| m.raise_no_attribute(object, name))
        });
        self.name_the_missing(mark, "AttributeError", name, Some(object))?;
        result
    }

    /// The attribute, or unbound where reading it raises `AttributeError`.
    pub fn attribute_if_any(&mut self, object: &Value, name: &Name) -> Flow<Value> {
        let find = |m: &mut Self| m.split(object, |m, object| m.find_attribute(object, name));
        self.catch_named("AttributeError", find, |_, _| Ok(Value::Unbound))
    }

    pub(crate) fn raise_no_attribute<T>(&mut self, object: &Value, name: &Name) -> Flow<T> {
        let owner = match object {
            Value::Class(class) => format!("type object '{}'", self.class(*class).name),
            Value::Object(module) if module.class() == ClassId::MODULE => {
                format!("module '{}'", self.module_name(module))
            }
            _ => format!("'{}' object", self.class_name_of(object)),
        };
        self.raise("AttributeError", &format!("{owner} has no attribute '{name}'"))
    }

    /// The attribute of a value that is no union. Unbound where nothing has it; hooks and descriptors may raise.
    #[inline]
    fn find_attribute(&mut self, object: &Value, name: &Name) -> Flow<Value> {
        let class = self.class_of(object);
        if self.traits(class).hooks_get {
            self.find_through_hooks(object, class, name)
        } else {
            self.generic_find(object, name)
        }
    }

    fn find_through_hooks(&mut self, object: &Value, class: ClassId, name: &Name) -> Flow<Value> {
        if let (ClassId::MODULE, Value::Object(module)) = (class, object) {
            // Looking in the module first spares most runs the model of its class.
            let own = self.own_attribute(module, name)?;
            return self.or_else(own, |m| m.generic_find(object, name));
        }
        let (names, argument) = (self.names.clone(), [Value::Str(name.clone())]);
        let (getattribute, getattr) = (self.lookup(class, &names.getattribute)?, self.lookup(class, &names.getattr)?);
        let first = |m: &mut Self| {
            let is_generic = |hook: &Value| matches!(hook, Value::Native(_) | Value::Unbound);
            let call = |m: &mut Self, hook: Value| m.call_special(&hook, object, &argument);
            m.unless(getattribute.clone(), is_generic, call, |m| m.generic_find(object, name))
        };
        let with_fallback = |m: &mut Self, hook: Value| {
            let found = m.catch_named("AttributeError", first, |_, _| Ok(Value::Unbound))?;
            m.or_else(found, |m| m.call_special(&hook, object, &argument))
        };
        self.unless(getattr, Value::is_unbound, with_fallback, first)
    }

    /// `__getattribute__` of the builtin classes, giving unbound where there is no attribute.
    pub(crate) fn generic_find(&mut self, object: &Value, name: &Name) -> Flow<Value> {
        let class = self.class_of(object);
        if let Value::Object(proxy) = object
            && self.class(class).layout == ClassId::SUPER
            && !Rc::ptr_eq(name, &self.names.class)
        {
            let inherited = self.find_in_super(proxy, name)?;
            return self.or_else(inherited, |m| m.find_ordinary(object, class, name));
        }
        self.find_ordinary(object, class, name)
    }

    #[inline]
    fn find_ordinary(&mut self, object: &Value, class: ClassId, name: &Name) -> Flow<Value> {
        let inherited = self.lookup(class, name)?;
        self.split(&inherited, |m, inherited| {
            if m.overrides_instance(inherited)? {
                return m.bind_descriptor(inherited, Some(object), class);
            }
            let own = match object {
                Value::Class(own_class) => {
                    let found = m.lookup(*own_class, name)?;
                    m.split(&found, |m, found| m.bind_descriptor(found, None, *own_class))?
                }
                Value::Object(instance) if !instance.is_view() => m.own_attribute(instance, name)?,
                Value::Function(function) if let Some(holder) = m.function_holder(function) => {
                    m.own_attribute(&holder, name)?
                }
                _ => Value::Unbound,
            };
            m.or_else(own, |m| match object {
                Value::Object(module) if inherited.is_unbound() && m.class(class).layout == ClassId::MODULE => {
                    m.missing_module_attribute(module, name)
                }
                _ if inherited.is_unbound() => m.check_fields(class, name).map(|()| Value::Unbound),
                _ => m.bind_descriptor(inherited, Some(object), class),
            })
        })
    }

    fn find_in_super(&mut self, proxy: &Ref, name: &Name) -> Flow<Value> {
        let names = self.names.clone();
        let [after, receiver, start] =
            [&names.this_class, &names.receiver, &names.receiver_class].map(|slot| self.slot(proxy, slot));
        self.split(&after, |m, after| {
            m.split(&start, |m, start| {
                let (&Value::Class(after), &Value::Class(start)) = (after, start) else { return Ok(Value::Unbound) };
                let mro = m.class(start).mro.clone();
                let rest = mro.iter().position(|&class| class == after).map_or(mro.len(), |index| index + 1);
                let (found, _) = m.search(&mro[rest..], name)?;
                let is_class = |value: &Value| matches!(value, Value::Class(class) if *class == start);
                let bind = |m: &mut Self, instance: Option<&Value>| {
                    m.split(&found, |m, found| m.bind_descriptor(found, instance, start))
                };
                m.unless(receiver.clone(), is_class, |m, instance| bind(m, Some(&instance)), |m| bind(m, None))
            })
        })
    }

    /// The entry in an object's own `__dict__`, or unbound.
    #[inline]
    pub(crate) fn own_attribute(&mut self, object: &Ref, name: &Name) -> Flow<Value> {
        if object.has_adopted() {
            return self.in_namespace(object, |m, dict| m.table_get(dict, &Value::Str(name.clone())));
        }
        match self.read(object, |contents| contents.attributes.get_name(name)) {
            // The entries of a `__dict__` are not attributes of the dict itself.
            Found::Value(_) | Found::Unsure if object.is_attributes() => Ok(Value::Unbound),
            Found::Value(value) => Ok(self.resolve(value)),
            Found::Nothing => Ok(Value::Unbound),
            Found::Unsure => self.table_get(&object.attributes(), &Value::Str(name.clone())),
        }
    }

    fn in_namespace(&mut self, object: &Ref, mut action: impl FnMut(&mut Self, &Ref) -> Flow<Value>) -> Flow<Value> {
        let namespace = self.namespace(object);
        self.split(&namespace, |m, dict| match dict {
            Value::Object(dict) => action(m, dict),
            _ => m.misused("an attribute", dict),
        })
    }

    /// Whether a class's attribute is a data descriptor that can be read.
    #[inline]
    fn overrides_instance(&mut self, attribute: &Value) -> Flow<bool> {
        match attribute {
            Value::Object(descriptor) if descriptor.class().is_known() => Ok(self.is_data_descriptor(attribute)?),
            Value::Object(descriptor) => Ok(self.is_data_descriptor(attribute)?
                && !self.lookup(descriptor.class(), &self.names.get.clone())?.is_unbound()),
            _ => Ok(false),
        }
    }

    fn is_data_descriptor(&mut self, attribute: &Value) -> Flow<bool> {
        let class = self.class_of(attribute);
        if class.is_known() {
            return Ok(matches!(class, ClassId::MEMBER | ClassId::GETSET | ClassId::PROPERTY));
        }
        let names = self.names.clone();
        Ok(!self.lookup(class, &names.set)?.is_unbound() || !self.lookup(class, &names.delete)?.is_unbound())
    }

    /// What a class's attribute, which is no union, gives when it is read from an instance or from the class.
    pub(crate) fn bind_descriptor(
        &mut self,
        attribute: &Value,
        instance: Option<&Value>,
        owner: ClassId,
    ) -> Flow<Value> {
        let descriptor = match (attribute, instance) {
            (Value::Function(function), Some(instance)) if function.code.binds() => {
                return Ok(Value::method(attribute.clone(), instance.clone()));
            }
            (Value::Native(native), _) if native.is_gap() => return self.unsupported(native.name),
            (Value::Native(native), Some(instance)) if native.binds => {
                return Ok(Value::method(attribute.clone(), instance.clone()));
            }
            (Value::Object(descriptor), _) => descriptor,
            _ => return Ok(self.resolve(attribute.clone())),
        };
        let names = self.names.clone();
        match (descriptor.class(), instance) {
            (ClassId::STATICMETHOD, _) => Ok(self.slot(descriptor, &names.func)),
            (ClassId::CLASSMETHOD, _) => Ok(Value::method(self.slot(descriptor, &names.func), Value::Class(owner))),
            (ClassId::MEMBER, Some(instance)) => {
                let name = self.member_name(descriptor);
                let value = self.split(instance, |m, instance| Ok(m.slot_of(instance, &name)))?;
                self.or_else(value, |m| m.split(instance, |m, instance| m.raise_no_attribute(instance, &name)))
            }
            (ClassId::PROPERTY, Some(instance)) => {
                let getter = self.slot(descriptor, &names.fget);
                self.call_accessor(descriptor, getter, "getter", std::slice::from_ref(instance))
            }
            (ClassId::GETSET, Some(Value::Object(_))) => {
                let name = self.member_name(descriptor);
                let builtin = self.lookup(ClassId::OBJECT, &name)?;
                self.bind_descriptor(&builtin, instance, owner)
            }
            (class, _) if class.is_known() && class != ClassId::GETSET => Ok(attribute.clone()),
            (class, _) => {
                let (get, arguments) =
                    (self.lookup(class, &names.get)?, [instance.cloned().unwrap_or(Value::None), Value::Class(owner)]);
                self.unless(
                    get,
                    Value::is_unbound,
                    |m, get| m.call_special(&get, attribute, &arguments),
                    |_| Ok(attribute.clone()),
                )
            }
        }
    }

    fn member_name(&mut self, descriptor: &Ref) -> Name {
        match self.read(descriptor, |contents| contents.slot(&self.names.name)) {
            Value::Str(name) => name,
            _ => self.names.name.clone(),
        }
    }

    fn call_accessor(&mut self, property: &Ref, accessor: Value, role: &str, arguments: &[Value]) -> Flow<Value> {
        let is_absent = |value: &Value| matches!(value, Value::None | Value::Unbound);
        let refuse = |m: &mut Self| {
            let arguments = [Value::Object(property.clone()), arguments[0].clone(), Value::str(role)];
            m.call_model("_builtins.descriptors", "refuse_access", &arguments)
        };
        self.unless(accessor, is_absent, |m, accessor| m.call(&accessor, arguments, &[]), refuse)
    }

    /// A special method of a value's class, bound to the value. Unbound where there is none.
    pub fn special(&mut self, value: &Value, name: &Name) -> Flow<Value> {
        self.split(value, |m, value| {
            let class = m.class_of(value);
            let found = m.lookup(class, name)?;
            m.split(&found, |m, found| m.bind_descriptor(found, Some(value), class))
        })
    }

    /// Calls what a lookup in the receiver's class has found.
    pub fn call_special(&mut self, method: &Value, receiver: &Value, arguments: &[Value]) -> Flow<Value> {
        self.call_method(method, receiver, arguments, &[])
    }

    pub(super) fn call_method(
        &mut self,
        method: &Value,
        receiver: &Value,
        arguments: &[Value],
        keywords: &[Name],
    ) -> Flow<Value> {
        self.split(method, |m, method| match method {
            Value::Function(function) if function.code.binds() => m.call_on(method, receiver, arguments, keywords),
            _ => {
                let bound = m.bind_descriptor(method, Some(receiver), m.class_of(receiver))?;
                m.call(&bound, arguments, keywords)
            }
        })
    }

    /// The holder that a function has been given, unless a rewind has taken it back.
    #[inline]
    pub(crate) fn function_holder(&self, function: &crate::value::Function) -> Option<Ref> {
        let holder = function.object.borrow();
        holder.as_ref().filter(|(epoch, _)| self.world.journal.is_current(*epoch)).map(|(_, holder)| holder.clone())
    }

    /// The object that holds a value's attributes and slots.
    pub(crate) fn holder(&mut self, value: &Value) -> Option<Ref> {
        match value {
            Value::Object(object) => Some(object.clone()),
            Value::Class(class) => Some(self.class(*class).object.clone()),
            Value::Function(function) => self.function_holder(function).or_else(|| {
                let holder = self.world.allocator.shared(ClassId::FUNCTION, Contents::default());
                function.object.replace(Some((self.world.journal.epoch(), holder.clone())));
                Some(holder)
            }),
            _ => None,
        }
    }

    /// A slot of any value that is no union, or unbound.
    pub(crate) fn slot_of(&mut self, value: &Value, name: &Name) -> Value {
        match value {
            Value::Object(object) => self.slot(object, name),
            Value::Method(method) if Rc::ptr_eq(name, &self.names.func) => method.function.clone(),
            Value::Method(method) if Rc::ptr_eq(name, &self.names.receiver) => method.receiver.clone(),
            _ => self.holder(value).map_or(Value::Unbound, |holder| self.slot(&holder, name)),
        }
    }

    /// Writes an attribute, or with no value deletes it.
    pub fn set_attribute(&mut self, object: &Value, name: &Name, value: Option<&Value>) -> Flow<()> {
        if value.and_then(|value| self.quick_set_attribute(object, name, value)).is_some() {
            return Ok(());
        }
        let set = |m: &mut Self, object: &Value| {
            let class = m.class_of(object);
            if !m.traits(class).hooks_set {
                return m.generic_set(object, name, value);
            }
            let hook = if value.is_some() { m.names.setattr.clone() } else { m.names.delattr.clone() };
            let (hook, arguments): (_, Vec<_>) =
                (m.lookup(class, &hook)?, [Value::Str(name.clone())].into_iter().chain(value.cloned()).collect());
            m.call_special(&hook, object, &arguments)
        };
        self.split(object, set).map(drop)
    }

    /// `__setattr__` and `__delattr__` of the builtin classes.
    pub(crate) fn generic_set(&mut self, object: &Value, name: &Name, value: Option<&Value>) -> Flow<Value> {
        if let Value::Class(class) = object
            && self.is_immutable(*class)
            && !self.is_in_model()
        {
            return self.raise(
                "TypeError",
                &format!("cannot set '{name}' attribute of immutable type '{}'", self.class(*class).name),
            );
        }
        if self.class_of(object) == ClassId::MODULE
            && name.points == self.names.super_name.points
            && !matches!(value, None | Some(Value::Class(ClassId::SUPER)))
        {
            // A bare `super()` has been compiled to pass the two arguments that only the builtin finds by itself.
            return self.unsupported("replacing `super` in a module");
        }
        let inherited = self.lookup(self.class_of(object), name)?;
        self.split(&inherited, |m, inherited| match inherited {
            Value::Native(native) if native.is_gap() && !m.is_in_model() && !matches!(object, Value::Class(_)) => {
                m.unsupported(native.name)
            }
            Value::Object(descriptor) if m.is_data_descriptor(inherited)? => m.set_through(descriptor, object, value),
            _ => m.set_own(object, name, value, inherited).map(|()| Value::None),
        })
    }

    fn set_through(&mut self, descriptor: &Ref, object: &Value, value: Option<&Value>) -> Flow<Value> {
        let names = self.names.clone();
        if descriptor.class() == ClassId::MEMBER {
            let member = self.member_name(descriptor);
            if value.is_none() {
                let old = self.slot_of(object, &member);
                self.or_else(old, |m| m.raise("AttributeError", &member.to_string()))?;
            }
            let Some(holder) = self.holder(object) else { return self.raise("AttributeError", "readonly attribute") };
            self.set_slot(&holder, &member, value.cloned().unwrap_or_default());
            return Ok(Value::None);
        }
        let arguments: Vec<_> = [object].into_iter().chain(value).cloned().collect();
        let (accessor, role, method) =
            if value.is_some() { (&names.fset, "setter", &names.set) } else { (&names.fdel, "deleter", &names.delete) };
        if descriptor.class() == ClassId::PROPERTY {
            let accessor = self.slot(descriptor, accessor);
            return self.call_accessor(descriptor, accessor, role, &arguments);
        }
        let found = self.lookup(descriptor.class(), method)?;
        let call = |m: &mut Self, found: Value| m.call_special(&found, &Value::Object(descriptor.clone()), &arguments);
        self.unless(found, Value::is_unbound, call, |m| m.raise("AttributeError", &method.to_string()))
    }

    pub(crate) fn set_own(
        &mut self,
        object: &Value,
        name: &Name,
        value: Option<&Value>,
        inherited: &Value,
    ) -> Flow<()> {
        let class = self.class_of(object);
        let Some(holder) = self.class(class).has_dict.then(|| self.holder(object)).flatten() else {
            let complaint = match inherited {
                Value::Unbound => format!("has no attribute '{name}' and no __dict__ for setting new attributes"),
                _ => format!("attribute '{name}' is read-only"),
            };
            return self.raise("AttributeError", &format!("'{}' object {complaint}", self.class(class).name));
        };
        if holder.has_adopted() {
            let key = Value::Str(name.clone());
            let change = |m: &mut Self, dict: &Ref| match value {
                Some(value) => m.table_set(dict, &key, value).map(|()| Value::None),
                None => m.table_pop(dict, &key).and_then(|old| m.or_else(old, |m| m.raise_no_attribute(object, name))),
            };
            return self.in_namespace(&holder, change).map(drop);
        }
        if let Value::Class(class) = object {
            if Rc::ptr_eq(name, &self.names.del) && value.is_some() && self.class(*class).origin == Origin::User {
                return self.refuse_finalizer();
            }
            self.note_class_write(*class);
            if let Some(Value::Function(function)) = value
                && self.is_in_model()
            {
                self.mark_method(&function.code);
            }
        }
        let Some(value) = value else {
            let old = self.table_pop(&holder.attributes(), &Value::Str(name.clone()))?;
            return self.or_else(old, |m| m.raise_no_attribute(object, name)).map(drop);
        };
        let is_root = self.state.is_root();
        match self.write(&holder, |contents| contents.attributes.set_name(name, value.clone(), is_root)) {
            Some(()) => Ok(()),
            None => self.table_set(&holder.attributes(), &Value::Str(name.clone()), value),
        }
    }
}
