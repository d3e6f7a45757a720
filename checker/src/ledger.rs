//! What has been shown about a job so far. This is the only code that makes a verdict.
//!
//! Invariant: SUCCESSFUL needs a proof whose scope covers the job. Having no complaint is not enough.

use irep::Reason;
use report::{Bounds, Place, Report, State, Unknown, Verdict, Violation, rules};
use serde::{Deserialize, Serialize};

use crate::confirm::Confirmed;
use crate::{Job, Reach, Run};

/// The inputs of which a proof shows that none fails, other than by a violation that the ledger has been given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    /// `None` for any integer.
    pub int_bits: Option<u32>,
    pub str_length: u32,
    pub items: u32,
    /// When set, those two limit nothing.
    pub any_length: bool,
    pub depth: u32,
    pub calls: u32,
    /// Runs that need a greater bound than this are left out.
    pub cut_at: Option<u32>,
    /// Whether no bound on loops is to be reported, as none has played a part.
    pub is_inductive: bool,
}

impl Scope {
    pub fn of(bounds: Bounds) -> Self {
        let Bounds { unwind, int_bits, str_length, items, depth, calls, unwinding_assertions, .. } = bounds;
        let cut_at = unwind.filter(|_| !unwinding_assertions);
        Self { int_bits, str_length, items, any_length: false, depth, calls, cut_at, is_inductive: false }
    }

    /// A run that never asks for the bounds on sizes is not limited by them.
    pub fn of_run(bounds: Bounds, run: &Run) -> Self {
        Self { any_length: !run.transcript.has_texts && !run.transcript.has_containers, ..Self::of(bounds) }
    }

    fn bounds(self, unwind: Option<u32>) -> Bounds {
        let Self { int_bits, str_length, items, depth, calls, cut_at, any_length: _, is_inductive: _ } = self;
        Bounds {
            unwind: cut_at.or(unwind),
            int_bits,
            str_length,
            items,
            any_length: false,
            depth,
            calls,
            unwinding_assertions: cut_at.is_none(),
            preemptions: None,
        }
    }

    fn covers(self, claim: Self) -> bool {
        let reaches = |own: Option<u32>, wanted: Option<u32>| own.is_none_or(|own| wanted.is_some_and(|it| own >= it));
        reaches(self.int_bits, claim.int_bits)
            && reaches(self.cut_at, claim.cut_at)
            && (self.any_length
                || (!claim.any_length && self.str_length >= claim.str_length && self.items >= claim.items))
            && self.depth >= claim.depth
            && self.calls >= claim.calls
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    /// All that decides nothing: assumptions, warnings, coverage and statistics.
    pub draft: Report,
    claim: Scope,
    violations: Vec<Violation>,
    obstacles: Vec<Unknown>,
    /// The job's own obstacles, while `obstacles` are those of smaller bounds.
    aside: Option<Vec<Unknown>>,
    /// Failures that may be no fault of the program's. Unlike an obstacle, no later attempt clears one.
    doubts: Vec<Unknown>,
    proofs: Vec<Scope>,
    /// Why induction has given no proof, and whether an invariant of the user's is at fault.
    gap: Option<(Unknown, bool)>,
}

impl Ledger {
    pub fn new(job: &Job) -> Self {
        let any_length = job.reach == Reach::AnyLength;
        let mut ledger = Self::about(&job.file, job.function(), Bounds { any_length, ..job.bounds });
        (ledger.claim.any_length, ledger.claim.is_inductive) = (any_length, job.reach != Reach::Bounded);
        ledger
    }

    pub fn about(file: &str, function: Option<&str>, bounds: Bounds) -> Self {
        let (draft, claim) = (Report::new(file, function, bounds), Scope::of(bounds));
        let (violations, obstacles, doubts, proofs) = Default::default();
        Self { draft, claim, violations, obstacles, aside: None, doubts, proofs, gap: None }
    }

    pub fn verdict(&self) -> Verdict {
        if !self.violations.is_empty() {
            Verdict::Failed
        } else if self.is_exhaustive() {
            Verdict::Successful
        } else {
            Verdict::Unknown
        }
    }

    /// Whether every input has been accounted for.
    pub fn is_exhaustive(&self) -> bool {
        let is_clear = self.obstacles.is_empty() && self.aside.is_none() && self.doubts.is_empty();
        is_clear && self.proofs.iter().any(|it| it.covers(self.claim))
    }

    pub fn into_report(mut self) -> Report {
        self.bring_obstacles_back();
        let verdict = self.verdict();
        self.mention_partial_proof();
        self.explain_gap(verdict);
        self.obstacles.append(&mut self.doubts);
        if verdict == Verdict::Unknown && self.obstacles.is_empty() {
            let detail = "the search ended before every input was covered";
            self.obstacles.push(Unknown::new(Reason::Limit, detail, Place::whole(&self.draft.file)));
        }
        let mut report = Report { verdict, violations: self.violations, unknowns: self.obstacles, ..self.draft };
        report.violations.sort_by(|a, b| a.place.cmp(&b.place));
        report.state = State::of(&report);
        report
    }

    fn explain_gap(&mut self, verdict: Verdict) {
        if self.claim.is_inductive || self.proofs.iter().any(|it| it.is_inductive) {
            self.draft.bounds.unwind = None;
        }
        let Some((mut gap, is_breach)) = self.gap.take() else { return };
        match verdict {
            Verdict::Successful if is_breach => self.draft.warn(rules::NOTE, gap.detail, Some(gap.place)),
            Verdict::Unknown if is_breach || self.claim.is_inductive => {
                if let Some(words) = self.draft.proved.and_then(|proved| self.narrowing(proved)) {
                    gap.detail += &format!("; no failure for {words}");
                }
                // What stops a bounded run too is no fault of induction.
                let is_plain = |it: &&Unknown| {
                    [Reason::Unsupported, Reason::Blocked].iter().any(|reason| reason.name() == it.reason)
                };
                let position = self.obstacles.iter().take_while(is_plain).count();
                if self.obstacles.iter().all(|known| (&known.detail, &known.place) != (&gap.detail, &gap.place)) {
                    self.obstacles.insert(position, gap);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn set_gap(&mut self, unknown: Unknown, is_breach: bool) {
        self.gap = Some((unknown, is_breach));
    }

    pub(crate) fn has_breach(&self) -> bool {
        self.gap.as_ref().is_some_and(|(_, is_breach)| *is_breach)
    }

    fn mention_partial_proof(&mut self) {
        let is_clean = self.violations.is_empty() && self.doubts.is_empty() && !self.is_exhaustive();
        let Some(proved) = self.proofs.last().filter(|_| is_clean).map(|it| it.bounds(None)) else { return };
        let Some(words) = self.narrowing(proved) else { return };
        self.draft.proved = Some(proved);
        if let Some(timeout) = self.obstacles.iter_mut().find(|unknown| unknown.reason == Reason::Timeout.name()) {
            timeout.detail += &format!("; no failure for {words}");
        }
    }

    /// Words the bounds that are narrower than the claim's, if any is.
    pub(crate) fn narrowing(&self, bounds: Bounds) -> Option<String> {
        let (claim, plural) = (self.claim, |count| if count == 1 { "" } else { "s" });
        let Bounds { str_length, items, calls, int_bits, .. } = bounds;
        let parts = [
            (str_length < claim.str_length || claim.any_length)
                .then(|| format!("strings of up to {str_length} character{}", plural(str_length))),
            (items < claim.items || claim.any_length)
                .then(|| format!("containers of up to {items} item{}", plural(items))),
            (calls < claim.calls).then(|| format!("up to {calls} earlier call{}", plural(calls))),
            int_bits.filter(|_| int_bits != claim.int_bits).map(|bits| format!("ints of up to {bits} bits")),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")).filter(|words| !words.is_empty())
    }

    /// A function that cannot be verified at all.
    pub fn refusing(place: Place, bounds: Bounds, why: &str) -> Self {
        let mut ledger = Self::about(&place.file, Some(&place.function), bounds);
        ledger.add_obstacle(Unknown::new(Reason::Unsupported, why, place));
        ledger
    }

    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    pub fn obstacles(&self) -> &[Unknown] {
        &self.obstacles
    }

    pub(crate) fn add_violation(&mut self, confirmed: Confirmed) {
        self.violations.push(confirmed.into());
    }

    /// For adding evidence.
    pub(crate) fn violations_mut(&mut self) -> &mut [Violation] {
        &mut self.violations
    }

    pub(crate) fn add_proof(&mut self, scope: Scope) {
        if scope.is_inductive {
            (self.obstacles, self.gap) = Default::default();
        }
        self.proofs.push(scope);
    }

    pub fn add_obstacle(&mut self, unknown: Unknown) {
        self.obstacles.push(unknown);
    }

    pub(crate) fn add_doubt(&mut self, unknown: Unknown) {
        if self.doubts.iter().all(|known| known.place != unknown.place) {
            self.doubts.push(unknown);
        }
    }

    /// Puts a reason that outweighs those known so far before them.
    pub(crate) fn add_main_obstacle(&mut self, unknown: Unknown) {
        self.obstacles.insert(0, unknown);
    }

    /// Makes room for the obstacles of an attempt at smaller bounds.
    pub(crate) fn set_obstacles_aside(&mut self) {
        self.aside = Some(self.take_obstacles());
    }

    pub(crate) fn bring_obstacles_back(&mut self) {
        self.obstacles = self.aside.take().unwrap_or_else(|| self.take_obstacles());
    }

    /// Takes out the obstacles that a later attempt will meet again or get past.
    pub(crate) fn take_obstacles(&mut self) -> Vec<Unknown> {
        std::mem::take(&mut self.obstacles)
    }

    /// Replaces each violation that turns out to be doubtful by the doubt.
    pub(crate) fn withdraw(&mut self, mut doubt: impl FnMut(&mut Violation) -> Option<Unknown>) {
        self.violations.retain_mut(|violation| doubt(violation).map(|unknown| self.doubts.push(unknown)).is_none());
    }

    /// Takes out the violations that the user has accepted, and counts them. The caller must say so in an assumption.
    pub fn accept(&mut self, mut is_accepted: impl FnMut(&Violation) -> bool) -> usize {
        self.violations.sort_by(|a, b| a.place.cmp(&b.place));
        self.violations.extract_if(.., |violation| is_accepted(violation)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(claim: Bounds, proved: &[Bounds]) -> Verdict {
        let mut ledger = Ledger::about("a.py", None, claim);
        proved.iter().for_each(|bounds| ledger.add_proof(Scope::of(*bounds)));
        let report = ledger.into_report();
        assert_eq!(report.unknowns.is_empty(), report.verdict == Verdict::Successful);
        report.verdict
    }

    #[test]
    fn silence_is_no_proof() {
        assert_eq!(verdict(Bounds::default(), &[]), Verdict::Unknown);
    }

    #[test]
    fn a_proof_must_cover_every_bound() {
        let full = Bounds::default();
        let cut = |unwind| Bounds { unwind: Some(unwind), unwinding_assertions: false, ..full };
        let narrower = [
            Bounds { str_length: 3, ..full },
            Bounds { items: 2, ..full },
            Bounds { depth: 1, ..full },
            Bounds { calls: 2, ..full },
            Bounds { int_bits: Some(8), ..full },
            cut(5),
        ];
        assert_eq!(verdict(full, &narrower), Verdict::Unknown);
        assert_eq!(verdict(Bounds { int_bits: None, ..full }, &[full]), Verdict::Unknown);
        assert_eq!(verdict(cut(6), &[cut(5)]), Verdict::Unknown);
        for claim in narrower {
            assert_eq!((verdict(claim, &[full]), verdict(claim, &[claim])), (Verdict::Successful, Verdict::Successful));
        }
    }

    #[test]
    fn an_obstacle_outweighs_a_proof() {
        let mut ledger = Ledger::about("a.py", None, Bounds::default());
        ledger.add_proof(Scope::of(Bounds::default()));
        ledger.add_obstacle(Unknown::new(Reason::Unsupported, "x", Place::whole("a.py")));
        assert_eq!(ledger.verdict(), Verdict::Unknown);
    }
}
