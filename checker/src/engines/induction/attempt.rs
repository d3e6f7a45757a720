//! One inductive run: what it must rule out, and the words for how that went.

use std::sync::Arc;
use std::time::{Duration, Instant};

use irep::{Evaluator, FloatTest, Interval, Location, Model, Reason, Scalar, Term, TermId, Terms, Whole};
use report::{Invariant, Sources, Unknown};
use symex::induction::{Breach, Subject, System, Tactics};

use super::clues::{Clues, push_new, scalars};
use super::guesses::{Guesses, Richness};
use super::logic::Logic;
use super::python::{Writer, describe_state};
use super::search::{Lemmas, Search, Stop};
use crate::run::Cut;
use crate::{Checker, Run};

/// The nested calls that are unrolled before a function is summarised.
const UNROLLED_CALLS: u32 = 4;
/// Each run may come to loops that the one before could not reach.
const MOST_RUNS: u32 = 16;
/// A run that makes more terms than this is beyond the guesses.
const MOST_TERMS: usize = 200_000;
/// The time for making the invariants of a proof shorter.
const TRIMMING: Duration = Duration::from_millis(1500);
const GIVE_ONE: &str = "state what the loop keeps true with verifypy.loop_invariant(...), just before it";

/// What must not be reachable.
enum Goal {
    Breach(Breach),
    Cut(Cut),
    Raise(Arc<str>, Location),
    /// More nested calls than the recursion limit has room for.
    Depth(Location),
}

/// Why there is no proof.
pub(super) struct Gap {
    pub unknown: Unknown,
    /// Whether an invariant that the user gave is at fault.
    pub is_breach: bool,
    /// Whether other guesses on the same run could close it.
    pub may_close: bool,
    pub is_out_of_time: bool,
    /// Whether the solvers have shown it, and not just failed to close it.
    pub is_reached: bool,
    /// The draws of an input from which it may be reached.
    pub draws: Vec<Scalar>,
}

pub(super) struct Attempt<'r> {
    logic: Logic<'r>,
    draws: &'r [irep::Draw],
    goals: Vec<Goal>,
    guards: Vec<TermId>,
    clues: Vec<Clues>,
}

impl Checker<'_> {
    /// Runs the job until it asks for nothing more to be cut.
    pub(super) fn run_inductively(&mut self, tactics: &mut Tactics) -> Run {
        let (outer, mut runs) = (self.settings.clone(), 0);
        self.settings.term_limit = MOST_TERMS;
        self.settings.pause = Some(self.deadline);
        let unwind = self.ledger.draft.bounds.unwind;
        let run = loop {
            self.settings.induction = Some(Arc::new(tactics.clone()));
            // The pause keeps it to its turn. A run's own deadline is meant for the whole job.
            let run = self.past_the_turn(|checker| checker.run(UNROLLED_CALLS));
            let Some(system) = &run.system else { break run };
            let known = tactics.cut.len() + tactics.refused.len();
            tactics.cut.extend(&system.wanted);
            tactics.refused.extend(system.refused.iter().cloned());
            runs += 1;
            if tactics.cut.len() + tactics.refused.len() == known || runs == MOST_RUNS || self.time_left().is_zero() {
                break run;
            }
        };
        (self.settings, self.ledger.draft.bounds.unwind) = (outer, unwind);
        run
    }
}

impl<'r> Attempt<'r> {
    pub fn new(checker: &mut Checker, run: &'r mut Run) -> Self {
        let system: System = run.system.as_deref().cloned().unwrap_or_default();
        let mut all: Vec<_> = system.breaches.iter().map(|it| (it.guard, Goal::Breach(it.clone()))).collect();
        all.extend(run.cuts(|_| true).into_iter().map(|it| (it.guard, Goal::Cut(it.key))));
        all.extend(
            checker.open_raises(run).into_iter().map(|it| (it.guard, Goal::Raise(it.key.class, it.key.location))),
        );
        for duty in &system.duties {
            let relation = &system.relations[duty.relation];
            if let Subject::Calls { room } = relation.subject {
                let depth = scalars(&duty.values).next().expect("a relation counts");
                let is_too_deep = run.terms.at_least(depth, &i64::from(room).into());
                all.push((run.terms.and(duty.guard, is_too_deep), Goal::Depth(relation.location.clone())));
            }
        }
        let (guards, goals): (Vec<_>, _) = all.into_iter().filter(|it| it.0 != TermId::FALSE).unzip();
        let guards = run.terms.rewrite(&guards, |terms, _, term| with_plain_overflow(terms, term));
        let mut logic = Logic::new(&mut run.terms, system);
        Self { clues: logic.clues(&guards), logic, draws: &run.equation.draws, goals, guards }
    }

    pub fn has_relations(&self) -> bool {
        !self.logic.system.relations.is_empty()
    }

    /// The ints that the run's conditions mention.
    pub fn constants(&self) -> Vec<i128> {
        let roots: Vec<_> = self.logic.system.duties.iter().map(|duty| duty.guard).chain(self.guards.clone()).collect();
        let constants = self.logic.closure(&roots).into_iter().filter_map(|term| self.logic.terms.as_i64(term));
        constants.map(i128::from).collect()
    }

    /// Looks for a proof, and gives its invariants. It gives nothing if there is no more to guess than before.
    pub fn prove(&mut self, checker: &mut Checker, richness: Richness) -> Option<Result<Vec<Invariant>, Box<Gap>>> {
        let (session, budget) = (&mut checker.session, &checker.budget);
        let mut search = Search::new(&mut self.logic, session, &self.guards, &self.clues, richness, checker.deadline);
        if richness == Richness::Products && !search.guesses.iter().any(Guesses::has_products) {
            return None;
        }
        let outcome = search.run().map(|lemmas| {
            let mut order: Vec<_> = lemmas.iter().copied().collect();
            order.sort_by_cached_key(|&(relation, fact)| {
                writer(&mut search, relation).fact(fact).map_or(usize::MAX, |it| it.len())
            });
            search.deadline = Instant::now() + TRIMMING.min(budget.left() / 4);
            let lemmas = search.trim(lemmas, order);
            invariants(&mut checker.workspace.sources, &mut search, &lemmas)
        });
        checker.session.set_deadline(Some(checker.deadline));
        Some(outcome.map_err(|stop| Box::new(self.gap(checker, stop))))
    }

    fn gap(&mut self, checker: &mut Checker, stop: Stop) -> Gap {
        let (position, model) = match &stop {
            Stop::Reached(position, model) => (*position, Some(model)),
            Stop::Undecided(position) => (*position, None),
            Stop::OutOfTime => (0, None),
        };
        let state = |names| model.and_then(|model| describe_state(&self.logic, names, model));
        let (mut reason, goal) = (Reason::Unwind, self.goals.get(position));
        let (detail, location, help) = match goal {
            Some(Goal::Breach(breach)) if model.is_some() => {
                let (lead, help) = match breach.is_step {
                    true => (
                        "an iteration breaks this invariant, from a state that meets it",
                        "correct it, or add what rules that state out",
                    ),
                    false => ("this invariant is not proved to hold on reaching the loop", "correct it"),
                };
                (
                    lead.to_owned() + &state(&breach.state).map(|it| format!(": {it}")).unwrap_or_default(),
                    breach.location.clone(),
                    Some(help),
                )
            }
            Some(Goal::Cut(cut)) if model.is_some() => {
                reason = cut.reason;
                (cut.detail.clone(), cut.location.clone(), None)
            }
            Some(Goal::Raise(class, location)) if let Some(model) = model => {
                let from = self.last_state(model).map(|it| format!(", as from {it}")).unwrap_or_default();
                let help = self.logic.system.relations.iter().any(|it| it.subject == Subject::Loop).then_some(GIVE_ONE);
                (format!("induction cannot rule out {class} here{from}"), location.clone(), help)
            }
            Some(Goal::Depth(location)) if model.is_some() => (
                "induction cannot show that these calls stay within the recursion limit".to_owned(),
                location.clone(),
                None,
            ),
            _ => {
                let why = if matches!(stop, Stop::OutOfTime) {
                    "in its share of the time"
                } else {
                    "that the solvers could check"
                };
                let location = self.logic.system.relations.first().map(|it| it.location.clone()).unwrap_or_default();
                (format!("induction found no proof {why}"), location, Some(GIVE_ONE))
            }
        };
        Gap {
            unknown: Unknown {
                help: help.map(str::to_owned),
                ..Unknown::new(reason, detail, checker.place(&location))
            },
            is_breach: model.is_some() && matches!(goal, Some(Goal::Breach(_))),
            may_close: self.has_relations() && self.guards.get(position) != Some(&TermId::TRUE),
            is_out_of_time: matches!(stop, Stop::OutOfTime),
            is_reached: model.is_some(),
            draws: model.map(|model| smt::inputs(self.logic.terms, self.draws, model)).unwrap_or_default(),
        }
    }

    /// Words the state at the last of the user's loops that a model passes.
    fn last_state(&self, model: &Model) -> Option<String> {
        let (system, mut evaluator) = (&self.logic.system, Evaluator::new(self.logic.terms, model));
        let passed = system.premises.iter().rev().filter(|premise| evaluator.holds(premise.guard));
        let relation =
            passed.map(|premise| &system.relations[premise.relation]).find(|it| it.subject == Subject::Loop)?;
        Some(format!(
            "{} at the loop on line {}",
            describe_state(&self.logic, &relation.names, model)?,
            relation.location.line
        ))
    }
}

/// Adds to a test of whether a quotient overflows what it implies of the dividend. That needs no floats to rule out.
fn with_plain_overflow(terms: &mut Terms, test: TermId) -> TermId {
    let Term::FloatTest(FloatTest::Infinite, quotient) = *terms.get(test) else { return test };
    let Term::IntRatio(dividend, _) = *terms.get(quotient) else { return test };
    let limit = Whole::power_of_two(f64::MAX_EXP as u64 - 1);
    let fits = terms.is_within(dividend, &Interval::closed(-&limit, limit));
    terms.and(terms.not(fits), test)
}

fn writer<'w, 'r>(search: &'w mut Search<'_, 'r>, relation: usize) -> Writer<'w, 'r> {
    let own = search.logic.system.relations[relation].clone();
    Writer::new(search.logic, &own, &search.guesses[relation])
}

/// One for each loop and recursion of the user's.
fn invariants(sources: &mut Sources, search: &mut Search, lemmas: &Lemmas) -> Vec<Invariant> {
    let mut all = Vec::new();
    for (number, relation) in search.logic.system.relations.clone().into_iter().enumerate() {
        let of = match relation.subject {
            Subject::Loop => "loop",
            Subject::Calls { .. } => "calls",
            Subject::Results => "results",
            Subject::InnerLoop => continue,
        };
        let (mut writer, mut parts, mut is_partial) = (writer(search, number), Vec::new(), false);
        let mut facts: Vec<_> = lemmas.iter().filter(|lemma| lemma.0 == number).map(|lemma| lemma.1).collect();
        writer.pair_up(&mut facts);
        for fact in facts {
            match writer.fact(fact) {
                Some(part) if part.is_empty() => {}
                Some(part) => push_new(&mut parts, part),
                None => is_partial = true,
            }
        }
        let python = if parts.is_empty() { "True".to_owned() } else { parts.join(" and ") };
        let place = sources.whole_line(&relation.location);
        push_new(&mut all, Invariant { of: of.to_owned(), python, is_given: relation.is_given, is_partial, place });
    }
    all
}
