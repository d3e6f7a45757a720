//! Changes an input: at random, or so that a comparison which a run made comes out the other way.

use symex::Hint;

use super::inventor::{Inventor, PAIRS};
use super::tape::{Datum, HUGE, Tape};

/// Makes one change. `other` is another input, to borrow from.
pub(super) fn at_random(tape: &mut Tape, other: &[Datum], inventor: &mut Inventor) {
    if tape.is_empty() {
        return;
    }
    let index = inventor.chance.usize(..tape.len());
    if tape.len() > 1 && inventor.one_in(6) {
        return rearrange(tape, index, inventor);
    }
    if inventor.one_in(8) && respell_a_sibling(tape, index, inventor) {
        return;
    }
    let donors: Vec<&Datum> = tape.iter().chain(other).filter(|it| kind(it) == kind(&tape[index])).collect();
    let donor = (*inventor.pick(&donors).expect("the datum is of its own kind")).clone();
    match (&mut tape[index], donor) {
        (Datum::Bool(truth), _) => *truth = !*truth,
        (Datum::Int { value, low, high }, Datum::Int { value: given, .. }) => {
            *value = match inventor.chance.u8(..8) {
                0 | 1 => *value + inventor.chance.i128(-2..=2),
                2 => given + inventor.chance.i128(-1..=1),
                3 => [-*value, *value * 2, *value / 2, *value ^ 1 << inventor.chance.u8(..64)]
                    [inventor.chance.usize(..4)],
                _ => inventor.int(*low, *high),
            }
            .clamp(*low, *high);
        }
        (Datum::Float(number), Datum::Float(given)) => {
            let near =
                [given, -*number, number.next_up(), number.next_down(), *number * 10.0, *number / 10.0, *number + 1.0];
            *number = if inventor.chance.bool() { near[inventor.chance.usize(..near.len())] } else { inventor.float() };
        }
        (Datum::Text { points, longest, .. }, Datum::Text { points: given, .. }) => {
            edit(points, &given, *longest, inventor);
            fit(points, *longest, inventor);
        }
        _ => unreachable!("the donor is of the same kind"),
    }
}

fn kind(datum: &Datum) -> std::mem::Discriminant<Datum> {
    std::mem::discriminant(datum)
}

/// Removes or repeats a few data, and changes an earlier int that may be their count to match.
fn rearrange(tape: &mut Tape, index: usize, inventor: &mut Inventor) {
    let span = index..tape.len().min(index + inventor.chance.usize(1..=3));
    let grows = inventor.chance.bool();
    let is_count = |datum: &&mut Datum| matches!(datum, Datum::Int { low: 0, high: ..=100_000, .. });
    let skipped = usize::from(inventor.one_in(3));
    if let Some(Datum::Int { value, .. }) = tape[..index].iter_mut().rev().filter(is_count).nth(skipped) {
        *value += if grows { 1 } else { -1 };
    }
    let copy = if grows { [&tape[span.clone()]; 2].concat() } else { Vec::new() };
    tape.splice(span, copy);
}

/// Makes a text another spelling of one beside it, since code that compares two often takes such a pair for the same.
fn respell_a_sibling(tape: &mut Tape, index: usize, inventor: &mut Inventor) -> bool {
    let others = tape.iter().enumerate().filter(|(at, _)| *at != index);
    let texts: Vec<_> =
        others.filter_map(|(_, it)| if let Datum::Text { points, .. } = it { Some(points) } else { None }).collect();
    let sibling = inventor.pick(&texts).map(|points| points.to_vec());
    let (Some(sibling), Datum::Text { points, longest, .. }) = (sibling, &mut tape[index]) else { return false };
    *points = sibling;
    respell(points, inventor);
    fit(points, *longest, inventor);
    true
}

/// Puts a zero before a digit, changes the case of a letter, or else adds a space.
fn respell(text: &mut Vec<u32>, inventor: &mut Inventor) {
    let at = inventor.chance.usize(..=text.len());
    match text.get(at).and_then(|&point| char::from_u32(point)) {
        Some('0'..='9') => text.insert(at, '0'.into()),
        Some('a'..='z' | 'A'..='Z') => text[at] ^= 0x20,
        _ => text.insert(at, ' '.into()),
    }
}

fn edit(text: &mut Vec<u32>, donor: &[u32], longest: usize, inventor: &mut Inventor) {
    let span = |text: &[u32], inventor: &mut Inventor| {
        let start = inventor.chance.usize(..=text.len());
        start..text.len().min(start + if inventor.one_in(3) { inventor.chance.usize(1..=8) } else { 1 })
    };
    let (here, there) = (span(text, inventor), span(donor, inventor));
    // Many parsers stop at the first thing that they do not like, so the end is where a text can grow.
    let at = if inventor.one_in(3) { text.len() } else { here.start };
    match inventor.chance.u8(..24) {
        0..3 => text.insert(at, inventor.point()),
        3..6 => drop(text.splice(here.start..text.len().min(here.start + 1), [inventor.point()])),
        6..9 => drop(text.splice(at..at, inventor.token())),
        9 => drop(text.splice(here, inventor.token())),
        10 | 11 => drop(text.drain(here)),
        12 => drop(text.splice(at..at, text[here].to_vec())),
        13 => drop(text.splice(at..at, donor[there].iter().copied())),
        14 => drop(text.splice(at.., donor[there.start..].iter().copied())),
        15 => *text = donor.to_vec(),
        16 => {
            let point =
                text.get(here.start).copied().filter(|_| inventor.chance.bool()).unwrap_or_else(|| inventor.point());
            text.splice(at..at, vec![point; inventor.chance.usize(1..=longest.clamp(1, 16))]);
        }
        17 => {
            let (old, new, is_all) = (text.get(here.start).copied(), inventor.point(), inventor.one_in(3));
            text.iter_mut().filter(|point| is_all || Some(**point) == old).for_each(|point| *point = new);
        }
        18 => drop(text.splice(here, written(inventor.int(-HUGE, HUGE), 10, 0))),
        19 | 20 => *text = inventor.word(),
        21 => respell(text, inventor),
        22 => {
            let [open, close] = PAIRS[inventor.chance.usize(..PAIRS.len())].map(u32::from);
            let inside = if inventor.chance.bool() { 0..text.len() } else { here };
            text.insert(inside.end, close);
            text.insert(inside.start, open);
        }
        _ => text[here].iter_mut().for_each(|point| *point = point.saturating_add_signed(inventor.chance.i32(-1..=1))),
    }
}

fn fit(text: &mut Vec<u32>, longest: usize, inventor: &mut Inventor) {
    if let Some(excess @ 1..) = text.len().checked_sub(longest) {
        let start = [0, longest, inventor.chance.usize(..=longest)][inventor.chance.usize(..3)];
        text.drain(start..start + excess);
    }
}

fn written(number: i128, base: u32, width: usize) -> Vec<u32> {
    let text = if base == 16 { format!("{number:0width$x}") } else { format!("{number:0width$}") };
    text.chars().map(u32::from).collect()
}

/// Puts one side of a hint in the place of the other. Gives `None` where the input shows no trace of either.
pub(super) fn by_hint(tape: &[Datum], hint: &Hint, inventor: &mut Inventor) -> Option<Tape> {
    let start = inventor.chance.usize(..tape.len().max(1));
    let is_reversed = inventor.one_in(4);
    for is_reversed in [is_reversed, !is_reversed] {
        for index in (start..tape.len()).chain(0..start) {
            if let Some(changed) = substitute(&tape[index], hint, is_reversed, inventor).filter(|it| *it != tape[index])
            {
                let mut tape = tape.to_vec();
                tape[index] = changed;
                return Some(tape);
            }
        }
    }
    None
}

fn substitute(datum: &Datum, hint: &Hint, is_reversed: bool, inventor: &mut Inventor) -> Option<Datum> {
    fn sides<T>(a: T, b: T, is_reversed: bool) -> (T, T) {
        if is_reversed { (b, a) } else { (a, b) }
    }
    let nudge = [0, 0, 1, -1][inventor.chance.usize(..4)];
    let mut changed = datum.clone();
    match (&mut changed, hint) {
        (Datum::Int { value, low, high }, &Hint::Ints(a, b)) => {
            let (seen, wanted) = sides(a.clamp(-HUGE, HUGE), b.clamp(-HUGE, HUGE), is_reversed);
            // What was compared may be the input plus something.
            (*value == seen || inventor.one_in(4))
                .then(|| *value = (*value + (wanted - seen) + nudge).clamp(*low, *high))?;
        }
        (Datum::Int { value, low, high }, &Hint::Floats(a, b)) => {
            let (seen, wanted) = sides(a, b, is_reversed);
            // Or the input times something.
            *value = ((*value as f64 * (wanted / seen)) as i128).saturating_add(nudge).clamp(*low, *high);
        }
        (Datum::Float(number), &Hint::Floats(a, b)) => {
            let (seen, wanted) = sides(a, b, is_reversed);
            let target = if number.abs() == seen.abs() { wanted } else { *number * (wanted / seen) };
            *number = [target.next_down(), target, target.next_up()][(nudge + 1) as usize];
        }
        (Datum::Text { points, longest, .. }, Hint::Texts(a, b)) => {
            let (seen, wanted) = sides(a, b, is_reversed);
            replace(points, seen, wanted, inventor)?;
            fit(points, *longest, inventor);
        }
        (Datum::Text { points, longest, .. }, &Hint::Ints(a, b)) => {
            let (seen, wanted) = sides(a, b, is_reversed);
            retarget(points, seen, wanted.saturating_add(nudge), *longest, inventor)?;
            fit(points, *longest, inventor);
        }
        _ => return None,
    }
    Some(changed)
}

/// Replaces one occurrence, in either case. An empty text occurs everywhere.
fn replace(text: &mut Vec<u32>, seen: &[u32], wanted: &[u32], inventor: &mut Inventor) -> Option<()> {
    let folded = |point: &u32| if (65..=90).contains(point) { point + 32 } else { *point };
    let is_at = |start: &usize| text[*start..*start + seen.len()].iter().map(folded).eq(seen.iter().map(folded));
    let starts: Vec<usize> = (0..(text.len() + 1).checked_sub(seen.len())?).filter(is_at).collect();
    let start = *[starts.first(), starts.last(), inventor.pick(&starts)][inventor.chance.usize(..3)]?;
    text.splice(start..start + seen.len(), wanted.iter().copied());
    Some(())
}

/// Changes a text in which a number may be a character's code, a numeral or the length.
fn retarget(text: &mut Vec<u32>, seen: i128, wanted: i128, longest: usize, inventor: &mut Inventor) -> Option<()> {
    if seen == text.len() as i128 && (0..=longest as i128).contains(&wanted) && inventor.chance.bool() {
        let filler = text.last().copied().unwrap_or_else(|| inventor.point());
        text.resize(wanted as usize, filler);
        return Some(());
    }
    let codes = u32::try_from(seen).ok().zip(u32::try_from(wanted).ok()).map(|(a, b)| (vec![a], vec![b]));
    let padded = [(16, 4), (10, 2), (16, 2), (10, 0), (16, 0)].into_iter().skip(inventor.chance.usize(..2));
    let numerals = padded.map(|(base, width)| (written(seen, base, width), written(wanted, base, width)));
    codes.into_iter().chain(numerals).find_map(|(old, new)| replace(text, &old, &new, inventor))
}
