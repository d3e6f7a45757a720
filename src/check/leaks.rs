//! Warns of files, locks and sockets that some path leaves open.
//!
//! The job `leaks` calls the function with stand-ins for them. Those give some behaviours of the real things and not
//! all, so this run decides no verdict.

use std::time::Duration;

use irep::{Location, PropertyKind};

use super::{Checker, Progress};
use crate::job::Job;
use crate::report::rules;

const UNWIND: u32 = 2;
const BUDGET: Duration = Duration::from_secs(2);

impl Checker<'_> {
    pub fn look_for_leaks(&mut self) {
        let may_open = ["open", "socket", "Lock"].iter().any(|word| self.program.source.contains(word));
        if self.is_proved() || !may_open || self.time_left().is_zero() {
            return;
        }
        let mut job = Job { harness: "leaks", ..self.job.clone() };
        job.limits.time = crate::process::started().elapsed() + BUDGET.min(self.time_left());
        let mut checker = Checker::new(&job, self.program, Progress::new(&job));
        let mut run = checker.run(UNWIND);
        let leaks = run.group(|property| match &property.kind {
            PropertyKind::Note { topic, text } if topic == "leak" => Some(text.clone()),
            _ => None,
        });
        for (leak, is_reachable) in leaks.iter().zip(checker.reachability(&mut run, &leaks)) {
            let Some((message, location)) = read_leak(&leak.key).filter(|_| is_reachable == Some(true)) else {
                continue;
            };
            if !self.is_silenced(&location) {
                let place = self.sources.whole_line(&location);
                self.report.warn(rules::RESOURCE_LEAK, message, Some(place));
            }
        }
    }
}

/// A note holds the message, then the line, the function and the file where the resource was taken.
fn read_leak(note: &str) -> Option<(&str, Location)> {
    let mut parts = note.splitn(4, '\n');
    let (message, line) = (parts.next()?, parts.next()?.parse().ok()?);
    let (function, file) = (parts.next()?.into(), parts.next()?.into());
    Some((message, Location { file, function, line, end_line: line, ..Location::default() }))
}
