//! `verify contracts`: verify each function of a file against its contract.

use checker::{Budget, Definition, Entry, Job, Runner};
use clap::{Args, value_parser};
use report::{Diagnostic, Survey};

use crate::flags::{Analysis, Reporting};
use crate::process::Exit;
use crate::{pool, workers};

#[derive(Args, Debug)]
#[group(id = "contracts")]
pub struct Flags {
    /// The Python file
    file: String,
    /// Verify only this function, or Class.method
    #[arg(short, long, value_name = "NAME")]
    function: Vec<String>,
    /// Verify this many functions at a time [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    analysis: Analysis,
    #[command(flatten)]
    pub reporting: Reporting,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, jobs, analysis, reporting } = flags;
    reporting.check()?;
    analysis.start_log()?;
    let mut job = analysis.job(&file)?;
    job.checks.reads_contracts = true;
    let (is_chosen, request) = (!function.is_empty(), job.clone());
    let names = Runner::default().finish(&Budget::new(job.limits), move |workspace| {
        let program = workspace.program(&request.file)?;
        // A class stands for its constructor where that is not written out.
        let lacks_constructor = |class: &Definition| program.definition(&format!("{}.__init__", class.name)).is_none();
        program.select(&function, &request.types, |found| found.is_function() || lacks_constructor(found))
    })?;

    let entry = |name| if is_chosen { Entry::Function { name } } else { Entry::Contracted { name } };
    let all: Vec<Job> = names.into_iter().map(|name| Job { entry: entry(name), ..job.clone() }).collect();
    let conclusions = pool::verify(&all, jobs.map_or_else(workers::default_count, usize::from), |_| {});
    let mut results = Vec::new();
    for conclusion in conclusions.into_iter().filter(|conclusion| !conclusion.lacks_contract) {
        if let Some(malformed) = conclusion.malformed {
            return Err(Diagnostic::new("contract", malformed.detail).at(malformed.place));
        }
        results.push(conclusion.ledger.into_report());
    }
    if results.is_empty() {
        let diagnostic = Diagnostic::new("contract", format!("{file} has no contracts"));
        return Err(diagnostic.with_help("`verify scan` verifies functions that have none"));
    }
    reporting.deliver_survey(&Survey::new(results))
}
