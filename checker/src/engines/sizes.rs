//! Merges the states of smaller inputs first. That finds failures sooner, and leaves a proof if time runs out.

use std::time::Instant;

use report::Bounds;

use super::{Engine, Merged, Standing, Turn};
use crate::{Checker, Job, Transcript};

/// The characters of a string, the items of a container and the earlier calls on an object, rung by rung.
const SIZES: [[u32; 3]; 11] = [
    [1, 1, 0],
    [2, 1, 1],
    [3, 2, 1],
    [4, 2, 2],
    [6, 3, 2],
    [8, 4, 3],
    [11, 6, 4],
    [16, 9, 5],
    [24, 14, 6],
    [40, 24, 8],
    [100, 60, 12],
];
const INT_BITS: [u32; 4] = [4, 8, 16, 32];

pub(crate) struct Sizes {
    /// The bounds that are still to come, the smallest last.
    rungs: Vec<Bounds>,
    current: Option<Merged>,
    pub finished: usize,
}

impl Sizes {
    /// Narrows only the bounds that `seen`, from a run of the job, shows to matter.
    pub fn new(job: &Job, seen: &Transcript) -> Self {
        let full = job.bounds;
        let narrowed = |is_used: bool, size: u32, most: u32| if is_used { size.min(most) } else { most };
        let sized = SIZES.map(|[characters, items, calls]| Bounds {
            str_length: narrowed(seen.has_texts, characters, full.str_length),
            items: narrowed(seen.has_containers, items, full.items),
            calls: narrowed(seen.has_calls, calls, full.calls),
            ..full
        });
        // The width of an int is also what `--overflow-check` holds results to.
        let widths = INT_BITS.into_iter().filter(|&bits| !job.checks.overflow && full.int_bits > Some(bits));
        let mut rungs: Vec<Bounds> = match sized[0] == full {
            true => widths.map(|bits| Bounds { int_bits: Some(bits), ..full }).rev().collect(),
            false => sized.into_iter().filter(|&bounds| bounds != full).rev().collect(),
        };
        rungs.dedup();
        Self { rungs, current: None, finished: 0 }
    }

    /// Starts again from what a later run has seen, if nothing has been finished. That run may have got further.
    pub fn renew(&mut self, job: &Job, seen: &Transcript) {
        if self.finished == 0 {
            *self = Self::new(job, seen);
        }
    }

    pub fn is_at_top(&self) -> bool {
        self.rungs.is_empty()
    }
}

impl Engine for Sizes {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        let started = Instant::now();
        while let Some(&bounds) = self.rungs.last().filter(|_| started.elapsed() < turn.time && checker.may_go_on()) {
            let job = Job { bounds, ..checker.job.clone() };
            let merged = self.current.get_or_insert_with(|| Merged::new(&job));
            checker.as_variant(job, checker.budget.clone(), |checker| {
                checker.ledger.set_obstacles_aside();
                merged.advance(checker, Turn { time: turn.time.saturating_sub(started.elapsed()) });
                merged.last.iter_mut().for_each(|run| checker.list_notes(run, false));
                checker.ledger.bring_obstacles_back();
            });
            checker.publish();
            if merged.standing != Standing::Finished {
                return;
            }
            (self.current, self.finished) = (None, self.finished + 1);
            self.rungs.pop();
        }
    }
}
