//! The result of a verification, as data. Every format is a view of it, and the JSON is the data itself.
//!
//! This crate knows no flags, streams or exit codes.

mod bounds;
mod coverage;
mod diagnostic;
mod documents;
mod html;
mod invariants;
mod junit;
mod lines;
mod markdown;
mod palette;
mod place;
mod replay;
pub mod rules;
mod sarif;
mod schedule;
mod source;
mod survey;
mod text;

use serde::{Deserialize, Serialize};

pub use self::coverage::{Branch, Coverage};
pub use self::diagnostic::{Diagnostic, describe_io};
pub use self::documents::{Format, Style, read_json, read_text, read_versioned, to_json};
pub use self::invariants::Invariant;
pub use self::markdown::{describe_finding, describe_result};
pub use self::palette::{Palette, Tone, plain};
pub use self::place::{Place, excerpt, split_lines};
pub use self::replay::{Confirmation, Isolation, ReplayOutcome};
pub use self::schedule::{Schedule, Stop, Turn, TurnEnd, Waiter};
pub use self::source::{Sources, folder_of, read_bytes, read_source, refusal};
pub use self::survey::{Shard, State, Survey, Unchecked};

/// The version of every JSON document that `verify` prints.
pub const SCHEMA: u32 = 1;

/// Ordered so that the greater outranks the lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Successful,
    #[default]
    Unknown,
    Failed,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub schema: u32,
    pub verdict: Verdict,
    pub state: State,
    pub file: String,
    pub function: Option<String>,
    pub violations: Vec<Violation>,
    pub unknowns: Vec<Unknown>,
    pub assumptions: Vec<String>,
    /// Each of `warning_details` as one line.
    pub warnings: Vec<String>,
    pub warning_details: Vec<Warning>,
    /// The failed imports that explain a violation or an unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<ImportProblem>,
    /// Under `--branch-coverage`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Branch>,
    /// Those of a proof by induction.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub invariants: Vec<Invariant>,
    /// The ignore comments that have silenced something.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub silenced: Vec<Silenced>,
    /// Whether a baseline lists the function as undecided.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_baselined: bool,
    /// The second function of `verify equiv`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compared_with: Option<String>,
    pub bounds: Bounds,
    /// In an undecided report, narrower bounds within which no input fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proved: Option<Bounds>,
    pub stats: Stats,
}

/// An exception that leaves the program, with the input on which a replay showed it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Violation {
    pub exception: String,
    pub message: String,
    pub rule: String,
    /// Only a scan gives one. [`Violation::is_note`] takes any other violation for an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// What makes it a note.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    #[serde(flatten)]
    pub place: Place,
    pub inputs: Vec<Input>,
    pub call: Option<String>,
    /// The user's frames, outermost first.
    pub stack: Vec<Place>,
    pub trace: Vec<Step>,
    /// The order in which threads ran, if any was started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    /// What CPython did on the same input, under `--replay`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Confirmation>,
    /// The function of a survey under which the same fault is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<String>,
    /// What the sources of nondeterminism gave, in order, for a replay on CPython.
    #[serde(skip)]
    pub feed: Vec<String>,
    /// The scalars that the run drew, in order, for a replay on the C program.
    #[serde(skip)]
    pub draws: Vec<irep::Scalar>,
}

/// Ordered so that the greater outranks the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Real, but it needs a private entry, a documented misuse, or an input that only an adversary would give.
    Note,
    /// A caller who uses the public interface as documented can get it.
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub python: String,
    /// The call that gave the value, unless it is a parameter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// One thing that the user's code did on the way to a violation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub file: String,
    pub line: u32,
    pub function: String,
    /// A variable, a condition or a function, as `kind` says.
    pub name: String,
    pub python: String,
    pub kind: StepKind,
    /// The number of the user's calls that are under way.
    pub depth: u32,
    /// An index into the turns of the violation's schedule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Assign,
    Branch,
    Call,
    Return,
    Yield,
    /// Stands for steps that a long run left unrecorded.
    Gap,
}

/// Why part of the program was not decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unknown {
    pub reason: String,
    pub detail: String,
    #[serde(flatten)]
    pub place: Place,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub rule: String,
    pub message: String,
    #[serde(flatten)]
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Silenced {
    pub file: String,
    pub line: u32,
    /// Those that what it silenced may fall under.
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportProblem {
    /// `missing` or `cycle`.
    pub kind: String,
    pub module: String,
    /// The imports that were under way, outermost first.
    pub chain: Vec<ImportLink>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportLink {
    pub module: String,
    pub file: String,
    pub line: u32,
}

/// See `bounds.rs` for its JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Bounds {
    pub unwind: Option<u32>,
    /// `None` allows any integer.
    pub int_bits: Option<u32>,
    pub str_length: u32,
    pub items: u32,
    /// When set, those two do not limit the claim.
    #[serde(skip)]
    pub any_length: bool,
    pub depth: u32,
    /// The calls that an object may have had. A report that lacks it tried only new objects.
    #[serde(default)]
    pub calls: u32,
    /// When unset, runs that pass `unwind` are left out of the claim.
    pub unwinding_assertions: bool,
    /// The most in one run, if the program starts a thread.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preemptions: Option<u32>,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            unwind: None,
            int_bits: Some(64),
            str_length: 15,
            items: 8,
            any_length: false,
            depth: 3,
            calls: 3,
            unwinding_assertions: true,
            preemptions: None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    pub seconds: f64,
    pub solvers: Vec<String>,
    pub symex_seconds: f64,
    pub solver_seconds: f64,
    pub replay_seconds: f64,
    /// Symbolic runs, one for each bound that was tried.
    pub runs: u32,
    /// Concrete runs of the fuzzer, and runs that followed one path.
    pub fuzz_runs: u64,
    pub paths: u64,
    /// Runs that followed one schedule of threads.
    pub schedules: u64,
    /// These five describe the last run.
    pub inputs: usize,
    pub properties: usize,
    pub terms: usize,
    pub steps: u64,
    pub forks: u64,
    pub queries: u64,
    pub solver_calls: u64,
    pub functions_loaded: u64,
    pub peak_memory: u64,
    /// Whether the result, with the figures above, is that of an earlier scan.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_cached: bool,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Successful => "SUCCESSFUL",
            Self::Unknown => "UNKNOWN",
            Self::Failed => "FAILED",
        }
    }
}

impl Report {
    /// Starts a report that claims nothing.
    pub fn new(file: &str, function: Option<&str>, bounds: Bounds) -> Self {
        Self { schema: SCHEMA, file: file.to_owned(), function: function.map(str::to_owned), bounds, ..Self::default() }
    }

    pub fn warn(&mut self, rule: &str, message: impl Into<String>, place: Option<Place>) {
        let warning = Warning { rule: rule.to_owned(), message: message.into(), place };
        if !self.warning_details.contains(&warning) {
            self.warnings.push(warning.line());
            self.warning_details.push(warning);
        }
    }

    pub fn retain_warnings(&mut self, keep: impl FnMut(&Warning) -> bool) {
        self.warning_details.retain(keep);
        self.warnings = self.warning_details.iter().map(Warning::line).collect();
    }

    pub fn silence(&mut self, silenced: Silenced) {
        if !self.silenced.contains(&silenced) {
            self.silenced.push(silenced);
        }
    }

    pub fn assume(&mut self, assumption: &str) {
        if !self.assumptions.iter().any(|known| known == assumption) {
            self.assumptions.push(assumption.to_owned());
        }
    }

    /// `file:function`, or the file alone.
    pub fn subject(&self) -> String {
        self.function.as_ref().map_or(self.file.clone(), |function| format!("{}:{function}", self.file))
    }
}

impl Violation {
    pub fn is_note(&self) -> bool {
        self.severity == Some(Severity::Note)
    }

    /// The last line of CPython's traceback.
    pub fn headline(&self) -> String {
        if self.message.is_empty() { self.exception.clone() } else { format!("{}: {}", self.exception, self.message) }
    }
}

impl Step {
    /// Words the step as it would read in Python.
    pub fn sentence(&self) -> (String, &str) {
        let lead = match self.kind {
            StepKind::Assign => format!("{} = ", self.name),
            StepKind::Branch => {
                return (format!("{} is ", self.name), if self.python == "True" { "true" } else { "false" });
            }
            StepKind::Return | StepKind::Yield => format!("{} ", self.name),
            StepKind::Call => "call ".to_owned(),
            StepKind::Gap => String::new(),
        };
        (lead, &self.python)
    }
}

impl Unknown {
    pub fn new(reason: irep::Reason, detail: impl Into<String>, place: Place) -> Self {
        Self { reason: reason.name().to_owned(), detail: detail.into(), place, help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl Warning {
    pub fn line(&self) -> String {
        match &self.place {
            Some(place) => format!("{}: {}", place.label(), self.message),
            None => self.message.clone(),
        }
    }
}

impl Bounds {
    pub fn describe(&self) -> String {
        let unwind = self.unwind.map_or("no fixed unwind".to_owned(), |bound| format!("unwind {bound}"));
        let ints = self.int_bits.map_or("any int".to_owned(), |bits| format!("{bits}-bit ints"));
        let sizes = match self.any_length {
            true => "strings and lists of any length".to_owned(),
            false => format!("strings up to {} characters; containers up to {} items", self.str_length, self.items),
        };
        let preemptions = self.preemptions.map(|most| format!("; up to {}", counted(most as usize, "preemption")));
        format!("{unwind}; {ints}; {sizes}; objects {} deep{}", self.depth, preemptions.unwrap_or_default())
    }
}

/// `1 input`, `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
