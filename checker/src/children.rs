//! Runs child processes within a time limit, and leaves none behind.

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// Output past this size is dropped.
const MOST_OUTPUT: u64 = 256 << 20;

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

/// Starts a child with piped streams, in a group of its own. It dies with the thread that starts it.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    crate::system::tie_to_parent(command);
    command.spawn()
}

/// Kills what is left of a child's group, and gives the child's status.
pub fn reap(child: &mut Child) -> io::Result<ExitStatus> {
    // SAFETY: the group is the child's own, and its id is not reused before the child is waited for.
    unsafe { libc::kill(-(child.id() as libc::pid_t), libc::SIGKILL) };
    child.wait()
}

/// Runs a child to its end, or for `limit`, or until `is_interrupted` holds.
pub fn run(command: &mut Command, input: &[u8], limit: Duration, is_interrupted: fn() -> bool) -> io::Result<Finished> {
    let started = Instant::now();
    let mut child = spawn(command)?;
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
        let has_ended = stdout.is_some() && has_ended_by(child.id(), started + limit, is_interrupted);
        let status = Some(reap(&mut child)?).filter(|_| has_ended);
        let stderr = String::from_utf8_lossy(&complaints.join().unwrap_or_default()).into_owned();
        Ok(Finished { status, stdout: stdout.unwrap_or_default(), stderr, time: started.elapsed() })
    })
}

/// Waits for a child that has closed its output, without reaping it.
pub fn has_ended_by(child: u32, deadline: Instant, is_interrupted: fn() -> bool) -> bool {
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

pub fn drain(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // What was read before an error is all there is.
    let _ = stream.take(MOST_OUTPUT).read_to_end(&mut bytes);
    bytes
}
