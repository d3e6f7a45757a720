//! What the author of a function says, or its name implies, about the ways in which it may fail.

use goto::Constant;
use irep::Reason;

use crate::program::Definition;
use crate::report::{Report, Unknown, Violation};

/// The exceptions by which special methods answer, as the data model has it.
const SIGNALS: &[(&[&str], &[&str])] = &[
    (&["__getitem__", "__delitem__", "pop", "popitem"], &["KeyError", "IndexError"]),
    (&["__missing__"], &["KeyError"]),
    (&["__getattr__", "__getattribute__", "__delattr__"], &["AttributeError"]),
    (&["__next__"], &["StopIteration"]),
    (&["__anext__"], &["StopAsyncIteration"]),
];

#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// Classes that are part of the function's interface.
    pub raises: Vec<String>,
    /// Whether it takes `*args` or `**kwargs`, and so does not say which arguments it needs.
    is_variadic: bool,
}

impl Intent {
    pub fn of(definition: &Definition) -> Self {
        let function = definition.code.function();
        let mut raises = match &function.doc {
            Some(Constant::Str(doc)) => {
                documented(&doc.iter().filter_map(|&point| char::from_u32(point)).collect::<String>())
            }
            _ => Vec::new(),
        };
        let is_method = definition.name.contains('.');
        let signals = SIGNALS.iter().filter(|(names, _)| is_method && names.contains(&definition.short_name()));
        raises.extend(signals.flat_map(|(_, classes)| classes.iter().map(|&class| class.to_owned())));
        raises.sort();
        raises.dedup();
        Self { raises, is_variadic: function.signature.var_positional || function.signature.var_keyword }
    }

    /// Lists what was excused, and withdraws the findings that only show that the scan guessed a call's shape wrong.
    pub fn apply(&self, report: &mut Report) {
        if !self.raises.is_empty() {
            report.assume(&format!("{} is part of its interface", self.raises.join(" or ")));
        }
        let guesses = report.violations.extract_if(.., |violation| self.is_variadic && is_bad_forwarding(violation));
        for violation in guesses.collect::<Vec<_>>() {
            let detail = format!("it passes on arguments that its signature does not name: {}", violation.message);
            report.unknowns.push(Unknown::new(Reason::Limit, detail, violation.place));
        }
        report.conclude();
    }
}

fn is_bad_forwarding(violation: &Violation) -> bool {
    let is_about_arity =
        ["positional argument", "keyword-only argument"].iter().any(|it| violation.message.contains(it));
    violation.exception == "TypeError" && is_about_arity && violation.place.parts()[1].contains('*')
}

/// The classes in Sphinx's `:raises X:` fields, and in the `Raises` section of Google's and NumPy's styles.
fn documented(doc: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines: Vec<&str> = doc.lines().collect();
    let mut heads = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let rest = &lines[index + 1..];
        let is_rule = |line: &&str| line.trim_start().starts_with("---");
        match line.trim() {
            "Raises:" => {
                let section = rest.iter().take_while(|next| indent(next) > indent(line) && !next.trim().is_empty());
                heads.extend(section.filter(|entry| indent(entry) == indent(rest[0])).copied());
            }
            "Raises" if rest.first().is_some_and(is_rule) => {
                let section = rest[1..].iter().take_while(|next| !is_rule(next));
                heads.extend(section.filter(|entry| indent(entry) == indent(line)).copied());
            }
            field => heads.extend([":raises ", ":raise "].iter().find_map(|tag| field.strip_prefix(tag))),
        }
    }
    let words = heads.into_iter().flat_map(|head| {
        head.split(':').next().unwrap_or_default().split(|character: char| !character.is_alphanumeric())
    });
    // `Exception` itself would excuse every bug.
    let is_class = |word: &&str| {
        ["Error", "Exception", "Iteration"].iter().any(|suffix| word.ends_with(suffix))
            && !matches!(*word, "Exception" | "BaseException")
    };
    words.filter(is_class).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::documented;

    #[test]
    fn three_styles_document_exceptions() {
        assert_eq!(documented("Parse.\n\n    :raises a.KeyError, OSError: not TypeError"), ["KeyError", "OSError"]);
        let google = "Go.\n\nRaises:\n    KeyError: as\n        TypeError does\n    OSError: if\nNotes:\n    EOFError";
        assert_eq!(documented(google), ["KeyError", "OSError"]);
        let numpy = "Go.\n\nRaises\n------\nKeyError\n    Not TypeError.\n\nSee Also\n--------\nEOFError";
        assert_eq!(documented(numpy), ["KeyError"]);
    }

    #[test]
    fn prose_and_the_root_class_excuse_nothing() {
        assert!(documented("This never raises KeyError.\n\n:raises Exception: sometimes\nRaises:").is_empty());
    }
}
