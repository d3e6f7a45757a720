//! The flags that say which schedules of threads to try.

use clap::Args;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Threads")]
pub struct Threads {
    /// Allow N preemptions in one run [default: 2]
    #[arg(long, value_name = "N")]
    pub context_bound: Option<u32>,
    /// Switch threads only where CPython with the GIL can
    #[arg(long)]
    pub gil: bool,
    /// Fail when two threads use a variable in no fixed order, and one of them writes it
    #[arg(long)]
    pub data_races_check: bool,
    /// Deadlocks are always failures
    #[arg(long, hide = true)]
    pub deadlock_check: bool,
}

impl Threads {
    pub fn wanted(&self) -> checker::Threads {
        let preemptions = self.context_bound.unwrap_or(checker::Threads::default().preemptions);
        checker::Threads { preemptions, has_gil: self.gil, checks_races: self.data_races_check }
    }

    /// Copies whatever `upper` sets.
    pub fn overlay(&mut self, upper: &Self) {
        self.context_bound = upper.context_bound.or(self.context_bound);
        self.gil |= upper.gil;
        self.data_races_check |= upper.data_races_check;
    }
}
