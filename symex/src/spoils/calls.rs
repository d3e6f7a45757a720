//! Attributes, operators and calls, as [`Effects`] follows them.

use std::rc::Rc;

use goto::FunctionKind;

use super::Effects;
use super::atoms::{Atom, AtomId, OTHER, Set, UNANALYSED, join, just, key_of};
use super::summaries::{self, Summary};
use crate::collections::Found;
use crate::objects::ClassId;
use crate::value::{Function, Name, Text, Value};

#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub positional: Vec<Set>,
    pub keywords: Vec<(Name, Set)>,
    /// What any number of further arguments may be.
    pub rest: Option<Set>,
}

impl Arguments {
    pub fn unknown() -> Self {
        Self { rest: Some(just(OTHER)), ..Self::default() }
    }

    fn after(&self, first: Set) -> Self {
        Self { positional: [first].into_iter().chain(self.positional.iter().cloned()).collect(), ..self.clone() }
    }

    fn at(&self, position: usize) -> Set {
        self.positional.get(position).or(self.rest.as_ref()).cloned().unwrap_or_default()
    }

    fn from(&self, position: usize) -> Vec<Set> {
        let named = self.keywords.iter().map(|(_, set)| set);
        self.positional.iter().skip(position).chain(named).chain(&self.rest).cloned().collect()
    }
}

impl Effects<'_, '_> {
    pub(super) fn inherited(&mut self, class: ClassId, name: &str) -> Value {
        let name = self.m.world.interner.name(name);
        self.inherited_name(class, &name)
    }

    fn inherited_name(&mut self, class: ClassId, name: &Name) -> Value {
        // Loading the model of a builtin class must not see what the analysis has touched.
        self.m.world.modules.spoils.take_touches();
        self.m.lookup(class, name).unwrap_or_default()
    }

    pub(super) fn attribute(&mut self, objects: &[AtomId], name: &Name) -> Set {
        let mut set = Set::new();
        objects.iter().for_each(|&atom| _ = join(&mut set, &self.attribute_of(atom, name)));
        set
    }

    fn attribute_of(&mut self, atom: AtomId, name: &Name) -> Set {
        let is = |text: &str| name.points.iter().copied().eq(text.bytes().map(u32::from));
        let class = match self.atom(atom) {
            Atom::Other => {
                let mut set = self.attribute_of_untracked(name);
                join(&mut set, &[atom]);
                return set;
            }
            Atom::Holds(_) => return just(atom),
            Atom::Bound(Value::Class(ClassId::SUPER), receiver) => return self.attribute_of_super(receiver, name),
            Atom::Bound(function, receiver) => {
                let mut set = self.abstraction(&function);
                join(&mut set, &[OTHER, receiver]);
                return set;
            }
            Atom::New(class) => class,
            Atom::Is(value) => self.m.class_of(&value),
        };
        if is("__class__") {
            return self.abstraction(&Value::Class(class));
        }
        let (mut set, mut is_bound) = (Set::new(), false);
        match self.atom(atom) {
            Atom::Is(Value::Object(object)) if is("__dict__") => {
                return self.abstraction(&Value::Object(object.attributes()));
            }
            Atom::Is(Value::Class(own)) if is("__dict__") => {
                let members: Vec<_> = self.children(&self.m.class(own).object.clone()).to_vec();
                return self.tracked(&members, Atom::Holds);
            }
            Atom::Is(Value::Function(function)) if is("__globals__") => {
                return self.abstraction(&Value::Object(function.globals.clone()));
            }
            Atom::Is(Value::Class(own)) => {
                let member = self.inherited_name(own, name);
                is_bound = !member.is_unbound();
                set = self.described(&member, atom, own);
                if self.is_rebound(own, name) {
                    join(&mut set, &[OTHER]);
                }
            }
            Atom::Is(module @ Value::Object(_)) if self.is_model(&module) => {
                set = self.concretely(|m| m.get_attribute(&module, name));
                is_bound = true;
            }
            Atom::Is(value @ (Value::Object(_) | Value::Function(_))) => {
                let holder = self.m.holder(&value).expect("it has attributes");
                if !holder.is_view() {
                    set = self.named(&holder.attributes(), name, &mut is_bound);
                }
                let slot = self.m.slot(&holder, name);
                join(&mut set, &self.abstraction(&slot));
                if !is_bound && self.is_namespace(&value) {
                    let hook = self.named(&holder.attributes(), &Text::of("__getattr__"), &mut false);
                    self.call_loosely(&hook);
                }
            }
            _ => {}
        }
        let member = self.inherited_name(class, name);
        join(&mut set, &self.described(&member, atom, class));
        let is_method = matches!(member, Value::Function(_) | Value::Native(_));
        if (!is_bound && !is_method) || self.is_rebound(class, name) {
            join(&mut set, &[OTHER]);
        }
        for hook in ["__getattribute__", "__getattr__"] {
            if let hook @ Value::Function(_) = self.inherited(class, hook) {
                let hook = self.bind(&hook, &[atom]);
                join(&mut set, &self.call(&hook, &Arguments::unknown()));
            }
        }
        set
    }

    fn is_model(&mut self, module: &Value) -> bool {
        self.is_namespace(module) && !self.m.slot_of(module, &self.m.names.model.clone()).is_unbound()
    }

    fn is_rebound(&self, class: ClassId, name: &Name) -> bool {
        let is_in = |&base| self.rebound_keys.contains(&(key_of(&Value::Class(base)), Rc::as_ptr(name)));
        self.m.class(class).mro.iter().any(is_in)
    }

    /// An untracked value may be an exposed module or class, or an instance of one. Their methods are followed anyway.
    fn attribute_of_untracked(&mut self, name: &Name) -> Set {
        let (asked, mut set) = self.untracked.remove(&Rc::as_ptr(name)).unwrap_or((0, just(OTHER)));
        let owners = self.namespaces.exposed[asked..].to_vec();
        let asked = asked + owners.len();
        for owner in owners {
            let more = match &owner {
                Value::Class(_) if Rc::ptr_eq(name, &self.m.names.class) => self.abstraction(&owner),
                Value::Class(class) => match self.inherited_name(*class, name) {
                    Value::Function(_) | Value::Native(_) | Value::Str(_) => continue,
                    Value::Object(it) if !self.inherited(it.class(), "__get__").is_unbound() => continue,
                    member => self.abstraction(&member),
                },
                Value::Object(module) => self.named(&module.attributes(), name, &mut false),
                _ => continue,
            };
            join(&mut set, &more);
        }
        self.untracked.insert(Rc::as_ptr(name), (asked, set.clone()));
        set
    }

    fn attribute_of_super(&mut self, receiver: AtomId, name: &Name) -> Set {
        let classes = match self.atom(receiver) {
            Atom::New(class) => vec![class],
            Atom::Is(Value::Class(class)) => vec![class, self.m.class(class).metaclass],
            Atom::Is(value) => vec![self.m.class_of(&value)],
            _ => return self.attribute_of_untracked(name),
        };
        let mut set = Set::new();
        for class in classes {
            for &base in self.m.class(class).mro.clone().iter().skip(1) {
                self.inherited_name(base, name);
                if let Found::Value(member) = self.m.read(&self.m.class(base).object, |it| it.attributes.get_name(name))
                {
                    join(&mut set, &self.described(&member, receiver, class));
                }
            }
        }
        set
    }

    /// What an attribute of `class` gives when it is read from the class itself, or from an instance.
    pub(super) fn described(&mut self, member: &Value, receiver: AtomId, class: ClassId) -> Set {
        let is_class = matches!(self.atom(receiver), Atom::Is(Value::Class(own)) if own == class);
        let descriptor = match member {
            Value::Function(function) if function.code.binds() && !is_class => return self.bind(member, &[receiver]),
            Value::Native(native) if native.binds && !is_class => return self.bind(member, &[receiver]),
            Value::Object(descriptor) => descriptor,
            _ => return self.abstraction(member),
        };
        let names = self.m.names.clone();
        match descriptor.class() {
            ClassId::MEMBER | ClassId::GETSET => just(OTHER),
            ClassId::STATICMETHOD => {
                let function = self.m.slot(descriptor, &names.func);
                self.abstraction(&function)
            }
            ClassId::CLASSMETHOD => {
                let function = self.m.slot(descriptor, &names.func);
                self.abstraction(&Value::method(function, Value::Class(class)))
            }
            ClassId::PROPERTY if !is_class => {
                let getter = self.m.slot(descriptor, &names.fget);
                let getter = self.abstraction(&getter);
                self.call(&getter, &Arguments::default().after(just(receiver)))
            }
            kind => {
                let mut set = self.abstraction(member);
                if let get @ Value::Function(_) = self.inherited(kind, "__get__") {
                    let get = self.bind(&get, &set.clone());
                    join(&mut set, &self.call(&get, &Arguments::unknown().after(just(receiver))));
                }
                set
            }
        }
    }

    pub(super) fn set_attribute(&mut self, objects: &[AtomId], name: &Name) {
        for &atom in objects {
            match self.atom(atom) {
                Atom::Other => self.namespaces.given.clone().iter().for_each(|owner| self.rebind_in(owner, name)),
                Atom::Is(owner) if self.is_namespace(&owner) => self.rebind_in(&owner, name),
                _ => self.change(&[atom]),
            }
            let class = match self.atom(atom) {
                Atom::New(class) => class,
                Atom::Is(value) => self.m.class_of(&value),
                _ => continue,
            };
            let text = name.to_string();
            for (own, member) in &self.members(class).all {
                if matches!(own.as_str(), "__setattr__" | "__delattr__") {
                    let hook = self.described(member, atom, class);
                    self.call_loosely(&hook);
                } else if let Value::Object(descriptor) = member
                    && *own == text
                    && !self.inherited(descriptor.class(), "__set__").is_unbound()
                    && descriptor.class() != ClassId::MEMBER
                {
                    let descriptor = self.abstraction(member);
                    self.give_away(&descriptor);
                    self.give_away(&[atom]);
                }
            }
        }
    }

    fn rebind_in(&mut self, owner: &Value, name: &Name) {
        match owner {
            Value::Class(class) if self.is_plain_class(*class) => {}
            Value::Object(module) => self.rebind(&Value::Object(module.attributes()), name),
            _ => self.rebind(owner, name),
        }
    }

    /// Changes the items of a container, or applies an operator in place.
    pub(super) fn update(&mut self, set: &[AtomId]) {
        for &atom in set {
            match self.atom(atom) {
                Atom::Is(Value::Object(object)) if self.m.class(object.class()).is_builtin => self.change(&[atom]),
                Atom::Is(Value::Object(_)) | Atom::New(_) => self.give_away(&[atom]),
                _ => {}
            }
        }
    }

    /// Applies an operator. Special methods of the program's own may keep the other operands.
    pub(super) fn operate(&mut self, operands: &[Set]) {
        for (position, operand) in operands.iter().enumerate() {
            for &atom in operand {
                self.consult(atom);
                let class = match self.atom(atom) {
                    Atom::New(class) => class,
                    Atom::Is(Value::Object(object)) => object.class(),
                    _ => continue,
                };
                if !self.members(class).consulted.is_empty() {
                    let others = operands.iter().enumerate().filter(|(other, _)| *other != position);
                    others.for_each(|(_, other)| self.give_away(other));
                }
            }
        }
    }

    /// A new value made from the contents of the operands.
    pub(super) fn derive(&mut self, operands: &[Set]) -> Set {
        self.operate(operands);
        let mut set = just(OTHER);
        for &atom in operands.iter().flatten() {
            let (Atom::Is(value) | Atom::Holds(value)) = self.atom(atom) else { continue };
            if let Atom::Holds(_) = self.atom(atom) {
                join(&mut set, &[atom]);
            }
            if let Value::Object(object) = value {
                let contents = self.contents(&object);
                join(&mut set, &self.tracked(&contents, Atom::Holds));
            }
        }
        set
    }

    /// A new container of the operands.
    pub(super) fn gather(&mut self, items: &[Set]) -> Set {
        let mut set = just(OTHER);
        for &atom in items.iter().flatten() {
            match self.atom(atom) {
                Atom::Is(Value::Str(_) | Value::Native(_)) | Atom::Other => {}
                Atom::Is(value) | Atom::Holds(value) => _ = join(&mut set, &[self.intern(Atom::Holds(value))]),
                Atom::New(_) | Atom::Bound(..) => self.give_away(&[atom]),
            }
        }
        set
    }

    pub(super) fn call(&mut self, callees: &[AtomId], arguments: &Arguments) -> Set {
        let mut result = Set::new();
        // A descriptor or a callable instance may lead back to itself.
        self.depth += 1;
        for &callee in callees {
            let more = match self.atom(callee) {
                _ if self.depth > 16 => {
                    self.give_away(&[callee]);
                    self.call_untracked(arguments)
                }
                Atom::Other if callee == UNANALYSED => self.call_unanalysed(arguments),
                Atom::Other | Atom::Is(Value::Str(_)) => self.call_untracked(arguments),
                // It is a method of a new container.
                Atom::Holds(value) => {
                    self.call_untracked(arguments);
                    let mut set = self.abstraction(&value);
                    join(&mut set, &[OTHER, callee]);
                    set
                }
                Atom::Bound(Value::Class(_), _) => just(OTHER),
                Atom::Bound(function, receiver) => self.call_value(&function, &arguments.after(just(receiver))),
                Atom::Is(value @ (Value::Function(_) | Value::Native(_) | Value::Class(_))) => {
                    self.call_value(&value, arguments)
                }
                Atom::Is(_) | Atom::New(_) => {
                    let name = self.m.world.interner.name("__call__");
                    let method = self.attribute_of(callee, &name);
                    self.call(&method, arguments)
                }
            };
            join(&mut result, &more);
        }
        self.depth -= 1;
        result
    }

    /// Code that is not known may change whatever it is given.
    fn call_untracked(&mut self, arguments: &Arguments) -> Set {
        arguments.from(0).iter().for_each(|set| self.give_away(set));
        just(OTHER)
    }

    /// It may also set any attribute of a class or a module that it is given.
    fn call_unanalysed(&mut self, arguments: &Arguments) -> Set {
        for &atom in arguments.from(0).iter().flatten() {
            if matches!(self.atom(atom), Atom::Is(value) if self.is_namespace(&value) && !self.is_model(&value)) {
                self.change(&[atom]);
            }
        }
        self.calls_unanalysed = true;
        self.call_untracked(arguments);
        just(UNANALYSED)
    }

    fn summary_of(&self, callee: &Value) -> Option<Summary> {
        match callee {
            Value::Function(function) if function.code.source.is_ours() => {
                summaries::of_model(&function.code.source.file, &function.code.function().name)
            }
            Value::Native(native) => Some(summaries::of_builtin(native.name)),
            Value::Class(class) if self.is_plain_class(*class) => Some(summaries::of_class(&self.m.class(*class).name)),
            _ => None,
        }
    }

    fn call_value(&mut self, callee: &Value, arguments: &Arguments) -> Set {
        let summary = self.summaries.get(&key_of(callee)).copied().unwrap_or_else(|| self.summary_of(callee));
        // The atom keeps the callee alive, so that its address stays its own.
        self.intern(Atom::Is(callee.clone()));
        self.summaries.insert(key_of(callee), summary);
        match (summary, callee) {
            (Some(summary), _) => self.summarise(summary, arguments),
            (None, Value::Function(function)) => self.call_function(function, arguments),
            (None, Value::Class(class)) => self.construct(*class, arguments),
            _ => self.call_untracked(arguments),
        }
    }

    fn call_function(&mut self, function: &Rc<Function>, arguments: &Arguments) -> Set {
        let index = self.activation(&function.code, &function.globals, Rc::as_ptr(function) as u64);
        let body = self.activations[index].body.clone();
        let signature = body.function().signature;
        let (positional, named) = (signature.positional as usize, body.parameters.len());
        let defaults = (positional - function.defaults.len().min(positional)..).zip(&function.defaults);
        let given = defaults.chain((positional..).zip(&function.keyword_defaults));
        for (register, value) in given.chain((signature.parameters()..).zip(&function.captures)) {
            let set = self.abstraction(value);
            self.pass(index, register, &set);
        }
        let mut extra =
            arguments.positional.iter().skip(positional).chain(&arguments.rest).cloned().collect::<Vec<_>>();
        (0..positional).for_each(|register| self.pass(index, register, &arguments.at(register)));
        (positional..named)
            .for_each(|register| self.pass(index, register, &arguments.rest.clone().unwrap_or_default()));
        for (name, set) in &arguments.keywords {
            match body.parameters.iter().position(|parameter| Rc::ptr_eq(parameter, name)) {
                Some(register) if register >= signature.positional_only as usize => self.pass(index, register, set),
                _ => extra.push(set.clone()),
            }
        }
        if named < signature.parameters() {
            let extra = self.gather(&extra);
            (named..signature.parameters()).for_each(|register| self.pass(index, register, &extra));
        }
        let returns = self.activations[index].returns.clone();
        if body.function().kind == FunctionKind::Plain {
            return returns;
        }
        self.give_away(&returns);
        just(OTHER)
    }

    fn construct(&mut self, class: ClassId, arguments: &Arguments) -> Set {
        let (own, instance) = (self.abstraction(&Value::Class(class)), self.intern(Atom::New(class)));
        let mut result = just(instance);
        let metaclass = self.m.class(class).metaclass;
        if !self.is_plain_class(metaclass)
            && let hook @ Value::Function(_) = self.inherited(metaclass, "__call__")
        {
            join(&mut result, &self.call_value(&hook, &arguments.after(own.clone())));
        }
        let new = self.inherited(class, "__new__");
        let new = self.described(&new, own[0], class);
        let made = self.call(&new, &arguments.after(own));
        if self.members(class).all.iter().any(|(name, _)| name == "__new__") {
            join(&mut result, &made);
        } else if self.m.class(class).layout != ClassId::OBJECT {
            self.give_away(&made);
        }
        let initialiser = self.inherited(class, "__init__");
        let initialiser = self.described(&initialiser, instance, class);
        self.call(&initialiser, arguments);
        result
    }

    fn summarise(&mut self, summary: Summary, arguments: &Arguments) -> Set {
        let (first, all) = (arguments.at(0), arguments.from(0));
        match summary {
            Summary::Inspects => {}
            Summary::Reads => self.operate(&all),
            Summary::Derives | Summary::Selects | Summary::Maps => {
                let mut result = self.derive(&all);
                if summary == Summary::Maps {
                    self.give_away(&result);
                    all.iter().flatten().for_each(|&atom| self.call_if_callable(atom));
                }
                let items = self.item(&result);
                join(&mut result, &items);
                let kept = arguments.from(usize::from(summary != Summary::Selects));
                if summary != Summary::Maps {
                    kept.iter().for_each(|set| _ = join(&mut result, set));
                    join(&mut result, &self.gather(&kept));
                }
                return result;
            }
            Summary::Changes => {
                self.change(&first);
                let others = arguments.from(1);
                others.iter().for_each(|set| self.give_away(set));
                let mut result = self.derive(&[first]);
                let items = self.item(&result);
                join(&mut result, &items);
                return result;
            }
            Summary::Keeps => return self.call_untracked(arguments),
            Summary::Registers => self.change(&arguments.at(1)),
            Summary::GetsAttribute => {
                let Some(names) = self.texts(&arguments.at(1)) else {
                    self.give_attributes(&first);
                    return self.call_untracked(arguments);
                };
                let mut result = arguments.at(2);
                for name in names {
                    let name = self.m.world.interner.intern(&name);
                    join(&mut result, &self.attribute(&first, &name));
                }
                return result;
            }
            Summary::SetsAttribute => {
                match self.texts(&arguments.at(1)) {
                    Some(names) => names.iter().for_each(|name| self.set_attribute(&first, name)),
                    None => self.change(&first),
                }
                self.give_away(&arguments.at(2));
            }
            Summary::DeletesName => self.set_entry(&first, &arguments.at(1)),
            Summary::Type if arguments.positional.len() == 1 => {
                return self.attribute(&first, &self.m.names.class.clone());
            }
            Summary::Vars => {
                let name = self.m.world.interner.name("__dict__");
                return self.attribute(&first, &name);
            }
            Summary::Super => return self.bind(&Value::Class(ClassId::SUPER), &arguments.at(1)),
            Summary::Manages => {
                let mut methods = Set::new();
                for name in ["__enter__", "__exit__", "__aenter__", "__aexit__"] {
                    let name = self.m.world.interner.name(name);
                    join(&mut methods, &self.attribute(&first, &name));
                }
                methods.retain(|atom| matches!(self.atoms[*atom as usize], Atom::Bound(..)));
                self.call_loosely(&methods);
            }
            Summary::Type | Summary::DefinesClass => {
                let bases = self.gather(&all);
                let bases = self.item(&bases);
                self.give_away(&bases);
            }
            Summary::Globals => return self.abstraction(&Value::Object(self.globals.clone())),
            Summary::WithLocals => {
                let rest = Arguments {
                    positional: arguments.positional.iter().skip(2).cloned().collect(),
                    ..arguments.clone()
                };
                let mut result = self.call(&first, &rest);
                join(&mut result, &arguments.at(1));
                return result;
            }
            Summary::Executes => {
                if arguments.positional.len() < 2 {
                    let globals = self.abstraction(&Value::Object(self.globals.clone()));
                    self.give_away(&globals);
                }
                return self.call_untracked(arguments);
            }
            Summary::Imports { gives_top } => return self.import(&first, gives_top),
            Summary::Resolves => return self.resolve_name(&first),
            Summary::ImportsAll => self.change(&arguments.at(1)),
        }
        just(OTHER)
    }

    fn call_if_callable(&mut self, atom: AtomId) {
        let is_callable = match self.atom(atom) {
            Atom::Is(Value::Object(object)) => !self.inherited(object.class(), "__call__").is_unbound(),
            _ => true,
        };
        if is_callable {
            self.give_away(&[atom]);
        }
    }

    /// Any attribute of a class or a module may be taken.
    fn give_attributes(&mut self, owners: &[AtomId]) {
        for &atom in owners {
            let holders = match self.atom(atom) {
                Atom::Is(Value::Class(class)) => {
                    let mro = self.m.class(class).mro.iter().filter(|&&base| !self.is_plain_class(base));
                    mro.map(|&base| self.m.class(base).object.clone()).collect()
                }
                Atom::Is(Value::Object(module)) if !self.is_model(&Value::Object(module.clone())) => vec![module],
                _ => Vec::new(),
            };
            for value in holders.iter().flat_map(|holder| self.children(holder).to_vec()).collect::<Vec<_>>() {
                let set = self.abstraction(&value);
                self.give_away(&set);
            }
        }
    }

    fn import(&mut self, names: &[AtomId], gives_top: bool) -> Set {
        let mut set = Set::new();
        for name in self.texts(names).unwrap_or_else(|| vec![Text::of("")]).iter().map(ToString::to_string) {
            let is_loaded = self.loaded(&name)[..] != [OTHER];
            let wanted = if gives_top { name.split('.').next().unwrap_or_default() } else { &name };
            let more = if opmodels::module(&name).is_some() && !is_loaded {
                self.concretely(|m| Ok(m.load_model(wanted)?.map(Value::Object).unwrap_or_default()))
            } else {
                self.may_import |= !is_loaded;
                self.loaded(wanted)
            };
            join(&mut set, &more);
        }
        set
    }

    fn loaded(&mut self, module: &str) -> Set {
        let (table, key) = (self.m.world.interner.name("modules"), Value::Str(self.m.world.interner.name(module)));
        let (table, key) = (self.concretely(|m| m.model_global("_import", &table)), self.abstraction(&key));
        self.entry(&table, &key)
    }

    /// The absolute name of a relative import. Its level is not tracked, so it is any that names a loaded module.
    fn resolve_name(&mut self, names: &[AtomId]) -> Set {
        let package = self.named(&self.globals.clone(), &Text::of("__package__"), &mut false);
        let (packages, names) = (self.texts(&package), self.texts(names));
        let (Some([package]), Some([name])) = (packages.as_deref(), names.as_deref()) else {
            return just(OTHER);
        };
        let (package, name, mut set) = (package.to_string(), name.to_string(), Set::new());
        for end in package.match_indices('.').map(|(end, _)| end).chain([package.len()]) {
            let whole = if name.is_empty() { package[..end].to_owned() } else { format!("{}.{name}", &package[..end]) };
            if self.loaded(&whole)[..] != [OTHER] {
                let whole = Value::Str(self.m.world.interner.name(&whole));
                join(&mut set, &self.abstraction(&whole));
            }
        }
        if set.is_empty() { just(OTHER) } else { set }
    }
}
