//! Which registers may still be read, so that dead ones are never merged.

use crate::registers::RegisterSet;
use crate::{Function, Instruction, Label, Operand, Register};

/// The live registers before each instruction of one function.
#[derive(Clone, Debug)]
pub struct Liveness {
    live: Vec<RegisterSet>,
}

impl Liveness {
    /// Only latches jump backward, so the number of passes follows the depth of the loops.
    pub fn of(function: &Function) -> Self {
        let count = function.instructions.len();
        let mut liveness = Self { live: vec![RegisterSet::default(); count + 1] };
        let has_loop = function.instructions.iter().any(|it| matches!(it, Instruction::LoopEnter { .. }));
        loop {
            let mut changed = false;
            for index in (0..count).rev() {
                let live = liveness.before(function, index);
                changed |= live != liveness.live[index];
                liveness.live[index] = live;
            }
            if !changed || !has_loop {
                return liveness;
            }
        }
    }

    /// Tells whether `register` may be read at or after `label`, before it is next written.
    #[inline]
    pub fn is_live(&self, label: Label, register: Register) -> bool {
        self.live[label.0 as usize].contains(register)
    }

    fn before(&self, function: &Function, index: usize) -> RegisterSet {
        let (instruction, site) = (&function.instructions[index], &function.sites[index]);
        let mut live = if instruction.falls_through() { self.live[index + 1].clone() } else { RegisterSet::default() };
        instruction.writes().iter().for_each(|&register| live.remove(register));
        instruction.jumps().for_each(|target| live.union_with(&self.live[target.0 as usize]));
        if let Some(handler) = site.handler {
            let mut caught = self.live[handler.target.0 as usize].clone();
            caught.remove(handler.exception);
            live.union_with(&caught);
        }
        instruction.for_each_read(|operand| {
            if let Operand::Register(register) = operand {
                live.insert(register);
            }
        });
        if let Some(register) = site.handling {
            live.insert(register);
        }
        live
    }
}
