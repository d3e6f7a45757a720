//! Points the linker at the solvers that `scripts/setup-solvers` installed.

use std::path::Path;

fn main() {
    let manifest = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    let libraries = Path::new(&manifest).join("../.deps/solvers/lib");
    let bitwuzla = libraries.join("libbitwuzla.a");
    if !bitwuzla.is_file() {
        println!("cargo::error=the solvers are not installed; run `make solvers` first");
    }
    println!("cargo::rerun-if-changed={}", bitwuzla.display());
    println!("cargo::rustc-link-search=native={}", libraries.display());
}
