//! What an instruction can see of the call that runs it.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use goto::{NameId, Operand, Register};

use crate::code::Body;
use crate::heap::Ref;
use crate::value::{Name, Value};

/// The code of a call, and the registers of its current state.
pub(super) struct Place<'p> {
    pub body: &'p Rc<Body>,
    pub globals: &'p Ref,
    constants: &'p [Value],
    pub registers: &'p mut [Value],
}

impl<'p> Place<'p> {
    #[inline(always)]
    pub(super) fn new(body: &'p Rc<Body>, globals: &'p Ref, registers: &'p mut [Value]) -> Self {
        Self { body, globals, constants: &body.constants, registers }
    }

    #[inline(always)]
    pub(super) fn get(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Register(register) => self.at(register),
            Operand::Constant(index) => &self.constants[index as usize],
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, register: Register) -> &Value {
        &self.registers[register.0 as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.registers[register.0 as usize].assign(value);
    }

    /// The same for a value that is still in the processor's registers, as after [`Value::copy`].
    #[inline(always)]
    pub(super) fn keep(&mut self, register: Register, value: Value) {
        let value = ManuallyDrop::new(value);
        self.put(register, || ManuallyDrop::into_inner(value));
    }

    /// See [`Value::overwrite`].
    #[inline(always)]
    pub(super) fn put(&mut self, register: Register, make: impl FnOnce() -> Value) {
        self.registers[register.0 as usize].overwrite(make);
    }

    #[inline(always)]
    pub(super) fn name(&self, name: NameId) -> &'p Name {
        &self.body.names[name.0 as usize]
    }

    pub(super) fn values(&self, operands: &[Operand]) -> Vec<Value> {
        operands.iter().map(|&operand| self.get(operand).copy()).collect()
    }

    /// Spreads a tuple that has just as many items as there are targets, and tells whether it was one.
    #[inline]
    pub(super) fn unpack_tuple(&mut self, targets: &[Register], source: Operand) -> bool {
        let Value::Tuple(seq) = self.get(source) else { return false };
        if seq.length.is_some() || seq.items.len() != targets.len() {
            return false;
        }
        let seq = seq.clone();
        targets.iter().zip(&seq.items).for_each(|(&target, item)| self.keep(target, item.copy()));
        true
    }
}
