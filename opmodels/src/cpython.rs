//! What CPython's own classes and modules have, so that the engine can tell a gap in a model from a missing attribute.
//!
//! `tests/cpython_names.py` writes the table and describes its format.

use std::sync::LazyLock;

static ROWS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("../cpython-names.txt").lines().collect());

/// The class of CPython's that a model's class stands for.
#[derive(Clone, Copy, Debug)]
pub struct Counterpart {
    /// Such as `collections.deque`.
    pub name: &'static str,
    pub is_immutable: bool,
    pub is_final: bool,
    attributes: &'static str,
    fields: &'static str,
}

impl Counterpart {
    pub fn find(module: &str, class: &str) -> Option<Self> {
        let mut cells = row(&format!("{}.{class}\t", family(module)))?.split('\t');
        let (name, flags) = cells.next().zip(cells.next())?;
        let (attributes, fields) = cells.next().zip(cells.next())?;
        Some(Self { name, is_immutable: flags.contains('i'), is_final: flags.contains('f'), attributes, fields })
    }

    /// Whether the class has an attribute, other than through a builtin base.
    pub fn has_attribute(&self, name: &str) -> bool {
        lists(self.attributes, name)
    }

    /// Whether its methods give an instance such an attribute.
    pub fn has_field(&self, name: &str) -> bool {
        lists(self.fields, name)
    }

    pub fn has_fields(&self) -> bool {
        self.fields != "-"
    }
}

/// Whether CPython has a function of a module in C.
pub fn is_native_function(module: &str, name: &str) -> bool {
    row(&format!("{}\t", family(module))).and_then(|row| row.split_once('\t')).is_some_and(|row| lists(row.1, name))
}

/// One name for a module, its parts and its accelerator.
fn family(module: &str) -> &str {
    match module.split('.').next().unwrap_or(module).trim_start_matches('_') {
        "types" => "builtins",
        "weakrefset" => "weakref",
        other => other,
    }
}

fn row(start: &str) -> Option<&'static str> {
    ROWS.get(ROWS.partition_point(|row| *row < start)).copied().filter(|row| row.starts_with(start))
}

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}
