//! Which instructions can run, and which registers may be unbound when they do.

use crate::registers::RegisterSet;
use crate::{Function, Instruction, Label, Register};

/// The registers that may be unbound before each instruction, or `None` where nothing arrives.
pub(crate) struct Unbound {
    before: Vec<Option<RegisterSet>>,
}

impl Unbound {
    pub fn of(function: &Function) -> Self {
        let mut entry = RegisterSet::default();
        let given = function.signature.parameters() as u32 + function.captures;
        (given..function.registers.len() as u32).for_each(|index| entry.insert(Register(index)));
        let mut unbound = Self { before: vec![None; function.instructions.len() + 1] };
        unbound.before[0] = Some(entry);
        while unbound.pass(function) {}
        unbound
    }

    pub fn is_reachable(&self, label: Label) -> bool {
        self.before[label.0 as usize].is_some()
    }

    pub fn may_be_unbound(&self, label: Label, register: Register) -> bool {
        self.before[label.0 as usize].as_ref().is_some_and(|unbound| unbound.contains(register))
    }

    /// Propagates through the function once, and tells whether a latch brought anything new to its loop's head.
    fn pass(&mut self, function: &Function) -> bool {
        let mut must_repeat = false;
        for (index, (instruction, site)) in function.instructions.iter().zip(&function.sites).enumerate() {
            let Some(mut unbound) = self.before[index].clone() else { continue };
            let is_sure = matches!(*instruction, Instruction::CheckBound { register } if !unbound.contains(register));
            if let Some(handler) = site.handler.filter(|_| !is_sure) {
                let mut caught = unbound.clone();
                caught.remove(handler.exception);
                self.join(handler.target, &caught);
            }
            for target in instruction.jumps() {
                must_repeat |= self.join(target, &unbound) && target.0 as usize <= index;
            }
            match *instruction {
                Instruction::Clear { register } => unbound.insert(register),
                Instruction::CheckBound { register } => unbound.remove(register),
                _ => instruction.writes().iter().for_each(|&register| unbound.remove(register)),
            }
            if instruction.falls_through() {
                self.join(Label(index as u32 + 1), &unbound);
            }
        }
        must_repeat
    }

    fn join(&mut self, label: Label, arriving: &RegisterSet) -> bool {
        let known = &mut self.before[label.0 as usize];
        let mut joined = arriving.clone();
        known.iter().for_each(|known| joined.union_with(known));
        known.replace(joined) != *known
    }
}
