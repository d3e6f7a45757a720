//! Makes up a text that a pattern is likely to match. Anchors and lookarounds are not heeded.

use super::program::{Control, Op, Program};
use super::syntax::{Counts, Nesting};
use crate::Feedback;
use crate::text::unicode::Ranges;

const LONGEST: usize = 64;
/// Enough for a loop whose body may be empty.
const MOST_STEPS: usize = 500;

pub(super) fn sample(program: &Program, chance: &mut Feedback) -> Vec<u32> {
    let (mut text, mut next) = (Vec::new(), 0);
    let mut saved = vec![0; program.last_group + 1];
    // The rounds that each open loop has left, by the position of its head.
    let mut loops: Vec<(usize, u32)> = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(op) = program.ops.get(next).filter(|_| text.len() < LONGEST) else { break };
        next += 1;
        match *op {
            Op::Set(ref class) => text.extend(member(class, chance)),
            Op::Run(ref class, counts) => {
                let (count, same) = (rounds(counts, chance), member(class, chance).filter(|_| chance.below(4) == 0));
                text.extend((0..count.min(LONGEST as u32)).filter_map(|_| same.or_else(|| member(class, chance))));
            }
            Op::Backreference(group, _) => {
                text.extend_from_within(saved[2 * group].min(saved[2 * group + 1])..saved[2 * group + 1]);
            }
            Op::Save(register) => saved[register] = text.len(),
            Op::Nested { nesting: Nesting::Look { .. }, after } | Op::Control(Control::Jump(after)) => next = after,
            Op::Control(Control::Split(other)) if chance.below(alternatives(program, other)) > 0 => next = other,
            Op::Control(Control::IfGroup { group, otherwise }) if saved[2 * group + 1] == 0 => next = otherwise,
            Op::Control(Control::Loop { counts, exit, .. }) => {
                let left = loops.pop_if(|open| open.0 == next).map_or_else(|| rounds(counts, chance), |open| open.1);
                match left.checked_sub(1) {
                    Some(left) => loops.push((next, left)),
                    None => next = exit,
                }
            }
            Op::Accept => break,
            Op::Anchor(_) | Op::Nested { .. } | Op::Return | Op::Control(_) => {}
        }
    }
    text
}

/// How many ways a chain of splits offers, given where its first one leads otherwise.
fn alternatives(program: &Program, other: usize) -> usize {
    let further = |&at: &usize| {
        if let Some(Op::Control(Control::Split(next))) = program.ops.get(at) { Some(*next) } else { None }
    };
    1 + std::iter::successors(Some(other), further).take(MOST_STEPS).count()
}

fn rounds(counts: Counts, chance: &mut Feedback) -> u32 {
    counts.least.saturating_add([0, 0, 0, 1, 1, 1, 2, 3][chance.below(8)]).min(counts.most)
}

/// Mostly printable ASCII, and often the end of a range.
fn member(class: &Ranges, chance: &mut Feedback) -> Option<u32> {
    let printable = class.spans().filter(|span| span.0 < 0x7f && span.1 >= 0x20);
    let mut spans: Vec<_> = printable.map(|(first, last)| (first.max(0x20), last.min(0x7e))).collect();
    if spans.is_empty() || chance.below(16) == 0 {
        spans = class.spans().take(LONGEST).collect();
    }
    let (first, last) = *spans.get(chance.below(spans.len()))?;
    Some([first, last, first + chance.below((last - first) as usize + 1) as u32][chance.below(5).min(2)])
}
