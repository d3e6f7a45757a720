//! A pattern as instructions, and the steps of a match that do not look at the text.

use std::rc::Rc;

use smallvec::SmallVec;

use super::syntax::{Alphabet, Anchor, Counts, Nesting, Node, Pattern, UNBOUNDED};
use crate::text::unicode::Ranges;

/// What a register holds before it is written.
pub const UNSET: i32 = -1;

#[derive(Debug)]
pub enum Op {
    Set(Rc<Ranges>),
    /// A repeat of one character.
    Run(Rc<Ranges>, Counts),
    Anchor(Anchor),
    Backreference(usize, Option<Alphabet>),
    /// Writes the position to the register of a group's start or end.
    Save(usize),
    /// Matches the instructions that follow, up to their [`Op::Return`], and then goes to `after`.
    Nested {
        nesting: Nesting,
        after: usize,
    },
    Return,
    Accept,
    Control(Control),
}

#[derive(Clone, Copy, Debug)]
pub enum Control {
    Jump(usize),
    /// Tries the next instruction, and then the target.
    Split(usize),
    IfGroup {
        group: usize,
        otherwise: usize,
    },
    /// The head of a repeat. Its register counts iterations, and the next holds where the last optional one began.
    Loop {
        register: usize,
        counts: Counts,
        exit: usize,
    },
}

pub struct Program {
    pub ops: Vec<Op>,
    /// The registers below this hold each group's start and end. This one holds the group that closed last.
    pub last_group: usize,
    registers: usize,
    /// The groups on which the rest of a match can depend.
    referenced: Vec<usize>,
}

/// One way of matching, part of the way through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub next: usize,
    pub position: usize,
    pub registers: SmallVec<[i32; 14]>,
}

impl Thread {
    /// The span of a group that has matched.
    pub fn span(&self, group: usize) -> Option<std::ops::Range<usize>> {
        let (start, end) = (self.registers[2 * group], self.registers[2 * group + 1]);
        (start != UNSET && start <= end).then_some(start as usize..end as usize)
    }

    pub fn advanced(&self, distance: usize) -> Self {
        Self { next: self.next + 1, position: self.position + distance, registers: self.registers.clone() }
    }

    /// Takes the preferred way from a control instruction. Returns the thread that takes the other, if there is one.
    #[inline]
    pub fn steer(&mut self, control: Control) -> Option<Self> {
        self.next += 1;
        match control {
            Control::Jump(target) => self.next = target,
            Control::Split(target) => return Some(Self { next: target, ..self.clone() }),
            Control::IfGroup { group, otherwise } if self.span(group).is_none() => self.next = otherwise,
            Control::IfGroup { .. } => {}
            Control::Loop { register, counts, exit } => return self.iterate(register, counts, exit),
        }
        None
    }

    fn iterate(&mut self, register: usize, counts: Counts, exit: usize) -> Option<Self> {
        let done = (self.registers[register] - UNSET) as u32;
        if done < counts.least {
            self.registers[register] += 1;
            return None;
        }
        // An optional iteration that matched nothing is the last.
        let may_repeat = done < counts.most && self.registers[register + 1] != self.position as i32;
        let mut again = may_repeat.then(|| self.clone());
        self.registers[register..register + 2].fill(UNSET);
        self.next = exit;
        if let Some(again) = &mut again {
            // Without an upper bound the count no longer matters, and states that differ only in it should be one.
            again.registers[register] += i32::from(counts.most != UNBOUNDED);
            again.registers[register + 1] = again.position as i32;
            if !counts.lazy {
                std::mem::swap(self, again);
            }
        }
        again
    }
}

impl Program {
    pub fn compile(pattern: &Pattern) -> Self {
        let last_group = 2 * (pattern.groups + 1);
        let mut program = Self { ops: Vec::new(), last_group, registers: last_group + 1, referenced: Vec::new() };
        program.emit_group(0, &pattern.tree);
        program.ops.push(Op::Accept);
        program
    }

    pub fn start(&self, position: usize) -> Thread {
        Thread { next: 0, position, registers: SmallVec::from_elem(UNSET, self.registers) }
    }

    /// The group that a write to a register closes.
    pub fn closed_by(register: usize) -> Option<usize> {
        (register > 1 && register % 2 == 1).then_some(register / 2)
    }

    /// Forgets what cannot change whether, and where, a thread's match ends.
    pub fn essence(&self, mut thread: Thread) -> Thread {
        for register in (0..=self.last_group).filter(|register| !self.referenced.contains(&(register / 2))) {
            thread.registers[register] = UNSET;
        }
        for began in thread.registers.iter_mut().skip(self.last_group + 2).step_by(2) {
            if *began != thread.position as i32 {
                *began = UNSET;
            }
        }
        thread
    }

    /// The thread that goes on after a nested match has ended as `inner`.
    pub fn resume(&self, outer: &Thread, inner: &Thread, nesting: Nesting, after: usize) -> Thread {
        let position = if matches!(nesting, Nesting::Atomic) { inner.position } else { outer.position };
        let mut registers = outer.registers.clone();
        registers[..=self.last_group].copy_from_slice(&inner.registers[..=self.last_group]);
        Thread { next: after, position, registers }
    }

    fn emit_group(&mut self, group: usize, body: &Node) {
        self.ops.push(Op::Save(2 * group));
        self.emit(body);
        self.ops.push(Op::Save(2 * group + 1));
    }

    /// Makes room for an instruction whose target is not known yet.
    fn reserve(&mut self) -> usize {
        self.ops.push(Op::Return);
        self.ops.len() - 1
    }

    fn emit(&mut self, node: &Node) {
        match node {
            Node::Set(set) => self.ops.push(Op::Set(set.clone())),
            Node::Anchor(anchor) => self.ops.push(Op::Anchor(*anchor)),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.emit(node)),
            Node::Either(nodes) => self.emit_choice(&nodes.iter().collect::<Vec<_>>(), Control::Split),
            Node::Group(group, body) => self.emit_group(*group, body),
            Node::Repeat(counts, body) => self.emit_repeat(*counts, body),
            Node::Nested(nesting, body) => {
                let head = self.reserve();
                self.emit(body);
                self.ops.push(Op::Return);
                self.ops[head] = Op::Nested { nesting: *nesting, after: self.ops.len() };
            }
            Node::Backreference(group, ignored_case) => {
                self.referenced.push(*group);
                self.ops.push(Op::Backreference(*group, *ignored_case));
            }
            Node::Conditional(group, yes, no) => {
                self.referenced.push(*group);
                self.emit_choice(&[yes, no], |otherwise| Control::IfGroup { group: *group, otherwise });
            }
        }
    }

    /// Emits branches. Each but the last is entered through a `test` that leads to the next.
    fn emit_choice(&mut self, branches: &[&Node], test: impl Fn(usize) -> Control) {
        let Some((last, others)) = branches.split_last() else { return };
        let mut exits = Vec::new();
        for branch in others {
            let head = self.reserve();
            self.emit(branch);
            exits.push(self.reserve());
            self.ops[head] = Op::Control(test(self.ops.len()));
        }
        self.emit(last);
        for exit in exits {
            self.ops[exit] = Op::Control(Control::Jump(self.ops.len()));
        }
    }

    fn emit_repeat(&mut self, counts: Counts, body: &Node) {
        if let Node::Set(set) = body {
            return self.ops.push(Op::Run(set.clone(), counts));
        }
        let (head, register) = (self.reserve(), self.registers);
        self.registers += 2;
        self.emit(body);
        self.ops.push(Op::Control(Control::Jump(head)));
        self.ops[head] = Op::Control(Control::Loop { register, counts, exit: self.ops.len() });
    }
}

impl Nesting {
    /// The thread that starts a nested match, unless it would start before the text.
    pub fn entry(self, thread: &Thread) -> Option<Thread> {
        let back = if let Self::Look { back, .. } = self { back as usize } else { 0 };
        Some(Thread { position: thread.position.checked_sub(back)?, ..thread.advanced(0) })
    }
}
