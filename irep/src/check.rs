//! Checks that terms and equations are well formed. An error names the term and the invariant that it breaks.

use hashbrown::HashSet;

use crate::{Equation, Interval, MAX_SHIFT, Sort, Term, TermId, Terms, Whole};

impl Equation {
    /// Checks the equation and every term in its arena.
    pub fn check(&self, terms: &Terms) -> Result<(), String> {
        terms.check()?;
        if let Some(stray) = self.roots().into_iter().find(|root| root.index() >= terms.len()) {
            return Err(format!("{stray:?} is not in the arena"));
        }
        let mut guards = (self.draws.iter().map(|draw| draw.guard))
            .chain(self.assignments.iter().map(|assignment| assignment.guard))
            .chain(self.properties.iter().map(|property| property.guard));
        if let Some(guard) = guards.find(|&guard| terms.sort(guard) != Sort::Bool) {
            return Err(format!("the guard {guard:?} is no boolean"));
        }
        let mut drawn = HashSet::new();
        for draw in self.draws.iter().filter(|draw| !terms.is_constant(draw.value)) {
            if !matches!(terms.get(draw.value), Term::Var(_)) {
                return Err(format!("the input {:?} is no variable", draw.value));
            }
            if !drawn.insert(draw.value) {
                return Err(format!("the input {:?} is drawn twice", draw.value));
            }
        }
        Ok(())
    }
}

impl Terms {
    pub fn check(&self) -> Result<(), String> {
        (0..self.len()).map(TermId::from_index).try_for_each(|id| {
            self.broken_invariant(id).map_or(Ok(()), |broken| Err(format!("{id:?}, {:?}: {broken}", self.get(id))))
        })
    }

    fn broken_invariant(&self, id: TermId) -> Option<&'static str> {
        let term = *self.get(id);
        let operands = term.operands();
        if operands.iter().any(|&operand| operand >= id) {
            return Some("an operand comes after its user");
        }
        let (expected, result) = self.signature(id);
        if result != self.sort(id) || !operands.iter().map(|&operand| self.sort(operand)).eq(expected) {
            return Some("the sorts do not fit the operator");
        }
        if !operands.is_empty() && operands.iter().all(|&operand| self.is_constant(operand)) {
            return Some("constant operands are not folded");
        }
        let is_negation = |operand| matches!(self.get(operand), Term::Not(_));
        let (holds, invariant) = match term {
            Term::Not(atom) => (atom.0 + 1 == id.0 && !is_negation(atom), "a negation follows its atom"),
            Term::Ite(guard, yes, no) => (
                yes != no && !self.is_constant(guard) && !is_negation(guard),
                "an Ite has distinct arms and an atom for its guard",
            ),
            Term::Shl(_, count) => {
                (self.span(count).is_within(&Interval::new(0, MAX_SHIFT)), "a left shift's count is bounded")
            }
            Term::Shr(_, count) => (self.span(count).is_non_negative(), "a right shift's count is not negative"),
            Term::Clamp(_, limits) => {
                (self.stored_interval(limits) == self.span(id), "a clamp's limits are its interval")
            }
            Term::FloatFromBits(bits) => (
                self.span(bits).is_within(&Interval::closed(Whole::ZERO, Whole::Small(u64::MAX.into()))),
                "an encoding has 64 bits",
            ),
            _ => return None,
        };
        (!holds).then_some(invariant)
    }

    /// The sorts that a term's operator takes and gives.
    fn signature(&self, id: TermId) -> (Vec<Sort>, Sort) {
        use Sort::{Bool, Float, Int};
        let term = *self.get(id);
        let all = |sort| vec![sort; term.operands().len()];
        match term {
            Term::Var(_) => (Vec::new(), self.sort(id)),
            Term::Ite(..) => (vec![Bool, self.sort(id), self.sort(id)], self.sort(id)),
            Term::Eq(a, _) if self.sort(a) == Bool => (all(Bool), Bool),
            Term::Bool(_) | Term::Not(_) | Term::And(..) => (all(Bool), Bool),
            Term::Eq(..) | Term::Le(..) | Term::Member(..) => (all(Int), Bool),
            Term::Int(_)
            | Term::Big(_)
            | Term::Add(..)
            | Term::Sub(..)
            | Term::Mul(..)
            | Term::FloorDiv(..)
            | Term::FloorMod(..)
            | Term::BitAnd(..)
            | Term::BitOr(..)
            | Term::BitXor(..)
            | Term::Shl(..)
            | Term::Shr(..)
            | Term::Clamp(..)
            | Term::Lookup(..) => (all(Int), Int),
            Term::Float(_) | Term::FloatUnary(..) | Term::FloatBinary(..) => (all(Float), Float),
            Term::FloatCompare(..) | Term::FloatTest(..) => (all(Float), Bool),
            Term::IntToFloat(_) | Term::IntRatio(..) | Term::FloatFromBits(_) => (all(Int), Float),
            Term::FloatToInt(_) | Term::FloatToBits(_) => (all(Float), Int),
            Term::Apply(function, _) => (function.argument_sorts().to_vec(), function.result_sort()),
        }
    }
}
