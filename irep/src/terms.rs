//! The arena of hash-consed terms.
//!
//! Invariants:
//! - A term comes after its operands, and no two terms are structurally equal.
//! - Every boolean term that is no `Not` is followed at once by its negation.
//! - A term with one possible value is a constant.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::{HashMap, HashSet};
use num_bigint::BigInt;
use smallvec::SmallVec;

use crate::compute::{Datum, float_bits};
use crate::domain::Domain;
use crate::{
    FloatRange, Interval, IntervalId, Operands, RangeTable, Scalar, Sequence, SequenceRelation, Sort, TableId, Term,
    TermId, Whole,
};

#[derive(Clone)]
struct Node {
    term: Term,
    /// A position in `Terms::domains`.
    domain: u32,
    sort: Sort,
    /// See [`Terms::choices`].
    choices: u8,
}

/// Owns terms and builds them. Every constructor is total and folds what it can.
#[derive(Clone)]
pub struct Terms {
    identity: Identity,
    nodes: Vec<Node>,
    ids: HashMap<Term, TermId>,
    /// The first three are shared by all booleans: false, true and undecided.
    domains: Vec<Domain>,
    intervals: Vec<Interval>,
    interval_ids: HashMap<Interval, IntervalId>,
    tables: Vec<Arc<RangeTable>>,
    variable_count: u32,
    code_points: HashSet<TermId>,
    /// For a condition made by rewriting a comparison, that comparison. Paths learn bounds from it.
    pub(crate) origins: HashMap<TermId, TermId>,
    pub(crate) sequence_relations: Vec<SequenceRelation>,
    pub(crate) sequence_choices: HashMap<Sequence, (TermId, [Sequence; 2])>,
    /// For the length and each point of a text that is an input, the length and all the points.
    pub(crate) drawn_texts: HashMap<TermId, (TermId, Arc<[TermId]>)>,
    /// Whether any text depends on the input.
    pub has_text: bool,
    /// The source of the weights of paths.
    pub(crate) random: fastrand::Rng,
}

/// A copy gets its own, since it grows apart from the original.
struct Identity(u64);

impl Identity {
    fn fresh() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::fresh()
    }
}

impl Default for Terms {
    fn default() -> Self {
        let constant = |value| Node { term: Term::Bool(value), domain: u32::from(value), sort: Sort::Bool, choices: 0 };
        Self {
            identity: Identity::fresh(),
            nodes: vec![constant(true), constant(false)],
            ids: HashMap::new(),
            domains: [Some(false), Some(true), None].map(Domain::Bool).into(),
            intervals: Vec::new(),
            interval_ids: HashMap::new(),
            tables: Vec::new(),
            variable_count: 0,
            code_points: HashSet::new(),
            origins: HashMap::new(),
            sequence_relations: Vec::new(),
            sequence_choices: HashMap::new(),
            drawn_texts: HashMap::new(),
            has_text: false,
            random: fastrand::Rng::with_seed(1),
        }
    }
}

impl Terms {
    /// Differs for each arena, since an id means something else in each.
    pub fn identity(&self) -> u64 {
        self.identity.0
    }

    #[inline]
    pub fn get(&self, term: TermId) -> &Term {
        &self.nodes[term.index()].term
    }

    pub fn operands(&self, term: TermId) -> Operands {
        self.get(term).operands()
    }

    #[inline]
    pub fn sort(&self, term: TermId) -> Sort {
        self.nodes[term.index()].sort
    }

    #[expect(clippy::len_without_is_empty, reason = "the two truth values are always there")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn as_bool(&self, term: TermId) -> Option<bool> {
        (term <= TermId::FALSE).then_some(term == TermId::TRUE)
    }

    #[inline]
    pub fn as_i64(&self, term: TermId) -> Option<i64> {
        if let Term::Int(value) = self.get(term) { Some(*value) } else { None }
    }

    pub fn as_int(&self, term: TermId) -> Option<BigInt> {
        self.as_whole(term).map(|value| value.to_big())
    }

    #[inline]
    pub fn as_whole(&self, term: TermId) -> Option<Whole> {
        match *self.get(term) {
            Term::Int(value) => Some(value.into()),
            Term::Big(point) => self.stored_interval(point).only().cloned(),
            _ => None,
        }
    }

    pub fn as_float(&self, term: TermId) -> Option<f64> {
        if let Term::Float(bits) = self.get(term) { Some(f64::from_bits(*bits)) } else { None }
    }

    pub fn as_scalar(&self, term: TermId) -> Option<Scalar> {
        self.is_constant(term).then(|| self.compute(self.get(term), &[]).into())
    }

    pub fn as_ite(&self, term: TermId) -> Option<(TermId, TermId, TermId)> {
        if let Term::Ite(guard, yes, no) = *self.get(term) { Some((guard, yes, no)) } else { None }
    }

    #[inline]
    pub fn is_constant(&self, term: TermId) -> bool {
        self.get(term).is_constant()
    }

    pub fn interval(&self, term: TermId) -> Interval {
        self.span(term).clone()
    }

    /// [`Self::interval`] without the copy.
    #[inline]
    pub fn span(&self, term: TermId) -> &Interval {
        self.domain(term).int()
    }

    pub fn float_range(&self, term: TermId) -> FloatRange {
        self.domain(term).float()
    }

    pub fn may_be_nan(&self, term: TermId) -> bool {
        self.float_range(term).nan
    }

    #[inline]
    pub(crate) fn domain(&self, term: TermId) -> &Domain {
        &self.domains[self.nodes[term.index()].domain as usize]
    }

    /// For a number that only selects among constants, perhaps adding constants, how many it selects among.
    /// It is 0 for other terms, and saturates.
    pub(crate) fn choices(&self, term: TermId) -> usize {
        self.nodes[term.index()].choices.into()
    }

    #[inline]
    pub fn bool(&self, value: bool) -> TermId {
        if value { TermId::TRUE } else { TermId::FALSE }
    }

    pub fn int(&mut self, value: i64) -> TermId {
        self.leaf(Term::Int(value), || Domain::Int(Interval::point(value.into())))
    }

    pub fn big(&mut self, value: &BigInt) -> TermId {
        self.whole(&value.into())
    }

    pub fn whole(&mut self, value: &Whole) -> TermId {
        if let Some(small) = value.to_i64() {
            return self.int(small);
        }
        let point = Interval::point(value.clone());
        let stored = self.store_interval(&point);
        self.leaf(Term::Big(stored), || Domain::Int(point))
    }

    pub fn float(&mut self, value: f64) -> TermId {
        self.leaf(Term::Float(float_bits(value)), || Domain::Float(FloatRange::point(value)))
    }

    pub fn scalar(&mut self, value: &Scalar) -> TermId {
        self.datum(&value.into())
    }

    fn datum(&mut self, value: &Datum) -> TermId {
        match value {
            Datum::Bool(value) => self.bool(*value),
            Datum::Int(value) => self.whole(value),
            Datum::Float(value) => self.float(*value),
        }
    }

    pub fn var_bool(&mut self) -> TermId {
        self.variable(Domain::Bool(None))
    }

    /// Gives a constant when the interval has one value.
    pub fn var_int(&mut self, interval: Interval) -> TermId {
        self.variable(Domain::Int(interval))
    }

    /// An integer variable in `0..=max` whose plainest value is the letter `a`.
    pub fn var_code_point(&mut self, max: u32) -> TermId {
        self.var_code_point_in(Interval::new(0, max.into()))
    }

    pub(crate) fn var_code_point_in(&mut self, interval: Interval) -> TermId {
        let variable = self.var_int(interval);
        if !self.is_constant(variable) {
            self.code_points.insert(variable);
        }
        variable
    }

    pub fn var_float(&mut self) -> TermId {
        self.variable(Domain::Float(FloatRange::ALL))
    }

    fn variable(&mut self, domain: Domain) -> TermId {
        self.constant_for(&domain).unwrap_or_else(|| {
            self.variable_count += 1;
            self.push(Term::Var(self.variable_count - 1), domain)
        })
    }

    pub fn is_code_point(&self, variable: TermId) -> bool {
        self.code_points.contains(&variable)
    }

    /// The value that a variable takes when nothing constrains it.
    pub fn plainest(&self, variable: TermId) -> Scalar {
        match self.domain(variable) {
            Domain::Bool(truth) => Scalar::Bool(truth.unwrap_or(false)),
            Domain::Int(interval) => {
                let target = if self.is_code_point(variable) { i64::from(b'a') } else { 0 };
                Scalar::Int(interval.nearest(&target.into()).to_big())
            }
            Domain::Float(_) => Scalar::Float(0.0),
        }
    }

    /// Registers a table. Equal tables get one id.
    pub fn table(&mut self, table: Arc<RangeTable>) -> TableId {
        let known = self.tables.iter().position(|known| Arc::ptr_eq(known, &table) || *known == table);
        let position = known.unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        });
        TableId(position as u32)
    }

    pub fn get_table(&self, table: TableId) -> &RangeTable {
        &self.tables[table.0 as usize]
    }

    pub(crate) fn stored_interval(&self, interval: IntervalId) -> &Interval {
        &self.intervals[interval.0 as usize]
    }

    pub(crate) fn store_interval(&mut self, interval: &Interval) -> IntervalId {
        *self.interval_ids.entry(interval.clone()).or_insert_with(|| {
            self.intervals.push(interval.clone());
            IntervalId(self.intervals.len() as u32 - 1)
        })
    }

    /// What [`Self::intern`] gave for this node, if it was ever built.
    pub(crate) fn find(&self, term: &Term) -> Option<TermId> {
        self.ids.get(term).copied()
    }

    /// Adds a node as it is, unless its operands or its domain make it a constant.
    pub(crate) fn intern(&mut self, term: Term) -> TermId {
        if let Some(known) = self.find(&term) {
            return known;
        }
        let operands = term.operands();
        if operands.iter().all(|&operand| self.is_constant(operand)) {
            let values: SmallVec<[Datum; 3]> = operands.iter().map(|&id| self.compute(self.get(id), &[])).collect();
            return self.datum(&self.compute(&term, &values));
        }
        let domain = match term {
            Term::Ite(guard, yes, no) => self.ite_domain(guard, yes, no),
            _ => self.transfer(&term, &operands.iter().map(|&id| self.domain(id)).collect::<SmallVec<[_; 3]>>()),
        };
        let id = self.constant_for(&domain).unwrap_or_else(|| self.push(term, domain));
        self.ids.insert(term, id);
        id
    }

    /// The constant that a domain of one value stands for.
    pub(crate) fn constant_for(&mut self, domain: &Domain) -> Option<TermId> {
        match domain {
            Domain::Bool(truth) => truth.map(|value| self.bool(value)),
            Domain::Int(interval) => interval.only().map(|value| self.whole(value)),
            Domain::Float(range) => range.single().map(|value| self.float(value)),
        }
    }

    fn leaf(&mut self, term: Term, domain: impl FnOnce() -> Domain) -> TermId {
        self.find(&term).unwrap_or_else(|| {
            let id = self.push(term, domain());
            self.ids.insert(term, id);
            id
        })
    }

    fn push(&mut self, term: Term, domain: Domain) -> TermId {
        let id = TermId::from_index(self.nodes.len());
        let sort = domain.sort();
        if sort == Sort::Bool {
            self.nodes.extend([term, Term::Not(id)].map(|term| Node { term, domain: 2, sort, choices: 0 }));
            return id;
        }
        let of = |operand: TermId| self.nodes[operand.index()].choices;
        let choices = match term {
            Term::Ite(_, yes, no) if of(yes) > 0 && of(no) > 0 => of(yes).saturating_add(of(no)),
            Term::Add(base, offset) if self.is_constant(offset) => of(base),
            _ => u8::from(term.is_constant()),
        };
        self.nodes.push(Node { term, domain: self.domains.len() as u32, sort, choices });
        self.domains.push(domain);
        id
    }
}
