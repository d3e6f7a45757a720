//! Makes a failing input plainer: shorter, with smaller numbers and more ordinary characters.
//!
//! The order of plainness is that of the solvers' counterexamples, with earlier draws first.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::tape::{Datum, Tape};

/// How many of the plainest values are each tried, before a search by halves.
const FEW: i128 = 6;
const ALIKE: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'0'..=b'9', b'A'..=b'Z'];

pub(super) struct Shrinker<F> {
    best: Tape,
    /// Gives what the run really drew, if it still fails in the same way. It gives up once its work is spent.
    attempt: F,
    /// The keys of the tapes that have been tried.
    tried: HashSet<Key>,
}

type Key = (usize, Vec<u128>);

impl<F: FnMut(&[Datum]) -> Option<Tape>> Shrinker<F> {
    pub fn new(best: Tape, attempt: F) -> Self {
        Self { best, attempt, tried: HashSet::new() }
    }

    /// After the first pass, it goes on only while the input gets shorter to write.
    pub fn run(mut self) -> Tape {
        self.pass();
        loop {
            let before = size(&self.best);
            self.pass();
            if size(&self.best) >= before {
                return self.best;
            }
        }
    }

    fn pass(&mut self) {
        let mut index = 0;
        while index < self.best.len() {
            self.shrink_one(index);
            index += 1;
        }
    }

    fn consider(&mut self, change: impl FnOnce(&mut Tape)) -> bool {
        let mut tape = self.best.clone();
        change(&mut tape);
        let (best, candidate) = (key(&self.best), key(&tape));
        let is_new = candidate < best && self.tried.insert(candidate);
        let drawn = is_new.then(|| (self.attempt)(&tape)).flatten().filter(|drawn| key(drawn) < best);
        drawn.map(|tape| self.best = tape).is_some()
    }

    /// Tries a value in one place, and then in every place that has the same value now.
    fn put(&mut self, index: usize, new: Datum) -> bool {
        let Some(old) = self.best.get(index).cloned() else { return false };
        self.consider(|tape| tape[index] = new.clone())
            || (self.best.iter().filter(|datum| **datum == old).count() > 1
                && self.consider(|tape| tape.iter_mut().filter(|it| **it == old).for_each(|it| *it = new.clone())))
    }

    fn shrink_one(&mut self, index: usize) {
        match self.best[index].clone() {
            Datum::Bool(_) => drop(self.put(index, Datum::Bool(false))),
            Datum::Int { value, low, high } => {
                self.drop_items(index);
                self.lower(index, value, low, high);
            }
            Datum::Float(number) => {
                let rounded = (0..17).filter_map(|digits| format!("{number:.digits$e}").parse::<f64>().ok());
                let powers = (-30..=308).filter(|_| number.abs() > 1e3).filter_map(|it| format!("1e{it}").parse().ok());
                let mut candidates = smt::FAMILIAR_FLOATS.into_iter().chain(powers.skip(33).step_by(7)).chain(rounded);
                candidates.any(|plain| self.put(index, Datum::Float(plain)));
            }
            Datum::Text { .. } => {
                self.shorten(index);
                self.simplify_points(index);
            }
        }
    }

    /// Takes an int for a count, and removes one of the items that follow it.
    fn drop_items(&mut self, index: usize) {
        let mut start = index + 1;
        while start < self.best.len() && matches!(self.best[index], Datum::Int { value: 1.., low: 0, high: ..=100_000 })
        {
            let has_dropped = (start + 1..=self.best.len().min(start + 3)).any(|end| {
                self.consider(|tape| {
                    tape.drain(start..end);
                    if let Datum::Int { value, .. } = &mut tape[index] {
                        *value -= 1;
                    }
                })
            });
            start += usize::from(!has_dropped);
        }
    }

    fn lower(&mut self, index: usize, value: i128, low: i128, high: i128) {
        let origin = 0.clamp(low, high);
        let mut put = |value| (low..=high).contains(&value) && self.put(index, Datum::Int { value, low, high });
        if (0..FEW).any(|step| put(origin + step) || put(origin - step)) {
            return;
        }
        let (mut fails, mut passes) = (if put(-value) { -value } else { value }, origin);
        while fails.abs_diff(passes) > 1 {
            let middle = fails.midpoint(passes);
            *if put(middle) { &mut fails } else { &mut passes } = middle;
        }
    }

    fn points(&self, index: usize) -> &[u32] {
        if let Some(Datum::Text { points, .. }) = self.best.get(index) { points } else { &[] }
    }

    /// Tries an edit of one text, and then of all, since a failure may need two texts to be alike.
    fn edit(&mut self, index: usize, edit: impl Fn(&mut Vec<u32>)) -> bool {
        let apply = |datum: &mut Datum| {
            if let Datum::Text { points, .. } = datum {
                edit(points);
            }
        };
        let texts = self.best.iter().filter(|datum| matches!(datum, Datum::Text { .. })).count();
        self.consider(|tape| tape.get_mut(index).into_iter().for_each(apply))
            || (texts > 1 && self.consider(|tape| tape.iter_mut().for_each(apply)))
    }

    fn shorten(&mut self, index: usize) {
        for width in [usize::MAX / 2, 64, 8, 4, 3, 2, 1] {
            let mut start = 0;
            while start < self.points(index).len() {
                let cut = |text: &mut Vec<u32>| drop(text.drain(start.min(text.len())..text.len().min(start + width)));
                start += if self.edit(index, cut) { 0 } else { width.div_ceil(8) };
            }
        }
        // No piece of a keyword fails, where one other character may.
        if self.points(index).len() > 1 {
            ['a', '0'].into_iter().any(|plain| self.edit(index, |text| *text = vec![plain.into()]));
        }
    }

    fn simplify_points(&mut self, index: usize) {
        for position in 0..self.points(index).len() {
            let Some(&old) = self.points(index).get(position) else { break };
            let repeats = self.points(index).iter().filter(|&&point| point == old).count() > 1;
            let mut put = |new: u32| {
                let one = |text: &mut Vec<u32>| {
                    text.get_mut(position).into_iter().filter(|it| **it == old).for_each(|it| *it = new)
                };
                let all = |text: &mut Vec<u32>| text.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
                rank(new) < rank(old) && ((repeats && self.edit(index, all)) || self.edit(index, one))
            };
            // Past ASCII, the first code of each block of 128 or 1,024 is a good guess at the first of its class.
            let rounder = [0x7f, 0x80, 0xe9, 0x100, old & !0x3ff, old & !0x7f];
            // Of the letters or digits of another kind than the old one, the first stands for all.
            let is_due = |new: &u8| {
                let kind = ALIKE.iter().find(|kind| kind.contains(new));
                kind.is_none_or(|kind| new == kind.start() || u8::try_from(old).is_ok_and(|old| kind.contains(&old)))
            };
            smt::plain_characters().filter(is_due).map(u32::from).chain(rounder).any(&mut put);
        }
    }
}

fn rank(point: u32) -> u128 {
    smt::plain_characters()
        .position(|plain| u32::from(plain) == point)
        .map_or(point.into(), |position| position as u128)
}

/// About how long an input is to write.
fn size(tape: &[Datum]) -> usize {
    let length = |datum: &Datum| match datum {
        Datum::Bool(truth) => usize::from(*truth),
        Datum::Int { value, .. } => value.to_string().len() - usize::from(*value == 0),
        Datum::Float(number) => format!("{number:?}").len(),
        Datum::Text { points, .. } => points.len(),
    };
    tape.iter().map(|datum| 1 + length(datum)).sum()
}

/// Orders tapes from the plainest. Fewer data come first, so that shrinking ends.
fn key(tape: &[Datum]) -> Key {
    let mut ranks = Vec::new();
    for datum in tape {
        match datum {
            Datum::Bool(truth) => ranks.push(u128::from(*truth)),
            Datum::Int { value, .. } => ranks.push(2 * value.unsigned_abs() - u128::from(*value > 0)),
            Datum::Float(number) => ranks.push(smt::float_rank(*number)),
            Datum::Text { points, .. } => {
                ranks.push(points.len() as u128);
                ranks.extend(points.iter().map(|&point| rank(point)));
            }
        }
    }
    (tape.len(), ranks)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str) -> Datum {
        Datum::Text { points: text.chars().map(u32::from).collect(), longest: 15, greatest: 0x10_ffff }
    }

    fn int(value: i128) -> Datum {
        Datum::Int { value, low: -1 << 63, high: 1 << 63 }
    }

    fn shrunk(best: Tape, fails: impl Fn(&[Datum]) -> bool) -> Tape {
        Shrinker::new(best, |tape: &[Datum]| fails(tape).then(|| tape.to_vec())).run()
    }

    #[test]
    fn a_number_falls_to_its_threshold() {
        let is_large = |tape: &[Datum]| matches!(tape[0], Datum::Int { value, .. } if value.abs() >= 1025);
        assert_eq!(shrunk(vec![int(-987_654_321), int(77)], is_large), [int(1025), int(0)]);
    }

    #[test]
    fn texts_that_must_be_equal_shrink_together() {
        let has_dot =
            |datum: &Datum| matches!(datum, Datum::Text { points, .. } if points.len() > 1 && points.contains(&46));
        let tape = vec![text("X\u{4e00}.9"), text("X\u{4e00}.9")];
        assert_eq!(shrunk(tape, |tape| tape[0] == tape[1] && has_dot(&tape[0])), [text("a."), text("a.")]);
    }
}
