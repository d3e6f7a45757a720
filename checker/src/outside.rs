//! Decides a job again when it needs what its import would have read from the environment or from a file.
//!
//! An import that reads an input cannot be shared, so at first it skips those reads. Most functions never miss them.

use crate::{Checker, Ledger, Run};

const LIFTED: &str = "--externals arbitrary goes past the call, or a module in --models DIR can stand in for it";

impl Checker<'_> {
    /// As [`Self::decide`]. The obstacles that `--externals arbitrary` would lift say so.
    pub fn decide_with_outside(&mut self) -> Run {
        let run = self.decide_drawing_on_import();
        for unknown in self.ledger.take_obstacles() {
            let is_lifted = run.transcript.externals.iter().any(|start| unknown.detail.starts_with(start));
            self.ledger.add_obstacle(if is_lifted { unknown.with_help(LIFTED) } else { unknown });
        }
        run
    }

    fn decide_drawing_on_import(&mut self) -> Run {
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
