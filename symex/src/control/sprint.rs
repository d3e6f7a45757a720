//! Runs the instructions that only compute on concrete registers. They cannot raise, fork or touch the heap, so none of
//! the bookkeeping between other instructions applies.

use goto::{Instruction, Operand, Register};

use super::frame::Run;
use crate::objects::{quick_binary, quick_compare, quick_int};
use crate::value::Value;

impl Run<'_> {
    /// Goes on up to the first instruction that needs the machine. No state may be waiting, and nothing watching.
    #[inline(always)]
    pub(super) fn sprint(&mut self, instructions: &[Instruction], is_root: bool) {
        let (body, registers) = (&**self.body, self.registers.as_mut_slice());
        let (constants, mut label) = (body.constants.as_slice(), self.label);
        loop {
            let get = |operand| match operand {
                Operand::Register(register) => &registers[register.0 as usize],
                Operand::Constant(index) => &constants[index as usize],
            };
            match instructions[label as usize] {
                Instruction::Move { dst, src } => match *get(src) {
                    Value::Int(number) => put(registers, dst, || Value::Int(number)),
                    Value::Bool(truth) => put(registers, dst, || Value::Bool(truth)),
                    Value::None => put(registers, dst, || Value::None),
                    ref other => {
                        let value = other.clone();
                        registers[dst.0 as usize].assign(value);
                    }
                },
                Instruction::Binary { dst, op, left, right, .. } => match (get(left), get(right)) {
                    (&Value::Int(a), &Value::Int(b)) => {
                        let Some(number) = quick_int(op, a, b) else { break };
                        put(registers, dst, || Value::Int(number));
                    }
                    (left, right) => {
                        let Some(Value::Float(number)) = quick_binary(op, left, right) else { break };
                        put(registers, dst, || Value::Float(number));
                    }
                },
                Instruction::Compare { dst, op, left, right } => {
                    let Some(truth) = quick_compare(op, get(left), get(right)) else { break };
                    put(registers, dst, || Value::Bool(truth));
                }
                Instruction::Branch { condition, when, target, .. } => {
                    let truth = match *get(condition) {
                        Value::Bool(truth) => truth,
                        Value::Int(number) => number != 0,
                        Value::None => false,
                        _ => break,
                    };
                    if truth == when {
                        label = target.0;
                        continue;
                    }
                }
                Instruction::Goto { target } if target.0 > label => {
                    label = target.0;
                    continue;
                }
                Instruction::LoopBody { .. } if is_root => {}
                _ => break,
            }
            label += 1;
        }
        self.label = label;
    }
}

#[inline(always)]
fn put(registers: &mut [Value], dst: Register, make: impl FnOnce() -> Value) {
    registers[dst.0 as usize].overwrite(make);
}
