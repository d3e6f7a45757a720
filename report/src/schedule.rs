//! The order in which threads ran on the way to a violation.

use serde::{Deserialize, Serialize};

use crate::{Place, Step, counted};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    /// Their names, which all differ, in the order in which they started.
    pub threads: Vec<String>,
    pub turns: Vec<Turn>,
    pub preemptions: usize,
    /// Whether CPython with the GIL can switch at each of them.
    pub is_possible_with_gil: bool,
    /// In a deadlock, what each thread waits for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<Waiter>,
}

/// A stretch in which one thread runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub thread: String,
    pub end: TurnEnd,
    /// What it was about to run, if that is the user's code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// For forcing the schedule on CPython.
    #[serde(skip)]
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TurnEnd {
    Preempted,
    Blocked,
    /// It sleeps, or waits with a timeout.
    Yielded,
    Finished,
    Failed,
}

/// A thread stops before or after the `count`th thing of this kind in its turn.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    pub kind: &'static str,
    pub subject: String,
    pub file: String,
    pub line: u32,
    pub count: u32,
    pub is_after: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Waiter {
    pub thread: String,
    pub waits_for: String,
    pub held_by: Option<String>,
    pub place: Option<Place>,
}

impl Schedule {
    pub fn thread_of(&self, step: &Step) -> Option<&str> {
        Some(&self.turns.get(step.turn?)?.thread)
    }

    pub fn summary(&self) -> String {
        let builds = match self.is_possible_with_gil {
            true => "This can happen with the GIL",
            false => "This schedule needs a free-threaded build; --gil searches only those that do not",
        };
        format!("{}. {builds}.", counted(self.preemptions, "preemption"))
    }
}

impl Turn {
    /// Says how it ends. `label` words a line of a file.
    pub fn sentence(&self, label: impl Fn(&str, u32) -> String) -> String {
        let verb = match self.end {
            TurnEnd::Preempted => "is preempted",
            TurnEnd::Blocked => "waits",
            TurnEnd::Yielded => "waits for a time",
            TurnEnd::Finished => "ends",
            TurnEnd::Failed => "fails",
        };
        match &self.place {
            Some(place) => format!("{verb} at {}", label(&place.file, place.line)),
            None => verb.to_owned(),
        }
    }
}
