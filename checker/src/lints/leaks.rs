//! Warns of files, locks and sockets that some path leaves open.
//!
//! The job `leaks` calls the function with stand-ins for them. Those give some behaviours of the real things and not
//! all, so this run decides no verdict.

use std::time::Duration;

use irep::{PropertyKind, Topic};
use report::rules;

use crate::{Checker, Entry, Job};

const UNWIND: u32 = 2;
const BUDGET: Duration = Duration::from_secs(2);

impl Checker<'_> {
    pub(crate) fn look_for_leaks(&mut self) {
        let Some(name) = self.job.function().map(str::to_owned) else { return };
        if self.time_left().is_zero() || !self.program.may_open {
            return;
        }
        let job = Job { entry: Entry::Leaks { name }, ..self.job.clone() };
        let stats = self.ledger.draft.stats.clone();
        self.as_variant(job, self.budget.until(self.budget.spent() + BUDGET), Self::warn_of_leaks);
        self.ledger.draft.stats = stats;
    }

    fn warn_of_leaks(&mut self) {
        let mut run = self.run(UNWIND);
        let leaks = run.group(|property| match &property.kind {
            PropertyKind::Note { topic: Topic::Leak, text } => Some((text.clone(), property.location.clone())),
            _ => None,
        });
        for (leak, is_reachable) in leaks.iter().zip(self.reachability(&mut run, &leaks)) {
            let (message, location) = &leak.key;
            if is_reachable == Some(true) {
                self.warn_of_line(rules::RESOURCE_LEAK, message, location);
            }
        }
    }
}
