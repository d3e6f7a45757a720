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
