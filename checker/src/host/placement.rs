//! Works out the name under which a file is imported, and the project that it belongs to.
//!
//! Folders with an `__init__.py` are packages for sure. One without may be a namespace package, which only the file's
//! own imports and the search path can tell.

use std::path::{Path, PathBuf};

use frontend::ast::Stmt;
use frontend::walk;
use serde::Serialize;

use super::library::text;
use super::{Files, absolute};

const PROJECT_FILES: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

#[derive(Debug, Serialize)]
pub(crate) struct Placement {
    /// The folder that holds the outermost package, spelt from the file's own path.
    pub root: String,
    pub name: String,
    pub is_package: bool,
    /// Whether the root is a folder of installed packages, which come after the standard library.
    pub is_installed: bool,
    /// Whether the root is known to be on the search path.
    pub is_sure: bool,
    /// The folder above the innermost regular packages, if that is not the root.
    pub inner_root: Option<String>,
}

/// The imports of a file, wherever they stand in it.
#[derive(Default)]
struct Imports {
    absolute: Vec<String>,
    /// The most dots in a relative one.
    level: usize,
}

impl Files {
    /// `declared` holds the folders that the user has put on the search path.
    pub fn place(&mut self, file: &str, declared: &[PathBuf]) -> Placement {
        let path = Path::new(file);
        let spelt = path.parent().unwrap_or(Path::new(""));
        let folder = absolute(spelt);
        let folders: Vec<&Path> = folder.ancestors().collect();
        let names: Vec<&str> =
            folders.iter().map_while(|folder| folder.file_name()?.to_str().filter(|it| is_identifier(it))).collect();
        let project = self.project_of(&folder);
        let sources = project.iter().map(|project| project.join("src"));
        let declared: Vec<_> = declared.iter().map(|folder| absolute(folder)).chain(sources).collect();

        // A depth is the number of packages around the file.
        let climb = |files: &mut Self, from: usize| {
            (from..names.len()).find(|&depth| !files.folders.is_package(folders[depth])).unwrap_or(names.len())
        };
        let is_root = |files: &mut Self, depth: usize| {
            declared.iter().any(|it| it == folders[depth]) || files.folders.holds_installed(folders[depth])
        };
        let least = climb(self, 0);
        let within_project = folders.iter().position(|&folder| Some(folder) == project.as_deref());
        let outer = least..=within_project.map_or(names.len(), |depth| depth.min(names.len()));
        let mut depth = least;
        if !is_root(self, least) {
            let imports = self.imports_of(path);
            let inner: Vec<_> = (1..least).filter(|&depth| is_root(self, depth)).collect();
            let mut candidates = outer.clone().chain(inner).filter(|&depth| depth >= imports.level.max(1));
            let named = candidates.find(|&depth| self.is_named(&imports, names[depth - 1], folders[depth - 1]));
            let sure = outer.clone().find(|&depth| is_root(self, depth));
            // A file that shows no sign of a package is imported by its own name, as a script would be.
            let is_lone = least == 0 && imports.level == 0;
            depth = match named {
                Some(depth) => depth,
                None if is_lone && !sure.is_some_and(|depth| self.folders.holds_installed(folders[depth])) => 0,
                None => sure.unwrap_or_else(|| climb(self, least.max(imports.level).min(names.len()))),
            };
        }

        let stem = path.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
        let is_package = stem == "__init__.py" && depth > 0;
        let own = Some(stem.strip_suffix(".py").unwrap_or(&stem)).filter(|_| !is_package);
        let parts: Vec<&str> = names[..depth].iter().rev().copied().chain(own).collect();
        Placement {
            root: text(&above(spelt, depth, folders[depth])),
            name: parts.join("."),
            is_package,
            is_installed: self.folders.holds_installed(folders[depth]),
            is_sure: is_root(self, depth),
            inner_root: (depth > least).then(|| text(&above(spelt, least, folders[least]))),
        }
    }

    /// Where the nearest project keeps its packages, which can be imported once it is installed.
    pub fn project_path(&mut self, file: &str) -> Vec<PathBuf> {
        let project = self.project_of(report::folder_of(&absolute(Path::new(file))));
        project.into_iter().flat_map(|root| [root.join("src"), root]).collect()
    }

    fn project_of(&mut self, folder: &Path) -> Option<PathBuf> {
        // A package may have a module named `setup`.
        let is_project = |folder: &Path| {
            let holds = |name| self.folders.holds(folder, name);
            PROJECT_FILES.iter().any(|&name| holds(name) && (name != "setup.py" || !holds("__init__.py")))
        };
        folder.ancestors().find(|folder| is_project(folder)).map(Path::to_owned)
    }

    /// Whether an import takes a folder for a top-level package.
    fn is_named(&mut self, imports: &Imports, package: &str, folder: &Path) -> bool {
        imports.absolute.iter().any(|name| {
            let mut parts = name.split('.');
            parts.next() == Some(package)
                && (self.folders.is_package(folder)
                    || parts.next().is_some_and(|next| self.folders.locate(folder, next).is_some()))
        })
    }

    fn imports_of(&mut self, file: &Path) -> Imports {
        let mut imports = Imports::default();
        let source = self.bytes(file).ok().and_then(|bytes| frontend::decode(&bytes).ok());
        if let Some(module) = source.and_then(|source| frontend::parse(&source).ok()) {
            imports.collect(&module.body);
        }
        imports
    }
}

impl Imports {
    fn collect(&mut self, block: &[Stmt]) {
        for statement in block {
            match statement {
                Stmt::Import(it) => self.absolute.extend(it.names.iter().map(|alias| alias.name.to_string())),
                Stmt::ImportFrom(it) => match (it.level.map_or(0, |level| level.to_usize()), &it.module) {
                    (0, Some(module)) => {
                        self.absolute.extend(it.names.iter().map(|alias| format!("{module}.{}", alias.name)));
                    }
                    (level, _) => self.level = self.level.max(level),
                },
                _ => {}
            }
            walk::all_blocks(statement).into_iter().for_each(|inner| frontend::with_stack(|| self.collect(inner)));
        }
    }
}

fn is_identifier(name: &str) -> bool {
    !name.starts_with(|first: char| first.is_numeric()) && name.chars().all(|it| it == '_' || it.is_alphanumeric())
}

/// Keeps the user's spelling of the folder `depth` levels up, if that leads there.
fn above(folder: &Path, depth: usize, real: &Path) -> PathBuf {
    folder.ancestors().nth(depth).filter(|spelt| absolute(spelt) == real).unwrap_or(real).to_owned()
}
