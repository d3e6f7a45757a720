//! Runs solvers on threads of their own, so that they can race, and so that one which ignores an interrupt delays nobody.

mod bitwuzla;
mod z3;
mod z3_library;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use num_bigint::BigInt;

pub use self::z3_library::locate as z3_library;
use crate::Solver;
use crate::formula::Formula;

/// Both solvers recurse on deep terms. Untouched pages cost nothing, but a limit on address space may refuse them.
const STACK_SIZES: [usize; 3] = [512 << 20, 128 << 20, 16 << 20];
const STOPPING_TIME: Duration = Duration::from_millis(100);

pub(crate) enum Outcome {
    /// The values of the formula's outputs: 0 or 1 for a boolean, unsigned for a bit-vector, and for a real the bits
    /// of the nearest float.
    Sat(Vec<BigInt>),
    Unsat,
    /// Unsat, with just the switches at these positions on.
    Core(Vec<usize>),
    Unknown(String),
}

pub(crate) fn version(solver: Solver) -> Result<String, String> {
    match solver {
        Solver::Bitwuzla => Ok(bitwuzla::version()),
        Solver::Z3 => z3::version(),
    }
}

/// What a running solver shares with whoever may stop it.
#[derive(Default)]
struct Control {
    cancelled: AtomicBool,
    z3: z3::Interrupter,
}

impl Control {
    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// A solver at work. Dropping this stops it.
pub(crate) struct Job(Arc<Control>);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Ordering::SeqCst);
        z3::interrupt(&self.0);
    }
}

struct Request {
    formula: Arc<Formula>,
    control: Arc<Control>,
    report: Box<dyn FnOnce(Outcome) + Send>,
}

/// Threads that wait for work. They are kept because a thread's first Z3 query pays for a context.
static IDLE: Mutex<Vec<(Solver, Sender<Request>)>> = Mutex::new(Vec::new());

/// How many requests have been started and not yet answered.
static WORKING: AtomicUsize = AtomicUsize::new(0);

/// Whether a solver is still at work a moment after its job has stopped it. Only ending the process frees its core.
pub fn is_busy() -> bool {
    let is_working = || WORKING.load(Ordering::SeqCst) > 0;
    let started = Instant::now();
    while is_working() && started.elapsed() < STOPPING_TIME {
        std::thread::sleep(Duration::from_micros(200));
    }
    is_working()
}

/// Starts solving. `report` is called once, from another thread.
pub(crate) fn start(solver: Solver, formula: Arc<Formula>, report: impl FnOnce(Outcome) + Send + 'static) -> Job {
    let control = Arc::new(Control::default());
    WORKING.fetch_add(1, Ordering::SeqCst);
    let report = Box::new(|outcome| {
        WORKING.fetch_sub(1, Ordering::SeqCst);
        report(outcome);
    });
    let request = Request { formula, control: control.clone(), report };
    let idle = {
        let mut idle = IDLE.lock().expect("the lock is never held across a panic");
        idle.iter().position(|worker| worker.0 == solver).map(|index| idle.swap_remove(index).1)
    };
    match idle.or_else(|| STACK_SIZES.into_iter().find_map(|size| spawn_worker(solver, size))) {
        Some(worker) => worker.send(request).expect("a worker waits for requests as long as the process runs"),
        None => (request.report)(Outcome::Unknown("it could not start a thread; see the limits in `ulimit -a`".into())),
    }
    Job(control)
}

fn spawn_worker(solver: Solver, stack_size: usize) -> Option<Sender<Request>> {
    let (sender, requests) = channel::<Request>();
    let own = sender.clone();
    let work = move || {
        for Request { formula, control, report } in requests {
            let solve = || match solver {
                Solver::Bitwuzla => bitwuzla::solve(&formula, &control),
                Solver::Z3 => z3::solve(&formula, &control),
            };
            let outcome =
                catch_unwind(AssertUnwindSafe(solve)).unwrap_or_else(|_| Outcome::Unknown("it failed".into()));
            IDLE.lock().expect("the lock is never held across a panic").push((solver, own.clone()));
            report(outcome);
        }
    };
    std::thread::Builder::new().name(solver.name().into()).stack_size(stack_size).spawn(work).ok().map(|_| sender)
}
