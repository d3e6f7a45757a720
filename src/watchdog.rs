//! Keeps `--timeout` and `--memlimit` whatever the engine or a solver is doing.
//!
//! The work runs on its own thread. When a limit passes, the caller stops waiting, reports what is known and ends
//! the process.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use irep::Reason;

use crate::diagnostic::Diagnostic;
use crate::process;

const POLL: Duration = Duration::from_millis(10);
/// Lets work that noticed its own deadline finish its report.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// In bytes of resident memory.
    pub memory: u64,
}

impl Limits {
    pub fn deadline(self) -> Instant {
        process::started() + self.time
    }

    /// Words the limit that `reason` names.
    pub fn describe(self, reason: Reason) -> String {
        match reason {
            Reason::Memory => format!("the memory limit of {} MiB ran out", self.memory >> 20),
            _ => format!("the time limit of {} s ran out", self.time.as_secs_f64()),
        }
    }
}

/// Runs `work` on a deep stack until it ends, or until the limit whose reason is returned passes.
pub fn supervise<T: Send + 'static>(
    limits: Limits,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Result<T, Reason>, Diagnostic> {
    let (sender, receiver) = mpsc::channel();
    process::spawn_deep(move || drop(sender.send(work())))?;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return Ok(Ok(result)),
            Err(RecvTimeoutError::Disconnected) => unreachable!("a panic ends the process"),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() >= limits.deadline() + GRACE {
            return Ok(Err(Reason::Timeout));
        }
        if peak_memory() > limits.memory {
            return Ok(Err(Reason::Memory));
        }
    }
}

/// As [`supervise`], for work that has no partial result: a limit that passes is an error.
pub fn finish<T: Send + 'static>(
    limits: Limits,
    work: impl FnOnce() -> Result<T, Diagnostic> + Send + 'static,
) -> Result<T, Diagnostic> {
    supervise(limits, work)?.unwrap_or_else(|reason| Err(Diagnostic::new("limit", limits.describe(reason))))
}

/// The most memory that the process has had resident, in bytes.
pub fn peak_memory() -> u64 {
    // `getrusage` would count the parent's memory from before `exec`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    peak.map_or(0, |kibibytes: u64| kibibytes << 10)
}
