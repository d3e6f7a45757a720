//! Native stand-ins for the functions of models that decide the speed of concrete runs.
//!
//! Invariant: a shortcut does just what its model does, or changes nothing and leaves the call to the model.

mod deques;
mod heaps;
mod objects;

use crate::code::{Body, Source};
use crate::flow::Flow;
use crate::natives::Native;
use crate::value::Value;
use crate::{Machine, collections, text};

/// Set to anything but nothing, it makes every call run its model.
const SWITCH: &str = "VERIFYPY_NO_SHORTCUTS";

const TABLES: &[&[Shortcut]] = &[
    collections::SHORTCUTS,
    text::SHORTCUTS,
    text::JSON_SHORTCUTS,
    text::REGEX_SHORTCUTS,
    deques::SHORTCUTS,
    heaps::SHORTCUTS,
    objects::SHORTCUTS,
];

pub(crate) const NATIVES: &[Native] = &[Native::raw("shortcuts_taken", 0, shortcuts_taken)];

/// A faster way to run a model's function on some positional arguments. It gives `None` for the others.
#[derive(Debug)]
pub struct Shortcut {
    /// The qualified name of the function, after `module:` unless it is in `_builtins`.
    name: &'static str,
    run: Run,
}

#[derive(Debug)]
enum Run {
    Plain(fn(&mut Machine, &[Value]) -> Option<Value>),
    /// The only one that runs other code: it resumes the delegate of a `yield from`.
    Relay,
}

impl Shortcut {
    pub const fn new(name: &'static str, run: fn(&mut Machine, &[Value]) -> Option<Value>) -> Self {
        Self { name, run: Run::Plain(run) }
    }

    #[inline]
    pub(crate) fn is_relay(&self) -> bool {
        matches!(self.run, Run::Relay)
    }

    #[allow(clippy::disallowed_methods, reason = "the switch changes no result, so the cache need not know of it")]
    pub(crate) fn find(source: &Source, function: &str) -> Option<&'static Self> {
        let module = source.model()?;
        let is_it = |shortcut: &&Self| match shortcut.name.strip_suffix(function) {
            Some("") => source.is_builtin,
            Some(prefix) => prefix.strip_suffix(':') == Some(module),
            None => false,
        };
        all().find(is_it).filter(|_| std::env::var_os(SWITCH).is_none_or(|value| value.is_empty()))
    }
}

fn all() -> impl Iterator<Item = &'static Shortcut> {
    TABLES.iter().flat_map(|table| table.iter())
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn try_shortcut(&mut self, body: &Body, arguments: &[Value]) -> Option<Flow<Value>> {
        let shortcut = body.shortcut?;
        // Races are judged by the model whose frame makes an access.
        if self.threads.is_some() && !body.source.is_builtin {
            return None;
        }
        let result = match shortcut.run {
            Run::Plain(run) => Ok(run(self, arguments)?),
            Run::Relay => objects::resume_delegate(self, arguments)?,
        };
        body.has_taken_shortcut.set(true);
        Some(result)
    }
}

fn shortcuts_taken(m: &mut Machine, _: &[Value]) -> Flow<Value> {
    let taken = m.world.bodies.iter().filter(|body| body.has_taken_shortcut.get());
    let taken: Vec<_> = taken.filter_map(|body| Some(body.shortcut?.name)).collect();
    let row = |it: &Shortcut| Value::tuple(vec![Value::str(it.name), Value::Bool(taken.contains(&it.name))]);
    Ok(Value::tuple(all().map(row).collect()))
}
