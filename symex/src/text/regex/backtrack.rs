//! Matches concrete text by backtracking. Once a match proves slow, each state is tried only once.

use hashbrown::HashSet;

use super::program::{Op, Program, Thread};
use super::syntax::{Alphabet, Anchor, Counts, Nesting};
use super::{Mode, TooHard};
use crate::text::unicode::{Ranges, TO_LOWER};

/// The choices that a match may make for each character before its states are remembered.
const FREE_CHOICES: usize = 32;
const MOST_STATES: usize = 1 << 21;
const MOST_CHOICES: usize = 1 << 27;

const NEWLINE: u32 = 10;

/// The registers of the preferred match, up to that of the group which closed last.
pub fn run(
    program: &Program,
    text: &[u32],
    start: usize,
    mode: Mode,
    advance: bool,
) -> Result<Option<Vec<i32>>, TooHard> {
    let mut matcher = Matcher { program, text, mode, forbidden_end: advance.then_some(start), choices: 0 };
    let last = if mode == Mode::Search { text.len() } else { start.min(text.len()) };
    let mut attempt = Attempt::default();
    for position in (start..=last).filter(|&position| may_start(program, text.get(position))) {
        if let Some(thread) = matcher.finish(program.start(position), &mut attempt)? {
            return Ok(Some(thread.registers[..=program.last_group].to_vec()));
        }
    }
    Ok(None)
}

/// A quick test on the first character.
fn may_start(program: &Program, first: Option<&u32>) -> bool {
    match program.ops.iter().find(|op| !matches!(op, Op::Save(_))) {
        Some(Op::Set(set) | Op::Run(set, Counts { least: 1.., .. })) => first.is_some_and(|&point| set.has(point)),
        _ => true,
    }
}

struct Matcher<'a> {
    program: &'a Program,
    text: &'a [u32],
    mode: Mode,
    forbidden_end: Option<usize>,
    choices: usize,
}

#[derive(Default)]
struct Attempt {
    /// Threads to try later. Each stands for every position from its own to the one beside it.
    waiting: Vec<(Thread, usize)>,
    /// States that have been tried, and so have failed.
    seen: HashSet<Thread>,
}

impl Attempt {
    fn take(&mut self) -> Option<Thread> {
        let (thread, last) = self.waiting.last_mut()?;
        if thread.position == *last {
            return self.waiting.pop().map(|(thread, _)| thread);
        }
        let taken = thread.clone();
        thread.position = if thread.position < *last { thread.position + 1 } else { thread.position - 1 };
        Some(taken)
    }
}

impl Matcher<'_> {
    /// Runs a thread and its alternatives, in order of preference, until one accepts or returns.
    fn finish(&mut self, mut thread: Thread, attempt: &mut Attempt) -> Result<Option<Thread>, TooHard> {
        loop {
            if self.follow(&mut thread, attempt)? {
                return Ok(Some(thread));
            }
            let Some(next) = attempt.take() else { return Ok(None) };
            thread = next;
        }
    }

    /// Runs one thread until it succeeds or fails.
    fn follow(&mut self, thread: &mut Thread, attempt: &mut Attempt) -> Result<bool, TooHard> {
        loop {
            let (op, position) = (&self.program.ops[thread.next], thread.position);
            if matches!(op, Op::Run(..) | Op::Control(_) | Op::Nested { .. }) && !self.is_new(thread, attempt)? {
                return Ok(false);
            }
            let distance = match *op {
                Op::Set(ref set) => self.text.get(position).is_some_and(|&point| set.has(point)).then_some(1),
                Op::Run(ref set, counts) => self.enter_run(thread, set, counts, attempt),
                Op::Anchor(anchor) => self.is_at(anchor, position).then_some(0),
                Op::Backreference(group, ignored_case) => self.repetition(thread, group, ignored_case),
                Op::Save(register) => {
                    thread.registers[register] = position as i32;
                    if let Some(group) = Program::closed_by(register) {
                        thread.registers[self.program.last_group] = group as i32;
                    }
                    Some(0)
                }
                Op::Nested { nesting, after } => {
                    let Some(resumed) = self.nested(thread, nesting, after)? else { return Ok(false) };
                    *thread = resumed;
                    continue;
                }
                Op::Control(control) => {
                    attempt.waiting.extend(thread.steer(control).map(|other| (other, position)));
                    continue;
                }
                Op::Return => return Ok(true),
                Op::Accept => {
                    let is_whole = self.mode != Mode::FullMatch || position == self.text.len();
                    return Ok(is_whole && self.forbidden_end != Some(position));
                }
            };
            let Some(distance) = distance else { return Ok(false) };
            thread.next += 1;
            thread.position += distance;
        }
    }

    fn is_new(&mut self, thread: &Thread, attempt: &mut Attempt) -> Result<bool, TooHard> {
        self.choices += 1;
        if self.choices <= FREE_CHOICES * (self.text.len() + self.program.ops.len()) {
            return Ok(true);
        }
        if self.choices > MOST_CHOICES || attempt.seen.len() > MOST_STATES {
            return Err(TooHard);
        }
        Ok(attempt.seen.insert(self.program.essence(thread.clone())))
    }

    /// The preferred length of a run. The other lengths are left waiting.
    fn enter_run(&self, thread: &Thread, set: &Ranges, counts: Counts, attempt: &mut Attempt) -> Option<usize> {
        let rest = self.text[thread.position..].iter().take(counts.most as usize);
        let (least, most) = (counts.least as usize, rest.take_while(|&&point| set.has(point)).count());
        if most > least {
            let (second, last) = if counts.lazy { (least + 1, most) } else { (most - 1, least) };
            attempt.waiting.push((thread.advanced(second), thread.position + last));
        }
        (most >= least).then_some(if counts.lazy { least } else { most })
    }

    fn nested(&mut self, thread: &Thread, nesting: Nesting, after: usize) -> Result<Option<Thread>, TooHard> {
        let inner = match nesting.entry(thread) {
            Some(entry) => self.finish(entry, &mut Attempt::default())?,
            None => None,
        };
        if let Nesting::Look { negated: true, .. } = nesting {
            return Ok(inner.is_none().then(|| Thread { next: after, ..thread.clone() }));
        }
        Ok(inner.map(|inner| self.program.resume(thread, &inner, nesting, after)))
    }

    /// The length of a group's text, if it comes again at the thread's position.
    fn repetition(&self, thread: &Thread, group: usize, ignored_case: Option<Alphabet>) -> Option<usize> {
        let earlier = &self.text[thread.span(group)?];
        let here = self.text[thread.position..].get(..earlier.len())?;
        let lower = |&point: &u32| match ignored_case {
            Some(alphabet) if point < 128 || alphabet == Alphabet::Unicode => {
                point.wrapping_add_signed(TO_LOWER.get(point))
            }
            _ => point,
        };
        earlier.iter().map(lower).eq(here.iter().map(lower)).then_some(earlier.len())
    }

    fn is_at(&self, anchor: Anchor, position: usize) -> bool {
        let (before, after) = self.text.split_at(position);
        match anchor {
            Anchor::Start => before.is_empty(),
            Anchor::LineStart => matches!(before, [] | [.., NEWLINE]),
            Anchor::End => after.is_empty(),
            Anchor::LastLineEnd => matches!(after, [] | [NEWLINE]),
            Anchor::LineEnd => matches!(after, [] | [NEWLINE, ..]),
            Anchor::Boundary { alphabet, negated } => {
                let is_word = |point: Option<&u32>| point.is_some_and(|&point| alphabet.word().has(point));
                // Neither `\b` nor `\B` matches an empty text.
                !self.text.is_empty() && (is_word(before.last()) != is_word(after.first())) != negated
            }
        }
    }
}
