//! Finds races: accesses to one place by two threads, one of them a write, that nothing puts in order.

use goto::Instruction;
use hashbrown::HashMap;
use irep::{Location, Property, PropertyKind, Reason, TermId};
use smallvec::SmallVec;

use super::atomicity::{Atomicity, PATTERNS};
use super::sites::key_of_text;
use super::{MODEL, Threads, digest};
use crate::Machine;
use crate::code::Origin;
use crate::collections::Found;
use crate::flow::{Dead, Flow};
use crate::heap::Ref;
use crate::objects::ClassId;
use crate::value::{Name, Value};

/// A part of an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// A variable, an attribute or an item.
    Named(u64),
    /// The order of its keys.
    Order,
}

/// What makes an access.
#[derive(Clone, Copy, PartialEq)]
enum Agent {
    /// The program, by a name or a subscript.
    Program,
    /// An operation that is one step in CPython too.
    Atomic,
    /// The function of a model with this instruction, which may not be.
    Divisible(u32),
}

/// The accesses to one place that one instruction has made in one thread.
#[derive(Clone)]
struct Access {
    thread: usize,
    /// The key of a place where a point would come just before them. Zero where there always is one.
    key: u64,
    /// The number of the instruction, if there is one.
    site: Option<u32>,
    is_write: bool,
    agent: Agent,
    guard: TermId,
    /// The thread's own time at the latest.
    time: u32,
    count: u32,
}

type History = SmallVec<[Access; 2]>;

#[derive(Default)]
struct Object {
    whole: History,
    parts: HashMap<Part, History>,
}

struct Race {
    earlier: Access,
    later: Access,
    location: Location,
}

#[derive(Default)]
pub(super) struct Accesses {
    objects: HashMap<u64, Object>,
    races: Vec<Race>,
    /// The first of them that is a failure, until a replay has reported it.
    failure: Option<usize>,
    /// A digest of how the current thread's accesses since the last claim lie among those that they race with.
    pub seen: u64,
    /// How many variables had been made at the last claim.
    pub variables: u32,
}

impl Race {
    /// Whether it is one between two of the program's own reads and writes.
    fn is_data_race(&self) -> bool {
        [&self.earlier, &self.later].iter().all(|access| access.agent == Agent::Program)
    }
}

impl Machine<'_> {
    /// Comes before each read or write of an object, once there are threads.
    #[inline(never)]
    pub(crate) fn note_access(&self, object: &Ref, is_write: bool) {
        let Some(threads) = self.observer() else { return };
        let running =
            self.calls.frames.last().and_then(|it| it.body.function().instructions.get(self.calls.label as usize));
        // A plain container has no attributes to change.
        let is_container = matches!(object.class(), ClassId::LIST | ClassId::DICT | ClassId::SET) && !object.is_view();
        if is_container && matches!(running, Some(Instruction::GetAttr { .. })) {
            return;
        }
        let part = self.part_in_use(threads, object, is_write);
        self.log_access(threads, object, part, is_write, false);
        if is_write && part.is_some() && self.may_add_key(object, running) {
            self.log_access(threads, object, Some(Part::Order), true, true);
        }
    }

    /// Whether a write by name or by subscript may add a key, and so has a place in their order.
    fn may_add_key(&self, object: &Ref, running: Option<&Instruction>) -> bool {
        let lacks = |name: &Name| {
            self.peek(object, |contents| {
                contents.slot(name).is_unbound() && !matches!(contents.attributes.get_name(name), Found::Value(_))
            })
        };
        match (running, self.calls.frames.last()) {
            (Some(Instruction::SetAttr { name, .. } | Instruction::StoreGlobal { name, .. }), Some(frame)) => {
                lacks(&frame.body.names[name.0 as usize])
            }
            _ => object.class() == ClassId::DICT,
        }
    }

    /// Comes before a lookup in a class whose answer has been remembered.
    #[inline(never)]
    pub(crate) fn note_lookup(&self, class: ClassId, name: &Name) {
        let Some(threads) = self.observer() else { return };
        for class in self.class(class).mro.iter().map(|&base| self.class(base)) {
            if class.origin != Origin::Model {
                self.log_access(threads, &class.object, Some(Part::Named(key_of_text(name))), false, false);
            }
        }
    }

    fn observer(&self) -> Option<&Threads> {
        self.threads.as_deref().filter(|_| self.sees_threads() && self.check_live().is_ok())
    }

    /// `None` for the whole object.
    fn part_in_use(&self, threads: &Threads, object: &Ref, is_write: bool) -> Option<Part> {
        let body = &self.calls.frames.last()?.body;
        match *body.function().instructions.get(self.calls.label as usize)? {
            Instruction::LoadGlobal { name, .. }
            | Instruction::StoreGlobal { name, .. }
            | Instruction::GetAttr { name, .. }
            | Instruction::SetAttr { name, .. } => {
                let name = &body.names[name.0 as usize];
                // Special names, such as `__dict__` and `__getattr__`, bear on all the others.
                let is_special = name.points.starts_with(&['_' as u32; 2]) && name.points.ends_with(&['_' as u32; 2]);
                (!is_special || !is_write).then(|| Part::Named(key_of_text(name)))
            }
            Instruction::GetItem { .. } | Instruction::SetItem { .. } if body.source.origin != Origin::Model => {
                let (owner, key) = threads.all[threads.current].marks.get(self.calls.frames.len())?.item?;
                (owner == object.identity() / 2).then_some(Part::Named(key))
            }
            _ => None,
        }
    }

    fn log_access(&self, threads: &Threads, object: &Ref, part: Option<Part>, is_write: bool, is_incidental: bool) {
        if object.is(&self.world.ledger) {
            return;
        }
        let (frames, thread) = (&self.calls.frames, &threads.all[threads.current]);
        let depth = frames.iter().rposition(|frame| frame.body.source.origin != Origin::Model).map_or(0, |it| it + 1);
        let label = frames.get(depth).map_or(self.calls.label, |callee| callee.caller_label);
        // A generator that is being woken has no instruction yet.
        let body = depth.checked_sub(1).map(|index| &frames[index].body);
        let body = body.filter(|body| (label as usize) < body.function().instructions.len());
        let key = body.map_or(0, |body| body.site(label).key);
        self.watch_access(thread, object, is_write && !is_incidental && threads.learnt.contains(&key));
        let checks_races = self.settings.threading.checks_races;
        if !checks_races && !self.is_symbolic_run() {
            return;
        }
        let agent = match body.map(|body| &body.function().instructions[label as usize]) {
            Some(instruction) if depth == frames.len() && names_a_place(instruction) && !is_incidental => {
                Agent::Program
            }
            _ => self.agent_above(depth, object),
        };
        let access = Access {
            thread: threads.current,
            key,
            site: body.map(|body| body.first_site + label),
            is_write,
            agent,
            guard: if checks_races || matches!(agent, Agent::Divisible(_)) { self.state.guard() } else { TermId::TRUE },
            time: thread.clock.of(threads.current),
            count: 1,
        };
        let exits = thread.marks.get(depth).map_or(&[][..], |mark| &mark.exits);
        let Accesses { objects, races, failure, seen, .. } = &mut *threads.accesses.borrow_mut();
        let known = objects.entry(object.identity() / 2).or_default();
        for key in [key].iter().chain(exits) {
            let access = Access { key: *key, ..access.clone() };
            let mut order = 0_u64;
            let mut compare = |earlier: &Access| {
                if (!is_write && !earlier.is_write) || earlier.time <= thread.clock.of(earlier.thread) {
                    return;
                }
                order = order.wrapping_add(digest(digest(earlier.key, earlier.thread as u64), earlier.count.into()));
                if races.iter().all(|race| !race.earlier.is_like(earlier) || !race.later.is_like(&access)) {
                    let race = Race { earlier: earlier.clone(), later: access.clone(), location: self.location() };
                    if checks_races && race.is_data_race() {
                        failure.get_or_insert(races.len());
                    }
                    races.push(race);
                }
            };
            known.whole.iter().for_each(&mut compare);
            match part {
                Some(part) => known.parts.get(&part).into_iter().flatten().for_each(&mut compare),
                None => known.parts.values().flatten().for_each(&mut compare),
            }
            if order != 0 {
                *seen = digest(digest(*seen, *key), order);
            }
            let history = match part {
                Some(part) => known.parts.entry(part).or_default(),
                None => &mut known.whole,
            };
            match history.iter_mut().rfind(|old| old.is_like(&access)) {
                Some(old) => (old.time, old.count) = (access.time, old.count.wrapping_add(1)),
                None => history.push(access),
            }
        }
    }

    /// Judges by the first function that the program has called, other than those that only pass a call on.
    fn agent_above(&self, depth: usize, object: &Ref) -> Agent {
        let is_container = object.class() == ClassId::LIST || object.class().is_table();
        for frame in &self.calls.frames[depth..] {
            let Atomicity { is_atomic, walks, relays } = frame.body.atomicity();
            let is_walk = walks && (is_container || frame.body.source.model() == Some(PATTERNS));
            if !is_atomic || (is_walk && !self.settings.threading.has_gil) {
                return Agent::Divisible(frame.body.first_site);
            }
            if !relays {
                break;
            }
        }
        // `remove` finds an index, and a thread can switch in each `__eq__` that it calls before it uses that.
        let mark = self.threads.as_ref().and_then(|threads| threads.all[threads.current].marks.get(depth));
        let divider = mark.and_then(|mark| mark.divider).filter(|_| object.class() == ClassId::LIST);
        divider.map_or(Agent::Atomic, Agent::Divisible)
    }

    /// Ends a replay at its first data race.
    #[inline]
    pub(super) fn report_race(&mut self) -> Flow<()> {
        let Some(index) = self.threads().accesses.get_mut().failure.take() else { return Ok(()) };
        if self.is_symbolic_run() {
            return Ok(());
        }
        let race = &self.threads().accesses.get_mut().races[index];
        let accesses = [race.later.clone(), race.earlier.clone()];
        let [later, earlier] = accesses.each_ref().map(|access| self.describe_access(access));
        // The failure stands at the access, and this is the instruction after it.
        if let Some(body) = self.calls.frames.last().map(|frame| &frame.body)
            && let Some(label) = accesses[0].site.and_then(|site| site.checked_sub(body.first_site))
            && (label as usize) < body.function().instructions.len()
        {
            self.calls.label = label;
        }
        let message = Value::str(&format!("{later}, and {earlier}, in no fixed order"));
        self.unobserved(|m| m.call_model(MODEL, "data_race", &[message])).and(Err(Dead))
    }

    fn describe_access(&mut self, access: &Access) -> String {
        let site = access.site.expect("the program's accesses have instructions");
        let bodies = &self.world.bodies;
        let body = bodies[bodies.partition_point(|body| body.first_site <= site) - 1].clone();
        let what = match body.function().instructions[(site - body.first_site) as usize] {
            Instruction::LoadGlobal { name, .. }
            | Instruction::StoreGlobal { name, .. }
            | Instruction::LoadCell { name, .. }
            | Instruction::StoreCell { name, .. } => body.names[name.0 as usize].to_string(),
            Instruction::GetAttr { name, .. } | Instruction::SetAttr { name, .. } => {
                format!(".{}", body.names[name.0 as usize])
            }
            _ => "an item".to_owned(),
        };
        let (verb, place) = (if access.is_write { "writes" } else { "reads" }, self.location_of_site(site));
        format!("{} {verb} {what} at {}", self.threads().all[access.thread].name, super::record::label(&place))
    }

    /// After a run: makes points of the instructions that have raced, and properties of the races that are more.
    pub(super) fn settle_races(&mut self) {
        let races = std::mem::take(&mut self.threads().accesses.get_mut().races);
        self.threads().is_contended |= !races.is_empty();
        for race in races {
            let Some(schedules) = self.schedules() else { return };
            let accesses = [&race.earlier, &race.later];
            accesses.iter().filter(|access| access.key != 0).for_each(|access| schedules.learn(access.key));
            let divisible = accesses.iter().find_map(|access| match access.agent {
                Agent::Divisible(site) => Some((self.location_of_site(site), access.site)),
                _ => None,
            });
            let mut location = race.location.clone();
            let kind = match divisible {
                Some((function, site)) => {
                    location = site.map_or(location, |site| self.location_of_site(site));
                    let model = function.file.trim_matches(['<', '>']);
                    let hint = if Atomicity::of(model).walks { "; --gil rules that out" } else { "" };
                    let name = format!("{}.{}", model.split('.').next().unwrap_or(model), function.function);
                    let name = name.trim_start_matches("_builtins.").trim_start_matches('_');
                    let detail = format!("a switch inside {name}, whose data another thread may be using{hint}");
                    PropertyKind::Unknown { reason: Reason::Unsupported, detail }
                }
                None if race.is_data_race() && self.settings.threading.checks_races => {
                    PropertyKind::Exception { class: "DataRace".into(), explicit: false, about_none: Some(false) }
                }
                None => continue,
            };
            let guard = self.terms.and(race.earlier.guard, race.later.guard);
            self.log.equation.properties.push(Property { guard, kind, location });
        }
    }
}

impl Access {
    fn is_like(&self, other: &Self) -> bool {
        (self.key, self.thread, self.is_write, self.guard) == (other.key, other.thread, other.is_write, other.guard)
            && self.agent == other.agent
    }
}

fn names_a_place(instruction: &Instruction) -> bool {
    use Instruction::*;
    matches!(
        instruction,
        LoadGlobal { .. }
            | StoreGlobal { .. }
            | DeleteGlobal { .. }
            | LoadCell { .. }
            | StoreCell { .. }
            | GetAttr { .. }
            | SetAttr { .. }
            | DeleteAttr { .. }
            | GetItem { .. }
            | SetItem { .. }
            | DeleteItem { .. }
    )
}
