//! What an automaton tells: whether it is empty, the range of a size, an input, and a smaller condition.

use std::sync::Arc;
use std::time::Instant;

use hashbrown::HashMap;
use irep::{Interval, Model, RangeTable, Scalar, Sort, Term, TermId, Terms};

use super::Automata;
use super::nodes::{Rank, State};
use super::order::Reading;
use super::partitions::Partition;
use super::pieces::ends;

/// The tag in the cache of a question about a range.
const RANGE: u32 = State::FALSE.0 + 1;
/// A class of more ranges than this becomes a table.
const FEW_RANGES: usize = 3;

/// The least and the greatest value. The ends of the type stand for no limit.
type Range = [i16; 2];
const EMPTY: Range = [i16::MAX, i16::MIN];

impl Automata {
    fn condition(&mut self, terms: &mut Terms, condition: TermId, deadline: Option<Instant>) -> Option<(State, State)> {
        let (state, is_negated) = self.build(terms, condition, deadline)?;
        Some((state, if is_negated { State::TRUE } else { State::FALSE }))
    }

    /// True only if no input meets the condition.
    pub fn refute(&mut self, terms: &mut Terms, condition: TermId, deadline: Option<Instant>) -> bool {
        self.condition(terms, condition, deadline).is_some_and(|(state, failure)| state == failure)
    }

    /// Holds every value that a small int has where the guard does.
    pub fn range(
        &mut self,
        terms: &mut Terms,
        guard: TermId,
        size: TermId,
        deadline: Option<Instant>,
    ) -> Option<Interval> {
        let ((guard, failure), (size, _)) =
            (self.condition(terms, guard, deadline)?, self.build(terms, size, deadline)?);
        self.start_operation();
        let guard =
            if failure == State::FALSE { guard } else { self.nodes.select(guard, State::FALSE, State::TRUE)? };
        let [low, high] = self.range_where(terms, guard, size).filter(|range| range[0] <= range[1])?;
        let end = |end: i16| (end > i16::MIN && end < i16::MAX).then(|| end.into());
        Some(Interval::between(end(low), end(high)))
    }

    fn range_where(&mut self, terms: &Terms, guard: State, size: State) -> Option<Range> {
        if guard == State::FALSE {
            return Some(EMPTY);
        }
        if let Some(values) = size.leaf().map(|leaf| terms.span(leaf)) {
            return Some(
                [values.low_i64(), values.high_i64()].map(|end| end.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
            );
        }
        let question = [RANGE, guard.0, size.0];
        if let Some(known) = self.nodes.recall(question) {
            return Some([(known >> 16) as i16, known as i16]);
        }
        let [mut low, mut high] = EMPTY;
        let step = self.nodes.step([guard, size, State::TRUE])?;
        for class in 0..step.partition.count() {
            let [guard, size, _] = self.nodes.row(&step, class);
            let range = self.range_where(terms, guard, size)?;
            (low, high) = (low.min(range[0]), high.max(range[1]));
        }
        self.nodes.remember(question, u32::from(low as u16) << 16 | u32::from(high as u16));
        Some([low, high])
    }

    /// An input that meets the condition, unless something that was not read stands in its way.
    pub fn guess(&mut self, terms: &mut Terms, condition: TermId) -> Option<Model> {
        let (mut state, failure) = self.known_condition(condition)?;
        let mut model = Model::default();
        while state.leaf().is_none() {
            let (partition, children) = self.nodes.branches(state);
            let mut open = (0..children.len()).filter(|&class| children[class] != failure);
            let Reading { subject, place } = self.order.reading(self.nodes.rank(state));
            // The first class holds the negative values.
            let has_ended = place.is_some() && children[0] != failure;
            if let Some((length, position)) = place {
                model.set(length, Scalar::Int((position + usize::from(!has_ended)).into()));
            }
            let class = if has_ended || !matches!(terms.get(subject), Term::Var(_)) {
                open.next()?
            } else {
                let target = if terms.is_code_point(subject) { i128::from(b'a') } else { 0 };
                let ranges = open.flat_map(|class| {
                    self.members(terms, subject, partition, class).into_iter().map(move |it| (it, class))
                });
                let nearest = ranges.map(|((low, high), class)| (target.clamp(low, high), class));
                let (value, class) = nearest.min_by_key(|(value, _)| value.abs_diff(target))?;
                let is_truth = terms.sort(subject) == Sort::Bool;
                model.set(subject, if is_truth { Scalar::Bool(value != 0) } else { Scalar::Int(value.into()) });
                class
            };
            state = children[class];
        }
        Some(model)
    }

    fn known_condition(&self, condition: TermId) -> Option<(State, State)> {
        self.known(condition).map(|(state, is_negated)| (state, if is_negated { State::TRUE } else { State::FALSE }))
    }

    /// The ranges of a subject's values that are in a class.
    fn members(&self, terms: &Terms, subject: TermId, partition: Partition, class: usize) -> Vec<(i128, i128)> {
        let domain = (terms.sort(subject) == Sort::Int).then(|| ends(terms.span(subject))).flatten();
        let ((least, greatest), ranges) = (domain.unwrap_or((0, 1)), self.nodes.partitions.ranges(partition));
        let lasts = ranges.iter().skip(1).map(|next| next.0 - 1).chain([greatest]);
        let own = ranges.iter().zip(lasts).filter(|(range, _)| usize::from(range.1) == class);
        own.map(|(range, last)| (range.0.max(least), last)).filter(|(first, last)| first <= last).collect()
    }

    /// The automaton as a condition, unless it has more than `most` nodes. If that has no input, nor has the original.
    pub fn residue(&mut self, terms: &mut Terms, condition: TermId, most: usize) -> Option<TermId> {
        let (root, failure) = self.known_condition(condition)?;
        let mut written: HashMap<State, TermId> =
            HashMap::from([(State::TRUE, TermId::TRUE), (State::FALSE, TermId::FALSE)]);
        let (mut nodes, mut next) = (vec![root], 0);
        while let Some(&node) = nodes.get(next).filter(|node| node.leaf().is_none()) {
            let children = self.nodes.branches(node).1;
            nodes.extend(children.into_iter().filter(|&child| written.try_insert(child, TermId::FALSE).is_ok()));
            next = Some(next + 1).filter(|_| nodes.len() <= most)?;
        }
        // A node is made after its children.
        nodes.sort_by_key(|node| node.0);
        let mut tests = HashMap::new();
        for node in nodes.into_iter().filter(|node| node.leaf().is_none()) {
            let (rank, (partition, children)) = (self.nodes.rank(node), self.nodes.branches(node));
            let mut term = written[&children[0]];
            for (class, child) in children.iter().enumerate().skip(1) {
                let test =
                    *tests.entry((rank, partition, class)).or_insert_with(|| self.test(terms, rank, partition, class));
                term = terms.ite(test, written[child], term);
            }
            written.insert(node, term);
        }
        Some(if failure == State::FALSE { written[&root] } else { terms.not(written[&root]) })
    }

    /// Where what is read at a rank lies in a class other than the first.
    fn test(&self, terms: &mut Terms, rank: Rank, partition: Partition, class: usize) -> TermId {
        let Reading { subject, place } = self.order.reading(rank);
        let goes_on = place.map(|(length, position)| terms.at_least(length, &(position as i64 + 1).into()));
        let is_member = self.membership(terms, subject, partition, class);
        terms.and(goes_on.unwrap_or(TermId::TRUE), is_member)
    }

    fn membership(&self, terms: &mut Terms, subject: TermId, partition: Partition, class: usize) -> TermId {
        if terms.sort(subject) == Sort::Bool {
            return subject;
        }
        let ranges = self.members(terms, subject, partition, class);
        let narrow = |&(low, high): &(i128, i128)| Some((low.try_into().ok()?, high.try_into().ok()?, 1));
        if let Some(ranges) = ranges.iter().map(narrow).collect::<Option<Vec<_>>>().filter(|it| it.len() > FEW_RANGES) {
            let table = terms.table(Arc::new(RangeTable::new("class", ranges, 0)));
            return terms.member(table, subject);
        }
        let within = |(low, high): (i128, i128)| {
            terms.is_within(subject, &Interval::between(Some(low.into()), Some(high.into())))
        };
        let cases: Vec<TermId> = ranges.into_iter().map(within).collect();
        terms.any(&cases)
    }
}
