//! Encodes a condition as a formula of one theory.
//!
//! Invariant: every input on which the condition holds gives a model of the formula. What a theory cannot express
//! becomes a fresh variable within the term's bounds, so unsat is always a proof, and a model is one only when
//! nothing was approximated.

mod bitvectors;
mod floats;
mod integers;
mod reals;
mod roundings;
mod tables;
mod words;

use std::sync::Arc;

use hashbrown::HashMap;
use irep::{Model, Scalar, Term, TermId, Terms};
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use self::reals::Real;
use self::roundings::Roundings;
pub(crate) use self::words::width_of;
use crate::Theory;
use crate::formula::{Formula, NodeId, Op, Sort};

/// How many earlier applications of a function each one is compared with.
const CONGRUENCE_WINDOW: usize = 32;

pub(crate) struct Encoding {
    pub formula: Arc<Formula>,
    /// The terms whose encodings allow more than their true values.
    pub approximated: Vec<TermId>,
    /// Whether every model of the formula is one of the condition.
    pub is_exact: bool,
    /// The variable that each of the formula's outputs stands for.
    variables: Vec<TermId>,
}

pub(crate) fn encode(terms: &Terms, condition: TermId, theory: Theory) -> Encoding {
    let mut encoder = Encoder {
        terms,
        theory,
        formula: Formula::default(),
        nodes: HashMap::new(),
        approximated: Vec::new(),
        variables: Vec::new(),
        applications: HashMap::new(),
        reals: HashMap::new(),
        roundings: Roundings::default(),
        is_exact: true,
    };
    for term in terms.slice(&[condition]) {
        if let Some(node) = encoder.term(term) {
            encoder.nodes.insert(term, node);
        }
    }
    let Encoder { mut formula, nodes, approximated, variables, roundings, is_exact, .. } = encoder;
    roundings.assert_order(&mut formula);
    formula.assertions.push(nodes[&condition]);
    Encoding { formula: Arc::new(formula), is_exact: is_exact && approximated.is_empty(), approximated, variables }
}

impl Encoding {
    /// Makes switches of those among some boolean variables that the formula has, and gives those.
    pub fn assume(&mut self, switches: &[TermId]) -> Vec<TermId> {
        let formula = Arc::get_mut(&mut self.formula).expect("no solver has the formula yet");
        let pairs = self.variables.iter().zip(&formula.outputs).filter(|(variable, _)| switches.contains(variable));
        let (assumed, nodes) = pairs.unzip();
        formula.switches = Some(nodes);
        assumed
    }

    /// Reads the values that a solver gave the formula's outputs.
    pub fn model(&self, terms: &Terms, values: Vec<BigInt>) -> Model {
        let mut model = Model::default();
        for ((&variable, &output), value) in self.variables.iter().zip(&self.formula.outputs).zip(values) {
            let value = match (terms.sort(variable), self.formula.sort(output)) {
                (irep::Sort::Bool, _) => Scalar::Bool(!value.is_zero()),
                (irep::Sort::Float, _) => Scalar::Float(f64::from_bits(value.to_u64().expect("a double has 64 bits"))),
                (irep::Sort::Int, Sort::Bits(width)) if words::is_signed(&terms.interval(variable)) => {
                    Scalar::Int(words::signed_value(value, width))
                }
                (irep::Sort::Int, _) => Scalar::Int(value),
            };
            model.set(variable, value);
        }
        model
    }
}

struct Encoder<'a> {
    terms: &'a Terms,
    theory: Theory,
    formula: Formula,
    /// A term is missing when the theory has no sort for it, as for an unbounded bit-vector.
    nodes: HashMap<TermId, NodeId>,
    approximated: Vec<TermId>,
    variables: Vec<TermId>,
    /// The uninterpreted terms so far, by their operator.
    applications: HashMap<(std::mem::Discriminant<Term>, Option<irep::Function>), Vec<TermId>>,
    /// Among integers: the parts of each float, whose node is its value.
    reals: HashMap<TermId, Real>,
    roundings: Roundings,
    is_exact: bool,
}

impl Encoder<'_> {
    fn term(&mut self, term: TermId) -> Option<NodeId> {
        if matches!(self.terms.get(term), Term::Var(_)) {
            return self.variable(term);
        }
        let has_operands = self.terms.operands(term).iter().all(|operand| self.nodes.contains_key(operand));
        let exact = if has_operands { self.operation(term) } else { None };
        exact.or_else(|| self.approximate(term))
    }

    /// The exact encoding of a term whose operands are all encoded.
    fn operation(&mut self, term: TermId) -> Option<NodeId> {
        let is_native = match self.theory {
            Theory::Integers => self.terms.sort(term) != irep::Sort::Float,
            Theory::BitVectors => self.terms.sort(term) != irep::Sort::Int,
        };
        match *self.terms.get(term) {
            Term::Bool(value) => Some(self.formula.bool(value)),
            Term::Not(a) => Some(self.formula.not(self.nodes[&a])),
            Term::And(a, b) => Some(self.formula.and(self.nodes[&a], self.nodes[&b])),
            Term::Eq(a, b) => self.same(a, b),
            Term::Ite(guard, yes, no) if is_native => {
                Some(self.formula.ite(self.nodes[&guard], self.nodes[&yes], self.nodes[&no]))
            }
            Term::Member(..) | Term::Lookup(..) => self.table(term),
            Term::Apply(..) => None,
            _ => match self.theory {
                Theory::Integers => self.integer_operation(term).or_else(|| self.real_operation(term)),
                Theory::BitVectors => self.bitvector_operation(term).or_else(|| self.float_operation(term)),
            },
        }
    }

    fn variable(&mut self, term: TermId) -> Option<NodeId> {
        let (output, node) = self.fresh(term)?;
        self.formula.outputs.push(output);
        self.variables.push(term);
        Some(node)
    }

    /// Any value that the term's bounds allow: a variable, and the value that it stands for.
    fn fresh(&mut self, term: TermId) -> Option<(NodeId, NodeId)> {
        let variable = match (self.terms.sort(term), self.theory) {
            (irep::Sort::Bool, _) => self.formula.variable(Sort::Bool),
            (irep::Sort::Int, Theory::Integers) => self.fresh_integer(&self.terms.interval(term)),
            (irep::Sort::Int, Theory::BitVectors) => self.fresh_word(&self.terms.interval(term))?,
            (irep::Sort::Float, Theory::Integers) => self.fresh_real(term),
            (irep::Sort::Float, Theory::BitVectors) => return Some(self.fresh_float(term)),
        };
        Some((variable, variable))
    }

    fn approximate(&mut self, term: TermId) -> Option<NodeId> {
        let (_, node) = self.fresh(term)?;
        self.nodes.insert(term, node);
        self.approximated.push(term);
        self.constrain_congruence(term);
        if self.theory == Theory::Integers {
            self.bound_bit_operation(term);
            self.bound_remainder(term);
            self.bound_rounding(term);
        }
        Some(node)
    }

    /// Asserts that equal operands give equal results.
    fn constrain_congruence(&mut self, term: TermId) {
        let kind = self.terms.get(term);
        let function = match kind {
            Term::Apply(function, _) => Some(*function),
            Term::BitAnd(..) | Term::BitOr(..) | Term::BitXor(..) | Term::Shl(..) | Term::Shr(..) => None,
            _ => return,
        };
        let applications = self.applications.entry((std::mem::discriminant(kind), function)).or_default();
        let earlier: Vec<TermId> = applications.iter().rev().take(CONGRUENCE_WINDOW).copied().collect();
        applications.push(term);
        for other in earlier {
            let lemma = self.congruence(term, other);
            self.formula.assertions.extend(lemma);
        }
    }

    fn congruence(&mut self, a: TermId, b: TermId) -> Option<NodeId> {
        let mut premise = self.formula.bool(true);
        for (left, right) in self.terms.operands(a).into_iter().zip(self.terms.operands(b)) {
            let same = self.same(left, right)?;
            premise = self.formula.and(premise, same);
        }
        let conclusion = self.same(a, b)?;
        Some(self.formula.implies(premise, conclusion))
    }

    /// Whether two terms have one value. NaN is the same as NaN, and the zeros differ.
    fn same(&mut self, a: TermId, b: TermId) -> Option<NodeId> {
        let operands = [*self.nodes.get(&a)?, *self.nodes.get(&b)?];
        Some(match self.formula.sort(operands[0]) {
            Sort::Bits(_) => self.formula.words_equal(self.word(a), self.word(b)),
            Sort::Real => self.are_same_reals(a, b),
            _ => self.formula.apply(Op::Eq, &operands),
        })
    }
}

/// `k`, when `value` is `2**k`.
fn exact_log2(value: &BigInt) -> Option<u32> {
    let zeros = value.trailing_zeros()?;
    (value > &BigInt::ZERO && value.bits() == zeros + 1).then(|| u32::try_from(zeros).ok())?
}
