//! A formula over bit-vectors as a circuit of one kind of gate, the multiplexer.
//!
//! A circuit can be run on a thousand inputs with a few vector instructions per gate (`lanes`), and turned into a
//! decision diagram gate by gate (`diagram`).

mod blast;
mod diagram;
mod functions;
mod lanes;

use std::ops::{Not, Range};

use hashbrown::HashMap;
use num_bigint::BigInt;

pub(crate) use diagram::{Diagram, Role};
pub(crate) use functions::Functions;
pub(crate) use lanes::{LANES, Lanes, Plane};

/// What is known so far about a circuit's output.
pub(crate) enum Status {
    /// The bits of an input on which it holds.
    Holds(Vec<bool>),
    Never,
    Unfinished,
    TooLarge,
}

/// A numbered signal or its negation. Signal 0 is the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wire(u32);

impl Wire {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    fn new(signal: usize) -> Self {
        Self(u32::try_from(signal * 2).expect("circuits and diagrams are limited in size"))
    }

    fn signal(self) -> usize {
        self.0 as usize / 2
    }

    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// `yes` where `guard` holds, and `no` elsewhere. Only `no` may be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Gate {
    guard: Wire,
    yes: Wire,
    no: Wire,
}

enum Reduced {
    Wire(Wire),
    /// A gate, and whether its output is to be negated.
    Gate(Gate, bool),
}

/// Folds a selection, or else gives it the one form that all its equivalent spellings share.
fn reduce(mut guard: Wire, mut yes: Wire, mut no: Wire) -> Reduced {
    if guard.signal() == 0 {
        return Reduced::Wire(if guard == Wire::TRUE { yes } else { no });
    }
    if yes.signal() == guard.signal() {
        yes = Wire::FALSE.negated_if(yes == guard);
    }
    if no.signal() == guard.signal() {
        no = Wire::FALSE.negated_if(no != guard);
    }
    match (yes.signal(), no.signal()) {
        _ if yes == no => return Reduced::Wire(yes),
        (0, 0) => return Reduced::Wire(guard.negated_if(no == Wire::TRUE)),
        // `and`, `or` and `xor` commute, so the older operand becomes the guard.
        (0, other) if other < guard.signal() => {
            let flip = yes == Wire::FALSE;
            (guard, no) = (no.negated_if(flip), guard.negated_if(flip));
        }
        (other, 0) if other < guard.signal() => {
            let flip = no == Wire::TRUE;
            (guard, yes) = (yes.negated_if(flip), guard.negated_if(flip));
        }
        (other, _) if yes == !no && other < guard.signal() => (guard, yes, no) = (yes, guard, !guard),
        _ => {}
    }
    if guard.is_negated() {
        (guard, yes, no) = (!guard, no, yes);
    }
    let negate = yes.is_negated();
    Reduced::Gate(Gate { guard, yes: yes.negated_if(negate), no: no.negated_if(negate) }, negate)
}

/// Its signals are the constant, then the bits of the inputs, then the gates.
pub(crate) struct Circuit {
    /// Of each input, which is one of the formula's outputs. Its lowest bit comes first.
    widths: Vec<usize>,
    /// Each comes after its operands, and the output depends on all of them.
    gates: Vec<Gate>,
    output: Wire,
}

impl Circuit {
    /// Where each input lies among the input bits.
    pub fn input_bits(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let next = |width| {
            end += width;
            end - width..end
        };
        self.widths.iter().map(next).collect()
    }

    /// The unsigned value of each input.
    pub fn values(&self, bits: &[bool]) -> Vec<BigInt> {
        let value = |range: Range<usize>| bits[range].iter().rfold(BigInt::ZERO, |high, &bit| high * 2 + u8::from(bit));
        self.input_bits().into_iter().map(value).collect()
    }

    pub fn size(&self) -> usize {
        self.gates.len()
    }

    fn first_gate(&self) -> usize {
        1 + self.widths.iter().sum::<usize>()
    }

    /// For each signal, the position of the last gate that reads it.
    fn last_uses(&self) -> Vec<Option<usize>> {
        let mut uses = vec![None; self.first_gate() + self.gates.len()];
        for (position, gate) in self.gates.iter().enumerate() {
            [gate.guard, gate.yes, gate.no].into_iter().for_each(|wire| uses[wire.signal()] = Some(position));
        }
        uses
    }
}

struct Builder {
    first_gate: usize,
    gates: Vec<Gate>,
    known: HashMap<Gate, Wire>,
}

impl Builder {
    fn select(&mut self, guard: Wire, yes: Wire, no: Wire) -> Wire {
        match reduce(guard, yes, no) {
            Reduced::Wire(wire) => wire,
            Reduced::Gate(gate, negate) => {
                let add = || {
                    self.gates.push(gate);
                    Wire::new(self.first_gate + self.gates.len() - 1)
                };
                self.known.entry(gate).or_insert_with(add).negated_if(negate)
            }
        }
    }

    fn and(&mut self, a: Wire, b: Wire) -> Wire {
        self.select(a, b, Wire::FALSE)
    }

    fn or(&mut self, a: Wire, b: Wire) -> Wire {
        self.select(a, Wire::TRUE, b)
    }

    fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.select(a, !b, b)
    }

    /// Leaves out the gates on which the output does not depend.
    fn finish(self, widths: Vec<usize>, output: Wire) -> Circuit {
        let mut is_needed = vec![false; self.first_gate + self.gates.len()];
        is_needed[output.signal()] = true;
        for (position, gate) in self.gates.iter().enumerate().rev() {
            if is_needed[self.first_gate + position] {
                [gate.guard, gate.yes, gate.no].into_iter().for_each(|wire| is_needed[wire.signal()] = true);
            }
        }
        let mut moved: Vec<Wire> = (0..self.first_gate).map(Wire::new).collect();
        let find = |moved: &[Wire], wire: Wire| moved[wire.signal()].negated_if(wire.is_negated());
        let mut gates = Vec::new();
        for (gate, &is_needed) in self.gates.iter().zip(&is_needed[self.first_gate..]) {
            moved.push(Wire::new(self.first_gate + gates.len()));
            if is_needed {
                let [guard, yes, no] = [gate.guard, gate.yes, gate.no].map(|wire| find(&moved, wire));
                gates.push(Gate { guard, yes, no });
            }
        }
        Circuit { widths, gates, output: find(&moved, output) }
    }
}

#[cfg(test)]
mod tests;
