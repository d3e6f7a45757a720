//! `verify equiv`: prove two functions equivalent, or show an input on which they differ.

use clap::Args;
use serde_json::json;

use crate::cli::flags::{Analysis, Reporting};
use crate::diagnostic::Diagnostic;
use crate::process::Exit;
use crate::program::Program;
use crate::{check, trace_log};

#[derive(Args, Debug)]
#[group(id = "equiv")]
pub struct Flags {
    /// The first function. Its annotations give the inputs
    #[arg(value_name = "FILE:NAME", value_parser = located)]
    first: (String, String),
    /// The second function
    #[arg(value_name = "FILE:NAME", value_parser = located)]
    second: (String, String),
    #[command(flatten)]
    analysis: Analysis,
    #[command(flatten)]
    reporting: Reporting,
}

fn located(text: &str) -> Result<(String, String), String> {
    let parts = text.rsplit_once(':').filter(|(file, name)| !file.is_empty() && !name.is_empty());
    parts
        .map(|(file, name)| (file.to_owned(), name.to_owned()))
        .ok_or("expected FILE:NAME, such as old.py:parse".into())
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { first, second, analysis, reporting } = flags;
    if analysis.replay {
        return Err(Diagnostic::usage("--replay confirms exceptions, so `verify equiv` does not take it"));
    }
    reporting.check()?;
    analysis.trace_log.as_deref().map_or(Ok(()), trace_log::create)?;
    let other = format!("{}:{}", second.0, second.1);
    let mut job = analysis.job(&first.0)?;
    job.call("equivalence", &first.1);
    job.user_path.extend(std::path::absolute(crate::output::folder_of(second.0.as_ref())));
    let mut report = check::verify(job, move |job| {
        let program = Program::load(&first.0)?;
        let (name, other_name) = (program.resolve(&first.1)?, Program::load(&second.0)?.resolve(&second.1)?);
        program.check_types(Some(&name), &analysis.args)?;
        job.call("equivalence", &name);
        job.set("functions", json!([[first.0, name], [second.0, other_name]]));
        Ok(program)
    })?;
    report.compared_with = Some(other);
    report.deliver(&reporting)
}
