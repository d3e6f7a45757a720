//! Finds the instructions to skip when the outcome of one is not known: all up to where its paths meet again.

use std::collections::BTreeSet;

use goto::{Function, Instruction, Register};

use crate::code::Body;
use crate::value::Value;

pub(crate) struct Region {
    pub labels: BTreeSet<u32>,
    /// Where control goes on. `None` when the function returns.
    pub exit: Option<u32>,
}

impl Region {
    /// Paths that raise out of the function are left out. `None` when there is no other.
    pub fn after(function: &Function, start: u32) -> Option<Self> {
        let end = function.instructions.len() as u32;
        let (mut labels, mut pending) = (BTreeSet::new(), BTreeSet::from([start]));
        let mut resumes = (None, false);
        loop {
            let label = pending.pop_first()?;
            let is_past = labels.last().is_some_and(|&last| label > last);
            if label == end || (is_past && pending.is_empty()) {
                return Some(Self { labels, exit: (label != end).then_some(label) });
            }
            labels.insert(label);
            let handler = handler_of(function, label).filter(|&handler| {
                if resumes.0 != Some(handler) {
                    resumes = (Some(handler), may_resume(function, handler));
                }
                resumes.1
            });
            pending.extend(successors(function, label).chain(handler).filter(|next| !labels.contains(next)));
        }
    }

    /// All that is left of a function.
    pub fn whole(function: &Function) -> Self {
        Self { labels: (0..function.instructions.len() as u32).collect(), exit: None }
    }

    /// The registers that the region may write, and that are read after it.
    pub fn written(&self, body: &Body) -> Vec<Register> {
        let (function, Some(exit)) = (body.function(), self.exit) else { return Vec::new() };
        let mut marks = vec![Value::Unbound; function.registers.len()];
        for &label in &self.labels {
            let caught = function.sites[label as usize].handler.filter(|it| it.target.0 <= exit).map(|it| it.exception);
            let written = function.instructions[label as usize].writes().iter().chain(&caught);
            written.for_each(|register| marks[register.0 as usize] = Value::None);
        }
        body.clear_dead(exit, &mut marks);
        (0..).map(Register).zip(marks).filter(|(_, mark)| !mark.is_unbound()).map(|(register, _)| register).collect()
    }
}

/// Whether the function can still return once a handler has been entered. One for a `finally` only raises again.
pub(crate) fn may_resume(function: &Function, handler: u32) -> bool {
    let (mut seen, mut pending) = (BTreeSet::from([handler]), vec![handler]);
    while let Some(label) = pending.pop() {
        if label as usize == function.instructions.len() {
            return true;
        }
        let next = successors(function, label).chain(handler_of(function, label));
        pending.extend(next.filter(|&next| seen.insert(next)));
    }
    false
}

/// A return leads to the label past the last.
fn successors(function: &Function, label: u32) -> impl Iterator<Item = u32> + use<> {
    let instruction = &function.instructions[label as usize];
    let returns = matches!(instruction, Instruction::Return { .. }).then_some(function.instructions.len() as u32);
    instruction.jumps().map(|target| target.0).chain(instruction.falls_through().then_some(label + 1)).chain(returns)
}

pub(super) fn handler_of(function: &Function, label: u32) -> Option<u32> {
    let handler = function.sites[label as usize].handler?;
    function.instructions[label as usize].may_raise().then_some(handler.target.0)
}
