//! Takes bit-vector operations apart into gates.

use hashbrown::HashMap;

use super::{Builder, Circuit, Wire};
use crate::formula::{Formula, Node, Op, Sort};

/// The bits of a value, lowest first. A boolean has one.
type Bits = Vec<Wire>;

impl Circuit {
    /// The circuit that tells whether a formula's assertions hold. There is none for a formula with floats, integers
    /// or variables that are not outputs, nor when it would take more than `most_gates`.
    pub fn of(formula: &Formula, most_gates: usize) -> Option<Self> {
        let widths: Vec<usize> =
            formula.outputs.iter().map(|&output| width(formula.sort(output))).collect::<Option<_>>()?;
        let mut inputs = HashMap::new();
        let mut first_gate = 1;
        for (output, width) in formula.outputs.iter().zip(&widths) {
            inputs.insert(output.index(), (first_gate..first_gate + width).map(Wire::new).collect::<Bits>());
            first_gate += width;
        }
        let mut builder = Builder { first_gate, gates: Vec::new(), known: HashMap::new() };
        let mut values: Vec<Bits> = Vec::with_capacity(formula.nodes.len());
        for (index, node) in formula.nodes.iter().enumerate() {
            let width = width(node.sort)?;
            let is_quadratic = matches!(node.op, Op::BvMul | Op::BvUdiv | Op::BvUrem);
            if builder.gates.len() + if is_quadratic { width * width } else { 0 } > most_gates {
                return None;
            }
            let value = match node.op {
                Op::Variable => inputs.remove(&index)?,
                _ => builder.operation(node, width, &values)?,
            };
            values.push(value);
        }
        let output =
            formula.all_assertions().fold(Wire::TRUE, |all, assertion| builder.and(all, values[assertion.index()][0]));
        Some(builder.finish(widths, output))
    }
}

fn width(sort: Sort) -> Option<usize> {
    match sort {
        Sort::Bool => Some(1),
        Sort::Bits(width) => Some(width as usize),
        Sort::Int | Sort::Real | Sort::Double => None,
    }
}

fn negated(bits: &[Wire]) -> Bits {
    bits.iter().map(|&bit| !bit).collect()
}

fn extended(bits: &[Wire], width: usize, filling: Wire) -> Bits {
    bits.iter().copied().chain(std::iter::repeat(filling)).take(width).collect()
}

fn sign(bits: &[Wire]) -> Wire {
    bits[bits.len() - 1]
}

impl Builder {
    fn operation(&mut self, node: &Node, width: usize, values: &[Bits]) -> Option<Bits> {
        let operand = |position: usize| node.operands.get(position).map_or(&[][..], |operand| &values[operand.index()]);
        let (a, b) = (operand(0), operand(1));
        Some(match &node.op {
            Op::Bool(value) => vec![Wire::FALSE.negated_if(*value)],
            Op::Number(value) => (0..width as u64).map(|bit| Wire::FALSE.negated_if(value.bit(bit))).collect(),
            Op::Not | Op::BvNot => negated(a),
            Op::And | Op::BvAnd => self.pairwise(a, b, Self::and),
            Op::BvOr => self.pairwise(a, b, Self::or),
            Op::BvXor => self.pairwise(a, b, Self::xor),
            Op::Eq => {
                let differences = self.pairwise(a, b, Self::xor);
                vec![differences.into_iter().fold(Wire::TRUE, |same, differs| self.and(same, !differs))]
            }
            Op::Ite => self.choose(a[0], b, operand(2)),
            Op::BvAdd => self.add(a, b, Wire::FALSE).0,
            Op::BvSub => self.add(a, &negated(b), Wire::TRUE).0,
            Op::BvMul => self.multiply(a, b),
            Op::BvUdiv => self.divide(a, b).0,
            Op::BvUrem => self.divide(a, b).1,
            Op::BvShl => {
                let mirrored: Bits = a.iter().rev().copied().collect();
                self.shift_right(mirrored, b, Wire::FALSE).into_iter().rev().collect()
            }
            Op::BvLshr => self.shift_right(a.to_vec(), b, Wire::FALSE),
            Op::BvAshr => self.shift_right(a.to_vec(), b, sign(a)),
            Op::BvUle => vec![self.at_most(a, b)],
            Op::BvSle => {
                let (below, signs_differ) = (self.at_most(a, b), self.xor(sign(a), sign(b)));
                vec![self.select(signs_differ, sign(a), below)]
            }
            Op::Concat => [b, a].concat(),
            Op::Extract { high, low } => a[*low as usize..=*high as usize].to_vec(),
            Op::ZeroExtend(_) => extended(a, width, Wire::FALSE),
            Op::SignExtend(_) => extended(a, width, sign(a)),
            _ => return None,
        })
    }

    fn pairwise(&mut self, a: &[Wire], b: &[Wire], gate: impl Fn(&mut Self, Wire, Wire) -> Wire) -> Bits {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    fn choose(&mut self, guard: Wire, yes: &[Wire], no: &[Wire]) -> Bits {
        self.pairwise(yes, no, |builder, yes, no| builder.select(guard, yes, no))
    }

    /// The sum, and the carry out of it.
    fn add(&mut self, a: &[Wire], b: &[Wire], mut carry: Wire) -> (Bits, Wire) {
        let mut sum = Vec::with_capacity(a.len());
        for (&a, &b) in a.iter().zip(b) {
            let differs = self.xor(a, b);
            sum.push(self.xor(differs, carry));
            carry = self.select(differs, carry, a.min(b));
        }
        (sum, carry)
    }

    fn at_most(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        a.iter().zip(b).fold(Wire::TRUE, |lower_bits, (&a, &b)| {
            let differs = self.xor(a, b);
            self.select(differs, if a < b { !a } else { b }, lower_bits)
        })
    }

    fn multiply(&mut self, a: &[Wire], b: &[Wire]) -> Bits {
        let mut product = vec![Wire::FALSE; a.len()];
        for (shift, &bit) in b.iter().enumerate().filter(|(_, bit)| **bit != Wire::FALSE) {
            let row: Bits = a[..a.len() - shift].iter().map(|&a| self.and(bit, a)).collect();
            let (sum, _) = self.add(&product[shift..], &row, Wire::FALSE);
            product[shift..].copy_from_slice(&sum);
        }
        product
    }

    /// Long division. As in SMT-LIB, dividing by zero gives all ones and leaves the dividend.
    fn divide(&mut self, a: &[Wire], b: &[Wire]) -> (Bits, Bits) {
        let (mut quotient, mut rest) = (vec![Wire::FALSE; a.len()], Bits::new());
        // What is left is below a divisor that cannot be zero, and so needs no more bits than that has.
        let significant = b.iter().rposition(|&bit| bit != Wire::FALSE).map_or(0, |top| top + 1);
        let kept = if b.contains(&Wire::TRUE) { significant } else { a.len() };
        for (position, &bit) in a.iter().enumerate().rev() {
            rest.insert(0, bit);
            let (difference, fits) = self.add(&rest, &negated(&extended(b, rest.len(), Wire::FALSE)), Wire::TRUE);
            quotient[position] = b.iter().skip(rest.len()).fold(fits, |fits, &high| self.and(fits, !high));
            rest = self.choose(quotient[position], &difference, &rest);
            rest.truncate(kept);
        }
        (quotient, extended(&rest, a.len(), Wire::FALSE))
    }

    fn shift_right(&mut self, mut bits: Bits, count: &[Wire], filling: Wire) -> Bits {
        for (power, &is_set) in count.iter().enumerate() {
            let distance = (1 << power.min(31)).min(bits.len());
            bits = self.choose(is_set, &extended(&bits[distance..], bits.len(), filling), &bits);
        }
        bits
    }
}
