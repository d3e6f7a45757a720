//! Answers a job's queries, and remembers what it has learnt.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hashbrown::HashSet;
use irep::{Draw, Evaluator, Example, Interval, Model, Oracle, TermId, Terms};

use crate::attempt::{Attempt, folded};
use crate::automata::Automata;
use crate::narrow::Narrower;
use crate::race::Decision;
use crate::summaries::Summaries;
use crate::{Answer, Call, Config, Solver, Stats, cores, shrink};

/// How many models are kept to try on later conditions.
const RECENT_MODELS: usize = 4;
/// How long symex waits for an answer.
const ORACLE_BUDGET: Duration = Duration::from_millis(250);
/// How long the other means get for a query under switches that Z3 has left open.
const SWITCHED_BUDGET: Duration = Duration::from_millis(700);
/// How long solvers may spend on making one counterexample plainer.
const SHRINK_BUDGET: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Property,
    Feasibility,
    Shrink,
}

impl Purpose {
    fn name(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Feasibility => "feasibility",
            Self::Shrink => "shrink",
        }
    }
}

type Observer = Box<dyn FnMut(&Call)>;

/// The queries of one job.
pub struct Session {
    config: Config,
    stats: Stats,
    observer: Option<Observer>,
    memory: Memory,
    /// Until when text is read by automata, if it is.
    reading: Option<Instant>,
    /// The automata's steps on earlier arenas.
    read: u64,
    is_glancing: bool,
    patience: Option<Duration>,
}

/// What is known about the terms of one arena.
#[derive(Default)]
struct Memory {
    arena: Option<u64>,
    narrower: Narrower,
    summaries: Summaries,
    automata: Automata,
    impossible: HashSet<TermId>,
    /// The latest first.
    models: VecDeque<Model>,
}

impl Session {
    pub fn new(config: Config) -> Self {
        Self {
            config,
            stats: Stats::default(),
            observer: None,
            memory: Memory::default(),
            reading: None,
            read: 0,
            is_glancing: false,
            patience: None,
        }
    }

    /// Forgets all that it knows of terms, and gives the automata a new chance.
    pub fn start_run(&mut self) {
        self.read = self.reading_work();
        self.memory = Memory::default();
    }

    /// What is known of one arena is false of another.
    fn attend_to(&mut self, terms: &Terms) {
        if self.memory.arena.is_some_and(|arena| arena != terms.identity()) {
            self.start_run();
        }
        self.memory.arena = Some(terms.identity());
    }

    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.config.deadline = deadline;
    }

    /// While this is set, a question that would need a solver stays open. Starting one costs more than a short turn.
    pub fn set_glancing(&mut self, is_glancing: bool) {
        self.is_glancing = is_glancing;
    }

    /// Has symex wait less long than usual for each answer, and less again after each wait in vain.
    pub fn set_patience(&mut self, patience: Option<Duration>) {
        self.patience = patience;
    }

    pub fn is_glancing(&self) -> bool {
        self.is_glancing
    }

    /// Lets automata answer questions about text until some time. They cost more than they save on small formulas.
    pub fn read_text_until(&mut self, end: Option<Instant>) {
        self.reading = end;
    }

    /// Whether the automata have given up on this arena.
    pub fn has_misread(&self) -> bool {
        self.memory.automata.is_overwhelmed()
    }

    /// How many steps the automata have taken in all.
    pub fn reading_work(&self) -> u64 {
        self.read + self.memory.automata.work()
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Calls `observer` after every query.
    pub fn on_call(&mut self, observer: impl FnMut(&Call) + 'static) {
        self.observer = Some(Box::new(observer));
    }

    /// Looks for an input on which `guard` holds. A model has been checked by evaluation.
    pub fn solve(&mut self, terms: &mut Terms, guard: TermId) -> Answer {
        self.attend_to(terms);
        self.query(terms, guard, Purpose::Property, None)
    }

    /// Looks for an input on which any of the guards holds.
    pub fn solve_any(&mut self, terms: &mut Terms, guards: &[TermId]) -> Answer {
        let any = terms.any(guards);
        self.solve(terms, any)
    }

    /// Answers for each guard. One model serves every guard that it satisfies, and one proof all the rest.
    pub fn solve_each(&mut self, terms: &mut Terms, guards: &[TermId]) -> Vec<Answer> {
        let mut answers = vec![Answer::Unsat; guards.len()];
        let mut open: Vec<usize> = (0..guards.len()).collect();
        while !open.is_empty() {
            let remaining: Vec<TermId> = open.iter().map(|&index| guards[index]).collect();
            match self.solve_any(terms, &remaining) {
                Answer::Unsat => break,
                Answer::Sat(model) => {
                    let mut evaluator = Evaluator::new(terms, &model);
                    for index in open.extract_if(.., |index| evaluator.holds(guards[*index])) {
                        answers[index] = Answer::Sat(model.clone());
                    }
                    assert!(open.len() < remaining.len(), "a model of a disjunction satisfies a disjunct");
                }
                // One guard that cannot be decided should not hide the others' answers.
                Answer::Unknown(_) => {
                    for index in open.drain(..) {
                        answers[index] = self.solve(terms, guards[index]);
                    }
                }
            }
        }
        answers
    }

    /// Solves `condition` with some of its boolean variables true. A proof comes with those of them that it needs.
    pub fn solve_switched(
        &mut self,
        terms: &mut Terms,
        condition: TermId,
        switches: &[TermId],
    ) -> (Answer, Vec<TermId>) {
        self.attend_to(terms);
        if self.config.solver != Some(Solver::Bitwuzla) && !terms.is_constant(condition) {
            let started = Instant::now();
            let found = cores::solve(terms, condition, switches, self.config.deadline);
            self.stats.record(&[Solver::Z3]);
            self.account_for(terms, condition, Purpose::Property, found.as_ref().map(|it| &it.0), "z3-int", started);
            if let Some(found) = found {
                return found;
            }
        }
        let on: std::collections::HashMap<_, _> = switches.iter().map(|&switch| (switch, TermId::TRUE)).collect();
        let whole = terms.substitute(&[condition], &on)[0];
        let limit = self.config.solver.is_none().then(|| Instant::now() + SWITCHED_BUDGET);
        let needed = if condition == TermId::FALSE { Vec::new() } else { switches.to_vec() };
        (self.query(terms, whole, Purpose::Property, limit), needed)
    }

    /// The plainest input on which `guard` holds, given one on which it does. Earlier draws are made plain first.
    pub fn shrink(&mut self, terms: &mut Terms, guard: TermId, draws: &[Draw], model: Model) -> Model {
        self.attend_to(terms);
        let (started, time_before) = (Instant::now(), self.stats.time);
        let (deadline, solver_deadline) = (self.config.deadline, Some(started + SHRINK_BUDGET));
        let narrowed = self.memory.narrower.narrow(terms, guard);
        // Which input is reported must not depend on the kind of turn that found one.
        let is_glancing = std::mem::take(&mut self.is_glancing);
        let mut ask = |terms: &mut Terms, condition| self.query(terms, condition, Purpose::Shrink, solver_deadline);
        let model = shrink::shrink(terms, guard, &narrowed, draws, model, deadline, &mut ask);
        (self.stats.time, self.is_glancing) = (time_before + started.elapsed(), is_glancing);
        model
    }

    fn query(&mut self, terms: &mut Terms, condition: TermId, purpose: Purpose, limit: Option<Instant>) -> Answer {
        let started = Instant::now();
        let deadline = limit.into_iter().chain(self.config.deadline).min();
        let (answer, decided_by) = self.decide(terms, condition, purpose, deadline);
        match &answer {
            Answer::Sat(model) if !matches!(decided_by, "cache" | "folding") => {
                self.memory.models.truncate(RECENT_MODELS - 1);
                self.memory.models.push_front(model.clone());
            }
            Answer::Unsat => drop(self.memory.impossible.insert(condition)),
            _ => {}
        }
        self.account_for(terms, condition, purpose, Some(&answer), decided_by, started);
        answer
    }

    fn account_for(
        &mut self,
        terms: &Terms,
        condition: TermId,
        purpose: Purpose,
        answer: Option<&Answer>,
        decided_by: &'static str,
        started: Instant,
    ) {
        let (time, result) = (started.elapsed(), answer.map_or("unknown", Answer::name));
        self.stats.queries += 1;
        self.stats.time += time;
        if let Some(observer) = &mut self.observer {
            let size = terms.slice(&[condition]).len();
            observer(&Call { purpose: purpose.name(), terms: size, decided_by, result, time });
        }
    }

    fn decide(
        &mut self,
        terms: &mut Terms,
        condition: TermId,
        purpose: Purpose,
        deadline: Option<Instant>,
    ) -> Decision {
        if let Some(answer) = folded(terms, condition) {
            return (answer, "folding");
        }
        let must_solve = purpose == Purpose::Property && self.config.solver.is_some();
        if !must_solve && let Some(answer) = self.recall(terms, condition) {
            return (answer, "cache");
        }
        if !must_solve && let Some(decision) = self.read(terms, condition, deadline) {
            return decision;
        }
        self.attempt(terms, condition, must_solve, deadline)
    }

    fn read(&mut self, terms: &mut Terms, condition: TermId, deadline: Option<Instant>) -> Option<Decision> {
        let end = self.reading.into_iter().chain(deadline).min().filter(|_| self.reads_text(terms))?;
        let automata = &mut self.memory.automata;
        if automata.refute(terms, condition, Some(end)) {
            return Some((Answer::Unsat, "automata"));
        }
        let holds = |terms: &Terms, model: &Model| Evaluator::new(terms, model).holds(condition);
        let guess = automata.guess(terms, condition)?;
        if holds(terms, &guess) {
            return Some((Answer::Sat(guess), "automata"));
        }
        let residue = automata.residue(terms, condition, terms.slice(&[condition]).len() / 2)?;
        let decision = self.attempt(terms, residue, false, deadline);
        (!matches!(&decision.0, Answer::Sat(model) if !holds(terms, model))).then_some(decision)
    }

    fn attempt(
        &mut self,
        terms: &mut Terms,
        condition: TermId,
        must_solve: bool,
        deadline: Option<Instant>,
    ) -> Decision {
        let (narrower, config) = (&mut self.memory.narrower, Config { deadline, ..self.config });
        let mut attempt = Attempt {
            terms,
            narrower,
            stats: &mut self.stats,
            config,
            may_evaluate: !must_solve,
            may_solve: must_solve || !self.is_glancing,
            rival: None,
        };
        let (answer, decided_by) = attempt.decide(condition);
        let Answer::Sat(model) = answer else { return (answer, decided_by) };
        if !Evaluator::new(terms, &model).holds(condition) {
            return (Answer::undecided(format!("{decided_by} gave a model that does not hold")), "none");
        }
        (Answer::Sat(model), decided_by)
    }

    fn recall(&self, terms: &Terms, condition: TermId) -> Option<Answer> {
        if self.memory.impossible.contains(&condition) {
            return Some(Answer::Unsat);
        }
        self.memory.models.iter().find(|model| Evaluator::new(terms, model).holds(condition)).cloned().map(Answer::Sat)
    }

    fn ask_briefly(&mut self, terms: &mut Terms, condition: TermId) -> Answer {
        let end = Instant::now() + self.patience.unwrap_or(ORACLE_BUDGET);
        let answer = self.query(terms, condition, Purpose::Feasibility, Some(end));
        if let (Some(patience), Answer::Unknown(_)) = (&mut self.patience, &answer) {
            self.stats.declined += 1;
            *patience /= 4;
        }
        answer
    }
}

impl Oracle for Session {
    fn refutes(&mut self, terms: &mut Terms, condition: TermId, follows_links: bool) -> bool {
        self.attend_to(terms);
        (follows_links && self.memory.summaries.refute(terms, condition))
            || (self.reads_text(terms) && self.memory.automata.refute(terms, condition, self.reading))
    }

    fn range(&mut self, terms: &mut Terms, guard: TermId, size: TermId) -> Option<Interval> {
        self.attend_to(terms);
        self.reads_text(terms).then(|| self.memory.automata.range(terms, guard, size, self.reading))?
    }

    fn reads_text(&self, terms: &Terms) -> bool {
        terms.has_text && self.reading.is_some() && !self.has_misread()
    }

    fn is_feasible(&mut self, terms: &mut Terms, cond: TermId) -> Option<bool> {
        self.attend_to(terms);
        match self.ask_briefly(terms, cond) {
            Answer::Sat(_) => Some(true),
            Answer::Unsat => Some(false),
            Answer::Unknown(_) => None,
        }
    }

    fn example(&mut self, terms: &mut Terms, cond: TermId, of: &[TermId]) -> Example {
        self.attend_to(terms);
        match self.ask_briefly(terms, cond) {
            Answer::Sat(model) => {
                let mut evaluator = Evaluator::new(terms, &model);
                Example::Found(of.iter().map(|&term| evaluator.eval(term)).collect())
            }
            Answer::Unsat => Example::Impossible,
            Answer::Unknown(_) => Example::Undecided,
        }
    }
}
