//! `--replay`: confirms counterexamples on CPython. This is the only place that runs the user's code for real.
#![allow(clippy::disallowed_methods, reason = "a job that is replayed on CPython is not cached")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use irep::Reason;
use report::{Confirmation, Diagnostic, Isolation, ReplayOutcome, Schedule, Stop, Turn, Unknown, Violation};
use serde_json::{Value, json};

use crate::{Job, Ledger, children, host, system};

const SCRIPT: &str = include_str!("replay.py");
const OUTSIDE: &str = include_str!("outside.py");
const SCHEDULER: &str = include_str!("replay_threads.py");
/// The most time for one replay. It is not taken from `--timeout`, which the analysis may have used up.
pub const TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 256 << 20;

pub fn find() -> Result<PathBuf, Diagnostic> {
    host::find_cpython().filter(|path| path.is_file()).ok_or_else(|| {
        Diagnostic::new("no-python", "--replay needs CPython 3.13, and none was found")
            .with_help("put python3.13 on PATH, or set VERIFYPY_PYTHON to its path")
    })
}

/// Replays each violation, if the job asks for that. One that CPython refutes becomes an unknown.
pub(crate) fn confirm(job: &Job, ledger: &mut Ledger) {
    let Some(interpreter) = job.cpython.as_ref().filter(|_| !ledger.violations().is_empty()) else { return };
    let (isolation, is_imported) = (isolation(), ledger.draft.function.is_some());
    let search = search_path(job);
    ledger.withdraw(|violation| {
        if is_ours_alone(job, violation) {
            return None;
        }
        let confirmation = replay(interpreter, isolation, job, is_imported, &search, violation);
        if confirmation.outcome != ReplayOutcome::Refuted {
            violation.replay = Some(confirmation);
            return None;
        }
        let input = violation.call.as_deref().unwrap_or("the input found");
        let detail = format!("{} on {input} is {}", violation.exception, confirmation.describe());
        let help = "a model, or a check that CPython does not make, differs here; please report it if it is ours";
        Some(Unknown::new(Reason::Unsupported, detail, violation.place.clone()).with_help(help))
    });
}

/// What the models are told of where modules are, so that a replay finds the same ones.
fn search_path(job: &Job) -> Value {
    let names = |folders: &[PathBuf]| folders.iter().map(|folder| folder.to_string_lossy()).collect::<Value>();
    let (mut files, user) = (host::Files::default(), host::user_path(&job.user_path));
    json!({
        "script": names(host::script_folder(&job.file).as_slice()),
        "user": names(&user),
        "models": names(&job.model_path),
        "project": names(&files.project_path(&job.file)),
        "placement": files.place(&job.file, &user),
        "library": files.library(),
    })
}

fn isolation() -> Isolation {
    let probe = children::run(&mut system::sandboxed(Path::new("true")), &[], TIME, || false);
    let works = probe.is_ok_and(|finished| finished.status.is_some_and(|status| status.success()));
    if works { Isolation::Bubblewrap } else { Isolation::Process }
}

/// Whether the violation may come from a check that CPython does not make, so that a replay would say nothing.
fn is_ours_alone(job: &Job, violation: &Violation) -> bool {
    let contracts = ["PreconditionError", "PostconditionError", "InvariantError", "FrameError"];
    let checks = &job.checks;
    checks.overflow
        || checks.nan
        || checks.has_types()
        || !checks.replaced_contracts.is_empty()
        || violation.exception == "DataRace"
        || contracts.contains(&violation.exception.as_str())
}

fn turns(schedule: &Schedule) -> Vec<Value> {
    let describe = |turn: &Turn| {
        let Stop { kind, subject, file, line, count, is_after } = &turn.stop;
        let thread = schedule.threads.iter().position(|name| *name == turn.thread);
        json!({ "thread": thread, "name": turn.thread, "end": turn.end, "kind": kind, "subject": subject,
                "file": file, "line": line, "count": count, "is_after": is_after })
    };
    schedule.turns.iter().map(describe).collect()
}

fn replay(
    interpreter: &Path,
    isolation: Isolation,
    job: &Job,
    is_imported: bool,
    search: &Value,
    violation: &Violation,
) -> Confirmation {
    let mut request = json!({
        "file": job.file,
        "is_imported": is_imported,
        "imports_as_installed": job.leniency.imports_as_installed,
        "reads_clock": violation.inputs.iter().any(|input| input.from.as_deref() == Some("time.time_ns()")),
        "call": violation.call,
        "feed": violation.feed,
        "sites": Value::from_iter(violation.inputs.iter().map(|it| json!([it.file, it.line]))),
        "outside": OUTSIDE,
        "inputs": Value::from_iter(violation.inputs.iter().map(|it| json!([it.from.as_ref().unwrap_or(&it.name), it.python]))),
        "exception": violation.exception,
        "turns": violation.schedule.as_ref().map_or(Vec::new(), turns),
        "scheduler": SCHEDULER,
        "search": search,
        "memory": job.limits.memory.max(LEAST_MEMORY),
    });
    let first = run(interpreter, isolation, &request);
    // Only CPython's `datetime` in Python can be fed a clock, and some of its errors differ from those of the one in C.
    let may_differ = first.outcome == ReplayOutcome::Refuted && request["reads_clock"].take() == true;
    let second = may_differ.then(|| run(interpreter, isolation, &request));
    second.filter(|it| it.outcome == ReplayOutcome::Confirmed).unwrap_or(first)
}

fn run(interpreter: &Path, isolation: Isolation, request: &Value) -> Confirmation {
    let mut command =
        if isolation == Isolation::Bubblewrap { system::sandboxed(interpreter) } else { Command::new(interpreter) };
    host::without_settings(&mut command).args(["-P", "-B", "-X", "utf8", "-c", SCRIPT]).env("TZ", "UTC0");
    let (outcome, detail) = match children::run(&mut command, request.to_string().as_bytes(), TIME, || false) {
        Ok(finished) => {
            serde_json::from_slice(&finished.stdout).unwrap_or((ReplayOutcome::Inconclusive, finished.complaint()))
        }
        Err(error) => (ReplayOutcome::Inconclusive, format!("it did not start: {error}")),
    };
    Confirmation { outcome, detail, isolation }
}
