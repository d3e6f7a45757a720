//! Reads `# verify: ignore` and `# verify: ignore[rule, ...]`.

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
