//! Sees a term as a function of one subject that is linear on each of a few ranges, as `ord(c.lower()) - 97` is.
//!
//! A term that is no such function is its own subject. Nothing then ties it to the variables in it.

use std::rc::Rc;

use hashbrown::HashMap;
use irep::{Interval, RangeTable, Sort, Term, TermId, Terms};

const MOST_PIECES: usize = 20_000;
/// Division makes a piece for each quotient.
const MOST_QUOTIENTS: usize = 300;
/// With these limits no product overflows.
const WIDEST: i128 = 1 << 65;
const STEEPEST: i128 = 1 << 40;
const FAR: i128 = 1 << 120;

/// `slope * x + offset`, from `start` to the next piece. A truth is 0 or 1.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub start: i128,
    pub slope: i128,
    pub offset: i128,
}

#[derive(Clone)]
pub(super) struct Function {
    /// `None` for a constant.
    pub subject: Option<TermId>,
    pub pieces: Rc<[Piece]>,
    /// The subject's greatest value.
    last: i128,
}

/// The values around some value on which an operator is linear, and its slope and offset there.
type Stretch = (i128, i128, i128, i128);

#[derive(Default)]
pub(super) struct Functions {
    known: HashMap<TermId, Option<Function>>,
    pub work: u64,
}

impl Functions {
    /// `None` for a float, or an int whose values have no limit.
    pub fn of(&mut self, terms: &Terms, term: TermId) -> Option<Function> {
        if let Some(known) = self.known.get(&term) {
            return known.clone();
        }
        let function = self.derive(terms, term).or_else(|| Function::identity(terms, term));
        self.work += function.as_ref().map_or(0, |function| function.pieces.len() as u64 / 4);
        self.known.insert(term, function.clone());
        function
    }

    /// Makes a term its own subject, unless it has been seen.
    pub fn isolate(&mut self, terms: &Terms, term: TermId) {
        self.known.entry(term).or_insert_with(|| Function::identity(terms, term));
    }

    fn derive(&mut self, terms: &Terms, term: TermId) -> Option<Function> {
        let mut of = |operand| self.of(terms, operand);
        let positive = |divisor| terms.as_i64(divisor).filter(|&divisor| divisor > 0).map(i128::from);
        match *terms.get(term) {
            Term::Not(a) => of(a)?.then(MOST_PIECES, |_| (-FAR, FAR, -1, 1)),
            Term::And(a, b) | Term::Mul(a, b) => of(a)?.times(&of(b)?),
            Term::Add(a, b) => of(a)?.plus(&of(b)?, 1),
            Term::Sub(a, b) => of(a)?.plus(&of(b)?, -1),
            Term::Ite(test, yes, no) => {
                let no = of(no)?;
                of(test)?.times(&of(yes)?.plus(&no, -1)?)?.plus(&no, 1)
            }
            Term::Le(a, b) => of(a)?
                .plus(&of(b)?, -1)?
                .then(MOST_PIECES, |gap| if gap <= 0 { (-FAR, 0, 0, 1) } else { (1, FAR, 0, 0) }),
            Term::Eq(a, b) => of(a)?.plus(&of(b)?, -1)?.then(MOST_PIECES, |gap| match gap {
                ..0 => (-FAR, -1, 0, 0),
                0 => (0, 0, 0, 1),
                1.. => (1, FAR, 0, 0),
            }),
            Term::Member(table, a) => of(a)?.then(MOST_PIECES, |key| look_up(terms.get_table(table), key, |_| 1, 0)),
            Term::Lookup(table, a) => {
                let table = terms.get_table(table);
                of(a)?.then(MOST_PIECES, |key| look_up(table, key, |value| value, table.default))
            }
            Term::Clamp(a, _) => {
                let (low, high) = ends(terms.span(term))?;
                of(a)?.then(MOST_PIECES, |value| match value {
                    _ if value < low => (-FAR, low - 1, 0, low),
                    _ if value > high => (high + 1, FAR, 0, high),
                    _ => (low, high, 1, 0),
                })
            }
            Term::FloorDiv(a, b) | Term::FloorMod(a, b) => {
                let (divisor, is_quotient) = (positive(b)?, matches!(terms.get(term), Term::FloorDiv(..)));
                let dividend = of(a)?;
                dividend.then(dividend.pieces.len() + MOST_QUOTIENTS, |value| {
                    let quotient = value.div_euclid(divisor);
                    let (slope, offset) = if is_quotient { (0, quotient) } else { (1, -quotient * divisor) };
                    (quotient * divisor, (quotient + 1) * divisor - 1, slope, offset)
                })
            }
            _ => None,
        }
    }
}

pub(super) fn ends(interval: &Interval) -> Option<(i128, i128)> {
    let (low, high) = (interval.least()?.saturating_i128(), interval.greatest()?.saturating_i128());
    (-WIDEST <= low && high <= WIDEST).then_some((low, high))
}

fn look_up(table: &RangeTable, key: i128, inside: impl Fn(i64) -> i64, outside: i64) -> Stretch {
    let index = table.ranges.partition_point(|range| i128::from(range.1) < key);
    match table.ranges.get(index) {
        Some(&(first, last, value)) if i128::from(first) <= key => (first.into(), last.into(), 0, inside(value).into()),
        next => {
            let first = index.checked_sub(1).map_or(-FAR, |before| i128::from(table.ranges[before].1) + 1);
            (first, next.map_or(FAR, |range| i128::from(range.0) - 1), 0, outside.into())
        }
    }
}

impl Function {
    fn identity(terms: &Terms, term: TermId) -> Option<Self> {
        let (first, last) = match (terms.sort(term), terms.as_bool(term)) {
            (_, Some(truth)) => (truth.into(), truth.into()),
            (Sort::Bool, _) => (0, 1),
            (Sort::Int, _) => ends(terms.span(term))?,
            (Sort::Float, _) => return None,
        };
        Some(match first == last {
            true => Self { subject: None, pieces: [Piece { start: 0, slope: 0, offset: first }].into(), last: 0 },
            false => Self { subject: Some(term), pieces: [Piece { start: first, slope: 1, offset: 0 }].into(), last },
        })
    }

    /// Each piece with the last value that it holds for.
    fn spans(&self) -> impl Iterator<Item = (Piece, i128)> {
        let ends = self.pieces.iter().skip(1).map(|next| next.start - 1).chain([self.last]);
        self.pieces.iter().copied().zip(ends)
    }

    /// The start of each range on which it is constant, and its value there, unless a slope makes too many.
    pub fn steps(&self, longest_slope: i128) -> Option<Vec<(i128, i128)>> {
        let mut steps = Vec::new();
        for (Piece { start, slope, offset }, end) in self.spans() {
            let end = if slope == 0 { start } else { Some(end).filter(|end| end - start < longest_slope)? };
            steps.extend((start..=end).map(|at| (at, slope * at + offset)));
        }
        Some(steps)
    }

    fn with(&self, mut pieces: Vec<Piece>) -> Option<Self> {
        pieces.dedup_by_key(|piece| (piece.slope, piece.offset));
        let is_tame = |piece: &Piece| piece.slope.abs() <= STEEPEST && piece.offset.abs() <= WIDEST * STEEPEST;
        pieces.iter().all(is_tame).then(|| Self { pieces: pieces.into(), ..*self })
    }

    /// Applies an operator, which gives its stretch around a value.
    fn then(&self, most: usize, operator: impl Fn(i128) -> Stretch) -> Option<Self> {
        let mut pieces = Vec::new();
        for (Piece { mut start, slope, offset }, end) in self.spans() {
            while start <= end {
                let (low, high, factor, addend) = operator(slope * start + offset);
                pieces.push((pieces.len() < most).then_some(Piece {
                    start,
                    slope: factor * slope,
                    offset: factor * offset + addend,
                })?);
                start = 1 + match slope {
                    0 => end,
                    1.. => (high - offset).div_euclid(slope),
                    ..0 => (offset - low).div_euclid(-slope),
                };
            }
        }
        self.with(pieces)
    }

    fn plus(&self, other: &Self, sign: i128) -> Option<Self> {
        self.zip(other, |a, b| Some((a.slope + sign * b.slope, a.offset + sign * b.offset)))
    }

    fn times(&self, other: &Self) -> Option<Self> {
        // A truth that is its own subject has a slope.
        let flat = |it: &Self| {
            it.steps(2).and_then(|steps| {
                it.with(steps.into_iter().map(|(start, offset)| Piece { start, slope: 0, offset }).collect())
            })
        };
        flat(self).as_ref().unwrap_or(self).zip(other, |a, b| {
            let (factor, line) = if a.slope == 0 { (a, b) } else { (b, a) };
            (factor.slope == 0).then_some(())?;
            Some((line.slope.checked_mul(factor.offset)?, line.offset.checked_mul(factor.offset)?))
        })
    }

    fn zip(&self, other: &Self, combine: impl Fn(Piece, Piece) -> Option<(i128, i128)>) -> Option<Self> {
        let leader = match (self.subject, other.subject) {
            (Some(a), Some(b)) if a != b => return None,
            (Some(_), _) => self,
            (None, _) => other,
        };
        let sides = [self, other].into_iter().filter(|side| side.subject == leader.subject);
        let mut starts: Vec<i128> = sides.flat_map(|side| side.pieces.iter().map(|piece| piece.start)).collect();
        starts.sort();
        starts.dedup();
        let at = |side: &Self, start| side.pieces[side.pieces.partition_point(|it| it.start <= start).max(1) - 1];
        let piece =
            |start| combine(at(self, start), at(other, start)).map(|(slope, offset)| Piece { start, slope, offset });
        leader.with(starts.into_iter().map(piece).collect::<Option<_>>()?)
    }
}
