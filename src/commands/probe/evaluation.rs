//! Level 2 of the differential tests: what an equation says about one input.

use irep::{Equation, Evaluator, Model, PropertyKind, Scalar, Sort, TermId, Terms};

/// How a path ends that a guided run has left to another.
pub(super) const FRONTIER: &str = "frontier";

pub(super) struct Evaluation {
    pub model: Model,
    pub observed: Vec<Scalar>,
    /// `completed`, `raised CLASS`, `unknown REASON: DETAIL`, or how the equation is broken.
    pub end: String,
    /// Whether a model stood in for a value that it could not work out, so that other results are allowed too.
    pub is_approximate: bool,
    /// The terms that were read, each with its value.
    pub readings: Vec<(TermId, Scalar)>,
}

impl Evaluation {
    pub fn new(terms: &Terms, equation: &Equation, sample: &[Scalar]) -> Self {
        let model = model_of(terms, equation, sample);
        let mut evaluator = Evaluator::new(terms, &model);
        let mut readings = Vec::new();
        let mut read = |term: TermId| {
            let value = evaluator.eval(term);
            if !terms.is_constant(term) {
                readings.push((term, value.clone()));
            }
            value
        };

        let mut observed = Vec::new();
        for assignment in equation.assignments.iter().filter(|assignment| assignment.name == "observed") {
            if read(assignment.guard) == Scalar::Bool(true) {
                observed.push(read(assignment.value));
            }
        }
        let ends: Vec<String> = (equation.properties.iter())
            .filter_map(|property| end_of(&property.kind).filter(|_| read(property.guard) == Scalar::Bool(true)))
            .collect();
        let end = match ends.as_slice() {
            [] => "the path was dropped".to_owned(),
            [end] => end.clone(),
            _ => format!("the path ends more than once: {}", ends.join(" and ")),
        };

        let roots: Vec<TermId> = readings.iter().map(|(term, _)| *term).collect();
        let is_approximate = terms.variables(&roots).into_iter().any(|variable| model.get(variable).is_none());
        Self { model, observed, end, is_approximate, readings }
    }
}

/// Hands the sample to the draws that happen. The others get values that must make no difference.
fn model_of(terms: &Terms, equation: &Equation, sample: &[Scalar]) -> Model {
    let mut model = Model::default();
    let mut rest = sample.iter();
    for (index, draw) in equation.draws.iter().enumerate() {
        let happens = Evaluator::new(terms, &model).holds(draw.guard);
        let drawn = if happens { rest.next() } else { None };
        if !terms.is_constant(draw.value) {
            let value = drawn.cloned().unwrap_or_else(|| decoy(terms, draw.value, sample, index));
            model.set(draw.value, value);
        }
    }
    model
}

/// Borrows a value from the sample, since one that is equal to a real one is the likeliest to be mistaken for it.
fn decoy(terms: &Terms, variable: TermId, sample: &[Scalar], turn: usize) -> Scalar {
    let fitting: Vec<&Scalar> = sample.iter().filter(|value| is_within(terms, variable, value)).collect();
    fitting.get(turn % fitting.len().max(1)).map_or_else(|| terms.plainest(variable), |value| Scalar::clone(value))
}

/// Tells whether what is known about a term allows it this value.
pub(super) fn is_within(terms: &Terms, term: TermId, value: &Scalar) -> bool {
    match (terms.sort(term), value) {
        (Sort::Bool, Scalar::Bool(_)) => true,
        (Sort::Int, Scalar::Int(number)) => {
            let interval = terms.interval(term);
            interval.low().is_none_or(|low| low <= *number) && interval.high().is_none_or(|high| *number <= high)
        }
        (Sort::Float, Scalar::Float(number)) => terms.float_range(term).contains(*number),
        _ => false,
    }
}

fn end_of(kind: &PropertyKind) -> Option<String> {
    match kind {
        PropertyKind::Completion => Some("completed".to_owned()),
        PropertyKind::Exception { class, .. } => Some(format!("raised {class}")),
        PropertyKind::Unknown { reason, detail } => Some(format!("unknown {}: {detail}", reason.name())),
        PropertyKind::Frontier => Some(FRONTIER.to_owned()),
        PropertyKind::Assertion | PropertyKind::Branch { .. } | PropertyKind::Note { .. } => None,
    }
}
