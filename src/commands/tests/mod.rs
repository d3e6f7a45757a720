//! `verify tests`: write a pytest file that covers every reachable branch.

mod counterexample;
mod file;

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use checker::{Budget, Definition, Entry, Job, Limits, examples};
use clap::Args;
use report::{Coverage, Diagnostic, counted};

pub use self::counterexample::save_failing_test;
use self::file::TestFile;
use super::configured::Configuration;
use crate::flags::{Analysis, subject};
use crate::output;
use crate::process::Exit;

#[derive(Args, Debug)]
#[group(id = "tests")]
pub struct Flags {
    /// The Python file, or FILE:NAME for one function of it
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
    #[command(flatten)]
    configuration: Configuration,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, output, force, analysis, configuration } = flags;
    let (file, function) = subject::resolve(file, function)?;
    if analysis.replay {
        output::warn("note: --replay has no effect here; run the tests to replay them\n");
    }
    analysis.start_log()?;
    output.as_deref().map_or(Ok(()), |path| check_free(path, force))?;
    let job = Job { cpython: None, ..analysis.job(&file)? };
    let configured = configuration.load(&file, &analysis)?;
    let (mut runner, budget, request) = (crate::progress::runner(), Budget::new(job.limits), job.clone());
    let names = runner.finish(&budget, move |workspace| {
        workspace.program(&request.file)?.select(&function, &request.types, Definition::is_function)
    })?;
    if names.is_empty() {
        return Err(Diagnostic::new("unknown-function", format!("{file} defines no functions")));
    }

    let mut tests = TestFile::new(&file, output.as_deref());
    for (index, name) in names.iter().enumerate() {
        // Each function gets an equal share of the time that is left.
        let limits = Limits { time: budget.left() / (names.len() - index) as u32, ..job.limits };
        let job = configured.apply(Job { entry: Entry::Examples { name: name.clone() }, limits, ..job.clone() })?;
        let (sender, receiver) = mpsc::channel();
        let cover = move |checker: &mut checker::Checker| examples::cover(checker, &sender);
        let ledger = runner.check(job, &Budget::new(limits), |_, _| Ok(()), cover)?;
        tests.add(name, receiver.try_iter().collect(), &ledger);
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
