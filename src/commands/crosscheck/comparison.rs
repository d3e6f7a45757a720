//! Runs KLEE on a translated program, and checks each side's findings on the other.

use std::path::Path;
use std::time::{Duration, Instant};

use checker::{Checker, Replay};
use crosscheck::klee::{Exploration, TestCase};
use crosscheck::{Draw, Outcome, Tools, Translation, Workspace};
use irep::{PropertyKind, Reason, Scalar};
use report::{Input, Report, Verdict, to_json};

use super::opinion::{Coverage, Disagreement, ExploredPath, Opinion};
use crate::output;

/// The time kept back from the limit for writing the report.
const MARGIN: Duration = Duration::from_millis(300);

pub(super) fn compare(
    checker: Checker,
    deadline: Instant,
    report: &Report,
    translation: Translation,
    tools: &Tools,
    folder: &Path,
) -> Opinion {
    if checker.job.checks.has_hooks() || checker.job.checks.has_types() {
        return Opinion::new(report).undecided("the C program has no contracts, and no overflow, NaN or type checks");
    }
    let mut comparison = Comparison { checker, report, opinion: Opinion::new(report), deadline: deadline - MARGIN };
    if let Err(reason) = comparison.run(translation, tools, folder) {
        comparison.opinion.doubt(reason, None);
    }
    comparison.opinion
}

struct Comparison<'a, 'w> {
    checker: Checker<'w>,
    report: &'a Report,
    opinion: Opinion,
    deadline: Instant,
}

impl Comparison<'_, '_> {
    fn run(&mut self, mut translation: Translation, tools: &Tools, folder: &Path) -> Result<(), String> {
        let job = self.checker.job.clone();
        let save = |map: &_| output::write_file(&folder.join("map.json"), &to_json(map)).map_err(|error| error.message);
        let workspace = Workspace::new(folder, &translation.c, &tools.clang, self.deadline)?;
        save(&translation.map)?;
        workspace.build_bitcode()?;
        self.replay_on_c(&workspace)?;

        let started = Instant::now();
        let output = workspace.explore(&tools.klee, job.multi_property, job.limits.memory)?;
        self.opinion.stats.klee_seconds = started.elapsed().as_secs_f64();
        let exploration = Exploration::read(&output, &mut translation.map)?;
        save(&translation.map)?;
        let uncovered = translation.map.lines().difference(&exploration.covered).copied().collect();
        self.opinion.coverage = Some(Coverage { covered: exploration.covered.iter().copied().collect(), uncovered });
        self.opinion.stats.klee = exploration.stats.clone();

        // Failures come first, in case time runs out.
        let (raised, others): (Vec<_>, Vec<_>) = exploration.tests.iter().partition(|test| is_raised(&test.outcome));
        raised.into_iter().chain(others).for_each(|test| self.replay_on_evaluator(test));
        self.conclude(&exploration, translation.is_narrowed);
        Ok(())
    }

    fn replay_on_c(&mut self, workspace: &Workspace<'_>) -> Result<(), String> {
        if !self.report.violations.is_empty() {
            workspace.build_native()?;
        }
        for violation in &self.report.violations {
            let draws = violation.draws.iter().map(|scalar| match scalar {
                Scalar::Bool(truth) => Some(Draw::Bool(*truth)),
                Scalar::Int(number) => i128::try_from(number).ok().map(Draw::Int),
                Scalar::Float(_) => None,
            });
            let outcome = match draws.collect::<Option<Vec<_>>>() {
                Some(draws) => workspace.run_native(&draws)?,
                None => Outcome::NotChecked { reason: "its input is outside the subset".to_owned(), line: None },
            };
            let expected = Outcome::Raised { exception: violation.exception.clone(), line: violation.place.line };
            self.check_match(&expected, &outcome, &violation.inputs, violation.call.as_deref());
            self.opinion.counterexamples.push(ExploredPath {
                test: None,
                outcome,
                inputs: violation.inputs.clone(),
                call: violation.call.clone(),
                replayed: Some(expected),
            });
        }
        Ok(())
    }

    fn replay_on_evaluator(&mut self, test: &TestCase) {
        let mut path = ExploredPath {
            test: Some(test.name.clone()),
            outcome: test.outcome.clone(),
            inputs: Vec::new(),
            call: None,
            replayed: None,
        };
        let left = self.deadline.saturating_duration_since(Instant::now());
        if is_finished(&test.outcome) && !left.is_zero() {
            let scalars = test.draws.iter().map(|draw| match *draw {
                Draw::Bool(truth) => Scalar::Bool(truth),
                Draw::Int(number) => Scalar::Int(number.into()),
            });
            let replay = self.checker.replay_within(scalars.collect(), left);
            let replayed = outcome_of(&replay);
            path.inputs = replay.transcript.inputs.into_iter().map(|drawn| self.checker.input(drawn)).collect();
            path.call = replay.transcript.call;
            self.check_match(&replayed, &test.outcome, &path.inputs, path.call.as_deref());
            path.replayed = Some(replayed);
        }
        self.opinion.paths.push(path);
    }

    /// Records a disagreement when both sides ran one input to its end, and ended differently.
    fn check_match(&mut self, ours: &Outcome, theirs: &Outcome, inputs: &[Input], call: Option<&str>) {
        let is_same = match (ours, theirs) {
            (Outcome::Raised { exception: ours, .. }, Outcome::Raised { exception: theirs, .. }) => ours == theirs,
            _ => ours == theirs,
        };
        if !is_same && is_finished(ours) && is_finished(theirs) {
            let detail = format!(
                "on the evaluator it {}, but in C it {}",
                super::opinion::describe(ours),
                super::opinion::describe(theirs)
            );
            self.opinion.disagreements.push(Disagreement {
                detail,
                inputs: inputs.to_vec(),
                call: call.map(str::to_owned),
            });
        }
    }

    fn conclude(&mut self, exploration: &Exploration, is_narrowed: bool) {
        let is_truncated = !self.report.bounds.unwinding_assertions;
        let has = |wanted: fn(&Outcome) -> bool| exploration.tests.iter().any(|test| wanted(&test.outcome));
        let was_unwound = has(|outcome| matches!(outcome, Outcome::Unwind { .. }));
        if has(is_raised) {
            self.opinion.klee = Verdict::Failed;
        } else {
            self.note_gaps(exploration, is_narrowed);
            self.opinion.klee =
                if self.opinion.not_cross_checked.is_empty() { Verdict::Successful } else { Verdict::Unknown };
        }
        match (self.opinion.verify, self.opinion.klee) {
            (Verdict::Unknown, _) | (_, Verdict::Unknown) => {}
            (ours, theirs) if ours == theirs => self.opinion.agree = Some(self.opinion.disagreements.is_empty()),
            (ours, _) if is_truncated && if ours == Verdict::Failed { was_unwound } else { self.was_unwound() } => {
                self.opinion.klee = Verdict::Unknown;
                self.opinion
                    .doubt("one side's failure may lie in the runs that the other left out past --unwind", None);
            }
            (ours, _) => {
                self.opinion.agree = Some(false);
                let (detail, witnesses) = match ours {
                    Verdict::Failed => ("KLEE found no failure, but verify did", &self.opinion.counterexamples),
                    _ => ("verify proved the program, but KLEE found a failure", &self.opinion.paths),
                };
                let (inputs, call) = (witnesses[0].inputs.clone(), witnesses[0].call.clone());
                self.opinion.disagreements.push(Disagreement { detail: detail.to_owned(), inputs, call });
            }
        }
    }

    /// Lists why KLEE's finding no failure proves nothing.
    fn note_gaps(&mut self, exploration: &Exploration, is_narrowed: bool) {
        for test in &exploration.tests {
            match &test.outcome {
                Outcome::NotChecked { reason, line } => self.opinion.doubt(reason.clone(), *line),
                Outcome::Unwind { line } if self.report.bounds.unwinding_assertions => {
                    self.opinion.doubt("a run of the C program goes past --unwind", *line);
                }
                _ => {}
            }
        }
        if !exploration.is_complete() {
            self.opinion.doubt("KLEE was cut short before it had followed every path", None);
        }
        let draws_ints = exploration.tests.iter().flat_map(|test| &test.draws).any(|draw| matches!(draw, Draw::Int(_)));
        if is_narrowed && (draws_ints || exploration.tests.is_empty()) {
            self.opinion.doubt("KLEE tried only 64-bit values for int inputs", None);
        }
    }

    /// Whether the verifier may have left runs out at its bound.
    fn was_unwound(&mut self) -> bool {
        let run = self.checker.run(self.report.bounds.unwind.unwrap_or(0));
        run.equation.properties.iter().any(|it| matches!(it.kind, PropertyKind::Unknown { reason: Reason::Unwind, .. }))
    }
}

fn is_raised(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Raised { .. })
}

fn is_finished(outcome: &Outcome) -> bool {
    !matches!(outcome, Outcome::Unwind { .. } | Outcome::NotChecked { .. })
}

fn outcome_of(replay: &Replay) -> Outcome {
    let has_completed = replay.outcome.equation.properties.iter().any(|it| it.kind == PropertyKind::Completion);
    match (&replay.outcome.failure, replay.cut()) {
        (Some(failure), _) => {
            Outcome::Raised { exception: failure.class.clone(), line: failure.stack.last().map_or(0, |it| it.line) }
        }
        (None, Some((_, reason, location))) => Outcome::NotChecked { reason, line: Some(location.line) },
        (None, None) if has_completed => Outcome::Returned,
        (None, None) => Outcome::Excluded,
    }
}
