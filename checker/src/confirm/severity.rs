//! Tells a finding that a maintainer would mend from one that is only true. It changes no verdict.

use report::{Severity, Violation};

use super::Replay;
use crate::{Checker, intent};

/// A number that overflows only from here on is no accident.
const HUGE: f64 = 1e6;

impl Checker<'_> {
    /// Only a scan grades: whoever names one function has chosen its entry.
    pub(super) fn grade(&mut self, replay: &Replay, violation: &mut Violation) {
        if !self.job.policy.heeds_the_author {
            return;
        }
        let classes = replay.transcript.exception.as_ref().map_or(&[][..], |exception| &exception.classes);
        violation.why = (replay.transcript.hidden_entry.clone())
            .or_else(|| self.missing_dependency(violation, classes))
            .or_else(|| self.documented_misuse(violation, classes))
            .or_else(|| adversarial(violation, classes).map(str::to_owned));
        violation.severity = Some(if violation.why.is_some() { Severity::Note } else { Severity::Error });
    }

    fn missing_dependency(&mut self, violation: &Violation, classes: &[String]) -> Option<String> {
        if classes.iter().any(|class| class == "ModuleNotFoundError") {
            return Some("it needs an optional module to be missing".to_owned());
        }
        if !matches!(violation.rule.as_str(), "none-use" | "unbound-name" | "assertion") {
            return None;
        }
        let program = self.workspace.program(&violation.place.file).ok()?;
        let name = intent::words(violation.place.parts()[1]).find(|word| program.outline.optional.contains(*word))?;
        Some(format!("it needs the optional import behind `{name}` to be missing"))
    }

    fn documented_misuse(&self, violation: &Violation, classes: &[String]) -> Option<String> {
        let name = self.job.function()?;
        let definition = self.program.definition(name)?;
        let constructed = ["__init__", "__new__", "__post_init__"].contains(&definition.short_name());
        let class = name.rsplit_once('.').filter(|_| constructed).and_then(|(it, _)| self.program.definition(it));
        let doc = class.map(|it| it.docstring() + "\n\n").unwrap_or_default() + &definition.docstring();
        if let Some(class) = intent::said_to_raise(&doc, classes) {
            return Some(format!("the docstring says that it raises {class}"));
        }
        if let Some(input) = violation.inputs.iter().find(|it| intent::rules_out(&doc, &it.name, &it.python)) {
            return Some(format!("the docstring rules out {} for `{}`", input.python, input.name));
        }
        let place = &violation.place;
        let is_own = place.file == self.program.file && place.function == definition.name;
        let is_nested = violation.stack.iter().filter(|frame| frame.function == place.function).count() > 1;
        let checks = violation.rule == "assertion" && self.program.outline.argument_checks.contains(&place.line);
        (is_own && !is_nested && checks).then(|| "the assert is how the function checks its arguments".to_owned())
    }
}

/// The input has been made as plain as the failure allows, so whatever is odd about it is needed.
fn adversarial(violation: &Violation, classes: &[String]) -> Option<&'static str> {
    let inputs = || violation.inputs.iter().map(|input| input.python.as_str()).chain(violation.call.as_deref());
    let is = |class: &str| classes.iter().any(|it| it == class);
    if inputs().any(has_surrogate) {
        Some("it needs a lone surrogate")
    } else if is("MemoryError") || (is("OverflowError") && inputs().any(has_huge_number)) {
        Some("it needs a huge size or number")
    } else {
        let is_past_the_calendar = violation.message == "date value out of range";
        is_past_the_calendar.then_some("it needs a date at an end of the calendar")
    }
}

/// Looks in the source of a value, where a surrogate is always an escape.
fn has_surrogate(python: &str) -> bool {
    let code = |escape: &str| u32::from_str_radix(escape.get(..4)?, 16).ok();
    python.replace("\\\\", "").split("\\u").skip(1).filter_map(code).any(|code| (0xd800..0xe000).contains(&code))
}

fn has_huge_number(python: &str) -> bool {
    let numerals = python.split(|character: char| !character.is_ascii_digit() && !".e+-".contains(character));
    let is_extreme = |number: f64| number != 0.0 && !(1.0 / HUGE..HUGE).contains(&number.abs());
    numerals.filter_map(|numeral| numeral.parse().ok()).any(is_extreme)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_values_are_told_from_their_source() {
        assert_eq!([r"'a\udc00'", r"'\\ud800'", r"'\ue000\u'"].map(has_surrogate), [true, false, false]);
        let numbers = ["f([-9223372036854775808])", "1e+155", "5e-324", "f(-710, 0.0)", "float('inf')"];
        assert_eq!(numbers.map(has_huge_number), [true, true, true, false, false]);
    }
}
