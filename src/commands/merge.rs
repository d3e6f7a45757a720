//! `verify merge REPORT...`: combine the JSON reports of a scan's shards, or show one report in another format.

use std::path::PathBuf;

use clap::Args;

use crate::flags::Reporting;
use crate::process::Exit;
use report::Diagnostic;
use report::{Report, Survey, read_json};

#[derive(Args, Debug)]
pub struct Flags {
    /// Reports written with --format json
    #[arg(required = true)]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let mut surveys = Vec::new();
    for path in &flags.reports {
        let what = "a JSON report";
        match (read_json::<Survey>(path, what), read_json::<Report>(path, what)) {
            (Ok(survey), _) => surveys.push(survey),
            (_, Ok(report)) if flags.reports.len() == 1 => return flags.reporting.deliver(&report),
            (_, Ok(report)) => surveys.push(Survey::new(vec![report])),
            (Err(diagnostic), _) => return Err(diagnostic),
        }
    }
    check_shards(&surveys)?;
    let (mut results, mut shared) = (Vec::new(), Survey::new(Vec::new()));
    surveys.sort_by_key(|survey| survey.shard.map(|shard| shard.index));
    for survey in surveys {
        let positions = survey.positions.into_iter().chain(std::iter::repeat(usize::MAX));
        results.extend(positions.zip(survey.results));
        add_new(&mut shared.notes, survey.notes);
        add_new(&mut shared.own_warnings, survey.own_warnings);
        shared.unchecked.extend(survey.unchecked);
    }
    results.sort_by_key(|(position, _)| *position);
    shared.unchecked.sort();
    shared.unchecked.dedup();
    let Survey { notes, own_warnings, unchecked, .. } = shared;
    let results = results.into_iter().map(|(_, report)| report).collect();
    flags.reporting.deliver_survey(&Survey { notes, own_warnings, unchecked, ..Survey::new(results) })
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}

/// A merge that lacked a shard would pass for a whole scan.
fn check_shards(surveys: &[Survey]) -> Result<(), Diagnostic> {
    let shards: Vec<_> = surveys.iter().filter_map(|survey| survey.shard).collect();
    let Some(count) = shards.first().map(|shard| shard.count) else { return Ok(()) };
    let refuse =
        |why: String| Err(Diagnostic::new("shards", why).with_help("give one report for each shard of one scan"));
    if shards.iter().any(|shard| shard.count != count) {
        return refuse("the reports split the scan in different ways".to_owned());
    }
    for index in 1..=count {
        match shards.iter().filter(|shard| shard.index == index).count() {
            0 => return refuse(format!("shard {index}/{count} is missing")),
            1 => {}
            _ => return refuse(format!("shard {index}/{count} is given more than once")),
        }
    }
    let mut positions: Vec<usize> = surveys.iter().flat_map(|survey| survey.positions.iter().copied()).collect();
    positions.sort_unstable();
    let has_gaps = || positions.iter().enumerate().any(|(expected, &found)| expected != found);
    if shards.iter().any(|shard| shard.plan != shards[0].plan) || (shards[0].plan.is_none() && has_gaps()) {
        return refuse("the shards scanned different sets of functions".to_owned());
    }
    Ok(())
}
