//! Chooses the thread that goes on from a point.

use irep::{Interval, Reason, TermId};
use smallvec::SmallVec;

use super::loops::Snapshot;
use super::schedules::{Arrival, Cost};
use super::{MAIN, MODEL, digest};
use crate::flow::{Dead, Flow};
use crate::inputs::Source;
use crate::value::{Name, Value};
use crate::{Machine, Supplier};

/// The most points that one run may pass.
const MOST_POINTS: u32 = 1_000_000;

/// What a thread at a point is about to do.
#[derive(Clone)]
pub(super) enum Wait {
    /// Begin, or run an instruction.
    Nothing,
    Operation(Operation),
    /// Go round a loop again, which is of no use until something that it reads has changed.
    Change(Snapshot),
    /// Go on with a long loop, as at the end of a time slice.
    Slice {
        deadline: f64,
    },
    /// End the process.
    Exit {
        deadline: f64,
    },
    End,
    /// Nothing, ever.
    Livelock,
}

/// An operation of a model on a lock or the like.
#[derive(Clone)]
pub(super) struct Operation {
    pub object: Value,
    /// The name of the method in CPython.
    pub label: Name,
    /// Takes the object and tells whether the operation can go ahead. With `None`, it always can.
    pub is_ready: Value,
    /// When it gives up, if it ever does.
    pub deadline: Option<f64>,
    /// Whether it only waits for something that stays true, and so commutes with whatever else can happen.
    pub is_passive: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Readiness {
    Blocked,
    Ready,
    /// It can go on by giving up at this time.
    Late(f64),
}

pub(super) type Everyone = SmallVec<[Readiness; 8]>;

impl Machine<'_> {
    /// Returns when the current thread is to do what it waits for.
    pub(super) fn pass_point(&mut self, wait: Wait) -> Flow<()> {
        self.check_live()?;
        self.report_race()?;
        self.threads().me().wait = wait;
        self.poll(Everyone::new())?;
        Ok(())
    }

    /// Finds out which threads can go on, with a state for each answer that the input allows, and lets one.
    fn poll(&mut self, mut everyone: Everyone) -> Flow<Value> {
        self.check_live()?;
        while everyone.len() < self.threads().all.len() {
            let (is_ready, otherwise) = self.readiness(everyone.len())?;
            let with = |readiness| everyone.iter().copied().chain([readiness]).collect();
            match self.decide(is_ready) {
                Some(is_ready) => everyone.push(if is_ready { Readiness::Ready } else { otherwise }),
                None => return self.branch(is_ready, |m| m.poll(with(Readiness::Ready)), |m| m.poll(with(otherwise))),
            }
        }
        self.hand_over(&everyone).map(|()| Value::None)
    }

    /// The inputs on which a thread is ready, and what it is on the others.
    fn readiness(&mut self, index: usize) -> Flow<(TermId, Readiness)> {
        let threads = self.threads.as_ref().expect("a thread has been started");
        let truth = crate::scalars::constant;
        Ok(match &threads.all[index].wait {
            Wait::Nothing | Wait::Operation(Operation { is_ready: Value::None, .. }) => {
                (TermId::TRUE, Readiness::Blocked)
            }
            Wait::Operation(Operation { object, is_ready, deadline, .. }) => {
                let otherwise = deadline.map_or(Readiness::Blocked, Readiness::Late);
                let (object, is_ready) = (object.clone(), is_ready.clone());
                let ask = |m: &mut Self| m.call(&is_ready, &[object], &[]).and_then(|answer| m.truth(&answer));
                (self.unobserved(ask)?, otherwise)
            }
            Wait::Change(snapshot) => (truth(!self.is_unchanged(snapshot)), Readiness::Blocked),
            Wait::Slice { deadline } => (TermId::FALSE, Readiness::Late(*deadline)),
            Wait::Exit { deadline } => {
                let is_over = |thread: &super::Thread| matches!(thread.wait, Wait::End) || thread.is_daemon;
                let may_exit = threads.all[1..].iter().all(is_over);
                (TermId::FALSE, if may_exit { Readiness::Late(*deadline) } else { Readiness::Blocked })
            }
            Wait::End | Wait::Livelock => (TermId::FALSE, Readiness::Blocked),
        })
    }

    /// The threads that may go on, the most natural first: the current one, the next that are ready, the soonest due.
    fn options(&mut self, everyone: &Everyone) -> SmallVec<[(usize, Cost); 8]> {
        let has_gil = self.settings.threading.has_gil;
        let threads = self.threads();
        let (current, me) = (threads.current, threads.me());
        let is_running = everyone[current] == Readiness::Ready;
        let cost = Cost { preemptions: is_running.into(), needs_free_threading: is_running && !me.may_lose_gil };
        let is_passive = matches!(&me.wait, Wait::Operation(operation) if operation.is_passive);
        // A switch that nobody could tell from an earlier or a later one is left to that.
        if is_running && (is_passive || !me.has_acted || (has_gil && cost.needs_free_threading)) {
            return smallvec::smallvec![(current, Cost::default())];
        }
        let order = (0..everyone.len()).map(|step| (current + usize::from(!is_running) + step) % everyone.len());
        let mut options: SmallVec<[(usize, Cost); 8]> = order
            .filter(|&index| everyone[index] != Readiness::Blocked)
            .map(|index| (index, if index == current { Cost::default() } else { cost }))
            .collect();
        let due = |index: usize| if let Readiness::Late(deadline) = everyone[index] { deadline } else { -1.0 };
        options.sort_by(|a, b| due(a.0).total_cmp(&due(b.0)));
        options
    }

    fn hand_over(&mut self, everyone: &Everyone) -> Flow<()> {
        let (expected, options) = (self.arrive()?, self.options(everyone));
        self.note_waiting(everyone);
        let threads = self.threads();
        let me = threads.current;
        threads.points += 1;
        if threads.points > MOST_POINTS && !threads.is_live {
            return self.cut(Reason::Limit, &format!("one schedule has more than {MOST_POINTS} places to switch"));
        }
        let next = match options.is_empty() {
            true => self.choose_victim(expected),
            false => self.choose_thread(&options, everyone, expected)?,
        };
        self.note_point(everyone, next);
        self.record_point(everyone, next);
        let threads = self.threads();
        if let Readiness::Late(deadline) = everyone[next] {
            threads.now = threads.now.max(deadline);
        }
        let thread = threads.me();
        thread.is_finished = matches!(thread.wait, Wait::End);
        if !matches!(&thread.wait, Wait::Operation(operation) if operation.is_passive) {
            (thread.may_lose_gil, thread.has_acted) = (false, true);
        }
        if next != me {
            self.switch_to(next)?;
        }
        if self.threads().all[me].is_finished {
            // Another thread has the state now.
            return Ok(());
        }
        if next != me {
            self.note_return();
        }
        let thread = self.threads().me();
        thread.may_lose_gil |= std::mem::take(&mut thread.has_waited);
        if self.threads().is_deadlocked { self.report_deadlock() } else { Ok(()) }
    }

    /// A thread that has to wait for a lock takes it without the GIL, so others may run before it goes on.
    fn note_waiting(&mut self, everyone: &Everyone) {
        let has_gil = self.settings.threading.has_gil;
        for (thread, _) in self.threads().all.iter_mut().zip(everyone).filter(|it| *it.1 != Readiness::Ready) {
            let is_active = matches!(&thread.wait, Wait::Operation(operation) if !operation.is_passive);
            if is_active && !std::mem::replace(&mut thread.has_waited, true) && has_gil {
                thread.history = digest(thread.history, 1);
            }
        }
    }

    fn choose_thread(&mut self, options: &[(usize, Cost)], all: &Everyone, expected: Option<usize>) -> Flow<usize> {
        // A replay draws wherever a thread could be chosen, whatever the search has left out.
        let is_drawn = all.iter().filter(|&&readiness| readiness != Readiness::Blocked).count() > 1;
        let (guard, most) = (self.state.guard(), self.settings.threading.preemptions);
        let threads = self.threads.as_mut().expect("a thread has been started");
        let next = match &mut self.inputs.source {
            Source::Scheduled(..) if let Some(next) = expected => Some(next).filter(|&it| it < all.len()),
            Source::Scheduled(_, schedules) => {
                let histories = threads.all.iter().map(|thread| thread.history);
                schedules.choose(guard, histories.fold(guard.index() as u64, digest), options, most)
            }
            Source::Replay(draws) if is_drawn && !threads.is_live => {
                threads.own_draws += 1;
                let drawn = usize::try_from(draws.int(&Interval::new(0, i64::MAX))).unwrap_or(0).checked_sub(1);
                let next = drawn.unwrap_or(options[0].0);
                if options.iter().all(|option| option.0 != next) {
                    return self.cut(Reason::Limit, "the threads cannot switch as the search had them do");
                }
                return Ok(next);
            }
            _ => return Ok(options[0].0),
        };
        if expected.is_some() && next.is_none_or(|next| all[next] == Readiness::Blocked) {
            return self.cut(Reason::Limit, "the threads did not behave alike in two runs of one schedule");
        }
        let Some(next) = next else {
            self.end_run();
            return Err(Dead);
        };
        if is_drawn {
            self.draw_constant(next as u64 + 1);
        }
        Ok(next)
    }

    /// Nothing can run. Picks the thread whose place says most about that.
    fn choose_victim(&mut self, expected: Option<usize>) -> usize {
        let rank = |m: &Self, index: usize| {
            let wait = &m.threads.as_ref().expect("a thread has been started").all[index].wait;
            let is_passive = matches!(wait, Wait::Operation(operation) if operation.is_passive);
            (!matches!(wait, Wait::End), m.place_of_thread(index).line > 0, !is_passive, !m.is_daemon(index))
        };
        let victim = (0..self.threads().all.len()).max_by_key(|&index| rank(self, index)).unwrap_or(MAIN);
        self.threads().is_deadlocked = true;
        let guard = self.state.guard();
        if let Some(schedules) = self.schedules().filter(|_| expected.is_none()) {
            schedules.go_on(guard, victim);
        }
        victim
    }

    fn is_daemon(&self, index: usize) -> bool {
        self.threads.as_ref().is_some_and(|threads| threads.all[index].is_daemon)
    }

    fn report_deadlock(&mut self) -> Flow<()> {
        // `while True: sleep(1)` keeps a program alive on purpose.
        if self.threads().all.iter().any(|thread| thread.is_endless && !thread.is_daemon) {
            return self.cut(Reason::Limit, "a loop with no way out keeps the program from ending");
        }
        let message = self.unobserved(Self::describe_deadlock)?;
        let has_main_ended = matches!(self.threads().all[MAIN].wait, Wait::Exit { .. });
        let arguments = [Value::str(&message), Value::Bool(has_main_ended)];
        self.unobserved(|m| m.call_model(MODEL, "deadlock", &arguments)).and(Err(Dead))
    }

    /// Makes the current state the only live one, with no switch. It must come before any change to the threads.
    pub(super) fn claim(&mut self) -> Flow<()> {
        self.check_live()?;
        let (guard, me) = (self.state.guard(), self.threads().current);
        if self.arrive()?.is_none()
            && let Some(schedules) = self.schedules()
        {
            schedules.go_on(guard, me);
        }
        Ok(())
    }

    /// Begins an era, unless the state is for another run. Gives the next thread if the trail says which.
    fn arrive(&mut self) -> Flow<Option<usize>> {
        let guard = self.state.guard();
        let expected = match self.schedules().map(|schedules| schedules.arrive(guard)) {
            Some(Arrival::Refused) => return Err(Dead),
            Some(Arrival::Expected(thread)) => Some(thread),
            Some(Arrival::New) => self.leave_the_rest(guard).map(|()| None)?,
            None => None,
        };
        self.review_properties();
        let variables = self.schedules().map_or(0, |schedules| schedules.variables_made());
        let threads = self.threads();
        let accesses = threads.accesses.get_mut();
        let seen = std::mem::take(&mut accesses.seen);
        // The threads' variables are told apart by the order in which they were made.
        let made = if std::mem::replace(&mut accesses.variables, variables) == variables { 0 } else { variables };
        threads.me().history = digest(digest(threads.me().history, seen), made.into());
        threads.era += 1;
        self.state.era = self.era();
        Ok(expected)
    }

    /// Queues a run for the other states of this era.
    fn leave_the_rest(&mut self, guard: TermId) -> Flow<()> {
        let claimed = self.schedules().expect("a search is under way").claimed();
        if guard != claimed && !self.is_feasible(guard) {
            return Err(Dead);
        }
        let taken = self.schedules().expect("a search is under way").take(guard);
        if guard != claimed && !self.is_only_state() {
            let any = self.terms.any(&taken);
            let none = self.terms.not(any);
            let rest = self.terms.and(claimed, none);
            if self.is_feasible(rest) {
                self.schedules().expect("a search is under way").queue_rest(taken);
            }
        }
        Ok(())
    }

    /// False only if no input meets the condition.
    fn is_feasible(&mut self, condition: TermId) -> bool {
        let Source::Scheduled(oracle, schedules) = &mut self.inputs.source else { return true };
        let ask = || oracle.is_feasible(&mut self.terms, condition) != Some(false);
        *schedules.feasible.entry(condition).or_insert_with(ask)
    }
}
