//! Words the schedule that a replay has followed.

use irep::Location;
use report::{Place, Schedule, Stop, Turn, TurnEnd, Waiter};
use symex::threads::{self, Ending, Landmark};

use crate::{Checker, Replay};

impl Checker<'_> {
    pub(super) fn schedule_of(&mut self, replay: &Replay) -> Option<Schedule> {
        let record = &replay.outcome.schedule;
        let last = record.names.get(record.last)?.clone();
        let mut place = |at: &Location| -> Option<Place> { (at.line > 0).then(|| self.workspace.sources.place(at)) };
        let mut turns = Vec::new();
        for turn in &record.turns {
            let end = match turn.ending {
                Ending::Preempted { .. } => TurnEnd::Preempted,
                Ending::Blocked => TurnEnd::Blocked,
                Ending::Yielded => TurnEnd::Yielded,
                Ending::Finished => TurnEnd::Finished,
            };
            let threads::Stop { landmark: Landmark { kind, subject, file, line }, count, is_after } = turn.stop.clone();
            let stop = Stop { kind, subject, file, line, count, is_after };
            turns.push(Turn { thread: record.names[turn.thread].clone(), end, place: place(&turn.location), stop });
        }
        let failure = replay.outcome.failure.as_ref().and_then(|failure| failure.stack.last()).and_then(&mut place);
        turns.push(Turn { thread: last, end: TurnEnd::Failed, place: failure, stop: Stop::default() });
        let waiter = |waiter: &threads::Waiter| Waiter {
            thread: record.names[waiter.thread].clone(),
            waits_for: waiter.awaited.clone(),
            held_by: waiter.holder.map(|holder| record.names[holder].clone()),
            place: place(&waiter.location),
        };
        let needs_more = |turn: &threads::Turn| turn.ending == Ending::Preempted { is_possible_with_gil: false };
        Some(Schedule {
            threads: record.names.clone(),
            preemptions: turns.iter().filter(|turn| turn.end == TurnEnd::Preempted).count(),
            is_possible_with_gil: !record.turns.iter().any(needs_more),
            waiting: record.waiters.iter().map(waiter).collect(),
            turns,
        })
    }
}
