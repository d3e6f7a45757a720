//! Deals the functions of a scan to its shards, so that a shard parses only the files that it has a part of.
//!
//! A file is one hand, or several if it is large. Hands go to the shards in turn, and a file's functions to its hands.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use report::{Shard, read_bytes};

/// The hands that a shard gets at least, so that slow files even out.
const HANDS_PER_SHARD: usize = 4;
/// More than the functions that fit in a file.
const POSITIONS_PER_FILE: usize = 1 << 22;

pub struct Deal {
    pub shard: Option<Shard>,
    /// For each file, the number of its first hand and how many it has.
    hands: Vec<(usize, usize)>,
}

impl Deal {
    /// `selection` is whatever else decides which functions the scan has.
    pub fn new(files: &[String], shard: Option<Shard>, selection: impl Hash) -> Self {
        let Some(shard) = shard else { return Self { shard: None, hands: Vec::new() } };
        let mut plan = DefaultHasher::new();
        selection.hash(&mut plan);
        let mut sizes = Vec::new();
        for file in files {
            let bytes = read_bytes(Path::new(file)).unwrap_or_default();
            bytes.hash(&mut plan);
            sizes.push(bytes.len());
        }
        Self::of_sizes(&sizes, Shard { plan: Some(plan.finish() as u32), ..shard })
    }

    fn of_sizes(sizes: &[usize], shard: Shard) -> Self {
        let hand = (sizes.iter().sum::<usize>() / shard.count.saturating_mul(HANDS_PER_SHARD)).max(1);
        let mut dealt = 0;
        let deal = |size: &usize| {
            let count = size.div_ceil(hand).clamp(1, shard.count);
            dealt += count;
            (dealt - count, count)
        };
        Self { shard: Some(shard), hands: sizes.iter().map(deal).collect() }
    }

    pub fn has_part_of(&self, file: usize) -> bool {
        self.shard.is_none() || (0..self.hands[file].1).any(|function| self.position(file, function).is_some())
    }

    /// Where a file's function of this number stands in the whole scan, if it is this shard's.
    pub fn position(&self, file: usize, function: usize) -> Option<usize> {
        let is_ours = self.shard.is_none_or(|shard| {
            let (first, count) = self.hands[file];
            (first + function % count) % shard.count == shard.index - 1
        });
        is_ours.then_some(file * POSITIONS_PER_FILE + function)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deals(sizes: &[usize], count: usize) -> Vec<Deal> {
        (1..=count).map(|index| Deal::of_sizes(sizes, Shard { index, count, plan: None })).collect()
    }

    #[test]
    fn each_function_goes_to_one_shard_that_lists_its_file() {
        let sizes = [0, 9000, 12, 400, 400, 31_000, 5];
        for deals in [1, 2, 3, 14, 100].map(|count| deals(&sizes, count)) {
            for (file, function) in (0..sizes.len()).flat_map(|file| (0..120).map(move |function| (file, function))) {
                let holders: Vec<_> = deals.iter().filter(|deal| deal.position(file, function).is_some()).collect();
                assert!(holders.len() == 1 && holders[0].has_part_of(file));
            }
        }
    }

    #[test]
    fn many_files_are_each_parsed_once_and_one_file_is_shared() {
        let listed = |deal: &Deal| (0..60).filter(|&file| deal.has_part_of(file)).count();
        assert!(deals(&[500; 60], 3).iter().all(|deal| listed(deal) == 20));
        let held = |deal: &Deal| (0..30).filter_map(|function| deal.position(0, function)).count();
        assert!(deals(&[500], 3).iter().all(|deal| held(deal) == 10));
    }
}
