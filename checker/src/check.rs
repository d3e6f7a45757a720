//! One job under way: its runs, its solver session and its ledger. Engines and lints are written against this.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use irep::{Location, Reason, TermId};
use report::{Diagnostic, Place, Sources, Unknown};
use serde_json::json;
use smt::{Answer, Session};
use symex::{Inputs, Outcome, Settings};

use crate::engines::Seeds;
use crate::run::{Group, guards};
use crate::trace_log::TraceLog;
use crate::{Budget, Job, Ledger, Program, Run, Runner, Workspace, cpython, system};

/// The least time that the solvers get at a bound that is known not to be the last.
pub(crate) const GLANCE: Duration = Duration::from_millis(30);
/// The share of the time limit that is kept for solving what a run that was cut short has found.
const SOLVING_SHARE: u32 = 10;
pub(crate) const SMALLER_INPUTS: &str =
    "allow more time with --timeout, or make the inputs smaller with --int-bits, --max-items or --nondet-str-length";

impl Runner {
    /// Does `work` on a job, and gives the ledger that it leaves. When a limit passes, that is the ledger so far.
    ///
    /// `prepare` completes the job from its program, within the same budget.
    pub fn check(
        &mut self,
        mut job: Job,
        budget: &Budget,
        prepare: impl FnOnce(&mut Job, &mut Workspace) -> Result<(), Diagnostic> + Send + 'static,
        work: impl FnOnce(&mut Checker) + Send + 'static,
    ) -> Result<Ledger, Diagnostic> {
        let (request, progress) = (job.clone(), Progress::new(&job));
        let (shared, own_budget) = (progress.clone(), budget.clone());
        let ending = self.supervise(budget, move |workspace| {
            prepare(&mut job, workspace)?;
            let mut checker = Checker::reporting_to(job, own_budget, workspace, shared)?;
            work(&mut checker);
            checker.publish();
            checker.workspace.discard_later(checker.session);
            checker.log.check()
        })?;
        let (mut ledger, focus) = progress.lock().clone();
        if let Err(reason) = ending {
            let running = budget.beacon.location().map(|location| Sources::new(&request.file).place(&location));
            ledger.bring_obstacles_back();
            if ledger.obstacles().first().is_none_or(|known| known.reason != reason.name()) {
                ledger.add_main_obstacle(Unknown::new(
                    reason,
                    budget.limits.describe(reason),
                    running.unwrap_or(focus),
                ));
            }
        }
        ending.unwrap_or(Ok(()))?;
        cpython::confirm(&request, &mut ledger);
        ledger.draft.stats.seconds = budget.spent().as_secs_f64();
        ledger.draft.stats.peak_memory = system::peak_memory();
        Ok(ledger)
    }
}

/// What is known so far and the place being worked on, for the runner to report.
#[derive(Clone)]
struct Progress(Arc<Mutex<(Ledger, Place)>>);

impl Progress {
    fn new(job: &Job) -> Self {
        Self(Arc::new(Mutex::new((Ledger::new(job), Place::whole(&job.file)))))
    }

    fn lock(&self) -> MutexGuard<'_, (Ledger, Place)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Checker<'w> {
    pub job: Job,
    pub program: Rc<Program>,
    pub session: Session,
    pub ledger: Ledger,
    /// What each symbolic run records. Its bound and its deadline are set for each run.
    pub settings: Settings,
    pub(crate) workspace: &'w mut Workspace,
    pub(crate) budget: Budget,
    pub(crate) log: TraceLog,
    pub(crate) seeds: Seeds,
    progress: Progress,
    /// For the solvers. It is never later than the budget's.
    pub(crate) deadline: Instant,
}

impl<'w> Checker<'w> {
    pub fn new(job: Job, budget: Budget, workspace: &'w mut Workspace) -> Result<Self, Diagnostic> {
        let progress = Progress::new(&job);
        Self::reporting_to(job, budget, workspace, progress)
    }

    fn reporting_to(
        job: Job,
        budget: Budget,
        workspace: &'w mut Workspace,
        progress: Progress,
    ) -> Result<Self, Diagnostic> {
        let (program, log) = (workspace.open(&job.file)?, TraceLog::open(&job, &budget)?);
        // Whatever becomes of the job, it depends on the body of its function.
        job.function().and_then(|name| program.definition(name)).map(|definition| definition.code.function());
        let mut session = Session::new(smt::Config { deadline: Some(budget.deadline()), ..job.solver_config() });
        log.watch(&mut session);
        let mut checker = Self {
            program,
            session,
            ledger: Ledger::new(&job),
            settings: Settings {
                step_limit: job.step_limit,
                record_branches: job.is_linted,
                threading: job.threading(),
                ..Settings::default()
            },
            workspace,
            log,
            seeds: Seeds::default(),
            progress,
            deadline: budget.deadline(),
            budget,
            job,
        };
        checker.focus(&Location::default());
        checker.publish();
        Ok(checker)
    }

    /// Runs the job symbolically at one bound.
    pub fn run(&mut self, unwind: u32) -> Run {
        let (started, solving) = (Instant::now(), self.session.stats().time);
        let deadline = Some(self.deadline - self.budget.limits.time / SOLVING_SHARE);
        let settings = Settings { unwind, deadline, beacon: Some(self.budget.beacon.clone()), ..self.settings.clone() };
        self.import();
        self.session.start_run();
        let (outcome, transcript) = self.workspace.execute(&self.job, Inputs::Symbolic(&mut self.session), &settings);
        self.budget.beacon.set(None);
        let seconds = started.elapsed().saturating_sub(self.session.stats().time - solving).as_secs_f64();
        self.account_for(&outcome, unwind, seconds);
        Run::new(outcome, transcript, unwind, started.elapsed())
    }

    /// Imports the job's module, unless an earlier run has. That may take all the job's time, whoever comes first.
    pub(crate) fn import(&mut self) {
        let time = self.job.limits.time;
        let deadline = Some(self.budget.deadline() - self.budget.limits.time + time - time / SOLVING_SHARE);
        let settings = Settings { deadline, beacon: Some(self.budget.beacon.clone()), ..self.settings.clone() };
        self.workspace.import(&self.job, &settings);
    }

    fn account_for(&mut self, outcome: &Outcome, unwind: u32, seconds: f64) {
        let stats = &mut self.ledger.draft.stats;
        stats.runs += 1;
        stats.symex_seconds += seconds;
        (stats.inputs, stats.properties) = (outcome.equation.draws.len(), outcome.equation.properties.len());
        (stats.terms, stats.steps, stats.forks) = (outcome.terms.len(), outcome.stats.steps, outcome.stats.forks);
        stats.functions_loaded += outcome.stats.functions;
        self.log.write("run", || {
            json!({ "unwind": unwind, "seconds": seconds, "steps": stats.steps, "forks": stats.forks,
                    "terms": stats.terms, "properties": stats.properties })
        });
        for (location, time) in &outcome.profile {
            self.log.write("line", || {
                let place = self.workspace.sources.place(location);
                json!({ "file": place.file, "line": place.line, "source": place.source.trim(),
                        "seconds": time.as_secs_f64() })
            });
        }
        self.ledger.draft.bounds.unwind = self.job.bounds.unwind.or(Some(unwind));
    }

    /// Does `work` with an earlier deadline for the solvers.
    pub fn within<T>(&mut self, time: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        self.until(self.deadline.min(Instant::now() + time), work)
    }

    /// Does `work` with no solver, and tells too whether that left a question open.
    pub(crate) fn at_a_glance<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let declined = self.session.stats().declined;
        self.session.set_glancing(true);
        let result = work(self);
        self.session.set_glancing(false);
        (result, self.session.stats().declined > declined)
    }

    /// Does `work` with the budget's own deadline.
    pub(crate) fn past_the_turn<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.until(self.budget.deadline(), work)
    }

    fn until<T>(&mut self, deadline: Instant, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.deadline;
        self.set_deadline(deadline);
        let result = work(self);
        self.set_deadline(outer);
        result
    }

    /// Does `work` as a variant of the job, within part of the budget. What it finds goes in the same ledger.
    pub(crate) fn as_variant<T>(&mut self, job: Job, budget: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.deadline, self.settings.clone(), self.ledger.draft.bounds);
        self.set_deadline(self.deadline.min(budget.deadline()));
        let (job, budget) = (std::mem::replace(&mut self.job, job), std::mem::replace(&mut self.budget, budget));
        let result = work(self);
        (self.job, self.budget, self.settings, self.ledger.draft.bounds) = (job, budget, outer.1, outer.2);
        self.set_deadline(outer.0);
        result
    }

    fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
        self.session.set_deadline(Some(deadline));
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now()).min(self.budget.left())
    }

    /// Whether all the violations that the job asks for have been found.
    pub(crate) fn is_satisfied(&self) -> bool {
        !self.job.multi_property && !self.ledger.violations().is_empty()
    }

    /// Whether there is time, and something left to find.
    pub(crate) fn may_go_on(&self) -> bool {
        !self.is_satisfied() && !self.ledger.is_exhaustive() && self.time_left() > Duration::ZERO
    }

    /// Says what is being done, for whoever watches the budget.
    pub(crate) fn announce(&mut self, activity: &str) {
        let narrowed = self.ledger.narrowing(self.job.bounds).map(|words| format!(", for {words}"));
        let activity = format!("{activity}{}", narrowed.unwrap_or_default());
        self.log.write("turn", || json!({ "activity": activity }));
        self.budget.set_activity(activity);
    }

    /// Asks whether any input reaches one of the groups.
    pub fn reach<K>(&mut self, run: &mut Run, groups: &[Group<K>]) -> Answer {
        if groups.is_empty() { Answer::Unsat } else { self.session.solve_any(&mut run.terms, &guards(groups)) }
    }

    /// Tells for each group whether an input reaches it, or `None` where that stays undecided.
    pub(crate) fn reachability<K>(&mut self, run: &mut Run, groups: &[Group<K>]) -> Vec<Option<bool>> {
        if groups.iter().all(|group| group.guard == TermId::TRUE) {
            return vec![Some(true); groups.len()];
        }
        let verdict = |answer| match answer {
            Answer::Sat(_) => Some(true),
            Answer::Unsat => Some(false),
            Answer::Unknown(_) => None,
        };
        self.session.solve_each(&mut run.terms, &guards(groups)).into_iter().map(verdict).collect()
    }

    /// Gives the place of a location. Where no code of the user's was running, that is the function under test.
    pub fn place(&mut self, location: &Location) -> Place {
        if location.line > 0 {
            return self.workspace.sources.place(location);
        }
        match self.job.function().and_then(|name| self.program.definition(name)) {
            Some(definition) => self.workspace.sources.place(&self.program.location(definition, definition.span)),
            None => Place::whole(&self.job.file),
        }
    }

    /// Names the place that a report will blame if a limit passes now.
    pub(crate) fn focus(&mut self, location: &Location) {
        let place = self.place(location);
        self.progress.lock().1 = place;
    }

    /// Hands the ledger so far to the runner.
    pub fn publish(&mut self) {
        let solving = self.session.stats();
        let stats = &mut self.ledger.draft.stats;
        stats.solvers = solving.solvers.iter().map(|name| (*name).to_owned()).collect();
        (stats.solver_seconds, stats.queries) = (solving.time.as_secs_f64(), solving.queries);
        stats.solver_calls = solving.solver_calls;
        self.progress.lock().0.clone_from(&self.ledger);
    }

    /// Words a solver's failure to answer a question about `location`.
    pub(crate) fn undecided(&mut self, answer: &smt::Unknown, question: &str, location: &Location) -> Unknown {
        let detail = match answer.reason {
            Reason::Timeout => format!("{} while deciding {question}", self.job.limits.describe(Reason::Timeout)),
            _ => format!("the solvers could not decide {question}: {}", answer.detail),
        };
        Unknown::new(answer.reason, detail, self.place(location)).with_help(SMALLER_INPUTS)
    }
}
