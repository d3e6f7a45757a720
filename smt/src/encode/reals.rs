//! Floats as real numbers, beside the solver's own integers.
//!
//! An infinity is `±2**1024`, so that it compares as it should, and NaN is a flag on a zero. The result of an operation
//! is only constrained (see `roundings`), and an input may lie between two floats. So this proves, but may not refute.

use irep::{FloatBinary, FloatCompare, FloatRange, FloatTest, FloatUnary, Term, TermId};

use super::Encoder;
use crate::formula::{Formula, NodeId, Op, Sort};

/// From here on, every float is a whole number.
const ALL_WHOLE: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Copy)]
pub(super) struct Real {
    pub value: NodeId,
    pub nan: NodeId,
    /// The sign bit, which tells the zeros apart. It is clear for NaN.
    pub negative: NodeId,
    /// Set only if the value is a whole number on every input.
    pub is_whole: bool,
}

impl Encoder<'_> {
    /// Any value within the term's range.
    pub(super) fn fresh_real(&mut self, term: TermId) -> NodeId {
        let (FloatRange { low, high, nan }, formula) = (self.terms.float_range(term), &mut self.formula);
        let (value, negative) = (formula.variable(Sort::Real), formula.variable(Sort::Bool));
        let nan = if nan { formula.variable(Sort::Bool) } else { formula.bool(false) };
        let [low, high, zero, infinity] = [low, high, 0.0, f64::INFINITY].map(|bound| formula.real(bound));
        let (size, clear) = (formula.size(value), formula.not(negative));
        let (is_finite, is_infinite) = (formula.fits(value), formula.equal(size, infinity));
        let signs = [formula.le(value, zero), formula.le(zero, value)];
        let as_number = [
            formula.le(low, value),
            formula.le(value, high),
            formula.or(is_finite, is_infinite),
            formula.ite(negative, signs[0], signs[1]),
        ];
        let as_nan = [formula.equal(value, zero), clear];
        let (as_nan, as_number) = (formula.all(&as_nan), formula.all(&as_number));
        let allowed = formula.ite(nan, as_nan, as_number);
        formula.assertions.push(allowed);
        self.is_exact = false;
        self.roundings.add_float(value);
        self.keep_real(term, Real { value, nan, negative, is_whole: false })
    }

    fn keep_real(&mut self, term: TermId, real: Real) -> NodeId {
        self.reals.insert(term, real);
        real.value
    }

    /// The terms that involve no rounding.
    pub(super) fn real_operation(&mut self, term: TermId) -> Option<NodeId> {
        let (reals, formula) = (&self.reals, &mut self.formula);
        let real = match *self.terms.get(term) {
            Term::Float(bits) => {
                let number = f64::from_bits(bits);
                let value = formula.real(if number.is_nan() { 0.0 } else { number });
                self.roundings.add_constant(value);
                let negative = formula.bool(number.is_sign_negative() && !number.is_nan());
                Real { value, nan: formula.bool(number.is_nan()), negative, is_whole: number.fract() == 0.0 }
            }
            Term::Ite(guard, yes, no) => {
                let (guard, yes, no) = (self.nodes[&guard], reals[&yes], reals[&no]);
                Real {
                    value: formula.ite(guard, yes.value, no.value),
                    nan: formula.ite(guard, yes.nan, no.nan),
                    negative: formula.ite(guard, yes.negative, no.negative),
                    is_whole: yes.is_whole && no.is_whole,
                }
            }
            Term::FloatUnary(FloatUnary::Neg, a) => {
                let (a, unsigned) = (reals[&a], formula.or(reals[&a].nan, reals[&a].negative));
                Real { value: formula.negated(a.value), negative: formula.not(unsigned), ..a }
            }
            Term::FloatUnary(FloatUnary::Abs, a) => {
                Real { value: formula.size(reals[&a].value), negative: formula.bool(false), ..reals[&a] }
            }
            Term::FloatUnary(FloatUnary::Sqrt, _) => return None,
            Term::FloatUnary(direction, a) => {
                let whole = formula.whole_near(direction, reals[&a].value);
                let value = formula.apply(Op::ToReal, &[whole]);
                self.roundings.add_float(value);
                Real { value, is_whole: true, ..reals[&a] }
            }
            Term::FloatToInt(a) => {
                let (whole, zero) = (formula.whole_near(FloatUnary::Trunc, reals[&a].value), formula.int(0));
                let is_finite = self.is_finite(a);
                return Some(self.formula.ite(is_finite, whole, zero));
            }
            Term::FloatTest(FloatTest::Nan, a) => return Some(reals[&a].nan),
            Term::FloatTest(FloatTest::Negative, a) => return Some(reals[&a].negative),
            Term::FloatTest(FloatTest::Infinite, a) => {
                let is_finite = formula.fits(reals[&a].value);
                return Some(formula.not(is_finite));
            }
            Term::FloatCompare(relation, a, b) => return Some(formula.compare_reals(relation, reals[&a], reals[&b])),
            _ => return None,
        };
        Some(self.keep_real(term, real))
    }

    pub(super) fn is_finite(&mut self, term: TermId) -> NodeId {
        let (real, formula) = (self.reals[&term], &mut self.formula);
        let is_number = formula.not(real.nan);
        if !self.terms.float_range(term).may_be_infinite() {
            return is_number;
        }
        let is_bounded = formula.fits(real.value);
        formula.and(is_number, is_bounded)
    }

    pub(super) fn are_same_reals(&mut self, a: TermId, b: TermId) -> NodeId {
        let (a, b) = (self.reals[&a], self.reals[&b]);
        let parts = [(a.value, b.value), (a.nan, b.nan), (a.negative, b.negative)];
        let agreements = parts.map(|(a, b)| self.formula.equal(a, b));
        self.formula.all(&agreements)
    }

    /// Asserts that a remainder is smaller than its divisor, and has the sign of its dividend.
    pub(super) fn bound_remainder(&mut self, term: TermId) {
        let Term::FloatBinary(FloatBinary::Fmod, a, b) = *self.terms.get(term) else { return };
        let is_finite = self.is_finite(a);
        let ([result, a, b], formula) = ([term, a, b].map(|term| self.reals[&term]), &mut self.formula);
        let [size, dividend, divisor] = [result, a, b].map(|real| formula.size(real.value));
        let (by_zero, is_large) = (formula.is_at_most(divisor, 0.0), formula.le(divisor, size));
        let (is_reduced, is_kept) = (formula.le(divisor, dividend), formula.equal(size, dividend));
        let facts = [
            formula.not(result.nan),
            formula.not(is_large),
            formula.equal(result.negative, a.negative),
            formula.or(is_reduced, is_kept),
        ];
        let divides = formula.not(by_zero);
        formula.assert_where(&[is_finite, divides], &facts);
    }
}

impl Formula {
    pub(super) fn negated(&mut self, a: NodeId) -> NodeId {
        self.scaled(a, -1.0)
    }

    pub(super) fn scaled(&mut self, a: NodeId, factor: f64) -> NodeId {
        let factor = self.real(factor);
        self.apply(Op::Mul, &[a, factor])
    }

    pub(super) fn size(&mut self, a: NodeId) -> NodeId {
        let (zero, negated) = (self.real(0.0), self.negated(a));
        let is_positive = self.le(zero, a);
        self.ite(is_positive, a, negated)
    }

    pub(super) fn is_at_most(&mut self, a: NodeId, limit: f64) -> NodeId {
        let limit = self.real(limit);
        self.le(a, limit)
    }

    /// Whether a real lies among the finite floats.
    pub(super) fn fits(&mut self, a: NodeId) -> NodeId {
        let size = self.size(a);
        self.is_at_most(size, f64::MAX)
    }

    fn compare_reals(&mut self, relation: FloatCompare, a: Real, b: Real) -> NodeId {
        let related = match relation {
            FloatCompare::Eq => self.equal(a.value, b.value),
            FloatCompare::Le => self.le(a.value, b.value),
            FloatCompare::Lt => {
                let reversed = self.le(b.value, a.value);
                self.not(reversed)
            }
        };
        let are_numbers = [self.not(a.nan), self.not(b.nan), related];
        self.all(&are_numbers)
    }

    /// The integer to which a float's value rounds in a direction.
    fn whole_near(&mut self, direction: FloatUnary, a: NodeId) -> NodeId {
        let floor = self.apply(Op::Floor, &[a]);
        let (below, size) = (self.apply(Op::ToReal, &[floor]), self.size(a));
        let fraction = self.apply(Op::Sub, &[a, below]);
        let (is_whole, is_small) = (self.is_at_most(fraction, 0.0), self.is_at_most(size, ALL_WHOLE));
        let is_possible = self.or(is_small, is_whole);
        self.assertions.push(is_possible);
        let stays = match direction {
            FloatUnary::Floor => return floor,
            FloatUnary::Ceil => is_whole,
            FloatUnary::Trunc => {
                let is_negative = self.is_at_most(a, 0.0);
                self.implies(is_negative, is_whole)
            }
            _ => {
                let (half, parity) = (self.real(0.5), self.with_constant(Op::Mod, floor, 2));
                let (is_tie, is_even) = (self.equal(fraction, half), self.with_constant(Op::Eq, parity, 0));
                let is_near = self.le(fraction, half);
                self.ite(is_tie, is_even, is_near)
            }
        };
        let above = self.with_constant(Op::Add, floor, 1);
        self.ite(stays, floor, above)
    }
}
