//! Decides a job again when it needs what its import would have read from the environment or from a file.
//!
//! An import that reads an input cannot be shared, so at first it skips those reads. Most functions never miss them.

use crate::{Checker, Ledger, Run};

impl Checker<'_> {
    /// As [`Self::decide`].
    pub fn decide_with_outside(&mut self) -> Run {
        let job = self.job.clone();
        let run = self.decide();
        let is_deferred = |detail: &str| run.transcript.deferred.iter().any(|reading| detail.starts_with(reading));
        let is_missed = self.ledger.obstacles().iter().any(|unknown| is_deferred(&unknown.detail));
        if !is_missed || !self.ledger.violations().is_empty() || self.time_left().is_zero() {
            return run;
        }
        let stats = self.ledger.draft.stats.clone();
        (self.ledger, self.job, self.seeds) = (Ledger::new(&job), job, Default::default());
        (self.ledger.draft.stats, self.job.leniency.draws_on_import) = (stats, true);
        self.decide()
    }
}
