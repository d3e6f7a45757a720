//! Calls classes and allocates their instances.

use std::rc::Rc;

use super::ClassId;
use crate::Machine;
use crate::code::Origin;
use crate::collections::Table;
use crate::flow::Flow;
use crate::heap::{Contents, Payload, Ref};
use crate::value::{Function, Name, Seq, Value};

impl Machine<'_> {
    pub(crate) fn call_class(&mut self, class: ClassId, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        let metaclass = self.class(class).metaclass;
        if metaclass == ClassId::TYPE {
            return self.instantiate(class, arguments, keywords);
        }
        let call = self.special(&Value::Class(class), &self.names.call.clone())?;
        self.call(&call, arguments, keywords)
    }

    /// `type.__call__`.
    pub(crate) fn instantiate(&mut self, class: ClassId, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        if class.is_known()
            && keywords.is_empty()
            && let Some(instance) = self.construct_known(class, arguments)
        {
            return instance;
        }
        if let Some(init) = self.plain_initializer(class) {
            let instance = Value::Object(self.allocate(class, Contents::default()));
            let result = self.call_function(&init, Some(&instance), arguments, keywords)?;
            return self.check_initialized(&result).map(|_| instance);
        }
        let names = self.names.clone();
        let new = self.override_of(class, &names.new)?;
        let construct = |m: &mut Self, new: Value| {
            let new = m.split(&new, |m, new| m.bind_descriptor(new, None, class))?;
            let (arguments, keywords) = m.share_of(&new, class, &names.init, arguments, keywords)?;
            m.call_on(&new, &Value::Class(class), arguments, keywords)
        };
        let instance = self.unless(new, Value::is_unbound, construct, |m| {
            if !arguments.is_empty() && m.override_of(class, &names.init)?.is_unbound() {
                return m.raise("TypeError", &format!("{}() takes no arguments", m.class(class).name));
            }
            let refusal = m.slot(&m.class(class).object.clone(), &names.abstract_);
            let allows = |value: &Value| matches!(value, Value::Unbound | Value::None);
            m.unless(
                refusal,
                allows,
                |m, message| m.raise_with("TypeError", &[message]),
                |m| m.new_object(class, Payload::Empty),
            )
        })?;
        self.split(&instance, |m, instance| {
            let actual = m.class_of(instance);
            let init = if m.is_subclass(actual, class) { m.override_of(actual, &names.init)? } else { Value::Unbound };
            m.unless(
                init,
                Value::is_unbound,
                |m, init| m.initialize(&init, instance, arguments, keywords),
                |_| Ok(Value::None),
            )?;
            Ok(instance.clone())
        })
    }

    /// The `__init__` of a class whose instances start as `object` makes them, if it is known to be one function.
    #[inline]
    fn plain_initializer(&self, id: ClassId) -> Option<Rc<Function>> {
        let class = self.class(id);
        let is_plain =
            class.layout == ClassId::OBJECT && class.traits.is_some_and(|it| !it.has_new && !it.has_finalizer);
        let Value::Function(init) = is_plain.then(|| self.remembered(id, &self.names.init))?? else { return None };
        let is_abstract =
            self.read(&class.object, |it| it.find_slot(&self.names.abstract_).is_some_and(|it| !it.is_unbound()));
        (!is_abstract && !init.code.source.is_builtin && init.code.binds()).then(|| init.clone())
    }

    /// The arguments that one step of a construction gets. A builtin one that takes no keywords ignores them, if a
    /// subclass has its own `other` step.
    fn share_of<'v>(
        &mut self,
        step: &Value,
        class: ClassId,
        other: &Name,
        arguments: &'v [Value],
        keywords: &'v [Name],
    ) -> Flow<(&'v [Value], &'v [Name])> {
        let takes_none = |function: &goto::Function| {
            let signature = function.signature;
            signature.positional == signature.positional_only && signature.keyword_only == 0 && !signature.var_keyword
        };
        let is_model = |step: &Value| matches!(step, Value::Function(it) if it.code.source.origin == Origin::Model);
        if !keywords.is_empty()
            && is_model(step)
            && matches!(step, Value::Function(function) if takes_none(function.code.function()))
        {
            let other = self.lookup(class, other)?;
            let other = self.split(&other, |m, other| m.bind_descriptor(other, None, class))?;
            if !is_model(&other) {
                return Ok((&arguments[..arguments.len() - keywords.len()], &[]));
            }
        }
        Ok((arguments, keywords))
    }

    fn initialize(&mut self, init: &Value, instance: &Value, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        let class = self.class_of(instance);
        let (arguments, keywords) = match self.class(class).layout {
            ClassId::LIST => self.share_of(init, class, &self.names.new.clone(), arguments, keywords)?,
            _ => (arguments, keywords),
        };
        let result = self.call_method(init, instance, arguments, keywords)?;
        self.check_initialized(&result)
    }

    #[inline]
    fn check_initialized(&mut self, result: &Value) -> Flow<Value> {
        self.split(result, |m, result| match result {
            Value::None => Ok(Value::None),
            _ => m.reject(&[result], &format!("__init__() should return None, not '{}'", m.class_name_of(result))),
        })
    }

    /// A class's attribute, or unbound where it is the one of `object`.
    pub(super) fn override_of(&mut self, class: ClassId, name: &Name) -> Flow<Value> {
        let (own, default) = (self.lookup(class, name)?, self.lookup(ClassId::OBJECT, name)?);
        if !matches!(own, Value::Union(_)) {
            return Ok(if own.is_identical(&default) { Value::Unbound } else { own });
        }
        let is_default = self.guard_of(&own, |value| value.is_identical(&default));
        Ok(self.choose(is_default, &Value::Unbound, &own))
    }

    /// The calls of the engine's own classes that need no model.
    fn construct_known(&mut self, class: ClassId, arguments: &[Value]) -> Option<Flow<Value>> {
        let is_int = |value: &Value| value.is_integer() && !value.is_bool();
        let with_slots = |m: &mut Self, slots: &[(&Name, &Value)]| {
            let slots = slots.iter().map(|&(name, value)| (name.clone(), value.clone())).collect();
            Ok(Value::Object(m.allocate(class, Contents { slots, ..Contents::default() })))
        };
        let names = self.names.clone();
        Some(match (class, arguments) {
            (ClassId::TYPE, [value]) => self.split(value, |m, value| {
                m.refuse_opaque(value)?;
                match m.class_of(value) {
                    ClassId::BUILTIN_FUNCTION | ClassId::METHOD | ClassId::PROPERTY if !m.is_in_model() => {
                        m.call_model("_builtins.members", "shown_class", std::slice::from_ref(value))
                    }
                    class => Ok(Value::Class(class)),
                }
            }),
            (ClassId::INT | ClassId::FLOAT | ClassId::STR | ClassId::BYTES, [value])
                if self.class_of(value) == class =>
            {
                Ok(value.clone())
            }
            (ClassId::BOOL, [value]) => self.truth(value).map(|truth| self.bool_value(truth)),
            (ClassId::TUPLE, [items]) => self.tuple_of(items),
            (ClassId::LIST, [items]) => self.collect_items(items).map(|items| self.new_shared_list(items)),
            (ClassId::LIST, []) => Ok(self.new_list(Seq::default())),
            (ClassId::DICT | ClassId::SET, []) => Ok(Value::Object(self.new_table(class))),
            (ClassId::RANGE, [stop]) if is_int(stop) => {
                Ok(self.new_span(class, &[Value::Int(0), stop.clone(), Value::Int(1)]))
            }
            (ClassId::RANGE, [start, stop]) if is_int(start) && is_int(stop) => {
                Ok(self.new_span(class, &[start.clone(), stop.clone(), Value::Int(1)]))
            }
            (ClassId::RANGE, [start, stop, Value::Int(step)]) if *step != 0 && is_int(start) && is_int(stop) => {
                Ok(self.new_span(class, arguments))
            }
            (ClassId::PROPERTY, [getter]) => {
                with_slots(self, &[(&names.fget, getter), (&names.fset, &Value::None), (&names.fdel, &Value::None)])
            }
            (ClassId::CLASSMETHOD | ClassId::STATICMETHOD, [function]) => with_slots(self, &[(&names.func, function)]),
            (ClassId::SUPER, [Value::Class(after), receiver]) => {
                let start = self.class_for_super(*after, receiver)?;
                with_slots(
                    self,
                    &[(&names.this_class, &arguments[0]), (&names.receiver, receiver), (&names.receiver_class, &start)],
                )
            }
            _ => return None,
        })
    }

    /// The class whose MRO `super(after, receiver)` follows, when that is the same on every input.
    fn class_for_super(&self, after: ClassId, receiver: &Value) -> Option<Value> {
        let start = |value: &Value| match value {
            Value::Class(class) if self.is_subclass(*class, after) => *class,
            _ => self.class_of(value),
        };
        let mut starts = receiver.alternatives().map(|(_, value)| start(value));
        let first = starts.next()?;
        (starts.all(|other| other == first) && self.is_subclass(first, after)).then_some(Value::Class(first))
    }

    /// An instance with a payload, or with the empty one that its layout calls for.
    pub(crate) fn new_object(&mut self, class: ClassId, payload: Payload) -> Flow<Value> {
        if self.traits(class).has_finalizer {
            return self.refuse_finalizer();
        }
        let payload = match (self.class(class).layout, payload) {
            (ClassId::LIST, Payload::Empty) => Payload::List(Rc::default()),
            (layout, Payload::Empty) if layout.is_table() => Payload::Table(Table::default()),
            (layout, Payload::Empty) if layout.is_boxed() || layout == ClassId::TYPE => {
                let (name, base) = (&self.class(class).name, &self.class(layout).name);
                return self.raise("TypeError", &format!("object.__new__({name}) is not safe, use {base}.__new__()"));
            }
            (_, payload) => payload,
        };
        Ok(Value::Object(self.allocate(class, Contents::of(payload))))
    }

    pub(crate) fn refuse_finalizer<T>(&mut self) -> Flow<T> {
        self.unsupported("`__del__`, which runs at a time that Python does not fix")
    }

    /// A tuple of the items of any iterable. Only a tuple gives itself.
    pub(crate) fn tuple_of(&mut self, iterable: &Value) -> Flow<Value> {
        let items = self.collect_items(iterable)?;
        let is_tuple = iterable.alternatives().all(|(_, value)| matches!(value, Value::Tuple(_)));
        Ok(Value::Tuple(if is_tuple { items } else { Rc::new(Rc::unwrap_or_clone(items)) }))
    }

    pub fn new_list(&mut self, items: Seq) -> Value {
        self.new_shared_list(Rc::new(items))
    }

    pub fn new_shared_list(&mut self, items: Rc<Seq>) -> Value {
        Value::Object(self.allocate(ClassId::LIST, Contents::of(Payload::List(items))))
    }

    /// An empty dict, set or frozenset.
    pub fn new_table(&mut self, class: ClassId) -> Ref {
        self.allocate(class, Contents::of(Payload::Table(Table::default())))
    }

    /// A range or a slice, from its start, stop and step.
    pub(crate) fn new_span(&mut self, class: ClassId, parts: &[Value]) -> Value {
        let names = [&self.names.range_start, &self.names.range_stop, &self.names.range_step];
        let slots = names.into_iter().cloned().zip(parts.iter().cloned()).collect();
        Value::Object(self.allocate(class, Contents { slots, ..Contents::default() }))
    }
}
