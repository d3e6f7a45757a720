//! Maps from every integer to a term. They hold the items of sequences that may have any length.
//!
//! Terms have no sort for them. Reading a free array gives a variable, and whoever asks a solver adds that reads at
//! equal indices agree. Leaving that out only allows more.

use hashbrown::HashMap;
use irep::{Interval, Sort, TermId, Terms};

/// Operands have smaller ids than the arrays that use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ArrayId(usize);

#[derive(Clone, Debug)]
pub enum Array {
    /// Any items. Ints lie within `range`. The length is that of the sequence that it was made for.
    Free {
        sort: Sort,
        range: Interval,
        length: TermId,
    },
    /// These items, and the last of them at every other index.
    Listed(Vec<TermId>),
    /// An array with another item at one index.
    Store(ArrayId, TermId, TermId),
    Choice(TermId, ArrayId, ArrayId),
    /// The items from an index on, in steps.
    Window(ArrayId, TermId, i64),
    /// So many items of the first, and then those of the second.
    Joined(ArrayId, TermId, ArrayId),
}

#[derive(Clone, Debug, Default)]
pub struct Arrays {
    all: Vec<Array>,
    items: HashMap<(ArrayId, TermId), TermId>,
    reads: HashMap<TermId, (ArrayId, TermId)>,
}

impl Arrays {
    pub fn add(&mut self, array: Array) -> ArrayId {
        self.all.push(array);
        ArrayId(self.all.len() - 1)
    }

    pub fn get(&self, array: ArrayId) -> &Array {
        &self.all[array.0]
    }

    /// The id that the next array will have.
    pub fn next_id(&self) -> ArrayId {
        ArrayId(self.all.len())
    }

    /// The free array and the index, if a term is a read.
    pub fn read(&self, term: TermId) -> Option<(ArrayId, TermId)> {
        self.reads.get(&term).copied()
    }

    pub fn item(&mut self, terms: &mut Terms, array: ArrayId, index: TermId) -> TermId {
        if let Some(&known) = self.items.get(&(array, index)) {
            return known;
        }
        let item = match self.get(array).clone() {
            Array::Free { sort, range, .. } => {
                let item = match sort {
                    Sort::Bool => terms.var_bool(),
                    Sort::Int => terms.var_int(range),
                    Sort::Float => terms.var_float(),
                };
                self.reads.extend((!terms.is_constant(item)).then_some((item, (array, index))));
                item
            }
            Array::Listed(items) => {
                let (&last, others) = items.split_last().expect("an array has an item");
                others.iter().enumerate().rev().fold(last, |later, (position, &item)| {
                    let position = terms.int(position as i64);
                    let is_at = terms.eq(index, position);
                    terms.ite(is_at, item, later)
                })
            }
            Array::Store(before, position, item) => match terms.eq(index, position) {
                TermId::TRUE => item,
                is_at => {
                    let other = self.item(terms, before, index);
                    terms.ite(is_at, item, other)
                }
            },
            Array::Choice(selector, yes, no) => {
                let (yes, no) = (self.item(terms, yes, index), self.item(terms, no, index));
                terms.ite(selector, yes, no)
            }
            Array::Window(whole, start, step) => {
                let distance = terms.scale(index, &step.into());
                let index = terms.add(start, distance);
                self.item(terms, whole, index)
            }
            Array::Joined(first, length, second) => {
                let (is_early, shifted) = (terms.lt(index, length), terms.sub(index, length));
                let (early, late) = (self.item(terms, first, index), self.item(terms, second, shifted));
                terms.ite(is_early, early, late)
            }
        };
        self.items.insert((array, index), item);
        item
    }
}
