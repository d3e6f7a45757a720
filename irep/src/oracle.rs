//! What symbolic execution may ask a solver while it runs.

use crate::{Interval, Scalar, TermId, Terms};

/// Every question has a small budget.
pub trait Oracle {
    /// True only if no input meets `condition`. It is cheap enough to ask at every fork, and sees little arithmetic.
    /// It looks into text if the oracle is set to, and with `follows_links` into which objects can go together.
    fn refutes(&mut self, terms: &mut Terms, condition: TermId, follows_links: bool) -> bool;

    /// Holds every value that a size or a position has where `guard` does, if that is as cheap to find.
    fn range(&mut self, _terms: &mut Terms, _guard: TermId, _size: TermId) -> Option<Interval> {
        None
    }

    /// Whether `refutes` and `range` may know more about these terms' text than a path's facts do.
    fn reads_text(&self, _terms: &Terms) -> bool {
        false
    }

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
