//! Chooses inputs that are likely to reach deep into a program.
//!
//! Uniform values almost never pass a precondition or collide with each other. So each input follows one recipe, such
//! as "small numbers" or "the constants that this variable is compared with", and often repeats a few values.

use fastrand::Rng;
use hashbrown::HashMap;
use irep::{Tape, Term, TermId, Terms};

use super::set_discrete;
use crate::plainness::{Domain, FAMILIAR_FLOATS, saturate};

/// A domain this small is probably a length or a choice, and every value matters.
const SMALL_DOMAIN: i128 = 32;
/// Characters that surprise: case maps that change length, digits and spaces outside ASCII, a surrogate.
const ODD_CHARACTERS: [i128; 14] =
    [0x0a, 0x09, 0x00, 0x1c, 0x85, 0xa0, 0xb2, 0xdf, 0xe9, 0x130, 0x3a3, 0x660, 0xd800, 0x1f600];
const ODD_FLOATS: [f64; 8] = [f64::MAX, f64::MIN_POSITIVE, 5e-324, 9007199254740992.0, 1e16, 1e-17, 1e155, 0.3];

#[derive(Clone, Copy)]
enum Recipe {
    /// Within `0..=limit`.
    Small(i128),
    SmallSigned(i128),
    /// A constant that the variable is compared with.
    Compared,
    /// Between two of those.
    Between,
    /// Any constant of the condition.
    Constant,
    /// A bound, a power of two, or an odd character or float.
    Extreme,
    Uniform,
    /// A new choice for each value.
    Mixed,
}

const RECIPES: [Recipe; 14] = [
    Recipe::Small(2),
    Recipe::Small(5),
    Recipe::Small(12),
    Recipe::Small(100),
    Recipe::SmallSigned(2),
    Recipe::SmallSigned(10),
    Recipe::Compared,
    Recipe::Between,
    Recipe::Between,
    Recipe::Constant,
    Recipe::Extreme,
    Recipe::Uniform,
    Recipe::Mixed,
    Recipe::Mixed,
];

#[derive(Default)]
struct Constants {
    ints: Vec<i128>,
    floats: Vec<f64>,
}

impl Constants {
    fn add(&mut self, terms: &Terms, term: TermId) {
        self.ints.extend(terms.as_int(term).as_ref().map(saturate));
        self.floats.extend(terms.as_float(term).filter(|value| value.is_finite()));
    }
}

pub(crate) struct Sampler {
    rng: Rng,
    domains: Vec<Domain>,
    /// By variable.
    compared: Vec<Constants>,
    constants: Constants,
    /// Constants that look like text, and members of the tables that the condition consults.
    characters: Vec<i128>,
    /// The values chosen so far for this input.
    earlier: Constants,
    earlier_characters: Vec<i128>,
}

impl Sampler {
    pub fn new(terms: &Terms, condition: TermId, variables: &[TermId]) -> Self {
        let positions: HashMap<TermId, usize> = variables.iter().copied().zip(0..).collect();
        let mut compared: Vec<Constants> = variables.iter().map(|_| Constants::default()).collect();
        let (mut constants, mut characters, mut tables) = (Constants::default(), vec![0x61, 0x30, 0x41], Vec::new());
        for term in terms.slice(&[condition]) {
            constants.add(terms, term);
            match *terms.get(term) {
                Term::Eq(a, b) | Term::Le(a, b) | Term::FloatCompare(_, a, b) => {
                    for (variable, constant) in [(a, b), (b, a)] {
                        if let Some(&position) = positions.get(&variable) {
                            compared[position].add(terms, constant);
                        }
                    }
                }
                Term::Int(code @ 0x20..0x7f) => characters.push(code.into()),
                Term::Member(table, _) | Term::Lookup(table, _) if !tables.contains(&table) => {
                    tables.push(table);
                    let ranges = terms.get_table(table).ranges.iter().take(2);
                    characters.extend(ranges.flat_map(|range| [i128::from(range.0), i128::from(range.1)]));
                }
                _ => {}
            }
        }
        Self {
            rng: Rng::with_seed(1),
            domains: variables.iter().map(|&variable| Domain::of(terms, variable)).collect(),
            compared,
            constants,
            characters,
            earlier: Constants::default(),
            earlier_characters: Vec::new(),
        }
    }

    /// Writes one input to a lane of the tape, whose variables are those given to [`Self::new`].
    pub fn fill(&mut self, tape: &mut Tape, lane: usize) {
        let recipe = RECIPES[self.rng.usize(..RECIPES.len())];
        // Out of 16.
        let repetition = [0, 0, 4, 8, 14][self.rng.usize(..5)];
        let (deviation, truth) = (self.rng.u8(..2) * 2, [2, 8, 8, 14][self.rng.usize(..4)]);
        self.earlier.ints.clear();
        self.earlier.floats.clear();
        self.earlier_characters.clear();
        for position in 0..self.domains.len() {
            let (domain, dice) = (self.domains[position], self.rng.u8(..));
            let repeats = dice & 15 < repetition;
            let recipe = match recipe {
                _ if dice >> 4 < deviation => self.any_recipe(),
                Recipe::Mixed => self.any_recipe(),
                _ => recipe,
            };
            let value = match domain {
                Domain::Bool => i128::from(dice & 15 < truth),
                Domain::Int { low, high } if high - low < SMALL_DOMAIN => low + self.below(high - low + 1),
                Domain::Int { low, high } => {
                    let repeated = repeats.then(|| pick(&mut self.rng, &self.earlier.ints)).flatten();
                    let value = repeated.unwrap_or_else(|| self.integer(recipe, position, low, high));
                    self.earlier.ints.push(value);
                    wrap(value, low, high)
                }
                Domain::Character { high } => {
                    let repeated = repeats.then(|| pick(&mut self.rng, &self.earlier_characters)).flatten();
                    let value = repeated.unwrap_or_else(|| self.character(recipe, position, high));
                    self.earlier_characters.push(value);
                    wrap(value, 0, high)
                }
                Domain::Float => {
                    let repeated = repeats.then(|| pick(&mut self.rng, &self.earlier.floats)).flatten();
                    let value = repeated.unwrap_or_else(|| self.float(recipe, position));
                    self.earlier.floats.push(value);
                    tape.set_float(position, lane, value);
                    continue;
                }
            };
            set_discrete(tape, domain, position, lane, value);
        }
    }

    fn any_recipe(&mut self) -> Recipe {
        RECIPES[self.rng.usize(..RECIPES.len() - 2)]
    }

    fn below(&mut self, count: i128) -> i128 {
        match u64::try_from(count) {
            Ok(count) => self.rng.u64(..count).into(),
            Err(_) => self.rng.i128(0..count),
        }
    }

    /// Half of the time 0, and else 1 or -1.
    fn nudge(&mut self) -> i128 {
        [0, 0, 1, -1][self.rng.usize(..4)]
    }

    fn compared_integer(&mut self, position: usize) -> Option<i128> {
        pick(&mut self.rng, &self.compared[position].ints)
    }

    /// A value between two constants that the variable is compared with. `x >= 1` is stored as `not x <= 0`.
    fn between_compared(&mut self, position: usize) -> Option<i128> {
        let known = &self.compared[position].ints;
        let first = self.rng.usize(..known.len().max(1));
        let (a, b) = (*known.get(first)?, known[(first + 1) % known.len()]);
        let (low, high) = (a.min(b), a.max(b));
        Some(if low == high { low + self.below(21) - 10 } else { low + self.below(high - low + 1) })
    }

    fn integer(&mut self, recipe: Recipe, position: usize, low: i128, high: i128) -> i128 {
        let value = match recipe {
            Recipe::Small(limit) if low > 0 => Some(low + self.below(limit + 1)),
            Recipe::Small(limit) => Some(self.below(limit + 1)),
            Recipe::SmallSigned(limit) => Some(self.below(2 * limit + 1) - limit),
            Recipe::Compared => self.compared_integer(position).map(|value| value + self.nudge()),
            Recipe::Between => self.between_compared(position),
            Recipe::Constant => pick(&mut self.rng, &self.constants.ints).map(|value| {
                let multiple = [1, 1, 1, 1, 2, 3, -1][self.rng.usize(..7)];
                saturate_product(value, multiple) + self.nudge()
            }),
            Recipe::Extreme => Some(match self.rng.u8(..6) {
                0 => low.max(-1 << 70) + self.below(4),
                1 => high.min(1 << 70) - self.below(4),
                2 => (-1 << self.rng.u32(..64)) + self.nudge(),
                _ => (1 << self.rng.u32(..64)) + self.nudge(),
            }),
            Recipe::Uniform | Recipe::Mixed if high - low < 1 << 40 => Some(low + self.below(high - low + 1)),
            Recipe::Uniform | Recipe::Mixed => Some((self.rng.i64(..) >> self.rng.u32(..56)).into()),
        };
        value.unwrap_or_else(|| self.below(8))
    }

    fn character(&mut self, recipe: Recipe, position: usize, high: i128) -> i128 {
        let value = match recipe {
            Recipe::Small(2) => Some(0x61 + self.below(3)),
            Recipe::Small(12) => Some(0x30 + self.below(10)),
            Recipe::Small(100) => Some(0x20 + self.below(0x5f)),
            Recipe::Compared | Recipe::SmallSigned(_) => self.compared_integer(position),
            Recipe::Between => self.between_compared(position),
            Recipe::Extreme => pick(&mut self.rng, &ODD_CHARACTERS),
            Recipe::Uniform => Some(self.below(high + 1) >> self.rng.u32(..13)),
            Recipe::Small(_) | Recipe::Constant | Recipe::Mixed => None,
        };
        value.or_else(|| pick(&mut self.rng, &self.characters)).unwrap_or(0x61)
    }

    fn float(&mut self, recipe: Recipe, position: usize) -> f64 {
        let compared = &self.compared[position].floats;
        let near = if compared.is_empty() { &self.constants.floats } else { compared };
        let sign = if self.rng.u8(..4) == 0 { -1.0 } else { 1.0 };
        let value = match recipe {
            Recipe::Small(limit) => Some(self.rng.i32(0..=limit as i32 * 10) as f64 / 10.0),
            Recipe::SmallSigned(limit) => Some(self.rng.i32(-2 * limit as i32..=2 * limit as i32) as f64 / 2.0),
            Recipe::Compared => pick(&mut self.rng, near).map(|value| self.nudge_float(value)),
            Recipe::Constant => pick(&mut self.rng, &self.constants.floats).map(|value| sign * self.nudge_float(value)),
            Recipe::Between => pick(&mut self.rng, near).zip(pick(&mut self.rng, near)).map(|(a, b)| {
                let fraction = self.rng.f64();
                a * fraction + b * (1.0 - fraction)
            }),
            Recipe::Extreme if self.rng.bool() => pick(&mut self.rng, &ODD_FLOATS).map(|value| sign * value),
            Recipe::Extreme => None,
            Recipe::Uniform | Recipe::Mixed => {
                let reach = [4, 70, 1023][self.rng.usize(..3)];
                Some(sign * self.rng.f64() * 2_f64.powi(self.rng.i32(-reach..=reach)))
            }
        };
        value.unwrap_or_else(|| FAMILIAR_FLOATS[self.rng.usize(..FAMILIAR_FLOATS.len())])
    }

    fn nudge_float(&mut self, value: f64) -> f64 {
        match self.nudge() {
            0 => value,
            1 => value.next_up(),
            _ => value.next_down(),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, values: &[T]) -> Option<T> {
    (!values.is_empty()).then(|| values[rng.usize(..values.len())])
}

fn saturate_product(value: i128, multiple: i128) -> i128 {
    (value * multiple).clamp(-Domain::HUGE, Domain::HUGE)
}

fn wrap(value: i128, low: i128, high: i128) -> i128 {
    if (low..=high).contains(&value) { value } else { low + (value - low).rem_euclid(high - low + 1) }
}
