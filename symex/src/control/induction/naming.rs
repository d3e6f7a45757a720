//! Finds the expressions by which the source can speak of terms, so that an invariant or a state can be printed.

use super::memory::Field;
use super::system::Part;
use crate::Machine;
use crate::code::{Body, Origin};
use crate::heap::{Payload, Ref};
use crate::objects::ClassId;
use crate::open::{Column, Leaf, OpenText};
use crate::value::Value;

/// How many attributes and subscripts a name may have, and how many items of one container get one.
const DEEPEST: u32 = 3;
const MOST_ITEMS: usize = 32;

pub(super) type Names = Vec<(String, Part)>;

impl Machine<'_> {
    /// Names what the variables of a frame lead to in the current state. That of an array has `{}` for the index.
    pub(super) fn names_in_scope(&mut self, body: &Body, globals: &Ref, registers: &[Value]) -> Names {
        let (mut names, path) = (Names::new(), self.state.path().clone());
        for (name, value) in body.function().registers.iter().zip(registers) {
            name.iter().for_each(|name| self.name_value(name.clone(), value, DEEPEST, &mut names));
        }
        let Some(module) = self.state.overlay().contents(globals).filter(|_| body.is_users()) else { return names };
        for name in &body.names {
            let value = self.field(&module, &Field::Global(name.clone()), &path);
            self.name_value(name.to_string(), &value, DEEPEST, &mut names);
        }
        names
    }

    pub(super) fn name_value(&mut self, name: String, value: &Value, fuel: u32, names: &mut Names) {
        let mut scalar = |name: String, term| names.push((name, Part::Scalar(term)));
        match value {
            Value::Union(union) => {
                for (guard, alternative) in &union.alternatives {
                    names.extend(
                        matches!(alternative, Value::None).then(|| (format!("{name} is None"), Part::Scalar(*guard))),
                    );
                    self.name_value(name.clone(), alternative, fuel, names);
                }
            }
            _ if value.is_bool() => scalar(name, self.bool_term(value)),
            _ if value.is_integer() => scalar(name, self.int_term(value)),
            _ if value.is_float() => scalar(name, self.float_term(value)),
            Value::SymStr(text) | Value::SymBytes(text) => {
                scalar(format!("len({name})"), text.length);
                for (index, &point) in text.points.iter().enumerate() {
                    scalar(
                        if value.is_str() { format!("ord({name}[{index}])") } else { format!("{name}[{index}]") },
                        point,
                    );
                }
            }
            _ if let Some(text) = OpenText::of(value) => {
                scalar(format!("len({name})"), text.length);
                let item = if text.is_bytes { format!("{name}[{{}}]") } else { format!("ord({name}[{{}}])") };
                names.push((item, Part::Array(text.points)));
            }
            _ if fuel == 0 => {}
            Value::Tuple(seq) => self.name_items(&name, &seq.items, fuel, names),
            Value::Object(object) => self.name_object(name, object, fuel, names),
            _ => {}
        }
    }

    fn name_items(&mut self, name: &str, items: &[Value], fuel: u32, names: &mut Names) {
        for (index, item) in items.iter().enumerate().take(MOST_ITEMS).filter(|(_, item)| !item.is_concrete()) {
            self.name_value(format!("{name}[{index}]"), item, fuel - 1, names);
        }
    }

    fn name_object(&mut self, name: String, object: &Ref, fuel: u32, names: &mut Names) {
        let Some(contents) = self.state.overlay().contents(object) else { return };
        match &contents.payload {
            Payload::Boxed(value) if object.class() == ClassId::CELL => self.name_value(name, value, fuel, names),
            Payload::List(seq) => {
                names.push((format!("len({name})"), Part::Scalar(self.length_term(seq))));
                self.name_items(&name, &seq.items, fuel, names);
            }
            Payload::Open(list) => {
                let is_text = matches!(list.items, Column::Of(Leaf::Text { .. }, ..));
                let total = if is_text { format!("sum(map(len, {name}))") } else { format!("sum({name})") };
                names.push((format!("len({name})"), Part::Scalar(list.length)));
                names.extend(list.total.map(|it| (total, Part::Scalar(it))));
                name_column(format!("{name}[{{}}]"), &list.items, names);
            }
            Payload::Table(table) if object.class() == ClassId::DICT => {
                for entry in table.entries().take(MOST_ITEMS).filter(|entry| !entry.value.is_concrete()) {
                    let key = match &entry.key {
                        Value::Int(key) => key.to_string(),
                        Value::Str(key) if key.points.iter().all(|point| (32..123).contains(point)) => {
                            format!("{key:?}")
                        }
                        _ => continue,
                    };
                    self.name_value(format!("{name}[{key}]"), &entry.value, fuel - 1, names);
                }
            }
            _ if self.class(object.class()).origin != Origin::Model => {
                let attributes = contents.attributes.entries().filter_map(|entry| match &entry.key {
                    Value::Str(key) => Some((key, &entry.value)),
                    _ => None,
                });
                for (key, value) in attributes.chain(contents.slots.iter().map(|(key, value)| (key, value))) {
                    let key = key.to_string();
                    if key.chars().all(|it| it.is_alphanumeric() || it == '_') {
                        self.name_value(format!("{name}.{key}"), value, fuel - 1, names);
                    }
                }
            }
            _ => {}
        }
    }
}

fn name_column(item: String, column: &Column, names: &mut Names) {
    match column {
        Column::Of(Leaf::Text { .. }, array, _) => names.push((format!("len({item})"), Part::Array(*array))),
        Column::Of(_, array, _) => names.push((item, Part::Array(*array))),
        Column::Tuples(parts) => {
            parts.iter().enumerate().for_each(|(index, part)| name_column(format!("{item}[{index}]"), part, names));
        }
        Column::Empty | Column::Unknown => {}
    }
}
