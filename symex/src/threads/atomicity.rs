//! Which models can stand for one step of a thread.

/// The models in whose calls no switch needs to fall: CPython has them in C, guards them with a lock, or keeps no such
/// state as they do. Each of the others stands for Python code, between whose lines another thread could run.
const ATOMIC_MODELS: &[&str] = &[
    "_builtins",
    "_functools.caches",
    "_functools.partials",
    "_getters",
    "_harness",
    "_inputs",
    "_itertools",
    "_lazy",
    "_math",
    "_runtime",
    "_text",
    "_thread",
    "_time",
    "_typing",
    "abc",
    "array",
    "asyncio",
    "bisect",
    "collections._default_dict",
    "collections._deque",
    "collections._ordered_dict",
    "concurrent",
    "contextvars",
    "datetime",
    "esbmc",
    "heapq",
    "io",
    "itertools",
    "logging",
    "math",
    "operator",
    "queue",
    "re",
    "sys",
    "threading",
    "time",
    "warnings",
];
/// Those of them that walk over a container, which only the GIL keeps from changing meanwhile.
const WALKING_MODELS: &[&str] = &["_builtins.reductions", "_math", PATTERNS, "bisect", "heapq", "math"];
/// It walks over the attributes of any object.
pub(super) const PATTERNS: &str = "_runtime.patterns";
/// Those that may only pass a call on, so that the function which they call decides.
const RELAYING_MODELS: &[&str] =
    &["_builtins", "_functools", "_runtime", "asyncio", "concurrent", "operator", "threading"];

#[derive(Clone, Copy)]
pub(super) struct Atomicity {
    pub is_atomic: bool,
    pub walks: bool,
    pub relays: bool,
}

impl Atomicity {
    pub fn of(model: &str) -> Self {
        let [is_atomic, walks, relays] = [ATOMIC_MODELS, WALKING_MODELS, RELAYING_MODELS].map(|it| is_among(model, it));
        Self { is_atomic, walks, relays }
    }
}

fn is_among(model: &str, families: &[&str]) -> bool {
    let is_in = |family: &&str| model.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    families.iter().any(is_in)
}
