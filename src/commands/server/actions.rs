//! What an editor offers to do about a finding: ignore it, or save it as a failing test.

use std::path::{Path, PathBuf};

use report::{Place, Report, folder_of};
use serde_json::{Value, json};

use super::document::{Document, Range, uri_of};
use super::session::Session;
use crate::commands::tests;

pub const KIND: &str = "quickfix";
pub const SAVE_TEST: &str = "verifypy.saveTest";

pub fn offer(uri: &str, document: &Document, asked: Range) -> Vec<Value> {
    let is_asked = |line: usize| (asked.start.line..=asked.end.line).contains(&line);
    let ignore = |rule: &str, place: &Place| {
        let insert = |line| Some((line, checker::insertion_to_ignore(&document.text, line, rule)?));
        let lines = [place.line, place.end_line].into_iter().filter(|_| place.file == document.file);
        let (line, (at, text)) = lines.into_iter().find_map(insert)?;
        let start = document.position(line, at);
        let edit = json!({ "changes": { uri: [{ "range": Range { start, end: start }, "newText": text }] } });
        Some(json!({ "title": format!("Ignore {rule} on this line"), "kind": KIND, "edit": edit }))
    };
    let mut actions = Vec::new();
    for finding in document.findings().iter().filter(|finding| is_asked(finding.range.start.line)) {
        let (violation, title) = (finding.violation, format!("Save the {} as a test", finding.violation.exception));
        actions.push(json!({ "title": title, "command": SAVE_TEST, "arguments": [uri, violation.sentence()] }));
        if let Some(mut action) = ignore(&violation.rule, &violation.place) {
            action["diagnostics"] = json!([finding.diagnostic(document)]);
            actions.push(action);
        }
    }
    let warnings = document.results.iter().flat_map(|report| &report.warning_details);
    for warning in warnings.filter(|warning| report::rules::can_be_ignored(&warning.rule)) {
        let place = warning.place.as_ref().filter(|place| is_asked(place.line.saturating_sub(1) as usize));
        let action = place.and_then(|place| ignore(&warning.rule, place));
        actions.extend(action.filter(|action| !actions.contains(action)));
    }
    actions
}

/// Writes a new file, and gives its URI.
pub fn save_test(session: &mut Session, arguments: Vec<Value>) -> Result<Value, String> {
    let (uri, sentence): (String, String) = serde_json::from_value(arguments.into()).map_err(|it| it.to_string())?;
    let document = session.documents.get(&uri).ok_or("the file is not open")?;
    let findings = document.findings();
    let finding = findings.iter().find(|finding| finding.violation.sentence() == sentence);
    let finding = finding.ok_or("the file has changed, and does not show that finding now")?;
    let report = Report { violations: vec![finding.violation.clone()], ..finding.report.clone() };
    let path = free_path(document, report.function.as_deref().unwrap_or_default());
    tests::save_failing_test(&report, &path).map_err(|diagnostic| diagnostic.message)?;
    match session.can("/window/showDocument/support") {
        true => session.request("window/showDocument", json!({ "uri": uri_of(&path) })),
        false => session.inform(&format!("Wrote a failing test to {}", path.display())),
    }
    Ok(uri_of(&path).into())
}

/// In the project's folder of tests, or else in its root, or else beside the file.
fn free_path(document: &Document, function: &str) -> PathBuf {
    let file = Path::new(&document.file);
    let root = document.project.as_deref().unwrap_or(folder_of(file));
    let folder = ["tests", "test"].map(|name| root.join(name)).into_iter().find(|it| it.is_dir());
    let stem = format!("test_{}_{function}", file.file_stem().unwrap_or_default().to_string_lossy());
    let stem = stem.replace(|character: char| !character.is_alphanumeric(), "_");
    let names = [format!("{stem}.py")].into_iter().chain((2u32..).map(|number| format!("{stem}_{number}.py")));
    let mut paths = names.map(|name| folder.as_deref().unwrap_or(root).join(name));
    paths.find(|path| path.symlink_metadata().is_err()).expect("some name is free")
}
