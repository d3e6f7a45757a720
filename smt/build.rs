//! Points the linker at the solvers that `scripts/setup-solvers` installed.

use std::path::Path;

fn main() {
    let manifest = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    // `make wheel` names those that were built for older systems.
    println!("cargo::rerun-if-env-changed=VERIFYPY_SOLVERS");
    let solvers = std::env::var_os("VERIFYPY_SOLVERS").unwrap_or(".deps/solvers".into());
    let libraries = Path::new(&manifest).join("..").join(solvers).join("lib");
    let bitwuzla = libraries.join("libbitwuzla.a");
    if !bitwuzla.is_file() {
        println!("cargo::error=the solvers are not installed; run `make solvers` first");
    }
    println!("cargo::rerun-if-changed={}", bitwuzla.display());
    println!("cargo::rustc-link-search=native={}", libraries.display());
    // A static library must come after what needs it.
    println!("cargo::rustc-link-lib=bitwuzla");
    println!("cargo::rustc-link-lib=stdc++");
}
