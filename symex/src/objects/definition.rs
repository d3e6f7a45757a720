//! Makes classes: the `class` statement and `type.__new__`.

use std::rc::Rc;

use goto::FunctionKind;
use opmodels::cpython::Counterpart;

use super::classes::{Class, ClassId, class_slots};
use crate::Machine;
use crate::code::Origin;
use crate::collections::{Found, Table};
use crate::flow::Flow;
use crate::heap::{Contents, Ref};
use crate::value::{Name, Text, Value};

impl Machine<'_> {
    /// Carries out a `class` statement, given its body, its name and its bases.
    pub(crate) fn build_class(&mut self, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        let plain = |base: &Value| match base {
            Value::Class(base) if self.class(*base).metaclass == ClassId::TYPE => Some(*base),
            _ => None,
        };
        let bases: Option<Vec<_>> = arguments[2..].iter().map(plain).collect();
        let (Value::Function(body), Value::Str(name), Some(bases), []) =
            (&arguments[0], &arguments[1], bases, keywords)
        else {
            let general = self.world.interner.name("build_class");
            let general = self.model_global("_runtime", &general)?;
            return self.call(&general, arguments, keywords);
        };
        let namespace = self.new_table(ClassId::DICT);
        self.call(&arguments[0], &[Value::Object(namespace.clone())], &[])?;
        let source = &body.code.source;
        let class = self.new_class(ClassId::TYPE, name, bases, &namespace, (source.origin, source.is_builtin))?;
        if !source.is_builtin && self.has_creation_hooks(class)? {
            let keywords = Value::Object(self.new_table(ClassId::DICT));
            self.call_model("_builtins.classes", "finish_class", &[Value::Class(class), keywords])?;
        }
        Ok(Value::Class(class))
    }

    /// Whether a base may define `__init_subclass__`, or an attribute `__set_name__`.
    fn has_creation_hooks(&mut self, id: ClassId) -> Flow<bool> {
        let names = self.names.clone();
        let bases: Vec<_> =
            self.class(id).mro[1..].iter().copied().filter(|&base| !self.class(base).is_builtin).collect();
        if !self.search(&bases, &names.init_subclass)?.0.is_unbound() {
            return Ok(true);
        }
        let table = self.read(&self.class(id).object, |contents| contents.attributes.clone());
        for (_, value) in table.entries().flat_map(|entry| entry.value.alternatives()) {
            let class = self.class_of(value);
            if !class.is_known() && !self.lookup(class, &names.set_name)?.is_unbound() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `maker` is the origin of the code that defines the class, and whether that is part of `_builtins`.
    pub(crate) fn new_class(
        &mut self,
        metaclass: ClassId,
        name: &Name,
        mut bases: Vec<ClassId>,
        namespace: &Ref,
        maker: (Origin, bool),
    ) -> Flow<ClassId> {
        let (origin, is_builtin) = maker;
        let (names, text) = (self.names.clone(), name.to_string());
        let mut table = self.read_table(namespace, Table::clone);
        let cell = self.take_name(&mut table, &names.class_cell, |_| true)?;
        let qualname = self.take_name(&mut table, &names.qualname, |value| !is_builtin || value.is_str())?;
        let counterpart = self.counterpart_of(&text, &table, is_builtin);
        let mut members = self.declare_members(&mut table, &text, is_builtin)?;
        if !qualname.is_unbound() && !self.is_subclass(self.class_of(&qualname), ClassId::STR) {
            let complaint = format!("type __qualname__ must be a str, not {}", self.class_name_of(&qualname));
            return self.reject(&[&qualname], &complaint);
        }
        if !cell.is_unbound() && self.class_of(&cell) != ClassId::CELL {
            let complaint =
                format!("__classcell__ must be a nonlocal cell, not <class '{}'>", self.class_name_of(&cell));
            return self.reject(&[&cell], &complaint);
        }
        if origin != Origin::Model && !is_builtin && !self.is_loading_model() {
            self.declare_extras(&mut table, &bases, &mut members)?;
        }
        self.complete_namespace(&mut table, origin, is_builtin)?;

        let id = match ClassId::known(&text).filter(|_| is_builtin) {
            Some(id) => self.fill_known_class(id, table, counterpart),
            None => {
                if bases.is_empty() {
                    bases.push(ClassId::OBJECT);
                }
                let id = self.world.classes.next_id();
                let (layout, mro) = (self.common_layout(&bases)?, self.linearize(id, &bases)?);
                let qualname = if qualname.is_unbound() { Value::Str(name.clone()) } else { qualname };
                let slots = class_slots(&names, Value::Str(name.clone()), qualname, &bases, &mro, is_builtin);
                let contents = Contents { attributes: table, slots, ..Contents::default() };
                let has_dict = members.allows_dict || bases.iter().any(|&base| self.class(base).has_dict);
                let object = self.world.allocator.shared(metaclass, contents);
                let is_conditional = !self.state.is_root() && self.calls.frames.iter().any(|frame| frame.is_divided);
                let (name, mro) = (text.into(), mro.into());
                self.world.classes.add(Class {
                    name,
                    object,
                    metaclass,
                    bases,
                    mro,
                    layout,
                    has_dict,
                    is_builtin,
                    origin,
                    counterpart,
                    is_conditional,
                    is_filled: true,
                    writes: 0,
                    traits: None,
                });
                id
            }
        };
        for descriptor in &members.descriptors {
            self.set_slot(descriptor, &names.owner_class, Value::Class(id));
        }
        if !cell.is_unbound() {
            self.store_cell(&cell, &Value::Class(id))?;
        }
        Ok(id)
    }

    /// The class of CPython's that a new one stands for, if the body of one of our models is defining it.
    fn counterpart_of(&mut self, name: &str, namespace: &Table, is_builtin: bool) -> Option<Counterpart> {
        if is_builtin {
            return Counterpart::find("builtins", name);
        }
        match namespace.get_name(&self.world.interner.name("__module__")) {
            Found::Value(Value::Str(module)) if self.is_loading_model() => Counterpart::find(&module.to_string(), name),
            _ => None,
        }
    }

    fn is_loading_model(&self) -> bool {
        let mut ours = self.calls.frames.iter().rev().take_while(|frame| frame.body.source.is_ours());
        ours.any(|frame| frame.body.function().kind == FunctionKind::Module)
    }

    fn fill_known_class(&mut self, id: ClassId, table: Table, counterpart: Option<Counterpart>) -> ClassId {
        for entry in table.entries() {
            if let Value::Function(function) = &entry.value {
                function.code.owner.set(Some(id));
            }
        }
        self.write(&self.class(id).object.clone(), |contents| contents.attributes = table);
        let class = self.world.classes.get_mut(id);
        (class.is_filled, class.counterpart) = (true, counterpart);
        id
    }

    fn name_in(&mut self, table: &Table, name: &Name) -> Flow<Value> {
        match table.get_name(name) {
            Found::Value(value) => Ok(value),
            Found::Nothing => Ok(Value::Unbound),
            Found::Unsure => self.unsupported("a class whose definition depends on the input"),
        }
    }

    /// Removes a name from a namespace if `test` accepts its value.
    fn take_name(&mut self, table: &mut Table, name: &Name, test: impl Fn(&Value) -> bool) -> Flow<Value> {
        let value = self.name_in(table, name)?;
        if value.is_unbound() || !test(&value) {
            return Ok(Value::Unbound);
        }
        table.remove_name(name);
        Ok(value)
    }

    /// Adds a descriptor for each name in `__slots__`.
    fn declare_members(&mut self, table: &mut Table, class: &str, is_builtin: bool) -> Flow<Members> {
        let names = self.names.clone();
        let declared = if is_builtin {
            self.take_name(table, &names.slots, |_| true)?
        } else {
            self.name_in(table, &names.slots)?
        };
        let declared = match declared {
            Value::Unbound => return Ok(Members { allows_dict: true, allows_weakref: true, descriptors: Vec::new() }),
            Value::Str(_) => vec![declared],
            _ => self.collect_items(&declared)?.items.clone(),
        };
        let mut members = Members { allows_dict: false, allows_weakref: false, descriptors: Vec::new() };
        for member in declared {
            let Value::Str(member) = self.exact(&member) else {
                return self.raise("TypeError", "__slots__ items must be strings");
            };
            let (text, prefix) = (member.to_string(), class.trim_start_matches('_'));
            members.allows_dict |= text == "__dict__";
            members.allows_weakref |= text == "__weakref__";
            if text == "__dict__" || text == "__weakref__" {
                continue;
            }
            let is_private = text.starts_with("__") && !text.ends_with("__") && !prefix.is_empty();
            let member =
                self.world.interner.intern(&if is_private { Text::of(&format!("_{prefix}{text}")) } else { member });
            if !self.name_in(table, &member)?.is_unbound() {
                return self.raise("ValueError", &format!("'{member}' in __slots__ conflicts with class variable"));
            }
            let descriptor = self.shared_with_slot(ClassId::MEMBER, &names.name, Value::Str(member.clone()));
            members.descriptors.extend(self.holder(&descriptor));
            table.set_name(&member, descriptor, false);
        }
        Ok(members)
    }

    /// Adds the descriptors `__dict__` and `__weakref__`, unless the base that decides the layout has that storage.
    fn declare_extras(&mut self, table: &mut Table, bases: &[ClassId], members: &mut Members) -> Flow<()> {
        let names = self.names.clone();
        let solid = bases.iter().find(|&&base| self.class(base).layout != ClassId::OBJECT);
        let base = self.class(solid.or(bases.first()).copied().unwrap_or(ClassId::OBJECT));
        let gives_weakref = |&ancestor: &ClassId| {
            let class = self.class(ancestor);
            let declared = self.read(&class.object, |it| it.attributes.get_name(&names.weakref));
            !class.is_builtin && (class.has_dict || !matches!(declared, Found::Nothing))
        };
        // Instances of these either vary in size, and so cannot have weak references, or have them already.
        let settled = [
            ClassId::INT,
            ClassId::BYTES,
            ClassId::TUPLE,
            ClassId::SET,
            ClassId::FROZENSET,
            ClassId::TYPE,
            ClassId::MODULE,
        ];
        let adds_weakref =
            members.allows_weakref && !settled.contains(&base.layout) && !base.mro.iter().any(gives_weakref);
        for (name, is_added) in [(&names.dict, members.allows_dict && !base.has_dict), (&names.weakref, adds_weakref)] {
            if is_added && self.name_in(table, name)?.is_unbound() {
                let descriptor = self.shared_with_slot(ClassId::GETSET, &names.name, Value::Str(name.clone()));
                members.descriptors.extend(self.holder(&descriptor));
                table.set_name(name, descriptor, false);
            }
        }
        Ok(())
    }

    fn shared_with_slot(&mut self, class: ClassId, slot: &Name, value: Value) -> Value {
        Value::Object(
            self.world.allocator.shared(class, Contents { slots: vec![(slot.clone(), value)], ..Contents::default() }),
        )
    }

    /// Makes the changes that `type.__new__` makes to every namespace.
    fn complete_namespace(&mut self, table: &mut Table, origin: Origin, is_builtin: bool) -> Flow<()> {
        let names = self.names.clone();
        if origin == Origin::Model {
            for entry in table.entries() {
                if let Value::Function(function) = &entry.value {
                    self.mark_method(&function.code);
                }
            }
        }
        if !is_builtin {
            // This is all that `property.__set_name__` does.
            for entry in table.entries() {
                if let Value::Object(property) = &entry.value
                    && property.class() == ClassId::PROPERTY
                {
                    self.set_slot(property, &names.plain_name, entry.key.clone());
                }
            }
        } else {
            for name in ["__module__", "__firstlineno__", "__static_attributes__"] {
                let name = self.world.interner.name(name);
                self.take_name(table, &name, |value| !matches!(value, Value::Object(_)))?;
            }
        }
        let implicit = [
            (&names.new, ClassId::STATICMETHOD),
            (&names.init_subclass, ClassId::CLASSMETHOD),
            (&names.class_getitem, ClassId::CLASSMETHOD),
        ];
        for (name, wrapper) in implicit {
            if let function @ Value::Function(_) = self.name_in(table, name)? {
                let wrapped = self.shared_with_slot(wrapper, &names.func, function);
                table.set_name(name, wrapped, false);
            }
        }
        if self.name_in(table, &names.doc)?.is_unbound() {
            table.set_name(&names.doc, Value::None, false);
        }
        if !self.name_in(table, &names.eq)?.is_unbound() && self.name_in(table, &names.hash)?.is_unbound() {
            table.set_name(&names.hash, Value::None, false);
        }
        Ok(())
    }

    fn common_layout(&mut self, bases: &[ClassId]) -> Flow<ClassId> {
        let mut common = ClassId::OBJECT;
        for (index, &base) in bases.iter().enumerate() {
            let (name, layout) = (self.class(base).name.clone(), self.class(base).layout);
            if base.is_final()
                || (self.class(base).counterpart.is_some_and(|it| it.is_final) && !self.is_loading_model())
            {
                return self.raise("TypeError", &format!("type '{name}' is not an acceptable base type"));
            }
            if bases[..index].contains(&base) {
                return self.raise("TypeError", &format!("duplicate base class {name}"));
            }
            if common == ClassId::OBJECT {
                common = layout;
            } else if layout != ClassId::OBJECT && layout != common {
                return self.raise("TypeError", "multiple bases have instance lay-out conflict");
            }
        }
        Ok(common)
    }

    /// The C3 linearization of a class with these bases.
    fn linearize(&mut self, id: ClassId, bases: &[ClassId]) -> Flow<Vec<ClassId>> {
        let inherited: Vec<Rc<[ClassId]>> = bases.iter().map(|&base| self.class(base).mro.clone()).collect();
        let mut orders: Vec<&[ClassId]> = inherited.iter().map(|mro| &**mro).chain([bases]).collect();
        let mut mro = vec![id];
        while !orders.is_empty() {
            let is_free = |head: &ClassId| orders.iter().all(|order| !order[1..].contains(head));
            let Some(next) = orders.iter().map(|order| order[0]).find(is_free) else {
                let mut heads = Vec::new();
                for order in &orders {
                    let name = self.class(order[0]).name.clone();
                    heads.extend((!heads.contains(&name)).then_some(name));
                }
                let message =
                    format!("Cannot create a consistent method resolution order (MRO) for bases {}", heads.join(", "));
                return self.raise("TypeError", &message);
            };
            mro.push(next);
            orders.iter_mut().for_each(|order| *order = order.strip_prefix(&[next]).unwrap_or(order));
            orders.retain(|order| !order.is_empty());
        }
        Ok(mro)
    }
}

struct Members {
    allows_dict: bool,
    allows_weakref: bool,
    descriptors: Vec<Ref>,
}
