//! Chooses the bound of each symbolic run.
//!
//! Even under `--unwind`, small bounds get a glance first: most bugs are shallow, and are cheapest to find there. If the
//! next run then grows wild, it is put off, and the bound rises by one for as long as that doubles the work.

/// Past this bound, deepening stops if the verdict can no longer be SUCCESSFUL.
pub(super) const DEEP_ENOUGH: u32 = 16;
const FIRST_BOUND: u32 = 2;
/// The forks that a run may make before it is put off.
const TAME_FORKS: u64 = 1500;

pub(super) struct Ladder {
    /// Of the next run.
    pub unwind: u32,
    last: u32,
    /// Whether the user chose the last bound.
    is_given: bool,
    /// The bound and the forks of the latest run that was finished.
    done: Option<(u32, u64)>,
    is_wild: bool,
}

impl Ladder {
    pub fn new(given: Option<u32>, deepest: u32) -> Self {
        let last = given.unwrap_or(deepest);
        let unwind = if last <= 2 * FIRST_BOUND { last } else { FIRST_BOUND };
        Self { unwind, last, is_given: given.is_some(), done: None, is_wild: false }
    }

    pub fn is_at_top(&self) -> bool {
        self.unwind == self.last
    }

    /// Whether it is worth asking if any input passes this bound, and stopping if none does.
    pub fn may_stop_early(&self) -> bool {
        !self.is_given || self.is_wild
    }

    pub fn fork_limit(&self) -> u64 {
        let has_lower_rung = self.done.is_some_and(|(done, _)| done + 1 < self.unwind.min(DEEP_ENOUGH));
        if self.is_given && has_lower_rung && !self.is_wild { TAME_FORKS } else { u64::MAX }
    }

    /// After a run that passed its fork limit.
    pub fn step_back(&mut self) {
        let (done, _) = self.done.expect("the first run has no fork limit");
        (self.unwind, self.is_wild) = (done + 1, true);
    }

    /// After a run whose bound was too small.
    pub fn climb(&mut self, forks: u64) {
        let has_doubled = self.done.replace((self.unwind, forks)).is_some_and(|(_, before)| forks >= 2 * before);
        self.unwind = if !self.is_given {
            self.unwind.saturating_mul(2).min(self.last)
        } else if self.is_wild && has_doubled && self.unwind + 1 < DEEP_ENOUGH {
            self.unwind + 1
        } else if self.is_wild || self.last / 8 <= self.unwind {
            self.last
        } else {
            self.unwind * 4
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bounds of the runs, when no bound is ever enough.
    fn bounds(given: Option<u32>, forks: impl Fn(u32) -> u64) -> Vec<u32> {
        let (mut ladder, mut bounds) = (Ladder::new(given, 20), Vec::new());
        loop {
            bounds.push(ladder.unwind);
            // Past this, a run may stop with inputs left over, which a given bound does not allow.
            assert!(given.is_none() || ladder.is_at_top() || !ladder.may_stop_early() || ladder.unwind < DEEP_ENOUGH);
            match forks(ladder.unwind) {
                forks if forks > ladder.fork_limit() => ladder.step_back(),
                _ if ladder.is_at_top() => return bounds,
                forks => ladder.climb(forks),
            }
        }
    }

    #[test]
    fn tame_runs_climb_quickly() {
        assert_eq!(bounds(Some(4), u64::from), [4]);
        assert_eq!(bounds(Some(300), u64::from), [2, 8, 32, 128, 300]);
        assert_eq!(bounds(None, |bound| 10_u64.pow(bound.min(9))), [2, 4, 8, 16, 20]);
    }

    #[test]
    fn wild_runs_climb_by_one_while_the_work_doubles() {
        assert_eq!(bounds(Some(9), |bound| 6_u64.pow(bound.min(5))), [2, 9, 3, 4, 5, 6, 9]);
        assert_eq!(bounds(Some(20), |bound| 1 << bound).last_chunk(), Some(&[14, 15, 20]));
    }
}
