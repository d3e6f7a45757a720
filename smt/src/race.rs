//! Races backends on one condition. The one that suits it starts first, and the others join if it does not finish soon.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use irep::{Evaluator, FloatBinary, Model, Sort, Term, TermId, Terms};

use crate::backend::{self, Job, Outcome};
use crate::encode::{Encoding, encode};
use crate::narrow::{Narrowed, Narrower};
use crate::search::{Found, Progress, Search};
use crate::{Answer, Backend, Config, Solver, Theory};

/// How often a backend is told a function's true values and asked again.
const MAX_REFINEMENTS: u32 = 16;
/// About what loading Z3 costs.
const HEAD_START: Duration = Duration::from_millis(30);
/// How long a rival's news may go unseen.
const POLL: Duration = Duration::from_millis(20);
/// The range in which bit-vectors look for values of an unbounded integer.
const CONFINED_BITS: u32 = 72;
/// How much searching is done between two looks at the solvers: about a millisecond.
const SEARCH_STEP: u64 = 1 << 20;
/// How many such steps go to sampling before enumeration starts, and to sampling when it cannot.
const FIRST_SAMPLING_STEPS: u32 = 4;
const SAMPLING_STEPS: u32 = 100;
/// The most that enumeration may take.
const ENUMERATION_STEPS: u64 = 4_000;

/// An answer, and who gave it.
pub(crate) type Decision = (Answer, &'static str);

pub(crate) type News = Arc<AtomicBool>;

/// When to give up.
pub(crate) struct Stop {
    pub deadline: Option<Instant>,
    /// Another race, which may have made this one needless.
    pub rival: Option<News>,
}

impl Stop {
    pub fn is_due(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.rival.as_ref().is_some_and(|news| news.load(Ordering::SeqCst))
    }
}

/// One backend's attempt.
struct Entrant {
    backend: Backend,
    query: Narrowed,
    /// False when the query has fewer models than the race's condition.
    can_prove: bool,
    /// When it joins, unless the others have given up before.
    delay: Duration,
    refinements: u32,
    state: State,
}

enum State {
    Waiting,
    Running { encoding: Encoding, _job: Job },
    GaveUp(String),
}

pub(crate) struct Race {
    condition: TermId,
    started: Instant,
    /// Of the search that this thread goes on with, if evaluation may decide.
    progress: Option<Progress>,
    is_enumerating: bool,
    news: News,
    /// Of the search.
    steps: u32,
    entrants: Vec<Entrant>,
    sender: Sender<(usize, Outcome)>,
    outcomes: Receiver<(usize, Outcome)>,
    /// Each solver that was started, once per start.
    pub calls: Vec<Solver>,
}

impl Race {
    pub fn new(
        terms: &mut Terms,
        narrower: &mut Narrower,
        condition: TermId,
        progress: Option<Progress>,
        config: &Config,
    ) -> Self {
        let bits = if config.solver == Some(Solver::Z3) { Backend::Z3BitVectors } else { Backend::Bitwuzla };
        let mut backends = match (config.solver, preferred_theory(terms, condition, config)) {
            (Some(Solver::Bitwuzla), _) => vec![bits],
            (_, Theory::Integers) => vec![Backend::Z3Integers, bits],
            (_, Theory::BitVectors) => vec![bits, Backend::Z3Integers],
        }
        .into_iter()
        .map(|backend| (backend, Narrowed::unchanged(condition), true))
        .collect::<Vec<_>>();
        let confined = narrower.confine(terms, condition, CONFINED_BITS);
        if confined.condition != condition {
            backends.push((bits, confined, false));
        }
        let entrants = (0..).zip(backends).map(|(position, (backend, query, can_prove))| Entrant {
            backend,
            query,
            can_prove,
            delay: HEAD_START * position,
            refinements: 0,
            state: State::Waiting,
        });
        let (sender, outcomes) = channel();
        Self {
            condition,
            started: Instant::now(),
            progress,
            is_enumerating: false,
            news: News::default(),
            steps: 0,
            entrants: entrants.collect(),
            sender,
            outcomes,
            calls: Vec::new(),
        }
    }

    /// Set when a solver reports, until the next `run`.
    pub fn news(&self) -> News {
        self.news.clone()
    }

    /// Whether the search will have tried every input before long.
    pub fn is_enumerating(&self) -> bool {
        self.is_enumerating
    }

    /// Runs until there is an answer or it is time to stop, after which the solvers go on and it may be run again.
    pub fn run(&mut self, terms: &mut Terms, stop: &Stop) -> Decision {
        self.news.store(false, Ordering::SeqCst);
        let mut progress = self.progress.take();
        let decision = loop {
            let search = progress.as_mut().map(|progress| Search::new(terms, self.condition, progress));
            let (index, outcome) = match self.next_outcome(terms, search, stop) {
                ControlFlow::Continue(report) => report,
                ControlFlow::Break(decision) => break decision,
            };
            if let Some(answer) = self.judge(terms, index, outcome) {
                break (answer, self.entrants[index].backend.name());
            }
        };
        self.progress = progress;
        decision
    }

    /// Starts entrants and searches until a solver reports, or the race ends some other way.
    fn next_outcome(
        &mut self,
        terms: &Terms,
        mut search: Option<Search>,
        stop: &Stop,
    ) -> ControlFlow<Decision, (usize, Outcome)> {
        self.is_enumerating =
            search.as_ref().is_some_and(|search| search.can_enumerate(SEARCH_STEP * ENUMERATION_STEPS));
        loop {
            if let Ok(report) = self.outcomes.try_recv() {
                return ControlFlow::Continue(report);
            }
            let now = Instant::now();
            if stop.is_due() {
                return ControlFlow::Break((Answer::timeout(), "none"));
            }
            let is_running = self.entrants.iter().any(|entrant| matches!(entrant.state, State::Running { .. }));
            let next = self.entrants.iter().position(|entrant| matches!(entrant.state, State::Waiting));
            let next_start = next.map(|index| self.started + self.entrants[index].delay);
            // Two racers are enough, and an enumeration is one.
            if let Some(index) = next.filter(|_| !is_running || (next_start <= Some(now) && !self.is_enumerating)) {
                self.start(terms, index);
                continue;
            }
            let patience = match search.as_mut().and_then(|search| self.step(search)) {
                Some((Found::Model(model), how)) => return ControlFlow::Break((Answer::Sat(model), how)),
                Some((Found::Exhausted, how)) => return ControlFlow::Break((Answer::Unsat, how)),
                Some((Found::Nothing, _)) => Duration::ZERO,
                None if !is_running => return ControlFlow::Break((self.failure(), "none")),
                None => next_start
                    .into_iter()
                    .chain(stop.deadline)
                    .fold(POLL, |least, wake| least.min(wake.saturating_duration_since(now))),
            };
            if let Ok(report) = self.outcomes.recv_timeout(patience) {
                return ControlFlow::Continue(report);
            }
        }
    }

    /// Searches for about a millisecond, unless that is no longer worth a core.
    fn step(&mut self, search: &mut Search) -> Option<(Found, &'static str)> {
        self.steps += 1;
        // Samples find a bug long before enumeration gets to it.
        if self.is_enumerating && self.steps > FIRST_SAMPLING_STEPS && !self.steps.is_multiple_of(8) {
            return Some((search.enumerate(SEARCH_STEP), "enumeration"));
        }
        (self.is_enumerating || self.steps <= SAMPLING_STEPS).then(|| (search.sample(SEARCH_STEP), "sampling"))
    }

    fn start(&mut self, terms: &Terms, index: usize) {
        let entrant = &mut self.entrants[index];
        let encoding = encode(terms, entrant.query.condition, entrant.backend.theory());
        let (sender, news) = (self.sender.clone(), self.news.clone());
        let report = move |outcome| {
            // Nobody listens once the race is over.
            drop(sender.send((index, outcome)));
            news.store(true, Ordering::SeqCst);
        };
        let job = backend::start(entrant.backend.solver(), encoding.formula.clone(), report);
        entrant.state = State::Running { encoding, _job: job };
        self.calls.push(entrant.backend.solver());
    }

    fn judge(&mut self, terms: &mut Terms, index: usize, outcome: Outcome) -> Option<Answer> {
        let entrant = &mut self.entrants[index];
        let State::Running { encoding, .. } = &entrant.state else { unreachable!("only a running solver reports") };
        let solver = entrant.backend.solver().name();
        let problem = match outcome {
            Outcome::Unsat | Outcome::Core(_) if entrant.can_prove => return Some(Answer::Unsat),
            Outcome::Unsat | Outcome::Core(_) => format!("{solver} tried only integers of {CONFINED_BITS} bits"),
            Outcome::Unknown(why) => format!("{solver} gave up: {why}"),
            Outcome::Sat(values) => {
                let model = encoding.model(terms, values);
                if Evaluator::new(terms, &model).holds(entrant.query.condition) {
                    return Some(Answer::Sat(entrant.query.widen(terms, model)));
                }
                let refined = refine(terms, entrant.query.condition, &encoding.approximated, &model);
                if refined != entrant.query.condition && entrant.refinements < MAX_REFINEMENTS {
                    entrant.query.condition = refined;
                    entrant.refinements += 1;
                    self.start(terms, index);
                    return None;
                }
                describe_spurious(terms, solver, encoding)
            }
        };
        entrant.state = State::GaveUp(problem);
        None
    }

    /// The first entrant suited the condition best, so its trouble says most.
    fn failure(&self) -> Answer {
        let State::GaveUp(problem) = &self.entrants[0].state else { unreachable!("every entrant has given up") };
        Answer::undecided(problem.clone())
    }
}

/// Adds the true values of the uninterpreted functions at the arguments that a spurious model gave them.
fn refine(terms: &mut Terms, condition: TermId, approximated: &[TermId], model: &Model) -> TermId {
    let mut evaluator = Evaluator::new(terms, model);
    let mut point = |term: TermId| (term, evaluator.eval(term));
    let points: Vec<(Vec<_>, _)> = (approximated.iter())
        .filter(|&&term| terms.sort(term) != Sort::Bool || matches!(terms.get(term), Term::Apply(..)))
        .map(|&term| (terms.operands(term).into_iter().map(&mut point).collect(), point(term)))
        .collect();
    let mut refined = condition;
    for (arguments, (term, value)) in points {
        let matches: Vec<TermId> =
            arguments.iter().map(|(term, value)| crate::has_value(terms, *term, value)).collect();
        let (premise, conclusion) = (terms.all(&matches), crate::has_value(terms, term, &value));
        let lemma = terms.implies(premise, conclusion);
        refined = terms.and(refined, lemma);
    }
    refined
}

fn describe_spurious(terms: &Terms, solver: &str, encoding: &Encoding) -> String {
    let named = encoding.approximated.iter().find_map(|&term| match terms.get(term) {
        Term::Apply(function, _) => Some(format!("`{}`", function.name())),
        Term::FloatBinary(FloatBinary::Fmod, ..) => Some("the remainder of a huge float".to_owned()),
        _ => None,
    });
    match named {
        Some(name) => format!("the answer depends on {name}, which {solver} knows only approximately"),
        None if encoding.is_exact => format!("{solver} gave a model that does not hold"),
        None if encoding.formula.has_reals() => format!("{solver} knows floats only approximately here"),
        None => format!("{solver} cannot express some operations on unbounded or very large integers"),
    }
}

/// The theory that is likelier to decide `condition`.
pub(crate) fn preferred_theory(terms: &Terms, condition: TermId, config: &Config) -> Theory {
    if config.solver == Some(Solver::Bitwuzla) {
        return Theory::BitVectors;
    }
    let (mut needs_bits, mut is_unbounded, mut has_wide_arithmetic) = (false, false, false);
    for term in terms.slice(&[condition]) {
        let width = || terms.interval(term).signed_bits();
        match terms.get(term) {
            _ if terms.sort(term) == Sort::Float => needs_bits = true,
            Term::BitAnd(..) | Term::BitOr(..) | Term::BitXor(..) => needs_bits = true,
            Term::Var(_) if terms.sort(term) == Sort::Int => is_unbounded |= width().is_none(),
            Term::Add(..) | Term::Sub(..) | Term::Mul(..) | Term::FloorDiv(..) => {
                has_wide_arithmetic |= width().is_none_or(|width| width > 24);
            }
            _ => {}
        }
    }
    let prefers_integers = is_unbounded || (!needs_bits && (has_wide_arithmetic || config.integers));
    if prefers_integers { Theory::Integers } else { Theory::BitVectors }
}

/// One backend's own answer.
pub struct Raw {
    /// Its model has not been checked.
    pub answer: Answer,
    /// False when the encoding added behaviours, so that a model proves nothing.
    pub exact: bool,
}

/// Decides `condition` with one solver and one encoding and nothing else, for tests of the encodings.
pub fn check_with(backend: Backend, terms: &mut Terms, condition: TermId, limit: Duration) -> Raw {
    let encoding = encode(terms, condition, backend.theory());
    let (sender, outcomes) = channel();
    let _job = backend::start(backend.solver(), encoding.formula.clone(), move |outcome| drop(sender.send(outcome)));
    let answer = match outcomes.recv_timeout(limit) {
        Ok(Outcome::Sat(values)) => Answer::Sat(encoding.model(terms, values)),
        Ok(Outcome::Unsat | Outcome::Core(_)) => Answer::Unsat,
        Ok(Outcome::Unknown(why)) => Answer::undecided(why),
        Err(_) => Answer::timeout(),
    };
    Raw { answer, exact: encoding.is_exact }
}
