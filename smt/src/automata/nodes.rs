//! Reduced, ordered decision diagrams whose nodes branch on classes of values, and whose leaves are terms.
//!
//! Invariant: a node's children differ from each other, and each is a leaf or has a higher rank. Equal nodes are one.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use irep::TermId;
use smallvec::SmallVec;

use super::partitions::{Meeting, Partition, Partitions, Pattern};

const LEAF: u32 = 1 << 31;
/// The words before a node's children: its heir, its rank and its partition. The heir is the first node that had it as
/// its youngest child, or zero. Most nodes are found that way, in memory that was just used, and not in a table.
const HEAD: usize = 3;
const FIRST_CACHE: usize = 1 << 12;
const LARGEST_CACHE: usize = 1 << 18;

/// A leaf, or the position of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State(pub u32);

/// The place of a variable in the order.
pub(super) type Rank = u32;

pub(super) type Children = SmallVec<[State; 8]>;

/// Three states, seen from their first variable.
pub(super) struct Step {
    pub rank: Rank,
    pub partition: Partition,
    states: [State; 3],
    /// Which of them read that variable.
    reads: [bool; 3],
    first_row: usize,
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
    unique: HashTable<(u32, u32)>,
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
        self.words.get(state.0 as usize + 1).copied().unwrap_or(Rank::MAX)
    }

    /// Makes room in the cache, between operations.
    pub fn prepare(&mut self) {
        let wanted = (self.words.len() / 4).next_power_of_two().clamp(FIRST_CACHE, LARGEST_CACHE);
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
    #[inline(always)]
    pub fn step(&mut self, states: [State; 3]) -> Option<Step> {
        self.work += 1;
        if self.work > self.limit {
            return None;
        }
        let ranks = [self.rank(states[0]), self.rank(states[1]), self.rank(states[2])];
        let rank = ranks[0].min(ranks[1]).min(ranks[2]);
        let reads = [ranks[0] == rank, ranks[1] == rank, ranks[2] == rank];
        let own = |side: usize| if reads[side] { self.partition(states[side]) } else { Partition::WHOLE };
        let Meeting(partition, first_row) = self.partitions.meet([own(0), own(1), own(2)], &mut self.work)?;
        Some(Step { rank, partition, states, reads, first_row: first_row as usize })
    }

    /// What the states become in one class of the step's partition.
    #[inline(always)]
    pub fn row(&self, step: &Step, class: usize) -> [State; 3] {
        let classes = self.partitions.rows[step.first_row + class];
        let child = |side: usize| match step.reads[side] {
            true => State(self.words[step.states[side].0 as usize + HEAD + usize::from(classes[side])]),
            false => step.states[side],
        };
        [child(0), child(1), child(2)]
    }

    #[inline]
    fn partition(&self, node: State) -> Partition {
        Partition(self.words[node.0 as usize + 2])
    }

    /// The state that goes to a child for each class. The children must come later in the order.
    #[inline]
    pub fn node(&mut self, rank: Rank, partition: Partition, children: &[State]) -> Option<State> {
        if children.iter().all(|&child| child == children[0]) {
            return Some(children[0]);
        }
        if (1..children.len()).all(|class| !children[..class].contains(&children[class])) {
            return Some(self.reduced_node(rank, partition, children));
        }
        let (mut distinct, mut pattern) = (Children::new(), Pattern::new());
        for child in children {
            let class = distinct.iter().position(|known| known == child).unwrap_or(distinct.len());
            if class == distinct.len() {
                distinct.push(*child);
            }
            pattern.push(class as u8);
        }
        let partition = self.partitions.merge(partition, pattern, &mut self.work)?;
        Some(self.reduced_node(rank, partition, &distinct))
    }

    fn reduced_node(&mut self, rank: Rank, partition: Partition, children: &[State]) -> State {
        let Self { words, hasher, unique, .. } = self;
        let is_same = |&known: &u32| {
            let known = &words[known as usize + 1..];
            known[..2] == [rank, partition.0] && children.iter().zip(&known[2..]).all(|(a, b)| a.0 == *b)
        };
        let new = words.len() as u32;
        match children
            .iter()
            .map(|child| child.0)
            .filter(|&child| child < LEAF)
            .max()
            .map(|it| (it, words[it as usize]))
        {
            Some((youngest, 0)) => words[youngest as usize] = new,
            Some((_, heir)) if is_same(&heir) => return State(heir),
            _ => {
                let hash = hasher.hash_one((rank, partition, children)) as u32;
                // Each entry keeps its hash, so that the table grows without reading the nodes.
                let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let entry = unique.entry(spread(hash), |it| it.0 == hash && is_same(&it.1), |it| spread(it.0));
                let found = entry.or_insert((hash, new)).get().1;
                if found != new {
                    return State(found);
                }
            }
        }
        words.extend([0, rank, partition.0]);
        words.extend(children.iter().map(|child| child.0));
        State(new)
    }

    /// As [`Self::node`], for children of any rank.
    pub fn join(&mut self, rank: Rank, partition: Partition, children: &[State]) -> Option<State> {
        if children.iter().all(|&child| self.rank(child) > rank) {
            return self.node(rank, partition, children);
        }
        let mut joined = children[0];
        for (class, &child) in children.iter().enumerate().skip(1) {
            if !children[..class].contains(&child) {
                let marks: Children =
                    children.iter().map(|&it| if it == child { State::TRUE } else { State::FALSE }).collect();
                let test = self.node(rank, partition, &marks)?;
                joined = self.select(test, child, joined)?;
            }
        }
        Some(joined)
    }

    /// `yes` where `test` leads to true, and `no` elsewhere.
    #[inline(always)]
    pub fn select(&mut self, test: State, yes: State, no: State) -> Option<State> {
        let (yes, no) = (if yes == test { State::TRUE } else { yes }, if no == test { State::FALSE } else { no });
        match (test, yes, no) {
            (State::TRUE, ..) => Some(yes),
            (State::FALSE, ..) => Some(no),
            (_, State::TRUE, State::FALSE) => Some(test),
            _ if yes == no => Some(yes),
            _ => self.recall([test.0, yes.0, no.0]).map(State).or_else(|| self.select_anew([test, yes, no])),
        }
    }

    fn select_anew(&mut self, states: [State; 3]) -> Option<State> {
        let step = self.step(states)?;
        let mut children = Children::new();
        for class in 0..step.partition.count() {
            let [test, yes, no] = self.row(&step, class);
            children.push(self.select(test, yes, no)?);
        }
        let selected = self.node(step.rank, step.partition, &children)?;
        self.remember([states[0].0, states[1].0, states[2].0], selected.0);
        Some(selected)
    }

    /// The partition and the children of a node.
    pub fn branches(&self, node: State) -> (Partition, Children) {
        let partition = self.partition(node);
        let children = &self.words[node.0 as usize + HEAD..][..partition.count()];
        (partition, children.iter().copied().map(State).collect())
    }
}
