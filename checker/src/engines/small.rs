//! A first look for failures on small inputs, where a solver that the full bounds would swamp finds them at once.
//!
//! It also tries ints for inputs of any type. Its proofs are for the small bounds, and so decide no verdict.

use std::time::Duration;

use super::Engine;
use super::merged::Merged;
use crate::{Checker, Entry, Job};

const STR_LENGTH: u32 = 3;
const ITEMS: u32 = 2;
/// It may take one part in this many of a function's time.
const SHARE: u32 = 4;
/// The plainest input may be one on which a loop never ends.
const PLAINEST_TIME: Duration = Duration::from_millis(250);

pub(crate) struct Small;

impl Engine for Small {
    fn advance(&mut self, checker: &mut Checker) {
        let Some(name) = checker.job.function().map(str::to_owned) else { return };
        let mut job = checker.job.clone();
        job.bounds.str_length = job.bounds.str_length.min(STR_LENGTH);
        job.bounds.items = job.bounds.items.min(ITEMS);
        job.leniency.samples_untyped = true;
        checker.import();
        let budget = checker.budget.until(checker.budget.spent() + checker.budget.left() / SHARE);
        checker.as_variant(job.clone(), budget.clone(), |checker| {
            // With no draws to read, a replay takes the plainest input. That works where a symbolic run takes too long.
            let plainest = checker.replay_within(Vec::new(), PLAINEST_TIME);
            checker.accept(&plainest);
        });
        let only_inputs = Job { entry: Entry::Inputs { name }, ..job.clone() };
        let inputs = checker.as_variant(only_inputs, budget.clone(), |checker| checker.run(1).transcript);
        job.leniency.samples_untyped = inputs.has_untyped_inputs;
        if inputs.has_untyped_inputs || (inputs.has_sized_inputs && job.bounds != checker.job.bounds) {
            checker.as_variant(job, budget, |checker| Merged::default().advance(checker));
            checker.ledger.take_obstacles();
            checker.publish();
        }
    }
}
