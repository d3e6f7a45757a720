//! Runs a job on one concrete input, and turns the exception that ends it into a violation.

use std::time::{Duration, Instant};

use irep::{Location, PropertyKind, Reason, Scalar, Terms};
use serde_json::json;
use symex::trace::{Event, Happening};
use symex::{Inputs, Outcome, Settings};

use super::Checker;
use crate::host::{Drawn, Host, Transcript};
use crate::report::{Input, Step, StepKind, Violation, rules};

/// One concrete run.
pub struct Replay {
    pub inputs: Vec<Scalar>,
    pub outcome: Outcome,
    pub transcript: Transcript,
}

impl Replay {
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
        let deadline = self.job.limits.deadline().min(Instant::now() + budget);
        self.execute(inputs, &Settings { deadline: Some(deadline), ..self.settings.clone() })
    }

    fn execute(&mut self, inputs: Vec<Scalar>, settings: &Settings) -> Replay {
        let started = Instant::now();
        let mut host = Host::new(self.job);
        let outcome = symex::execute(&mut Terms::default(), &mut host, Inputs::Replay(inputs.clone()), settings);
        let seconds = started.elapsed().as_secs_f64();
        self.report.stats.replay_seconds += seconds;
        let exception = outcome.failure.as_ref().map(|failure| failure.class.as_str());
        self.log.write("replay", || json!({ "seconds": seconds, "exception": exception }));
        Replay { inputs, outcome, transcript: host.transcript }
    }

    /// Reports the failure of a replay, if it has one that is new and that the job's policy counts.
    pub fn accept(&mut self, replay: Replay) -> bool {
        let Some(failure) = &replay.outcome.failure else { return false };
        let location = failure.stack.last().cloned().unwrap_or_default();
        let exception = replay.transcript.exception.unwrap_or_default();
        if self.is_excused(&exception.classes, failure.explicit, &location)
            || self.is_reported(&failure.class, &location)
        {
            return false;
        }
        // Of course some type that `Any` allows is the wrong one. The run is undecided in any case.
        if replay.transcript.has_untyped_inputs && matches!(failure.class.as_str(), "TypeError" | "AttributeError") {
            return false;
        }
        let violation = Violation {
            exception: failure.class.clone(),
            rule: rules::for_exception(&exception.classes, &exception.message).to_owned(),
            message: exception.message,
            place: self.place(&location),
            inputs: replay.transcript.inputs.into_iter().map(|drawn| self.input(drawn)).collect(),
            call: replay.transcript.call,
            stack: failure.stack.iter().map(|frame| self.sources.place(frame)).collect(),
            trace: Vec::new(),
            feed: replay.transcript.feed,
            draws: replay.inputs.clone(),
            ..Violation::default()
        };
        // The violation stands even if time runs out while it is traced.
        self.report.violations.push(violation);
        self.publish();
        let trace = self.trace(replay.inputs, replay.outcome.stats.steps);
        self.report.violations.last_mut().expect("it was just added").trace = trace;
        self.publish();
        true
    }

    /// Names a drawn value after the variable that receives it, where its line is just that assignment.
    pub fn input(&mut self, drawn: Drawn) -> Input {
        let Drawn { name, python, site } = drawn;
        let Some((file, line)) = site else { return Input { name, python, from: None, file: None, line: None } };
        let variable = assigned_variable(self.sources.line(&file, line), &name).map(str::to_owned);
        let file = Some(self.sources.name(&file));
        Input { name: variable.unwrap_or_else(|| name.clone()), python, from: Some(name), file, line: Some(line) }
    }

    /// Replays once more to record the steps. `length` is the number of steps that the first replay took.
    fn trace(&mut self, inputs: Vec<Scalar>, length: u64) -> Vec<Step> {
        let deadline = Some(self.job.limits.deadline());
        let replay = self.execute(inputs, &Settings { trace: Some(length), deadline, ..self.settings.clone() });
        if replay.outcome.failure.is_none() {
            return Vec::new();
        }
        replay.outcome.trace.into_iter().map(|event| self.step(event)).collect()
    }

    fn step(&mut self, event: Event) -> Step {
        let place = self.sources.place(&event.location);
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
        Step { file: place.file, line: place.line, function: place.function, name, python, kind, depth: event.depth }
    }
}

/// Finds `x` in `x = nondet_int()` or `x: int = random.randint(1, 6)`, where `source` names that call.
fn assigned_variable<'a>(line: &'a str, source: &str) -> Option<&'a str> {
    let (target, value) = line.split_once('=')?;
    let target = target.split(':').next()?.trim();
    let (callee, arguments) = value.split('#').next()?.trim().split_once('(')?;
    let function = source.strip_suffix("()")?.rsplit('.').next()?;
    let is_dotted_name = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.');
    let mut depth = 1;
    let end = arguments.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    })?;
    let is_whole_value = is_dotted_name(callee) && callee.ends_with(function) && end + 1 == arguments.len();
    (is_whole_value && is_dotted_name(target) && !arguments.contains(function)).then_some(target)
}

#[cfg(test)]
mod tests {
    use super::assigned_variable;

    #[test]
    fn only_a_plain_assignment_names_an_input() {
        assert_eq!(assigned_variable("    x: int = nondet_int()  # any", "nondet_int()"), Some("x"));
        assert_eq!(assigned_variable("self.die = randint(1, max(n, 6))", "random.randint()"), Some("self.die"));
        for line in ["x = nondet_int() + f()", "x += nondet_int()", "x = f(nondet_int())", "a, b = nondet_int()"] {
            assert_eq!(assigned_variable(line, "nondet_int()"), None, "{line}");
        }
    }
}
