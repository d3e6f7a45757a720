//! Warns of a loop that provably never ends on some input. The engine's `recurrence` module sets up the proof.

use std::slice::from_ref;
use std::time::{Duration, Instant};

use irep::{Model, PropertyKind, Scalar, TermId, Topic};
use report::rules;
use smt::{Answer, Session};
use symex::{Inputs, Settings};

use crate::{Checker, Run};

/// The time and the steps for one input.
const BUDGET: Duration = Duration::from_millis(300);
const STEPS: u64 = 1_000_000;
/// A loop that has drawn this many values goes on for as long as its input says, which is no fault.
const MOST_DRAWS: usize = 32;

impl Checker<'_> {
    /// Runs the job, leaving the inputs that are stuck in a loop, unless that loop may only be a long one.
    pub(crate) fn run_past_stuck_loops(&mut self, unwind: u32) -> Run {
        let mut run = self.run(unwind);
        let stuck = run.group(|property| match property.kind {
            PropertyKind::Note { topic: Topic::StuckLoop, .. } => Some(property.location.clone()),
            _ => None,
        });
        let is_settled =
            stuck.iter().all(|cut| match self.within(BUDGET, |checker| checker.reach(&mut run, from_ref(cut))) {
                Answer::Sat(model) => self.finds_endless_loop(&mut run, cut.guard, model, cut.key.line),
                Answer::Unsat => true,
                Answer::Unknown(_) => false,
            });
        if is_settled {
            return run;
        }
        self.settings.is_impatient = false;
        self.run(unwind)
    }

    /// Tries inputs on which `guard` holds, of which `model` is one. `line` is that of the loop, or zero for any.
    pub(crate) fn finds_endless_loop(&mut self, run: &mut Run, guard: TermId, model: Model, line: u32) -> bool {
        let mut known = self.ledger.draft.warning_details.iter().filter(|warning| warning.rule == rules::INFINITE_LOOP);
        if known.any(|warning| line == 0 || warning.place.as_ref().is_some_and(|place| place.line == line)) {
            return true;
        }
        self.candidates(run, guard, model).into_iter().any(|inputs| self.never_ends(inputs, line))
    }

    fn never_ends(&mut self, inputs: Vec<Scalar>, line: u32) -> bool {
        let deadline = Some(self.deadline.min(Instant::now() + BUDGET));
        let settings = Settings { deadline, step_limit: STEPS, recurrence: Some(line), ..self.settings.clone() };
        let settings = Settings { is_impatient: false, fork_limit: u64::MAX, ..settings };
        let (mut outcome, transcript) = self.workspace.execute(&self.job, Inputs::Replay(inputs), &settings);
        let is_induction = |kind: &PropertyKind| matches!(kind, PropertyKind::Note { topic: Topic::Recurrence, .. });
        let Some(induction) = outcome.equation.properties.iter().find(|property| is_induction(&property.kind)) else {
            return false;
        };
        let mut session = Session::new(smt::Config { solver: None, integers: true, deadline });
        if transcript.feed.len() >= MOST_DRAWS
            || !matches!(session.solve(&mut outcome.terms, induction.guard), Answer::Unsat)
        {
            return false;
        }
        let drawn = transcript.inputs.into_iter().map(|drawn| self.input(drawn));
        let drawn: Vec<String> = drawn.map(|input| format!("{} = {}", input.name, input.python)).collect();
        let message = match transcript.call {
            Some(call) => format!("this loop never ends in {call}"),
            None if drawn.is_empty() => "this loop never ends".to_owned(),
            None => format!("this loop never ends when {}", drawn.join(", ")),
        };
        self.warn_of_line(rules::INFINITE_LOOP, &message, &induction.location);
        true
    }
}
