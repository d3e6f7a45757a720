//! The order in which automata read: other inputs first, then each text from its start.
//!
//! A length is read along with the characters: the first that is negative marks the end. A subject that is no variable
//! comes just after the last variable in it.

use hashbrown::HashMap;
use irep::{Term, TermId, Terms};

use super::nodes::Rank;

/// A rank holds whether a variable is a character, its number, and a place among what is read beside it.
const PLACE_BITS: u32 = 14;
const NUMBER_BITS: u32 = 17;

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub subject: TermId,
    /// For a character, the length of its text and its position.
    pub place: Option<(TermId, usize)>,
}

#[derive(Default)]
pub(super) struct Order {
    readings: HashMap<Rank, Reading>,
    subjects: HashMap<TermId, Rank>,
    /// For each term, the first rank of the last variable in it.
    reach: Vec<Rank>,
    /// How many subjects have been put after each variable.
    followers: HashMap<Rank, Rank>,
}

impl Order {
    pub fn reading(&self, rank: Rank) -> Reading {
        self.readings[&rank]
    }

    pub fn character(&mut self, terms: &Terms, length: TermId, position: usize, point: TermId) -> Option<Rank> {
        let rank = self.subject(terms, point)?;
        self.readings.insert(rank, Reading { subject: point, place: Some((length, position)) });
        Some(rank)
    }

    pub fn subject(&mut self, terms: &Terms, subject: TermId) -> Option<Rank> {
        if let Some(&known) = self.subjects.get(&subject) {
            return Some(known);
        }
        let rank = if let Term::Var(_) = terms.get(subject) {
            base(terms, subject)?
        } else {
            let last = self.last_variable(terms, subject)?;
            let place = self.followers.entry(last).and_modify(|place| *place += 1).or_insert(1);
            last + Some(*place).filter(|place| place + 1 < 1 << PLACE_BITS)?
        };
        self.subjects.insert(subject, rank);
        self.readings.insert(rank, Reading { subject, place: None });
        Some(rank)
    }

    fn last_variable(&mut self, terms: &Terms, term: TermId) -> Option<Rank> {
        for next in (self.reach.len()..=term.index()).map(TermId::from_index) {
            let reach = match terms.get(next) {
                Term::Var(_) => {
                    base(terms, terms.drawn_text(next).and_then(|text| text.1.last().copied()).unwrap_or(next))?
                }
                other => other.operands().iter().map(|operand| self.reach[operand.index()]).max().unwrap_or(0),
            };
            self.reach.push(reach);
        }
        Some(self.reach[term.index()])
    }
}

fn base(terms: &Terms, variable: TermId) -> Option<Rank> {
    let &Term::Var(number) = terms.get(variable) else { return None };
    let group = Rank::from(terms.is_code_point(variable)) << NUMBER_BITS;
    (number < 1 << NUMBER_BITS).then_some((group | number) << PLACE_BITS)
}
