//! One symbolic run, and its properties in groups.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use irep::{Equation, Location, Property, PropertyKind, Reason, TermId, Terms};
use symex::Outcome;

use crate::Transcript;

/// One symbolic run.
pub struct Run {
    pub terms: Terms,
    pub equation: Equation,
    pub transcript: Transcript,
    pub unwind: u32,
    pub forks: u64,
    /// Whether it was stopped because its turn was over.
    pub is_paused: bool,
    /// Whether it was stopped at the start of a thread.
    pub starts_threads: bool,
    pub time: Duration,
    /// The lines that took longest, the longest first.
    pub profile: Vec<(Location, Duration)>,
    /// What is left to prove, if the run has cut loops for induction.
    pub system: Option<Box<symex::induction::System>>,
}

/// Properties that say the same thing, as one.
#[derive(Clone, Debug)]
pub struct Group<K> {
    pub key: K,
    pub guard: TermId,
}

impl Run {
    pub(crate) fn draws_floats(&self) -> bool {
        self.equation.draws.iter().any(|draw| self.terms.sort(draw.value) == irep::Sort::Float)
    }

    pub(crate) fn new(outcome: Outcome, transcript: Transcript, unwind: u32, time: Duration) -> Self {
        let Outcome { terms, equation, stats, profile, system, .. } = outcome;
        let symex::Stats { forks, is_paused, starts_threads, .. } = stats;
        Self { terms, equation, transcript, unwind, forks, is_paused, starts_threads, time, profile, system }
    }

    /// Joins the properties to which `key` gives equal keys, in order of first appearance.
    pub fn group<K: Clone + Eq + Hash>(&mut self, mut key: impl FnMut(&Property) -> Option<K>) -> Vec<Group<K>> {
        let mut positions = HashMap::new();
        let mut members: Vec<(K, Vec<TermId>)> = Vec::new();
        for property in self.equation.properties.iter().filter(|property| property.guard != TermId::FALSE) {
            let Some(key) = key(property) else { continue };
            let position = *positions.entry(key.clone()).or_insert(members.len());
            if position == members.len() {
                members.push((key, Vec::new()));
            }
            members[position].1.push(property.guard);
        }
        members.into_iter().map(|(key, guards)| Group { key, guard: self.terms.any(&guards) }).collect()
    }

    /// Where the run was cut off for the reasons that are wanted.
    pub(crate) fn cuts(&mut self, wanted: impl Fn(Reason) -> bool) -> Vec<Group<Cut>> {
        self.group(|property| match &property.kind {
            PropertyKind::Unknown { reason, detail } if wanted(*reason) => {
                Some(Cut { reason: *reason, detail: detail.clone(), location: property.location.clone() })
            }
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cut {
    pub reason: Reason,
    pub detail: String,
    pub location: Location,
}

pub(crate) fn guards<K>(groups: &[Group<K>]) -> Vec<TermId> {
    groups.iter().map(|group| group.guard).collect()
}
