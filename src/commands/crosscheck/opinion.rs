//! The result of a cross-check, as data and as text.

use std::collections::BTreeMap;

use crosscheck::Outcome;
use report::{Input, Report, SCHEMA, Verdict, counted, plain};
use serde::Serialize;

use crate::process::Exit;

/// The text report lists no more paths than this. The JSON has all.
const PATHS_SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub(super) struct Opinion {
    schema: u32,
    pub verify: Verdict,
    pub klee: Verdict,
    /// `None` when either verdict is UNKNOWN.
    pub agree: Option<bool>,
    file: String,
    function: Option<String>,
    /// KLEE's paths, each replayed on the evaluator.
    pub paths: Vec<ExploredPath>,
    /// The verifier's counterexamples, each run on the compiled C.
    pub counterexamples: Vec<ExploredPath>,
    pub disagreements: Vec<Disagreement>,
    pub not_cross_checked: Vec<Doubt>,
    /// Why the verifier's own verdict is UNKNOWN.
    verify_unknowns: Vec<String>,
    pub coverage: Option<Coverage>,
    pub stats: Stats,
}

#[derive(Debug, Serialize)]
pub(super) struct ExploredPath {
    /// The name of KLEE's test case.
    pub test: Option<String>,
    /// What the C program does.
    #[serde(flatten)]
    pub outcome: Outcome,
    pub inputs: Vec<Input>,
    pub call: Option<String>,
    /// What the evaluator does on the same input.
    pub replayed: Option<Outcome>,
}

#[derive(Debug, Serialize)]
pub(super) struct Disagreement {
    pub detail: String,
    pub inputs: Vec<Input>,
    pub call: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Doubt {
    reason: String,
    line: Option<u32>,
}

/// Python lines.
#[derive(Debug, Serialize)]
pub(super) struct Coverage {
    pub covered: Vec<u32>,
    pub uncovered: Vec<u32>,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Stats {
    verify_seconds: f64,
    pub klee_seconds: f64,
    /// The last row of KLEE's `run.stats`.
    pub klee: BTreeMap<String, i64>,
}

impl Opinion {
    pub fn new(report: &Report) -> Self {
        let unknowns = report.unknowns.iter().filter(|_| report.verdict == Verdict::Unknown);
        Self {
            schema: SCHEMA,
            verify: report.verdict,
            file: report.file.clone(),
            function: report.function.clone(),
            verify_unknowns: unknowns.map(|unknown| unknown.detail.clone()).collect(),
            stats: Stats { verify_seconds: report.stats.seconds, ..Stats::default() },
            ..Self::default()
        }
    }

    pub fn undecided(mut self, reason: impl Into<String>) -> Self {
        self.doubt(reason, None);
        self
    }

    pub fn doubt(&mut self, reason: impl Into<String>, line: Option<u32>) {
        let doubt = Doubt { reason: reason.into(), line };
        if !self.not_cross_checked.contains(&doubt) {
            self.not_cross_checked.push(doubt);
        }
    }

    pub fn exit(&self) -> Exit {
        match self.agree {
            _ if !self.disagreements.is_empty() => Exit::Failure,
            Some(true) => Exit::Success,
            Some(false) | None => Exit::Unknown,
        }
    }

    pub fn text(&self) -> String {
        let (stats, paths) = (&self.stats, counted(self.paths.len(), "path"));
        let mut lines = vec![
            format!("verify: {} in {:.2} s", self.verify.name(), stats.verify_seconds),
            format!("KLEE:   {} in {:.2} s, {paths}", self.klee.name(), stats.klee_seconds),
        ];
        lines.extend(self.coverage.as_ref().map(Coverage::text));
        for (title, paths) in
            [("KLEE's paths", &self.paths), ("verify's counterexamples, run in C", &self.counterexamples)]
        {
            lines.extend((!paths.is_empty()).then(|| [String::new(), format!("{title}:")]).into_iter().flatten());
            lines.extend(paths.iter().take(PATHS_SHOWN).map(ExploredPath::text));
            lines.extend(paths.len().checked_sub(PATHS_SHOWN + 1).map(|more| format!("  ... and {} more", more + 1)));
        }
        lines.push(String::new());
        for it in self.disagreements.iter().take(PATHS_SHOWN) {
            lines.extend([format!("DISAGREEMENT: {}", it.detail), format!("  input: {}", input(&it.inputs, &it.call))]);
        }
        lines.extend(self.verify_unknowns.iter().map(|unknown| format!("verify did not decide: {unknown}")));
        lines
            .extend(self.not_cross_checked.iter().map(|it| format!("not cross-checked: {}{}", it.reason, at(it.line))));
        lines.push(match self.exit() {
            Exit::Success => "CROSS-CHECK AGREES".to_owned(),
            Exit::Failure => "CROSS-CHECK DISAGREES".to_owned(),
            _ => "NOT CROSS-CHECKED".to_owned(),
        });
        lines.iter().map(|line| plain(line) + "\n").collect()
    }
}

impl ExploredPath {
    fn text(&self) -> String {
        let subject = match (&self.replayed, &self.test) {
            (None, Some(test)) => test.clone(),
            _ => input(&self.inputs, &self.call),
        };
        format!("  {subject}: {}", describe(&self.outcome))
    }
}

impl Coverage {
    fn text(&self) -> String {
        let missed = self.uncovered.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        let missed = if missed.is_empty() { missed } else { format!("; not {missed}") };
        format!(
            "KLEE ran {} of {}{missed}",
            self.covered.len(),
            counted(self.covered.len() + self.uncovered.len(), "line")
        )
    }
}

fn input(inputs: &[Input], call: &Option<String>) -> String {
    let drawn = inputs.iter().filter(|input| call.is_none() || input.from.is_some());
    let parts: Vec<_> =
        call.iter().cloned().chain(drawn.map(|input| format!("{} = {}", input.name, input.python))).collect();
    if parts.is_empty() { "(no inputs)".to_owned() } else { parts.join(", ") }
}

fn at(line: Option<u32>) -> String {
    line.map_or_else(String::new, |line| format!(" (line {line})"))
}

pub(super) fn describe(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returned => "returns".to_owned(),
        Outcome::Raised { exception, line } => format!("raises {exception}{}", at(Some(*line))),
        Outcome::Excluded => "is excluded by an assumption".to_owned(),
        Outcome::Unwind { line } => format!("goes past --unwind{}", at(*line)),
        Outcome::NotChecked { reason, line } => format!("stops, as {reason}{}", at(*line)),
    }
}
