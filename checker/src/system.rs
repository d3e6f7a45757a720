//! What is particular to Linux.
#![allow(clippy::disallowed_methods, reason = "this is about the process, not the program")]

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The memory that the process has resident, in bytes.
pub fn resident_memory() -> u64 {
    status("VmRSS:")
}

/// The most that it has had. `getrusage` would count the parent's memory from before `exec`.
pub(crate) fn peak_memory() -> u64 {
    status("VmHWM:")
}

/// A path to the running binary.
pub fn own_binary() -> io::Result<PathBuf> {
    // Unlike the binary's own path, this link still works if the file is replaced meanwhile.
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.to_owned()) } else { std::env::current_exe() }
}

/// What `ulimit -v` allows, in bytes.
pub(crate) fn address_space() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `getrlimit` only fills in the struct.
    let is_known = unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) } == 0;
    (is_known && limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as usize)
}

fn status(key: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let size = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok());
    size.map_or(0, |kibibytes: u64| kibibytes << 10)
}

/// Makes a child die with the thread that starts it, so that it is never left behind.
pub(crate) fn tie_to_parent(command: &mut Command) {
    // SAFETY: `prctl` is safe to call between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
}

/// A command that runs a program under bubblewrap, with no network and a read-only file system.
pub(crate) fn sandboxed(program: &Path) -> Command {
    let mut command = Command::new("bwrap");
    command.args(["--ro-bind", "/", "/", "--dev", "/dev", "--unshare-all", "--die-with-parent", "--new-session", "--"]);
    command.arg(program);
    command
}
