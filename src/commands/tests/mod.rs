//! `verify tests`: write a pytest file that covers every reachable branch.

mod counterexample;
mod file;
mod search;

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use clap::Args;

pub use self::counterexample::save_failing_test;
use self::file::TestFile;
use crate::cli::flags::Analysis;
use crate::diagnostic::Diagnostic;
use crate::process::Exit;
use crate::program::{Definition, Program};
use crate::report::{Coverage, counted};
use crate::{check, output, watchdog};

#[derive(Args, Debug)]
#[group(id = "tests")]
pub struct Flags {
    /// The Python file
    file: String,
    /// Write tests only for this function, or Class.method
    #[arg(short, long, value_name = "NAME")]
    function: Vec<String>,
    /// Save the tests to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    analysis: Analysis,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, output, force, analysis } = flags;
    output.as_deref().map_or(Ok(()), |path| check_free(path, force))?;
    let (limits, path, types) = (analysis.job(&file)?.limits, file.clone(), analysis.args.clone());
    let (names, packed) = watchdog::finish(limits, move || {
        let program = Program::load(&path)?;
        Ok((super::contracts::select(&program, &function, &types, Definition::is_function)?, program.pack()))
    })?;
    if names.is_empty() {
        return Err(Diagnostic::new("unknown-function", format!("{file} defines no functions")));
    }

    let mut tests = TestFile::new(&file, output.as_deref());
    for (index, name) in names.iter().enumerate() {
        let mut job = analysis.job(&file)?;
        job.call("examples", name);
        job.cpython = None;
        // Each function gets an equal share of the time that is left.
        let left = limits.time.saturating_sub(crate::process::started().elapsed());
        job.limits.time -= left - left / (names.len() - index) as u32;
        let (sender, receiver) = mpsc::channel();
        let packed = packed.clone();
        let report = check::supervise(job, |_| Ok(packed.unpack()), move |checker| search::cover(checker, &sender))?;
        tests.add(name, receiver.try_iter().collect(), &report);
    }
    output::deliver(output.as_deref(), &tests.render())?;

    let count = |coverage| tests.branches.iter().filter(|branch| branch.coverage == coverage).count();
    let [reached, unreachable, undecided] = [Coverage::Reached, Coverage::Unreachable, Coverage::Undecided].map(count);
    let written = counted(tests.count, "test");
    output::warn(&format!(
        "{written}. Branches: {reached} reached, {unreachable} unreachable, {undecided} undecided.\n"
    ));
    Ok(if tests.count == 0 { Exit::Unknown } else { Exit::Success })
}

/// Refuses a destination that exists, unless it may be replaced.
pub fn check_free(path: &Path, force: bool) -> Result<(), Diagnostic> {
    if !force && path.symlink_metadata().is_ok() {
        return Err(Diagnostic::new("exists", format!("{} exists", path.display())).with_help("--force replaces it"));
    }
    output::check_destination(path)
}
