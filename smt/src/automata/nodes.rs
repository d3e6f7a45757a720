//! Reduced, ordered decision diagrams whose nodes branch on classes of values, and whose leaves are terms.
//!
//! Invariant: a node's children differ from each other, and each is a leaf or has a higher rank. Equal nodes are one.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use irep::TermId;
use smallvec::SmallVec;

use super::partitions::{Partition, Partitions, Pattern};

const LEAF: u32 = 1 << 31;
/// The words before a node's children: its rank and its partition.
const HEAD: usize = 2;
const FIRST_CACHE: usize = 1 << 12;
const LARGEST_CACHE: usize = 1 << 21;

/// A leaf, or the position of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State(pub u32);

/// The place of a variable in the order.
pub(super) type Rank = u32;

pub(super) type Children = SmallVec<[State; 8]>;

/// Three states, seen from their first variable: for each class of its values, what they become.
pub(super) struct Step {
    pub rank: Rank,
    pub partition: Partition,
    pub rows: SmallVec<[[State; 3]; 6]>,
}

impl State {
    pub const TRUE: Self = Self(LEAF);
    pub const FALSE: Self = Self(LEAF + 1);

    pub fn of(leaf: TermId) -> Self {
        Self(LEAF | leaf.index() as u32)
    }

    #[inline]
    pub fn leaf(self) -> Option<TermId> {
        (self.0 >= LEAF).then(|| TermId::from_index((self.0 - LEAF) as usize))
    }
}

#[derive(Default)]
pub(super) struct Nodes {
    pub partitions: Partitions,
    words: Vec<u32>,
    unique: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Three words of a question and one of its answer. A new entry takes the place of an old one.
    cache: Vec<[u32; 4]>,
    pub work: u64,
    /// An operation fails once `work` passes this.
    pub limit: u64,
}

impl Nodes {
    /// In words.
    pub fn size(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn rank(&self, state: State) -> Rank {
        self.words.get(state.0 as usize).copied().unwrap_or(Rank::MAX)
    }

    /// Makes room in the cache, between operations.
    pub fn prepare(&mut self) {
        let wanted = self.unique.len().next_power_of_two().clamp(FIRST_CACHE, LARGEST_CACHE);
        if wanted > self.cache.len() {
            let old = std::mem::replace(&mut self.cache, vec![[u32::MAX; 4]; (wanted * 2).min(LARGEST_CACHE)]);
            old.into_iter().for_each(|[a, b, c, answer]| self.remember([a, b, c], answer));
        }
    }

    #[inline]
    fn slot(&self, [a, b, c]: [u32; 3]) -> usize {
        let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(c);
        (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 40) as usize & (self.cache.len() - 1)
    }

    /// A question whose first word is a leaf's belongs to whoever has taken that leaf as a tag.
    #[inline]
    pub fn recall(&self, question: [u32; 3]) -> Option<u32> {
        let [a, b, c, answer] = self.cache[self.slot(question)];
        ([a, b, c] == question).then_some(answer)
    }

    #[inline]
    pub fn remember(&mut self, question @ [a, b, c]: [u32; 3], answer: u32) {
        let slot = self.slot(question);
        self.cache[slot] = [a, b, c, answer];
    }

    /// At least one of the states must be a node.
    #[inline]
    pub fn step(&mut self, states: [State; 3]) -> Option<Step> {
        self.work += 1;
        if self.work > self.limit {
            return None;
        }
        let ranks = states.map(|state| self.rank(state));
        let rank = ranks[0].min(ranks[1]).min(ranks[2]);
        let (words, sides) = (&self.words, [0, 1, 2]);
        let own = |side: usize| {
            if ranks[side] == rank { Partition(words[states[side].0 as usize + 1]) } else { Partition::WHOLE }
        };
        let partitions = sides.map(own);
        let child = |side: usize, class: usize| match ranks[side] == rank {
            true => State(words[states[side].0 as usize + HEAD + class]),
            false => states[side],
        };
        let widest = Partition(partitions[0].0.max(partitions[1].0).max(partitions[2].0));
        if partitions.iter().all(|&partition| partition == widest || partition == Partition::WHOLE) {
            let rows = (0..self.partitions.count(widest)).map(|class| sides.map(|side| child(side, class))).collect();
            return Some(Step { rank, partition: widest, rows });
        }
        let (partition, classes) = self.partitions.meet(partitions, &mut self.work)?;
        let rows = classes.iter().map(|classes| sides.map(|side| child(side, classes[side].into()))).collect();
        Some(Step { rank, partition: *partition, rows })
    }

    /// The state that goes to a child for each class. The children must come later in the order.
    pub fn node(&mut self, rank: Rank, mut partition: Partition, children: &[State]) -> State {
        let start = self.words.len();
        self.words.extend([rank, 0]);
        let mut pattern = Pattern::new();
        for child in children {
            let known = &self.words[start + HEAD..];
            let class = known.iter().position(|&known| known == child.0).unwrap_or(known.len());
            if class == known.len() {
                self.words.push(child.0);
            }
            pattern.push(class as u8);
        }
        let count = self.words.len() - start - HEAD;
        if count == 1 {
            self.words.truncate(start);
            return children[0];
        }
        if count < children.len() {
            partition = self.partitions.merge(partition, pattern, &mut self.work);
        }
        self.words[start + 1] = partition.0;
        let Self { words, partitions, hasher, unique, .. } = self;
        let at = |start: u32| &words[start as usize..][..HEAD + partitions.count(Partition(words[start as usize + 1]))];
        let new = &words[start..];
        let is_same = |&known: &u32| words[known as usize..].iter().zip(new).all(|(a, b)| a == b);
        let found =
            *unique.entry(hasher.hash_one(new), is_same, |&it| hasher.hash_one(at(it))).or_insert(start as u32).get();
        if found as usize != start {
            words.truncate(start);
        }
        State(found)
    }

    /// As [`Self::node`], for children of any rank.
    pub fn join(&mut self, rank: Rank, partition: Partition, children: &[State]) -> Option<State> {
        if children.iter().all(|&child| self.rank(child) > rank) {
            return Some(self.node(rank, partition, children));
        }
        let mut joined = children[0];
        for (class, &child) in children.iter().enumerate().skip(1) {
            if !children[..class].contains(&child) {
                let marks: Children =
                    children.iter().map(|&it| if it == child { State::TRUE } else { State::FALSE }).collect();
                let test = self.node(rank, partition, &marks);
                joined = self.select(test, child, joined)?;
            }
        }
        Some(joined)
    }

    /// `yes` where `test` leads to true, and `no` elsewhere.
    pub fn select(&mut self, test: State, yes: State, no: State) -> Option<State> {
        let (yes, no) = (if yes == test { State::TRUE } else { yes }, if no == test { State::FALSE } else { no });
        match (test, yes, no) {
            (State::TRUE, ..) => return Some(yes),
            (State::FALSE, ..) => return Some(no),
            (_, State::TRUE, State::FALSE) => return Some(test),
            _ if yes == no => return Some(yes),
            _ => {}
        }
        let question = [test.0, yes.0, no.0];
        if let Some(known) = self.recall(question) {
            return Some(State(known));
        }
        let step = self.step([test, yes, no])?;
        let mut children = Children::new();
        for &[test, yes, no] in &step.rows {
            children.push(self.select(test, yes, no)?);
        }
        let selected = self.node(step.rank, step.partition, &children);
        self.remember(question, selected.0);
        Some(selected)
    }

    /// The partition and the children of a node.
    pub fn branches(&self, node: State) -> (Partition, Children) {
        let partition = Partition(self.words[node.0 as usize + 1]);
        let children = &self.words[node.0 as usize + HEAD..][..self.partitions.count(partition)];
        (partition, children.iter().copied().map(State).collect())
    }
}
