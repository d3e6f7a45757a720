//! Draws open sequences, and stands in for the primitives and the builtins that are given one.

use std::rc::Rc;

use irep::{Draw, TermId};

use super::{Array, Column, Leaf, OpenList, OpenText, points};
use crate::Machine;
use crate::code::Body;
use crate::flow::Flow;
use crate::heap::Payload;
use crate::natives::Native;
use crate::objects::ClassId;
use crate::value::Value;

/// The primitives that take an open sequence here, and those for which the model `_open` stands in.
const OWN: &str = "length iterate to_list same codes_of make_bytes \
    list_truncate list_extend list_insert list_delete list_reverse list_replace";
const MODELLED: &str =
    "all_in any_in has_affix find_in count_in strip_ends change_case replace_in split_at split_lines join_plain";

pub(crate) const NATIVES: &[Native] = &[
    Native::raw("draws_any_length", 0, |m, _| {
        Ok(Value::Bool(m.induction.as_ref().is_some_and(|it| it.tactics.is_unbounded)))
    }),
    Native::raw("draw_open_text", 1, draw_open_text),
    Native::raw("draw_open_list", 1, draw_open_list),
    Native::raw("open_text", 2, |m, a| {
        let length = m.int_term(&a[1]);
        Ok(m.any_text(matches!(a[0], Value::Bool(true)), length).value())
    }),
    Native::raw("is_open", 1, |m, a| Ok(Value::Bool(m.is_open(&a[0])))),
    Native::raw("open_list", 2, |m, a| {
        let Some(like) = m.as_open_list(&a[0]) else { return m.misused("open_list", &a[0]) };
        let (length, like) = (m.int_term(&a[1]), like.items.clone());
        let items = m.any_column(&like, length);
        Ok(m.new_open_list(OpenList { length, items, total: None }))
    }),
    Native::raw("describe_open_list", 1, describe_open_list),
    Native::raw("loop_index", 0, |m, _| m.loop_index()),
    Native::raw("loop_entry", 1, |m, a| m.loop_entry(&a[0])),
];

fn draw_length(m: &mut Machine) -> TermId {
    let length = m.any_length();
    m.log.equation.draws.push(Draw { guard: m.state.guard(), value: length });
    m.system().lengths.push(length);
    length
}

fn draw_open_text(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let (is_bytes, length) = (matches!(arguments[0], Value::Bool(true)), draw_length(m));
    Ok(m.any_text(is_bytes, length).value())
}

/// The function draws one item, which shows what the others can be.
fn draw_open_list(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let draws = m.log.equation.draws.len();
    let sample = m.call(&arguments[0], &[], &[])?;
    m.log.equation.draws.truncate(draws);
    let (like, length) = (m.column_of(&[sample], None), draw_length(m));
    let items = m.any_column(&like, length);
    Ok(m.new_open_list(OpenList { length, items, total: None }))
}

/// The class of the items and their total. Each is `None` unless it is known.
fn describe_open_list(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let list = m.open_list(&arguments[0]);
    let class = list.as_ref().and_then(|list| match list.items {
        Column::Of(Leaf::Bool, ..) => Some(ClassId::BOOL),
        Column::Of(Leaf::Int, ..) => Some(ClassId::INT),
        Column::Of(Leaf::Float, ..) => Some(ClassId::FLOAT),
        Column::Of(Leaf::Text { is_bytes }, ..) => Some(if is_bytes { ClassId::BYTES } else { ClassId::STR }),
        _ => None,
    });
    let total = list.and_then(|list| list.total).map_or(Value::None, |total| m.int_value(total));
    Ok(Value::tuple(vec![class.map_or(Value::None, Value::Class), total]))
}

impl Machine<'_> {
    /// Runs the model that `_open` has for a builtin on open sequences. Gives nothing if it has none.
    pub(crate) fn call_builtin_on_open(&mut self, body: &Body, arguments: &[Value]) -> Option<Flow<Value>> {
        if arguments.iter().any(|it| matches!(it, Value::Union(_))) {
            return None;
        }
        self.call_open_model("call", &[Value::str(&body.function().qualified_name), Value::tuple(arguments.to_vec())])
    }

    /// The model's tests may go either way, so it can decline on some inputs only. Those are cut.
    fn call_open_model(&mut self, name: &str, arguments: &[Value]) -> Option<Flow<Value>> {
        let is_missing = |it: &Value| it.is_identical(&Value::MISSING);
        match self.call_model("_open", name, arguments) {
            Ok(result) if is_missing(&result) => None,
            result => Some(result.and_then(|it| self.unless(it, is_missing, |_, it| Ok(it), Self::refuse_open))),
        }
    }

    /// Runs a primitive if it is given an open sequence and can deal with one.
    pub(crate) fn call_native_on_open(&mut self, native: &Native, arguments: &[Value]) -> Option<Flow<Value>> {
        if native.name == "assume" {
            return self.assume_within_invariant(&arguments[0]);
        }
        let is_among = |names: &str| names.split(' ').any(|name| name == native.name);
        if !is_among(OWN) && !is_among(MODELLED) {
            return None;
        }
        if let ("to_list", [source]) = (native.name, arguments) {
            return self.convert_open(ClassId::LIST, source);
        }
        if !arguments.iter().any(|argument| self.is_open(argument)) {
            return None;
        }
        if let Some(index) = arguments.iter().position(|it| matches!(it, Value::Union(_))) {
            return Some(self.split(&arguments[index], |m, alternative| {
                let mut arguments = arguments.to_vec();
                arguments[index] = alternative.clone();
                m.call_native(native, &arguments, &[])
            }));
        }
        let edited = match (native.name, arguments) {
            ("length", [sequence]) => return self.open_length(sequence).map(|length| Ok(self.int_value(length))),
            ("iterate", [sequence]) => return Some(self.iterate_open(sequence)),
            ("same", [_, _]) => return Some(self.call_model("_open", "are_same", arguments)),
            (name, _) if is_among(MODELLED) => return self.call_open_model(name, arguments),
            ("codes_of", [text]) => {
                let OpenText { is_bytes, length, points: array } = OpenText::of(text)?;
                let items = Column::Of(Leaf::Int, array, points(is_bytes));
                return Some(Ok(self.new_open_list(OpenList { length, items, total: None })));
            }
            ("make_bytes", [list]) => {
                let list = self.open_list(list)?;
                let Column::Of(Leaf::Int, points, _) = list.items else { return None };
                return Some(Ok(OpenText { is_bytes: true, length: list.length, points }.value()));
            }
            ("list_replace", [_, contents]) => OpenList::clone(&*self.open_list(contents)?),
            ("list_extend", [list, more]) => self.join_open_lists(list, more)?,
            (name, [list, rest @ ..]) if name.starts_with("list_") => {
                let list = self.open_list(list)?;
                self.edit_open(name, &list, rest)?
            }
            _ => return None,
        };
        let Value::Object(list) = &arguments[0] else { return None };
        self.set_payload(list, Payload::Open(Rc::new(edited)));
        Some(Ok(Value::None))
    }

    /// The models have checked each position.
    fn edit_open(&mut self, primitive: &str, list: &OpenList, arguments: &[Value]) -> Option<OpenList> {
        let last = self.terms.offset(list.length, &(-1).into());
        if primitive == "list_reverse" {
            return Some(OpenList { items: self.column_window(&list.items, last, -1), ..list.clone() });
        }
        let place = self.int_term(arguments.first().filter(|it| it.is_integer())?);
        let next = self.terms.offset(place, &1.into());
        let mut spliced = |kept: TermId, resumed: TermId| {
            let rest = self.column_window(&list.items, resumed, 1);
            self.zip_columns(&list.items, &rest, &|m, a, b| m.add_array(Array::Joined(a, kept, b)))
        };
        Some(match (primitive, arguments) {
            ("list_insert", [_, item]) => {
                let items = spliced(next, place);
                OpenList {
                    length: self.terms.offset(list.length, &1.into()),
                    items: self.store_in_column(&items, place, item),
                    total: list.total.zip(self.weight(item)).map(|(total, weight)| self.terms.add(total, weight)),
                }
            }
            ("list_delete", [_]) => {
                OpenList { length: last, items: spliced(place, next), total: self.total_without(list, place) }
            }
            ("list_truncate", [Value::Int(0)]) => OpenList { length: place, items: Column::Empty, total: Some(place) },
            ("list_truncate", [_]) => {
                let total = if place == last { self.total_without(list, last) } else { None };
                OpenList { length: place, items: list.items.clone(), total }
            }
            _ => return None,
        })
    }
}
