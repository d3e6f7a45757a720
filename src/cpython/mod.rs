//! `--replay`: confirms counterexamples on CPython. This is the only place that runs the user's code for real.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use irep::Reason;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::diagnostic::Diagnostic;
use crate::job::Job;
use crate::report::{Report, Unknown, Violation};
use crate::{host, workers};

const SCRIPT: &str = include_str!("replay.py");
/// The most time for one replay. It is not taken from `--timeout`, which the analysis may have used up.
pub const TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 256 << 20;
const SANDBOX: [&str; 9] =
    ["--ro-bind", "/", "/", "--dev", "/dev", "--unshare-all", "--die-with-parent", "--new-session", "--"];

/// What CPython did on a counterexample.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confirmation {
    pub outcome: Outcome,
    pub detail: String,
    pub isolation: Isolation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Confirmed,
    /// It raised something else, or nothing.
    Refuted,
    /// The isolation denied it something.
    Blocked,
    Inconclusive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    Bubblewrap,
    Process,
}

impl Confirmation {
    pub fn describe(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Confirmed => "confirmed",
            Outcome::Refuted => "not confirmed",
            Outcome::Blocked => "blocked",
            Outcome::Inconclusive => "inconclusive",
        };
        let isolation = match self.isolation {
            Isolation::Bubblewrap => "bubblewrap, with no network and a read-only file system",
            Isolation::Process => "a separate process with limits; bubblewrap does not work here",
        };
        format!("{outcome} on CPython: {} (isolation: {isolation})", self.detail)
    }
}

pub fn find() -> Result<PathBuf, Diagnostic> {
    host::find_cpython().filter(|path| path.is_file()).ok_or_else(|| {
        Diagnostic::new("no-python", "--replay needs CPython 3.13, and none was found")
            .with_help("put python3.13 on PATH, or set VERIFYPY_PYTHON to its path")
    })
}

/// Replays each violation, if the job asks for that. One that CPython refutes becomes an unknown.
pub fn confirm(job: &Job, report: &mut Report) {
    let Some(interpreter) = &job.cpython else { return };
    for mut violation in std::mem::take(&mut report.violations) {
        if is_ours_alone(job, &violation) {
            report.violations.push(violation);
            continue;
        }
        let confirmation = replay(interpreter, job, report.function.is_some(), &violation);
        if confirmation.outcome == Outcome::Refuted {
            let input = violation.call.as_deref().unwrap_or("the input found");
            let detail = format!("{} on {input} is {}", violation.exception, confirmation.describe());
            let help = "a model, or a check that CPython does not make, differs here; please report it if it is ours";
            report.unknowns.push(Unknown::new(Reason::Unsupported, detail, violation.place).with_help(help));
        } else {
            violation.replay = Some(confirmation);
            report.violations.push(violation);
        }
    }
}

fn isolation() -> Isolation {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        let probe = workers::run(Command::new("bwrap").args(SANDBOX).arg("true"), &[], TIME);
        probe.is_ok_and(|finished| finished.status.is_some_and(|status| status.success()))
    });
    if *WORKS { Isolation::Bubblewrap } else { Isolation::Process }
}

/// Whether the violation may come from a check that CPython does not make, so that a replay would say nothing.
fn is_ours_alone(job: &Job, violation: &Violation) -> bool {
    let flags = ["overflow_check", "nan_check", "strict_types", "is_instance_check"];
    let contracts = ["PreconditionError", "PostconditionError", "InvariantError", "FrameError"];
    flags.iter().any(|flag| job.option(flag) == true)
        || contracts.contains(&violation.exception.as_str())
        || job.option("replaced_contracts").as_array().is_some_and(|names| !names.is_empty())
}

fn replay(interpreter: &Path, job: &Job, is_imported: bool, violation: &Violation) -> Confirmation {
    let isolation = isolation();
    let mut command = Command::new(interpreter);
    if isolation == Isolation::Bubblewrap {
        command = Command::new("bwrap");
        command.args(SANDBOX).arg(interpreter);
    }
    command.args(["-I", "-B", "-X", "utf8", "-c", SCRIPT]).env("TZ", "UTC0");
    let names =
        |folders: &[PathBuf]| folders.iter().map(|folder| folder.to_string_lossy().into_owned()).collect::<Vec<_>>();
    let request = json!({
        "file": job.file,
        "is_imported": is_imported,
        "is_scan": job.option("is_scan") == true,
        "reads_clock": violation.inputs.iter().any(|input| input.from.as_deref() == Some("time.time_ns()")),
        "call": violation.call,
        "feed": violation.feed,
        "exception": violation.exception,
        "path": names(&job.user_path),
        "models": names(&job.model_path),
        "memory": job.limits.memory.max(LEAST_MEMORY),
    });
    let (outcome, detail) = match workers::run(&mut command, request.to_string().as_bytes(), TIME) {
        Ok(finished) => {
            serde_json::from_slice(&finished.stdout).unwrap_or((Outcome::Inconclusive, finished.complaint()))
        }
        Err(error) => (Outcome::Inconclusive, format!("it did not start: {error}")),
    };
    Confirmation { outcome, detail, isolation }
}
