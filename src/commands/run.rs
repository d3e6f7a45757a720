//! `verify run FILE`: run a program on the evaluator, with CPython's output and exit status.

use std::io;

use clap::Args;
use irep::{Location, Reason, Terms};
use symex::{Failure, Inputs, Settings};

use crate::check::Replay;
use crate::cli::flags::Environment;
use crate::diagnostic::Diagnostic;
use crate::host::{Exception, Host};
use crate::job::Job;
use crate::output::{self, Palette, Tone, plain};
use crate::process::Exit;
use crate::program::Program;
use crate::report::{Sources, excerpt};
use crate::watchdog;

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
    job.set("live", true);
    job.set("arguments", flags.arguments);
    let limits = job.limits;
    let ending = watchdog::supervise(limits, move || Program::load(&job.file).map(|_| execute(&job)))?;
    let (exit, complaint) = match ending {
        Ok(result) => result?,
        Err(reason) => (Exit::Unknown, stopped(reason, &limits.describe(reason), &Location::default(), &flags.file)),
    };
    output::flush()?;
    output::warn(&complaint);
    Ok(exit)
}

/// Gives the exit status, and what to say on standard error.
fn execute(job: &Job) -> (Exit, String) {
    let settings =
        Settings { deadline: Some(job.limits.deadline()), step_limit: job.step_limit, ..Settings::default() };
    let mut host = Host::new(job);
    let outcome = symex::execute(&mut Terms::default(), &mut host, Inputs::Replay(Vec::new()), &settings);
    let run = Replay { inputs: Vec::new(), outcome, transcript: host.transcript };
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

fn stopped(reason: Reason, detail: &str, location: &Location, main: &str) -> String {
    let palette = Palette::for_stream(&io::stderr());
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
