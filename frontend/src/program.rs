//! A file and the user's modules that it imports, parsed, for the passes that do not run the program.

use std::path::{Path, PathBuf};

use rustpython_ast::{Stmt, StmtImportFrom};

use crate::scopes::Scopes;
use crate::{Diagnostic, Module, decode, parse, walk, with_stack};

/// The first unit is the file that was asked for.
pub struct Program {
    pub units: Vec<Unit>,
}

/// One module.
pub struct Unit {
    pub name: String,
    pub path: PathBuf,
    pub module: Module,
    pub scopes: Scopes,
}

impl Program {
    /// Follows the imports that `folders` can satisfy. A module that cannot be read stays outside the program.
    pub fn load(source: &str, path: &Path, folders: &[PathBuf]) -> Result<Self, Diagnostic> {
        let (root, name) = place(path);
        let folders: Vec<&Path> = [&*root].into_iter().chain(folders.iter().map(PathBuf::as_path)).collect();
        let mut program = Self { units: vec![Unit::new(name, path.to_owned(), source)?] };
        let mut next = 0;
        while let Some(unit) = program.units.get(next) {
            let mut imported = Vec::new();
            unit.find_imports(&unit.module.body, &mut imported);
            for name in imported {
                if program.find(&name).is_none() {
                    program.units.extend(read(name, &folders));
                }
            }
            next += 1;
        }
        Ok(program)
    }

    pub fn of_source(source: &str) -> Result<Self, Diagnostic> {
        Ok(Self { units: vec![Unit::new("__main__".to_owned(), PathBuf::new(), source)?] })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.units.iter().position(|unit| unit.name == name)
    }
}

/// Gives the folder above a file's packages, and the file's dotted name.
fn place(path: &Path) -> (PathBuf, String) {
    let mut parts = vec![path.file_stem().unwrap_or_default().to_string_lossy()];
    let mut folder = path.parent().unwrap_or(Path::new(""));
    while let (Some(name), Some(above), true) =
        (folder.file_name(), folder.parent(), crate::disk::is_file(&folder.join("__init__.py")))
    {
        parts.insert(0, name.to_string_lossy());
        folder = above;
    }
    let name = parts.join(".");
    (folder.to_owned(), name.strip_suffix(".__init__").unwrap_or(&name).to_owned())
}

fn read(name: String, folders: &[&Path]) -> Option<Unit> {
    let stems = folders.iter().map(|folder| folder.join(name.replace('.', "/")));
    let path = stems
        .flat_map(|stem| [stem.join("__init__.py"), stem.with_extension("py")])
        .find(|path| crate::disk::is_file(path))?;
    let source = decode(&crate::disk::read(&path).ok()?).ok()?;
    Unit::new(name, path, &source).ok()
}

impl Unit {
    fn new(name: String, path: PathBuf, source: &str) -> Result<Self, Diagnostic> {
        let module = parse(source)?;
        Ok(Self { name, path, scopes: Scopes::of(&module, false)?, module })
    }

    /// The absolute name of the module that a `from` statement imports from.
    pub fn source_of(&self, import: &StmtImportFrom) -> String {
        let level = import.level.map_or(0, |level| level.to_usize());
        let mut parts: Vec<&str> = self.name.split('.').filter(|_| level > 0).collect();
        let is_package = self.path.ends_with("__init__.py");
        parts.truncate((parts.len() + usize::from(is_package)).saturating_sub(level));
        parts.extend(import.module.as_deref());
        parts.join(".")
    }

    fn find_imports(&self, body: &[Stmt], found: &mut Vec<String>) {
        for statement in body {
            let names = match statement {
                Stmt::Import(it) => it.names.iter().map(|alias| alias.name.to_string()).collect(),
                Stmt::ImportFrom(it) => it.names.iter().map(|alias| dotted(&self.source_of(it), &alias.name)).collect(),
                _ => Vec::new(),
            };
            for name in names {
                found.extend(name.match_indices('.').map(|(end, _)| name[..end].to_owned()));
                found.push(name);
            }
            walk::all_blocks(statement).into_iter().for_each(|block| with_stack(|| self.find_imports(block, found)));
        }
    }
}

pub(crate) fn dotted(module: &str, name: &str) -> String {
    if module.is_empty() { name.to_owned() } else { format!("{module}.{name}") }
}
