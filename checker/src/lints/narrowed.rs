//! Finds the tests of a function whose outcome may depend on more than a run varies.
//!
//! A run sees a module's variables as its import left them, an attribute as a few calls leave it, and some parameters
//! within an assumption. Code that only such a test guards may well be live.

use goto::{Function, Instruction, Operand, Register};

/// Tells for each instruction whether it reads something narrowed. `parameter` and `global` tell that of a name.
pub(super) fn readers(
    function: &Function,
    parameter: impl Fn(&str) -> bool,
    global: impl Fn(&str) -> bool,
) -> Vec<bool> {
    let names = function.registers.iter().enumerate();
    let mut is_narrowed: Vec<bool> = names
        .map(|(index, name)| index < function.signature.parameters() && name.as_deref().is_some_and(&parameter))
        .collect();
    let mut readers = vec![false; function.instructions.len()];
    // A variable that is set after a narrowed test depends on it. Loops carry both facts backwards, hence the rounds.
    let mut is_steered = false;
    loop {
        let before = (is_narrowed.clone(), readers.clone());
        for (label, instruction) in function.instructions.iter().enumerate() {
            let mut read: Vec<Register> = Vec::new();
            instruction.for_each_read(|operand| {
                if let Operand::Register(register) = operand {
                    read.push(register);
                }
            });
            let is_source = match instruction {
                Instruction::LoadGlobal { name, .. } => global(&function.names[name.0 as usize]),
                _ => false,
            };
            readers[label] |= is_source || read.iter().any(|register| is_narrowed[register.0 as usize]);
            is_steered |=
                readers[label] && matches!(instruction, Instruction::Branch { .. } | Instruction::Next { .. });
            let is_named = |register: &Register| function.registers[register.0 as usize].is_some();
            for register in instruction.writes() {
                let stays = is_named(register) && (is_steered || is_narrowed[register.0 as usize]);
                is_narrowed[register.0 as usize] = readers[label] || stays;
            }
            // `seen.add(key)` and `table[key] = value` change a local container.
            let changed = match instruction {
                Instruction::GetAttr { object, .. } | Instruction::SetItem { object, .. } => Some(*object),
                Instruction::StoreCell { cell, .. } => Some(Operand::Register(*cell)),
                _ => None,
            };
            if let Some(Operand::Register(register)) = changed {
                let is_local = register.0 as usize >= function.signature.parameters();
                is_narrowed[register.0 as usize] |= is_local && is_named(&register) && readers.contains(&true);
            }
        }
        is_steered &= function.instructions.iter().any(|it| matches!(it, Instruction::LoopEnter { .. }));
        if before.0 == is_narrowed && before.1 == readers {
            return readers;
        }
    }
}
