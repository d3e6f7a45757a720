//! Boolean functions as shared binary decision diagrams, in which equal functions are one wire.
//!
//! The work is counted and can be paused, which the published libraries do not offer.

use hashbrown::HashTable;

use super::{Gate, Reduced, Wire, reduce};

/// With the cache, each takes about 50 bytes.
const MAX_NODES: usize = 1 << 21;
const FIRST_CACHE_SIZE: usize = 1 << 12;
/// A selection recurses once for each.
const MAX_LEVELS: u32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node {
    /// The number of the bit that it tests. Lower ones are tested first, and the constant has the highest.
    level: u32,
    /// Never negated.
    set: Wire,
    clear: Wire,
}

impl Node {
    fn hash(&self) -> u64 {
        mix(self.level, self.set.0, self.clear.0)
    }
}

fn mix(a: u32, b: u32, c: u32) -> u64 {
    let product = u128::from((u64::from(a) << 32 | u64::from(b)) ^ 0x243f_6a88_85a3_08d3)
        * u128::from(u64::from(c).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0x1319_8a2e_0370_7344);
    (product >> 64) as u64 ^ product as u64
}

pub(crate) struct Functions {
    nodes: Vec<Node>,
    unique: HashTable<Wire>,
    /// Selections and their results. A new one displaces an old one.
    cache: Vec<(Gate, Wire)>,
    levels: u32,
    /// How many more selections may be worked out.
    pub fuel: u64,
}

impl Default for Functions {
    fn default() -> Self {
        let constant = Node { level: u32::MAX, set: Wire::FALSE, clear: Wire::FALSE };
        Self { nodes: vec![constant], unique: HashTable::new(), cache: Vec::new(), levels: 0, fuel: 0 }
    }
}

impl Functions {
    /// A new bit, which is tested after all the others. `None` when there are too many.
    pub fn bit(&mut self) -> Option<Wire> {
        self.levels = Some(self.levels + 1).filter(|&levels| levels <= MAX_LEVELS)?;
        Some(self.node(self.levels - 1, Wire::TRUE, Wire::FALSE))
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() > MAX_NODES
    }

    /// `None` when it is full or the fuel runs out. Asked again with more fuel, it goes on from what the cache kept.
    pub fn select(&mut self, guard: Wire, yes: Wire, no: Wire) -> Option<Wire> {
        if self.is_full() {
            return None;
        }
        if self.cache.len() < self.nodes.len() {
            let unused = Gate { guard: Wire::FALSE, yes: Wire::FALSE, no: Wire::FALSE };
            self.cache = vec![(unused, Wire::FALSE); (self.nodes.len() * 2).next_power_of_two().max(FIRST_CACHE_SIZE)];
        }
        self.combine(guard, yes, no)
    }

    /// Values of the bits, in the order in which they were made, on which a function holds.
    pub fn witness(&self, mut function: Wire) -> Option<Vec<bool>> {
        let mut bits = vec![false; self.levels as usize];
        while function.signal() != 0 {
            let level = self.level(function);
            let [set, clear] = self.cofactors(function, level);
            bits[level as usize] = clear == Wire::FALSE;
            function = if clear == Wire::FALSE { set } else { clear };
        }
        (function == Wire::TRUE).then_some(bits)
    }

    fn level(&self, function: Wire) -> u32 {
        self.nodes[function.signal()].level
    }

    /// A function where the bit of a level is set, and where it is clear. It tests no earlier bit.
    fn cofactors(&self, function: Wire, level: u32) -> [Wire; 2] {
        let node = self.nodes[function.signal()];
        if node.level != level {
            return [function; 2];
        }
        [node.set.negated_if(function.is_negated()), node.clear.negated_if(function.is_negated())]
    }

    fn node(&mut self, level: u32, set: Wire, clear: Wire) -> Wire {
        if set == clear {
            return set;
        }
        let negate = set.is_negated();
        let node = Node { level, set: set.negated_if(negate), clear: clear.negated_if(negate) };
        if let Some(known) = self.unique.find(node.hash(), |known| self.nodes[known.signal()] == node) {
            return known.negated_if(negate);
        }
        let new = Wire::new(self.nodes.len());
        self.nodes.push(node);
        self.unique.insert_unique(node.hash(), new, |known| self.nodes[known.signal()].hash());
        new.negated_if(negate)
    }

    fn combine(&mut self, guard: Wire, yes: Wire, no: Wire) -> Option<Wire> {
        let (gate, negate) = match reduce(guard, yes, no) {
            Reduced::Wire(result) => return Some(result),
            Reduced::Gate(gate, negate) => (gate, negate),
        };
        let slot = mix(gate.guard.0, gate.yes.0, gate.no.0) as usize & (self.cache.len() - 1);
        if self.cache[slot].0 != gate {
            self.fuel = self.fuel.checked_sub(1)?;
            let level = self.level(gate.guard).min(self.level(gate.yes)).min(self.level(gate.no));
            let (guard, yes, no) =
                (self.cofactors(gate.guard, level), self.cofactors(gate.yes, level), self.cofactors(gate.no, level));
            let set = self.combine(guard[0], yes[0], no[0])?;
            let clear = self.combine(guard[1], yes[1], no[1])?;
            self.cache[slot] = (gate, self.node(level, set, clear));
        }
        Some(self.cache[slot].1.negated_if(negate))
    }
}
