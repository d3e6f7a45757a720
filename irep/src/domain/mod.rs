//! What is known about a term's value without knowing the input.

mod float_range;
mod interval;
mod transfer;

pub use float_range::FloatRange;
pub(crate) use interval::End;
pub use interval::Interval;

use crate::Sort;

/// A set that holds a term's value. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    /// `None` when both values are possible.
    Bool(Option<bool>),
    Int(Interval),
    Float(FloatRange),
}

impl Domain {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Bool(_) => Sort::Bool,
            Self::Int(_) => Sort::Int,
            Self::Float(_) => Sort::Float,
        }
    }

    pub fn truth(&self) -> Option<bool> {
        let Self::Bool(truth) = self else { panic!("expected a boolean term, found {self:?}") };
        *truth
    }

    pub fn int(&self) -> &Interval {
        let Self::Int(interval) = self else { panic!("expected an integer term, found {self:?}") };
        interval
    }

    pub fn float(&self) -> FloatRange {
        let Self::Float(range) = self else { panic!("expected a float term, found {self:?}") };
        *range
    }

    pub fn hull(&self, other: &Self) -> Self {
        match self {
            Self::Bool(truth) => Self::Bool(truth.filter(|_| *truth == other.truth())),
            Self::Int(interval) => Self::Int(interval.hull(other.int())),
            Self::Float(range) => Self::Float(range.hull(other.float())),
        }
    }

    /// `None` when the two share no value.
    pub fn intersect(&self, other: &Self) -> Option<Self> {
        match self {
            Self::Bool(None) => Some(other.clone()),
            Self::Bool(Some(truth)) => (other.truth() != Some(!truth)).then(|| self.clone()),
            Self::Int(interval) => interval.intersect(other.int()).map(Self::Int),
            Self::Float(range) => range.intersect(other.float()).map(Self::Float),
        }
    }
}
