//! Coverage-guided fuzzing on the evaluator. It gives candidates, and never a proof.
//!
//! It counts instructions and not time, and its chance is seeded, so it finds the same inputs under any load.

mod corners;
mod examples;
mod focus;
mod inventor;
mod mutate;
mod shrink;
mod tape;
mod typable;

use hashbrown::HashSet;
use irep::{Location, Scalar};
use symex::{Feedback, Hint, Inputs, Replayed, Settings, Supplier};

use self::focus::Focus;
use self::inventor::Inventor;
use self::shrink::Shrinker;
use self::tape::{Datum, Reader, Recorder, Tape};
use super::{Engine, Finding, Turn};
use crate::{Checker, Replay};

/// What starting a run costs, in instructions.
const RUN_OVERHEAD: u64 = 400;
/// The loop iterations and calls that one run may make, at least, and as a multiple of those on the plainest input.
const LEAST_STEPS: u64 = 20_000;
const STEPS_RATIO: u64 = 8;
/// The most that the plainest input gets.
const FIRST_STEPS: u64 = 3_000_000;
const SIZE_LIMIT: usize = 1 << 16;
/// How many hints of a new input are tried, and the work after which only those for new texts are.
const HINTS_TRIED: u64 = 48;
const HINTS_WORK: u64 = 120_000;
/// The first turns, after which a quick proof is still likely, end once this share has passed with no new edge.
const HASTY_TURNS: u32 = 2;
const PATIENCE_SHARE: u64 = 4;
/// A first turn that keeps finding new edges may take this many times its length.
const FIRST_STRETCH: u64 = 4;
/// The most texts and floats that are given each of their corners.
const MOST_SWEPT: usize = 3;
const SHRINKING_WORK: u64 = 40_000_000;

/// An input that did something new.
struct Find {
    tape: Tape,
    work: u64,
    /// How many new edges it took.
    edges: usize,
    /// The work that has gone into its variations.
    spent: u64,
}

pub(crate) struct Fuzzer {
    inventor: Inventor,
    feedback: Feedback,
    focus: Focus,
    seen: HashSet<u64>,
    corpus: Vec<Find>,
    /// The finds whose hints have not been tried.
    fresh: Vec<usize>,
    /// The texts that hints have put into inputs.
    wanted: HashSet<Vec<u32>>,
    /// The failures that need no second look.
    settled: HashSet<Fault>,
    /// How many of an input's texts and floats have been given each of their corners.
    swept: usize,
    step_limit: u64,
    spent: u64,
    /// What had been spent when a run last took a new edge.
    spent_at_news: u64,
    runs: u64,
    turns: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Fault {
    class: String,
    rule: &'static str,
    is_explicit: bool,
    location: Option<Location>,
}

impl Fault {
    fn of(replay: &Replay) -> Option<Self> {
        let (failure, location) = replay.outcome.failure.as_ref().map(|it| (it, it.stack.last().cloned()))?;
        Some(Self { class: failure.class.clone(), rule: replay.rule()?, is_explicit: failure.explicit, location })
    }
}

impl Engine for Fuzzer {
    fn advance(&mut self, checker: &mut Checker, turn: Turn) {
        checker.announce("fuzzing");
        checker.import();
        let (start, runs) = (self.spent, self.runs);
        if self.corpus.is_empty() {
            self.begin(checker);
        }
        for draws in std::mem::take(&mut checker.seeds.solved) {
            let (replay, tape) = self.execute(checker, Replayed::new(draws), false);
            self.judge(checker, &replay, tape);
        }
        // While it keeps finding new code, it may go on for as long again.
        let patience = turn.work() / if self.turns < HASTY_TURNS { PATIENCE_SHARE } else { 1 };
        self.turns += 1;
        let is_stale =
            |it: &Self| it.spent - it.spent_at_news.max(start) > patience.max(it.spent_at_news.saturating_sub(start));
        let has_inputs = self.corpus.iter().any(|find| !find.tape.is_empty());
        let most = turn.work() * if turn == Turn::GLIMPSE { FIRST_STRETCH } else { 1 };
        while has_inputs && self.spent - start < most && !is_stale(self) && checker.may_go_on() {
            match self.take_fresh() {
                Some(index) => {
                    self.follow_hints(checker, index);
                    self.try_corners(checker, index);
                    for tape in corners::enclosed(&self.corpus[index].tape) {
                        self.try_tape(checker, &tape);
                    }
                }
                None => self.vary(checker),
            }
        }
        checker.workspace.end_focus();
        checker.ledger.draft.stats.fuzz_runs += self.runs - runs;
        checker.seeds.covering = self.covering().map(tape::draws).collect();
    }
}

impl Fuzzer {
    pub fn new() -> Self {
        let (feedback, seen, corpus, fresh, settled) = Default::default();
        let inventor = Inventor::new();
        Self {
            inventor,
            feedback,
            focus: Focus::new(),
            swept: 0,
            wanted: HashSet::new(),
            seen,
            corpus,
            fresh,
            settled,
            step_limit: FIRST_STEPS,
            spent: 0,
            spent_at_news: 0,
            runs: 0,
            turns: 0,
        }
    }

    /// Whether it has taken a new edge in the last quarter of a turn's work.
    pub fn is_getting_on(&self, turn: Turn) -> bool {
        self.spent > turn.work() && self.spent - self.spent_at_news < turn.work() / 4
    }

    /// The latest of the shortest. Long ones are mostly filler, which hides what each hint does.
    fn take_fresh(&mut self) -> Option<usize> {
        let length = |datum: &Datum| if let Datum::Text { points, .. } = datum { 1 + points.len() } else { 1 };
        let size = |&at: &usize| self.corpus[self.fresh[at]].tape.iter().map(length).sum::<usize>();
        (0..self.fresh.len()).rev().min_by_key(size).map(|at| self.fresh.remove(at))
    }

    /// The inputs that first took some edge.
    fn covering(&self) -> impl Iterator<Item = &[Datum]> {
        self.corpus.iter().filter(|find| find.edges > 0).map(|find| find.tape.as_slice())
    }

    /// Makes an input plainer for as long as `keeps` accepts its run.
    pub fn shrunk(
        &mut self,
        checker: &mut Checker,
        draws: Vec<Scalar>,
        keeps: impl FnMut(&mut Checker, &Replay) -> bool,
    ) -> Vec<Scalar> {
        let (_, tape) = self.execute(checker, Replayed::new(draws), false);
        let plain = self.shrink(checker, tape, keeps);
        checker.workspace.end_focus();
        tape::draws(&plain)
    }

    /// Runs the plainest input, and the examples in the function's docstring.
    fn begin(&mut self, checker: &mut Checker) {
        let (replay, tape) = self.execute(checker, Reader::new(&[], None), false);
        // The run's own count of steps includes the loading of models, and so depends on the runs before it.
        self.step_limit =
            LEAST_STEPS.max(if replay.cut().is_some() { 0 } else { self.feedback.work / 8 * STEPS_RATIO });
        self.judge(checker, &replay, tape);
        for example in examples::of(checker) {
            for datum in &example {
                if let Datum::Text { points, .. } = datum {
                    self.inventor.learn(&Hint::Token(points.clone()), |_| false);
                }
            }
            self.try_tape(checker, &example);
        }
    }

    fn follow_hints(&mut self, checker: &mut Checker, index: usize) {
        let tape = self.corpus[index].tape.clone();
        self.execute(checker, Reader::new(&tape, None), true);
        let hints = self.feedback.hints.take().unwrap_or_default();
        let is_input = |part: &[u32]| {
            let holds = |datum: &Datum| matches!(datum, Datum::Text { points, .. } if points.windows(part.len().max(1)).any(|it| it == part));
            tape.iter().any(holds)
        };
        hints.iter().for_each(|hint| self.inventor.learn(hint, is_input));
        let (mut tried, start) = (Vec::new(), self.spent);
        let is_new = |hint: &Hint| matches!(hint, Hint::Texts(_, wanted) if !self.wanted.contains(wanted));
        let (mut new, mut old): (Vec<_>, Vec<_>) = hints.into_iter().partition(is_new);
        let most = (HINTS_WORK / self.corpus[index].work).clamp(HINTS_TRIED / 6, HINTS_TRIED) as usize;
        while checker.may_go_on() {
            // A text that no input has held yet is the likeliest to lead somewhere.
            let takes_new = !new.is_empty() && tried.len() < HINTS_TRIED as usize;
            let hints = if takes_new { &mut new } else { &mut old };
            if hints.is_empty() || (!takes_new && tried.len() >= most) {
                break;
            }
            // The last comparisons are those that stopped the run.
            let position = self.inventor.chance.usize(..hints.len()).max(self.inventor.chance.usize(..hints.len()));
            let hint = hints.remove(position);
            if matches!(&hint, Hint::Texts(_, wanted) if takes_new && self.wanted.contains(wanted)) {
                old.push(hint);
                continue;
            }
            if let Some(changed) = mutate::by_hint(&tape, &hint, &mut self.inventor).filter(|it| !tried.contains(it)) {
                self.try_tape(checker, &changed);
                tried.push(changed);
                if let Hint::Texts(_, wanted) = hint {
                    self.wanted.insert(wanted);
                }
            }
        }
        self.corpus[index].spent += (self.spent - start) / 4;
    }

    fn try_corners(&mut self, checker: &mut Checker, index: usize) {
        let mut tape = self.corpus[index].tape.clone();
        let has_corners = |at: &usize| matches!(tape[*at], Datum::Text { .. } | Datum::Float(_));
        let places: Vec<usize> = (0..tape.len()).filter(has_corners).take(MOST_SWEPT).skip(self.swept).collect();
        self.swept += places.len();
        for at in places {
            let old = tape[at].clone();
            for corner in corners::of(&old) {
                tape[at] = corner;
                self.try_tape(checker, &tape);
            }
            tape[at] = old;
        }
    }

    /// Tries a few random changes of a find that has had less than its share.
    fn vary(&mut self, checker: &mut Checker) {
        let count = self.corpus.len();
        let share = |find: &Find| (find.spent + find.work * 4) / if find.edges > 0 { 4 } else { 1 };
        let drawn = [(); 4].map(|()| self.inventor.chance.usize(..count));
        let index = drawn.into_iter().min_by_key(|&index| share(&self.corpus[index])).expect("some were drawn");
        if self.inventor.one_in(16) {
            return self.follow_hints(checker, index);
        }
        let start = self.spent;
        for _ in 0..8 {
            let mut tape = if self.inventor.one_in(16) { Vec::new() } else { self.corpus[index].tape.clone() };
            for _ in 0..[1, 1, 1, 2, 2, 3, 4, 6][self.inventor.chance.usize(..8)] {
                let other = &self.corpus[self.inventor.chance.usize(..count)].tape;
                mutate::at_random(&mut tape, other, &mut self.inventor);
            }
            self.try_tape(checker, &tape);
        }
        self.corpus[index].spent += self.spent - start;
    }

    fn try_tape(&mut self, checker: &mut Checker, tape: &[Datum]) {
        if !checker.may_go_on() {
            return;
        }
        let mut inventor = std::mem::replace(&mut self.inventor, Inventor::new());
        let (replay, drawn) = self.execute(checker, Reader::new(tape, Some(&mut inventor)), false);
        self.inventor = inventor;
        self.judge(checker, &replay, drawn);
    }

    /// Makes an input the earlier call, if it then takes half the work itself.
    fn try_warming(&mut self, checker: &mut Checker, tape: &Tape, work: u64) {
        let before = self.focus.warm_with(checker, Some(tape.clone()));
        let (again, drawn) = self.execute(checker, Reader::new(tape, None), false);
        let is_alike = again.outcome.failure.is_none() && again.cut().is_none() && drawn == *tape;
        if !is_alike || self.feedback.work * 2 > work {
            self.focus.warm_with(checker, before);
        }
    }

    fn settings(&self, checker: &Checker) -> Settings {
        Settings {
            step_limit: self.step_limit.min(checker.job.step_limit),
            size_limit: SIZE_LIMIT,
            deadline: Some(checker.deadline),
            record_branches: checker.settings.record_branches,
            ..Settings::default()
        }
    }

    /// Gives the run, and what it drew.
    fn execute(&mut self, checker: &mut Checker, supplier: impl Supplier, wants_hints: bool) -> (Replay, Tape) {
        let settings = self.settings(checker);
        self.focus.keep(checker, &settings);
        let mut recorder = Recorder { supplier, tape: Tape::new() };
        self.feedback.start(wants_hints, self.runs);
        let inputs = Inputs::Supplied(&mut recorder, &mut self.feedback);
        let (outcome, transcript) = checker.workspace.execute(&checker.job, inputs, &settings);
        (self.spent, self.runs) = (self.spent + self.feedback.work + RUN_OVERHEAD, self.runs + 1);
        (Replay { inputs: Vec::new(), outcome, transcript }, recorder.tape)
    }

    /// Keeps the input of the run that was just made if it did something new, and submits it if it fails.
    fn judge(&mut self, checker: &mut Checker, replay: &Replay, tape: Tape) {
        let news: Vec<u64> = self.feedback.features().filter(|&feature| self.seen.insert(feature)).collect();
        let (edges, work) =
            (news.iter().filter(|&&it| Feedback::is_edge(it)).count(), self.feedback.work + RUN_OVERHEAD);
        if !news.is_empty() || self.corpus.is_empty() {
            self.spent_at_news = if edges > 0 { self.spent } else { self.spent_at_news };
            if edges > 0 {
                self.fresh.push(self.corpus.len())
            }
            self.corpus.push(Find { tape: tape.clone(), work, edges, spent: 0 });
        }
        match Fault::of(replay) {
            Some(fault) if self.settled.contains(&fault) => {}
            Some(fault) => self.report(checker, replay, tape, fault),
            None if replay.cut().is_none() && self.focus.is_worth_a_try(work) => self.try_warming(checker, &tape, work),
            None => {}
        }
    }

    fn report(&mut self, checker: &mut Checker, replay: &Replay, tape: Tape, fault: Fault) {
        if self.focus.is_warm() && !self.fails_by_itself(checker, &tape, &fault) {
            return;
        }
        self.settled.insert(fault.clone());
        if checker.is_news(replay) {
            let plain = self.shrink(checker, tape.clone(), |_, replay| Fault::of(replay).as_ref() == Some(&fault));
            let is_sound = !self.focus.is_warm() || self.fails_by_itself(checker, &plain, &fault);
            checker.submit(Finding::Candidate(tape::draws(if is_sound { &plain } else { &tape })));
        }
    }

    /// Runs an input with no earlier call. If that changes how it ends, later runs have none either.
    fn fails_by_itself(&mut self, checker: &mut Checker, tape: &Tape, fault: &Fault) -> bool {
        let warm_up = self.focus.warm_with(checker, None);
        let fails = Fault::of(&self.execute(checker, Reader::new(tape, None), false).0).as_ref() == Some(fault);
        self.focus.warm_with(checker, warm_up.filter(|_| fails));
        fails
    }

    fn shrink(
        &mut self,
        checker: &mut Checker,
        best: Tape,
        mut keeps: impl FnMut(&mut Checker, &Replay) -> bool,
    ) -> Tape {
        // A plainer input is not worth losing the time to replay it.
        let (end, reserve) = (self.spent + SHRINKING_WORK, checker.time_left() / 2);
        let attempt = |tape: &[Datum]| {
            let may_run = self.spent < end && checker.time_left() > reserve;
            let (replay, drawn) = may_run.then(|| self.execute(checker, Reader::new(tape, None), false))?;
            keeps(checker, &replay).then_some(drawn)
        };
        Shrinker::new(best, attempt).run()
    }
}
