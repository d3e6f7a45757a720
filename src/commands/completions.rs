//! `verify completions SHELL`.

use clap::Command;
use clap_complete::Shell;
use report::Diagnostic;

use crate::output;
use crate::process::Exit;

pub fn run(shell: Shell, mut command: Command) -> Result<Exit, Diagnostic> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "verify", &mut script);
    output::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Success)
}
