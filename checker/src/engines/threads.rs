//! Searches a program that starts threads: one run for each schedule, over all the inputs that can follow it.

use std::collections::HashSet;
use std::time::Duration;

use irep::{Location, Property, PropertyKind, Reason, TermId};
use report::{Unknown, counted};
use smt::Answer;
use symex::threads::{OUTLIVED, Schedules};
use symex::{Inputs, Settings};

use super::Finding;
use crate::ledger::Scope;
use crate::run::{Cut, Group};
use crate::{Checker, Run};

const FIRST_UNWIND: u32 = 4;
/// Below this bound on loops, a search in which a loop runs longer with no preemption is not worth finishing.
const DEEP_ENOUGH: u32 = 16;
/// What has been simplified in one run may shape the guards of the next, until nothing new comes up.
const MOST_LOST_TRAILS: u32 = 8;
const MOST_LISTED: usize = 5;
const FEWER_SCHEDULES: &str = "allow more time with --timeout, or try fewer schedules with --context-bound or --gil";

/// What the runs at one bound on loops have shown.
#[derive(Default)]
struct Search {
    schedules: Schedules,
    /// The cuts that an input reaches, and the questions that have stayed open.
    obstacles: Vec<Unknown>,
    reached: HashSet<Cut>,
    is_outgrown: bool,
    /// Whether a run has had an input whose size is bounded.
    has_sizes: bool,
    lost_trails: u32,
    /// The notes, assertions, branches and endings of all the runs, for the lints.
    remarks: Vec<Property>,
    remarked: HashSet<(TermId, PropertyKind, Location)>,
}

impl Checker<'_> {
    /// Takes over from a run that has stopped at the start of a thread. Gives a run that stands for all its own, and
    /// tells whether they came to an end. Any other run comes back as it is.
    pub(crate) fn search_schedules(&mut self, mut run: Run, is_settled: bool) -> (Run, bool) {
        if !run.starts_threads {
            return (run, is_settled);
        }
        self.ledger.take_obstacles();
        self.ledger.draft.bounds.preemptions = Some(self.job.threads.preemptions);
        if self.job.threads.has_gil {
            self.ledger.draft.assume("CPython runs with the GIL (--gil)");
        }
        self.session.start_run();
        self.session.read_text_until(None);
        let mut search = Search::default();
        run.unwind = self.job.bounds.unwind.unwrap_or(FIRST_UNWIND.min(self.job.deepest));
        let is_finished = loop {
            let may_deepen = self.job.bounds.unwind.is_none() && run.unwind < self.job.deepest;
            let is_finished = self.search_at(&mut search, &mut run, may_deepen);
            let is_hopeless = search.obstacles.iter().any(|it| it.reason != Reason::Unwind.name());
            if !is_finished || !may_deepen || !search.is_outgrown || (is_hopeless && run.unwind >= DEEP_ENOUGH) {
                break is_finished;
            }
            run.unwind = run.unwind.saturating_mul(2).max(1).min(self.job.deepest);
        };
        self.conclude(&mut search, is_finished);
        if let Some(terms) = search.schedules.terms {
            (run.terms, run.equation.properties) = (terms, search.remarks);
            run.equation.draws.clear();
        }
        (run, is_finished)
    }

    /// Tells whether it has covered every schedule, or has seen enough to go deeper.
    fn search_at(&mut self, search: &mut Search, last: &mut Run, may_deepen: bool) -> bool {
        self.ledger.draft.bounds.unwind = Some(last.unwind);
        let shallower = search.obstacles.iter().find(|it| it.reason == Reason::Unwind.name()).cloned();
        (search.obstacles, search.reached, search.is_outgrown) = Default::default();
        search.schedules.restart();
        let mut announced = None;
        while search.schedules.advance() {
            let preemptions = search.schedules.preemptions();
            if announced.replace(preemptions) != Some(preemptions) {
                self.announce(&format!("trying schedules with {}", counted(preemptions as usize, "preemption")));
                self.blame_schedules(search, shallower.clone());
            }
            if self.is_satisfied() || self.time_left() == Duration::ZERO || !self.follow_schedule(search, last) {
                return false;
            }
            if may_deepen && search.is_outgrown && preemptions == 0 && last.unwind < DEEP_ENOUGH {
                break;
            }
            if search.schedules.is_lost() && search.lost_trails == MOST_LOST_TRAILS {
                let detail = "the program did not behave alike in two runs of one schedule";
                search.add(Unknown::new(Reason::Limit, detail, self.place(&Location::default())));
            }
            let retries = search.schedules.is_lost() && search.lost_trails < MOST_LOST_TRAILS;
            if search.schedules.has_news() || retries {
                search.lost_trails += u32::from(retries);
                search.schedules.restart();
            }
        }
        if search.schedules.has_overflowed() {
            let unknown = Unknown::new(Reason::Limit, "there are too many schedules", self.place(&Location::default()));
            search.add(unknown.with_help(FEWER_SCHEDULES));
        }
        !self.is_satisfied()
    }

    /// Makes one run and answers its questions. Fails if time runs out.
    fn follow_schedule(&mut self, search: &mut Search, last: &mut Run) -> bool {
        let settings = Settings { unwind: last.unwind, deadline: Some(self.deadline), ..self.settings.clone() };
        let inputs = Inputs::Scheduled(&mut self.session, &mut search.schedules);
        let (outcome, transcript) = self.workspace.execute(&self.job, inputs, &settings);
        self.ledger.draft.stats.schedules += 1;
        let mut run = Run::new(outcome, transcript, last.unwind, Duration::ZERO);
        search.has_sizes |= !Scope::of_run(self.job.bounds, &run).any_length;
        // A run that lacked a point may have switched where the GIL is kept. The search comes back to its inputs.
        let counts = !search.schedules.has_news();
        if counts {
            self.hunt(&mut run).err().into_iter().flatten().for_each(|unknown| search.add(unknown));
        }
        let counts_unwinds = self.job.bounds.unwinding_assertions;
        let cuts = run.cuts(|reason| counts_unwinds || reason != Reason::Unwind);
        let is_late = cuts.iter().any(|cut| cut.key.reason == Reason::Timeout);
        if counts && !is_late && !self.is_satisfied() {
            cuts.iter().for_each(|cut| self.judge_cut(search, &mut run, cut));
        }
        for property in run.equation.properties {
            if search.remarked.insert((property.guard, property.kind.clone(), property.location.clone())) {
                search.remarks.push(property);
            }
        }
        (search.schedules.terms, last.transcript) = (Some(run.terms), run.transcript);
        !is_late
    }

    fn judge_cut(&mut self, search: &mut Search, run: &mut Run, cut: &Group<Cut>) {
        if search.reached.contains(&cut.key) {
            return;
        }
        let unknown = match self.reach(run, std::slice::from_ref(cut)) {
            Answer::Unsat => return,
            Answer::Sat(_) => self.describe_cut(&cut.key, run.unwind),
            Answer::Unknown(answer) => {
                self.undecided(&answer, &format!("whether an input gets here ({})", cut.key.detail), &cut.key.location)
            }
        };
        search.is_outgrown |= cut.key.reason == Reason::Unwind;
        search.reached.insert(cut.key.clone());
        search.add(unknown);
    }

    /// Says how far the search has come, in case time runs out.
    fn blame_schedules(&mut self, search: &Search, shallower: Option<Unknown>) {
        let mut detail = self.job.limits.describe(Reason::Timeout) + " while trying schedules";
        let is_clean = search.obstacles.is_empty() && self.ledger.violations().is_empty();
        if let Some(covered) = search.schedules.preemptions().checked_sub(1).filter(|_| is_clean) {
            detail += &format!("; no failure with up to {}", counted(covered as usize, "preemption"));
        }
        let unknown = Unknown::new(Reason::Timeout, detail, self.place(&Location::default()));
        self.ledger.take_obstacles();
        self.submit(Finding::Obstacle(unknown.with_help(FEWER_SCHEDULES)));
        shallower.into_iter().for_each(|unknown| drop(self.submit(Finding::Obstacle(unknown))));
        self.publish();
    }

    fn conclude(&mut self, search: &mut Search, is_finished: bool) {
        let mut obstacles = self.ledger.take_obstacles();
        if is_finished || self.is_satisfied() {
            obstacles.clear();
        }
        if !self.ledger.violations().is_empty() {
            search.obstacles.retain(|unknown| unknown.detail != OUTLIVED && !self.is_satisfied());
        }
        // One at a smaller bound on loops may have been listed.
        obstacles.retain(|known| search.obstacles.iter().all(|unknown| unknown.place != known.place));
        if is_finished && search.obstacles.is_empty() {
            self.submit(Finding::Proof(Scope { any_length: !search.has_sizes, ..Scope::of(self.job.bounds) }));
        }
        obstacles.into_iter().chain(search.obstacles.drain(..)).for_each(|it| drop(self.submit(Finding::Obstacle(it))));
        self.publish();
    }
}

impl Search {
    fn add(&mut self, unknown: Unknown) {
        if self.obstacles.len() < MOST_LISTED && !self.obstacles.contains(&unknown) {
            self.obstacles.push(unknown);
        }
    }
}
