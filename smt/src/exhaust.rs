//! Decides a condition over few or narrow variables without a solver, on its circuit.
//!
//! It splits on lengths while that leaves fewer inputs. Each case is then swept, input by input, or turned into a
//! decision diagram. The work comes in small steps, so that solvers can be watched meanwhile.

use irep::{Model, Sort, Term, TermId, Terms};

use crate::circuit::{Circuit, Diagram, Role, Status};
use crate::compress::reduce;
use crate::encode::{Encoding, encode, width_of};
use crate::narrow::{Narrowed, Narrower, substitute};
use crate::plainness::Domain;
use crate::race::Decision;
use crate::search::{Schedule, Sweep, Symmetry};
use crate::{Answer, Theory, split};

/// Efforts are in about nanoseconds. These are of one step, and the most that one case's sweep may take.
const STEP: u64 = 1 << 20;
const MAX_SWEEP: u64 = 1 << 33;
/// Of narrowing and compressing one term, of making one gate, and of one selection in a diagram.
const TERM_COST: u64 = 1000;
const GATE_COST: u64 = 100;
const SELECTION_COST: u64 = 64;
/// A case whose sweep takes fewer times the effort of preparing it is not worth splitting.
const WORTH_SPLITTING: u64 = 16;
/// A shorter sweep is not worth trying a diagram first.
const WORTH_A_DIAGRAM: u64 = 1 << 25;
const MAX_DIAGRAM_BITS: u64 = 200;
/// A narrower input is read whole by a diagram.
const WORD_WIDTH: u64 = 11;
const MAX_GATES: u64 = 1 << 20;
const MAX_CASES: u64 = 256;

pub(crate) enum Step {
    Decided(Decision),
    /// It took this much effort.
    Unfinished(u64),
    GaveUp,
}

/// A case as far as it has been reduced, and what its circuit would be like.
struct Plan {
    reduced: Narrowed,
    terms: u64,
    gates: u64,
    input_bits: u64,
    schedule: Option<Schedule>,
}

impl Plan {
    /// `None` when it has no circuit.
    fn new(terms: &Terms, reduced: Narrowed, symmetries: &[Symmetry]) -> Option<Self> {
        let slice = terms.slice(&[reduced.condition]);
        let gates = slice.iter().map(|&term| gates_of(terms, term)).sum::<Option<u64>>()?;
        let is_variable = |&term: &TermId| matches!(terms.get(term), Term::Var(_));
        let variables: Vec<TermId> = slice.iter().copied().filter(is_variable).collect();
        let domains: Vec<Domain> = variables.iter().map(|&variable| Domain::of(terms, variable)).collect();
        let input_bits = variables.iter().map(|&variable| width(terms, variable)).sum::<Option<u64>>()?;
        let schedule = Schedule::new(&variables, &domains, symmetries);
        Some(Self { reduced, terms: slice.len() as u64, gates, input_bits, schedule })
    }

    fn sweep_effort(&self) -> u64 {
        self.schedule.as_ref().map_or(u64::MAX, |schedule| schedule.effort(self.gates))
    }

    fn preparation(&self) -> u64 {
        self.terms * TERM_COST + self.gates * GATE_COST
    }
}

fn width(terms: &Terms, term: TermId) -> Option<u64> {
    match terms.sort(term) {
        Sort::Bool => Some(1),
        Sort::Int => width_of(terms.span(term)).map(u64::from),
        Sort::Float => None,
    }
}

/// About how many gates a term takes.
fn gates_of(terms: &Terms, term: TermId) -> Option<u64> {
    let own = width(terms, term)?;
    Some(match *terms.get(term) {
        Term::Apply(..) => return None,
        Term::Not(_) | Term::Var(_) | Term::Bool(_) | Term::Int(_) | Term::Big(_) => 0,
        Term::Eq(a, b) | Term::Le(a, b) => 2 * width(terms, a)?.min(width(terms, b)?),
        Term::Add(..) | Term::Sub(..) | Term::Clamp(..) | Term::Shl(..) | Term::Shr(..) => 3 * own,
        Term::Mul(a, b) | Term::FloorDiv(a, b) | Term::FloorMod(a, b) => {
            width(terms, a)? * width(terms, b)? * if terms.is_constant(b) { 2 } else { 4 }
        }
        Term::Member(table, _) | Term::Lookup(table, _) => own * terms.get_table(table).ranges.len() as u64,
        _ => own,
    })
}

/// Of each variable, in order.
fn roles(terms: &Terms, condition: TermId) -> Vec<Role> {
    let uses = split::narrow_uses(terms, condition);
    let mut counts: Vec<usize> = uses.values().copied().collect();
    counts.sort_unstable();
    let usual = counts.get(counts.len() / 2).copied().unwrap_or(0);
    let role = |variable: TermId| match uses.get(&variable) {
        Some(&count) if count > 2 * usual => Role::Steering,
        _ if terms.is_code_point(variable) || width(terms, variable) < Some(WORD_WIDTH) => Role::Item,
        _ => Role::Word,
    };
    terms.variables(&[condition]).into_iter().map(role).collect()
}

/// The case that is being decided.
struct Work {
    reduced: Narrowed,
    encoding: Encoding,
    circuit: Circuit,
    /// It goes first, with the effort that it may still take: at the start, a quarter of the sweep's.
    diagram: Option<(Diagram, u64)>,
    sweep: Option<Sweep>,
}

impl Work {
    fn new(terms: &Terms, plan: Plan) -> Option<Self> {
        // A circuit often has a few times fewer gates than was planned.
        let is_sweepable = plan.sweep_effort() / 4 <= MAX_SWEEP;
        if plan.gates > MAX_GATES || (!is_sweepable && plan.input_bits > MAX_DIAGRAM_BITS) {
            return None;
        }
        let encoding = encode(terms, plan.reduced.condition, Theory::BitVectors);
        let circuit = Circuit::of(&encoding.formula, MAX_GATES as usize).filter(|_| encoding.is_exact)?;
        let effort = plan.schedule.as_ref().map_or(u64::MAX, |schedule| schedule.effort(circuit.size() as u64));
        let diagram =
            (effort > WORTH_A_DIAGRAM).then(|| Diagram::new(&circuit, &roles(terms, plan.reduced.condition))).flatten();
        let sweep = plan.schedule.filter(|_| effort <= MAX_SWEEP).map(|schedule| Sweep::new(&circuit, schedule));
        Some(Self { reduced: plan.reduced, encoding, circuit, diagram: diagram.zip(Some(effort / 4)), sweep })
    }

    fn step(&mut self) -> (Status, &'static str) {
        if let Some((mut diagram, left)) = self.diagram.take() {
            match diagram.run(&self.circuit, STEP / SELECTION_COST) {
                Status::Unfinished => self.diagram = Some(diagram).zip(left.checked_sub(STEP)),
                Status::TooLarge => {}
                decided => return (decided, "diagram"),
            }
            return (Status::Unfinished, "diagram");
        }
        (self.sweep.as_mut().map_or(Status::TooLarge, |sweep| sweep.run(STEP)), "enumeration")
    }

    fn model(&self, terms: &Terms, bits: &[bool]) -> Model {
        self.reduced.widen(terms, self.encoding.model(terms, self.circuit.values(bits)))
    }
}

pub(crate) struct Exhaustion {
    /// The last is the next, and is the longest of its siblings: if any is too hard, that one is.
    pending: Vec<Narrowed>,
    /// The next case, before and after it was reduced.
    planned: Option<(Narrowed, Plan)>,
    work: Option<Work>,
    cases_left: u64,
    decided_by: &'static str,
}

impl Exhaustion {
    /// `reduced` and `symmetries` are what [`reduce`] made of `condition`. `None` when it has no circuit.
    pub fn new(terms: &Terms, condition: TermId, reduced: &Narrowed, symmetries: &[Symmetry]) -> Option<Self> {
        let planned = Some((Narrowed::unchanged(condition), Plan::new(terms, reduced.clone(), symmetries)?));
        Some(Self { pending: Vec::new(), planned, work: None, cases_left: MAX_CASES, decided_by: "folding" })
    }

    /// Whether the next step goes to a diagram, which may well come to nothing.
    pub fn is_a_gamble(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.diagram.is_some())
    }

    /// A model is one of the condition itself.
    pub fn step(&mut self, terms: &mut Terms, narrower: &mut Narrower) -> Step {
        if let Some(work) = &mut self.work {
            let (status, how) = work.step();
            match status {
                Status::Holds(bits) => return Step::Decided((Answer::Sat(work.model(terms, &bits)), how)),
                Status::TooLarge => return Step::GaveUp,
                Status::Never => (self.work, self.decided_by) = (None, how),
                Status::Unfinished => {}
            }
            return Step::Unfinished(STEP);
        }
        if let Some((case, plan)) = self.planned.take() {
            let (is_long, size) = (plan.sweep_effort() / WORTH_SPLITTING > plan.preparation(), plan.terms);
            let is_endless = plan.sweep_effort() > MAX_SWEEP;
            if (is_long && self.split_by_length(terms, &case)) || (is_endless && self.split_by_failure(terms, &case)) {
                return Step::Unfinished(size * TERM_COST);
            }
            let effort = plan.preparation();
            self.work = Work::new(terms, plan);
            return if self.work.is_some() { Step::Unfinished(effort) } else { Step::GaveUp };
        }
        let Some(mut case) = self.pending.pop() else { return Step::Decided((Answer::Unsat, self.decided_by)) };
        narrower.narrow_further(terms, &mut case);
        let mut reduced = case.clone();
        let symmetries = reduce(terms, narrower, &mut reduced);
        let Some(plan) = Plan::new(terms, reduced, &symmetries) else { return Step::GaveUp };
        let effort = plan.terms * TERM_COST;
        self.planned = Some((case, plan)).filter(|(_, plan)| plan.reduced.condition != TermId::FALSE);
        Step::Unfinished(effort)
    }

    /// Takes the ways to fail one at a time, since each may bound other variables.
    fn split_by_failure(&mut self, terms: &Terms, case: &Narrowed) -> bool {
        let ways = terms.conjuncts(terms.not(case.condition));
        let Some(left) = self.cases_left.checked_sub(ways.len() as u64).filter(|_| ways.len() > 1) else {
            return false;
        };
        self.cases_left = left;
        self.pending.extend(ways.into_iter().map(|way| case.with_condition(terms.not(way))));
        true
    }

    /// Splits on a variable whose least value leaves other variables unused.
    fn split_by_length(&mut self, terms: &mut Terms, case: &Narrowed) -> bool {
        let Some((variable, values)) = split::steering(terms, case.condition, self.cases_left) else { return false };
        let shortest = substitute(terms, case.condition, &[(variable, values[0])]);
        if terms.variables(&[shortest]).len() + 1 >= terms.variables(&[case.condition]).len() {
            return false;
        }
        self.cases_left -= values.len() as u64;
        for value in values {
            let chosen = terms.eq(variable, value);
            self.pending.push(case.with_condition(terms.and(case.condition, chosen)));
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use irep::{Evaluator, Interval};

    use super::*;

    /// Whether a list of up to five digits can add up to `total`.
    fn decide(total: i64) -> Answer {
        let (mut terms, mut narrower) = (Terms::default(), Narrower::default());
        let length = terms.var_int(Interval::new(0, 5));
        let (mut sum, mut are_digits) = (terms.int(0), TermId::TRUE);
        for position in 0..5 {
            let item = terms.var_int(Interval::new(i64::MIN, i64::MAX));
            let (is_inside, is_digit) =
                (terms.at_least(length, &(position + 1).into()), terms.is_within(item, &Interval::new(0, 9)));
            let (more, premise) = (terms.add(sum, item), terms.implies(is_inside, is_digit));
            (sum, are_digits) = (terms.ite(is_inside, more, sum), terms.and(are_digits, premise));
        }
        let adds_up = terms.is_within(sum, &Interval::new(total, total));
        let condition = terms.and(are_digits, adds_up);
        let mut exhaustion = Exhaustion::new(&terms, condition, &Narrowed::unchanged(condition), &[]).unwrap();
        loop {
            match exhaustion.step(&mut terms, &mut narrower) {
                Step::Decided((Answer::Sat(model), _)) if !Evaluator::new(&terms, &model).holds(condition) => {
                    panic!("{model:?} is no model")
                }
                Step::Decided((answer, _)) => return answer,
                Step::Unfinished(_) => {}
                Step::GaveUp => panic!("each length bounds every item"),
            }
        }
    }

    #[test]
    fn items_that_a_length_bounds_are_enumerated() {
        assert!(matches!([0, 45, 46, -1].map(decide), [Answer::Sat(_), Answer::Sat(_), Answer::Unsat, Answer::Unsat]));
    }
}
