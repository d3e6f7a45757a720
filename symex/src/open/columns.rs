//! The items of an open list, as one array for each scalar that an item has.

use irep::{Interval, Path, Sort, TermId};

use super::{Array, ArrayId, points};
use crate::Machine;
use crate::value::Value;

/// A text that is read from a column has a vector of points if it is no longer than this.
const SHORT_TEXT: i64 = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Of a list that is empty.
    Empty,
    /// The interval holds every int of the array.
    Of(Leaf, ArrayId, Interval),
    Tuples(Vec<Column>),
    /// Items that cannot be read.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Bool,
    Int,
    Float,
    /// Only its length is kept.
    Text {
        is_bytes: bool,
    },
}

impl Leaf {
    pub(crate) fn sort(self) -> Sort {
        match self {
            Self::Bool => Sort::Bool,
            Self::Float => Sort::Float,
            Self::Int | Self::Text { .. } => Sort::Int,
        }
    }
}

impl Machine<'_> {
    /// The column of some items. It is valid on `path`, or with none on every path.
    pub(super) fn column_of(&mut self, items: &[Value], path: Option<&Path>) -> Column {
        let Some(first) = items.first() else { return Column::Empty };
        if let Value::Tuple(first) = first {
            let part = |item: &Value, index: usize| match item {
                Value::Tuple(it) if it.length.is_none() && it.items.len() == first.items.len() => {
                    Some(it.items[index].clone())
                }
                _ => None,
            };
            let column = |index| {
                let parts: Option<Vec<_>> = items.iter().map(|item| part(item, index)).collect();
                parts.map(|parts| self.column_of(&parts, path))
            };
            let columns: Option<Vec<_>> = (0..first.items.len()).map(column).collect();
            return columns.filter(|it| !it.is_empty()).map_or(Column::Unknown, Column::Tuples);
        }
        let leaves: Option<Vec<_>> = items.iter().map(|item| self.leaf(item)).collect();
        let Some(leaves) = leaves.filter(|all| all.iter().all(|it| it.0 == all[0].0)) else { return Column::Unknown };
        let bounds = |&(leaf, term): &(Leaf, TermId)| match path {
            _ if leaf.sort() != Sort::Int => Interval::all(),
            Some(path) => path.bounds(&self.terms, term),
            None => self.terms.interval(term),
        };
        let range = leaves.iter().map(bounds).reduce(|a, b| a.hull(&b)).expect("there is an item");
        Column::Of(leaves[0].0, self.add_array(Array::Listed(leaves.iter().map(|it| it.1).collect())), range)
    }

    fn leaf(&mut self, item: &Value) -> Option<(Leaf, TermId)> {
        Some(match item {
            _ if item.is_bool() => (Leaf::Bool, self.bool_term(item)),
            _ if item.is_integer() => (Leaf::Int, self.int_term(item)),
            _ if item.is_float() => (Leaf::Float, self.float_term(item)),
            _ => {
                let is_bytes = self.text_kind(item)?;
                let length = self.text_length(item).unwrap_or_else(|| self.as_open_text(item).length);
                (Leaf::Text { is_bytes }, length)
            }
        })
    }

    pub(super) fn column_item(&mut self, column: &Column, index: TermId) -> Option<Value> {
        let (leaf, array, range) = match column {
            // No input reads from an empty list.
            Column::Empty => return Some(Value::Int(0)),
            Column::Unknown => return None,
            Column::Tuples(parts) => {
                let parts: Option<Vec<_>> = parts.iter().map(|part| self.column_item(part, index)).collect();
                return parts.map(Value::tuple);
            }
            Column::Of(leaf, array, range) => (*leaf, *array, range),
        };
        let term = self.array_item(array, index);
        Some(match leaf {
            Leaf::Bool => self.bool_value(term),
            Leaf::Int => self.int_value(term),
            Leaf::Float => self.any_float_object(term),
            Leaf::Text { is_bytes } if range.high_i64() <= SHORT_TEXT => {
                let points = (0..range.high_i64()).map(|_| self.terms.var_int(points(is_bytes))).collect();
                let length = self.terms.clamp(term, &Interval::new(0, range.high_i64().max(0)));
                if is_bytes { self.bytes_value(points, length) } else { self.str_value(points, length) }
            }
            Leaf::Text { is_bytes } => self.any_text(is_bytes, term).value(),
        })
    }

    /// A float that, where it is NaN, may or may not be any other NaN.
    pub(crate) fn any_float_object(&mut self, term: TermId) -> Value {
        let identity = self.terms.var_int(Interval::at_least(0.into()));
        self.float_with_identity(term, identity)
    }

    pub(super) fn store_in_column(&mut self, column: &Column, index: TermId, item: &Value) -> Column {
        let (path, item) = (self.state.path().clone(), self.resolve(item.clone()));
        let single = self.column_of(&[item], Some(&path));
        self.zip_columns(column, &single, &|m, before, single| {
            let item = m.array_item(single, index);
            m.add_array(Array::Store(before, index, item))
        })
    }

    /// Combines the arrays of two columns. Where one is empty the other stays as it is.
    pub(crate) fn zip_columns(
        &mut self,
        first: &Column,
        second: &Column,
        combine: &dyn Fn(&mut Self, ArrayId, ArrayId) -> ArrayId,
    ) -> Column {
        match (first, second) {
            (Column::Empty, only) | (only, Column::Empty) => only.clone(),
            (Column::Of(leaf, a, range), Column::Of(other, b, more)) if leaf == other => {
                Column::Of(*leaf, combine(self, *a, *b), range.hull(more))
            }
            (Column::Tuples(a), Column::Tuples(b)) if a.len() == b.len() => {
                Column::Tuples(a.iter().zip(b).map(|(a, b)| self.zip_columns(a, b, combine)).collect())
            }
            _ => Column::Unknown,
        }
    }

    pub(super) fn column_window(&mut self, column: &Column, start: TermId, step: i64) -> Column {
        self.zip_columns(column, column, &|m, array, _| m.add_array(Array::Window(array, start, step)))
    }

    /// Any items of the kind that a column has.
    pub(crate) fn any_column(&mut self, like: &Column, length: TermId) -> Column {
        match like {
            Column::Of(leaf, _, range) => {
                let array = self.add_array(Array::Free { sort: leaf.sort(), range: range.clone(), length });
                Column::Of(*leaf, array, range.clone())
            }
            Column::Tuples(parts) => Column::Tuples(parts.iter().map(|part| self.any_column(part, length)).collect()),
            Column::Empty | Column::Unknown => like.clone(),
        }
    }
}
