//! The facts that may be invariants of one relation. Each state that is seen rules some of them out.
//!
//! Invariant: whatever is guessed is expressible. A poor guess only costs time, since none is used before it is proved.

use hashbrown::HashSet;
use irep::{Evaluator, Model, Scalar, Sort, Term, TermId, Whole};
use symex::induction::{Part, Relation, Subject};

use super::clues::{Clues, push_new, scalars};
use super::hull::Hull;
use super::logic::{Fact, Logic};
use super::ranges::Ranges;

const MOST_VARIABLES: usize = 12;
const MOST_PARAMETERS: usize = 8;
const MOST_CONSTANTS: usize = 14;
const MOST_STRIKES: u8 = 3;
const MOST_CASES: usize = 24;
/// The most quantities whose products are taken, and the states that are kept to solve for those.
const MOST_FACTORS: usize = 6;
const KEPT_POINTS: usize = 600;
/// An equality with a larger factor is taken for an accident of the states so far.
const LARGEST_FACTOR: u64 = 17;
/// A recursion that halves a number of this many bits nests no deeper than that.
const HALVED_BITS: u64 = 66;
/// A total of products of two inputs grows by fewer bits than this in an iteration, and so still fits a float.
const FASTEST_BITS: u64 = 130;

/// How much is guessed. Each has all that the one before it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Richness {
    Nothing,
    /// Bounds, differences, linear equalities, the program's own tests, and facts about ranges.
    Plain,
    /// The same under each case of the loop, and rates of growth.
    Cases,
    Products,
}

/// What has held in every state that meets a condition.
struct Case {
    condition: TermId,
    is_reached: bool,
    hull: Hull,
    /// For each chain, its first link that has always held.
    links: Vec<usize>,
    /// For each chain, how often a solver has refuted a link.
    strikes: Vec<u8>,
}

/// The values of an int have all differed from its first by multiples of a step.
struct Stride {
    term: TermId,
    first: Option<Whole>,
    step: Whole,
}

#[derive(Default)]
pub(super) struct Guesses {
    /// Ints, after the constant 1. An equality prefers to speak of the earlier ones.
    quantities: Vec<TermId>,
    varies: Vec<bool>,
    /// Conditions, each of which implies the next.
    chains: Vec<Vec<TermId>>,
    strides: Vec<Stride>,
    /// The first is that of all states.
    cases: Vec<Case>,
    points: Vec<Vec<Whole>>,
    /// Pairs of positions in `quantities`, and the hull of their products.
    products: Option<(Vec<[usize; 2]>, Hull)>,
    pub ranges: Ranges,
    /// The variables that these terms need beside the relation's own, ascending.
    pub inputs: Vec<TermId>,
    pub banned: HashSet<Fact>,
    /// Conditions that read better as given here. `{}` stands for the term.
    pub wordings: Vec<(TermId, String, TermId)>,
}

impl Guesses {
    pub fn new(logic: &mut Logic, relation: &Relation, clues: &Clues, richness: Richness) -> Self {
        if richness == Richness::Nothing {
            return Self::default();
        }
        let mut it = Self { quantities: quantities(logic, relation, clues), ..Self::default() };
        it.varies = it.quantities.iter().map(|&quantity| logic.varies(relation, quantity)).collect();
        let limits = limits(&clues.constants);
        it.guess_bounds(logic, relation, &limits);
        it.guess_floats(logic, relation);
        it.guess_strides(logic, relation, clues);
        it.chains.extend(clues.tests.iter().flat_map(|&test| chains_around(logic, test)));
        if let Subject::Calls { room } = relation.subject {
            it.guess_depths(logic, relation, room);
        }
        let mut conditions = vec![TermId::TRUE];
        if richness >= Richness::Cases {
            it.guess_rates(logic, relation, clues, &limits);
            conditions.extend(cases(logic, relation, clues));
        }
        let mut seen = HashSet::new();
        it.chains.retain(|chain| seen.insert(chain.clone()));
        let (hull, links) = (Hull::new(it.quantities.len()), vec![0; it.chains.len()]);
        let case = |&condition| Case {
            condition,
            is_reached: false,
            hull: hull.clone(),
            links: links.clone(),
            strikes: vec![0; links.len()],
        };
        it.cases = conditions.iter().map(case).collect();
        it.ranges = Ranges::new(logic, relation, clues, &it.quantities, &conditions, richness);
        let strides = it.strides.iter().map(|stride| stride.term).collect();
        let all = [it.quantities.clone(), strides, it.chains.concat(), conditions, it.ranges.ends()].concat();
        it.inputs = logic.closure(&all).into_iter().filter(|&term| logic.is_variable(term)).collect();
        it
    }

    fn changing(&self) -> Vec<TermId> {
        self.quantities.iter().zip(&self.varies).filter(|it| *it.1).map(|it| *it.0).collect()
    }

    fn guess_bounds(&mut self, logic: &mut Logic, relation: &Relation, limits: &[Whole]) {
        let is_int = |term: &TermId| logic.terms.sort(*term) == Sort::Int;
        let details: Vec<_> = relation.details.iter().copied().filter(is_int).take(64).collect();
        for variable in self.changing().into_iter().chain(details) {
            self.chains.push(limits.iter().map(|limit| logic.terms.at_most(variable, limit)).collect());
            self.chains.push(limits.iter().rev().map(|limit| logic.terms.at_least(variable, limit)).collect());
        }
        for (position, &a) in self.quantities.iter().enumerate().skip(1) {
            for (other, &b) in self.quantities.iter().enumerate().take(position).skip(1) {
                if self.varies[position] || self.varies[other] {
                    self.chains.extend([order(logic, a, b), order(logic, b, a)]);
                }
            }
        }
        let flags = scalars(&relation.variables).filter(|&it| logic.terms.sort(it) == Sort::Bool);
        self.chains.extend(flags.flat_map(|flag| [vec![flag], vec![logic.terms.not(flag)]]));
    }

    fn guess_floats(&mut self, logic: &mut Logic, relation: &Relation) {
        let named: Vec<_> = relation.names.iter().map(|it| it.1).collect();
        let mut floats = vec![logic.terms.float(0.0), logic.terms.float(1.0)];
        for term in scalars(&relation.variables).chain(scalars(&named)) {
            if logic.terms.sort(term) == Sort::Float
                && logic.is_expressible(relation, term)
                && floats.len() < MOST_VARIABLES
            {
                push_new(&mut floats, term);
            }
        }
        for &variable in floats.iter().filter(|&&it| relation.variables.contains(&Part::Scalar(it))) {
            let terms = &mut *logic.terms;
            let is_nan = terms.float_is_nan(variable);
            self.chains.push(vec![terms.float_is_finite(variable), terms.not(is_nan)]);
            for &other in floats.iter().filter(|&&it| it != variable) {
                let pairs = [(variable, other), (other, variable)];
                self.chains.extend(pairs.map(|(a, b)| vec![terms.float_lt(a, b), terms.float_le(a, b)]));
            }
        }
    }

    fn guess_strides(&mut self, logic: &mut Logic, relation: &Relation, clues: &Clues) {
        for variable in self.changing() {
            let mut terms = vec![variable];
            if let Some(start) = start_of(logic, relation, clues, variable).filter(|&it| !logic.terms.is_constant(it)) {
                terms.push(logic.terms.sub(variable, start));
            }
            self.strides.extend(terms.into_iter().map(|term| Stride { term, first: None, step: Whole::ZERO }));
        }
    }

    /// That a variable moves by at most, or at least, so much in each iteration.
    fn guess_rates(&mut self, logic: &mut Logic, relation: &Relation, clues: &Clues, limits: &[Whole]) {
        let count = count_of(relation);
        let is_vast = |term: TermId| match logic.terms.get(term) {
            Term::IntToFloat(_) | Term::IntRatio(..) => true,
            _ => logic.terms.as_whole(term).is_some_and(|it| it.bits() > FASTEST_BITS),
        };
        let may_overflow = logic.closure(&clues.goals).into_iter().any(is_vast);
        for variable in self.changing().into_iter().filter(|&it| it != count) {
            let Some(start) = start_of(logic, relation, clues, variable) else { continue };
            let terms = &mut *logic.terms;
            let moved = terms.sub(variable, start);
            let paces: Vec<_> = limits.iter().map(|rate| terms.scale(count, rate)).collect();
            self.chains.push(paces.iter().map(|&pace| terms.le(moved, pace)).collect());
            self.chains.push(paces.iter().rev().map(|&pace| terms.le(pace, moved)).collect());
            if may_overflow {
                let most = terms.scale(count, &Whole::power_of_two(FASTEST_BITS));
                let least = terms.neg(most);
                self.chains.extend([vec![terms.le(moved, most)], vec![terms.le(least, moved)]]);
            }
        }
    }

    /// That each nested call lowers a measure, or halves it.
    fn guess_depths(&mut self, logic: &mut Logic, relation: &Relation, room: u32) {
        let (count, terms) = (count_of(relation), &mut *logic.terms);
        let mut measures: Vec<_> = self.changing().into_iter().filter(|&it| it != count).collect();
        for a in measures.clone() {
            for &b in self.quantities.iter().skip(1).filter(|&&b| b != a && b != count).take(MOST_FACTORS) {
                measures.extend(
                    [terms.sub(a, b), terms.sub(b, a)]
                        .into_iter()
                        .filter(|it| !measures.contains(it))
                        .collect::<Vec<_>>(),
                );
            }
        }
        for measure in measures {
            let total = terms.add(measure, count);
            self.chains.push([-2, -1, 0].map(|slack| terms.at_most(total, &(i64::from(room) + slack).into())).into());
            if terms.variables(&[measure]).iter().any(|it| it.index() < relation.first_term) {
                continue;
            }
            let mut parts = vec![terms.at_most(count, &(HALVED_BITS as i64 + 2).into())];
            for depth in 0..=HALVED_BITS + 2 {
                let most = HALVED_BITS
                    .checked_sub(depth)
                    .map_or((HALVED_BITS as i64 + 1 - depth as i64).into(), Whole::power_of_two);
                let (is_deep, is_small) =
                    (terms.at_least(count, &(depth as i64).into()), terms.at_most(measure, &most));
                parts.push(terms.implies(is_deep, is_small));
            }
            let halves = terms.all(&parts);
            self.chains.push(vec![halves]);
            self.wordings.push((halves, format!("{{}} <= 2 ** ({HALVED_BITS} - depth)"), measure));
        }
    }

    /// Starts to look for equalities among products, from the states so far.
    pub fn guess_products(&mut self) {
        let Some(all) = self.cases.first() else { return };
        let mut free: Vec<_> = (1..self.quantities.len()).filter(|&column| !all.hull.determines(column)).collect();
        free.sort_by_key(|&column| !self.varies[column]);
        free.truncate(MOST_FACTORS);
        free.sort_unstable();
        free.insert(0, 0);
        let pairs: Vec<_> = (0..free.len())
            .flat_map(|a| (a..free.len()).map(move |b| [a, b]))
            .map(|it| it.map(|at| free[at]))
            .collect();
        let mut hull = Hull::new(pairs.len());
        self.points.iter().for_each(|point| hull.add(&multiplied(&pairs, point)));
        let is_square =
            |row: &Vec<Whole>| row.iter().zip(&pairs).any(|(factor, pair)| !factor.is_zero() && pair[0] > 0);
        let is_telling = self.points.len() > pairs.len() && hull.rows().iter().any(is_square);
        self.products = is_telling.then_some((pairs, hull));
    }

    pub fn has_products(&self) -> bool {
        self.products.is_some()
    }

    /// Drops what does not hold in a state. The model has a value for each of `inputs`.
    ///
    /// A solver's state tends to refute just one link, so a chain that keeps costing a query is given up.
    pub fn observe(&mut self, logic: &Logic, state: &Model, is_solved: bool) {
        let mut evaluator = Evaluator::new(logic.terms, state);
        let point: Vec<_> = self.quantities.iter().map(|&it| whole(evaluator.eval(it))).collect();
        for case in &mut self.cases {
            if evaluator.holds(case.condition) {
                case.is_reached = true;
                case.hull.add(&point);
                for ((link, strikes), chain) in case.links.iter_mut().zip(&mut case.strikes).zip(&self.chains) {
                    let broken = chain[*link..].iter().take_while(|&&it| !evaluator.holds(it)).count();
                    *strikes += u8::from(is_solved && broken > 0);
                    *link = if *strikes > MOST_STRIKES { chain.len() } else { *link + broken };
                }
            }
        }
        for Stride { term, first, step } in &mut self.strides {
            let value = whole(evaluator.eval(*term));
            *step = step.gcd(&(&value - &*first.get_or_insert_with(|| value.clone())));
        }
        if let Some((pairs, hull)) = &mut self.products {
            hull.add(&multiplied(pairs, &point));
        }
        self.ranges.observe_ends(&mut evaluator);
        self.points.extend((self.points.len() < KEPT_POINTS).then_some(point));
    }

    /// What has not been ruled out, less some that the rest implies.
    pub fn facts(&self, logic: &mut Logic) -> Vec<Fact> {
        let Some(all) = self.cases.first() else { return Vec::new() };
        let mut facts = Vec::new();
        for (position, case) in self.cases.iter().enumerate().take(if all.is_reached { usize::MAX } else { 1 }) {
            let mut bodies = vec![TermId::FALSE];
            if case.is_reached {
                let is_news = |row: &&Vec<Whole>| position == 0 || !all.hull.rows().contains(row);
                let rows = case.hull.rows().iter().filter(is_news);
                let rows = rows
                    .filter(|row| row.iter().zip(&self.varies).any(|(factor, varies)| *varies && !factor.is_zero()));
                bodies = rows.filter_map(|row| equality(logic, row, &self.quantities)).collect();
                let links = case.links.iter().zip(&all.links).zip(&self.chains);
                let links = links.filter(|((own, general), _)| position == 0 || own < general);
                bodies.extend(links.filter_map(|((&own, _), chain)| chain.get(own)));
            }
            facts.extend(bodies.into_iter().map(|body| Fact::plain(case.condition, body)));
        }
        for Stride { term, first, step } in &self.strides {
            if let Some(first) = first.as_ref().filter(|_| *step > Whole::ONE && step.bits() <= LARGEST_FACTOR) {
                let [step, rest] = [step, &first.floor_mod(step)].map(|number| logic.terms.whole(number));
                let remainder = logic.terms.floor_mod(*term, step);
                facts.push(Fact::plain(TermId::TRUE, logic.terms.eq(remainder, rest)));
            }
        }
        if let Some((pairs, hull)) = &self.products {
            let products: Vec<_> =
                pairs.iter().map(|&[a, b]| logic.terms.mul(self.quantities[a], self.quantities[b])).collect();
            let varies = |row: &&Vec<Whole>| {
                row.iter().zip(pairs).any(|(factor, pair)| !factor.is_zero() && pair.iter().any(|&it| self.varies[it]))
            };
            let equalities = hull.rows().iter().filter(varies).filter_map(|row| equality(logic, row, &products));
            facts.extend(equalities.map(|body| Fact::plain(TermId::TRUE, body)));
        }
        let mut seen = HashSet::new();
        facts
            .retain(|fact| !self.banned.contains(fact) && logic.condition(*fact) != TermId::TRUE && seen.insert(*fact));
        facts.extend(self.ranges.facts(&self.banned).into_iter().filter(|_| all.is_reached));
        facts
    }

    /// Each variable that the earlier quantities determine in every state so far, with its value.
    pub fn definitions(&self, logic: &mut Logic) -> Vec<(TermId, TermId)> {
        let rows = self.cases.first().filter(|all| all.is_reached).map_or(&[][..], |all| all.hull.rows());
        let define = |row: &Vec<Whole>| {
            let own = row.iter().rposition(|it| !it.is_zero()).filter(|&own| row[own].abs() == Whole::ONE)?;
            let rest = sum(logic, &row[..own], &self.quantities);
            Some((self.quantities[own], logic.terms.scale(rest, &-&row[own])))
        };
        rows.iter().filter_map(define).collect()
    }
}

pub(super) fn whole(value: Scalar) -> Whole {
    let Scalar::Int(number) = value else { unreachable!("the term is an int") };
    number.into()
}

pub(super) fn count_of(relation: &Relation) -> TermId {
    scalars(&relation.variables).next().expect("a relation counts")
}

fn start_of(logic: &Logic, relation: &Relation, clues: &Clues, variable: TermId) -> Option<TermId> {
    match clues.starts.iter().find(|it| it.0 == Part::Scalar(variable))? {
        &(_, Part::Scalar(start)) if logic.is_expressible(relation, start) => Some(start),
        _ => None,
    }
}

fn multiplied(pairs: &[[usize; 2]], point: &[Whole]) -> Vec<Whole> {
    pairs.iter().map(|&[a, b]| &point[a] * &point[b]).collect()
}

fn sum(logic: &mut Logic, factors: &[Whole], parts: &[TermId]) -> TermId {
    let zero = logic.terms.int(0);
    factors.iter().zip(parts).fold(zero, |sum, (factor, &part)| {
        let multiple = logic.terms.scale(part, factor);
        logic.terms.add(sum, multiple)
    })
}

fn equality(logic: &mut Logic, row: &[Whole], parts: &[TermId]) -> Option<TermId> {
    let total = row[1..].iter().all(|factor| factor.bits() <= LARGEST_FACTOR).then(|| sum(logic, row, parts))?;
    Some(logic.terms.is_zero(total))
}

/// The constant 1, and then the ints to relate, in the order in which a reader would prefer to see them.
fn quantities(logic: &mut Logic, relation: &Relation, clues: &Clues) -> Vec<TermId> {
    let is_int = |term: &TermId| logic.terms.sort(*term) == Sort::Int && !logic.terms.is_constant(*term);
    let variables = scalars(&relation.variables).filter(is_int).filter(|it| !relation.details.contains(it));
    let mut all: Vec<_> = variables.take(MOST_VARIABLES).collect();
    let named: Vec<_> = relation.names.iter().map(|it| it.1).collect();
    let is_old = |term: &TermId| term.index() < relation.first_term;
    let mut parameters = Vec::new();
    for term in clues.parameters.iter().copied().chain(scalars(&named)).filter(is_int).filter(is_old) {
        push_new(&mut parameters, term);
    }
    all.extend(parameters.into_iter().take(MOST_PARAMETERS));
    let rank = |term: &TermId| match relation.names.iter().find(|it| it.1 == Part::Scalar(*term)) {
        Some((name, _)) if *term == count_of(relation) || name.starts_with("loop_entry(") => 2,
        Some(_) => u8::from(!is_old(term)),
        None => 3 + u8::from(!is_old(term)),
    };
    all.sort_by_key(rank);
    all.extend(&clues.sums);
    all.insert(0, logic.terms.int(1));
    all
}

/// The constants at which a bound may stop, ascending.
fn limits(constants: &[Whole]) -> Vec<Whole> {
    let near = constants.iter().take(MOST_CONSTANTS).flat_map(|it| [it.plus(-1), it.clone(), it.plus(1)]);
    let mut limits: Vec<_> = near.chain([-1, 0, 1, 2].map(Whole::from)).collect();
    limits.sort_unstable();
    limits.dedup();
    limits
}

/// That one int is below another, or at most one above it.
pub(super) fn order(logic: &mut Logic, a: TermId, b: TermId) -> Vec<TermId> {
    let link = |slack: i64| {
        let limit = logic.terms.offset(b, &slack.into());
        logic.terms.le(a, limit)
    };
    [-1, 0, 1].map(link).into()
}

/// A test, its negation, and their near misses.
pub(super) fn chains_around(logic: &mut Logic, test: TermId) -> Vec<Vec<TermId>> {
    let exact = vec![vec![test], vec![logic.terms.not(test)]];
    match *logic.terms.get(test) {
        Term::Le(a, b) => vec![order(logic, a, b), order(logic, b, a)],
        Term::Eq(a, b) if logic.terms.sort(a) == Sort::Int => {
            [exact, vec![order(logic, a, b), order(logic, b, a)]].concat()
        }
        _ => exact,
    }
}

/// Conditions under which more may hold than in general.
fn cases(logic: &mut Logic, relation: &Relation, clues: &Clues) -> Vec<TermId> {
    let flags = scalars(&relation.variables).filter(|&it| logic.terms.sort(it) == Sort::Bool);
    let mut tests: Vec<_> = flags.collect();
    let count = count_of(relation);
    let first = logic.terms.span(count).nearest(&Whole::ZERO);
    tests.push(logic.terms.at_most(count, &first));
    tests.extend(clues.branches.iter().rev().chain(&clues.tests).filter(|&&test| logic.reads_in(&[test]).is_empty()));
    let mut cases = Vec::new();
    for test in tests.into_iter().filter(|&test| !logic.terms.is_constant(test)) {
        [test, logic.terms.not(test)].into_iter().for_each(|case| push_new(&mut cases, case));
    }
    cases.truncate(MOST_CASES);
    // The last arm of an `elif` chain over a state is in no test.
    for variable in scalars(&relation.variables).filter(|&it| logic.terms.sort(it) == Sort::Int).collect::<Vec<_>>() {
        let compared = |test: &TermId| match *logic.terms.get(*test) {
            Term::Eq(left, right) if left == variable => logic.terms.as_whole(right),
            _ => None,
        };
        if let Some(greatest) = clues.branches.iter().filter_map(compared).max() {
            push_new(&mut cases, logic.terms.at_least(variable, &greatest.plus(1)));
        }
    }
    cases
}
