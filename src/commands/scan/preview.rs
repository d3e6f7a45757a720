//! A first look for failures on small inputs, where a solver that the full bounds would swamp finds them at once.
//!
//! It also tries ints for inputs of any type. It can only add violations: a verdict of success needs the full bounds.

use std::time::Duration;

use irep::Reason;

use crate::check::{Checker, Progress};
use crate::host::Transcript;
use crate::job::Job;
use crate::program::Program;
use crate::report::{Bounds, Report, Verdict};

const STR_LENGTH: u32 = 3;
const ITEMS: u32 = 2;
/// It may take one part in this many of a function's time.
const SHARE: u32 = 4;
/// The plainest input may be one on which a loop never ends.
const PLAINEST_TIME: Duration = Duration::from_millis(250);

/// Adds the violations that small inputs show. Gives their bounds if it proves that none of them fails.
pub fn look(checker: &mut Checker) -> Option<Bounds> {
    let mut job = checker.job.clone();
    job.bounds.str_length = job.bounds.str_length.min(STR_LENGTH);
    job.bounds.items = job.bounds.items.min(ITEMS);
    job.limits.time /= SHARE;
    job.looks_for_dead_code = false;
    job.set("samples_untyped", true);
    let mut small = Checker::new(&job, checker.program, Progress::new(&job));
    // With no draws to read, a replay takes the plainest input. That works where even one symbolic run takes too long.
    let plainest = small.replay_within(Vec::new(), PLAINEST_TIME);
    small.accept(plainest);
    let inputs = draws(&job, checker.program);
    let differs = inputs.has_untyped_inputs || (inputs.has_sized_inputs && job.bounds != checker.job.bounds);
    let is_proof = differs && !small.deepen().transcript.has_untyped_inputs;
    checker.report.violations.append(&mut small.report.violations);
    checker.publish();
    (is_proof && small.report.verdict == Verdict::Successful).then_some(job.bounds)
}

/// What the harness says as it builds the inputs, without making the call.
fn draws(job: &Job, program: &Program) -> Transcript {
    let mut job = job.clone();
    job.set("only_draws", true);
    Checker::new(&job, program, Progress::new(&job)).run(1).transcript
}

/// Tells what [`look`] proved, where time ran out at the full bounds.
pub fn mention(report: &mut Report, proved: Bounds) {
    let timeout = report.unknowns.iter_mut().find(|unknown| unknown.reason == Reason::Timeout.name());
    if let Some(timeout) = timeout {
        timeout.detail += &format!(
            "; no input fails with strings up to {} characters and containers up to {} items",
            proved.str_length, proved.items
        );
    }
}
