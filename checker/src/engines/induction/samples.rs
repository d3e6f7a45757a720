//! Runs the cut loops on small random inputs, by evaluating their terms. Most guesses die here, and cost no query.

use std::ops::Range;

use hashbrown::HashMap;
use irep::{Evaluator, Model, Scalar, Sort, TermId, Whole};
use symex::induction::{Array, ArrayId, Claim, Part, Subject};

use super::clues::scalars;
use super::guesses::{Guesses, whole};
use super::logic::Logic;

/// The indices at which an array that a loop changes is followed.
const WINDOW: Range<i64> = -1..15;
/// How far from 0 the ints of each run are. A run on large ones would be long, so it is only begun.
const SPREADS: [i64; 9] = [3, 8, LARGE, 5, 12, 1000 * LARGE, 8, 40, LARGE];
const LARGE: i64 = 300;
const LONGEST_INPUT: i64 = 7;
/// Limits on the runs, on the iterations of one loop, and on all iterations.
const MOST_RUNS: u32 = 400;
const MOST_LAPS: u32 = 80;
const ALL_LAPS: u32 = 900;
/// Each of the first iterations is observed, and then one in so many.
const FIRST_LAPS: u32 = 12;
const SPARSELY: u32 = 5;

struct Loop {
    relation: usize,
    entry: Claim,
    step: Option<Claim>,
    /// The position in `Sampler::variables` after the last that an iteration sets.
    end: usize,
}

struct Sampler<'s> {
    logic: &'s Logic<'s>,
    guesses: &'s mut [Guesses],
    /// Those that no relation has, ascending.
    variables: Vec<TermId>,
    /// By their premises.
    loops: &'s HashMap<TermId, Loop>,
    /// For each relation, the reads of its predicates.
    reads: Vec<Vec<TermId>>,
    constants: &'s [Whole],
    chance: fastrand::Rng,
    /// How far from 0 the ints of this run are.
    spread: i64,
    /// What all the items of this run are near, so that it gets past a loop that checks each.
    favourite: Option<Whole>,
    state: Model,
    items: HashMap<(ArrayId, i64), Scalar>,
    /// The arrays that have the items of an earlier iteration.
    carried: Vec<ArrayId>,
    laps: u32,
}

/// The run has left what is followed.
struct Lost;

pub(super) fn sample(logic: &Logic, guesses: &mut [Guesses], constants: &[Whole]) {
    let system = &logic.system;
    let terms_of = |claim: &Claim| {
        let mut all = vec![claim.guard];
        claim.values.iter().for_each(|&value| add_terms(logic, value, &mut all));
        all
    };
    let claims = system.duties.iter().chain(&system.premises).flat_map(terms_of);
    let roots: Vec<_> =
        claims.chain(guesses.iter().flat_map(|it| [it.inputs.clone(), it.ranges.predicates()].concat())).collect();
    let is_own = |term: TermId| system.relations.iter().any(|it| it.variables.contains(&Part::Scalar(term)));
    let is_set = |term: &TermId| logic.is_variable(*term) && *term < logic.index && !is_own(*term);
    let variables: Vec<_> = logic.closure(&roots).into_iter().filter(is_set).collect();
    let mut loops = HashMap::new();
    for premise in &system.premises {
        let duty =
            |is_entry| system.duties.iter().find(|it| it.relation == premise.relation && it.is_entry == is_entry);
        if let (Subject::Loop | Subject::InnerLoop, Some(entry)) =
            (system.relations[premise.relation].subject, duty(true))
        {
            let last = [Some(premise), duty(false)].into_iter().flatten().flat_map(terms_of).max();
            let end = variables.partition_point(|&it| Some(it) <= last);
            loops.insert(
                premise.guard,
                Loop { relation: premise.relation, entry: entry.clone(), step: duty(false).cloned(), end },
            );
        }
    }
    let reads_of = |it: &Guesses| {
        logic.closure(&it.ranges.predicates()).into_iter().filter(|&it| logic.read(it).is_some()).collect()
    };
    let (reads, chance) = (guesses.iter().map(reads_of).collect(), fastrand::Rng::with_seed(1));
    let (state, items, carried) = Default::default();
    let mut sampler = Sampler {
        logic,
        guesses,
        variables,
        loops: &loops,
        reads,
        constants,
        chance,
        spread: 0,
        favourite: None,
        state,
        items,
        carried,
        laps: 0,
    };
    for run in 0..if loops.is_empty() { 0 } else { MOST_RUNS } {
        sampler.spread = SPREADS[run as usize % SPREADS.len()];
        sampler.favourite = sampler.chance.choice(constants).filter(|_| run % 4 == 1).cloned();
        (sampler.state, sampler.items, sampler.carried) = Default::default();
        sampler.assign(0..sampler.variables.len()).ok();
        if sampler.laps > ALL_LAPS {
            break;
        }
    }
}

fn add_terms(logic: &Logic, part: Part, all: &mut Vec<TermId>) {
    let (mut pending, mut seen) = (vec![part], hashbrown::HashSet::new());
    while let Some(part) = pending.pop() {
        match part {
            Part::Scalar(term) => all.push(term),
            Part::Array(array) if seen.insert(array) => pending.extend(match *logic.system.arrays.get(array) {
                Array::Free { .. } => Vec::new(),
                Array::Listed(ref items) => items.iter().copied().map(Part::Scalar).collect(),
                Array::Store(before, at, item) => vec![Part::Array(before), Part::Scalar(at), Part::Scalar(item)],
                Array::Window(whole, start, _) => vec![Part::Array(whole), Part::Scalar(start)],
                Array::Choice(term, a, b) | Array::Joined(a, term, b) => {
                    vec![Part::Array(a), Part::Array(b), Part::Scalar(term)]
                }
            }),
            Part::Array(_) => {}
        }
    }
}

impl Sampler<'_> {
    fn eval(&self, term: TermId) -> Scalar {
        Evaluator::new(self.logic.terms, &self.state).eval(term)
    }

    fn holds(&self, condition: TermId) -> bool {
        self.eval(condition) == Scalar::Bool(true)
    }

    fn number(&self, term: TermId) -> i64 {
        whole(self.eval(term)).saturating_i64()
    }

    /// Gives values to the variables at some positions, and runs the loops among them.
    fn assign(&mut self, mut positions: Range<usize>) -> Result<(), Lost> {
        let (logic, loops) = (self.logic, self.loops);
        while let Some(position) = positions.next() {
            let variable = self.variables[position];
            if let Some(it) = loops.get(&variable) {
                let has_left = self.run_loop(variable, it, position + 1)?;
                self.state.set(variable, Scalar::Bool(has_left));
                positions.start = positions.start.max(it.end);
            } else if logic.read(variable).is_some() {
                self.set_read(variable)?;
            } else {
                let is_premise = logic.system.premises.iter().any(|premise| premise.guard == variable);
                let value = match logic.terms.sort(variable) {
                    _ if is_premise => Scalar::Bool(false),
                    Sort::Int if logic.system.lengths.contains(&variable) => {
                        Scalar::Int(self.chance.i64(0..=LONGEST_INPUT).into())
                    }
                    sort => self.random(sort, (sort == Sort::Int).then(|| logic.terms.span(variable))),
                };
                self.state.set(variable, value);
            }
        }
        Ok(())
    }

    fn run_loop(&mut self, premise: TermId, it: &Loop, start: usize) -> Result<bool, Lost> {
        let own = &self.logic.system.relations[it.relation].variables;
        let mut claim = Some(&it.entry).filter(|entry| self.holds(entry.guard));
        let is_entered = claim.is_some();
        for lap in 0..if self.spread < LARGE { MOST_LAPS } else { 2 } {
            let Some(reached) = claim else { return Ok(is_entered) };
            self.enter(own, &reached.values)?;
            self.state.set(premise, Scalar::Bool(true));
            self.laps += 1;
            self.assign(start..it.end)?;
            claim = it.step.as_ref().filter(|step| self.holds(step.guard) && self.laps < 2 * ALL_LAPS);
            if lap < FIRST_LAPS || lap % SPARSELY == 0 || claim.is_none() {
                self.observe(it.relation)?;
            }
            if self.laps >= 2 * ALL_LAPS {
                break;
            }
        }
        Err(Lost)
    }

    fn enter(&mut self, variables: &[Part], values: &[Part]) -> Result<(), Lost> {
        let (mut numbers, mut items) = (Vec::new(), Vec::new());
        for pair in variables.iter().zip(values) {
            if let (&Part::Array(variable), &Part::Array(value)) = pair {
                // An item that is out of reach matters only if it is read.
                items.extend(WINDOW.map(|index| ((variable, index), self.item(value, index).ok())));
            }
        }
        let mut evaluator = Evaluator::new(self.logic.terms, &self.state);
        for (variable, value) in scalars(variables).zip(scalars(values)).filter(|it| self.logic.is_variable(it.0)) {
            numbers.push((variable, evaluator.eval(value)));
        }
        for (variable, value) in numbers {
            if matches!(&value, Scalar::Int(number) if number.bits() > 256 || !self.logic.terms.span(variable).holds(&number.into()))
            {
                return Err(Lost);
            }
            self.state.set(variable, value);
        }
        for (place, item) in items {
            super::clues::push_new(&mut self.carried, place.0);
            match item {
                Some(item) => self.items.insert(place, item),
                None => self.items.remove(&place),
            };
        }
        Ok(())
    }

    fn observe(&mut self, relation: usize) -> Result<(), Lost> {
        let logic = self.logic;
        for input in self.guesses[relation].inputs.clone().into_iter().filter(|&it| logic.read(it).is_some()) {
            self.set_read(input)?;
        }
        self.guesses[relation].observe(logic, &self.state, false);
        for index in
            WINDOW.take(if self.guesses[relation].ranges.chains.is_empty() { 0 } else { LONGEST_INPUT as usize + 4 })
        {
            self.state.set(logic.index, Scalar::Int(index.into()));
            if self.reads[relation].clone().into_iter().try_for_each(|read| self.set_read(read)).is_ok() {
                self.guesses[relation].ranges.observe_item(index, &mut Evaluator::new(logic.terms, &self.state));
            }
        }
        Ok(())
    }

    fn set_read(&mut self, read: TermId) -> Result<(), Lost> {
        let (array, index) = self.logic.read(read).expect("the variable is a read");
        let item = self.item(array, self.number(index))?;
        if matches!(&item, Scalar::Int(number) if !self.logic.terms.span(read).holds(&number.into())) {
            return Err(Lost);
        }
        self.state.set(read, item);
        Ok(())
    }

    fn item(&mut self, array: ArrayId, index: i64) -> Result<Scalar, Lost> {
        let logic = self.logic;
        if let Some(summand) = logic.summand_of(array) {
            return self.sum(summand, index);
        }
        match *logic.system.arrays.get(array) {
            Array::Free { sort, ref range, .. } => match self.items.get(&(array, index)) {
                Some(known) => Ok(known.clone()),
                None if self.carried.contains(&array) => Err(Lost),
                None => {
                    let item = match self.favourite.as_ref().filter(|_| sort == Sort::Int) {
                        Some(near) => Scalar::Int(range.nearest(&near.plus(self.chance.i64(0..3))).to_big()),
                        None => self.random(sort, Some(range)),
                    };
                    self.items.insert((array, index), item.clone());
                    Ok(item)
                }
            },
            Array::Listed(ref items) => {
                let inside = usize::try_from(index).ok().and_then(|index| items.get(index));
                Ok(self.eval(*inside.or(items.last()).expect("an array has an item")))
            }
            Array::Store(_, at, item) if self.number(at) == index => Ok(self.eval(item)),
            Array::Store(before, ..) => self.item(before, index),
            Array::Choice(selector, yes, no) => self.item(if self.holds(selector) { yes } else { no }, index),
            Array::Window(whole, start, step) => {
                self.item(whole, self.number(start).saturating_add(index.saturating_mul(step)))
            }
            Array::Joined(first, length, _) if index < self.number(length) => self.item(first, index),
            Array::Joined(_, length, second) => self.item(second, index.saturating_sub(self.number(length))),
        }
    }

    fn sum(&mut self, summand: TermId, end: i64) -> Result<Scalar, Lost> {
        if !(0..=i64::from(MOST_LAPS)).contains(&end) {
            return Err(Lost);
        }
        let (logic, mut total) = (self.logic, Whole::ZERO);
        let reads: Vec<_> =
            logic.closure(&[summand]).into_iter().filter(|&it| it > logic.index && logic.read(it).is_some()).collect();
        for index in 0..end {
            self.state.set(logic.index, Scalar::Int(index.into()));
            reads.iter().try_for_each(|&read| self.set_read(read))?;
            total = &total + &whole(self.eval(summand));
        }
        Ok(Scalar::Int(total.to_big()))
    }

    fn random(&mut self, sort: Sort, range: Option<&irep::Interval>) -> Scalar {
        let low = if self.chance.u8(..5) <= u8::from(self.spread >= LARGE) { -self.spread } else { 0 };
        let mut number = Whole::from(self.chance.i64(low..=self.spread));
        // A character says little unless it is one that the program looks for.
        let is_character = range.is_some_and(|it| it.low_i64() == 0 && matches!(it.high_i64(), 0xff | 0x10_ffff));
        if !self.constants.is_empty() && self.chance.u8(..8) < if is_character { 5 } else { 1 } {
            number = self.constants[self.chance.usize(..self.constants.len())]
                .plus([0, 0, 0, 1, -1][self.chance.usize(..5)]);
        }
        match sort {
            Sort::Bool => Scalar::Bool(self.chance.u8(..4) > 0),
            Sort::Int => Scalar::Int(range.map_or(number.clone(), |range| range.nearest(&number)).to_big()),
            Sort::Float => Scalar::Float(number.to_f64() / 2.0),
        }
    }
}
