//! Carries out the instructions that go on to the next one, unless they raise.

use std::rc::Rc;

use goto::{BuildKind, FunctionParts, Instruction, NameId, Operand, Register};
use irep::TermId;
use smallvec::SmallVec;

use super::brief_calls::ROOM;
use super::calls::Arguments;
use super::place::Place;
use crate::Machine;
use crate::flow::Flow;
use crate::heap::{Contents, Payload};
use crate::objects::{ClassId, quick_binary, quick_compare, quick_int};
use crate::value::{Function, Name, Seq, Value};

/// What is left to do after an instruction.
pub(super) enum Effect {
    /// Nothing: it has written its result, and no state has raised, started a thread or touched a spoiled object.
    Done,
    /// To route the states that raised, and only then to write the result, if there is a register for it.
    Acted(Option<Register>, Flow<Value>),
    /// All of it, since it needs the other states of the call.
    Declined,
}

impl Effect {
    #[inline(always)]
    fn of(outcome: Flow<()>) -> Self {
        Self::Acted(None, outcome.map(|()| Value::None))
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn operate(&mut self, place: &mut Place, instruction: &Instruction) -> Effect {
        match self.operate_quickly(place, instruction) {
            Effect::Declined => self.operate_other(place, instruction),
            effect => effect,
        }
    }

    /// The instructions that decide the speed of concrete runs. The others stay out of the caller's stack frame.
    #[inline(always)]
    pub(super) fn operate_quickly(&mut self, place: &mut Place, instruction: &Instruction) -> Effect {
        let (dst, result) = match *instruction {
            Instruction::Move { dst, src } => {
                place.keep(dst, place.get(src).copy());
                return Effect::Done;
            }
            Instruction::Binary { dst, op, in_place, left, right } => {
                if let (&Value::Int(a), &Value::Int(b)) = (place.get(left), place.get(right))
                    && let Some(number) = quick_int(op, a, b)
                {
                    place.put(dst, || Value::Int(number));
                    return Effect::Done;
                }
                if let Some(Value::Float(number)) = quick_binary(op, place.get(left), place.get(right)) {
                    place.put(dst, || Value::Float(number));
                    return Effect::Done;
                }
                if let (goto::BinaryOp::Add, Value::Str(more)) = (op, place.get(right))
                    && left == Operand::Register(dst)
                    && let more = more.clone()
                    && crate::text::extend(&mut place.registers[dst.0 as usize], &more)
                {
                    return Effect::Done;
                }
                (dst, self.binary(op, in_place, place.get(left), place.get(right)))
            }
            Instruction::Compare { dst, op, left, right } => {
                let (left, right) = (place.get(left), place.get(right));
                if let Some(truth) = quick_compare(op, left, right) {
                    place.put(dst, || Value::Bool(truth));
                    return Effect::Done;
                }
                (dst, self.compare(op, left, right))
            }
            Instruction::Is { dst, negated, left, right } => {
                let (left, right) = (place.get(left), place.get(right));
                if self.world.modules.opaque.is_none()
                    && let Some(truth) = quick_is(left, right)
                {
                    place.put(dst, || Value::Bool(truth != negated));
                    return Effect::Done;
                }
                (dst, self.is(left, right).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::Unpack { ref targets, star, src } => {
                let is_done = star.is_none() && place.unpack_tuple(targets, src);
                return if is_done { Effect::Done } else { Effect::Declined };
            }
            Instruction::LoadModel { dst, module, name } => match place.body.known(self.calls.label) {
                Some(known) => {
                    place.keep(dst, known);
                    return Effect::Done;
                }
                None => (dst, self.load_model_global(place.body, module, name)),
            },
            Instruction::LoadGlobal { dst, name } => match self.fixed_global(place.body, place.globals, name) {
                Some(value) if !self.world.modules.spoils.was_touched() => {
                    place.keep(dst, value);
                    return Effect::Done;
                }
                _ => (dst, self.load_global(place.body, place.globals, name)),
            },
            Instruction::GetAttr { dst, object, name } => {
                match self.hinted_attribute(place.get(object), place.name(name), &place.body.hints[name.0 as usize]) {
                    Some(value) if !self.world.modules.spoils.was_touched() => {
                        place.keep(dst, value);
                        return Effect::Done;
                    }
                    _ => (dst, self.get_attribute(place.get(object), place.name(name))),
                }
            }
            Instruction::GetItem { dst, object, key } => (dst, self.get_item(place.get(object), place.get(key))),
            Instruction::Call { dst, callee, ref arguments, ref keywords }
                if keywords.is_empty() && arguments.len() < ROOM =>
            {
                return self.call_briefly(place, dst, None, callee, arguments);
            }
            Instruction::LoadCell { dst, cell, name, captured } => {
                (dst, self.load_cell(place.at(cell), place.name(name), captured))
            }
            Instruction::SetItem { object, key, src } => {
                return Effect::of(self.set_item(place.get(object), place.get(key), Some(place.get(src))));
            }
            Instruction::SetAttr { object, name, src } => {
                return Effect::of(self.set_attribute(place.get(object), place.name(name), Some(place.get(src))));
            }
            _ => return Effect::Declined,
        };
        Effect::Acted(Some(dst), result)
    }

    #[inline(never)]
    pub(super) fn operate_other(&mut self, place: &Place, instruction: &Instruction) -> Effect {
        let (dst, result) = match *instruction {
            Instruction::Clear { register } => (register, Ok(Value::Unbound)),
            Instruction::CheckBound { register } => (register, self.check_bound(place, register)),
            Instruction::StoreGlobal { name, src } => {
                return Effect::of(self.store_global(place.body, place.globals, name, place.get(src)));
            }
            Instruction::DeleteGlobal { name } => {
                return Effect::of(self.delete_global(place.globals, place.name(name)));
            }
            Instruction::LoadName { dst, namespace, name, cell } => (dst, self.load_name(place, namespace, name, cell)),
            Instruction::NewCell { dst, value } => {
                let contents = Payload::Boxed(value.map_or(Value::Unbound, |value| place.get(value).clone()));
                (dst, Ok(Value::Object(self.allocate(ClassId::CELL, Contents::of(contents)))))
            }
            Instruction::StoreCell { cell, src, .. } => {
                return Effect::of(self.store_cell(place.at(cell), place.get(src)));
            }
            Instruction::ClearCell { cell } => return Effect::of(self.store_cell(place.at(cell), &Value::Unbound)),
            Instruction::Unary { dst, op, operand } => (dst, self.unary(op, place.get(operand))),
            Instruction::Contains { dst, negated, item, container } => {
                (dst, self.contains(place.get(container), place.get(item)).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::Truth { dst, negated, operand } => {
                (dst, self.truth(place.get(operand)).map(|truth| self.polarize(truth, negated)))
            }
            Instruction::DeleteAttr { object, name } => {
                return Effect::of(self.set_attribute(place.get(object), place.name(name), None));
            }
            Instruction::DeleteItem { object, key } => {
                return Effect::of(self.set_item(place.get(object), place.get(key), None));
            }
            Instruction::GetSlice { dst, object, ref parts } => {
                (dst, self.get_slice(place.get(object), &parts.map(|part| place.get(part).copy())))
            }
            Instruction::Build { dst, kind: BuildKind::Set, ref items } => {
                let is_constant = items.iter().all(|item| matches!(item, Operand::Constant(_)));
                let next = place.body.function().instructions.get(self.calls.label as usize + 1);
                let is_only_iterated = matches!(next, Some(Instruction::Iter { iterable, .. }) if *iterable == Operand::Register(dst))
                    && place.body.function().registers[dst.0 as usize].is_none();
                (dst, self.set_display(&place.values(items), is_constant, is_only_iterated))
            }
            Instruction::Build { dst, kind, ref items } => (dst, self.build(kind, place.values(items))),
            Instruction::Append { container, item } => {
                return Effect::of(self.add_to_display(place.at(container), place.get(item)));
            }
            Instruction::MakeFunction { dst, ref parts } => (dst, self.make_function(place, parts)),
            Instruction::Call { dst, callee, ref arguments, ref keywords } => {
                (dst, self.call_at_length(place, callee, arguments, keywords))
            }
            Instruction::CallSpread { dst, callee, arguments, keywords } => {
                let keywords = keywords.map(|keywords| place.get(keywords));
                (dst, self.call_spread(place.get(callee), place.get(arguments), keywords))
            }
            Instruction::Iter { dst, iterable } => (dst, self.iterate(place.get(iterable))),
            Instruction::Raise { exception, cause, explicit } => {
                let cause = cause.map(|cause| place.get(cause));
                return Effect::of(self.raise_statement(place.get(exception), cause, explicit));
            }
            Instruction::Reraise { exception } => {
                return Effect::of(self.reraise(exception.map(|register| place.at(register))));
            }
            Instruction::Assertion => {
                self.record_assertion(place.body);
                return Effect::Done;
            }
            _ => return Effect::Declined,
        };
        Effect::Acted(Some(dst), result)
    }

    fn call_at_length(
        &mut self,
        place: &Place,
        callee: Operand,
        arguments: &[Operand],
        names: &[NameId],
    ) -> Flow<Value> {
        let keywords: SmallVec<[Name; 4]> = names.iter().map(|&name| place.name(name).clone()).collect();
        let values: Arguments = arguments.iter().map(|&argument| place.get(argument).copy()).collect();
        self.call(place.get(callee), &values, &keywords)
    }

    fn polarize(&mut self, truth: TermId, negated: bool) -> Value {
        let truth = if negated { self.terms.not(truth) } else { truth };
        self.bool_value(truth)
    }

    fn build(&mut self, kind: BuildKind, items: Vec<Value>) -> Flow<Value> {
        match kind {
            BuildKind::Tuple => Ok(Value::tuple(items)),
            BuildKind::List => Ok(self.new_list(Seq::of(items))),
            BuildKind::Set => self.set_display(&items, false, false),
            BuildKind::Dict => {
                let dict = self.new_table(ClassId::DICT);
                items.chunks(2).try_for_each(|pair| self.table_set(&dict, &pair[0], &pair[1]))?;
                Ok(Value::Object(dict))
            }
            BuildKind::Slice => Ok(self.new_span(ClassId::SLICE, &items)),
            BuildKind::Str => self.join_strings(&items),
        }
    }

    fn add_to_display(&mut self, container: &Value, item: &Value) -> Flow<()> {
        let add = |m: &mut Self, container: &Value| {
            match container {
                Value::Object(list) if list.class() == ClassId::LIST => m.list_append(list, item.copy())?,
                Value::Object(set) => m.table_set(set, item, &Value::None)?,
                _ => return m.misused("a display", container),
            }
            Ok(Value::None)
        };
        self.split(container, add).map(drop)
    }

    fn make_function(&mut self, place: &Place, parts: &FunctionParts) -> Flow<Value> {
        let code = place.body.functions[parts.function as usize].clone();
        let default = |default: &Option<Operand>| default.map_or(Value::Unbound, |operand| place.get(operand).clone());
        let function = Value::Function(Rc::new(Function {
            code: code.clone(),
            globals: place.globals.clone(),
            defaults: place.values(&parts.defaults),
            keyword_defaults: parts.keyword_defaults.iter().map(default).collect(),
            annotations: parts
                .annotations
                .iter()
                .map(|&(name, value)| (place.name(name).clone(), place.get(value).clone()))
                .collect(),
            captures: parts.captures.iter().map(|&cell| place.at(cell).clone()).collect(),
            object: Default::default(),
        }));
        if place.body.is_users() { self.after_definition(function, code.code()) } else { Ok(function) }
    }
}

/// `left is right`, where the right is a singleton and the left is no union.
#[inline(always)]
fn quick_is(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Union(_), _) => None,
        (_, Value::None) => Some(matches!(left, Value::None)),
        (_, Value::Marker(a)) => Some(matches!(left, Value::Marker(b) if a == b)),
        (Value::Class(a), Value::Class(b)) => Some(a == b),
        _ => None,
    }
}
