//! Lets fuzzed runs share what they would all do first.
//!
//! That is finding the function, and sometimes a whole earlier call: code often fills a table or imports a module on its
//! first call, and would do so again in every run. What fails after such a call is run again without it.

use symex::{Feedback, Inputs, Settings};

use super::tape::{Reader, Recorder, Tape};
use crate::Checker;

/// A run that takes fewer instructions has nothing worth keeping.
const LEAST_COSTLY: u64 = 8_000;

pub(super) struct Focus {
    /// Unset once the work before the first draw has turned out to depend on the input.
    is_possible: bool,
    /// The input of the earlier call.
    warm_up: Option<Tape>,
    /// The instructions past which a run is tried as the earlier call.
    threshold: u64,
}

impl Focus {
    pub fn new() -> Self {
        Self { is_possible: true, warm_up: None, threshold: LEAST_COSTLY }
    }

    /// Comes before each run, since loading a model ends the focus.
    pub fn keep(&mut self, checker: &mut Checker, settings: &Settings) {
        if !self.is_possible || checker.workspace.has_focus() {
            return;
        }
        let (tape, mut feedback) = (self.warm_up.as_deref(), Feedback::default());
        let mut recorder = Recorder { supplier: Reader::new(tape.unwrap_or_default(), None), tape: Tape::new() };
        let inputs = Inputs::Supplied(&mut recorder, &mut feedback);
        let has_focus = checker.workspace.focus(&checker.job, inputs, settings, tape.is_some());
        if !has_focus || recorder.tape.len() > tape.map_or(0, <[_]>::len) {
            checker.workspace.end_focus();
            self.is_possible = self.warm_up.take().is_some();
        }
    }

    pub fn is_warm(&self) -> bool {
        self.warm_up.is_some()
    }

    /// Whether a run of so many instructions should be tried as the earlier call. It says so only for ever dearer ones.
    pub fn is_worth_a_try(&mut self, work: u64) -> bool {
        let is_worth = self.is_possible && work > self.threshold;
        if is_worth {
            self.threshold = work.saturating_mul(4);
        }
        is_worth
    }

    /// Changes the earlier call, and gives the one before.
    pub fn warm_with(&mut self, checker: &mut Checker, tape: Option<Tape>) -> Option<Tape> {
        checker.workspace.end_focus();
        std::mem::replace(&mut self.warm_up, tape)
    }
}
