//! Ways to divide the values of one variable into classes. Each is stored once, and so is each way to combine them.

use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

/// A node has no more children than this.
const MOST_CLASSES: usize = 250;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Partition(pub u32);

/// The first value of each range, and its class. Neighbours differ, and classes are numbered as they first appear.
pub(super) type Ranges = Rc<[(i128, u8)]>;

/// For each class of one partition, a class of another.
pub(super) type Pattern = SmallVec<[u8; 16]>;

/// For each class of a common refinement, the class of each of three partitions that holds it.
type Meeting = (Partition, Rc<[[u8; 3]]>);

pub(super) struct Partitions {
    all: Vec<Ranges>,
    counts: Vec<u8>,
    numbers: HashMap<Ranges, Partition>,
    meetings: HashMap<[Partition; 3], Meeting>,
    mergers: HashMap<(Partition, Pattern), Partition>,
}

impl Partition {
    /// One class.
    pub const WHOLE: Self = Self(0);
    /// False and true.
    pub const TRUTH: Self = Self(1);
}

impl Default for Partitions {
    fn default() -> Self {
        let (all, counts, numbers, meetings, mergers) = Default::default();
        let mut partitions = Self { all, counts, numbers, meetings, mergers };
        partitions.by_key([(i128::MIN, false)]);
        partitions.by_key([(i128::MIN, false), (1, true)]);
        partitions
    }
}

impl Partitions {
    #[inline]
    pub fn count(&self, partition: Partition) -> usize {
        self.counts[partition.0 as usize].into()
    }

    /// The first range starts at `i128::MIN`, whatever the variable's least value is.
    pub fn ranges(&self, partition: Partition) -> &Ranges {
        &self.all[partition.0 as usize]
    }

    /// Puts ranges with equal keys in one class, and gives the key of each class.
    pub fn by_key<K: PartialEq>(&mut self, keyed: impl IntoIterator<Item = (i128, K)>) -> Option<(Partition, Vec<K>)> {
        let (mut keys, mut ranges) = (Vec::new(), Vec::<(i128, u8)>::new());
        for (start, key) in keyed {
            let class = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
            if class == keys.len() {
                keys.push((class < MOST_CLASSES).then_some(key)?);
            }
            match ranges.last() {
                None => ranges.push((i128::MIN, 0)),
                Some(&(_, last)) if usize::from(last) != class => ranges.push((start, class as u8)),
                Some(_) => {}
            }
        }
        let (ranges, next) = (Ranges::from(ranges), Partition(self.all.len() as u32));
        let partition = *self.numbers.entry(ranges.clone()).or_insert(next);
        if partition == next {
            self.all.push(ranges);
            self.counts.push(keys.len() as u8);
        }
        Some((partition, keys))
    }

    /// The coarsest partition that refines all three. `work` is charged for one that is new.
    pub fn meet(&mut self, partitions: [Partition; 3], work: &mut u64) -> Option<&Meeting> {
        if !self.meetings.contains_key(&partitions) {
            let ranges = partitions.map(|partition| self.ranges(partition).clone());
            let mut starts: Vec<i128> = ranges.iter().flat_map(|ranges| ranges.iter().map(|range| range.0)).collect();
            starts.sort();
            *work += starts.len() as u64 / 4;
            let mut positions = [0; 3];
            let mut class_at = |side: usize, start: i128| {
                positions[side] += usize::from(ranges[side].get(positions[side] + 1).is_some_and(|it| it.0 == start));
                ranges[side][positions[side]].1
            };
            let keyed = starts.into_iter().map(|start| (start, [0, 1, 2].map(|side| class_at(side, start))));
            let (partition, classes) = self.by_key(keyed)?;
            self.meetings.insert(partitions, (partition, classes.into()));
        }
        self.meetings.get(&partitions)
    }

    /// Joins classes. The pattern numbers the new ones as they first appear.
    pub fn merge(&mut self, partition: Partition, pattern: Pattern, work: &mut u64) -> Partition {
        let key = (partition, pattern);
        if let Some(&known) = self.mergers.get(&key) {
            return known;
        }
        let ranges = self.ranges(partition).clone();
        *work += ranges.len() as u64 / 4;
        let keyed = ranges.iter().map(|&(start, class)| (start, key.1[usize::from(class)]));
        let (merged, _) = self.by_key(keyed).expect("joining makes no more classes");
        self.mergers.insert(key, merged);
        merged
    }
}
