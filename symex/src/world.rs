//! What outlives a run: the heap that imports built, classes, loaded models and linked code.
//!
//! Invariant: after [`World::rewind`], a program sees just what it saw at the last [`World::commit`]. So whatever a
//! run can change is in the journal, carries the epoch that made it, or is a cache that no result depends on. New
//! state that lives here, or in a cell of a value or a body, must be one of the three.

use std::rc::Rc;

use crate::code::{Body, Linked, Links};
use crate::control::Hooks;
use crate::heap::{Allocator, Contents, Ref, Saved};
use crate::modules::Modules;
use crate::names::{Interner, Names};
use crate::objects::{ClassId, Classes};
use crate::text::Patterns;
use crate::value::Value;

/// CPython's default.
const RECURSION_LIMIT: u32 = 1000;

pub(crate) struct World {
    pub allocator: Allocator,
    pub classes: Classes,
    pub modules: Modules,
    pub hooks: Hooks,
    pub recursion_limit: u32,
    /// Holds what the engine itself tracks for each state.
    pub ledger: Ref,
    /// What a state sees of an object that it has not made.
    pub nothing: Contents,
    pub journal: Journal,
    checkpoint: Checkpoint,
    /// While a commit is provisional: the checkpoint and the floor before it.
    outer: Option<(Checkpoint, u32)>,

    // These only grow.
    pub interner: Interner,
    pub names: Rc<Names>,
    pub bodies: Vec<Rc<Body>>,
    pub links: Links,
    pub patterns: Patterns,
    /// How many NaNs have been made. The constants of a body keep theirs.
    pub nans: u64,
}

/// The parts of the world that are small enough to copy.
#[derive(Default)]
struct Checkpoint {
    classes: Classes,
    modules: Modules,
    hooks: Hooks,
    recursion_limit: u32,
}

/// The stretch between two commits or rewinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Epoch(u32);

/// How to take back what has changed since the last commit.
pub(crate) struct Journal {
    /// No object that is older than the commit has a greater number.
    pub floor: u32,
    epoch: Epoch,
    committed: Vec<Epoch>,
    entries: Vec<Undo>,
    /// How many of them a provisional commit covers.
    kept: usize,
}

pub(crate) enum Undo {
    Object(Saved),
    /// An instruction, by its label, has remembered the value that it loads.
    Resolved(Rc<Body>, u32),
    Recursive(Rc<Body>),
    Method(Rc<Linked>),
}

impl Journal {
    #[inline]
    pub fn epoch(&self) -> Epoch {
        self.epoch
    }

    /// Whether what was made in an epoch has escaped every rewind.
    #[inline]
    pub fn is_current(&self, epoch: Epoch) -> bool {
        epoch == self.epoch || self.committed.contains(&epoch)
    }

    pub fn note(&mut self, entry: Undo) {
        self.entries.push(entry);
    }

    fn begin_epoch(&mut self) {
        self.epoch.0 = self.epoch.0.checked_add(1).expect("a process makes fewer than 2**32 runs");
    }
}

impl World {
    pub fn new() -> Self {
        let (mut interner, mut allocator) = (Interner::default(), Allocator::default());
        let names = Rc::new(Names::new(&mut interner));
        let counts = [&names.cleanups, &names.loose_cleanups].map(|name| (name.clone(), Value::Int(0)));
        let ledger = Contents { slots: counts.into(), ..Contents::default() };
        let mut world = Self {
            ledger: allocator.shared(ClassId::OBJECT, ledger),
            classes: Classes::known(&names, &mut allocator),
            allocator,
            nothing: Contents::default(),
            modules: Modules::default(),
            hooks: Hooks::default(),
            recursion_limit: RECURSION_LIMIT,
            journal: Journal { floor: 0, epoch: Epoch(1), committed: Vec::new(), entries: Vec::new(), kept: 0 },
            checkpoint: Checkpoint::default(),
            outer: None,
            interner,
            names,
            bodies: Vec::new(),
            links: Links::default(),
            patterns: Patterns::default(),
            nans: 0,
        };
        world.commit();
        world
    }

    /// Makes the world as it is now the one that a rewind returns to. Nothing in it may depend on an input.
    pub fn commit(&mut self) {
        assert!(self.outer.is_none(), "a provisional commit is withdrawn before the next");
        self.journal.entries.clear();
        self.set_checkpoint();
    }

    /// As [`Self::commit`], until [`Self::withdraw`].
    pub fn commit_provisionally(&mut self) {
        assert!(self.outer.is_none(), "a provisional commit is withdrawn before the next");
        self.outer = Some((std::mem::take(&mut self.checkpoint), self.journal.floor));
        self.journal.kept = self.journal.entries.len();
        self.set_checkpoint();
    }

    pub fn is_provisional(&self) -> bool {
        self.outer.is_some()
    }

    /// Makes the next rewind take back the provisional commit too, if there is one.
    pub fn withdraw(&mut self) {
        if let Some((checkpoint, floor)) = self.outer.take() {
            (self.checkpoint, self.journal.floor, self.journal.kept) = (checkpoint, floor, 0);
            self.journal.committed.pop();
            self.classes.take_all_as_changed();
        }
    }

    fn set_checkpoint(&mut self) {
        self.checkpoint = Checkpoint {
            classes: self.classes.copy(),
            modules: self.modules.clone(),
            hooks: self.hooks.clone(),
            recursion_limit: self.recursion_limit,
        };
        self.journal.floor = self.allocator.count();
        self.journal.committed.push(self.journal.epoch);
        self.journal.begin_epoch();
    }

    pub fn rewind(&mut self) {
        for entry in self.journal.entries.drain(self.journal.kept..).rev() {
            match entry {
                Undo::Object(saved) => saved.restore(),
                Undo::Resolved(body, label) => drop(body.resolved[label as usize].take()),
                Undo::Recursive(body) => body.is_recursive.set(false),
                Undo::Method(code) => code.is_method.set(false),
            }
        }
        self.allocator = Allocator::after(self.journal.floor);
        self.classes.restore(&self.checkpoint.classes);
        self.modules.restore(&self.checkpoint.modules);
        self.hooks.clone_from(&self.checkpoint.hooks);
        self.recursion_limit = self.checkpoint.recursion_limit;
        self.journal.begin_epoch();
    }

    /// The models that have been loaded since the last commit that is not provisional, in order.
    pub fn new_models(&self) -> &[Rc<str>] {
        self.modules.loaded_since(&self.outer.as_ref().map_or(&self.checkpoint, |outer| &outer.0).modules)
    }
}
