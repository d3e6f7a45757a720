//! Builds sums, and cancels their like terms.
//!
//! Invariant: a sum's constant is its outermost second operand, as in `Add(Sub(x, y), 3)`.

use smallvec::SmallVec;

use crate::{Term, TermId, Terms, Whole};

/// How many nodes of a sum are opened in search of terms that cancel.
const SEARCH_BUDGET: usize = 12;

/// A constant plus multiples of terms. Invariant: the terms ascend, and no factor is zero.
#[derive(Clone)]
pub(super) struct Linear {
    pub parts: SmallVec<[(TermId, Whole); 4]>,
    pub constant: Whole,
}

impl Linear {
    pub fn new() -> Self {
        Self { parts: SmallVec::new(), constant: Whole::ZERO }
    }

    /// Adds a multiple of a term. Tells whether it met a like term.
    pub fn include(&mut self, terms: &Terms, term: TermId, factor: Whole) -> bool {
        if let Some(value) = terms.as_whole(term) {
            self.constant = &self.constant + &(&value * &factor);
            return false;
        }
        match self.parts.binary_search_by_key(&term, |part| part.0) {
            Ok(position) => {
                self.parts[position].1 = &self.parts[position].1 + &factor;
                if self.parts[position].1.is_zero() {
                    self.parts.remove(position);
                }
                true
            }
            Err(position) => {
                self.parts.insert(position, (term, factor));
                false
            }
        }
    }

    /// Opens the newest sum among the parts, so that a shared operand cancels before it is opened itself.
    /// Tells whether like terms met, or gives `None` when nothing is left to open.
    pub fn open_newest(&mut self, terms: &Terms) -> Option<bool> {
        let position = self.parts.iter().rposition(|part| match *terms.get(part.0) {
            Term::Add(..) | Term::Sub(..) => true,
            Term::Mul(_, factor) => terms.is_constant(factor),
            _ => false,
        })?;
        let (term, factor) = self.parts.remove(position);
        Some(match *terms.get(term) {
            Term::Add(a, b) => self.include(terms, a, factor.clone()) | self.include(terms, b, factor),
            Term::Sub(a, b) => self.include(terms, b, -&factor) | self.include(terms, a, factor),
            Term::Mul(a, b) => self.include(terms, a, &factor * &terms.as_whole(b)?),
            _ => unreachable!("only sums are opened"),
        })
    }

    /// The form of `a + sign * b` after the last step that made it simpler, if any did.
    pub fn cancelled(terms: &Terms, a: TermId, b: TermId, sign: Whole) -> Option<Self> {
        let mut form = Self::new();
        form.include(terms, a, Whole::ONE);
        let mut best = form.include(terms, b, sign).then(|| form.clone());
        for _ in 0..SEARCH_BUDGET {
            let before = form.parts.len();
            let Some(met) = form.open_newest(terms) else { break };
            if met && (form.parts.len() <= 2 || form.parts.len() < before) {
                best = Some(form.clone());
            }
        }
        best
    }
}

impl Terms {
    pub fn add(&mut self, a: TermId, b: TermId) -> TermId {
        self.combine(a, b, false)
    }

    pub fn sub(&mut self, a: TermId, b: TermId) -> TermId {
        self.combine(a, b, true)
    }

    pub fn neg(&mut self, a: TermId) -> TermId {
        self.scale(a, &Whole::MINUS_ONE)
    }

    /// Whether `a + b` is plainly zero.
    pub(crate) fn are_opposite(&self, a: TermId, b: TermId) -> bool {
        Linear::cancelled(self, a, b, Whole::ONE).is_some_and(|sum| sum.parts.is_empty() && sum.constant.is_zero())
    }

    /// Adds a constant.
    pub fn offset(&mut self, term: TermId, amount: &Whole) -> TermId {
        if amount.is_zero() {
            return term;
        }
        if let Some(value) = self.as_whole(term) {
            return self.whole(&(&value + amount));
        }
        let (base, offset) = self.split_offset(term);
        let total = &offset + amount;
        if total.is_zero() {
            return base;
        }
        let total = self.whole(&total);
        self.intern(Term::Add(base, total))
    }

    /// Splits off the constant of a sum. Any other term, even a constant, has the offset 0.
    #[inline]
    pub fn split_offset(&self, term: TermId) -> (TermId, Whole) {
        if let Term::Add(base, offset) = *self.get(term)
            && let Some(offset) = self.as_whole(offset)
        {
            return (base, offset);
        }
        (term, Whole::ZERO)
    }

    /// Multiplies by a constant.
    pub fn scale(&mut self, term: TermId, factor: &Whole) -> TermId {
        if let Some(value) = self.as_whole(term) {
            return self.whole(&(&value * factor));
        }
        if factor.is_zero() {
            return self.int(0);
        }
        if *factor == Whole::ONE {
            return term;
        }
        if self.is_selection(term, super::select::MAX_CHOICES) {
            return self.map_choices(term, &mut |terms, choice| terms.scale(choice, factor));
        }
        let (base, offset) = self.split_offset(term);
        let (base, inner) = self.split_factor(base);
        let scaled = match (&inner * factor, *self.get(base)) {
            (Whole::Small(1), _) => base,
            (Whole::Small(-1), Term::Sub(a, b)) => self.intern(Term::Sub(b, a)),
            (Whole::Small(-1), _) => {
                let zero = self.int(0);
                self.intern(Term::Sub(zero, base))
            }
            (total, _) => {
                let total = self.whole(&total);
                self.intern(Term::Mul(base, total))
            }
        };
        self.offset(scaled, &(&offset * factor))
    }

    /// Splits off a constant factor, which is 1 when there is none.
    pub(super) fn split_factor(&self, term: TermId) -> (TermId, Whole) {
        match *self.get(term) {
            Term::Mul(base, factor) => self.as_whole(factor).map_or((term, Whole::ONE), |factor| (base, factor)),
            Term::Sub(zero, base) if self.as_i64(zero) == Some(0) => (base, Whole::MINUS_ONE),
            _ => (term, Whole::ONE),
        }
    }

    fn combine(&mut self, a: TermId, b: TermId, subtract: bool) -> TermId {
        let sign = if subtract { Whole::MINUS_ONE } else { Whole::ONE };
        if let Some(amount) = self.as_whole(b) {
            return self.offset(a, &(&amount * &sign));
        }
        if let Some(amount) = self.as_whole(a) {
            let signed = self.scale(b, &sign);
            return self.offset(signed, &amount);
        }
        if !subtract && let Some(joined) = self.joined_digits(a, b).or_else(|| self.joined_digits(b, a)) {
            return joined;
        }
        if let Some(form) = Linear::cancelled(self, a, b, sign.clone()) {
            return self.sum_of(&form);
        }
        self.plain_sum(a, b, subtract)
    }

    /// The sum of neighbouring digits of one number, as in `x // 256 * 256 + x % 256`.
    fn joined_digits(&mut self, high: TermId, low: TermId) -> Option<TermId> {
        let ((high, high_weight), (low, weight)) = (self.split_factor(high), self.split_factor(low));
        let (source, unit, count) = self.as_digit(low);
        let (count, (high_source, high_unit, high_count)) = (count?, self.as_digit(high));
        if high_source != source || high_unit != &unit * &count || high_weight != &weight * &count {
            return None;
        }
        let unit = self.whole(&unit);
        let mut joined = self.floor_div(source, unit);
        if let Some(high_count) = high_count {
            let modulus = self.whole(&(&high_count * &count));
            joined = self.floor_mod(joined, modulus);
        }
        Some(self.scale(joined, &weight))
    }

    /// Sees a term as `source // unit % count`, with positive constants.
    fn as_digit(&self, term: TermId) -> (TermId, Whole, Option<Whole>) {
        let positive = |constant| self.as_whole(constant).filter(|value| *value > Whole::ZERO);
        let (quotient, count) = match *self.get(term) {
            Term::FloorMod(quotient, count) if positive(count).is_some() => (quotient, positive(count)),
            _ => (term, None),
        };
        match *self.get(quotient) {
            Term::FloorDiv(source, unit) if let Some(unit) = positive(unit) => (source, unit, count),
            _ => (quotient, Whole::ONE, count),
        }
    }

    /// Adds or subtracts, moving constants and signs outward but cancelling nothing.
    fn plain_sum(&mut self, a: TermId, b: TermId, subtract: bool) -> TermId {
        if self.is_constant(a) || self.is_constant(b) {
            return self.combine(a, b, subtract);
        }
        let ((a, a_offset), (b, b_offset)) = (self.split_offset(a), self.split_offset(b));
        let unsigned = |term| match self.split_factor(term) {
            (base, Whole::Small(-1)) => (base, true),
            _ => (term, false),
        };
        let ((a, a_negated), (b, b_negated)) = (unsigned(a), unsigned(b));
        let sum = match (a_negated, b_negated != subtract) {
            (false, true) => self.intern(Term::Sub(a, b)),
            (true, false) => self.intern(Term::Sub(b, a)),
            (negated, _) => {
                let sum = self.intern(Term::Add(a.min(b), a.max(b)));
                if negated { self.neg(sum) } else { sum }
            }
        };
        self.offset(sum, &if subtract { &a_offset - &b_offset } else { &a_offset + &b_offset })
    }

    pub(super) fn sum_of(&mut self, form: &Linear) -> TermId {
        let mut sum = self.whole(&form.constant);
        for subtract in [false, true] {
            for (term, factor) in form.parts.iter().filter(|part| part.1.is_negative() == subtract) {
                let multiple = self.scale(*term, &factor.abs());
                sum = self.plain_sum(sum, multiple, subtract);
            }
        }
        sum
    }
}
