//! The formats that give each finding one line: `concise` for people and editors, and GitHub's workflow commands.

use std::collections::BTreeMap;

use crate::{Place, State, Style, Survey, Tone, Violation, plain, rules};

/// How many names stand for a long list of them.
const FEW_NAMES: usize = 5;

struct Remark<'a> {
    level: Level,
    rule: &'a str,
    place: Place,
    message: String,
}

#[derive(Clone, Copy)]
enum Level {
    Error,
    Note,
    Warning,
    Unknown,
}

pub fn concise(survey: &Survey, style: Style) -> String {
    let paint = |tone, text: &str| style.palette.paint(tone, text);
    let line = |Remark { level, rule, place, message }| {
        let (tone, word) = match level {
            Level::Error => (Tone::Bad, "error"),
            Level::Note => (Tone::Value, "note"),
            Level::Warning => (Tone::Doubtful, "warning"),
            Level::Unknown => (Tone::Faint, "unknown"),
        };
        let place = paint(Tone::Strong, &format!("{}:{}:{}:", place.file, place.line.max(1), place.column.max(1)));
        format!("{place} {} {}\n", paint(tone, &format!("{word}[{rule}]")), plain(&message))
    };
    let closing = closing(survey, style).into_iter().map(|line| paint(Tone::Faint, &line) + "\n");
    let verdict = format!("VERIFICATION {}\n", survey.verdict.name());
    remarks(survey, style).into_iter().map(line).chain(closing).chain([verdict]).collect()
}

/// Every line is a command, so that none of the user's text can be taken for one.
pub fn github(survey: &Survey, style: Style) -> String {
    let data = |text: &str| plain(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let line = |Remark { level, rule, place, message }| {
        let command = match level {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Note | Level::Unknown => "notice",
        };
        let mut numbers = vec![("line", place.line), ("endLine", place.end_line)];
        // The runner refuses columns in a stretch of several lines.
        if place.end_line == place.line {
            numbers.extend([("col", place.column), ("endColumn", place.end_column)]);
        }
        let numbers: String = numbers.iter().filter(|it| it.1 > 0).map(|(key, it)| format!(",{key}={it}")).collect();
        let (file, title) = (property(place.file.trim_start_matches("./")), property(&format!("verify ({rule})")));
        format!("::{command} file={file}{numbers},title={title}::{}\n", data(&message))
    };
    let closing: Vec<String> = closing(survey, style).iter().map(|line| data(line)).collect();
    let closing = format!("::notice title=VERIFICATION {}::{}\n", survey.verdict.name(), closing.join("%0A"));
    remarks(survey, style).into_iter().map(line).chain([closing]).collect()
}

/// The findings, the warnings, and then each cause that leaves functions undecided.
fn remarks(survey: &Survey, style: Style) -> Vec<Remark<'_>> {
    let findings = survey.findings().map(|(_, violation)| Remark {
        level: if violation.is_note() { Level::Note } else { Level::Error },
        rule: &violation.rule,
        place: violation.place.clone(),
        message: violation.sentence(),
    });
    let warnings = survey.warnings().filter(|warning| warning.rule != rules::NOTE).map(|warning| Remark {
        level: Level::Warning,
        rule: &warning.rule,
        place: (warning.place.clone())
            .unwrap_or_else(|| Place::whole(survey.results.first().map_or(".", |report| &report.file))),
        message: warning.message.clone(),
    });
    let mut causes: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for report in survey.results.iter().filter(|report| report.state != State::Issue && !report.is_baselined) {
        if let Some(unknown) = report.main_unknown() {
            causes.entry((&unknown.place, &unknown.reason, &unknown.detail)).or_default().push(report.subject());
        }
    }
    let undecided = causes.into_iter().map(|((place, reason, detail), subjects)| Remark {
        level: Level::Unknown,
        rule: reason,
        place: place.clone(),
        message: format!("{detail} (undecided: {})", listed(&subjects, style)),
    });
    findings.chain(warnings).chain(undecided).collect()
}

/// All that narrows the claim, and the totals.
fn closing(survey: &Survey, style: Style) -> Vec<String> {
    let mut assumers: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for report in &survey.results {
        report.assumptions.iter().for_each(|assumption| assumers.entry(assumption).or_default().push(report.subject()));
    }
    let assumed = assumers.iter().map(|(what, who)| format!("Assumed: {what} ({})", listed(who, style)));
    let accepted: Vec<_> = survey.results.iter().filter(|it| it.is_baselined).map(|it| it.subject()).collect();
    let accepted =
        (!accepted.is_empty()).then(|| format!("Undecided, as in the baseline: {}", listed(&accepted, style)));
    let unchecked = survey.unchecked_by_reason().into_iter().map(|(why, members)| {
        format!("Not checked: {why} ({})", listed(&members.iter().map(|it| it.subject()).collect::<Vec<_>>(), style))
    });
    let remarks = survey.warnings().filter(|warning| warning.rule == rules::NOTE).map(|warning| warning.line());
    let notes = remarks.chain(survey.notes.iter().cloned()).map(|note| format!("Note: {note}"));
    let bounds = survey.describe_bounds().map(|bounds| format!("Bounds: {bounds}."));
    accepted.into_iter().chain(assumed).chain(unchecked).chain(notes).chain([survey.totals()]).chain(bounds).collect()
}

fn listed(names: &[String], style: Style) -> String {
    match names.split_at_checked(FEW_NAMES).filter(|(_, rest)| rest.len() > 1 && !style.has_full_traces) {
        Some((shown, rest)) => format!("{} and {} more", shown.join(", "), rest.len()),
        None => names.join(", "),
    }
}

impl Violation {
    /// What goes wrong and on which input.
    pub fn sentence(&self) -> String {
        let inputs = self.inputs.iter().filter(|input| self.call.is_none() || input.from.is_some());
        let inputs = inputs.map(|input| format!("{} = {}", input.name, input.python));
        let input = self.call.iter().cloned().chain(inputs).collect::<Vec<_>>().join(", ");
        let input = if input.is_empty() { input } else { format!(", on {input}") };
        format!("{}{input}{}", self.headline(), self.why.as_ref().map_or(String::new(), |why| format!(" ({why})")))
    }
}
