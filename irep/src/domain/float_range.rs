//! Ranges of doubles, and arithmetic on them.
//!
//! Rounding never reverses an order, so an operation's extremes are its rounded values at the corners.

use crate::{FloatBinary, FloatCompare, FloatTest, FloatUnary};

const INFINITY: f64 = f64::INFINITY;

/// The doubles from `low` to `high`, and NaN when `nan` is set.
///
/// A range that holds one zero holds both. `low > high` means that NaN is the only value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloatRange {
    pub low: f64,
    pub high: f64,
    pub nan: bool,
}

impl FloatRange {
    pub const ALL: Self = Self { low: -INFINITY, high: INFINITY, nan: true };
    pub const NUMBERS: Self = Self::new(-INFINITY, INFINITY);
    pub const FINITE: Self = Self::new(f64::MIN, f64::MAX);
    pub const NAN: Self = Self { low: INFINITY, high: -INFINITY, nan: true };

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high, nan: false }
    }

    pub fn point(value: f64) -> Self {
        if value.is_nan() { Self::NAN } else { Self::new(value, value) }
    }

    /// The least range that holds all the values.
    pub(crate) fn around(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().map(Self::point).fold(Self { nan: false, ..Self::NAN }, Self::hull)
    }

    pub fn or_nan(self, nan: bool) -> Self {
        Self { nan: self.nan || nan, ..self }
    }

    pub fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    pub fn contains(self, value: f64) -> bool {
        if value.is_nan() { self.nan } else { self.low <= value && value <= self.high }
    }

    pub fn may_be_infinite(self) -> bool {
        self.contains(INFINITY) || self.contains(-INFINITY)
    }

    pub fn is_finite(self) -> bool {
        !self.nan && !self.may_be_infinite()
    }

    /// The largest magnitude of a number in the range.
    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn single(self) -> Option<f64> {
        if !self.has_numbers() {
            return Some(f64::NAN);
        }
        (!self.nan && self.low == self.high && self.low != 0.0).then_some(self.low)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), nan: self.nan || other.nan }
    }

    pub fn intersect(self, other: Self) -> Option<Self> {
        let common = Self { low: self.low.max(other.low), high: self.high.min(other.high), nan: self.nan && other.nan };
        if common.has_numbers() { Some(common) } else { common.nan.then_some(Self::NAN) }
    }

    /// The numbers that stand in this relation to some number of the range; `flipped` puts them on its right.
    pub(crate) fn related(self, relation: FloatCompare, flipped: bool) -> Self {
        match (relation, flipped) {
            (FloatCompare::Eq, _) => Self::new(self.low, self.high),
            (FloatCompare::Le, false) => Self::new(-INFINITY, self.high),
            (FloatCompare::Le, true) => Self::new(self.low, INFINITY),
            (FloatCompare::Lt, false) => Self::new(-INFINITY, self.high.next_down()),
            (FloatCompare::Lt, true) => Self::new(self.low.next_up(), INFINITY),
        }
    }

    pub(crate) fn unary(self, operator: FloatUnary) -> Self {
        if !self.has_numbers() {
            return Self::NAN;
        }
        let ends = Self::around([operator.compute(self.low), operator.compute(self.high)]).or_nan(self.nan);
        let reaches_zero = matches!(operator, FloatUnary::Abs | FloatUnary::Sqrt) && self.contains(0.0);
        if reaches_zero { ends.hull(Self::point(0.0)) } else { ends }
    }

    pub(crate) fn binary(self, operator: FloatBinary, other: Self) -> Self {
        if !self.has_numbers() || !other.has_numbers() {
            return Self::NAN;
        }
        let corners = || {
            let pairs =
                [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)];
            Self::around(pairs.map(|(a, b)| operator.compute(a, b)))
        };
        let result = match operator {
            FloatBinary::Add | FloatBinary::Sub => corners(),
            FloatBinary::Mul => {
                let zero_meets_infinity = |a: Self, b: Self| a.contains(0.0) && b.may_be_infinite();
                if zero_meets_infinity(self, other) || zero_meets_infinity(other, self) {
                    corners().hull(Self::point(0.0)).or_nan(true)
                } else {
                    corners()
                }
            }
            FloatBinary::Div if other.contains(0.0) => {
                Self::NUMBERS.or_nan(self.contains(0.0) || (self.may_be_infinite() && other.may_be_infinite()))
            }
            FloatBinary::Div if self.contains(0.0) => corners().hull(Self::point(0.0)),
            FloatBinary::Div => corners(),
            FloatBinary::Fmod => {
                let limit = other.magnitude().next_down().max(0.0);
                Self::new(self.low.clamp(-limit, 0.0), self.high.clamp(0.0, limit))
                    .or_nan(self.may_be_infinite() || other.contains(0.0))
            }
        };
        result.or_nan(self.nan || other.nan)
    }

    pub(crate) fn compare(self, relation: FloatCompare, other: Self) -> Option<bool> {
        let (always, never) = match relation {
            FloatCompare::Eq => {
                (self.high <= other.low && other.high <= self.low, self.high < other.low || other.high < self.low)
            }
            FloatCompare::Lt => (self.high < other.low, self.low >= other.high),
            FloatCompare::Le => (self.high <= other.low, self.low > other.high),
        };
        if never || !self.has_numbers() || !other.has_numbers() {
            return Some(false);
        }
        (always && !self.nan && !other.nan).then_some(true)
    }

    pub(crate) fn test(self, test: FloatTest) -> Option<bool> {
        let (always, never) = match test {
            FloatTest::Nan => (!self.has_numbers(), !self.nan),
            FloatTest::Infinite => (self.single().is_some_and(f64::is_infinite), !self.may_be_infinite()),
            FloatTest::Negative => (!self.nan && self.high < 0.0, self.low > 0.0),
        };
        (always || never).then_some(always)
    }
}
