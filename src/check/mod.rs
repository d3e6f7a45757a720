//! The core loop: run symbolically, solve for a failure, shrink it, and report it only once it has replayed.
//!
//! [`verify`] does all of it under the watchdog. A command that asks other questions of the equation uses a
//! [`Checker`]'s `run`, `session` and `replay` directly.

mod coverage;
mod cuts;
mod dead_code;
mod endless;
mod hunt;
mod ladder;
mod leaks;
mod remarks;
mod replay;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use irep::{Equation, Location, Property, PropertyKind, Reason, TermId, Terms};
use serde_json::json;
use smt::{Answer, Session};
use symex::{Beacon, Inputs, Settings};

pub use self::coverage::Edge;
use self::ladder::Ladder;
pub use self::replay::Replay;
use crate::diagnostic::Diagnostic;
use crate::host::{Host, Transcript};
use crate::job::Job;
use crate::program::Program;
use crate::report::{Place, Report, Sources, Unknown, Verdict};
use crate::trace_log::TraceLog;
use crate::{process, watchdog};

/// The least time that the solvers get at a bound that is known not to be the last.
const GLANCE: Duration = Duration::from_millis(30);
/// The share of the time limit that is kept for solving what a run that was cut short has found.
const SOLVING_SHARE: u32 = 10;

/// Verifies a job. `prepare` reads the program and completes the job, on the same thread and within the same limits.
pub fn verify(
    job: Job,
    prepare: impl FnOnce(&mut Job) -> Result<Program, Diagnostic> + Send + 'static,
) -> Result<Report, Diagnostic> {
    supervise(job, prepare, |checker| checker.decide())
}

/// Runs `work` with a checker, and gives the report that it leaves. When a limit passes, that is the report so far.
pub fn supervise(
    mut job: Job,
    prepare: impl FnOnce(&mut Job) -> Result<Program, Diagnostic> + Send + 'static,
    work: impl FnOnce(&mut Checker) + Send + 'static,
) -> Result<Report, Diagnostic> {
    let (limits, request) = (job.limits, job.clone());
    let progress = Progress::new(&job);
    let shared = progress.clone();
    let ending = watchdog::supervise(limits, move || {
        let program = prepare(&mut job)?;
        let mut checker = Checker::new(&job, &program, shared);
        work(&mut checker);
        checker.publish();
        // Freeing solvers takes time, and the process is about to end.
        std::mem::forget(checker);
        Ok(())
    })?;
    let (mut report, focus) = progress.lock().clone();
    let focus = progress.running.location().map_or(focus, |location| Sources::new(&report.file).place(&location));
    match ending {
        Ok(result) => result?,
        Err(reason) => report.unknowns.insert(0, Unknown::new(reason, limits.describe(reason), focus)),
    }
    crate::cpython::confirm(&request, &mut report);
    report.conclude();
    report.stats.seconds = process::started().elapsed().as_secs_f64();
    report.stats.peak_memory = watchdog::peak_memory();
    Ok(report)
}

/// What is known so far and the place being worked on, for the watchdog to report.
#[derive(Clone)]
pub struct Progress {
    known: Arc<Mutex<(Report, Place)>>,
    /// Outranks the place above while a symbolic run is under way.
    running: Beacon,
}

impl Progress {
    pub fn new(job: &Job) -> Self {
        let report = Report::new(&job.file, job.function.as_deref(), job.bounds);
        Self { known: Arc::new(Mutex::new((report, Place::whole(&job.file)))), running: Beacon::default() }
    }

    fn lock(&self) -> MutexGuard<'_, (Report, Place)> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One symbolic run.
pub struct Run {
    pub terms: Terms,
    pub equation: Equation,
    pub transcript: Transcript,
    pub unwind: u32,
    /// The user's lines that took longest, the longest first.
    pub profile: Vec<(Location, Duration)>,
}

/// Properties that say the same thing, as one.
#[derive(Clone, Debug)]
pub struct Group<K> {
    pub key: K,
    pub guard: TermId,
}

impl Run {
    /// Joins the properties to which `key` gives equal keys, in order of first appearance.
    pub fn group<K: Clone + Eq + Hash>(&mut self, mut key: impl FnMut(&Property) -> Option<K>) -> Vec<Group<K>> {
        let mut positions = HashMap::new();
        let mut members: Vec<(K, Vec<TermId>)> = Vec::new();
        for property in self.equation.properties.iter().filter(|property| property.guard != TermId::FALSE) {
            let Some(key) = key(property) else { continue };
            let position = *positions.entry(key.clone()).or_insert(members.len());
            if position == members.len() {
                members.push((key, Vec::new()));
            }
            members[position].1.push(property.guard);
        }
        members.into_iter().map(|(key, guards)| Group { key, guard: self.terms.any(&guards) }).collect()
    }
}

pub fn guards<K>(groups: &[Group<K>]) -> Vec<TermId> {
    groups.iter().map(|group| group.guard).collect()
}

/// Works on one job, and keeps its report.
pub struct Checker<'a> {
    pub job: &'a Job,
    pub program: &'a Program,
    pub session: Session,
    pub sources: Sources,
    pub report: Report,
    /// What each symbolic run records. Its bound and its deadline are set for each run.
    pub settings: Settings,
    log: TraceLog,
    progress: Progress,
    deadline: Instant,
}

impl<'a> Checker<'a> {
    pub fn new(job: &'a Job, program: &'a Program, progress: Progress) -> Self {
        let log = TraceLog::open(job);
        let mut session = Session::new(job.solver_config());
        let solver_log = log.clone();
        session.on_call(move |call| {
            solver_log.write("solver", || {
                json!({ "purpose": call.purpose, "terms": call.terms, "by": call.decided_by, "result": call.result,
                        "seconds": call.time.as_secs_f64() })
            });
        });
        let mut checker = Self {
            job,
            program,
            session,
            sources: Sources::new(&job.file),
            report: Report::new(&job.file, job.function.as_deref(), job.bounds),
            settings: Settings {
                step_limit: job.step_limit,
                record_branches: job.looks_for_dead_code,
                ..Settings::default()
            },
            log,
            progress,
            deadline: job.limits.deadline(),
        };
        checker.focus(&Location::default());
        checker.publish();
        checker
    }

    /// Reaches a verdict, and leaves it in the report.
    pub fn decide(&mut self) {
        std::mem::forget(self.deepen());
    }

    /// Raises the bound until there is a verdict, and gives the run that reached it.
    pub fn deepen(&mut self) -> Run {
        self.settings.is_impatient = true;
        let mut ladder = Ladder::new(self.job.bounds.unwind, self.job.deepest);
        let mut run = loop {
            self.settings.fork_limit = ladder.fork_limit();
            let mut run = self.run_past_stuck_loops(ladder.unwind);
            let forks = self.report.stats.forks;
            if forks > self.settings.fork_limit {
                ladder.step_back();
            } else if ladder.is_at_top() || !self.needs_deepening(&mut run, ladder.may_stop_early()) {
                break run;
            } else {
                self.publish();
                ladder.climb(forks);
            }
        };
        self.settings.fork_limit = u64::MAX;
        self.settle(&mut run);
        let verdict = self.report.verdict;
        self.log.write("verdict", || json!({ "verdict": verdict, "unwind": run.unwind }));
        run
    }

    /// Looks briefly for failures at a bound that may be too small, and tells whether to go on to a larger one.
    /// When `may_be_last`, it takes longer over that, and goes on only if an input may pass the bound.
    fn needs_deepening(&mut self, run: &mut Run, may_be_last: bool) -> bool {
        let unwinds = cuts::of(run, |reason| reason == Reason::Unwind);
        if unwinds.is_empty() || !cuts::of(run, |reason| reason == Reason::Timeout).is_empty() {
            return false;
        }
        let budget = if may_be_last { GLANCE.max(process::started().elapsed()) } else { GLANCE };
        let is_clean = self.within(budget, |checker| checker.hunt(run)).is_empty();
        if self.is_satisfied() {
            return false;
        }
        !may_be_last || self.outgrows(run, &unwinds, is_clean)
    }

    /// Answers every question of the last run.
    fn settle(&mut self, run: &mut Run) {
        let shallower = std::mem::take(&mut self.report.unknowns);
        if !self.is_satisfied() {
            self.report.unknowns = self.hunt(run);
        }
        if !self.is_satisfied() {
            self.explain_cuts(run);
        }
        if self.is_satisfied() {
            self.report.unknowns.clear();
        } else if self.report.unknowns.iter().any(|unknown| unknown.reason == Reason::Timeout.name()) {
            // What a smaller bound showed is more use than the place where time happened to run out.
            self.report.unknowns.retain(|unknown| unknown.reason != Reason::Unwind.name() || shallower.is_empty());
            self.report.unknowns.extend(shallower);
        }
        self.report.violations.sort_by(|a, b| a.place.cmp(&b.place));
        self.report.conclude();
        self.publish();
        self.remark(run);
    }

    /// Whether all the violations that the job asks for have been found.
    fn is_satisfied(&self) -> bool {
        !self.job.multi_property && !self.report.violations.is_empty()
    }

    /// Runs the job symbolically at one bound.
    pub fn run(&mut self, unwind: u32) -> Run {
        let (started, solving) = (Instant::now(), self.session.stats().time);
        let deadline = self.deadline - self.job.limits.time / SOLVING_SHARE;
        let beacon = Some(self.progress.running.clone());
        let settings = Settings { unwind, deadline: Some(deadline), beacon, ..self.settings.clone() };
        let (mut terms, mut host) = (Terms::default(), Host::new(self.job));
        self.session.start_run();
        let outcome = symex::execute(&mut terms, &mut host, Inputs::Symbolic(&mut self.session), &settings);
        self.progress.running.set(None);
        let seconds = started.elapsed().saturating_sub(self.session.stats().time - solving).as_secs_f64();
        self.report.bounds.unwind = self.job.bounds.unwind.or(Some(unwind));
        let stats = &mut self.report.stats;
        stats.runs += 1;
        stats.symex_seconds += seconds;
        (stats.inputs, stats.properties) = (outcome.equation.draws.len(), outcome.equation.properties.len());
        (stats.terms, stats.steps, stats.forks) = (terms.len(), outcome.stats.steps, outcome.stats.forks);
        stats.functions_loaded = outcome.stats.functions;
        self.log.write("run", || {
            json!({ "unwind": unwind, "seconds": seconds, "steps": stats.steps, "forks": stats.forks,
                    "terms": stats.terms, "properties": stats.properties })
        });
        for (location, time) in &outcome.profile {
            self.log.write("line", || {
                let place = self.sources.place(location);
                json!({ "file": place.file, "line": place.line, "source": place.source.trim(), "seconds": time.as_secs_f64() })
            });
        }
        Run { terms, equation: outcome.equation, transcript: host.transcript, unwind, profile: outcome.profile }
    }

    /// Does `work` with an earlier deadline for the solvers.
    pub fn within<T>(&mut self, budget: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.deadline;
        self.set_deadline(outer.min(Instant::now() + budget));
        let result = work(self);
        self.set_deadline(outer);
        result
    }

    fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
        self.session.set_deadline(Some(deadline));
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    /// Asks whether any input reaches one of the groups.
    pub fn reach<K>(&mut self, run: &mut Run, groups: &[Group<K>]) -> Answer {
        if groups.is_empty() { Answer::Unsat } else { self.session.solve_any(&mut run.terms, &guards(groups)) }
    }

    /// Gives the place of a location. Where no code of the user's was running, that is the function under test.
    pub fn place(&mut self, location: &Location) -> Place {
        if location.line > 0 {
            return self.sources.place(location);
        }
        match self.job.function.as_deref().and_then(|name| self.program.definition(name)) {
            Some(definition) => Place { function: definition.name.clone(), ..self.program.place(definition.span) },
            None => Place::whole(&self.job.file),
        }
    }

    /// Names the place that a report will blame if a limit passes now.
    fn focus(&mut self, location: &Location) {
        let place = self.place(location);
        self.progress.lock().1 = place;
    }

    /// Hands the report so far to the watchdog.
    pub fn publish(&mut self) {
        let solving = self.session.stats();
        let stats = &mut self.report.stats;
        stats.solvers = solving.solvers.iter().map(|name| (*name).to_owned()).collect();
        (stats.solver_seconds, stats.queries) = (solving.time.as_secs_f64(), solving.queries);
        stats.solver_calls = solving.solver_calls;
        self.progress.lock().0 = self.report.clone();
    }

    fn is_proved(&self) -> bool {
        self.report.verdict == Verdict::Successful
    }

    /// Words a solver's failure to answer a question about `location`.
    fn undecided(&mut self, answer: &smt::Unknown, question: &str, location: &Location) -> Unknown {
        let detail = match answer.reason {
            Reason::Timeout => format!("{} while deciding {question}", self.job.limits.describe(Reason::Timeout)),
            _ => format!("the solvers could not decide {question}: {}", answer.detail),
        };
        Unknown::new(answer.reason, detail, self.place(location)).with_help(SMALLER_INPUTS)
    }
}

const SMALLER_INPUTS: &str =
    "allow more time with --timeout, or make the inputs smaller with --int-bits, --max-items or --nondet-str-length";

fn is_completion(property: &Property) -> Option<()> {
    (property.kind == PropertyKind::Completion).then_some(())
}
