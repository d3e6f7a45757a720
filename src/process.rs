//! How the process starts and ends: exit codes and panics.

use report::{Diagnostic, Verdict, plain};

use crate::output;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success,
    Failure,
    BadInput,
    Unknown,
    Bug,
    Interrupted,
    /// The status of a program under `verify run`.
    Program(u8),
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Successful => Self::Success,
            Verdict::Unknown => Self::Unknown,
            Verdict::Failed => Self::Failure,
        }
    }
}

impl Exit {
    pub fn code(self) -> i32 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::BadInput => 2,
            Self::Unknown => 3,
            Self::Bug => 70,
            Self::Interrupted => 130,
            Self::Program(status) => status.into(),
        }
    }
}

/// Turns a panic on any thread into exit 70.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {}:{}", at.file(), at.line())).unwrap_or_default();
        let what = plain(panic.payload_as_str().unwrap_or("a broken invariant"));
        output::warn(&format!(
            "internal error: {what}{place}\nThis is a bug in verify {}. Please report it, with the command and the \
             program that caused it.\n",
            env!("CARGO_PKG_VERSION")
        ));
        // A scan quotes the first line of a worker that has crashed.
        let backtrace = std::backtrace::Backtrace::capture();
        if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
            output::warn(&backtrace.to_string());
        }
        smt::exit(Exit::Bug.code())
    }));
}

/// Flushes the output and leaves without running destructors, which would only waste time or race with a solver.
pub fn exit(exit: Exit) -> ! {
    match output::flush() {
        Ok(()) => smt::exit(exit.code()),
        Err(diagnostic) => fail(&diagnostic),
    }
}

/// Ends the process from where an error cannot be returned.
pub fn fail(diagnostic: &Diagnostic) -> ! {
    output::complain(diagnostic, false);
    smt::exit(Exit::BadInput.code())
}
