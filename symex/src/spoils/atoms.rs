//! The abstract values of [`Effects`], and what can happen to the objects that they stand for.
//!
//! Only objects that exist already are tracked. Anything else is [`Atom::Other`]: a scalar, a new object, or one that
//! has been *given away*. An object is given away when it is stored, or passed to code that is not known, and all that
//! could then be done to it is taken as done. So nothing that happens to `Other` matters.

use std::rc::Rc;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::calls::Arguments;
use super::{Effects, summaries};
use crate::code::Origin;
use crate::collections::Found;
use crate::heap::{Payload, Ref};
use crate::objects::ClassId;
use crate::value::{Name, Value};

/// A container with more objects than this in it gives them away when one is taken.
const MOST_TRACKED: usize = 48;

#[derive(Clone)]
pub(super) enum Atom {
    Other,
    Is(Value),
    /// A new container that may hold the value, at any depth.
    Holds(Value),
    /// A new instance.
    New(ClassId),
    /// A function, or the class `super`, with its receiver.
    Bound(Value, AtomId),
}

pub(super) struct Members {
    pub all: Vec<(String, Value)>,
    /// The special methods that may run when an instance is only an operand.
    pub consulted: Vec<Value>,
}

pub(super) type AtomId = u32;
/// Sorted.
pub(super) type Set = SmallVec<[AtomId; 4]>;
pub(super) const OTHER: AtomId = 0;
/// The `Other` that is a placeholder, or comes from one.
pub(super) const UNANALYSED: AtomId = 1;

pub(super) fn just(atom: AtomId) -> Set {
    Set::from_slice(&[atom])
}

/// Tells whether `set` has grown.
pub(super) fn join(set: &mut Set, more: &[AtomId]) -> bool {
    let before = set.len();
    for atom in more {
        if let Err(position) = set.binary_search(atom) {
            set.insert(position, *atom);
        }
    }
    set.len() > before
}

pub(super) type Key = (u8, u64);

pub(super) fn key_of(value: &Value) -> Key {
    match value {
        Value::Object(object) => (0, object.identity()),
        Value::Class(class) => (1, class.index() as u64),
        Value::Function(function) => (2, Rc::as_ptr(function) as u64),
        Value::Method(method) => (3, Rc::as_ptr(method) as u64),
        Value::Native(native) => (4, std::ptr::from_ref(*native) as u64),
        Value::Str(text) => (5, Rc::as_ptr(text) as u64),
        _ => unreachable!("only values with an identity are tracked"),
    }
}

/// Collects the values with an identity that an immutable value is made of.
fn leaves(value: &Value, found: &mut Vec<Value>) {
    match value {
        Value::Tuple(seq) => seq.items.iter().for_each(|item| leaves(item, found)),
        Value::Union(_) => value.alternatives().for_each(|(_, value)| leaves(value, found)),
        Value::Object(_) | Value::Class(_) | Value::Function(_) | Value::Method(_) => found.push(value.clone()),
        _ => {}
    }
}

impl Effects<'_, '_> {
    pub(super) fn intern(&mut self, atom: Atom) -> AtomId {
        let key = match &atom {
            Atom::Other => return OTHER,
            Atom::Is(value) => (0, key_of(value), 0),
            Atom::Holds(value) => (1, key_of(value), 0),
            Atom::New(class) => (2, key_of(&Value::Class(*class)), 0),
            Atom::Bound(function, receiver) => (3, key_of(function), *receiver),
        };
        *self.ids.entry(key).or_insert_with(|| {
            self.atoms.push(atom);
            self.atoms.len() as AtomId - 1
        })
    }

    pub(super) fn atom(&self, id: AtomId) -> Atom {
        self.atoms[id as usize].clone()
    }

    pub(super) fn abstraction(&mut self, value: &Value) -> Set {
        let mut set = Set::new();
        for (_, value) in value.alternatives() {
            let more = match value {
                Value::Unbound => continue,
                Value::Object(object) if self.is_placeholder(object) => just(UNANALYSED),
                Value::Method(method) if matches!(method.function, Value::Function(_) | Value::Native(_)) => {
                    let receivers = self.abstraction(&method.receiver);
                    self.bind(&method.function, &receivers)
                }
                Value::Tuple(_) | Value::Method(_) => {
                    let mut found = Vec::new();
                    match value {
                        Value::Method(it) => [&it.function, &it.receiver].iter().for_each(|it| leaves(it, &mut found)),
                        _ => leaves(value, &mut found),
                    }
                    self.tracked(&found, Atom::Holds)
                }
                Value::Object(_) | Value::Class(_) | Value::Function(_) | Value::Native(_) | Value::Str(_) => {
                    just(self.intern(Atom::Is(value.clone())))
                }
                _ => just(OTHER),
            };
            join(&mut set, &more);
        }
        set
    }

    pub(super) fn bind(&mut self, function: &Value, receivers: &[AtomId]) -> Set {
        let mut set = Set::new();
        for &receiver in receivers {
            join(&mut set, &[self.intern(Atom::Bound(function.clone(), receiver))]);
        }
        set
    }

    /// Any of the values, as `kind` makes atoms of them, or anything untracked.
    pub(super) fn tracked(&mut self, values: &[Value], kind: fn(Value) -> Atom) -> Set {
        let mut set = just(OTHER);
        for value in values {
            if matches!(value, Value::Object(object) if self.is_placeholder(object)) {
                continue;
            }
            let more = match kind(value.clone()) {
                Atom::Is(value) => self.abstraction(&value),
                atom => just(self.intern(atom)),
            };
            // The attributes of a class or a module can be set by name only while it is tracked.
            if values.len() > MOST_TRACKED && !self.is_namespace(value) {
                self.give_away(&more);
            } else {
                join(&mut set, &more);
            }
        }
        set
    }

    fn is_placeholder(&self, object: &Ref) -> bool {
        self.m.read(object, |contents| !contents.slot(&self.stands_for).is_unbound())
    }

    pub(super) fn is_namespace(&self, value: &Value) -> bool {
        match value {
            Value::Object(object) => self.m.class(object.class()).layout == ClassId::MODULE,
            _ => matches!(value, Value::Class(_)),
        }
    }

    /// `sys.modules` and `sys.path`, without which no later import could be followed.
    fn is_kept(&self, object: &Ref) -> bool {
        self.m.read(object, |contents| !contents.slot(&self.kept).is_unbound())
    }

    /// What an object holds directly.
    pub(super) fn children(&mut self, object: &Ref) -> Rc<[Value]> {
        if let Some(known) = self.children.get(&object.identity()) {
            return known.clone();
        }
        let (mut found, contents) = (Vec::new(), self.m.read(object, Clone::clone));
        let mut add = |value: &Value| leaves(value, &mut found);
        contents.attributes.entries().for_each(|entry| add(&entry.value));
        contents.slots.iter().for_each(|(_, value)| add(value));
        match &contents.payload {
            Payload::Empty | Payload::Open(_) => {}
            Payload::Boxed(value) => add(value),
            Payload::List(seq) => seq.items.iter().for_each(add),
            Payload::Table(table) => table.entries().flat_map(|entry| [&entry.key, &entry.value]).for_each(add),
            Payload::Cursor(cursor) => add(&cursor.source),
            Payload::Walk(walk) => add(&walk.table),
            Payload::Generator(it) => it.points.iter().flat_map(|point| &point.registers).for_each(add),
        }
        let mut seen = HashSet::new();
        found.retain(|value| seen.insert(key_of(value)));
        self.children.entry(object.identity()).or_insert(found.into()).clone()
    }

    /// What a builtin container holds at any depth of builtin containers.
    pub(super) fn contents(&mut self, object: &Ref) -> Vec<Value> {
        let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![object.clone()]);
        while let Some(object) = pending.pop() {
            if !self.is_container(&object) {
                continue;
            }
            for child in self.children(&object).iter().filter(|&child| seen.insert(key_of(child))) {
                pending.extend(if let Value::Object(inner) = child { Some(inner.clone()) } else { None });
                found.push(child.clone());
            }
        }
        found
    }

    fn is_container(&self, object: &Ref) -> bool {
        let class = self.m.class(object.class());
        let is_plain = class.layout.has_exact_values() || (class.is_builtin && class.layout != ClassId::MODULE);
        is_plain && !self.is_kept(object)
    }

    /// What indexing or iterating gives.
    pub(super) fn item(&mut self, set: &[AtomId]) -> Set {
        let mut items = just(OTHER);
        for &atom in set {
            self.consult(atom);
            let more = match self.atom(atom) {
                Atom::Is(Value::Object(object)) if self.is_kept(&object) => continue,
                Atom::Is(Value::Object(object)) if self.is_container(&object) => {
                    let is_flat = self.m.class(object.class()).layout.has_exact_values();
                    let values = if is_flat { self.children(&object).to_vec() } else { self.contents(&object) };
                    // An item may be a tuple of them.
                    let mut set = self.tracked(&values, Atom::Is);
                    join(&mut set, &self.tracked(&values, Atom::Holds));
                    set
                }
                Atom::Holds(value) => {
                    join(&mut items, &[atom]);
                    self.abstraction(&value)
                }
                _ => continue,
            };
            join(&mut items, &more);
        }
        items
    }

    /// Uses a value as an operand: its special methods may run, and an iterator may advance.
    pub(super) fn consult(&mut self, atom: AtomId) {
        if !self.consulted.insert(atom) {
            return;
        }
        let class = match self.atom(atom) {
            Atom::Is(value) => self.m.class_of(&value),
            Atom::New(class) => class,
            Atom::Holds(value) => return self.abstraction(&value).into_iter().for_each(|atom| self.consult(atom)),
            Atom::Other | Atom::Bound(..) => return,
        };
        if let Atom::Is(Value::Object(object)) = self.atom(atom) {
            if !self.inherited(class, "__next__").is_unbound() || class == ClassId::COROUTINE {
                self.advance(&object);
            }
            let inner = self.contents(&object).into_iter().filter(|value| !self.is_fixed(value)).collect::<Vec<_>>();
            inner
                .iter()
                .flat_map(|value| self.abstraction(value))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| self.consult(it));
        }
        for member in &self.members(class).consulted {
            let method = self.described(member, atom, class);
            self.call_loosely(&method);
        }
    }

    /// Takes an iterator to have moved, and to have run the code behind it.
    fn advance(&mut self, iterator: &Ref) {
        self.spoil(iterator);
        for child in self.children(iterator).iter() {
            let set = self.abstraction(child);
            match child {
                Value::Object(_) if iterator.class().is_cursor() => {}
                Value::Object(inner) if inner.class().is_cursor() => self.spoil(inner),
                _ => self.give_away(&set),
            }
        }
    }

    /// The attributes of a class and its bases, but for the classes whose methods only compute.
    pub(super) fn members(&mut self, class: ClassId) -> Rc<Members> {
        if let Some(known) = self.members.get(&class) {
            return known.clone();
        }
        let mut all = Vec::new();
        for &base in self.m.class(class).mro.clone().iter().filter(|&&base| !self.is_plain_class(base)) {
            let table = self.m.read(&self.m.class(base).object, |contents| contents.attributes.clone());
            let named = table.entries().filter_map(|entry| match &entry.key {
                Value::Str(name) => Some((name.to_string(), entry.value.clone())),
                _ => None,
            });
            all.extend(named);
        }
        let is_code = |value: &Value| matches!(value, Value::Function(_) | Value::Object(_));
        let consulted = all.iter().filter(|(name, value)| is_code(value) && summaries::is_consulted(name));
        let members = Members { consulted: consulted.map(|(_, value)| value.clone()).collect(), all };
        self.members.entry(class).or_insert(Rc::new(members)).clone()
    }

    pub(super) fn is_plain_class(&self, id: ClassId) -> bool {
        let class = self.m.class(id);
        let is_plain = || summaries::has_plain_classes(&self.module_of(id));
        class.is_builtin
            || (class.origin == Origin::Model && *self.plain.borrow_mut().entry(id).or_insert_with(is_plain))
    }

    fn module_of(&self, class: ClassId) -> String {
        match self.m.read(&self.m.class(class).object, |contents| contents.attributes.get_name(&self.module)) {
            Found::Value(Value::Str(name)) => name.to_string(),
            _ => String::new(),
        }
    }

    /// Whether handing a value to unknown code leaves it as it is.
    fn is_fixed(&self, value: &Value) -> bool {
        let Value::Object(object) = value else { return false };
        let (id, class) = (object.class(), self.m.class(object.class()));
        let is_member = |&base: &ClassId| self.m.class(base).origin == Origin::Model && self.module_of(base) == "enum";
        matches!(id, ClassId::OBJECT | ClassId::RANGE | ClassId::MEMBER | ClassId::GETSET)
            || (!class.is_builtin && self.is_plain_class(id))
            || (!class.is_builtin && class.mro.iter().any(is_member))
    }

    pub(super) fn give_away(&mut self, set: &[AtomId]) {
        for &atom in set {
            if self.given.insert(atom) {
                self.to_give.push(atom);
            }
        }
    }

    pub(super) fn give(&mut self, atom: AtomId) {
        match self.atom(atom) {
            Atom::Other | Atom::Is(Value::Str(_) | Value::Native(_)) => {}
            Atom::Holds(value) => self.give_value(&value),
            Atom::New(class) => self.expose_class(class),
            Atom::Is(Value::Class(class)) if self.is_plain_class(class) => {}
            Atom::Is(value) if self.is_namespace(&value) => {
                self.give_namespace(&value);
            }
            Atom::Is(Value::Object(object)) if self.is_kept(&object) => self.may_import = true,
            Atom::Is(value @ Value::Object(_)) if self.is_fixed(&value) => {}
            Atom::Is(Value::Object(object)) => {
                let class = self.m.class(object.class());
                let wrappers = [ClassId::FROZENSET, ClassId::PROPERTY, ClassId::CLASSMETHOD, ClassId::STATICMETHOD];
                if !wrappers.contains(&object.class()) && (class.has_dict || !class.layout.is_boxed()) {
                    self.spoil(&object);
                }
                self.children(&object).iter().for_each(|child| self.give_value(child));
                self.expose_class(object.class());
            }
            Atom::Is(_) | Atom::Bound(..) => self.call_loosely(&[atom]),
        }
    }

    fn give_value(&mut self, value: &Value) {
        let set = self.abstraction(value);
        self.give_away(&set);
    }

    fn give_namespace(&mut self, value: &Value) {
        if let Value::Class(class) = value {
            self.expose_class(*class);
        }
        self.expose(value);
        if self.namespaces.given.iter().all(|known| key_of(known) != key_of(value)) {
            self.namespaces.given.push(value.clone());
            self.has_grown = true;
        }
    }

    /// Any method may run on an untracked instance, and reach the attributes of the class through it.
    fn expose_class(&mut self, class: ClassId) {
        if self.is_plain_class(class) || !self.expose(&Value::Class(class)) {
            return;
        }
        for (_, member) in &self.members(class).all {
            let is_code = match member {
                Value::Object(object) => !self.inherited(object.class(), "__get__").is_unbound(),
                _ => matches!(member, Value::Function(_)),
            };
            if is_code {
                let method = self.described(member, OTHER, class);
                self.call_loosely(&method);
            }
        }
    }

    /// Tells whether that is news.
    fn expose(&mut self, value: &Value) -> bool {
        let is_new = self.namespaces.exposed_keys.insert(key_of(value));
        if is_new {
            self.namespaces.exposed.push(value.clone());
            self.has_grown = true;
        }
        is_new
    }

    /// Takes any attribute of a class or a module to have been set, or the contents of another object.
    pub(super) fn change(&mut self, set: &[AtomId]) {
        for &atom in set {
            match self.atom(atom) {
                Atom::Is(Value::Class(class)) if self.is_plain_class(class) => {}
                Atom::Is(Value::Class(class)) => {
                    self.changed_classes.push(class);
                    self.spoil(&self.m.class(class).object.clone());
                }
                Atom::Is(value @ (Value::Object(_) | Value::Function(_))) => {
                    self.m.holder(&value).iter().for_each(|holder| self.spoil(holder));
                }
                _ => {}
            }
        }
    }

    fn spoil(&mut self, object: &Ref) {
        if self.is_kept(object) {
            self.may_import = true;
        } else if self.spoiled.insert(super::number_of(object), object.clone()).is_none() {
            self.has_grown = true;
        }
    }

    /// Takes one name of a table or of a class to have been bound or deleted.
    pub(super) fn rebind(&mut self, owner: &Value, name: &Name) {
        let name = self.m.world.interner.intern(name);
        if self.rebound_keys.insert((key_of(owner), Rc::as_ptr(&name))) {
            self.rebound.push((owner.clone(), name));
            self.has_grown = true;
        }
    }

    pub(super) fn call_loosely(&mut self, callees: &[AtomId]) {
        for &callee in callees.iter().filter(|&&callee| callee != OTHER) {
            if self.loose_atoms.insert(callee) {
                self.loose_calls.push(callee);
                self.has_grown = true;
            }
        }
    }

    /// Calls something that unknown code may call, with any arguments.
    pub(super) fn run_loose(&mut self, callee: AtomId) {
        match self.atom(callee) {
            Atom::Is(Value::Function(function)) | Atom::Bound(Value::Function(function), OTHER)
                if function.captures.is_empty() && self.was_followed(&function.code, &function.globals) =>
            {
                return;
            }
            Atom::Is(Value::Function(_)) | Atom::Bound(..) => {}
            _ => return self.give_away(&[callee]),
        }
        if let Atom::Is(Value::Function(function)) | Atom::Bound(Value::Function(function), OTHER) = self.atom(callee) {
            self.keep_loose(&function.code, &function.globals);
        }
        let result = self.call(&[callee], &Arguments::unknown());
        self.give_away(&result);
    }
}
