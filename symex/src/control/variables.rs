//! Reads and writes locals, cells, globals and the names of a class body.

use std::rc::Rc;

use goto::{Instruction, NameId, Operand, Register};
use irep::{Assignment, Property, PropertyKind, TermId};

use super::frame::Run;
use super::place::Place;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::collections::Found;
use crate::flow::Flow;
use crate::heap::{Payload, Ref};
use crate::modules::is_primitive;
use crate::objects::ClassId;
use crate::value::{Name, Text, Value};

impl Machine<'_> {
    pub(super) fn check_bound(&mut self, place: &Place, register: Register) -> Flow<Value> {
        self.or_else(place.at(register).copy(), |m| {
            let name = place.body.function().registers[register.0 as usize].as_deref().unwrap_or("?");
            m.raise_unbound(name, false)
        })
    }

    fn raise_unbound<T>(&mut self, name: &str, is_captured: bool) -> Flow<T> {
        let (kind, scope) = if is_captured { ("free", " in enclosing scope") } else { ("local", "") };
        let message = format!("cannot access {kind} variable '{name}' where it is not associated with a value{scope}");
        if is_captured {
            self.raise_name_error(&Text::of(name), &message)
        } else {
            self.raise("UnboundLocalError", &message)
        }
    }

    pub(super) fn load_cell(&mut self, cell: &Value, name: &Name, is_captured: bool) -> Flow<Value> {
        let value = self.cell_contents(cell)?;
        self.or_else(value, |m| m.raise_unbound(&name.to_string(), is_captured))
    }

    fn cell_contents(&mut self, cell: &Value) -> Flow<Value> {
        self.split(cell, |m, cell| match cell {
            Value::Object(cell) => Ok(m.unbox(cell)),
            _ => m.misused("reading a cell", cell),
        })
    }

    pub(crate) fn store_cell(&mut self, cell: &Value, value: &Value) -> Flow<()> {
        let store = |m: &mut Self, cell: &Value| {
            let Value::Object(cell) = cell else { return m.misused("writing a cell", cell) };
            m.set_payload(cell, Payload::Boxed(value.clone()));
            Ok(Value::None)
        };
        self.split(cell, store).map(drop)
    }

    /// A global, or a builtin that has been loaded here before, if no path could narrow it.
    #[inline(always)]
    pub(super) fn fixed_global(&self, body: &Body, globals: &Ref, id: NameId) -> Option<Value> {
        let (name, hint) = (&body.names[id.0 as usize], &body.hints[id.0 as usize]);
        self.read_table(
            globals,
            #[inline(always)]
            |table| match body.known(self.calls.label) {
                None => table.fixed_near(name, hint),
                Some(builtin) => {
                    let is_patched = body.origin != Origin::Model && self.world.modules.patched_builtins.is_some();
                    (!is_patched && matches!(table.get_name(name), Found::Nothing)).then_some(builtin)
                }
            },
        )
    }

    pub(super) fn load_global(&mut self, body: &Rc<Body>, globals: &Ref, id: NameId) -> Flow<Value> {
        let (name, hint) = (&body.names[id.0 as usize], &body.hints[id.0 as usize]);
        match self.read_table(globals, |table| table.get_name_near(name, hint)) {
            Found::Value(value) => Ok(self.resolve(value)),
            Found::Nothing => self.load_builtin(body, name),
            Found::Unsure => {
                let value = self.table_get(globals, &Value::Str(name.clone()))?;
                self.or_else(value, |m| m.load_builtin(body, name))
            }
        }
    }

    fn load_builtin(&mut self, body: &Rc<Body>, name: &Name) -> Flow<Value> {
        let label = self.calls.label;
        let mut value = Value::Unbound;
        if body.source.origin != Origin::Model
            && let Some(patched) = self.world.modules.patched_builtins.clone()
        {
            value = self.table_get(&patched, &Value::Str(name.clone()))?;
        } else if let Some(known) = body.known(label) {
            return Ok(known);
        }
        self.or_else(value, |m| {
            let value = m.builtin(name)?;
            if !value.is_unbound() {
                m.remember(body, label, &value);
                return Ok(value);
            }
            if name.to_string() == "__builtins__" {
                return m.call_model("_builtins.evaluation", "builtins_of_caller", &[]);
            }
            let value = if body.is_users() { m.undeclared(name)? } else { value };
            m.or_else(value, |m| match body.source.origin {
                Origin::Model => m.unsupported(&format!("the builtin {name}")),
                Origin::User | Origin::Library => m.raise_name_error(name, &format!("name '{name}' is not defined")),
            })
        })
    }

    /// The intrinsic that a program may use without importing it, or unbound.
    pub(super) fn undeclared(&mut self, name: &Name) -> Flow<Value> {
        let value = self.call_model("_builtins.intrinsics", "undeclared", &[Value::Str(name.clone())])?;
        Ok(if value.is_identical(&Value::MISSING) { Value::Unbound } else { value })
    }

    pub(super) fn store_global(&mut self, body: &Body, globals: &Ref, id: NameId, value: &Value) -> Flow<()> {
        let (name, hint) = (&body.names[id.0 as usize], &body.hints[id.0 as usize]);
        let is_root = self.state.is_root();
        match self.write_table(globals, |table| table.set_name_near(name, hint, value.clone(), is_root)) {
            Some(()) => Ok(()),
            None => self.table_set(globals, &Value::Str(name.clone()), value),
        }
    }

    pub(super) fn delete_global(&mut self, globals: &Ref, name: &Name) -> Flow<()> {
        let old = self.table_pop(globals, &Value::Str(name.clone()))?;
        self.or_else(old, |m| m.raise_name_error(name, &format!("name '{name}' is not defined"))).map(drop)
    }

    pub(super) fn load_name(
        &mut self,
        place: &Place,
        namespace: Register,
        id: NameId,
        cell: Option<Register>,
    ) -> Flow<Value> {
        let name = place.name(id);
        let key = Value::Str(name.clone());
        let value = self.split(place.at(namespace), |m, namespace| match namespace {
            Value::Object(dict) if dict.class() == ClassId::DICT => m.table_get(dict, &key),
            _ => m.catch_named("KeyError", |m| m.get_item(namespace, &key), |_, _| Ok(Value::Unbound)),
        })?;
        self.or_else(value, |m| match cell {
            Some(cell) => m.load_cell(place.at(cell), name, true),
            None => m.load_global(place.body, place.globals, id),
        })
    }

    pub(super) fn load_model_global(&mut self, body: &Rc<Body>, module: NameId, name: NameId) -> Flow<Value> {
        let label = self.calls.label;
        if let Some(known) = body.known(label) {
            return Ok(known);
        }
        let module = &body.function().names[module.0 as usize];
        let value = self.model_global(module, &body.names[name.0 as usize])?;
        if is_primitive(module) {
            // No program can replace a primitive, so a rewind leaves this.
            body.resolved[label as usize].replace(value.clone());
        } else if matches!(value, Value::Native(_) | Value::Function(_) | Value::Class(_) | Value::Marker(_)) {
            self.remember(body, label, &value);
        }
        Ok(value)
    }

    /// Records that something happens on those inputs of the current state that meet a condition.
    pub(crate) fn record_where(&mut self, condition: TermId, kind: PropertyKind) {
        let condition = self.settle(condition);
        let guard = self.terms.and(self.state.guard(), condition);
        if guard != TermId::FALSE && (guard != TermId::TRUE || self.is_first_on_every_input(&kind)) {
            let location = self.location();
            self.log.equation.properties.push(Property { guard, kind, location });
        }
    }

    /// Keeps a concrete loop from recording the same thing without end.
    fn is_first_on_every_input(&mut self, kind: &PropertyKind) -> bool {
        let site = self.calls.frames.last().map_or(0, |frame| frame.body.first_site + self.calls.label);
        self.log.recorded.insert((site, kind.clone()))
    }

    pub(super) fn record_assertion(&mut self, body: &Body) {
        if body.is_users() && self.is_symbolic_run() {
            self.record_where(TermId::TRUE, PropertyKind::Assertion);
        }
    }

    /// Adds what an instruction gave to a variable of the user's to the equation.
    pub(super) fn record_assignments(&mut self, run: &Run, label: u32) {
        let function = run.body.function();
        let local = |dst: Register| Some((function.registers[dst.0 as usize].clone()?, Operand::Register(dst)));
        let written: Vec<(String, Operand)> = match &function.instructions[label as usize] {
            Instruction::StoreGlobal { name, src } | Instruction::StoreCell { name, src, .. } => {
                vec![(function.names[name.0 as usize].clone(), *src)]
            }
            Instruction::Unpack { targets, .. } => targets.iter().filter_map(|&target| local(target)).collect(),
            Instruction::Next { .. } if run.label != label + 1 => Vec::new(),
            Instruction::Move { dst, .. }
            | Instruction::LoadGlobal { dst, .. }
            | Instruction::LoadCell { dst, .. }
            | Instruction::Unary { dst, .. }
            | Instruction::Binary { dst, .. }
            | Instruction::Compare { dst, .. }
            | Instruction::Is { dst, .. }
            | Instruction::Contains { dst, .. }
            | Instruction::Truth { dst, .. }
            | Instruction::GetAttr { dst, .. }
            | Instruction::GetItem { dst, .. }
            | Instruction::Call { dst, .. }
            | Instruction::CallSpread { dst, .. }
            | Instruction::Next { dst, .. } => local(*dst).into_iter().collect(),
            _ => Vec::new(),
        };
        for (name, operand) in written {
            self.record_assignment(&name, run.get(operand));
        }
    }

    /// Records each scalar that a value can be.
    pub(crate) fn record_assignment(&mut self, name: &str, value: &Value) {
        for (guard, alternative) in value.alternatives() {
            let value = match alternative {
                _ if alternative.is_bool() => self.bool_term(alternative),
                _ if alternative.is_integer() => self.int_term(alternative),
                _ if alternative.is_float() => self.float_term(alternative),
                _ => continue,
            };
            let guard = self.terms.and(self.state.guard(), guard);
            let location = self.location();
            self.log.equation.assignments.push(Assignment { guard, name: name.to_owned(), value, location });
        }
    }
}
