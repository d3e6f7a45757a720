//! What is lost when an import goes on past code that cannot be followed. `control/recovery.rs` does the going on.
//!
//! A name that the code could have bound gets a placeholder, and an object that it could have changed is *spoiled*.
//! Invariant: no state outlives an instruction that reads or writes a spoiled object. The marks hold for all states
//! of a run, which can only cut too much.

mod atoms;
mod calls;
mod effects;
mod region;
mod summaries;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use irep::{Property, PropertyKind, Reason, TermId};

use self::atoms::Key;
pub(crate) use self::effects::{Effects, Remainder};
pub(crate) use self::region::{Region, may_resume};
use crate::Machine;
use crate::code::Linked;
use crate::flow::{Dead, Flow};
use crate::heap::Ref;
use crate::value::Value;

#[derive(Clone, Default)]
pub(crate) struct Spoils {
    /// Whether any object is spoiled.
    is_watching: bool,
    /// Whether the harness is taking stock, and so may read them.
    pub is_overlooking: bool,
    pub marks: Rc<Marks>,
    /// Whether `touched` has anything.
    was_touched: Cell<bool>,
    /// The guards under which the running instruction has touched spoiled objects.
    touched: RefCell<Vec<(TermId, Cause)>>,
    /// The imports under way, innermost last.
    pub imports: Vec<Import>,
    /// The calls that the obstacle with this number has ended so far.
    pub abandoned: Option<(usize, Vec<Remainder>)>,
    /// The number of an obstacle that has ended an import, which the importer therefore cannot go past.
    pub escaped: Option<usize>,
}

/// The part that outlasts an import.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    /// By the object's number.
    spoiled: HashMap<u64, Cause>,
    namespaces: Namespaces,
    /// The functions that a placeholder may call, by the address of their code.
    loose: HashMap<*const Linked, Loose>,
}

/// The classes and modules that an untracked value may lead to.
#[derive(Clone, Default)]
struct Namespaces {
    exposed: Vec<Value>,
    exposed_keys: HashSet<Key>,
    /// Those that it may be itself.
    given: Vec<Value>,
}

#[derive(Clone)]
struct Loose {
    code: Rc<Linked>,
    globals: Ref,
    /// Of the globals that it names, when its effects were last worked out.
    fingerprint: u64,
}

/// What to report when something that was lost is used.
#[derive(Clone, PartialEq)]
pub(crate) struct Cause {
    pub reason: Reason,
    pub detail: Rc<str>,
}

#[derive(Clone)]
pub(crate) struct Import {
    /// The position of the module's frame.
    pub frame: usize,
    /// How many properties and how many catching primitives there were when it began.
    pub properties: usize,
    pub catching: usize,
    /// How many more times it may go on past an obstacle.
    pub allowance: u32,
}

impl Spoils {
    #[inline(always)]
    pub fn watch(&self, object: &Ref, guard: impl FnOnce() -> TermId) {
        if self.is_watching {
            self.check(object, guard());
        }
    }

    /// Whether the running instruction has touched a spoiled object.
    #[inline(always)]
    pub fn was_touched(&self) -> bool {
        self.was_touched.get()
    }

    #[inline(never)]
    fn check(&self, object: &Ref, guard: TermId) {
        if let Some(cause) = self.marks.spoiled.get(&number_of(object)).filter(|_| !self.is_overlooking) {
            self.touch(guard, cause.clone());
        }
    }

    /// Has the inputs of a guard cut when the running instruction ends.
    pub fn touch(&self, guard: TermId, cause: Cause) {
        let mut touched = self.touched.borrow_mut();
        if touched.iter().all(|(known, _)| *known != guard) {
            touched.push((guard, cause));
        }
        self.was_touched.set(true);
    }

    fn spoil(&mut self, object: &Ref, cause: &Cause) {
        self.is_watching = true;
        Rc::make_mut(&mut self.marks).spoiled.entry(number_of(object)).or_insert_with(|| cause.clone());
    }

    pub fn is_spoiled(&self, object: &Ref) -> bool {
        self.marks.spoiled.contains_key(&number_of(object))
    }

    /// Takes the touches so far, for work that is no part of the running instruction.
    pub fn take_touches(&self) -> Vec<(TermId, Cause)> {
        self.was_touched.set(false);
        self.touched.take()
    }

    pub fn restore_touches(&self, touches: Vec<(TermId, Cause)>) {
        self.was_touched.set(!touches.is_empty());
        self.touched.replace(touches);
    }
}

/// All the views of an object have its number.
fn number_of(object: &Ref) -> u64 {
    object.identity() / 2
}

impl Machine<'_> {
    /// Cuts the inputs on which a spoiled object has been touched. `outcome` tells whether there is a current state.
    #[inline(always)]
    pub(crate) fn refuse_spoiled(&mut self, outcome: Flow<()>) -> Flow<()> {
        if self.world.modules.spoils.was_touched() { self.cut_touches(outcome) } else { outcome }
    }

    #[cold]
    fn cut_touches(&mut self, mut outcome: Flow<()>) -> Flow<()> {
        for (guard, Cause { reason, detail }) in self.world.modules.spoils.take_touches() {
            let kind = PropertyKind::Unknown { reason, detail: detail.to_string() };
            self.log.equation.properties.push(Property { guard, kind, location: self.location() });
            let elsewhere = self.terms.not(guard);
            outcome =
                outcome.and_then(|()| if guard == self.state.guard() { Err(Dead) } else { self.assume(elsewhere) });
        }
        outcome
    }
}
