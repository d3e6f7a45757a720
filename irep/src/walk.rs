//! Walks over terms. None recurses, since a term may be as deep as a run is long.

use hashbrown::{HashMap, HashSet};

use crate::{Operands, Term, TermId, Terms};

impl Terms {
    /// The roots and all that they depend on, ascending, so that operands come first.
    pub fn slice(&self, roots: &[TermId]) -> Vec<TermId> {
        let words = roots.iter().max().map_or(0, |last| last.index() / 64 + 1);
        let (mut pending, mut found) = (vec![0_u64; words], Vec::new());
        let mark = |pending: &mut [u64], term: TermId| pending[term.index() / 64] |= 1 << (term.index() % 64);
        roots.iter().for_each(|&root| mark(&mut pending, root));
        for word in (0..words).rev() {
            while let Some(bit) = pending[word].checked_ilog2() {
                pending[word] ^= 1 << bit;
                let term = TermId::from_index(word * 64 + bit as usize);
                self.operands(term).into_iter().for_each(|operand| mark(&mut pending, operand));
                found.push(term);
            }
        }
        found.reverse();
        found
    }

    /// The variables that the roots depend on, ascending.
    pub fn variables(&self, roots: &[TermId]) -> Vec<TermId> {
        let mut found = self.slice(roots);
        found.retain(|&term| matches!(self.get(term), Term::Var(_)));
        found
    }

    /// The distinct conditions whose conjunction is `condition`, ascending.
    pub fn conjuncts(&self, condition: TermId) -> Vec<TermId> {
        let mut seen = HashSet::new();
        let mut pending = vec![condition];
        let mut found = Vec::new();
        while let Some(term) = pending.pop() {
            match *self.get(term) {
                _ if term == TermId::TRUE || !seen.insert(term) => {}
                Term::And(a, b) => pending.extend([a, b]),
                _ => found.push(term),
            }
        }
        found.sort_unstable();
        found
    }

    /// Replaces terms throughout the roots, folding what that makes possible.
    pub fn substitute<S: std::hash::BuildHasher>(
        &mut self,
        roots: &[TermId],
        replacements: &std::collections::HashMap<TermId, TermId, S>,
    ) -> Vec<TermId> {
        self.rewrite(roots, |_, original, rebuilt| replacements.get(&original).copied().unwrap_or(rebuilt))
    }

    /// Rebuilds the roots from the bottom up. `replace` gets each term and its rebuilt form, and gives its final one.
    pub fn rewrite(
        &mut self,
        roots: &[TermId],
        mut replace: impl FnMut(&mut Self, TermId, TermId) -> TermId,
    ) -> Vec<TermId> {
        let slice = self.slice(roots);
        let mut results: HashMap<TermId, TermId> = HashMap::with_capacity(slice.len());
        for term in slice {
            let operands: Operands = self.operands(term).iter().map(|operand| results[operand]).collect();
            let rebuilt = self.rebuild(term, &operands);
            results.insert(term, replace(self, term, rebuilt));
        }
        roots.iter().map(|root| results[root]).collect()
    }

    /// Applies the operator of `term` to other operands.
    pub fn rebuild(&mut self, term: TermId, operands: &[TermId]) -> TermId {
        if self.operands(term).as_slice() == operands {
            return term;
        }
        let (a, b) = (operands[0], operands[operands.len().min(2) - 1]);
        match *self.get(term) {
            Term::Bool(_) | Term::Int(_) | Term::Big(_) | Term::Float(_) | Term::Var(_) => term,
            Term::Ite(..) => self.ite(a, b, operands[2]),
            Term::Not(_) => self.not(a),
            Term::And(..) => self.and(a, b),
            Term::Eq(..) => self.eq(a, b),
            Term::Le(..) => self.le(a, b),
            Term::Member(table, _) => self.member(table, a),
            Term::Add(..) => self.add(a, b),
            Term::Sub(..) => self.sub(a, b),
            Term::Mul(..) => self.mul(a, b),
            Term::FloorDiv(..) => self.floor_div(a, b),
            Term::FloorMod(..) => self.floor_mod(a, b),
            Term::BitAnd(..) => self.bit_and(a, b),
            Term::BitOr(..) => self.bit_or(a, b),
            Term::BitXor(..) => self.bit_xor(a, b),
            Term::Shl(..) => self.shl(a, b),
            Term::Shr(..) => self.shr(a, b),
            Term::Clamp(_, limits) => self.clamp(a, &self.stored_interval(limits).clone()),
            Term::Lookup(table, _) => self.lookup(table, a),
            Term::FloatUnary(operator, _) => self.float_unary(operator, a),
            Term::FloatBinary(operator, ..) => self.float_binary(operator, a, b),
            Term::FloatCompare(relation, ..) => self.float_compare(relation, a, b),
            Term::FloatTest(test, _) => self.float_test(test, a),
            Term::IntToFloat(_) => self.int_to_float(a),
            Term::IntRatio(..) => self.int_ratio(a, b),
            Term::FloatToInt(_) => self.float_to_int(a),
            Term::FloatToBits(_) => self.float_to_bits(a),
            Term::FloatFromBits(_) => self.float_from_bits(a),
            Term::Apply(function, _) => self.apply(function, operands),
        }
    }
}
