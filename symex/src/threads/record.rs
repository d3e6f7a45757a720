//! The schedule that a replay has followed, for the report and for forcing it on CPython.

use std::collections::HashMap;

use goto::Instruction;
use irep::Location;

use super::MODEL;
use super::points::{Everyone, Readiness, Wait};
use crate::Machine;
use crate::code::Body;
use crate::flow::Flow;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Of the threads, in the order in which they started. It is empty if the run started none.
    pub names: Vec<String>,
    /// Those that ended in a switch.
    pub turns: Vec<Turn>,
    /// The thread that had the last turn.
    pub last: usize,
    /// In a deadlock, what each thread waits for.
    pub waiters: Vec<Waiter>,
    /// How often this turn has come to each.
    counts: HashMap<Landmark, u32>,
    latest: Landmark,
    /// Whether the running instruction is that one.
    is_at_landmark: bool,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub thread: usize,
    pub ending: Ending,
    /// In the user's code.
    pub location: Location,
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Preempted {
        is_possible_with_gil: bool,
    },
    Blocked,
    /// It sleeps, or waits with a timeout.
    Yielded,
    Finished,
}

/// Something that a thread does, and that CPython's bytecode does as often.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Landmark {
    pub kind: &'static str,
    /// The name of a variable, an attribute or an operation.
    pub subject: String,
    pub file: String,
    /// The one on which it ends, or zero where CPython may give it another.
    pub line: u32,
}

/// A thread stops when it comes to a landmark for the `count`th time in its turn, or at its next instruction after that.
#[derive(Clone, Debug)]
pub struct Stop {
    pub landmark: Landmark,
    pub count: u32,
    pub is_after: bool,
}

#[derive(Clone, Debug)]
pub struct Waiter {
    pub thread: usize,
    pub location: Location,
    pub awaited: String,
    pub holder: Option<usize>,
}

pub(super) fn label(location: &Location) -> String {
    format!("{}:{}", location.file.rsplit('/').next().unwrap_or_default(), location.line)
}

fn landmark(body: &Body, label: u32) -> Option<Landmark> {
    use Instruction::*;
    let (kind, name) = match body.function().instructions[label as usize] {
        LoadGlobal { name, .. } | LoadCell { name, .. } | LoadName { name, .. } => ("load", Some(name)),
        StoreGlobal { name, .. } | StoreCell { name, .. } => ("store", Some(name)),
        GetAttr { name, .. } => ("get", Some(name)),
        SetAttr { name, .. } => ("set", Some(name)),
        GetItem { .. } | GetSlice { .. } => ("subscript", None),
        SetItem { .. } => ("assign", None),
        Call { .. } | CallSpread { .. } if body.site(label).is_call => ("call", None),
        Next { .. } => ("next", None),
        Return { .. } => ("return", None),
        _ => return None,
    };
    let line = if matches!(kind, "next" | "return") { 0 } else { body.function().sites[label as usize].span.end_line };
    let subject = name.map(|name| body.names[name.0 as usize].to_string()).unwrap_or_default();
    Some(Landmark { kind, subject, file: body.source.file.to_string(), line })
}

impl Record {
    fn come_to(&mut self, landmark: Option<Landmark>) {
        self.is_at_landmark = landmark.is_some();
        if let Some(landmark) = landmark {
            *self.counts.entry(landmark.clone()).or_default() += 1;
            self.latest = landmark;
        }
    }

    fn end_turn(&mut self, thread: usize, ending: Ending, location: Location) {
        let landmark = std::mem::take(&mut self.latest);
        let count = self.counts.get(&landmark).copied().unwrap_or(0);
        let stop = Stop { landmark, count, is_after: !std::mem::take(&mut self.is_at_landmark) };
        self.turns.push(Turn { thread, ending, location, stop });
        self.counts.clear();
    }
}

impl Machine<'_> {
    fn keeps_record(&mut self) -> bool {
        !self.is_symbolic_run() && !self.threads().is_live
    }

    pub(super) fn count_instruction(&mut self, body: &Body, label: u32) {
        if self.keeps_record() {
            self.log.schedule.come_to(landmark(body, label));
        }
    }

    pub(super) fn record_point(&mut self, everyone: &Everyone, next: usize) {
        if !self.keeps_record() {
            return;
        }
        let (me, wait) = (self.threads().current, self.threads().me().wait.clone());
        let named = |kind, subject| Some(Landmark { kind, subject, ..Landmark::default() });
        match &wait {
            Wait::Operation(operation) => self.log.schedule.come_to(named("operation", operation.label.to_string())),
            Wait::End | Wait::Exit { .. } => self.log.schedule.come_to(named("end", String::new())),
            _ => {}
        }
        if next == me {
            return;
        }
        let ending = match (wait, everyone[me]) {
            (Wait::End | Wait::Exit { .. }, _) => Ending::Finished,
            (_, Readiness::Ready) => Ending::Preempted { is_possible_with_gil: self.threads().me().may_lose_gil },
            (_, Readiness::Late(_)) => Ending::Yielded,
            (_, Readiness::Blocked) => Ending::Blocked,
        };
        let location = self.location();
        self.log.schedule.end_turn(me, ending, location);
        self.log.schedule.last = next;
    }

    pub(super) fn place_of_thread(&self, index: usize) -> Location {
        let threads = self.threads.as_ref().expect("a thread has been started");
        let calls = if index == threads.current { &self.calls } else { &threads.all[index].fiber.calls };
        let mut label = calls.label;
        let mut frames = calls.frames.iter().rev().map(|it| (it, std::mem::replace(&mut label, it.caller_label)));
        frames.find(|(frame, _)| frame.body.is_users()).map(|(frame, at)| frame.body.location(at)).unwrap_or_default()
    }

    /// Says who waits for what.
    pub(super) fn describe_deadlock(&mut self) -> Flow<String> {
        let mut sentences = Vec::new();
        for index in 0..self.threads().all.len() {
            let (awaited, holder) = match self.threads().all[index].wait.clone() {
                Wait::Operation(operation) if !self.is_symbolic_run() => {
                    let Value::Tuple(parts) = self.call_model(MODEL, "awaited", &[operation.object])? else { continue };
                    let holder = self.threads().all.iter().position(|it| it.own.is_identical(&parts.items[1]));
                    (self.sent::<String>(&parts.items[0])?, holder)
                }
                Wait::Change(_) | Wait::Livelock => ("a change that would end its loop".to_owned(), None),
                _ => continue,
            };
            let location = self.place_of_thread(index);
            let all = &self.threads().all;
            let at = if location.line > 0 { format!(" at {}", label(&location)) } else { String::new() };
            let held = holder.map(|holder: usize| match all[holder].is_finished {
                _ if holder == index => ", which it holds itself".to_owned(),
                true => format!(", which {} held when it ended", all[holder].name),
                false => format!(", which {} holds", all[holder].name),
            });
            sentences.push(format!("{} waits{at} for {awaited}{}", all[index].name, held.unwrap_or_default()));
            self.log.schedule.waiters.push(Waiter { thread: index, location, awaited, holder });
        }
        Ok(sentences.join("; "))
    }
}
