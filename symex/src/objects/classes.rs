//! Classes, and looking up a name along the MRO.
//!
//! The classes of the engine's own values exist from the start, with no methods. The first lookup in one loads the
//! model that fills it in.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use opmodels::cpython::Counterpart;

use crate::Machine;
use crate::code::Origin;
use crate::collections::Found;
use crate::flow::Flow;
use crate::heap::{Allocator, Contents, Ref};
use crate::names::Names;
use crate::natives::Native;
use crate::value::{Name, Text, Value};

/// After this many writes to a class, lookups in it are no longer remembered.
const SETTLED_WRITES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(u32);

macro_rules! known_classes {
    ($($id:ident = $name:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($id,)* }
        const KNOWN: &[&str] = &[$($name,)*];
        impl ClassId { $(pub const $id: Self = Self(Known::$id as u32);)* }
    };
}

// The order matters: the predicates on `ClassId` test ranges of it.
known_classes! {
    OBJECT = "object",
    INT = "int",
    FLOAT = "float",
    STR = "str",
    BYTES = "bytes",
    TUPLE = "tuple",
    LIST = "list",
    DICT = "dict",
    SET = "set",
    FROZENSET = "frozenset",
    BOOL = "bool",
    RANGE = "range",
    SLICE = "slice",
    METHOD = "method",
    CELL = "cell",
    LIST_ITERATOR = "list_iterator",
    TUPLE_ITERATOR = "tuple_iterator",
    STR_ITERATOR = "str_iterator",
    BYTES_ITERATOR = "bytes_iterator",
    RANGE_ITERATOR = "range_iterator",
    DICT_KEY_ITERATOR = "dict_keyiterator",
    DICT_VALUE_ITERATOR = "dict_valueiterator",
    DICT_ITEM_ITERATOR = "dict_itemiterator",
    SET_ITERATOR = "set_iterator",
    NONE = "NoneType",
    NOT_IMPLEMENTED = "NotImplementedType",
    ELLIPSIS = "ellipsis",
    GENERATOR = "generator",
    COROUTINE = "coroutine",
    ASYNC_GENERATOR = "async_generator",
    MEMBER = "member_descriptor",
    GETSET = "getset_descriptor",
    HASHED_KEY = "hashed_key",
    BUILTIN_FUNCTION = "builtin_function_or_method",
    FUNCTION = "function",
    TYPE = "type",
    MODULE = "module",
    BASE_EXCEPTION = "BaseException",
    CLASSMETHOD = "classmethod",
    STATICMETHOD = "staticmethod",
    PROPERTY = "property",
    SUPER = "super",
}

impl ClassId {
    pub fn known(name: &str) -> Option<Self> {
        KNOWN.iter().position(|&known| known == name).map(|index| Self(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn is_within(self, first: Self, last: Self) -> bool {
        (first.0..=last.0).contains(&self.0)
    }

    #[inline]
    pub fn is_known(self) -> bool {
        self.index() < KNOWN.len()
    }

    /// Whether an instance of a subclass can be viewed as one of exactly this class.
    pub fn has_exact_values(self) -> bool {
        self.is_within(Self::INT, Self::FROZENSET)
    }

    /// Whether an instance of a subclass holds a value of this class.
    pub fn is_boxed(self) -> bool {
        self.is_within(Self::INT, Self::TUPLE)
    }

    #[inline]
    pub fn is_table(self) -> bool {
        self.is_within(Self::DICT, Self::FROZENSET)
    }

    #[inline]
    pub fn is_cursor(self) -> bool {
        self.is_within(Self::LIST_ITERATOR, Self::SET_ITERATOR)
    }

    /// Whether it is a cursor over a table.
    #[inline]
    pub fn is_walk(self) -> bool {
        self.is_within(Self::DICT_KEY_ITERATOR, Self::SET_ITERATOR)
    }

    pub fn is_final(self) -> bool {
        self.is_within(Self::BOOL, Self::FUNCTION)
    }
}

#[derive(Clone)]
pub struct Class {
    pub name: Arc<str>,
    /// Holds the class's attributes and slots.
    pub object: Ref,
    pub metaclass: ClassId,
    pub bases: Vec<ClassId>,
    pub mro: Rc<[ClassId]>,
    /// The engine's class that decides what instances store.
    pub layout: ClassId,
    pub has_dict: bool,
    pub is_builtin: bool,
    pub origin: Origin,
    pub counterpart: Option<Counterpart>,
    /// Whether the input decides that it is made.
    pub is_conditional: bool,
    pub(super) is_filled: bool,
    /// Writes since it was made. [`SETTLED_WRITES`] or more when its attributes may differ between states.
    pub(super) writes: u32,
    pub(super) traits: Option<Traits>,
}

/// Where a class departs from `object`. Knowing them needs no model to be loaded.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub hooks_get: bool,
    pub hooks_set: bool,
    pub has_equality: bool,
    /// Whether code outside the models decides the hash, or there is none.
    pub has_own_hash: bool,
    pub has_finalizer: bool,
    /// Whether a class other than the engine's own defines `__new__`.
    pub has_new: bool,
    /// Whether `__class__` may name another class.
    pub may_pose: bool,
}

#[derive(Default)]
pub struct Classes {
    all: Vec<Class>,
    lookups: HashMap<(ClassId, *const Text), Value>,
    /// The lowest number of a class that has changed since the last copy or restoration.
    first_changed: Option<usize>,
}

impl Classes {
    /// The engine's own classes, with no methods yet.
    pub(crate) fn known(names: &Names, allocator: &mut Allocator) -> Self {
        let class = |(id, &name): (ClassId, &&str)| {
            let mro = match id {
                ClassId::OBJECT => vec![id],
                ClassId::BOOL => vec![id, ClassId::INT, ClassId::OBJECT],
                _ => vec![id, ClassId::OBJECT],
            };
            let bases: Vec<_> = mro.get(1).copied().into_iter().collect();
            let slots = class_slots(names, Value::str(name), Value::str(name), &bases, &mro, true);
            Class {
                name: name.into(),
                object: allocator.shared(ClassId::TYPE, Contents { slots, ..Contents::default() }),
                metaclass: ClassId::TYPE,
                bases,
                mro: mro.into(),
                layout: id,
                has_dict: id.is_within(ClassId::FUNCTION, ClassId::STATICMETHOD),
                is_builtin: true,
                origin: Origin::Model,
                counterpart: None,
                is_conditional: false,
                is_filled: false,
                writes: 0,
                traits: None,
            }
        };
        Self { all: (0..).map(ClassId).zip(KNOWN).map(class).collect(), ..Self::default() }
    }

    /// A copy to pass to [`Self::restore`].
    pub(crate) fn copy(&mut self) -> Self {
        self.first_changed = None;
        Self { all: self.all.clone(), lookups: self.lookups.clone(), first_changed: None }
    }

    /// Before restoring a copy that is not the latest.
    pub(crate) fn take_all_as_changed(&mut self) {
        self.first_changed = Some(0);
    }

    /// What has been remembered about the classes of the copy stays, unless one of them has changed.
    pub(crate) fn restore(&mut self, copy: &Self) {
        let count = copy.all.len();
        if self.first_changed.take().is_some_and(|first| first < count) {
            self.all.clone_from(&copy.all);
            self.lookups.clone_from(&copy.lookups);
        } else if self.all.len() > count {
            self.all.truncate(count);
            self.lookups.retain(|(class, _), _| class.index() < count);
        }
    }

    pub(super) fn next_id(&self) -> ClassId {
        ClassId(self.all.len() as u32)
    }

    pub(super) fn add(&mut self, class: Class) {
        self.all.push(class);
    }

    pub(super) fn get_mut(&mut self, id: ClassId) -> &mut Class {
        self.first_changed = Some(self.first_changed.map_or(id.index(), |first| first.min(id.index())));
        &mut self.all[id.index()]
    }

    /// Drops what was remembered about a class and its subclasses.
    fn forget_about(&mut self, id: ClassId) {
        let Self { all, lookups, .. } = self;
        lookups.retain(|(class, _), _| *class != id && !all[class.index()].mro.contains(&id));
        all.iter_mut().filter(|class| class.mro.contains(&id)).for_each(|class| class.traits = None);
    }

    pub(crate) fn count_outside_models(&self) -> usize {
        self.all.iter().filter(|class| class.origin != Origin::Model).count()
    }

    pub fn subclasses(&self, base: ClassId) -> impl Iterator<Item = ClassId> {
        (0..).map(ClassId).zip(&self.all).filter(move |(_, class)| class.bases.contains(&base)).map(|(id, _)| id)
    }
}

pub(super) fn class_slots(
    names: &Names,
    name: Value,
    qualname: Value,
    bases: &[ClassId],
    mro: &[ClassId],
    is_builtin: bool,
) -> Vec<(Name, Value)> {
    let tuple = |classes: &[ClassId]| Value::tuple(classes.iter().copied().map(Value::Class).collect());
    let mut slots = vec![
        (names.name.clone(), name),
        (names.qualname.clone(), qualname),
        (names.bases.clone(), tuple(bases)),
        (names.mro.clone(), tuple(mro)),
    ];
    slots.extend(is_builtin.then(|| (names.builtin.clone(), Value::Bool(true))));
    slots
}

impl Machine<'_> {
    #[inline]
    pub fn class(&self, id: ClassId) -> &Class {
        &self.world.classes.all[id.index()]
    }

    /// The class of a value that is no union.
    #[inline]
    pub fn class_of(&self, value: &Value) -> ClassId {
        match value {
            Value::Object(object) => object.class(),
            Value::None => ClassId::NONE,
            Value::NotImplemented => ClassId::NOT_IMPLEMENTED,
            Value::Ellipsis => ClassId::ELLIPSIS,
            Value::Bool(_) | Value::SymBool(_) => ClassId::BOOL,
            Value::Int(_) | Value::Big(_) | Value::SymInt(_) => ClassId::INT,
            Value::Float(_) | Value::SymFloat(..) => ClassId::FLOAT,
            Value::Lazy(lazy) if lazy.is_hash() => ClassId::INT,
            Value::Lazy(lazy) if lazy.is_bytes() => ClassId::BYTES,
            Value::Str(_) | Value::SymStr(_) | Value::Lazy(_) => ClassId::STR,
            Value::Bytes(_) | Value::SymBytes(_) => ClassId::BYTES,
            Value::Tuple(_) => ClassId::TUPLE,
            Value::Class(class) => self.class(*class).metaclass,
            Value::Function(function) if !function.code.is_native() => ClassId::FUNCTION,
            Value::Function(_) | Value::Native(_) => ClassId::BUILTIN_FUNCTION,
            Value::Method(_) => ClassId::METHOD,
            Value::Marker(_) | Value::Unbound | Value::Union(_) => ClassId::OBJECT,
        }
    }

    pub fn class_name_of(&self, value: &Value) -> Arc<str> {
        self.class(self.class_of(value)).name.clone()
    }

    #[inline]
    pub fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        class == base || self.class(class).mro.contains(&base)
    }

    /// Whether CPython refuses changes to the class.
    pub(crate) fn is_immutable(&self, id: ClassId) -> bool {
        self.class(id).counterpart.map_or(self.class(id).is_builtin, |counterpart| counterpart.is_immutable)
    }

    /// Views an instance of a subclass of a builtin as the builtin, and a bool as an int.
    pub fn exact(&mut self, value: &Value) -> Value {
        match value {
            Value::Bool(truth) => Value::Int(i64::from(*truth)),
            Value::SymBool(_) => Value::SymInt(self.int_term(value)),
            Value::Object(object) => match self.class(object.class()).layout {
                layout if layout == object.class() || !layout.has_exact_values() => value.clone(),
                layout if layout.is_boxed() => self.unbox(object),
                layout => Value::Object(object.exact(layout)),
            },
            _ => value.clone(),
        }
    }

    /// The attribute of the first class in the MRO that has it, without binding. It is unbound where none does, and
    /// a [`Native::gap`] where only CPython's class has it.
    #[inline]
    pub fn lookup(&mut self, class: ClassId, name: &Name) -> Flow<Value> {
        match self.remembered(class, name) {
            Some(known) => Ok(known.clone()),
            None => self.lookup_afresh(class, name),
        }
    }

    /// What an earlier lookup found, if that still holds.
    #[inline(always)]
    pub(super) fn remembered(&self, class: ClassId, name: &Name) -> Option<&Value> {
        if self.threads.is_some() {
            self.note_lookup(class, name);
        }
        self.world.classes.lookups.get(&(class, Rc::as_ptr(name)))
    }

    fn lookup_afresh(&mut self, class: ClassId, name: &Name) -> Flow<Value> {
        let mro = self.class(class).mro.clone();
        let (value, is_stable) = self.search(&mro, name)?;
        if is_stable {
            self.world.classes.lookups.insert((class, Rc::as_ptr(name)), value.clone());
        }
        Ok(value)
    }

    /// Looks for a name in some classes. Also tells whether the answer holds in every state.
    pub(super) fn search(&mut self, classes: &[ClassId], name: &Name) -> Flow<(Value, bool)> {
        let mut is_stable = true;
        for (index, &id) in classes.iter().enumerate() {
            if !self.class(id).is_filled
                && let Some(builtin) = opmodels::builtin(&self.class(id).name)
            {
                self.load_model(builtin.module)?;
            }
            let class = self.class(id);
            is_stable &= class.is_filled && class.writes < SETTLED_WRITES;
            match self.read(&class.object, |contents| contents.attributes.get_name(name)) {
                Found::Nothing => {}
                Found::Value(value) => return Ok((value, is_stable)),
                Found::Unsure => {
                    let own = self.own_attribute(&class.object.clone(), name)?;
                    let is_missing = self.guard_of(&own, Value::is_unbound);
                    let (inherited, _) = self.search(&classes[index + 1..], name)?;
                    return Ok((self.choose(is_missing, &inherited, &own.without(Value::is_unbound)), false));
                }
            }
        }
        let text = name.to_string();
        let counterpart = self.counterparts(classes, text.starts_with("__")).find(|it| it.has_attribute(&text));
        let gap = counterpart.map(|counterpart| Native::gap(counterpart.name, &text));
        Ok((gap.map_or(Value::Unbound, Value::Native), is_stable))
    }

    /// Those of some classes. A model with a `__getattr__` answers for its own names, but for special ones.
    fn counterparts(&self, classes: &[ClassId], is_special: bool) -> impl Iterator<Item = Counterpart> {
        let has_hook = |class: &Class| {
            matches!(self.read(&class.object, |it| it.attributes.get_name(&self.names.getattr)), Found::Value(_))
        };
        let classes = classes.iter().map(|&id| self.class(id));
        classes.filter_map(move |class| class.counterpart.filter(|_| is_special || !has_hook(class)))
    }

    /// Must come before an instance is taken to lack an attribute. CPython's may have it.
    pub(super) fn check_fields(&mut self, class: ClassId, name: &Name) -> Flow<()> {
        let has_it = |counterpart: &Counterpart| counterpart.has_fields() && counterpart.has_field(&name.to_string());
        let found = self.counterparts(&self.class(class).mro, false).find(has_it);
        match found {
            Some(counterpart) => self.unsupported(&format!("{}.{name}", counterpart.name)),
            None => Ok(()),
        }
    }

    /// Changes what all states share about a class. See [`Self::is_only_state`].
    pub(crate) fn redefine_class(&mut self, id: ClassId, change: impl FnOnce(&mut Class)) {
        change(self.world.classes.get_mut(id));
        self.world.classes.forget_about(id);
    }

    /// Forgets what was remembered about classes, since an attribute of one is about to change.
    pub(super) fn note_class_write(&mut self, id: ClassId) {
        let is_root = self.state.is_root();
        let class = self.world.classes.get_mut(id);
        if class.writes < SETTLED_WRITES {
            class.writes = if is_root { class.writes + 1 } else { SETTLED_WRITES };
            self.world.classes.forget_about(id);
        }
    }

    /// From now on, no lookup in the class is remembered.
    pub(crate) fn unsettle_class(&mut self, id: ClassId) {
        self.note_class_write(id);
        self.world.classes.get_mut(id).writes = SETTLED_WRITES;
    }

    #[inline]
    pub fn traits(&mut self, class: ClassId) -> Traits {
        self.class(class).traits.unwrap_or_else(|| self.find_traits(class))
    }

    fn find_traits(&mut self, id: ClassId) -> Traits {
        let (mut traits, mut is_stable, names) = (Traits::default(), true, &self.names);
        for &base in self.class(id).mro.iter() {
            if base.is_known() {
                traits.hooks_get |= matches!(base, ClassId::METHOD | ClassId::MODULE | ClassId::BUILTIN_FUNCTION);
                traits.has_equality |= base.is_within(ClassId::INT, ClassId::CELL);
                continue;
            }
            let class = self.class(base);
            let find = |name| self.read(&class.object, |contents| contents.attributes.get_name(name));
            let has = |name| !matches!(find(name), Found::Nothing);
            is_stable &= class.writes < SETTLED_WRITES;
            traits.hooks_get |= has(&names.getattribute) || has(&names.getattr);
            traits.hooks_set |= has(&names.setattr) || has(&names.delattr);
            traits.has_equality |= has(&names.eq);
            traits.has_new |= has(&names.new);
            traits.may_pose |= has(&names.class) || has(&names.getattribute);
            traits.has_finalizer |= class.origin == Origin::User && has(&names.del);
            traits.has_own_hash |= match find(&names.hash) {
                Found::Nothing => false,
                Found::Value(Value::Function(function)) => function.code.source.origin != Origin::Model,
                _ => true,
            };
        }
        if is_stable {
            self.world.classes.all[id.index()].traits = Some(traits);
        }
        traits
    }
}
