//! `verify contracts`: verify each function of a file against its contract.

use std::sync::mpsc;

use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use super::scan::worker::{self, Answer, Task};
use crate::cli::flags::{Analysis, Reporting};
use crate::diagnostic::Diagnostic;
use crate::job::{Job, Policy};
use crate::process::Exit;
use crate::program::{Definition, Program};
use crate::report::Survey;
use crate::{check, trace_log, watchdog, workers};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    let names = watchdog::finish(limits, move || {
        let program = Program::load(&path)?;
        // A class stands for its constructor where that is not written out.
        let lacks_constructor = |class: &Definition| program.definition(&format!("{}.__init__", class.name)).is_none();
        select(&program, &function, &types, |found| found.is_function() || lacks_constructor(found))
    })?;

    let task = |function| Task {
        file: file.clone(),
        function,
        analysis: analysis.clone(),
        policy: Policy::default(),
        duty: Some(duty),
    };
    let tasks: Vec<Task> = names.into_iter().map(task).collect();
    let mut answers: Vec<Option<Answer>> = vec![None; tasks.len()];
    let jobs = jobs.map_or_else(workers::default_count, usize::from);
    workers::in_parallel(&tasks, jobs, worker::verify, |index, answer| answers[index] = answer);

    let mut results = Vec::new();
    for answer in answers.into_iter().flatten().filter(|answer| !answer.lacks_contract) {
        if let Some(malformed) = answer.malformed {
            return Err(Diagnostic::new("contract", malformed.detail).at(malformed.place));
        }
        results.push(answer.report);
    }
    if results.is_empty() {
        let diagnostic = Diagnostic::new("contract", format!("{file} has no contracts"));
        return Err(diagnostic.with_help("`verify scan` verifies functions that have none"));
    }
    Survey::new(results).deliver(&reporting)
}

/// A worker's part.
pub fn perform(mut job: Job, duty: Duty) -> Result<Answer, Diagnostic> {
    job.set("needs_contract", duty == Duty::IfAny);
    let (sender, receiver) = mpsc::channel();
    let report = check::supervise(
        job,
        |job| Program::load(&job.file),
        move |checker| drop(sender.send(checker.deepen().transcript)),
    )?;
    let transcript = receiver.try_recv().unwrap_or_default();
    // The run also takes paths that no input does. Only a fault that an input reaches is among the unknowns.
    let malformed = report.unknowns.iter().find(|unknown| transcript.contract_faults.contains(&unknown.detail));
    Ok(Answer { lacks_contract: transcript.lacks_contract, malformed: malformed.cloned(), report })
}

/// The functions that the user named, or else the definitions that `keep` accepts.
pub fn select(
    program: &Program,
    wanted: &[String],
    types: &[(String, String)],
    keep: impl Fn(&Definition) -> bool,
) -> Result<Vec<String>, Diagnostic> {
    let names: Vec<String> = wanted.iter().map(|name| program.resolve(name)).collect::<Result<_, _>>()?;
    program.check_types(names.first().filter(|_| names.len() == 1).map(String::as_str), types)?;
    Ok(if wanted.is_empty() { program.names(keep) } else { names })
}
