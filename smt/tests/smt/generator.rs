//! Random terms, with values for their variables.

use std::sync::Arc;

use fastrand::Rng;
use irep::{
    FloatBinary, FloatCompare, FloatTest, FloatUnary, Function, Interval, Model, RangeTable, Scalar, TermId, Terms,
};
use num_bigint::BigInt;

const EDGE_FLOATS: [f64; 16] = [
    0.0,
    0.5,
    0.49999999999999994,
    1.0,
    1.5,
    2.5,
    0.1,
    360.0,
    4503599627370495.5,
    9007199254740992.0,
    9223372036854775808.0,
    5e-324,
    f64::MIN_POSITIVE,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

pub struct Generator {
    pub rng: Rng,
    pub terms: Terms,
    pub model: Model,
    /// The widest integer variable. Past 64, some have no bounds.
    pub max_bits: u32,
    pub has_floats: bool,
    /// Once there are this many variables, leaves reuse them.
    pub max_variables: usize,
    ints: Vec<TermId>,
}

impl Generator {
    pub fn new(seed: u64, max_bits: u32) -> Self {
        let (rng, terms, model) = (Rng::with_seed(seed), Terms::default(), Model::default());
        Self { rng, terms, model, max_bits, has_floats: false, max_variables: usize::MAX, ints: Vec::new() }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn number(&mut self) -> i128 {
        let bits = self.pick(&[2, 3, 5, 8, 17, 32, 53, 64]).min(self.max_bits);
        let magnitude =
            if self.rng.bool() { (1 << (bits - 1)) - self.rng.i128(0..2) } else { self.rng.i128(0..1 << bits) };
        if self.rng.u8(..3) == 0 { -magnitude } else { magnitude }
    }

    pub fn int_variable(&mut self) -> TermId {
        if self.ints.len() >= self.max_variables {
            return self.ints[self.rng.usize(..self.ints.len())];
        }
        let (a, b) = (self.number(), if self.rng.bool() { 0 } else { self.number() });
        let (low, high) = (a.min(b), a.max(b).max(a.min(b) + 1));
        let is_open = self.max_bits > 64 && self.rng.u8(..4) == 0;
        let bound = |value: i128| (!is_open).then(|| BigInt::from(value));
        let variable = self.terms.var_int(Interval::between(bound(low), bound(high)));
        let (inner, small) = (self.rng.i128(low..=high), self.rng.i128(-2..=2).clamp(low, high));
        let value = self.pick(&[low, high, inner, inner, small]);
        self.model.set(variable, Scalar::Int(value.into()));
        self.ints.push(variable);
        variable
    }

    pub fn int(&mut self, depth: u32) -> TermId {
        if depth == 0 {
            let constant = self.number().into();
            return if self.rng.u8(..3) == 0 { self.terms.big(&constant) } else { self.int_variable() };
        }
        let shallower = self.rng.u32(..depth);
        let (a, b) = (self.int(depth - 1), self.int(shallower));
        match self.rng.u8(..if self.has_floats { 17 } else { 15 }) {
            0 => self.terms.add(a, b),
            1 => self.terms.sub(a, b),
            2 => self.terms.mul(a, b),
            3 => self.terms.floor_div(a, b),
            4 => self.terms.floor_mod(a, b),
            5 => self.terms.bit_and(a, b),
            6 => self.terms.bit_or(a, b),
            7 => self.terms.bit_xor(a, b),
            choice @ (8 | 9) => {
                let most = self.pick(&[3, 9, 70]);
                let count = self.terms.clamp(b, &Interval::new(0, most));
                if choice == 8 { self.terms.shl(a, count) } else { self.terms.shr(a, count) }
            }
            10 => {
                let (low, extent) = (self.number(), self.number().abs());
                self.terms.clamp(a, &Interval::between(Some(low.into()), Some((low + extent).into())))
            }
            11 => {
                let table = self.table();
                self.terms.lookup(table, a)
            }
            12 => self.terms.min(a, b),
            13 if self.rng.u8(..3) == 0 => self.terms.apply(Function::Gcd, &[a, b]),
            13 | 14 => {
                let guard = self.bool(shallower);
                self.terms.ite(guard, a, b)
            }
            choice => {
                let float = self.float(depth - 1);
                if choice == 15 { self.terms.float_to_int(float) } else { self.terms.float_to_bits(float) }
            }
        }
    }

    fn table(&mut self) -> irep::TableId {
        let mut next = self.rng.i64(-20..4);
        let ranges = (0..self.rng.usize(1..8)).map(|_| {
            let first = next + self.rng.i64(0..4);
            next = first + self.rng.i64(1..6);
            (first, next - 1, self.rng.i64(-40..300))
        });
        let ranges = ranges.collect();
        self.terms.table(Arc::new(RangeTable::new("random", ranges, self.rng.i64(-1..2))))
    }

    pub fn bool(&mut self, depth: u32) -> TermId {
        let choice = self.rng.u8(if depth == 0 { 4 } else { 0 }..if self.has_floats { 13 } else { 10 });
        let depth = depth.saturating_sub(1);
        match choice {
            0..4 => {
                let (a, b, c) = (self.bool(depth), self.bool(depth), self.bool(0));
                match choice {
                    0 => self.terms.and(a, b),
                    1 => self.terms.or(a, b),
                    2 => self.terms.eq(a, b),
                    _ => self.terms.ite(c, a, b),
                }
            }
            4..10 => {
                let (a, b, table) = (self.int(depth), self.int(0), self.table());
                match choice {
                    4 => self.terms.eq(a, b),
                    5 => self.terms.member(table, a),
                    6 | 7 => self.terms.le(a, b),
                    _ => self.terms.lt(b, a),
                }
            }
            10 => {
                let (test, a) =
                    (self.pick(&[FloatTest::Nan, FloatTest::Infinite, FloatTest::Negative]), self.float(depth));
                self.terms.float_test(test, a)
            }
            _ => {
                let relation = self.pick(&[FloatCompare::Eq, FloatCompare::Lt, FloatCompare::Le]);
                let (a, b) = (self.float(depth), self.float(0));
                self.terms.float_compare(relation, a, b)
            }
        }
    }

    fn float_value(&mut self) -> f64 {
        let (edge, bits) = (self.pick(&EDGE_FLOATS), f64::from_bits(self.rng.u64(..)));
        let moderate = self.rng.f64() * 2_f64.powi(self.rng.i32(-4..70));
        let tiny = f64::from_bits(self.rng.u64(..1 << 54) >> self.rng.u32(..50));
        let magnitude = self.pick(&[edge, edge, edge.next_down(), bits, moderate, moderate, tiny]);
        if self.rng.bool() { magnitude } else { -magnitude }
    }

    pub fn float(&mut self, depth: u32) -> TermId {
        if depth == 0 {
            let value = self.float_value();
            if self.rng.u8(..4) == 0 {
                return self.terms.float(value);
            }
            let variable = self.terms.var_float();
            self.model.set(variable, Scalar::Float(value));
            return variable;
        }
        let (a, b, int) = (self.float(depth - 1), self.float(0), self.int(0));
        match self.rng.u8(..14) {
            0..4 => {
                use FloatUnary::*;
                let operator = self.pick(&[Neg, Abs, Sqrt, Floor, Ceil, Trunc, Nearest]);
                self.terms.float_unary(operator, a)
            }
            4..9 => {
                use FloatBinary::*;
                let operator = self.pick(&[Add, Sub, Mul, Div, Fmod]);
                self.terms.float_binary(operator, a, b)
            }
            9 => self.terms.int_to_float(int),
            10 => {
                let divisor = self.int(0);
                self.terms.int_ratio(int, divisor)
            }
            11 => {
                let bits = self.terms.float_to_bits(a);
                let bits = self.terms.bit_xor(bits, int);
                let bits = self.terms.clamp(bits, &Interval::between(Some(0.into()), Some(u64::MAX.into())));
                self.terms.float_from_bits(bits)
            }
            12 if self.rng.bool() => self.terms.apply(Function::Sin, &[a]),
            _ => {
                let guard = self.bool(0);
                self.terms.ite(guard, a, b)
            }
        }
    }

    /// The condition that `term` is `value`. Integers get two inequalities, since a solver would substitute an
    /// equality and never build the circuits under test.
    pub fn pin(&mut self, term: TermId, value: &Scalar) -> TermId {
        let constant = self.terms.scalar(value);
        match value {
            Scalar::Bool(_) => self.terms.eq(term, constant),
            Scalar::Float(_) => self.terms.float_same(term, constant),
            Scalar::Int(_) => {
                let (below, above) = (self.terms.le(term, constant), self.terms.le(constant, term));
                self.terms.and(below, above)
            }
        }
    }

    /// The condition that every variable of `term` has its value in the model.
    pub fn pin_variables(&mut self, term: TermId) -> TermId {
        let pins: Vec<TermId> = (self.terms.variables(&[term]).into_iter())
            .map(|variable| self.pin(variable, &self.model.value(&self.terms, variable)))
            .collect();
        self.terms.all(&pins)
    }
}

/// Every assignment of the variables, which must be narrow integers.
pub fn all_models(terms: &Terms, variables: &[TermId]) -> Vec<Model> {
    variables.iter().fold(vec![Model::default()], |models, &variable| {
        let interval = terms.interval(variable);
        let extend = |model: Model| {
            (interval.low_i64()..=interval.high_i64()).map(move |value| {
                let mut model = model.clone();
                model.set(variable, Scalar::Int(value.into()));
                model
            })
        };
        models.into_iter().flat_map(extend).collect()
    })
}

/// A disjunction of conjunctions over three narrow variables, as a program's properties are.
pub fn small_condition(seed: u64) -> (Terms, TermId) {
    let mut generator = Generator::new(seed, 3);
    generator.max_variables = 3;
    let shared = [generator.bool(0), generator.bool(1)];
    let paths = [(); 2].map(|()| {
        let tests = [shared[0], shared[1], generator.bool(0), generator.bool(2)];
        generator.terms.all(&tests)
    });
    let condition = generator.terms.any(&paths);
    (generator.terms, condition)
}
