//! The checker notices each kind of broken function.

use goto::{Code, Function, Instruction, Label, Operand, Register};

fn fault(source: &str, damage: impl FnOnce(&mut Function)) -> String {
    let mut function = crate::function(source).function().clone();
    damage(&mut function);
    goto::check(&Code::new(function)).unwrap_err()
}

fn replacing(index: usize, instruction: Instruction) -> String {
    // 0: x = a, 1: enter loop, 2: if not x goto 6, 3: count, 4: x = g, 5: goto 2, 6: return x
    fault("def f(a):\n x = a\n while x:\n  x = g\n return x", |function| function.instructions[index] = instruction)
}

fn branch(target: u32) -> Instruction {
    Instruction::Branch { condition: Register(0).into(), when: true, target: Label(target), written: false }
}

#[test]
fn each_fault_names_its_instruction() {
    assert_eq!(replacing(0, Instruction::Assertion), "f: instruction 2 reads a register that may be unbound");
    assert_eq!(replacing(0, branch(4)), "f: instruction 0 jumps into a loop");
    assert_eq!(replacing(0, branch(7)), "f: instruction 0 jumps out of the function");
    assert_eq!(replacing(4, branch(2)), "f: instruction 4 jumps backward");
    assert_eq!(replacing(4, Instruction::Goto { target: Label(2) }), "f: instruction 4 is not its loop's only latch");
    assert_eq!(replacing(6, Instruction::Assertion), "f: runs off its end");
    let stray = Instruction::Return { value: Operand::Constant(9) };
    assert_eq!(replacing(6, stray), "f: instruction 6 has an operand that does not exist");
}
