//! Evaluates terms on one input.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::compute::Datum;
use crate::{Scalar, Term, TermId, Terms};

/// The values of variables. A variable that has none takes its plainest value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    values: BTreeMap<TermId, Scalar>,
}

impl Model {
    pub fn get(&self, variable: TermId) -> Option<&Scalar> {
        self.values.get(&variable)
    }

    /// The value must lie within the variable's interval.
    pub fn set(&mut self, variable: TermId, value: Scalar) {
        self.values.insert(variable, value);
    }

    pub fn remove(&mut self, variable: TermId) {
        self.values.remove(&variable);
    }

    pub fn value(&self, terms: &Terms, variable: TermId) -> Scalar {
        self.get(variable).cloned().unwrap_or_else(|| terms.plainest(variable))
    }

    /// In order of the variables' creation.
    pub fn iter(&self) -> impl Iterator<Item = (TermId, &Scalar)> {
        self.values.iter().map(|(&variable, value)| (variable, value))
    }
}

impl FromIterator<(TermId, Scalar)> for Model {
    fn from_iter<I: IntoIterator<Item = (TermId, Scalar)>>(values: I) -> Self {
        Self { values: values.into_iter().collect() }
    }
}

/// What an [`Evaluator`] has worked out.
#[derive(Default)]
pub struct Evaluations(HashMap<TermId, Datum>);

/// Evaluates each term at most once, and skips the arms that the input does not select.
pub struct Evaluator<'a> {
    terms: &'a Terms,
    model: &'a Model,
    values: HashMap<TermId, Datum>,
}

impl<'a> Evaluator<'a> {
    pub fn new(terms: &'a Terms, model: &'a Model) -> Self {
        Self { terms, model, values: HashMap::new() }
    }

    /// Goes on from [`Self::pause`]. The arena may have grown, and the model may have gained variables since.
    pub fn resume(terms: &'a Terms, model: &'a Model, known: Evaluations) -> Self {
        Self { terms, model, values: known.0 }
    }

    pub fn pause(self) -> Evaluations {
        Evaluations(self.values)
    }

    pub fn eval(&mut self, term: TermId) -> Scalar {
        self.datum(term).clone().into()
    }

    pub fn holds(&mut self, condition: TermId) -> bool {
        self.datum(condition).truth()
    }

    fn datum(&mut self, root: TermId) -> &Datum {
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            if self.values.contains_key(&term) {
                pending.pop();
                continue;
            }
            match self.attempt(term) {
                Ok(value) => drop(self.values.insert(term, value)),
                Err(operand) => pending.push(operand),
            }
        }
        &self.values[&root]
    }

    /// Gives the term's value, or else an operand that must be evaluated first.
    fn attempt(&self, term: TermId) -> Result<Datum, TermId> {
        let value = |operand: TermId| self.values.get(&operand).cloned().ok_or(operand);
        match *self.terms.get(term) {
            Term::Var(_) => Ok((&self.model.value(self.terms, term)).into()),
            Term::Ite(guard, yes, no) => value(if value(guard)?.truth() { yes } else { no }),
            Term::And(a, b) => Ok(Datum::Bool(value(a)?.truth() && value(b)?.truth())),
            node => {
                let operands = node.operands().into_iter().map(value).collect::<Result<SmallVec<[_; 3]>, _>>()?;
                Ok(self.terms.compute(&node, &operands))
            }
        }
    }
}
