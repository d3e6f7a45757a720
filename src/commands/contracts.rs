//! `verify contracts`: verify each function of a file against its contract.

use clap::{Args, value_parser};
use goto::FunctionKind;

use super::scan::worker::{self, Task};
use crate::cli::flags::{Analysis, Reporting};
use crate::diagnostic::Diagnostic;
use crate::job::{Job, Policy};
use crate::process::Exit;
use crate::program::Program;
use crate::report::{Report, Survey, rules};
use crate::{check, trace_log, watchdog, workers};

/// How the models word an unknown that is the fault of a contract.
const MALFORMED: &str = "malformed contract: ";
/// The warning by which a worker says that its function has no contract.
const NO_CONTRACT: &str = "this function has no contract";

#[derive(Args, Debug)]
#[group(id = "contracts")]
pub struct Flags {
    /// The Python file
    file: String,
    /// Verify only this function, or Class.method
    #[arg(short, long, value_name = "NAME")]
    function: Vec<String>,
    /// Verify this many functions at a time [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    analysis: Analysis,
    #[command(flatten)]
    reporting: Reporting,
}

/// What a worker does for `contracts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Duty {
    /// Pass over the function unless it has a contract.
    IfAny,
    Always,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, jobs, mut analysis, reporting } = flags;
    reporting.check()?;
    analysis.trace_log.as_deref().map_or(Ok(()), trace_log::create)?;
    let limits = analysis.job(&file)?.limits;
    analysis.environment.timeout = Some(limits.time);
    let duty = if function.is_empty() { Duty::IfAny } else { Duty::Always };
    let (path, types) = (file.clone(), analysis.args.clone());
    let names = watchdog::supervise(limits, move || select(&Program::load(&path)?, &function, &types))?
        .unwrap_or_else(|reason| Err(Diagnostic::new("limit", limits.describe(reason))))?;

    let task = |function| Task {
        file: file.clone(),
        function,
        analysis: analysis.clone(),
        policy: Policy::default(),
        duty: Some(duty),
    };
    let tasks: Vec<Task> = names.into_iter().map(task).collect();
    let mut results: Vec<Option<Report>> = vec![None; tasks.len()];
    let jobs = jobs.map_or_else(workers::default_count, usize::from);
    workers::in_parallel(&tasks, jobs, worker::verify, |index, report| results[index] = report);
    let mut results: Vec<Report> = results.into_iter().flatten().collect();
    results.retain(|report| !report.warning_details.iter().any(|warning| warning.message == NO_CONTRACT));

    if let Some(unknown) =
        results.iter().flat_map(|report| &report.unknowns).find(|it| it.detail.starts_with(MALFORMED))
    {
        return Err(Diagnostic::new("contract", unknown.detail.clone()).at(unknown.place.clone()));
    }
    if results.is_empty() {
        let diagnostic = Diagnostic::new("contract", format!("{file} has no contracts"));
        return Err(diagnostic.with_help("`verify scan` verifies functions that have none"));
    }
    Survey::new(results).deliver(&reporting)
}

/// A worker's part.
pub fn perform(mut job: Job, duty: Duty) -> Result<Report, Diagnostic> {
    job.set("needs_contract", duty == Duty::IfAny);
    check::supervise(
        job,
        |job| Program::load(&job.file),
        |checker| {
            let run = checker.deepen();
            if run.transcript.messages.iter().any(|message| message.0 == "no_contract") {
                checker.report.warn(rules::NOTE, NO_CONTRACT, None);
            }
        },
    )
}

/// The functions that the user named, or else all of them, with the classes whose constructor is not written out.
pub fn select(program: &Program, wanted: &[String], types: &[(String, String)]) -> Result<Vec<String>, Diagnostic> {
    let mut names: Vec<String> = wanted.iter().map(|name| program.resolve(name)).collect::<Result<_, _>>()?;
    program.check_types(names.first().filter(|_| names.len() == 1).map(String::as_str), types)?;
    if wanted.is_empty() {
        let mut definitions: Vec<_> = program.definitions.iter().filter(|found| found.is_nameable()).collect();
        definitions.sort_by_key(|definition| definition.span.line);
        for definition in definitions {
            let is_built = definition.kind == FunctionKind::Class
                && program.definition(&format!("{}.__init__", definition.name)).is_some();
            if !is_built && !names.contains(&definition.name) {
                names.push(definition.name.clone());
            }
        }
    }
    Ok(names)
}
