//! The GOTO and the equation of every labelled program pass their checkers.
#![allow(clippy::disallowed_methods, reason = "a test is not cached")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use checker::{Budget, Checker, Job, Limits, Runner};

const UNWIND: u32 = 2;
const LIMITS: Limits = Limits { time: Duration::from_secs(5), memory: u64::MAX };

fn programs(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { programs(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|end| end == "py")).collect()
}

#[test]
fn every_regression_program_is_well_formed() {
    let mut checked = 0;
    for path in programs(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../regression")) {
        let source = std::fs::read_to_string(&path).unwrap();
        if !source.contains("# expect:") {
            continue;
        }
        let mut flags = source.lines().find(|line| line.starts_with("# args:")).unwrap_or_default().split(' ');
        let function = flags.find(|flag| *flag == "--function").and_then(|_| flags.next()).map(str::to_owned);
        let (mut job, budget) = (Job::new(path.to_str().unwrap(), LIMITS), Budget::new(LIMITS));
        (job.bounds.str_length, job.bounds.items) = (3, 3);
        let patience = Budget::new(Limits { time: LIMITS.time * 20, ..LIMITS });
        let faults = Runner::default().finish(&patience, move |workspace| {
            job.aim(function.as_deref(), workspace)?;
            let mut checker = Checker::new(job, budget, workspace)?;
            checker.settings.record_assignments = true;
            let (goto, run) = (goto::check(&checker.program.definitions[0].code), checker.run(UNWIND));
            Ok((goto.err().map(|fault| fault.to_string()), run.equation.check(&run.terms).err()))
        });
        assert_eq!(faults, Ok((None, None)), "{}", path.display());
        checked += 1;
    }
    assert!(checked > 200);
}
