//! Mutable objects. Identities are concrete, and contents belong to a state.
//!
//! An object carries the contents that it had when no state had forked. Each state overlays what it has changed
//! since, so a fork copies nothing and a join looks only at what differs.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use hashbrown::HashMap;
use irep::{TermId, Trie};

use crate::Machine;
use crate::collections::{Table, Walk};
use crate::control::{Cursor, Generator};
use crate::objects::ClassId;
use crate::value::{Name, Seq, Value, mix};
use crate::world::{Epoch, Journal, Undo};

/// A reference to an object, or to a view of one.
#[derive(Clone)]
pub struct Ref(Rc<Object>);

struct Object {
    id: u32,
    /// Changes only while one state exists.
    class: Cell<ClassId>,
    /// Set once any state has assigned the object's `__dict__`. See [`Machine::namespace`].
    has_adopted: Cell<bool>,
    /// Set once anything has held a position in the object's table. Joins then keep positions as they are.
    iterated: Cell<bool>,
    /// When the journal last took a copy.
    saved: Cell<Epoch>,
    body: Body,
}

enum Body {
    /// `None` when the object exists only in overlays.
    Own(RefCell<Option<Contents>>),
    /// The object seen as its builtin base class.
    Exact(Ref),
    /// The object's attributes seen as a dict.
    Attributes(Ref),
}

#[derive(Clone, Default)]
pub struct Contents {
    pub attributes: Table,
    pub slots: Vec<(Name, Value)>,
    pub payload: Payload,
}

/// What an object's builtin base class stores.
#[derive(Clone, Default)]
pub enum Payload {
    #[default]
    Empty,
    /// The contents of a cell, or the value of an instance of a subclass of an immutable builtin.
    Boxed(Value),
    List(Rc<Seq>),
    Open(Rc<crate::open::OpenList>),
    Table(Table),
    Cursor(Box<Cursor>),
    Walk(Box<Walk>),
    Generator(Rc<Generator>),
}

/// What a state has changed.
#[derive(Clone, Default)]
pub struct Overlay {
    changes: Trie<Rc<Change>>,
    /// How many objects of each pool the state has allocated.
    allocated: Trie<u32>,
    kin: Kin,
}

/// Shared by the states that come from one, so that they can be counted.
#[derive(Default)]
struct Kin(OnceCell<Rc<()>>);

impl Clone for Kin {
    fn clone(&self) -> Self {
        Self(self.0.get_or_init(Rc::default).clone().into())
    }
}

#[derive(Clone)]
struct Change {
    owner: Weak<Object>,
    contents: Contents,
}

/// Hands out identities. Sibling states that allocate at the same site get the same object, whose contents then
/// merge. Otherwise references would multiply in every loop.
#[derive(Default)]
pub(crate) struct Allocator {
    objects: u32,
    sites: HashMap<u64, u32>,
    pools: Vec<Vec<Weak<Object>>>,
}

/// An object as it was at the last commit.
pub(crate) struct Saved {
    object: Rc<Object>,
    contents: Option<Contents>,
    class: ClassId,
    has_adopted: bool,
    iterated: bool,
}

impl Saved {
    /// Must come before any change to an object outside an overlay.
    #[inline(always)]
    fn keep(object: &Rc<Object>, journal: &mut Journal) {
        if object.id <= journal.floor && object.saved.get() != journal.epoch() {
            Self::copy(object, journal);
        }
    }

    #[cold]
    fn copy(object: &Rc<Object>, journal: &mut Journal) {
        object.saved.set(journal.epoch());
        let (contents, iterated) = (object.base().borrow().clone(), object.iterated.get());
        let (class, has_adopted) = (object.class.get(), object.has_adopted.get());
        journal.note(Undo::Object(Self { object: object.clone(), contents, class, has_adopted, iterated }));
    }

    pub(crate) fn restore(self) {
        self.object.class.set(self.class);
        self.object.has_adopted.set(self.has_adopted);
        self.object.iterated.set(self.iterated);
        self.object.base().replace(self.contents);
    }
}

impl Ref {
    #[inline]
    pub fn class(&self) -> ClassId {
        self.0.class.get()
    }

    #[inline]
    pub fn has_adopted(&self) -> bool {
        self.0.has_adopted.get()
    }

    /// A number that no other object has. A view of the attributes is another object; an exact view is not.
    #[inline]
    pub fn identity(&self) -> u64 {
        u64::from(self.0.id) * 2 + u64::from(self.is_attributes())
    }

    /// Whether both are the same object seen in the same way.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || (self.identity() == other.identity() && self.class() == other.class())
    }

    pub fn exact(&self, class: ClassId) -> Self {
        self.view(class, Body::Exact(self.clone()))
    }

    pub fn attributes(&self) -> Self {
        self.view(ClassId::DICT, Body::Attributes(self.clone()))
    }

    /// A view is a plain builtin, which has none of the attributes of the object behind it.
    #[inline]
    pub fn is_view(&self) -> bool {
        !matches!(self.0.body, Body::Own(_))
    }

    fn view(&self, class: ClassId, body: Body) -> Self {
        Self(Object::new(self.0.id, class, body))
    }

    #[inline]
    pub fn is_attributes(&self) -> bool {
        matches!(self.0.body, Body::Attributes(_))
    }

    #[inline]
    fn owner(&self) -> &Rc<Object> {
        let mut object = &self.0;
        while let Body::Exact(target) | Body::Attributes(target) = &object.body {
            object = &target.0;
        }
        object
    }
}

impl fmt::Debug for Ref {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{} of {:?}", self.0.id, self.class())
    }
}

impl Object {
    #[inline]
    fn new(id: u32, class: ClassId, body: Body) -> Rc<Self> {
        let (has_adopted, iterated, saved) = Default::default();
        Rc::new(Self { id, class: Cell::new(class), has_adopted, iterated, saved, body })
    }

    #[inline]
    fn base(&self) -> &RefCell<Option<Contents>> {
        match &self.body {
            Body::Own(base) => base,
            Body::Exact(_) | Body::Attributes(_) => unreachable!("a view owns no contents"),
        }
    }
}

impl Contents {
    pub fn of(payload: Payload) -> Self {
        Self { payload, ..Self::default() }
    }

    #[inline]
    pub fn slot(&self, name: &Name) -> Value {
        self.find_slot(name).map_or(Value::Unbound, Value::copy)
    }

    #[inline(always)]
    pub fn find_slot(&self, name: &Name) -> Option<&Value> {
        self.slots.iter().find(|(key, _)| Rc::ptr_eq(key, name)).map(|(_, value)| value)
    }

    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let same_table = |a: &Table, b: &Table| {
            let mut pairs = a.entries().zip(b.entries());
            a.positions() == b.positions()
                && pairs.all(|(a, b)| {
                    a.present == b.present && a.key.is_identical(&b.key) && a.value.is_identical(&b.value)
                })
        };
        let same_payload = match (&self.payload, &other.payload) {
            (Payload::Empty, Payload::Empty) => true,
            (Payload::Boxed(a), Payload::Boxed(b)) => a.is_identical(b),
            (Payload::Table(a), Payload::Table(b)) => same_table(a, b),
            (Payload::List(a), Payload::List(b)) => {
                (a.length, a.items.len()) == (b.length, b.items.len())
                    && a.items.iter().zip(&b.items).all(|(a, b)| a.is_identical(b))
            }
            _ => false,
        };
        same_payload
            && same_table(&self.attributes, &other.attributes)
            && self.slots.len() == other.slots.len()
            && self.slots.iter().all(|(name, value)| value.is_identical(&other.slot(name)))
    }

    #[inline(always)]
    pub fn set_slot(&mut self, name: &Name, value: Value) {
        match self.slots.iter_mut().find(|(key, _)| Rc::ptr_eq(key, name)) {
            Some(slot) => slot.1.assign(value),
            None => self.slots.push((name.clone(), value)),
        }
    }
}

impl Overlay {
    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The contents of an object, if it exists in this state.
    pub(crate) fn contents(&self, object: &Ref) -> Option<Contents> {
        let changed = self.changes.get(object.0.id).map(|change| change.contents.clone());
        changed.or_else(|| object.owner().base().borrow().clone())
    }

    /// The objects that may have other contents than in a state from which this one comes.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<Ref> {
        let mut objects = Vec::new();
        self.changes.differences(&earlier.changes, |_, a, b| {
            if !a.zip(b).is_some_and(|(a, b)| Rc::ptr_eq(a, b)) {
                objects.extend(a.or(b).and_then(|change| change.owner.upgrade()).map(Ref));
            }
        });
        objects
    }

    /// Whether every object that was there before any fork has the contents that it had. It may miss that some do.
    pub(crate) fn changes_nothing(&self) -> bool {
        let mut is_unchanged = true;
        self.changes.differences(&Trie::default(), |_, change, _| {
            if let Some((change, owner)) = change.and_then(|change| Some((change, change.owner.upgrade()?))) {
                is_unchanged &= owner.base().borrow().as_ref().is_none_or(|base| base.is_identical(&change.contents));
            }
        });
        is_unchanged
    }
}

impl Allocator {
    /// An allocator that has handed out `count` identities.
    pub(crate) fn after(count: u32) -> Self {
        Self { objects: count, ..Self::default() }
    }

    pub(crate) fn count(&self) -> u32 {
        self.objects
    }

    /// No object has a greater identity.
    #[inline]
    pub(crate) fn newest(&self) -> u64 {
        u64::from(self.objects) * 2 + 1
    }

    /// An object that every state sees with these contents, until it changes them.
    pub(crate) fn shared(&mut self, class: ClassId, contents: Contents) -> Ref {
        self.object(class, Some(contents))
    }

    #[inline]
    fn object(&mut self, class: ClassId, base: Option<Contents>) -> Ref {
        self.objects = self.objects.checked_add(1).expect("fewer than 2**32 objects fit in the step limit");
        Ref(Object::new(self.objects, class, Body::Own(RefCell::new(base))))
    }
}

impl Machine<'_> {
    #[inline]
    pub fn allocate(&mut self, class: ClassId, contents: Contents) -> Ref {
        if self.state.is_root() {
            return self.world.allocator.shared(class, contents);
        }
        self.allocate_from_pool(class, contents)
    }

    fn allocate_from_pool(&mut self, class: ClassId, contents: Contents) -> Ref {
        // Instances of one class are alike wherever they are made. Containers are alike when made in one place.
        let place = match &contents.payload {
            Payload::Empty if !self.class(class).is_builtin => 0,
            Payload::Generator(generator) => mix(self.allocation_site(), u64::from(generator.code.first_site)),
            _ => self.allocation_site(),
        };
        let allocator = &mut self.world.allocator;
        let next_site = allocator.sites.len() as u32;
        let site = *allocator.sites.entry(mix(place, class.index() as u64)).or_insert(next_site);
        if site == next_site {
            allocator.pools.push(Vec::new());
        }
        let overlay = self.state.overlay_mut();
        let count = overlay.allocated.get(site).copied().unwrap_or(0);
        overlay.allocated.insert(site, count + 1);
        let reused = allocator.pools[site as usize].get(count as usize).and_then(Weak::upgrade);
        let object = reused.map_or_else(|| allocator.object(class, None), Ref);
        let (owner, pool) = (Rc::downgrade(&object.0), &mut allocator.pools[site as usize]);
        pool.resize(pool.len().max(count as usize + 1), Weak::new());
        pool[count as usize] = owner.clone();
        overlay.changes.insert(object.0.id, Rc::new(Change { owner, contents }));
        object
    }

    #[inline(always)]
    pub fn read<T>(&self, object: &Ref, look: impl FnOnce(&Contents) -> T) -> T {
        self.world.modules.spoils.watch(object, || self.state.guard());
        if self.threads.is_some() {
            self.note_access(object, false);
        }
        self.peek(object, look)
    }

    /// Reads an object for the engine's own purposes.
    #[inline(always)]
    pub(crate) fn peek<T>(&self, object: &Ref, look: impl FnOnce(&Contents) -> T) -> T {
        let (changes, base) = (&self.state.overlay().changes, object.owner().base().borrow());
        let change = if changes.is_empty() { None } else { changes.get(object.0.id) };
        // One call, so that it can be made inline.
        look(change.map(|change| &change.contents).or(base.as_ref()).unwrap_or(&self.world.nothing))
    }

    #[inline(always)]
    pub fn write<T>(&mut self, object: &Ref, change: impl FnOnce(&mut Contents) -> T) -> T {
        self.world.modules.spoils.watch(object, || self.state.guard());
        if self.threads.is_some() {
            self.note_access(object, true);
        }
        let (owner, changes) = (object.owner(), &self.state.overlay().changes);
        // On the root path no other state exists, so nothing can see the old contents.
        let is_direct = self.state.is_root() && (changes.is_empty() || changes.get(owner.id).is_none());
        let mut base = is_direct.then(|| {
            Saved::keep(owner, &mut self.world.journal);
            owner.base().borrow_mut()
        });
        let contents = match base.as_mut().and_then(|base| base.as_mut()) {
            Some(contents) => contents,
            None => {
                drop(base);
                self.overlaid(owner)
            }
        };
        change(contents)
    }

    /// The current state's own copy of an object's contents.
    #[inline(never)]
    fn overlaid(&mut self, owner: &Rc<Object>) -> &mut Contents {
        let changes = &mut self.state.overlay_mut().changes;
        if changes.get(owner.id).is_none() {
            let contents = owner.base().borrow().clone().unwrap_or_default();
            changes.insert(owner.id, Rc::new(Change { owner: Rc::downgrade(owner), contents }));
        }
        &mut Rc::make_mut(changes.get_mut(owner.id).expect("the change was just made")).contents
    }

    /// From now on, joins keep the positions in the object's table as they are.
    pub fn mark_iterated(&mut self, object: &Ref) {
        let owner = object.owner();
        if !owner.iterated.get() {
            Saved::keep(owner, &mut self.world.journal);
            owner.iterated.set(true);
        }
    }

    /// Whether no other state can run again, so that what all states share may change.
    pub(crate) fn is_only_state(&self) -> bool {
        self.state.is_root() || self.state.overlay().kin.0.get().is_none_or(|kin| Rc::strong_count(kin) == 1)
    }

    /// See [`Self::is_only_state`].
    pub(crate) fn set_class(&mut self, object: &Ref, class: ClassId) {
        let owner = object.owner();
        Saved::keep(owner, &mut self.world.journal);
        owner.class.set(class);
        // Whatever compares contents must see the change.
        self.set_slot(object, &self.names.assigned_class.clone(), Value::Class(class));
    }

    /// Makes a dict an object's `__dict__`.
    pub(crate) fn adopt_namespace(&mut self, object: &Ref, dict: Value) {
        let owner = object.owner();
        Saved::keep(owner, &mut self.world.journal);
        owner.has_adopted.set(true);
        self.set_slot(object, &self.names.assigned_dict.clone(), dict);
    }

    /// An object's `__dict__`: a view of its own attributes, unless it has been assigned another.
    pub(crate) fn namespace(&mut self, object: &Ref) -> Value {
        let assigned = self.slot(object, &self.names.assigned_dict.clone());
        self.or_default(assigned, &Value::Object(object.attributes()))
    }

    /// Looks at the table of a dict or a set.
    #[inline(always)]
    pub fn read_table<T>(&self, object: &Ref, look: impl FnOnce(&Table) -> T) -> T {
        self.read(
            object,
            #[inline(always)]
            |contents| {
                look(match &contents.payload {
                    _ if object.is_attributes() => &contents.attributes,
                    Payload::Table(table) => table,
                    _ => &self.world.nothing.attributes,
                })
            },
        )
    }

    #[inline]
    pub fn write_table<T>(&mut self, object: &Ref, change: impl FnOnce(&mut Table) -> T) -> T {
        self.write(object, |contents| match &mut contents.payload {
            _ if object.is_attributes() => change(&mut contents.attributes),
            Payload::Table(table) => change(table),
            _ => change(&mut Table::default()),
        })
    }

    /// The overlay that is `yes` where the selector holds and `no` elsewhere.
    pub(crate) fn join_overlays(&mut self, selector: TermId, yes: Overlay, no: Overlay) -> Overlay {
        let mut differing = Vec::new();
        yes.changes.differences(&no.changes, |id, a, b| {
            if !a.zip(b).is_some_and(|(a, b)| Rc::ptr_eq(a, b)) {
                differing.push((id, a.cloned(), b.cloned()));
            }
        });
        let mut counts = Vec::new();
        yes.allocated.differences(&no.allocated, |site, a, b| counts.extend(a.max(b).map(|&count| (site, count))));
        drop(no);

        let mut joined = yes;
        for (site, count) in counts {
            joined.allocated.insert(site, count);
        }
        // Garbage goes first, since it may be all that keeps other objects alive.
        differing.retain(|(id, a, b)| {
            let is_alive = a.as_ref().or(b.as_ref()).is_some_and(|change| change.owner.strong_count() > 0);
            if !is_alive {
                joined.changes.remove(*id);
            }
            is_alive
        });
        for (id, a, b) in differing {
            match self.join_changes(selector, a, b) {
                Some(change) => joined.changes.insert(id, change),
                None => drop(joined.changes.remove(id)),
            }
        }
        joined
    }

    fn join_changes(
        &mut self,
        selector: TermId,
        yes: Option<Rc<Change>>,
        no: Option<Rc<Change>>,
    ) -> Option<Rc<Change>> {
        let owner = yes.as_ref().or(no.as_ref())?.owner.upgrade()?;
        let base = owner.base().borrow();
        let yes_contents = yes.as_ref().map(|change| &change.contents).or(base.as_ref());
        let no_contents = no.as_ref().map(|change| &change.contents).or(base.as_ref());
        // An object that only one side made is unreachable on the other.
        let Some((a, b)) = yes_contents.zip(no_contents) else { return yes.or(no) };
        let contents = self.merge_contents(selector, a, b, owner.iterated.get());
        Some(Rc::new(Change { owner: Rc::downgrade(&owner), contents }))
    }

    #[inline]
    pub fn slot(&mut self, object: &Ref, name: &Name) -> Value {
        let value = self.read(object, |contents| contents.slot(name));
        self.resolve(value)
    }

    pub fn set_slot(&mut self, object: &Ref, name: &Name, value: Value) {
        self.write(object, |contents| contents.set_slot(name, value));
    }

    /// The contents of a cell, or the builtin value inside an instance of a subclass.
    pub(crate) fn unbox(&mut self, object: &Ref) -> Value {
        let value = self.read(object, |contents| match &contents.payload {
            Payload::Boxed(value) => value.clone(),
            _ => Value::Unbound,
        });
        self.resolve(value)
    }

    pub(crate) fn set_payload(&mut self, object: &Ref, payload: Payload) {
        self.write(object, |contents| contents.payload = payload);
    }
}
