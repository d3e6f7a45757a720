//! Calls with positional arguments that fit on the evaluator's own stack. Most end within one sprint, and allocate nothing.

use std::mem::{self, ManuallyDrop};
use std::rc::Rc;

use goto::{FunctionKind, Operand, Register};

use super::frame::Run;
use super::operations::Effect;
use super::place::Place;
use super::sprint::Stop;
use crate::Machine;
use crate::code::Body;
use crate::flow::{Dead, Flow};
use crate::value::{Function, Value};

/// The most arguments or registers of such a call.
pub(super) const ROOM: usize = 14;

/// Holds the arguments of a call, and then its registers.
pub(super) struct Scratch {
    /// Only the first `used` own anything.
    values: ManuallyDrop<[Value; ROOM]>,
    used: usize,
}

impl Scratch {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { values: ManuallyDrop::new([const { Value::Unbound }; ROOM]), used: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: &Value) {
        mem::forget(mem::replace(&mut self.values[self.used], value.copy()));
        self.used += 1;
    }

    #[inline(always)]
    fn used(&mut self) -> &mut [Value] {
        &mut self.values[..self.used]
    }
}

impl Drop for Scratch {
    #[inline(always)]
    fn drop(&mut self) {
        for value in self.used() {
            value.let_go();
        }
    }
}

impl Body {
    /// The number of positional arguments with which it can run on a [`Scratch`].
    pub(crate) fn brief_arity(function: &goto::Function, direct_arity: Option<usize>) -> Option<usize> {
        direct_arity.filter(|_| function.kind == FunctionKind::Plain && function.registers.len() <= ROOM)
    }
}

impl Machine<'_> {
    /// Carries out a `Call` with fewer than [`ROOM`] arguments. With a `method`, `subject` is its receiver, and else the callee.
    #[inline(never)]
    pub(super) fn call_briefly(
        &mut self,
        place: &mut Place,
        dst: Register,
        method: Option<&Value>,
        subject: Operand,
        arguments: &[Operand],
    ) -> Effect {
        let (mut scratch, mark) = (Scratch::new(), self.thrown.raised.len());
        let target = match (method, place.get(subject)) {
            (Some(method), receiver) => {
                scratch.push(receiver);
                method
            }
            (None, Value::Method(method)) => {
                scratch.push(&method.receiver);
                &method.function
            }
            (None, callee) => callee,
        };
        for &argument in arguments {
            scratch.push(place.get(argument));
        }
        let result = match target {
            Value::Function(function) if let Some(body) = self.brief_body(function, &scratch) => {
                match self.start_briefly(function, body, &mut scratch) {
                    Ok(Stop::Returning(value)) if !self.is_disturbed(mark) => {
                        self.pop_frame();
                        let value = Place::new(body, &function.globals, scratch.used()).get(value).copy();
                        place.keep(dst, value);
                        return Effect::Done;
                    }
                    Ok(stop) => self.finish_briefly(function, body, &mut scratch, mark, stop),
                    Err(Dead) => Err(Dead),
                }
            }
            Value::Function(function) => self.call_on_scratch(function, &mut scratch, 0),
            Value::Native(native) => self.call_native(native, scratch.used(), &[]),
            _ => self.call(target, scratch.used(), &[]),
        };
        Effect::Acted(Some(dst), result)
    }

    /// Calls with the arguments in `scratch`, after the `bound` ones that a method has supplied.
    pub(super) fn call_on_scratch(
        &mut self,
        function: &Rc<Function>,
        scratch: &mut Scratch,
        bound: usize,
    ) -> Flow<Value> {
        if let Some(body) = self.brief_body(function, scratch) {
            let (mark, stop) = (self.thrown.raised.len(), self.start_briefly(function, body, scratch)?);
            return self.finish_briefly(function, body, scratch, mark, stop);
        }
        let body = self.link(&function.code);
        if let Some(result) = self.call_without_body(body, scratch.used(), bound, true) {
            return result;
        }
        let mut registers = self.calls.spare_registers.pop().unwrap_or_default();
        scratch.used().iter().for_each(|argument| argument.copy_to(&mut registers));
        self.call_body(function, body, registers, &[])
    }

    /// The body of a function that takes just these arguments, if nothing else is to be done about the call.
    #[inline(always)]
    fn brief_body<'f>(&mut self, function: &'f Function, scratch: &Scratch) -> Option<&'f Rc<Body>> {
        let body = self.link(&function.code);
        let is_walk = body.is_recursive.get() && !self.state.is_root();
        let is_plain = !is_walk && self.induction.is_none() && !self.may_meet_a_placeholder(body);
        (body.brief_arity == Some(scratch.used) && is_plain).then_some(body)
    }

    #[inline(always)]
    fn start_briefly(&mut self, function: &Function, body: &Rc<Body>, scratch: &mut Scratch) -> Flow<Stop> {
        function.captures.iter().for_each(|cell| scratch.push(cell));
        scratch.used = body.register_count;
        self.push_frame(body, &function.globals, 0)?;
        Ok(self.sprint(&mut Place::new(body, &function.globals, scratch.used()), 0, true))
    }

    #[inline(always)]
    fn finish_briefly(
        &mut self,
        function: &Function,
        body: &Rc<Body>,
        scratch: &mut Scratch,
        mark: usize,
        stop: Stop,
    ) -> Flow<Value> {
        let result = match stop {
            Stop::Returning(value) => Ok(Place::new(body, &function.globals, scratch.used()).get(value).copy()),
            Stop::Raised => Err(Dead),
            stop => {
                let mut registers = self.calls.spare_registers.pop().unwrap_or_default();
                registers.extend(scratch.used().iter_mut().map(mem::take));
                return self.finish_function(Run::new(body, &function.globals, registers, mark), stop);
            }
        };
        self.pop_frame();
        result
    }
}
