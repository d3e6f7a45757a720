//! What the source of a function, its stub and its package say about its inputs. Each file is read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::hints::{CallSite, Function, Hints, Types};
use frontend::uses::Uses;
use frontend::{Annotated, disk};
use report::read_source;
use serde::Serialize;

/// The most files of a package that are searched for calls, and the most of them that are parsed for one function.
const MOST_SEARCHED: usize = 500;
const MOST_PARSED: usize = 6;
/// The most that are parsed to tell what the package does with a name.
const MOST_CONSULTED: usize = 24;

#[derive(Default)]
pub(crate) struct InputSources {
    texts: HashMap<PathBuf, Rc<str>>,
    uses: HashMap<String, Rc<Uses>>,
    /// Those with functions whose annotations a library checks.
    modules: HashMap<String, frontend::Module>,
    hints: HashMap<PathBuf, Rc<Hints>>,
    packages: HashMap<PathBuf, Rc<[PathBuf]>>,
}

/// Types that the author has declared away from the parameters.
#[derive(Debug, Serialize)]
pub(crate) struct Declared {
    /// Where they are, for the report.
    source: String,
    /// One for each overload.
    signatures: Vec<Types>,
    /// The statements of a stub that the types need, each after the name that it binds.
    prelude: Vec<(String, String)>,
}

/// What a stub says of one name of a module that has no source.
#[derive(Debug, Serialize)]
pub(crate) struct Stubbed {
    is_package: bool,
    /// Those that declare the name and all that it needs, each after the name that it binds.
    statements: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Evidence {
    Docstring,
    Doctest,
    Call,
}

/// What a package does with one of its functions or classes.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Mentioned {
    is_used: bool,
    /// Whether anything may call it.
    is_made: bool,
    /// Whether a public module imports it for others.
    is_offered: bool,
}

impl InputSources {
    pub fn uses(&mut self, file: &str) -> Rc<Uses> {
        if !self.uses.contains_key(file) {
            let uses = frontend::parse(&self.text(Path::new(file))).map(|module| Uses::of(&module));
            self.uses.insert(file.to_owned(), Rc::new(uses.unwrap_or_default()));
        }
        self.uses[file].clone()
    }

    pub fn annotated(&mut self, file: &str, line: u32) -> Option<Annotated> {
        if !self.modules.contains_key(file) {
            let module = frontend::parse(&self.text(Path::new(file))).ok()?;
            self.modules.insert(file.to_owned(), module);
        }
        Annotated::of(&self.modules[file], line)
    }

    /// Looks in stub packages in `folders`, in a stub beside the file, and then at overloads and type comments.
    pub fn declared(&mut self, file: &str, line: u32, module: &str, folders: &[String]) -> Option<Declared> {
        let (file, own) = (Path::new(file), self.hints(Path::new(file)));
        let function = own.functions.iter().find(|function| function.line == line)?;
        let namesakes = |hints: &Hints, needs_overload: bool| -> Vec<Types> {
            let named = hints.functions.iter().filter(|other| other.qualified_name == function.qualified_name);
            let typed = named.filter(|it| it.annotated.values().any(|text| !text.is_empty()));
            typed.filter(|it| it.is_overload || !needs_overload).map(|it| renamed(it, function)).collect()
        };
        for stub in stubs(file, module, folders).into_iter().filter(|stub| disk::is_file(stub)) {
            let hints = self.hints(&stub);
            let signatures = namesakes(&hints, false);
            if !signatures.is_empty() {
                let prelude = hints.prelude(signatures.iter().flat_map(Types::values));
                let prelude = prelude.into_iter().map(|(name, source)| (name.to_owned(), source.to_owned())).collect();
                return Some(Declared { source: stub.file_name()?.to_string_lossy().into(), signatures, prelude });
            }
        }
        let (source, signatures) = match namesakes(&own, true) {
            overloads if !overloads.is_empty() => ("its overloads", overloads),
            _ if function.commented.is_empty() => return None,
            _ => ("a type comment", vec![function.commented.clone()]),
        };
        Some(Declared { source: source.to_owned(), signatures, prelude: Vec::new() })
    }

    /// Looks in the stub packages in `folders`, and then for a stub where the module's source would be.
    pub fn stubbed(&mut self, module: &str, name: &str, folders: &[String]) -> Option<Stubbed> {
        let places = folders.iter().map(|folder| Path::new(folder).join(module.replace('.', "/")));
        let stub = packaged_stubs(module, folders).chain(places.flat_map(stubs_at)).find(|stub| disk::is_file(stub))?;
        let hints = self.hints(&stub);
        let statements = hints.prelude([name.to_owned()].iter()).into_iter();
        Some(Stubbed {
            is_package: stub.ends_with("__init__.pyi"),
            statements: statements.map(|(name, source)| (name.to_owned(), source.to_owned())).collect(),
        })
    }

    /// The types that the documentation and the callers of a function suggest for one parameter, the surest first.
    pub fn suggested(&mut self, file: &str, line: u32, parameter: &str) -> Vec<(String, Evidence)> {
        let (file, own) = (Path::new(file), self.hints(Path::new(file)));
        let Some(function) = own.functions.iter().find(|function| function.line == line) else { return Vec::new() };
        let mut names = function.qualified_name.rsplit('.').peekable();
        names.next_if(|name| matches!(*name, "__init__" | "__new__"));
        let name = names.next().unwrap_or_default();
        let is_method = names.next().is_some_and(|outer| outer != "<locals>");
        let mut found: Vec<_> =
            function.documented.get(parameter).map(|text| (text.clone(), Evidence::Docstring)).into_iter().collect();
        let mut add = |call: &CallSite| {
            let position = function.positional.iter().position(|it| it == parameter);
            let named = call.keywords.iter().find(|(keyword, _)| keyword == parameter).map(|(_, text)| text.clone());
            let evidence = if call.is_doctest { Evidence::Doctest } else { Evidence::Call };
            let entry = named.or_else(|| call.positional.get(position?)?.clone()).map(|text| (text, evidence));
            found.extend(entry.filter(|entry| !found.contains(entry)).into_iter().collect::<Vec<_>>());
        };
        let fits = |call: &&CallSite| match call.holder.as_deref() {
            None => !is_method,
            Some(holder) => call.is_doctest || (is_method && matches!(holder, "self" | "cls")),
        };
        own.calls.iter().filter(|call| call.name == name).filter(fits).for_each(&mut add);
        if !is_method {
            let stem = module_name(file);
            for other in self.importers(file, &stem, name) {
                let is_ours = |call: &&CallSite| call.holder.as_ref().or(other.imports.get(name)) == Some(&stem);
                other.calls.iter().filter(|call| call.name == name).filter(is_ours).for_each(&mut add);
            }
        }
        found.sort_by_key(|(_, evidence)| *evidence as u8);
        found
    }

    pub fn mentioned(&mut self, file: &str, name: &str) -> Mentioned {
        let (file, own) = (Path::new(file), self.hints(Path::new(file)));
        let (is_used, is_made) = (own.mentions.used.contains(name), own.mentions.made.contains(name));
        let mut found = Mentioned { is_used, is_made, is_offered: false };
        let (stem, starred) = (module_name(file), format!("{} import *", module_name(file)));
        let in_star =
            if own.mentions.listed.is_empty() { !name.starts_with('_') } else { own.mentions.listed.contains(name) };
        let others = self.neighbours(file, |text| text.contains(name) || text.contains(&starred));
        for (path, is_public) in others.into_iter().take(MOST_CONSULTED) {
            let other = self.hints(&path);
            if other.functions.iter().any(|function| function.qualified_name == name) {
                continue;
            }
            let is_used = other.mentions.used.contains(name);
            let is_imported = other.imports.get(name) == Some(&stem) || (in_star && other.starred.contains(&stem));
            let is_listed = match other.mentions.listed.is_empty() {
                true => !name.starts_with('_') && (!is_used || path.ends_with("__init__.py")),
                false => other.mentions.listed.contains(name),
            };
            found.is_used |= is_used;
            found.is_made |= other.mentions.made.contains(name);
            found.is_offered |= is_public && is_imported && is_listed;
        }
        found
    }

    /// The other files of the package that mention both a module and a name.
    fn importers(&mut self, file: &Path, module: &str, name: &str) -> Vec<Rc<Hints>> {
        let others = self.neighbours(file, |text| text.contains(name) && text.contains(module));
        others.iter().take(MOST_PARSED).map(|(other, _)| self.hints(other)).collect()
    }

    /// The other files of the package whose text is wanted, each with whether its module's name is public.
    fn neighbours(&mut self, file: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<(PathBuf, bool)> {
        let Some(file) = disk::real(file) else { return Vec::new() };
        let folders = file.ancestors().skip(1).take_while(|folder| disk::is_file(&folder.join("__init__.py")));
        let Some(top) = folders.last() else { return Vec::new() };
        let files = self.packages.entry(top.to_owned()).or_insert_with(|| package_files(top).into()).clone();
        let is_public = |other: &Path| {
            let parts = other.strip_prefix(top).into_iter().flatten().map(|part| part.to_string_lossy());
            parts.into_iter().all(|part| part == "__init__.py" || !part.starts_with('_'))
        };
        let others = files.iter().filter(|other| **other != file && is_wanted(&self.text(other)));
        others.map(|other| (other.clone(), is_public(other))).collect()
    }

    fn hints(&mut self, file: &Path) -> Rc<Hints> {
        if !self.hints.contains_key(file) {
            let hints = frontend::parse(&self.text(file)).map(|module| Hints::of(&module));
            self.hints.insert(file.to_owned(), Rc::new(hints.unwrap_or_default()));
        }
        self.hints[file].clone()
    }

    /// A file that cannot be read, such as the text of an `exec`, says nothing.
    fn text(&mut self, file: &Path) -> Rc<str> {
        let read = || read_source(&file.to_string_lossy()).unwrap_or_default().into();
        self.texts.entry(file.to_owned()).or_insert_with(read).clone()
    }
}

/// A stub may have other names for the parameters that are only passed by position.
fn renamed(declared: &Function, real: &Function) -> Types {
    let mut types = declared.annotated.clone();
    for (theirs, ours) in declared.positional.iter().zip(&real.positional) {
        if !real.annotated.contains_key(theirs) && !declared.annotated.contains_key(ours) {
            types.insert(ours.clone(), declared.annotated[theirs].clone());
        }
    }
    types
}

fn stubs(file: &Path, module: &str, folders: &[String]) -> Vec<PathBuf> {
    packaged_stubs(module, folders).chain([file.with_extension("pyi")]).collect()
}

fn packaged_stubs(module: &str, folders: &[String]) -> impl Iterator<Item = PathBuf> {
    let (top, inner) = module.split_once('.').unwrap_or((module, ""));
    let place = move |folder: &String| Path::new(folder).join(format!("{top}-stubs")).join(inner.replace('.', "/"));
    folders.iter().map(place).flat_map(stubs_at)
}

fn stubs_at(place: PathBuf) -> [PathBuf; 2] {
    [place.join("__init__.pyi"), place.with_extension("pyi")]
}

fn module_name(file: &Path) -> String {
    let named = if file.ends_with("__init__.py") { file.parent().and_then(Path::file_name) } else { file.file_stem() };
    named.unwrap_or_default().to_string_lossy().into_owned()
}

fn package_files(top: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop().filter(|_| files.len() < MOST_SEARCHED) {
        let paths: Vec<_> = disk::names(&folder, "", "").into_iter().map(|name| folder.join(name)).collect();
        // A link could lead back up.
        let is_real = |path: &PathBuf| disk::real(path).as_ref() == Some(path);
        folders.extend(paths.iter().filter(|path| disk::is_file(&path.join("__init__.py")) && is_real(path)).cloned());
        files.extend(
            paths.into_iter().filter(|path| path.extension().is_some_and(|end| end == "py") && disk::is_file(path)),
        );
    }
    files
}
