//! Functions of one integer that are constant on a few ranges, such as Unicode's properties.

use crate::Interval;

/// A case map stores the distance to the mapped code point, so that neighbours share a range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RangeTable {
    /// Shown when a term is printed.
    pub name: String,
    /// `(first, last, value)`, sorted and disjoint.
    pub ranges: Vec<(i64, i64, i64)>,
    /// The value outside every range.
    pub default: i64,
}

impl RangeTable {
    pub fn new(name: impl Into<String>, ranges: Vec<(i64, i64, i64)>, default: i64) -> Self {
        assert!(ranges.iter().all(|range| range.0 <= range.1), "a range is not empty");
        assert!(ranges.is_sorted_by(|a, b| a.1 < b.0), "ranges are sorted and disjoint");
        Self { name: name.into(), ranges, default }
    }

    /// The value of the range that holds `key`.
    pub fn get(&self, key: i64) -> Option<i64> {
        let &(first, _, value) = self.ranges.get(self.ranges.partition_point(|range| range.1 < key))?;
        (first <= key).then_some(value)
    }

    /// The ranges that may hold one of the keys.
    pub fn overlapping(&self, keys: &Interval) -> &[(i64, i64, i64)] {
        let (low, high) = (keys.low_i64(), keys.high_i64());
        let rest = &self.ranges[self.ranges.partition_point(|range| range.1 < low)..];
        &rest[..rest.partition_point(|range| range.0 <= high)]
    }

    pub(crate) fn decide_member(&self, keys: &Interval) -> Option<bool> {
        let ranges = self.overlapping(keys);
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else { return Some(false) };
        let covered = keys.is_within(&Interval::new(first.0, last.1)) && ranges.is_sorted_by(|a, b| a.1 + 1 == b.0);
        covered.then_some(true)
    }

    pub(crate) fn values_on(&self, keys: &Interval) -> Interval {
        let default = (self.decide_member(keys) != Some(true)).then_some(self.default);
        let values = self.overlapping(keys).iter().map(|range| range.2).chain(default);
        let (low, high) = values.fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Interval::new(low, high)
    }

    /// The least interval that holds the keys that are members. `None` when none is.
    pub(crate) fn members_among(&self, keys: &Interval) -> Option<Interval> {
        let ranges = self.overlapping(keys);
        keys.intersect(&Interval::new(ranges.first()?.0, ranges.last()?.1))
    }
}
