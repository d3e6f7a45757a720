//! Spreads work over threads and copies of this binary, and notices an interrupt.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

/// How long past its own `--timeout` a worker may take before it is killed.
pub const GRACE: Duration = Duration::from_secs(5);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C and SIGTERM end the work in hand instead of the process.
pub fn catch_interrupts() {
    extern "C" fn note(_: libc::c_int) {
        IS_INTERRUPTED.store(true, Ordering::Relaxed);
    }
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler only stores to an atomic.
        unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) };
    }
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub fn default_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A command that runs this same binary.
pub fn this_program() -> io::Result<Command> {
    checker::own_binary().map(Command::new)
}

/// Does `work` for each item on `count` threads, and hands each result to `receive` with its index as it arrives.
/// After an interrupt, the remaining items are left undone.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    count: usize,
    work: impl Fn(&T) -> R + Sync,
    mut receive: impl FnMut(usize, R),
) {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..count.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                while !is_interrupted() {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    sender.send((index, work(item))).expect("the receiver outlives the threads");
                }
            });
        }
        drop(sender);
        receiver.iter().for_each(|(index, result)| receive(index, result));
    });
}
