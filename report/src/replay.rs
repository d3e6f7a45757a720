//! What came of running a counterexample on CPython.

use serde::{Deserialize, Serialize};

/// What CPython did on a counterexample.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confirmation {
    pub outcome: ReplayOutcome,
    pub detail: String,
    pub isolation: Isolation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReplayOutcome {
    Confirmed,
    /// It raised something else, or nothing.
    Refuted,
    /// The isolation denied it something.
    Blocked,
    Inconclusive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    Bubblewrap,
    Process,
}

impl Confirmation {
    pub fn describe(&self) -> String {
        let outcome = match self.outcome {
            ReplayOutcome::Confirmed => "confirmed",
            ReplayOutcome::Refuted => "not confirmed",
            ReplayOutcome::Blocked => "blocked",
            ReplayOutcome::Inconclusive => "inconclusive",
        };
        let isolation = match self.isolation {
            Isolation::Bubblewrap => "bubblewrap, with no network and a read-only file system",
            Isolation::Process => "a separate process with limits; bubblewrap does not work here",
        };
        format!("{outcome} on CPython: {} (isolation: {isolation})", self.detail)
    }
}
