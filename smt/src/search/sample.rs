//! Chooses inputs that are likely to reach deep into a program.
//!
//! Uniform values almost never pass a precondition or collide with each other. So each input follows one recipe, such
//! as "small numbers" or "the constants that this variable is compared with", and often repeats a few values.

use fastrand::Rng;
use hashbrown::HashMap;
use irep::{Tape, Term, TermId, Terms};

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
    /// By variable: an index into `kin`.
    kind: Vec<usize>,
    /// The positions of variables that may well be equal: booleans, small integers, others, characters and floats.
    kin: [Vec<usize>; 5],
}

impl Sampler {
    pub fn new(terms: &Terms, condition: TermId, variables: &[TermId]) -> Self {
        let positions: HashMap<TermId, usize> = variables.iter().copied().zip(0..).collect();
        let mut compared: Vec<Constants> = variables.iter().map(|_| Constants::default()).collect();
        let (mut constants, mut characters, mut tables) = (Constants::default(), vec![0x61], Vec::new());
        for term in terms.slice(&[condition]) {
            constants.add(terms, term);
            match *terms.get(term) {
                Term::Eq(a, b) | Term::Le(a, b) | Term::FloatCompare(_, a, b) => {
                    for (variable, constant) in [(a, b), (b, a)] {
                        if terms.sort(variable) == irep::Sort::Int && terms.interval(variable).high_i64() >= 0x7f {
                            characters.extend(
                                terms.as_i64(constant).filter(|code| (0..0x10_ffff).contains(code)).map(i128::from),
                            );
                        }
                        if let Some(&position) = positions.get(&variable) {
                            compared[position].add(terms, constant);
                        }
                    }
                }
                Term::Member(table, _) | Term::Lookup(table, _) if !tables.contains(&table) => {
                    tables.push(table);
                    let ranges = terms.get_table(table).ranges.iter().take(2);
                    characters.extend(ranges.flat_map(|range| [i128::from(range.0), i128::from(range.1)]));
                }
                _ => {}
            }
        }
        characters.sort_unstable();
        characters.dedup();
        let domains: Vec<Domain> = variables.iter().map(|&variable| Domain::of(terms, variable)).collect();
        let kind: Vec<usize> = domains.iter().map(|&domain| kind_of(domain)).collect();
        let kin = std::array::from_fn(|wanted| (0..kind.len()).filter(|&position| kind[position] == wanted).collect());
        Self { rng: Rng::with_seed(1), domains, compared, constants, characters, kind, kin }
    }

    /// Makes a new input, with a value for each of the variables given to [`Self::new`]. A float is stored as its bits.
    pub fn generate(&mut self, input: &mut Vec<i128>) {
        let usual = RECIPES[self.rng.usize(..RECIPES.len())];
        // Out of 16.
        let repetition = [0, 0, 4, 8, 14][self.rng.usize(..5)];
        let (deviation, truth) = (self.rng.u8(..2) * 2, [2, 8, 8, 14][self.rng.usize(..4)]);
        input.clear();
        for position in 0..self.domains.len() {
            let dice = self.rng.u8(..);
            let earlier = self.kin[self.kind[position]].partition_point(|&other| other < position);
            let value = match self.domains[position] {
                Domain::Bool => i128::from(dice & 15 < truth),
                domain if dice & 15 < repetition && earlier > 0 && !is_small(domain) => {
                    input[self.kin[self.kind[position]][self.rng.usize(..earlier)]]
                }
                _ if dice >> 4 < deviation || matches!(usual, Recipe::Mixed) => self.any_value(position),
                _ => self.value(usual, position),
            };
            input.push(self.fit(position, value));
        }
    }

    /// Changes an input in a few places.
    pub fn mutate(&mut self, input: &mut [i128]) {
        for _ in 0..[1, 1, 1, 2, 2, 3, 5, 8][self.rng.usize(..8)].min(input.len()) {
            let position = self.rng.usize(..input.len());
            let kin = &self.kin[self.kind[position]];
            let other = kin[self.rng.usize(..kin.len())];
            let value = match (self.rng.u8(..10), self.domains[position]) {
                (_, Domain::Bool) => 1 - input[position],
                (0 | 1, _) => input[other],
                (2, _) => {
                    let swapped = input[other];
                    input[other] = self.fit(other, input[position]);
                    swapped
                }
                (3 | 4, Domain::Int { .. }) => input[other] + self.step(),
                (5, Domain::Int { .. }) => input[position] + self.step(),
                (3, Domain::Float) => bits_of(self.nudge_float(f64::from_bits(input[other] as u64))),
                (4, Domain::Float) => bits_of(-f64::from_bits(input[other] as u64)),
                (3..=7, Domain::Character { .. }) => self.value(Recipe::Constant, position),
                _ => self.any_value(position),
            };
            input[position] = self.fit(position, value);
        }
    }

    /// Writes an input to a lane of a tape over the same variables.
    pub fn write(&self, input: &[i128], tape: &mut Tape, lane: usize) {
        super::write(tape, &self.domains, input, lane);
    }

    fn fit(&self, position: usize, value: i128) -> i128 {
        match self.domains[position] {
            Domain::Int { low, high } => wrap(value, low, high),
            Domain::Character { high } => wrap(value, 0, high),
            Domain::Bool | Domain::Float => value,
        }
    }

    /// A distance that may matter to the condition.
    fn step(&mut self) -> i128 {
        let constant = pick(&mut self.rng, &self.constants.ints).unwrap_or(1);
        let size = match self.rng.u8(..6) {
            0 | 1 => 1,
            2 => self.below(16),
            3 => constant,
            4 => {
                constant.clamp(-1 << 30, 1 << 30)
                    * pick(&mut self.rng, &self.constants.ints).unwrap_or(1).clamp(-1 << 30, 1 << 30)
            }
            _ => 1 << self.rng.u32(..32),
        };
        if self.rng.bool() { size } else { -size }
    }

    fn any_value(&mut self, position: usize) -> i128 {
        let recipe = self.any_recipe();
        self.value(recipe, position)
    }

    fn value(&mut self, recipe: Recipe, position: usize) -> i128 {
        match self.domains[position] {
            Domain::Bool => self.below(2),
            domain @ Domain::Int { low, high } if is_small(domain) => low + self.below(high - low + 1),
            Domain::Int { low, high } => self.integer(recipe, position, low, high),
            Domain::Character { high } => self.character(recipe, position, high),
            Domain::Float => bits_of(self.float(recipe, position)),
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

fn is_small(domain: Domain) -> bool {
    matches!(domain, Domain::Int { low, high } if high - low < SMALL_DOMAIN)
}

fn kind_of(domain: Domain) -> usize {
    match domain {
        Domain::Bool => 0,
        Domain::Int { .. } if is_small(domain) => 1,
        Domain::Int { .. } => 2,
        Domain::Character { .. } => 3,
        Domain::Float => 4,
    }
}

fn bits_of(value: f64) -> i128 {
    value.to_bits().into()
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
