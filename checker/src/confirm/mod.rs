//! Runs a job on one concrete input, and turns the exception that ends it into a violation. Nothing else makes one.

pub mod cpython;
mod policy;
mod schedule;
mod severity;

use std::time::{Duration, Instant};

use irep::{Location, PropertyKind, Reason, Scalar};
use report::{Input, Step, StepKind, Unknown, Violation, rules};
use serde_json::json;
use symex::trace::{Event, Happening};
use symex::{Inputs, Outcome, Settings};

pub(crate) use self::policy::Excuse;
use crate::Checker;
use crate::host::{Drawn, Transcript};

/// A violation that a replay has shown.
pub(crate) struct Confirmed(Violation);

impl From<Confirmed> for Violation {
    fn from(confirmed: Confirmed) -> Self {
        confirmed.0
    }
}

/// One concrete run.
pub struct Replay {
    pub inputs: Vec<Scalar>,
    pub outcome: Outcome,
    pub transcript: Transcript,
}

impl Replay {
    /// The rule that its failure falls under.
    pub(crate) fn rule(&self) -> Option<&'static str> {
        let exception = self.transcript.exception.as_ref()?;
        Some(rules::for_exception(&exception.classes, exception.message.contains("NoneType")))
    }

    /// Why the run was cut off, if it was.
    pub fn cut(&self) -> Option<(Reason, String, Location)> {
        self.outcome.equation.properties.iter().find_map(|property| match &property.kind {
            PropertyKind::Unknown { reason, detail } => Some((*reason, detail.clone(), property.location.clone())),
            _ => None,
        })
    }
}

impl Checker<'_> {
    /// Replays the draws in `inputs`, with no bound on loops.
    pub fn replay(&mut self, inputs: Vec<Scalar>) -> Replay {
        self.replay_within(inputs, self.job.limits.time)
    }

    pub fn replay_within(&mut self, inputs: Vec<Scalar>, budget: Duration) -> Replay {
        self.import();
        let deadline = self.budget.deadline().min(Instant::now() + budget);
        self.execute(inputs, &Settings { deadline: Some(deadline), ..self.settings.clone() })
    }

    fn execute(&mut self, inputs: Vec<Scalar>, settings: &Settings) -> Replay {
        let started = Instant::now();
        let (outcome, transcript) = self.workspace.execute(&self.job, Inputs::Replay(inputs.clone()), settings);
        let seconds = started.elapsed().as_secs_f64();
        self.ledger.draft.stats.replay_seconds += seconds;
        let exception = outcome.failure.as_ref().map(|failure| failure.class.as_str());
        self.log.write("replay", || json!({ "seconds": seconds, "exception": exception }));
        Replay { inputs, outcome, transcript }
    }

    /// Whether a replay ends in a failure that has not been reported, and that the job's policy counts.
    pub(crate) fn is_news(&mut self, replay: &Replay) -> bool {
        let Some(failure) = &replay.outcome.failure else { return false };
        if let Some(excuse) = self.excuse_for(replay) {
            self.rely_on(excuse);
            return false;
        }
        !self.is_reported(&failure.class, &failure.stack.last().cloned().unwrap_or_default())
    }

    /// Reports the failure of a replay, if it is news.
    pub(crate) fn accept(&mut self, replay: &Replay) -> bool {
        let Some(failure) = replay.outcome.failure.as_ref().filter(|_| self.is_news(replay)) else { return false };
        let location = failure.stack.last().cloned().unwrap_or_default();
        let exception = replay.transcript.exception.clone().unwrap_or_default();
        if self.doubts_guess(&replay.transcript, &failure.class, &location) {
            return false;
        }
        if failure.is_bad_spread && self.may_misjudge_arguments() {
            let detail = format!("it passes on arguments that its signature does not name: {}", exception.message);
            let unknown = Unknown::new(Reason::Limit, detail, self.place(&location));
            self.ledger.add_doubt(unknown);
            return false;
        }
        self.list_assumptions(&replay.outcome.equation);
        let mut violation = Violation {
            exception: failure.class.clone(),
            rule: replay.rule().unwrap_or_else(|| rules::for_exception(&[], false)).to_owned(),
            message: exception.message,
            place: self.place(&location),
            inputs: replay.transcript.inputs.iter().map(|drawn| self.input(drawn.clone())).collect(),
            call: replay.transcript.call.clone(),
            stack: failure.stack.iter().map(|frame| self.workspace.sources.place(frame)).collect(),
            trace: Vec::new(),
            feed: replay.transcript.feed.clone(),
            draws: replay.inputs.clone(),
            schedule: self.schedule_of(replay),
            ..Violation::default()
        };
        self.grade(replay, &mut violation);
        // The violation stands even if time runs out while it is traced.
        self.ledger.add_violation(Confirmed(violation));
        self.publish();
        let trace = self.trace(replay.inputs.clone(), replay.outcome.stats.steps);
        self.ledger.violations_mut().last_mut().expect("it was just added").trace = trace;
        self.publish();
        true
    }

    /// Names a drawn value after the variable that receives it, where its line is just that assignment.
    pub fn input(&mut self, drawn: Drawn) -> Input {
        let Drawn { name, python, site } = drawn;
        let Some((file, line)) = site else { return Input { name, python, from: None, file: None, line: None } };
        let program = self.workspace.program(&file).ok();
        let assignment = program.as_ref().and_then(|program| program.outline.assigned_calls.get(&line));
        let function = name.strip_suffix("()").and_then(|dotted| dotted.rsplit('.').next());
        let is_source = |callee: &str| function.is_some_and(|function| callee.ends_with(function));
        let variable = assignment.filter(|(_, callee)| is_source(callee)).map(|(target, _)| target.clone());
        let file = Some(self.workspace.sources.name(&file));
        Input { name: variable.unwrap_or_else(|| name.clone()), python, from: Some(name), file, line: Some(line) }
    }

    /// Replays once more to record the steps. `length` is the number of steps that the first replay took.
    fn trace(&mut self, inputs: Vec<Scalar>, length: u64) -> Vec<Step> {
        let deadline = Some(self.budget.deadline());
        let replay = self.execute(inputs, &Settings { trace: Some(length), deadline, ..self.settings.clone() });
        if replay.outcome.failure.is_none() {
            return Vec::new();
        }
        let has_threads = !replay.outcome.schedule.names.is_empty();
        let step = |event: Event| Step { turn: has_threads.then_some(event.turn), ..self.step(event) };
        replay.outcome.trace.into_iter().map(step).collect()
    }

    fn step(&mut self, event: Event) -> Step {
        let place = self.workspace.sources.place(&event.location);
        let (kind, name, python) = match event.happening {
            Happening::Assign { name, value } => (StepKind::Assign, name, value),
            Happening::Branch { holds } => {
                let ellipsis = if place.end_line > place.line { " ..." } else { "" };
                let condition = format!("{}{ellipsis}", place.parts()[1]);
                (StepKind::Branch, condition, if holds { "True" } else { "False" }.to_owned())
            }
            Happening::Call { arguments } => {
                (StepKind::Call, place.function.clone(), format!("{}({arguments})", place.function))
            }
            Happening::Return { value } => (StepKind::Return, "return".to_owned(), value),
            Happening::Yield { value } => (StepKind::Yield, "yield".to_owned(), value),
            Happening::Gap => (StepKind::Gap, String::new(), "... the middle of a long run is not recorded".to_owned()),
        };
        Step {
            file: place.file,
            line: place.line,
            function: place.function,
            name,
            python,
            kind,
            depth: event.depth,
            turn: None,
        }
    }
}
