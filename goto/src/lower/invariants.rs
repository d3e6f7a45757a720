//! Lowers the `loop_invariant(...)` statements that stand before a loop.
//!
//! Each is an ordinary call. Its condition is lowered once more at the head of the loop, behind a jump that is always
//! taken, where only a proof by induction runs it. So what the condition reads stays live through the loop.

use frontend::ast::{Expr, Stmt};

use super::Lowerer;
use crate::{Constant, Function, Instruction, Label, Operand, Register};

const NAMES: [&str; 3] = ["loop_invariant", "__loop_invariant", "__ESBMC_loop_invariant"];
/// The condition of the jump over an invariant.
const MARKER: &str = "loop invariant";

/// The instructions that work out the invariant of a loop.
#[derive(Clone, Copy, Debug)]
pub struct Invariant {
    pub start: Label,
    /// Where they end. The loop's own instructions follow this one.
    pub end: Label,
    /// Holds at `end` whether the invariant holds.
    pub truth: Register,
}

impl Function {
    pub fn has_invariants(&self) -> bool {
        (0..self.instructions.len() as u32).any(|label| self.invariant(Label(label)).is_some())
    }

    /// The invariant that the source gives for the loop with this head.
    pub fn invariant(&self, head: Label) -> Option<Invariant> {
        let Instruction::Branch { condition: Operand::Constant(marker), target, written: false, .. } =
            self.instructions[head.0 as usize]
        else {
            return None;
        };
        if self.constants[marker as usize] != Constant::text(MARKER) {
            return None;
        }
        let Instruction::Branch { condition: Operand::Register(truth), .. } = self.instructions[target.0 as usize - 1]
        else {
            return None;
        };
        Some(Invariant { start: Label(head.0 + 1), end: Label(target.0 - 1), truth })
    }
}

fn condition(statement: &Stmt) -> Option<&Expr> {
    let call = statement.as_expr_stmt()?.value.as_call_expr()?;
    let name = match &*call.func {
        Expr::Name(it) => it.id.as_str(),
        Expr::Attribute(it) => it.attr.as_str(),
        _ => return None,
    };
    let [condition] = &call.args[..] else { return None };
    (NAMES.contains(&name) && !condition.is_starred_expr()).then_some(condition)
}

impl<'a> Lowerer<'a> {
    /// Comes before each statement of a block.
    pub(super) fn note_invariants(&mut self, block: &'a [Stmt], index: usize) {
        let is_loop = |statement: &Stmt| matches!(statement, Stmt::While(_) | Stmt::For(_));
        if is_loop(&block[index]) {
            self.invariants = block[..index].iter().rev().map_while(condition).collect();
            self.invariants.reverse();
        } else if condition(&block[index]).is_some()
            && !block[index..].iter().find(|it| condition(it).is_none()).is_some_and(is_loop)
        {
            self.call_helper(("esbmc", "_warn_of_stray_invariant"), &[]);
        }
    }

    pub(super) fn lower_invariants(&mut self, conditions: &[&'a Expr]) {
        if conditions.is_empty() {
            return;
        }
        let [end, past] = [(); 2].map(|()| self.code.label());
        let (marker, first) = (self.code.text(MARKER), self.code.function.instructions.len());
        self.emit(Instruction::Branch { condition: marker, when: true, target: past, written: false });
        let [no, yes] = [false, true].map(|truth| self.code.boolean(truth));
        let truth = self.compute(|dst| Instruction::Move { dst, src: no });
        conditions.iter().for_each(|condition| self.jump_if(condition, false, end));
        self.emit(Instruction::Move { dst: truth, src: yes });
        self.code.place(end);
        self.emit(Instruction::Branch { condition: truth.into(), when: true, target: past, written: false });
        self.code.place(past);
        for instruction in &mut self.code.function.instructions[first..] {
            if let Instruction::Branch { written, .. } = instruction {
                *written = false;
            }
        }
    }
}
