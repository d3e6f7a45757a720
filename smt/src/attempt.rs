//! Decides one condition, by ever dearer means.

use std::time::{Duration, Instant};

use irep::{Model, Reason, TermId, Terms};

use crate::compress::reduce;
use crate::exhaust::{Exhaustion, Step};
use crate::identities::abstract_sequences;
use crate::narrow::{Narrowed, Narrower};
use crate::race::{Decision, News, Race, Stop};
use crate::search::{Found, Progress, Search};
use crate::{Answer, Config, Stats, digits, split};

/// The effort spent on samples, and at most on enumeration, before a solver is started.
const SAMPLING_EFFORT: u64 = 1 << 19;
const ENUMERATION_EFFORT: u64 = 1 << 20;
/// The effort spent on circuits before a solver is started, and then between two looks at the solvers.
const FIRST_CIRCUIT_EFFORT: u64 = 1 << 25;
const CIRCUIT_EFFORT: u64 = 1 << 26;
/// How long a condition is tried before it is split, and one of its cases before that is.
const PATIENCE: Duration = Duration::from_secs(2);
const CASE_PATIENCE: Duration = Duration::from_millis(300);
/// Enough for a race to read what a solver has reported.
const GLANCE: Duration = Duration::from_millis(5);
/// The most cases that splits within splits may give.
const MAX_CASES: u64 = 100;

pub(crate) struct Attempt<'a> {
    pub terms: &'a mut Terms,
    pub narrower: &'a mut Narrower,
    pub stats: &'a mut Stats,
    /// Its deadline is this attempt's.
    pub config: Config,
    /// False when a forced solver is to decide.
    pub may_evaluate: bool,
    /// False when what a little evaluation does not decide is to stay open.
    pub may_solve: bool,
    /// While cases are being decided: the race on the whole condition, whose news interrupts them.
    pub rival: Option<News>,
}

impl Attempt<'_> {
    pub fn decide(&mut self, condition: TermId) -> Decision {
        if let Some(abstracted) = abstract_sequences(self.terms, condition)
            && let proof @ (Answer::Unsat, _) = self.decide_case(abstracted, MAX_CASES)
        {
            return proof;
        }
        self.decide_case(condition, MAX_CASES)
    }

    /// The condition may be split into as many as `most_cases`.
    fn decide_case(&mut self, condition: TermId, most_cases: u64) -> Decision {
        if self.is_stopped() {
            return (Answer::timeout(), "none");
        }
        let mut narrowed = self.narrower.narrow(self.terms, condition);
        let mut progress = Progress::default();
        let mut decision = self.evaluate(narrowed.condition, &mut progress, SAMPLING_EFFORT);
        if decision.is_none() && self.may_evaluate && digits::split(self.terms, self.narrower, &mut narrowed) {
            progress = Progress::default();
            decision = self.evaluate(narrowed.condition, &mut progress, 0);
        }
        let decision = match decision {
            Some(decision) => decision,
            None if self.may_solve => self.compress_and_race(narrowed.condition, progress, most_cases),
            None => {
                self.stats.declined += 1;
                (Answer::timeout(), "none")
            }
        };
        self.widen(&narrowed, decision)
    }

    fn compress_and_race(&mut self, condition: TermId, mut progress: Progress, most_cases: u64) -> Decision {
        let mut reduced = Narrowed::unchanged(condition);
        let symmetries = reduce(self.terms, self.narrower, &mut reduced);
        if reduced.condition != condition {
            progress = Progress::with_symmetries(symmetries.clone());
            if let Some(decision) = self.evaluate(reduced.condition, &mut progress, 0) {
                return self.widen(&reduced, decision);
            }
        }
        let mut exhaustion =
            self.may_evaluate.then(|| Exhaustion::new(self.terms, condition, &reduced, &symmetries)).flatten();
        if let Some(decision) = self.exhaust(&mut exhaustion, FIRST_CIRCUIT_EFFORT, None) {
            return decision;
        }
        let progress = self.may_evaluate.then_some(progress);
        let mut race = Race::new(self.terms, self.narrower, reduced.condition, progress, &self.config);
        while exhaustion.is_some() {
            let decision = self.run(&mut race, &reduced, Some(GLANCE));
            if !is_timeout(&decision) || self.is_stopped() {
                return decision;
            }
            if let Some(decision) = self.exhaust(&mut exhaustion, CIRCUIT_EFFORT, Some(race.news())) {
                return decision;
            }
        }
        self.race_or_split(condition, race, &reduced, most_cases)
    }

    /// Gives a race on the reduced condition some time, and then splits the condition itself.
    fn race_or_split(&mut self, condition: TermId, mut race: Race, reduced: &Narrowed, most_cases: u64) -> Decision {
        let patience = if self.rival.is_some() { CASE_PATIENCE } else { PATIENCE };
        let decision = self.run(&mut race, reduced, Some(patience));
        if !is_timeout(&decision) || self.is_stopped() {
            return decision;
        }
        match split::cases(self.terms, condition, most_cases).filter(|_| !race.is_enumerating()) {
            None => self.run(&mut race, reduced, None),
            Some(cases) if self.rival.is_none() => self.race_against_cases(&mut race, reduced, &cases),
            Some(cases) => {
                drop(race);
                self.decide_cases(&mut &cases[..], most_cases / cases.len() as u64)
            }
        }
    }

    /// Works on the circuits for some effort, or until a race has news. An exhaustion that gives up is removed.
    fn exhaust(
        &mut self,
        exhaustion: &mut Option<Exhaustion>,
        mut effort: u64,
        race: Option<News>,
    ) -> Option<Decision> {
        let race = Stop { deadline: None, rival: race };
        while effort > 0 && !self.is_stopped() && !race.is_due() {
            // A solver gets the first chance at what takes long.
            let current = exhaustion.as_mut().filter(|current| race.rival.is_some() || !current.is_a_gamble())?;
            match current.step(self.terms, self.narrower) {
                Step::Decided(decision) => return Some(decision),
                Step::Unfinished(spent) => effort = effort.saturating_sub(spent),
                Step::GaveUp => *exhaustion = None,
            }
        }
        None
    }

    /// Splitting helps some conditions and harms others, so the race on the whole goes on meanwhile.
    fn race_against_cases(&mut self, race: &mut Race, reduced: &Narrowed, mut cases: &[TermId]) -> Decision {
        let most_cases = MAX_CASES / cases.len() as u64;
        loop {
            self.rival = Some(race.news());
            let by_cases = self.decide_cases(&mut cases, most_cases);
            self.rival = None;
            if !matches!(by_cases.0, Answer::Unknown(_)) {
                return by_cases;
            }
            let whole = self.run(race, reduced, is_timeout(&by_cases).then_some(GLANCE));
            if !is_timeout(&whole) || self.is_stopped() {
                return whole;
            }
        }
    }

    /// Removes the cases that it proves, and stops at the first that it does not.
    fn decide_cases(&mut self, cases: &mut &[TermId], most_cases: u64) -> Decision {
        let mut decision = (Answer::Unsat, "folding");
        while let [case, rest @ ..] = *cases {
            decision = self.decide_case(*case, most_cases);
            if !matches!(decision.0, Answer::Unsat) {
                break;
            }
            *cases = rest;
        }
        decision
    }

    /// Lets a race on a reduced condition run, for `patience` at most.
    fn run(&mut self, race: &mut Race, reduced: &Narrowed, patience: Option<Duration>) -> Decision {
        let deadline = patience.map(|patience| Instant::now() + patience).into_iter().chain(self.config.deadline).min();
        let decision = race.run(self.terms, &Stop { deadline, rival: self.rival.clone() });
        self.stats.record(&std::mem::take(&mut race.calls));
        self.widen(reduced, decision)
    }

    fn is_stopped(&self) -> bool {
        Stop { deadline: self.config.deadline, rival: self.rival.clone() }.is_due()
    }

    /// Decides by evaluation, if a little of it is enough.
    fn evaluate(&self, condition: TermId, progress: &mut Progress, sampling: u64) -> Option<Decision> {
        if !self.may_evaluate {
            return None;
        }
        if let Some(answer) = folded(self.terms, condition) {
            return Some((answer, "folding"));
        }
        match Search::new(self.terms, condition, progress).run(ENUMERATION_EFFORT, sampling) {
            (Found::Model(model), how) => Some((Answer::Sat(model), how)),
            (Found::Exhausted, how) => Some((Answer::Unsat, how)),
            (Found::Nothing, _) => None,
        }
    }

    fn widen(&self, narrowed: &Narrowed, decision: Decision) -> Decision {
        match decision {
            (Answer::Sat(model), decided_by) => (Answer::Sat(narrowed.widen(self.terms, model)), decided_by),
            decision => decision,
        }
    }
}

fn is_timeout(decision: &Decision) -> bool {
    matches!(&decision.0, Answer::Unknown(why) if why.reason == Reason::Timeout)
}

pub(crate) fn folded(terms: &Terms, condition: TermId) -> Option<Answer> {
    terms.as_bool(condition).map(|holds| if holds { Answer::Sat(Model::default()) } else { Answer::Unsat })
}
