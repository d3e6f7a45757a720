//! What symbolic execution may ask a solver while it runs.

use crate::{Scalar, TermId, Terms};

/// Every question has a small budget.
pub trait Oracle {
    /// True only if no input meets `condition`. It is cheap enough to ask at every call, and sees little arithmetic.
    fn refutes(&mut self, terms: &mut Terms, condition: TermId) -> bool;

    /// Whether some input meets `condition`, or `None` when that was not decided.
    fn is_feasible(&mut self, terms: &mut Terms, condition: TermId) -> Option<bool>;

    /// The values of `of` on some input that meets `condition`.
    fn example(&mut self, terms: &mut Terms, condition: TermId, of: &[TermId]) -> Example;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Example {
    Found(Vec<Scalar>),
    Impossible,
    Undecided,
}
