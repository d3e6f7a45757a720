//! Both ends of the pipe between a scan and its workers. A worker reads one request and prints one answer, as JSON.

use std::sync::mpsc;
use std::time::Duration;

use irep::Reason;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::intent::Intent;
use super::preview;
use crate::cli::flags::{Analysis, Environment};
use crate::commands::contracts::{self, Duty};
use crate::diagnostic::Diagnostic;
use crate::job::{Job, Policy};
use crate::process::Exit;
use crate::program::Program;
use crate::report::{Place, Report, Unknown, to_json};
use crate::{check, cpython, output, watchdog, workers};

/// A loop that the input can make longer than this would only use up the function's time.
const DEEPEST: u32 = 256;
const LISTING_TIME: Duration = Duration::from_secs(60);
/// Room for this many replays on CPython is added to a worker's time.
const MOST_REPLAYS: u32 = 20;

/// One function to verify.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub file: String,
    pub function: String,
    pub analysis: Analysis,
    pub policy: Policy,
    /// Set under `verify contracts`.
    pub duty: Option<Duty>,
}

/// What became of a [`Task`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub report: Report,
    /// Under [`Duty::IfAny`], whether the function was passed over.
    pub lacks_contract: bool,
    /// Under a duty, the first of the report's unknowns that is the fault of a contract.
    pub malformed: Option<Unknown>,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self { report, lacks_contract: false, malformed: None }
    }
}

#[derive(Serialize, Deserialize)]
enum Request {
    List(String),
    Verify(Box<Task>),
}

/// Lists the functions of a file. Even that happens in a worker, so that no file can end the scan.
pub fn list(file: &str) -> Result<Vec<String>, Diagnostic> {
    ask(&Request::List(file.to_owned()), LISTING_TIME).unwrap_or_else(|why| Err(Diagnostic::new("worker", why)))
}

/// Gives `None` when an interrupt stopped the worker.
pub fn verify(task: &Task) -> Option<Answer> {
    let replays = if task.analysis.replay { cpython::TIME * MOST_REPLAYS } else { Duration::ZERO };
    match ask(&Request::Verify(Box::new(task.clone())), task.timeout() + replays) {
        Ok(Ok(answer)) => Some(answer),
        Ok(Err(diagnostic)) => Some(refused(task.report(), diagnostic).into()),
        Err(_) if workers::is_interrupted() => None,
        Err(why) => Some(task.undecided(Reason::Limit, &why).into()),
    }
}

/// Turns bad input into a result, since the rest of the scan goes on.
pub fn refused(mut report: Report, diagnostic: Diagnostic) -> Report {
    let place = diagnostic.place.map_or_else(|| Place::whole(&report.file), |place| *place);
    report
        .unknowns
        .push(Unknown { help: diagnostic.help, ..Unknown::new(Reason::Unsupported, diagnostic.message, place) });
    report.conclude();
    report
}

fn ask<T: DeserializeOwned>(request: &Request, time: Duration) -> Result<Result<T, Diagnostic>, String> {
    let request = serde_json::to_vec(request).map_err(|error| format!("no worker can take this: {error}"))?;
    let finished = workers::this_program()
        .and_then(|mut command| workers::run(command.arg("scan-worker"), &request, time + workers::GRACE))
        .map_err(|error| format!("a worker did not start: {error}"))?;
    serde_json::from_slice(&finished.stdout).map_err(|_| format!("its worker crashed ({})", finished.complaint()))
}

/// The worker's end.
pub fn serve() -> Result<Exit, Diagnostic> {
    let request = serde_json::from_reader(std::io::stdin().lock());
    let answer = match request.map_err(|_| Diagnostic::usage("only `verify scan` starts this command"))? {
        Request::List(file) => to_json(&functions_of(file)),
        Request::Verify(task) => to_json(&perform(*task)),
    };
    output::print(&answer).map(|()| Exit::Success)
}

fn functions_of(file: String) -> Result<Vec<String>, Diagnostic> {
    let limits = Environment { timeout: Some(LISTING_TIME), ..Environment::default() }.limits();
    watchdog::finish(limits, move || Ok(Program::load(&file)?.names(|found| found.is_function() && !found.is_stub)))
}

fn perform(mut task: Task) -> Result<Answer, Diagnostic> {
    task.analysis.environment.timeout = Some(task.timeout());
    let mut job = task.analysis.job(&task.file)?;
    job.call("function", &task.function);
    job.set("reads_contracts", true);
    job.set("has_hooks", true);
    if let Some(duty) = task.duty {
        return contracts::perform(job, duty);
    }
    // A finding that a baseline hides must not hide the next one.
    job.multi_property = true;
    job.looks_for_dead_code = true;
    job.deepest = task.analysis.max_k_step.unwrap_or(DEEPEST);
    job.policy = task.policy;
    job.set("is_scan", true);
    scan(job).map(Answer::from)
}

fn scan(job: Job) -> Result<Report, Diagnostic> {
    // These outlive a run that a limit ends.
    let (intents, intent) = mpsc::channel();
    let (previews, preview) = mpsc::channel();
    let prepare = move |job: &mut Job| {
        let program = Program::load(&job.file)?;
        let definition = job.function.as_deref().and_then(|name| program.definition(name));
        let mut intent = definition.map(Intent::of).unwrap_or_default();
        intent.raises.retain(|_| job.policy.allows_explicit_raises);
        job.policy.allowed.extend(intent.raises.iter().cloned());
        intents.send(intent).ok();
        Ok(program)
    };
    let mut report = check::supervise(job, prepare, move |checker| {
        previews.send(preview::look(checker)).ok();
        checker.decide();
        checker.look_for_leaks();
    })?;
    intent.try_recv().unwrap_or_default().apply(&mut report);
    if let Ok(Some(proved)) = preview.try_recv() {
        preview::mention(&mut report, proved);
    }
    Ok(report)
}
