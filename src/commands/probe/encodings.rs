//! Level 3 of the differential tests: everything that a proof may rest on must agree with the evaluator.
//!
//! That is each solver's encoding, the tape that enumerates inputs, and the intervals that choose bit widths.

use std::time::{Duration, Instant};

use irep::{Evaluator, Scalar, Tape, TermId, Terms};
use smt::{Answer, Backend, Config, Session, Solver};

use super::evaluation::{Evaluation, is_within};

/// What was checked; `agree`, `undecided` or `wrong`; and why.
pub(super) type Check = (&'static str, &'static str, String);

pub(super) fn check(terms: &mut Terms, evaluation: &Evaluation, limit: Duration) -> Vec<Check> {
    let roots: Vec<TermId> = evaluation.readings.iter().map(|(term, _)| *term).collect();
    if roots.is_empty() {
        return Vec::new();
    }
    let mut checks = vec![check_intervals(terms, evaluation, &roots), check_tape(terms, evaluation, &roots)];

    let variables = terms.variables(&roots);
    let inputs: Vec<_> = variables.into_iter().map(|each| (each, evaluation.model.value(terms, each))).collect();
    let (on_input, as_evaluated) = (all_equal(terms, &inputs), all_equal(terms, &evaluation.readings));
    let otherwise = terms.not(as_evaluated);
    let (same, different) = (terms.and(on_input, as_evaluated), terms.and(on_input, otherwise));
    checks.extend(Backend::ALL.map(|backend| check_backend(backend, terms, same, different, limit)));
    checks
}

/// An encoding must allow the evaluated results. Unless it says that it approximates, it must allow no others.
fn check_backend(backend: Backend, terms: &mut Terms, same: TermId, different: TermId, limit: Duration) -> Check {
    let allowed = smt::check_with(backend, terms, same, limit);
    let (outcome, detail) = match allowed.answer {
        Answer::Unsat => ("wrong", "the encoding excludes the evaluated results".to_owned()),
        Answer::Unknown(unknown) => ("undecided", unknown.detail),
        Answer::Sat(_) if !allowed.exact => ("agree", String::new()),
        Answer::Sat(_) => match smt::check_with(backend, terms, different, limit).answer {
            Answer::Sat(_) => ("wrong", "the encoding allows other results".to_owned()),
            Answer::Unknown(unknown) => ("undecided", unknown.detail),
            Answer::Unsat => ("agree", String::new()),
        },
    };
    (backend.name(), outcome, detail)
}

/// Asks the whole decision procedure for any input with the evaluated results. There is one, so a proof is false.
pub(super) fn search(terms: &mut Terms, evaluation: &Evaluation, limit: Duration) -> Vec<Check> {
    let as_evaluated = all_equal(terms, &evaluation.readings);
    let check = |solver: Option<Solver>| {
        let mut session = Session::new(Config { solver, deadline: Some(Instant::now() + limit), ..Config::default() });
        let name = solver.map_or("the default search", Solver::name);
        match session.solve(terms, as_evaluated) {
            Answer::Sat(_) => (name, "agree", String::new()),
            Answer::Unsat => (name, "wrong", "it proves that no input gives the evaluated results".to_owned()),
            Answer::Unknown(unknown) => (name, "undecided", unknown.detail),
        }
    };
    [None, Some(Solver::Bitwuzla), Some(Solver::Z3)].map(check).to_vec()
}

fn check_intervals(terms: &Terms, evaluation: &Evaluation, roots: &[TermId]) -> Check {
    let mut evaluator = Evaluator::new(terms, &evaluation.model);
    let outside = terms.slice(roots).into_iter().find(|&term| !is_within(terms, term, &evaluator.eval(term)));
    verdict("intervals", outside.map(|term| format!("{:?} is {:?}", terms.get(term), evaluator.eval(term))))
}

fn check_tape(terms: &Terms, evaluation: &Evaluation, roots: &[TermId]) -> Check {
    let mut tape = Tape::new(terms, roots);
    for (position, variable) in tape.variables().to_vec().into_iter().enumerate() {
        let value = evaluation.model.value(terms, variable);
        (0..Tape::LANES).for_each(|lane| tape.set(position, lane, &value));
    }
    tape.run();
    let mismatch = evaluation.readings.iter().enumerate().find(|(root, (_, value))| tape.value(*root, 0) != *value);
    verdict("tape", mismatch.map(|(root, (_, value))| format!("{:?} in place of {value:?}", tape.value(root, 0))))
}

fn verdict(name: &'static str, fault: Option<String>) -> Check {
    (name, if fault.is_some() { "wrong" } else { "agree" }, fault.unwrap_or_default())
}

fn all_equal(terms: &mut Terms, values: &[(TermId, Scalar)]) -> TermId {
    let equal = |(term, value): &(TermId, Scalar)| {
        let constant = terms.scalar(value);
        if matches!(value, Scalar::Float(_)) { terms.float_same(*term, constant) } else { terms.eq(*term, constant) }
    };
    let equalities: Vec<TermId> = values.iter().map(equal).collect();
    terms.all(&equalities)
}
