//! Makes up values: plain ones, those at which arithmetic and Unicode have corners, and those that the code mentions.

use fastrand::Rng;
use hashbrown::HashSet;
use symex::Hint;

use super::tape::HUGE;

const MOST_KNOWN: usize = 2000;
/// Longer texts leave no room for anything else in an input.
const LONGEST_TOKEN: usize = 20;
pub(super) const PUNCTUATION: &[u8] = b" \n-.,:/\\\"'_=+*#%&()[]{}<>!?@$|;~^`\t\r";
/// What opens and closes a part of a text.
pub(super) const PAIRS: [[u8; 2]; 6] = [*b"()", *b"[]", *b"{}", *b"<>", *b"\"\"", *b"''"];
/// Controls, odd spaces and line ends, digits that `int` refuses or accepts, letters whose case changes their length,
/// combining marks, surrogates, and the ends of the ranges of UTF-8.
pub(super) const ODD_POINTS: [u32; 36] = [
    0, 0x0b, 0x0c, 0x1c, 0x1f, 0x7f, 0x80, 0x85, 0xa0, 0xb2, 0xb5, 0xbd, 0xdf, 0xe9, 0xff, 0x100, 0x130, 0x131, 0x149,
    0x1c5, 0x301, 0x3a3, 0x663, 0x800, 0x2028, 0x212a, 0x2460, 0x4e00, 0xd800, 0xdc00, 0xdc80, 0xfb01, 0xff11, 0xffff,
    0x1_0000, 0x10_ffff,
];
pub(super) const ODD_TEXTS: [&str; 14] =
    ["0", "1", "-1", "00", "1.5", "1e9", "nan", "inf", "0x1", "1_0", "a b", "\r\n", "..", "null"];
pub(super) const ODD_FLOATS: [f64; 12] =
    [5e-324, 2.2250738585072014e-308, 1e-7, 0.3, 2.5, 2.675, 999.9999, 1e15, 1e16, 9007199254740993.0, 1e100, f64::MAX];

pub(super) struct Inventor {
    pub chance: Rng,
    tokens: Vec<Vec<u32>>,
    ints: Vec<i128>,
    floats: Vec<f64>,
    known_tokens: HashSet<Vec<u32>>,
    known_numbers: HashSet<(i128, u64)>,
}

impl Inventor {
    pub fn new() -> Self {
        let (known_tokens, known_numbers) = Default::default();
        let (tokens, ints, floats) = Default::default();
        Self { chance: Rng::with_seed(1), tokens, ints, floats, known_tokens, known_numbers }
    }

    /// Remembers the constant in a hint, if it shows one. `is_input` tells a text that came from the input.
    pub fn learn(&mut self, hint: &Hint, is_input: impl Fn(&[u32]) -> bool) {
        let has_room = self.known_numbers.len() < MOST_KNOWN;
        match hint {
            Hint::Ints(a, b) if a == b && has_room && self.known_numbers.insert((*a, 0)) => self.ints.push(*a),
            Hint::Floats(a, b) if a == b && has_room && self.known_numbers.insert((0, a.to_bits())) => {
                self.floats.push(*a)
            }
            Hint::Token(text) => self.add_token(text),
            Hint::Texts(_, wanted) if !is_input(wanted) => self.add_token(wanted),
            _ => {}
        }
    }

    fn add_token(&mut self, text: &[u32]) {
        let fits = (1..=LONGEST_TOKEN).contains(&text.len()) && self.tokens.len() < MOST_KNOWN;
        if fits && self.known_tokens.insert(text.to_vec()) {
            self.tokens.push(text.to_vec());
        }
    }

    pub fn pick<'t, T>(&mut self, items: &'t [T]) -> Option<&'t T> {
        self.chance.choice(items)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.chance.u32(..count) == 0
    }

    pub fn int(&mut self, low: i128, high: i128) -> i128 {
        let chance = &mut self.chance;
        if high - low < 64 {
            // Such a range is a size or a choice, and small sizes run faster.
            return chance.i128(low..=high).min(if chance.bool() { chance.i128(low..=high) } else { high });
        }
        let bits = high.max(-low).ilog2() + 1;
        let value = match chance.u8(..16) {
            0..6 => chance.i128(-2..=12),
            6 | 7 => chance.i128(-100..=400),
            8..11 if !self.ints.is_empty() => {
                self.ints[chance.usize(..self.ints.len())].clamp(-HUGE, HUGE) + chance.i128(-1..=1)
            }
            11 => (1 << chance.u32(..bits)) + chance.i128(-1..=1),
            12 => 10_i128.pow(chance.u32(..=bits * 3 / 10)) + chance.i128(-1..=1),
            13 => [low, low + 1, high - 1, high][chance.usize(..4)],
            _ => chance.i128(0..HUGE) >> (125 - chance.u32(1..=bits.min(125))),
        };
        let value = if chance.u8(..8) == 0 { -value } else { value };
        if (low..=high).contains(&value) { value } else { chance.i128(low..=high) }
    }

    pub fn float(&mut self) -> f64 {
        let number = match self.chance.u8(..10) {
            0..3 => smt::FAMILIAR_FLOATS[self.chance.usize(..smt::FAMILIAR_FLOATS.len())],
            3 => ODD_FLOATS[self.chance.usize(..ODD_FLOATS.len())],
            4 if !self.floats.is_empty() => self.floats[self.chance.usize(..self.floats.len())],
            5 => self.int(-(1 << 70), 1 << 70) as f64,
            6 | 7 => self.int(-100_000, 100_000) as f64 / 10_f64.powi(self.chance.i32(1..=4)),
            8 => (self.chance.f64() * 10.0) * 10_f64.powi(self.chance.i32(-30..=30)),
            _ => f64::from_bits(self.chance.u64(..)),
        };
        if self.one_in(8) { -number } else { number }
    }

    pub fn point(&mut self) -> u32 {
        match self.chance.u8(..16) {
            0..3 => self.chance.lowercase().into(),
            3 => self.chance.uppercase().into(),
            4..7 => self.chance.digit(10).into(),
            7..10 => PUNCTUATION
                [self.chance.usize(..PUNCTUATION.len()).min(self.chance.usize(..PUNCTUATION.len() * 2))]
            .into(),
            10..13 => {
                let token = self.token();
                token[self.chance.usize(..token.len())]
            }
            13 | 14 => ODD_POINTS[self.chance.usize(..ODD_POINTS.len())],
            _ => {
                let end = [0x80, 0x100, 0x3000, 0x11_0000][self.chance.usize(..4)];
                self.chance.u32(..end)
            }
        }
    }

    /// Never empty. Of two that the code knows, it is the shorter, since separators matter most.
    pub fn token(&mut self) -> Vec<u32> {
        if self.tokens.is_empty() || self.one_in(8) {
            return self.odd_text(ODD_TEXTS.len());
        }
        let [a, b] = [(); 2].map(|()| &self.tokens[self.chance.usize(..self.tokens.len())]);
        if a.len() <= b.len() { a } else { b }.clone()
    }

    /// One of the first `count`.
    fn odd_text(&mut self, count: usize) -> Vec<u32> {
        ODD_TEXTS[self.chance.usize(..count)].chars().map(u32::from).collect()
    }

    /// A whole word, such as an option or its value. The first that were learnt are those of the user's own code.
    pub fn word(&mut self) -> Vec<u32> {
        if self.tokens.is_empty() || self.one_in(3) {
            let count = self.chance.usize(1..=ODD_TEXTS.len());
            return self.odd_text(count);
        }
        let among = (4 << self.chance.u32(..6)).min(self.tokens.len());
        self.tokens[self.chance.usize(..among)].clone()
    }

    pub fn text(&mut self) -> Vec<u32> {
        if self.one_in(4) {
            return self.word();
        }
        let mut text = Vec::new();
        for _ in 0..self.chance.usize(..5) {
            if self.one_in(3) { text.extend(self.token()) } else { text.push(self.point()) }
        }
        text
    }
}
