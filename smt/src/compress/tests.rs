//! Compression keeps every way in which the comparisons can come out, and adds none.

use fastrand::Rng;
use irep::{Evaluator, Model};

use super::*;
use crate::search::{Found, Progress, Search};

const FLOATS: [f64; 10] = [f64::NEG_INFINITY, -2.0, -0.0, 0.0, 5e-324, 1.0, 1.25, 1.5, f64::INFINITY, f64::NAN];
const INTS: [i64; 12] = [i64::MIN, -7, -1, 0, 1, 2, 3, 4, 6, 7, 90, i64::MAX];

struct Case {
    rng: Rng,
    terms: Terms,
    /// The condition is made to hold on it.
    model: Model,
    numbers: Vec<TermId>,
    sort: Sort,
    /// Without this, only equality and tables are used.
    is_ordered: bool,
}

impl Case {
    fn value(&mut self) -> Scalar {
        match self.sort {
            Sort::Float => Scalar::Float(FLOATS[self.rng.usize(..FLOATS.len())]),
            _ => Scalar::Int(INTS[self.rng.usize(..INTS.len())].into()),
        }
    }

    fn add_variable(&mut self) {
        let mut value = self.value();
        let variable = match self.rng.u8(..if self.is_ordered { 4 } else { 1 }) {
            _ if self.sort == Sort::Float => self.terms.var_float(),
            0 | 1 => self.terms.var_int(Interval::new(i64::MIN, i64::MAX)),
            2 => self.terms.var_int(Interval::all()),
            _ => {
                value = Scalar::Int(self.rng.i64(1..=5).into());
                self.terms.var_int(Interval::new(1, 5))
            }
        };
        self.model.set(variable, value);
        self.numbers.extend([variable; 2]);
    }

    /// A comparison that holds on the model. Later ones may use a number that it selects.
    fn comparison(&mut self, table: Option<TableId>) -> TermId {
        let [a, b, c] = [(); 3].map(|()| self.numbers[self.rng.usize(..self.numbers.len())]);
        let relation = [FloatCompare::Eq, FloatCompare::Lt, FloatCompare::Le][self.rng.usize(..3)];
        let terms = &mut self.terms;
        let atom = match (self.sort, self.rng.u8(..8), table) {
            (Sort::Float, 0, _) => terms.float_test(FloatTest::Nan, a),
            (Sort::Float, 1, _) => terms.float_test(FloatTest::Infinite, a),
            (Sort::Float, ..) => terms.float_compare(relation, a, b),
            (_, 0 | 1, Some(table)) => terms.member(table, a),
            (_, 2, Some(table)) => {
                let (left, right) = (terms.lookup(table, a), terms.lookup(table, b));
                terms.lt(left, right)
            }
            (_, 3, _) if self.is_ordered => {
                let clamped = terms.clamp(a, &Interval::new(-1, 6));
                terms.eq(clamped, b)
            }
            (_, 4 | 5, _) if self.is_ordered || terms.is_constant(b) && table.is_some() => terms.le(a, b),
            _ => terms.eq(a, b),
        };
        self.numbers.push(terms.ite(atom, b, c));
        if Evaluator::new(terms, &self.model).holds(atom) { atom } else { terms.not(atom) }
    }
}

#[test]
fn a_model_survives_and_maps_back() {
    let mut compressed = 0;
    for seed in 0..3000 {
        let (rng, terms, model) = (Rng::with_seed(seed), Terms::default(), Model::default());
        let sort = if seed % 4 == 0 { Sort::Float } else { Sort::Int };
        let mut case = Case { rng, terms, model, numbers: Vec::new(), sort, is_ordered: seed % 4 == 1 };
        (0..3).for_each(|_| case.add_variable());
        for _ in 0..seed % 3 {
            let value = case.value();
            case.numbers.push(case.terms.scalar(&value));
        }
        let table = RangeTable::new("sample", vec![(-1, 0, 5), (2, 2, 5), (4, 6, 7), (90, 90, 1)], 0);
        let table = (seed % 8 < 4).then(|| case.terms.table(Arc::new(table)));
        let comparisons: Vec<TermId> = (0..12).map(|_| case.comparison(table)).collect();
        let terms = &mut case.terms;
        let condition = terms.all(&comparisons);

        let mut narrowed = Narrowed::unchanged(condition);
        let mut progress = Progress::with_symmetries(compress(terms, &mut narrowed));
        let mut search = Search::new(terms, narrowed.condition, &mut progress);
        if narrowed.condition == condition || !search.can_enumerate(1 << 28) {
            continue;
        }
        let Found::Model(model) = search.enumerate(1 << 28) else { panic!("seed {seed} lost its model") };
        assert!(Evaluator::new(terms, &narrowed.widen(terms, model)).holds(condition), "seed {seed} gained a model");
        compressed += 1;
    }
    assert!(compressed > 2000, "only {compressed} conditions were compressed");
}
