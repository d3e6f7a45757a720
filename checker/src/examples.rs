//! Finds a few plain inputs that together take every reachable branch and raise every reachable exception.

use std::collections::HashSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use irep::{PropertyKind, Reason, TermId, Topic};
use report::Coverage;
use smt::Answer;

use crate::engines::{Engine, Fuzzer, Turn};
use crate::host::Expected;
use crate::lints::Edge;
use crate::{Checker, Job, Replay, Run};

const FIRST_BOUND: u32 = 4;
/// Without `--unwind`, the search gives up on deeper branches here.
const LAST_BOUND: u32 = 64;
/// The most time for one question, so that a hard branch does not starve the others.
const PATIENCE: Duration = Duration::from_secs(5);
/// One run, and the questions about it, may each take one part in this many of the time. The fuzzer needs the rest.
const SHARE: u32 = 4;
const FUZZING: Duration = Duration::from_secs(2);

/// One call, and what a test may expect of it.
pub struct Example {
    pub call: String,
    pub expectation: Expectation,
    /// The module's name, and its globals.
    pub module: (String, Vec<String>),
}

pub enum Expectation {
    /// Conditions in which a NUL stands for the result.
    Returns(Vec<String>),
    Raises(String),
    /// Why the result is not known, and whether the function is declared to return `None`.
    Unknown {
        why: String,
        is_procedure: bool,
    },
}

struct Search<'s> {
    examples: &'s Sender<Example>,
    calls: HashSet<String>,
    edges: HashSet<Edge>,
    /// The class and line of each exception that a test expects, and line 0 for a normal return.
    endings: HashSet<(String, u32)>,
}

pub fn cover(checker: &mut Checker, examples: &Sender<Example>) {
    checker.settings.record_branches = true;
    checker.plan_inputs();
    let mut search = Search { examples, calls: HashSet::new(), edges: HashSet::new(), endings: HashSet::new() };
    let last = checker.job.bounds.unwind.unwrap_or(LAST_BOUND);
    let mut unwind = checker.job.bounds.unwind.unwrap_or(FIRST_BOUND);
    let (mut fuzzer, share) = (Fuzzer::new(), checker.job.limits.time / SHARE);
    checker.import();
    loop {
        let started = Instant::now();
        checker.announce(&format!("covering branches at unwind {unwind}"));
        checker.settings.pause = Some(started + share);
        let mut run = checker.run(unwind);
        checker.settings.pause = None;
        let refuted = checker.within(share, |checker| search.explore(checker, &mut run));
        let is_exhaustive = checker.within(PATIENCE.min(share), |checker| checker.is_exhaustive(&mut run));
        let is_cut_by_unwind = !run.cuts(|reason| reason == Reason::Unwind).is_empty();
        let is_last = run.is_paused || !is_cut_by_unwind || unwind >= last || started.elapsed() > PATIENCE / 4;
        let edges = checker.edges(&mut run);
        let is_decided = |edge: &Edge| search.edges.contains(edge) || (is_exhaustive && refuted.contains(edge));
        let is_open = !edges.keys().all(is_decided);
        if is_last && (is_open || run.is_paused) && checker.job.bounds.unwinding_assertions {
            search.fuzz(checker, &mut fuzzer, Turn { time: (share / 2).min(FUZZING) });
        }
        let coverage = |edge: &Edge| match search.edges.contains(edge) {
            true => Coverage::Reached,
            false if is_exhaustive && refuted.contains(edge) => Coverage::Unreachable,
            false => Coverage::Undecided,
        };
        checker.ledger.draft.branches = edges.keys().map(|edge| checker.branch(*edge, coverage(edge))).collect();
        checker.ledger.take_obstacles();
        checker.obstacles(&mut run).into_iter().for_each(|unknown| checker.ledger.add_obstacle(unknown));
        checker.publish();
        if !is_open || is_last {
            return;
        }
        unwind *= 4;
    }
}

impl Search<'_> {
    /// Adds examples until every edge and ending is covered or given up. Gives the edges that no input takes.
    fn explore(&mut self, checker: &mut Checker, run: &mut Run) -> HashSet<Edge> {
        let endings = run.group(|property| match &property.kind {
            PropertyKind::Completion => Some((String::new(), 0)),
            PropertyKind::Exception { class, .. } => Some((class.to_string(), property.location.line)),
            _ => None,
        });
        let ends = run.terms.any(&endings.iter().map(|group| group.guard).collect::<Vec<_>>());
        // A path that cannot be followed to its end still gets a test.
        let stops = run.group(|property| {
            matches!(property.kind, PropertyKind::Unknown { reason, .. } if reason != Reason::Unwind).then_some(())
        });
        let stops = stops.first().map_or(TermId::FALSE, |group| group.guard);
        let mut refuted = HashSet::new();
        for (edge, guard) in checker.edges(run) {
            if self.edges.contains(&edge) {
                continue;
            }
            let goals = [run.terms.and(guard, ends), guard];
            if goals
                .into_iter()
                .map(|goal| self.pursue(checker, run, goal))
                .find(|found| *found != Some(false))
                .is_none()
            {
                refuted.insert(edge);
            }
        }
        for ending in endings {
            if !self.endings.contains(&ending.key) {
                self.pursue(checker, run, ending.guard);
            }
        }
        if self.calls.is_empty() {
            self.pursue(checker, run, stops);
        }
        refuted
    }

    /// Adds the plainest input that meets a goal. Tells whether there is one, if that was decided.
    fn pursue(&mut self, checker: &mut Checker, run: &mut Run, goal: TermId) -> Option<bool> {
        let found = checker.within(PATIENCE, |checker| match checker.session.solve(&mut run.terms, goal) {
            Answer::Sat(model) => Ok(checker.shrink(run, goal, model)),
            Answer::Unsat => Err(Some(false)),
            Answer::Unknown(_) => Err(None),
        });
        let model = match found {
            Ok(model) => model,
            Err(answer) => return answer,
        };
        let replay = checker.replay_within(smt::inputs(&run.terms, &run.equation.draws, &model), PATIENCE);
        self.add(checker, &replay).map(|()| true)
    }

    /// Adds an example for each input of the fuzzer's that takes an edge which no example does.
    fn fuzz(&mut self, checker: &mut Checker, fuzzer: &mut Fuzzer, turn: Turn) {
        // A failure is one more example here, and no reason to stop.
        let job = Job { multi_property: true, ..checker.job.clone() };
        checker.as_variant(job, checker.budget.clone(), |checker| fuzzer.advance(checker, turn));
        let failing: Vec<_> = checker.ledger.violations().iter().map(|violation| violation.draws.clone()).collect();
        checker.ledger.accept(|_| true);
        for draws in &failing {
            let replay = checker.replay_within(draws.clone(), PATIENCE);
            if !self.endings.contains(&ending(&replay)) {
                self.add(checker, &replay);
            }
        }
        for draws in std::mem::take(&mut checker.seeds.covering) {
            let replay = checker.replay_within(draws.clone(), PATIENCE);
            let mut news = checker.edges_taken(&replay);
            news.retain(|edge| !self.edges.contains(edge));
            if !news.is_empty() && replay.cut().is_none() {
                let plain = fuzzer.shrunk(checker, draws, |checker, replay| {
                    let taken = checker.edges_taken(replay);
                    replay.cut().is_none() && news.iter().all(|edge| taken.contains(edge))
                });
                let replay = checker.replay_within(plain, PATIENCE);
                self.add(checker, &replay);
            }
        }
    }

    fn add(&mut self, checker: &mut Checker, replay: &Replay) -> Option<()> {
        let example = describe(replay)?;
        // A test cannot repeat what chance gave.
        if replay.transcript.inputs.iter().all(|input| input.site.is_none()) {
            self.edges.extend(checker.edges_taken(replay));
        }
        if replay.cut().is_none() {
            self.endings.insert(ending(replay));
        }
        if self.calls.insert(example.call.clone()) {
            // The receiver is gone only once time has run out.
            self.examples.send(example).ok()?;
        }
        Some(())
    }
}

fn ending(replay: &Replay) -> (String, u32) {
    let failure = replay.outcome.failure.as_ref();
    failure.map_or((String::new(), 0), |it| (it.class.clone(), it.stack.last().map_or(0, |at| at.line)))
}

fn describe(replay: &Replay) -> Option<Example> {
    let transcript = &replay.transcript;
    let Expected { module, is_procedure, raises, returns } = transcript.expected.clone();
    let drawn = transcript
        .inputs
        .iter()
        .find(|input| input.site.is_some())
        .map(|input| format!("it depends on {}", input.name));
    let assumed = replay.outcome.equation.properties.iter().find_map(|property| match &property.kind {
        PropertyKind::Note { topic: Topic::Order, text } => Some(format!("it assumes that {text}")),
        _ => None,
    });
    let stopped = replay.cut().map(|(reason, detail, _)| format!("{}: {detail}", reason.name()));
    let expectation = match (drawn.or(stopped).or(assumed), raises, returns) {
        (Some(why), _, _) => Expectation::Unknown { why, is_procedure },
        (None, Some(class), _) => Expectation::Raises(class),
        (None, None, conditions) => Expectation::Returns(conditions?),
    };
    Some(Example { call: transcript.call.clone()?, expectation, module: module? })
}
