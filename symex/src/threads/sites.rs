//! What threads need to know of an instruction outside the models: its key, what it accesses, and what the GIL does.

use std::rc::Rc;

use goto::{Function, Instruction, Operand};
use smallvec::SmallVec;

use super::atomicity::Atomicity;
use super::{digest, key_of};
use crate::Machine;
use crate::code::{Body, Origin};
use crate::heap::Payload;
use crate::objects::ClassId;
use crate::value::Value;

/// Of one function.
pub(crate) struct Sites {
    /// Stands for leaving the function. What its caller's instruction does after that has its point there.
    exit: u64,
    all: Vec<Site>,
    atomicity: Atomicity,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub key: u64,
    /// Whether CPython has a call here too, after which it may give up the GIL.
    pub is_call: bool,
    /// Whether it enters a `while` loop.
    pub opens_while: bool,
}

/// What has happened in the instruction that a frame is running.
#[derive(Clone, Default)]
pub(super) struct Mark {
    /// The keys of the functions that have returned to it.
    pub exits: SmallVec<[u64; 2]>,
    /// The list or dict that it subscripts, by its number, and a key for the item.
    pub item: Option<(u64, u64)>,
    /// The first instruction of a model that it has called, and that stands for Python code.
    pub divider: Option<u32>,
    calls_native: bool,
}

impl Sites {
    fn of(body: &Body) -> Self {
        let function = body.function();
        let name = body.source.file.chars().chain(function.qualified_name.chars()).map(u32::from);
        let exit = key_of(name.chain([function.span.line, function.span.column]));
        let site = |label: usize| Site {
            key: digest(exit, label as u64) >> 2,
            is_call: is_call(function, label),
            opens_while: opens_while(function, label),
        };
        let count = if body.source.origin == Origin::Model { 0 } else { function.instructions.len() };
        Self { exit, all: (0..count).map(site).collect(), atomicity: Atomicity::of(body.source.model().unwrap_or("?")) }
    }
}

/// Leaves out the calls of helpers, and those that enter a `with`.
fn is_call(function: &Function, label: usize) -> bool {
    let (callee, has_arguments) = match &function.instructions[label] {
        Instruction::Call { callee, arguments, .. } => (*callee, !arguments.is_empty()),
        Instruction::CallSpread { callee, .. } => (*callee, true),
        _ => return false,
    };
    let Operand::Register(callee) = callee else { return true };
    let writes = |instruction: &&Instruction| instruction.writes().contains(&callee);
    match function.instructions[..label].iter().rfind(writes) {
        _ if function.registers[callee.0 as usize].is_some() => true,
        Some(Instruction::LoadModel { .. }) => false,
        Some(Instruction::Unpack { .. }) => has_arguments,
        _ => true,
    }
}

fn opens_while(function: &Function, label: usize) -> bool {
    let is_its_test =
        |it: &Instruction| matches!(it, Instruction::LoopBody { head, .. } if head.0 as usize == label + 1);
    matches!(function.instructions[label], Instruction::LoopEnter { .. })
        && function.instructions.iter().any(is_its_test)
}

fn is_exit(instruction: &Instruction) -> bool {
    use Instruction::{Raise, Reraise, Return, Yield};
    matches!(instruction, Return { .. } | Yield { .. } | Raise { .. } | Reraise { .. })
}

impl Body {
    fn sites(&self) -> &Sites {
        self.thread_sites.get_or_init(|| Sites::of(self))
    }

    pub(super) fn atomicity(&self) -> Atomicity {
        self.sites().atomicity
    }

    pub(super) fn site(&self, label: u32) -> Site {
        self.sites().all[label as usize]
    }
}

fn operand<'v>(body: &'v Body, registers: &'v [Value], operand: Operand) -> &'v Value {
    match operand {
        Operand::Register(register) => &registers[register.0 as usize],
        Operand::Constant(index) => &body.constants[index as usize],
    }
}

/// The same for a name and for the item of a `__dict__` that it names.
pub(super) fn key_of_text(text: &crate::value::Text) -> u64 {
    key_of(text.points.iter().copied())
}

impl Machine<'_> {
    /// Begins an instruction, and tells whether it is a point.
    pub(super) fn mark_step(&mut self, body: &Rc<Body>, label: u32, registers: &[Value]) -> bool {
        let (depth, instructions) = (self.calls.frames.len(), &body.function().instructions);
        let instruction = &instructions[label as usize];
        let item = match *instruction {
            Instruction::GetItem { object, key, .. } | Instruction::SetItem { object, key, .. } => {
                self.item_of(operand(body, registers, object), operand(body, registers, key))
            }
            _ => None,
        };
        let threads = self.threads();
        let thread = threads.me();
        thread.marks.resize_with(depth + 1, Mark::default);
        let last = std::mem::take(&mut thread.marks[depth]);
        thread.may_lose_gil |= last.calls_native
            || label == 0
            || matches!(instructions[label as usize - 1], Instruction::Yield { .. })
            || matches!(instruction, Instruction::Goto { target } if target.0 <= label);
        thread.marks[depth].item = item;
        let key = body.site(label).key;
        let is_point =
            threads.learnt.contains(&key) || (is_exit(instruction) && threads.learnt.contains(&body.sites().exit));
        self.count_instruction(body, label);
        is_point
    }

    /// Comes at the start of a function of a model. CPython may have it in Python, and give up the GIL there.
    pub(super) fn mark_model(&mut self, body: &Body) {
        if body.atomicity().is_atomic {
            return;
        }
        let program = self.calls.frames.iter().rposition(|frame| frame.body.source.origin != Origin::Model);
        let thread = self.threads().me();
        thread.may_lose_gil = true;
        if let Some(mark) = thread.marks.get_mut(program.map_or(0, |index| index + 1)) {
            mark.divider = Some(body.first_site);
        }
    }

    fn item_of(&mut self, container: &Value, key: &Value) -> Option<(u64, u64)> {
        let Value::Object(container) = container else { return None };
        let key = match (container.class(), key) {
            (ClassId::LIST, &Value::Int(index @ ..0)) => {
                let length = self.peek(container, |contents| match &contents.payload {
                    Payload::List(items) if items.length.is_none() => Some(items.items.len() as i64),
                    _ => None,
                });
                self.key_of_item(&Value::Int(index + length?))
            }
            (ClassId::LIST, Value::Int(_)) | (ClassId::DICT, _) => self.key_of_item(key),
            _ => None,
        };
        Some((container.identity() / 2, key?))
    }

    /// Equal keys get equal numbers, or none.
    fn key_of_item(&mut self, key: &Value) -> Option<u64> {
        match key {
            Value::None => Some(0),
            Value::Bool(truth) => Some(digest(1, (*truth).into())),
            Value::Int(number) => Some(digest(1, *number as u64)),
            Value::Str(text) => Some(key_of_text(text)),
            Value::Bytes(text) => Some(digest(2, key_of_text(text))),
            Value::Tuple(items) if items.length.is_none() => {
                items.items.iter().try_fold(3, |all, item| Some(digest(all, self.key_of_item(item)?)))
            }
            Value::Class(class) => Some(digest(4, class.index() as u64)),
            Value::Object(object) if !self.unobserved(|m| m.traits(object.class())).has_equality => {
                Some(digest(5, object.identity()))
            }
            _ => None,
        }
    }

    /// Comes after the instruction's point, and before the instruction.
    pub(super) fn finish_mark(&mut self, body: &Rc<Body>, label: u32, registers: &[Value]) {
        let depth = self.calls.frames.len();
        match body.function().instructions[label as usize] {
            Instruction::Call { callee, .. } | Instruction::CallSpread { callee, .. } if body.site(label).is_call => {
                let callee = operand(body, registers, callee);
                let callee = if let Value::Method(method) = callee { &method.function } else { callee };
                let is_python = matches!(callee, Value::Function(it) if it.code.source.origin != Origin::Model);
                self.threads().me().marks[depth].calls_native = !is_python;
            }
            ref instruction if is_exit(instruction) => {
                let is_program = |frame: &crate::control::Frame| frame.body.source.origin != Origin::Model;
                let caller = self.calls.frames[..depth - 1].iter().rposition(is_program).map_or(0, |index| index + 1);
                let (exits, exit) = (&mut self.threads().me().marks[caller].exits, body.sites().exit);
                if !exits.contains(&exit) {
                    exits.push(exit);
                }
            }
            _ => {}
        }
    }
}
