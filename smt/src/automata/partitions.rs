//! Ways to divide the values of one variable into classes. Each is stored once, and so is each way to combine them.
//!
//! A class of Unicode has hundreds of ranges, but all the classes of a program together tell few *atoms* apart. So a
//! partition gives a class for each atom. An atom that is split off later has the class of its parent.

use hashbrown::HashMap;
use smallvec::SmallVec;

/// A node has no more children than this.
const MOST_CLASSES: usize = 250;
const MOST_ATOMS: usize = 4000;

/// Its number, and in the lowest byte how many classes it has. They are numbered as they first appear among the atoms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Partition(pub u32);

/// For each class of one partition, a class of another.
pub(super) type Pattern = SmallVec<[u8; 16]>;

/// A common refinement of three partitions, and where its rows start.
#[derive(Clone, Copy)]
pub(super) struct Meeting(pub Partition, pub u32);

pub(super) struct Partitions {
    /// The first value of each range, and its atom.
    ranges: Vec<(i128, usize)>,
    parents: Vec<usize>,
    /// Without the last atoms, where those agree with their parents.
    all: Vec<Vec<u8>>,
    numbers: HashMap<Vec<u8>, Partition>,
    meetings: HashMap<[Partition; 3], Meeting>,
    /// For each class of a meeting, the class of each side that holds it. The first rows are those of equal sides.
    pub rows: Vec<[u8; 3]>,
    mergers: HashMap<(Partition, Pattern), Partition>,
}

impl Partition {
    /// One class.
    pub const WHOLE: Self = Self(1);
    /// False and true.
    pub const TRUTH: Self = Self(1 << 8 | 2);
    /// Negative, and not.
    pub const SIGN: Self = Self(2 << 8 | 2);

    #[inline]
    pub fn count(self) -> usize {
        (self.0 & 0xff) as usize
    }
}

impl Default for Partitions {
    fn default() -> Self {
        let (all, numbers, meetings, mergers) = Default::default();
        let rows = (0..=u8::MAX).map(|class| [class; 3]).collect();
        let mut partitions =
            Self { ranges: vec![(i128::MIN, 0)], parents: vec![0], all, numbers, meetings, rows, mergers };
        partitions.by_key(&[(i128::MIN, false)]);
        partitions.by_key(&[(i128::MIN, false), (1, true)]);
        partitions.by_key(&[(i128::MIN, false), (0, true)]);
        partitions
    }
}

impl Partitions {
    /// The class of every atom.
    fn classes(&self, partition: Partition) -> Vec<u8> {
        let mut classes = self.all[partition.0 as usize >> 8].clone();
        self.parents[classes.len()..].iter().for_each(|&parent| classes.push(classes[parent]));
        classes
    }

    /// The first value of each range, and its class. The first starts at `i128::MIN`, and neighbours differ.
    pub fn ranges(&self, partition: Partition) -> Vec<(i128, u8)> {
        let classes = self.classes(partition);
        let mut ranges: Vec<_> = self.ranges.iter().map(|&(start, atom)| (start, classes[atom])).collect();
        ranges.dedup_by_key(|range| range.1);
        ranges
    }

    /// Puts ranges with equal keys in one class, and gives the key of each class. The first range has no lower end.
    pub fn by_key<K: Copy + PartialEq>(&mut self, keyed: &[(i128, K)]) -> Option<(Partition, Vec<K>)> {
        (self.parents.len() < MOST_ATOMS).then_some(())?;
        let mut keys: Vec<Option<K>> = vec![None; self.parents.len()];
        let (first_new, mut ranges) = (keys.len(), Vec::with_capacity(self.ranges.len()));
        let (mut old, mut new, mut start) = (0, 0, i128::MIN);
        loop {
            let (mut atom, key) = (self.ranges[old].1, keyed[new].1);
            if *keys[atom].get_or_insert(key) != key {
                let known = (first_new..keys.len()).find(|&it| self.parents[it] == atom && keys[it] == Some(key));
                atom = known.unwrap_or_else(|| {
                    self.parents.push(atom);
                    keys.push(Some(key));
                    keys.len() - 1
                });
            }
            ranges.push((start, atom));
            let ends = [self.ranges.get(old + 1).map(|it| it.0), keyed.get(new + 1).map(|it| it.0)];
            let Some(next) = ends.into_iter().flatten().min() else { break };
            (old, new, start) =
                (old + usize::from(ends[0] == Some(next)), new + usize::from(ends[1] == Some(next)), next);
        }
        ranges.dedup_by_key(|range| range.1);
        self.ranges = ranges;
        self.of_atoms(keys.into_iter().map(|key| key.expect("every atom has a range")))
    }

    fn of_atoms<K: PartialEq>(&mut self, keyed: impl Iterator<Item = K>) -> Option<(Partition, Vec<K>)> {
        let (mut keys, mut classes) = (Vec::new(), Vec::new());
        for key in keyed {
            let class = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
            if class == keys.len() {
                keys.push((class < MOST_CLASSES).then_some(key)?);
            }
            classes.push(class as u8);
        }
        while classes.len() > 1 && classes.last() == Some(&classes[self.parents[classes.len() - 1]]) {
            classes.pop();
        }
        let next = Partition(u32::try_from(self.all.len() << 8 | keys.len()).ok()?);
        let partition = *self.numbers.entry_ref(classes.as_slice()).or_insert(next);
        if partition == next {
            self.all.push(classes);
        }
        Some((partition, keys))
    }

    /// The coarsest partition that refines all three. `work` is charged for one that is new.
    #[inline]
    pub fn meet(&mut self, sides: [Partition; 3], work: &mut u64) -> Option<Meeting> {
        let widest = Partition(sides[0].0.max(sides[1].0).max(sides[2].0));
        if sides.iter().all(|&side| side == widest || side == Partition::WHOLE) {
            return Some(Meeting(widest, 0));
        }
        self.meetings.get(&sides).copied().or_else(|| self.new_meeting(sides, work))
    }

    #[cold]
    fn new_meeting(&mut self, sides: [Partition; 3], work: &mut u64) -> Option<Meeting> {
        let [a, b, c] = sides.map(|side| self.classes(side));
        *work += 4 + a.len() as u64 / 8;
        let (partition, rows) = self.of_atoms((0..a.len()).map(|atom| [a[atom], b[atom], c[atom]]))?;
        let meeting = Meeting(partition, self.rows.len() as u32);
        self.rows.extend(rows);
        self.meetings.insert(sides, meeting);
        Some(meeting)
    }

    /// Joins classes. The pattern numbers the new ones as they first appear.
    pub fn merge(&mut self, partition: Partition, pattern: Pattern, work: &mut u64) -> Option<Partition> {
        let key = (partition, pattern);
        if let Some(&known) = self.mergers.get(&key) {
            return Some(known);
        }
        let classes = self.classes(partition);
        *work += 2 + classes.len() as u64 / 8;
        let (merged, _) = self.of_atoms(classes.into_iter().map(|class| key.1[usize::from(class)]))?;
        self.mergers.insert(key, merged);
        Some(merged)
    }
}
