//! Swaps the characters of a failing input that nobody could type for ones that people do, where it still fails alike.
//!
//! Shrinking prefers low code points, and so ends on a control character, or a surrogate, where `é` would do.

use irep::Scalar;
use symex::Replayed;

use super::tape::{self, Datum, Reader};
use super::{Fault, Fuzzer};
use crate::{Checker, Replay};

/// One or two from each class of character that code tells apart.
const FAMILIAR: &str = "a0 \n\t\réÉßİ²٣\u{a0}€中😀";
const MOST_SWAPS: usize = 6;

impl Fuzzer {
    /// Gives the draws of a better witness of a replay's failure, if there is one.
    pub fn typable(checker: &mut Checker, replay: &Replay) -> Option<Vec<Scalar>> {
        let is_escaped = |python: &str| ["\\x", "\\u", "\\U"].iter().any(|escape| python.contains(escape));
        let fault = Fault::of(replay).filter(|_| replay.transcript.inputs.iter().any(|it| is_escaped(&it.python)))?;
        let mut fuzzer = Self::new();
        let (_, first) = fuzzer.execute(checker, Replayed::new(replay.inputs.clone()), false);
        let (mut best, reserve) = (first.clone(), checker.time_left() / 2);
        let mut odd: Vec<u32> = texts(&mut best).flatten().map(|point| *point).filter(|&it| !is_typable(it)).collect();
        odd.sort_unstable();
        odd.dedup();
        for old in odd.into_iter().take(MOST_SWAPS) {
            for new in FAMILIAR.chars().map(u32::from) {
                if checker.time_left() <= reserve {
                    break;
                }
                let mut swapped = best.clone();
                texts(&mut swapped).flatten().filter(|point| **point == old).for_each(|point| *point = new);
                let (run, drawn) = fuzzer.execute(checker, Reader::new(&swapped, None), false);
                if drawn == swapped && Fault::of(&run).as_ref() == Some(&fault) {
                    best = swapped;
                    break;
                }
            }
        }
        checker.workspace.end_focus();
        (best != first).then(|| tape::draws(&best))
    }
}

/// Bytes are left as they are.
fn texts(tape: &mut [Datum]) -> impl Iterator<Item = &mut Vec<u32>> {
    tape.iter_mut().filter_map(|datum| match datum {
        Datum::Text { points, greatest: 0x100.., .. } => Some(points),
        _ => None,
    })
}

fn is_typable(point: u32) -> bool {
    char::from_u32(point)
        .is_some_and(|it| FAMILIAR.contains(it) || it.is_ascii_graphic() || it.escape_debug().len() == 1)
}
