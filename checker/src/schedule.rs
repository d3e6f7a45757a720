//! Gives the engines their turns on a job, and then the lints.

use std::sync::mpsc;

use report::{Diagnostic, Unknown};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::engines::Engine;
use crate::engines::merged::Merged;
use crate::engines::small::Small;
use crate::{Budget, Checker, Job, Ledger, Run, Runner, Workspace, intent};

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
        let mut run = checker.decide();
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
        self.plan_inputs();
        if self.job.takes_first_look {
            Small.advance(self);
        }
        let mut merged = Merged::default();
        merged.advance(self);
        let mut run = merged.last.expect("a turn makes a run");
        self.remark(&mut run);
        self.blame_raising_precondition(&run.transcript);
        let verdict = self.ledger.verdict();
        self.log.write("verdict", || json!({ "verdict": verdict, "unwind": run.unwind }));
        if self.job.is_linted {
            self.look_for_leaks();
            self.warn_of_unused_ignores();
        }
        run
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
