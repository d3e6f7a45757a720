//! Vector clocks, which tell whether one thing has happened before another in every equivalent schedule.

use smallvec::{SmallVec, smallvec};

/// For each thread, the latest of its stretches that is known to be past.
#[derive(Clone, Default)]
pub(super) struct Clock(SmallVec<[u32; 6]>);

impl Clock {
    pub fn first() -> Self {
        Self(smallvec![1])
    }

    pub fn of(&self, thread: usize) -> u32 {
        self.0.get(thread).copied().unwrap_or(0)
    }

    pub fn tick(&mut self, thread: usize) {
        self.0.resize(self.0.len().max(thread + 1), 0);
        self.0[thread] += 1;
    }

    /// Takes in all that another knows. Tells whether any of it was news.
    pub fn absorb(&mut self, other: &Self) -> bool {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        let mut has_news = false;
        for (own, &theirs) in self.0.iter_mut().zip(&other.0) {
            has_news |= theirs > *own;
            *own = theirs.max(*own);
        }
        has_news
    }
}
