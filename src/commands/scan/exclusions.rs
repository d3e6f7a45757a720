//! The patterns of `--exclude` and of the setting `exclude`, and which of them have matched.

use std::collections::HashSet;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use report::Diagnostic;

pub struct Exclusions {
    /// Each group of patterns, with them as they were written.
    groups: Vec<(Gitignore, Vec<String>)>,
    matched: HashSet<String>,
}

impl Exclusions {
    /// Each group has the folder from which its patterns name paths.
    pub fn new(groups: &[(&Path, &[String])]) -> Result<Self, Diagnostic> {
        let build = |&(root, lines): &(&Path, &[String])| {
            let mut builder = GitignoreBuilder::new(root);
            lines.iter().try_for_each(|line| builder.add_line(None, &anchored(root, line)).map(drop))?;
            Ok((builder.build()?, lines.to_vec()))
        };
        let groups: Result<_, ignore::Error> = groups.iter().map(build).collect();
        let groups = groups.map_err(|error| Diagnostic::usage(format!("bad pattern to exclude: {error}")))?;
        Ok(Self { groups, matched: HashSet::new() })
    }

    /// `path` is absolute. A pattern says nothing about its own root, or the folders above that.
    pub fn matches(&mut self, path: &Path, is_folder: bool) -> bool {
        let mut is_excluded = false;
        for (patterns, _) in self.groups.iter().filter(|(patterns, _)| !patterns.path().starts_with(path)) {
            let verdict = patterns.matched(path, is_folder);
            self.matched.extend(verdict.inner().map(|glob| glob.original().to_owned()));
            is_excluded |= verdict.is_ignore();
        }
        is_excluded
    }

    pub fn unmatched(&self) -> Vec<String> {
        let lines = self.groups.iter().flat_map(|(patterns, lines)| lines.iter().map(|line| (patterns.path(), line)));
        let unmatched = lines.filter(|(root, line)| !self.matched.contains(anchored(root, line).trim_end()));
        unmatched.map(|(_, line)| line.clone()).collect()
    }
}

/// People write paths where git wants patterns: `./a.py`, or one from the top of the file system.
fn anchored(root: &Path, line: &str) -> String {
    let (sign, pattern) = line.strip_prefix('!').map_or(("", line), |rest| ("!", rest));
    let inside = Path::new(pattern).strip_prefix(root).ok().filter(|_| root.parent().is_some());
    match (pattern.strip_prefix("./"), inside) {
        (Some(rest), _) => format!("{sign}/{rest}"),
        (None, Some(rest)) => format!("{sign}/{}", rest.display()),
        (None, None) => line.to_owned(),
    }
}
