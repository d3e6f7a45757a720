//! What a report says beside its verdict: assumptions, and warnings that a proof may mean less than it seems.

use std::collections::HashSet;
use std::time::Duration;

use irep::{Location, PropertyKind, Reason, TermId};
use smt::Answer;

use super::{Checker, Group, Run, cuts, guards, is_completion};
use crate::report::rules;

/// The time for all of it. A question that stays open gives no warning.
const BUDGET: Duration = Duration::from_millis(1000);
const MOST_UNREACHED: usize = 10;

impl Checker<'_> {
    pub(super) fn remark(&mut self, run: &mut Run) {
        self.explain_imports(run);
        let notes = run.group(|property| match &property.kind {
            PropertyKind::Note { topic, text } if topic == "assumption" => Some((text.clone(), None)),
            PropertyKind::Note { topic, text } if topic == "warning" => {
                Some((text.clone(), Some(property.location.clone())))
            }
            _ => None,
        });
        self.within(BUDGET.min(self.time_left() / 2), |checker| {
            for (note, is_reachable) in notes.iter().zip(checker.reachability(run, &notes)) {
                match &note.key {
                    _ if is_reachable == Some(false) => {}
                    (text, None) => checker.report.assume(text),
                    (text, Some(location)) => {
                        let place = checker.place(location);
                        checker.report.warn(rules::NOTE, text, Some(place));
                    }
                }
            }
            if !checker.job.bounds.unwinding_assertions {
                checker.report.assume(&format!(
                    "runs that need more than --unwind {} are left out of the claim (--no-unwinding-assertions)",
                    run.unwind
                ));
            }
            checker.publish();
            if checker.is_proved() && !checker.warn_if_vacuous(run) {
                checker.warn_of_unreached_asserts(run);
                if checker.job.looks_for_dead_code && checker.job.bounds.unwinding_assertions {
                    checker.warn_of_dead_code(run);
                }
            }
        });
    }

    /// Keeps the failed imports that the verdict is about. The program handles the others.
    fn explain_imports(&mut self, run: &mut Run) {
        for mut problem in std::mem::take(&mut run.transcript.import_problems) {
            let quoted = format!("'{}'", problem.module);
            let messages = self.report.violations.iter().map(|violation| &violation.message);
            let mut texts = messages.chain(self.report.unknowns.iter().map(|unknown| &unknown.detail));
            problem.chain.iter_mut().for_each(|link| link.file = self.sources.name(&link.file));
            if texts.any(|text| text.contains(&quoted)) && !self.report.imports.contains(&problem) {
                self.report.imports.push(problem);
            }
        }
    }

    /// Tells for each group whether an input reaches it, or `None` where that stays undecided.
    pub fn reachability<K>(&mut self, run: &mut Run, groups: &[Group<K>]) -> Vec<Option<bool>> {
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

    fn warn_if_vacuous(&mut self, run: &mut Run) -> bool {
        // An exception in a proved run is one that the job allows.
        let endings = run.group(|property| match property.kind {
            PropertyKind::Exception { .. } => Some(()),
            _ => is_completion(property),
        });
        if self.reachability(run, &endings).iter().any(|&is_reachable| is_reachable != Some(false)) {
            return false;
        }
        let unwinds = cuts::of(run, |reason| reason == Reason::Unwind);
        let message = match self.reach(run, &unwinds) {
            Answer::Unsat => "the assumptions exclude every input, so the proof is vacuous",
            _ => "no input runs to the end within --unwind, so the proof may be vacuous",
        };
        let place = self.job.function.is_some().then(|| self.place(&Location::default()));
        self.report.warn(rules::VACUOUS, message, place);
        true
    }

    /// Covers the whole file of a script. For one function, it covers that function and those that it runs asserts of.
    fn warn_of_unreached_asserts(&mut self, run: &mut Run) {
        let program = self.program;
        if program.definitions.iter().all(|definition| definition.asserts.is_empty()) {
            return;
        }
        let sources = &mut self.sources;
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
            self.job.function.as_ref().is_none_or(|name| definition.is_within(name))
                || definition.asserts.iter().any(|span| seen.contains(&(span.line, span.column)))
        });
        let mut unreached: Vec<_> = relevant.flat_map(|definition| &definition.asserts).collect();
        unreached.retain(|span| !reached.contains(&(span.line, span.column)));
        unreached.sort_by_key(|span| (span.line, span.column));
        for span in unreached.into_iter().take(MOST_UNREACHED) {
            let location = Location { file: program.file.as_str().into(), line: span.line, ..Location::default() };
            if !self.is_silenced(&location) {
                self.report.warn(rules::UNREACHED_ASSERT, "no input reaches this assert", Some(program.place(*span)));
            }
        }
    }
}
