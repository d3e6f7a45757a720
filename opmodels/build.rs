//! Compiles the models to a GOTO image, and writes the tables that index it.

#[path = "src/sources.rs"]
mod sources;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sources::Sources;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=models");
    println!("cargo::rerun-if-changed=product");
    let sources = Sources::find(Path::new("models"))?;
    let mut image = Vec::new();
    let mut tables = String::from("const MODULES: &[(&str, bool, std::ops::Range<usize>)] = &[\n");
    for name in sources.files.keys() {
        let (code, start) = (sources.compile(name)?, image.len());
        goto::check(&code).map_err(|fault| format!("{name}: {fault}"))?;
        image.extend(code.encode());
        writeln!(tables, "    ({name:?}, {}, {start}..{}),", sources.is_package(name), image.len())?;
    }
    tables.push_str("];\nconst BUILTINS: &[(&str, Builtin)] = &[\n");
    for (name, (module, public)) in sources.builtins()? {
        writeln!(tables, "    ({name:?}, Builtin {{ module: {module:?}, public: {public} }}),")?;
    }
    tables.push_str("];\n");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("models.goto"), image)?;
    Ok(fs::write(folder.join("tables.rs"), tables)?)
}
