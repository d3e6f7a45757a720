//! Lists every input in order, from the plainest, leaving out those that only rename another's values.

use irep::TermId;

use crate::plainness::Domain;

/// Variables from zero up whose values past the first `constants` are interchangeable. It is enough to try the inputs
/// in which each new value is the least unused one: ten variables then have 115,975 inputs.
#[derive(Clone)]
pub(crate) struct Symmetry {
    pub variables: Vec<TermId>,
    pub constants: u64,
}

struct Wheel {
    domain: Domain,
    size: u64,
    digit: u64,
    /// The previous wheel of its symmetry, and the symmetry's count of constants.
    symmetry: Option<(Option<usize>, u64)>,
    /// How many values of its symmetry are constants or used by earlier wheels.
    used: u64,
}

pub(super) struct Odometer {
    wheels: Vec<Wheel>,
    /// The current input.
    pub values: Vec<i128>,
    /// How many are left, the current one included. It may be an overestimate.
    pub remaining: u64,
    pub is_finished: bool,
}

impl Odometer {
    /// `None` when there are too many inputs to count.
    pub fn new(variables: &[TermId], domains: &[Domain], symmetries: &[Symmetry]) -> Option<Self> {
        let wheel = |&domain: &Domain| Some(Wheel { domain, size: domain.size()?, digit: 0, symmetry: None, used: 0 });
        let mut wheels: Vec<Wheel> = domains.iter().map(wheel).collect::<Option<_>>()?;
        let mut remaining = 1_u64;
        for Symmetry { variables: members, constants } in symmetries {
            let positions: Vec<usize> =
                members.iter().filter_map(|member| variables.binary_search(member).ok()).collect();
            for (index, &position) in positions.iter().enumerate() {
                wheels[position].symmetry = Some((index.checked_sub(1).map(|before| positions[before]), *constants));
            }
            remaining = remaining.checked_mul(partitions(positions.len(), *constants)?)?;
        }
        let mut free = wheels.iter().filter(|wheel| wheel.symmetry.is_none());
        remaining = free.try_fold(remaining, |product, wheel| product.checked_mul(wheel.size))?;
        let mut odometer = Self { values: vec![0; wheels.len()], wheels, remaining, is_finished: false };
        odometer.reset_from(0);
        Some(odometer)
    }

    /// After the last input it stays there, and is finished. Gives the first position that has changed.
    pub fn advance(&mut self) -> usize {
        self.remaining = self.remaining.saturating_sub(1);
        let can_turn =
            |wheel: &Wheel| wheel.digit + 1 < wheel.size && (wheel.symmetry.is_none() || wheel.digit < wheel.used);
        let Some(position) = self.wheels.iter().rposition(can_turn) else {
            self.is_finished = true;
            return self.wheels.len();
        };
        let wheel = &mut self.wheels[position];
        wheel.digit += 1;
        self.values[position] = wheel.domain.nth(wheel.digit.into());
        self.reset_from(position + 1);
        position
    }

    /// Like [`Self::advance`], but the first input follows the last.
    pub fn advance_round(&mut self) -> usize {
        let position = self.advance();
        if !std::mem::take(&mut self.is_finished) {
            return position;
        }
        self.reset_from(0);
        0
    }

    fn reset_from(&mut self, first: usize) {
        for position in first..self.wheels.len() {
            let used = match self.wheels[position].symmetry {
                Some((Some(before), _)) => self.wheels[before].used.max(self.wheels[before].digit + 1),
                Some((None, constants)) => constants,
                None => 0,
            };
            let wheel = &mut self.wheels[position];
            (wheel.digit, wheel.used) = (0, used);
            self.values[position] = wheel.domain.nth(0);
        }
    }
}

/// The ways to give `variables` values, each a constant, an earlier value or the next new one.
fn partitions(variables: usize, constants: u64) -> Option<u64> {
    // By how many new values have been used.
    let mut ways = vec![1_u64];
    for placed in 1..=variables {
        ways.resize(placed + 1, 0);
        for used in (0..ways.len()).rev() {
            let introduced = used.checked_sub(1).map_or(0, |fewer| ways[fewer]);
            ways[used] = ways[used].checked_mul(constants + used as u64)?.checked_add(introduced)?;
        }
    }
    ways.into_iter().try_fold(0_u64, u64::checked_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symmetry_gives_each_partition_once() {
        for (constants, expected) in [(0, 52), (1, 203)] {
            let variables: Vec<TermId> = (2..7).map(TermId::from_index).collect();
            let symmetry = Symmetry { variables: variables.clone(), constants };
            let mut odometer = Odometer::new(&variables, &[Domain::Int { low: 0, high: 9 }; 5], &[symmetry]).unwrap();
            assert_eq!(odometer.remaining, expected);
            let mut seen = std::collections::BTreeSet::new();
            while !odometer.is_finished {
                assert!(seen.insert(odometer.values.clone()));
                odometer.advance();
            }
            assert_eq!(seen.len() as u64, expected);
        }
    }
}
