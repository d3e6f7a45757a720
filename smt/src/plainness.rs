//! Orders the values of a variable from the plainest, as a person reading a counterexample would.
//!
//! Integers go 0, 1, -1, 2, ...; characters go through letters, digits and punctuation before the rest; floats go from
//! a few familiar ones to those with more and more digits.

use irep::{Scalar, TermId, Terms};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

/// Every code point, in runs.
const CHARACTERS: [(u8, u8); 8] =
    [(b'a', b'z'), (b'0', b'9'), (b'A', b'Z'), (b' ', b'/'), (b':', b'@'), (b'[', b'`'), (b'{', b'~'), (0, 0x1f)];
/// From here on, a code point's rank is itself.
const FIRST_ORDINARY: i128 = 0x7f;

pub const FAMILIAR_FLOATS: [f64; 16] = [
    0.0,
    1.0,
    -1.0,
    2.0,
    -2.0,
    0.5,
    -0.5,
    3.0,
    1.5,
    0.1,
    10.0,
    100.0,
    -0.0,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

/// What a variable ranges over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    Bool,
    /// The bounds saturate at [`Domain::HUGE`].
    Int {
        low: i128,
        high: i128,
    },
    Character {
        high: i128,
    },
    Float,
}

impl Domain {
    /// Leaves room to add and negate bounds.
    pub const HUGE: i128 = 1 << 120;

    pub fn of(terms: &Terms, variable: TermId) -> Self {
        match terms.sort(variable) {
            irep::Sort::Bool => Self::Bool,
            irep::Sort::Float => Self::Float,
            irep::Sort::Int => match bounds(terms, variable) {
                (0, high) if high >= FIRST_ORDINARY && terms.is_code_point(variable) => Self::Character { high },
                (low, high) => Self::Int { low, high },
            },
        }
    }

    /// False for an integer that lies wholly past the saturated bounds, whose values cannot be told from them.
    pub fn is_faithful(self) -> bool {
        !matches!(self, Self::Int { low, high } if low == Self::HUGE || high == -Self::HUGE)
    }

    /// How many values there are, if they can be listed.
    pub fn size(self) -> Option<u64> {
        match self {
            Self::Bool => Some(2),
            Self::Int { low, high } if -Self::HUGE < low && high < Self::HUGE => u64::try_from(high - low + 1).ok(),
            Self::Character { high } => u64::try_from(high + 1).ok(),
            Self::Int { .. } | Self::Float => None,
        }
    }

    /// The integer, character or boolean with `index` plainer ones before it.
    pub fn nth(self, index: i128) -> i128 {
        match self {
            Self::Int { low, .. } if low >= 0 => low + index,
            Self::Int { high, .. } if high <= 0 => high - index,
            Self::Int { low, high } => {
                let symmetric = high.min(-low);
                match index - 2 * symmetric {
                    ..=0 if index % 2 == 1 => (index + 1) / 2,
                    ..=0 => -index / 2,
                    past if high > symmetric => symmetric + past,
                    past => -symmetric - past,
                }
            }
            Self::Character { .. } if index < FIRST_ORDINARY => {
                plain_characters().nth(index as usize).expect("the runs cover ASCII").into()
            }
            Self::Bool | Self::Character { .. } | Self::Float => index,
        }
    }

    /// Lower for a plainer value.
    pub fn rank(self, value: &Scalar) -> BigInt {
        match (self, value) {
            (_, Scalar::Bool(truth)) => BigInt::from(*truth),
            (Self::Character { .. }, Scalar::Int(code)) => {
                let position = code.to_u8().and_then(|code| plain_characters().position(|other| other == code));
                position.map_or_else(|| code.clone(), BigInt::from)
            }
            (_, Scalar::Int(number)) => 2 * number.abs() - i32::from(number.is_positive()),
            (_, Scalar::Float(number)) => float_rank(*number).into(),
        }
    }

    /// The condition that `variable` has at most this rank. Of floats it admits only familiar ones.
    pub fn rank_at_most(self, terms: &mut Terms, variable: TermId, rank: &BigInt) -> TermId {
        let count = rank.to_usize().map_or(usize::MAX, |rank| rank.saturating_add(1));
        match self {
            Self::Bool if count == 1 => terms.not(variable),
            Self::Bool => TermId::TRUE,
            Self::Int { .. } => within(terms, variable, &-(rank / 2_i32), &((rank + 1) / 2)),
            Self::Character { .. } if count > FIRST_ORDINARY as usize => within(terms, variable, &BigInt::ZERO, rank),
            Self::Character { .. } => {
                let mut left = count;
                let runs = CHARACTERS.map(|(first, last)| {
                    let taken = left.min(usize::from(last - first) + 1);
                    left -= taken;
                    within(terms, variable, &first.into(), &(BigInt::from(first) + taken - 1))
                });
                terms.any(&runs)
            }
            Self::Float => {
                let familiar = FAMILIAR_FLOATS.iter().take(count);
                let cases: Vec<TermId> =
                    familiar.map(|&value| crate::has_value(terms, variable, &Scalar::Float(value))).collect();
                terms.any(&cases)
            }
        }
    }
}

/// An integer term's bounds, saturated at [`Domain::HUGE`].
pub(crate) fn bounds(terms: &Terms, term: TermId) -> (i128, i128) {
    let interval = terms.interval(term);
    let (low, high) = (interval.low_i64(), interval.high_i64());
    if i64::MIN < low && low < i64::MAX && i64::MIN < high && high < i64::MAX {
        return (low.into(), high.into());
    }
    (interval.low().as_ref().map_or(-Domain::HUGE, saturate), interval.high().as_ref().map_or(Domain::HUGE, saturate))
}

pub(crate) fn saturate(value: &BigInt) -> i128 {
    let beyond = if value.is_negative() { -Domain::HUGE } else { Domain::HUGE };
    value.to_i128().unwrap_or(beyond).clamp(-Domain::HUGE, Domain::HUGE)
}

/// ASCII but its last code, the plainest first.
pub fn plain_characters() -> impl Iterator<Item = u8> {
    CHARACTERS.into_iter().flat_map(|(first, last)| first..=last)
}

fn within(terms: &mut Terms, term: TermId, low: &BigInt, high: &BigInt) -> TermId {
    let (low, high) = (terms.big(low), terms.big(high));
    let (above, below) = (terms.le(low, term), terms.le(term, high));
    terms.and(above, below)
}

/// Lower for a plainer float.
pub fn float_rank(number: f64) -> u128 {
    if let Some(position) =
        FAMILIAR_FLOATS.iter().position(|&familiar| Scalar::Float(familiar) == Scalar::Float(number))
    {
        return position as u128;
    }
    let scientific = format!("{:e}", number.abs());
    let (digits, exponent) = scientific.split_once('e').expect("a finite float prints with an exponent");
    let exponent: i32 = exponent.parse().expect("the exponent is a number");
    let length = digits.len() as u128 + u128::from(exponent.abs() > 4) * 4;
    let distance = u128::from(exponent.unsigned_abs());
    length << 80 | distance << 65 | u128::from(number.abs().to_bits()) << 1 | u128::from(number < 0.0)
}
