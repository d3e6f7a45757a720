//! The flags that several commands share, and the job that they describe.

mod checks;
pub mod subject;
mod threads;
pub mod values;

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use checker::{Job, Limits, Reach, cpython, create_trace_log};
use clap::{Args, ValueEnum, value_parser};
use report::{Bounds, Diagnostic, Palette, Report, Style, Survey, Verdict, Warning, rules};
use serde::Deserialize;

use crate::output;
use crate::process::Exit;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);
const DEFAULT_MEMORY: u64 = 4 << 30;
pub const LARGEST_INPUT: i64 = 100_000;

/// Where imports look, and when to give up.
#[derive(Args, Clone, Debug, Default)]
pub struct Environment {
    /// Also look for imports in this folder
    #[arg(long, value_name = "DIR", help_heading = "Imports")]
    pub path: Vec<PathBuf>,
    /// Use the modules in this folder as models of the modules of the same names
    #[arg(long, value_name = "DIR", help_heading = "Imports")]
    pub models: Vec<PathBuf>,
    /// Give up after this long, as in 30, 30s or 2m [default: 120, or 10 for each function of a scan]
    #[arg(long, value_name = "SECONDS", value_parser = values::duration, help_heading = "Limits")]
    pub timeout: Option<Duration>,
    /// Give up past this much memory, as in 512m [default: 4g]
    #[arg(long, value_name = "SIZE", value_parser = values::size, help_heading = "Limits")]
    pub memlimit: Option<u64>,
    /// Give up after this many loop iterations and calls in one run [default: 200000000]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub step_limit: Option<u64>,
}

/// The bounds of an analysis, and how it is solved.
#[derive(Args, Clone, Debug, Default)]
pub struct Analysis {
    /// Types for parameters, as in x:int 'ys:list[str]'
    #[arg(long, value_name = "NAME:TYPE", num_args = 1.., value_parser = values::typed_name, help_heading = "Inputs")]
    pub args: Vec<(String, String)>,
    /// An int input is any signed value of this width [default: 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=4096), help_heading = "Inputs")]
    pub int_bits: Option<u32>,
    /// An int input is any integer
    #[arg(long, conflicts_with = "int_bits", help_heading = "Inputs")]
    pub ir: bool,
    /// A str input has up to N-1 characters [default: 16]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=LARGEST_INPUT), help_heading = "Inputs")]
    pub nondet_str_length: Option<u32>,
    /// A bytes, list, dict, set or tuple input has up to N items [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=LARGEST_INPUT), help_heading = "Inputs")]
    pub max_items: Option<u32>,
    /// Objects in an input nest up to N deep [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100), help_heading = "Inputs")]
    pub max_depth: Option<u32>,
    /// `self` is what its constructor and up to N calls of public methods leave [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100), help_heading = "Inputs")]
    pub max_calls: Option<u32>,
    /// What a call of the network, a database, a process or a C extension does [default: blocked]
    #[arg(long, value_enum, value_name = "HOW", help_heading = "Inputs")]
    pub externals: Option<Externals>,

    /// Allow N iterations of a loop, and N nested calls, where the input decides [default: deepen until a verdict]
    #[arg(long, value_name = "N", help_heading = "Bounds")]
    pub unwind: Option<u32>,
    /// Leave runs that pass --unwind out of the claim
    #[arg(long, help_heading = "Bounds")]
    pub no_unwinding_assertions: bool,
    /// Deepen until a verdict, even past --unwind
    #[arg(long, alias = "falsification", help_heading = "Bounds")]
    pub incremental_bmc: bool,
    /// Prove loops and recursion for any number of iterations
    #[arg(long, aliases = ["loop-invariant", "loop-invariant-check"], overrides_with = "k_induction", help_heading = "Bounds")]
    pub k_induction: bool,
    /// The same, with lists, strings and bytes of any length
    #[arg(long, help_heading = "Bounds")]
    pub unbounded: bool,
    /// Stop deepening at N [default: never, or 256 in a scan]
    #[arg(long, value_name = "N", help_heading = "Bounds")]
    pub max_k_step: Option<u32>,

    /// Solve with Bitwuzla only
    #[arg(long, help_heading = "Solving")]
    pub bitwuzla: bool,
    /// Solve with Z3 only
    #[arg(long, conflicts_with = "bitwuzla", help_heading = "Solving")]
    pub z3: bool,
    /// Report every violation, not just the first
    #[arg(long, help_heading = "Solving")]
    pub multi_property: bool,
    /// Write the engine's steps and solver calls as JSON Lines, for `verify trace-analyze`
    #[arg(long, value_name = "FILE", help_heading = "Solving")]
    pub trace_log: Option<PathBuf>,
    /// Confirm each counterexample in a separate CPython 3.13 process. This runs your code
    #[arg(long, help_heading = "Solving")]
    pub replay: bool,
    /// How pytest would run the function, as JSON. The pytest plugin passes it
    #[arg(long, value_name = "JSON", hide = true, value_parser = |text: &str| text.parse::<serde_json::Value>())]
    pub test_plan: Option<serde_json::Value>,

    #[command(flatten)]
    pub environment: Environment,
    #[command(flatten)]
    pub checks: checks::Checks,
    #[command(flatten)]
    pub threads: threads::Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Externals {
    /// It makes the verdict UNKNOWN
    Blocked,
    /// It gives any value of its type
    Arbitrary,
}

/// How a result is shown.
#[derive(Args, Clone, Debug, Default)]
pub struct Reporting {
    /// The form of the report
    #[arg(long, value_enum, default_value_t, help_heading = "Report")]
    pub format: Format,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Report")]
    pub output: Option<PathBuf>,
    /// The least result that gives a nonzero exit status [default: unknown]
    #[arg(long, value_enum, value_name = "RESULT", help_heading = "Report")]
    pub fail_on: Option<FailOn>,
    /// When to colour the text report
    #[arg(long, value_enum, value_name = "WHEN", default_value_t, help_heading = "Report")]
    pub color: Colouring,
    /// Add where the time went to the text report
    #[arg(long, help_heading = "Report")]
    pub stats: bool,
    /// Show every recorded step of a long trace
    #[arg(long, help_heading = "Report")]
    pub full_trace: bool,
    /// About flags that have no effect here, or another than in ESBMC.
    #[arg(skip)]
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Markdown,
    Html,
    Concise,
    Github,
    Junit,
}

impl From<Format> for report::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
            Format::Sarif => Self::Sarif,
            Format::Markdown => Self::Markdown,
            Format::Html => Self::Html,
            Format::Concise => Self::Concise,
            Format::Github => Self::Github,
            Format::Junit => Self::Junit,
        }
    }
}

/// Ordered from the most tolerant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Never,
    Error,
    Note,
    #[default]
    Unknown,
}

/// The form of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Listing {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Colouring {
    #[default]
    Auto,
    Always,
    Never,
}

impl Environment {
    pub fn limits(&self) -> Limits {
        Limits { time: self.timeout.unwrap_or(DEFAULT_TIMEOUT), memory: self.memlimit.unwrap_or(DEFAULT_MEMORY) }
    }

    /// Describes running `file` as a script, within the default bounds.
    pub fn job(&self, file: &str) -> Result<Job, Diagnostic> {
        let absolute = |folders: &[PathBuf]| -> Result<Vec<PathBuf>, Diagnostic> {
            let resolve = |folder: &PathBuf| std::fs::read_dir(folder).and_then(|_| folder.canonicalize());
            folders
                .iter()
                .map(|folder| resolve(folder).map_err(|error| Diagnostic::io("read", folder, &error)))
                .collect()
        };
        let mut job = Job::new(file, self.limits());
        job.step_limit = self.step_limit.unwrap_or(job.step_limit);
        (job.user_path, job.model_path) = (absolute(&self.path)?, absolute(&self.models)?);
        Ok(job)
    }
}

impl Analysis {
    /// Describes verifying `file` as a script.
    pub fn job(&self, file: &str) -> Result<Job, Diagnostic> {
        let mut job = self.environment.job(file)?;
        job.bounds = self.bounds();
        job.deepest = self.max_k_step.unwrap_or(job.deepest);
        job.reach = self.reach();
        job.solver = [(self.bitwuzla, smt::Solver::Bitwuzla), (self.z3, smt::Solver::Z3)]
            .into_iter()
            .find_map(|(is_forced, solver)| is_forced.then_some(solver));
        job.leniency.has_arbitrary_externals = self.externals == Some(Externals::Arbitrary);
        job.threads = self.threads.wanted();
        job.multi_property = self.multi_property;
        job.checks = self.checks.wanted();
        job.trace_log.clone_from(&self.trace_log);
        job.cpython = self.replay.then(cpython::find).transpose()?;
        job.types.clone_from(&self.args);
        job.test_plan.clone_from(&self.test_plan);
        Ok(job)
    }

    /// Empties the trace log, if there is to be one.
    pub fn start_log(&self) -> Result<(), Diagnostic> {
        self.trace_log.as_deref().map_or(Ok(()), create_trace_log)
    }

    fn reach(&self) -> Reach {
        match (self.unbounded, self.k_induction) {
            (true, _) => Reach::AnyLength,
            (false, true) => Reach::AnyIterations,
            (false, false) => Reach::Bounded,
        }
    }

    pub fn bounds(&self) -> Bounds {
        let default = Bounds::default();
        let is_inductive = self.reach() != Reach::Bounded;
        let is_truncated = self.no_unwinding_assertions && self.unwind.is_some() && !is_inductive;
        Bounds {
            unwind: if (self.incremental_bmc || is_inductive) && !is_truncated { None } else { self.unwind },
            int_bits: if self.ir { None } else { self.int_bits.or(default.int_bits) },
            str_length: self.nondet_str_length.map_or(default.str_length, |size| size - 1),
            items: self.max_items.unwrap_or(default.items),
            any_length: false,
            depth: self.max_depth.unwrap_or(default.depth),
            calls: self.max_calls.unwrap_or(default.calls),
            unwinding_assertions: !is_truncated,
            preemptions: None,
        }
    }
}

impl Reporting {
    /// Prints or saves a report, and gives the exit status of its verdict.
    pub fn deliver(&self, report: &Report) -> Result<Exit, Diagnostic> {
        let mut report = report.clone();
        self.notes.iter().for_each(|note| report.warn(rules::NOTE, note, None));
        output::deliver(self.output.as_deref(), &report.render(self.format.into(), self.style()))?;
        Ok(self.status([&report]))
    }

    pub fn deliver_survey(&self, survey: &Survey) -> Result<Exit, Diagnostic> {
        let mut survey = Cow::Borrowed(survey);
        for note in &self.notes {
            survey.to_mut().own_warnings.push(Warning { rule: rules::NOTE.into(), message: note.clone(), place: None });
        }
        output::deliver(self.output.as_deref(), &survey.render(self.format.into(), self.style()))?;
        // The user has accepted what a baseline lists as undecided.
        Ok(self.status(survey.results.iter().filter(|report| !report.is_baselined)))
    }

    fn status<'a>(&self, reports: impl IntoIterator<Item = &'a Report>) -> Exit {
        let least = |report: &Report| match report.verdict {
            Verdict::Failed if report.violations.iter().all(|violation| violation.is_note()) => FailOn::Note,
            Verdict::Failed => FailOn::Error,
            Verdict::Unknown | Verdict::Successful => FailOn::Unknown,
        };
        let counted = reports.into_iter().filter(|report| least(report) <= self.fail_on.unwrap_or_default());
        counted.map(|report| report.verdict).max().map_or(Exit::Success, Exit::from)
    }

    fn style(&self) -> Style {
        let palette = match self.color {
            Colouring::Auto if self.output.is_none() => output::palette_for(&io::stdout()),
            choice => Palette { is_coloured: choice == Colouring::Always },
        };
        Style { palette, has_stats: self.stats, has_full_traces: self.full_trace }
    }

    pub fn check(&self) -> Result<(), Diagnostic> {
        self.output.as_deref().map_or(Ok(()), output::check_destination)
    }
}
