//! What to verify and within which bounds, free of how the command line says it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::report::Bounds;
use crate::watchdog::Limits;

/// One verification. The model `_harness.<harness>` runs it, or `_harness` itself for a `script`.
#[derive(Clone, Debug)]
pub struct Job {
    pub harness: &'static str,
    pub file: String,
    /// The qualified name of the function that the harness calls.
    pub function: Option<String>,
    /// Answers to `host("option", name)`, beyond those that the other fields give.
    pub options: Map<String, Value>,
    /// With no `unwind`, the bound doubles until there is a verdict or it reaches `deepest`.
    pub bounds: Bounds,
    pub deepest: u32,
    pub limits: Limits,
    pub step_limit: u64,
    pub user_path: Vec<PathBuf>,
    pub model_path: Vec<PathBuf>,
    pub solver: Option<smt::Solver>,
    pub multi_property: bool,
    pub policy: Policy,
    pub trace_log: Option<PathBuf>,
    /// The interpreter on which each violation is confirmed, under `--replay`.
    pub cpython: Option<PathBuf>,
    pub looks_for_dead_code: bool,
}

/// Which exceptions are not failures. By default all are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Policy {
    /// A `raise` that the author wrote is the function's way to reject an input.
    pub allows_explicit_raises: bool,
    /// Names of classes, which cover their subclasses.
    pub allowed: Vec<String>,
    pub honours_ignore_comments: bool,
}

impl Job {
    /// Makes the job call one function instead of running the file.
    pub fn call(&mut self, harness: &'static str, function: &str) {
        self.harness = harness;
        self.function = Some(function.to_owned());
    }

    pub fn set(&mut self, option: &str, value: impl Into<Value>) {
        self.options.insert(option.to_owned(), value.into());
    }

    pub fn option(&self, name: &str) -> Value {
        match name {
            "job" => self.harness.into(),
            "file" => self.file.as_str().into(),
            "function" => self.function.as_deref().into(),
            "int_bits" => self.bounds.int_bits.into(),
            "str_length" => self.bounds.str_length.into(),
            "items" => self.bounds.items.into(),
            "depth" => self.bounds.depth.into(),
            _ => self.options.get(name).cloned().unwrap_or_default(),
        }
    }

    pub fn solver_config(&self) -> smt::Config {
        smt::Config {
            solver: self.solver,
            integers: self.bounds.int_bits.is_none(),
            deadline: Some(self.limits.deadline()),
        }
    }
}
