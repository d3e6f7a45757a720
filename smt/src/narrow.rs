//! Replaces a condition's variables with narrower ones, where the condition itself bounds them.
//!
//! After `if not 0 <= x <= 255: return`, every property implies those bounds. With `x` replaced, terms fold, widths
//! shrink, samples land in range, and a domain may become small enough to enumerate.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use irep::{Interval, Model, Scalar, Sort, Term, TermId, Terms};
use num_integer::Integer;

use crate::plainness::{Domain, bounds, saturate};

/// One variable's new bounds may bound another's, as in `0 <= index < length <= 5`.
const MAX_ROUNDS: usize = 4;
/// How far below a comparison its variable is looked for.
const MAX_DEPTH: u32 = 4;

/// A condition that is satisfiable exactly when the original is.
#[derive(Clone)]
pub(crate) struct Narrowed {
    pub condition: TermId,
    /// Each variable that was replaced and what replaced it, in order.
    replacements: Vec<(TermId, Replacement)>,
}

#[derive(Clone)]
pub(crate) enum Replacement {
    /// A variable or a constant.
    Term(TermId),
    /// The value at a position that `index` gives.
    Choice { index: TermId, values: Arc<[Scalar]> },
}

impl Narrowed {
    pub fn unchanged(condition: TermId) -> Self {
        Self { condition, replacements: Vec::new() }
    }

    /// A part of this condition, over the same variables.
    pub fn with_condition(&self, condition: TermId) -> Self {
        Self { condition, ..self.clone() }
    }

    /// Turns a model of the narrowed condition into one of the original.
    pub fn widen(&self, terms: &Terms, mut model: Model) -> Model {
        for (variable, replacement) in self.replacements.iter().rev() {
            let value_of = |term| terms.as_scalar(term).unwrap_or_else(|| model.value(terms, term));
            let value = match replacement {
                Replacement::Term(term) => value_of(*term),
                Replacement::Choice { index, values } => {
                    let Scalar::Int(index) = value_of(*index) else { unreachable!("an index is an integer") };
                    values[saturate(&index) as usize].clone()
                }
            };
            model.set(*variable, value);
        }
        model
    }

    pub fn replace(&mut self, terms: &mut Terms, replacements: Vec<(TermId, TermId)>) {
        let condition = substitute(terms, self.condition, &replacements);
        self.extend(condition, replacements.into_iter().map(|(variable, term)| (variable, Replacement::Term(term))));
    }

    /// Goes on to a condition in which these variables have been replaced.
    pub fn extend(&mut self, condition: TermId, replacements: impl IntoIterator<Item = (TermId, Replacement)>) {
        self.condition = condition;
        self.replacements.extend(replacements);
    }
}

pub(crate) fn substitute(terms: &mut Terms, condition: TermId, replacements: &[(TermId, TermId)]) -> TermId {
    let replacements: HashMap<TermId, TermId> = replacements.iter().copied().collect();
    terms.rewrite(&[condition], |_, original, rebuilt| replacements.get(&original).copied().unwrap_or(rebuilt))[0]
}

/// Remembers the variables that it made, so that related conditions stay related.
#[derive(Default)]
pub(crate) struct Narrower {
    variables: HashMap<Bound, TermId>,
}

impl Narrower {
    pub fn narrow(&mut self, terms: &mut Terms, condition: TermId) -> Narrowed {
        let mut narrowed = Narrowed::unchanged(condition);
        self.narrow_further(terms, &mut narrowed);
        narrowed
    }

    pub fn narrow_further(&mut self, terms: &mut Terms, narrowed: &mut Narrowed) {
        for _ in 0..MAX_ROUNDS {
            let Some(implied) = implied_bounds(terms, narrowed.condition) else {
                *narrowed = Narrowed::unchanged(TermId::FALSE);
                return;
            };
            let replacements = self.replacements(terms, &implied);
            if replacements.is_empty() {
                break;
            }
            narrowed.replace(terms, replacements);
        }
    }

    /// Confines each variable of which only remainders are used to one period. Unlike [`Self::narrow`], this keeps
    /// satisfiability but not the plainest model.
    pub fn fold_periods(&mut self, terms: &mut Terms, narrowed: &mut Narrowed) {
        // `None` for a variable with another use.
        let mut periods: BTreeMap<TermId, Option<i64>> = BTreeMap::new();
        for term in terms.slice(&[narrowed.condition]) {
            let modulus = match *terms.get(term) {
                Term::FloorMod(_, divisor) => terms.as_i64(divisor).filter(|divisor| (1..1 << 31).contains(divisor)),
                _ => None,
            };
            for variable in
                terms.operands(term).into_iter().filter(|&operand| matches!(terms.get(operand), Term::Var(_)))
            {
                let period = periods.entry(variable).or_insert(Some(1));
                *period =
                    period.zip(modulus).map(|(period, modulus)| period.lcm(&modulus)).filter(|&lcm| lcm < 1 << 31);
            }
        }
        let one_period = |(variable, period): (TermId, Option<i64>)| {
            let bound = Bound { variable, low: 0, high: i128::from(period?) - 1 };
            bound.within_own(terms).filter(|&within| within == bound)
        };
        let confined: Vec<Bound> = periods.into_iter().filter_map(one_period).collect();
        let replacements = self.replacements(terms, &confined);
        if !replacements.is_empty() {
            narrowed.replace(terms, replacements);
        }
    }

    /// Confines variables that have no bounds to `bits` signed bits. This loses models.
    pub fn confine(&mut self, terms: &mut Terms, condition: TermId, bits: u32) -> Narrowed {
        let limit = 1 << (bits - 1);
        let is_open =
            |&variable: &TermId| terms.sort(variable) == Sort::Int && terms.interval(variable).signed_bits().is_none();
        let confined: Vec<Bound> = (terms.variables(&[condition]).into_iter().filter(is_open))
            .filter_map(|variable| Bound { variable, low: -limit, high: limit - 1 }.within_own(terms))
            .collect();
        let mut narrowed = Narrowed::unchanged(condition);
        let replacements = self.replacements(terms, &confined);
        narrowed.replace(terms, replacements);
        narrowed
    }

    pub fn replacements(&mut self, terms: &mut Terms, implied: &[Bound]) -> Vec<(TermId, TermId)> {
        implied.iter().filter_map(|&bound| Some((bound.variable, self.replacement(terms, bound)?))).collect()
    }

    fn replacement(&mut self, terms: &mut Terms, bound: Bound) -> Option<TermId> {
        let Bound { variable, low, high } = bound;
        if terms.sort(variable) == Sort::Bool {
            return (low == high).then(|| terms.bool(low == 1));
        }
        if low == high && low.abs() < Domain::HUGE {
            return Some(terms.big(&low.into()));
        }
        // A character stays one, so that it is sampled and shrunk as one.
        let is_character = terms.is_code_point(variable);
        let low = if is_character { 0 } else { low };
        if (low, high) == bounds(terms, variable) {
            return None;
        }
        let make = || {
            if is_character {
                return terms.var_code_point(high as u32);
            }
            let own = terms.interval(variable);
            let low = if low == -Domain::HUGE { own.low() } else { Some(low.into()) };
            let high = if high == Domain::HUGE { own.high() } else { Some(high.into()) };
            terms.var_int(Interval::between(low, high))
        };
        Some(*self.variables.entry(Bound { variable, low, high }).or_insert_with(make))
    }
}

/// `low <= variable <= high`. A boolean is 0 or 1, and [`Domain::HUGE`] says nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub variable: TermId,
    pub low: i128,
    pub high: i128,
}

impl Bound {
    /// `None` when the variable has no such value.
    fn within_own(self, terms: &Terms) -> Option<Self> {
        let (low, high) = bounds(terms, self.variable);
        let bound = Self { low: self.low.max(low), high: self.high.min(high), ..self };
        (bound.low <= bound.high).then_some(bound)
    }
}

/// Bounds in order of variable, or `None` for a contradiction.
type Implied = Option<Rc<[Bound]>>;

fn implied_bounds(terms: &Terms, condition: TermId) -> Implied {
    let nothing: Implied = Some(Rc::new([]));
    // What each boolean term implies when it fails, and when it holds.
    let mut known: HashMap<TermId, [Implied; 2]> = HashMap::new();
    for term in terms.slice(&[condition]) {
        if terms.sort(term) != Sort::Bool {
            continue;
        }
        let implied = match *terms.get(term) {
            Term::Var(_) => [0, 1].map(|value| Some(Rc::from([Bound { variable: term, low: value, high: value }]))),
            Term::Not(a) => [known[&a][1].clone(), known[&a][0].clone()],
            Term::And(a, b) => [either(&known[&a][0], &known[&b][0]), both(&known[&a][1], &known[&b][1])],
            Term::Ite(guard, yes, no) => [0, 1].map(|truth| {
                either(&both(&known[&guard][1], &known[&yes][truth]), &both(&known[&guard][0], &known[&no][truth]))
            }),
            Term::Eq(TermId::TRUE, sealed) => known[&sealed].clone(),
            Term::Le(a, b) => [ordered(terms, b, a, 1), ordered(terms, a, b, 0)],
            Term::Eq(a, b) if terms.sort(a) == Sort::Int => {
                [nothing.clone(), both(&ordered(terms, a, b, 0), &ordered(terms, b, a, 0))]
            }
            _ => [nothing.clone(), nothing.clone()],
        };
        known.insert(term, implied);
    }
    known[&condition][1].clone()
}

/// What `a + gap <= b` implies.
fn ordered(terms: &Terms, a: TermId, b: TermId, gap: i128) -> Implied {
    let (least, most) = (bounds(terms, a).0, bounds(terms, b).1);
    let upper = term_within(terms, a, -Domain::HUGE, shifted(most, -gap), MAX_DEPTH);
    both(&upper, &term_within(terms, b, shifted(least, gap), Domain::HUGE, MAX_DEPTH))
}

/// Bounds that stay far from saturation can be computed with.
fn is_moderate(value: i128) -> bool {
    value.abs() < 1 << 80
}

/// A bound that is not moderate stays so, and `term_within` ignores it.
fn shifted(bound: i128, offset: i128) -> i128 {
    if is_moderate(bound) { bound + offset } else { bound }
}

/// What `low <= term <= high` implies.
fn term_within(terms: &Terms, term: TermId, low: i128, high: i128, depth: u32) -> Implied {
    let (own_low, own_high) = bounds(terms, term);
    let low = if is_moderate(low) && low > own_low { low } else { -Domain::HUGE };
    let high = if is_moderate(high) && high < own_high { high } else { Domain::HUGE };
    let nothing = || Some(Rc::from([]));
    if low > own_high || high < own_low {
        return None;
    }
    if depth == 0 || (low, high) == (-Domain::HUGE, Domain::HUGE) {
        return nothing();
    }
    let operand = |operand, low, high| term_within(terms, operand, low, high, depth - 1);
    let constant = |term| terms.as_i64(term).map(i128::from);
    match *terms.get(term) {
        Term::Var(_) => Bound { variable: term, low, high }.within_own(terms).map(|bound| Rc::from([bound])),
        // Only a bound that is tighter than the clamp's own is left, and the clamp changes nothing there.
        Term::Clamp(a, _) => operand(a, low, high),
        Term::Add(a, b) => match (constant(a), constant(b)) {
            (_, Some(offset)) => operand(a, shifted(low, -offset), shifted(high, -offset)),
            (Some(offset), _) => operand(b, shifted(low, -offset), shifted(high, -offset)),
            _ => nothing(),
        },
        Term::Sub(a, b) => match constant(a) {
            Some(total) => operand(b, shifted(-high, total), shifted(-low, total)),
            None => nothing(),
        },
        Term::Mul(a, b) => match constant(b).filter(|&factor| factor > 0) {
            Some(factor) => {
                let scale = |bound: i128| if is_moderate(bound) { Integer::div_floor(&bound, &factor) } else { bound };
                operand(a, -scale(-low), scale(high))
            }
            None => nothing(),
        },
        Term::FloorDiv(a, b) => match constant(b).filter(|&divisor| 0 < divisor && divisor < 1 << 32) {
            Some(divisor) => {
                let scale = |bound: i128| if is_moderate(bound) { bound * divisor } else { bound };
                operand(a, scale(low), shifted(scale(high), divisor - 1))
            }
            None => nothing(),
        },
        _ => nothing(),
    }
}

fn both(a: &Implied, b: &Implied) -> Implied {
    let (a, b) = (a.as_ref()?, b.as_ref()?);
    if b.is_empty() || Rc::ptr_eq(a, b) {
        return Some(a.clone());
    }
    if a.is_empty() {
        return Some(b.clone());
    }
    let mut merged: Vec<Bound> = a.iter().chain(b.iter()).copied().collect();
    merged.sort_by_key(|bound| bound.variable);
    merged.dedup_by(|next, kept| {
        let same = next.variable == kept.variable;
        if same {
            (kept.low, kept.high) = (kept.low.max(next.low), kept.high.min(next.high));
        }
        same
    });
    merged.iter().all(|bound| bound.low <= bound.high).then(|| merged.into())
}

fn either(a: &Implied, b: &Implied) -> Implied {
    let (Some(a), Some(b)) = (a, b) else { return a.clone().or_else(|| b.clone()) };
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if few.is_empty() || Rc::ptr_eq(a, b) {
        return Some(few.clone());
    }
    let hull = |bound: &Bound| {
        let other = many[many.binary_search_by_key(&bound.variable, |other| other.variable).ok()?];
        Some(Bound { low: bound.low.min(other.low), high: bound.high.max(other.high), ..other })
    };
    Some(few.iter().filter_map(hull).collect())
}
