//! Facts about a relation, and the plain conditions that they come to at a claim.
//!
//! Terms have no quantifier and no array. A fact about a range has one bound variable, `index`, and a query gets its
//! instances at the indices that the query reads. An instance that is left out only allows more.

use hashbrown::{HashMap, HashSet};
use irep::{Interval, Operands, Term, TermId, Terms};
use symex::induction::{ArrayId, Claim, Part, Relation, System};

/// How often the reads of new instances may call for further ones.
const ROUNDS: usize = 2;
/// The most instances of one fact, and the most reads of one array that are related to each other.
const MOST_INSTANCES: usize = 24;
const MOST_READS: usize = 64;

/// Where `case` holds, `body` does: for each `index` from the first end of `range` up to the second, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Fact {
    pub range: Option<[TermId; 2]>,
    pub case: TermId,
    pub body: TermId,
}

/// The terms and the system of one inductive run.
pub(super) struct Logic<'r> {
    pub terms: &'r mut Terms,
    pub system: System,
    /// It is newer than all of the run's terms.
    pub index: TermId,
    /// See [`super::sums`].
    pub sums: Vec<(ArrayId, TermId)>,
}

/// Replaces terms and free arrays, and remembers its results.
#[derive(Default)]
pub(super) struct Substitution {
    terms: HashMap<TermId, TermId>,
    arrays: HashMap<ArrayId, ArrayId>,
    /// Earlier terms stay as they are.
    first: usize,
}

impl Substitution {
    pub fn of(pairs: impl IntoIterator<Item = (TermId, TermId)>) -> Self {
        let terms: HashMap<_, _> = pairs.into_iter().collect();
        Self { first: terms.keys().min().map_or(usize::MAX, |it| it.index()), terms, arrays: HashMap::new() }
    }
}

impl Fact {
    pub fn plain(case: TermId, body: TermId) -> Self {
        Self { range: None, case, body }
    }
}

impl<'r> Logic<'r> {
    pub fn new(terms: &'r mut Terms, system: System) -> Self {
        Self { index: terms.var_int(Interval::all()), terms, system, sums: Vec::new() }
    }

    pub fn is_variable(&self, term: TermId) -> bool {
        matches!(self.terms.get(term), Term::Var(_))
    }

    /// The roots and all that they depend on, the indices of reads included, ascending.
    pub fn closure(&self, roots: &[TermId]) -> Vec<TermId> {
        let (mut seen, mut pending) = (HashSet::new(), roots.to_vec());
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                pending.extend(self.terms.operands(term));
                pending.extend(self.read(term).map(|(_, index)| index));
            }
        }
        let mut all: Vec<_> = seen.into_iter().collect();
        all.sort_unstable();
        all
    }

    pub fn read(&self, term: TermId) -> Option<(ArrayId, TermId)> {
        self.is_variable(term).then(|| self.system.arrays.read(term))?
    }

    pub fn item(&mut self, array: ArrayId, index: TermId) -> TermId {
        self.system.arrays.item(self.terms, array, index)
    }

    pub fn mentions(&self, term: TermId, part: TermId) -> bool {
        term >= part && self.closure(&[term]).binary_search(&part).is_ok()
    }

    /// Whether a term means the same in every iteration, given the relation's variables. A fact about anything else
    /// could be shown of one value and then assumed of another.
    pub fn is_expressible(&self, relation: &Relation, term: TermId) -> bool {
        let is_own = |part| relation.variables.contains(&part);
        self.closure(&[term]).into_iter().filter(|it| it.index() >= relation.first_term).all(|term| {
            match (self.terms.get(term), self.read(term)) {
                (_, Some((array, _))) if let Some(summand) = self.summand_of(array) => {
                    self.is_expressible(relation, summand) && !self.varies(relation, summand)
                }
                (_, Some((array, _))) => array < relation.first_array || is_own(Part::Array(array)),
                (Term::Var(_), _) => term == self.index || is_own(Part::Scalar(term)),
                // These cannot be rebuilt on operands of any range.
                (Term::Shl(..) | Term::Shr(..) | Term::FloatFromBits(_), _) => false,
                _ => true,
            }
        })
    }

    /// Whether a term depends on one of the relation's variables.
    pub fn varies(&self, relation: &Relation, term: TermId) -> bool {
        let is_own = |term| match self.read(term) {
            Some((array, _)) => relation.variables.contains(&Part::Array(array)),
            None => self.is_variable(term) && relation.variables.contains(&Part::Scalar(term)),
        };
        term.index() >= relation.first_term && self.closure(&[term]).into_iter().any(is_own)
    }

    /// Puts a claim's values in the place of its relation's variables.
    pub fn substitution_for(&self, claim: &Claim) -> Substitution {
        let relation = &self.system.relations[claim.relation];
        assert_eq!(relation.variables.len(), claim.values.len(), "a claim has a value for each variable");
        let mut substitution = Substitution { first: relation.first_term, ..Substitution::default() };
        for pair in relation.variables.iter().copied().zip(claim.values.iter().copied()) {
            match pair {
                (Part::Scalar(variable), _) if !self.is_variable(variable) => {}
                (Part::Scalar(variable), Part::Scalar(value)) => drop(substitution.terms.insert(variable, value)),
                (Part::Array(variable), Part::Array(value)) => drop(substitution.arrays.insert(variable, value)),
                _ => unreachable!("a value is of its variable's kind"),
            }
        }
        substitution
    }

    pub fn apply(&mut self, substitution: &mut Substitution, term: TermId) -> TermId {
        if term.index() < substitution.first {
            return term;
        }
        if let Some(&known) = substitution.terms.get(&term) {
            return known;
        }
        let result = if let Some((array, index)) = self.read(term) {
            let index = self.apply(substitution, index);
            self.item(substitution.arrays.get(&array).copied().unwrap_or(array), index)
        } else {
            let operands = self.terms.operands(term);
            let operands: Operands = operands.into_iter().map(|it| self.apply(substitution, it)).collect();
            self.terms.rebuild(term, &operands)
        };
        substitution.terms.insert(term, result);
        result
    }

    pub fn replace(&mut self, term: TermId, old: TermId, new: TermId) -> TermId {
        self.apply(&mut Substitution::of([(old, new)]), term)
    }

    /// A fact as one condition, in which `index` is free.
    pub fn condition(&mut self, fact: Fact) -> TermId {
        let mut premise = fact.case;
        if let Some([low, high]) = fact.range {
            let limits = [premise, self.terms.le(low, self.index), self.terms.lt(self.index, high)];
            premise = self.terms.all(&limits);
        }
        self.terms.implies(premise, fact.body)
    }

    /// The conjunction of `plain`, of instances of the `general` conditions, and of what makes reads agree.
    ///
    /// Each of those holds for every `index`. One that reads nothing there is taken at each of the `spare` indices.
    /// The reads of the `watched` terms count as if `plain` made them.
    pub fn ground(&mut self, plain: TermId, watched: &[TermId], general: &[TermId], spare: &[TermId]) -> TermId {
        let mut instances: HashMap<TermId, Substitution> = HashMap::new();
        let triggers: Vec<_> = general.iter().map(|&condition| self.triggers(condition)).collect();
        let (mut all, mut taken) = (vec![plain], vec![Vec::new(); general.len()]);
        all.extend(self.unfold_sums(&[&[plain][..], watched].concat()));
        for _ in 0..if general.is_empty() { 0 } else { ROUNDS } {
            let reads = self.reads_in(&[&all[..], watched].concat());
            for ((&condition, triggers), taken) in general.iter().zip(&triggers).zip(&mut taken) {
                let mut indices = if triggers.is_empty() { spare.to_vec() } else { Vec::new() };
                for &(array, start, ascends) in triggers {
                    for &(_, _, at) in reads.iter().filter(|read| read.0 == array) {
                        indices.push(if ascends { self.terms.sub(at, start) } else { self.terms.sub(start, at) });
                    }
                }
                for at in indices {
                    if !taken.contains(&at) && taken.len() < MOST_INSTANCES {
                        taken.push(at);
                        let instance = instances.entry(at).or_insert_with(|| Substitution::of([(self.index, at)]));
                        all.push(self.apply(instance, condition));
                    }
                }
            }
        }
        for reads in self.reads_in(&[&all[..], watched].concat()).chunk_by(|a, b| a.0 == b.0) {
            for (position, &(_, item, at)) in reads.iter().enumerate().take(MOST_READS) {
                for &(_, other, elsewhere) in &reads[..position] {
                    let (is_one_place, agree) = (self.terms.eq(at, elsewhere), self.same(item, other));
                    all.push(self.terms.implies(is_one_place, agree));
                }
            }
        }
        self.terms.all(&all)
    }

    pub fn same(&mut self, a: TermId, b: TermId) -> TermId {
        if self.terms.sort(a) == irep::Sort::Float { self.terms.float_same(a, b) } else { self.terms.eq(a, b) }
    }

    /// Each read's array, variable and index, in that order.
    pub fn reads_in(&self, roots: &[TermId]) -> Vec<(ArrayId, TermId, TermId)> {
        let describe = |term| self.read(term).map(|(array, index)| (array, term, index));
        let mut reads: Vec<_> = self.closure(roots).into_iter().filter_map(describe).collect();
        reads.sort_unstable();
        reads
    }

    /// For each read that moves with `index`: its array, where it is when that is 0, and whether it then goes up.
    fn triggers(&mut self, condition: TermId) -> Vec<(ArrayId, TermId, bool)> {
        let (zero, one, mut triggers) = (self.terms.int(0), self.terms.int(1), Vec::new());
        for (array, _, at) in self.reads_in(&[condition]) {
            if self.mentions(at, self.index) {
                let [start, next] = [zero, one].map(|value| self.replace(at, self.index, value));
                let step = self.terms.sub(next, start);
                triggers.push(match self.terms.as_i64(step) {
                    Some(step @ (1 | -1)) => (array, start, step == 1),
                    _ => (array, zero, true),
                });
            }
        }
        triggers
    }
}
