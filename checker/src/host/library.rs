//! The search path beyond the user's own folders, as CPython's `site` would make it.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use frontend::ast::{Expr, Stmt};
use frontend::{disk, walk};
use serde::Serialize;

use super::absolute;
use super::interpreter::{self, entries};

/// All that runs learn from the interpreter and from its `.pth` files.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Library {
    /// Empty when no CPython 3.13 is installed.
    pub standard: Vec<String>,
    pub sites: Vec<String>,
    /// The sites, each followed by the folders that its `.pth` files name.
    pub installed: Vec<String>,
    /// The folder or file of each module that an editable install finds through an import hook.
    pub mapped: BTreeMap<String, String>,
    pub built_in: Vec<String>,
    /// Why nothing is known.
    pub fault: Option<String>,
}

impl Library {
    /// The cache finds it anew and compares it as a whole, so how it is found is not logged.
    pub fn find() -> Self {
        disk::within(disk::Scope::Request, Self::ask)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only string keys")
    }

    fn ask() -> Self {
        let answer = match interpreter::ask() {
            Ok(answer) => answer,
            Err(fault) => return Self { fault: Some(fault), ..Self::default() },
        };
        let standard = answer.standard.iter().map(|folder| text(folder)).collect();
        let mut library = Self { standard, built_in: answer.built_in, ..Self::default() };
        for site in &answer.sites {
            if !library.sites.contains(&text(site)) {
                library.sites.push(text(site));
                library.add_site(site);
            }
        }
        library
    }

    #[allow(clippy::disallowed_methods, reason = "see `find`")]
    fn add_site(&mut self, site: &Path) {
        self.add_folder(site);
        let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let files = entries(site).into_iter().filter(|file| file.extension().is_some_and(|end| end == "pth"));
        for bytes in files.filter(|file| !is_hidden(file)).filter_map(|file| report::read_bytes(&file).ok()) {
            for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines().map(str::trim_end) {
                if line.starts_with("import ") || line.starts_with("import\t") {
                    self.add_hooks(site, line);
                } else if !line.is_empty() && !line.starts_with('#') {
                    self.add_folder(&site.join(line));
                }
            }
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        if disk::exists(folder) && !self.installed.contains(&text(folder)) {
            self.installed.push(text(folder));
        }
    }

    /// Reads the tables of the hooks that a line of code imports. It is not run.
    fn add_hooks(&mut self, site: &Path, line: &str) {
        let Ok(line) = frontend::parse(line) else { return };
        for alias in line.body.iter().filter_map(Stmt::as_import_stmt).flat_map(|import| &import.names) {
            let bytes = report::read_bytes(&site.join(format!("{}.py", alias.name))).unwrap_or_default();
            let Ok(hook) = frontend::decode(&bytes).and_then(|source| frontend::parse(&source)) else { continue };
            for (name, path) in hook.body.iter().flat_map(mapped_by) {
                if let Some((name, path)) = walk::string(name).zip(walk::string(path)) {
                    self.mapped.entry(name.to_owned()).or_insert_with(|| path.to_owned());
                }
            }
        }
    }
}

/// The pairs in the `MAPPING = {...}` that setuptools writes, or in the `map_module(...)` of Hatch and PDM.
fn mapped_by(statement: &Stmt) -> Vec<(&Expr, &Expr)> {
    let (target, value) = match statement {
        Stmt::Assign(it) => (&it.targets[0], Some(&*it.value)),
        Stmt::AnnAssign(it) => (&*it.target, it.value.as_deref()),
        Stmt::Expr(it)
            if let Expr::Call(call) = &*it.value
                && let (Some("map_module"), [name, path]) = (walk::last_name(&call.func), &call.args[..]) =>
        {
            return vec![(name, path)];
        }
        _ => return Vec::new(),
    };
    let table = value.and_then(Expr::as_dict_expr).filter(|_| walk::last_name(target) == Some("MAPPING"));
    let pairs = table.into_iter().flat_map(|table| table.keys.iter().zip(&table.values));
    pairs.filter_map(|(name, path)| Some((name.as_ref()?, path))).collect()
}

/// The folders of `--path`, then those of `PYTHONPATH`, in which an empty entry is the working folder.
pub fn user_path(given: &[PathBuf]) -> Vec<PathBuf> {
    let value = disk::variable("PYTHONPATH").filter(|value| !value.is_empty());
    given.iter().cloned().chain(value.iter().flat_map(env::split_paths).map(|folder| absolute(&folder))).collect()
}

/// The folder that running a file puts first on the search path.
pub fn script_folder(file: &str) -> Option<PathBuf> {
    let is_safe = disk::variable("PYTHONSAFEPATH").is_some_and(|value| !value.is_empty());
    (!is_safe).then(|| report::folder_of(&absolute(Path::new(file))).to_owned())
}

pub(super) fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
