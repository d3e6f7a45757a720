//! Subscripts, slices and `in`.

use irep::TermId;

use super::ClassId;
use crate::flow::Flow;
use crate::heap::Payload;
use crate::value::{Text, Value};
use crate::{Machine, text};

impl Machine<'_> {
    /// The length of an exact builtin container.
    pub fn plain_length(&mut self, value: &Value) -> Option<Value> {
        let of_sequence = |seq: &crate::value::Seq| seq.length.map_or(Value::size(seq.items.len()), Value::SymInt);
        Some(match value {
            Value::Str(text) | Value::Bytes(text) => Value::size(text.points.len()),
            Value::SymStr(text) | Value::SymBytes(text) => self.int_value(text.length),
            Value::Tuple(seq) => of_sequence(seq),
            Value::Object(table) if table.class().is_table() => self.read_table(table, |table| table.size()),
            Value::Object(list) if list.class() == ClassId::LIST => self.read(list, |list| match &list.payload {
                Payload::List(seq) => of_sequence(seq),
                Payload::Open(open) => self.int_value(open.length),
                _ => Value::Int(0),
            }),
            Value::Lazy(_) => self.int_value(crate::open::OpenText::of(value)?.length),
            _ => return None,
        })
    }

    fn is_exact_sequence(&self, value: &Value) -> bool {
        matches!(self.class_of(value), ClassId::STR | ClassId::BYTES | ClassId::TUPLE | ClassId::LIST)
    }

    #[inline]
    pub fn get_item(&mut self, object: &Value, key: &Value) -> Flow<Value> {
        if let Value::Int(index) = *key
            && let Some(item) = self.quick_item(object, index)
        {
            return Ok(self.resolve(item));
        }
        self.each(object, |m, object| match object {
            Value::Object(dict) if dict.class() == ClassId::DICT => {
                let value = m.table_get(dict, key)?;
                m.or_else(value, |m| m.raise_with("KeyError", std::slice::from_ref(key)))
            }
            _ if m.is_exact_sequence(object) => m.each(key, |m, key| match key {
                _ if key.is_integer() => m.index_sequence(object, key),
                Value::Object(slice) if slice.class() == ClassId::SLICE => {
                    let names = m.names.clone();
                    let parts =
                        [&names.range_start, &names.range_stop, &names.range_step].map(|name| m.slot(slice, name));
                    m.get_slice(object, &parts)
                }
                _ => m.get_item_by_method(object, key),
            }),
            _ => m.get_item_by_method(object, key),
        })
    }

    #[inline]
    fn quick_item(&self, object: &Value, index: i64) -> Option<Value> {
        let place = |length: usize| usize::try_from(if index < 0 { index + length as i64 } else { index }).ok();
        let of_sequence = |seq: &crate::value::Seq| {
            seq.length.is_none().then(|| seq.items.get(place(seq.items.len())?).map(Value::copy))?
        };
        match object {
            Value::Tuple(seq) => of_sequence(seq),
            Value::Object(list) if list.class() == ClassId::LIST => {
                self.read(list, |list| if let Payload::List(seq) = &list.payload { of_sequence(seq) } else { None })
            }
            Value::Str(text) => Some(Value::Str(Text::new([*text.points.get(place(text.points.len())?)?]))),
            _ => None,
        }
    }

    fn index_sequence(&mut self, sequence: &Value, index: &Value) -> Flow<Value> {
        let kind = match self.class_of(sequence) {
            ClassId::STR => "string ",
            ClassId::TUPLE => "tuple ",
            ClassId::LIST => "list ",
            _ => "",
        };
        let place = self.place_in(sequence, index, kind)?;
        Ok(match self.sequence(sequence) {
            Some(seq) => self.item_at(&seq, place),
            None => text::item(self, sequence, &self.int_value(place)),
        })
    }

    /// The position from the start that an index stands for. Raises where there is none.
    pub(crate) fn place_in(&mut self, sequence: &Value, index: &Value, kind: &str) -> Flow<TermId> {
        let length = self.plain_length(sequence).expect("a sequence has a length");
        let (length, index, zero) = (self.int_term(&length), self.int_term(index), self.terms.int(0));
        let (length, index) = (self.simplify(length), self.simplify(index));
        let (is_negative, wrapped) = (self.terms.lt(index, zero), self.terms.add(index, length));
        let is_negative = self.settle(is_negative);
        let [below, above] =
            [self.terms.lt(wrapped, zero), self.terms.le(length, index)].map(|outside| self.settle(outside));
        let is_outside = match is_negative {
            TermId::TRUE => below,
            TermId::FALSE => above,
            _ => self.terms.or(below, above),
        };
        self.shed(is_outside, |m| m.raise("IndexError", &format!("{kind}index out of range")))?;
        Ok(self.terms.ite(is_negative, wrapped, index))
    }

    fn get_item_by_method(&mut self, object: &Value, key: &Value) -> Flow<Value> {
        let (names, arguments) = (self.names.clone(), std::slice::from_ref(key));
        self.call_hook(object, &names.getitem, arguments, |m| {
            let Value::Class(class) = *object else { return m.raise_about(object, "object is not subscriptable") };
            if class == ClassId::TYPE {
                return m.call_model("types", "GenericAlias", &[object.clone(), key.clone()]);
            }
            let hook = m.lookup(class, &names.class_getitem)?;
            m.split(&hook, |m, hook| match hook {
                Value::Unbound | Value::None => {
                    m.raise("TypeError", &format!("type '{}' is not subscriptable", m.class(class).name))
                }
                _ => m.bind_descriptor(hook, None, class).and_then(|hook| m.call(&hook, arguments, &[])),
            })
        })
    }

    /// `object[start:stop:step]`.
    pub fn get_slice(&mut self, object: &Value, parts: &[Value; 3]) -> Flow<Value> {
        self.each(object, |m, object| {
            if !m.is_exact_sequence(object) {
                let slice = m.new_span(ClassId::SLICE, parts);
                return m.get_item(object, &slice);
            }
            let step = m.slice_part(&parts[2])?;
            let (start, stop) = (m.slice_part(&parts[0])?, m.slice_part(&parts[1])?);
            m.split(&start, |m, start| {
                m.split(&stop, |m, stop| m.split(&step, |m, step| m.slice(object, start, stop, step)))
            })
        })
    }

    /// `None`, or exactly an int.
    fn slice_part(&mut self, part: &Value) -> Flow<Value> {
        let convert = |m: &mut Self, part: Value| {
            m.index_or(&part, |m, _| {
                m.raise("TypeError", "slice indices must be integers or None or have an __index__ method")
            })
        };
        self.unless(part.clone(), |part| matches!(part, Value::None), convert, |_| Ok(Value::None))
    }

    /// Writes an item, or with no value deletes it.
    pub fn set_item(&mut self, object: &Value, key: &Value, value: Option<&Value>) -> Flow<()> {
        let set = |m: &mut Self, object: &Value| match (object, value) {
            (Value::Object(dict), Some(value)) if dict.class() == ClassId::DICT => {
                m.table_set(dict, key, value).map(|()| Value::None)
            }
            (Value::Object(dict), None) if dict.class() == ClassId::DICT => {
                let old = m.table_pop(dict, key)?;
                m.or_else(old, |m| m.raise_with("KeyError", std::slice::from_ref(key)))
            }
            (Value::Object(list), Some(value)) if list.class() == ClassId::LIST => m.each(key, |m, key| {
                if !key.is_integer() {
                    return m.set_item_by_method(object, key, Some(value));
                }
                if !m.list_set_quickly(list, key, value) {
                    let place = m.place_in(object, key, "list assignment ")?;
                    m.list_set(list, place, value);
                }
                Ok(Value::None)
            }),
            _ => m.set_item_by_method(object, key, value),
        };
        self.split(object, set).map(drop)
    }

    fn set_item_by_method(&mut self, object: &Value, key: &Value, value: Option<&Value>) -> Flow<Value> {
        let (names, arguments): (_, Vec<_>) = (self.names.clone(), [key].into_iter().chain(value).cloned().collect());
        let (method, other) =
            if value.is_some() { (&names.setitem, &names.delitem) } else { (&names.delitem, &names.setitem) };
        self.call_hook(object, method, &arguments, |m| {
            // One slot serves both methods, so a class that has only the other one lacks an attribute.
            let class = m.class_of(object);
            if !m.class(class).is_builtin && !m.lookup(class, other)?.is_unbound() {
                return m.raise("AttributeError", &method.to_string());
            }
            let complaint =
                if value.is_some() { "does not support item assignment" } else { "doesn't support item deletion" };
            m.raise_about(object, &format!("object {complaint}"))
        })
    }

    /// `item in container`.
    pub fn contains(&mut self, container: &Value, item: &Value) -> Flow<TermId> {
        let found = self.each(container, |m, container| {
            let class = m.class_of(container);
            let found = match container {
                // A set is looked up as a frozenset, which the model does.
                Value::Object(table) if class.is_table() && (class == ClassId::DICT || !m.may_be_set(item)) => {
                    m.table_contains(table, item)?
                }
                _ if let Some(seq) = m.sequence(container) => {
                    m.on_snapshot([container, &Value::None], |m| m.sequence_contains(&seq, item))?
                }
                _ if container.is_str() || container.is_bytes() => {
                    return m.each(item, |m, item| match m.class_of(item) == class {
                        true => {
                            let found = text::contains(m, container, item);
                            Ok(m.bool_value(found))
                        }
                        false => m.contains_by_methods(container, item),
                    });
                }
                _ => return m.contains_by_methods(container, item),
            };
            Ok(m.bool_value(found))
        })?;
        Ok(self.bool_term(&found))
    }

    fn may_be_set(&self, item: &Value) -> bool {
        item.alternatives().any(|(_, item)| self.class(self.class_of(item)).layout == ClassId::SET)
    }

    fn contains_by_methods(&mut self, container: &Value, item: &Value) -> Flow<Value> {
        let found = self.call_hook(container, &self.names.contains.clone(), std::slice::from_ref(item), |m| {
            let iterator = m.try_iterate(container)?;
            let iterator = m.or_else(iterator, |m| {
                m.reject(&[container], &format!("argument of type '{}' is not iterable", m.class_name_of(container)))
            })?;
            m.call_model("_builtins.membership", "occurs_in", &[item.clone(), iterator])
        })?;
        self.truth(&found).map(|found| self.bool_value(found))
    }
}
