//! Decides which of a run's cuts an input can reach: exhausted bounds, limits and unsupported operations.

use std::time::Duration;

use irep::{Model, Property, PropertyKind, Reason, Scalar, TermId};
use report::Unknown;
use smt::Answer;

use super::ladder::DEEP_ENOUGH;
use super::{Bound, MOST_LISTED};
use crate::check::{GLANCE, SMALLER_INPUTS};
use crate::engines::Finding;
use crate::run::{Cut, Group, guards};
use crate::{Checker, Run};

const COSTLIEST_LINES: usize = 3;
/// The time for finding more reachable cuts once one has settled the verdict, and for each hopeful replay.
const AFTERTHOUGHT: Duration = Duration::from_millis(500);

impl Checker<'_> {
    /// Tells whether some input may pass the bound of a run, and records that in case time runs out.
    /// `is_clean` says that no failure at this bound is undecided. The question may take the time `earned`.
    pub(super) fn outgrows(
        &mut self,
        run: &mut Run,
        unwinds: &[Group<Cut>],
        is_clean: bool,
        earned: Duration,
    ) -> Bound {
        // A small bound is soon outgrown, and the next run may show at once that its own is enough.
        let patience = if run.unwind < DEEP_ENOUGH { GLANCE } else { (GLANCE * 10).max(self.time_left() / 8) };
        let budget = patience.max(earned);
        let model = match self.within(budget, |checker| checker.reach(run, unwinds)) {
            Answer::Unsat => return Bound::Enough,
            Answer::Unknown(_) => return Bound::TooSmall,
            Answer::Sat(model) => model,
        };
        let index = smt::first_holding(&run.terms, &guards(unwinds), &model).expect("a model satisfies its query");
        let cut = &unwinds[index].key;
        self.focus(&cut.location);
        if is_clean {
            let unknown = self.describe_cut(cut, run.unwind);
            let detail = format!("no input fails within unwind {}, but {}", run.unwind, unknown.detail);
            self.ledger.take_obstacles();
            self.submit(Finding::Obstacle(Unknown { detail, ..unknown }));
        }
        if run.unwind < DEEP_ENOUGH {
            return Bound::TooSmall;
        }
        let line = cut.location.line;
        if !self.ledger.violations().is_empty() || self.finds_endless_loop(run, unwinds[index].guard, model, line) {
            return Bound::Last;
        }
        let others = run.cuts(|reason| reason != Reason::Unwind);
        match self.within(GLANCE, |checker| checker.reach(run, &others)) {
            Answer::Sat(_) => Bound::Last,
            _ => Bound::TooSmall,
        }
    }

    /// Submits the cuts that an input reaches, or may reach. Tells whether it has shown that none does.
    pub(super) fn explain_cuts(&mut self, run: &mut Run) -> bool {
        let counts_unwinds = self.job.bounds.unwinding_assertions;
        let cuts = run.cuts(|reason| counts_unwinds || reason != Reason::Unwind);
        if cuts.iter().any(|cut| cut.key.reason == Reason::Timeout) {
            self.ledger.take_obstacles();
            self.blame_time(run);
            self.finds_endless_loop(run, TermId::TRUE, Model::default(), 0);
            return false;
        }
        let Some(first) = cuts.first() else { return true };
        self.focus(&first.key.location);
        let model = match self.reach(run, &cuts) {
            Answer::Unsat => return true,
            Answer::Sat(model) => model,
            Answer::Unknown(answer) => {
                let question = format!("whether an input gets here ({})", first.key.detail);
                let unknown = self.undecided(&answer, &question, &first.key.location);
                self.submit(Finding::Obstacle(unknown));
                return false;
            }
        };
        let reached = self.reached_cuts(run, &cuts, &model);
        for (cut, _) in &reached {
            let unknown = self.describe_cut(&cut.key, run.unwind);
            self.submit(Finding::Obstacle(unknown));
        }
        self.publish();
        for (cut, model) in reached {
            let is_endless = match cut.key.reason {
                Reason::Unwind => self.finds_endless_loop(run, cut.guard, model.clone(), cut.key.location.line),
                Reason::Limit => self.finds_endless_loop(run, cut.guard, model.clone(), 0),
                _ => false,
            };
            if matches!(cut.key.reason, Reason::Unsupported | Reason::Limit) && !is_endless && !self.is_satisfied() {
                self.try_concretely(run, cut.guard, model);
            }
        }
        false
    }

    /// Says where the time went, in case it runs out before anything better is known.
    pub(super) fn blame_time(&mut self, run: &Run) {
        let is_cut = |property: &&Property| matches!(property.kind, PropertyKind::Unknown { .. });
        let location = run.equation.properties.iter().rfind(is_cut).map(|cut| cut.location.clone());
        let detail = self.job.limits.describe(Reason::Timeout) + &self.costliest_lines(run);
        let unknown = Unknown::new(Reason::Timeout, detail, self.place(&location.unwrap_or_default()));
        self.ledger.add_main_obstacle(unknown.with_help(SMALLER_INPUTS));
        self.publish();
    }

    fn costliest_lines(&mut self, run: &Run) -> String {
        let lines = run.profile.iter().take(COSTLIEST_LINES);
        let lines =
            lines.map(|(location, time)| format!("{} ({:.1} s)", self.place(location).label(), time.as_secs_f64()));
        let lines = lines.collect::<Vec<_>>().join(", ");
        if lines.is_empty() { lines } else { format!("; most of it went to {lines}") }
    }

    fn reached_cuts(&mut self, run: &mut Run, cuts: &[Group<Cut>], known: &Model) -> Vec<(Group<Cut>, Model)> {
        let all = guards(cuts);
        let mut answers = self.within(AFTERTHOUGHT, |checker| checker.session.solve_each(&mut run.terms, &all));
        let index = smt::first_holding(&run.terms, &all, known).expect("a model satisfies its query");
        answers[index] = Answer::Sat(known.clone());
        let reached = cuts.iter().zip(answers).filter_map(|(cut, answer)| match answer {
            Answer::Sat(model) => Some((cut.clone(), model)),
            _ => None,
        });
        reached.take(MOST_LISTED).collect()
    }

    /// A concrete run may get past what the symbolic one could not, and then fail.
    fn try_concretely(&mut self, run: &mut Run, guard: TermId, model: Model) {
        if run.equation.draws.is_empty() {
            return;
        }
        for inputs in self.candidates(run, guard, model) {
            let replay = self.replay_within(inputs, AFTERTHOUGHT.min(self.time_left() / 2));
            if self.accept(&replay) {
                return;
            }
        }
    }

    /// The draws of the plainest input on which `guard` holds, and those of `model`.
    pub(crate) fn candidates(&mut self, run: &mut Run, guard: TermId, model: Model) -> Vec<Vec<Scalar>> {
        let plainest = self.within(GLANCE, |checker| checker.shrink(run, guard, model.clone()));
        let mut candidates =
            [plainest, model].map(|model| smt::inputs(&run.terms, &run.equation.draws, &model)).to_vec();
        candidates.dedup();
        candidates
    }

    pub(crate) fn describe_cut(&mut self, cut: &Cut, unwind: u32) -> Unknown {
        let unknown = Unknown::new(cut.reason, cut.detail.clone(), self.place(&cut.location));
        match cut.reason {
            Reason::Unwind => unknown.with_help(format!(
                "try --unwind {}, or add --no-unwinding-assertions to leave longer runs out of the claim",
                unwind.saturating_mul(2).max(1)
            )),
            Reason::Blocked => unknown.with_help("nothing was touched; a module in --models DIR can stand in for it"),
            _ => unknown,
        }
    }
}
