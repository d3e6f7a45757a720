//! The command line. Each command declares its own flags, and shares those of [`crate::flags`].

mod esbmc;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use crate::commands;
use crate::output;
use crate::process::{self, Exit};
use report::{Diagnostic, plain};

const EXAMPLES: &str = "\
Examples:
  verify prog.py                            Prove a program, or show the input that breaks it
  verify prog.py:f --unwind 10              Do the same for one function, on every input
  verify scan src/                          Verify every function in a folder

Exit status: 0 SUCCESSFUL, 1 FAILED, 2 bad input, 3 UNKNOWN, 70 a bug in verify.";

/// A bounded model checker for Python: proves a program, or shows the input that breaks it.
#[derive(Debug, Parser)]
#[command(name = "verify", after_help = EXAMPLES, max_term_width = 120)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print the versions of verify and its solvers
    #[arg(short = 'V', long)]
    pub version: bool,
    #[command(flatten)]
    pub verify: commands::verify::Flags,
    /// Whether the reader of standard output expects JSON, even for a diagnostic.
    #[arg(skip)]
    pub wants_json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Run a program on the built-in evaluator, with CPython's output and exit status
    Run(commands::run::Flags),
    /// Print one stage of the pipeline
    Show(Box<commands::show::Flags>),
    /// Verify every function in files and folders
    Scan(Box<commands::scan::Flags>),
    #[command(hide = true)]
    ScanWorker,
    /// Run a language server on standard input and output
    Server(Box<commands::server::Flags>),
    /// Verify functions against their contracts
    Contracts(Box<commands::contracts::Flags>),
    /// Write a pytest file that covers every reachable branch
    Tests(Box<commands::tests::Flags>),
    /// Prove two functions equivalent, or show where they differ
    Equiv(Box<commands::equiv::Flags>),
    /// Compare the verdict with KLEE's
    Crosscheck(Box<commands::crosscheck::Flags>),
    /// Combine the JSON reports of a scan's shards
    Merge(commands::merge::Flags),
    /// Filter or summarise a log written by --trace-log
    TraceAnalyze(commands::trace_analyze::Flags),
    /// Run labelled programs against their expected verdicts, with timings
    Suite(commands::suite::Flags),
    /// Print a script that completes verify's commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Serve the differential tests
    #[command(hide = true)]
    Probe(commands::probe::Flags),
}

impl Cli {
    /// Parses the process's arguments. Help and bad flags end the process.
    pub fn read() -> Self {
        let (arguments, notes) = esbmc::set_aside(std::env::args_os().collect());
        let wants_json = asks_for_json(&arguments);
        match Self::try_parse_from(arguments) {
            Ok(cli) => Self { wants_json, ..cli }.with_notes(notes),
            Err(error) => process::exit(explain(&error, wants_json).unwrap_or_else(|failed| process::fail(&failed))),
        }
    }

    /// Puts notes on the flags in the command's report, or on standard error if it makes none.
    fn with_notes(mut self, notes: Vec<String>) -> Self {
        match &mut self.command {
            None => self.verify.reporting.notes = notes,
            Some(Command::Scan(flags)) => flags.reporting.notes = notes,
            Some(Command::Contracts(flags)) => flags.reporting.notes = notes,
            Some(Command::Equiv(flags)) => flags.reporting.notes = notes,
            Some(_) => notes.iter().for_each(|note| output::warn(&format!("note: {}\n", plain(note)))),
        }
        self
    }
}

fn asks_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().any(|argument| argument == "--format=json")
        || arguments.windows(2).any(|pair| pair[0] == "--format" && pair[1] == "json")
}

fn explain(error: &clap::Error, wants_json: bool) -> Result<Exit, Diagnostic> {
    let text: String = error.to_string().lines().map(|line| plain(line) + "\n").collect();
    if !error.use_stderr() {
        return output::print(&text).map(|()| Exit::Success);
    }
    if wants_json {
        let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
        output::complain(&Diagnostic::usage(message), true);
    } else {
        output::warn(&text);
    }
    Ok(Exit::BadInput)
}
