//! One self-contained page. It is complete as written, and its script only adds stepping through traces.

mod overview;

use std::collections::BTreeSet;

use super::{Report, Sources, State, StepKind, Survey, Violation};
use crate::plain;

mod threads;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// How many lines are shown around each line of a failing path.
const CONTEXT: u32 = 12;

pub fn render(survey: &Survey) -> String {
    let verdict = survey.verdict.name();
    let mut body = format!("<h1 class=\"{}\">VERIFICATION {verdict}</h1>\n", verdict.to_lowercase());
    let bounds = survey.describe_bounds().map(|bounds| format!("Bounds: {bounds}."));
    body += &element("p", "", &survey.totals());
    body.extend(bounds.iter().chain(&survey.notes).map(|note| element("p", "faint", note)));
    let mut sources = Sources::new("");
    body += &overview::render(survey);
    for (number, (report, violation)) in survey.findings().enumerate() {
        body += &finding(survey, report, violation, number, &mut sources);
    }
    let warnings = survey.warnings().map(|warning| {
        let source = warning.place.as_ref().map_or("", |place| place.source.trim());
        element("td", "", &warning.rule) + &element("td", "", &warning.line()) + &element("td", "code", source)
    });
    body += &table("Warnings", &["Rule", "Warning", "Source"], warnings.collect());
    let mut reports: Vec<_> = survey.results.iter().collect();
    reports.sort_by_key(|report| (report.state == State::NoIssue, report.state));
    body += &table("Results", &["Function", "State", "Details"], reports.into_iter().map(result_row).collect());
    let unchecked =
        survey.unchecked.iter().map(|it| element("td", "code", &it.subject()) + &element("td", "", &it.reason));
    body += &table("Not checked", &["What", "Why"], unchecked.collect());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>verifypy: {verdict}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}\
         <script>\n{SCRIPT}</script>\n</body>\n</html>\n"
    )
}

fn tone(violation: &Violation) -> &'static str {
    if violation.is_note() { "note" } else { "failed" }
}

fn result_row(report: &Report) -> String {
    let mut details: Vec<String> = report.violations.iter().map(Violation::headline).collect();
    details.extend(Some(report.why_undecided()).filter(|why| !why.is_empty()));
    details.extend(report.assumptions.iter().map(|assumption| format!("assumes that {assumption}")));
    details.extend(report.invariants.iter().map(crate::Invariant::line));
    let state = element("td", report.state.name(), &report.state.title().to_lowercase());
    element("td", "code", &report.subject()) + &state + &element("td", "", &details.join("; "))
}

fn finding(survey: &Survey, report: &Report, violation: &Violation, number: usize, sources: &mut Sources) -> String {
    let mut facts = vec![("Rule", violation.rule.clone()), ("At", violation.place.label()), ("From", report.subject())];
    facts.extend(violation.why.clone().map(|why| ("Only a note", why)));
    facts.extend(violation.inputs.iter().map(|input| ("Input", format!("{} = {}", input.name, input.python))));
    facts.extend(violation.call.clone().map(|call| ("Reproduce", call)));
    facts.extend(violation.schedule.as_ref().map(|schedule| ("Schedule", schedule.summary())));
    facts.extend(violation.replay.as_ref().map(|replay| ("Replay", replay.describe())));
    facts.extend(survey.duplicates_of(violation).map(|other| ("Also from", other.subject())));
    let facts: String =
        facts.iter().map(|(name, fact)| element("dt", "", name) + &element("dd", "code", fact)).collect();

    let recorded = violation.trace.iter().filter(|step| step.kind != StepKind::Gap);
    let mut path: BTreeSet<(&str, u32)> = recorded.map(|step| (step.file.as_str(), step.line)).collect();
    path.extend(violation.stack.iter().chain([&violation.place]).map(|place| (place.file.as_str(), place.line)));
    let wide = if violation.schedule.is_some() { " threads" } else { "" };
    format!(
        "<section class=\"finding\" id=\"finding-{number}\">\n{}<dl>\n{facts}</dl>\n<div class=\"panes{wide}\">\n<div class=\"source\">\n{}</div>\n\
         <div class=\"trace\" tabindex=\"0\">\n<div class=\"controls\" hidden><button data-move=\"first\">First</button> \
         <button data-move=\"previous\">Previous</button> <button data-move=\"next\">Next</button> \
         <button data-move=\"last\">Last</button> <span class=\"position\" aria-live=\"polite\"></span></div>\n\
         <ol>\n{}</ol>\n</div>\n</div>\n</section>\n",
        element("h2", tone(violation), &violation.headline()),
        listing(violation, &path, sources),
        steps(violation)
    )
}

/// The source around a failing path, with that path marked.
fn listing(violation: &Violation, path: &BTreeSet<(&str, u32)>, sources: &mut Sources) -> String {
    let around =
        |&(file, line): &(_, u32)| (line.saturating_sub(CONTEXT).max(1)..=line + CONTEXT).map(move |at| (file, at));
    let shown: BTreeSet<(&str, u32)> = path.iter().flat_map(around).collect();
    let (mut text, mut previous) = (String::new(), None);
    for (file, line) in shown {
        let is_failure = (file, line) == (violation.place.file.as_str(), violation.place.line);
        if line > sources.line_count(file) && !is_failure {
            continue;
        }
        if previous != Some((file, line - 1)) {
            text += &element("div", "file", file);
        }
        previous = Some((file, line));
        let (class, code) = if is_failure {
            let [before, marked, after] = violation.place.parts().map(escape_code);
            ("line on-path failure", format!("{before}<mark>{marked}</mark>{after}"))
        } else {
            (if path.contains(&(file, line)) { "line on-path" } else { "line" }, escape_code(sources.line(file, line)))
        };
        text +=
            &format!("<div class=\"{class}\" data-at=\"{}:{line}\"><span>{line}</span>{code}</div>\n", escape(file));
    }
    text
}

fn steps(violation: &Violation) -> String {
    if let Some(schedule) = &violation.schedule {
        return threads::steps(violation, schedule);
    }
    let item = |class: &str, file: &str, line: u32, depth: u32, text: String| {
        let indent = "  ".repeat(depth.min(12) as usize);
        format!("<li class=\"{class}\" data-at=\"{}:{line}\"><span>{line}</span>{indent}{text}</li>\n", escape(file))
    };
    let steps = violation.trace.iter().map(|step| {
        let (lead, value) = step.sentence();
        item("step", &step.file, step.line, step.depth, format!("{}<b>{}</b>", escape(&lead), escape(value)))
    });
    let place = &violation.place;
    steps.chain([item("step failed", &place.file, place.line, 0, escape(&violation.headline()))]).collect()
}

fn table(title: &str, headings: &[&str], rows: Vec<String>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let headings: String = headings.iter().map(|heading| element("th", "", heading)).collect();
    format!("<h2>{title}</h2>\n<table>\n<tr>{headings}</tr>\n<tr>{}</tr>\n</table>\n", rows.join("</tr>\n<tr>"))
}

fn element(tag: &str, class: &str, text: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    format!("<{tag}{class}>{}</{tag}>\n", escape(text))
}

fn escape_code(code: &str) -> String {
    escape(&code.replace('\t', "    "))
}

fn escape(text: &str) -> String {
    plain(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
