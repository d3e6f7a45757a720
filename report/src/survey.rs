//! The results of many functions, as `scan` and `contracts` report them.

use std::collections::{BTreeMap, HashSet};

use irep::Reason;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Place, Report, SCHEMA, Unknown, Verdict, Violation, Warning, counted, rules};

/// How the verification of one function ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Issue,
    NoIssue,
    Unsupported,
    #[default]
    Inconclusive,
    Blocked,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
    /// Equal for the shards of one scan. A report that lacks it numbers its functions with no gaps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<u32>,
}

/// A file, a folder or a function that has no result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unchecked {
    pub file: String,
    /// Zero for a file or a folder.
    pub line: u32,
    pub function: Option<String>,
    pub reason: String,
}

impl Unchecked {
    pub fn subject(&self) -> String {
        self.function.as_ref().map_or(self.file.clone(), |function| format!("{}:{} {function}", self.file, self.line))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    pub schema: u32,
    pub verdict: Verdict,
    pub results: Vec<Report>,
    pub summary: BTreeMap<State, usize>,
    /// What holds for every result, such as which exceptions are no findings.
    pub notes: Vec<String>,
    #[serde(default)]
    pub unchecked: Vec<Unchecked>,
    /// Those that are about no one function.
    #[serde(default, rename = "warning_details", skip_serializing_if = "Vec::is_empty")]
    pub own_warnings: Vec<Warning>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Orders the results of all the shards of a scan.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<usize>,
}

impl State {
    pub const ALL: [Self; 5] = [Self::Issue, Self::NoIssue, Self::Unsupported, Self::Inconclusive, Self::Blocked];

    pub fn of(report: &Report) -> Self {
        let has = |reason: Reason| report.unknowns.iter().any(|unknown| unknown.reason == reason.name());
        match report.verdict {
            Verdict::Failed => Self::Issue,
            Verdict::Successful => Self::NoIssue,
            Verdict::Unknown if has(Reason::Blocked) => Self::Blocked,
            Verdict::Unknown if has(Reason::Unsupported) => Self::Unsupported,
            Verdict::Unknown => Self::Inconclusive,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Issue => "issue",
            Self::NoIssue => "no-issue",
            Self::Unsupported => "unsupported",
            Self::Inconclusive => "inconclusive",
            Self::Blocked => "blocked",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Issue => "Definite issue",
            Self::NoIssue => "No issue within the bounds",
            Self::Unsupported => "Unsupported",
            Self::Inconclusive => "Inconclusive",
            Self::Blocked => "Blocked",
        }
    }
}

impl Report {
    /// The unknown that gives the report its state.
    pub fn main_unknown(&self) -> Option<&Unknown> {
        self.unknowns.iter().find(|unknown| unknown.reason == self.state.name()).or(self.unknowns.first())
    }

    pub fn why_undecided(&self) -> String {
        let Some(unknown) = self.main_unknown() else { return String::new() };
        let reason = if unknown.reason == self.state.name() { String::new() } else { format!("{}: ", unknown.reason) };
        format!("{reason}{} ({})", unknown.detail, unknown.place.label())
    }
}

impl Unknown {
    /// Equal for unknowns with one remedy. The details of a limit differ in where it happened to run out.
    pub fn cause(&self) -> String {
        let limits = [
            (Reason::Timeout, "time ran out"),
            (Reason::Memory, "memory ran out"),
            (Reason::Unwind, "a loop or a recursion passes the bound"),
            (Reason::Solver, "the solvers gave no usable answer"),
        ];
        limits.iter().find(|(reason, _)| reason.name() == self.reason).map_or(&*self.detail, |it| it.1).to_owned()
    }
}

impl Violation {
    /// Equal for violations with one root cause.
    fn cause(&self) -> (&str, &Place) {
        (&self.exception, &self.place)
    }
}

impl Survey {
    pub fn new(mut results: Vec<Report>) -> Self {
        mark_duplicates(&mut results);
        keep_shared_ignores(&mut results);
        let count = |state| results.iter().filter(|report| report.state == state).count();
        Self {
            schema: SCHEMA,
            verdict: results.iter().map(|report| report.verdict).max().unwrap_or(Verdict::Successful),
            summary: State::ALL.into_iter().map(|state| (state, count(state))).collect(),
            results,
            notes: Vec::new(),
            unchecked: Vec::new(),
            own_warnings: Vec::new(),
            shard: None,
            positions: Vec::new(),
        }
    }

    /// Each root cause once, the errors before the notes.
    pub fn findings(&self) -> impl Iterator<Item = (&Report, &Violation)> {
        let all = self.results.iter().flat_map(|report| report.violations.iter().map(move |found| (report, found)));
        let mut findings: Vec<_> = all.filter(|(_, violation)| violation.duplicate_of.is_none()).collect();
        findings.sort_by_key(|(_, violation)| violation.is_note());
        findings.into_iter()
    }

    /// The other functions that fail in the same way.
    pub fn duplicates_of<'a>(&'a self, finding: &'a Violation) -> impl Iterator<Item = &'a Report> {
        let repeats = |other: &Violation| other.duplicate_of.is_some() && other.cause() == finding.cause();
        self.results.iter().filter(move |report| report.violations.iter().any(repeats))
    }

    /// Each warning once.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        let mut seen = HashSet::new();
        self.results
            .iter()
            .flat_map(|report| &report.warning_details)
            .chain(&self.own_warnings)
            .filter(move |warning| seen.insert(warning.line()))
    }

    /// What has no result, by reason, the commonest first.
    pub fn unchecked_by_reason(&self) -> Vec<(&str, Vec<&Unchecked>)> {
        let mut groups: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        self.unchecked.iter().for_each(|unchecked| groups.entry(&unchecked.reason).or_default().push(unchecked));
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        groups
    }

    /// The undecided functions by state and cause, the largest group first.
    pub fn undecided_by_cause(&self) -> Vec<((State, String), Vec<&Report>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for report in self.results.iter().filter(|report| report.verdict == Verdict::Unknown) {
            let cause = report.main_unknown().map(Unknown::cause).unwrap_or_default();
            groups.entry((report.state, cause)).or_default().push(report);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        groups
    }

    pub fn in_state(&self, state: State) -> impl Iterator<Item = &Report> {
        self.results.iter().filter(move |report| report.state == state)
    }

    pub fn totals(&self) -> String {
        let (all, notes) = (self.findings().count(), self.findings().filter(|(_, found)| found.is_note()).count());
        let mut findings = counted(all, "finding");
        if notes > 0 {
            findings += &format!(" ({}, {})", counted(all - notes, "error"), counted(notes, "note"));
        }
        let warnings = counted(self.warnings().filter(|warning| warning.rule != rules::NOTE).count(), "warning");
        let [issues, clean, unsupported, inconclusive, blocked] = State::ALL.map(|state| self.in_state(state).count());
        let functions = self.unchecked.iter().filter(|unchecked| unchecked.function.is_some()).count();
        let counts = [(functions, "function"), (self.unchecked.len() - functions, "path")];
        let counts: Vec<_> =
            counts.into_iter().filter(|it| it.0 > 0).map(|(count, noun)| counted(count, noun)).collect();
        let unchecked =
            if counts.is_empty() { String::new() } else { format!(" Not checked: {}.", counts.join(" and ")) };
        format!(
            "{findings} and {warnings}. Of {}: {issues} with a definite issue, {clean} with no issue within the \
             bounds, {unsupported} unsupported, {inconclusive} inconclusive, {blocked} blocked.{unchecked}",
            counted(
                self.results.len(),
                if !self.results.is_empty() && self.results.iter().all(|it| it.function.is_none()) {
                    "program"
                } else {
                    "function"
                }
            )
        )
    }

    /// Words the bounds on inputs that the first result has, and says if others differ.
    pub fn describe_bounds(&self) -> Option<String> {
        let first = self.results.first()?.bounds;
        let unwind = first.unwind.filter(|_| self.results.iter().all(|report| report.bounds.unwind == first.unwind));
        let preemptions = self.results.iter().filter_map(|report| report.bounds.preemptions).min();
        let differs = |report: &Report| {
            Bounds { unwind: first.unwind, preemptions: first.preemptions, ..report.bounds } != first
                || report.bounds.preemptions > preemptions
        };
        let caveat = if self.results.iter().any(differs) { "; some functions have their own" } else { "" };
        Some(Bounds { unwind, preemptions, ..first }.describe() + caveat)
    }
}

/// Keeps each root cause under the function that shows it best: as an error, then with the fewest frames, then by
/// the shortest call.
fn mark_duplicates(results: &mut [Report]) {
    let mut best = BTreeMap::new();
    for (index, report) in results.iter().enumerate() {
        for violation in &report.violations {
            let length = violation.call.as_ref().map_or(0, String::len);
            let rank = (violation.is_note(), violation.stack.len(), length, index);
            let known = best.entry((violation.exception.clone(), violation.place.clone())).or_insert(rank);
            *known = rank.min(*known);
        }
    }
    let subjects: Vec<String> = results.iter().map(Report::subject).collect();
    for (index, report) in results.iter_mut().enumerate() {
        for violation in &mut report.violations {
            let (.., owner) = best[&(violation.exception.clone(), violation.place.clone())];
            violation.duplicate_of = (owner != index).then(|| subjects[owner].clone());
        }
    }
}

/// A comment that its own function does not need may silence what a caller brings about.
fn keep_shared_ignores(results: &mut [Report]) {
    let mut users: BTreeMap<(String, u32), Vec<usize>> = BTreeMap::new();
    for (index, report) in results.iter().enumerate() {
        report.silenced.iter().for_each(|used| users.entry((used.file.clone(), used.line)).or_default().push(index));
    }
    for (index, report) in results.iter_mut().enumerate().filter(|_| !users.is_empty()) {
        report.retain_warnings(|warning| {
            let users = warning.place.as_ref().and_then(|place| users.get(&(place.file.clone(), place.line)));
            warning.rule != rules::UNUSED_IGNORE || users.is_none_or(|users| users.contains(&index))
        });
    }
}
