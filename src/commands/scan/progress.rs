//! The progress bar of a scan, on standard error when that is a terminal.

use std::io::IsTerminal;

use report::Verdict;

use crate::output;

const WIDTH: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

pub struct ProgressBar {
    is_shown: bool,
    total: usize,
    done: usize,
    issues: usize,
}

impl ProgressBar {
    pub fn new(total: usize) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let bar =
            Self { is_shown: total > 0 && std::io::stderr().is_terminal() && !is_dumb, total, done: 0, issues: 0 };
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
