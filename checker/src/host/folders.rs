//! What a folder offers to an import. As in CPython, each is listed once.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Serialize;

use super::library::text;

#[derive(Default)]
pub(crate) struct Folders {
    listings: HashMap<PathBuf, Rc<BTreeSet<String>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Source,
    /// Source with an extension beside it that CPython prefers, as mypyc and Cython leave.
    Compiled,
    Native,
    Bytecode,
    Archived,
    /// A folder with no `__init__`.
    Portion,
}

/// How a module is stored, its file, and its folder if it is a package.
pub(crate) type Located = (Form, Option<String>, Option<String>);

impl Folders {
    pub fn locate(&mut self, folder: &Path, name: &str) -> Option<Located> {
        let listing = self.listing(folder);
        if listing.is_empty() {
            return may_be_archived(folder, name).then_some((Form::Archived, None, None));
        }
        let inner = Some(folder.join(name)).filter(|inner| listing.contains(name) && inner.is_dir());
        if let Some(inner) = &inner
            && let Some((form, file)) = self.file_of(inner, "__init__")
        {
            return Some((form, Some(file), Some(text(inner))));
        }
        let module = self.file_of(folder, name).map(|(form, file)| (form, Some(file), None));
        module.or_else(|| Some((Form::Portion, None, Some(text(&inner?)))))
    }

    /// Whether an installer has put packages there, or it is CPython's own library.
    pub fn holds_installed(&mut self, folder: &Path) -> bool {
        let listing = self.listing(folder);
        listing.iter().any(|name| name.ends_with(".dist-info")) || listing.contains("_sitebuiltins.py")
    }

    pub fn is_package(&mut self, folder: &Path) -> bool {
        self.listing(folder).contains("__init__.py")
    }

    /// An extension counts whichever version it was built for, since the packages may be another version's.
    fn file_of(&mut self, folder: &Path, name: &str) -> Option<(Form, String)> {
        let (listing, stem) = (self.listing(folder), format!("{name}."));
        let files = listing.range(stem.clone()..).map_while(|file| Some((file, file.strip_prefix(&stem)?)));
        let find = |test: fn(&str) -> bool| {
            let paths = files.clone().filter(|(_, suffix)| test(suffix)).map(|(file, _)| folder.join(file));
            paths.into_iter().find(|path| path.is_file()).map(|path| text(&path))
        };
        let is_extension = |suffix: &str| suffix == "so" || suffix.split_once('.').is_some_and(|it| it.1 == "so");
        match (find(|suffix| suffix == "py"), find(is_extension)) {
            (Some(source), None) => Some((Form::Source, source)),
            (Some(source), Some(_)) => Some((Form::Compiled, source)),
            (None, Some(extension)) => Some((Form::Native, extension)),
            (None, None) => Some((Form::Bytecode, find(|suffix| suffix == "pyc")?)),
        }
    }

    /// Empty for what is no folder.
    pub fn listing(&mut self, folder: &Path) -> Rc<BTreeSet<String>> {
        let list = || {
            let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            Rc::new(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
        };
        self.listings.entry(folder.to_owned()).or_insert_with(list).clone()
    }
}

/// Whether the folder is in a zip file that may hold the module. The names in a zip file are not compressed.
fn may_be_archived(folder: &Path, name: &str) -> bool {
    let Some(archive) = folder.ancestors().find(|path| path.exists()).filter(|path| path.is_file()) else {
        return false;
    };
    let stem = text(&folder.strip_prefix(archive).unwrap_or(folder).join(name));
    let holds = |bytes: &[u8], part: String| bytes.windows(part.len()).any(|window| window == part.as_bytes());
    let bytes = report::read_bytes(archive).ok();
    bytes.is_none_or(|bytes| holds(&bytes, format!("{stem}.py")) || holds(&bytes, format!("{stem}/")))
}
