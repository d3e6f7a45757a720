//! The tree of schedules and regions of inputs that a search has yet to run, those with the fewest preemptions first.
//!
//! A run follows a trail of earlier claims, then goes on with no preemption and queues every other choice that it
//! passes. Invariant: each input, on each schedule within the bound, is in a run that has been made, lies below a
//! branch that is queued, or reaches a state that such a run reaches at no greater cost.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use irep::{Sort, TermId, Terms};

use super::digest;

/// The most choices that may wait with one number of preemptions. A search has no time for more.
const MOST_QUEUED: usize = 500_000;
/// Ten threads can run in millions of orders with no preemption. So after this many choices, some runs look ahead.
const PATIENCE: u64 = 200_000;
const RUNS_PER_LOOK: u64 = 3;

/// What it takes to come to a choice. The lesser is tried first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub preemptions: u32,
    /// Whether one of them falls where the GIL would be kept.
    pub needs_free_threading: bool,
}

/// A state that claimed a run, and the thread that went on from there.
struct Claim {
    earlier: Trail,
    guard: TermId,
    thread: usize,
}

type Trail = Option<Rc<Claim>>;

impl Drop for Claim {
    /// A trail can be too long to free by recursion.
    fn drop(&mut self) {
        let mut trail = self.earlier.take();
        while let Some(mut claim) = trail.and_then(Rc::into_inner) {
            trail = claim.earlier.take();
        }
    }
}

#[derive(Default)]
struct Branch {
    trail: Trail,
    cost: Cost,
    /// How many of its choices were not the first that came up.
    detours: u32,
    /// The guards of the states that other runs let make the next claim.
    taken: Vec<TermId>,
    /// Stands for the state and the choice with which the trail ends.
    key: Option<u64>,
}

/// What a run is to do with a state that has come to a point.
pub(super) enum Arrival {
    Refused,
    /// It is on the trail, and this thread goes on.
    Expected(usize),
    New,
}

#[derive(Default)]
pub struct Schedules {
    /// Those that the last run gave back. The runs of a search share them, so that equal guards are one term.
    pub terms: Option<Terms>,
    variables: HashMap<(u32, u64), Vec<TermId>>,
    pub(super) feasible: HashMap<TermId, bool>,
    learnt: Rc<HashSet<u64>>,
    news: Vec<u64>,
    /// Other inputs on the schedule of a run that has been made. They come before any other schedule.
    regions: Vec<Branch>,
    /// By their cost and their detours. No queue is empty.
    choices: BTreeMap<(Cost, u32), VecDeque<Branch>>,
    /// How many of those have each number of preemptions.
    queued: HashMap<u32, usize>,
    /// The fewest preemptions of a choice for which there was no room.
    dropped: Option<u32>,
    /// For each state and choice, the least cost at which it has come up, and whether a run has then made it.
    visited: HashMap<u64, (Cost, bool)>,
    runs: u64,
    choices_made: u64,
    is_contended: bool,
    has_begun: bool,

    /// Of the run in progress, with the trail so far.
    branch: Branch,
    /// The claims that it has yet to repeat, the next one last.
    ahead: Vec<Rc<Claim>>,
    variables_made: u32,
}

impl Schedules {
    /// Sets up the next run, and tells whether there is one.
    pub fn advance(&mut self) -> bool {
        let Some(branch) = self.take_branch() else { return false };
        self.ahead = std::iter::successors(branch.trail.clone(), |claim| claim.earlier.clone()).collect();
        (self.branch, self.variables_made) = (Branch { trail: None, ..branch }, 0);
        true
    }

    fn take_branch(&mut self) -> Option<Branch> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Some(Branch::default());
        }
        // Where no order has mattered on any input, every schedule is equivalent to the one that has been run.
        if !self.regions.is_empty() || !self.is_contended {
            return self.regions.pop();
        }
        self.runs += 1;
        let looks_ahead = self.choices_made > PATIENCE && self.runs.is_multiple_of(RUNS_PER_LOOK);
        loop {
            // The one with the fewest detours at each cost, and each of those in turn.
            let mut ranks: Vec<_> = self.choices.keys().copied().collect();
            ranks.dedup_by_key(|rank| rank.0);
            let ahead = ranks.len().checked_sub(1)? as u64;
            let place = if looks_ahead && ahead > 0 { 1 + self.runs / RUNS_PER_LOOK % ahead } else { 0 };
            let rank = ranks[place as usize];
            let queue = self.choices.get_mut(&rank).expect("it is one of the keys");
            let branch = queue.pop_front().expect("no queue is empty");
            if queue.is_empty() {
                self.choices.remove(&rank);
            }
            *self.queued.entry(branch.cost.preemptions).or_default() -= 1;
            if let Some(key) = branch.key.filter(|key| self.visited[key] == (branch.cost, false)) {
                self.visited.insert(key, (branch.cost, true));
                return Some(branch);
            }
        }
    }

    /// The fewest of the run that was last set up and of those to come. Every schedule with fewer has been covered.
    pub fn preemptions(&self) -> u32 {
        let queued = self.choices.first_key_value().map(|(rank, _)| rank.0.preemptions);
        queued.into_iter().chain(self.dropped).fold(self.branch.cost.preemptions, u32::min)
    }

    /// Whether there were more schedules than it could keep.
    pub fn has_overflowed(&self) -> bool {
        self.dropped.is_some()
    }

    /// Whether the last run has shown that more places must be points, so that the search has to start again.
    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// Whether the last run never came to the end of its trail, so that what lies below is not covered.
    pub fn is_lost(&self) -> bool {
        !self.ahead.is_empty()
    }

    /// Forgets what has been covered, and keeps what has been learnt.
    pub fn restart(&mut self) {
        Rc::make_mut(&mut self.learnt).extend(self.news.drain(..));
        (self.regions, self.choices, self.queued, self.dropped, self.visited, self.ahead) = Default::default();
        (self.is_contended, self.has_begun) = (false, false);
    }

    pub(super) fn learnt(&self) -> Rc<HashSet<u64>> {
        self.learnt.clone()
    }

    pub(super) fn learn(&mut self, key: u64) {
        self.news.extend((!self.learnt.contains(&key)).then_some(key));
    }

    pub(super) fn note_contention(&mut self, is_contended: bool) {
        self.is_contended |= is_contended;
    }

    pub(super) fn variable(&mut self, terms: &Terms, site: u64, fresh: TermId) -> TermId {
        if terms.is_constant(fresh) {
            return fresh;
        }
        self.variables_made += 1;
        let is_alike = |old: &TermId| {
            terms.sort(*old) == terms.sort(fresh)
                && terms.is_code_point(*old) == terms.is_code_point(fresh)
                && (terms.sort(fresh) != Sort::Int || terms.span(*old) == terms.span(fresh))
        };
        let known = self.variables.entry((self.variables_made, site)).or_default();
        known.iter().copied().find(is_alike).unwrap_or_else(|| {
            known.push(fresh);
            fresh
        })
    }

    pub(super) fn variables_made(&self) -> u32 {
        self.variables_made
    }

    /// The inputs that the latest claim had.
    pub(super) fn claimed(&self) -> TermId {
        self.branch.trail.as_ref().map_or(TermId::TRUE, |claim| claim.guard)
    }

    pub(super) fn arrive(&mut self, guard: TermId) -> Arrival {
        match self.ahead.last() {
            Some(claim) if claim.guard == guard => {
                let thread = claim.thread;
                self.branch.trail = self.ahead.pop();
                Arrival::Expected(thread)
            }
            None if !self.branch.taken.contains(&guard) => Arrival::New,
            _ => Arrival::Refused,
        }
    }

    /// The guards of all the states that have made this claim, when a new one has.
    pub(super) fn take(&mut self, guard: TermId) -> Vec<TermId> {
        let mut taken = std::mem::take(&mut self.branch.taken);
        taken.push(guard);
        taken
    }

    /// Queues a run for the inputs that the latest claim had, and none of `taken` has.
    pub(super) fn queue_rest(&mut self, taken: Vec<TermId>) {
        self.regions.push(Branch { trail: self.branch.trail.clone(), taken, key: None, ..self.branch });
    }

    /// Extends the trail by a claim at which there is no choice.
    pub(super) fn go_on(&mut self, guard: TermId, thread: usize) {
        self.branch.trail = Some(Rc::new(Claim { earlier: self.branch.trail.take(), guard, thread }));
    }

    /// Takes the first choice that costs nothing and has not been made in this state, and queues the others.
    pub(super) fn choose(&mut self, guard: TermId, state: u64, options: &[(usize, Cost)], most: u32) -> Option<usize> {
        self.choices_made += 1;
        let mut chosen = None;
        for &(thread, extra) in options {
            let key = digest(state, thread as u64);
            let cost = Cost {
                preemptions: self.branch.cost.preemptions + extra.preemptions,
                needs_free_threading: self.branch.cost.needs_free_threading || extra.needs_free_threading,
            };
            let is_taken = chosen.is_none() && extra.preemptions == 0;
            let is_covered =
                |&(least, is_made): &(Cost, bool)| least < cost || (least == cost && (is_made || !is_taken));
            if cost.preemptions > most || self.visited.get(&key).is_some_and(is_covered) {
                continue;
            }
            if is_taken {
                self.visited.insert(key, (cost, true));
                chosen = Some(thread);
            } else {
                self.queue_choice(Claim { earlier: self.branch.trail.clone(), guard, thread }, cost, key);
            }
        }
        chosen.inspect(|&thread| self.go_on(guard, thread))
    }

    fn queue_choice(&mut self, claim: Claim, cost: Cost, key: u64) {
        let queued = self.queued.entry(cost.preemptions).or_default();
        if *queued == MOST_QUEUED {
            self.dropped = self.dropped.into_iter().chain([cost.preemptions]).min();
            return;
        }
        *queued += 1;
        self.visited.insert(key, (cost, false));
        let detours = self.branch.detours + 1;
        let branch = Branch { trail: Some(Rc::new(claim)), cost, detours, taken: Vec::new(), key: Some(key) };
        self.choices.entry((cost, detours)).or_default().push_back(branch);
    }
}
