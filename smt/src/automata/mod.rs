//! Turns a term into an automaton that reads the inputs once, in order, and ends on the term's value.
//!
//! Code that handles text tells few classes of characters apart, and remembers little of what it has read. Its automata
//! are small, however large its terms are, and a condition that no text meets is the leaf `false`.
//!
//! What cannot be read that way, such as `a[0] == b[0]`, counts as one more input. That only adds cases, so an empty
//! automaton is a proof, and any other is a guess. Characters past a text's end are fixed, since nothing depends on them.

mod answers;
mod nodes;
mod order;
mod partitions;
mod pieces;
#[cfg(test)]
mod tests;

use std::time::Instant;

use hashbrown::HashMap;
use irep::{Sort, Term, TermId, Terms};

use self::nodes::{Children, Nodes, State};
use self::order::Order;
use self::partitions::Partition;
use self::pieces::Functions;

/// The work for one term. One that needs more counts as an input, and after a few of those nothing more is tried.
const WORK_PER_TERM: u64 = 300_000;
const MOST_FAILURES: u32 = 8;
/// The words that nodes may take, which is about 300 MB with their tables.
const LARGEST: usize = 40_000_000;
/// A variable or another number with no more values than these becomes a choice among constants.
const FEW_INPUTS: i128 = 33;
const FEW_VALUES: usize = 8;

/// A state, and for a condition whether it is the negation that holds.
type Signed = (State, bool);

#[derive(Default)]
pub(crate) struct Automata {
    nodes: Nodes,
    order: Order,
    functions: Functions,
    /// By the index of the term.
    built: Vec<Option<Signed>>,
    /// The same for what operators make of leaves.
    leaves: HashMap<TermId, State>,
    /// The tag in the cache of each operator.
    operators: HashMap<Term, u32>,
    failures: u32,
}

impl Automata {
    pub fn is_overwhelmed(&self) -> bool {
        self.failures >= MOST_FAILURES || self.nodes.size() > LARGEST
    }

    pub fn work(&self) -> u64 {
        self.nodes.work
    }

    fn known(&self, term: TermId) -> Option<Signed> {
        self.built.get(term.index()).copied().flatten()
    }

    fn start_operation(&mut self) {
        self.nodes.prepare();
        self.nodes.limit = self.nodes.work + WORK_PER_TERM;
    }

    /// Gives `None` once the deadline has passed, or the automata have grown too large.
    fn build(&mut self, terms: &mut Terms, root: TermId, deadline: Option<Instant>) -> Option<Signed> {
        self.built.resize(terms.len(), None);
        let (mut pending, mut timed) = (vec![root], self.nodes.work);
        while let Some(&term) = pending.last() {
            if self.known(term).is_some() {
                pending.pop();
            } else if let Some(operand) = self.missing(terms, term) {
                pending.push(operand);
            } else {
                let is_due = self.nodes.work > timed + 1000;
                timed = if is_due { self.nodes.work } else { timed };
                if self.is_overwhelmed() || (is_due && deadline.is_some_and(|deadline| Instant::now() >= deadline)) {
                    return None;
                }
                self.start_operation();
                let built = self.combine(terms, term).or_else(|| {
                    self.failures += 1;
                    self.opaque(terms, term).map(|state| (state, false))
                });
                self.built[term.index()] = Some(built?);
            }
        }
        self.known(root)
    }

    /// An operand that is needed, and has not been built.
    fn missing(&self, terms: &Terms, term: TermId) -> Option<TermId> {
        let truth = |condition| {
            self.known(condition).and_then(|(state, is_negated)| Some(terms.as_bool(state.leaf()?)? != is_negated))
        };
        let mut operands = terms.operands(term);
        match *terms.get(term) {
            Term::Ite(test, yes, no) => {
                operands.retain(|it| *it == test || truth(test).is_none_or(|holds| *it == if holds { yes } else { no }))
            }
            Term::And(a, b) if truth(a) == Some(false) || truth(b) == Some(false) => return None,
            _ if !is_readable(terms, term) => return None,
            _ => {}
        }
        operands.into_iter().find(|&operand| self.known(operand).is_none())
    }

    fn combine(&mut self, terms: &mut Terms, term: TermId) -> Option<Signed> {
        // An operand that is not needed may be anything.
        let of = |operand| self.known(operand).unwrap_or((State::FALSE, false));
        let plain = match *terms.get(term) {
            Term::Not(a) => return Some((of(a).0, !of(a).1)),
            Term::And(a, b) => return self.choose(of(a), of(b), (State::FALSE, false)),
            Term::Ite(test, yes, no) => return self.choose(of(test), of(yes), of(no)),
            Term::Eq(a, b) if terms.sort(a) == Sort::Bool => return self.choose(of(a), of(b), (of(b).0, !of(b).1)),
            Term::Var(_) => self.variable(terms, term),
            _ if terms.is_constant(term) => Some(State::of(term)),
            _ if !is_readable(terms, term) => self.opaque(terms, term),
            operator => {
                let operands = terms.operands(term);
                let (a, b) = (of(operands[0]).0, operands.get(1).map_or(State::TRUE, |&b| of(b).0));
                let next = State::FALSE.0 + 2 + self.operators.len() as u32;
                let tag = *self.operators.entry(without_operands(operator)).or_insert(next);
                self.apply(terms, term, tag, a, b)
            }
        };
        plain.map(|state| (state, false))
    }

    fn choose(&mut self, (test, is_swapped): Signed, yes: Signed, no: Signed) -> Option<Signed> {
        let (mut yes, mut no) = if is_swapped { (no, yes) } else { (yes, no) };
        if test.leaf().is_some() {
            return Some(if test == State::TRUE { yes } else { no });
        }
        if yes.1 != no.1 {
            let turned = if no.0.leaf().is_some() { &mut no } else { &mut yes };
            *turned = (self.nodes.select(turned.0, State::FALSE, State::TRUE)?, !turned.1);
        }
        Some((self.nodes.select(test, yes.0, no.0)?, yes.1))
    }

    /// Applies the operator of `term` to the leaves that two states reach together.
    fn apply(&mut self, terms: &mut Terms, term: TermId, tag: u32, a: State, b: State) -> Option<State> {
        let question = [tag, a.0, b.0];
        if let Some(known) = self.nodes.recall(question) {
            return Some(State(known));
        }
        let applied = if let (Some(a), Some(b)) = (a.leaf(), b.leaf()) {
            let (operands, before) = (terms.operands(term).len(), terms.len());
            let leaf = terms.rebuild(term, &[a, b][..operands]);
            self.nodes.work += 8 * (terms.len() - before) as u64;
            self.leaf(terms, leaf)?
        } else {
            let step = self.nodes.step([a, b, State::TRUE])?;
            let mut children = Children::new();
            for class in 0..step.partition.count() {
                let [a, b, _] = self.nodes.row(&step, class);
                children.push(self.apply(terms, term, tag, a, b)?);
            }
            self.nodes.join(step.rank, step.partition, &children)?
        };
        self.nodes.remember(question, applied.0);
        Some(applied)
    }

    fn variable(&mut self, terms: &mut Terms, variable: TermId) -> Option<State> {
        let Some((length, points)) = terms.drawn_text(variable).map(|(length, points)| (length, points.to_vec()))
        else {
            let is_few = terms.sort(variable) == Sort::Int && !terms.is_code_point(variable);
            let listed = is_few.then(|| self.constants(terms, variable, FEW_INPUTS, usize::MAX)).flatten();
            return listed.or_else(|| self.leaf(terms, variable));
        };
        let reach = points.iter().position(|&point| point == variable).map_or(points.len(), |position| position + 1);
        let mut state = State::of(if variable == length { terms.int(reach as i64) } else { variable });
        let filler = terms.plainest(variable);
        for (position, &point) in points[..reach].iter().enumerate().rev() {
            let ended = if variable == length { terms.int(position as i64) } else { terms.scalar(&filler) };
            let rank = self.order.character(terms, length, position, point)?;
            state = self.nodes.node(rank, Partition::SIGN, &[State::of(ended), state])?;
        }
        Some(state)
    }

    fn opaque(&mut self, terms: &mut Terms, term: TermId) -> Option<State> {
        self.functions.isolate(terms, term);
        match terms.sort(term) {
            Sort::Bool => {
                self.nodes.node(self.order.subject(terms, term)?, Partition::TRUTH, &[State::FALSE, State::TRUE])
            }
            _ => Some(State::of(term)),
        }
    }

    /// The state of a term that is made of leaves. That of a condition has no leaves but true and false.
    fn leaf(&mut self, terms: &mut Terms, term: TermId) -> Option<State> {
        if terms.is_constant(term) {
            return Some(State::of(term));
        }
        if let Some(&known) = self.leaves.get(&term) {
            return Some(known);
        }
        let is_derived = self.functions.of(terms, term).is_some_and(|function| function.subject != Some(term));
        self.nodes.work += std::mem::take(&mut self.functions.work);
        let state = match (terms.sort(term), *terms.get(term)) {
            (Sort::Bool, Term::Not(a)) => {
                let a = self.leaf(terms, a)?;
                self.nodes.select(a, State::FALSE, State::TRUE)?
            }
            (Sort::Bool, Term::And(a, b)) if !is_derived => {
                let (a, b) = (self.leaf(terms, a)?, self.leaf(terms, b)?);
                self.nodes.select(a, b, State::FALSE)?
            }
            (Sort::Bool, _) => self.constants(terms, term, 2, 2)?,
            _ => is_derived.then(|| self.constants(terms, term, 1, FEW_VALUES)).flatten().unwrap_or(State::of(term)),
        };
        self.leaves.insert(term, state);
        Some(state)
    }

    /// A term as a choice among at most `most` constants, by the class of its subject.
    fn constants(&mut self, terms: &mut Terms, term: TermId, longest_slope: i128, most: usize) -> Option<State> {
        let function = self.functions.of(terms, term)?;
        let steps = function.steps(longest_slope)?;
        let mut values = Vec::new();
        for &(_, value) in &steps {
            if !values.contains(&value) {
                values.push((values.len() < most).then_some(value)?);
            }
        }
        let (partition, values) = self.nodes.partitions.by_key(&steps)?;
        let constant = |value: i128| match terms.sort(term) {
            Sort::Bool => State::of(terms.bool(value != 0)),
            _ => State::of(terms.big(&value.into())),
        };
        let children: Children = values.into_iter().map(constant).collect();
        let rank = function.subject.map_or(Some(0), |subject| self.order.subject(terms, subject))?;
        self.nodes.node(rank, partition, &children)
    }
}

/// Whether the operator is applied to its operands' leaves. These take any int, whatever its interval.
fn is_readable(terms: &Terms, term: TermId) -> bool {
    use Term::*;
    matches!(terms.get(term), Ite(..) | Not(_) | And(..) | Eq(..) | Le(..) | Member(..) | Clamp(..) | Lookup(..))
        || matches!(terms.get(term), Add(..) | Sub(..) | Mul(..) | FloorDiv(..) | FloorMod(..))
        || matches!(terms.get(term), BitAnd(..) | BitOr(..) | BitXor(..))
}

fn without_operands(term: Term) -> Term {
    let none = TermId::TRUE;
    match term {
        Term::Member(table, _) => Term::Member(table, none),
        Term::Lookup(table, _) => Term::Lookup(table, none),
        Term::Clamp(_, limits) => Term::Clamp(none, limits),
        Term::Eq(..) => Term::Eq(none, none),
        Term::Le(..) => Term::Le(none, none),
        Term::Add(..) => Term::Add(none, none),
        Term::Sub(..) => Term::Sub(none, none),
        Term::Mul(..) => Term::Mul(none, none),
        Term::FloorDiv(..) => Term::FloorDiv(none, none),
        Term::FloorMod(..) => Term::FloorMod(none, none),
        Term::BitAnd(..) => Term::BitAnd(none, none),
        Term::BitOr(..) => Term::BitOr(none, none),
        Term::BitXor(..) => Term::BitXor(none, none),
        other => other,
    }
}
