//! `verify contracts`: verify each function of a file against its contract.

use checker::contracts::Plan;
use checker::{Budget, Conclusion, Entry, Job, Ledger, Runner};
use clap::{Args, value_parser};
use report::{Diagnostic, Place, Survey, Unchecked, Verdict};

use super::configured::Configuration;
use crate::flags::{Analysis, Reporting, subject};
use crate::pool::Pool;
use crate::process::Exit;
use crate::workers;

#[derive(Args, Debug)]
#[group(id = "contracts")]
pub struct Flags {
    /// The Python file, or FILE:NAME for one function of it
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
    configuration: Configuration,
    #[command(flatten)]
    pub reporting: Reporting,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let Flags { file, function, jobs, analysis, configuration, reporting } = flags;
    let (file, function) = subject::resolve(file, function)?;
    reporting.check()?;
    analysis.start_log()?;
    let mut job = analysis.job(&file)?;
    job.checks.reads_contracts = true;
    let pool = Pool::new(jobs.map_or_else(workers::default_count, usize::from));
    let is_chosen = !function.is_empty();
    let configured = configuration.load(&file, &analysis)?;
    let job_for = |entry| configured.apply(Job { entry, ..job.clone() });
    let census = job_for(Entry::Census)?;
    let census = (!is_chosen).then(|| pool.verify(&[census], |_, _| {}).remove(0));
    let (request, found) = (job.clone(), census.as_ref().map(|conclusion| conclusion.census.clone()));
    let mut plan = Runner::default().finish(&Budget::new(job.limits), move |workspace| {
        let program = workspace.program(&request.file)?;
        let names = program.select(&function, &request.types, |_| false)?;
        Ok(found.map_or(Plan { names, ..Plan::default() }, |census| Plan::new(&program, &census)))
    })?;

    let entry = |name| if is_chosen { Entry::Function { name } } else { Entry::Contracted { name } };
    let all: Vec<Job> = plan.names.into_iter().map(|name| job_for(entry(name))).collect::<Result<_, _>>()?;
    let mut conclusions = pool.verify(&all, |_, _| {});
    conclusions.retain(|conclusion| !conclusion.lacks_contract);
    // What stops the census stops the import of every job too. If it does not, there may be contracts that got none.
    let is_proved = |conclusion: &Conclusion| conclusion.ledger.verdict() == Verdict::Successful;
    conclusions.extend(census.filter(|census| !is_proved(census) && conclusions.iter().all(is_proved)));
    let mut results = Vec::new();
    for conclusion in conclusions {
        if let Some(malformed) = conclusion.malformed {
            return Err(Diagnostic::new("contract", malformed.detail).at(malformed.place));
        }
        results.push(conclusion.ledger.into_report());
    }
    if results.is_empty() {
        // Nothing has been proved, so the verdict must not say so.
        plan.out_of_reach.append(&mut plan.passed_over);
    }
    let refuse = |(place, why): (Place, String)| Ledger::refusing(place, job.bounds, &why).into_report();
    results.extend(plan.out_of_reach.into_iter().map(refuse));
    if results.is_empty() {
        let diagnostic = Diagnostic::new("contract", format!("{file} has no contracts"));
        return Err(diagnostic.with_help("`verify scan` verifies functions that have none"));
    }
    let leave_out = |(place, reason): (Place, String)| Unchecked {
        file: place.file,
        line: place.line,
        function: Some(place.function),
        reason,
    };
    let unchecked = plan.passed_over.into_iter().map(leave_out).collect();
    reporting.deliver_survey(&Survey { unchecked, ..Survey::new(results) })
}
