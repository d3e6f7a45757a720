//! Reads and compiles each file once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use goto::{Code, Mode, TypeChecks};
use report::{Diagnostic, read_bytes};
use symex::Origin;
use symex::host::Uncompiled;

use super::absolute;
use super::contracts::Statements;
use super::folders::Folders;
use super::library::Library;
use crate::Program;

/// Paths are spelt as their readers spell them.
#[derive(Default)]
pub(crate) struct Files {
    programs: HashMap<String, Result<Rc<Program>, Diagnostic>>,
    /// The code of the programs above, by their real paths.
    plain: HashMap<PathBuf, Rc<Code>>,
    modules: HashMap<(String, Origin, TypeChecks), Rc<Code>>,
    pub statements: Statements,
    pub folders: Folders,
    library: OnceCell<Library>,
    pub inputs: crate::inputs::InputSources,
}

impl Files {
    pub fn program(&mut self, file: &str) -> Result<Rc<Program>, Diagnostic> {
        if let Some(known) = self.programs.get(file) {
            return known.clone();
        }
        let program = Program::load(file).map(Rc::new);
        if let Ok(program) = &program {
            self.plain.insert(absolute(Path::new(file)), program.definitions[0].code.clone());
        }
        self.programs.insert(file.to_owned(), program.clone());
        program
    }

    /// The code that importing a file runs.
    pub fn module(&mut self, path: &str, origin: Origin, checks: TypeChecks) -> Result<Rc<Code>, Uncompiled> {
        let key = (path.to_owned(), origin, checks);
        if let Some(known) = self.modules.get(&key) {
            return Ok(known.clone());
        }
        let code = self.compile(path, origin, checks)?;
        Ok(self.modules.entry(key).or_insert(code).clone())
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
        self.library.get_or_init(Library::find)
    }
}
