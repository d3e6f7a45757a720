//! The `verify` command: its flags, its jobs and its reports. Only this crate prints or picks an exit code.
//!
//! Its layers are, from the top: `cli`, `commands`, `flags`, `pool`, `workers`, `process` and `output`. Each uses only
//! those below it, which `tests/test_layers.py` checks.

mod cli;
mod commands;
mod flags;
mod output;
mod pool;
mod process;
mod progress;
mod workers;

use clap::CommandFactory;
use report::Diagnostic;

use crate::cli::{Cli, Command};
use crate::process::Exit;

/// Runs the command line and ends the process.
pub fn main() -> ! {
    process::start();
    let cli = Cli::read();
    let wants_json = cli.wants_json;
    let exit = dispatch(cli).unwrap_or_else(|diagnostic| {
        output::complain(&diagnostic, wants_json);
        Exit::BadInput
    });
    process::exit(exit)
}

fn dispatch(cli: Cli) -> Result<Exit, Diagnostic> {
    match cli.command {
        None if cli.version => commands::version::run(),
        None => commands::verify::run(cli.verify),
        Some(Command::Probe(flags)) => commands::probe::run(flags),
        Some(Command::Run(flags)) => commands::run::run(flags),
        Some(Command::Show(flags)) => commands::show::run(*flags),
        Some(Command::Scan(flags)) => commands::scan::run(*flags),
        Some(Command::ScanWorker) => pool::serve(),
        Some(Command::Server(flags)) => commands::server::run(*flags),
        Some(Command::Contracts(flags)) => commands::contracts::run(*flags),
        Some(Command::Tests(flags)) => commands::tests::run(*flags),
        Some(Command::Equiv(flags)) => commands::equiv::run(*flags),
        Some(Command::Crosscheck(flags)) => commands::crosscheck::run(*flags),
        Some(Command::Merge(flags)) => commands::merge::run(flags),
        Some(Command::TraceAnalyze(flags)) => commands::trace_analyze::run(flags),
        Some(Command::Completions { shell }) => commands::completions::run(shell, Cli::command()),
        Some(Command::Suite(flags)) => commands::suite::run(flags),
    }
}
