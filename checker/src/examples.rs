//! Finds a few plain inputs that together take every reachable branch and raise every reachable exception.

use std::collections::HashSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use irep::{PropertyKind, Reason, TermId, Topic};
use report::Coverage;
use smt::Answer;

use crate::host::Expected;
use crate::lints::Edge;
use crate::{Checker, Replay, Run};

const FIRST_BOUND: u32 = 4;
/// Without `--unwind`, the search gives up on deeper branches here.
const LAST_BOUND: u32 = 64;
/// The most time for one question, so that a hard branch does not starve the others.
const PATIENCE: Duration = Duration::from_secs(5);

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
    loop {
        let started = Instant::now();
        let mut run = checker.run(unwind);
        let refuted = search.explore(checker, &mut run);
        let is_exhaustive = checker.within(PATIENCE, |checker| checker.is_exhaustive(&mut run));
        let coverage = |edge: &Edge| match search.edges.contains(edge) {
            true => Coverage::Reached,
            false if is_exhaustive && refuted.contains(edge) => Coverage::Unreachable,
            false => Coverage::Undecided,
        };
        let edges = checker.edges(&mut run);
        checker.ledger.draft.branches = edges.keys().map(|edge| checker.branch(*edge, coverage(edge))).collect();
        checker.ledger.take_obstacles();
        checker.obstacles(&mut run).into_iter().for_each(|unknown| checker.ledger.add_obstacle(unknown));
        checker.publish();
        let is_cut_by_unwind = checker.ledger.obstacles().iter().any(|unknown| unknown.reason == Reason::Unwind.name());
        let is_open = edges.keys().any(|edge| coverage(edge) == Coverage::Undecided);
        if !is_open || !is_cut_by_unwind || unwind >= last || started.elapsed() > PATIENCE / 4 {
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
        let example = describe(&replay)?;
        // A test cannot repeat what chance gave.
        if replay.transcript.inputs.iter().all(|input| input.site.is_none()) {
            self.edges.extend(checker.edges_taken(&replay));
        }
        if replay.cut().is_none() {
            let failure = replay.outcome.failure.as_ref();
            self.endings.insert(
                failure.map_or((String::new(), 0), |it| (it.class.clone(), it.stack.last().map_or(0, |at| at.line))),
            );
        }
        if self.calls.insert(example.call.clone()) {
            // The receiver is gone only once time has run out.
            self.examples.send(example).ok()?;
        }
        Some(true)
    }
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
