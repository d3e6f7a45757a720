//! Makes a counterexample plain, in a way that does not depend on which solver found it.
//!
//! Inputs compare by their draws, in order. When the seeded search finds a model of its own, descent from that one is
//! the result. Otherwise solvers find the least input, one draw at a time, for as long as their budget lasts.

mod descent;

use std::time::Instant;

use hashbrown::HashMap;
use irep::{Draw, Evaluator, Model, TermId, Terms};
use num_bigint::BigInt;

use crate::Answer;
use crate::narrow::{Narrowed, substitute};
use crate::plainness::{Domain, FAMILIAR_FLOATS};
use crate::search::{Found, Progress, Search};
use descent::descend;

/// The evaluations spent on looking for a model without a solver.
const SEARCH_EFFORT: u64 = 10 << 20;

type Ask<'a> = &'a mut dyn FnMut(&mut Terms, TermId) -> Answer;

/// `narrowed` is `guard`, narrowed. `ask` decides a condition, and gives up when its budget is spent.
pub(crate) fn shrink(
    terms: &mut Terms,
    guard: TermId,
    narrowed: &Narrowed,
    draws: &[Draw],
    model: Model,
    deadline: Option<Instant>,
    ask: Ask,
) -> Model {
    let mut progress = Progress::default();
    let (found, _) = Search::new(terms, narrowed.condition, &mut progress).run(SEARCH_EFFORT, SEARCH_EFFORT);
    let mut shrinker = Shrinker { order: in_draw_order(terms, guard, draws), model: model.clone(), deadline };
    if let Found::Model(found) = found {
        shrinker.model = narrowed.widen(terms, found);
        shrinker.descend(terms, guard, 0);
    } else {
        shrinker.descend(terms, guard, 0);
        shrinker.minimise(terms, guard, ask);
    }
    // Variables that the guard ignores are left out, so that they take their plainest values.
    let shrunk = shrinker.order.iter().map(|&variable| (variable, shrinker.model.value(terms, variable))).collect();
    if Evaluator::new(terms, &shrunk).holds(guard) { shrunk } else { model }
}

fn in_draw_order(terms: &Terms, guard: TermId, draws: &[Draw]) -> Vec<TermId> {
    let positions: HashMap<TermId, usize> =
        draws.iter().enumerate().rev().map(|(index, draw)| (draw.value, index)).collect();
    let mut variables = terms.variables(&[guard]);
    variables.sort_by_key(|variable| positions.get(variable).copied().unwrap_or(usize::MAX));
    variables
}

struct Shrinker {
    order: Vec<TermId>,
    /// The plainest so far.
    model: Model,
    deadline: Option<Instant>,
}

impl Shrinker {
    /// `condition` depends on no variable before step `first`.
    fn descend(&mut self, terms: &Terms, condition: TermId, first: usize) {
        descend(terms, condition, &self.order[first..], &mut self.model, self.deadline);
    }

    /// Stops early when a query is not answered.
    fn minimise(&mut self, terms: &mut Terms, mut condition: TermId, ask: Ask) -> Option<()> {
        for step in 0..self.order.len() {
            self.minimise_one(terms, condition, step, ask)?;
            let variable = self.order[step];
            let value = terms.scalar(&self.model.value(terms, variable));
            condition = substitute(terms, condition, &[(variable, value)]);
        }
        Some(())
    }

    fn minimise_one(&mut self, terms: &mut Terms, condition: TermId, step: usize, ask: Ask) -> Option<()> {
        let variable = self.order[step];
        let domain = Domain::of(terms, variable);
        // No value ranks below this.
        let mut floor = domain.rank(&terms.plainest(variable));
        let mut bisects = false;
        loop {
            let mut rank = domain.rank(&self.model.value(terms, variable));
            if domain == Domain::Float {
                rank = rank.min(FAMILIAR_FLOATS.len().into());
            }
            if rank <= floor {
                return Some(());
            }
            // Descent has usually found the least value already, and then one proof is enough.
            let probe = if bisects { midpoint(&floor, &rank) } else { rank - 1 };
            let plainer = domain.rank_at_most(terms, variable, &probe);
            let query = terms.and(condition, plainer);
            match ask(terms, query) {
                Answer::Unknown(_) => return None,
                Answer::Unsat => floor = probe + 1,
                Answer::Sat(found) => {
                    for &later in &self.order[step..] {
                        self.model.set(later, found.value(terms, later));
                    }
                    self.descend(terms, condition, step);
                    bisects = true;
                }
            }
        }
    }
}

/// A rank in `floor..ceiling`. Values are usually small, so it is the geometric mean while they are far apart.
fn midpoint(floor: &BigInt, ceiling: &BigInt) -> BigInt {
    if ceiling.bits() > floor.bits() + 2 {
        BigInt::from(1) << ((floor.bits() + ceiling.bits()) / 2 - 1).max(floor.bits())
    } else {
        (floor + ceiling) / 2
    }
}
