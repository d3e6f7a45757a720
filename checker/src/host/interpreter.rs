//! Finds the user's interpreter, and asks it where it looks for modules. None of the user's code runs.
#![allow(clippy::disallowed_methods, reason = "the cache makes the `Library` anew, and nothing else may rest on this")]

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::children;

const VERSION: &str = "3.13";
const SCRIPT: &str = include_str!("interpreter.py");
const TIME: Duration = Duration::from_secs(10);
/// The variables that say where CPython and its packages are. The others could run code, or change what it does.
const KEPT_VARIABLES: [&str; 4] = ["PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPLATLIBDIR", "PYTHONUSERBASE"];
/// What pipx and uv leave in an environment that holds one tool, and so none of the user's packages.
const MARKS_OF_A_TOOL: [&str; 2] = ["pipx_metadata.json", "uv-receipt.toml"];

#[derive(Default)]
pub(super) struct Answer {
    /// Where the standard library of the modelled version is, if it is installed.
    pub standard: Vec<PathBuf>,
    /// The folders of installed packages, whose `.pth` files have not been read.
    pub sites: Vec<PathBuf>,
    pub built_in: Vec<String>,
}

/// The packages are those of the user's interpreter, whatever its version.
pub(super) fn ask() -> Result<Answer, String> {
    let mut answer = match (chosen(), environment()) {
        (Some(chosen), _) => {
            query(&chosen).map_err(|why| format!("VERIFYPY_PYTHON names no working interpreter ({why})"))?
        }
        // An environment outlives the interpreter that it was made from.
        (None, Some(prefix)) => query(&interpreter_of(&prefix)).unwrap_or_else(|_| {
            let sites = entries(&prefix.join("lib")).into_iter().map(|version| version.join("site-packages"));
            Answer { sites: sites.filter(|folder| folder.is_dir()).collect(), ..Answer::default() }
        }),
        (None, None) => {
            let mut candidates = outside_environments().chain(on_path("python3"));
            candidates.find_map(|interpreter| query(&interpreter).ok()).unwrap_or_default()
        }
    };
    if answer.standard.is_empty() {
        let library = installations().next().map(|prefix| library_of(&prefix));
        answer.standard.extend(library.into_iter().flat_map(|folder| [folder.clone(), folder.join("lib-dynload")]));
    }
    Ok(answer)
}

/// The interpreter for `--replay`: `VERIFYPY_PYTHON`, or the environment's if it is CPython 3.13, or an installed one.
pub fn find_cpython() -> Option<PathBuf> {
    let versioned = |prefix: PathBuf| Some(versioned_interpreter(&prefix)).filter(|path| path.is_file());
    chosen().or_else(|| versioned(environment()?)).or_else(|| installations().find_map(versioned))
}

/// A command that starts an interpreter without `PYTHONPATH`, or any other variable that could change what it runs.
pub fn without_settings(command: &mut Command) -> &mut Command {
    let names = env::vars_os().map(|(name, _)| name).filter(|name| name.as_bytes().starts_with(b"PYTHON"));
    names.filter(|name| !KEPT_VARIABLES.iter().any(|kept| name == kept)).fold(command, Command::env_remove)
}

fn query(interpreter: &Path) -> Result<Answer, String> {
    // With `-c`, CPython imports `linecache` from the working folder before the script can take that off the path.
    let mut command = Command::new(interpreter);
    without_settings(&mut command).args(["-S", "-B", "-"]);
    let finished = children::run(&mut command, SCRIPT.as_bytes(), TIME, || false).map_err(|error| error.to_string())?;
    let lines = finished.stdout.strip_suffix(b"\0end").ok_or_else(|| finished.complaint())?;
    let (mut answer, mut is_modelled) = (Answer::default(), false);
    let fields: Vec<_> = lines.split(|&byte| byte == 0).collect();
    for pair in fields.rchunks_exact(2).rev() {
        let value = OsStr::from_bytes(pair[1]);
        match pair[0] {
            b"version" => is_modelled = value == VERSION,
            b"standard" if is_modelled => answer.standard.push(value.into()),
            b"site" => answer.sites.push(value.into()),
            b"built_in" if is_modelled => answer.built_in.push(value.to_string_lossy().into_owned()),
            _ => {}
        }
    }
    Ok(answer)
}

fn chosen() -> Option<PathBuf> {
    variable("VERIFYPY_PYTHON")
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// conda comes last, since its base environment is active in every shell.
fn environment() -> Option<PathBuf> {
    let virtual_around = |binary: PathBuf| prefix_of(&binary).filter(|prefix| prefix.join("pyvenv.cfg").is_file());
    let is_a_tools = |prefix: &PathBuf| MARKS_OF_A_TOOL.iter().any(|mark| prefix.join(mark).exists());
    let active = |name| variable(name).filter(|prefix| prefix.is_dir());
    active("VIRTUAL_ENV")
        .or_else(|| virtual_around(env::current_exe().ok()?).filter(|prefix| !is_a_tools(prefix)))
        .or_else(|| virtual_around(on_path("python3").next()?))
        .or_else(|| active("CONDA_PREFIX"))
}

/// A version manager's shim is slow, so it is asked only when it has a choice to make.
fn outside_environments() -> impl Iterator<Item = PathBuf> {
    let installed: Vec<_> = installations().map(|prefix| versioned_interpreter(&prefix)).collect();
    let has_choice = installed.iter().any(|other| *other != installed[0]);
    on_path(&format!("python{VERSION}")).take(usize::from(has_choice)).chain(installed)
}

/// The prefixes of CPythons of the modelled version.
fn installations() -> impl Iterator<Item = PathBuf> {
    let own = chosen().into_iter().chain(environment().map(|prefix| versioned_interpreter(&prefix)));
    let interpreters = own.chain(on_path(&format!("python{VERSION}")));
    let prefixes = interpreters.filter_map(|interpreter| prefix_of(&interpreter.canonicalize().ok()?));
    let home = env::home_dir().unwrap_or_default();
    let pyenv = variable("PYENV_ROOT").unwrap_or_else(|| home.join(".pyenv"));
    let managers = [pyenv.join("versions"), home.join(".local/share/uv/python")];
    let managed = managers.into_iter().flat_map(|folder| entries(&folder).into_iter().rev());
    let system = ["/usr/local", "/usr"].map(PathBuf::from);
    prefixes.chain(managed).chain(system).filter(|prefix| library_of(prefix).join("os.py").is_file())
}

/// A relative entry of `PATH` would run a file of the project's.
fn on_path(name: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let search = env::var_os("PATH").unwrap_or_default();
    let files: Vec<_> = env::split_paths(&search).map(|folder| folder.join(name)).collect();
    files.into_iter().filter(|file| file.is_absolute() && file.is_file())
}

fn interpreter_of(prefix: &Path) -> PathBuf {
    Some(prefix.join("bin/python3")).filter(|path| path.is_file()).unwrap_or_else(|| prefix.join("bin/python"))
}

fn versioned_interpreter(prefix: &Path) -> PathBuf {
    prefix.join(format!("bin/python{VERSION}"))
}

fn prefix_of(binary: &Path) -> Option<PathBuf> {
    Some(binary.parent()?.parent()?.to_owned())
}

fn library_of(prefix: &Path) -> PathBuf {
    prefix.join(format!("lib/python{VERSION}"))
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}
