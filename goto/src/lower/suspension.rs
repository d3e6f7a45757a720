//! Lowers `yield`, `yield from`, `await` and the steps of `async for`.

use super::Lowerer;
use super::calls::Helper;
use super::handlers::EXCEPTION_MATCHES;
use super::loops::Loop;
use crate::{FunctionKind, Instruction, Operand, Register};

const DELEGATE_FOR: Helper = ("_runtime.delegation", "delegate_for");
const RESUME_DELEGATE: Helper = ("_runtime.delegation", "resume_delegate");
const AWAITED: Helper = ("_runtime.coroutines", "awaited");
const YIELDED: Helper = ("_builtins.async_generators", "Yielded");
const ASYNC_ITERATOR: Helper = ("_runtime.coroutines", "async_iterator");
const ASYNC_NEXT: Helper = ("_runtime.coroutines", "async_next");

impl Lowerer<'_> {
    pub(super) fn yield_value(&mut self, mut value: Operand, dst: Register) {
        if self.kind == FunctionKind::AsyncGenerator {
            value = self.call_helper(YIELDED, &[value]);
        }
        self.emit(Instruction::Yield { dst, value, cleanup: self.code.context.has_cleanup });
    }

    pub(super) fn yield_from(&mut self, iterable: Operand) -> Operand {
        let delegate = self.call_helper(DELEGATE_FOR, &[iterable]);
        self.delegate(delegate)
    }

    pub(super) fn await_value(&mut self, awaitable: Operand) -> Operand {
        let delegate = self.call_helper(AWAITED, &[awaitable]);
        self.delegate(delegate)
    }

    /// Passes values and exceptions between the caller and a delegate until that returns.
    ///
    /// The loop counts no iterations: the delegate's own loops and the caller's do.
    fn delegate(&mut self, delegate: Operand) -> Operand {
        let (none, no, yes) = (self.none(), self.code.boolean(false), self.code.boolean(true));
        let received = self.code.handler();
        self.emit(Instruction::Move { dst: received.exception, src: none });
        let is_thrown = self.compute(|dst| Instruction::Move { dst, src: no });
        let opened = self.open_loop();
        let arguments = [delegate, received.exception.into(), is_thrown.into()];
        let [has_returned, value] = self.call_for_parts(RESUME_DELEGATE, &arguments);
        self.branch(has_returned, true, opened.end);
        let outer = self.code.context;
        self.code.context.handler = Some(received);
        self.emit(Instruction::Yield { dst: received.exception, value, cleanup: outer.has_cleanup });
        self.code.context = outer;
        self.emit(Instruction::Move { dst: is_thrown, src: no });
        self.goto(opened.latch);
        self.code.place(received.target);
        self.emit(Instruction::Move { dst: is_thrown, src: yes });
        self.close_loop(opened);
        value
    }

    pub(super) fn async_iterator(&mut self, iterable: Operand, dst: Register) {
        self.call_helper_into(dst, ASYNC_ITERATOR, &[iterable]);
    }

    /// Awaits the next item, or leaves the loop.
    pub(super) fn async_step(&mut self, iterator: Register, opened: Loop) -> Operand {
        let (outer, stopped, body) = (self.code.context, self.code.handler(), self.code.label());
        self.code.context.handler = Some(stopped);
        let next = self.call_helper(ASYNC_NEXT, &[iterator.into()]);
        let item = self.await_value(next);
        self.code.context = outer;
        self.goto(body);
        self.code.place(stopped.target);
        let class = self.builtin("StopAsyncIteration");
        let is_done = self.call_helper(EXCEPTION_MATCHES, &[stopped.exception.into(), class]);
        self.branch(is_done, true, opened.end);
        self.emit(Instruction::Reraise { exception: Some(stopped.exception) });
        self.code.place(body);
        self.count_iteration(opened);
        item
    }
}
