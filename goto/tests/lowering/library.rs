//! Lowers and checks CPython 3.13's library, which uses nearly all of the language.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use goto::Mode;

/// CPython's own tests triple the time, so they are included only when this variable is set.
const WITH_TESTS: &str = "VERIFYPY_LOWER_CPYTHON_TESTS";

fn library() -> Option<PathBuf> {
    let program = "import sys, os; assert sys.version_info[:2] == (3, 13); print(os.path.dirname(os.__file__))";
    let pythons = std::env::var("VERIFYPY_PYTHON").into_iter().chain(["python3.13".to_owned(), "python3".to_owned()]);
    let mut outputs = pythons.filter_map(|python| Command::new(python).args(["-c", program]).output().ok());
    outputs.find(|output| output.status.success()).map(|output| String::from_utf8_lossy(&output.stdout).trim().into())
}

fn add_sources(folder: &Path, sources: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_string_lossy();
        if name == "site-packages" || name.starts_with("bad") || (name == "test" && std::env::var(WITH_TESTS).is_err())
        {
            continue;
        }
        if path.is_dir() {
            add_sources(&path, sources);
        } else if name.ends_with(".py") {
            sources.push(path);
        }
    }
}

fn lower(path: &Path) -> Result<(), String> {
    let source = goto::decode(&fs::read(path).unwrap()).map_err(|error| error.to_string())?;
    let code = goto::compile(&source, "", Mode::Module).map_err(|error| error.to_string())?;
    goto::check(&code)?;
    frontend::show::symbols(&source).map(drop).map_err(|error| error.to_string())
}

#[test]
fn every_module_lowers_to_well_formed_code() {
    let Some(library) = library() else {
        return eprintln!("skipped: CPython 3.13 is not installed");
    };
    let mut sources = Vec::new();
    add_sources(&library, &mut sources);
    let faults = sources.iter().filter_map(|path| Some(format!("{}: {}", path.display(), lower(path).err()?)));
    assert_eq!(faults.collect::<Vec<_>>(), Vec::<String>::new());
    assert!(sources.len() > 400, "only {} files were found", sources.len());
    eprintln!("lowered {} files", sources.len());
}
