//! Bounded model checking: one equation for all inputs, with the states of every branch merged.
//!
//! The bound on loops rises until no input passes it. Solving for a failure gives candidates, and showing that no input
//! fails or is cut off gives the proof.

mod cuts;
mod hunt;
mod ladder;

use std::time::{Duration, Instant};

use irep::Reason;
use report::Unknown;

use self::ladder::Ladder;
use super::{Engine, Finding, TERM_COST, Turn};
use crate::check::GLANCE;
use crate::ledger::Scope;
use crate::{Checker, Job, Reach, Run};

/// A report lists at most this many unknowns of one kind.
const MOST_LISTED: usize = 5;
/// A first run of no more terms than this is solved sooner than it is fuzzed.
const LIGHT: usize = 3000;
/// With no more terms than this, the solvers need no help from automata.
const TINY: usize = 500;
/// A run of at least so many forks, and at most so many terms for each, is long but grows in a straight line.
const MANY_FORKS: u64 = 500;
const TERMS_PER_FORK: u64 = 8;
/// How long a run of the first turn waits for each answer.
const HASTY_PATIENCE: Duration = Duration::from_millis(30);
/// A run that makes few terms is put off once it has taken this many turns' time.
const SLACK: u32 = 2;

pub(crate) struct Merged {
    ladder: Ladder,
    is_impatient: bool,
    /// Whether automata have been tried on its text, in vain.
    has_misread: bool,
    /// Whether the last run is at the ladder's bound, and nothing has been asked about it.
    is_fresh: bool,
    has_had_turn: bool,
    /// Whether the last run went without an answer that it would have had in a longer turn.
    has_doubts: bool,
    /// The time that the questions about the last run have had.
    solving: Duration,
    pub standing: Standing,
    /// The run that the last turn ended on.
    pub last: Option<Run>,
}

/// Where the last turn ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Between two bounds.
    Climbing,
    /// In a run, which has to start again.
    Unrolling,
    /// In the questions about the last run.
    Solving(Bound),
    /// Another turn would show nothing more.
    Finished,
}

/// What a run shows about its bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    /// No input passes it.
    Enough,
    TooSmall,
    /// A larger one is not allowed, or would not help.
    Last,
}

impl Engine for Merged {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        self.take_turn(checker, turn, |_, _| Duration::ZERO);
    }
}

impl Merged {
    /// `least` gives the least time for the questions about a run, from the job's whole time.
    fn take_turn(&mut self, checker: &mut Checker, turn: Turn, least: impl Fn(&Run, Duration) -> Duration) {
        checker.import();
        let (started, time) = (Instant::now(), turn.time.min(checker.job.limits.time));
        let outer = checker.settings.clone();
        let mut obstacles = checker.ledger.take_obstacles();
        obstacles.retain(|unknown| !is_timeout(unknown));
        checker.submit_all(obstacles);
        checker.session.start_run();
        let is_in_earnest = turn.time > Turn::GLIMPSE.time || self.has_had_turn;
        self.has_had_turn = true;
        if self.has_doubts {
            self.standing = Standing::Unrolling;
        }
        checker.session.read_text_until(
            (is_in_earnest && !self.has_misread).then(|| checker.deadline.min(started + time * SLACK)),
        );
        if !matches!(self.standing, Standing::Solving(_)) {
            checker.settings.is_impatient = self.is_impatient;
            checker.settings.term_limit = usize::try_from(turn.work() / TERM_COST).unwrap_or(usize::MAX);
            checker.settings.pause = Some(started + time * SLACK);
            checker.session.set_patience((!is_in_earnest).then_some(HASTY_PATIENCE));
            self.standing = self.climb(checker, started + time * SLACK, is_in_earnest);
            checker.session.set_patience(None);
            self.is_impatient = checker.settings.is_impatient;
            checker.settings = outer;
        }
        let run = self.last.as_mut().expect("a turn makes a run");
        match self.standing {
            Standing::Solving(bound) => {
                checker.announce(&format!("solving at unwind {}", run.unwind));
                self.solving =
                    time.saturating_sub(started.elapsed()).max(time / 2).max(least(run, checker.job.limits.time));
                checker.within(self.solving, |checker| checker.settle(run, bound));
                let obstacles = checker.ledger.obstacles();
                if self.has_doubts && !obstacles.is_empty() && checker.may_go_on() {
                    checker.ledger.take_obstacles();
                    checker.blame_time(run);
                } else if !obstacles.iter().any(is_timeout) || !checker.may_go_on() {
                    self.standing = Standing::Finished;
                }
            }
            _ => checker.blame_time(run),
        }
        checker.session.read_text_until(Some(checker.deadline).filter(|_| is_in_earnest && !self.has_misread));
    }

    pub fn new(job: &Job) -> Self {
        let ladder = Ladder::new(job.bounds.unwind, job.deepest);
        Self {
            ladder,
            is_impatient: true,
            has_misread: false,
            is_fresh: false,
            has_had_turn: false,
            has_doubts: false,
            solving: Duration::ZERO,
            standing: Standing::Climbing,
            last: None,
        }
    }

    /// Makes a first run, and tells whether a solver is likely to be done with it before a fuzzer has begun.
    /// With floats it is not, and the run need only show what the inputs are.
    pub fn looks_light(&mut self, checker: &mut Checker, has_floats: bool) -> bool {
        let outer = checker.settings.clone();
        (checker.settings.is_impatient, checker.settings.term_limit) =
            (true, if has_floats { LIGHT / 10 } else { LIGHT });
        checker.settings.pause = Some(Instant::now() + Turn::GLIMPSE.time * SLACK);
        let (run, has_doubts) = checker.at_a_glance(|checker| checker.run_past_stuck_loops(self.ladder.unwind));
        self.is_impatient = checker.settings.is_impatient;
        checker.settings = outer;
        let is_light = !run.is_paused && !has_doubts && !run.draws_floats();
        self.is_fresh = is_light;
        self.last = Some(run);
        is_light
    }

    /// Whether the last run was put off only for its length. One input at a time gets nowhere in such a program.
    pub fn is_merely_long(&self) -> bool {
        let is_long = |run: &Run| run.forks >= MANY_FORKS && run.terms.len() as u64 <= run.forks * TERMS_PER_FORK;
        self.last.as_ref().is_some_and(|run| run.is_paused && !run.terms.has_text && is_long(run))
    }

    /// Takes a job's first turn. Once a run is made, the solvers mostly need less time than other engines would take, so
    /// they are not cut short at its end. That is less true of text, and induction may make them needless.
    pub fn begin(&mut self, checker: &mut Checker, turn: Turn) {
        let is_bounded = checker.job.reach == Reach::Bounded;
        self.take_turn(checker, turn, |run, whole| match (is_bounded, run.terms.has_text && run.terms.len() > TINY) {
            (false, _) => Duration::ZERO,
            (true, true) => Turn::part_of(whole, 40, 0.25).time,
            (true, false) => Turn::for_solving(whole).time,
        });
    }

    /// Whether the last turn ended in questions that had had so long.
    pub fn has_solved_for(&self, turn: Turn) -> bool {
        matches!(self.standing, Standing::Solving(_)) && !self.has_doubts && self.solving >= turn.time
    }

    /// Takes a turn if there is more to do. Tells whether it has come to an end.
    pub fn resume(&mut self, checker: &mut Checker, turn: Turn) -> bool {
        if self.standing != Standing::Finished && checker.may_go_on() {
            self.advance(checker, turn);
        }
        self.standing == Standing::Finished
    }

    /// Raises the bound until a run is worth settling, or the turn ends.
    fn climb(&mut self, checker: &mut Checker, end: Instant, is_in_earnest: bool) -> Standing {
        loop {
            checker.announce(&format!("unrolling at unwind {}", self.ladder.unwind));
            checker.settings.fork_limit = self.ladder.fork_limit();
            self.last.take_if(|_| !self.is_fresh);
            self.is_fresh = false;
            let declined = checker.session.stats().declined;
            let run = self.last.get_or_insert_with(|| checker.run_past_stuck_loops(self.ladder.unwind));
            self.has_doubts = checker.session.stats().declined > declined;
            if checker.session.has_misread() {
                self.has_misread = true;
                checker.session.read_text_until(None);
            }
            // A solver would take longer to read so large a run than a short turn has.
            let is_too_large = !is_in_earnest && run.terms.has_text && run.terms.len() > LIGHT;
            if run.is_paused {
                // What it has recorded so far may be enough to show a failure.
                checker.glancing_if(is_too_large, |checker| checker.within(run.time / 4, |it| it.hunt(run)).ok());
                return Standing::Unrolling;
            }
            if run.forks > checker.settings.fork_limit {
                self.ladder.step_back();
                continue;
            }
            let may_be_last = self.ladder.may_stop_early();
            let judge = |checker: &mut Checker| checker.judge_bound(run, may_be_last, end);
            match if self.ladder.is_at_top() { Bound::Last } else { checker.glancing_if(is_too_large, judge) } {
                Bound::TooSmall => self.ladder.climb(run.forks),
                bound => return Standing::Solving(bound),
            }
            checker.publish();
            if Instant::now() >= end && checker.time_left() > Duration::ZERO {
                return Standing::Climbing;
            }
        }
    }
}

fn is_timeout(unknown: &Unknown) -> bool {
    unknown.reason == Reason::Timeout.name()
}

impl Checker<'_> {
    fn glancing_if<T>(&mut self, is_glancing: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        if is_glancing { self.at_a_glance(work).0 } else { work(self) }
    }

    /// Looks briefly for failures at a bound that may be too small. When `may_be_last`, it takes longer over that,
    /// and asks whether an input passes the bound.
    fn judge_bound(&mut self, run: &mut Run, may_be_last: bool, end: Instant) -> Bound {
        let unwinds = run.cuts(|reason| reason == Reason::Unwind);
        if !run.cuts(|reason| reason == Reason::Timeout).is_empty() {
            return Bound::Last;
        }
        if unwinds.is_empty() {
            return Bound::Enough;
        }
        let earned = self.budget.spent().min(end.saturating_duration_since(Instant::now()));
        let time = if may_be_last { GLANCE.max(earned) } else { GLANCE };
        let is_clean = self.within(time, |checker| checker.hunt(run)).is_ok();
        match (self.is_satisfied(), may_be_last) {
            (true, _) => Bound::Last,
            (false, true) => self.outgrows(run, &unwinds, is_clean, earned),
            (false, false) => Bound::TooSmall,
        }
    }

    /// Answers every question of the last run.
    fn settle(&mut self, run: &mut Run, bound: Bound) {
        let shallower = self.ledger.take_obstacles();
        let raises_no_more = self.hunt(run).map_err(|undecided| self.submit_all(undecided)).is_ok();
        let is_followed = !self.is_satisfied() && self.explain_cuts(run);
        if raises_no_more && is_followed {
            let is_cut = !self.job.bounds.unwinding_assertions && bound != Bound::Enough;
            self.submit(Finding::Proof(Scope {
                cut_at: is_cut.then_some(run.unwind),
                ..Scope::of_run(self.job.bounds, run)
            }));
        }
        let mut obstacles = self.ledger.take_obstacles();
        if self.is_satisfied() {
            obstacles.clear();
        } else if obstacles.iter().any(is_timeout) {
            // What a smaller bound showed is more use than the place where time happened to run out.
            obstacles.retain(|unknown| unknown.reason != Reason::Unwind.name() || shallower.is_empty());
            obstacles.extend(shallower);
        }
        self.submit_all(obstacles);
        self.publish();
    }

    fn submit_all(&mut self, obstacles: Vec<Unknown>) {
        obstacles.into_iter().for_each(|unknown| drop(self.submit(Finding::Obstacle(unknown))));
    }
}
