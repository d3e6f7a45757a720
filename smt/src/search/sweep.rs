//! Feeds every input to a circuit, a thousand at a time.
//!
//! Setting bits lane by lane would cost more than running most circuits. So a few inner variables repeat one fixed
//! pattern across the lanes, and the others change only between its repetitions.

use std::ops::Range;

use irep::TermId;

use super::odometer::{Odometer, Symmetry};
use crate::circuit::{Circuit, LANES, Lanes, Plane, Status};
use crate::plainness::Domain;

/// The longest pattern. Lanes after its last whole repetition are wasted.
const MAX_PATTERN: u64 = LANES as u64 / 4;
/// The effort of running one gate in every lane, and of one turn of an odometer.
const GATE_COST: u64 = 4;
const TURN_COST: u64 = 16;

/// Some of the variables, and the inputs that they have yet to take.
struct Group {
    /// Among all the variables.
    positions: Vec<usize>,
    odometer: Odometer,
}

impl Group {
    fn new(variables: &[TermId], domains: &[Domain], symmetries: &[Symmetry], positions: Vec<usize>) -> Option<Self> {
        let (variables, domains): (Vec<_>, Vec<_>) = positions.iter().map(|&at| (variables[at], domains[at])).unzip();
        Some(Self { positions, odometer: Odometer::new(&variables, &domains, symmetries)? })
    }

    /// Gives each input `stride` lanes. `advance` moves on to the next, and tells the first variable that changed.
    fn fill(
        &mut self,
        planes: &mut [Plane],
        bits: &[Range<usize>],
        stride: usize,
        advance: fn(&mut Odometer) -> usize,
    ) {
        let own = || self.positions.iter().flat_map(|&position| bits[position].clone());
        own().for_each(|bit| planes[bit] = Plane::default());
        let (mut written, mut first_changed) = (vec![0; self.positions.len()], 0);
        for lane in (0..LANES / stride).map(|turn| turn * stride) {
            for index in first_changed..written.len() {
                let (value, planes) = (self.odometer.values[index], &mut planes[bits[self.positions[index]].clone()]);
                let mut changes = std::mem::replace(&mut written[index], value) ^ value;
                while let Some(plane) = planes.get_mut(changes.trailing_zeros() as usize) {
                    plane.flip(lane);
                    changes &= changes.wrapping_sub(1);
                }
            }
            first_changed = advance(&mut self.odometer);
        }
        own().for_each(|bit| planes[bit].accumulate());
    }
}

/// All the inputs of a condition, laid out for a [`Sweep`].
pub(crate) struct Schedule {
    inner: Group,
    outer: Group,
    pattern: usize,
}

impl Schedule {
    /// `None` when there are too many inputs to count.
    pub fn new(variables: &[TermId], domains: &[Domain], symmetries: &[Symmetry]) -> Option<Self> {
        let mut pattern = 1;
        let (mut inner, mut outer): (Vec<usize>, Vec<usize>) = (0..variables.len()).rev().partition(|&position| {
            let is_free = symmetries.iter().all(|symmetry| !symmetry.variables.contains(&variables[position]));
            let size = domains[position].size().filter(|&size| is_free && size <= MAX_PATTERN / pattern);
            size.inspect(|size| pattern *= size).is_some()
        });
        inner.reverse();
        outer.reverse();
        let [inner, outer] = [inner, outer].map(|positions| Group::new(variables, domains, symmetries, positions));
        Some(Self { inner: inner?, outer: outer?, pattern: pattern as usize })
    }

    fn turns_per_run(&self) -> u64 {
        (LANES / self.pattern) as u64
    }

    fn run_effort(&self, gates: u64) -> u64 {
        gates * GATE_COST + (self.turns_per_run() + self.outer.positions.len() as u64 * 4) * TURN_COST
    }

    /// Of trying every input on a circuit of this size.
    pub fn effort(&self, gates: u64) -> u64 {
        self.outer.odometer.remaining.div_ceil(self.turns_per_run()).saturating_mul(self.run_effort(gates))
    }
}

pub(crate) struct Sweep {
    schedule: Schedule,
    lanes: Lanes,
    /// Of each variable, among the circuit's input bits.
    bits: Vec<Range<usize>>,
    run_effort: u64,
}

impl Sweep {
    /// The circuit's inputs are the schedule's variables.
    pub fn new(circuit: &Circuit, mut schedule: Schedule) -> Self {
        let (mut lanes, bits) = (Lanes::new(circuit), circuit.input_bits());
        schedule.inner.fill(lanes.inputs(), &bits, 1, Odometer::advance_round);
        Self { run_effort: schedule.run_effort(circuit.size() as u64), schedule, lanes, bits }
    }

    pub fn run(&mut self, effort: u64) -> Status {
        let Schedule { outer, pattern, .. } = &mut self.schedule;
        for _ in 0..effort.div_ceil(self.run_effort) {
            outer.fill(self.lanes.inputs(), &self.bits, *pattern, Odometer::advance);
            if let Some(lane) = self.lanes.run() {
                return Status::Holds(self.lanes.inputs().iter().map(|plane| plane.get(lane)).collect());
            }
            if outer.odometer.is_finished {
                return Status::Never;
            }
        }
        Status::Unfinished
    }
}
