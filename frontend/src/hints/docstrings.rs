//! Reads the types of parameters from a docstring in the style of Sphinx, Epydoc, Google or NumPy.

use crate::parse_expression;

/// Prose can nest `list of` without end.
const DEEPEST: usize = 4;
const WORDS: &[(&str, &[&str])] = &[
    ("str", &["str", "string", "unicode", "text", "basestring"]),
    ("int", &["int", "integer", "long"]),
    ("bool", &["bool", "boolean"]),
    ("float", &["float", "double"]),
    ("int | float", &["number", "numeric", "real"]),
    ("bytes", &["byte", "bytes-like", "bytestring", "byte string"]),
    ("list", &["list", "array", "array-like", "array_like"]),
    ("tuple", &["tuple"]),
    ("set", &["set"]),
    ("dict", &["dict", "dictionary", "mapping", "dict-like"]),
    ("Sequence", &["sequence"]),
    ("Iterable", &["iterable", "collection"]),
    ("Iterator", &["iterator", "generator"]),
    ("Callable", &["callable", "function", "func"]),
    ("None", &["none", "nonetype"]),
];

/// Gives each parameter's name with its type.
pub(super) fn types(doc: &str) -> Vec<(String, String)> {
    let entries = doc.lines().filter_map(|line| entry(line.trim()));
    let named = entries.flat_map(|(names, prose)| names.split(',').map(move |name| (name, prose)));
    let named = named.map(|(name, prose)| (name.trim().trim_start_matches(['*', '\\']), prose));
    let named = named.filter(|(name, _)| !name.is_empty() && name.chars().all(unicode_ident::is_xid_continue));
    named.filter_map(|(name, prose)| Some((name.to_owned(), annotation(prose)?))).collect()
}

/// Splits a line into names and the prose about their type.
fn entry(line: &str) -> Option<(&str, &str)> {
    if let Some(field) = line.strip_prefix([':', '@']) {
        let (tag, rest) = field.split_once(' ')?;
        return match tag {
            "type" => rest.split_once(':'),
            "param" | "parameter" | "arg" | "keyword" => {
                rest.split_once(':')?.0.trim().rsplit_once(' ').map(|(prose, name)| (name, prose))
            }
            _ => None,
        };
    }
    let google = line.split_once("):").and_then(|(head, _)| head.split_once(" ("));
    google.filter(|(name, _)| !name.contains(':')).or_else(|| line.split_once(" : "))
}

fn annotation(prose: &str) -> Option<String> {
    let mut plain = prose.replace(['`', '~'], "");
    for role in [":py:class:", ":class:", ":py:obj:", ":obj:", ":term:", ":data:"] {
        plain = plain.replace(role, "");
    }
    union(plain.trim().trim_end_matches('.'), 0).filter(|text| parse_expression(text).is_ok())
}

fn union(prose: &str, depth: usize) -> Option<String> {
    let is_remark = |part: &&str| part.is_empty() || part.starts_with("optional") || part.starts_with("default");
    let members = alternatives(prose).into_iter().map(str::trim).filter(|part| !is_remark(part));
    let members: Vec<_> = members.map(|part| member(part, depth)).collect::<Option<_>>()?;
    (!members.is_empty()).then(|| members.join(" | "))
}

/// Splits at the commas, bars and `or`s that are outside brackets.
fn alternatives(prose: &str) -> Vec<&str> {
    let (mut parts, mut start, mut level) = (Vec::new(), 0, 0usize);
    for (at, character) in prose.char_indices() {
        let width = match character {
            '[' | '(' | '{' => {
                level += 1;
                continue;
            }
            ']' | ')' | '}' => {
                level = level.saturating_sub(1);
                continue;
            }
            ',' | '|' | '/' => 1,
            ' ' if prose[at..].starts_with(" or ") => " or".len(),
            _ => continue,
        };
        if level == 0 && at >= start {
            parts.push(&prose[start..at]);
            start = at + width;
        }
    }
    parts.push(&prose[start..]);
    parts
}

fn member(prose: &str, depth: usize) -> Option<String> {
    let prose = ["a ", "an ", "A ", "An "].iter().find_map(|article| prose.strip_prefix(article)).unwrap_or(prose);
    if let Some(values) = prose.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return Some(format!("Literal[{values}]"));
    }
    let called = prose.strip_suffix(')').and_then(|rest| rest.split_once('('));
    if let Some((outer, inner)) = prose.split_once(" of ").or(called).filter(|_| depth < DEEPEST) {
        let outer = member(outer.trim(), depth + 1)?;
        return Some(match (outer.as_str(), union(inner, depth + 1).filter(|_| !inner.contains(','))) {
            ("tuple", Some(inner)) => format!("tuple[{inner}, ...]"),
            ("list" | "set" | "Sequence" | "Iterable" | "Iterator", Some(inner)) => format!("{outer}[{inner}]"),
            _ => outer,
        });
    }
    let lower = prose.to_lowercase();
    let is_meant = |words: &[&str]| words.contains(&lower.as_str()) || words.contains(&lower.trim_end_matches('s'));
    let known = WORDS.iter().find(|(_, words)| is_meant(words)).map(|(annotation, _)| (*annotation).to_owned());
    known.or_else(|| parse_expression(prose).is_ok().then(|| prose.to_owned()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn four_styles_give_types() {
        for (doc, expected) in [
            (":param int x: how many", "int"),
            (":param x: some: text\n:type x: list of strings, optional", "list[str]"),
            ("@type x: :class:`~a.B` or None", "a.B | None"),
            ("Args:\n  x (dict[str, int], optional): a table (of sorts): yes", "dict[str, int]"),
            ("Args:\n  *x (list(int)): rows", "list[int]"),
            ("Parameters\n---\nw, x : {'a', 'b'}, default 'a'", "Literal['a', 'b']"),
            ("x : a tuple of integers or bytes", "tuple[int, ...] | bytes"),
        ] {
            assert_eq!(super::types(doc).pop(), Some(("x".to_owned(), expected.to_owned())), "{doc}");
        }
    }

    #[test]
    fn prose_gives_none() {
        assert!(super::types(":param x: an int\nx : the number of rows to skip\nSee f (or g): here, too").is_empty());
    }
}
