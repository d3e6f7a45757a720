//! Reads and compiles each file once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::disk::{self, Note, Scope};
use goto::{Code, Mode, TypeChecks};
use report::{Diagnostic, read_bytes};
use symex::Origin;
use symex::host::Uncompiled;

use super::absolute;
use super::contracts::Statements;
use super::folders::Folders;
use super::library::Library;
use crate::Program;

/// Paths are spelt as their readers spell them. What is remembered here serves the host's requests alone, except for
/// programs and modules, which log their files at each use.
#[derive(Default)]
pub(crate) struct Files {
    programs: HashMap<String, Result<Rc<Program>, Diagnostic>>,
    /// The code of the programs above, by their real paths.
    plain: HashMap<PathBuf, Rc<Code>>,
    modules: HashMap<(String, Origin, TypeChecks), Rc<Code>>,
    /// All that code, with its real path and whether it is the user's.
    watched: Vec<(Rc<Code>, Rc<Path>, bool)>,
    pub statements: Statements,
    pub folders: Folders,
    library: OnceCell<Library>,
    pub inputs: crate::inputs::InputSources,
}

impl Files {
    pub fn program(&mut self, file: &str) -> Result<Rc<Program>, Diagnostic> {
        disk::within(Scope::Outline, || self.load(file))
    }

    fn load(&mut self, file: &str) -> Result<Rc<Program>, Diagnostic> {
        let real = log_source(file);
        if let Some(known) = self.programs.get(file) {
            return known.clone();
        }
        let program = Program::load(file).map(Rc::new);
        if let Ok(program) = &program {
            self.add_watched(&program.definitions[0].code, &real, true);
            self.plain.insert(real, program.definitions[0].code.clone());
        }
        self.programs.insert(file.to_owned(), program.clone());
        program
    }

    /// The code that importing a file runs.
    pub fn module(&mut self, path: &str, origin: Origin, checks: TypeChecks) -> Result<Rc<Code>, Uncompiled> {
        // Checks of types come from what is inferred of the whole file.
        let scope =
            if (origin, checks) == (Origin::User, TypeChecks::default()) { Scope::Outline } else { Scope::File };
        let real = disk::within(scope, || log_source(path));
        let key = (path.to_owned(), origin, checks);
        if let Some(known) = self.modules.get(&key) {
            return Ok(known.clone());
        }
        let code = disk::within(scope, || self.compile(path, origin, checks))?;
        self.add_watched(&code, &real, origin == Origin::User);
        Ok(self.modules.entry(key).or_insert(code).clone())
    }

    fn add_watched(&mut self, code: &Rc<Code>, real: &Path, is_users: bool) {
        code.watch(&real.into(), is_users);
        self.watched.push((code.clone(), real.into(), is_users));
    }

    /// Has the next use of every function logged.
    pub fn watch(&self) {
        self.watched.iter().for_each(|(code, real, is_users)| code.watch(real, *is_users));
    }

    /// Whether any function of a file has run since [`Self::watch`].
    pub fn has_used_function_of(&self, file: &str) -> bool {
        let file = absolute(Path::new(file));
        self.watched.iter().any(|(code, real, _)| **real == *file && code.has_used_function())
    }

    fn compile(&mut self, path: &str, origin: Origin, checks: TypeChecks) -> Result<Rc<Code>, Uncompiled> {
        let bytes = self.bytes(Path::new(path)).map_err(Uncompiled::Unreadable)?;
        let written = goto::decode(&bytes).map_err(Uncompiled::Refused)?;
        let rewritten = self.statements.extract(path, &written);
        if rewritten.is_none()
            && (origin, checks) == (Origin::User, TypeChecks::default())
            && let Some(known) = self.plain.get(&absolute(Path::new(path)))
        {
            return Ok(known.clone());
        }
        let source = rewritten.unwrap_or(written);
        let compiled = match origin {
            Origin::Model => goto::compile(&source, path, Mode::Model { module: String::new(), is_package: false }),
            Origin::User | Origin::Library => goto::compile_checked(&source, checks),
        };
        compiled.map_err(Uncompiled::Refused)
    }

    pub fn bytes(&mut self, path: &Path) -> std::io::Result<Vec<u8>> {
        read_bytes(path)
    }

    /// Starts the user's interpreter, the first time.
    pub fn library(&self) -> &Library {
        self.library.get_or_init(|| {
            let library = Library::find();
            disk::note(|| Note::Library(library.to_json()));
            library
        })
    }
}

/// Makes the lookups that remembered code rests on, and gives its real path.
fn log_source(file: &str) -> PathBuf {
    let path = Path::new(file);
    if disk::is_file(path) {
        let _ = disk::read(path);
    }
    absolute(path)
}
