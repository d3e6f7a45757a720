//! An input as the fuzzer keeps it: what each draw gave, with a whole text as one draw.

use irep::{Interval, Scalar};
use num_bigint::BigInt;
use symex::Supplier;

use super::inventor::Inventor;

/// Wide enough for any input that a search is likely to need, and it leaves room for arithmetic.
pub(super) const HUGE: i128 = 1 << 125;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Bool(bool),
    Int { value: i128, low: i128, high: i128 },
    Float(f64),
    Text { points: Vec<u32>, longest: usize, greatest: u32 },
}

pub(crate) type Tape = Vec<Datum>;

/// The draws on which a replay does what the tape's run did.
pub(crate) fn draws(tape: &[Datum]) -> Vec<Scalar> {
    let mut draws = Vec::new();
    for datum in tape {
        match datum {
            Datum::Bool(truth) => draws.push(Scalar::Bool(*truth)),
            Datum::Int { value, .. } => draws.push(Scalar::Int((*value).into())),
            Datum::Float(number) => draws.push(Scalar::Float(*number)),
            Datum::Text { points, .. } => {
                draws.push(Scalar::Int(points.len().into()));
                draws.extend(points.iter().map(|&point| Scalar::Int(point.into())));
            }
        }
    }
    draws
}

/// Reads each kind of datum in its own order, so that a list that gains an item shifts only data of that kind.
pub(super) struct Reader<'a> {
    tape: &'a [Datum],
    positions: [usize; 4],
    /// Makes up what the tape lacks. Without it, that is the plainest value.
    inventor: Option<&'a mut Inventor>,
}

impl<'a> Reader<'a> {
    pub fn new(tape: &'a [Datum], inventor: Option<&'a mut Inventor>) -> Self {
        Self { tape, positions: [0; 4], inventor }
    }

    fn next<T>(&mut self, kind: usize, read: impl Fn(&'a Datum) -> Option<T>) -> Option<T> {
        let rest = self.tape.iter().skip(self.positions[kind]);
        rest.inspect(|_| self.positions[kind] += 1).find_map(read)
    }
}

impl Supplier for Reader<'_> {
    fn bool(&mut self) -> bool {
        let read = self.next(0, |datum| if let Datum::Bool(truth) = datum { Some(*truth) } else { None });
        read.or_else(|| Some(self.inventor.as_mut()?.chance.bool())).unwrap_or(false)
    }

    fn int(&mut self, range: &Interval) -> BigInt {
        let (low, high) = ends(range);
        let read = self.next(1, |datum| if let Datum::Int { value, .. } = datum { Some(*value) } else { None });
        let value = read.or_else(|| Some(self.inventor.as_mut()?.int(low, high))).unwrap_or(0);
        // A range may lie wholly past `HUGE`.
        let value = range.low().into_iter().fold(BigInt::from(value.clamp(low, high)), Ord::max);
        range.high().into_iter().fold(value, Ord::min)
    }

    fn float(&mut self) -> f64 {
        let read = self.next(2, |datum| if let Datum::Float(number) = datum { Some(*number) } else { None });
        read.or_else(|| Some(self.inventor.as_mut()?.float())).unwrap_or(0.0)
    }

    fn text(&mut self, longest: usize, greatest: u32) -> Vec<u32> {
        let read =
            self.next(3, |datum| if let Datum::Text { points, .. } = datum { Some(points.clone()) } else { None });
        let points = read.or_else(|| Some(self.inventor.as_mut()?.text())).unwrap_or_default();
        points.into_iter().take(longest).map(|point| point % (greatest + 1)).collect()
    }
}

/// Writes down what another supplier gives.
pub(super) struct Recorder<S> {
    pub supplier: S,
    pub tape: Tape,
}

impl<S: Supplier> Supplier for Recorder<S> {
    fn bool(&mut self) -> bool {
        let truth = self.supplier.bool();
        self.tape.push(Datum::Bool(truth));
        truth
    }

    fn int(&mut self, range: &Interval) -> BigInt {
        let (value, (low, high)) = (self.supplier.int(range), ends(range));
        self.tape.push(Datum::Int { value: saturated(&value), low, high });
        value
    }

    fn float(&mut self) -> f64 {
        let number = self.supplier.float();
        self.tape.push(Datum::Float(number));
        number
    }

    fn text(&mut self, longest: usize, greatest: u32) -> Vec<u32> {
        let points = self.supplier.text(longest, greatest);
        self.tape.push(Datum::Text { points: points.clone(), longest, greatest });
        points
    }
}

fn ends(range: &Interval) -> (i128, i128) {
    (range.low().as_ref().map_or(-HUGE, saturated), range.high().as_ref().map_or(HUGE, saturated))
}

fn saturated(number: &BigInt) -> i128 {
    i128::try_from(number).unwrap_or(if *number < BigInt::ZERO { -HUGE } else { HUGE }).clamp(-HUGE, HUGE)
}
