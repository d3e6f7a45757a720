//! `verify equiv`: prove two functions equivalent, or show an input on which they differ.

use checker::{Budget, Entry};
use clap::Args;
use report::Diagnostic;

use super::configured::Configuration;
use crate::flags::{Analysis, Reporting};
use crate::process::Exit;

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
    configuration: Configuration,
    #[command(flatten)]
    pub reporting: Reporting,
}

fn located(text: &str) -> Result<(String, String), String> {
    let parts = text.rsplit_once(':').filter(|(file, name)| !file.is_empty() && !name.is_empty());
    parts
        .map(|(file, name)| (file.to_owned(), name.to_owned()))
        .ok_or("expected FILE:NAME, such as old.py:parse".into())
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { first, second, analysis, configuration, reporting } = flags;
    if analysis.replay {
        return Err(Diagnostic::usage("--replay confirms exceptions, so `verify equiv` does not take it"));
    }
    reporting.check()?;
    analysis.start_log()?;
    let other = format!("{}:{}", second.0, second.1);
    let mut job = analysis.job(&first.0)?;
    job.entry = Entry::Function { name: first.1.clone() };
    let configured = configuration.load(&first.0, &analysis)?;
    let budget = Budget::new(job.limits);
    let conclusion = checker::verify(&mut crate::progress::runner(), job, &budget, move |job, workspace| {
        let program = workspace.program(&first.0)?;
        let (name, other_name) = (program.resolve(&first.1)?, workspace.program(&second.0)?.resolve(&second.1)?);
        program.check_types(Some(&name), &job.types)?;
        job.entry = Entry::Equivalence { name, other_file: second.0, other_name };
        *job = configured.apply(job.clone())?;
        Ok(())
    })?;
    let mut report = conclusion.ledger.into_report();
    report.compared_with = Some(other);
    reporting.deliver(&report)
}
