//! Settles what the inputs of a job are like, before any engine runs.
//!
//! Invariant: a plan only chooses among domains, and the harness prints the one that it builds. A poor plan costs
//! time or narrows the claim in plain sight.

mod sources;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::sources::InputSources;
use crate::{Checker, Job};

const STR_LENGTH: u32 = 2;
const ITEMS: u32 = 1;
/// Planning may take one part in this many of a function's time.
const SHARE: u32 = 3;

/// What the harness has worked out about a job's inputs. All runs follow it, so that they make the same draws.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// Only the harness knows what the keys and values mean.
    pub entries: BTreeMap<String, Value>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The run builds the inputs, and makes no call.
    Building,
    #[default]
    Settled,
}

impl Checker<'_> {
    /// Fills in the plan of the job. Its runs decide nothing.
    pub fn plan_inputs(&mut self) {
        if self.job.function().is_none() {
            return;
        }
        let mut job = Job { plan: Plan { stage: Stage::Building, ..Plan::default() }, ..self.job.clone() };
        job.bounds.str_length = job.bounds.str_length.min(STR_LENGTH);
        job.bounds.items = job.bounds.items.min(ITEMS);
        job.bounds.calls = job.bounds.calls.min(1);
        self.import();
        let runs = self.ledger.draft.stats.runs;
        let budget = self.budget.until(self.budget.spent() + self.budget.left() / SHARE);
        let built = self.as_variant(job, budget, |checker| checker.run(1).transcript);
        self.job.plan.entries = built.planned;
        self.ledger.draft.stats.runs = runs;
    }
}
