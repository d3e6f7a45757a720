//! `verify FILE`: verify a program, or one function of it.

use clap::Args;

use crate::cli::flags::{Analysis, Reporting};
use crate::diagnostic::Diagnostic;
use crate::job::Job;
use crate::process::Exit;
use crate::program::Program;
use crate::report::rules;
use crate::{check, trace_log};

#[derive(Args, Debug)]
#[group(id = "verify")]
pub struct Flags {
    /// The Python program
    pub file: Option<String>,
    /// Import the file and verify this function, or Class.method, on every input
    #[arg(short, long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub analysis: Analysis,
    #[command(flatten)]
    pub reporting: Reporting,
}

pub fn run(flags: Flags, notes: Vec<String>) -> Result<Exit, Diagnostic> {
    let Flags { file, function, analysis, reporting } = flags;
    let file = file.ok_or_else(|| Diagnostic::usage("no file to verify").with_help("try `verify --help`"))?;
    reporting.check()?;
    analysis.trace_log.as_deref().map_or(Ok(()), trace_log::create)?;
    let job = analysis.job(&file)?;
    let mut report = check::verify(job, move |job| prepare(job, function.as_deref(), &analysis.args))?;
    for note in notes {
        report.warn(rules::NOTE, note, None);
    }
    report.deliver(&reporting)
}

/// Reads the job's program, and aims the job at `function` if there is one.
pub fn prepare(job: &mut Job, function: Option<&str>, types: &[(String, String)]) -> Result<Program, Diagnostic> {
    let program = Program::load(&job.file)?;
    match function {
        Some(function) => job.call("function", &program.resolve(function)?),
        None if types.is_empty() => {}
        None => {
            return Err(Diagnostic::usage("--args gives the types of a function's parameters, so it needs --function"));
        }
    }
    program.check_types(job.function.as_deref(), types)?;
    Ok(program)
}
