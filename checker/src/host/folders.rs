//! What a folder offers to an import.

use std::path::Path;

use frontend::disk;
use serde::Serialize;

use super::library::text;

#[derive(Default)]
pub(crate) struct Folders;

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
        if !folder.as_os_str().is_empty() && !disk::is_dir(folder) {
            return may_be_archived(folder, name).then_some((Form::Archived, None, None));
        }
        let inner = Some(folder.join(name)).filter(|inner| self.holds(folder, name) && disk::is_dir(inner));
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
        !disk::names(folder, "", ".dist-info").is_empty() || self.holds(folder, "_sitebuiltins.py")
    }

    pub fn is_package(&mut self, folder: &Path) -> bool {
        self.holds(folder, "__init__.py")
    }

    /// An extension counts whichever version it was built for, since the packages may be another version's.
    fn file_of(&mut self, folder: &Path, name: &str) -> Option<(Form, String)> {
        let stem = format!("{name}.");
        let listing = disk::names(folder, &stem, "");
        let files = listing.iter().filter_map(|file| Some((file, file.strip_prefix(&stem)?)));
        let find = |test: fn(&str) -> bool| {
            let paths = files.clone().filter(|(_, suffix)| test(suffix)).map(|(file, _)| folder.join(file));
            paths.into_iter().find(|path| disk::is_file(path)).map(|path| text(&path))
        };
        let is_extension = |suffix: &str| suffix == "so" || suffix.split_once('.').is_some_and(|it| it.1 == "so");
        match (find(|suffix| suffix == "py"), find(is_extension)) {
            (Some(source), None) => Some((Form::Source, source)),
            (Some(source), Some(_)) => Some((Form::Compiled, source)),
            (None, Some(extension)) => Some((Form::Native, extension)),
            (None, None) => Some((Form::Bytecode, find(|suffix| suffix == "pyc")?)),
        }
    }

    pub fn holds(&self, folder: &Path, name: &str) -> bool {
        disk::names(folder, name, name).iter().any(|found| found == name)
    }
}

/// Whether the folder is in a zip file that may hold the module. The names in a zip file are not compressed.
fn may_be_archived(folder: &Path, name: &str) -> bool {
    let Some(archive) = folder.ancestors().find(|path| disk::exists(path)).filter(|path| disk::is_file(path)) else {
        return false;
    };
    let stem = text(&folder.strip_prefix(archive).unwrap_or(folder).join(name));
    let holds = |bytes: &[u8], part: String| bytes.windows(part.len()).any(|window| window == part.as_bytes());
    let bytes = report::read_bytes(archive).ok();
    bytes.is_none_or(|bytes| holds(&bytes, format!("{stem}.py")) || holds(&bytes, format!("{stem}/")))
}
