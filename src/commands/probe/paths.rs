//! Level 4 of the differential tests: runs that follow one path each must account for every input between them.

use checker::{Job, Workspace};
use irep::{Equation, Evaluator, PropertyKind, Scalar, Terms};
use smt::{Config, Session};
use symex::{Guide, Inputs, Settings};

use super::evaluation::{Evaluation, FRONTIER};

/// How many runs are steered by other samples, before one is steered by the sample itself.
const DETOURS: usize = 3;

/// Goes from frontier to frontier as a search would, until a run has followed `sample` to its end.
pub(super) fn follow(
    job: &Job,
    workspace: &mut Workspace,
    settings: &Settings,
    sample: &[Scalar],
    others: &[Vec<Scalar>],
) -> Evaluation {
    let mut session = Session::new(Config { deadline: settings.deadline, ..Config::default() });
    let mut guide = Guide::default();
    for hop in 0.. {
        let (mut outcome, _) = workspace.execute(job, Inputs::Guided(&mut session, &mut guide), settings);
        guide.trim(&mut outcome.equation);
        let (terms, equation) = (outcome.terms, outcome.equation);
        let evaluation = Evaluation::new(&terms, &equation, sample);
        // A run may learn of a draw that the seed says nothing about, so even the sample's own takes some hops.
        if evaluation.end != FRONTIER || hop > DETOURS + sample.len() {
            return evaluation;
        }
        guide = towards(terms, equation, evaluation, if hop < DETOURS { others } else { &[] });
    }
    unreachable!("the loop has no end")
}

fn towards(terms: Terms, equation: Equation, sample: Evaluation, others: &[Vec<Scalar>]) -> Guide {
    let mut frontiers = equation.properties.iter().filter(|property| property.kind == PropertyKind::Frontier);
    let mut evaluator = Evaluator::new(&terms, &sample.model);
    let frontier = frontiers.find(|it| evaluator.holds(it.guard)).expect("the sample ends in a frontier").guard;
    let mut models = others.iter().map(|other| Evaluation::new(&terms, &equation, other).model);
    let seed = models.find(|model| Evaluator::new(&terms, model).holds(frontier)).unwrap_or(sample.model);
    Guide::towards(terms, frontier, seed, equation.draws)
}
