//! A formula in the solvers' own language: SMT-LIB's operators, as a shared graph.
//!
//! Encodings build one, and the solvers and the printer read it. It refers to no `Terms`, so a solver that is slow to
//! stop may keep it while the run goes on.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_integer::Integer;
use smallvec::SmallVec;

/// Operands have smaller ids than the nodes that use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Bool,
    Int,
    Real,
    Bits(u32),
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rounding {
    Nearest,
    Down,
    Up,
    TowardZero,
}

/// Each means what its namesake in SMT-LIB does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// Never shared, and never of sort `Double`.
    Variable,
    Bool(bool),
    /// An integer, or the unsigned value of a bit-vector.
    Number(BigInt),
    /// A real, as a numerator and a positive denominator.
    Fraction(Box<(BigInt, BigInt)>),
    Not,
    And,
    Eq,
    Ite,

    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Le,
    Ratio,
    ToReal,
    Floor,

    BvAdd,
    BvSub,
    BvMul,
    BvUdiv,
    BvUrem,
    BvNot,
    BvAnd,
    BvOr,
    BvXor,
    BvShl,
    BvLshr,
    BvAshr,
    BvUle,
    BvSle,
    Concat,
    Extract {
        high: u32,
        low: u32,
    },
    ZeroExtend(u32),
    SignExtend(u32),

    FpFromBits,
    FpFromSigned,
    FpToSigned(u32),
    FpNeg,
    FpAbs,
    FpSqrt,
    FpRound(Rounding),
    FpAdd,
    FpSub,
    FpMul,
    FpDiv,
    FpEq,
    FpLt,
    FpLe,
    FpIsNan,
    FpIsInfinite,
    FpIsNegative,
}

impl Op {
    /// The rounding mode that goes before the operands.
    pub fn rounding(&self) -> Option<Rounding> {
        match self {
            Self::FpFromSigned | Self::FpSqrt | Self::FpAdd | Self::FpSub | Self::FpMul | Self::FpDiv => {
                Some(Rounding::Nearest)
            }
            Self::FpToSigned(_) => Some(Rounding::TowardZero),
            Self::FpRound(mode) => Some(*mode),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub op: Op,
    pub sort: Sort,
    pub operands: SmallVec<[NodeId; 3]>,
}

#[derive(Default)]
pub(crate) struct Formula {
    pub nodes: Vec<Node>,
    pub assertions: Vec<NodeId>,
    /// Assertions that a proof often does without, and that slow it down. A solver may add each list only once a model
    /// may break it. The first holds far bounds and the finer laws of rounding, and the second products of reals.
    pub deferred: [Vec<NodeId>; 2],
    /// Boolean variables that are taken to hold. With some, Z3 tells which of them a proof needs, and limits its effort.
    pub switches: Option<Vec<NodeId>>,
    /// The variables whose values make up a model.
    pub outputs: Vec<NodeId>,
    shared: HashMap<Node, NodeId>,
}

impl Formula {
    pub fn sort(&self, node: NodeId) -> Sort {
        self.nodes[node.index()].sort
    }

    pub fn width(&self, node: NodeId) -> u32 {
        match self.sort(node) {
            Sort::Bits(width) => width,
            sort => panic!("only bit-vectors have a width, not {sort:?}"),
        }
    }

    pub fn has_floats(&self) -> bool {
        self.nodes.iter().any(|node| node.sort == Sort::Double)
    }

    pub fn has_reals(&self) -> bool {
        self.nodes.iter().any(|node| node.sort == Sort::Real)
    }

    /// The assertions, the deferred ones included.
    pub fn all_assertions(&self) -> impl Iterator<Item = NodeId> {
        self.assertions.iter().chain(self.deferred.iter().flatten()).copied()
    }

    /// Whether every integer product and quotient has a constant second operand.
    pub fn is_linear(&self) -> bool {
        let scales = |node: &&Node| matches!(node.op, Op::Mul | Op::Div | Op::Mod) && node.sort == Sort::Int;
        self.nodes.iter().filter(scales).all(|node| self.is_constant(node.operands[1]))
    }

    pub fn variable(&mut self, sort: Sort) -> NodeId {
        self.push(Node { op: Op::Variable, sort, operands: SmallVec::new() })
    }

    pub fn bool(&mut self, value: bool) -> NodeId {
        self.intern(Op::Bool(value), Sort::Bool, &[])
    }

    pub fn int(&mut self, value: impl Into<BigInt>) -> NodeId {
        self.intern(Op::Number(value.into()), Sort::Int, &[])
    }

    /// The low `width` bits of `value` in two's complement.
    pub fn bits(&mut self, value: impl Into<BigInt>, width: u32) -> NodeId {
        let value = value.into().mod_floor(&(BigInt::from(1) << width));
        self.intern(Op::Number(value), Sort::Bits(width), &[])
    }

    pub fn double(&mut self, value: f64) -> NodeId {
        let bits = self.bits(value.to_bits(), 64);
        self.apply(Op::FpFromBits, &[bits])
    }

    /// The value of a float that is not NaN. An infinity counts as `2**1024`.
    pub fn real(&mut self, value: f64) -> NodeId {
        let (numerator, denominator) = irep::number::rounding::fraction(value);
        self.fraction(numerator, denominator)
    }

    pub fn fraction(&mut self, numerator: BigInt, denominator: BigInt) -> NodeId {
        let common = numerator.gcd(&denominator);
        self.intern(Op::Fraction(Box::new((numerator / &common, denominator / common))), Sort::Real, &[])
    }

    pub fn is_constant(&self, node: NodeId) -> bool {
        matches!(self.nodes[node.index()].op, Op::Number(_) | Op::Fraction(_))
    }

    pub fn as_number(&self, node: NodeId) -> Option<&BigInt> {
        match &self.nodes[node.index()].op {
            Op::Number(value) => Some(value),
            _ => None,
        }
    }

    fn as_bool(&self, node: NodeId) -> Option<bool> {
        match self.nodes[node.index()].op {
            Op::Bool(value) => Some(value),
            _ => None,
        }
    }

    pub fn not(&mut self, a: NodeId) -> NodeId {
        let node = &self.nodes[a.index()];
        match node.op {
            Op::Bool(value) => self.bool(!value),
            Op::Not => node.operands[0],
            _ => self.apply(Op::Not, &[a]),
        }
    }

    pub fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        match (self.as_bool(a), self.as_bool(b)) {
            (Some(true), _) | (_, Some(false)) => b,
            (_, Some(true)) | (Some(false), _) => a,
            _ => self.apply(Op::And, &[a, b]),
        }
    }

    pub fn all(&mut self, conditions: &[NodeId]) -> NodeId {
        let always = self.bool(true);
        conditions.iter().fold(always, |all, &condition| self.and(all, condition))
    }

    pub fn equal(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.apply(Op::Eq, &[a, b])
    }

    pub fn le(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.apply(Op::Le, &[a, b])
    }

    pub fn lemma(&mut self, premises: &[NodeId], conclusions: &[NodeId]) -> NodeId {
        let (premise, conclusion) = (self.all(premises), self.all(conclusions));
        self.implies(premise, conclusion)
    }

    pub fn assert_where(&mut self, premises: &[NodeId], conclusions: &[NodeId]) {
        let lemma = self.lemma(premises, conclusions);
        self.assertions.push(lemma);
    }

    pub fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let not_a = self.not(a);
        self.implies(not_a, b)
    }

    pub fn implies(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let not_b = self.not(b);
        let counterexample = self.and(a, not_b);
        self.not(counterexample)
    }

    pub fn ite(&mut self, guard: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        match (self.as_bool(guard), self.as_bool(yes), self.as_bool(no)) {
            _ if yes == no => yes,
            (Some(true), ..) => yes,
            (Some(false), ..) => no,
            (_, Some(true), _) => self.or(guard, no),
            (_, _, Some(false)) => self.and(guard, yes),
            (_, _, Some(true)) => self.implies(guard, yes),
            (_, Some(false), _) => {
                let otherwise = self.not(guard);
                self.and(otherwise, no)
            }
            _ => self.apply(Op::Ite, &[guard, yes, no]),
        }
    }

    pub fn extract(&mut self, a: NodeId, high: u32, low: u32) -> NodeId {
        if let Some(value) = self.as_number(a) {
            return self.bits(value >> low, high - low + 1);
        }
        if low == 0 && high + 1 == self.width(a) { a } else { self.apply(Op::Extract { high, low }, &[a]) }
    }

    /// Whether bit `index` of `a` is set.
    pub fn bit(&mut self, a: NodeId, index: u32) -> NodeId {
        let (bit, one) = (self.extract(a, index, index), self.bits(1, 1));
        self.apply(Op::Eq, &[bit, one])
    }

    pub fn apply(&mut self, op: Op, operands: &[NodeId]) -> NodeId {
        let last = *operands.last().expect("leaves have their own constructors");
        let sort = match op {
            Op::Eq | Op::Le | Op::BvUle | Op::BvSle => Sort::Bool,
            Op::FpEq | Op::FpLt | Op::FpLe | Op::FpIsNan | Op::FpIsInfinite | Op::FpIsNegative => Sort::Bool,
            Op::ToReal => Sort::Real,
            Op::Floor => Sort::Int,
            Op::Concat => Sort::Bits(self.width(operands[0]) + self.width(last)),
            Op::Extract { high, low } => Sort::Bits(high - low + 1),
            Op::ZeroExtend(extra) | Op::SignExtend(extra) => Sort::Bits(self.width(last) + extra),
            Op::FpFromBits | Op::FpFromSigned => Sort::Double,
            Op::FpToSigned(width) => Sort::Bits(width),
            _ => self.sort(last),
        };
        // Bitwuzla would abort the process.
        if let ([.., before, _], false) = (operands, op == Op::Concat) {
            assert_eq!(self.sort(*before), self.sort(last), "the operands of {op:?} share a sort");
        }
        self.intern(op, sort, operands)
    }

    fn intern(&mut self, op: Op, sort: Sort, operands: &[NodeId]) -> NodeId {
        let node = Node { op, sort, operands: SmallVec::from_slice(operands) };
        if let Some(&known) = self.shared.get(&node) {
            return known;
        }
        let id = self.push(node.clone());
        self.shared.insert(node, id);
        id
    }

    fn push(&mut self, node: Node) -> NodeId {
        let id = NodeId(u32::try_from(self.nodes.len()).expect("node ids fit 32 bits"));
        self.nodes.push(node);
        id
    }
}
