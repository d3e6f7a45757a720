//! Reads the run's conditions for what an invariant may need to say.

use hashbrown::HashSet;
use irep::{Sort, Term, TermId, Whole};
use symex::induction::{Array, Claim, Part, Relation};

use super::logic::{Logic, Substitution};

const MOST_TESTS: usize = 60;
const MOST_PREDICATES: usize = 40;
/// The most terms of a clue, beyond those that are older than the loop.
const LARGEST: usize = 60;

/// What the program says about one relation. Each term is expressible.
#[derive(Default)]
pub(super) struct Clues {
    /// Conditions on its variables, each of which the program tests or is like one that it tests.
    pub tests: Vec<TermId>,
    /// Those of them that the loop itself decides by.
    pub branches: Vec<TermId>,
    /// Conditions on `index`.
    pub predicates: Vec<TermId>,
    /// Ints that do not change, and that the loop starts from or computes with.
    pub parameters: Vec<TermId>,
    /// Running sums, each up to one of its variables.
    pub sums: Vec<TermId>,
    /// The conditions under which the proof fails.
    pub goals: Vec<TermId>,
    pub constants: Vec<Whole>,
    /// Each variable with what it starts from.
    pub starts: Vec<(Part, Part)>,
}

pub(super) fn push_new<T: PartialEq>(all: &mut Vec<T>, item: T) {
    if !all.contains(&item) {
        all.push(item);
    }
}

pub(super) fn scalars(parts: &[Part]) -> impl Iterator<Item = TermId> {
    parts.iter().filter_map(|part| if let Part::Scalar(term) = part { Some(*term) } else { None })
}

impl Logic<'_> {
    /// The clues of each relation. `goals` are the conditions under which the proof fails.
    pub fn clues(&mut self, goals: &[TermId]) -> Vec<Clues> {
        // A loop's own premise would make all that follows the loop inexpressible.
        let mut granted = Substitution::of(self.system.premises.iter().map(|premise| (premise.guard, TermId::TRUE)));
        let duties = self.system.duties.clone();
        let mut wanted: Vec<_> = goals.iter().rev().map(|&goal| self.apply(&mut granted, goal)).collect();
        let steps: Vec<Vec<_>> = (duties.iter())
            .map(|duty| {
                [duty.guard].into_iter().chain(scalars(&duty.values)).map(|it| self.apply(&mut granted, it)).collect()
            })
            .collect();
        let mut all = Vec::new();
        for (number, relation) in self.system.relations.clone().iter().enumerate().rev() {
            let own = || duties.iter().zip(&steps).filter(|(duty, _)| duty.relation == number);
            let entry = own().map(|(duty, _)| duty).find(|duty| duty.is_entry);
            let step: Vec<_> = own().filter(|(duty, _)| !duty.is_entry).flat_map(|(_, terms)| terms.clone()).collect();
            let clues = self.clues_of(relation, entry, &step, &wanted, &steps.concat());
            // What a loop needs on entry is what the code before it must give.
            if let Some(mut entering) = entry.map(|entry| self.substitution_for(entry)) {
                for &test in clues.tests.iter().chain(&clues.predicates) {
                    let needed = self.apply(&mut entering, test);
                    wanted.push(self.apply(&mut granted, needed));
                }
            }
            all.push(Clues { goals: goals.to_vec(), ..clues });
        }
        all.reverse();
        let mut loops = duties;
        loops.retain(|duty| !duty.is_entry);
        for value in loops.iter_mut().flat_map(|duty| &mut duty.values) {
            if let Part::Scalar(term) = value {
                *term = self.apply(&mut granted, *term);
            }
        }
        self.share_sums(&loops, &mut all);
        all
    }

    fn clues_of(
        &mut self,
        relation: &Relation,
        entry: Option<&Claim>,
        step: &[TermId],
        wanted: &[TermId],
        others: &[TermId],
    ) -> Clues {
        let mut clues = Clues::default();
        clues
            .starts
            .extend(entry.iter().flat_map(|it| relation.variables.iter().copied().zip(it.values.iter().copied())));
        let own = self.tests_in(relation, step);
        clues.branches = own.iter().copied().filter(|&test| self.is_clue(relation, test)).collect();
        let mut tests = self.tests_in(relation, wanted);
        own.iter().chain(&self.tests_in(relation, others)).for_each(|&test| push_new(&mut tests, test));
        clues.tests = tests.iter().copied().filter(|&test| self.is_clue(relation, test)).take(MOST_TESTS).collect();
        self.add_numbers(relation, step, &mut clues);
        self.add_partial_results(relation, &mut clues);

        // That each earlier iteration went on, and that each item passes what is asserted of one.
        let mut compounds = step.first().map(|&guard| self.terms.conjuncts(guard)).unwrap_or_default();
        for &goal in wanted {
            let mut parts = self.terms.conjuncts(goal);
            parts.retain(|&part| self.reads_in(&[part]).iter().any(|read| !self.is_expressible(relation, read.1)));
            let last = parts.len().saturating_sub(3);
            compounds.extend((last..parts.len()).map(|first| self.terms.all(&parts[first..])));
        }
        compounds.retain(|it| it.index() >= relation.first_term);
        let passed = step.first().map_or(0, |&guard| {
            self.terms.conjuncts(guard).iter().filter(|it| it.index() >= relation.first_term).count()
        });
        for (position, test) in compounds.into_iter().chain(tests).enumerate() {
            for general in self.generalisations(relation, test, position < passed) {
                if self.is_expressible(relation, general)
                    && self.mentions(general, self.index)
                    && self.is_small(relation, general)
                {
                    push_new(&mut clues.predicates, self.terms.literal(general).0);
                }
            }
        }
        clues.predicates.truncate(MOST_PREDICATES);
        clues
    }

    /// The comparisons within some terms that are no older than the relation, the latest first.
    fn tests_in(&self, relation: &Relation, roots: &[TermId]) -> Vec<TermId> {
        let is_test = |term: &TermId| match *self.terms.get(*term) {
            Term::Le(..) | Term::Eq(..) | Term::Member(..) | Term::FloatCompare(..) | Term::FloatTest(..) => true,
            Term::Var(_) => self.terms.sort(*term) == Sort::Bool,
            _ => false,
        };
        self.closure(roots).into_iter().rev().filter(|it| it.index() >= relation.first_term).filter(is_test).collect()
    }

    fn is_small(&self, relation: &Relation, term: TermId) -> bool {
        self.closure(&[term]).iter().filter(|it| it.index() >= relation.first_term).count() <= LARGEST
    }

    fn is_clue(&self, relation: &Relation, term: TermId) -> bool {
        let is_detail = |term: &TermId| relation.details.contains(term);
        self.is_small(relation, term)
            && self.is_expressible(relation, term)
            && self.varies(relation, term)
            && !self.mentions(term, self.index)
            // A quotient of floats would slow down every query that it is offered to.
            && !self.closure(&[term]).into_iter().any(|it| matches!(self.terms.get(it), Term::IntRatio(..)))
            && self.closure(&[term]).iter().filter(|it| is_detail(it)).count() <= 2
    }

    fn add_numbers(&self, relation: &Relation, step: &[TermId], clues: &mut Clues) {
        let (starts, roots): (Vec<_>, _) =
            (clues.starts.iter().map(|it| it.1).collect(), [&clues.tests[..], step].concat());
        let mut operands: Vec<_> = scalars(&starts).collect();
        for term in self.closure(&roots).into_iter().filter(|it| it.index() >= relation.first_term) {
            operands.extend(self.terms.operands(term));
            if let Some(Array::Free { range, .. }) = self.read(term).map(|(array, _)| self.system.arrays.get(array)) {
                let ends = [range.least(), range.greatest()].into_iter().flatten();
                clues.constants.extend(ends.filter(|end| end.bits() <= 32).cloned());
            }
        }
        for operand in operands.into_iter().filter(|&it| self.terms.sort(it) == Sort::Int) {
            let base = self.terms.split_offset(operand).0;
            match self.terms.as_whole(operand) {
                Some(constant) => push_new(&mut clues.constants, constant),
                None if base.index() < relation.first_term => push_new(&mut clues.parameters, base),
                None => {}
            }
        }
    }

    /// What is asserted of `n` after a loop up to `n` may hold of the loop's counter all along.
    fn add_partial_results(&mut self, relation: &Relation, clues: &mut Clues) {
        let count = scalars(&relation.variables).next().expect("a relation counts");
        let mut swaps = Vec::new();
        for &test in &clues.branches {
            let (Term::Le(a, b) | Term::Eq(a, b)) = *self.terms.get(test) else { continue };
            let [a, b] = [a, b].map(|side| self.terms.split_offset(side).0);
            let (limit, counter) = (a.min(b), a.max(b));
            if self.terms.sort(a) == Sort::Int && limit.index() < relation.first_term && !self.terms.is_constant(limit)
            {
                swaps.extend([0, -1, 1].map(|shift| (limit, self.terms.offset(counter, &shift.into()))));
            }
        }
        swaps.extend(clues.parameters.iter().map(|&parameter| (parameter, count)));
        let (asserted, mut seen) = (clues.tests.clone(), HashSet::new());
        for (limit, counter) in swaps.into_iter().filter(|swap| seen.insert(*swap)) {
            for &test in asserted.iter().filter(|test| !clues.branches.contains(test)) {
                if clues.tests.len() < 2 * MOST_TESTS && self.mentions(test, limit) && self.can_replace_in(test, limit)
                {
                    let partial = self.replace(test, limit, counter);
                    if self.is_clue(relation, partial) {
                        push_new(&mut clues.tests, self.terms.literal(partial).0);
                    }
                }
            }
        }
    }

    pub fn can_replace_in(&self, term: TermId, part: TermId) -> bool {
        let is_picky = |it: &TermId| {
            *it > part && matches!(self.terms.get(*it), Term::Shl(..) | Term::Shr(..) | Term::FloatFromBits(_))
        };
        !self.closure(&[term]).iter().any(is_picky)
    }

    /// Puts `index` in the place of where a condition reads, or with `is_passed` of any one variable.
    fn generalisations(&mut self, relation: &Relation, test: TermId, is_passed: bool) -> Vec<TermId> {
        if self.mentions(test, self.index) {
            return vec![test];
        }
        let is_counter = |it: &TermId| {
            self.is_variable(*it)
                && self.read(*it).is_none()
                && self.terms.sort(*it) == Sort::Int
                && it.index() >= relation.first_term
        };
        let places: Vec<_> = self.reads_in(&[test]).iter().map(|read| read.2).collect();
        let within = if is_passed && places.is_empty() { vec![test] } else { places };
        let counters: Vec<_> = self.closure(&within).into_iter().filter(is_counter).collect();
        let (own, foreign): (Vec<_>, Vec<_>) =
            counters.iter().copied().partition(|&it| relation.variables.contains(&Part::Scalar(it)));
        let mut choices: Vec<Vec<_>> =
            if foreign.is_empty() { own.iter().map(|&it| vec![it]).collect() } else { vec![foreign] };
        choices.extend((counters.len() > 1).then_some(counters));
        choices.retain(|chosen: &Vec<TermId>| chosen.iter().all(|&it| self.can_replace_in(test, it)));
        let index = self.index;
        choices
            .into_iter()
            .map(|chosen| self.apply(&mut Substitution::of(chosen.into_iter().map(|it| (it, index))), test))
            .collect()
    }
}
