//! What is known of a rounded result among the reals: it is near the exact one, often equal to it, and in order.

use irep::{FloatBinary, Term, TermId};

use super::Encoder;
use super::integers::MAX_CASES;
use crate::formula::{Formula, NodeId, Op, Sort};

/// The most by which rounding changes a number, as a part of it, unless it is below the least normal float.
const RELATIVE_ERROR: f64 = f64::EPSILON / 2.0;
const SMALLEST: f64 = 5e-324;
/// Added to that, it covers those too, with no cases and no long fractions.
const SLACK: f64 = 1.0 / (1_u128 << 100) as f64;
/// Every whole number up to here is a float.
const LAST_EXACT: f64 = (1_u64 << 53) as f64;
/// About how many pairs are put in order.
const MAX_PAIRS: usize = 400;

#[derive(Clone, Copy)]
struct Rounding {
    /// Where the operands are such that `exact` means something.
    applies: NodeId,
    exact: NodeId,
    result: NodeId,
}

#[derive(Default)]
pub(super) struct Roundings {
    all: Vec<Rounding>,
    /// Values that are floats, and so round to themselves.
    floats: Vec<NodeId>,
    constants: Vec<NodeId>,
}

impl Roundings {
    pub fn add_float(&mut self, value: NodeId) {
        self.floats.push(value);
    }

    pub fn add_constant(&mut self, value: NodeId) {
        self.constants.push(value);
    }

    /// Asserts that rounding never reverses an order, nor so passes a float. Of many, it compares the nearest.
    pub fn assert_order(&self, formula: &mut Formula) {
        let Some(share) = MAX_PAIRS.checked_div(self.all.len()) else { return };
        let (always, mut constants) = (formula.bool(true), self.constants.clone());
        constants.truncate(share);
        constants.extend([0.0, 1.0].map(|constant| formula.real(constant)));
        for (position, &own) in self.all.iter().enumerate() {
            let mut floats: Vec<NodeId> = self.floats.iter().copied().filter(|&float| float != own.result).collect();
            floats.sort_by_key(|float| float.index().abs_diff(own.result.index()));
            let floats = floats.into_iter().take(share).chain(constants.iter().copied());
            let unrounded = floats.map(|float| Rounding { applies: always, exact: float, result: float });
            for other in self.all[..position].iter().rev().take(share).copied().chain(unrounded) {
                let (exact, result) = (formula.negated(other.exact), formula.negated(other.result));
                formula.assert_in_order(own, other);
                formula.assert_in_order(own, Rounding { exact, result, ..other });
            }
        }
    }
}

impl Encoder<'_> {
    /// Constrains a float that has been given a fresh value, if it is a rounded result.
    pub(super) fn bound_rounding(&mut self, term: TermId) {
        let Some((applies, exact)) = self.exact_result(term) else { return };
        let (is_exact, is_whole) = self.exactness(term, exact);
        let real = self.reals.get_mut(&term).expect("it has a fresh value");
        real.is_whole = is_whole;
        let (result, formula) = (real.value, &mut self.formula);
        let (difference, size) = (formula.apply(Op::Sub, &[result, exact]), formula.size(exact));
        let (is_tiny, fits) = (formula.is_at_most(size, f64::MIN_POSITIVE), formula.fits(exact));
        let (relative, slack) = (formula.scaled(size, RELATIVE_ERROR), formula.real(SLACK));
        let (loose, smallest) = (formula.apply(Op::Add, &[relative, slack]), formula.real(SMALLEST));
        let (tight, opposite) = (formula.ite(is_tiny, smallest, relative), formula.negated(difference));
        let [is_near, is_nearer] =
            [loose, tight].map(|error| [difference, opposite].map(|side| formula.le(side, error)));
        let (is_number, is_equal) = (formula.not(real.nan), formula.equal(result, exact));
        formula.assert_where(&[applies], &[is_number]);
        formula.assert_where(&[applies, fits], &is_near);
        let finer =
            [formula.lemma(&[applies, fits], &is_nearer), formula.lemma(&[applies, fits, is_exact], &[is_equal])];
        formula.deferred[0].extend(finer);
        self.roundings.all.push(Rounding { applies, exact, result });
    }

    /// Where an operation has a real result, and that result.
    fn exact_result(&mut self, term: TermId) -> Option<(NodeId, NodeId)> {
        let (mut applies, mut operands) = (self.formula.bool(true), Vec::new());
        let operator = match *self.terms.get(term) {
            Term::IntToFloat(a) => return Some((applies, self.formula.apply(Op::ToReal, &[self.nodes[&a]]))),
            Term::FloatBinary(FloatBinary::Add, ..) => Op::Add,
            Term::FloatBinary(FloatBinary::Sub, ..) => Op::Sub,
            Term::FloatBinary(FloatBinary::Mul, ..) => Op::Mul,
            Term::FloatBinary(FloatBinary::Div, ..) | Term::IntRatio(..) => Op::Ratio,
            _ => return None,
        };
        for operand in self.terms.operands(term) {
            if self.reals.contains_key(&operand) {
                let is_finite = self.is_finite(operand);
                applies = self.formula.and(applies, is_finite);
                operands.push(self.nodes[&operand]);
            } else {
                operands.push(self.formula.as_real(self.nodes[&operand]));
            }
        }
        if operator == Op::Ratio {
            let zero = self.formula.real(0.0);
            let by_zero = self.formula.equal(operands[1], zero);
            let divides = self.formula.not(by_zero);
            applies = self.formula.and(applies, divides);
        }
        if matches!(operator, Op::Add | Op::Sub) || self.formula.is_constant(operands[1]) {
            return Some((applies, self.formula.apply(operator, &operands)));
        }
        let (sides, orders) = (self.terms.operands(term), if operator == Op::Mul { 2 } else { 1 });
        let mut orders = [(0, 1), (1, 0)].into_iter().take(orders);
        if let Some(exact) = orders.find_map(|(first, second)| self.by_count(&operator, operands[first], sides[second]))
        {
            return Some((applies, exact));
        }
        let exact = self.formula.variable(Sort::Real);
        let [a, b, product] =
            if operator == Op::Mul { [operands[0], operands[1], exact] } else { [exact, operands[1], operands[0]] };
        self.formula.assert_product(applies, a, b, product);
        Some((applies, exact))
    }

    /// Multiplies or divides by a small count, such as a length, one value at a time. That keeps it linear.
    fn by_count(&mut self, operator: &Op, value: NodeId, count: TermId) -> Option<NodeId> {
        let count = match *self.terms.get(count) {
            Term::IntToFloat(count) => count,
            _ => count,
        };
        let is_small = self.terms.sort(count) == irep::Sort::Int && self.terms.span(count).signed_bits()? <= 32;
        self.by_cases(is_small.then_some(count)?, MAX_CASES, |formula, count| {
            let is_zero = count == 0.into();
            let count = formula.fraction(count, 1.into());
            if is_zero { count } else { formula.apply(operator.clone(), &[value, count]) }
        })
    }

    /// Where the exact result is surely a float, unless it overflows, and whether it is always a whole number.
    fn exactness(&mut self, term: TermId, exact: NodeId) -> (NodeId, bool) {
        let formula = &mut self.formula;
        let size = formula.size(exact);
        let (is_short, is_tiny) = (formula.is_at_most(size, LAST_EXACT), formula.is_at_most(size, f64::MIN_POSITIVE));
        let (operator, a, b) = match *self.terms.get(term) {
            Term::IntToFloat(_) => return (is_short, true),
            Term::FloatBinary(operator, a, b) => (operator, a, b),
            _ => return (formula.bool(false), false),
        };
        let is_scaling = self.terms.as_float(b).is_some_and(|factor| factor.to_bits().trailing_zeros() >= 52);
        let (a, b) = (self.reals[&a], self.reals[&b]);
        let is_whole = a.is_whole && b.is_whole && operator != FloatBinary::Div;
        let mut cases = if is_whole { vec![is_short] } else { Vec::new() };
        if matches!(operator, FloatBinary::Add | FloatBinary::Sub) {
            // The result is a multiple of the finer operand's last place, and needs no more digits than that has.
            let sizes = [a, b].map(|operand| formula.size(operand.value));
            let within = sizes.map(|operand| formula.le(size, operand));
            cases.extend([is_tiny, formula.all(&within)]);
            for (own, other) in [(0, b), (1, a)] {
                if other.is_whole {
                    let is_finer = formula.is_at_most(sizes[own], LAST_EXACT);
                    cases.push(formula.and(is_finer, within[own]));
                }
            }
        } else if is_scaling {
            cases.push(formula.not(is_tiny));
        }
        let never = formula.bool(false);
        (cases.into_iter().fold(never, |any, case| formula.or(any, case)), is_whole)
    }
}

impl Formula {
    fn assert_in_order(&mut self, a: Rounding, b: Rounding) {
        for (lower, upper) in [(a, b), (b, a)] {
            let (before, after) = (self.le(lower.exact, upper.exact), self.le(lower.result, upper.result));
            let lemma = self.lemma(&[a.applies, b.applies, before], &[after]);
            self.deferred[0].push(lemma);
        }
    }

    /// Asserts how a product compares with its factors, which is linear and often enough. The rest is deferred.
    fn assert_product(&mut self, applies: NodeId, a: NodeId, b: NodeId, product: NodeId) {
        let (zero, one, total) = (self.real(0.0), self.real(1.0), self.size(product));
        let [a_zero, b_zero, product_zero] = [a, b, product].map(|value| self.equal(value, zero));
        let [a_plus, b_plus, product_plus] = [a, b, product].map(|value| self.le(zero, value));
        let (vanishes, signs_agree) = (self.or(a_zero, b_zero), self.equal(a_plus, b_plus));
        let (is_zero_alike, is_nonzero) = (self.equal(vanishes, product_zero), self.not(vanishes));
        let mut facts = vec![self.equal(signs_agree, product_plus)];
        for (factor, other) in [(a, b), (b, a)] {
            let (factor, other) = (self.size(factor), self.size(other));
            for [x, y, u, v] in [[factor, one, total, other], [one, factor, other, total]] {
                let (cause, effect) = (self.le(x, y), self.le(u, v));
                facts.push(self.equal(cause, effect));
            }
        }
        self.assert_where(&[applies], &[is_zero_alike]);
        self.assert_where(&[applies, is_nonzero], &facts);
        let multiplied = self.apply(Op::Mul, &[a, b]);
        let is_product = self.equal(multiplied, product);
        let definition = self.implies(applies, is_product);
        self.deferred[1].push(definition);
    }

    /// A constant stays one, so that dividing by it is linear.
    fn as_real(&mut self, integer: NodeId) -> NodeId {
        match self.as_number(integer).cloned() {
            Some(number) => self.fraction(number, 1.into()),
            None => self.apply(Op::ToReal, &[integer]),
        }
    }
}
