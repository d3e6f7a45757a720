//! Reads `# verify: ignore` and `# verify: ignore[rule, ...]`.

use frontend::Outline;
use report::split_lines;

use crate::Program;

const PREFIX: &str = "verify:";
const WORD: &str = "ignore";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ignore {
    All,
    Rules(Vec<String>),
}

impl Ignore {
    /// A comment may hold others beside it, as in `# noqa  # verify: ignore`.
    fn read(comment: &str) -> Option<Self> {
        let rest =
            comment.split('#').find_map(|part| part.trim().strip_prefix(PREFIX)?.trim_start().strip_prefix(WORD))?;
        match rest.trim_start().strip_prefix('[') {
            Some(list) => {
                let names = list.split(']').next().unwrap_or_default().split([',', ' ']);
                Some(Self::Rules(names.filter(|name| !name.is_empty()).map(str::to_owned).collect()))
            }
            None => {
                (!rest.starts_with(|next: char| next.is_alphanumeric() || "-_".contains(next))).then_some(Self::All)
            }
        }
    }

    pub fn covers(&self, rule: &str) -> bool {
        match self {
            Self::All => true,
            Self::Rules(rules) => rules.iter().any(|known| known == rule),
        }
    }
}

impl Program {
    pub(crate) fn ignore_on(&self, line: u32) -> Option<Ignore> {
        Ignore::read(self.outline.comments.get(&line)?)
    }
}

/// Where on a line to insert what, so that a rule is silenced there. The place counts bytes. `None` if no comment can
/// stand on the line, as inside a string.
pub fn insertion_to_ignore(source: &str, line: u32, rule: &str) -> Option<(usize, String)> {
    let comment_in = |source: &str| Outline::of(&frontend::parse(source).ok()?).comments.remove(&line);
    let mut lines: Vec<String> = split_lines(source).map(str::to_owned).collect();
    let text = lines.get(line.checked_sub(1)? as usize)?.clone();
    let comment = comment_in(&lines.join("\n")).unwrap_or_default();
    let (at, addition) = match Ignore::read(&comment) {
        Some(Ignore::Rules(_)) => {
            let start = text.rfind(&comment)? + comment.find(PREFIX)?;
            (start + text[start..].find('[')? + 1, format!("{rule}, "))
        }
        _ => (text.trim_end().len(), format!("  # {PREFIX} {WORD}[{rule}]")),
    };
    lines[line as usize - 1].insert_str(at, &addition);
    Ignore::read(&comment_in(&lines.join("\n"))?)?.covers(rule).then_some((at, addition))
}

#[cfg(test)]
mod tests {
    use super::Ignore;

    #[test]
    fn a_list_names_rules_and_no_list_names_all() {
        let rules = |names: &[&str]| Some(Ignore::Rules(names.iter().map(|name| (*name).to_owned()).collect()));
        assert_eq!(Ignore::read("# noqa  #verify:ignore - it is checked above"), Some(Ignore::All));
        assert_eq!(Ignore::read("# verify: ignore [key-error,none-use ] why"), rules(&["key-error", "none-use"]));
        assert_eq!(Ignore::read("# verify: ignore[key-error"), rules(&["key-error"]));
        assert_eq!(Ignore::read("# verify: ignore[]"), rules(&[]));
        assert_eq!((Ignore::read("# verify: ignored"), Ignore::read("# to verify: ignore")), (None, None));
    }
}
