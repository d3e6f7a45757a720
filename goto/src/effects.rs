//! What each instruction reads and writes, and where it may go next.

use crate::{Instruction, Label, Operand, Register};

impl Instruction {
    /// Visits every register and constant that the instruction reads.
    pub fn for_each_read(&self, mut visit: impl FnMut(Operand)) {
        use Instruction::*;
        let mut all = |operands: &[Operand]| operands.iter().copied().for_each(&mut visit);
        let of = |register: &Register| Operand::Register(*register);
        match self {
            Clear { .. } | LoadGlobal { .. } | DeleteGlobal { .. } | LoadModel { .. } => {}
            Assertion | Goto { .. } | LoopEnter { .. } => {}
            Move { src: one, .. }
            | StoreGlobal { src: one, .. }
            | Unpack { src: one, .. }
            | Unary { operand: one, .. }
            | Truth { operand: one, .. }
            | GetAttr { object: one, .. }
            | DeleteAttr { object: one, .. }
            | Iter { iterable: one, .. }
            | Yield { value: one, .. }
            | Branch { condition: one, .. }
            | Return { value: one } => all(&[*one]),
            CheckBound { register: one }
            | LoadCell { cell: one, .. }
            | ClearCell { cell: one }
            | LoopBody { counter: one, .. } => all(&[of(one)]),
            Binary { left, right, .. }
            | Compare { left, right, .. }
            | Is { left, right, .. }
            | Contains { item: left, container: right, .. }
            | SetAttr { object: left, src: right, .. }
            | GetItem { object: left, key: right, .. }
            | DeleteItem { object: left, key: right } => all(&[*left, *right]),
            StoreCell { cell: register, src: operand, .. } | Append { container: register, item: operand } => {
                all(&[of(register), *operand]);
            }
            LoadName { namespace, cell, .. } => {
                all(&[of(namespace)]);
                all(cell.as_ref().map(of).as_slice());
            }
            NewCell { value, .. } => all(value.as_slice()),
            SetItem { object, key, src } => all(&[*object, *key, *src]),
            GetSlice { object, parts, .. } => all(&[*object, parts[0], parts[1], parts[2]]),
            Build { items, .. } => all(items),
            MakeFunction { parts, .. } => {
                all(&parts.defaults);
                parts.keyword_defaults.iter().for_each(|default| all(default.as_slice()));
                parts.annotations.iter().for_each(|(_, annotation)| all(&[*annotation]));
                parts.captures.iter().for_each(|cell| all(&[of(cell)]));
            }
            Call { callee, arguments, .. } => {
                all(&[*callee]);
                all(arguments);
            }
            CallSpread { callee, arguments, keywords, .. } => {
                all(&[*callee, *arguments]);
                all(keywords.as_slice());
            }
            Next { iterator, counter, .. } => all(&[of(iterator), of(counter)]),
            Raise { exception, cause, .. } => {
                all(&[*exception]);
                all(cause.as_slice());
            }
            Reraise { exception } => all(exception.as_ref().map(of).as_slice()),
        }
    }

    /// The registers that are overwritten when the instruction falls through. Neither a jump nor a raise writes them.
    pub fn writes(&self) -> &[Register] {
        use Instruction::*;
        match self {
            Move { dst, .. }
            | Clear { register: dst }
            | LoadGlobal { dst, .. }
            | LoadName { dst, .. }
            | LoadModel { dst, .. }
            | NewCell { dst, .. }
            | LoadCell { dst, .. }
            | Unary { dst, .. }
            | Binary { dst, .. }
            | Compare { dst, .. }
            | Is { dst, .. }
            | Contains { dst, .. }
            | Truth { dst, .. }
            | GetAttr { dst, .. }
            | GetItem { dst, .. }
            | GetSlice { dst, .. }
            | Build { dst, .. }
            | MakeFunction { dst, .. }
            | Call { dst, .. }
            | CallSpread { dst, .. }
            | Iter { dst, .. }
            | Next { dst, .. }
            | Yield { dst, .. }
            | LoopEnter { counter: dst } => std::slice::from_ref(dst),
            Unpack { targets, .. } => targets,
            CheckBound { .. } | StoreGlobal { .. } | DeleteGlobal { .. } | StoreCell { .. } | ClearCell { .. } => &[],
            SetAttr { .. } | DeleteAttr { .. } | SetItem { .. } | DeleteItem { .. } | Append { .. } => &[],
            Raise { .. } | Reraise { .. } | Assertion | Goto { .. } | Branch { .. } | LoopBody { .. } => &[],
            Return { .. } => &[],
        }
    }

    /// Where the instruction may jump, handlers aside.
    pub fn jumps(&self) -> impl Iterator<Item = Label> + use<> {
        let targets = match *self {
            Instruction::Goto { target } | Instruction::Branch { target, .. } => [Some(target), None],
            Instruction::Next { skip, done, .. } => [Some(skip), Some(done)],
            _ => [None, None],
        };
        targets.into_iter().flatten()
    }

    pub fn falls_through(&self) -> bool {
        use Instruction::*;
        !matches!(self, Goto { .. } | Return { .. } | Raise { .. } | Reraise { .. })
    }

    pub fn may_raise(&self) -> bool {
        use Instruction::*;
        let only_moves =
            matches!(self, Move { .. } | Clear { .. } | NewCell { .. } | StoreCell { .. } | ClearCell { .. });
        let only_steers = matches!(self, Goto { .. } | LoopEnter { .. } | LoopBody { .. } | Assertion | Return { .. });
        !only_moves && !only_steers
    }

    /// Rewrites every label that the instruction names.
    pub(crate) fn map_labels(&mut self, map: impl Fn(Label) -> Label) {
        match self {
            Instruction::Goto { target } | Instruction::Branch { target, .. } => *target = map(*target),
            Instruction::Next { skip: first, done: second, .. }
            | Instruction::LoopBody { head: first, end: second, .. } => (*first, *second) = (map(*first), map(*second)),
            _ => {}
        }
    }
}
