//! SARIF 2.1.0. A trace is a code flow, and an undecided function is a result of kind `open`.

use serde_json::{Value, json};

use super::rules::{self, RULES};
use super::{Place, Report, State, Step, StepKind, Survey, Violation};
use crate::plain;

const UNDECIDED: [(State, &str); 3] = [
    (State::Unsupported, "A function uses something that cannot be analysed"),
    (State::Inconclusive, "A function was not decided within the bounds and limits"),
    (State::Blocked, "A function uses files, the network or processes"),
];

/// GitHub refuses a file with more results than this in a run.
const MOST_RESULTS: usize = 25_000;
/// It shows this many locations of one flow or stack.
const MOST_STEPS: usize = 1000;
/// With this many in all, the file stays far below the 10 MB that it takes after compression.
const STEPS_IN_ALL: usize = 100_000;

pub fn render(survey: &Survey) -> Value {
    let level = |is_definite| if is_definite { "error" } else { "warning" };
    let findings = RULES.iter().map(|rule| descriptor(rule.id, rule.summary, level(rule.is_definite)));
    let undecided = UNDECIDED.iter().map(|(state, summary)| descriptor(state.name(), summary, "none"));
    let descriptors: Vec<Value> = findings.chain(undecided).collect();

    let room = (STEPS_IN_ALL / survey.findings().count().max(1)).clamp(4, MOST_STEPS);
    let mut results: Vec<Value> = survey.findings().map(|(report, found)| finding(report, found, room)).collect();
    results.extend(survey.warnings().map(|warning| {
        let whole = || Place::whole(survey.results.first().map_or(".", |report| &report.file));
        json!({
            "ruleId": warning.rule,
            "level": if warning.rule == rules::NOTE { "note" } else { "warning" },
            "message": message(&warning.message),
            "locations": [location(&warning.place.clone().unwrap_or_else(whole))],
        })
    }));
    for report in survey.results.iter().filter(|report| report.violations.is_empty()) {
        results.extend(report.main_unknown().map(|unknown| {
            json!({
                "ruleId": report.state.name(),
                "kind": "open",
                "level": "none",
                "message": message(&format!("{} is {}: {}", report.subject(), report.state.name(), report.why_undecided())),
                "locations": [location(&unknown.place)],
            })
        }));
    }
    let mut notes = survey.notes.clone();
    if results.len() > MOST_RESULTS {
        notes.push(format!("The last {} results are left out, past GitHub's limit.", results.len() - MOST_RESULTS));
        results.truncate(MOST_RESULTS);
    }
    let states = survey.results.iter().map(|report| {
        json!({ "file": report.file, "function": report.function, "state": report.state, "bounds": report.bounds,
                "assumptions": report.assumptions })
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "verifypy", "version": env!("CARGO_PKG_VERSION"), "rules": descriptors } },
            "columnKind": "unicodeCodePoints",
            "results": results,
            "properties": { "verdict": survey.verdict, "notes": notes, "functions": states.collect::<Value>(),
                            "unchecked": survey.unchecked },
        }],
    })
}

fn descriptor(id: &str, summary: &str, level: &str) -> Value {
    json!({
        "id": id,
        "shortDescription": { "text": summary },
        "help": { "text": format!("{summary}. See `{id}` in verifypy's docs/rules.md.") },
        "defaultConfiguration": { "level": level },
    })
}

/// A flow or a stack keeps at most `room` locations.
fn finding(report: &Report, violation: &Violation, room: usize) -> Value {
    let inputs: Vec<String> =
        violation.inputs.iter().map(|input| format!("{} = {}", input.name, input.python)).collect();
    let mut text = violation.headline();
    match &violation.call {
        Some(call) => text += &format!(". Reproduce with {call}"),
        None if inputs.is_empty() => {}
        None => text += &format!(". Input: {}", inputs.join(", ")),
    }
    text.extend(violation.why.as_ref().map(|why| format!(". It is a note: {why}")));
    let last = json!({ "location": with_message(location(&violation.place), &violation.headline()) });
    let mut steps: Vec<Step> = violation.trace.iter().filter(|step| step.kind != StepKind::Gap).cloned().collect();
    if steps.len() >= room {
        let hidden = room / 4..steps.len() - (room - room / 4 - 2);
        let python = format!("... {} are left out", crate::counted(hidden.len(), "step"));
        let gap = Step { kind: StepKind::Gap, python, ..steps[hidden.start].clone() };
        steps.splice(hidden, [gap]);
    }
    let thread = |step: &Step| violation.schedule.as_ref().and_then(|schedule| schedule.thread_of(step));
    let steps = steps.iter().map(|step| flow_step(step, thread(step)));
    let frames = violation.stack.iter().rev().take(room).map(|frame| json!({ "location": location(frame) }));
    json!({
        "ruleId": violation.rule,
        "level": if violation.is_note() { "note" } else { "error" },
        "message": message(&text),
        "locations": [location(&violation.place)],
        "codeFlows": [{ "threadFlows": [{ "locations": steps.chain([last]).collect::<Value>() }] }],
        "stacks": [{ "frames": frames.collect::<Value>() }],
        "properties": { "function": report.function, "call": violation.call, "inputs": violation.inputs,
                        "replay": violation.replay, "schedule": violation.schedule },
    })
}

fn flow_step(step: &Step, thread: Option<&str>) -> Value {
    let place = Place { line: step.line, function: step.function.clone(), ..Place::whole(&step.file) };
    let (lead, value) = step.sentence();
    let lead = thread.map(|name| format!("{name}: ")).unwrap_or_default() + &lead;
    json!({ "location": with_message(location(&place), &format!("{lead}{value}")), "nestingLevel": step.depth })
}

fn with_message(mut location: Value, text: &str) -> Value {
    location["message"] = message(text);
    location
}

/// In SARIF's plain text, `[text](target)` is a link and braces are placeholders.
fn message(text: &str) -> Value {
    let mut text = plain(text).replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn location(place: &Place) -> Value {
    let mut location = json!({ "physicalLocation": { "artifactLocation": { "uri": uri(&place.file) } } });
    if place.line > 0 {
        let parts = [("startColumn", place.column), ("endLine", place.end_line), ("endColumn", place.end_column)];
        let known = [("startLine", place.line)].into_iter().chain(parts).filter(|(_, number)| *number > 0);
        location["physicalLocation"]["region"] = known.collect();
    }
    if !place.function.is_empty() {
        location["logicalLocations"] = json!([{ "fullyQualifiedName": place.function, "kind": "function" }]);
    }
    location
}

fn uri(file: &str) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let path: String = file.trim_start_matches("./").bytes().map(encode).collect();
    if path.starts_with('/') { format!("file://{path}") } else { path }
}
