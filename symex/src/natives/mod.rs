//! The primitives that models call. `opmodels/stubs/_prim` documents each.

mod classes;
mod code;
mod control;
mod float_bounds;
mod imports;
mod inputs;
mod protocols;
mod ranks;
mod redefinition;
mod requests;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

use crate::flow::Flow;
pub(crate) use crate::shortcuts::Shortcut;
use crate::value::{Name, Value};
use crate::{Machine, collections, numeric, text};

type Positional = fn(&mut Machine, &[Value]) -> Flow<Value>;
type Variadic = fn(&mut Machine, &[Value], &[Name]) -> Flow<Value>;

/// A function that the engine implements.
#[derive(Debug)]
pub struct Native {
    pub name: &'static str,
    least: usize,
    most: usize,
    body: Body,
    /// Whether it takes its receiver when it is a class's attribute.
    pub binds: bool,
}

#[derive(Debug)]
enum Body {
    Raw(Positional),
    Split(Positional),
    Variadic(Variadic),
    Gap,
}

impl Native {
    /// A primitive that takes its arguments as they are.
    pub const fn raw(name: &'static str, arity: usize, body: Positional) -> Self {
        Self { name, least: arity, most: arity, body: Body::Raw(body), binds: false }
    }

    /// A primitive whose arguments are neither unions nor lazy.
    pub const fn split(name: &'static str, arity: usize, body: Positional) -> Self {
        Self { name, least: arity, most: arity, body: Body::Split(body), binds: false }
    }

    /// A primitive that takes any further arguments, by name too.
    pub const fn variadic(name: &'static str, least: usize, body: Variadic) -> Self {
        Self { name, least, most: usize::MAX, body: Body::Variadic(body), binds: false }
    }

    /// Stands for an attribute that a class has in CPython and lacks in its model. Any use of it is unsupported.
    pub(crate) fn gap(class: &str, attribute: &str) -> &'static Self {
        static GAPS: Mutex<BTreeMap<String, &Native>> = Mutex::new(BTreeMap::new());
        let mut gaps = GAPS.lock().unwrap_or_else(PoisonError::into_inner);
        gaps.entry(format!("{}.{attribute}", class.trim_start_matches("builtins."))).or_insert_with_key(|name| {
            Box::leak(Box::new(Self {
                name: name.clone().leak(),
                least: 0,
                most: usize::MAX,
                body: Body::Gap,
                binds: false,
            }))
        })
    }

    pub(crate) fn is_gap(&self) -> bool {
        matches!(self.body, Body::Gap)
    }

    /// Allows `count` more arguments.
    pub const fn optional(mut self, count: usize) -> Self {
        self.most += count;
        self
    }

    #[cfg(test)]
    pub(crate) fn arity(&self) -> usize {
        self.least
    }

    pub const fn method(mut self) -> Self {
        self.binds = true;
        self
    }
}

/// The primitive or sentinel that a module of `_prim` has under a name.
pub(crate) fn find(module: &str, name: &str) -> Option<Value> {
    let tables: &[&'static [Native]] = match (module, name) {
        ("_prim", "SKIP") => return Some(Value::SKIP),
        ("_prim", "DONE") => return Some(Value::DONE),
        ("_prim", "NOT_IMPLEMENTED") => return Some(Value::NotImplemented),
        ("_prim", "MISSING") => return Some(Value::MISSING),
        ("_prim", _) => &[
            control::NATIVES,
            crate::inputs::NATIVES,
            crate::open::NATIVES,
            classes::NATIVES,
            protocols::NATIVES,
            collections::NATIVES,
            code::NATIVES,
            imports::NATIVES,
            inputs::NATIVES,
            ranks::NATIVES,
            redefinition::NATIVES,
            float_bounds::NATIVES,
            crate::trace::NATIVES,
            crate::shortcuts::NATIVES,
        ],
        ("_prim.collections", _) => &[collections::METHODS],
        ("_prim.host", _) => crate::host::NATIVES,
        ("_prim.numeric", _) => &[numeric::NATIVES],
        ("_prim.threads", _) => &[crate::threads::NATIVES],
        ("_prim.text", _) => &[text::NATIVES],
        _ => &[],
    };
    tables.iter().flat_map(|table| table.iter()).find(|native| native.name == name).map(Value::Native)
}

impl Machine<'_> {
    pub(crate) fn call_native(&mut self, native: &Native, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        let given = arguments.len() - keywords.len();
        if !keywords.is_empty() && !matches!(native.body, Body::Variadic(_) | Body::Gap) {
            return self.raise("TypeError", &format!("{}() takes no keyword arguments", native.name));
        }
        if given < native.least || given > native.most {
            let message = format!("{}() was given the wrong number of arguments ({given})", native.name);
            return self.raise("TypeError", &message);
        }
        if self.induction.is_some()
            && let Some(result) = self.call_native_on_open(native, arguments)
        {
            return result;
        }
        match native.body {
            Body::Raw(body) => body(self, arguments),
            Body::Split(body) => self.call_split(body, arguments),
            Body::Variadic(body) => body(self, arguments, keywords),
            Body::Gap => self.unsupported(native.name),
        }
    }

    fn call_split(&mut self, body: Positional, arguments: &[Value]) -> Flow<Value> {
        let Some(index) = arguments.iter().position(|value| matches!(value, Value::Union(_) | Value::Lazy(_))) else {
            return body(self, arguments);
        };
        self.each(&arguments[index], |m, alternative| {
            let mut arguments: SmallVec<[Value; 4]> = arguments.iter().cloned().collect();
            arguments[index] = alternative.clone();
            m.call_split(body, &arguments)
        })
    }

    /// Gives up on a primitive that a model called with a value that it does not take.
    pub fn misused<T>(&mut self, primitive: &str, value: &Value) -> Flow<T> {
        let class = self.class_name_of(value);
        self.unsupported(&format!("{primitive} of this '{class}' value"))
    }
}
