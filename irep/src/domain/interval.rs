//! Intervals of mathematical integers, and arithmetic on them.

use std::fmt;

use num_bigint::BigInt;

use crate::Whole;

/// Ends with more bits than this are given up, so that repeated squaring stays cheap.
const MAX_END_BITS: u64 = 1 << 16;

/// One end of an interval.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Below,
    At(Whole),
    Above,
}

const ZERO: End = End::At(Whole::ZERO);

impl End {
    pub fn finite(&self) -> Option<&Whole> {
        match self {
            Self::At(value) => Some(value),
            Self::Below | Self::Above => None,
        }
    }

    /// Applies an increasing function.
    pub fn map(&self, function: impl FnOnce(&Whole) -> Whole) -> Self {
        self.finite().map_or_else(|| self.clone(), |value| Self::At(function(value)))
    }

    fn negated(&self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::At(value) => Self::At(-value),
            Self::Above => Self::Below,
        }
    }

    fn plus(&self, other: &Self) -> Self {
        other.finite().map_or_else(|| other.clone(), |amount| self.map(|value| value + amount))
    }

    fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::At(a), Self::At(b)) => Self::At(a * b),
            _ if *self == ZERO || *other == ZERO => ZERO,
            _ if (*self < ZERO) == (*other < ZERO) => Self::Above,
            _ => Self::Below,
        }
    }

    /// Divides by a positive end, rounding down.
    fn over(&self, divisor: &Self) -> Self {
        self.map(|value| match divisor.finite() {
            Some(divisor) => value.floor_div(divisor),
            None => Whole::from(-i64::from(value.is_negative())),
        })
    }
}

/// A set of consecutive integers. It is never empty, and either end may be open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub(crate) low: End,
    pub(crate) high: End,
}

impl Interval {
    pub fn new(low: i64, high: i64) -> Self {
        Self::closed(low.into(), high.into())
    }

    pub fn all() -> Self {
        Self { low: End::Below, high: End::Above }
    }

    pub fn between(low: Option<BigInt>, high: Option<BigInt>) -> Self {
        let end = |value: Option<BigInt>, open| value.map_or(open, |value| End::At(value.into()));
        Self::from_ends(end(low, End::Below), end(high, End::Above)).expect("an interval is not empty")
    }

    pub fn closed(low: Whole, high: Whole) -> Self {
        Self::from_ends(End::At(low), End::At(high)).expect("an interval is not empty")
    }

    pub fn point(value: Whole) -> Self {
        Self { low: End::At(value.clone()), high: End::At(value) }
    }

    pub fn at_least(low: Whole) -> Self {
        Self { low: End::At(low), high: End::Above }
    }

    pub fn at_most(high: Whole) -> Self {
        Self { low: End::Below, high: End::At(high) }
    }

    pub(crate) fn from_ends(low: End, high: End) -> Option<Self> {
        (low <= high).then_some(Self { low, high })
    }

    pub fn low(&self) -> Option<BigInt> {
        self.least().map(Whole::to_big)
    }

    pub fn high(&self) -> Option<BigInt> {
        self.greatest().map(Whole::to_big)
    }

    pub fn least(&self) -> Option<&Whole> {
        self.low.finite()
    }

    pub fn greatest(&self) -> Option<&Whole> {
        self.high.finite()
    }

    /// Saturates.
    pub fn low_i64(&self) -> i64 {
        self.least().map_or(i64::MIN, Whole::saturating_i64)
    }

    /// Saturates.
    pub fn high_i64(&self) -> i64 {
        self.greatest().map_or(i64::MAX, Whole::saturating_i64)
    }

    pub fn single(&self) -> Option<BigInt> {
        self.only().map(Whole::to_big)
    }

    pub fn only(&self) -> Option<&Whole> {
        self.least().filter(|_| self.low == self.high)
    }

    pub fn contains(&self, value: i64) -> bool {
        self.holds(&value.into())
    }

    pub fn holds(&self, value: &Whole) -> bool {
        self.least().is_none_or(|low| low <= value) && self.greatest().is_none_or(|high| value <= high)
    }

    pub fn is_within(&self, other: &Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn is_non_negative(&self) -> bool {
        self.low >= ZERO
    }

    pub fn is_positive(&self) -> bool {
        self.low > ZERO
    }

    pub fn is_negative(&self) -> bool {
        self.high < ZERO
    }

    /// The width that two's complement needs for every value, or `None` when an end is open.
    pub fn signed_bits(&self) -> Option<u64> {
        Some(self.least()?.signed_bits().max(self.greatest()?.signed_bits()))
    }

    /// The number of values, or `None` when that is more than `u64` holds.
    pub fn count(&self) -> Option<u64> {
        match (self.greatest()? - self.least()?).plus(1) {
            Whole::Small(count) => u64::try_from(count).ok(),
            Whole::Big(_) => None,
        }
    }

    /// The member nearest to `value`.
    pub fn nearest(&self, value: &Whole) -> Whole {
        let value = self.least().map_or(value, |low| value.max(low));
        self.greatest().map_or(value, |high| value.min(high)).clone()
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self { low: (&self.low).min(&other.low).clone(), high: (&self.high).max(&other.high).clone() }
    }

    pub fn intersect(&self, other: &Self) -> Option<Self> {
        Self::from_ends((&self.low).max(&other.low).clone(), (&self.high).min(&other.high).clone())
    }

    /// Removes a value if it is at an end. `None` when nothing is left.
    pub(crate) fn without(&self, value: &Whole) -> Option<Self> {
        let step = |end: &End, by| if end.finite() == Some(value) { End::At(value.plus(by)) } else { end.clone() };
        Self::from_ends(step(&self.low, 1), step(&self.high, -1))
    }

    /// The image under a function that never decreases and is unbounded both ways.
    pub(crate) fn map(&self, function: impl Fn(&Whole) -> Whole) -> Self {
        Self { low: self.low.map(&function), high: self.high.map(&function) }
    }

    /// Everything that is at least some member.
    pub(crate) fn upward(&self) -> Self {
        Self { low: self.low.clone(), high: End::Above }
    }

    pub(crate) fn clamped(&self, limits: &Self) -> Self {
        let clamp = |end: &End| end.clamp(&limits.low, &limits.high).clone();
        Self { low: clamp(&self.low), high: clamp(&self.high) }
    }

    pub fn negated(&self) -> Self {
        Self { low: self.high.negated(), high: self.low.negated() }
    }

    pub fn abs(&self) -> Self {
        Self {
            low: self.low.clone().max(self.high.negated()).max(ZERO),
            high: self.high.clone().max(self.low.negated()),
        }
    }

    pub fn shifted(&self, amount: &Whole) -> Self {
        self.map(|value| value + amount)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { low: self.low.plus(&other.low), high: self.high.plus(&other.high) }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut corners = [
            self.low.times(&other.low),
            self.low.times(&other.high),
            self.high.times(&other.low),
            self.high.times(&other.high),
        ];
        corners.sort_unstable();
        let [low, _, _, high] = corners;
        Self { low, high }.capped()
    }

    fn capped(self) -> Self {
        let is_huge = |end: &End| end.finite().is_some_and(|value| value.bits() > MAX_END_BITS);
        if self.low == self.high || !(is_huge(&self.low) || is_huge(&self.high)) {
            return self;
        }
        let low = if self.low >= ZERO { ZERO } else { End::Below };
        let high = if self.high <= ZERO { ZERO } else { End::Above };
        Self { low, high }
    }

    /// Applies a rule for positive divisors to both signs. A zero divisor gives zero.
    fn by_divisor_sign(&self, divisor: &Self, rule: impl Fn(&Self, &Self, bool) -> Self) -> Self {
        let positive = Self::at_least(Whole::ONE);
        let parts = [
            divisor.intersect(&positive).map(|divisor| rule(self, &divisor, false)),
            divisor.negated().intersect(&positive).map(|divisor| rule(&self.negated(), &divisor, true)),
            divisor.contains(0).then(|| Self::new(0, 0)),
        ];
        parts.into_iter().flatten().reduce(|a, b| a.hull(&b)).expect("an interval is not empty")
    }

    pub fn floor_div(&self, divisor: &Self) -> Self {
        self.by_divisor_sign(divisor, |dividend, divisor, _| Self {
            low: dividend.low.over(&divisor.low).min(dividend.low.over(&divisor.high)),
            high: dividend.high.over(&divisor.low).max(dividend.high.over(&divisor.high)),
        })
    }

    pub fn floor_mod(&self, divisor: &Self) -> Self {
        self.by_divisor_sign(divisor, |dividend, divisor, was_negated| {
            let mut remainder = Self { low: ZERO, high: divisor.high.map(|high| high.plus(-1)) };
            if let Some(quotient) = dividend.floor_div(divisor).only() {
                let exact = dividend.minus(&divisor.times(&Self::point(quotient.clone())));
                remainder = exact.clamped(&remainder);
            } else if dividend.is_non_negative() {
                remainder.high = remainder.high.min(dividend.high.clone());
            }
            if was_negated { remainder.negated() } else { remainder }
        })
    }

    pub(crate) fn complement(&self) -> Self {
        self.negated().shifted(&Whole::MINUS_ONE)
    }

    /// All that fits the two's complement width of both intervals.
    fn common_width(&self, other: &Self) -> Self {
        self.hull(other).signed_bits().map_or_else(Self::all, |bits| {
            let high = Whole::power_of_two(bits - 1).plus(-1);
            Self::closed(high.complement(), high)
        })
    }

    pub(crate) fn bit_and(&self, other: &Self) -> Self {
        let (least_high, greatest_high) = ((&self.high).min(&other.high), (&self.high).max(&other.high));
        match (self.is_non_negative(), other.is_non_negative()) {
            (true, true) => Self { low: ZERO, high: least_high.clone() },
            (true, false) => Self { low: ZERO, high: self.high.clone() },
            (false, true) => Self { low: ZERO, high: other.high.clone() },
            (false, false) => {
                let high = if *greatest_high < ZERO { least_high } else { greatest_high };
                Self { low: self.common_width(other).low, high: high.clone() }
            }
        }
    }

    pub(crate) fn bit_or(&self, other: &Self) -> Self {
        self.complement().bit_and(&other.complement()).complement()
    }

    pub(crate) fn bit_xor(&self, other: &Self) -> Self {
        let width = self.common_width(other);
        let sign =
            |interval: &Self| (interval.is_negative() || interval.is_non_negative()).then(|| interval.is_negative());
        match (sign(self), sign(other)) {
            (Some(a), Some(b)) if a == b => Self { low: ZERO, high: width.high },
            (Some(_), Some(_)) => Self { low: width.low, high: End::At(Whole::MINUS_ONE) },
            _ => width,
        }
    }

    /// The values of `2**count`, for counts that are not negative.
    pub(crate) fn powers_of_two(&self) -> Self {
        let limit = MAX_END_BITS as i64;
        let power = |count: i64| End::At(Whole::power_of_two(count.clamp(0, limit) as u64));
        let high = if self.high_i64() > limit { End::Above } else { power(self.high_i64()) };
        Self { low: power(self.low_i64()), high }
    }

    /// Whether each member is at most each member of `other`, or none is.
    pub(crate) fn decide_le(&self, other: &Self) -> Option<bool> {
        if self.high <= other.low { Some(true) } else { (self.low > other.high).then_some(false) }
    }

    pub(crate) fn decide_eq(&self, other: &Self) -> Option<bool> {
        if self.low > other.high || other.low > self.high {
            return Some(false);
        }
        (self.only().is_some() && self == other).then_some(true)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: &End, open: &str| end.finite().map_or_else(|| open.to_owned(), Whole::to_string);
        write!(f, "[{}, {}]", end(&self.low, "-inf"), end(&self.high, "inf"))
    }
}
