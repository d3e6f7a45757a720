//! Gives the engines their turns on a job, and then the lints.

use std::sync::mpsc;
use std::time::Duration;

use irep::Reason;
use report::{Diagnostic, Unknown};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::engines::{Engine, Fuzzer, Induction, Merged, Paths, Sizes, Standing, Turn};
use crate::{Budget, Checker, Job, Ledger, Run, Runner, Workspace, intent};

/// The engines that take one input at a time, and pass inputs to each other.
struct Searchers {
    fuzzer: Fuzzer,
    paths: Paths,
}

impl Searchers {
    /// `turn` gives one part in so many of the job's time, and at most so many seconds.
    fn take_first_turns(&mut self, checker: &mut Checker, turn: impl Fn(u32, f64) -> Turn) {
        checker.at_a_glance(|checker| checker.give_turn(&mut self.paths, turn(50, 0.05)));
        checker.give_turn(&mut self.fuzzer, turn(10, 0.3));
        checker.give_turn(&mut self.paths, turn(50, 0.05));
        // So much code is too much to merge.
        if self.fuzzer.is_getting_on(turn(10, 0.3)) {
            checker.give_turn(&mut self.fuzzer, turn(10, 1.0));
        }
    }
}

/// What became of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conclusion {
    pub ledger: Ledger,
    /// Whether the function was passed over for having no contract.
    pub lacks_contract: bool,
    /// The first obstacle that is the fault of a contract.
    pub malformed: Option<Unknown>,
    pub census: crate::contracts::Census,
}

impl From<Ledger> for Conclusion {
    fn from(ledger: Ledger) -> Self {
        Self { ledger, lacks_contract: false, malformed: None, census: Default::default() }
    }
}

/// Decides a job. `prepare` completes it from its program, within the same budget.
pub fn verify(
    runner: &mut Runner,
    job: Job,
    budget: &Budget,
    prepare: impl FnOnce(&mut Job, &mut Workspace) -> Result<(), Diagnostic> + Send + 'static,
) -> Result<Conclusion, Diagnostic> {
    let (sender, receiver) = mpsc::channel();
    let ledger = runner.check(job, budget, prepare, move |checker| {
        let mut run = checker.decide_with_outside();
        sender.send(std::mem::take(&mut run.transcript)).ok();
        checker.workspace.discard_later(run);
    })?;
    let transcript = receiver.try_recv().unwrap_or_default();
    // The run also takes paths that no input does. Only a fault that an input reaches is among the obstacles.
    let malformed = ledger.obstacles().iter().find(|unknown| transcript.contract_faults.contains(&unknown.detail));
    Ok(Conclusion {
        lacks_contract: transcript.lacks_contract,
        malformed: malformed.cloned(),
        census: transcript.contracts,
        ledger,
    })
}

impl Checker<'_> {
    /// Fills in the ledger, and gives the run that the search ended on.
    pub fn decide(&mut self) -> Run {
        self.excuse_declared_exceptions();
        let has_floats = self.plan_inputs();
        let mut merged = Merged::new(&self.job);
        // Only a merged run can tell which inputs need more than the bound that limits the claim.
        let mut searchers =
            self.job.bounds.unwinding_assertions.then(|| Searchers { fuzzer: Fuzzer::new(), paths: Paths::default() });
        let mut first = Turn::GLIMPSE;
        if let Some(searchers) = &mut searchers
            && !merged.looks_light(self, has_floats)
        {
            match merged.is_merely_long() {
                true => first = Turn { time: (self.job.limits.time / 10).clamp(first.time, Duration::from_secs(1)) },
                false => self.give_turn(&mut searchers.fuzzer, Turn::GLIMPSE),
            }
        }
        if !self.is_satisfied() {
            merged.begin(self, first);
        }
        let mut induction = Induction::default();
        let starts_threads = |merged: &Merged| merged.last.as_ref().is_some_and(|run| run.starts_threads);
        let mut is_settled = false;
        if !starts_threads(&merged) {
            induction.offer(self, &merged, true);
            is_settled = self.has_answer(&merged) || self.take_turns(&mut merged, searchers, &mut induction);
            induction.offer(self, &merged, false);
        }
        let (mut run, is_settled) = self.search_schedules(merged.last.expect("a turn makes a run"), is_settled);
        let is_settled = is_settled || induction.proof.is_some();
        self.remark(induction.proof.as_mut().unwrap_or(&mut run), is_settled);
        self.blame_raising_precondition(&run.transcript);
        let verdict = self.ledger.verdict();
        self.log.write("verdict", || json!({ "verdict": verdict, "unwind": run.unwind }));
        if self.job.is_linted {
            self.look_for_leaks();
            self.warn_of_unused_ignores();
        }
        run
    }

    /// Whether the merged search has left the other engines nothing to do.
    fn has_answer(&self, merged: &Merged) -> bool {
        // They would go past a bound that the user has set.
        let is_given_bound =
            |unknown: &Unknown| self.job.bounds.unwind.is_some() && unknown.reason == Reason::Unwind.name();
        merged.standing == Standing::Finished && self.ledger.obstacles().iter().all(is_given_bound)
    }

    fn give_turn(&mut self, engine: &mut impl Engine, turn: Turn) {
        if self.may_go_on() {
            engine.advance(self, turn);
        }
    }

    /// Lets the engines take turns. Tells whether the merged search came to an end.
    fn take_turns(&mut self, merged: &mut Merged, mut searchers: Option<Searchers>, induction: &mut Induction) -> bool {
        let whole = self.job.limits.time;
        let turn = |share: u32, most: f64| Turn::part_of(whole, share, most);
        let seen = &merged.last.as_ref().expect("a turn makes a run").transcript;
        let mut sizes = Sizes::new(&self.job, seen);
        // Earlier calls make every other engine slow, and most failures need none.
        if seen.has_calls && merged.standing == Standing::Unrolling {
            self.give_turn(&mut sizes, turn(20, 0.5));
        }
        searchers.iter_mut().for_each(|searchers| searchers.take_first_turns(self, turn));
        // The same questions, for no longer than they have had, would get no further.
        let solving = Turn::for_solving(whole);
        let is_finished = !merged.has_solved_for(solving) && merged.resume(self, solving);
        let mut search = |checker: &mut Self, fuzzing: Turn, following: Turn| {
            if let Some(Searchers { fuzzer, paths }) = &mut searchers {
                checker.give_turn(paths, following);
                checker.give_turn(fuzzer, fuzzing);
            }
        };
        if is_finished {
            // A concrete run, or one that keeps to a path, may get past what has stopped this one.
            let may_yield =
                |unknown: &Unknown| [Reason::Limit, Reason::Solver].iter().any(|it| it.name() == unknown.reason);
            if self.ledger.obstacles().iter().any(may_yield) {
                search(self, turn(10, 1.0), turn(20, 0.5));
            }
            return true;
        }
        if induction.ends_the_search(self, merged) {
            return false;
        }
        sizes.renew(&self.job, &merged.last.as_ref().expect("a turn makes a run").transcript);
        sizes.advance(self, Turn::GLIMPSE);
        search(self, turn(16, 3.0), turn(20, 1.5));
        sizes.advance(self, turn(8, 4.0));
        // Where small inputs already swamp the search, the whole bounds would only use up the memory.
        let is_hopeless = |merged: &Merged, sizes: &Sizes| merged.standing == Standing::Unrolling && !sizes.is_at_top();
        let mut time = whole / 8;
        while is_hopeless(merged, &sizes) && self.may_go_on() {
            sizes.advance(self, Turn { time: time * 2 });
            if is_hopeless(merged, &sizes) {
                search(self, Turn { time }, Turn { time: time / 2 });
            }
            time *= 2;
        }
        merged.resume(self, Turn::REST)
    }

    fn excuse_declared_exceptions(&mut self) {
        let policy = &self.job.policy;
        let definition = self.job.function().and_then(|name| self.program.definition(name));
        let heeded = definition.filter(|_| policy.heeds_the_author && policy.allows_explicit_raises);
        let classes = heeded.map(intent::declared_exceptions).unwrap_or_default();
        if !classes.is_empty() {
            self.ledger.draft.assume(&format!("{} is part of its interface", classes.join(" or ")));
            self.job.policy.allowed.extend(classes.iter().cloned());
            self.job.policy.declared = classes;
        }
    }
}
