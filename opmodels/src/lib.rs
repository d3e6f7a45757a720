//! The operational models: builtins and library modules, written in Python and compiled to GOTO by the build.
//!
//! With `VERIFYPY_OPMODELS` set to a folder, they are compiled from there as a run loads them, so that work on a
//! model needs no build.

pub mod cpython;
mod sources;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use goto::Code;
use sources::Sources;

const OVERRIDE: &str = "VERIFYPY_OPMODELS";

static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/models.goto"));
// Both tables are sorted by name.
include!(concat!(env!("OUT_DIR"), "/tables.rs"));

static SOURCES: LazyLock<Option<Sources>> = LazyLock::new(|| {
    let folder = std::env::var_os(OVERRIDE).filter(|folder| !folder.is_empty())?;
    Some(or_stop(Sources::find(Path::new(&folder))))
});

static BUILTIN_TABLE: LazyLock<&[(&str, Builtin)]> = LazyLock::new(|| {
    let Some(sources) = SOURCES.as_ref() else { return BUILTINS };
    let entries = or_stop(sources.builtins()).into_iter();
    entries.map(|(name, (module, public))| (&*name.leak(), Builtin { module, public })).collect::<Vec<_>>().leak()
});

#[derive(Clone)]
pub struct Model {
    pub code: Rc<Code>,
    pub is_package: bool,
}

/// Where a builtin is defined. A class that is not `public` has no name in `builtins`, like that of `None`.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub module: &'static str,
    pub public: bool,
}

thread_local! {
    /// A job makes several runs, which share what any of them has decoded.
    static LOADED: RefCell<HashMap<String, Option<Model>>> = RefCell::default();
}

pub fn are_overridden() -> bool {
    SOURCES.is_some()
}

/// Finds a model by its dotted name. Its functions are decoded as they are needed.
pub fn module(name: &str) -> Option<Model> {
    LOADED.with_borrow_mut(|loaded| loaded.entry(name.to_owned()).or_insert_with(|| load(name)).clone())
}

fn load(name: &str) -> Option<Model> {
    if let Some(sources) = SOURCES.as_ref() {
        let compile = || Model { code: or_stop(sources.compile(name)), is_package: sources.is_package(name) };
        return sources.files.contains_key(name).then(compile);
    }
    let (_, is_package, range) = &MODULES[MODULES.binary_search_by_key(&name, |entry| entry.0).ok()?];
    Some(Model { code: Code::from_encoded(&IMAGE[range.clone()]), is_package: *is_package })
}

pub fn module_names() -> Vec<String> {
    match SOURCES.as_ref() {
        Some(sources) => sources.files.keys().cloned().collect(),
        None => MODULES.iter().map(|entry| entry.0.to_owned()).collect(),
    }
}

pub fn builtin(name: &str) -> Option<Builtin> {
    Some(BUILTIN_TABLE[BUILTIN_TABLE.binary_search_by_key(&name, |entry| entry.0).ok()?].1)
}

/// The names of the public builtins.
pub fn builtin_names() -> Vec<&'static str> {
    BUILTIN_TABLE.iter().filter(|entry| entry.1.public).map(|entry| entry.0).collect()
}

/// The models are part of the program, wherever they are read from, so one that cannot be read is a bug in it.
fn or_stop<T>(result: Result<T, impl std::fmt::Display>) -> T {
    result.unwrap_or_else(|error| panic!("the models in {OVERRIDE} are broken: {error}"))
}
