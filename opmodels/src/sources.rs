//! Finds and compiles the models in a folder. The build script shares this file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use goto::Code;

/// The files of the models, by dotted name.
pub struct Sources {
    pub files: BTreeMap<String, PathBuf>,
}

impl Sources {
    /// Takes the folder of the library's models. The product's own logic is in `product`, beside it.
    pub fn find(folder: &Path) -> io::Result<Self> {
        let mut sources = Self { files: BTreeMap::new() };
        sources.add_folder(folder, "")?;
        sources.add_folder(&folder.join("../product"), "")?;
        Ok(sources)
    }

    fn add_folder(&mut self, folder: &Path, package: &str) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = match (package, &*stem) {
                (_, "__init__") => package.to_owned(),
                ("", _) => stem.into_owned(),
                _ => format!("{package}.{stem}"),
            };
            if path.is_dir() {
                self.add_folder(&path, &name)?;
            } else if path.extension().is_some_and(|extension| extension == "py") && !name.is_empty() {
                self.files.insert(name, path);
            }
        }
        Ok(())
    }

    pub fn is_package(&self, name: &str) -> bool {
        self.files[name].ends_with("__init__.py")
    }

    pub fn compile(&self, name: &str) -> Result<Rc<Code>, String> {
        let path = &self.files[name];
        let source = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let package = if self.is_package(name) { name } else { name.rsplit_once('.').map_or("", |parts| parts.0) };
        goto::compile_model(&source, package, &|name| self.files.contains_key(name))
            .map_err(|diagnostic| format!("{}:{diagnostic}", path.display()))
    }

    /// Maps each builtin to its module and to whether it is public. Other classes of `_builtins` are the private ones.
    ///
    /// This scans the formatted text, so that a run from source parses only the modules that it loads.
    pub fn builtins(&self) -> io::Result<BTreeMap<String, (&str, bool)>> {
        let mut builtins = BTreeMap::new();
        for (module, path) in self.files.iter().filter(|(name, _)| name.starts_with("_builtins.")) {
            let source = fs::read_to_string(path)?;
            for header in source.lines().filter_map(|line| line.strip_prefix("class ")) {
                let name = header.split(['(', '[', ':']).next().unwrap_or(header);
                builtins.entry(name.to_owned()).or_insert((module.as_str(), false));
            }
            for assignment in source.split("\n__all__").skip(1) {
                let list = assignment.split_once('=').and_then(|(_, value)| value.split([']', ')']).next());
                for name in list.unwrap_or_default().split('"').skip(1).step_by(2) {
                    builtins.insert(name.to_owned(), (module.as_str(), true));
                }
            }
        }
        Ok(builtins)
    }
}
