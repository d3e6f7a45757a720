//! Remembers which terms speak of whole texts, so that a solver can reason about those and not their characters.

use std::sync::Arc;

use crate::{Term, TermId, Terms};

/// A length and then items, at least as many as the length's interval allows. The length is never negative.
pub type Sequence = Vec<TermId>;

/// Says that a condition holds on exactly the inputs on which two sequences are related.
#[derive(Clone, Debug)]
pub struct SequenceRelation {
    pub holds: TermId,
    /// Whether the relation is lexicographic `<`. Otherwise it is `==`.
    pub is_order: bool,
    pub sides: [Sequence; 2],
}

impl Terms {
    /// The sequence of a length and items, if the items suffice on every input.
    pub fn sequence(&self, length: TermId, items: &[TermId]) -> Option<Sequence> {
        let lengths = self.span(length);
        let items = items.get(..usize::try_from(lengths.high_i64()).ok()?).filter(|_| lengths.is_non_negative())?;
        Some(std::iter::once(length).chain(items.iter().copied()).collect())
    }

    /// Records that some variables are one text, with a length from zero to the number of points.
    ///
    /// Nothing that matters may depend on a point past the length.
    pub fn note_drawn_text(&mut self, length: TermId, points: Vec<TermId>) {
        let points: Arc<[TermId]> = points.into();
        for &variable in points.iter().chain([&length]) {
            self.drawn_texts.insert(variable, (length, points.clone()));
        }
    }

    /// The length and the points of the text that a variable belongs to.
    pub fn drawn_text(&self, variable: TermId) -> Option<(TermId, &[TermId])> {
        self.drawn_texts.get(&variable).map(|(length, points)| (*length, &points[..]))
    }

    /// Records a relation, and gives the condition to use in its place.
    ///
    /// That is `True == holds`, which no rewriting opens, so that it is still whole when a query is made.
    pub fn seal(&mut self, mut relation: SequenceRelation) -> TermId {
        if self.is_constant(relation.holds) {
            return relation.holds;
        }
        let sealed = self.intern(Term::Eq(TermId::TRUE, relation.holds));
        relation.holds = sealed;
        self.sequence_relations.push(relation);
        sealed
    }

    pub fn sequence_relations(&self) -> &[SequenceRelation] {
        &self.sequence_relations
    }

    /// Records that a sequence is the first of two where `guard` holds, and the second elsewhere.
    pub fn note_sequence_choice(&mut self, sequence: Sequence, guard: TermId, arms: [Sequence; 2]) {
        // Following choices must come to an end.
        if arms.iter().all(|arm| arm.iter().max() < sequence.iter().max()) {
            self.sequence_choices.entry(sequence).or_insert((guard, arms));
        }
    }

    pub fn sequence_choice(&self, sequence: &Sequence) -> Option<&(TermId, [Sequence; 2])> {
        self.sequence_choices.get(sequence)
    }
}
