//! Completes a function: resolves its labels, and removes what cannot run or has no effect.

use super::builder::Builder;
use crate::bound::Unbound;
use crate::{Function, Instruction, Label};

impl Builder {
    pub fn finish(self) -> Function {
        let mut function = self.function;
        relabel(&mut function, &self.positions);
        let unbound = Unbound::of(&function);
        let mut keep = vec![false; function.instructions.len()];
        let mut next_kept = keep.len();
        for (index, instruction) in function.instructions.iter().enumerate().rev() {
            let label = Label(index as u32);
            keep[index] = unbound.is_reachable(label)
                && match *instruction {
                    Instruction::CheckBound { register } => unbound.may_be_unbound(label, register),
                    Instruction::Goto { target } => !(index + 1..=next_kept).contains(&(target.0 as usize)),
                    _ => true,
                };
            next_kept = if keep[index] { index } else { next_kept };
        }
        retain(&mut function, &keep);
        function
    }
}

/// A label of a removed instruction moves to the next one that is kept.
fn retain(function: &mut Function, keep: &[bool]) {
    let mut positions = vec![0];
    for &is_kept in keep {
        positions.push(positions[positions.len() - 1] + u32::from(is_kept));
    }
    let (mut for_instructions, mut for_sites) = (keep.iter(), keep.iter());
    function.instructions.retain(|_| for_instructions.next() == Some(&true));
    function.sites.retain(|_| for_sites.next() == Some(&true));
    relabel(function, &positions);
}

fn relabel(function: &mut Function, positions: &[u32]) {
    let moved = |label: Label| Label(positions[label.0 as usize]);
    function.instructions.iter_mut().for_each(|instruction| instruction.map_labels(moved));
    for handler in function.sites.iter_mut().filter_map(|site| site.handler.as_mut()) {
        handler.target = moved(handler.target);
    }
}
