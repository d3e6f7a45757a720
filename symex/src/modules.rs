//! Loads operational models and builtins, each when it is first needed.

use std::mem;
use std::rc::Rc;

use hashbrown::HashMap;
use irep::{PropertyKind, Reason};

use crate::code::{Linked, Origin, Source};
use crate::collections::Found;
use crate::flow::{Dead, Flow};
use crate::heap::{Contents, Ref};
use crate::objects::ClassId;
use crate::spoils::Spoils;
use crate::value::{Function, Name, Text, Value};
use crate::{Machine, natives};

/// The modules whose functions CPython has in C or binds to a hidden instance.
const NATIVE_MODULES: &[&str] = &[
    "_builtins",
    "_time",
    "_functools",
    "bisect",
    "cmath",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "random",
    "struct",
    "sys",
    "unicodedata",
    "time",
];

#[derive(Clone, Default)]
pub(crate) struct Modules {
    /// A model is here from the moment that it starts to load. The error says why it could not finish.
    models: HashMap<Rc<str>, Result<Ref, String>>,
    /// Their names, in the order in which they started.
    order: Vec<Rc<str>>,
    /// The builtins that have been found, by the address of their name.
    builtins: HashMap<*const Text, Value>,
    /// The attributes of the `builtins` module, through which a program can add builtins or replace them.
    pub(crate) patched_builtins: Option<Ref>,
    /// The class of the placeholders for what cannot be analysed, once there is one.
    pub(crate) opaque: Option<ClassId>,
    /// The builtin, once a generator has run.
    pub(crate) stop_iteration: Option<ClassId>,
    pub(crate) spoils: Spoils,
}

impl Modules {
    pub fn loaded_since(&self, earlier: &Self) -> &[Rc<str>] {
        &self.order[earlier.order.len()..]
    }

    /// The cache of builtins stays true until a model is unloaded.
    pub fn restore(&mut self, earlier: &Self) {
        if self.order.len() != earlier.order.len() || self.opaque != earlier.opaque {
            self.clone_from(earlier);
        }
        self.spoils.clone_from(&earlier.spoils);
    }
}

pub(crate) fn is_primitive(module: &str) -> bool {
    module == "_prim" || module.starts_with("_prim.")
}

impl Machine<'_> {
    pub fn call_model(&mut self, module: &str, name: &str, arguments: &[Value]) -> Flow<Value> {
        let name = self.world.interner.name(name);
        let function = self.model_global(module, &name)?;
        self.call(&function, arguments, &[])
    }

    pub(crate) fn model_global(&mut self, module: &str, name: &Name) -> Flow<Value> {
        let missing = |m: &mut Self| m.unsupported(&format!("{module}.{name}"));
        if is_primitive(module) {
            let unknown = || self.broken_protocol(&format!("a call of {module}.{name}, which is no primitive"));
            return natives::find(module, &name.to_string()).map_or_else(unknown, Ok);
        }
        let submodule = || if module.is_empty() { name.to_string() } else { format!("{module}.{name}") };
        let Some(object) = self.load_model(module)? else {
            return self.load_model(&submodule())?.map_or_else(|| missing(self), |found| Ok(Value::Object(found)));
        };
        let value = self.own_attribute(&object, name)?;
        self.or_else(value, |m| match m.load_model(&submodule())? {
            Some(found) => Ok(Value::Object(found)),
            None => m.missing_module_attribute(&object, name).and_then(|value| m.or_else(value, missing)),
        })
    }

    /// A global of a model that has been loaded, if it is the same on every input.
    pub(crate) fn loaded_global(&self, module: &str, name: &Name) -> Option<Value> {
        let module = self.world.modules.models.get(module)?.as_ref().ok()?;
        match self.read(module, |contents| contents.attributes.get_name(name)) {
            Found::Value(value) => Some(value),
            Found::Nothing | Found::Unsure => None,
        }
    }

    /// The module of a model, or `None` when there is no such model.
    pub(crate) fn load_model(&mut self, name: &str) -> Flow<Option<Ref>> {
        if !self.world.modules.models.contains_key(name) {
            let Some(model) = opmodels::module(name) else { return Ok(None) };
            self.run_model(name, model);
        }
        match self.world.modules.models[name].clone() {
            Ok(module) => Ok(Some(module)),
            Err(_) if self.is_halted() => Err(Dead),
            Err(cause) => self.unsupported(&format!("the model of {name} ({cause})")),
        }
    }

    /// Runs a model's body as if before the program, so that every state finds it loaded.
    fn run_model(&mut self, name: &str, model: opmodels::Model) {
        let outer =
            (mem::take(&mut self.state), mem::take(&mut self.thrown.raised), self.log.equation.properties.len());
        let top = name.split('.').next().unwrap_or(name);
        let is_builtin = top == "_builtins";
        let module = self.world.allocator.shared(ClassId::MODULE, Contents::default());
        self.world.modules.models.insert(name.into(), Ok(module.clone()));
        self.world.modules.order.push(name.into());
        let package = if model.is_package { name } else { name.rsplit_once('.').map_or("", |parts| parts.0) };
        let names = self.names.clone();
        self.set_slot(&module, &names.model, Value::Bool(true));
        self.define(&module, "__name__", Value::str(if is_builtin { "builtins" } else { name }));
        self.define(&module, "__doc__", Value::None);
        self.define(&module, "__package__", Value::str(package));
        if model.is_package {
            let path = self.new_list(Default::default());
            self.define(&module, "__path__", path);
        }
        let is_native = NATIVE_MODULES.contains(&top);
        let source = Source { file: format!("<{name}>").into(), origin: Origin::Model, is_builtin, is_native };
        let body = Function::of_module(Linked::new(model.code, Rc::new(source)), module.attributes());

        self.thrown.catching.push(ClassId::BASE_EXCEPTION);
        let touches = self.world.modules.spoils.take_touches();
        self.calls.loading += 1;
        let result = self.call(&body, &[], &[]);
        self.calls.loading -= 1;
        self.world.modules.spoils.restore_touches(touches);
        self.thrown.catching.pop();
        if result.is_err() {
            let cause = self.cause_of_failure(outer.2);
            self.world.modules.models.insert(name.into(), Err(cause));
        } else if name == "builtins" {
            self.world.modules.patched_builtins = Some(module.attributes());
        }
        (self.state, self.thrown.raised) = (outer.0, outer.1);
    }

    /// Describes what stopped a model's body, and takes back the properties that it recorded for all inputs.
    fn cause_of_failure(&mut self, first_property: usize) -> String {
        if let Some(raised) = self.thrown.raised.pop() {
            self.state = raised.state;
            let args = self.world.interner.name("args");
            let message = match &self.slot(&raised.exception, &args) {
                Value::Tuple(parts) if let Some(Value::Str(text)) = parts.items.first() => text.to_string(),
                _ => String::new(),
            };
            return format!("{}: {message}", self.class(raised.exception.class()).name);
        }
        if self.log.equation.properties.len() > first_property
            && let Some(PropertyKind::Unknown { reason: Reason::Unsupported, detail }) =
                self.log.equation.properties.last().map(|property| property.kind.clone())
        {
            self.log.equation.properties.pop();
            return detail;
        }
        "it did not finish loading".to_owned()
    }

    fn define(&mut self, module: &Ref, name: &str, value: Value) {
        let name = self.world.interner.name(name);
        self.write(module, |contents| contents.attributes.set_name(&name, value, true)).expect("the keys are names");
    }

    /// What a module's `__getattr__` makes of a name that it lacks. Unbound when it has none.
    pub(crate) fn missing_module_attribute(&mut self, module: &Ref, name: &Name) -> Flow<Value> {
        let names = self.names.clone();
        let hook = self.own_attribute(module, &names.getattr)?;
        let call = |m: &mut Self, hook: Value| m.call(&hook, &[Value::Str(name.clone())], &[]);
        self.unless(hook, Value::is_unbound, call, |m| {
            if m.slot(module, &names.model).is_unbound() {
                return Ok(Value::Unbound);
            }
            let module = Value::str(&m.module_name(module));
            m.call_model("_lazy", "left_out", &[module, Value::Str(name.clone())])
        })
    }

    pub(crate) fn module_name(&mut self, module: &Ref) -> String {
        let name = self.names.name.clone();
        match self.own_attribute(module, &name) {
            Ok(Value::Str(name)) => name.to_string(),
            _ => "?".to_owned(),
        }
    }

    /// A builtin as the models define it, or unbound.
    pub(crate) fn builtin(&mut self, name: &Name) -> Flow<Value> {
        if let Some(known) = self.world.modules.builtins.get(&Rc::as_ptr(name)) {
            return Ok(known.clone());
        }
        let text = name.to_string();
        let value = match (opmodels::builtin(&text), ClassId::known(&text)) {
            // The engine's own classes exist before their models load.
            (Some(builtin), Some(class)) if builtin.public => Value::Class(class),
            (Some(builtin), _) if builtin.public => self.model_global(builtin.module, name)?,
            _ => Value::Unbound,
        };
        self.world.modules.builtins.insert(Rc::as_ptr(name), value.clone());
        Ok(value)
    }

    pub(crate) fn builtin_class(&mut self, name: &str) -> Flow<ClassId> {
        let name = self.world.interner.name(name);
        match self.builtin(&name)? {
            Value::Class(class) => Ok(class),
            _ => self.unsupported(&format!("the builtin {name}")),
        }
    }
}

impl Function {
    /// A function that runs the body of a module.
    pub(crate) fn of_module(code: Rc<Linked>, globals: Ref) -> Value {
        Value::Function(Rc::new(Self {
            code,
            globals,
            defaults: Vec::new(),
            keyword_defaults: Vec::new(),
            annotations: Vec::new(),
            captures: Vec::new(),
            object: Default::default(),
        }))
    }
}
