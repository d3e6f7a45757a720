//! Decides a circuit by building the binary decision diagram of each gate in turn.
//!
//! A program that reads its input piece by piece and remembers little, such as a checksum or a parser, has small
//! diagrams however many inputs it has. Those are the programs on which clause learning does worst.

use super::{Circuit, Functions, Gate, Status, Wire};

/// How an input's bits are placed among the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// It says what to do with the others, as an index does, and is read first.
    Steering,
    /// It is read whole, in its turn.
    Item,
    /// Its bits meet the like bits of other words, so they are read side by side.
    Word,
}

pub(crate) struct Diagram {
    functions: Functions,
    /// The input bits, in the order in which they are tested.
    order: Vec<usize>,
    /// The function of each of the circuit's signals so far.
    signals: Vec<Wire>,
}

impl Diagram {
    /// Each input of the circuit has a role. `None` when they have too many bits.
    pub fn new(circuit: &Circuit, roles: &[Role]) -> Option<Self> {
        let (mut functions, order) = (Functions::default(), order(circuit, roles));
        let mut signals = vec![Wire::FALSE; circuit.first_gate()];
        for &bit in &order {
            signals[1 + bit] = functions.bit()?;
        }
        Some(Self { functions, order, signals })
    }

    /// Goes on for about `selections`.
    pub fn run(&mut self, circuit: &Circuit, selections: u64) -> Status {
        self.functions.fuel = selections;
        for &Gate { guard, yes, no } in &circuit.gates[self.signals.len() - circuit.first_gate()..] {
            match self.functions.select(self.of(guard), self.of(yes), self.of(no)) {
                Some(result) => self.signals.push(result),
                None if self.functions.is_full() => return Status::TooLarge,
                None => return Status::Unfinished,
            }
        }
        let Some(by_level) = self.functions.witness(self.of(circuit.output)) else { return Status::Never };
        let mut bits = vec![false; by_level.len()];
        self.order.iter().zip(by_level).for_each(|(&bit, is_set)| bits[bit] = is_set);
        Status::Holds(bits)
    }

    fn of(&self, wire: Wire) -> Wire {
        self.signals[wire.signal()].negated_if(wire.is_negated())
    }
}

/// High bits go before low ones.
fn order(circuit: &Circuit, roles: &[Role]) -> Vec<usize> {
    let mut ranked = Vec::new();
    for (input, (bits, &role)) in circuit.input_bits().into_iter().zip(roles).enumerate() {
        for (weight, bit) in bits.enumerate() {
            let height = usize::MAX - weight;
            ranked.push((role, if role == Role::Word { (height, input) } else { (input, height) }, bit));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., bit)| bit).collect()
}
