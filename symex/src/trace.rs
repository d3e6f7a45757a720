//! Records what the user's code does during a replay, under the user's own names.
//!
//! Values are shown by the model `_harness.rendering`, which runs none of the user's code. A long run records only
//! its two ends, so that tracing costs little more than the replay itself.

use std::mem;

use goto::{FunctionKind, Instruction, Operand};
use hashbrown::HashMap;
use irep::Location;

use crate::Machine;
use crate::code::Body;
use crate::natives::Native;
use crate::objects::ClassId;
use crate::value::Value;

/// How many events are recorded from the start of a run.
const FIRST_EVENTS: usize = 500;
/// For how many loop iterations and calls before its end a run is recorded.
const LAST_STEPS: u64 = 2000;

pub(crate) const NATIVES: &[Native] = &[
    Native::raw("restart_trace", 0, |m, _| {
        m.log.trace = Trace::default();
        Ok(Value::None)
    }),
    Native::raw("stop_trace", 0, |m, _| {
        m.log.trace.is_stopped = true;
        Ok(Value::None)
    }),
];

#[derive(Clone, Debug)]
pub struct Event {
    pub location: Location,
    /// How many frames of the user's lie below.
    pub depth: u32,
    pub happening: Happening,
    /// How many turns of threads have ended before it.
    pub turn: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A variable, an attribute or an item is set, or the object in a variable has changed.
    Assign {
        name: String,
        value: String,
    },
    /// The test that stands at the event's location is made.
    Branch {
        holds: bool,
    },
    Call {
        arguments: String,
    },
    Return {
        value: String,
    },
    Yield {
        value: String,
    },
    /// Events are missing here.
    Gap,
}

#[derive(Default)]
pub(crate) struct Trace {
    events: Vec<Event>,
    /// How each variable that holds an object was last shown, by its thread, the depth of its frame and its name.
    shown: HashMap<(u32, usize, String), String>,
    /// The globals that hold objects, with the body that set them.
    globals: Vec<(u32, String, Value)>,
    has_gap: bool,
    is_stopped: bool,
}

impl Trace {
    pub fn into_events(self) -> Vec<Event> {
        self.events
    }
}

/// An instruction of the user's, and the registers of its frame.
#[derive(Clone, Copy)]
struct Moment<'m> {
    body: &'m Body,
    label: u32,
    registers: &'m [Value],
}

impl<'m> Moment<'m> {
    fn get(self, operand: Operand) -> &'m Value {
        match operand {
            Operand::Register(register) => &self.registers[register.0 as usize],
            Operand::Constant(index) => &self.body.constants[index as usize],
        }
    }

    fn name(self, name: goto::NameId) -> &'m str {
        &self.body.function().names[name.0 as usize]
    }

    fn variables(self) -> impl Iterator<Item = (&'m str, &'m Value)> {
        let names = self.body.function().registers.iter();
        names.zip(self.registers).filter_map(|(name, value)| Some((name.as_deref()?, value)))
    }
}

impl Machine<'_> {
    /// Records the entry to a function and the ways out of it, before the instruction at `label` runs.
    pub(crate) fn trace_before(&mut self, body: &Body, label: u32, registers: &[Value]) {
        let function = body.function();
        if function.kind == FunctionKind::Module || function.name == "<genexpr>" || !self.is_tracing(body) {
            return;
        }
        let at = Moment { body, label, registers };
        if label == 0 {
            let signature = function.signature;
            let variadic = u32::from(signature.var_positional) + u32::from(signature.var_keyword);
            let parameters = at.variables().take((signature.positional + signature.keyword_only + variadic) as usize);
            let arguments: Vec<_> =
                parameters.map(|(name, value)| format!("{name}={}", self.show(name, value))).collect();
            // A label past the end stands for the function's own line.
            self.emit(Moment { label: u32::MAX, ..at }, Happening::Call { arguments: arguments.join(", ") });
        }
        let happening = match function.instructions[label as usize] {
            Instruction::Return { value } if !matches!(at.get(value), Value::None) => {
                Happening::Return { value: self.render(at.get(value)) }
            }
            Instruction::Yield { value, .. } if function.kind == FunctionKind::Generator => {
                Happening::Yield { value: self.render(at.get(value)) }
            }
            _ => return,
        };
        self.emit(at, happening);
    }

    /// Records what the instruction at `label` did. Control goes on at `next`.
    pub(crate) fn trace_step(&mut self, body: &Body, label: u32, next: u32, registers: &[Value]) {
        if !self.is_tracing(body) {
            return;
        }
        let at = Moment { body, label, registers };
        let instruction = &body.function().instructions[label as usize];
        match *instruction {
            Instruction::Branch { when, written: true, target, .. } if target.0 != label + 1 => {
                self.emit(at, Happening::Branch { holds: (next == target.0) == when });
            }
            Instruction::StoreGlobal { name, src } => self.trace_global(at, at.name(name), at.get(src)),
            Instruction::StoreCell { name, src, .. } => self.trace_assignment(at, at.name(name), at.get(src)),
            Instruction::SetAttr { object, name, src } => {
                self.trace_store(at, at.get(object), &format!(".{}", at.name(name)), at.get(src));
            }
            Instruction::SetItem { object, key, src } if !self.is_of_class(at.get(key), &[ClassId::SLICE]) => {
                let key = self.render(at.get(key));
                self.trace_store(at, at.get(object), &format!("[{key}]"), at.get(src));
            }
            Instruction::Next { .. } if next != label + 1 => {}
            _ => {
                for register in instruction.writes() {
                    if let Some(name) = &body.function().registers[register.0 as usize] {
                        self.trace_assignment(at, name, &registers[register.0 as usize]);
                    }
                }
                if may_mutate(instruction) {
                    self.trace_changes(at, true);
                }
            }
        }
    }

    fn is_tracing(&mut self, body: &Body) -> bool {
        let Some(length) = self.settings.trace else { return false };
        let (trace, turn) = (&mut self.log.trace, self.log.schedule.turns.len());
        if trace.is_stopped || body.function().kind == FunctionKind::Class {
            return false;
        }
        let is_recorded = trace.events.len() < FIRST_EVENTS || self.log.stats.steps + LAST_STEPS >= length;
        if !is_recorded && !mem::replace(&mut trace.has_gap, true) {
            let depth = trace.events.last().map_or(0, |event| event.depth);
            trace.events.push(Event { location: body.location(0), depth, happening: Happening::Gap, turn });
        }
        is_recorded
    }

    fn emit(&mut self, at: Moment, happening: Happening) {
        let frames = self.calls.frames.iter().filter(|frame| frame.body.is_users()).count() as u32;
        let depth = frames.saturating_sub(u32::from(matches!(happening, Happening::Call { .. })));
        let turn = self.log.schedule.turns.len();
        self.log.trace.events.push(Event { location: at.body.location(at.label), depth, happening, turn });
    }

    fn is_of_class(&self, value: &Value, classes: &[ClassId]) -> bool {
        !value.is_unbound() && classes.contains(&self.class_of(value))
    }

    /// Whether a value is data. Definitions and imports would only clutter a trace.
    fn is_worth_showing(&self, name: &str, value: &Value) -> bool {
        let is_code = matches!(value, Value::Unbound | Value::Function(_) | Value::Class(_) | Value::Native(_));
        let is_hidden = name.starts_with(['.', '<']) || (name.starts_with("__") && name.ends_with("__"));
        !is_code && !is_hidden && !self.is_of_class(value, &[ClassId::MODULE, ClassId::CELL])
    }

    fn trace_assignment(&mut self, at: Moment, name: &str, value: &Value) {
        if self.is_worth_showing(name, value) {
            let value = self.show(name, value);
            // At the top level, what has no literal is a definition too: a type variable, a decorated function.
            if !value.starts_with('<') || at.body.function().kind != FunctionKind::Module {
                self.emit(at, Happening::Assign { name: name.to_owned(), value });
            }
        }
    }

    fn trace_global(&mut self, at: Moment, name: &str, value: &Value) {
        self.log.trace.globals.retain(|(_, known, _)| known != name);
        if matches!(value, Value::Object(_)) {
            self.log.trace.globals.push((at.body.first_site, name.to_owned(), value.clone()));
        }
        self.trace_assignment(at, name, value);
    }

    /// Shows a store as `xs[2] = 5` when a variable holds the object, and otherwise as whatever it changed.
    fn trace_store(&mut self, at: Moment, object: &Value, suffix: &str, value: &Value) {
        let holder = self.objects_in_scope(at).into_iter().find(|(_, held)| held.is_identical(object));
        if let Some((name, _)) = &holder {
            let value = self.render(value);
            self.emit(at, Happening::Assign { name: format!("{name}{suffix}"), value });
        }
        self.trace_changes(at, holder.is_none());
    }

    /// Looks again at the objects that the frame's variables hold.
    fn trace_changes(&mut self, at: Moment, is_reported: bool) {
        for (name, object) in self.objects_in_scope(at) {
            let before =
                self.log.trace.shown.get(&(self.current_thread(), self.calls.frames.len(), name.clone())).cloned();
            let value = self.show(&name, &object);
            if is_reported && before.is_some_and(|before| before != value) {
                self.emit(at, Happening::Assign { name, value });
            }
        }
    }

    fn objects_in_scope(&self, at: Moment) -> Vec<(String, Value)> {
        let globals = self.log.trace.globals.iter().filter(|(body, ..)| *body == at.body.first_site);
        let variables = at.variables().chain(globals.map(|(_, name, value)| (name.as_str(), value)));
        let objects =
            variables.filter(|(name, value)| matches!(value, Value::Object(_)) && self.is_worth_showing(name, value));
        objects.map(|(name, value)| (name.to_owned(), value.clone())).collect()
    }

    /// Renders a variable of the current frame, and remembers how it looked.
    fn show(&mut self, name: &str, value: &Value) -> String {
        let text = self.render(value);
        if matches!(value, Value::Object(_)) {
            self.log
                .trace
                .shown
                .insert((self.current_thread(), self.calls.frames.len(), name.to_owned()), text.clone());
        }
        text
    }

    /// Leaves the run as it was, even if the model raises or is cut off.
    fn render(&mut self, value: &Value) -> String {
        if let Value::Int(number) = value {
            return number.to_string();
        }
        let (state, stats) = (self.state.clone(), self.log.stats);
        let (raised, properties) = (self.thrown.raised.len(), self.log.equation.properties.len());
        let was_stopped = mem::replace(&mut self.log.trace.is_stopped, true);
        let rendered = self.unobserved(|m| {
            let text = m.call_model("_harness.rendering", "render", std::slice::from_ref(value))?;
            m.each(&text, |_, text| Ok(text.clone()))
        });
        (self.log.trace.is_stopped, self.log.stats) = (was_stopped, stats);
        self.thrown.raised.truncate(raised);
        self.log.equation.properties.truncate(properties);
        if let Ok(Value::Str(text)) = rendered {
            return text.to_string();
        }
        self.state = state;
        "...".to_owned()
    }
}

fn may_mutate(instruction: &Instruction) -> bool {
    use Instruction::*;
    matches!(instruction, Call { .. } | CallSpread { .. } | SetItem { .. } | DeleteItem { .. } | DeleteAttr { .. })
}
