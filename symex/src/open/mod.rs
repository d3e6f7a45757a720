//! Open sequences: lists, strings and bytes whose length has no bound. Only a run that proves by induction has any.
//!
//! Invariant: code that does not know them cannot get at their items without cutting the run. An open text is a lazy
//! value that cannot be forced, and asking an open list for its vector is recorded like a read of a spoiled object.

mod arrays;
mod columns;
mod operations;
mod primitives;

use std::rc::Rc;

use irep::{Interval, Reason, Sort, TermId};

pub use self::arrays::{Array, ArrayId, Arrays};
pub(crate) use self::columns::{Column, Leaf};
pub(crate) use self::primitives::NATIVES;
use crate::Machine;
use crate::flow::Flow;
use crate::heap::{Contents, Payload, Ref};
use crate::lazy::{Deferred, Lazy};
use crate::objects::ClassId;
use crate::spoils::Cause;
use crate::value::{Seq, Value};

/// No address space has room for a longer sequence.
pub(crate) const LONGEST: i64 = 1 << 60;
const BEYOND: &str = "this needs every item of a sequence that can have any length";

#[derive(Clone, Debug)]
pub struct OpenList {
    pub length: TermId,
    pub items: Column,
    /// The sum of its ints or of the lengths of its texts, if that has been kept up.
    pub total: Option<TermId>,
}

#[derive(Clone, Copy, Debug)]
pub struct OpenText {
    pub is_bytes: bool,
    pub length: TermId,
    pub points: ArrayId,
}

impl OpenText {
    pub(crate) fn of(value: &Value) -> Option<Self> {
        if let Value::Lazy(lazy) = value
            && let Deferred::Open(text) = lazy.what
        {
            return Some(text);
        }
        None
    }

    pub(crate) fn value(self) -> Value {
        Lazy::value(Deferred::Open(self))
    }
}

pub(crate) fn points(is_bytes: bool) -> Interval {
    Interval::new(0, if is_bytes { 0xff } else { 0x10_ffff })
}

impl Machine<'_> {
    pub(crate) fn add_array(&mut self, array: Array) -> ArrayId {
        self.system().arrays.add(array)
    }

    fn array_item(&mut self, array: ArrayId, index: TermId) -> TermId {
        let system = &mut self.induction.as_mut().expect("only an inductive run has arrays").system;
        system.arrays.item(&mut self.terms, array, index)
    }

    /// Whether some alternative of a value is an open sequence.
    pub(crate) fn is_open(&self, value: &Value) -> bool {
        value.alternatives().any(|(_, value)| OpenText::of(value).is_some() || self.open_list(value).is_some())
    }

    pub(crate) fn open_list(&self, value: &Value) -> Option<Rc<OpenList>> {
        let Value::Object(list) = value else { return None };
        let open = |it: &Contents| if let Payload::Open(open) = &it.payload { Some(open.clone()) } else { None };
        (list.class() == ClassId::LIST).then(|| self.read(list, open))?
    }

    pub(crate) fn refuse_open<T>(&mut self) -> Flow<T> {
        self.cut(Reason::Unwind, BEYOND)
    }

    /// Has the inputs of a guard cut once the running instruction ends. Until then it may go on with any values.
    pub(crate) fn refuse_open_later(&self, guard: TermId) {
        self.world.modules.spoils.touch(guard, Cause { reason: Reason::Unwind, detail: BEYOND.into() });
    }

    /// The contents of a list of either form.
    pub(crate) fn opened(&mut self, payload: &Payload) -> Rc<OpenList> {
        match payload {
            Payload::Open(open) => open.clone(),
            Payload::List(seq) => Rc::new(self.open_items(seq)),
            _ => unreachable!("an object keeps its kind of payload"),
        }
    }

    fn open_items(&mut self, seq: &Seq) -> OpenList {
        let (length, zero) = (self.length_term(seq), self.terms.int(0));
        let total = seq.items.iter().enumerate().try_fold(zero, |total, (index, item)| {
            let (is_inside, weight) = (self.is_inside(seq, index), self.weight(item)?);
            let weight = self.terms.ite(is_inside, weight, zero);
            Some(self.terms.add(total, weight))
        });
        OpenList { length, items: self.column_of(&seq.items, None), total }
    }

    /// An exact list or tuple of either form.
    fn as_open_list(&mut self, value: &Value) -> Option<Rc<OpenList>> {
        self.open_list(value).or_else(|| self.sequence(value).map(|seq| Rc::new(self.open_items(&seq))))
    }

    /// What an item adds to [`OpenList::total`].
    fn weight(&mut self, item: &Value) -> Option<TermId> {
        if item.is_integer() { Some(self.int_term(item)) } else { self.text_length(item) }
    }

    fn text_length(&mut self, value: &Value) -> Option<TermId> {
        if value.is_str() || value.is_bytes() {
            return Some(self.whole_text(value).length);
        }
        OpenText::of(value).map(|text| text.length)
    }

    /// Whether a value that is no union is exactly a `str` or a `bytes`, and which.
    pub(crate) fn text_kind(&self, value: &Value) -> Option<bool> {
        let class = self.class_of(value);
        matches!(class, ClassId::STR | ClassId::BYTES).then_some(class == ClassId::BYTES)
    }

    pub(crate) fn any_text(&mut self, is_bytes: bool, length: TermId) -> OpenText {
        let points = self.add_array(Array::Free { sort: Sort::Int, range: points(is_bytes), length });
        OpenText { is_bytes, length, points }
    }

    /// Any `str` or `bytes`, on every path. A call that has been put off may give any text.
    pub(crate) fn as_open_text(&mut self, value: &Value) -> OpenText {
        if let Value::Lazy(lazy) = value {
            return match &lazy.what {
                Deferred::Open(text) => *text,
                Deferred::Concat(parts) => self.join_open_texts(parts),
                Deferred::Choice(selector, yes, no) => self.merge_open_texts(*selector, yes, no),
                Deferred::Call(..) | Deferred::Hash(_) => {
                    let length = self.terms.var_int(Interval::at_least(0.into()));
                    self.any_text(false, length)
                }
            };
        }
        if let Value::Union(union) = value {
            let mut alternatives = union.alternatives.iter();
            let first = self.as_open_text(&alternatives.next().expect("a union has alternatives").1);
            return alternatives.fold(first, |rest, (guard, it)| self.merge_open_texts(*guard, it, &rest.value()));
        }
        let (text, is_bytes) = (self.whole_text(value), value.is_bytes());
        let mut items: Vec<_> = text.points.iter().map(|&point| self.terms.clamp(point, &points(is_bytes))).collect();
        items.extend(items.is_empty().then(|| self.terms.int(0)));
        OpenText { is_bytes, length: text.length, points: self.add_array(Array::Listed(items)) }
    }

    fn join_open_texts(&mut self, parts: &[Value]) -> OpenText {
        let first = self.as_open_text(parts.first().unwrap_or(&Value::str("")));
        parts.iter().skip(1).fold(first, |before, part| {
            let part = self.as_open_text(part);
            let points = self.add_array(Array::Joined(before.points, before.length, part.points));
            OpenText { length: self.terms.add(before.length, part.length), points, ..before }
        })
    }

    pub(crate) fn merge_open_texts(&mut self, selector: TermId, yes: &Value, no: &Value) -> OpenText {
        let (yes, no) = (self.as_open_text(yes), self.as_open_text(no));
        let points = self.add_array(Array::Choice(selector, yes.points, no.points));
        OpenText { length: self.terms.ite(selector, yes.length, no.length), points, ..yes }
    }

    pub(crate) fn merge_open_lists(&mut self, selector: TermId, yes: &Payload, no: &Payload) -> Payload {
        let (yes, no) = (self.opened(yes), self.opened(no));
        if Rc::ptr_eq(&yes, &no) {
            return Payload::Open(yes);
        }
        let choose = |m: &mut Self, a, b| if a == b { a } else { m.add_array(Array::Choice(selector, a, b)) };
        // The range of a column holds only on its own side.
        let [first, second] = [(&yes, &no), (&no, &yes)].map(|(own, other)| {
            if own.items == Column::Empty { self.plain_column(&other.items) } else { own.items.clone() }
        });
        Payload::Open(Rc::new(OpenList {
            length: self.terms.ite(selector, yes.length, no.length),
            items: self.zip_columns(&first, &second, &choose),
            total: yes.total.zip(no.total).map(|(a, b)| self.terms.ite(selector, a, b)),
        }))
    }

    /// Where an open sequence has an item at a position that is not negative, and that item.
    pub(crate) fn open_item(&mut self, source: &Value, position: TermId) -> Option<(TermId, Value)> {
        if let Some(text) = OpenText::of(source) {
            let (point, one) = (self.array_item(text.points, position), self.terms.int(1));
            let item = if text.is_bytes { self.int_value(point) } else { self.str_value(vec![point], one) };
            return Some((self.terms.lt(position, text.length), item));
        }
        let list = self.open_list(source)?;
        let is_inside = self.terms.lt(position, list.length);
        let item = self.column_item(&list.items, position).unwrap_or_else(|| {
            let guard = self.terms.and(self.state.guard(), is_inside);
            let detail = "only numbers, texts and tuples of those can be read from a list of any length".into();
            self.world.modules.spoils.touch(guard, Cause { reason: Reason::Unwind, detail });
            Value::None
        });
        Some((is_inside, item))
    }

    /// Adds an item to a list if that is open, and tells whether it is.
    pub(crate) fn append_if_open(&mut self, list: &Ref, item: &Value) -> bool {
        let Some(open) = self.open_list(&Value::Object(list.clone())) else { return false };
        let appended = OpenList {
            length: self.terms.offset(open.length, &1.into()),
            items: self.store_in_column(&open.items, open.length, item),
            total: open.total.zip(self.weight(item)).map(|(total, weight)| self.terms.add(total, weight)),
        };
        self.set_payload(list, Payload::Open(Rc::new(appended)));
        true
    }

    fn new_open_list(&mut self, list: OpenList) -> Value {
        Value::Object(self.allocate(ClassId::LIST, Contents::of(Payload::Open(Rc::new(list)))))
    }
}
