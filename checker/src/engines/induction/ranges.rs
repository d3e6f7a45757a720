//! Guesses that something holds at every index of a range, such as of each item that a loop has passed.

use hashbrown::HashSet;
use irep::{Evaluator, Sort, TermId};
use symex::induction::{Array, Part, Relation};

use super::clues::{Clues, push_new};
use super::guesses::{Richness, chains_around, whole};
use super::logic::{Fact, Logic};

/// There is a bit for each range.
type Set = u128;
const MOST_COUNTERS: usize = 4;
const MOST_CASES: usize = 9;
const MOST_FACTS: usize = 48;
/// With fewer states than this, a range that was always empty may not be so in general.
const ENOUGH_STATES: usize = 30;

#[derive(Default)]
pub(super) struct Ranges {
    ranges: Vec<[TermId; 2]>,
    /// Conditions on `index`, each of which implies the next of its chain.
    pub chains: Vec<Vec<TermId>>,
    /// For each chain, where its reads are within their sequences. A user could not paste a guess that goes outside.
    insides: Vec<TermId>,
    cases: Vec<TermId>,
    /// For each case, chain and link, the ranges over which that has always held.
    alive: Vec<Vec<Vec<Set>>>,
    /// For each range, those that have always included it.
    within: Vec<Set>,
    /// For each case, the ranges that have had an index in it.
    used: Vec<Set>,
    states: usize,
    /// The ends of each range in the last state, and whether each case held there.
    last: (Vec<[i64; 2]>, Vec<bool>),
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}

fn set_of(truths: impl Iterator<Item = bool>) -> Set {
    truths.enumerate().fold(0, |set, (bit, is_in)| set | Set::from(is_in) << bit)
}

impl Ranges {
    pub fn new(
        logic: &mut Logic,
        relation: &Relation,
        clues: &Clues,
        quantities: &[TermId],
        cases: &[TermId],
        richness: Richness,
    ) -> Self {
        let mut chains: Vec<_> = clues.predicates.iter().flat_map(|&it| chains_around(logic, it)).collect();
        for &(variable, start) in &clues.starts {
            let (Part::Array(array), Part::Array(start)) = (variable, start) else { continue };
            let [item, first] = [array, start].map(|array| logic.item(array, logic.index));
            chains.push(vec![logic.same(item, first)]);
            if logic.terms.sort(item) == Sort::Int && richness >= Richness::Cases {
                let zero = logic.terms.int(0);
                for &other in quantities.iter().skip(1).chain([&zero]) {
                    let test = logic.terms.le(item, other);
                    chains.extend(chains_around(logic, logic.terms.literal(test).0));
                }
            }
        }
        let mut seen = HashSet::new();
        chains.retain(|chain| chain.iter().all(|&it| logic.is_expressible(relation, it)) && seen.insert(chain.clone()));
        if chains.is_empty() {
            return Self::default();
        }
        let (ranges, cases) =
            (ranges(logic, relation, clues, quantities), cases[..cases.len().min(MOST_CASES)].to_vec());
        let insides = chains.iter().map(|chain| inside(logic, chain)).collect();
        let all = set_of(ranges.iter().map(|_| true));
        let alive = vec![chains.iter().map(|chain| vec![all; chain.len()]).collect(); cases.len()];
        Self {
            within: vec![all; ranges.len()],
            used: vec![0; cases.len()],
            ranges,
            chains,
            insides,
            cases,
            alive,
            ..Self::default()
        }
    }

    pub fn ends(&self) -> Vec<TermId> {
        self.ranges.concat()
    }

    /// All that [`Self::observe_item`] evaluates.
    pub fn predicates(&self) -> Vec<TermId> {
        [self.chains.concat(), self.insides.clone()].concat()
    }

    pub fn observe_ends(&mut self, state: &mut Evaluator) {
        let ends: Vec<_> = self.ranges.iter().map(|it| it.map(|end| whole(state.eval(end)).saturating_i64())).collect();
        for (within, &[low, high]) in self.within.iter_mut().zip(&ends).filter(|(_, [low, high])| low < high) {
            *within &= set_of(ends.iter().map(|other| other[0] <= low && high <= other[1]));
        }
        let (used, holds): (_, Vec<_>) =
            (set_of(ends.iter().map(|[low, high]| low < high)), self.cases.iter().map(|&it| state.holds(it)).collect());
        self.used.iter_mut().zip(&holds).filter(|it| *it.1).for_each(|(known, _)| *known |= used);
        (self.last, self.states) = ((ends, holds), self.states + 1);
    }

    /// Drops what does not hold at one index of the state whose ends were seen last.
    pub fn observe_item(&mut self, index: i64, state: &mut Evaluator) {
        let around = set_of(self.last.0.iter().map(|&[low, high]| (low..high).contains(&index)));
        for (alive, _) in self.alive.iter_mut().zip(&self.last.1).filter(|it| *it.1) {
            for ((sets, chain), &inside) in alive.iter_mut().zip(&self.chains).zip(&self.insides) {
                for (set, &link) in sets.iter_mut().zip(chain) {
                    *set &= if *set & around == 0 || (state.holds(inside) && state.holds(link)) {
                        Set::MAX
                    } else {
                        !around
                    };
                }
            }
        }
    }

    /// Each predicate over its widest ranges.
    pub fn facts(&self, banned: &HashSet<Fact>) -> Vec<Fact> {
        let (mut facts, mut general) = (Vec::<Fact>::new(), Vec::<Set>::new());
        for (number, (alive, &case)) in self.alive.iter().zip(&self.cases).enumerate() {
            let (used, mut position) = (if self.states < ENOUGH_STATES { Set::MAX } else { self.used[number] }, 0);
            for (sets, chain) in alive.iter().zip(&self.chains) {
                let mut stronger: Set = 0;
                for (&set, &body) in sets.iter().zip(chain) {
                    let fact = |range: usize| Fact { range: Some(self.ranges[range]), case, body };
                    let set: Set = members(set & used)
                        .filter(|&range| !banned.contains(&fact(range)))
                        .fold(0, |set, bit| set | 1 << bit);
                    general.extend((number == 0).then_some(set));
                    let known: Set = stronger | if number == 0 { 0 } else { general[position] };
                    let is_wider = |range: usize, other: usize| {
                        other != range && (other < range || self.within[other] >> range & 1 == 0)
                    };
                    let is_widest = |&range: &usize| {
                        self.within[range] & known == 0
                            && !members(self.within[range] & set).any(|other| is_wider(range, other))
                    };
                    facts.extend(
                        members(set)
                            .filter(is_widest)
                            .map(fact)
                            .filter(|_| body != TermId::TRUE && body != TermId::FALSE),
                    );
                    (stronger, position) = (stronger | set, position + 1);
                }
            }
        }
        facts.truncate(MOST_FACTS);
        facts
    }
}

fn inside(logic: &mut Logic, chain: &[TermId]) -> TermId {
    // A read under a choice may be outside where it is not chosen.
    if logic.closure(chain).into_iter().any(|term| term > logic.index && logic.terms.as_ite(term).is_some()) {
        return TermId::TRUE;
    }
    let mut conditions = Vec::new();
    let index = logic.index;
    for (array, _, at) in logic.reads_in(chain).into_iter().filter(|read| read.1 > index) {
        if let Array::Free { length, .. } = *logic.system.arrays.get(array) {
            conditions.extend([logic.terms.at_least(at, &0.into()), logic.terms.lt(at, length)]);
        }
    }
    logic.terms.all(&conditions)
}

/// From where a counter started up to it, between two counters, and from one to the end.
fn ranges(logic: &mut Logic, relation: &Relation, clues: &Clues, quantities: &[TermId]) -> Vec<[TermId; 2]> {
    let is_length =
        |term: TermId| relation.names.iter().any(|it| it.1 == Part::Scalar(term) && it.0.starts_with("len("));
    let (mut counters, fixed): (Vec<TermId>, Vec<TermId>) =
        quantities[1..].iter().partition(|&&it| logic.varies(relation, it));
    // A variable that holds an item, or a sum of them, is less likely to be an index.
    counters.sort_by_key(|&it| logic.terms.span(it).low_i64() < -1);
    counters.truncate(MOST_COUNTERS + 1);
    let (zero, mut ranges) = (logic.terms.int(0), Vec::new());
    let limits: Vec<_> =
        fixed.iter().copied().filter(|&it| is_length(it) || clues.parameters.contains(&it)).take(3).collect();
    let mut lows = vec![zero];
    for &(variable, start) in &clues.starts {
        if let (Part::Scalar(variable), Part::Scalar(start)) = (variable, start)
            && counters.contains(&variable)
            && logic.is_expressible(relation, start)
            && lows.len() < 4
        {
            push_new(&mut lows, start);
        }
    }
    let next: Vec<_> = counters.iter().map(|&it| logic.terms.offset(it, &1.into())).collect();
    let previous: Vec<_> = counters.iter().map(|&it| logic.terms.offset(it, &(-1).into())).collect();
    let kinds = [
        (&lows, &counters),
        (&vec![zero], &limits),
        (&vec![logic.terms.int(1)], &counters),
        (&counters, &counters),
        (&counters, &limits),
        (&next, &limits),
        (&vec![zero], &next),
        (&vec![zero], &previous),
        (&next, &counters),
    ];
    for (lows, highs) in kinds {
        let pairs = lows.iter().flat_map(|&low| highs.iter().map(move |&high| [low, high]));
        pairs
            .filter(|&[low, high]| logic.terms.lt(low, high) != TermId::FALSE)
            .for_each(|range| push_new(&mut ranges, range));
    }
    ranges.truncate(Set::BITS as usize);
    ranges
}
