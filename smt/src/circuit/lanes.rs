//! Runs a circuit on many inputs at once, with one bit of a vector for each.

use super::Circuit;

const WORDS: usize = 16;
/// The number of inputs in one run.
pub(crate) const LANES: usize = WORDS * 64;

/// One signal in every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Plane([u64; WORDS]);

impl Plane {
    pub fn flip(&mut self, lane: usize) {
        self.0[lane / 64] ^= 1 << (lane % 64);
    }

    pub fn get(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Turns the lanes at which a signal changes into its values. It is false before the first lane.
    pub fn accumulate(&mut self) {
        let mut before = 0_u64;
        for word in &mut self.0 {
            *word = [1, 2, 4, 8, 16, 32].into_iter().fold(*word, |bits, shift| bits ^ bits << shift) ^ before;
            before = (*word >> 63).wrapping_neg();
        }
    }
}

/// A gate, on positions in `Lanes::planes`.
struct Step {
    result: u32,
    guard: u32,
    yes: u32,
    no: u32,
    /// All ones when `no` is negated.
    negation: u64,
}

pub(crate) struct Lanes {
    steps: Vec<Step>,
    /// The constant and the inputs, and then planes that gates take turns in, so that they stay in the cache.
    planes: Vec<Plane>,
    first_gate: usize,
    output: usize,
    /// All ones when the output is negated.
    negation: u64,
}

impl Lanes {
    pub fn new(circuit: &Circuit) -> Self {
        let (first_gate, mut last_uses) = (circuit.first_gate(), circuit.last_uses());
        let mut homes: Vec<u32> = (0..first_gate as u32).collect();
        let (mut free, mut planes) = (Vec::new(), vec![Plane::default(); first_gate]);
        let mut steps = Vec::with_capacity(circuit.size());
        for (position, gate) in circuit.gates.iter().enumerate() {
            let operands = [gate.guard, gate.yes, gate.no].map(|wire| wire.signal());
            for signal in operands {
                if signal >= first_gate && last_uses[signal].take_if(|last| *last == position).is_some() {
                    free.push(homes[signal]);
                }
            }
            let result = free.pop().unwrap_or_else(|| {
                planes.push(Plane::default());
                planes.len() as u32 - 1
            });
            homes.push(result);
            let [guard, yes, no] = operands.map(|signal| homes[signal]);
            steps.push(Step { result, guard, yes, no, negation: u64::from(gate.no.is_negated()).wrapping_neg() });
        }
        let (output, is_negated) = (homes[circuit.output.signal()] as usize, circuit.output.is_negated());
        Self { steps, planes, first_gate, output, negation: u64::from(is_negated).wrapping_neg() }
    }

    /// The bits of the inputs, in the circuit's order.
    pub fn inputs(&mut self) -> &mut [Plane] {
        &mut self.planes[1..self.first_gate]
    }

    /// The first lane in which the output holds.
    pub fn run(&mut self) -> Option<usize> {
        self.run_with_best_instructions();
        let words = self.planes[self.output].0.iter().map(|word| word ^ self.negation);
        words.enumerate().find(|&(_, word)| word != 0).map(|(index, word)| index * 64 + word.trailing_zeros() as usize)
    }

    fn run_with_best_instructions(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.run_with_avx2() };
        }
        self.run_steps();
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_with_avx2(&mut self) {
        self.run_steps();
    }

    #[inline(always)]
    fn run_steps(&mut self) {
        let planes = &mut self.planes[..];
        for step in &self.steps {
            let (guard, yes, no) =
                (&planes[step.guard as usize], &planes[step.yes as usize], &planes[step.no as usize]);
            let mut result = [0; WORDS];
            for (index, word) in result.iter_mut().enumerate() {
                *word = guard.0[index] & yes.0[index] | !guard.0[index] & (no.0[index] ^ step.negation);
            }
            planes[step.result as usize] = Plane(result);
        }
    }
}
