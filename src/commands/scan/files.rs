//! Finds the Python files under the paths of a scan, and names what it leaves out.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use report::{Diagnostic, Unchecked};

use super::exclusions::Exclusions;
use super::git::Ignores;

/// A folder that is left out is named unless this many of its entries show that it holds no Python.
const MOST_SEARCHED: usize = 2000;
const EXCLUDED: &str = "`exclude` matches it";

#[derive(Default)]
pub struct Found {
    pub files: Vec<String>,
    pub left_out: Vec<Unchecked>,
    /// Those that were searched, by their real paths.
    pub folders: Vec<PathBuf>,
}

struct Walk<'a> {
    exclusions: &'a mut Exclusions,
    seen: HashSet<PathBuf>,
    found: Found,
}

/// Only `exclude` leaves out a file that is named, and nothing leaves out a folder that is.
pub fn find(paths: &[PathBuf], exclusions: &mut Exclusions) -> Result<Found, Diagnostic> {
    let mut walk = Walk { exclusions, seen: HashSet::new(), found: Found::default() };
    for path in paths {
        // An editor's file may not be saved yet.
        let real = path.canonicalize().or_else(|error| frontend::disk::real(path).ok_or(error));
        let real = real.map_err(|error| Diagnostic::io("read", path, &error))?;
        if real.is_dir() {
            walk.folder(path, &real, &mut Ignores::above(&real))?;
        } else if real.ancestors().any(|part| walk.exclusions.matches(part, part != real)) {
            walk.leave_out(path, EXCLUDED);
        } else {
            walk.take(path, real);
        }
    }
    let mut found = walk.found;
    let taken: HashSet<&String> = found.files.iter().collect();
    found.left_out.retain(|unchecked| !taken.contains(&unchecked.file));
    Ok(found)
}

impl Walk<'_> {
    /// `real` is the folder's path with no links in it.
    fn folder(&mut self, path: &Path, real: &Path, ignores: &mut Ignores) -> Result<(), Diagnostic> {
        let unreadable = |error| Diagnostic::io("read", path, &error);
        let mut entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(unreadable)?;
        entries.sort_by_key(std::fs::DirEntry::file_name);
        self.found.folders.push(real.to_owned());
        let outer = ignores.enter(real);
        for entry in entries {
            let (path, real) = (entry.path(), real.join(entry.file_name()));
            let is_folder = path.is_dir();
            if [".git", super::caching::FOLDER].iter().any(|name| entry.file_name() == *name)
                || !(is_folder || is_python(&path))
            {
                continue;
            }
            let reason = match () {
                () if self.exclusions.matches(&real, is_folder) => EXCLUDED,
                () if is_folder && path.join("pyvenv.cfg").is_file() => "it is a virtual environment",
                () if entry.file_name().as_encoded_bytes().starts_with(b".") => "it is hidden",
                () if ignores.leaves_out(&real, is_folder) => "git ignores it",
                () if is_folder && path.is_symlink() => "it is a link to a folder",
                () if is_folder => {
                    self.folder(&path, &real, ignores)?;
                    continue;
                }
                () if !path.is_file() => "it is not a regular file",
                () => {
                    self.take(&path, path.canonicalize().unwrap_or(real));
                    continue;
                }
            };
            if !is_folder || may_hold_python(&path) {
                self.leave_out(&path, reason);
            }
        }
        ignores.leave(outer);
        Ok(())
    }

    fn take(&mut self, path: &Path, real: PathBuf) {
        if self.seen.insert(real) {
            self.found.files.push(spelt(path));
        }
    }

    fn leave_out(&mut self, path: &Path, reason: &str) {
        self.found.left_out.push(Unchecked { file: spelt(path), line: 0, function: None, reason: reason.to_owned() });
    }
}

fn spelt(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().into_owned()
}

pub fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "py")
}

fn may_hold_python(folder: &Path) -> bool {
    let (mut pending, mut searched) = (vec![folder.to_owned()], 0);
    while let Some(folder) = pending.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            searched += 1;
            if searched > MOST_SEARCHED || is_python(&entry.path()) {
                return true;
            }
            pending.extend(entry.file_type().is_ok_and(|kind| kind.is_dir()).then(|| entry.path()));
        }
    }
    false
}
