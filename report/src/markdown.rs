//! A report for a pull request or a job summary. The user's text is escaped, or stands in a fence that it cannot close.

use super::text::Page;
use super::{Report, State, Survey, Verdict, Violation, excerpt};
use crate::{Palette, Style, Tone, plain};

pub fn render(survey: &Survey) -> String {
    let mut text = format!("# VERIFICATION {}\n\n{}\n\n", survey.verdict.name(), survey.totals());
    if let Some(bounds) = survey.describe_bounds() {
        text += &format!("Bounds: {bounds}.\n\n");
    }
    for note in &survey.notes {
        text += &format!("{}\n\n", escape(note));
    }
    for (report, violation) in survey.findings() {
        text += &format!("## {}\n\n", escape(&violation.headline()));
        let (place, subject) = (escape(&violation.place.label()), escape(&report.subject()));
        text += &format!("Rule `{}`, at {place}, from {subject}.\n\n", violation.rule);
        text.extend(violation.why.as_ref().map(|why| format!("It is a note: {}.\n\n", escape(why))));
        let mut page = Page::new(Style::default());
        page.evidence(violation);
        text += &fence(&(excerpt(&violation.place, Tone::Bad, Palette::default()) + "\n" + &page.text));
        let others: Vec<String> = survey.duplicates_of(violation).map(|other| escape(&other.subject())).collect();
        if !others.is_empty() {
            text += &format!("Also reached from {}.\n\n", others.join(", "));
        }
    }
    let warnings = survey.warnings().map(|warning| [warning.rule.clone(), warning.line()]);
    text += &table("Warnings", ["Rule", "Warning"], warnings.collect());
    let mut reports: Vec<_> = survey.results.iter().collect();
    reports.sort_by_key(|report| (report.state == State::NoIssue, report.state));
    let rows = reports.iter().map(|report| {
        let why = match report.verdict {
            Verdict::Unknown => report.why_undecided(),
            _ => report.violations.iter().map(|violation| violation.exception.as_str()).collect::<Vec<_>>().join(", "),
        };
        [report.subject(), report.state.title().to_lowercase(), why, report.assumptions.join("; ")]
    });
    text += &table("Results", ["Function", "State", "Why", "Assumptions"], rows.collect());
    let invariants = survey.results.iter().flat_map(|report| &report.invariants);
    text +=
        &table("Invariants", ["Where", "Invariant"], invariants.map(|it| [it.place.label(), it.sentence()]).collect());
    let unchecked = survey.unchecked.iter().map(|unchecked| [unchecked.subject(), unchecked.reason.clone()]);
    text + &table("Not checked", ["What", "Why"], unchecked.collect())
}

/// A finding with its counterexample, for an editor's hover.
pub fn describe_finding(violation: &Violation) -> String {
    let mut page = Page::new(Style::default());
    page.evidence(violation);
    let why = violation.why.as_ref().map_or(String::new(), |why| format!("A note: {}\n\n", escape(why)));
    format!("**{}**\n\n{why}{}", escape(violation.headline().trim_end()), fence(&page.text))
}

/// A verdict with all that narrows it, for the same.
pub fn describe_result(report: &Report) -> String {
    let why = (report.verdict == Verdict::Unknown).then(|| report.why_undecided());
    let assumptions = report.assumptions.iter().map(|assumption| format!("Assumed: {assumption}"));
    let lines = why.into_iter().chain(assumptions).chain([format!("Bounds: {}.", report.bounds.describe())]);
    lines.fold(format!("**{}**\n\n", report.state.title()), |text, line| text + &escape(&line) + "\n\n")
}

fn table<const N: usize>(title: &str, headings: [&str; N], rows: Vec<[String; N]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let head = format!("## {title}\n\n| {} |\n|{}\n", headings.join(" | "), "---|".repeat(N));
    rows.into_iter().fold(head, |text, row| text + "| " + &row.map(|cell| escape(&cell)).join(" | ") + " |\n") + "\n"
}

fn fence(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}text\n{}\n{fence}\n\n", text.trim_end())
}

/// Also breaks up what a renderer would link on its own: addresses, mentions and references.
fn escape(text: &str) -> String {
    let escape_one = |character| match character {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '!' | '~' | '$' | '@' => format!("\\{character}"),
        _ => character.to_string(),
    };
    plain(text).chars().map(escape_one).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}
