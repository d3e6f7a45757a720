//! Shows progress on standard error, when that is a terminal.

use std::io::IsTerminal;

use checker::{Budget, Runner};
use report::Verdict;

use crate::output;

const WIDTH: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

pub fn can_redraw() -> bool {
    std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// A runner that keeps one line on what its job is doing, from the first second on.
pub fn runner() -> Runner {
    let mut shown = String::new();
    let watch = move |budget: Option<&Budget>| {
        let budget = budget.filter(|budget| budget.spent().as_secs() > 0);
        let line = budget.map(|it| format!("[{} s] {:.70}", it.spent().as_secs(), it.activity())).unwrap_or_default();
        if line != shown {
            output::warn(&format!("{ERASE_LINE}{line}"));
            shown = line;
        }
    };
    if can_redraw() { Runner::watched_by(watch) } else { Runner::default() }
}

/// For a command that verifies many functions.
pub struct ProgressBar {
    is_shown: bool,
    total: usize,
    done: usize,
    issues: usize,
}

impl ProgressBar {
    pub fn new(total: usize) -> Self {
        let bar = Self { is_shown: total > 0 && can_redraw(), total, done: 0, issues: 0 };
        bar.draw();
        bar
    }

    pub fn advance(&mut self, verdict: Verdict) {
        self.done += 1;
        self.issues += usize::from(verdict == Verdict::Failed);
        self.draw();
    }

    pub fn finish(self) {
        if self.is_shown {
            output::warn(ERASE_LINE);
        }
    }

    fn draw(&self) {
        if self.is_shown {
            let Self { total, done, issues, .. } = *self;
            let filled = "#".repeat(WIDTH * done / total);
            output::warn(&format!("{ERASE_LINE}[{filled:-<WIDTH$}] {done}/{total} functions, {issues} with issues"));
        }
    }
}
