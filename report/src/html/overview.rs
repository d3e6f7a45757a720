//! The table that opens the page: each file's functions by state, and links to its findings.

use std::collections::BTreeMap;

use super::{element, escape, table, tone};
use crate::{State, Survey};

#[derive(Default)]
struct File {
    counts: BTreeMap<State, usize>,
    errors: usize,
    links: String,
}

pub(super) fn render(survey: &Survey) -> String {
    let mut files: BTreeMap<&str, File> = BTreeMap::new();
    for report in &survey.results {
        *files.entry(&report.file).or_default().counts.entry(report.state).or_default() += 1;
    }
    for (number, (report, violation)) in survey.findings().enumerate() {
        let kind = if violation.is_note() { "note" } else { "error" };
        let entry = report.function.as_ref().map_or(String::new(), |function| format!(" from {function}"));
        let text = escape(&format!("{kind}: {}{entry}", violation.exception));
        let file = files.entry(&report.file).or_default();
        file.errors += usize::from(!violation.is_note());
        file.links += &format!("<li class=\"{}\"><a href=\"#finding-{number}\">{text}</a></li>\n", tone(violation));
    }
    let mut files: Vec<_> = files.into_iter().collect();
    files.sort_by_key(|(_, file)| (std::cmp::Reverse(file.errors), file.links.is_empty()));
    let row = |(name, file): (&str, File)| {
        let count = |state: State| {
            element("td", state.name(), &file.counts.get(&state).map_or(String::new(), usize::to_string))
        };
        format!("{}{}<td><ul>\n{}</ul></td>\n", element("td", "code", name), State::ALL.map(count).concat(), file.links)
    };
    let headings = [&["File"][..], &State::ALL.map(State::title), &["Findings"]].concat();
    format!("<nav class=\"overview\">\n{}</nav>\n", table("Overview", &headings, files.into_iter().map(row).collect()))
}
