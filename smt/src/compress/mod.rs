//! Shrinks the domains of variables that are only moved about and compared.
//!
//! A program that sorts five integers cannot tell 64 bits from three, and one that calls `isdigit` on a character
//! sees a few kinds among a million code points. Terms that flow into each other or are compared form a class. If no
//! arithmetic touches a class of `n` variables, any model maps to one that uses at most `n` representatives of each
//! kind of value, keeping every comparison's outcome. So the class is rewritten over indices of representatives.

use std::collections::BTreeSet;
use std::sync::Arc;

use hashbrown::HashMap;
use irep::{FloatCompare, FloatTest, Interval, Operands, RangeTable, Scalar, Sort, TableId, Term, TermId, Terms};

use crate::narrow::{Narrowed, Narrower, Replacement};
use crate::plainness::{Domain, bounds, saturate};
use crate::search::Symmetry;

/// Floats are numbered in order, with one zero, and NaN after infinity.
const INFINITY: i128 = f64::INFINITY.to_bits() as i128;
const NAN: i128 = INFINITY + 1;

/// Leaves each variable as few values as the condition can tell apart. The plainest model may be lost.
pub(crate) fn reduce(terms: &mut Terms, narrower: &mut Narrower, narrowed: &mut Narrowed) -> Vec<Symmetry> {
    Narrower::list_values(terms, narrowed);
    narrower.fold_periods(terms, narrowed);
    compress(terms, narrowed)
}

/// Rewrites the condition into one that is satisfiable exactly when it is.
fn compress(terms: &mut Terms, narrowed: &mut Narrowed) -> Vec<Symmetry> {
    let slice = terms.slice(&[narrowed.condition]);
    let mut classes = Classes::default();
    for &term in &slice {
        classes.link(terms, term);
    }
    for &term in &slice {
        classes.describe(terms, term);
    }
    let alphabets: HashMap<TermId, Alphabet> =
        classes.usages.iter().filter_map(|(&root, usage)| Some((root, Alphabet::new(terms, usage)?))).collect();
    if alphabets.is_empty() {
        return Vec::new();
    }
    let mut rewriter = Rewriter { classes, alphabets, results: HashMap::new(), replacements: Vec::new() };
    for term in slice {
        let result = rewriter.rewrite(terms, term);
        rewriter.results.insert(term, result);
    }
    narrowed.extend(rewriter.results[&narrowed.condition], rewriter.replacements);
    let symmetric = rewriter.alphabets.into_values().filter(|alphabet| alphabet.is_symmetric);
    // With no constants, the first variable has one value, and has become a constant itself.
    let symmetry =
        |alphabet: Alphabet| Symmetry { variables: alphabet.indices, constants: alphabet.constants.max(1) as u64 };
    symmetric.map(symmetry).collect()
}

/// A constant's place on its class's number line.
fn position(terms: &Terms, term: TermId) -> Option<i128> {
    Some(match terms.as_scalar(term)? {
        Scalar::Int(value) => saturate(&value),
        Scalar::Float(value) if value.is_nan() => NAN,
        Scalar::Float(value) => i128::from(value.abs().to_bits()) * if value < 0.0 { -1 } else { 1 },
        Scalar::Bool(_) => return None,
    })
}

fn value_at(sort: Sort, position: i128) -> Scalar {
    match sort {
        Sort::Float => Scalar::Float(f64::from_bits(position.unsigned_abs() as u64).copysign(position as f64)),
        _ => Scalar::Int(position.into()),
    }
}

fn extent(terms: &Terms, variable: TermId) -> (i128, i128) {
    if terms.sort(variable) == Sort::Float { (-INFINITY, NAN) } else { bounds(terms, variable) }
}

/// What the condition does with the values of one class.
#[derive(Default)]
struct Usage {
    /// Something other than a comparison or a table looks at them.
    is_computed: bool,
    /// Two of them are compared for order.
    is_ordered: bool,
    variables: Vec<TermId>,
    /// The values that are mentioned.
    constants: BTreeSet<i128>,
    /// Each is told apart from the value before it by a comparison with a constant.
    thresholds: BTreeSet<i128>,
    tables: BTreeSet<TableId>,
}

/// A union-find over the integer and float terms. Constants belong to no class, since many may use one.
#[derive(Default)]
struct Classes {
    parents: HashMap<TermId, TermId>,
    usages: HashMap<TermId, Usage>,
}

impl Classes {
    fn root(&mut self, mut term: TermId) -> TermId {
        while let Some(&parent) = self.parents.get(&term) {
            let Some(&grandparent) = self.parents.get(&parent) else { return parent };
            self.parents.insert(term, grandparent);
            term = grandparent;
        }
        term
    }

    /// The terms that `term` puts in one class, constants included.
    fn peers(terms: &Terms, term: TermId) -> Operands {
        match *terms.get(term) {
            Term::Ite(_, yes, no) if terms.sort(term) != Sort::Bool => [term, yes, no].into(),
            Term::Eq(a, b) | Term::Le(a, b) | Term::FloatCompare(_, a, b) if terms.sort(a) != Sort::Bool => {
                Operands::from_slice(&[a, b])
            }
            Term::Clamp(a, _) => Operands::from_slice(&[term, a]),
            Term::Member(_, a) | Term::Lookup(_, a) | Term::FloatTest(FloatTest::Nan | FloatTest::Infinite, a) => {
                Operands::from_slice(&[a])
            }
            Term::Var(_) if terms.sort(term) != Sort::Bool => Operands::from_slice(&[term]),
            _ => Operands::new(),
        }
    }

    /// The class in which `term` compares or moves values.
    fn class_of(&mut self, terms: &Terms, term: TermId) -> Option<TermId> {
        Self::peers(terms, term).into_iter().find(|&peer| !terms.is_constant(peer)).map(|peer| self.root(peer))
    }

    fn link(&mut self, terms: &Terms, term: TermId) {
        let Some(root) = self.class_of(terms, term) else { return };
        for peer in Self::peers(terms, term).into_iter().filter(|&peer| !terms.is_constant(peer)) {
            let other = self.root(peer);
            if other != root {
                self.parents.insert(other, root);
            }
        }
    }

    fn describe(&mut self, terms: &Terms, term: TermId) {
        let peers = Self::peers(terms, term);
        for touched in terms.operands(term).into_iter().chain([term]) {
            if !peers.contains(&touched) && terms.sort(touched) != Sort::Bool && !terms.is_constant(touched) {
                let root = self.root(touched);
                self.usages.entry(root).or_default().is_computed = true;
            }
        }
        let Some(root) = self.class_of(terms, term) else { return };
        let usage = self.usages.entry(root).or_default();
        match *terms.get(term) {
            Term::Var(_) => {
                let (low, high) = extent(terms, term);
                usage.is_computed |= !Domain::of(terms, term).is_faithful();
                usage.thresholds.extend([low, high + 1]);
                usage.variables.push(term);
                if terms.sort(term) == Sort::Float {
                    usage.is_ordered = true;
                    usage.constants.extend([-INFINITY, INFINITY, NAN]);
                }
            }
            Term::Le(a, b) => match (position(terms, a), position(terms, b)) {
                (None, Some(limit)) if limit.abs() < Domain::HUGE => drop(usage.thresholds.insert(limit + 1)),
                (None, None) => usage.is_ordered = true,
                _ => usage.is_computed = true,
            },
            Term::Clamp(..) => {
                let (low, high) = bounds(terms, term);
                usage.constants.extend([low, high]);
                usage.thresholds.extend([low, high + 1]);
            }
            Term::Member(table, _) | Term::Lookup(table, _) => drop(usage.tables.insert(table)),
            _ => usage.constants.extend(peers.iter().filter_map(|&peer| position(terms, peer))),
        }
    }
}

/// The representatives of one class. They ascend, except that a symmetric class has its constants first.
struct Alphabet {
    positions: Vec<i128>,
    values: Arc<[Scalar]>,
    /// No value but a constant can be told from another, so the `k`th variable needs only `k` of them.
    is_symmetric: bool,
    constants: usize,
    /// The variables that have been made for it.
    indices: Vec<TermId>,
    tables: HashMap<TableId, TableId>,
}

impl Alphabet {
    /// `None` when the class must stay as it is, or would gain little.
    fn new(terms: &Terms, usage: &Usage) -> Option<Self> {
        let sort = terms.sort(*usage.variables.first()?);
        let largest =
            usage.variables.iter().map(|&variable| extent(terms, variable)).map(|(low, high)| high - low).max()?;
        // Near a saturated bound, there would be no room for representatives.
        let mut marks = usage.thresholds.range(1 - Domain::HUGE..=Domain::HUGE).chain(&usage.constants);
        if usage.is_computed || largest < 4 || marks.any(|mark| mark.abs() > Domain::HUGE / 2) {
            return None;
        }
        let (first, end) = (*usage.thresholds.first()?, *usage.thresholds.last()?);
        let is_symmetric = !usage.is_ordered
            && usage.tables.is_empty()
            && usage.thresholds.len() == 2
            && usage.constants.iter().all(|constant| (first..end).contains(constant));
        let mut positions = representatives(terms, usage);
        if is_symmetric {
            positions.sort_by_key(|position| !usage.constants.contains(position));
        }
        let values = positions.iter().map(|&position| value_at(sort, position)).collect();
        let constants = usage.constants.len();
        ((positions.len() as i128) * 3 / 2 < largest).then(|| Self {
            positions,
            values,
            is_symmetric,
            constants,
            indices: Vec::new(),
            tables: HashMap::new(),
        })
    }

    /// How many representatives are below `position`.
    fn count_below(&self, position: i128) -> i64 {
        self.positions.partition_point(|&other| other < position) as i64
    }

    fn index_of(&self, constant: i128) -> i64 {
        if !self.is_symmetric {
            return self.count_below(constant);
        }
        self.positions[..self.constants].partition_point(|&other| other < constant) as i64
    }

    fn indices_within(&self, (low, high): (i128, i128)) -> Interval {
        Interval::new(self.count_below(low), self.count_below(high + 1) - 1)
    }

    fn next_variable(&mut self, terms: &mut Terms, original: TermId) -> TermId {
        let interval = if self.is_symmetric {
            Interval::new(0, (self.constants + self.indices.len()).min(self.positions.len() - 1) as i64)
        } else {
            self.indices_within(extent(terms, original))
        };
        let index = terms.var_int(interval);
        self.indices.push(index);
        index
    }

    fn table(&mut self, terms: &mut Terms, table: TableId) -> TableId {
        *self.tables.entry(table).or_insert_with(|| {
            let original = terms.get_table(table);
            let mut ranges: Vec<(i64, i64, i64)> = Vec::new();
            for (index, &position) in (0..).zip(&self.positions) {
                match (entry(original, position), ranges.last_mut()) {
                    (Some(value), Some(last)) if (last.1 + 1, last.2) == (index, value) => last.1 = index,
                    (Some(value), _) => ranges.push((index, index, value)),
                    (None, _) => {}
                }
            }
            let indexed = RangeTable::new(original.name.clone(), ranges, original.default);
            terms.table(Arc::new(indexed))
        })
    }
}

fn entry(table: &RangeTable, position: i128) -> Option<i64> {
    table.get(position.try_into().ok()?)
}

/// The constants, and of each kind of other value as many as there are variables, or all if there are fewer.
fn representatives(terms: &Terms, usage: &Usage) -> Vec<i128> {
    let tables: Vec<&RangeTable> = usage.tables.iter().map(|&table| terms.get_table(table)).collect();
    let ranges = tables.iter().flat_map(|table| &table.ranges);
    let mut edges = usage.thresholds.clone();
    edges.extend(ranges.flat_map(|&(first, last, _)| [i128::from(first), i128::from(last) + 1]));
    edges.extend(usage.constants.iter().flat_map(|&constant| [constant, constant + 1]));

    let mut positions = Vec::new();
    // Where order matters, each stretch is a kind of its own. Otherwise those between two thresholds may be alike.
    let mut taken: HashMap<Vec<Option<i64>>, i128> = HashMap::new();
    for (&start, &end) in edges.iter().zip(edges.iter().skip(1)) {
        if usage.is_ordered || usage.thresholds.contains(&start) {
            taken.clear();
        }
        if usage.constants.contains(&start) {
            positions.push(start);
            continue;
        }
        let taken = taken.entry(tables.iter().map(|table| entry(table, start)).collect()).or_default();
        let count = (usage.variables.len() as i128 - *taken).min(end - start);
        *taken += count;
        // Those nearest to zero, which are the plainest.
        let first = 0.clamp(start, end - count);
        positions.extend(first..first + count);
    }
    positions
}

struct Rewriter {
    classes: Classes,
    alphabets: HashMap<TermId, Alphabet>,
    results: HashMap<TermId, TermId>,
    replacements: Vec<(TermId, Replacement)>,
}

impl Rewriter {
    fn rewrite(&mut self, terms: &mut Terms, term: TermId) -> TermId {
        let originals = terms.operands(term);
        let mut operands: Operands = originals.iter().map(|operand| self.results[operand]).collect();
        let class = self.classes.class_of(terms, term);
        let Some(alphabet) = class.and_then(|class| self.alphabets.get_mut(&class)) else {
            return terms.rebuild(term, &operands);
        };
        let kind = *terms.get(term);
        for (operand, &original) in operands.iter_mut().zip(&originals) {
            match (position(terms, original), kind) {
                (Some(limit), Term::Le(..)) => *operand = terms.int(alphabet.count_below(limit + 1) - 1),
                (Some(constant), _) => *operand = terms.int(alphabet.index_of(constant)),
                (None, _) => {}
            }
        }
        match kind {
            Term::Var(_) => {
                let index = alphabet.next_variable(terms, term);
                self.replacements.push((term, Replacement::Choice { index, values: alphabet.values.clone() }));
                index
            }
            Term::Clamp(..) => terms.clamp(operands[0], &alphabet.indices_within(bounds(terms, term))),
            Term::Member(table, _) => {
                let table = alphabet.table(terms, table);
                terms.member(table, operands[0])
            }
            Term::Lookup(table, _) => {
                let table = alphabet.table(terms, table);
                terms.lookup(table, operands[0])
            }
            Term::FloatTest(FloatTest::Nan, _) => is_at(terms, alphabet, operands[0], NAN),
            Term::FloatTest(..) => {
                let ends = [-INFINITY, INFINITY].map(|end| is_at(terms, alphabet, operands[0], end));
                terms.any(&ends)
            }
            Term::FloatCompare(relation, ..) => {
                let related = match relation {
                    FloatCompare::Eq => terms.eq(operands[0], operands[1]),
                    FloatCompare::Lt => terms.lt(operands[0], operands[1]),
                    FloatCompare::Le => terms.le(operands[0], operands[1]),
                };
                // NaN is last, so the left side can be NaN here only if the right is.
                let nan = is_at(terms, alphabet, operands[1], NAN);
                terms.and(related, terms.not(nan))
            }
            _ => terms.rebuild(term, &operands),
        }
    }
}

fn is_at(terms: &mut Terms, alphabet: &Alphabet, index: TermId, constant: i128) -> TermId {
    let constant = terms.int(alphabet.index_of(constant));
    terms.eq(index, constant)
}

#[cfg(test)]
mod tests;
