//! `verify --version`.

use smt::Solver;

use crate::output;
use crate::process::Exit;
use report::Diagnostic;

pub fn run() -> Result<Exit, Diagnostic> {
    output::print(&format!("verify {}\n", env!("CARGO_PKG_VERSION")))?;
    for solver in [Solver::Bitwuzla, Solver::Z3] {
        let version = solver.version().unwrap_or_else(|why| format!("is not available: {why}"));
        output::print(&format!("{} {version}\n", solver.name()))?;
    }
    Ok(Exit::Success)
}
