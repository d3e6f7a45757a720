//! Keeps a budget whatever the engine or a solver is doing.
//!
//! Work runs on a thread that has a deep stack and keeps the workspace. When a limit passes, the caller stops waiting
//! and the thread is abandoned. It may go on using memory and a core, so a process should end soon after that.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::Builder;
use std::time::Duration;

use irep::Reason;
use report::Diagnostic;

use crate::{Budget, Workspace, system};

const POLL: Duration = Duration::from_millis(10);
/// Lets work that noticed its own deadline finish its report.
const GRACE: Duration = Duration::from_millis(200);
/// Tried in order, since a limit on address space may refuse the first. Only the pages in use cost memory.
const STACK_SIZES: [usize; 3] = [1 << 30, 1 << 28, 1 << 26];

type Work = Box<dyn FnOnce(&mut Workspace) + Send>;

type Watcher = Box<dyn FnMut(Option<&Budget>)>;

#[derive(Default)]
pub struct Runner {
    thread: Option<Sender<Work>>,
    has_abandoned: bool,
    watcher: Option<Watcher>,
}

impl Runner {
    /// `watcher` is shown the budget again and again while work goes on, and `None` when it has ended.
    pub fn watched_by(watcher: impl FnMut(Option<&Budget>) + 'static) -> Self {
        Self { watcher: Some(Box::new(watcher)), ..Self::default() }
    }

    /// Runs `work` until it ends, or until the limit whose reason is returned passes.
    pub fn supervise<T: Send + 'static>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut Workspace) -> T + Send + 'static,
    ) -> Result<Result<T, Reason>, Diagnostic> {
        let thread = self.thread.take().map_or_else(spawn, Ok)?;
        let (sender, receiver) = mpsc::channel();
        thread.send(Box::new(move |workspace| drop(sender.send(work(workspace))))).expect("the thread waits for work");
        let ending = loop {
            match receiver.recv_timeout(POLL) {
                Ok(result) => break Ok(result),
                Err(RecvTimeoutError::Disconnected) => panic!("the thread of a job has panicked"),
                Err(RecvTimeoutError::Timeout) => self.watcher.iter_mut().for_each(|watch| watch(Some(budget))),
            }
            if budget.is_cancelled() || budget.spent() >= budget.limits.time + GRACE {
                break Err(Reason::Timeout);
            }
            if system::resident_memory() > budget.limits.memory {
                break Err(Reason::Memory);
            }
        };
        self.watcher.iter_mut().for_each(|watch| watch(None));
        self.has_abandoned |= ending.is_err();
        self.thread = ending.is_ok().then_some(thread);
        Ok(ending)
    }

    /// As [`Self::supervise`], for work that has no partial result: a limit that passes is an error.
    pub fn finish<T: Send + 'static>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut Workspace) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Result<T, Diagnostic> {
        self.supervise(budget, work)?
            .unwrap_or_else(|reason| Err(Diagnostic::new("limit", budget.limits.describe(reason))))
    }

    /// Whether some work may still be running.
    pub fn has_abandoned(&self) -> bool {
        self.has_abandoned
    }
}

fn spawn() -> Result<Sender<Work>, Diagnostic> {
    // The solvers need address space too.
    let room = system::address_space().map_or(usize::MAX, |limit| limit / 4);
    for size in STACK_SIZES.map(|size| size.min(room)) {
        let (sender, receiver) = mpsc::channel::<Work>();
        let serve = move || {
            let mut workspace = Workspace::default();
            receiver.into_iter().for_each(|work| work(&mut workspace));
            // Its modules are cycles that nothing frees, and visiting them would only delay the process's end.
            std::mem::forget(workspace);
        };
        if Builder::new().stack_size(size).spawn(serve).is_ok() {
            return Ok(sender);
        }
    }
    Err(Diagnostic::new("system", "cannot start a thread").with_help("raise the limits that `ulimit -a` shows"))
}
