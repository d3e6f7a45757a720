//! Runs a program's threads one at a time, each on a stack of its own.
//!
//! States merge as ever between two *points*, where threads may switch. But all the states of a call share its stack, so
//! only one may pass a point. It *claims* the run, which begins a new *era*. The states of earlier eras are stale: they
//! join no live state and run none of the program's code, and [`Schedules`] makes another run for their inputs.
//!
//! A point stands before each operation on a lock or the like, and before each instruction that some run has seen in a
//! race. A schedule that switches anywhere else is equivalent to one that does not, and has no fewer preemptions
//! (Musuvathi and Qadeer, "Iterative context bounding for systematic testing of multithreaded programs").

mod accesses;
mod atomicity;
mod clocks;
mod fibers;
mod loops;
mod points;
mod primitives;
mod record;
mod schedules;
mod sites;

use std::cell::RefCell;
use std::rc::Rc;

use goto::Instruction;
use hashbrown::{HashMap, HashSet};
use irep::{Interval, Property, PropertyKind, Reason, TermId, Terms};

use self::accesses::Accesses;
use self::clocks::Clock;
use self::fibers::Fiber;
use self::loops::Loop;
use self::points::Wait;
pub(crate) use self::primitives::NATIVES;
pub use self::record::{Ending, Landmark, Record, Stop, Turn, Waiter};
pub use self::schedules::Schedules;
use self::sites::Mark;
pub(crate) use self::sites::Sites;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::flow::{Dead, Flow, State};
use crate::inputs::Source;
use crate::value::Value;

/// The cut that stands beside an exception which leaves threads unfinished. It matters only if that is excused.
pub const OUTLIVED: &str = "other threads go on after this exception";
const MODEL: &str = "threading._scheduling";
const MAIN: usize = 0;

/// Which schedules count, and what fails in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threading {
    pub preemptions: u32,
    /// Whether threads switch only where CPython with the GIL can.
    pub has_gil: bool,
    pub checks_races: bool,
}

/// It exists once a run has started a thread.
pub(crate) struct Threads {
    all: Vec<Thread>,
    current: usize,
    era: u32,
    /// The keys of the instructions that are points, and of the facts that models have insisted on.
    learnt: Rc<HashSet<u64>>,
    /// What the last operation on each lock or the like has left for the next.
    channels: HashMap<u64, Channel>,
    accesses: RefCell<Accesses>,
    /// Whether the order of any two operations may have mattered.
    is_contended: bool,
    /// While positive, nothing is a point or an access.
    blindness: u32,
    /// Under `verify run`.
    is_live: bool,
    /// Set when nothing can run, for the thread that is to report it.
    is_deadlocked: bool,
    is_over: bool,
    /// Seconds by the timeouts that have expired. It only orders the choices.
    now: f64,
    points: u32,
    /// How many of the run's draws are the schedule's.
    own_draws: usize,
    /// How many properties have been looked at for what they leave unfinished.
    reviewed: usize,
}

struct Thread {
    name: String,
    /// The model's object for it, or `None` for the main thread.
    own: Value,
    is_daemon: bool,
    is_finished: bool,
    fiber: Fiber,
    /// What it is to do next, while it is at a point.
    wait: Wait,
    clock: Clock,
    /// Whether it has published its clock, which must advance before the program's code runs again.
    must_tick: bool,
    /// A digest of all that it has done and seen. It determines the thread's state.
    history: u64,
    /// Whether it has done anything that another thread could notice.
    has_acted: bool,
    /// Whether the GIL could have been taken from it since its last point.
    may_lose_gil: bool,
    /// Whether its operation has been unable to go ahead.
    has_waited: bool,
    /// Whether it idles in a loop that has no way out.
    is_endless: bool,
    /// By the depth of the frame.
    marks: Vec<Mark>,
    loops: RefCell<Vec<Loop>>,
}

#[derive(Clone, Default)]
struct Channel {
    clock: Clock,
    history: u64,
}

impl Thread {
    fn new(name: String, own: Value, fiber: Fiber, clock: Clock, history: u64) -> Self {
        Self {
            name,
            own,
            is_daemon: false,
            is_finished: false,
            fiber,
            wait: Wait::Nothing,
            clock,
            must_tick: false,
            history,
            has_acted: false,
            may_lose_gil: true,
            has_waited: false,
            is_endless: false,
            marks: Vec::new(),
            loops: RefCell::default(),
        }
    }
}

impl Threads {
    fn me(&mut self) -> &mut Thread {
        &mut self.all[self.current]
    }

    fn others(&self) -> impl Iterator<Item = &Thread> {
        let is_other = |&(index, thread): &(usize, &Thread)| index != self.current && !thread.is_finished;
        self.all.iter().enumerate().filter(is_other).map(|(_, thread)| thread)
    }

    fn tick_if_due(&mut self) {
        let current = self.current;
        if std::mem::take(&mut self.me().must_tick) {
            self.me().clock.tick(current);
        }
    }
}

/// Mixes a number into a digest. Every bit of either changes half the bits of the result.
fn digest(earlier: u64, number: u64) -> u64 {
    let scramble = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    scramble(scramble(earlier.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ number)
}

/// A key that is the same in every process, and fits a draw.
fn key_of(points: impl IntoIterator<Item = u32>) -> u64 {
    let step = |key: u64, point: u32| (key ^ u64::from(point)).wrapping_mul(0x100_0000_01b3);
    digest(0, points.into_iter().fold(0xcbf2_9ce4_8422_2325, step)) >> 2
}

impl Machine<'_> {
    fn threads(&mut self) -> &mut Threads {
        self.threads.as_mut().expect("a thread has been started")
    }

    fn schedules(&mut self) -> Option<&mut Schedules> {
        if let Source::Scheduled(_, schedules) = &mut self.inputs.source { Some(schedules) } else { None }
    }

    /// Whether there are threads, and what runs now is part of one.
    fn sees_threads(&self) -> bool {
        self.calls.loading == 0 && self.threads.as_ref().is_some_and(|threads| threads.blindness == 0)
    }

    pub(crate) fn current_thread(&self) -> u32 {
        self.threads.as_ref().map_or(0, |threads| threads.current as u32)
    }

    pub(crate) fn era(&self) -> u32 {
        self.threads.as_ref().map_or(0, |threads| threads.era)
    }

    fn check_live(&self) -> Flow<()> {
        if self.state.era == self.era() { Ok(()) } else { Err(Dead) }
    }

    /// Keeps stale states out of a join. If all are stale, one goes on until it would run the program's code.
    pub(crate) fn drop_stale<T>(&self, states: &mut Vec<(State, T)>) {
        if self.calls.loading > 0 {
            return;
        }
        let era = self.era();
        if states.iter().any(|(state, _)| state.era == era) {
            states.retain(|(state, _)| state.era == era);
        } else {
            states.truncate(1);
        }
    }

    /// Does something that is no part of any thread.
    pub(crate) fn unobserved<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        if self.threads.is_none() {
            return action(self);
        }
        self.threads().blindness += 1;
        let result = action(self);
        self.threads().blindness -= 1;
        result
    }

    /// Comes before each instruction, once there are threads.
    #[inline(never)]
    pub(crate) fn before_threaded_step(&mut self, body: &Rc<Body>, label: u32, registers: &[Value]) -> Flow<()> {
        if !self.sees_threads() {
            return Ok(());
        }
        if body.source.origin == Origin::Model {
            if label == 0 {
                self.mark_model(body);
            }
            return Ok(());
        }
        self.check_live()?;
        self.report_race()?;
        self.threads().tick_if_due();
        let is_point = self.mark_step(body, label, registers);
        match body.function().instructions[label as usize] {
            Instruction::LoopEnter { counter } => self.enter_watched_loop(body, label, counter, registers),
            Instruction::Goto { target } if target.0 <= label => self.end_round(body, target.0, label, registers)?,
            _ if is_point => self.pass_point(Wait::Nothing)?,
            _ => {}
        }
        self.finish_mark(body, label, registers);
        Ok(())
    }

    /// Makes the main thread one of several. Only a search of schedules and its replays can do that.
    fn begin_threads(&mut self, is_live: bool) -> Flow<()> {
        self.check_job()?;
        let any = Interval::new(0, i64::MAX);
        let learnt = match &mut self.inputs.source {
            Source::Scheduled(_, schedules) => Some(schedules.learnt()),
            Source::Replay(_) if is_live => Some(Rc::default()),
            Source::Replay(draws) if self.settings.recurrence.is_none() => {
                let mut draw = || u64::try_from(crate::Supplier::int(draws, &any)).unwrap_or(0);
                let count = draw().checked_sub(1).filter(|&count| count < 1 << 20);
                count.map(|count| Rc::new((0..count).map(|_| draw()).collect()))
            }
            _ => None,
        };
        let Some(learnt) = learnt else {
            self.check_feasible()?;
            self.log.stats.starts_threads = true;
            // Every waiting state is dropped too, so the property covers all inputs.
            self.halt();
            self.state = State::default();
            return self.unsupported("starting a thread");
        };
        let main = Thread::new("MainThread".to_owned(), Value::None, Fiber::default(), Clock::first(), 0);
        self.threads = Some(Box::new(Threads {
            all: vec![Thread { has_acted: true, ..main }],
            current: MAIN,
            era: 0,
            learnt: learnt.clone(),
            channels: HashMap::new(),
            accesses: RefCell::default(),
            is_contended: false,
            blindness: 0,
            is_live,
            is_deadlocked: false,
            is_over: false,
            now: 0.0,
            points: 0,
            own_draws: 0,
            reviewed: self.log.equation.properties.len(),
        }));
        if self.claim().is_err() {
            self.threads = None;
            return Err(Dead);
        }
        if self.schedules().is_some() {
            self.draw_constant(learnt.len() as u64 + 1);
            learnt.iter().for_each(|&key| self.draw_constant(key));
        }
        Ok(())
    }

    /// Puts a part of the schedule among the draws, so that those alone determine a replay.
    fn draw_constant(&mut self, number: u64) {
        let value = self.terms.int(number as i64);
        self.log.equation.draws.push(irep::Draw { guard: self.state.guard(), value });
        self.threads().own_draws += 1;
    }

    /// How many inputs the program has drawn.
    fn count_draws(&self) -> usize {
        let all = match &self.inputs.source {
            Source::Replay(draws) => draws.taken,
            _ => self.log.equation.draws.len(),
        };
        all - self.threads.as_ref().map_or(0, |threads| threads.own_draws)
    }

    /// Makes a variable. A search of schedules gets the one that earlier runs made here, so that guards stay equal.
    pub(crate) fn variable(&mut self, make: impl FnOnce(&mut Terms) -> TermId) -> TermId {
        let fresh = make(&mut self.terms);
        if self.schedules().is_none() {
            return fresh;
        }
        let site = self.allocation_site();
        let Source::Scheduled(_, schedules) = &mut self.inputs.source else { return fresh };
        schedules.variable(&self.terms, site, fresh)
    }

    /// Notes that some inputs have ended while other threads had more to do.
    fn review_properties(&mut self) {
        let end = self.log.equation.properties.len();
        let start = std::mem::replace(&mut self.threads().reviewed, end).min(end);
        if start == end || self.threads().others().next().is_none() || !self.is_symbolic_run() {
            return;
        }
        for index in start..end {
            let property = &self.log.equation.properties[index];
            match property.kind {
                PropertyKind::Exception { .. } => {
                    let kind = PropertyKind::Unknown { reason: Reason::Limit, detail: OUTLIVED.to_owned() };
                    self.log.equation.properties.push(Property { kind, ..property.clone() });
                }
                PropertyKind::Unknown { .. } => self.threads().is_contended = true,
                _ => {}
            }
        }
        self.threads().reviewed = self.log.equation.properties.len();
    }

    /// Waits, as CPython does when the main thread has ended, for those that are no daemons.
    pub(crate) fn finish_threads(&mut self) -> Flow<()> {
        if self.threads.is_none() {
            return Ok(());
        }
        self.check_live()?;
        self.call_model(MODEL, "end_main", &[])?;
        let deadline = self.threads().now;
        self.pass_point(Wait::Exit { deadline })
    }

    /// Ends the run's threads wherever they are. The current state is then the only one.
    pub(crate) fn end_threads(&mut self) {
        if self.threads.is_none() {
            return;
        }
        self.review_properties();
        self.end_run();
        let state = std::mem::take(&mut self.state);
        self.unwind_fibers();
        self.state = state;
        self.settle_races();
        let threads = self.threads.take().expect("it was there above");
        self.log.schedule.names = threads.all.iter().map(|thread| thread.name.clone()).collect();
        if let Some(schedules) = self.schedules() {
            schedules.note_contention(threads.is_contended);
        }
    }

    /// Makes every state stale.
    fn end_run(&mut self) {
        let threads = self.threads();
        threads.is_contended |= !threads.is_over && threads.others().next().is_some();
        threads.is_over = true;
        threads.era += 1;
    }
}
