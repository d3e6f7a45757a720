//! Finds installed Python source from the file system alone. No interpreter is run.

use std::env;
use std::path::{Path, PathBuf};

const VERSION: &str = "3.13";

/// The virtual environment's packages, then CPython's library, then the packages installed in CPython itself.
pub fn path() -> Vec<PathBuf> {
    let library = installation().map(|prefix| library_of(&prefix));
    let environment = environment();
    let mut path = environment.as_deref().map(packages_of).unwrap_or_default();
    path.extend(library.clone());
    if environment.is_none() {
        path.extend(library.map(|library| library.join("site-packages")).filter(|folder| folder.is_dir()));
    }
    path
}

/// The interpreter for `--replay`: `VERIFYPY_PYTHON`, or the virtual environment's, or an installed CPython 3.13.
pub fn find_cpython() -> Option<PathBuf> {
    let interpreter = |prefix: PathBuf| Some(prefix.join(format!("bin/python{VERSION}"))).filter(|path| path.is_file());
    let chosen = env::var_os("VERIFYPY_PYTHON").map(PathBuf::from);
    chosen.or_else(|| interpreter(environment()?)).or_else(|| interpreter(installation()?))
}

fn environment() -> Option<PathBuf> {
    let active = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let around_binary = env::current_exe().ok().and_then(|binary| prefix_of(&binary));
    active.chain(around_binary.filter(|prefix| prefix.join("pyvenv.cfg").is_file())).find(|prefix| prefix.is_dir())
}

fn packages_of(environment: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for packages in children(&environment.join("lib")).iter().map(|version| version.join("site-packages")) {
        // An editable install is a `.pth` file that names the project's folder.
        let links = children(&packages).into_iter().filter(|file| file.extension().is_some_and(|end| end == "pth"));
        let lines: Vec<String> = links.filter_map(|file| std::fs::read_to_string(file).ok()).collect();
        let linked = lines.iter().flat_map(|text| text.lines()).filter(|line| !line.trim().is_empty());
        let linked: Vec<PathBuf> = linked.map(|line| packages.join(line.trim())).collect();
        folders.extend([packages].into_iter().chain(linked).filter(|folder| folder.is_dir()));
    }
    folders
}

/// The prefix of a CPython of the version whose semantics are modelled.
fn installation() -> Option<PathBuf> {
    let chosen = env::var_os("VERIFYPY_PYTHON").map(PathBuf::from);
    let search = env::var_os("PATH").unwrap_or_default();
    let folders = environment().map(|prefix| prefix.join("bin")).into_iter().chain(env::split_paths(&search));
    let interpreters = chosen.into_iter().chain(folders.map(|folder| folder.join(format!("python{VERSION}"))));
    let prefixes = interpreters.filter_map(|interpreter| prefix_of(&interpreter.canonicalize().ok()?));
    let home = env::home_dir().unwrap_or_default();
    let pyenv = env::var_os("PYENV_ROOT").map_or_else(|| home.join(".pyenv"), PathBuf::from);
    let managers = [pyenv.join("versions"), home.join(".local/share/uv/python")];
    let managed = managers.into_iter().flat_map(|folder| children(&folder).into_iter().rev());
    let system = ["/usr/local", "/usr"].map(PathBuf::from);
    prefixes.chain(managed).chain(system).find(|prefix| library_of(prefix).join("os.py").is_file())
}

fn prefix_of(binary: &Path) -> Option<PathBuf> {
    Some(binary.parent()?.parent()?.to_owned())
}

fn library_of(prefix: &Path) -> PathBuf {
    prefix.join(format!("lib/python{VERSION}"))
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}
