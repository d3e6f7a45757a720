//! Works out what skipped code could have done to the objects and names that exist: an abstract interpretation of
//! GOTO over the real heap. It follows control within a function, and joins all the calls of one.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use goto::{FunctionKind, FunctionParts, Instruction, Operand, Register};
use hashbrown::{HashMap, HashSet};

use super::atoms::{Atom, AtomId, Key, Members, OTHER, Set, join, just, key_of};
use super::calls::Arguments;
use super::summaries::Summary;
use super::{Cause, Loose, Marks, Namespaces, Region, number_of, region};
use crate::Machine;
use crate::code::{Body, Linked, Origin};
use crate::collections::Found;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::objects::ClassId;
use crate::value::{Name, Text, Value, mix};

/// How many instructions one analysis may visit.
const MOST_STEPS: u32 = 2_000_000;

/// What was left of a call when an obstacle ended it.
#[derive(Clone)]
pub(crate) struct Remainder {
    pub body: Rc<Body>,
    pub globals: Ref,
    pub label: u32,
    pub registers: Vec<Value>,
}

/// A function that may run, with what its registers may hold as it starts.
pub(super) struct Activation {
    pub body: Rc<Body>,
    globals: Ref,
    label: u32,
    pub entry: Vec<Set>,
    pub returns: Set,
    /// Whether what it returns goes to code that is not tracked.
    is_loose: bool,
}

pub(crate) struct Effects<'m, 'a> {
    pub m: &'m mut Machine<'a>,
    pub(super) stands_for: Name,
    pub(super) kept: Name,
    pub(super) module: Name,
    marks: Rc<Marks>,
    pub(super) atoms: Vec<Atom>,
    pub(super) ids: HashMap<(u8, Key, AtomId), AtomId>,
    pub(super) children: HashMap<u64, Rc<[Value]>>,
    pub(super) members: HashMap<ClassId, Rc<Members>>,
    pub(super) plain: RefCell<HashMap<ClassId, bool>>,
    pub(super) summaries: HashMap<Key, Option<Summary>>,
    /// By name: how many of the exposed namespaces have been asked for it, and what they gave.
    pub(super) untracked: HashMap<*const Text, (usize, Set)>,
    pub(super) activations: Vec<Activation>,
    by_function: HashMap<(*const Body, u64), usize>,
    /// The globals of the function being followed.
    pub(super) globals: Ref,
    /// The namespace of the class whose body is being skipped, whose keys count as names.
    namespace: Option<Ref>,
    steps: u32,
    pub(super) depth: u32,

    // These only grow.
    pub(super) has_grown: bool,
    pub(super) consulted: HashSet<AtomId>,
    pub(super) given: HashSet<AtomId>,
    pub(super) to_give: Vec<AtomId>,
    pub(super) loose_atoms: HashSet<AtomId>,
    pub(super) loose_calls: Vec<AtomId>,
    pub(super) namespaces: Namespaces,
    pub(super) calls_unanalysed: bool,
    loose: HashMap<*const Linked, (Rc<Linked>, Ref)>,

    // The outcome.
    pub(super) spoiled: BTreeMap<u64, Ref>,
    pub(super) changed_classes: Vec<ClassId>,
    pub(super) rebound: Vec<(Value, Name)>,
    pub(super) rebound_keys: HashSet<(Key, *const Text)>,
    cells: Vec<Value>,
    /// Whether the code may import a module that is not loaded, or change what imports find.
    pub may_import: bool,
}

impl<'m, 'a> Effects<'m, 'a> {
    /// The effects of a region of the running call, and of the calls inside it that were abandoned. `None` when the
    /// analysis takes too long.
    pub fn of(m: &'m mut Machine<'a>, own: &Remainder, region: &Region, abandoned: &[Remainder]) -> Option<Self> {
        let marks = m.world.modules.spoils.marks.clone();
        let namespace = match own.registers.first() {
            Some(Value::Object(it)) if own.body.function().kind == FunctionKind::Class => Some(it.clone()),
            _ => None,
        };
        let mut effects = Self {
            stands_for: m.world.interner.name("stands_for"),
            kept: m.world.interner.name(".kept"),
            module: m.world.interner.name("__module__"),
            m,
            atoms: vec![Atom::Other; 2],
            ids: HashMap::new(),
            children: HashMap::new(),
            activations: Vec::new(),
            by_function: HashMap::new(),
            globals: own.globals.clone(),
            namespace,
            steps: 0,
            depth: 0,
            has_grown: true,
            consulted: HashSet::new(),
            given: HashSet::new(),
            to_give: Vec::new(),
            loose_atoms: HashSet::new(),
            loose_calls: Vec::new(),
            namespaces: marks.namespaces.clone(),
            calls_unanalysed: false,
            loose: HashMap::new(),
            members: HashMap::new(),
            plain: RefCell::default(),
            summaries: HashMap::new(),
            untracked: HashMap::new(),
            marks,
            spoiled: BTreeMap::new(),
            changed_classes: Vec::new(),
            rebound: Vec::new(),
            rebound_keys: HashSet::new(),
            cells: Vec::new(),
            may_import: false,
        };
        for Remainder { body, globals, label, registers } in [own].into_iter().chain(abandoned).cloned() {
            let entry = registers.iter().map(|value| effects.abstraction(value)).collect();
            effects.activations.push(Activation { body, globals, label, entry, returns: Set::new(), is_loose: true });
        }
        effects.settle(region).then_some(effects)
    }

    fn settle(&mut self, region: &Region) -> bool {
        while std::mem::take(&mut self.has_grown) {
            let (mut followed, mut called) = (0, 0);
            loop {
                if self.steps > MOST_STEPS || self.m.tick().is_err() {
                    return false;
                } else if let Some(atom) = self.to_give.pop() {
                    self.give(atom);
                } else if followed < self.activations.len() {
                    self.follow(followed, Some(region).filter(|_| followed == 0));
                    followed += 1;
                } else if let Some(&callee) = self.loose_calls.get(called) {
                    self.run_loose(callee);
                    called += 1;
                } else {
                    break;
                }
            }
            if self.calls_unanalysed {
                self.follow_earlier();
            }
        }
        true
    }

    /// A module that is still running may have defined what a loose function uses since that was last followed.
    fn follow_earlier(&mut self) {
        let modules = self.m.calls.frames.iter().filter(|frame| frame.body.function().kind == FunctionKind::Module);
        let (running, marks): (Vec<_>, _) = (modules.map(|frame| frame.globals.clone()).collect(), self.marks.clone());
        for Loose { code, globals, .. } in marks.loose.values() {
            if running.iter().any(|module| module.is(globals)) && !self.loose.contains_key(&Rc::as_ptr(code)) {
                self.start_loose(code, globals, &[]);
            }
        }
    }

    /// Whether the effects of calling a function with anything have been applied, and would be the same now.
    pub(super) fn was_followed(&mut self, code: &Rc<Linked>, globals: &Ref) -> bool {
        let earlier = self.marks.loose.get(&Rc::as_ptr(code)).map(|loose| loose.fingerprint);
        earlier.is_some_and(|earlier| earlier == fingerprint(self.m, code, globals, 2))
    }

    /// Binds the placeholder to the names that may have been bound, and spoils what may have changed.
    pub fn apply(self, placeholder: &Value, cause: &Cause) -> Flow<()> {
        let Self { m, spoiled, changed_classes, rebound, cells, namespaces, loose, marks, .. } = self;
        drop(marks);
        for (owner, name) in &rebound {
            let holder = match owner {
                Value::Class(class) => {
                    m.unsettle_class(*class);
                    m.class(*class).object.attributes()
                }
                Value::Object(table) => table.clone(),
                _ => unreachable!("names are in tables and classes"),
            };
            m.table_set(&holder, &Value::Str(name.clone()), placeholder)?;
        }
        cells.iter().try_for_each(|cell| m.store_cell(cell, placeholder))?;
        changed_classes.into_iter().for_each(|class| m.unsettle_class(class));
        let loose = loose.into_iter().map(|(address, (code, globals))| {
            (address, Loose { fingerprint: fingerprint(m, &code, &globals, 2), code, globals })
        });
        let (loose, spoils) = (loose.collect::<Vec<_>>(), &mut m.world.modules.spoils);
        spoiled.values().for_each(|object| spoils.spoil(object, cause));
        let marks = Rc::make_mut(&mut spoils.marks);
        marks.loose.extend(loose);
        marks.namespaces = namespaces;
        Ok(())
    }

    pub fn spoils(&self, object: &Ref) -> bool {
        self.spoiled.contains_key(&number_of(object)) || self.m.world.modules.spoils.is_spoiled(object)
    }

    pub(super) fn activation(&mut self, code: &Rc<Linked>, globals: &Ref, identity: u64) -> usize {
        let body = self.m.link(code).clone();
        *self.by_function.entry((Rc::as_ptr(&body), identity)).or_insert_with(|| {
            let (entry, globals) = (vec![Set::new(); body.function().registers.len()], globals.clone());
            self.activations.push(Activation { body, globals, label: 0, entry, returns: Set::new(), is_loose: false });
            self.has_grown = true;
            self.activations.len() - 1
        })
    }

    pub(super) fn pass(&mut self, activation: usize, register: usize, set: &[AtomId]) {
        self.has_grown |= join(&mut self.activations[activation].entry[register], set);
    }

    /// Takes a function that skipped code makes to be called with anything.
    fn start_loose(&mut self, code: &Rc<Linked>, globals: &Ref, captures: &[Set]) {
        if captures.is_empty() && self.was_followed(code, globals) {
            return;
        }
        let index = self.activation(code, globals, globals.identity());
        self.activations[index].is_loose = true;
        let (parameters, count) = (code.function().signature.parameters(), code.function().captures as usize);
        (0..parameters + count).for_each(|register| self.pass(index, register, &[OTHER]));
        captures.iter().enumerate().for_each(|(offset, set)| self.pass(index, parameters + offset, set));
        self.keep_loose(code, globals);
    }

    pub(super) fn keep_loose(&mut self, code: &Rc<Linked>, globals: &Ref) {
        if code.function().kind != FunctionKind::Class && code.source.origin != Origin::Model {
            self.loose.entry(Rc::as_ptr(code)).or_insert_with(|| (code.clone(), globals.clone()));
        }
    }

    /// Follows every path of a function, or those within a region of it.
    fn follow(&mut self, index: usize, region: Option<&Region>) {
        let Activation { body, globals, label, entry, .. } = &self.activations[index];
        let (body, start) = (body.clone(), *label);
        self.globals = globals.clone();
        let function = body.function();
        let mut known = BTreeMap::from([(start, entry.clone())]);
        let mut pending = std::collections::BTreeSet::from([start]);
        while let Some(mut label) = pending.pop_first() {
            let mut registers = known[&label].clone();
            let mut go = |label: u32, registers: &[Set]| {
                let is_new = !known.contains_key(&label);
                let state = known.entry(label).or_insert_with(|| vec![Set::new(); registers.len()]);
                if state.iter_mut().zip(registers).fold(is_new, |grew, (old, new)| join(old, new) | grew) {
                    pending.insert(label);
                }
            };
            while region.is_none_or(|region| region.labels.contains(&label)) {
                self.steps += 1;
                let instruction = &function.instructions[label as usize];
                if let (Some(target), Some(handler)) =
                    (region::handler_of(function, label), function.sites[label as usize].handler)
                {
                    let before = std::mem::replace(&mut registers[handler.exception.0 as usize], just(OTHER));
                    go(target, &registers);
                    registers[handler.exception.0 as usize] = before;
                }
                instruction.jumps().for_each(|target| go(target.0, &registers));
                let result = self.perform(index, &body, instruction, &registers);
                instruction.writes().iter().for_each(|written| registers[written.0 as usize].clone_from(&result));
                if !instruction.falls_through() {
                    break;
                }
                label += 1;
            }
            // A register that the region may write gets a placeholder, so what it held is no longer tracked.
            if let Some(region) = region.filter(|region| region.exit == Some(label)) {
                for register in region.written(&body) {
                    self.give_away(&registers[register.0 as usize]);
                }
            }
        }
    }

    /// Gives what the instruction writes.
    fn perform(&mut self, index: usize, body: &Rc<Body>, instruction: &Instruction, registers: &[Set]) -> Set {
        let at = |register: Register| &registers[register.0 as usize];
        let mut operands = Vec::new();
        instruction.for_each_read(|operand| operands.push(operand));
        let sets: Vec<Set> = operands.iter().map(|&operand| self.operand(body, registers, operand)).collect();
        let get = |operand: Operand| &sets[operands.iter().position(|&it| it == operand).expect("it is read")];
        let name_of = |id: goto::NameId| &body.names[id.0 as usize];
        let globals = Value::Object(self.globals.clone());
        match *instruction {
            Instruction::Move { src, .. } => return get(src).clone(),
            Instruction::Clear { .. } => return Set::new(),
            Instruction::LoadGlobal { name, .. } => return self.global(name_of(name)),
            Instruction::StoreGlobal { name, src } => {
                self.rebind(&globals, name_of(name));
                self.give_away(get(src));
            }
            Instruction::DeleteGlobal { name } => self.rebind(&globals, name_of(name)),
            Instruction::LoadName { namespace, name, cell, .. } => {
                let key = self.abstraction(&Value::Str(name_of(name).clone()));
                let mut set = self.entry(at(namespace), &key);
                join(&mut set, &self.global(name_of(name)));
                join(&mut set, &cell.map_or_else(Set::new, |cell| self.unboxed(at(cell))));
                return set;
            }
            Instruction::LoadModel { module, name, .. } => {
                let module = &body.function().names[module.0 as usize];
                return self.concretely(|m| m.model_global(module, name_of(name)));
            }
            Instruction::LoadCell { cell, .. } => return self.unboxed(at(cell)),
            Instruction::StoreCell { cell, .. } | Instruction::ClearCell { cell } => {
                for &atom in at(cell) {
                    if let Atom::Is(cell) = self.atom(atom)
                        && !self.cells.iter().any(|known| key_of(known) == key_of(&cell))
                    {
                        self.cells.push(cell);
                        self.has_grown = true;
                    }
                }
                if let Instruction::StoreCell { src, .. } = *instruction {
                    self.give_away(get(src));
                }
            }
            Instruction::GetAttr { object, name, .. } => return self.attribute(get(object), name_of(name)),
            Instruction::SetAttr { object, name, src } => {
                self.set_attribute(get(object), name_of(name));
                self.give_away(get(src));
            }
            Instruction::DeleteAttr { object, name } => self.set_attribute(get(object), name_of(name)),
            Instruction::GetItem { object, key, .. } => {
                self.operate(&sets);
                return self.entry(get(object), get(key));
            }
            Instruction::SetItem { object, key, src } => {
                self.set_entry(get(object), get(key));
                self.give_away(get(src));
            }
            Instruction::DeleteItem { object, key } => self.set_entry(get(object), get(key)),
            Instruction::Binary { in_place, left, .. } => {
                let result = self.derive(&sets);
                if !in_place {
                    return result;
                }
                self.update(get(left));
                self.give_away(&result);
            }
            Instruction::GetSlice { .. } | Instruction::Iter { .. } | Instruction::Unary { .. } => {
                return self.derive(&sets);
            }
            Instruction::Next { iterator, .. } => return self.item(at(iterator)),
            Instruction::Unpack { src, .. } => return self.item(get(src)),
            Instruction::Build { .. } => return self.gather(&sets),
            Instruction::Append { container, item } => {
                self.change(at(container));
                self.give_away(get(item));
            }
            Instruction::MakeFunction { ref parts, .. } => self.make_function(body, parts, registers),
            Instruction::Call { callee, ref arguments, ref keywords, .. } => {
                let mut positional: Vec<Set> = arguments.iter().map(|&argument| get(argument).clone()).collect();
                let named = positional.split_off(arguments.len() - keywords.len());
                let keywords = keywords.iter().map(|&name| name_of(name).clone()).zip(named).collect();
                return self.call(get(callee), &Arguments { positional, keywords, rest: None });
            }
            Instruction::CallSpread { callee, arguments, keywords, .. } => {
                let mut rest = self.item(get(arguments));
                join(&mut rest, &keywords.map_or_else(Set::new, |keywords| self.item(get(keywords))));
                return self.call(get(callee), &Arguments { rest: Some(rest), ..Arguments::default() });
            }
            Instruction::Return { value } if !self.activations[index].is_loose => {
                self.has_grown |= join(&mut self.activations[index].returns, get(value));
            }
            Instruction::Return { .. } | Instruction::Yield { .. } | Instruction::NewCell { .. } => {
                sets.iter().for_each(|set| self.give_away(set));
            }
            Instruction::Raise { .. } => {
                for &atom in sets.iter().flatten() {
                    match self.atom(atom) {
                        Atom::Is(Value::Class(_)) => drop(self.call(&[atom], &Arguments::default())),
                        _ => self.give_away(&[atom]),
                    }
                }
            }
            Instruction::Compare { .. }
            | Instruction::Contains { .. }
            | Instruction::Truth { .. }
            | Instruction::Branch { .. } => self.operate(&sets),
            Instruction::CheckBound { .. }
            | Instruction::Is { .. }
            | Instruction::Reraise { .. }
            | Instruction::Assertion
            | Instruction::Goto { .. }
            | Instruction::LoopEnter { .. }
            | Instruction::LoopBody { .. } => {}
        }
        just(OTHER)
    }

    fn operand(&mut self, body: &Body, registers: &[Set], operand: Operand) -> Set {
        match operand {
            Operand::Register(register) => registers[register.0 as usize].clone(),
            Operand::Constant(index) => self.abstraction(&body.constants[index as usize]),
        }
    }

    fn make_function(&mut self, body: &Body, parts: &FunctionParts, registers: &[Set]) {
        for &default in parts.defaults.iter().chain(parts.keyword_defaults.iter().flatten()) {
            let set = self.operand(body, registers, default);
            self.give_away(&set);
        }
        let captures: Vec<Set> = parts.captures.iter().map(|cell| registers[cell.0 as usize].clone()).collect();
        self.start_loose(&body.functions[parts.function as usize], &self.globals.clone(), &captures);
    }

    fn unboxed(&mut self, cells: &[AtomId]) -> Set {
        let mut set = Set::new();
        for &atom in cells {
            let Atom::Is(cell @ Value::Object(object)) = &self.atom(atom) else {
                join(&mut set, &[OTHER]);
                continue;
            };
            let value = self.m.unbox(object);
            join(&mut set, &self.abstraction(&value));
            if value.is_unbound() || self.cells.iter().any(|known| key_of(known) == key_of(cell)) {
                join(&mut set, &[OTHER]);
            }
        }
        set
    }

    fn global(&mut self, name: &Name) -> Set {
        let (globals, is_bound) = (self.globals.clone(), &mut false);
        let mut set = self.named(&globals, name, is_bound);
        if !*is_bound {
            join(&mut set, &self.concretely(|m| m.builtin(name)));
        }
        set
    }

    /// What a table may have under a name, whose constant need not be interned.
    pub(super) fn named(&mut self, table: &Ref, name: &Name, is_bound: &mut bool) -> Set {
        let name = self.m.world.interner.intern(name);
        let value = self.m.table_get(table, &Value::Str(name.clone())).unwrap_or_default();
        *is_bound = value.alternatives().all(|(_, value)| !value.is_unbound());
        let mut set = self.abstraction(&value);
        let is_rebound = self.rebound_keys.contains(&(key_of(&Value::Object(table.clone())), Rc::as_ptr(&name)));
        if is_rebound || self.spoils(table) {
            join(&mut set, &[OTHER]);
        }
        set
    }

    /// The texts that a set stands for, if it stands for nothing else.
    pub(super) fn texts(&self, set: &[AtomId]) -> Option<Vec<Name>> {
        set.iter()
            .map(|&atom| if let Atom::Is(Value::Str(text)) = self.atom(atom) { Some(text) } else { None })
            .collect()
    }

    pub(super) fn entry(&mut self, objects: &[AtomId], key: &[AtomId]) -> Set {
        let mut set = Set::new();
        for &atom in objects {
            match (self.atom(atom), self.texts(key)) {
                (Atom::Is(Value::Object(table)), Some(keys)) if table.class() == ClassId::DICT => {
                    keys.iter().for_each(|key| _ = join(&mut set, &self.named(&table, key, &mut false)));
                }
                _ => _ = join(&mut set, &self.item(&[atom])),
            }
        }
        if set.is_empty() { just(OTHER) } else { set }
    }

    pub(super) fn set_entry(&mut self, objects: &[AtomId], key: &[AtomId]) {
        self.give_away(key);
        for &atom in objects {
            let is_namespace = |table: &Ref| table.is_attributes() || self.namespace.iter().any(|it| it.is(table));
            match (self.atom(atom), self.texts(key)) {
                (Atom::Is(Value::Object(table)), Some(keys))
                    if table.class() == ClassId::DICT && is_namespace(&table) =>
                {
                    keys.iter().for_each(|key| self.rebind(&Value::Object(table.clone()), key));
                }
                _ => self.update(&[atom]),
            }
        }
    }

    /// Evaluates something that only looks a name up. If that meets an obstacle, the result is not tracked.
    pub(super) fn concretely(&mut self, evaluate: impl FnOnce(&mut Machine) -> Flow<Value>) -> Set {
        let m = &mut *self.m;
        let (state, raised, properties) = (m.state.clone(), m.thrown.raised.len(), m.log.equation.properties.len());
        m.world.modules.spoils.take_touches();
        let value = evaluate(m).unwrap_or_default();
        if !m.is_halted() {
            m.thrown.raised.truncate(raised);
            m.log.equation.properties.truncate(properties);
            m.state = state;
        }
        if value.is_unbound() { just(OTHER) } else { self.abstraction(&value) }
    }
}

/// Tells apart the objects that a function's names have among its globals, and those of its callees to some depth.
fn fingerprint(m: &mut Machine, code: &Rc<Linked>, globals: &Ref, depth: u32) -> u64 {
    let mut digest = 0;
    for name in &m.link(code).clone().names {
        let own = match m.read_table(globals, |table| table.get_name(name)) {
            Found::Value(Value::Function(callee)) if depth > 0 && callee.globals.is(globals) => {
                fingerprint(m, &callee.code, globals, depth - 1)
            }
            Found::Value(value @ (Value::Object(_) | Value::Class(_) | Value::Function(_))) => key_of(&value).1,
            Found::Value(_) => 1,
            Found::Nothing | Found::Unsure => 0,
        };
        digest = mix(digest, own);
    }
    digest
}
