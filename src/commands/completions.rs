//! `verify completions SHELL`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::diagnostic::Diagnostic;
use crate::output;
use crate::process::Exit;

pub fn run(shell: Shell) -> Result<Exit, Diagnostic> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "verify", &mut script);
    output::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Success)
}
