//! Lowers blocks, simple statements and assignment targets.

use frontend::ast::{Expr, Ranged, Stmt, StmtAnnAssign, StmtAssert, StmtAssign, StmtAugAssign, StmtIf};
use frontend::walk::{self, Compound};

use super::expressions::binary_op;
use super::{Lowerer, MAX_INSTRUCTIONS};
use crate::{FunctionKind, Instruction, Operand, Register};

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) {
        for (index, statement) in body.iter().enumerate() {
            if self.unit.instructions.get() > MAX_INSTRUCTIONS {
                return;
            }
            self.at(statement.range(), |this| {
                this.note_invariants(body, index);
                this.statement(statement);
            });
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match walk::compound(statement) {
            Some(Compound::Definition(it)) => return self.function_definition(it),
            Some(Compound::For(it)) => return self.for_statement(it),
            Some(Compound::With { items, body, is_async }) => return self.with_statement(items, body, is_async),
            Some(Compound::Try(it)) => return self.try_statement(it),
            None => {}
        }
        match statement {
            Stmt::Expr(it) if it.value.is_constant_expr() => {}
            Stmt::Expr(it) => _ = self.operand(&it.value),
            Stmt::Assign(it) => self.assignment(it),
            Stmt::AugAssign(it) => self.augmented_assignment(it),
            Stmt::AnnAssign(it) => self.annotated_assignment(it),
            Stmt::Delete(it) => it.targets.iter().for_each(|target| self.delete_target(target)),
            Stmt::If(it) => self.if_statement(it),
            Stmt::While(it) => self.while_statement(it),
            Stmt::Match(it) => self.match_statement(it),
            Stmt::Return(it) => self.return_statement(it.value.as_deref()),
            Stmt::Break(_) => self.leave_loop(|_, exit| exit),
            Stmt::Continue(_) => self.leave_loop(|latch, _| latch),
            Stmt::Assert(it) => self.assertion(it),
            Stmt::Raise(it) => {
                let [exception, cause] =
                    [&it.exc, &it.cause].map(|part| part.as_deref().map(|part| self.operand(part)));
                self.emit(match exception {
                    Some(exception) => Instruction::Raise { exception, cause, explicit: true },
                    None => Instruction::Reraise { exception: self.code.context.handling },
                });
            }
            Stmt::Import(it) => it.names.iter().for_each(|alias| self.import(alias)),
            Stmt::ImportFrom(it) => self.import_from(it),
            Stmt::ClassDef(it) => self.class_definition(it),
            Stmt::TypeAlias(it) => self.type_alias(it),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Pass(_) => {}
            Stmt::FunctionDef(_) | Stmt::AsyncFunctionDef(_) | Stmt::For(_) | Stmt::AsyncFor(_) => unreachable!(),
            Stmt::With(_) | Stmt::AsyncWith(_) | Stmt::Try(_) | Stmt::TryStar(_) => unreachable!(),
        }
    }

    fn if_statement(&mut self, it: &'a StmtIf) {
        if let Some(truth) = self.known_truth(&it.test) {
            return self.block(if truth { &it.body } else { &it.orelse });
        }
        let (otherwise, end) = (self.code.label(), self.code.label());
        self.jump_if(&it.test, false, otherwise);
        self.block(&it.body);
        self.goto(end);
        self.code.place(otherwise);
        self.block(&it.orelse);
        self.code.place(end);
    }

    fn assertion(&mut self, it: &'a StmtAssert) {
        let holds = self.code.label();
        self.emit(Instruction::Assertion);
        self.jump_if(&it.test, true, holds);
        let message = self.operands(it.msg.as_deref());
        let class = self.builtin("AssertionError");
        let exception = if message.is_empty() { class } else { self.call(class, &message) };
        self.emit(Instruction::Raise { exception, cause: None, explicit: false });
        self.code.place(holds);
    }

    fn assignment(&mut self, it: &'a StmtAssign) {
        if let [target] = &it.targets[..] {
            self.assign_from(target, &it.value);
        } else {
            let value = self.operand(&it.value);
            let value = self.pinned(value);
            it.targets.iter().for_each(|target| self.assign(target, value));
        }
        self.check_assigned(&it.targets);
    }

    fn assign_from(&mut self, target: &'a Expr, value: &'a Expr) {
        if let Some(dst) = self.register_of(target) {
            return self.evaluate(value, dst);
        }
        let plain = |display| walk::items(display).filter(|items| !items.iter().any(Expr::is_starred_expr));
        match (plain(target), plain(value)) {
            (Some(targets), Some(values)) if targets.len() == values.len() => {
                let mut sources = self.operands(values);
                sources.iter_mut().skip(1).for_each(|source| *source = self.pinned(*source));
                targets.iter().zip(sources).for_each(|(target, source)| self.assign(target, source));
            }
            _ => {
                let src = self.operand(value);
                self.assign(target, src);
            }
        }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, src: Operand) {
        self.at(target.range(), |this| match target {
            Expr::Name(it) => this.store(&it.id, src),
            Expr::Attribute(it) => {
                let (object, name) = (this.operand(&it.value), this.mangled(&it.attr));
                this.emit(Instruction::SetAttr { object, name, src });
            }
            Expr::Subscript(it) => {
                let (object, key) = (this.operand(&it.value), this.operand(&it.slice));
                this.emit(Instruction::SetItem { object, key, src });
            }
            _ => this.unpack(walk::items(target).expect("targets are validated"), src),
        });
    }

    fn unpack(&mut self, items: &'a [Expr], src: Operand) {
        let star = items.iter().position(Expr::is_starred_expr).map(|index| index as u32);
        let items = items.iter().map(|item| item.as_starred_expr().map_or(item, |starred| &starred.value));
        if let Some(targets) = items.clone().map(|item| self.register_of(item)).collect() {
            return self.emit(Instruction::Unpack { targets, star, src });
        }
        let targets: Box<[Register]> = items.clone().map(|_| self.code.temporary()).collect();
        self.emit(Instruction::Unpack { targets: targets.clone(), star, src });
        items.zip(targets).for_each(|(item, part)| self.assign(item, part.into()));
    }

    fn augmented_assignment(&mut self, it: &'a StmtAugAssign) {
        let update = |this: &mut Self, left: Operand, dst: Register| {
            let right = this.operand(&it.value);
            this.emit(Instruction::Binary { dst, op: binary_op(it.op), in_place: true, left, right });
            Operand::from(dst)
        };
        match &*it.target {
            Expr::Attribute(target) => {
                let (object, name) = (self.operand(&target.value), self.mangled(&target.attr));
                let dst = self.code.temporary();
                self.at(target.range, |this| this.emit(Instruction::GetAttr { dst, object, name }));
                let src = update(self, dst.into(), dst);
                self.at(target.range, |this| this.emit(Instruction::SetAttr { object, name, src }));
            }
            Expr::Subscript(target) => {
                let (object, key) = (self.operand(&target.value), self.operand(&target.slice));
                let dst = self.code.temporary();
                self.at(target.range, |this| this.emit(Instruction::GetItem { dst, object, key }));
                let src = update(self, dst.into(), dst);
                self.at(target.range, |this| this.emit(Instruction::SetItem { object, key, src }));
            }
            target => {
                let (left, variable) = (self.operand(target), self.register_of(target));
                let dst = variable.unwrap_or_else(|| self.code.temporary());
                let src = update(self, left, dst);
                if variable.is_none() {
                    self.assign(target, src);
                }
                self.check_assigned(std::slice::from_ref(target));
            }
        }
    }

    fn annotated_assignment(&mut self, it: &'a StmtAnnAssign) {
        self.declare(&it.target, &it.annotation);
        match &it.value {
            Some(value) => {
                self.assign_from(&it.target, value);
                self.check_assigned(std::slice::from_ref(&it.target));
            }
            None => _ = self.operands(walk::children(&it.target)),
        }
        if !matches!(self.kind, FunctionKind::Module | FunctionKind::Class) {
            return;
        }
        if let (Some(src), Expr::Name(target), true) = (self.annotation(&it.annotation), &*it.target, it.simple) {
            let (object, key) = (self.read("__annotations__").into(), self.mangled_text(&target.id));
            self.emit(Instruction::SetItem { object, key, src });
        }
    }

    fn delete_target(&mut self, target: &'a Expr) {
        self.at(target.range(), |this| match target {
            Expr::Name(it) => this.delete(&it.id),
            Expr::Attribute(it) => {
                let (object, name) = (this.operand(&it.value), this.mangled(&it.attr));
                this.emit(Instruction::DeleteAttr { object, name });
            }
            Expr::Subscript(it) => {
                let (object, key) = (this.operand(&it.value), this.operand(&it.slice));
                this.emit(Instruction::DeleteItem { object, key });
            }
            _ => walk::children(target).into_iter().for_each(|item| this.delete_target(item)),
        });
    }
}
