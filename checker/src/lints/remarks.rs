//! Assumptions, and warnings that a proof may mean less than it seems.

use std::collections::HashSet;
use std::time::Duration;

use irep::{Equation, Location, PropertyKind, Reason, Topic};
use report::{Verdict, rules};
use smt::Answer;

use crate::confirm::Excuse;
use crate::run::Group;
use crate::{Checker, Run};

/// The time for all of it. A question that stays open gives no warning.
const BUDGET: Duration = Duration::from_millis(1000);
const MOST_UNREACHED: usize = 10;

impl Checker<'_> {
    /// `is_settled` says that the verdict comes from `run`. If not, the run may be partial, and is asked nothing.
    pub(crate) fn remark(&mut self, run: &mut Run, is_settled: bool) {
        self.explain_imports(run);
        self.note_if_nothing_is_called();
        self.within(BUDGET.min(self.time_left() / 2), |checker| {
            checker.list_notes(run, is_settled);
            if !checker.job.bounds.unwinding_assertions {
                checker.ledger.draft.assume(&format!(
                    "runs that need more than --unwind {} are left out of the claim (--no-unwinding-assertions)",
                    run.unwind
                ));
            }
            checker.publish();
            if is_settled && checker.ledger.verdict() == Verdict::Successful && !checker.warn_if_vacuous(run) {
                checker.warn_of_unreached_asserts(run);
                if checker.job.is_linted && checker.job.bounds.unwinding_assertions {
                    checker.warn_of_dead_code(run);
                }
            }
        });
    }

    /// Lists what a concrete run has assumed.
    pub(crate) fn list_assumptions(&mut self, equation: &Equation) {
        for property in &equation.properties {
            if let PropertyKind::Note { topic: Topic::Assumption | Topic::Order, text } = &property.kind {
                self.ledger.draft.assume(text);
            }
        }
    }

    /// Lists the assumptions, the comments and the allowed classes that the verdict may rest on. With `asks`, it
    /// leaves out those that no input reaches.
    pub(crate) fn list_notes(&mut self, run: &mut Run, asks: bool) {
        let notes = run.group(|property| match &property.kind {
            PropertyKind::Note { topic: Topic::Assumption | Topic::Order, text } => Some((text.clone(), None)),
            PropertyKind::Note { topic: Topic::Warning, text } => Some((text.clone(), Some(property.location.clone()))),
            _ => None,
        });
        for (text, location) in self.reachable(run, notes, asks) {
            match location.map(|location| self.place(&location)) {
                None => self.ledger.draft.assume(&text),
                place => self.ledger.draft.warn(rules::NOTE, &text, place),
            }
        }
        let excused = run.group(|property| {
            let PropertyKind::Exception { class, explicit, about_none } = &property.kind else { return None };
            let rules = rules::possible_for(class, *about_none);
            let excuse = self.excuse(&[class.to_string()], &rules, *explicit, &property.location);
            excuse.filter(|excuse| *excuse != Excuse::Rejection)
        });
        self.reachable(run, excused, asks).into_iter().for_each(|excuse| self.rely_on(excuse));
    }

    fn reachable<K>(&mut self, run: &mut Run, groups: Vec<Group<K>>, asks: bool) -> Vec<K> {
        let answers = if asks { self.reachability(run, &groups) } else { vec![None; groups.len()] };
        groups
            .into_iter()
            .zip(answers)
            .filter(|(_, answer)| *answer != Some(false))
            .map(|(group, _)| group.key)
            .collect()
    }

    /// Keeps the failed imports that the verdict is about. The program handles the others.
    fn explain_imports(&mut self, run: &mut Run) {
        for mut problem in std::mem::take(&mut run.transcript.import_problems) {
            problem.chain.iter_mut().for_each(|link| link.file = self.workspace.sources.name(&link.file));
            let places = self.ledger.violations().iter().map(|violation| &violation.place);
            let mut places = places.chain(self.ledger.obstacles().iter().map(|unknown| &unknown.place));
            let last = problem.chain.last();
            let is_blamed = last.is_some_and(|link| places.any(|it| (&it.file, it.line) == (&link.file, link.line)));
            if is_blamed && !self.ledger.draft.imports.contains(&problem) {
                self.ledger.draft.imports.push(problem);
            }
        }
    }

    /// Whether some input may run to an end. An exception in a proved run is one that the job allows.
    pub(crate) fn may_end(&mut self, run: &mut Run) -> bool {
        let endings = run.group(|property| match property.kind {
            PropertyKind::Exception { .. } | PropertyKind::Completion => Some(()),
            _ => None,
        });
        !self.reachable(run, endings, true).is_empty()
    }

    fn warn_if_vacuous(&mut self, run: &mut Run) -> bool {
        if self.may_end(run) {
            return false;
        }
        let unwinds = run.cuts(|reason| reason == Reason::Unwind);
        let message = match self.reach(run, &unwinds) {
            _ if run.system.is_some() => "no input runs to the end, so the proof says only that none fails on the way",
            Answer::Unsat => "the assumptions exclude every input, so the proof is vacuous",
            _ => "no input runs to the end within --unwind, so the proof may be vacuous",
        };
        let place = self.job.function().is_some().then(|| self.place(&Location::default()));
        self.ledger.draft.warn(rules::VACUOUS, message, place);
        true
    }

    /// Covers the whole file of a script. For one function, it covers that function and those that it runs asserts of.
    fn warn_of_unreached_asserts(&mut self, run: &mut Run) {
        let program = self.program.clone();
        if program.definitions.iter().all(|definition| definition.asserts.is_empty()) {
            return;
        }
        let sources = &mut self.workspace.sources;
        let met = run.group(|property| {
            let location = &property.location;
            let is_ours = property.kind == PropertyKind::Assertion && sources.name(&location.file) == program.file;
            is_ours.then_some((location.line, location.column))
        });
        let answers = self.reachability(run, &met);
        let seen: HashSet<_> = met.iter().map(|group| group.key).collect();
        let reached = met.iter().zip(answers).filter(|(_, is_reachable)| *is_reachable != Some(false));
        let reached: HashSet<_> = reached.map(|(group, _)| group.key).collect();
        let relevant = program.definitions.iter().filter(|definition| {
            self.job.function().is_none_or(|name| definition.is_within(name))
                || definition.asserts.iter().any(|span| seen.contains(&(span.line, span.column)))
        });
        let mut unreached: Vec<_> = relevant.flat_map(|definition| &definition.asserts).collect();
        unreached.retain(|span| !reached.contains(&(span.line, span.column)));
        unreached.sort_by_key(|span| (span.line, span.column));
        for span in unreached.into_iter().take(MOST_UNREACHED) {
            let location = Location { file: program.file.as_str().into(), line: span.line, ..Location::default() };
            self.warn_at(rules::UNREACHED_ASSERT, "no input reaches this assert", &location, program.place(*span));
        }
    }
}
