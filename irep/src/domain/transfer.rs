//! The domain of a term, from the domains of its operands.

use super::{Domain, End, FloatRange, Interval};
use crate::compute::{NAN_BITS, int_ratio};
use crate::{FloatBinary, FloatCompare, Term, Terms, Whole};

impl Terms {
    /// Applies the operator of `term`, which is no constant or variable, to sets of values.
    pub(crate) fn transfer(&self, term: &Term, operands: &[&Domain]) -> Domain {
        let int = |position: usize| operands[position].int();
        let float = |position: usize| operands[position].float();
        let truth = |position: usize| operands[position].truth();
        match *term {
            Term::Bool(_) | Term::Int(_) | Term::Big(_) | Term::Float(_) | Term::Var(_) => {
                unreachable!("a leaf is made with its domain")
            }
            Term::Ite(..) => match truth(0) {
                Some(holds) => operands[if holds { 1 } else { 2 }].clone(),
                None => operands[1].hull(operands[2]),
            },
            Term::Not(_) => Domain::Bool(truth(0).map(|holds| !holds)),
            Term::And(..) => Domain::Bool(match (truth(0), truth(1)) {
                (Some(false), _) | (_, Some(false)) => Some(false),
                (a, b) => a.and(b),
            }),
            Term::Eq(..) => Domain::Bool(match operands[0] {
                Domain::Bool(a) => a.zip(truth(1)).map(|(a, b)| a == b),
                _ => int(0).decide_eq(int(1)),
            }),
            Term::Le(..) => Domain::Bool(int(0).decide_le(int(1))),
            Term::Member(table, _) => Domain::Bool(self.get_table(table).decide_member(int(0))),
            Term::Add(..) => Domain::Int(int(0).plus(int(1))),
            Term::Sub(..) => Domain::Int(int(0).minus(int(1))),
            Term::Mul(a, b) if a == b => Domain::Int(int(0).abs().times(&int(0).abs())),
            Term::Mul(..) => Domain::Int(int(0).times(int(1))),
            Term::FloorDiv(..) => Domain::Int(int(0).floor_div(int(1))),
            Term::FloorMod(..) => Domain::Int(int(0).floor_mod(int(1))),
            Term::BitAnd(..) => Domain::Int(int(0).bit_and(int(1))),
            Term::BitOr(..) => Domain::Int(int(0).bit_or(int(1))),
            Term::BitXor(..) => Domain::Int(int(0).bit_xor(int(1))),
            Term::Shl(..) => Domain::Int(int(0).times(&int(1).powers_of_two())),
            Term::Shr(..) => Domain::Int(int(0).floor_div(&int(1).powers_of_two())),
            Term::Clamp(_, limits) => Domain::Int(int(0).clamped(self.stored_interval(limits))),
            Term::Lookup(table, _) => Domain::Int(self.get_table(table).values_on(int(0))),
            Term::FloatUnary(operator, _) => Domain::Float(float(0).unary(operator)),
            Term::FloatBinary(FloatBinary::Mul, a, b) if a == b => {
                let magnitude = float(0).unary(crate::FloatUnary::Abs);
                Domain::Float(FloatRange { nan: magnitude.nan, ..magnitude.binary(FloatBinary::Mul, magnitude) })
            }
            Term::FloatBinary(operator, ..) => Domain::Float(float(0).binary(operator, float(1))),
            Term::FloatCompare(FloatCompare::Lt, a, b) if a == b => Domain::Bool(Some(false)),
            Term::FloatCompare(relation, ..) => Domain::Bool(float(0).compare(relation, float(1))),
            Term::FloatTest(test, _) => Domain::Bool(float(0).test(test)),
            Term::IntToFloat(_) => Domain::Float(ratios(int(0), &Interval::new(1, 1))),
            Term::IntRatio(..) => Domain::Float(ratios(int(0), int(1))),
            Term::FloatToInt(_) => Domain::Int(truncations(float(0))),
            Term::FloatToBits(_) => Domain::Int(encodings(float(0))),
            Term::FloatFromBits(_) => Domain::Float(decodings(int(0))),
            Term::Apply(function, _) => function.domain(operands),
        }
    }
}

fn ratios(dividend: &Interval, divisor: &Interval) -> FloatRange {
    let corner = |a: &End, b: &End| match (a, b) {
        (End::Below, _) => f64::NEG_INFINITY,
        (End::Above, _) => f64::INFINITY,
        (End::At(a), End::At(b)) => int_ratio(a, b),
        (End::At(_), _) => 0.0,
    };
    let mut range = FloatRange::around(divisor.contains(0).then_some(0.0));
    for (a, b) in [(dividend.clone(), divisor.clone()), (dividend.negated(), divisor.negated())] {
        if let Some(b) = b.intersect(&Interval::at_least(Whole::ONE)) {
            let pairs = [(&a.low, &b.low), (&a.low, &b.high), (&a.high, &b.low), (&a.high, &b.high)];
            range = range.hull(FloatRange::around(pairs.map(|(a, b)| corner(a, b))));
        }
    }
    range
}

fn truncations(range: FloatRange) -> Interval {
    let zero = Interval::new(0, 0);
    let Some(finite) = range.intersect(FloatRange::FINITE) else { return zero };
    let end = |value| Whole::from_f64(value).expect("the range is finite");
    let interval = Interval::closed(end(finite.low), end(finite.high));
    if range.is_finite() { interval } else { interval.hull(&zero) }
}

fn encodings(range: FloatRange) -> Interval {
    let bits = |value: u64| Whole::Small(value.into());
    if range.low > 0.0 && range.has_numbers() {
        Interval::closed(bits(range.low.to_bits()), bits(if range.nan { NAN_BITS } else { range.high.to_bits() }))
    } else {
        Interval::closed(Whole::ZERO, bits(f64::NEG_INFINITY.to_bits()))
    }
}

fn decodings(bits: &Interval) -> FloatRange {
    if !bits.is_within(&Interval::new(0, f64::INFINITY.to_bits() as i64)) {
        return FloatRange::ALL;
    }
    FloatRange::new(f64::from_bits(bits.low_i64() as u64), f64::from_bits(bits.high_i64() as u64))
}
