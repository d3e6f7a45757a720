//! Finds guesses that rule the goals out and hold at all their duties, in the manner of Houdini.
//!
//! Only the guesses that some proof has needed are checked. Invariant: a search succeeds only when the goals, and each
//! needed fact at each of its duties, have been shown from needed facts alone.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hashbrown::{HashMap, HashSet};
use irep::{Evaluator, Model, Sort, Term, TermId, Whole};
use smt::{Answer, Session};
use symex::induction::Claim;

use super::clues::{Clues, push_new, scalars};
use super::guesses::{Guesses, Richness, whole};
use super::logic::{Fact, Logic, Substitution};
use super::samples::sample;

/// The most states that the solvers may find against the guesses, and the most queries that they may leave open.
const MOST_REFUTATIONS: u32 = 250;
const MOST_WEEDINGS: u32 = 20;
const MOST_UNDECIDED: u32 = 6;
/// A longer proof is printed as it was found.
const MOST_TRIMMED: usize = 24;
const MOST_SPARE_INDICES: usize = 12;
/// Z3 does not count its steps in all of its nonlinear arithmetic.
const LONGEST_QUERY: Duration = Duration::from_secs(4);

/// A fact, after the number of its relation.
pub(super) type Lemma = (usize, Fact);
pub(super) type Lemmas = BTreeSet<Lemma>;

pub(super) enum Stop {
    /// The goal at this position is reached from a state that the guesses allow.
    Reached(usize, Model),
    /// The solvers could not decide a goal, or too many guesses.
    Undecided(usize),
    OutOfTime,
}

pub(super) struct Search<'s, 'r> {
    pub logic: &'s mut Logic<'r>,
    session: &'s mut Session,
    pub deadline: Instant,
    goals: &'s [TermId],
    pub guesses: Vec<Guesses>,
    /// For each premise, and for each duty.
    assuming: Vec<Substitution>,
    showing: Vec<Substitution>,
    /// The boolean that turns a lemma on in a query.
    switches: HashMap<Lemma, TermId>,
    /// What each fact was last shown from at a duty, and under `None` what the goals were.
    supports: HashMap<Option<(usize, Fact)>, Vec<Lemma>>,
    undecided: u32,
    /// The duty at which a guess has last failed.
    refuted_at: Option<usize>,
}

enum Reply {
    Shown(Vec<Lemma>),
    Refuted(Model),
    Open,
}

impl<'s, 'r> Search<'s, 'r> {
    pub fn new(
        logic: &'s mut Logic<'r>,
        session: &'s mut Session,
        goals: &'s [TermId],
        clues: &[Clues],
        richness: Richness,
        deadline: Instant,
    ) -> Self {
        let relations = logic.system.relations.clone();
        let mut guesses: Vec<_> =
            relations.iter().zip(clues).map(|(it, clues)| Guesses::new(logic, it, clues, richness)).collect();
        if richness > Richness::Nothing {
            let mut constants: Vec<_> =
                logic.closure(goals).into_iter().filter_map(|it| logic.terms.as_whole(it)).collect();
            clues.iter().flat_map(|it| &it.constants).for_each(|it| push_new(&mut constants, it.clone()));
            // Those of the classes of characters that a program may test for.
            if logic.closure(goals).into_iter().any(|term| matches!(logic.terms.get(term), Term::Member(..))) {
                constants.extend(b"05aA ".map(|character| Whole::from(i64::from(character))));
            }
            constants.retain(|constant| constant.bits() <= 17);
            sample(logic, &mut guesses, &constants);
        }
        if richness >= Richness::Products {
            guesses.iter_mut().for_each(Guesses::guess_products);
        }
        let [assuming, showing] = [&logic.system.premises, &logic.system.duties]
            .map(|claims| claims.iter().map(|it| logic.substitution_for(it)).collect());
        Self {
            logic,
            session,
            deadline,
            goals,
            guesses,
            assuming,
            showing,
            switches: HashMap::new(),
            supports: HashMap::new(),
            undecided: 0,
            refuted_at: None,
        }
    }

    /// Gives the lemmas of a proof.
    pub fn run(&mut self) -> Result<Lemmas, Stop> {
        for _ in 0..MOST_REFUTATIONS {
            let offered = self.offered();
            if let Some(needed) = self.prove_from(&offered, true)? {
                return Ok(needed);
            }
            if self.undecided > MOST_UNDECIDED {
                break;
            }
            self.weed_entries()?;
        }
        Err(Stop::Undecided(0))
    }

    fn offered(&mut self) -> Lemmas {
        let mut offered = Lemmas::new();
        for (relation, guesses) in self.guesses.iter().enumerate() {
            offered.extend(guesses.facts(self.logic).into_iter().map(|fact| (relation, fact)));
        }
        offered
    }

    /// Where one guess has failed on entry, others will. A query about them all is small, and drops several.
    fn weed_entries(&mut self) -> Result<(), Stop> {
        let Some(number) = self.refuted_at.take() else { return Ok(()) };
        let duty = self.logic.system.duties[number].clone();
        for _ in 0..if duty.is_entry { MOST_WEEDINGS } else { 0 } {
            let offered = self.offered();
            let own = offered.iter().filter(|lemma| lemma.0 == duty.relation && lemma.1.range.is_none());
            let facts: Vec<_> = own.map(|lemma| lemma.1).collect();
            if !matches!(self.check(number, &duty, &facts, &offered, true)?, Reply::Refuted(_)) {
                break;
            }
        }
        Ok(())
    }

    /// Leaves out each lemma that a proof can do without, the last in `order` first.
    pub fn trim(&mut self, mut lemmas: Lemmas, order: Vec<Lemma>) -> Lemmas {
        for lemma in order.into_iter().rev().take(MOST_TRIMMED) {
            let mut fewer = lemmas.clone();
            if fewer.remove(&lemma) {
                match self.prove_from(&fewer, false) {
                    Ok(Some(needed)) => lemmas = needed,
                    Err(Stop::OutOfTime) => break,
                    Ok(None) | Err(_) => {}
                }
            }
        }
        lemmas
    }

    /// Gives the lemmas that a proof needs, or nothing once one of them fails. With `learns`, the guesses then weaken.
    fn prove_from(&mut self, offered: &Lemmas, learns: bool) -> Result<Option<Lemmas>, Stop> {
        let mut needed: Lemmas = self.rule_out_goals(offered, learns)?.into_iter().collect();
        let (duties, mut count) = (self.logic.system.duties.clone(), 0);
        while std::mem::replace(&mut count, needed.len()) != needed.len() {
            for (number, duty) in duties.iter().enumerate() {
                let own = needed.iter().filter(|lemma| lemma.0 == duty.relation).map(|lemma| lemma.1);
                let (shown, open): (Vec<_>, Vec<_>) =
                    own.partition(|&fact| self.support(Some((number, fact)), offered).is_some());
                if !open.is_empty() && !self.show(number, duty, &open, offered, learns)? {
                    return Ok(None);
                }
                for fact in shown.into_iter().chain(open) {
                    needed.extend(self.support(Some((number, fact)), offered).expect("the fact has been shown"));
                }
            }
        }
        Ok(Some(needed))
    }

    fn support(&self, of: Option<(usize, Fact)>, offered: &Lemmas) -> Option<Vec<Lemma>> {
        self.supports.get(&of).filter(|support| support.iter().all(|lemma| offered.contains(lemma))).cloned()
    }

    fn rule_out_goals(&mut self, offered: &Lemmas, may_split: bool) -> Result<Vec<Lemma>, Stop> {
        if let Some(known) = self.support(None, offered) {
            return Ok(known);
        }
        let (goals, mut support) = (self.goals, Vec::new());
        let any = self.logic.terms.any(goals);
        match self.ask(any, offered)? {
            Reply::Shown(lemmas) => support = lemmas,
            Reply::Refuted(model) => {
                let reached = smt::first_holding(self.logic.terms, goals, &model).expect("a model satisfies its query");
                return Err(Stop::Reached(reached, model));
            }
            Reply::Open if goals.len() == 1 || !may_split => return Err(Stop::Undecided(0)),
            Reply::Open => {
                for (position, &goal) in goals.iter().enumerate() {
                    match self.ask(goal, offered)? {
                        Reply::Shown(lemmas) => support.extend(lemmas),
                        Reply::Refuted(model) => return Err(Stop::Reached(position, model)),
                        Reply::Open => return Err(Stop::Undecided(position)),
                    }
                }
            }
        }
        self.supports.insert(None, support.clone());
        Ok(support)
    }

    /// Tells whether all of some facts hold at a duty, and notes what from.
    fn show(
        &mut self,
        number: usize,
        duty: &Claim,
        facts: &[Fact],
        offered: &Lemmas,
        learns: bool,
    ) -> Result<bool, Stop> {
        match self.check(number, duty, facts, offered, learns)? {
            Reply::Shown(support) => {
                self.supports.extend(facts.iter().map(|&fact| (Some((number, fact)), support.clone())));
                return Ok(true);
            }
            _ if !learns => {}
            Reply::Refuted(_) => self.refuted_at = Some(number),
            Reply::Open if facts.len() == 1 => {
                self.guesses[duty.relation].banned.insert(facts[0]);
                self.undecided += 1;
            }
            Reply::Open => {
                for fact in facts.chunks(1) {
                    if !self.show(number, duty, fact, offered, learns)? {
                        return Ok(false);
                    }
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks whether one of some facts can fail at a duty. With `learns`, the guesses observe such a state.
    fn check(
        &mut self,
        number: usize,
        duty: &Claim,
        facts: &[Fact],
        offered: &Lemmas,
        learns: bool,
    ) -> Result<Reply, Stop> {
        let mut conditions = Vec::new();
        for &fact in facts {
            let condition = self.logic.condition(fact);
            let relation = &self.logic.system.relations[duty.relation];
            assert!(self.logic.is_expressible(relation, condition), "a fact speaks only of its relation");
            conditions.push(self.logic.apply(&mut self.showing[number], condition));
        }
        let all = self.logic.terms.all(&conditions);
        let failure = self.logic.terms.and(duty.guard, self.logic.terms.not(all));
        // With these in the query, a model says what the whole state is.
        let (guesses, is_ranged) = (&self.guesses[duty.relation], facts.iter().any(|fact| fact.range.is_some()));
        let mut inputs = if learns { guesses.inputs.clone() } else { Vec::new() };
        if learns && is_ranged {
            let parts = self.logic.closure(&guesses.ranges.predicates());
            inputs.extend(parts.into_iter().filter(|&term| self.logic.is_variable(term)));
        }
        let values: Vec<_> = inputs.iter().map(|&input| self.logic.apply(&mut self.showing[number], input)).collect();
        let reply = self.ask_about(failure, &values, offered)?;
        if let (Reply::Refuted(model), true) = (&reply, learns) {
            let (guesses, mut evaluator) = (&mut self.guesses[duty.relation], Evaluator::new(self.logic.terms, model));
            guesses.banned.extend(facts.iter().zip(conditions).filter(|it| !evaluator.holds(it.1)).map(|it| *it.0));
            let state = inputs.into_iter().zip(values).map(|(input, value)| (input, evaluator.eval(value)));
            let state: Model = state.collect();
            guesses.observe(self.logic, &state, true);
            if is_ranged {
                let index = whole(evaluator.eval(self.logic.index)).saturating_i64();
                guesses.ranges.observe_item(index, &mut Evaluator::new(self.logic.terms, &state));
            }
        }
        Ok(reply)
    }

    fn ask(&mut self, failure: TermId, offered: &Lemmas) -> Result<Reply, Stop> {
        self.ask_about(failure, &[], offered)
    }

    /// Asks whether a condition can hold, given the lemmas at each premise that it depends on.
    fn ask_about(&mut self, failure: TermId, watched: &[TermId], offered: &Lemmas) -> Result<Reply, Stop> {
        let logic = &mut *self.logic;
        let mentioned: HashSet<_> = logic.closure(&[failure]).into_iter().collect();
        let (mut plain, mut general, mut spare, mut used) =
            (vec![failure], Vec::new(), vec![logic.index], Lemmas::new());
        for (number, premise) in
            logic.system.premises.clone().iter().enumerate().rev().filter(|it| mentioned.contains(&it.1.guard))
        {
            spare.extend(scalars(&premise.values).filter(|&it| logic.terms.sort(it) == Sort::Int));
            for &lemma in offered.iter().filter(|lemma| lemma.0 == premise.relation) {
                let switch = *self.switches.entry(lemma).or_insert_with(|| logic.terms.var_bool());
                let condition = logic.condition(lemma.1);
                let (is_assumed, holds) =
                    (logic.terms.and(switch, premise.guard), logic.apply(&mut self.assuming[number], condition));
                let hypothesis = logic.terms.implies(is_assumed, holds);
                if lemma.1.range.is_some() { &mut general } else { &mut plain }.push(hypothesis);
                used.insert(lemma);
            }
        }
        spare.truncate(MOST_SPARE_INDICES);
        let plain = logic.terms.all(&plain);
        let query = logic.ground(plain, watched, &general, &spare);
        let switches: Vec<_> = used.iter().map(|lemma| self.switches[lemma]).collect();
        self.session.set_deadline(Some(self.deadline.min(Instant::now() + LONGEST_QUERY)));
        match self.session.solve_switched(logic.terms, query, &switches) {
            (Answer::Unsat, core) => {
                Ok(Reply::Shown(used.into_iter().filter(|lemma| core.contains(&self.switches[lemma])).collect()))
            }
            (Answer::Sat(model), _) => Ok(Reply::Refuted(model)),
            (Answer::Unknown(_), _) if Instant::now() >= self.deadline => Err(Stop::OutOfTime),
            (Answer::Unknown(_), _) => Ok(Reply::Open),
        }
    }
}
