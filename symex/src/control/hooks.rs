//! Lets the harness step in when the user's code defines a function or does arithmetic.

use goto::{FunctionKind, Instruction, Operand};

use super::frame::Run;
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Text, Value};

/// The functions given to the primitives `on_definition` and `on_arithmetic`.
#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub definition: Option<Value>,
    pub arithmetic: Option<Value>,
}

impl Machine<'_> {
    /// What the definition of a function of the user's evaluates to.
    pub(super) fn after_definition(&mut self, function: Value, code: &goto::Code) -> Flow<Value> {
        let (is_intrinsic, code) = (declares_intrinsic(code), code.header());
        if is_intrinsic {
            let intrinsic = self.undeclared(&Text::of(code.name))?;
            return self.or_else(intrinsic, |_| Ok(function));
        }
        match self.world.hooks.definition.clone() {
            Some(hook) if code.kind != FunctionKind::Class && !code.name.starts_with('<') => {
                self.call(&hook, &[function], &[])
            }
            _ => Ok(function),
        }
    }

    #[inline(never)]
    pub(super) fn hooked_arithmetic(&mut self, run: &mut Run, instruction: &Instruction) -> Flow<()> {
        let (dst, result, left, right) = match *instruction {
            Instruction::Unary { dst, op, operand } => (dst, self.unary(op, run.get(operand))?, operand, operand),
            Instruction::Binary { dst, op, in_place, left, right } => {
                (dst, self.binary(op, in_place, run.get(left), run.get(right))?, left, right)
            }
            _ => unreachable!("only operators are hooked"),
        };
        let hook = self.world.hooks.arithmetic.clone().unwrap_or_default();
        self.call(&hook, &[result.clone(), run.get(left).clone(), run.get(right).clone()], &[])?;
        self.assign(run, dst, Ok(result))
    }
}

/// Whether a definition only declares one of ESBMC's intrinsics: it has such a name and an empty body.
fn declares_intrinsic(code: &goto::Code) -> bool {
    let is_empty = |instruction: &Instruction| match *instruction {
        Instruction::Return { value: Operand::Constant(index) } => {
            code.function().constants[index as usize] == goto::Constant::None
        }
        _ => false,
    };
    ["nondet_", "__ESBMC_", "__VERIFIER_"].iter().any(|prefix| code.header().name.starts_with(prefix))
        && code.function().instructions.iter().all(is_empty)
}
