//! Tries the types that the harness offers for each input, and keeps those that the function takes best.

use irep::{PropertyKind, Reason};
use serde_json::{Value, json};

use super::Entries;
use crate::Checker;
use crate::check::GLANCE;

const UNWIND: u32 = 2;
/// The most runs of one search, and the number after which it no longer goes back on a choice.
const MOST_RUNS: u32 = 120;
const PATIENCE: u32 = 48;
/// How many values are passed over only because the function handles a `TypeError` on them.
const DOUBTS: usize = 3;

pub(super) struct Search<'c, 'w> {
    checker: &'c mut Checker<'w>,
    runs: u32,
}

/// What one run showed of a plan.
#[derive(Clone)]
pub(super) struct Trial {
    /// With all that the run added.
    pub entries: Entries,
    pub has_open_inputs: bool,
    has_grown: bool,
    /// For each placeholder that was used, its key and the values that the plan could give it.
    choices: Vec<(String, Vec<Value>)>,
    /// The places that raise as they would for a value of the wrong kind.
    misfits: usize,
    /// Those that handle it. A function may mean to, so they only decide between plans that are otherwise as good.
    handled: usize,
    /// Whether no input got to the end, or to anything new.
    is_stuck: bool,
}

/// A choice that was made, and the plan before it.
struct Step {
    before: Entries,
    key: String,
    others: Vec<Value>,
    has_added_misfits: bool,
}

impl<'c, 'w> Search<'c, 'w> {
    pub fn new(checker: &'c mut Checker<'w>) -> Self {
        Self { checker, runs: 0 }
    }

    /// A wrong choice may show only after later ones, so with `may_go_back` each is then revisited, the last first.
    pub fn settle(&mut self, entries: Entries, may_go_back: bool) -> Trial {
        let mut steps = Vec::new();
        let first = self.attempt(entries);
        let mut best = self.complete(first, &mut steps);
        // A choice is not to blame for what went wrong before it was made.
        let suspects = steps.into_iter().rev().skip_while(|step| !step.has_added_misfits);
        for Step { before, key, others, .. } in suspects.filter(|_| may_go_back) {
            for value in others {
                if best.misfits == 0 || self.runs >= PATIENCE || self.is_spent() {
                    return best;
                }
                let trial = self.attempt(with(&before, &key, value));
                if trial.misfits < best.misfits && !trial.is_stuck {
                    let trial = self.complete(trial, &mut Vec::new());
                    if trial.misfits < best.misfits && !trial.is_stuck {
                        best = trial;
                    }
                }
            }
        }
        best
    }

    fn complete(&mut self, mut current: Trial, steps: &mut Vec<Step>) -> Trial {
        while !self.is_spent() {
            current = match current.choices.first().cloned() {
                Some((key, values)) => self.choose(current, key, values, steps),
                None if current.has_grown => {
                    let next = self.attempt(current.entries);
                    steps.last_mut().into_iter().for_each(|it| it.has_added_misfits |= next.misfits > current.misfits);
                    next
                }
                None => break,
            };
        }
        for (key, values) in std::mem::take(&mut current.choices) {
            current.entries.extend(values.into_iter().next().map(|value| (key, value)));
        }
        current
    }

    fn choose(&mut self, current: Trial, key: String, values: Vec<Value>, steps: &mut Vec<Step>) -> Trial {
        let mut tried: Vec<Trial> = Vec::new();
        for value in &values {
            let trial = self.attempt(with(&current.entries, &key, value.clone()));
            let is_sure = value["is_sure"] == true;
            let fits = trial.misfits <= current.misfits
                && (is_sure || !trial.is_stuck && (trial.handled <= current.handled || tried.len() >= DOUBTS));
            tried.push(trial);
            if fits || self.is_spent() {
                break;
            }
        }
        let rank = |trial: &Trial| {
            (trial.is_stuck && trial.misfits > current.misfits, trial.misfits, trial.is_stuck, trial.handled)
        };
        let best = (0..tried.len()).min_by_key(|&at| rank(&tried[at])).expect("the harness offers a value");
        let others = values.into_iter().skip(tried.len()).collect();
        let has_added_misfits = tried[best].misfits > current.misfits;
        steps.push(Step { before: current.entries, key, others, has_added_misfits });
        tried.swap_remove(best)
    }

    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS || self.checker.time_left() <= self.checker.job.limits.time / 10
    }

    fn attempt(&mut self, mut entries: Entries) -> Trial {
        self.runs += 1;
        self.checker.job.plan.entries.clone_from(&entries);
        let mut run = self.checker.run(UNWIND);
        let misfits = run.group(|property| match &property.kind {
            PropertyKind::Exception { class, .. } if matches!(&**class, "TypeError" | "AttributeError") => {
                Some(property.location.clone())
            }
            _ => None,
        });
        let answers = self.checker.within(GLANCE, |checker| checker.reachability(&mut run, &misfits));
        let goes_on = run.equation.properties.iter().any(|property| match property.kind {
            PropertyKind::Unknown { reason, .. } => {
                matches!(reason, Reason::Unwind | Reason::Timeout | Reason::Blocked)
            }
            ref kind => *kind == PropertyKind::Completion,
        });
        let told = run.transcript;
        let has_grown = told.planned.iter().any(|(key, value)| entries.get(key) != Some(value));
        entries.extend(told.planned);
        let choices: Vec<_> = told.choices.into_iter().filter(|(key, _)| !entries.contains_key(key)).collect();
        let trial = Trial {
            entries,
            has_open_inputs: told.has_open_inputs,
            has_grown,
            misfits: answers.iter().filter(|answer| **answer != Some(false)).count() + told.misfits,
            handled: told.handled_misfits.len(),
            is_stuck: !goes_on && !has_grown && choices.is_empty(),
            choices,
        };
        self.checker.log.write("plan", || {
            json!({ "entries": trial.entries, "misfits": trial.misfits, "handled": trial.handled,
                    "is_stuck": trial.is_stuck })
        });
        trial
    }
}

fn with(entries: &Entries, key: &str, value: Value) -> Entries {
    let mut entries = entries.clone();
    entries.insert(key.to_owned(), value);
    entries
}
