//! `verify FILE`: verify a program, or one function of it.

use std::path::{Path, PathBuf};

use checker::{Budget, Checker, Job, Workspace};
use clap::Args;
use report::Diagnostic;

use super::configured::Configuration;
use super::tests;
use crate::flags::{Analysis, Reporting, subject};
use crate::process::Exit;

#[derive(Args, Debug)]
#[group(id = "verify")]
pub struct Flags {
    /// The Python program, or FILE:NAME for one function of it
    pub file: Option<String>,
    /// Import the file and verify this function, or Class.method, on every input
    #[arg(short, long, value_name = "NAME")]
    pub function: Option<String>,
    /// Report each branch as reached, unreachable or undecided
    #[arg(long, aliases = ["branch-coverage-claims", "branch-function-coverage"], help_heading = "Report")]
    pub branch_coverage: bool,
    /// Save each counterexample as a failing test, in test_FILE.py in the current folder
    #[arg(long, help_heading = "Report")]
    pub generate_pytest_testcase: bool,
    /// Let --generate-pytest-testcase replace that file
    #[arg(long, requires = "generate_pytest_testcase", help_heading = "Report")]
    pub force: bool,
    #[command(flatten)]
    pub analysis: Analysis,
    #[command(flatten)]
    configuration: Configuration,
    #[command(flatten)]
    pub reporting: Reporting,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, branch_coverage, generate_pytest_testcase, force, analysis, reporting, .. } = flags;
    let file = file.ok_or_else(|| Diagnostic::usage("no file to verify").with_help("try `verify --help`"))?;
    let (file, mut function) = subject::resolve(file, Vec::from_iter(function))?;
    let function = function.pop();
    reporting.check()?;
    analysis.start_log()?;
    let job = analysis.job(&file)?;
    if function.is_none() && flags.configuration.config.is_some() {
        return Err(Diagnostic::usage("--config gives the inputs of a function, so it needs --function"));
    }
    let configured = function.as_ref().map(|_| flags.configuration.load(&file, &analysis)).transpose()?;
    let test_file = generate_pytest_testcase.then(|| test_file_for(&file));
    test_file.as_deref().map_or(Ok(()), |path| tests::check_free(path, force))?;
    let (mut runner, budget) = (crate::progress::runner(), Budget::new(job.limits));
    let aim = move |job: &mut Job, workspace: &mut Workspace| {
        job.aim(function.as_deref(), workspace)?;
        configured.map_or(Ok(()), |configured| configured.apply(job.clone()).map(|whole| *job = whole))
    };
    let ledger = match branch_coverage {
        true => runner.check(job, &budget, aim, decide_and_cover)?,
        false => checker::verify(&mut runner, job, &budget, aim)?.ledger,
    };
    let report = ledger.into_report();
    if let Some(path) = test_file.filter(|_| !report.violations.is_empty()) {
        tests::save_failing_test(&report, &path)?;
    }
    reporting.deliver(&report)
}

fn test_file_for(file: &str) -> PathBuf {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    format!("test_{}.py", stem.replace(|character: char| !character.is_alphanumeric(), "_")).into()
}

fn decide_and_cover(checker: &mut Checker) {
    checker.settings.record_branches = true;
    let mut run = checker.decide_with_outside();
    // A failure ends the search early, and coverage needs a whole run at the whole bound.
    let unwind = checker.job.bounds.unwind.unwrap_or(run.unwind);
    if unwind > run.unwind || run.is_paused {
        run = checker.run(unwind);
    }
    checker.report_coverage(&mut run);
}
