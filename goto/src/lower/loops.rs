//! Lowers loops, comprehensions and generator expressions.

use frontend::ast::text_size::TextRange;
use frontend::ast::{Comprehension, Expr, ExprGeneratorExp, Ranged, Stmt, StmtWhile};
use frontend::scopes::{FIRST_ITERATOR, ScopeKind};
use frontend::walk::{self, ForLoop};

use super::Lowerer;
use super::handlers::Cleanup;
use crate::{BuildKind, FunctionKind, Instruction, Label, Register, Signature};

/// A loop whose head has been placed.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub counter: Register,
    pub head: Label,
    pub latch: Label,
    /// Follows the latch.
    pub end: Label,
}

impl<'a> Lowerer<'a> {
    pub(super) fn open_loop(&mut self) -> Loop {
        let counter = self.compute(|counter| Instruction::LoopEnter { counter });
        let [head, latch, end] = [(); 3].map(|()| self.code.label());
        self.code.place(head);
        let invariants = std::mem::take(&mut self.invariants);
        self.lower_invariants(&invariants);
        Loop { counter, head, latch, end }
    }

    pub(super) fn close_loop(&mut self, it: Loop) {
        self.code.place(it.latch);
        self.goto(it.head);
        self.code.place(it.end);
    }

    pub(super) fn count_iteration(&mut self, Loop { counter, head, end, .. }: Loop) {
        self.emit(Instruction::LoopBody { counter, head, end });
    }

    pub(super) fn while_statement(&mut self, it: &'a StmtWhile) {
        let opened = self.header(&it.test, |this| {
            let opened = this.open_loop();
            this.jump_if(&it.test, false, opened.end);
            this.count_iteration(opened);
            opened
        });
        self.loop_blocks(opened, &it.body, &it.orelse);
    }

    pub(super) fn for_statement(&mut self, it: ForLoop<'a>) {
        let opened = self.header(it.iterable, |this| {
            // The iterable may have loops of its own.
            let invariants = std::mem::take(&mut this.invariants);
            let iterator = this.iterator(it.iterable, it.is_async);
            this.invariants = invariants;
            this.iterate(iterator, it.target, it.is_async)
        });
        self.loop_blocks(opened, it.body, it.orelse);
    }

    /// Narrows the span from a whole loop to its header, which ends with `last`.
    fn header(&mut self, last: &Expr, open: impl FnOnce(&mut Self) -> Loop) -> Loop {
        let end = self.unit.module.span(TextRange::empty(last.end()));
        (self.code.span.end_line, self.code.span.end_column) = (end.line, end.column);
        open(self)
    }

    fn loop_blocks(&mut self, it: Loop, body: &'a [Stmt], orelse: &'a [Stmt]) {
        let exit = self.code.label();
        self.enclosed(Cleanup::Loop { latch: it.latch, exit }, self.code.context, |this| this.block(body));
        self.close_loop(it);
        self.block(orelse);
        self.code.place(exit);
    }

    fn iterator(&mut self, source: &'a Expr, is_async: bool) -> Register {
        let dst = self.code.temporary();
        self.at(source.range(), |this| match this.collection(source) {
            iterable if is_async => this.async_iterator(iterable, dst),
            iterable => this.emit(Instruction::Iter { dst, iterable }),
        });
        dst
    }

    /// Opens a loop that assigns each item to `target`.
    fn iterate(&mut self, iterator: Register, target: &'a Expr, is_async: bool) -> Loop {
        let opened = self.open_loop();
        if is_async {
            let item = self.async_step(iterator, opened);
            self.assign(target, item);
            return opened;
        }
        let variable = self.register_of(target);
        let dst = variable.unwrap_or_else(|| self.code.temporary());
        self.emit(Instruction::Next { dst, iterator, counter: opened.counter, skip: opened.latch, done: opened.end });
        if variable.is_none() {
            self.assign(target, dst.into());
        }
        opened
    }

    pub(super) fn comprehension(&mut self, kind: BuildKind, whole: &'a Expr, dst: Register) {
        let (clauses, results) = walk::comprehension(whole).expect("this is a comprehension");
        let first = self.iterator(&clauses[0].iter, clauses[0].is_async);
        self.staged(dst, |this, container| {
            this.emit(Instruction::Build { dst: container, kind, items: Box::new([]) });
            this.inside(whole.range(), ScopeKind::Comprehension, |this| {
                if clauses.len() > 1 {
                    this.forget_earlier_run();
                }
                this.clauses(first, clauses, |this| match this.operands(results)[..] {
                    [key, src] => this.emit(Instruction::SetItem { object: container.into(), key, src }),
                    ref item => this.emit(Instruction::Append { container, item: item[0] }),
                });
            });
        });
    }

    /// An early clause can read a later one's variable, which must not have a value left from the last time.
    fn forget_earlier_run(&mut self) {
        for variable in self.scopes[self.scope].variables.iter().filter(|&&it| !self.scopes[it].is_captured) {
            self.emit(Instruction::Clear { register: self.variables[variable] });
        }
    }

    fn clauses(&mut self, first: Register, clauses: &'a [Comprehension], innermost: impl FnOnce(&mut Self)) {
        let mut loops = Vec::new();
        for clause in clauses {
            let iterator = if loops.is_empty() { first } else { self.iterator(&clause.iter, clause.is_async) };
            let opened = self.iterate(iterator, &clause.target, clause.is_async);
            clause.ifs.iter().for_each(|test| self.jump_if(test, false, opened.latch));
            loops.push(opened);
        }
        innermost(self);
        loops.into_iter().rev().for_each(|opened| self.close_loop(opened));
    }

    pub(super) fn generator_expression(&mut self, it: &'a ExprGeneratorExp, dst: Register) {
        let scope = self.scopes.opened_by(it.range, ScopeKind::Generator);
        let kind = if self.scopes[scope].is_async { FunctionKind::AsyncGenerator } else { FunctionKind::Generator };
        let mut inner = Lowerer::new(self.unit, scope, kind, Signature { positional: 1, ..Signature::default() });
        let first = inner.read(FIRST_ITERATOR);
        inner.clauses(first, &it.generators, |inner| {
            let (item, sent) = (inner.operand(&it.elt), inner.code.temporary());
            inner.yield_value(item, sent);
        });
        let function = self.closure(inner);
        let iterator = self.iterator(&it.generators[0].iter, it.generators[0].is_async);
        self.call_into(dst, function, &[iterator.into()]);
    }
}
