//! Replaces numbers that are only compared and selected with their ranks.
//!
//! Such a condition depends on nothing but the order of its variables among each other and among its constants. With
//! `n` variables, `n` values from each gap between constants give every such order. So a sort of 64-bit integers
//! needs a few bits for each, and a minimum of floats needs no floating-point circuit.

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;
use irep::{FloatCompare, FloatTest, Interval, Model, Operands, Scalar, Sort, Term, TermId, Terms, Whole};

/// A condition that is satisfiable exactly when the original is.
pub(crate) struct Ranked {
    pub condition: TermId,
    /// Each replaced variable, its rank, and the scale that the rank is on.
    variables: Vec<(TermId, TermId, Rc<Scale>)>,
}

impl Ranked {
    pub fn new(terms: &mut Terms, condition: TermId) -> Self {
        let slice = terms.slice(&[condition]);
        let scales = find_scales(terms, &slice);
        let mut ranked = Self { condition, variables: Vec::new() };
        if scales.is_empty() {
            return ranked;
        }
        let mut results: HashMap<TermId, TermId> = HashMap::new();
        for term in slice {
            let operands = terms.operands(term);
            let scale = scales.get(&term).or_else(|| operands.iter().find_map(|operand| scales.get(operand)));
            let mut new = |operand: &TermId| match scale {
                Some(scale) if terms.is_constant(*operand) && terms.sort(*operand) != Sort::Bool => {
                    terms.int(scale.rank(key(terms, *operand).as_ref()))
                }
                _ => results[operand],
            };
            let operands: Operands = operands.iter().map(&mut new).collect();
            let result = match scale {
                Some(scale) => ranked.translate(terms, term, &operands, scale),
                None => terms.rebuild(term, &operands),
            };
            results.insert(term, result);
        }
        Self { condition: results[&condition], ..ranked }
    }

    fn translate(&mut self, terms: &mut Terms, term: TermId, operands: &[TermId], scale: &Rc<Scale>) -> TermId {
        let nan = Whole::from(scale.rank(None));
        match *terms.get(term) {
            Term::Var(_) => {
                let rank = terms.var_int(scale.ranks_of(terms, term));
                self.variables.push((term, rank, scale.clone()));
                rank
            }
            // NaN ranks last, so it is enough to rule it out on the right.
            Term::FloatCompare(relation, ..) => {
                let (holds, unordered) =
                    (terms.int_compare(relation, operands[0], operands[1]), terms.at_least(operands[1], &nan));
                terms.and(holds, terms.not(unordered))
            }
            Term::FloatTest(FloatTest::Nan, _) => terms.at_least(operands[0], &nan),
            Term::FloatTest(..) => {
                let ends = [0, scale.rank(None) - 1].map(|end| {
                    let end = terms.int(end);
                    terms.int_compare(FloatCompare::Eq, operands[0], end)
                });
                terms.any(&ends)
            }
            Term::Ite(..) => terms.ite(operands[0], operands[1], operands[2]),
            Term::Eq(..) => terms.eq(operands[0], operands[1]),
            _ => terms.le(operands[0], operands[1]),
        }
    }

    /// Turns a model of the ranked condition into one of the original.
    pub fn restore(&self, terms: &Terms, mut model: Model) -> Model {
        for (variable, rank, scale) in &self.variables {
            let Scalar::Int(position) = terms.as_scalar(*rank).unwrap_or_else(|| model.value(terms, *rank)) else {
                unreachable!("a rank is an integer")
            };
            let key = scale.keys.get(Whole::from(position).saturating_i64() as usize);
            let value = match key {
                Some(key) if scale.sort == Sort::Int => Scalar::Int(key.to_big()),
                Some(key) => Scalar::Float(float_at(key.saturating_i64())),
                None => Scalar::Float(f64::NAN),
            };
            model.remove(*rank);
            model.set(*variable, value);
        }
        model
    }
}

/// The values that are left to a group of numbers. A rank is a position among them, and NaN's is past the end.
struct Scale {
    sort: Sort,
    /// Ascending. An integer is its own key, and floats are numbered in order.
    keys: Vec<Whole>,
}

impl Scale {
    /// Takes up to `count` values from each gap between the marks, as near to zero as they can be.
    fn new(sort: Sort, marks: &BTreeSet<Whole>, count: usize, is_open: bool) -> Self {
        let count = count as i64;
        let mut keys = marks.clone();
        let marks: Vec<Option<&Whole>> = marks.iter().map(Some).collect();
        let fenced = if is_open { [&[None], &marks[..], &[None]].concat() } else { marks };
        for gap in fenced.windows(2) {
            let (first, last) = (gap[0].map(|mark| mark.plus(1)), gap[1].map(|mark| mark.plus(-1)));
            let start = last.as_ref().map_or(Whole::ZERO, |last| last.plus(1 - count).min(Whole::ZERO));
            let start = first.map_or(start.clone(), |first| first.max(start));
            let candidates = (0..count).map(|step| start.plus(step));
            keys.extend(candidates.take_while(|key| last.as_ref().is_none_or(|last| key <= last)));
        }
        Self { sort, keys: keys.into_iter().collect() }
    }

    fn rank(&self, key: Option<&Whole>) -> i64 {
        key.map_or(self.keys.len(), |key| self.keys.binary_search(key).expect("every mark is on the scale")) as i64
    }

    fn ranks_of(&self, terms: &Terms, variable: TermId) -> Interval {
        let past_end = self.rank(None);
        if self.sort == Sort::Float {
            return Interval::new(0, past_end);
        }
        let own = terms.span(variable);
        let rank_or = |end: Option<&Whole>, open| if end.is_some() { self.rank(end) } else { open };
        Interval::new(rank_or(own.least(), 0), rank_or(own.greatest(), past_end - 1))
    }
}

/// The key of a constant, or `None` for NaN. The two zeros share one.
fn key(terms: &Terms, constant: TermId) -> Option<Whole> {
    terms.as_float(constant).map_or_else(|| terms.as_whole(constant), float_key)
}

fn float_key(value: f64) -> Option<Whole> {
    let size = value.abs().to_bits() as i64;
    (!value.is_nan()).then(|| if value < 0.0 { -size } else { size }.into())
}

fn float_at(key: i64) -> f64 {
    f64::from_bits(key.unsigned_abs()).copysign(key as f64)
}

/// Numbers that meet in comparisons and selections.
#[derive(Default)]
struct Group {
    variables: Vec<TermId>,
    marks: BTreeSet<Whole>,
    /// Something needs more of a member than its order.
    is_computed: bool,
}

impl Group {
    /// `None` unless ranks would be much narrower than the numbers.
    fn scale(mut self, terms: &Terms) -> Option<Scale> {
        let sort = terms.sort(*self.variables.first().filter(|_| !self.is_computed)?);
        if sort == Sort::Float {
            self.marks.extend([f64::NEG_INFINITY, f64::INFINITY].into_iter().filter_map(float_key));
            return Some(Scale::new(sort, &self.marks, self.variables.len(), false));
        }
        let spans = || self.variables.iter().map(|&variable| terms.span(variable));
        self.marks.extend(spans().flat_map(|span| [span.least(), span.greatest()]).flatten().cloned());
        let width = spans().map(Interval::signed_bits).try_fold(0, |widest, bits| Some(bits?.max(widest)));
        let scale = Scale::new(sort, &self.marks, self.variables.len(), width.is_none());
        let rank_width = Whole::from(scale.rank(None)).signed_bits();
        width.is_none_or(|width| width >= 2 * rank_width).then_some(scale)
    }
}

/// Whether a term needs only the order of its numeric operands.
fn is_ordinal(term: &Term) -> bool {
    match term {
        Term::FloatTest(test, _) => *test != FloatTest::Negative,
        _ => matches!(term, Term::Var(_) | Term::Ite(..) | Term::Eq(..) | Term::Le(..) | Term::FloatCompare(..)),
    }
}

/// The scale of each number that is to be ranked. Constants belong to no group, so that they link none.
fn find_scales(terms: &Terms, slice: &[TermId]) -> HashMap<TermId, Rc<Scale>> {
    let numbers = |term: TermId| {
        let related = terms.operands(term).into_iter().chain([term]);
        related.filter(|&number| terms.sort(number) != Sort::Bool).partition::<Operands, _>(|&id| terms.is_constant(id))
    };
    let mut leaders = Leaders::default();
    for &term in slice.iter().filter(|&&term| is_ordinal(terms.get(term))) {
        numbers(term).1.windows(2).for_each(|pair| leaders.unite(pair[0], pair[1]));
    }
    let mut groups: HashMap<TermId, Group> = HashMap::new();
    for &term in slice {
        let (constants, members) = numbers(term);
        for member in members {
            let group = groups.entry(leaders.find(member)).or_default();
            group.is_computed |= !is_ordinal(terms.get(term));
            if !group.is_computed {
                group.marks.extend(constants.iter().filter_map(|&constant| key(terms, constant)));
                group.variables.extend(matches!(terms.get(term), Term::Var(_)).then_some(term));
            }
        }
    }
    let scales: HashMap<TermId, Rc<Scale>> =
        groups.into_iter().filter_map(|(leader, group)| Some((leader, Rc::new(group.scale(terms)?)))).collect();
    slice.iter().filter_map(|&term| Some((term, scales.get(&leaders.find(term))?.clone()))).collect()
}

/// Disjoint sets. A term with no entry leads its set.
#[derive(Default)]
struct Leaders(HashMap<TermId, TermId>);

impl Leaders {
    fn find(&mut self, mut term: TermId) -> TermId {
        while let Some(&parent) = self.0.get(&term) {
            let grandparent = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(term, grandparent);
            term = grandparent;
        }
        term
    }

    fn unite(&mut self, a: TermId, b: TermId) {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            self.0.insert(a.max(b), a.min(b));
        }
    }
}

#[cfg(test)]
mod tests {
    use irep::Evaluator;

    use super::*;

    const FLOATS: [f64; 9] = [f64::NEG_INFINITY, -2.0, -0.0, 0.0, 5e-324, 1.0, 1.5, f64::INFINITY, f64::NAN];
    const INTS: [i64; 9] = [i64::MIN, -7, -1, 0, 1, 2, 4, 90, i64::MAX];

    fn value(sort: Sort, position: usize) -> Scalar {
        if sort == Sort::Int { Scalar::Int(INTS[position].into()) } else { Scalar::Float(FLOATS[position]) }
    }

    fn random_condition(terms: &mut Terms, random: &mut fastrand::Rng, variables: [TermId; 2]) -> TermId {
        let sort = terms.sort(variables[0]);
        let mut numbers = variables.to_vec();
        numbers.extend([(); 2].map(|()| terms.scalar(&value(sort, random.usize(..9)))));
        let mut conditions = Vec::new();
        for _ in 0..5 {
            let [a, b, c] = [(); 3].map(|()| numbers[random.usize(..numbers.len())]);
            let relation = random.choice([FloatCompare::Eq, FloatCompare::Lt, FloatCompare::Le]).unwrap();
            let test = random.choice([FloatTest::Nan, FloatTest::Infinite]).unwrap();
            let atom = match sort {
                Sort::Int => terms.int_compare(relation, a, b),
                _ if random.u8(..4) == 0 => terms.float_test(test, a),
                _ => terms.float_compare(relation, a, b),
            };
            numbers.push(terms.ite(atom, b, c));
            conditions.push(if random.bool() { atom } else { terms.not(atom) });
        }
        terms.all(&conditions[2..])
    }

    #[test]
    fn ranks_keep_every_order_and_add_none() {
        let mut ranked_count = 0;
        for seed in 0..1500 {
            let (mut terms, mut random) = (Terms::default(), fastrand::Rng::with_seed(seed));
            let variables = [(); 2].map(|()| match seed % 3 {
                0 => terms.var_float(),
                1 => terms.var_int(Interval::all()),
                _ => terms.var_int(Interval::new(i64::MIN, i64::MAX)),
            });
            let condition = random_condition(&mut terms, &mut random, variables);
            let ranked = Ranked::new(&mut terms, condition);
            if ranked.variables.len() < 2 {
                continue;
            }
            ranked_count += 1;
            let (sort, ranks) = (terms.sort(variables[0]), [ranked.variables[0].1, ranked.variables[1].1]);
            let mut is_satisfiable = false;
            for a in 0..=terms.span(ranks[0]).high_i64() {
                for b in 0..=terms.span(ranks[1]).high_i64() {
                    let model: Model = ranks.into_iter().zip([a, b].map(|rank| Scalar::Int(rank.into()))).collect();
                    let holds = Evaluator::new(&terms, &model).holds(ranked.condition);
                    assert_eq!(Evaluator::new(&terms, &ranked.restore(&terms, model)).holds(condition), holds);
                    is_satisfiable |= holds;
                }
            }
            for pair in 0..81 {
                let model: Model = variables.into_iter().zip([value(sort, pair / 9), value(sort, pair % 9)]).collect();
                assert!(is_satisfiable || !Evaluator::new(&terms, &model).holds(condition), "seed {seed}");
            }
        }
        assert!(ranked_count > 200);
    }
}
