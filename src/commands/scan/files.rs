//! Finds the Python files under the paths of a scan.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::settings::Settings;
use report::Diagnostic;

/// Honours `.gitignore`, and leaves out hidden folders and virtual environments. A file that is named is always taken.
pub fn find(paths: &[PathBuf], excluded: &[String], settings: &Settings) -> Result<Vec<String>, Diagnostic> {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let exclusions = [patterns(&here, excluded)?, patterns(&settings.root, settings.excluded())?];
    let mut files = Vec::new();
    for path in paths {
        path.metadata().map_err(|error| Diagnostic::io("read", path, &error))?;
        let exclusions = exclusions.clone();
        let mut walk = WalkBuilder::new(path);
        // The user's global ignore file is left out, so that every machine scans the same files.
        walk.require_git(false).git_global(false).sort_by_file_name(Ord::cmp).filter_entry(move |entry| {
            let (absolute, is_dir) = (entry.path().canonicalize().unwrap_or_default(), entry.path().is_dir());
            let is_excluded = exclusions.iter().any(|patterns| patterns.matched(&absolute, is_dir).is_ignore());
            !(is_excluded || (is_dir && absolute.join("pyvenv.cfg").is_file()))
        });
        for entry in walk.build() {
            let entry =
                entry.map_err(|error| Diagnostic::new("read", format!("cannot scan {}: {error}", path.display())))?;
            let is_python = entry.depth() == 0 || entry.path().extension().is_some_and(|end| end == "py");
            if is_python && entry.path().is_file() {
                files.push(entry.into_path());
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    if files.is_empty() {
        return Err(Diagnostic::usage("found no Python files").with_help("a scan honours .gitignore and `exclude`"));
    }
    Ok(files.iter().map(|file| file.strip_prefix(".").unwrap_or(file).to_string_lossy().into_owned()).collect())
}

fn patterns(root: &Path, lines: &[String]) -> Result<Gitignore, Diagnostic> {
    let mut builder = GitignoreBuilder::new(root);
    let built = lines.iter().try_for_each(|line| builder.add_line(None, line).map(drop)).and_then(|()| builder.build());
    built.map_err(|error| Diagnostic::usage(format!("bad pattern to exclude: {error}")))
}
