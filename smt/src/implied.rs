//! Works out what a condition implies about each of its variables.

use std::rc::Rc;

use hashbrown::HashMap;
use irep::{Sort, TableId, Term, TermId, Terms};
use num_integer::Integer;

use crate::plainness::{Domain, bounds};

/// How far below a comparison its variable is looked for.
const MAX_DEPTH: u32 = 4;

/// `low <= variable <= high`. A boolean is 0 or 1, and [`Domain::HUGE`] says nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub variable: TermId,
    pub low: i128,
    pub high: i128,
    /// A bit for each of the values below 128, which is set if the variable cannot have it.
    gaps: u128,
}

impl Bound {
    pub fn new(variable: TermId, low: i128, high: i128) -> Self {
        Self { variable, low, high, gaps: 0 }
    }

    /// A bit for each of the values below 128, which is set if the variable may have it.
    pub fn members(&self) -> u128 {
        let from = |first: i128| u128::MAX.checked_shl(first.clamp(0, 128) as u32).unwrap_or(0);
        from(self.low) & !from(self.high + 1) & !self.gaps
    }

    /// `None` when the variable has no such value.
    pub fn within_own(self, terms: &Terms) -> Option<Self> {
        let (low, high) = bounds(terms, self.variable);
        let bound = Self { low: self.low.max(low), high: self.high.min(high), ..self };
        (bound.low <= bound.high).then_some(bound)
    }
}

/// Bounds in order of variable, or `None` for a contradiction.
pub(crate) type Implied = Option<Rc<[Bound]>>;

pub(crate) fn implied_bounds(terms: &Terms, condition: TermId) -> Implied {
    let nothing: Implied = Some(Rc::new([]));
    // What each boolean term implies when it fails, and when it holds.
    let mut known: HashMap<TermId, [Implied; 2]> = HashMap::new();
    for term in terms.slice(&[condition]) {
        if terms.sort(term) != Sort::Bool {
            continue;
        }
        let implied = match *terms.get(term) {
            Term::Var(_) => [0, 1].map(|value| Some(Rc::from([Bound::new(term, value, value)]))),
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
            Term::Member(table, key) if matches!(terms.get(key), Term::Var(_)) => {
                [nothing.clone(), member(terms, table, key)]
            }
            _ => [nothing.clone(), nothing.clone()],
        };
        known.insert(term, implied);
    }
    known[&condition][1].clone()
}

/// What it implies that a table holds a variable.
fn member(terms: &Terms, table: TableId, variable: TermId) -> Implied {
    let table = terms.get_table(table);
    let (first, last) = (table.ranges.first()?.0, table.ranges.last()?.1);
    let gaps = (0..128).filter(|&value| table.get(value).is_none()).fold(0, |gaps, value| gaps | 1 << value);
    Some(Rc::from([Bound { gaps, ..Bound::new(variable, first.into(), last.into()).within_own(terms)? }]))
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
        Term::Var(_) => Bound::new(term, low, high).within_own(terms).map(|bound| Rc::from([bound])),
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
            kept.gaps |= next.gaps;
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
        let gaps = !(bound.members() | other.members());
        Some(Bound { low: bound.low.min(other.low), high: bound.high.max(other.high), gaps, ..other })
    };
    Some(few.iter().filter_map(hull).collect())
}
