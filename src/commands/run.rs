//! `verify run FILE`: run a program on the evaluator, with CPython's output and exit status.

use std::io::{self, BufRead, IsTerminal};
use std::time::{Duration, Instant, SystemTime};

use checker::{Budget, Entry, Job, Replay, Runner, Workspace};
use clap::Args;
use irep::{Location, Reason};
use report::{Diagnostic, Sources, Tone, excerpt, plain};
use serde_json::Value;
use symex::host::{Console, Exception, Stream};
use symex::{Failure, Inputs, Settings};

use crate::flags::Environment;
use crate::output;
use crate::process::{self, Exit};

/// A traceback shows this many frames in a row from one line, as CPython's does.
const MOST_REPEATS: usize = 3;

#[derive(Args, Debug)]
pub struct Flags {
    /// The Python program
    file: String,
    /// What the program finds in sys.argv. Put `--` before any that starts with a dash
    arguments: Vec<String>,
    #[command(flatten)]
    environment: Environment,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let mut job = flags.environment.job(&flags.file)?;
    job.step_limit = flags.environment.step_limit.unwrap_or(u64::MAX);
    job.entry = Entry::Live { arguments: flags.arguments };
    let (limits, budget) = (job.limits, Budget::new(job.limits));
    let deadline = budget.deadline();
    let ending = Runner::default().supervise(&budget, move |workspace| {
        workspace.program(&job.file).map(|_| execute(&job, deadline, workspace))
    })?;
    let (exit, complaint) = match ending {
        Ok(result) => result?,
        Err(reason) => (Exit::Unknown, stopped(reason, &limits.describe(reason), &Location::default(), &flags.file)),
    };
    output::flush()?;
    output::warn(&complaint);
    Ok(exit)
}

/// Gives the exit status, and what to say on standard error.
fn execute(job: &Job, deadline: Instant, workspace: &mut Workspace) -> (Exit, String) {
    let settings = Settings { deadline: Some(deadline), step_limit: job.step_limit, ..Settings::default() };
    workspace.console =
        Some(Box::new(Terminal { started: Instant::now(), is_interactive: io::stdout().is_terminal() }));
    let (outcome, transcript) = workspace.execute(job, Inputs::Replay(Vec::new()), &settings);
    let run = Replay { inputs: Vec::new(), outcome, transcript };
    if let Some(failure) = &run.outcome.failure {
        let exception = run.transcript.exception.unwrap_or_default();
        return match exception.status {
            Some(status) => (Exit::Program(status), String::new()),
            None if exception.classes.iter().any(|class| class == "SystemExit") => {
                (Exit::Program(1), exception.message + "\n")
            }
            None if failure.class == "KeyboardInterrupt" => {
                (Exit::Interrupted, traceback(failure, &exception, &job.file))
            }
            None => (Exit::Program(1), traceback(failure, &exception, &job.file)),
        };
    }
    match run.cut() {
        Some((reason, detail, location)) => (Exit::Unknown, stopped(reason, &detail, &location, &job.file)),
        None => (Exit::Success, String::new()),
    }
}

/// The process's own streams and clock.
struct Terminal {
    started: Instant,
    is_interactive: bool,
}

impl checker::Console for Terminal {
    fn serve(&mut self, request: Console) -> Value {
        self.try_serve(request).unwrap_or_else(|diagnostic| process::fail(&diagnostic))
    }
}

impl Terminal {
    fn try_serve(&self, request: Console) -> Result<Value, Diagnostic> {
        match request {
            Console::Clock { is_wall } => {
                let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                return Ok((if is_wall { wall } else { self.started.elapsed() }.as_nanos() as u64).into());
            }
            Console::IsInUtc => return Ok(is_in_utc().into()),
            Console::Write { stream: Stream::Stdout, text } => {
                output::print(&text)?;
                if self.is_interactive && text.contains('\n') {
                    output::flush()?;
                }
            }
            Console::Write { stream: Stream::Stderr, text } => output::flush().map(|()| output::warn(&text))?,
            Console::Sleep { seconds } => {
                output::flush()?;
                std::thread::sleep(Duration::try_from_secs_f64(seconds).unwrap_or_default());
            }
            Console::ReadLine => {
                output::flush()?;
                let mut line = Vec::new();
                // An unreadable input has ended, as far as the program can tell.
                let _ = io::stdin().lock().read_until(b'\n', &mut line);
                return Ok(String::from_utf8_lossy(&line).into());
            }
        }
        Ok(Value::Null)
    }
}

fn stopped(reason: Reason, detail: &str, location: &Location, main: &str) -> String {
    let palette = output::palette_for(&io::stderr());
    let mut text = format!("{}: {}\n", palette.paint(Tone::Doubtful, reason.name()), plain(detail));
    if location.line > 0 {
        text += &excerpt(&Sources::new(main).place(location), Tone::Doubtful, palette);
    }
    text
}

fn traceback(failure: &Failure, exception: &Exception, main: &str) -> String {
    let mut sources = Sources::new(main);
    let mut text = "Traceback (most recent call last):\n".to_owned();
    for frames in failure.stack.chunk_by(|a, b| a == b) {
        let place = sources.place(&frames[0]);
        let function = place.function.rsplit('.').next().unwrap_or_default();
        let frame = format!("  File \"{}\", line {}, in {function}\n", plain(&place.file), place.line);
        text += &format!("{frame}    {}\n", plain(place.source.trim())).repeat(frames.len().min(MOST_REPEATS));
        if frames.len() > MOST_REPEATS {
            text += &format!("  [Previous line repeated {} more times]\n", frames.len() - MOST_REPEATS);
        }
    }
    text += if exception.name.is_empty() { &failure.class } else { &exception.name };
    if !exception.message.is_empty() {
        text += &format!(": {}", exception.message);
    }
    exception.notes.iter().fold(text + "\n", |text, note| text + note + "\n")
}

/// Whether the local zone is called UTC and has no offset, in the winter and the summer of years far apart.
fn is_in_utc() -> bool {
    const HALF_YEAR: libc::time_t = 182 * 24 * 3600;
    (-140..140).all(|halves| {
        // SAFETY: zeros are a valid `tm`, and a call that succeeds points its zone at a string that C keeps.
        unsafe {
            let mut local: libc::tm = std::mem::zeroed();
            !libc::localtime_r(&(halves * HALF_YEAR), &raw mut local).is_null()
                && local.tm_gmtoff == 0
                && std::ffi::CStr::from_ptr(local.tm_zone) == c"UTC"
        }
    })
}
