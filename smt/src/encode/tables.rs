//! Range tables, such as Unicode's, as decision diagrams.

use irep::{Term, TermId};

use super::Encoder;
use super::words::width_of;
use crate::Theory;
use crate::formula::{NodeId, Op};

/// From `first` up to the next piece's, a table gives `value`.
#[derive(Clone, Copy)]
struct Piece {
    first: i128,
    value: NodeId,
}

impl Encoder<'_> {
    pub(super) fn table(&mut self, term: TermId) -> Option<NodeId> {
        let (Term::Member(table, key) | Term::Lookup(table, key)) = *self.terms.get(term) else { return None };
        let table = self.terms.get_table(table);
        let interval = self.terms.interval(key);
        let (low, high) = (interval.low_i64(), interval.high_i64());

        // Pieces that the key cannot reach are left out; their values may not even fit the term's width.
        let outside = self.table_value(term, None, table.default)?;
        let mut pieces = vec![Piece { first: i128::MIN, value: outside }];
        for &(first, last, value) in table.ranges.iter().filter(|range| range.0 <= high && low <= range.1) {
            pieces.pop_if(|gap| gap.first == i128::from(first));
            pieces.push(Piece { first: first.into(), value: self.table_value(term, Some(value), table.default)? });
            pieces.push(Piece { first: i128::from(last) + 1, value: outside });
        }

        if self.theory == Theory::Integers {
            return Some(self.search_by_order(self.nodes[&key], &pieces));
        }
        let word = self.word(key);
        let width = self.formula.width(word.node);
        if width > 120 {
            return None;
        }
        if !word.signed {
            return Some(self.search_by_bits(word.node, &pieces, 0, width));
        }
        let negative = self.search_by_bits(word.node, &pieces, -(1 << (width - 1)), width - 1);
        let natural = self.search_by_bits(word.node, &pieces, 0, width - 1);
        let sign = self.formula.is_negative(word);
        Some(self.formula.ite(sign, negative, natural))
    }

    fn table_value(&mut self, term: TermId, found: Option<i64>, default: i64) -> Option<NodeId> {
        let value = found.unwrap_or(default);
        Some(match (self.terms.sort(term), self.theory) {
            (irep::Sort::Bool, _) => self.formula.bool(found.is_some()),
            (_, Theory::Integers) => self.formula.int(value),
            (_, Theory::BitVectors) => self.formula.bits(value, width_of(&self.terms.interval(term))?),
        })
    }

    fn search_by_order(&mut self, key: NodeId, pieces: &[Piece]) -> NodeId {
        if let [only] = pieces {
            return only.value;
        }
        let (lower, upper) = pieces.split_at(pieces.len() / 2);
        let boundary = self.formula.int(upper[0].first - 1);
        let is_lower = self.formula.apply(Op::Le, &[key, boundary]);
        let (lower, upper) = (self.search_by_order(key, lower), self.search_by_order(key, upper));
        self.formula.ite(is_lower, lower, upper)
    }

    /// The table's value for keys from `first` on that differ only in their low `bits` bits.
    fn search_by_bits(&mut self, key: NodeId, pieces: &[Piece], first: i128, bits: u32) -> NodeId {
        let start = pieces.partition_point(|piece| piece.first <= first) - 1;
        let end = pieces.partition_point(|piece| piece.first < first + (1 << bits));
        let pieces = &pieces[start..end];
        if let [only] = pieces {
            return only.value;
        }
        let top = bits - 1;
        let clear = self.search_by_bits(key, pieces, first, top);
        let set = self.search_by_bits(key, pieces, first + (1 << top), top);
        let bit = self.formula.bit(key, top);
        self.formula.ite(bit, set, clear)
    }
}
