//! Writes to the standard streams and to files. A closed pipe or a full disk is a diagnostic.

use std::fs::Permissions;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use report::{Diagnostic, Palette, describe_io, folder_of};

const BUFFER_SIZE: usize = 8192;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<u8>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes to standard output, through a buffer.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    let is_full = {
        let mut pending = pending();
        pending.extend_from_slice(text.as_bytes());
        pending.len() >= BUFFER_SIZE
    };
    if is_full { flush() } else { Ok(()) }
}

pub fn flush() -> Result<(), Diagnostic> {
    let bytes = std::mem::take(&mut *pending());
    if bytes.is_empty() {
        return Ok(());
    }
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(&bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Diagnostic::new("write", format!("cannot write the output: {}", describe_io(&error))))
}

/// Writes to standard error. There is nowhere left to report a failure of that.
pub fn warn(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints bad input to standard error and, for a reader that expects JSON, to standard output too.
pub fn complain(diagnostic: &Diagnostic, as_json_too: bool) {
    warn(&diagnostic.render(palette_for(&io::stderr())));
    if as_json_too {
        // The message above has been given whether or not this one can be.
        let _ = print(&diagnostic.to_json());
    }
}

pub fn palette_for(stream: &impl IsTerminal) -> Palette {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    Palette { is_coloured: stream.is_terminal() && !is_refused }
}

/// Writes to `path` if there is one, and otherwise to standard output.
pub fn deliver(path: Option<&Path>, text: &str) -> Result<(), Diagnostic> {
    match path {
        Some(path) => write_file(path, text),
        None => print(text),
    }
}

/// Replaces a file atomically: a reader sees the old contents or the new, never a part.
pub fn write_file(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        let existing = std::fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            // Renaming would replace the device or the pipe itself.
            return std::fs::write(path, text);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mode = existing.map_or(Permissions::from_mode(0o666), |found| found.permissions());
        let mut file = tempfile::Builder::new().prefix(".verify").permissions(mode).tempfile_in(folder_of(&target))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Diagnostic::io("write", path, &error))
}

/// Refuses a destination before the analysis whose result would be lost.
pub fn check_destination(path: &Path) -> Result<(), Diagnostic> {
    if path.is_dir() {
        return Err(Diagnostic::io("write", path, &io::ErrorKind::IsADirectory.into()));
    }
    std::fs::read_dir(folder_of(path)).map(drop).map_err(|error| Diagnostic::io("write", path, &error))
}
