//! Which paths git ignores. The user's global ignore file is left out, so that every machine scans the same files.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The rules that hold in one folder. All paths are absolute, with no links.
#[derive(Clone, Default)]
pub struct Ignores {
    /// The innermost last.
    rules: Vec<Rc<Gitignore>>,
    repository: Option<Rc<Repository>>,
    /// Whether the folder is ignored, and is entered only for the files that are tracked.
    is_ignored: bool,
}

struct Repository {
    root: PathBuf,
    /// The Python files that git tracks, and the folders above them.
    tracked: OnceCell<HashSet<PathBuf>>,
}

impl Ignores {
    /// The rules from above a folder that the user has named. Those that ignore the folder itself are set aside.
    pub fn above(folder: &Path) -> Self {
        let mut ignores = Self::default();
        let ancestors: Vec<_> = folder.ancestors().collect();
        for pair in ancestors.windows(2).rev() {
            ignores.enter(pair[1]);
            if ignores.matches(pair[0], true) {
                ignores.rules.clear();
            }
        }
        ignores
    }

    /// Gives what [`Self::leave`] needs.
    pub fn enter(&mut self, folder: &Path) -> Self {
        let outer = self.clone();
        self.is_ignored |= self.matches(folder, true);
        if folder.join(".git").exists() {
            let repository = Repository { root: folder.to_owned(), tracked: OnceCell::new() };
            *self = Self { repository: Some(Rc::new(repository)), ..Self::default() };
            self.read(folder, ".git/info/exclude");
        }
        self.read(folder, ".gitignore");
        outer
    }

    pub fn leave(&mut self, outer: Self) {
        *self = outer;
    }

    pub fn leaves_out(&self, path: &Path, is_folder: bool) -> bool {
        (self.is_ignored || self.matches(path, is_folder))
            && self.repository.as_ref().is_none_or(|repository| !repository.tracks(path))
    }

    fn read(&mut self, folder: &Path, name: &str) {
        let file = folder.join(name);
        if file.is_file() {
            let mut builder = GitignoreBuilder::new(folder);
            // Git passes over a line that is no pattern too.
            drop(builder.add(file));
            self.rules.extend(builder.build().ok().map(Rc::new));
        }
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.rules.iter().rev().map(|rules| rules.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl Repository {
    /// Where git cannot answer, nothing counts as tracked, and the scan names what it then leaves out.
    fn tracks(&self, path: &Path) -> bool {
        let list = || {
            // A monitor is a program that the repository's own settings name.
            let words = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--", "*.py"];
            let listed = Command::new("git").args(words).current_dir(&self.root).output().map(|output| output.stdout);
            let listed = listed.unwrap_or_default();
            let files = listed.split(|&byte| byte == 0).map(|name| Path::new(OsStr::from_bytes(name)));
            files.flat_map(Path::ancestors).map(|part| self.root.join(part)).collect()
        };
        self.tracked.get_or_init(list).contains(path)
    }
}
