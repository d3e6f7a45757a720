//! Finds the variables of a module that a function reads and that other calls change.
//!
//! A run sees them as the import left them, so the report must say so. This goes by names, and errs towards more.

use std::collections::{BTreeSet, HashMap};

use goto::{Function, Instruction, Operand, Register};
use serde::Serialize;

use crate::{Definition, Program};

#[rustfmt::skip]
const CHANGING_METHODS: &[&str] = &[
    "append", "appendleft", "add", "clear", "discard", "extend", "extendleft", "insert", "move_to_end", "pop",
    "popitem", "popleft", "put", "put_nowait", "remove", "reverse", "rotate", "set", "setdefault", "sort", "subtract",
    "update",
];
const CHANGING_FUNCTIONS: &[&str] = &["next", "setattr", "heappush", "heappop", "insort", "shuffle"];

/// Where a value was found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    root: Root,
    /// The first attribute on the way from there.
    attribute: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Root {
    Global(String),
    /// The first parameter.
    Own,
    /// `cls`, `type(self)` or `self.__class__`.
    OwnClass,
}

/// What one function does itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Touches {
    /// The globals and the attributes that it reads.
    words: BTreeSet<String>,
    changes: BTreeSet<Path>,
    /// Each global whose attribute it reads, with that attribute. It may be a method that changes its object.
    members: BTreeSet<(String, String)>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct SharedState {
    /// Each as `name` or `name.attribute`.
    changed: BTreeSet<String>,
    /// The globals and the attributes that are read, by which the search goes on in other modules.
    words: BTreeSet<String>,
}

impl Touches {
    pub fn of(function: &Function) -> Self {
        let (mut touches, mut paths) = (Self::default(), HashMap::<Register, Path>::new());
        let mut callees = HashMap::<Register, &str>::new();
        if function.signature.positional > 0 {
            let root = if function.registers[0].as_deref() == Some("cls") { Root::OwnClass } else { Root::Own };
            paths.insert(Register(0), Path { root, attribute: None });
        }
        let text = |name: &goto::NameId| function.names[name.0 as usize].as_str();
        let global = |name| Path { root: Root::Global(text(name).to_owned()), attribute: None };
        for instruction in &function.instructions {
            let path_of = |operand: &Operand| match operand {
                Operand::Register(register) => paths.get(register).cloned(),
                Operand::Constant(_) => None,
            };
            let inside = |operand, name| {
                path_of(operand).map(|it: Path| Path { attribute: it.attribute.or(Some(text(name).into())), ..it })
            };
            let (mut found, mut word) = (None, None);
            match instruction {
                Instruction::LoadGlobal { name, .. } => (found, word) = (Some(global(name)), Some(text(name))),
                Instruction::StoreGlobal { name, .. } => drop(touches.changes.insert(global(name))),
                Instruction::Move { src: object, .. } | Instruction::GetItem { object, .. } => found = path_of(object),
                Instruction::GetAttr { object, name, .. } => {
                    (found, word) = (inside(object, name), Some(text(name)));
                    match path_of(object) {
                        Some(path) if CHANGING_METHODS.contains(&text(name)) => drop(touches.changes.insert(path)),
                        Some(Path { root: Root::Global(holder), .. }) => {
                            touches.members.insert((holder, text(name).to_owned()));
                        }
                        Some(Path { attribute: None, .. }) if text(name) == "__class__" => {
                            found = Some(Path { root: Root::OwnClass, attribute: None });
                        }
                        _ => {}
                    }
                }
                Instruction::SetAttr { object, name, .. } => touches.changes.extend(inside(object, name)),
                Instruction::SetItem { object, .. } | Instruction::DeleteItem { object, .. } => {
                    touches.changes.extend(path_of(object));
                }
                Instruction::Call { callee: Operand::Register(callee), arguments, .. } => {
                    let (callee, first) = (callees.get(callee).copied(), arguments.first().and_then(path_of));
                    if callee.is_some_and(|callee| CHANGING_FUNCTIONS.contains(&callee)) {
                        touches.changes.extend(first);
                    } else if callee == Some("type") && first == Some(Path { root: Root::Own, attribute: None }) {
                        found = Some(Path { root: Root::OwnClass, attribute: None });
                    }
                }
                _ => {}
            }
            touches.words.extend(word.map(str::to_owned));
            for register in instruction.writes() {
                paths.remove(register);
                callees.remove(register);
                paths.extend(found.clone().map(|path| (*register, path)));
                callees.extend(word.map(|word| (*register, word)));
            }
        }
        touches
    }
}

impl Program {
    /// Starts from the function `entry`, if there is one, and from the definitions that `words` name.
    pub(crate) fn shared_state(&self, entry: Option<&str>, words: Vec<String>) -> SharedState {
        let functions = || self.definitions.iter().filter(|definition| definition.is_function());
        let mut words = BTreeSet::from_iter(words);
        // The receiver is built by its class.
        words.extend(entry.and_then(|entry| Some(entry.rsplit_once('.')?.0.to_owned())));
        let mut reached: Vec<&Definition> = Vec::new();
        let mut unreached: Vec<&Definition> = functions().collect();
        loop {
            let is_reached = |it: &mut &Definition| match it.name.rsplit_once('.') {
                _ if entry.is_some_and(|entry| it.is_within(entry)) => true,
                Some((outer, _)) if outer.ends_with("<locals>") => {
                    reached.iter().any(|known| it.is_within(&known.name))
                }
                Some((class, "__init__" | "__new__" | "__post_init__" | "__call__")) => words.contains(class),
                _ => words.contains(it.short_name()),
            };
            let more: Vec<_> = unreached.extract_if(.., is_reached).collect();
            if more.is_empty() {
                break;
            }
            words.extend(more.iter().flat_map(|definition| definition.touches.words.iter().cloned()));
            reached.extend(more);
        }

        let changes_own =
            |it: &&Definition| it.name.contains('.') && it.touches.changes.iter().any(|it| it.root == Root::Own);
        let changers: BTreeSet<&str> = functions().filter(changes_own).map(Definition::short_name).collect();
        let mut changed = BTreeSet::new();
        for definition in functions() {
            let class = definition.name.rsplit('.').nth(1).filter(|outer| *outer != "<locals>");
            for Path { root, attribute } in &definition.touches.changes {
                let holder = match root {
                    Root::Global(name) => Some(name.as_str()),
                    Root::OwnClass => class,
                    Root::Own => None,
                };
                let Some(holder) = holder.filter(|holder| words.contains(*holder)) else { continue };
                match attribute {
                    Some(name) => changed.extend(words.contains(name).then(|| format!("{holder}.{name}"))),
                    None => drop(changed.insert(holder.to_owned())),
                }
            }
            let called = definition.touches.members.iter().filter(|(_, member)| changers.contains(member.as_str()));
            let holders = called.map(|(holder, _)| holder).filter(|holder| self.definition(holder).is_none());
            changed.extend(holders.filter(|holder| words.contains(*holder)).cloned());
        }
        SharedState { changed, words }
    }
}
