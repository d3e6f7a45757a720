//! Makes an input plainer by trying changes to it, many at a time. It is seeded, and asks no solver.

use std::time::Instant;

use irep::{Model, Scalar, Tape, TermId, Terms};
use num_bigint::BigInt;

use crate::plainness::{Domain, FAMILIAR_FLOATS, saturate};
use crate::search::Sampler;

/// The evaluations that one descent may spend.
const EFFORT: usize = 1 << 26;
/// Those spent on looking for other later values that allow a plainer earlier one.
const RESAMPLING_EFFORT: usize = 1 << 17;
const MAX_PASSES: usize = 6;
/// How many of a domain's plainest values are always tried.
const PLAINEST_TRIED: i128 = 24;

/// What changes along with the variable that gets a plainer value.
#[derive(Clone, Copy)]
enum Move {
    Alone,
    /// Later variables that had the same value keep having it.
    WithEquals,
    /// Later integers of its domain move by as much, which keeps their differences.
    WithOffset,
    /// Later variables get random values.
    Resample,
}

/// Improves a model of `condition` until nothing helps. `order` has its variables, the most important first.
pub(super) fn descend(
    terms: &Terms,
    condition: TermId,
    order: &[TermId],
    model: &mut Model,
    deadline: Option<Instant>,
) {
    let tape = Tape::new(terms, &[condition]);
    let mut slots = Vec::new();
    for &variable in order {
        let plainest = terms.plainest(variable);
        match tape.variables().binary_search(&variable) {
            Ok(position) => slots.push(Slot { variable, position, domain: Domain::of(terms, variable), plainest }),
            Err(_) => model.set(variable, plainest),
        }
    }
    let values = slots.iter().map(|slot| model.value(terms, slot.variable)).collect();
    let sampler = Sampler::new(terms, condition, tape.variables());
    let mut descent = Descent { tape, sampler, slots, values, effort: EFFORT, deadline };
    descent.run();
    for (slot, value) in descent.slots.iter().zip(descent.values) {
        model.set(slot.variable, value);
    }
}

/// Invariant: the condition holds on `values`. A step is an index into them and into `slots`.
struct Descent<'a> {
    tape: Tape<'a>,
    sampler: Sampler,
    slots: Vec<Slot>,
    values: Vec<Scalar>,
    /// Counts down.
    effort: usize,
    deadline: Option<Instant>,
}

struct Slot {
    variable: TermId,
    /// Among the tape's variables.
    position: usize,
    domain: Domain,
    plainest: Scalar,
}

impl Descent<'_> {
    fn run(&mut self) {
        for _ in 0..MAX_PASSES {
            let mut improved = false;
            for step in 0..self.slots.len() {
                let moves = [Move::Alone, Move::WithEquals, Move::WithOffset, Move::Resample];
                while self.values[step] != self.slots[step].plainest && self.has_time() {
                    let candidates = candidates(&self.slots[step], &self.values[step]);
                    if !moves.into_iter().any(|how| self.improve(step, &candidates, how)) {
                        break;
                    }
                    improved = true;
                }
            }
            if !improved {
                break;
            }
        }
    }

    fn has_time(&self) -> bool {
        self.effort > 0 && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn batch_effort(&self) -> usize {
        (self.tape.len() + 8 * self.slots.len()) * Tape::LANES
    }

    /// Gives one variable the first of the candidates that works.
    fn improve(&mut self, step: usize, candidates: &[Scalar], how: Move) -> bool {
        let followers = self.followers(step, how);
        if candidates.is_empty() || (followers.is_empty() && !matches!(how, Move::Alone)) {
            return false;
        }
        let tries = match how {
            Move::Resample => RESAMPLING_EFFORT.div_ceil(self.batch_effort()) * Tape::LANES,
            _ => candidates.len(),
        };
        for first in (0..tries).step_by(Tape::LANES) {
            let lanes = Tape::LANES.min(tries - first);
            for lane in 0..lanes {
                let candidate = &candidates[(first + lane) % candidates.len()];
                self.write(lane, step, candidate, &followers, how);
            }
            self.tape.run();
            self.effort = self.effort.saturating_sub(self.batch_effort());
            let holding = self.tape.holds(0) & (u64::MAX >> (Tape::LANES - lanes));
            if holding != 0 {
                let lane = holding.trailing_zeros() as usize;
                self.values = self.slots.iter().map(|slot| self.tape.input(slot.position, lane)).collect();
                return true;
            }
        }
        false
    }

    /// The later steps that a move changes too.
    fn followers(&self, step: usize, how: Move) -> Vec<usize> {
        let (domain, value) = (self.slots[step].domain, &self.values[step]);
        let follows = |&later: &usize| match how {
            Move::Alone => false,
            Move::WithEquals => self.slots[later].domain == domain && &self.values[later] == value,
            Move::WithOffset => self.slots[later].domain == domain && matches!(domain, Domain::Int { .. }),
            Move::Resample => self.slots.iter().all(|slot| slot.domain.is_faithful()),
        };
        (step + 1..self.slots.len()).filter(follows).collect()
    }

    fn write(&mut self, lane: usize, step: usize, candidate: &Scalar, followers: &[usize], how: Move) {
        let kept = if matches!(how, Move::Resample) {
            let mut random = Vec::new();
            self.sampler.generate(&mut random);
            self.sampler.write(&random, &mut self.tape, lane);
            step
        } else {
            self.slots.len()
        };
        for (slot, value) in self.slots.iter().zip(&self.values).take(kept) {
            self.tape.set(slot.position, lane, value);
        }
        self.tape.set(self.slots[step].position, lane, candidate);
        for &later in followers {
            let Slot { position, domain, .. } = self.slots[later];
            match (how, domain, [&self.values[later], &self.values[step], candidate]) {
                (Move::WithEquals, ..) => self.tape.set(position, lane, candidate),
                (
                    Move::WithOffset,
                    Domain::Int { low, high },
                    [Scalar::Int(own), Scalar::Int(from), Scalar::Int(to)],
                ) => {
                    self.tape.set_int(position, lane, saturate(&(own - from + to)).clamp(low, high));
                }
                _ => {}
            }
        }
    }
}

/// Values that are plainer than `current`, from the plainest.
fn candidates(slot: &Slot, current: &Scalar) -> Vec<Scalar> {
    let domain = slot.domain;
    let mut candidates = match (domain, current) {
        _ if !domain.is_faithful() => vec![slot.plainest.clone()],
        (Domain::Int { low, high }, Scalar::Int(value)) => integer_candidates(domain, saturate(value), low, high),
        (Domain::Character { high }, Scalar::Int(value)) => {
            let mut candidates = integer_candidates(domain, saturate(value), 0, high);
            candidates.extend((0..=high.min(0xff)).map(|code| Scalar::Int(code.into())));
            candidates
        }
        (_, Scalar::Float(value)) => float_candidates(*value),
        _ => vec![slot.plainest.clone()],
    };
    let limit = domain.rank(current);
    candidates.retain(|candidate| domain.rank(candidate) < limit);
    candidates.sort_by_cached_key(|candidate| domain.rank(candidate));
    candidates.dedup();
    candidates
}

fn integer_candidates(domain: Domain, value: i128, low: i128, high: i128) -> Vec<Scalar> {
    let plainest = (0..PLAINEST_TRIED.min(high - low + 1)).map(|index| domain.nth(index));
    let bits = 128 - value.unsigned_abs().leading_zeros();
    // Powers of two find thresholds and clear bits; the fractions bisect.
    let steps = (0..bits).flat_map(|bit| {
        let power = value.signum() << bit;
        [power, power + value.signum(), value - power, value - (value >> bit)]
    });
    let round = (1..bits / 3).flat_map(|digits| {
        let unit = 10_i128.saturating_pow(digits);
        [value % unit, value - value % unit, value / unit]
    });
    let all = plainest.chain(steps).chain(round).chain([-value]);
    all.filter(|candidate| (low..=high).contains(candidate))
        .map(|candidate| Scalar::Int(BigInt::from(candidate)))
        .collect()
}

fn float_candidates(value: f64) -> Vec<Scalar> {
    let mut candidates = FAMILIAR_FLOATS.to_vec();
    if value.is_finite() && value != 0.0 {
        let exponent = value.abs().log10().floor() as i32;
        let decimal = |text: String| text.parse::<f64>().expect("it was printed as a float").copysign(value);
        for digits in 0..17 {
            let unit = decimal(format!("1e{}", exponent - digits));
            candidates.extend(
                [value, value - unit, value + unit].map(|near| decimal(format!("{near:.*e}", digits as usize))),
            );
        }
        let toward_one = (0..10).map(|halving| exponent - exponent / (1 << halving));
        candidates.extend(toward_one.chain([exponent + 1]).map(|exponent| decimal(format!("1e{exponent}"))));
        candidates.extend((1..10).flat_map(|digit| [f64::from(digit), f64::from(digit) / 10.0]));
        candidates.push(-value);
    }
    candidates.into_iter().map(Scalar::Float).collect()
}
