//! Settles what the inputs of a job are like, before any engine runs.
//!
//! An input with no type starts as a placeholder. When a small run uses one, the harness offers the types that would
//! fit that use, and each is tried until one raises no `TypeError` or `AttributeError`. So an input is only built once
//! something looks at it, and yet every later run makes the same draws.
//!
//! Invariant: a plan only chooses among domains, and the harness prints the one that it builds. A poor plan costs
//! time, or narrows the claim in plain sight, or leaves a placeholder whose use is an obstacle.

mod search;
mod sources;

use std::collections::BTreeMap;

use irep::{Location, Reason};
use report::Unknown;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::search::Search;
pub(crate) use self::sources::InputSources;
use crate::{Checker, Job, Transcript};

const STR_LENGTH: u32 = 2;
const ITEMS: u32 = 2;
const CALLS: u32 = 1;
/// Planning may take one part in this many of a function's time.
const SHARE: u32 = 2;
/// A planning run ends here, and what it has seen so far stands.
const FORK_LIMIT: u64 = 3000;
const STEP_LIMIT: u64 = 2_000_000;

/// Only the harness knows what the keys and values mean.
pub(crate) type Entries = BTreeMap<String, Value>;

/// What the harness has worked out about a job's inputs. All runs follow it, so that they make the same draws.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) entries: Entries,
    pub(crate) stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// The run builds the inputs, and makes no call.
    Building,
    /// The run makes the call, to see how the inputs are used.
    Trying,
    #[default]
    Settled,
}

impl Checker<'_> {
    /// Fills in the plan of the job. Its runs decide nothing. Tells whether the inputs are seen to hold floats.
    pub fn plan_inputs(&mut self) -> bool {
        // An external is an input that only the call shows.
        let has_externals = self.job.leniency.has_arbitrary_externals;
        if self.job.function().is_none() && !has_externals {
            return false;
        }
        let whole = Job { plan: Plan { stage: Stage::Building, ..Plan::default() }, ..self.job.clone() };
        let mut small = whole.clone();
        small.bounds.str_length = small.bounds.str_length.min(STR_LENGTH);
        small.bounds.items = small.bounds.items.min(ITEMS);
        small.bounds.calls = small.bounds.calls.min(CALLS);
        self.import();
        let (runs, mut has_floats) = (self.ledger.draft.stats.runs, false);
        let budget = self.budget.until(self.budget.spent() + self.budget.left() / SHARE);
        self.job.plan.entries = self.as_variant(small, budget, |checker| {
            checker.settings.fork_limit = FORK_LIMIT;
            checker.settings.step_limit = checker.settings.step_limit.min(STEP_LIMIT);
            // The function's own inputs come before those of earlier calls, which may use up the time.
            let calls = std::mem::take(&mut checker.job.bounds.calls);
            let run = checker.run(1);
            has_floats = run.draws_floats();
            let built = run.transcript;
            let (mut entries, mut is_open) = (built.planned, built.has_open_inputs || has_externals);
            if built.has_calls && is_open {
                checker.job.plan.stage = Stage::Trying;
                entries = Search::new(checker).settle(entries, true).entries;
            }
            checker.job.bounds.calls = calls;
            if built.has_calls && !is_open {
                checker.job.plan.entries.clone_from(&entries);
                let run = checker.run(1);
                has_floats |= run.draws_floats();
                entries.extend(run.transcript.planned);
                is_open = run.transcript.has_open_inputs;
            }
            if !is_open {
                return entries;
            }
            checker.job.plan.stage = Stage::Trying;
            let found = Search::new(checker).settle(entries, true);
            if !found.has_open_inputs || checker.job.bounds == whole.bounds {
                return found.entries;
            }
            // Some uses lie beyond the reach of small inputs.
            checker.job.bounds = whole.bounds;
            Search::new(checker).settle(found.entries, false).entries
        });
        self.ledger.draft.stats.runs = runs;
        has_floats
    }

    /// Turns a failure that may only need another kind of value than a guessed one into a doubt.
    pub(crate) fn doubts_guess(&mut self, transcript: &Transcript, class: &str, location: &Location) -> bool {
        if transcript.misfits == 0 {
            return false;
        }
        let call = transcript.call.as_ref().map_or(String::new(), |call| format!(" on {call}"));
        let detail = format!("this raises {class}{call}, but a guessed type may be the cause");
        let unknown = Unknown::new(Reason::Unsupported, detail, self.place(location));
        self.ledger.add_doubt(unknown.with_help("give the types, in the source or with --args"));
        true
    }
}
