//! Random terms, each with the values that plain arithmetic gives it on the sampled inputs.

use std::sync::Arc;

use fastrand::Rng;
use irep::number::rounding;
use irep::{
    FloatBinary, FloatCompare, FloatTest, FloatUnary, Function, Interval, Model, RangeTable, Scalar, Sort, TermId,
    Terms,
};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

pub const LANES: usize = 64;

const FLOATS: &[f64] = &[
    0.0,
    1.0,
    2.0,
    0.5,
    1.5,
    2.5,
    3.0,
    4.0,
    0.1,
    1.0 / 3.0,
    10.0,
    255.0,
    1e-320,
    5e-324,
    1e18,
    9_007_199_254_740_992.0,
    9_007_199_254_740_994.0,
    9_223_372_036_854_775_808.0,
    1e300,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

#[derive(Clone)]
pub struct Entry {
    pub term: TermId,
    pub values: Vec<Scalar>,
}

impl Entry {
    pub fn truth(&self, lane: usize) -> bool {
        self.values[lane] == Scalar::Bool(true)
    }

    pub fn int(&self, lane: usize) -> &BigInt {
        let Scalar::Int(value) = &self.values[lane] else { panic!("not an integer") };
        value
    }

    pub fn float(&self, lane: usize) -> f64 {
        let Scalar::Float(value) = self.values[lane] else { panic!("not a float") };
        value
    }

    pub fn mask(&self) -> u64 {
        (0..LANES).fold(0, |mask, lane| mask | u64::from(self.truth(lane)) << lane)
    }
}

pub struct Pool {
    pub terms: Terms,
    pub random: Rng,
    pub models: Vec<Model>,
    pub entries: Vec<Entry>,
    /// The kinds of operator that this pool favours, so that related rules meet.
    favourites: Vec<u32>,
}

impl Pool {
    const KINDS: u32 = 38;

    pub fn new(seed: u64, size: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let favourites = (0..random.usize(3..10)).map(|_| random.u32(..Self::KINDS)).collect();
        let models = vec![Model::default(); LANES];
        let mut pool = Self { terms: Terms::default(), random, models, entries: Vec::new(), favourites };
        for _ in 0..2 {
            let (truth, float) = (pool.terms.var_bool(), pool.terms.var_float());
            pool.add_variable(truth, |pool| Scalar::Bool(pool.random.bool()));
            pool.add_variable(float, |pool| Scalar::Float(pool.any_float()));
        }
        (0..3).for_each(|_| pool.add_int_variable());
        while pool.entries.len() < size {
            let entry = pool.operation();
            let is_huge = |value: &Scalar| matches!(value, Scalar::Int(value) if value.bits() > 1200);
            if !entry.values.iter().any(is_huge) {
                pool.entries.push(entry);
            }
        }
        pool
    }

    fn add_variable(&mut self, term: TermId, mut sample: impl FnMut(&mut Self) -> Scalar) {
        let values: Vec<Scalar> = (0..LANES).map(|_| sample(self)).collect();
        self.models.iter_mut().zip(&values).for_each(|(model, value)| model.set(term, value.clone()));
        self.entries.push(Entry { term, values });
    }

    fn add_int_variable(&mut self) {
        let (a, b) = (self.any_int(), self.any_int());
        let (low, high) = (a.clone().min(b.clone()), a.max(b) + 1);
        let interval = match self.random.u8(..8) {
            0 => Interval::all(),
            1 => Interval::between(Some(low), None),
            2 => Interval::new(i64::MIN, i64::MAX),
            3 | 4 => Interval::new(0, self.random.i64(1..20)),
            5 => Interval::new(-8, 8),
            _ => Interval::between(Some(low), Some(high)),
        };
        let term = self.terms.var_int(interval.clone());
        self.add_variable(term, |pool| Scalar::Int(interval.nearest(&pool.any_int().into()).to_big()));
    }

    fn any_int(&mut self) -> BigInt {
        let magnitude: BigInt = match self.random.u8(..12) {
            0 => {
                let bits = self.random.choice([31, 52, 53, 54, 63, 64, 127, 1024]).unwrap();
                (BigInt::from(1) << bits) + self.random.i8(-2..=2)
            }
            1 | 2 => (BigInt::from(1) << self.random.u8(..10)) - self.random.u8(..2),
            3 => self.random.u8(..).into(),
            _ => self.random.u8(..7).into(),
        };
        if self.random.u8(..4) == 0 { -magnitude } else { magnitude }
    }

    fn any_float(&mut self) -> f64 {
        let magnitude =
            if self.random.u8(..5) == 0 { self.random.f64() * 8.0 } else { FLOATS[self.random.usize(..FLOATS.len())] };
        if self.random.u8(..3) == 0 { -magnitude } else { magnitude }
    }

    /// An earlier entry, more often a recent one.
    pub fn pick(&mut self, sort: Sort) -> Entry {
        let is_fit = |entry: &&Entry| self.terms.sort(entry.term) == sort && !self.terms.is_constant(entry.term);
        let fit: Vec<&Entry> = self.entries.iter().filter(is_fit).collect();
        let first = if self.random.bool() { fit.len().saturating_sub(3) } else { 0 };
        fit[self.random.usize(first..fit.len())].clone()
    }

    fn operand(&mut self, sort: Sort, constant_chance: f64) -> Entry {
        if self.random.f64() >= constant_chance {
            return self.pick(sort);
        }
        let value = match sort {
            _ if self.random.u8(..4) == 0 => self.pick(sort).values.swap_remove(self.random.usize(..LANES)),
            Sort::Bool => Scalar::Bool(self.random.bool()),
            Sort::Int => Scalar::Int(self.any_int()),
            Sort::Float => Scalar::Float(self.any_float()),
        };
        Entry { term: self.terms.scalar(&value), values: vec![value; LANES] }
    }

    fn operation(&mut self) -> Entry {
        let favourite = self.favourites[self.random.usize(..self.favourites.len())];
        match if self.random.u8(..3) == 0 { self.random.u32(..Self::KINDS) } else { favourite } {
            kind @ 0..5 => self.logic(kind),
            kind @ 5..9 => self.selection([Sort::Bool, Sort::Int, Sort::Int, Sort::Float][kind as usize - 5]),
            kind @ 9..13 => self.int_test(kind - 9),
            kind @ 13..28 => self.arithmetic(kind - 13),
            kind @ 28..32 => self.conversion(kind - 28),
            kind @ 32..37 => self.floating(kind - 32),
            _ => self.application(),
        }
    }

    fn logic(&mut self, kind: u32) -> Entry {
        let (a, b) = (self.pick(Sort::Bool), self.operand(Sort::Bool, 0.05));
        let terms = &mut self.terms;
        match kind {
            0 => truths(terms.not(a.term), |lane| !a.truth(lane)),
            1 => truths(terms.and(a.term, b.term), |lane| a.truth(lane) && b.truth(lane)),
            2 => truths(terms.or(a.term, b.term), |lane| a.truth(lane) || b.truth(lane)),
            3 => truths(terms.implies(a.term, b.term), |lane| !a.truth(lane) || b.truth(lane)),
            _ => truths(terms.eq(a.term, b.term), |lane| a.truth(lane) == b.truth(lane)),
        }
    }

    fn selection(&mut self, sort: Sort) -> Entry {
        let (guard, yes, no) = (self.pick(Sort::Bool), self.operand(sort, 0.4), self.operand(sort, 0.4));
        let term = self.terms.ite(guard.term, yes.term, no.term);
        entry(term, |lane| if guard.truth(lane) { &yes } else { &no }.values[lane].clone())
    }

    fn int_test(&mut self, kind: u32) -> Entry {
        let (a, b) = (self.operand(Sort::Int, 0.15), self.operand(Sort::Int, 0.4));
        let terms = &mut self.terms;
        match kind {
            0 => truths(terms.eq(a.term, b.term), |lane| a.int(lane) == b.int(lane)),
            1 => truths(terms.le(a.term, b.term), |lane| a.int(lane) <= b.int(lane)),
            2 => truths(terms.lt(a.term, b.term), |lane| a.int(lane) < b.int(lane)),
            _ => {
                let table = terms.table(table());
                truths(terms.member(table, a.term), |lane| in_table(a.int(lane)).is_some())
            }
        }
    }

    fn arithmetic(&mut self, kind: u32) -> Entry {
        let (a, b) = (self.operand(Sort::Int, 0.15), self.operand(Sort::Int, 0.5));
        let (low, width) = (self.random.i64(-5..5), self.random.i64(0..12));
        let (terms, x, y) = (&mut self.terms, a.term, b.term);
        let with = |term, operator: &dyn Fn(&BigInt, &BigInt) -> BigInt| {
            entry(term, |lane| Scalar::Int(operator(a.int(lane), b.int(lane))))
        };
        let count = |value: &BigInt, most: u32| value.clamp(&BigInt::zero(), &most.into()).to_u32().unwrap();
        match kind {
            0 => with(terms.add(x, y), &|a, b| a + b),
            1 => with(terms.sub(x, y), &|a, b| a - b),
            2 => with(terms.mul(x, y), &|a, b| a * b),
            3 => with(terms.floor_div(x, y), &|a, b| if b.is_zero() { b.clone() } else { a.div_floor(b) }),
            4 => with(terms.floor_mod(x, y), &|a, b| if b.is_zero() { b.clone() } else { a.mod_floor(b) }),
            5 => with(terms.bit_and(x, y), &|a, b| a & b),
            6 => with(terms.bit_or(x, y), &|a, b| a | b),
            7 => with(terms.bit_xor(x, y), &|a, b| a ^ b),
            8 => {
                let modest = terms.clamp(y, &Interval::at_most(70.into()));
                with(terms.shl(x, modest), &|a, b| a << count(b, 70))
            }
            9 => with(terms.shr(x, y), &|a, b| a >> count(b, 5000)),
            10 if low < 0 => with(terms.min(x, y), &|a, b| a.min(b).clone()),
            10 => with(terms.max(x, y), &|a, b| a.max(b).clone()),
            11 => with(terms.abs(x), &|a, _| a.abs()),
            12 => with(terms.neg(x), &|a, _| -a),
            13 => with(terms.clamp(x, &Interval::new(low, low + width)), &|a, _| {
                a.clone().clamp(low.into(), (low + width).into())
            }),
            _ => {
                let table = terms.table(table());
                with(terms.lookup(table, x), &|a, _| in_table(a).unwrap_or(2).into())
            }
        }
    }

    fn conversion(&mut self, kind: u32) -> Entry {
        let (a, b, x) = (self.operand(Sort::Int, 0.1), self.operand(Sort::Int, 0.5), self.operand(Sort::Float, 0.2));
        let (relation, flipped) = (self.relation(), self.random.bool());
        let terms = &mut self.terms;
        match kind {
            0 => floats(terms.int_to_float(a.term), |lane| a.int(lane).to_string().parse().unwrap()),
            1 => floats(terms.int_ratio(a.term, b.term), |lane| rounding::ratio(a.int(lane), b.int(lane))),
            2 => entry(terms.float_to_int(x.term), |lane| {
                Scalar::Int(BigInt::from_f64(x.float(lane)).unwrap_or_default())
            }),
            _ => truths(terms.compare_int_with_float(relation, a.term, x.term, flipped), |lane| {
                let float = x.float(lane);
                let (numerator, denominator) = rounding::fraction(float);
                let gap = if float.is_finite() {
                    f64::from((numerator.cmp(&(a.int(lane) * denominator))) as i8)
                } else {
                    float
                };
                if flipped { relation.compute(gap, 0.0) } else { relation.compute(0.0, gap) }
            }),
        }
    }

    fn relation(&mut self) -> FloatCompare {
        self.random.choice([FloatCompare::Eq, FloatCompare::Lt, FloatCompare::Le]).unwrap()
    }

    fn floating(&mut self, kind: u32) -> Entry {
        use {FloatBinary::*, FloatUnary::*};
        let (a, b) = (self.operand(Sort::Float, 0.15), self.operand(Sort::Float, 0.5));
        let unary = self.random.choice([Neg, Abs, Sqrt, Floor, Ceil, Trunc, Nearest]).unwrap();
        let binary = self.random.choice([Add, Sub, Mul, Div, Fmod]).unwrap();
        let test = self.random.choice([FloatTest::Nan, FloatTest::Infinite, FloatTest::Negative]).unwrap();
        let (relation, toss) = (self.relation(), self.random.u8(..3));
        let (terms, x, y) = (&mut self.terms, a.term, b.term);
        match (kind, toss) {
            (0, _) => floats(terms.float_unary(unary, x), |lane| unary.compute(a.float(lane))),
            (1, _) => floats(terms.float_binary(binary, x, y), |lane| binary.compute(a.float(lane), b.float(lane))),
            (2, _) => {
                truths(terms.float_compare(relation, x, y), |lane| relation.compute(a.float(lane), b.float(lane)))
            }
            (3, 0) => truths(terms.float_same(x, y), |lane| a.values[lane] == b.values[lane]),
            (3, _) => truths(terms.float_test(test, x), |lane| test.compute(a.float(lane))),
            (_, 0) => entry(terms.float_to_bits(x), |lane| {
                Scalar::Int(if a.float(lane).is_nan() { 0x7ff8 << 48 } else { a.float(lane).to_bits() }.into())
            }),
            (_, 1) => floats(terms.float_copysign(x, y), |lane| {
                a.float(lane).copysign(if b.float(lane).is_nan() { 1.0 } else { b.float(lane) })
            }),
            _ => {
                let bits = self.pick(Sort::Int);
                floats(self.terms.float_from_bits(bits.term), |lane| {
                    f64::from_bits(bits.int(lane).clamp(&BigInt::zero(), &u64::MAX.into()).to_u64().unwrap())
                })
            }
        }
    }

    fn application(&mut self) -> Entry {
        let function = *self.random.choice(Function::ALL).unwrap();
        let arguments: Vec<Entry> = function.argument_sorts().iter().map(|&sort| self.operand(sort, 0.25)).collect();
        let term = self.terms.apply(function, &arguments.iter().map(|argument| argument.term).collect::<Vec<_>>());
        entry(term, |lane| {
            function.compute(&arguments.iter().map(|argument| argument.values[lane].clone()).collect::<Vec<_>>())
        })
    }
}

fn entry(term: TermId, value: impl Fn(usize) -> Scalar) -> Entry {
    // Terms have one NaN, and it is quiet.
    let quiet = |value| if value == Scalar::Float(f64::NAN) { Scalar::Float(f64::NAN) } else { value };
    Entry { term, values: (0..LANES).map(value).map(quiet).collect() }
}

fn truths(term: TermId, value: impl Fn(usize) -> bool) -> Entry {
    entry(term, |lane| Scalar::Bool(value(lane)))
}

fn floats(term: TermId, value: impl Fn(usize) -> f64) -> Entry {
    entry(term, |lane| Scalar::Float(value(lane)))
}

fn table() -> Arc<RangeTable> {
    Arc::new(RangeTable::new("sample", vec![(-3, -2, 7), (1, 1, -4), (2, 4, 0), (9, 130, 1)], 2))
}

fn in_table(key: &BigInt) -> Option<i64> {
    let key = key.to_i64()?;
    table().ranges.iter().find(|range| (range.0..=range.1).contains(&key)).map(|range| range.2)
}
