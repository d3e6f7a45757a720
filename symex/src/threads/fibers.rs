//! The stacks of the threads. The main thread has the machine's own, and resumes the others from there.

use std::cell::RefCell;
use std::mem;
use std::ptr::NonNull;

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};
use irep::Reason;

use super::points::Wait;
use super::{MAIN, MODEL};
use crate::Machine;
use crate::control::Raised;
use crate::flow::{Dead, Flow};
use crate::machine::Calls;
use crate::objects::ClassId;
use crate::spoils::Import;
use crate::value::Value;

/// Only the pages in use cost memory. The solvers run on these stacks too.
const STACK_SIZE: usize = 64 << 20;

thread_local! {
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// The machine, on its way from one stack to another. Only the stack that has last received it may use it.
struct Baton(*mut ());

/// What the machine holds for the thread that is running, kept here while another is.
#[derive(Default)]
pub(super) struct Fiber {
    /// Absent for the main thread, and while it runs.
    coroutine: Option<Coroutine<Baton, Baton, ()>>,
    yielder: Option<NonNull<Yielder<Baton, Baton>>>,
    /// The lowest address of its stack.
    limit: Option<usize>,
    pub calls: Calls,
    raised: Vec<Raised>,
    catching: Vec<ClassId>,
    imports: Vec<Import>,
}

impl Machine<'_> {
    pub(super) fn new_fiber(&mut self, own: Value) -> Flow<Fiber> {
        let Ok(stack) = SPARE_STACKS.with_borrow_mut(Vec::pop).map_or_else(|| DefaultStack::new(STACK_SIZE), Ok) else {
            return self.cut(Reason::Limit, "the system has no room for the stack of another thread");
        };
        let limit = Some(stack.limit().get());
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<Baton, Baton>, baton: Baton| {
            // SAFETY: the machine does not move during a run, `end_threads` ends every fiber before the run does, and
            // the stack that sent the baton is suspended until it gets it back.
            let machine = unsafe { &mut *baton.0.cast::<Machine>() };
            machine.threads().me().fiber.yielder = Some(NonNull::from(yielder));
            if machine.run_thread(own).is_err() {
                machine.review_properties();
                machine.end_run();
                machine.make_current(MAIN);
            }
        });
        Ok(Fiber { coroutine: Some(coroutine), limit, ..Fiber::default() })
    }

    /// Succeeds once the thread has ended and the next one has been chosen.
    fn run_thread(&mut self, own: Value) -> Flow<()> {
        if self.threads().is_over {
            return Err(Dead);
        }
        self.call_model(MODEL, "bootstrap", &[own])?;
        let me = self.threads().current;
        let result = self.pass_point(Wait::End);
        if self.threads().all[me].is_finished { Ok(()) } else { result }
    }

    /// Lets another thread run, and returns when this one is to go on. A thread that has ended returns at once.
    pub(super) fn switch_to(&mut self, next: usize) -> Flow<()> {
        let me = self.threads().current;
        self.make_current(next);
        if me == MAIN {
            while self.threads().current != MAIN {
                self.resume_current();
            }
        } else if !self.threads().all[me].is_finished {
            let yielder = self.threads().all[me].fiber.yielder.expect("a fiber that runs has its yielder");
            // SAFETY: the yielder lives at the base of this very stack.
            unsafe { yielder.as_ref() }.suspend(Baton(std::ptr::from_mut(self).cast()));
        }
        if self.threads().is_over { Err(Dead) } else { Ok(()) }
    }

    fn resume_current(&mut self) {
        let index = self.threads().current;
        let mut coroutine = self.threads().me().fiber.coroutine.take().expect("a thread that is chosen can go on");
        match coroutine.resume(Baton(std::ptr::from_mut(self).cast())) {
            CoroutineResult::Yield(_) => self.threads().all[index].fiber.coroutine = Some(coroutine),
            CoroutineResult::Return(()) => SPARE_STACKS.with_borrow_mut(|spare| spare.push(coroutine.into_stack())),
        }
    }

    /// Once the run is over, lets each thread that has not ended find that out and return.
    pub(super) fn unwind_fibers(&mut self) {
        for index in 0..self.threads().all.len() {
            if self.threads().all[index].fiber.coroutine.is_some() {
                self.make_current(index);
                self.resume_current();
            }
        }
    }

    fn make_current(&mut self, next: usize) {
        for frame in self.calls.frames.iter().rev() {
            frame.body.activation.set(frame.outer_activation);
        }
        self.swap_with_fiber();
        self.threads().current = next;
        self.swap_with_fiber();
        for (depth, frame) in (1..).zip(&self.calls.frames) {
            frame.body.activation.set(depth);
        }
    }

    fn swap_with_fiber(&mut self) {
        let fiber = &mut self.threads.as_mut().expect("a thread has been started").me().fiber;
        mem::swap(&mut self.calls, &mut fiber.calls);
        mem::swap(&mut self.thrown.raised, &mut fiber.raised);
        mem::swap(&mut self.thrown.catching, &mut fiber.catching);
        mem::swap(&mut self.world.modules.spoils.imports, &mut fiber.imports);
    }

    /// The bytes that are left of the stack in use.
    pub(crate) fn remaining_stack(&self) -> Option<usize> {
        let limit = self.threads.as_ref().and_then(|threads| threads.all[threads.current].fiber.limit);
        let here = std::ptr::from_ref(&limit).addr();
        limit.map(|limit| here.saturating_sub(limit)).or_else(stacker::remaining_stack)
    }
}
