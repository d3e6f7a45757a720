//! Builds products, quotients, remainders, table lookups and applications.

use super::linear::Linear;
use super::select::MAX_CHOICES;
use crate::{Function, Interval, TableId, Term, TermId, Terms, Whole};

/// The most constant factors or divisors that a product or quotient is split into, to keep it linear.
const MAX_CASES: usize = 16;

impl Terms {
    pub fn mul(&mut self, a: TermId, b: TermId) -> TermId {
        let (a, b) = (a.min(b), a.max(b));
        if let Some(product) = self.map_pairs(a, b, Self::mul) {
            return product;
        }
        for (factor, other) in [(a, b), (b, a)] {
            if let Some(factor) = self.as_whole(factor) {
                return self.scale(other, &factor);
            }
        }
        for (factor, other) in [(a, b), (b, a)] {
            if self.is_selection(factor, MAX_CASES) {
                return self.map_choices(factor, &mut |terms, choice| terms.mul(other, choice));
            }
        }
        let ((a, a_factor), (b, b_factor)) = (self.split_factor(a), self.split_factor(b));
        let product = self.intern(Term::Mul(a.min(b), a.max(b)));
        self.scale(product, &(&a_factor * &b_factor))
    }

    /// Python's `//`. A zero divisor gives 0.
    pub fn floor_div(&mut self, a: TermId, b: TermId) -> TermId {
        if self.is_selection(b, MAX_CASES) {
            return self.map_choices(b, &mut |terms, choice| terms.floor_div(a, choice));
        }
        if let Some(divisor) = self.as_whole(b) {
            return self.divide_by_constant(a, &divisor);
        }
        if let Some(cofactor) = self.cofactor(a, b) {
            let (by_zero, zero) = (self.is_zero(b), self.int(0));
            return self.ite(by_zero, zero, cofactor);
        }
        self.intern(Term::FloorDiv(a, b))
    }

    /// Python's `%`. A zero divisor gives 0.
    pub fn floor_mod(&mut self, a: TermId, b: TermId) -> TermId {
        if self.is_selection(b, MAX_CASES) {
            return self.map_choices(b, &mut |terms, choice| terms.floor_mod(a, choice));
        }
        if self.cofactor(a, b).is_some() {
            return self.int(0);
        }
        if !self.span(b).contains(0)
            && let Some(quotient) = self.span(a).floor_div(self.span(b)).only()
        {
            let multiple = self.scale(b, quotient);
            return self.sub(a, multiple);
        }
        let (base, offset) = self.split_offset(a);
        if let Term::FloorMod(inner, modulus) = *self.get(base)
            && (modulus == b || self.is_nonzero_multiple(modulus, b))
        {
            let unreduced = self.offset(inner, &offset);
            return self.floor_mod(unreduced, b);
        }
        match self.as_whole(b) {
            Some(divisor) if divisor.abs() <= Whole::ONE => self.int(0),
            Some(divisor) => match self.split_multiples(a, &divisor) {
                Some((_, rest)) => self.floor_mod(rest, b),
                None => self.intern_each(a, |a| Term::FloorMod(a, b)),
            },
            None => self.intern(Term::FloorMod(a, b)),
        }
    }

    fn is_nonzero_multiple(&self, multiple: TermId, of: TermId) -> bool {
        let constants = self.as_whole(multiple).zip(self.as_whole(of));
        constants.is_some_and(|(multiple, of)| !multiple.is_zero() && multiple.floor_mod(&of).is_zero())
    }

    /// The term that `factor` is multiplied by to give `product`.
    fn cofactor(&mut self, product: TermId, factor: TermId) -> Option<TermId> {
        match *self.get(product) {
            _ if product == factor => Some(self.int(1)),
            Term::Mul(a, b) if a == factor => Some(b),
            Term::Mul(a, b) if b == factor => Some(a),
            _ => None,
        }
    }

    fn divide_by_constant(&mut self, a: TermId, divisor: &Whole) -> TermId {
        if divisor.abs() <= Whole::ONE {
            return self.scale(a, divisor);
        }
        if divisor.is_negative() {
            let negated = self.neg(a);
            return self.divide_by_constant(negated, &-divisor);
        }
        if let Term::FloorDiv(inner, first) = *self.get(a)
            && let Some(first) = self.as_whole(first)
        {
            return self.divide_by_constant(inner, &(&first * divisor));
        }
        if let Some((quotient, rest)) = self.split_multiples(a, divisor) {
            let more = self.divide_by_constant(rest, divisor);
            return self.add(quotient, more);
        }
        let (base, factor) = self.split_factor(a);
        let common = factor.gcd(divisor);
        if common != Whole::ONE {
            let reduced = self.scale(base, &factor.floor_div(&common));
            return self.divide_by_constant(reduced, &divisor.floor_div(&common));
        }
        let divisor = self.whole(divisor);
        self.intern_each(a, |a| Term::FloorDiv(a, divisor))
    }

    /// Writes a sum as `quotient * divisor + rest`, when some of its parts are multiples of the divisor.
    fn split_multiples(&mut self, sum: TermId, divisor: &Whole) -> Option<(TermId, TermId)> {
        let divides = |factor: &Whole| factor.floor_mod(divisor).is_zero();
        let mut rest = Linear::new();
        let mut quotient = Linear::new();
        rest.include(self, sum, Whole::ONE);
        let mut best = None;
        for _ in 0..8 {
            if rest.open_newest(self).is_none() {
                break;
            }
            while let Some(position) = rest.parts.iter().position(|part| divides(&part.1)) {
                let (term, factor) = rest.parts.remove(position);
                quotient.include(self, term, factor.floor_div(divisor));
                best = Some(rest.clone());
            }
        }
        let mut rest = best?;
        (quotient.constant, rest.constant) = rest.constant.div_mod(divisor);
        Some((self.sum_of(&quotient), self.sum_of(&rest)))
    }

    /// The value of the table's range that holds `key`, or else the table's default.
    pub fn lookup(&mut self, table: TableId, key: TermId) -> TermId {
        self.intern_each(key, |key| Term::Lookup(table, key))
    }

    /// Whether some range of the table holds `key`.
    pub fn member(&mut self, table: TableId, key: TermId) -> TermId {
        if let &[(first, last, _)] = self.get_table(table).overlapping(self.span(key)) {
            return self.is_within(key, &Interval::new(first, last));
        }
        self.intern_each(key, |key| Term::Member(table, key))
    }

    pub fn apply(&mut self, function: Function, arguments: &[TermId]) -> TermId {
        let sorts = arguments.iter().map(|&argument| self.sort(argument));
        assert!(sorts.eq(function.argument_sorts().iter().copied()), "{} gets its sorts", function.name());
        let mut padded = [TermId::FALSE; 3];
        padded[..arguments.len()].copy_from_slice(arguments);
        let combinations: usize = arguments.iter().map(|&argument| self.choices(argument)).product();
        if (2..=MAX_CHOICES).contains(&combinations)
            && let Some(position) = arguments.iter().position(|&argument| !self.is_constant(argument))
        {
            return self.map_choices(arguments[position], &mut |terms, choice| {
                padded[position] = choice;
                terms.apply(function, &padded[..arguments.len()])
            });
        }
        self.intern(Term::Apply(function, padded))
    }
}
