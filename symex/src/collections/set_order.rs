//! The order of a set whose layout is lost. It stays the same while the set is unchanged.
//!
//! A symbolic run allows every order of a few members. Every order of more is beyond the solvers, even where the order
//! plainly makes no difference. So those get every rotation, forwards and backwards: any member may come first, and
//! any two in either order. The models print an assumption wherever orders are left out.

use goto::{BinaryOp, BuildKind, FunctionKind, Instruction, Operand, Register};

use super::set_layout::Layout;
use super::{Entry, Table};
use crate::Machine;
use crate::code::Origin;
use crate::collections::Found;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::value::Value;

const MOST_SHUFFLED: usize = 4;
const MOST_ROTATED: usize = 64;
/// The rotations and reflections of this many members are all their orders.
const MOST_COVERED_BY_ROTATION: usize = 3;
/// The builtins whose result is the same for any order of ordinary items.
const REDUCTIONS: [&str; 9] = ["all", "any", "frozenset", "len", "max", "min", "set", "sorted", "sum"];

impl Machine<'_> {
    /// Gives a set an order if it has none. Tells up to which size that is any order, unless it was already told.
    pub(super) fn choose_order(&mut self, set: &Ref) -> Flow<usize> {
        let table = self.read_table(set, Table::clone);
        if !matches!(table.layout(), Layout::Lost) {
            return Ok(table.positions());
        }
        let mut members: Vec<Entry> = table.entries().cloned().collect();
        members.retain(|entry| self.decide(entry.present) != Some(false));
        let count = members.len();
        let code = self.stack().find(|(frame, _)| frame.body.source.origin != Origin::Model);
        let code = code.map(|(frame, label)| (frame.body.function(), label as usize));
        let are_ints = members.iter().all(|entry| entry.key.is_integer());
        let is_reduced = code.is_some_and(|(function, label)| {
            is_only_reduced(function, label) == Some(true) || (are_ints && only_adds_up(function, label))
        });
        if !(2..=MOST_ROTATED).contains(&count) || (count > MOST_SHUFFLED && is_reduced) || !self.may_choose_order() {
            return Ok(1);
        }
        self.check_job()?;
        if count <= MOST_SHUFFLED {
            for (first, second) in (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second))) {
                let swap = |at| {
                    if at == first {
                        second
                    } else if at == second {
                        first
                    } else {
                        at
                    }
                };
                members = self.maybe_moved(&members, swap);
            }
        } else {
            members = self.maybe_moved(&members, |at| count - 1 - at);
            for distance in (0..).map(|bit| 1 << bit).take_while(|&distance| distance < count) {
                members = self.maybe_moved(&members, |at| (at + distance) % count);
            }
        }
        let mut order = Table::default();
        members.into_iter().for_each(|entry| order.push(Entry { digest: 0, ..entry }));
        self.write_table(set, |table| *table.layout_mut() = Layout::Chosen(order));
        Ok(if count <= MOST_SHUFFLED { count } else { MOST_COVERED_BY_ROTATION })
    }

    /// The members as they are, or else each from the position that `source` gives.
    fn maybe_moved(&mut self, members: &[Entry], source: impl Fn(usize) -> usize) -> Vec<Entry> {
        let is_moved = self.variable(irep::Terms::var_bool);
        let select = |(at, here): (usize, &Entry)| {
            let there = &members[source(at)];
            let present = self.terms.ite(is_moved, there.present, here.present);
            Entry { key: self.choose(is_moved, &there.key, &here.key), present, ..here.clone() }
        };
        members.iter().enumerate().map(select).collect()
    }

    /// Takes the order of insertion for a set's own. The caller vouches that the input decides it freely.
    pub(super) fn keep_order(&mut self, set: &Ref) {
        let table = self.read_table(set, Table::clone);
        if self.is_symbolic_run() && table.layout().is_lost() {
            self.write_table(set, |own| *own.layout_mut() = Layout::Chosen(table));
        }
    }

    /// A replay has no order to read back. An import that chose one could not be shared, and would make all that it
    /// builds from the set symbolic.
    pub(super) fn may_choose_order(&self) -> bool {
        let is_script = |globals: &Ref| {
            let name = self.read_table(globals, |table| table.get_name(&self.names.name));
            matches!(name, Found::Value(name) if name.is_identical(&Value::str("__main__")))
        };
        let mut modules = self.calls.frames.iter().filter(|frame| frame.body.function().kind == FunctionKind::Module);
        self.is_symbolic_run()
            && modules.all(|frame| is_script(&frame.globals) || &*frame.body.source.file == crate::code::TEXT_FILE)
    }
}

/// Whether the instruction at a label starts a loop that only computes from its item, and adds the results to totals.
fn only_adds_up(function: &goto::Function, label: usize) -> bool {
    let [Instruction::Iter { .. }, _, Instruction::Next { skip, .. }, ..] = function.instructions[label..] else {
        return false;
    };
    let Some(body) = function.instructions.get(label + 3..skip.0 as usize) else { return false };
    let is_variable = |register: Register| function.registers[register.0 as usize].is_some();
    let is_total = |operand: Operand| {
        body.iter()
            .any(|it| matches!(*it, Instruction::Binary { dst, .. } if is_variable(dst) && operand == dst.into()))
    };
    body.iter().all(|instruction| match *instruction {
        Instruction::Binary { dst, op, left, right, .. } if is_variable(dst) => {
            matches!(op, BinaryOp::Add | BinaryOp::Sub) && left == dst.into() && !is_total(right)
        }
        Instruction::Binary { dst, left, right, .. } | Instruction::Compare { dst, left, right, .. } => {
            !is_variable(dst) && !is_total(left) && !is_total(right)
        }
        Instruction::Branch { condition, target, .. } => !is_total(condition) && target.0 <= skip.0,
        Instruction::Goto { target } => target.0 <= skip.0,
        _ => false,
    })
}

/// Whether the instruction at a label starts a comprehension, or a `list`, whose items only go to a set or a reduction.
fn is_only_reduced(function: &goto::Function, label: usize) -> Option<bool> {
    let instructions = &function.instructions;
    let global_in = |callee: Operand, before: usize| {
        instructions[..before].iter().rev().find_map(|instruction| match *instruction {
            Instruction::LoadGlobal { dst, name } if callee == dst.into() => Some(&*function.names[name.0 as usize]),
            _ => None,
        })
    };
    let (items, consumer): (Register, usize) = match instructions[label..] {
        [Instruction::Call { dst, callee, .. }, ..] if matches!(global_in(callee, label)?, "list" | "tuple") => {
            (dst, label + 1)
        }
        [Instruction::Iter { .. }, Instruction::Call { dst, .. }, ..] => (dst, label + 2),
        [Instruction::Iter { .. }, Instruction::Build { kind: BuildKind::Set, .. }, ..] => return Some(true),
        [
            Instruction::Iter { .. },
            Instruction::Build { dst, kind: BuildKind::List, .. },
            _,
            Instruction::Next { done, .. },
            ..,
        ] => (dst, done.0 as usize),
        _ => return None,
    };
    let Instruction::Call { callee, arguments, .. } = instructions.get(consumer)? else { return None };
    Some(**arguments == [items.into()] && REDUCTIONS.contains(&global_in(*callee, label)?))
}
