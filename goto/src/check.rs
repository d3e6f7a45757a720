//! Checks that a function keeps the invariants that [`crate::ir`] lists.

use crate::bound::Unbound;
use crate::{BuildKind, Code, Function, Instruction, Label, NameId, Operand, Register};

/// Checks a function and those inside it. The error names the first instruction at fault.
pub fn check(code: &Code) -> Result<(), String> {
    let function = code.function();
    let name = &function.qualified_name;
    if function.sites.len() != function.instructions.len() {
        return Err(format!("{name}: sites and instructions differ in number"));
    }
    if function.signature.parameters() + function.captures as usize > function.registers.len() {
        return Err(format!("{name}: parameters and captures lack registers"));
    }
    if function.instructions.last().is_none_or(Instruction::falls_through) {
        return Err(format!("{name}: runs off its end"));
    }
    let each = |check: &dyn Fn(usize) -> Fault| {
        (0..function.instructions.len())
            .try_for_each(|index| check(index).map_err(|fault| format!("{name}: instruction {index} {fault}")))
    };
    each(&|index| check_references(function, index))?;
    let loops = Loops::of(function);
    each(&|index| loops.check(function, index))?;
    let unbound = Unbound::of(function);
    each(&|index| check_reads(function, &unbound, index))?;
    function.functions.iter().try_for_each(|inner| frontend::with_stack(|| check(inner)))
}

type Fault = Result<(), &'static str>;

fn require(condition: bool, fault: &'static str) -> Fault {
    if condition { Ok(()) } else { Err(fault) }
}

fn targets(function: &Function, index: usize) -> impl Iterator<Item = usize> {
    let handler = function.sites[index].handler.map(|handler| handler.target);
    function.instructions[index].jumps().chain(handler).map(|label| label.0 as usize)
}

fn check_references(function: &Function, index: usize) -> Fault {
    let (instruction, site) = (&function.instructions[index], &function.sites[index]);
    let mut operands: Vec<Operand> = instruction.writes().iter().copied().map(Operand::from).collect();
    operands.extend(site.handling.into_iter().chain(site.handler.map(|handler| handler.exception)).map(Operand::from));
    instruction.for_each_read(|operand| operands.push(operand));
    let exists = |operand: &Operand| match *operand {
        Operand::Register(register) => (register.0 as usize) < function.registers.len(),
        Operand::Constant(constant) => (constant as usize) < function.constants.len(),
    };
    require(operands.iter().all(exists), "has an operand that does not exist")?;
    require(
        names(instruction).iter().all(|name| (name.0 as usize) < function.names.len()),
        "has a name that does not exist",
    )?;
    require(targets(function, index).all(|target| target < function.instructions.len()), "jumps out of the function")?;
    match instruction {
        Instruction::Call { arguments, keywords, .. } => {
            require(keywords.len() <= arguments.len(), "has too many keywords")
        }
        Instruction::Build { kind: BuildKind::Dict, items, .. } => {
            require(items.len() % 2 == 0, "has a key with no value")
        }
        Instruction::Build { kind: BuildKind::Slice, items, .. } => require(items.len() == 3, "is not a whole slice"),
        Instruction::Unpack { targets, star, .. } => {
            require(star.is_none_or(|star| (star as usize) < targets.len()), "stars a target that does not exist")
        }
        Instruction::MakeFunction { parts, .. } => {
            let made = function
                .functions
                .get(parts.function as usize)
                .ok_or("makes a function that does not exist")?
                .function();
            require(parts.captures.len() == made.captures as usize, "passes the wrong number of cells")?;
            require(parts.defaults.len() <= made.signature.positional as usize, "has too many defaults")?;
            let keyword_defaults = parts.keyword_defaults.len() as u32;
            require([0, made.signature.keyword_only].contains(&keyword_defaults), "has the wrong keyword defaults")
        }
        _ => Ok(()),
    }
}

fn names(instruction: &Instruction) -> Vec<NameId> {
    use Instruction::*;
    match instruction {
        LoadGlobal { name, .. } | StoreGlobal { name, .. } | DeleteGlobal { name } | LoadName { name, .. } => {
            vec![*name]
        }
        LoadCell { name, .. } | StoreCell { name, .. } => vec![*name],
        GetAttr { name, .. } | SetAttr { name, .. } | DeleteAttr { name, .. } => vec![*name],
        LoadModel { module, name, .. } => vec![*module, *name],
        Call { keywords, .. } => keywords.to_vec(),
        MakeFunction { parts, .. } => parts.annotations.iter().map(|annotation| annotation.0).collect(),
        _ => Vec::new(),
    }
}

fn check_reads(function: &Function, unbound: &Unbound, index: usize) -> Fault {
    let (label, instruction) = (Label(index as u32), &function.instructions[index]);
    let is_bound = |register: Register| !unbound.may_be_unbound(label, register);
    let mut are_bound = function.sites[index].handling.is_none_or(is_bound);
    if !matches!(instruction, Instruction::CheckBound { .. }) {
        instruction.for_each_read(|operand| are_bound &= !matches!(operand, Operand::Register(it) if !is_bound(it)));
    }
    require(are_bound, "reads a register that may be unbound")
}

/// The head and latch of each loop.
struct Loops(Vec<(usize, usize)>);

impl Loops {
    fn of(function: &Function) -> Self {
        let latches = function.instructions.iter().enumerate().filter_map(|(index, instruction)| match instruction {
            Instruction::Goto { target } if target.0 as usize <= index => Some((target.0 as usize, index)),
            _ => None,
        });
        let mut loops: Vec<_> = latches.collect();
        loops.sort_unstable();
        Self(loops)
    }

    fn check(&self, function: &Function, index: usize) -> Fault {
        let headed_within = |from: usize, to: usize| {
            &self.0[self.0.partition_point(|it| it.0 < from)..self.0.partition_point(|it| it.0 <= to)]
        };
        targets(function, index).try_for_each(|target| {
            if target > index {
                let enters = headed_within(index + 1, target).iter().any(|&(_, latch)| latch >= target);
                return require(!enters, "jumps into a loop");
            }
            require(matches!(function.instructions[index], Instruction::Goto { .. }), "jumps backward")?;
            let is_entered = target > 0 && matches!(function.instructions[target - 1], Instruction::LoopEnter { .. });
            require(is_entered, "closes a loop that is not entered")?;
            require(headed_within(target, target).len() == 1, "is not its loop's only latch")?;
            require(
                headed_within(target, index).iter().all(|&(_, latch)| latch <= index),
                "closes a loop inside another",
            )
        })
    }
}
