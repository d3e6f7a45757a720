//! Searches an equation for inputs on which an exception escapes.

use std::sync::Arc;

use irep::{Location, Model, PropertyKind, Reason, TermId};
use report::{Unknown, rules};
use smt::Answer;

use super::MOST_LISTED;
use crate::confirm::Excuse;
use crate::engines::Finding;
use crate::run::{Group, guards};
use crate::{Checker, Replay, Run};

/// How many candidates of one property may fail to replay before it is given up as undecided.
const MOST_REFINEMENTS: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Raise {
    pub class: Arc<str>,
    explicit: bool,
    about_none: Option<bool>,
    pub location: Location,
}

impl Checker<'_> {
    /// Submits candidates until the job has enough violations. Succeeds once no other exception can escape, and
    /// otherwise gives what stays undecided.
    pub(crate) fn hunt(&mut self, run: &mut Run) -> Result<(), Vec<Unknown>> {
        let mut open = self.open_raises(run);
        let mut refinements = vec![0; open.len()];
        let mut undecided = Vec::new();
        while !open.is_empty() {
            if self.is_satisfied() {
                return Err(undecided);
            }
            self.focus(&open[0].key.location);
            let model = match self.reach(run, &open) {
                Answer::Unsat => break,
                Answer::Sat(model) => model,
                Answer::Unknown(answer) => match self.one_by_one(run, &open, &answer, &mut undecided) {
                    Some(model) => model,
                    None => break,
                },
            };
            let all = guards(&open);
            let any = run.terms.any(&all);
            // The end of a turn must not change which input is reported.
            let model = self.past_the_turn(|checker| checker.shrink(run, any, model));
            let index = smt::first_holding(&run.terms, &all, &model).expect("a model satisfies its query");
            let candidate = Finding::Candidate(smt::inputs(&run.terms, &run.equation.draws, &model));
            let replay = self.submit(candidate).expect("a candidate is replayed");
            let raise = &open[index].key;
            let as_predicted = replay.outcome.failure.as_ref().is_some_and(|failure| {
                *failure.class == *raise.class
                    && failure.stack.last().map_or(0, |frame| frame.line) == raise.location.line
            });
            let as_predicted = as_predicted && !self.is_partly_silenced(raise, &replay);
            let doubt = replay.cut();
            refinements[index] += 1;
            if !as_predicted && refinements[index] < MOST_REFINEMENTS && doubt.is_none() {
                open[index].guard = smt::exclude(&mut run.terms, open[index].guard, &run.equation.draws, &model);
                continue;
            }
            if !as_predicted {
                undecided.push(self.unconfirmed(raise, doubt));
            }
            open.remove(index);
            refinements.remove(index);
        }
        if undecided.is_empty() { Ok(()) } else { Err(undecided) }
    }

    pub fn shrink(&mut self, run: &mut Run, guard: TermId, model: Model) -> Model {
        // A plainer input is not worth losing the time to replay it.
        self.within(self.time_left() / 2, |checker| {
            checker.session.shrink(&mut run.terms, guard, &run.equation.draws, model)
        })
    }

    /// The exceptions that would be violations, less those that a smaller bound has shown.
    pub(crate) fn open_raises(&mut self, run: &mut Run) -> Vec<Group<Raise>> {
        let mut raises = run.group(|property| match &property.kind {
            &PropertyKind::Exception { ref class, explicit, about_none } => {
                Some(Raise { class: class.clone(), explicit, about_none, location: property.location.clone() })
            }
            _ => None,
        });
        raises.retain(|Group { key, .. }| {
            let rules = rules::possible_for(&key.class, key.about_none);
            self.excuse(&[key.class.to_string()], &rules, key.explicit, &key.location).is_none()
                && !self.is_reported(&key.class, &key.location)
        });
        raises
    }

    /// Whether a comment silences a replay's failure, but would not silence every one that the raise stands for.
    fn is_partly_silenced(&mut self, raise: &Raise, replay: &Replay) -> bool {
        let (Some(exception), None) = (&replay.transcript.exception, raise.about_none) else { return false };
        let rules = [false, true].map(|guess| rules::for_exception(&exception.classes, guess));
        matches!(self.excuse_for(replay), Some(Excuse::Comment(_)))
            && self.excuse(&exception.classes, &rules, raise.explicit, &raise.location).is_none()
    }

    /// Separates the properties when a query about all of them is undecided, since one of them may be easy.
    fn one_by_one(
        &mut self,
        run: &mut Run,
        open: &[Group<Raise>],
        answer: &smt::Unknown,
        undecided: &mut Vec<Unknown>,
    ) -> Option<Model> {
        let question = |raise: &Raise| format!("whether this raises {}", raise.class);
        if open.len() == 1 {
            undecided.push(self.undecided(answer, &question(&open[0].key), &open[0].key.location));
            return None;
        }
        let answers = self.session.solve_each(&mut run.terms, &guards(open));
        let mut unanswered = Vec::new();
        for (group, answer) in open.iter().zip(answers) {
            match answer {
                Answer::Sat(model) => return Some(model),
                Answer::Unsat => {}
                Answer::Unknown(answer) => unanswered.push((&group.key, answer)),
            }
        }
        // The last properties depend on the most, so they are the likeliest to be the hard ones.
        for (raise, answer) in unanswered.into_iter().rev().take(MOST_LISTED) {
            undecided.push(self.undecided(&answer, &question(raise), &raise.location));
        }
        None
    }

    fn unconfirmed(&mut self, raise: &Raise, doubt: Option<(Reason, String, Location)>) -> Unknown {
        let place = self.place(&raise.location);
        match doubt {
            Some((reason, detail, _)) => Unknown::new(
                reason,
                format!("this may raise {}, but no replay could tell: {detail}", raise.class),
                place,
            ),
            None => {
                let detail = format!("this may raise {}, but no input that was tried makes it do so", raise.class);
                Unknown::new(Reason::Solver, detail, place)
            }
        }
    }
}
