//! Runs jobs in child processes, so that a crash or a stuck solver costs one result.

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// How long past its own `--timeout` a worker may take before it is killed.
pub const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(20);
/// Output past this size is dropped.
const MOST_OUTPUT: u64 = 256 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How a child ended.
pub struct Finished {
    /// `None` when it was killed for taking too long, or after an interrupt.
    pub status: Option<ExitStatus>,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub time: Duration,
}

impl Finished {
    /// Says what went wrong with a child that left no result.
    pub fn complaint(&self) -> String {
        let said = self.stderr.lines().next().unwrap_or_default();
        match self.status {
            None => "it ran past its time limit and was stopped".to_owned(),
            Some(status) => match (status.code(), status.signal()) {
                (Some(code), _) => format!("exit {code}: {said}"),
                (_, signal) => format!("signal {}: {said}", signal.unwrap_or_default()),
            },
        }
    }
}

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
    // Unlike the binary's path, this link still works if the file is replaced meanwhile.
    let link = std::path::Path::new("/proc/self/exe");
    Ok(if link.exists() { Command::new(link) } else { Command::new(std::env::current_exe()?) })
}

/// Runs a child to its end, or for `limit`. It dies with this process, and so is never left behind.
pub fn run(command: &mut Command, input: &[u8], limit: Duration) -> io::Result<Finished> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    // SAFETY: `prctl` is safe to call between `fork` and `exec`.
    #[cfg(target_os = "linux")]
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
    let started = Instant::now();
    let mut child = command.spawn()?;
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move || stdin.write_all(input));
        let complaints = scope.spawn(move || drain(stderr));
        scope.spawn(move || sender.send(drain(stdout)));
        let stdout = loop {
            match receiver.recv_timeout(POLL) {
                Ok(stdout) => break Some(stdout),
                Err(_) if started.elapsed() > limit || is_interrupted() => break None,
                Err(_) => {}
            }
        };
        let has_ended = stdout.is_some() && has_ended_by(child.id(), started + limit);
        // SAFETY: the group is the child's own, and its id is not reused before the child is waited for.
        unsafe { libc::kill(-(child.id() as libc::pid_t), libc::SIGKILL) };
        let status = Some(child.wait()?).filter(|_| has_ended);
        let stderr = String::from_utf8_lossy(&complaints.join().unwrap_or_default()).into_owned();
        Ok(Finished { status, stdout: stdout.unwrap_or_default(), stderr, time: started.elapsed() })
    })
}

/// Waits for a child that has closed its output, without reaping it.
fn has_ended_by(child: u32, deadline: Instant) -> bool {
    loop {
        // SAFETY: `info` is plain data that `waitid` fills in.
        let has_ended = unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, child, &mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT) != 0
                || info.si_pid() != 0
        };
        if has_ended || Instant::now() > deadline || is_interrupted() {
            return has_ended;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn drain(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // What was read before an error is all there is.
    let _ = stream.take(MOST_OUTPUT).read_to_end(&mut bytes);
    bytes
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
