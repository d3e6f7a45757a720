//! The values at which code most often goes wrong. Each is tried once by itself, since chance would take long to pick them all.

use super::inventor::{ODD_FLOATS, ODD_POINTS, ODD_TEXTS, PAIRS, PUNCTUATION};
use super::tape::{Datum, Tape};

/// Two halves of a character, which UTF-16 and JSON join.
const SURROGATE_PAIR: [u32; 2] = [0xd800, 0xdc00];
/// The sizes of machine words, in bytes.
const WORDS: [usize; 4] = [2, 4, 8, 16];
const LONGEST_WORD: usize = 6;

/// What to put in a datum's place. Ints have few corners, which chance finds soon.
pub(super) fn of(datum: &Datum) -> Vec<Datum> {
    match *datum {
        Datum::Bool(_) | Datum::Int { .. } => Vec::new(),
        Datum::Float(_) => smt::FAMILIAR_FLOATS.into_iter().rev().chain(ODD_FLOATS).map(Datum::Float).collect(),
        Datum::Text { longest, greatest, .. } => {
            let points = ODD_POINTS.into_iter().chain(PUNCTUATION.iter().map(|&point| point.into()));
            let mut texts: Vec<Vec<u32>> = points.map(|point| vec![point]).collect();
            texts.extend(ODD_TEXTS.map(|text| text.chars().map(u32::from).collect()));
            texts.extend(PAIRS.map(|[open, close]| [open, b'a', close].map(u32::from).into()));
            match greatest {
                0xff => texts.extend(WORDS.into_iter().flat_map(|size| [vec![0; size], vec![0xff; size]])),
                _ => texts.push(SURROGATE_PAIR.into()),
            }
            texts.retain(|text| text.len() <= longest && text.iter().all(|&point| point <= greatest));
            texts.into_iter().map(|points| Datum::Text { points, longest, greatest }).collect()
        }
    }
}

/// An input with its first short word put inside each kind of bracket and quote, where parsers treat a word apart.
pub(super) fn enclosed(tape: &[Datum]) -> Vec<Tape> {
    let is_word = |points: &[u32], longest: usize| {
        let is_letter = |&point: &u32| u8::try_from(point).is_ok_and(|byte| byte.is_ascii_alphanumeric());
        (2..=LONGEST_WORD.min(longest.saturating_sub(2))).contains(&points.len()) && points.iter().all(is_letter)
    };
    let at =
        tape.iter().position(|datum| matches!(datum, Datum::Text { points, longest, .. } if is_word(points, *longest)));
    let enclose = |at: usize, [open, close]: [u8; 2]| {
        let mut tape = tape.to_vec();
        if let Datum::Text { points, .. } = &mut tape[at] {
            points.insert(0, open.into());
            points.push(close.into());
        }
        tape
    };
    at.into_iter().flat_map(|at| PAIRS.map(|pair| enclose(at, pair))).collect()
}
