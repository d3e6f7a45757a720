//! What symbolic execution may ask a solver while it runs.

use crate::{Scalar, TermId, Terms};

/// Both questions have a small budget.
pub trait Oracle {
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
