//! A trace with one column for each thread.

use super::escape;
use crate::{Schedule, TurnEnd, Violation};

/// The items of a grid, with a row for each step and for the end of each turn.
pub fn steps(violation: &Violation, schedule: &Schedule) -> String {
    let column = |thread: &str| schedule.threads.iter().position(|name| name == thread).unwrap_or(0) + 1;
    let heading = |name: &String| {
        format!("<li class=\"thread\" style=\"grid-area: 1 / {}\">{}</li>\n", column(name), escape(name))
    };
    let (mut text, mut row): (String, _) = (schedule.threads.iter().map(heading).collect(), 1);
    let mut item = |class: &str, thread: &str, (file, line): (&str, u32), words: String| {
        row += 1;
        let (area, number) = (format!("{row} / {}", column(thread)), Some(line.to_string()).filter(|_| line > 0));
        text += &format!(
            "<li class=\"{class}\" style=\"grid-area: {area}\" data-at=\"{}:{line}\"><span>{}</span>{words}</li>\n",
            escape(file),
            number.unwrap_or_default()
        );
    };
    let mut steps = violation.trace.iter().peekable();
    for (index, turn) in schedule.turns.iter().enumerate() {
        while let Some(step) = steps.next_if(|step| step.turn <= Some(index)) {
            let ((lead, value), indent) = (step.sentence(), "  ".repeat(step.depth.min(12) as usize));
            let words = format!("{indent}{}<b>{}</b>", escape(&lead), escape(value));
            item("step", &turn.thread, (&step.file, step.line), words);
        }
        let place = turn.place.as_ref().map_or(("", 0), |place| (place.file.as_str(), place.line));
        match turn.end {
            TurnEnd::Failed => item("step failed", &turn.thread, place, escape(&violation.exception)),
            _ => item("step switch", &turn.thread, place, escape(&turn.sentence(|_, line| format!("line {line}")))),
        }
    }
    text
}
