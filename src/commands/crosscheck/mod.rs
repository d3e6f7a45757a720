//! `verify crosscheck FILE`: compare the verdict with KLEE's, and replay each side's inputs on the other.

mod comparison;
mod opinion;

use std::fs;
use std::path::{Path, PathBuf};

use checker::{Budget, Checker, Job, Program, Runner};
use clap::Args;
use crosscheck::{Options, Tools, Translation};
use report::{Diagnostic, folder_of, refusal, to_json};

use self::opinion::Opinion;
use crate::flags::{Analysis, Listing};
use crate::output;
use crate::process::Exit;

const INSTALL_HELP: &str = "install KLEE and a clang of its LLVM version as https://klee-se.org/getting-started/ \
                            describes, then put them on PATH or name them with --klee and --clang";
/// The bound of the C program when neither the flags nor the verifier settled on one.
const DEFAULT_UNWIND: u32 = 8;

#[derive(Args, Debug)]
pub struct Flags {
    /// The Python program
    file: String,
    /// Import the file and check this function on every input
    #[arg(short, long, value_name = "NAME")]
    function: Option<String>,
    /// KLEE's executable [default: klee on PATH]
    #[arg(long, value_name = "FILE")]
    klee: Option<PathBuf>,
    /// The clang to compile with [default: the one on PATH that matches KLEE's LLVM]
    #[arg(long, value_name = "FILE")]
    clang: Option<PathBuf>,
    /// Keep the C, the bitcode, the code map and KLEE's output in this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Listing,
    #[command(flatten)]
    analysis: Analysis,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let mut job = flags.analysis.job(&flags.file)?;
    let tools = Tools::find(flags.klee.as_deref(), flags.clang.as_deref())
        .map_err(|missing| Diagnostic::new("tool", format!("cannot cross-check: {missing}")).with_help(INSTALL_HELP))?;
    let scratch = tempfile::tempdir().map_err(|error| Diagnostic::io("write", &std::env::temp_dir(), &error))?;
    let folder = flags.output.unwrap_or_else(|| scratch.path().to_owned());
    fs::create_dir_all(&folder).map_err(|error| Diagnostic::io("write", &folder, &error))?;

    // The verifier may use a third of the time, since KLEE is the slower.
    let (mut runner, budget) = (Runner::default(), Budget::new(job.limits));
    let (mut first, function) = (job.clone(), flags.function.clone());
    first.limits.time /= 3;
    let share = budget.until(first.limits.time);
    let aim = move |job: &mut Job, workspace: &mut _| job.aim(function.as_deref(), workspace);
    let report = checker::verify(&mut runner, first, &share, aim)?.ledger.into_report();

    let (limits, fallback) = (job.limits, Opinion::new(&report));
    job.bounds.unwind = report.bounds.unwind;
    let compared = runner.supervise(&budget.clone(), move |workspace| {
        job.aim(flags.function.as_deref(), workspace)?;
        let (checker, deadline) = (Checker::new(job, budget.clone(), workspace)?, budget.deadline());
        let translation = translate(&checker.job, &checker.program)?;
        Ok(comparison::compare(checker, deadline, &report, translation, &tools, &folder))
    })?;
    let opinion = compared.unwrap_or_else(|reason| Ok(fallback.undecided(limits.describe(reason))))?;
    output::print(&if flags.format == Listing::Json { to_json(&opinion) } else { opinion.text() })?;
    Ok(opinion.exit())
}

/// Translates a job to C, with the same bounds and domains.
pub fn translate(job: &Job, program: &Program) -> Result<Translation, Diagnostic> {
    let file = Path::new(&job.file);
    let searched = job.user_path.iter().chain(&job.model_path).map(PathBuf::as_path);
    let options = Options {
        file,
        function: job.function(),
        types: &job.types,
        unwind: job.bounds.unwind.unwrap_or(DEFAULT_UNWIND),
        int_bits: job.bounds.int_bits,
        max_items: job.bounds.items,
        folders: &searched.chain([folder_of(file)]).collect::<Vec<_>>(),
    };
    crosscheck::translate(program.source(), &options).map_err(|error| refusal(&job.file, program.source(), &error))
}
