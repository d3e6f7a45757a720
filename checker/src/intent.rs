//! What the author of a function says, or its name implies, about the ways in which it may fail.

use crate::Definition;

/// The exceptions by which special methods answer, as the data model has it.
const SIGNALS: &[(&[&str], &[&str])] = &[
    (&["__getitem__", "__delitem__", "pop", "popitem"], &["KeyError", "IndexError"]),
    (&["__missing__"], &["KeyError"]),
    (&["__getattr__", "__getattribute__", "__delattr__"], &["AttributeError"]),
    (&["__next__"], &["StopIteration"]),
    (&["__anext__"], &["StopAsyncIteration"]),
];

/// The classes of exception that are part of a function's interface.
pub(crate) fn declared_exceptions(definition: &Definition) -> Vec<String> {
    let mut raises = documented(&definition.docstring());
    let is_method = definition.name.contains('.');
    let signals = SIGNALS.iter().filter(|(names, _)| is_method && names.contains(&definition.short_name()));
    raises.extend(signals.flat_map(|(_, classes)| classes.iter().map(|&class| class.to_owned())));
    raises.sort();
    raises.dedup();
    raises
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

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// The sentences of a docstring, each on one line. A field such as `:param n:` or `n (int):` begins one too.
fn sentences(doc: &str) -> Vec<String> {
    let mut text = String::new();
    for line in doc.lines().map(str::trim).filter(|line| !line.starts_with(">>>") && !line.starts_with("... ")) {
        let head = line.split_once(':').map(|(head, _)| head.split(" (").next().unwrap_or_default().trim_end());
        let is_field = head.is_some_and(|head| !head.contains(' ') || head.starts_with('@'));
        let is_role = line.split(' ').next().is_some_and(|word| word.contains(":`"));
        text += if line.is_empty() || (is_field && !is_role) { "\n" } else { " " };
        text += line;
    }
    text.replace(". ", "\n").lines().map(|sentence| sentence.trim().to_owned()).collect()
}

/// The first of an exception's classes that prose or a doctest gives as one that the function raises.
pub(crate) fn said_to_raise<'c>(doc: &str, classes: &'c [String]) -> Option<&'c str> {
    let says_so = |sentence: &str| {
        let lower = sentence.to_lowercase();
        let words: Vec<_> = words(&lower).filter(|word| !matches!(*word, "be" | "ever")).collect();
        let is_verb = |word: &str| ["rais", "throw"].iter().any(|stem| word.starts_with(stem));
        let denies =
            |word: &str| matches!(word, "never" | "not" | "t" | "of" | "than" | "without" | "avoid" | "avoids");
        let is_field = [":exception ", ":except ", "@exception "].iter().any(|tag| lower.starts_with(tag));
        is_field || (0..words.len()).any(|at| is_verb(words[at]) && (at == 0 || !denies(words[at - 1])))
    };
    let sentences = sentences(doc);
    let is_named = |class: &&str| {
        let in_prose = |it: &String| words(it).any(|word| word == *class) && !it.contains(&format!("no {class}"));
        let ends_traceback =
            |line: &str| line.trim().split(':').next().and_then(|it| it.rsplit('.').next()) == Some(class);
        sentences.iter().any(|sentence| in_prose(sentence) && says_so(sentence))
            || (doc.contains("Traceback (") && doc.lines().any(ends_traceback))
    };
    let classes = classes.iter().map(String::as_str);
    classes.filter(|class| !matches!(*class, "Exception" | "BaseException" | "object")).find(is_named)
}

/// Whether the docstring demands something of a parameter that a value, given as source, plainly lacks.
pub(crate) fn rules_out(doc: &str, parameter: &str, python: &str) -> bool {
    let number = python.trim_start_matches("float('").trim_end_matches("')").parse::<f64>().ok();
    let is_empty = ["''", "b''", "[]", "()", "{}", "set()", "frozenset()"].contains(&python);
    let demands: [(bool, &[&str]); 5] = [
        (is_empty, &["nonempty", "not be empty", "not empty", "at least one", "one or more"]),
        (
            number.is_some_and(|it| it <= 0.0),
            &[" positive", "greater than zero", "greater than 0", "> 0", ">= 1", "at least 1"],
        ),
        (number == Some(0.0), &["nonzero", "not be zero", "not be 0"]),
        (number.is_some_and(|it| it < 0.0), &["nonnegative", "not be negative", ">= 0"]),
        (number.is_some_and(|it| !it.is_finite()), &[" finite"]),
    ];
    sentences(doc).iter().any(|sentence| {
        let is_own_field =
            sentence.split_once(": ").is_some_and(|(head, _)| words(head).take(3).any(|it| it == parameter));
        let lower = sentence.to_lowercase().replace("non-", "non").replace("cannot", "must not");
        let is_demand = ["must", "should", "assume", "expect", "require"].iter().any(|verb| lower.contains(verb));
        (is_own_field || (is_demand && words(sentence).any(|word| word == parameter)))
            && demands.iter().any(|(lacks, phrases)| *lacks && phrases.iter().any(|phrase| lower.contains(phrase)))
    })
}

#[cfg(test)]
mod tests {
    use super::{documented, rules_out, said_to_raise};

    #[test]
    fn prose_roles_and_doctests_say_what_is_raised() {
        let classes = ["KeyError", "LookupError", "Exception"].map(str::to_owned);
        for doc in [
            "Look it up. If it is not found, raise KeyError.",
            "This raises\n    :exc:`~builtins.KeyError` for a stranger.",
            "A ``LookupError`` is thrown otherwise",
            ":raises: :class:`KeyError`",
            "@raise KeyError: if absent",
            ">>> f(1)\nTraceback (most recent call last):\n  ...\nKeyError: 1",
        ] {
            assert!(said_to_raise(doc, &classes).is_some(), "{doc}");
        }
        for doc in [
            "This never raises KeyError.",
            "Gives None instead of raising :exc:`KeyError`.",
            "It doesn't raise KeyError. It raises TypeError.",
            "If absent, no KeyError is raised.",
            "Catches :exc:`KeyError`.\n\nRaises an Exception.",
        ] {
            assert_eq!(said_to_raise(doc, &classes), None, "{doc}");
        }
    }

    #[test]
    fn a_demand_rules_out_only_the_values_that_miss_it() {
        let doc =
            "Split. *xs* must not be\nempty. Tells whether k is positive.\n\n:param n: a positive count\n:param m: any";
        let cases = [("xs", "[]"), ("n", "0"), ("xs", "[0]"), ("n", "1"), ("m", "0"), ("k", "0")];
        assert_eq!(cases.map(|(name, python)| rules_out(doc, name, python)), [true, true, false, false, false, false]);
    }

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
