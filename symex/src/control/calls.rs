//! Calls any callable value.

use std::rc::Rc;

use goto::FunctionKind;
use smallvec::SmallVec;

use super::brief_calls::{ROOM, Scratch};
use crate::Machine;
use crate::code::Body;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::objects::ClassId;
use crate::value::{Function, Name, Seq, Value};

/// The most keys of a `**` mapping whose presence or spelling the input may decide.
const KEYWORD_CHOICES: usize = 64;

pub(crate) type Arguments = SmallVec<[Value; 6]>;

impl Machine<'_> {
    /// The last `keywords.len()` arguments are passed by name.
    pub fn call(&mut self, callee: &Value, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        match callee {
            Value::Function(function) => self.call_function(function, None, arguments, keywords),
            Value::Method(method) => self.call_on(&method.function, &method.receiver, arguments, keywords),
            Value::Native(native) => self.call_native(native, arguments, keywords),
            Value::Class(class) => self.call_class(*class, arguments, keywords),
            Value::Union(_) => self.split(callee, |m, callee| m.call(callee, arguments, keywords)),
            _ => {
                let method = self.special(callee, &self.names.call.clone())?;
                let call = |m: &mut Self, method: Value| match method {
                    Value::Object(_) => {
                        m.nested("while calling a Python object", |m| m.call(&method, arguments, keywords))
                    }
                    _ => m.call(&method, arguments, keywords),
                };
                self.unless(method, Value::is_unbound, call, |m| m.raise_about(callee, "object is not callable"))
            }
        }
    }

    /// Keeps the allocation of some registers for a later call.
    #[inline(always)]
    pub(super) fn spare(&mut self, mut registers: Vec<Value>) {
        registers.iter_mut().for_each(Value::let_go);
        while let Some(value) = registers.pop() {
            std::mem::forget(value);
        }
        self.calls.spare_registers.push(registers);
    }

    /// Calls with `receiver` before the other arguments.
    pub fn call_on(&mut self, callee: &Value, receiver: &Value, arguments: &[Value], keywords: &[Name]) -> Flow<Value> {
        if let Value::Function(function) = callee {
            return self.call_function(function, Some(receiver), arguments, keywords);
        }
        let all: Arguments = [receiver].into_iter().chain(arguments).cloned().collect();
        self.call(callee, &all, keywords)
    }

    pub(crate) fn call_function(
        &mut self,
        function: &Rc<Function>,
        receiver: Option<&Value>,
        arguments: &[Value],
        keywords: &[Name],
    ) -> Flow<Value> {
        let (bound, all) = (usize::from(receiver.is_some()), receiver.into_iter().chain(arguments));
        if keywords.is_empty() && arguments.len() < ROOM {
            let mut scratch = Scratch::new();
            for argument in all {
                scratch.push(argument);
            }
            return self.call_on_scratch(function, &mut scratch, bound);
        }
        let (mut registers, body) = (self.calls.spare_registers.pop().unwrap_or_default(), self.link(&function.code));
        all.for_each(|argument| argument.copy_to(&mut registers));
        match self.call_without_body(body, &registers, bound, keywords.is_empty()) {
            Some(result) => result,
            None => self.call_body(function, body, registers, keywords),
        }
    }

    /// Whether a builtin may be handed a placeholder, which it would reject for its class where it might accept the real value.
    #[inline(always)]
    pub(super) fn may_meet_a_placeholder(&self, body: &Body) -> bool {
        self.world.modules.opaque.is_some() && (body.source.is_builtin || body.source.is_native) && !self.is_in_model()
    }

    /// The result of a call that is refused, or that the engine makes itself. The first `bound` arguments are a method's own.
    #[inline(always)]
    pub(super) fn call_without_body(
        &mut self,
        body: &Body,
        arguments: &[Value],
        bound: usize,
        is_positional: bool,
    ) -> Option<Flow<Value>> {
        if self.may_meet_a_placeholder(body)
            && !self.asks_what_a_placeholder_knows(body, arguments)
            && let Err(dead) = arguments[bound..].iter().try_for_each(|argument| self.refuse_opaque(argument))
        {
            return Some(Err(dead));
        }
        if !is_positional {
            return None;
        }
        if self.induction.is_some() && body.source.is_builtin && arguments.iter().any(|it| self.is_open(it)) {
            return self.call_builtin_on_open(body, arguments);
        }
        self.try_shortcut(body, arguments)
    }

    /// Binds the arguments in `registers` to the parameters, and runs the body.
    pub(super) fn call_body(
        &mut self,
        function: &Rc<Function>,
        body: &Rc<Body>,
        mut registers: Vec<Value>,
        keywords: &[Name],
    ) -> Flow<Value> {
        if !keywords.is_empty() || body.direct_arity != Some(registers.len()) {
            self.bind_arguments(function, body, &mut registers, keywords)?;
        }
        if let Some(class) = body.exact_receiver {
            registers[0] = self.exact_receiver(&registers[0], class, &body.function().name)?;
        }
        self.enter(function, body, registers)
    }

    /// The placeholder for a name that a model lacks knows whether CPython's value can be called.
    fn asks_what_a_placeholder_knows(&mut self, body: &Body, arguments: &[Value]) -> bool {
        let ([Value::Object(object)], "callable") = (arguments, body.function().name.as_str()) else { return false };
        let name = self.world.interner.name(".is_callable");
        matches!(self.slot(object, &name), Value::Bool(_))
    }

    /// Runs a function whose parameters are in `registers`, or makes its generator.
    #[inline(always)]
    fn enter(&mut self, function: &Rc<Function>, body: &Rc<Body>, mut registers: Vec<Value>) -> Flow<Value> {
        if (self.induction.is_some() || (body.is_recursive.get() && !self.state.is_root()))
            && let Some(result) = self.enter_in_parts(function, body, &registers)
        {
            return result;
        }
        let code = body.function();
        function.captures.iter().for_each(|cell| cell.copy_to(&mut registers));
        registers.resize_with(code.registers.len(), Value::default);
        let class = match code.kind {
            FunctionKind::Generator => ClassId::GENERATOR,
            FunctionKind::Coroutine => ClassId::COROUTINE,
            FunctionKind::AsyncGenerator => ClassId::ASYNC_GENERATOR,
            _ => return self.run_function(body, &function.globals, registers),
        };
        Ok(self.new_generator(class, function, registers))
    }

    /// Makes a recursive call once for each node that an argument can be, or by its summary, if either applies.
    #[inline(never)]
    fn enter_in_parts(&mut self, function: &Rc<Function>, body: &Rc<Body>, registers: &[Value]) -> Option<Flow<Value>> {
        if body.is_recursive.get()
            && !self.state.is_root()
            && let Some(index) = registers.iter().position(|value| self.is_one_of_several_nodes(value))
        {
            // With one node in each call, a write through it cannot give it the children of another.
            return Some(self.split(&registers[index], |m, node| {
                let mut registers = registers.to_vec();
                registers[index] = node.clone();
                m.enter(function, body, registers)
            }));
        }
        self.induction.is_some().then(|| self.call_by_summary(function, body, registers))?
    }

    fn is_one_of_several_nodes(&self, value: &Value) -> bool {
        value.alternatives().filter(|(_, value)| self.as_node(value).is_some()).nth(1).is_some()
    }

    /// An instance that can be part of a linked structure. Members of an enum have a metaclass, and are not.
    pub(super) fn as_node<'v>(&self, value: &'v Value) -> Option<&'v Ref> {
        let Value::Object(object) = value else { return None };
        let class = self.class(object.class());
        (class.origin == crate::code::Origin::User && class.metaclass == ClassId::TYPE).then_some(object)
    }

    fn exact_receiver(&mut self, receiver: &Value, class: ClassId, method: &str) -> Flow<Value> {
        if receiver.alternatives().all(|(_, value)| self.class_of(value) == class) {
            return Ok(receiver.clone());
        }
        self.split(receiver, |m, receiver| {
            if m.is_subclass(m.class_of(receiver), class) {
                return Ok(m.exact(receiver));
            }
            let (owner, given) = (&m.class(class).name, m.class_name_of(receiver));
            m.reject(
                &[receiver],
                &format!("descriptor '{method}' for '{owner}' objects doesn't apply to a '{given}' object"),
            )
        })
    }

    /// `callee(*arguments, **keywords)`: one call for each number of arguments and each set of names.
    pub(super) fn call_spread(&mut self, callee: &Value, arguments: &Value, keywords: Option<&Value>) -> Flow<Value> {
        let arguments = self.collect_items(arguments)?;
        self.each_length(&arguments, |m, positional| match keywords {
            None => m.call(callee, positional, &[]),
            Some(keywords) => m.split(keywords, |m, keywords| match keywords {
                Value::Object(dict) => m.call_with_entries(callee, dict, 0, positional.to_vec(), Vec::new()),
                _ => m.misused("passing keywords", keywords),
            }),
        })
    }

    /// Runs `action` on the items, once for each length that a sequence can have.
    pub(crate) fn each_length(
        &mut self,
        seq: &Seq,
        mut action: impl FnMut(&mut Self, &[Value]) -> Flow<Value>,
    ) -> Flow<Value> {
        let Some(length) = seq.length else { return action(self, &seq.items) };
        let counts = self.length_range(seq);
        let case = |count: usize| {
            let constant = self.terms.int(count as i64);
            (self.terms.eq(length, constant), count)
        };
        let cases = counts.map(case).collect();
        self.cases(cases, |m, count| action(m, &seq.items[..count]))
    }

    fn call_with_entries(
        &mut self,
        callee: &Value,
        dict: &Ref,
        mut position: usize,
        mut values: Vec<Value>,
        mut names: Vec<Name>,
    ) -> Flow<Value> {
        while let Some(entry) = self.entry_at(dict, position) {
            position += 1;
            match (self.decide(entry.present), &entry.key) {
                (Some(false), _) => {}
                (Some(true), Value::Str(name)) => {
                    names.push(self.world.interner.intern(name));
                    values.push(entry.value);
                }
                _ => {
                    let with_key = |m: &mut Self, key: &Value| {
                        let Value::Str(name) = key else { return m.raise("TypeError", "keywords must be strings") };
                        let names = [&names[..], &[m.world.interner.intern(name)]].concat();
                        let values = [&values[..], std::slice::from_ref(&entry.value)].concat();
                        m.call_with_entries(callee, dict, position, values, names)
                    };
                    let present = |m: &mut Self| {
                        let key = m.split(&entry.key, |m, key| Ok(m.exact(key)))?;
                        m.concretize(&key, KEYWORD_CHOICES, with_key)
                    };
                    let absent =
                        |m: &mut Self| m.call_with_entries(callee, dict, position, values.clone(), names.clone());
                    return self.branch(entry.present, present, absent);
                }
            }
        }
        self.call(callee, &values, &names)
    }
}
