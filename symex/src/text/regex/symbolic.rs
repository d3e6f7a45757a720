//! Matches symbolic text without forking.
//!
//! A thread's position and registers are always concrete. For each thread we work out once, as terms, whether the
//! rest of the match succeeds and what it captures. A choice takes its preferred side wherever that side succeeds.

use std::rc::Rc;

use hashbrown::HashMap;
use irep::TermId;

use super::program::{Op, Program, Thread, UNSET};
use super::syntax::{Alphabet, Anchor, Counts, Nesting};
use super::{Mode, TooHard};
use crate::Machine;
use crate::text::sym::{Offset, Sym, size};
use crate::text::unicode::{Ranges, TO_LOWER, between, is_char};

const MOST_STATES: usize = 200_000;

/// How a thread can succeed. The fields after the first matter only where that holds.
#[derive(Clone)]
struct Success {
    guard: TermId,
    /// What the rest of the match last writes to each group's registers, or [`UNSET`].
    captures: Rc<[TermId]>,
    /// Within a nested match: which thread returns, as an index into `Matcher::returns`, and those that it can be.
    returned: TermId,
    candidates: Vec<usize>,
}

/// `None` where a thread fails on every input.
type Outcome = Option<Success>;

/// Where the pattern matches, and the registers of the preferred match there.
pub fn run(
    m: &mut Machine,
    program: &Program,
    text: &Sym,
    start: Offset,
    mode: Mode,
    advance: TermId,
) -> Result<Option<(TermId, Vec<TermId>)>, TooHard> {
    let mut matcher = Matcher::new(m, program, text, start, mode, advance);
    let last = if mode == Mode::Search { text.capacity() } else { start.high.min(text.capacity()) };
    let mut outcome = None;
    for position in (start.low..=last).rev() {
        let here = matcher.outcome(program.start(position))?;
        let allowed = matcher.may_start_at(position);
        let here = matcher.guarded(allowed, here);
        outcome = matcher.prefer(here, outcome);
    }
    Ok(outcome.map(|success| (success.guard, success.captures.to_vec())))
}

/// For each point of a text: where a match starts there, and the end of the preferred one.
pub fn at_each_position(
    m: &mut Machine,
    program: &Program,
    text: &Sym,
) -> Result<Vec<Option<(TermId, TermId)>>, TooHard> {
    let start = size(m, 0);
    let start = Offset::within(m, start, 0);
    let mut matcher = Matcher::new(m, program, text, start, Mode::Search, TermId::FALSE);
    let found = (0..text.capacity()).rev().map(|position| matcher.outcome(program.start(position)));
    let found: Vec<Outcome> = found.collect::<Result<_, _>>()?;
    Ok(found.into_iter().rev().map(|outcome| outcome.map(|success| (success.guard, success.captures[1]))).collect())
}

struct Matcher<'a, 'm> {
    m: &'a mut Machine<'m>,
    program: &'a Program,
    text: &'a Sym,
    start: Offset,
    mode: Mode,
    advance: TermId,
    /// The success that needs and captures nothing.
    blank: Success,
    known: HashMap<Thread, Outcome>,
    returns: Vec<Thread>,
}

impl<'a, 'm> Matcher<'a, 'm> {
    fn new(
        m: &'a mut Machine<'m>,
        program: &'a Program,
        text: &'a Sym,
        start: Offset,
        mode: Mode,
        advance: TermId,
    ) -> Self {
        let unset = m.terms.int(UNSET.into());
        let captures = vec![unset; program.last_group + 1].into();
        let blank = Success { guard: TermId::TRUE, captures, returned: unset, candidates: Vec::new() };
        Self { m, program, text, start, mode, advance, blank, known: HashMap::new(), returns: Vec::new() }
    }

    fn outcome(&mut self, thread: Thread) -> Result<Outcome, TooHard> {
        let thread = self.program.essence(thread);
        if let Some(known) = self.known.get(&thread) {
            return Ok(known.clone());
        }
        if self.known.len() > MOST_STATES {
            return Err(TooHard);
        }
        // The entry counts against the limit from now on. No thread leads back to itself, so it is not read yet.
        self.known.insert(thread.clone(), None);
        let outcome = self.step(thread.clone())?;
        self.known.insert(thread, outcome.clone());
        Ok(outcome)
    }

    fn step(&mut self, mut thread: Thread) -> Result<Outcome, TooHard> {
        let position = thread.position;
        let (condition, distance) = match self.program.ops[thread.next] {
            Op::Set(ref set) => (self.has(position, set), 1),
            Op::Anchor(anchor) => (self.is_at(anchor, position), 0),
            Op::Backreference(group, ignored_case) => match thread.span(group) {
                Some(span) => (self.repeats(span.clone(), position, ignored_case), span.len()),
                None => return Ok(None),
            },
            Op::Run(ref set, counts) => return self.run(&thread, set, counts),
            Op::Save(register) => return self.save(thread, register),
            Op::Nested { nesting, after } => return self.nested(&thread, nesting, after),
            Op::Control(control) => {
                let other = thread.steer(control);
                let (first, second) = (self.outcome(thread)?, other.map_or(Ok(None), |other| self.outcome(other))?);
                return Ok(self.prefer(first, second));
            }
            Op::Return => {
                let index = self.returns.len();
                self.returns.push(thread);
                return Ok(Some(Success {
                    returned: size(self.m, index),
                    candidates: vec![index],
                    ..self.blank.clone()
                }));
            }
            Op::Accept => {
                let allowed = self.may_end_at(position);
                return Ok(self.guarded(allowed, Some(self.blank.clone())));
            }
        };
        self.then(condition, thread.advanced(distance))
    }

    /// The outcome of a thread that runs only where a condition holds.
    fn then(&mut self, condition: TermId, thread: Thread) -> Result<Outcome, TooHard> {
        let outcome = if condition == TermId::FALSE { None } else { self.outcome(thread)? };
        Ok(self.guarded(condition, outcome))
    }

    fn guarded(&mut self, condition: TermId, outcome: Outcome) -> Outcome {
        let success = outcome?;
        let guard = self.m.terms.and(condition, success.guard);
        (guard != TermId::FALSE).then_some(Success { guard, ..success })
    }

    fn prefer(&mut self, first: Outcome, second: Outcome) -> Outcome {
        let (first, second) = match (first, second) {
            (Some(first), Some(second)) if first.guard != TermId::TRUE => (first, second),
            (first, second) => return first.or(second),
        };
        let terms = &mut self.m.terms;
        let captures =
            first.captures.iter().zip(&*second.captures).map(|(&a, &b)| terms.ite(first.guard, a, b)).collect();
        let mut candidates = [first.candidates, second.candidates].concat();
        candidates.sort_unstable();
        candidates.dedup();
        let returned = terms.ite(first.guard, first.returned, second.returned);
        Some(Success { guard: terms.or(first.guard, second.guard), captures, returned, candidates })
    }

    /// Adds writes that come before those of the outcome, and so count only where it makes none.
    fn after_writes(&mut self, writes: &[TermId], outcome: Outcome) -> Outcome {
        let (success, unset) = (outcome?, self.blank.returned);
        let terms = &mut self.m.terms;
        let last = |(&earlier, &later): (&TermId, &TermId)| {
            let is_unset = if earlier == unset { TermId::FALSE } else { terms.le(later, unset) };
            terms.ite(is_unset, earlier, later)
        };
        Some(Success { captures: writes.iter().zip(&*success.captures).map(last).collect(), ..success })
    }

    fn save(&mut self, mut thread: Thread, register: usize) -> Result<Outcome, TooHard> {
        let mut writes = self.blank.captures.to_vec();
        writes[register] = size(self.m, thread.position);
        if let Some(group) = Program::closed_by(register) {
            writes[self.program.last_group] = size(self.m, group);
        }
        thread.registers[register] = thread.position as i32;
        let rest = self.outcome(thread.advanced(0))?;
        Ok(self.after_writes(&writes, rest))
    }

    /// Works back from the longest run, so that runs from different positions share their terms.
    fn run(&mut self, thread: &Thread, set: &Ranges, counts: Counts) -> Result<Outcome, TooHard> {
        let tests = (thread.position..).take(counts.most as usize).map(|position| self.has(position, set));
        let tests: Vec<_> = tests.take_while(|&test| test != TermId::FALSE).collect();
        let mut outcome = None;
        for length in (0..=tests.len()).rev() {
            let longer = self.guarded(tests.get(length).copied().unwrap_or(TermId::FALSE), outcome);
            let here = if length >= counts.least as usize { self.outcome(thread.advanced(length))? } else { None };
            outcome = if counts.lazy { self.prefer(here, longer) } else { self.prefer(longer, here) };
        }
        Ok(outcome)
    }

    fn nested(&mut self, thread: &Thread, nesting: Nesting, after: usize) -> Result<Outcome, TooHard> {
        let inner = nesting.entry(thread).map_or(Ok(None), |entry| self.outcome(entry))?;
        if let Nesting::Look { negated: true, .. } = nesting {
            let fails = inner.map_or(TermId::TRUE, |inner| self.m.terms.not(inner.guard));
            return self.then(fails, Thread { next: after, ..thread.clone() });
        }
        let Some(inner) = inner else { return Ok(None) };
        let mut rest = None;
        for &candidate in &inner.candidates {
            let index = size(self.m, candidate);
            let is_returned = self.m.terms.eq(inner.returned, index);
            let case = self.then(is_returned, self.program.resume(thread, &self.returns[candidate], nesting, after))?;
            rest = self.prefer(case, rest);
        }
        let rest = self.after_writes(&inner.captures, rest);
        Ok(self.guarded(inner.guard, rest))
    }

    /// Where the text has a point at the position that passes the test.
    fn test(&mut self, position: usize, test: impl FnOnce(&mut Machine, TermId) -> TermId) -> TermId {
        let Some(&point) = self.text.points.get(position) else { return TermId::FALSE };
        let (present, passes) = (self.text.has(self.m, position), test(self.m, point));
        self.m.terms.and(present, passes)
    }

    fn has(&mut self, position: usize, set: &Ranges) -> TermId {
        self.test(position, |m, point| set.member(m, point))
    }

    /// No thread is past the end of the text, so it is there unless a point follows.
    fn is_end(&mut self, position: usize) -> TermId {
        self.text.end().at_most(self.m, position)
    }

    fn may_start_at(&mut self, position: usize) -> TermId {
        let mut conditions = vec![self.start.at_most(self.m, position)];
        if position > 0 {
            conditions.push(self.text.has(self.m, position - 1));
            conditions.extend((self.mode != Mode::Search).then(|| self.start.exceeds(self.m, position - 1)));
        }
        self.m.terms.all(&conditions)
    }

    fn may_end_at(&mut self, position: usize) -> TermId {
        let is_whole = if self.mode == Mode::FullMatch { self.is_end(position) } else { TermId::TRUE };
        let has_moved = position.checked_sub(1).map_or(TermId::FALSE, |before| self.start.at_most(self.m, before));
        let advances = self.m.terms.implies(self.advance, has_moved);
        self.m.terms.and(is_whole, advances)
    }

    fn is_at(&mut self, anchor: Anchor, position: usize) -> TermId {
        let is_newline = |m: &mut Machine, point| is_char(m, point, '\n');
        match anchor {
            Anchor::Start | Anchor::LineStart if position == 0 => TermId::TRUE,
            Anchor::Start => TermId::FALSE,
            Anchor::LineStart => self.test(position - 1, is_newline),
            Anchor::End => self.is_end(position),
            Anchor::LineEnd | Anchor::LastLineEnd => {
                let counts = if matches!(anchor, Anchor::LineEnd) { TermId::TRUE } else { self.is_end(position + 1) };
                let (at_end, at_newline) = (self.is_end(position), self.test(position, is_newline));
                let at_newline = self.m.terms.and(at_newline, counts);
                self.m.terms.or(at_end, at_newline)
            }
            Anchor::Boundary { alphabet, negated } => {
                let before = position.checked_sub(1).map_or(TermId::FALSE, |before| self.has(before, alphabet.word()));
                let (after, has_points) = (self.has(position, alphabet.word()), self.text.has(self.m, 0));
                let same = self.m.terms.eq(before, after);
                if negated { self.m.terms.and(has_points, same) } else { self.m.terms.not(same) }
            }
        }
    }

    /// Where the text of a span comes again at the position.
    fn repeats(&mut self, span: std::ops::Range<usize>, position: usize, ignored_case: Option<Alphabet>) -> TermId {
        let mut conditions = Vec::new();
        for (distance, &earlier) in self.text.points[span].iter().enumerate() {
            conditions.push(self.test(position + distance, |m, point| {
                let (earlier, point) = (lowered(m, earlier, ignored_case), lowered(m, point, ignored_case));
                m.terms.eq(earlier, point)
            }));
        }
        self.m.terms.all(&conditions)
    }
}

fn lowered(m: &mut Machine, point: TermId, ignored_case: Option<Alphabet>) -> TermId {
    let applies = match ignored_case {
        None => return point,
        Some(Alphabet::Ascii) => between(m, point, 0, 127),
        Some(Alphabet::Unicode) => TermId::TRUE,
    };
    let distance = TO_LOWER.lookup(m, point);
    let lower = m.terms.add(point, distance);
    m.terms.ite(applies, lower, point)
}
