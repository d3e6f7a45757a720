//! `while` loops that go on for as long as the schedule says.
//!
//! A round that passes a point counts against `--unwind`. But a round that has changed nothing would only be repeated,
//! so its thread waits until something that it has read is different. That decides loops that poll.

use std::rc::Rc;

use goto::{Instruction, Register};
use irep::{Reason, TermId};

use super::Thread;
use super::points::{Everyone, Readiness, Wait};
use crate::Machine;
use crate::code::Body;
use crate::flow::{Dead, Flow};
use crate::heap::{Contents, Ref};
use crate::value::Value;

/// A round that touches more objects than this is not taken for one that polls.
const MOST_OBJECTS: usize = 48;
/// After this many rounds with no point, the other threads get a turn, as they would on CPython.
const SLICE: u32 = 20_000;
const LIVE_SLICE: u32 = 200;

/// Objects, and what they held.
pub(super) type Snapshot = Rc<Vec<(Ref, Contents)>>;

pub(super) struct Loop {
    /// The depth of its frame, and the number of its first instruction.
    place: (usize, u32),
    counted: u32,
    uninterrupted: u32,
    round: Round,
}

struct Round {
    registers: Vec<Value>,
    guard: TermId,
    draws: usize,
    /// The greatest identity when it began.
    newest: u64,
    /// The older objects that it has touched, as it first found them.
    touched: Vec<(Ref, Contents)>,
    has_effect: bool,
    has_point: bool,
    /// The locks and the like that it has used.
    used: Vec<u64>,
    /// Whether it may let another thread past, as by releasing a lock and taking it again.
    gives_way: bool,
    /// Whether another thread could have run at one of its points.
    has_rival: bool,
}

impl Loop {
    pub(super) fn note_effect(&mut self) {
        self.round.has_effect = true;
    }
}

fn has_way_out(body: &Body, head: u32, latch: u32) -> bool {
    body.function().instructions[head as usize..latch as usize].iter().any(|instruction| match instruction {
        Instruction::Goto { target } | Instruction::Branch { target, .. } => target.0 > latch,
        Instruction::Return { .. } | Instruction::Raise { .. } | Instruction::Yield { .. } => true,
        _ => false,
    })
}

impl Machine<'_> {
    fn begin_round(&self, body: &Body, head: u32, counter: Register, registers: &[Value]) -> Round {
        let mut registers = registers.to_vec();
        registers[counter.0 as usize] = Value::Unbound;
        body.clear_dead(head, &mut registers);
        Round {
            registers,
            guard: self.state.guard(),
            draws: self.count_draws(),
            newest: self.world.allocator.newest(),
            touched: Vec::new(),
            // A live run may be polling the real clock.
            has_effect: self.threads.as_ref().is_some_and(|threads| threads.is_live),
            has_point: false,
            used: Vec::new(),
            gives_way: false,
            has_rival: false,
        }
    }

    pub(super) fn enter_watched_loop(&mut self, body: &Body, label: u32, counter: Register, registers: &[Value]) {
        if !body.site(label).opens_while {
            return;
        }
        let round = self.begin_round(body, label + 1, counter, registers);
        let place = (self.calls.frames.len(), body.first_site + label + 1);
        let loops = self.threads().me().loops.get_mut();
        loops.retain(|other| other.place.0 <= place.0 && other.place != place);
        loops.push(Loop { place, counted: 0, uninterrupted: 0, round });
    }

    /// Comes before the latch of any loop.
    pub(super) fn end_round(&mut self, body: &Body, head: u32, latch: u32, registers: &[Value]) -> Flow<()> {
        let place = (self.calls.frames.len(), body.first_site + head);
        let find = |m: &mut Self| m.threads().me().loops.get_mut().iter().rposition(|other| other.place == place);
        let Instruction::LoopEnter { counter } = body.function().instructions[head.saturating_sub(1) as usize] else {
            return Ok(());
        };
        let Some(index) = find(self) else {
            // It began before the first thread did, or in another call of a generator.
            self.enter_watched_loop(body, head - 1, counter, registers);
            return Ok(());
        };
        let next = self.begin_round(body, head, counter, registers);
        let threads = self.threads.as_mut().expect("a thread has been started");
        let (is_live, is_alone, now) = (threads.is_live, threads.others().next().is_none(), threads.now);
        let watched = &mut threads.me().loops.get_mut()[index];
        let is_idle = !watched.round.has_effect
            && (watched.round.guard, watched.round.draws) == (next.guard, next.draws)
            && watched.round.registers.iter().zip(&next.registers).all(|(a, b)| a.is_identical(b));
        let round = std::mem::replace(&mut watched.round, next);
        if is_idle && self.is_unchanged(&round.touched) {
            self.threads().is_contended = true;
            self.threads().me().is_endless = !has_way_out(body, head, latch);
            self.wait_for_change(round)?;
            self.threads().me().is_endless = false;
        } else if !is_alone {
            let watched = &mut self.threads().me().loops.get_mut()[index];
            watched.counted += u32::from(round.has_point);
            watched.uninterrupted = if round.has_point { 0 } else { watched.uninterrupted + 1 };
            let (counted, uninterrupted, most) = (watched.counted, watched.uninterrupted, self.settings.unwind);
            if counted > most && self.is_symbolic_run() {
                return self.cut(Reason::Unwind, &format!("this loop can run more than {most} times"));
            }
            if uninterrupted < if is_live { LIVE_SLICE } else { SLICE } {
                return Ok(());
            }
            self.pass_point(Wait::Slice { deadline: now + 0.005 })?;
        } else {
            return Ok(());
        }
        let next = self.begin_round(body, head, counter, registers);
        let watched = &mut self.threads().me().loops.get_mut()[index];
        (watched.round, watched.uninterrupted) = (next, 0);
        Ok(())
    }

    fn wait_for_change(&mut self, round: Round) -> Flow<()> {
        match (round.gives_way, round.has_rival) {
            (false, _) => self.pass_point(Wait::Change(Rc::new(round.touched))),
            // The runs that switch to the rival cover all that could follow.
            (true, true) if self.is_symbolic_run() => Err(Dead),
            (true, true) => Ok(()),
            (true, false) => self.pass_point(Wait::Livelock),
        }
    }

    pub(super) fn is_unchanged(&self, objects: &[(Ref, Contents)]) -> bool {
        objects.iter().all(|(object, contents)| self.peek(object, |now| now.is_identical(contents)))
    }

    /// Comes before an access by the current thread.
    pub(super) fn watch_access(&self, thread: &Thread, object: &Ref, is_racing_write: bool) {
        for Loop { round, .. } in thread.loops.borrow_mut().iter_mut().filter(|it| !it.round.has_effect) {
            if object.identity() > round.newest {
                continue;
            }
            round.gives_way |= is_racing_write;
            if round.touched.iter().all(|(known, _)| known.identity() / 2 != object.identity() / 2) {
                round.touched.push((object.clone(), self.peek(object, Clone::clone)));
                round.has_effect = round.touched.len() > MOST_OBJECTS;
            }
        }
    }

    /// Comes before an operation on a lock or the like. It `gives` if it may let a waiting thread go on.
    pub(super) fn watch_operation(&mut self, object: u64, gives: bool) {
        for Loop { round, .. } in self.threads().me().loops.get_mut().iter_mut().filter(|it| !it.round.has_effect) {
            if !round.used.contains(&object) {
                round.used.push(object);
                round.gives_way |= gives;
            }
        }
    }

    pub(super) fn note_point(&mut self, everyone: &Everyone, next: usize) {
        let me = self.threads().current;
        let has_rival = (0..).zip(everyone).any(|(index, &it)| index != me && it != Readiness::Blocked);
        for Loop { round, .. } in self.threads().me().loops.get_mut() {
            (round.has_point, round.has_rival) = (true, round.has_rival || has_rival);
        }
        if next != me {
            self.note_return();
        }
    }

    /// Comes on both sides of a switch. A round is idle only if no thread could tell that it ran, nor it that they did.
    pub(super) fn note_return(&mut self) {
        let threads = self.threads.as_ref().expect("a thread has been started");
        for Loop { round, .. } in threads.all[threads.current].loops.borrow_mut().iter_mut() {
            round.has_effect = round.has_effect || !self.is_unchanged(&round.touched);
        }
    }
}
