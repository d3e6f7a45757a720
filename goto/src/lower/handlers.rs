//! Lowers `try` and `with`, and the statements that jump out of them.
//!
//! Every way out of a block gets its own copy of the block's cleanup, so all jumps go forward.

use frontend::ast::text_size::TextRange;
use frontend::ast::{ExceptHandlerExceptHandler, Expr, Ranged, Stmt, WithItem};
use frontend::walk::{self, TryBlock};

use super::Lowerer;
use super::builder::Context;
use super::calls::Helper;
use crate::{Instruction, Label, Operand, Register};

pub(super) const EXCEPTION_MATCHES: Helper = ("_prim", "exception_matches");
const CONTEXT_METHODS: Helper = ("_runtime.contexts", "context_methods");
const EXIT_ARGUMENTS: Helper = ("_runtime.contexts", "exit_arguments");
const START_SORTING: Helper = ("_runtime.groups", "Sorting");
const TAKE_MATCH: Helper = ("_runtime.groups", "take_match");
const RECORD_RAISED: Helper = ("_runtime.groups", "record_raised");
const REMAINDER: Helper = ("_runtime.groups", "remainder");

const IMPORT_ERRORS: [&str; 4] = ["ModuleNotFoundError", "ImportError", "Exception", "BaseException"];

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    cleanup: Cleanup<'a>,
    /// The context around the block, in which its cleanup runs.
    outer: Context,
}

/// What leaving a block takes.
#[derive(Clone, Copy)]
pub(super) enum Cleanup<'a> {
    Loop { latch: Label, exit: Label },
    Finally(&'a [Stmt]),
    Exit { method: Operand, is_async: bool, range: TextRange },
    Unbind(&'a str),
}

impl<'a> Lowerer<'a> {
    /// Lowers the inside of a block, which has the context `inner`.
    pub(super) fn enclosed(&mut self, cleanup: Cleanup<'a>, inner: Context, lower: impl FnOnce(&mut Self)) {
        self.blocks.push(Block { cleanup, outer: self.code.context });
        self.in_context(inner, lower);
        self.blocks.pop();
    }

    fn in_context<T>(&mut self, inner: Context, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.code.context, inner);
        let result = lower(self);
        self.code.context = outer;
        result
    }

    fn while_handling<T>(&mut self, exception: Register, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(Context { handling: Some(exception), ..self.code.context }, lower)
    }

    fn clean_up(&mut self, cleanup: Cleanup<'a>) {
        match cleanup {
            Cleanup::Loop { .. } => {}
            Cleanup::Finally(body) => self.block(body),
            Cleanup::Unbind(name) => self.unbind(name),
            Cleanup::Exit { method, is_async, range } => self.at(range, |this| {
                let none = this.none();
                this.call_manager(method, &[none; 3], is_async);
            }),
        }
    }

    /// Runs the cleanups of all blocks but the outermost `depth`, from the inside out.
    fn unwind_to(&mut self, depth: usize) {
        let (blocks, context) = (self.blocks.clone(), self.code.context);
        for (index, block) in blocks.iter().enumerate().skip(depth).rev() {
            self.blocks.truncate(index);
            self.code.context = block.outer;
            self.clean_up(block.cleanup);
        }
        (self.blocks, self.code.context) = (blocks, context);
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expr>) {
        let mut value = self.operand_or_none(value);
        if self.blocks.iter().any(|block| !matches!(block.cleanup, Cleanup::Loop { .. })) {
            value = self.pinned(value);
            self.unwind_to(0);
        }
        self.emit(Instruction::Return { value });
    }

    /// Jumps to what `choose` picks from the innermost loop's latch and exit.
    pub(super) fn leave_loop(&mut self, choose: fn(Label, Label) -> Label) {
        let innermost = self.blocks.iter().enumerate().rev().find_map(|(depth, block)| match block.cleanup {
            Cleanup::Loop { latch, exit } => Some((depth, choose(latch, exit))),
            _ => None,
        });
        let (depth, target) = innermost.expect("`break` and `continue` are validated");
        self.unwind_to(depth);
        self.goto(target);
    }

    /// Lowers `body` so that `cleanup` runs however it ends.
    fn protected(&mut self, cleanup: Cleanup<'a>, body: impl FnOnce(&mut Self)) {
        let (outer, handler, end) = (self.code.context, self.code.handler(), self.code.label());
        let has_cleanup = outer.has_cleanup || !matches!(cleanup, Cleanup::Unbind(_));
        self.enclosed(cleanup, Context { handler: Some(handler), has_cleanup, ..outer }, body);
        self.clean_up(cleanup);
        self.goto(end);
        self.code.place(handler.target);
        self.while_handling(handler.exception, |this| match cleanup {
            Cleanup::Exit { method, is_async, range } => this.at(range, |this| {
                let arguments: [Operand; 3] = this.call_for_parts(EXIT_ARGUMENTS, &[handler.exception.into()]);
                let is_suppressed = this.call_manager(method, &arguments, is_async);
                this.branch(is_suppressed, true, end);
            }),
            _ => this.clean_up(cleanup),
        });
        self.emit(Instruction::Reraise { exception: Some(handler.exception) });
        self.code.place(end);
    }

    pub(super) fn with_statement(&mut self, items: &'a [WithItem], body: &'a [Stmt], is_async: bool) {
        let Some((item, rest)) = items.split_first() else { return self.block(body) };
        let range = item.context_expr.range();
        let manager = self.operand(&item.context_expr);
        self.code.span = self.unit.module.span(range);
        let kind = self.code.boolean(is_async);
        let [enter, method] = self.call_for_parts(CONTEXT_METHODS, &[manager, kind]);
        let entered = self.call_manager(enter, &[], is_async);
        self.protected(Cleanup::Exit { method, is_async, range }, |this| {
            let call = item.context_expr.as_call_expr().filter(|call| mentions(&call.func, &["suppress"]));
            this.code.context.catches_import_error |= call.is_some() && mentions(&item.context_expr, &IMPORT_ERRORS);
            if let Some(target) = &item.optional_vars {
                this.assign(target, entered);
            }
            this.with_statement(rest, body, is_async);
        });
    }

    fn call_manager(&mut self, method: Operand, arguments: &[Operand], is_async: bool) -> Operand {
        let result = self.call(method, arguments);
        if is_async { self.await_value(result) } else { result }
    }

    pub(super) fn try_statement(&mut self, it: TryBlock<'a>) {
        if !it.finally.is_empty() {
            return self
                .protected(Cleanup::Finally(it.finally), |this| this.try_statement(TryBlock { finally: &[], ..it }));
        }
        if it.handlers.is_empty() {
            return self.block(it.body);
        }
        let (handler, end) = (self.code.handler(), self.code.label());
        let mut inner = Context { handler: Some(handler), ..self.code.context };
        for classes in it.clauses().map(|clause| clause.type_.as_deref()) {
            inner.has_cleanup |= classes.is_none_or(|classes| self.may_catch_generator_exit(classes));
            inner.catches_import_error |= classes.is_none_or(|classes| mentions(classes, &IMPORT_ERRORS));
        }
        self.in_context(inner, |this| this.block(it.body));
        self.block(it.orelse);
        self.goto(end);
        self.code.place(handler.target);
        let unhandled = self.while_handling(handler.exception, |this| {
            if it.is_star {
                return this.star_clauses(it, handler.exception, end);
            }
            it.clauses()
                .for_each(|clause| this.at(clause.range, |this| this.except_clause(clause, handler.exception, end)));
            handler.exception
        });
        self.emit(Instruction::Reraise { exception: Some(unhandled) });
        self.code.place(end);
    }

    fn may_catch_generator_exit(&self, classes: &Expr) -> bool {
        match classes {
            Expr::Tuple(it) => it.elts.iter().any(|class| self.may_catch_generator_exit(class)),
            Expr::Name(it) if self.scopes.is_builtin(self.scope, &it.id) => {
                mentions(classes, &["BaseException", "GeneratorExit"])
            }
            _ => true,
        }
    }

    fn except_clause(&mut self, clause: &'a ExceptHandlerExceptHandler, exception: Register, end: Label) {
        let next = self.code.label();
        if let Some(classes) = &clause.type_ {
            self.at(classes.range(), |this| {
                let classes = this.operand(classes);
                let is_match = this.call_helper(EXCEPTION_MATCHES, &[exception.into(), classes]);
                this.branch(is_match, false, next);
            });
        }
        self.clause_body(clause, exception);
        self.goto(end);
        self.code.place(next);
    }

    fn clause_body(&mut self, clause: &'a ExceptHandlerExceptHandler, exception: Register) {
        let Some(name) = &clause.name else { return self.block(&clause.body) };
        self.store(name, exception.into());
        if self.code.context.handler.is_none() && self.dies_with_frame(name) {
            // With no handler of its own, an exception raised here is seen at once to leave the frame.
            self.enclosed(Cleanup::Unbind(name), self.code.context, |this| this.block(&clause.body));
            self.unbind(name);
        } else {
            self.protected(Cleanup::Unbind(name), |this| this.block(&clause.body));
        }
    }

    /// Runs every `except*` clause that matches a part of the exception, and gives what is left to raise.
    fn star_clauses(&mut self, it: TryBlock<'a>, exception: Register, end: Label) -> Register {
        let sorting = self.call_helper(START_SORTING, &[exception.into()]);
        for clause in it.clauses() {
            self.at(clause.range, |this| {
                let (part, next, raised) = (this.code.temporary(), this.code.label(), this.code.handler());
                let classes = this.operand_or_none(clause.type_.as_deref());
                this.call_helper_into(part, TAKE_MATCH, &[sorting, classes]);
                let is_unmatched = this.is_none(part.into());
                this.branch(is_unmatched, true, next);
                let inner = Context { handler: Some(raised), handling: Some(part), ..this.code.context };
                this.in_context(inner, |this| this.clause_body(clause, part));
                this.goto(next);
                this.code.place(raised.target);
                let by_name = this.code.boolean(raises_by_name(&clause.body, clause.name.as_deref()));
                this.call_helper(RECORD_RAISED, &[sorting, raised.exception.into(), by_name]);
                this.code.place(next);
            });
        }
        let remainder = self.code.temporary();
        self.call_helper_into(remainder, REMAINDER, &[sorting]);
        let is_handled = self.is_none(remainder.into());
        self.branch(is_handled, true, end);
        remainder
    }
}

/// Tells whether a block has the statement `raise name`.
fn raises_by_name(body: &[Stmt], name: Option<&str>) -> bool {
    body.iter().any(|statement| match statement {
        Stmt::Raise(it) => matches!(it.exc.as_deref(), Some(Expr::Name(raised)) if Some(raised.id.as_str()) == name),
        _ => walk::blocks(statement).into_iter().any(|block| frontend::with_stack(|| raises_by_name(block, name))),
    })
}

/// Tells whether one of `names` stands in an expression, as a name or as an attribute.
fn mentions(expression: &Expr, names: &[&str]) -> bool {
    match expression {
        Expr::Name(it) => names.contains(&it.id.as_str()),
        Expr::Attribute(it) => names.contains(&it.attr.as_str()),
        _ => walk::children(expression).into_iter().any(|child| frontend::with_stack(|| mentions(child, names))),
    }
}
