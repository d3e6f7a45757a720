//! The kinds of finding. Their ids are stable, and `docs/rules.md` has a section for each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    pub summary: &'static str,
    /// A definite finding has an input on which an exception escapes. The others are warnings.
    pub is_definite: bool,
}

pub const UNREACHABLE_CODE: &str = "unreachable-code";
pub const UNREACHED_ASSERT: &str = "unreached-assert";
pub const INFINITE_LOOP: &str = "infinite-loop";
pub const RESOURCE_LEAK: &str = "resource-leak";
pub const VACUOUS: &str = "vacuous";
pub const UNUSED_IGNORE: &str = "unused-ignore";
pub const UNMATCHED_SETTING: &str = "unmatched-setting";
pub const NOTE: &str = "note";

const fn definite(id: &'static str, summary: &'static str) -> Rule {
    Rule { id, summary, is_definite: true }
}

const fn warning(id: &'static str, summary: &'static str) -> Rule {
    Rule { id, summary, is_definite: false }
}

pub const RULES: &[Rule] = &[
    definite("assertion", "An assertion fails"),
    definite("division-by-zero", "A division or a modulo has a zero divisor"),
    definite("overflow", "A number is too large for an operation"),
    definite("index-error", "An index is out of range"),
    definite("key-error", "A key is missing"),
    definite("attribute-error", "An attribute is missing"),
    definite("none-use", "None is used as if it were a value"),
    definite("unbound-name", "A name is unbound or undefined"),
    definite("type-error", "An operation gets a value of the wrong type"),
    definite("value-error", "An operation gets a value that it rejects"),
    definite("deadlock", "Threads or tasks wait for ever"),
    definite("data-race", "Two threads use a variable in no fixed order, and one writes it"),
    definite("uncaught-exception", "Another exception escapes"),
    warning(UNREACHABLE_CODE, "No input reaches some code"),
    warning(UNREACHED_ASSERT, "No input reaches an assert"),
    warning(INFINITE_LOOP, "A loop never ends on some input"),
    warning(RESOURCE_LEAK, "A file, a lock or a socket is left open"),
    warning(VACUOUS, "No input is left to check"),
    warning(UNUSED_IGNORE, "An ignore comment silences nothing"),
    warning(UNMATCHED_SETTING, "A setting or a flag matches nothing"),
    warning(NOTE, "A remark about the analysis"),
];

/// Whether a comment on its line silences it.
pub fn can_be_ignored(rule: &str) -> bool {
    ![VACUOUS, UNUSED_IGNORE, UNMATCHED_SETTING, NOTE].contains(&rule)
}

/// The rules that an exception may fall under, when only the name of its own class is known.
pub fn possible_for(class: &str, is_about_none: Option<bool>) -> Vec<&'static str> {
    let mut rules =
        [false, true].map(|guess| for_exception(&[class.to_owned()], is_about_none.unwrap_or(guess))).to_vec();
    rules.dedup();
    if rules == ["uncaught-exception"] {
        return RULES.iter().filter(|rule| rule.is_definite).map(|rule| rule.id).collect();
    }
    rules
}

/// Picks the rule for an exception from the names of its class and bases, and whether its message names `NoneType`.
pub fn for_exception(classes: &[String], is_about_none: bool) -> &'static str {
    let rule = classes.iter().find_map(|class| match class.as_str() {
        "AttributeError" | "TypeError" if is_about_none => Some("none-use"),
        "AssertionError" => Some("assertion"),
        "ZeroDivisionError" => Some("division-by-zero"),
        "OverflowError" => Some("overflow"),
        "IndexError" => Some("index-error"),
        "KeyError" => Some("key-error"),
        "AttributeError" => Some("attribute-error"),
        "NameError" => Some("unbound-name"),
        "TypeError" => Some("type-error"),
        "ValueError" => Some("value-error"),
        "Deadlock" => Some("deadlock"),
        "DataRace" => Some("data-race"),
        _ => None,
    });
    rule.unwrap_or("uncaught-exception")
}
