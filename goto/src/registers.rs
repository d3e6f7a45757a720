//! A set of registers that is cheap to copy, for data-flow analyses that keep one at every instruction.

use std::rc::Rc;

use crate::Register;

const CHUNK_WORDS: usize = 16;
const CHUNK_BITS: usize = CHUNK_WORDS * 64;

type Chunk = [u64; CHUNK_WORDS];

/// The first registers are inline. Copies share the rest in chunks, so that a function with tens of thousands of
/// temporaries does not need a full bit vector for each instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RegisterSet {
    low: u128,
    /// An empty chunk is `None`, and the last is not empty, so that equal sets compare equal.
    high: Vec<Option<Rc<Chunk>>>,
}

impl RegisterSet {
    #[inline]
    pub fn contains(&self, register: Register) -> bool {
        match locate(register) {
            None => self.low >> register.0 & 1 == 1,
            Some((chunk, word, bit)) => matches!(self.high.get(chunk), Some(Some(words)) if words[word] & bit != 0),
        }
    }

    pub fn insert(&mut self, register: Register) {
        match locate(register) {
            None => self.low |= 1 << register.0,
            Some(_) if self.contains(register) => {}
            Some((chunk, word, bit)) => {
                self.high.resize(self.high.len().max(chunk + 1), None);
                Rc::make_mut(self.high[chunk].get_or_insert_default())[word] |= bit;
            }
        }
    }

    pub fn remove(&mut self, register: Register) {
        match locate(register) {
            None => self.low &= !(1 << register.0),
            Some(_) if !self.contains(register) => {}
            Some((chunk, word, bit)) => {
                let words = Rc::make_mut(self.high[chunk].get_or_insert_default());
                words[word] &= !bit;
                if *words == Chunk::default() {
                    self.high[chunk] = None;
                }
                while self.high.pop_if(|last| last.is_none()).is_some() {}
            }
        }
    }

    pub fn union_with(&mut self, other: &Self) {
        self.low |= other.low;
        self.high.resize(self.high.len().max(other.high.len()), None);
        for (mine, theirs) in self.high.iter_mut().zip(&other.high) {
            match (mine, theirs) {
                (Some(mine), Some(theirs)) if mine != theirs => {
                    Rc::make_mut(mine).iter_mut().zip(theirs.iter()).for_each(|(word, more)| *word |= more);
                }
                (mine @ None, theirs) => mine.clone_from(theirs),
                _ => {}
            }
        }
    }
}

/// Gives the chunk, word and bit of a register that is not inline.
#[inline]
fn locate(register: Register) -> Option<(usize, usize, u64)> {
    let index = register.0.checked_sub(u128::BITS)? as usize;
    Some((index / CHUNK_BITS, index % CHUNK_BITS / 64, 1 << (index % 64)))
}
