//! Floats in the solvers' IEEE theory, and their conversions to and from bit-vectors.

use irep::{FloatBinary, FloatCompare, FloatTest, FloatUnary, Term, TermId};
use num_bigint::BigInt;

use super::words::{Word, width_of};
use super::{Encoder, exact_log2};
use crate::formula::{Formula, NodeId, Op, Rounding, Sort};

const SIGNIFICAND_BITS: u32 = 53;
/// Conversions use at least this many bits: old versions of SymFPU mishandle integers narrower than an exponent.
const MIN_CONVERSION_WIDTH: u32 = 16;
/// `fmod` is exact while its operands' exponents differ by no more than this.
const FMOD_EXPONENT_GAP: u32 = 63;

impl Encoder<'_> {
    /// A variable for the bits of a float within the term's range, and that float.
    pub(super) fn fresh_float(&mut self, term: TermId) -> (NodeId, NodeId) {
        let formula = &mut self.formula;
        let bits = formula.variable(Sort::Bits(64));
        let value = formula.apply(Op::FpFromBits, &[bits]);
        let range = self.terms.float_range(term);
        if !(range.nan && range.low == f64::NEG_INFINITY && range.high == f64::INFINITY) {
            let (low, high) = (formula.double(range.low), formula.double(range.high));
            let (above, below) = (formula.apply(Op::FpLe, &[low, value]), formula.apply(Op::FpLe, &[value, high]));
            let inside = formula.and(above, below);
            let nan = if range.nan { formula.apply(Op::FpIsNan, &[value]) } else { formula.bool(false) };
            let allowed = formula.or(inside, nan);
            formula.assertions.push(allowed);
        }
        (bits, value)
    }

    pub(super) fn float_operation(&mut self, term: TermId) -> Option<NodeId> {
        let op = match *self.terms.get(term) {
            Term::Float(bits) => return Some(self.formula.double(f64::from_bits(bits))),
            Term::IntToFloat(a) => return Some(self.formula.word_to_float(self.word(a))),
            Term::IntRatio(a, b) => return self.ratio(a, b),
            Term::FloatToInt(a) => {
                return Some(self.formula.truncate(self.nodes[&a], width_of(&self.terms.interval(term))?));
            }
            Term::FloatToBits(a) => {
                let bits = self.formula.float_bits(self.nodes[&a]);
                return Some(self.formula.resize(Word::unsigned(bits), width_of(&self.terms.interval(term))?));
            }
            Term::FloatFromBits(a) => {
                let bits = self.formula.resize(self.word(a), 64);
                return Some(self.formula.apply(Op::FpFromBits, &[bits]));
            }
            Term::FloatUnary(op, _) => match op {
                FloatUnary::Neg => Op::FpNeg,
                FloatUnary::Abs => Op::FpAbs,
                FloatUnary::Sqrt => Op::FpSqrt,
                FloatUnary::Floor => Op::FpRound(Rounding::Down),
                FloatUnary::Ceil => Op::FpRound(Rounding::Up),
                FloatUnary::Trunc => Op::FpRound(Rounding::TowardZero),
                FloatUnary::Nearest => Op::FpRound(Rounding::Nearest),
            },
            Term::FloatBinary(op, a, b) => match op {
                FloatBinary::Add => Op::FpAdd,
                FloatBinary::Sub => Op::FpSub,
                FloatBinary::Mul => Op::FpMul,
                FloatBinary::Div => Op::FpDiv,
                FloatBinary::Fmod => {
                    self.approximated.push(term);
                    return Some(self.formula.fmod(self.nodes[&a], self.nodes[&b]));
                }
            },
            Term::FloatCompare(FloatCompare::Eq, ..) => Op::FpEq,
            Term::FloatCompare(FloatCompare::Lt, ..) => Op::FpLt,
            Term::FloatCompare(FloatCompare::Le, ..) => Op::FpLe,
            Term::FloatTest(FloatTest::Nan, _) => Op::FpIsNan,
            Term::FloatTest(FloatTest::Infinite, _) => Op::FpIsInfinite,
            Term::FloatTest(FloatTest::Negative, _) => Op::FpIsNegative,
            _ => return None,
        };
        let operands: Vec<NodeId> = self.terms.operands(term).iter().map(|operand| self.nodes[operand]).collect();
        Some(self.formula.apply(op, &operands))
    }

    fn ratio(&mut self, a: TermId, b: TermId) -> Option<NodeId> {
        let (dividend, divisor) = (self.word(a), self.word(b));
        let is_power_of_two = self.terms.as_int(b).is_some_and(|value| exact_log2(&value).is_some());
        let formula = &mut self.formula;
        let widest = formula.width(dividend.node).max(formula.width(divisor.node));
        let quotient = if widest <= SIGNIFICAND_BITS || (is_power_of_two && widest < 1000) {
            let operands = [formula.word_to_float(dividend), formula.word_to_float(divisor)];
            formula.apply(Op::FpDiv, &operands)
        } else {
            formula.long_ratio(dividend, divisor)?
        };
        let (undefined, zero) = (formula.is_zero(divisor.node), formula.double(0.0));
        Some(formula.ite(undefined, zero, quotient))
    }
}

impl Formula {
    fn word_to_float(&mut self, a: Word) -> NodeId {
        let signed = self.resize(a, self.signed_width(a).max(MIN_CONVERSION_WIDTH));
        self.apply(Op::FpFromSigned, &[signed])
    }

    /// The integer part of a float that is known to fit `width` bits, or zero if it is not finite.
    fn truncate(&mut self, a: NodeId, width: u32) -> NodeId {
        let whole = self.apply(Op::FpToSigned((width + 1).max(64)), &[a]);
        let whole = self.extract(whole, width - 1, 0);
        let (special, zero) = (self.is_special(a), self.bits(0, width));
        self.ite(special, zero, whole)
    }

    fn is_special(&mut self, a: NodeId) -> NodeId {
        let (nan, infinite) = (self.apply(Op::FpIsNan, &[a]), self.apply(Op::FpIsInfinite, &[a]));
        self.or(nan, infinite)
    }

    /// SMT-LIB has no operator for this, as NaN has many encodings.
    fn float_bits(&mut self, a: NodeId) -> NodeId {
        let node = &self.nodes[a.index()];
        let bits = if node.op == Op::FpFromBits {
            node.operands[0]
        } else {
            let bits = self.variable(Sort::Bits(64));
            let decoded = self.apply(Op::FpFromBits, &[bits]);
            let same = self.apply(Op::Eq, &[decoded, a]);
            self.assertions.push(same);
            bits
        };
        let (nan, canonical) = (self.apply(Op::FpIsNan, &[a]), self.bits(0x7ff8_u64 << 48, 64));
        self.ite(nan, canonical, bits)
    }

    fn negate_float_if(&mut self, guard: NodeId, a: NodeId) -> NodeId {
        let negated = self.apply(Op::FpNeg, &[a]);
        self.ite(guard, negated, a)
    }

    /// Divides integers that a double may not hold. The integer quotient keeps two bits more than a double and one
    /// for a remainder, so converting it rounds as the exact quotient would.
    fn long_ratio(&mut self, a: Word, b: Word) -> Option<NodeId> {
        let (dividend, divisor) = (self.magnitude(a), self.magnitude(b));
        let shift = self.width(divisor.node) + SIGNIFICAND_BITS + 2;
        if self.width(dividend.node) + shift > 1000 {
            return None;
        }
        let scaled = self.shift_left(dividend, shift);
        let (quotient, remainder) = self.floor_divide(scaled, divisor);
        let (exact, zero, one) = (self.is_zero(remainder.node), self.bits(0, 1), self.bits(1, 1));
        let sticky = self.ite(exact, zero, one);
        let digits = self.apply(Op::Concat, &[quotient.node, sticky]);
        let operands = [self.word_to_float(Word::unsigned(digits)), self.double(0.5_f64.powi(shift as i32 + 1))];
        let magnitude = self.apply(Op::FpMul, &operands);
        let signs = [self.is_negative(a), self.is_negative(b)];
        let alike = self.apply(Op::Eq, &signs);
        let negative = self.not(alike);
        Some(self.negate_float_if(negative, magnitude))
    }

    /// The biased exponent, as subnormals use it, and the whole significand of a finite float.
    fn unpack(&mut self, a: NodeId) -> (NodeId, Word) {
        let bits = self.float_bits(a);
        let (exponent, fraction) = (self.extract(bits, 62, 52), self.extract(bits, 51, 0));
        let subnormal = self.is_zero(exponent);
        let (least, zero, one) = (self.bits(1, 11), self.bits(0, 1), self.bits(1, 1));
        let leading = self.ite(subnormal, zero, one);
        (self.ite(subnormal, least, exponent), Word::unsigned(self.apply(Op::Concat, &[leading, fraction])))
    }

    /// C's `fmod`. The solvers' own `fp.rem` takes two thousand steps of long division, which none of them finishes.
    fn fmod(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let (size_a, size_b) = (self.apply(Op::FpAbs, &[a]), self.apply(Op::FpAbs, &[b]));
        let residue = self.residue(a, b);
        let small = self.apply(Op::FpLt, &[size_a, size_b]);
        let negative = self.apply(Op::FpIsNegative, &[a]);
        let signed = self.negate_float_if(negative, residue);
        let result = self.ite(small, a, signed);

        let zero = self.double(0.0);
        let (special, divides) = (self.is_special(a), self.apply(Op::FpLt, &[zero, size_b]));
        let finite = self.not(special);
        let defined = self.and(finite, divides);
        // Most proofs need only this bound, which would be hard to derive from the division.
        let size = self.apply(Op::FpAbs, &[result]);
        let bounded = self.apply(Op::FpLt, &[size, size_b]);
        let lemma = self.implies(defined, bounded);
        self.assertions.push(lemma);
        let nan = self.double(f64::NAN);
        self.ite(defined, result, nan)
    }

    /// `|a| mod |b|` for finite floats with `|a| >= |b| > 0`. It is arbitrary when `a` dwarfs `b`.
    fn residue(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let ((exponent_a, digits_a), (exponent_b, digits_b)) = (self.unpack(a), self.unpack(b));
        let gap = Word::unsigned(self.apply(Op::BvSub, &[exponent_a, exponent_b]));
        let aligned = self.modular(Op::BvShl, digits_a, gap, SIGNIFICAND_BITS + FMOD_EXPONENT_GAP);
        let (_, remainder) = self.floor_divide(Word::unsigned(aligned), digits_b);
        let limit = self.constant_word(&BigInt::from(FMOD_EXPONENT_GAP));
        let (near, arbitrary) = (self.at_most(gap, limit), self.variable(Sort::Bits(SIGNIFICAND_BITS)));
        let digits = self.ite(near, remainder.node, arbitrary);

        // Both products are exact: the first is the last place of b.
        let scale = self.shift_left(Word::unsigned(exponent_b), 52);
        let scale = self.resize(scale, 64);
        let operands = [self.apply(Op::FpFromBits, &[scale]), self.double(f64::EPSILON)];
        let operands = [self.word_to_float(Word::unsigned(digits)), self.apply(Op::FpMul, &operands)];
        self.apply(Op::FpMul, &operands)
    }
}
