//! What to verify and within which bounds, free of how the command line says it.

use std::path::PathBuf;

use report::{Bounds, Diagnostic};
use serde::{Deserialize, Serialize};

use crate::{Limits, Plan, Workspace};

const DEFAULT_STEPS: u64 = 200_000_000;

/// One verification.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub file: String,
    pub entry: Entry,
    /// Annotations for the function's parameters, which outrank those in the source. A later one wins.
    pub types: Vec<(String, String)>,
    pub plan: Plan,
    /// With no `unwind`, the bound doubles until there is a verdict or it reaches `deepest`.
    pub bounds: Bounds,
    pub deepest: u32,
    pub reach: Reach,
    pub limits: Limits,
    pub step_limit: u64,
    pub user_path: Vec<PathBuf>,
    pub model_path: Vec<PathBuf>,
    #[serde(with = "solver_name")]
    pub solver: Option<smt::Solver>,
    pub checks: Checks,
    pub leniency: Leniency,
    pub policy: Policy,
    pub threads: Threads,
    pub multi_property: bool,
    /// Whether to warn of dead code and of leaks.
    pub is_linted: bool,
    pub trace_log: Option<PathBuf>,
    /// The interpreter on which each violation is confirmed, under `--replay`.
    pub cpython: Option<PathBuf>,
    /// The fixtures and parameters with which pytest would run the function. Only the harness reads it.
    pub test_plan: Option<serde_json::Value>,
}

/// What a run of the job does. Functions go by their qualified names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// Runs the file.
    Script,
    /// Runs the file once, with the real console and these arguments.
    Live { arguments: Vec<String> },
    /// Calls a function on every input.
    Function { name: String },
    /// The same, but passes over a function that has no contract.
    Contracted { name: String },
    /// Imports the file, and tells which contracts it has.
    Census,
    /// Builds a function's inputs, and makes no call.
    Inputs { name: String },
    /// Calls a function, and in a replay describes its result.
    Examples { name: String },
    /// Calls a function with stand-ins for files, locks and sockets.
    Leaks { name: String },
    /// Calls two functions on equal inputs.
    Equivalence { name: String, other_file: String, other_name: String },
}

/// Which bounds a proof must do without. The other engines still search within them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    Bounded,
    AnyIterations,
    /// That too, with lists, strings and bytes of any length.
    AnyLength,
}

/// Properties beyond CPython's own exceptions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    pub overflow: bool,
    pub nan: bool,
    pub strict_types: bool,
    pub is_instance: bool,
    /// Whether contracts in docstrings and in statements count. Those in decorators always do.
    pub reads_contracts: bool,
    /// Names of functions, or `*`.
    pub enforced_contracts: Vec<String>,
    pub replaced_contracts: Vec<String>,
}

/// The schedules to try, if the program starts a thread.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Threads {
    pub preemptions: u32,
    pub has_gil: bool,
    pub checks_races: bool,
}

impl Default for Threads {
    fn default() -> Self {
        Self { preemptions: 2, has_gil: false, checks_races: false }
    }
}

/// Where a job goes on that would otherwise give up.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Leniency {
    /// A package's own folder stays off the search path, as it does once the package is installed.
    pub imports_as_installed: bool,
    /// An import reads the outside world as an input, and so is made again for each run.
    pub draws_on_import: bool,
    /// A call that cannot be followed gives any value of its type.
    pub has_arbitrary_externals: bool,
}

/// Which exceptions are not failures. By default all are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Policy {
    /// A `raise` that the author wrote is the function's way to reject an input.
    pub allows_explicit_raises: bool,
    /// Names of classes, which cover their subclasses.
    pub allowed: Vec<String>,
    /// Those of them that the function itself declares.
    pub declared: Vec<String>,
    /// Whether ignore comments count, and what the function's docstring, name and signature say about failing.
    pub heeds_the_author: bool,
}

/// All that importing the job's module may depend on. Jobs with equal set-ups share one import.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub file: String,
    pub user_path: Vec<PathBuf>,
    pub model_path: Vec<PathBuf>,
    pub checks: Checks,
    pub overflow_bits: u32,
    /// `Some` in a live run.
    pub arguments: Option<Vec<String>>,
    pub excuses_exceptions: bool,
    pub draws_on_import: bool,
    pub has_arbitrary_externals: bool,
    pub imports_as_installed: bool,
}

impl Job {
    /// Describes running `file` as a script, within the default bounds.
    pub fn new(file: &str, limits: Limits) -> Self {
        Self {
            file: file.to_owned(),
            entry: Entry::Script,
            types: Vec::new(),
            plan: Plan::default(),
            bounds: Bounds::default(),
            deepest: u32::MAX,
            reach: Reach::Bounded,
            limits,
            step_limit: DEFAULT_STEPS,
            user_path: Vec::new(),
            model_path: Vec::new(),
            solver: None,
            checks: Checks::default(),
            leniency: Leniency::default(),
            policy: Policy::default(),
            threads: Threads::default(),
            multi_property: false,
            is_linted: false,
            trace_log: None,
            cpython: None,
            test_plan: None,
        }
    }

    pub fn function(&self) -> Option<&str> {
        match &self.entry {
            Entry::Script | Entry::Live { .. } | Entry::Census => None,
            Entry::Function { name }
            | Entry::Contracted { name }
            | Entry::Inputs { name }
            | Entry::Examples { name }
            | Entry::Leaks { name }
            | Entry::Equivalence { name, .. } => Some(name),
        }
    }

    /// Checks the job against its program, and aims it at `function` if there is one.
    pub fn aim(&mut self, function: Option<&str>, workspace: &mut Workspace) -> Result<(), Diagnostic> {
        let program = workspace.program(&self.file)?;
        match function {
            // pytest has found it, wherever it is defined.
            Some(name) if self.test_plan.is_some() => self.entry = Entry::Function { name: name.to_owned() },
            Some(function) => self.entry = Entry::Function { name: program.resolve(function)? },
            None if self.types.is_empty() => {}
            None => {
                return Err(Diagnostic::usage(
                    "--args gives the types of a function's parameters, so it needs --function",
                ));
            }
        }
        program.check_types(self.function(), &self.types)?;
        // A name that is no function of the program would check nothing.
        let named = self.checks.enforced_contracts.iter().chain(&self.checks.replaced_contracts);
        named.filter(|name| *name != "*").try_for_each(|name| program.resolve(name).map(drop))
    }

    pub fn solver_config(&self) -> smt::Config {
        smt::Config { solver: self.solver, integers: self.bounds.int_bits.is_none(), deadline: None }
    }

    pub(crate) fn threading(&self) -> symex::threads::Threading {
        let Threads { preemptions, has_gil, checks_races } = self.threads;
        symex::threads::Threading { preemptions, has_gil, checks_races }
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup {
            file: self.file.clone(),
            user_path: self.user_path.clone(),
            model_path: self.model_path.clone(),
            checks: self.checks.clone(),
            overflow_bits: self.bounds.int_bits.filter(|_| self.checks.overflow).unwrap_or(64),
            arguments: if let Entry::Live { arguments } = &self.entry { Some(arguments.clone()) } else { None },
            draws_on_import: self.leniency.draws_on_import || self.entry == Entry::Script,
            has_arbitrary_externals: self.leniency.has_arbitrary_externals,
            excuses_exceptions: self.policy.heeds_the_author,
            imports_as_installed: self.leniency.imports_as_installed,
        }
    }
}

impl Entry {
    /// The module of `_harness` that makes the run.
    pub(crate) fn harness(&self) -> &'static str {
        match self {
            Self::Script | Self::Live { .. } => "script",
            Self::Function { .. } | Self::Contracted { .. } | Self::Inputs { .. } => "function",
            Self::Census => "census",
            Self::Examples { .. } => "examples",
            Self::Leaks { .. } => "leaks",
            Self::Equivalence { .. } => "equivalence",
        }
    }

    /// Whether a run begins with a plain import of the job's file.
    pub(crate) fn starts_with_import(&self) -> bool {
        match self {
            Self::Function { .. } | Self::Contracted { .. } | Self::Inputs { .. } | Self::Examples { .. } => true,
            Self::Census => true,
            Self::Script | Self::Live { .. } | Self::Leaks { .. } | Self::Equivalence { .. } => false,
        }
    }
}

impl Checks {
    /// Whether the harness steps in as the user's code runs.
    pub fn has_hooks(&self) -> bool {
        let names_contracts = !self.enforced_contracts.is_empty() || !self.replaced_contracts.is_empty();
        self.overflow || self.nan || self.reads_contracts || names_contracts
    }

    /// Whether values are held to their annotations.
    pub fn has_types(&self) -> bool {
        self.strict_types || self.is_instance
    }
}

mod solver_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use smt::Solver;

    pub fn serialize<S: Serializer>(solver: &Option<Solver>, serializer: S) -> Result<S::Ok, S::Error> {
        solver.map(Solver::name).serialize(serializer)
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(deserializer: D) -> Result<Option<Solver>, D::Error> {
        let find = |name: String| {
            let found = [Solver::Bitwuzla, Solver::Z3].into_iter().find(|solver| solver.name() == name);
            found.ok_or_else(|| serde::de::Error::custom(format!("{name} is no solver")))
        };
        Option::deserialize(deserializer)?.map(find).transpose()
    }
}
