//! The term language: what each kind of node means.
//!
//! Every term is total, so it has a value on every input. Integers are mathematical integers. Floats are IEEE 754
//! doubles with one NaN, and every rounding is to nearest, ties to even.
//!
//! A term's interval holds on every input whose variables lie within their own intervals. It may be tighter than the
//! operands' intervals suggest: `Ite(x <= 5, x, 5)` is at most 5. A term whose interval has one value is a constant.

use num_bigint::BigInt;
use smallvec::{SmallVec, smallvec};

use crate::Function;

/// The largest count of a [`Term::Shl`].
pub const MAX_SHIFT: i64 = 1 << 14;

/// Names a term in a [`crate::Terms`]. Operands have smaller ids than the terms that use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(pub(crate) u32);

impl TermId {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The inverse of [`Self::index`].
    pub fn from_index(index: usize) -> Self {
        Self(u32::try_from(index).expect("term ids fit 32 bits"))
    }
}

/// Names a [`crate::RangeTable`]; see [`crate::Terms::get_table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub(crate) u32);

/// Tells one stored interval from another. A term that holds one has it as its own interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntervalId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    Int,
    Float,
}

/// The value of a term.
#[derive(Clone, Debug)]
pub enum Scalar {
    Bool(bool),
    Int(BigInt),
    Float(f64),
}

/// Equality of values as terms see them: NaN equals NaN, and the two zeros differ.
impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
            _ => false,
        }
    }
}

impl Eq for Scalar {}

impl Scalar {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Bool(_) => Sort::Bool,
            Self::Int(_) => Sort::Int,
            Self::Float(_) => Sort::Float,
        }
    }
}

/// One node. There is no `or`, `<` on integers or integer negation: they are `Not(And(..))`, `Not(Le(..))` and
/// `Sub(0, _)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Bool(bool),
    Int(i64),
    /// An integer constant that does not fit `i64`. [`crate::Terms::as_int`] gives it.
    Big(IntervalId),
    /// A float constant, as its bits.
    Float(u64),
    /// A variable of any sort, numbered in order of creation. An integer one ranges over its interval, and a float
    /// one over all doubles.
    Var(u32),
    /// `Ite(guard, yes, no)`, of any sort.
    Ite(TermId, TermId, TermId),

    Not(TermId),
    And(TermId, TermId),
    /// Equality of two booleans or of two integers.
    Eq(TermId, TermId),
    /// `a <= b` on integers.
    Le(TermId, TermId),
    /// Whether some range of the table holds the integer.
    Member(TableId, TermId),

    Add(TermId, TermId),
    Sub(TermId, TermId),
    /// A constant factor is always the second. `x << 3` is stored as `Mul(x, 8)`.
    Mul(TermId, TermId),
    /// The quotient rounded down, or 0 when the divisor is 0. `x >> 3` is stored as `FloorDiv(x, 8)`.
    FloorDiv(TermId, TermId),
    /// The remainder with the divisor's sign, or 0 when the divisor is 0. `x & 7` is stored as `FloorMod(x, 8)`.
    FloorMod(TermId, TermId),
    /// Bit operations see integers in two's complement of unlimited width.
    BitAnd(TermId, TermId),
    BitOr(TermId, TermId),
    BitXor(TermId, TermId),
    /// `a * 2**count`. The count is no constant, and its interval lies within `0..=MAX_SHIFT`.
    Shl(TermId, TermId),
    /// `a / 2**count`, rounded down. The count's interval has no negative value, but may be open above.
    Shr(TermId, TermId),
    /// The value of this term's own interval that is nearest to the operand.
    Clamp(TermId, IntervalId),
    /// The value of the table's range that holds the integer, or else the table's default.
    Lookup(TableId, TermId),

    FloatUnary(FloatUnary, TermId),
    FloatBinary(FloatBinary, TermId, TermId),
    /// An IEEE comparison: false when either side is NaN, and the two zeros are equal.
    FloatCompare(FloatCompare, TermId, TermId),
    FloatTest(FloatTest, TermId),
    /// The nearest double, or an infinity on overflow. Zero gives `+0.0`.
    IntToFloat(TermId),
    /// The exact quotient of two integers, rounded once to a double, or an infinity on overflow. A zero divisor gives
    /// `+0.0`; otherwise a zero result is negative when exactly one operand is. When both operands are within 2**53
    /// and the divisor is not zero, it equals the IEEE quotient of their `IntToFloat`s.
    IntRatio(TermId, TermId),
    /// The float rounded toward zero, or 0 for NaN and the infinities.
    FloatToInt(TermId),
    /// The IEEE encoding as an integer in `0..2**64`. NaN gives `0x7ff8_0000_0000_0000`.
    FloatToBits(TermId),
    /// The double with this encoding. The operand's interval lies within `0..2**64`.
    FloatFromBits(TermId),

    /// A function that solvers treat as uninterpreted, with a result within this term's interval. Only the first
    /// [`Function::arity`] arguments count; the rest are `TermId::FALSE`.
    Apply(Function, [TermId; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatUnary {
    Neg,
    Abs,
    Sqrt,
    /// This and the next three are IEEE `roundToIntegral`, which keeps the sign of a zero result.
    Floor,
    Ceil,
    Trunc,
    /// Ties go to even.
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatBinary {
    Add,
    Sub,
    Mul,
    Div,
    /// C's `fmod`: exact, with the sign of the first operand. It is not IEEE `remainder`. It is NaN when the first is
    /// infinite or the second is zero, and else the first when the second is infinite.
    Fmod,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatCompare {
    Eq,
    Lt,
    Le,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatTest {
    Nan,
    Infinite,
    /// The sign bit is set, as in `-0.0`. False for NaN.
    Negative,
}

/// The operands of one term.
pub type Operands = SmallVec<[TermId; 3]>;

impl Term {
    pub fn operands(&self) -> Operands {
        match *self {
            Self::Bool(_) | Self::Int(_) | Self::Big(_) | Self::Float(_) | Self::Var(_) => Operands::new(),
            Self::Not(a)
            | Self::Member(_, a)
            | Self::Clamp(a, _)
            | Self::Lookup(_, a)
            | Self::FloatUnary(_, a)
            | Self::FloatTest(_, a)
            | Self::IntToFloat(a)
            | Self::FloatToInt(a)
            | Self::FloatToBits(a)
            | Self::FloatFromBits(a) => smallvec![a],
            Self::And(a, b)
            | Self::Eq(a, b)
            | Self::Le(a, b)
            | Self::Add(a, b)
            | Self::Sub(a, b)
            | Self::Mul(a, b)
            | Self::FloorDiv(a, b)
            | Self::FloorMod(a, b)
            | Self::BitAnd(a, b)
            | Self::BitOr(a, b)
            | Self::BitXor(a, b)
            | Self::Shl(a, b)
            | Self::Shr(a, b)
            | Self::FloatBinary(_, a, b)
            | Self::FloatCompare(_, a, b)
            | Self::IntRatio(a, b) => smallvec![a, b],
            Self::Ite(guard, yes, no) => smallvec![guard, yes, no],
            Self::Apply(function, arguments) => Operands::from_slice(&arguments[..function.arity()]),
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::Int(_) | Self::Big(_) | Self::Float(_))
    }
}
