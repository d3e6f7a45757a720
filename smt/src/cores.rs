//! Asks Z3's own search a question under switches, to learn which of them a proof needs.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use irep::{Evaluator, TermId, Terms};

use crate::backend::{self, Outcome};
use crate::encode::encode;
use crate::{Answer, Solver, Theory};

/// Gives the answer with the switches that a proof has used, or nothing if it stays open.
pub(crate) fn solve(
    terms: &mut Terms,
    condition: TermId,
    switches: &[TermId],
    deadline: Option<Instant>,
) -> Option<(Answer, Vec<TermId>)> {
    let mut encoding = encode(terms, condition, Theory::Integers);
    let assumed = encoding.assume(switches);
    let (sender, outcomes) = channel();
    let _job = backend::start(Solver::Z3, encoding.formula.clone(), move |outcome| drop(sender.send(outcome)));
    let patience = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
    match outcomes.recv_timeout(patience).ok()? {
        Outcome::Unsat => Some((Answer::Unsat, assumed)),
        Outcome::Core(positions) => Some((Answer::Unsat, positions.into_iter().map(|it| assumed[it]).collect())),
        Outcome::Sat(values) => {
            let model = encoding.model(terms, values);
            let mut evaluator = Evaluator::new(terms, &model);
            let holds = evaluator.holds(condition) && assumed.iter().all(|&switch| evaluator.holds(switch));
            holds.then_some((Answer::Sat(model), Vec::new()))
        }
        Outcome::Unknown(_) => None,
    }
}
