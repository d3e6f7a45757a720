//! Builds the sets of characters that a pattern names.

use std::rc::Rc;

use hashbrown::HashSet;

use super::syntax::Alphabet;
use crate::text::codes::LAST_CODE_POINT;
use crate::text::unicode::{self, Ranges};

#[derive(Default)]
pub struct SetBuilder {
    /// What the pattern spells out, to which ignoring case applies.
    pub written: Vec<(u32, u32)>,
    classes: Vec<(u32, u32)>,
}

impl Alphabet {
    pub fn word(self) -> &'static Ranges {
        if self == Self::Ascii { &unicode::ASCII_WORD } else { &unicode::WORD }
    }
}

fn complement(set: &Ranges) -> Vec<(u32, u32)> {
    let (mut gaps, mut next) = (Vec::new(), 0);
    for (first, last) in set.spans() {
        gaps.extend((next < first).then(|| (next, first - 1)));
        next = last + 1;
    }
    gaps.extend((next <= LAST_CODE_POINT).then_some((next, LAST_CODE_POINT)));
    gaps
}

impl SetBuilder {
    pub fn of(point: u32) -> Self {
        Self { written: vec![(point, point)], classes: Vec::new() }
    }

    /// Adds the class of an escape such as `\d` or `\W`.
    pub fn add_class(&mut self, letter: char, alphabet: Alphabet) {
        let class: &Ranges = match (letter.to_ascii_lowercase(), alphabet) {
            ('d', Alphabet::Ascii) => &unicode::ASCII_DIGIT,
            ('d', Alphabet::Unicode) => &unicode::DECIMAL,
            ('s', Alphabet::Ascii) => &unicode::ASCII_SPACE,
            ('s', Alphabet::Unicode) => &unicode::SPACE,
            _ => alphabet.word(),
        };
        if letter.is_ascii_uppercase() {
            self.classes.extend(complement(class))
        } else {
            self.classes.extend(class.spans())
        }
    }

    pub fn finish(self, ignore_case: Option<Alphabet>, negated: bool) -> Rc<Ranges> {
        let written = Ranges::class(self.written);
        let others = ignore_case.map_or(Vec::new(), |alphabet| other_cases(&written, alphabet));
        let set = Ranges::class(written.spans().chain(others).chain(self.classes));
        Rc::new(if negated { Ranges::class(complement(&set)) } else { set })
    }
}

/// The characters that match a member of the set when case is ignored.
fn other_cases(set: &Ranges, alphabet: Alphabet) -> Vec<(u32, u32)> {
    if alphabet == Alphabet::Ascii {
        let letters = (b'A'..=b'Z').chain(b'a'..=b'z').map(u32::from);
        return letters.filter(|&letter| set.has(letter ^ 32)).map(|letter| (letter, letter)).collect();
    }
    let entries = &unicode::REGEX_CASE.entries;
    let touched = entries.iter().filter(|&&(first, last, _)| (first..=last).any(|point| set.has(point)));
    let families: HashSet<_> = touched.map(|entry| entry.2).collect();
    entries.iter().filter(|entry| families.contains(&entry.2)).map(|&(first, last, _)| (first, last)).collect()
}
