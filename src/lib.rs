//! The `verify` command: its flags, its jobs and its reports. Only this crate prints or picks an exit code.

mod check;
mod cli;
mod commands;
mod cpython;
mod diagnostic;
mod host;
mod job;
mod output;
mod probe;
mod process;
mod program;
mod report;
mod trace_log;
mod watchdog;
mod workers;

use crate::cli::{Cli, Command};
use crate::diagnostic::Diagnostic;
use crate::process::Exit;

/// Runs the command line and ends the process.
pub fn main() -> ! {
    process::start();
    let cli = Cli::read();
    let wants_json = cli.wants_json;
    let exit = dispatch(cli).unwrap_or_else(|diagnostic| {
        diagnostic.print(wants_json);
        Exit::BadInput
    });
    process::exit(exit)
}

fn dispatch(cli: Cli) -> Result<Exit, Diagnostic> {
    match cli.command {
        None if cli.version => commands::version::run(),
        None => commands::verify::run(cli.verify, cli.notes),
        Some(Command::Probe(flags)) => probe::run(flags),
        Some(Command::Run(flags)) => commands::run::run(flags),
        Some(Command::Show(flags)) => commands::show::run(*flags),
        Some(Command::Scan(flags)) => commands::scan::run(*flags),
        Some(Command::ScanWorker) => commands::scan::worker::serve(),
        Some(Command::Contracts(flags)) => commands::contracts::run(*flags),
        Some(Command::Tests(flags)) => commands::tests::run(*flags),
        Some(Command::Equiv(flags)) => commands::equiv::run(*flags),
        Some(Command::Crosscheck(flags)) => commands::crosscheck::run(*flags),
        Some(Command::Merge(flags)) => commands::merge::run(flags),
        Some(Command::TraceAnalyze(flags)) => commands::trace_analyze::run(flags),
        Some(Command::Completions { shell }) => commands::completions::run(shell),
        Some(Command::Suite(flags)) => commands::suite::run(flags),
    }
}
