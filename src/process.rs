//! How the process starts and ends: exit codes, panics and the large stack that the evaluator needs.

use std::sync::OnceLock;
use std::sync::mpsc;
use std::thread::{Builder, JoinHandle};
use std::time::Instant;

use crate::diagnostic::Diagnostic;
use crate::output;

/// Tried in order, since a limit on address space may refuse the first. Only the pages in use cost memory.
const STACK_SIZES: [usize; 3] = [1 << 30, 1 << 28, 1 << 26];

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

/// The moment from which `--timeout` counts.
pub fn started() -> Instant {
    static STARTED: OnceLock<Instant> = OnceLock::new();
    *STARTED.get_or_init(Instant::now)
}

/// Starts the clock, and turns a panic on any thread into exit 70.
pub fn start() {
    started();
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|at| format!(" at {}:{}", at.file(), at.line())).unwrap_or_default();
        let what = output::plain(panic.payload_as_str().unwrap_or("a broken invariant"));
        let backtrace = std::backtrace::Backtrace::capture();
        if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
            output::warn(&backtrace.to_string());
        }
        output::warn(&format!(
            "internal error: {what}{place}\nThis is a bug in verify {}. Please report it, with the command and the \
             program that caused it.\n",
            env!("CARGO_PKG_VERSION")
        ));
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
    diagnostic.print(false);
    smt::exit(Exit::BadInput.code())
}

/// Starts a thread with a stack deep enough for the parser and the evaluator.
pub fn spawn_deep(work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Diagnostic> {
    for size in STACK_SIZES {
        let (sender, receiver) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let run = move || receiver.into_iter().take(1).for_each(|work| work());
        if let Ok(thread) = Builder::new().stack_size(size).spawn(run) {
            sender.send(Box::new(work)).expect("the thread waits for its work");
            return Ok(thread);
        }
    }
    Err(Diagnostic::new("system", "cannot start a thread").with_help("raise the limits that `ulimit -a` shows"))
}
