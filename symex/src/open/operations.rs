//! The instructions that open sequences support. An operation whose result is not worked out gives any that it could.

use std::rc::Rc;

use goto::{BinaryOp, BuildKind, CompareOp, Instruction, Operand};
use irep::{Interval, PropertyKind, TermId, Topic};

use super::{Array, OpenList, OpenText};
use crate::Machine;
use crate::flow::Flow;
use crate::heap::Payload;
use crate::objects::ClassId;
use crate::value::{Seq, Value};

/// A list that is repeated more often than this is open.
const MOST_REPEATS: i64 = 256;

impl Machine<'_> {
    /// Carries out an instruction if that is about an open sequence, and gives its result.
    pub(crate) fn perform_on_open(
        &mut self,
        instruction: &Instruction,
        get: impl Fn(Operand) -> Value,
    ) -> Option<Flow<Value>> {
        let mut is_open = false;
        instruction.for_each_read(|operand| is_open |= self.is_open(&get(operand)));
        Some(match *instruction {
            Instruction::Binary { op: BinaryOp::Mul, in_place: false, left, right, .. } if !is_open => {
                let (left, right) = (get(left), get(right));
                return self.repeat_openly(&left, &right).or_else(|| self.repeat_openly(&right, &left));
            }
            Instruction::Call { callee, ref arguments, ref keywords, .. } if keywords.is_empty() => {
                let (Value::Class(class), [argument]) = (get(callee), &arguments[..]) else { return None };
                return self.convert_open(class, &get(*argument));
            }
            _ if !is_open => return None,
            Instruction::GetItem { object, key, .. } => self.on_pair(&get(object), &get(key), Self::get_open_item),
            Instruction::SetItem { object, key, src } => {
                self.on_pair(&get(object), &get(key), |m, object, key| m.set_open_item(object, key, &get(src)))
            }
            Instruction::GetSlice { object, ref parts, .. } => {
                let [start, stop, step] = parts.map(&get);
                self.split(&get(object), |m, it| m.on_pair(&start, &stop, |m, a, b| m.slice_open(it, [a, b, &step])))
            }
            Instruction::Binary { op: BinaryOp::Add, in_place, left, right, .. } => {
                self.on_pair(&get(left), &get(right), |m, left, right| m.add_open(in_place, left, right))
            }
            Instruction::Compare { op: op @ (CompareOp::Eq | CompareOp::Ne), left, right, .. } => {
                self.on_pair(&get(left), &get(right), |m, left, right| m.compare_open(op, left, right))
            }
            Instruction::Contains { negated, item, container, .. } => {
                self.on_pair(&get(container), &get(item), |m, container, item| {
                    let found = m.open_contains(container, item)?;
                    Ok(m.bool_value(if negated { m.terms.not(found) } else { found }))
                })
            }
            Instruction::Iter { iterable, .. } => self.iterate_open(&get(iterable)),
            Instruction::Build { kind: BuildKind::Str, ref items, .. } => {
                let parts: Vec<_> = items.iter().map(|&item| get(item)).collect();
                self.join_strings(&parts).map(|joined| self.as_open_text(&joined).value())
            }
            _ => return None,
        })
    }

    fn on_pair(
        &mut self,
        left: &Value,
        right: &Value,
        mut action: impl FnMut(&mut Self, &Value, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        self.split(left, |m, left| m.split(right, |m, right| action(m, left, right)))
    }

    pub(super) fn open_length(&self, value: &Value) -> Option<TermId> {
        OpenText::of(value).map(|text| text.length).or_else(|| self.open_list(value).map(|list| list.length))
    }

    pub(super) fn iterate_open(&mut self, iterable: &Value) -> Flow<Value> {
        self.split(iterable, |m, it| if m.is_open(it) { m.try_iterate(it) } else { m.iterate(it) })
    }

    pub(super) fn convert_open(&mut self, class: ClassId, source: &Value) -> Option<Flow<Value>> {
        if let Some(text) = OpenText::of(source).filter(|_| class == self.class_of(source)) {
            return Some(Ok(text.value()));
        }
        if class != ClassId::LIST {
            return None;
        }
        if let Some(list) = self.open_list(source) {
            return Some(Ok(self.new_open_list(OpenList::clone(&list))));
        }
        self.is_long(source).then(|| self.call_model("_open", "listed", std::slice::from_ref(source)))
    }

    fn get_open_item(&mut self, object: &Value, key: &Value) -> Flow<Value> {
        if !self.is_open(object) || !key.is_integer() {
            return self.get_item(object, key);
        }
        let kind = if self.class_of(object) == ClassId::LIST { "list " } else { "string " };
        let place = self.place_in(object, key, kind)?;
        Ok(self.open_item(object, place).expect("it is open").1)
    }

    fn set_open_item(&mut self, object: &Value, key: &Value, item: &Value) -> Flow<Value> {
        let (Value::Object(list), Some(open), true) = (object, self.open_list(object), key.is_integer()) else {
            return self.set_item(object, key, Some(item)).map(|()| Value::None);
        };
        let place = self.place_in(object, key, "list assignment ")?;
        let total = self.total_without(&open, place).zip(self.weight(item)).map(|(rest, it)| self.terms.add(rest, it));
        let items = self.store_in_column(&open.items, place, item);
        self.set_payload(list, Payload::Open(Rc::new(OpenList { length: open.length, items, total })));
        Ok(Value::None)
    }

    pub(super) fn total_without(&mut self, list: &OpenList, place: TermId) -> Option<TermId> {
        let (total, item) = (list.total?, self.column_item(&list.items, place)?);
        self.weight(&item).map(|weight| self.terms.sub(total, weight))
    }

    fn slice_open(&mut self, object: &Value, parts: [&Value; 3]) -> Flow<Value> {
        let is_plain = |part: &&Value| part.is_integer() || matches!(part, Value::None);
        let step = if let Value::Int(step) = parts[2] { *step } else { i64::from(matches!(parts[2], Value::None)) };
        let Some(length) = self.open_length(object).filter(|_| parts.iter().all(is_plain) && step != 0) else {
            return self.get_slice(object, &parts.map(Value::clone));
        };
        // These are the rules of `slice.indices`.
        let (zero, shift) = (self.terms.int(0), i64::from(step < 0));
        let (low, high) = (self.terms.int(-shift), self.terms.offset(length, &(-shift).into()));
        let defaults = if step < 0 { [high, low] } else { [low, high] };
        let [start, stop] = [0, 1].map(|side| {
            if !parts[side].is_integer() {
                return defaults[side];
            }
            let index = self.int_term(parts[side]);
            let (is_negative, wrapped) = (self.terms.is_negative(index), self.terms.add(index, length));
            let (is_negative, from_end) = (self.settle(is_negative), self.terms.max(wrapped, low));
            let from_start = self.terms.min(index, high);
            self.terms.ite(is_negative, from_end, from_start)
        });
        let distance = if step < 0 { self.terms.sub(start, stop) } else { self.terms.sub(stop, start) };
        let stride = step.saturating_abs();
        let (padded, stride) = (self.terms.offset(distance, &(stride - 1).into()), self.terms.int(stride));
        let count = self.terms.floor_div(padded, stride);
        let count = self.terms.max(count, zero);
        if let Some(text) = OpenText::of(object) {
            let points = self.add_array(Array::Window(text.points, start, step));
            return Ok(OpenText { length: count, points, ..text }.value());
        }
        let list = self.open_list(object).expect("it is open");
        let is_whole = step.abs() == 1 && !parts[0].is_integer() && !parts[1].is_integer();
        let items = self.column_window(&list.items, start, step);
        Ok(self.new_open_list(OpenList { length: count, items, total: list.total.filter(|_| is_whole) }))
    }

    fn add_open(&mut self, in_place: bool, left: &Value, right: &Value) -> Flow<Value> {
        let (class, other) = (self.class_of(left), self.class_of(right));
        if class != other || !(self.is_open(left) || self.is_open(right)) {
            return self.binary(BinaryOp::Add, in_place, left, right);
        }
        let Value::Object(list) = left else { return Ok(self.join_open_texts(&[left.clone(), right.clone()]).value()) };
        let joined = self.join_open_lists(left, right).expect("both are lists");
        if !in_place {
            return Ok(self.new_open_list(joined));
        }
        self.set_payload(list, Payload::Open(Rc::new(joined)));
        Ok(left.clone())
    }

    pub(super) fn join_open_lists(&mut self, first: &Value, second: &Value) -> Option<OpenList> {
        let (first, second) = (self.as_open_list(first)?, self.as_open_list(second)?);
        let join = |m: &mut Self, a, b| m.add_array(Array::Joined(a, first.length, b));
        Some(OpenList {
            length: self.terms.add(first.length, second.length),
            items: self.zip_columns(&first.items, &second.items, &join),
            total: first.total.zip(second.total).map(|(a, b)| self.terms.add(a, b)),
        })
    }

    /// `[item] * count` or `"c" * count`, where the input can make the count large.
    fn repeat_openly(&mut self, sequence: &Value, count: &Value) -> Option<Flow<Value>> {
        let &Value::SymInt(times) = count else { return None };
        if !matches!(self.class_of(sequence), ClassId::LIST | ClassId::STR | ClassId::BYTES)
            || !matches!(self.plain_length(sequence), Some(Value::Int(1)))
            || self.bounds(times).high_i64() <= MOST_REPEATS
        {
            return None;
        }
        Some(self.check_index_size(count, "OverflowError").map(|()| {
            let text = "there is memory for a sequence that is repeated any number of times".to_owned();
            self.record(PropertyKind::Note { topic: Topic::Assumption, text });
            let (times, zero) = (self.simplify(times), self.terms.int(0));
            let length = if self.bounds(times).is_non_negative() { times } else { self.terms.max(times, zero) };
            let Some(one) = self.sequence(sequence) else {
                return OpenText { length, ..self.as_open_text(sequence) }.value();
            };
            let one = self.open_items(&Seq::of(one.items[..1].to_vec()));
            let total = one.total.filter(|&it| self.terms.is_constant(it)).map(|it| self.terms.mul(length, it));
            self.new_open_list(OpenList { length, total, ..one })
        }))
    }

    fn compare_open(&mut self, op: CompareOp, left: &Value, right: &Value) -> Flow<Value> {
        let (open, other) = if self.is_open(left) { (left, right) } else { (right, left) };
        let Some(length) = self.open_length(open) else { return self.compare(op, left, right) };
        let equal = if self.class_of(open) != self.class_of(other) {
            if !other.is_number() && !matches!(other, Value::None) {
                return self.compare(op, left, right);
            }
            TermId::FALSE
        } else if open.is_identical(other) {
            TermId::TRUE
        } else if let Some(text) = OpenText::of(open) {
            self.texts_equal(text, other)
        } else if matches!(self.plain_length(other), Some(Value::Int(0))) {
            self.terms.is_zero(length)
        } else {
            let equal = self.call_model("_open", "are_equal", &[left.clone(), right.clone()])?;
            self.truth(&equal)?
        };
        Ok(self.bool_value(if op == CompareOp::Eq { equal } else { self.terms.not(equal) }))
    }

    fn texts_equal(&mut self, text: OpenText, other: &Value) -> TermId {
        if matches!(other, Value::Lazy(_)) {
            let length = self.as_open_text(other).length;
            let (is_as_long, is_empty) = (self.terms.eq(text.length, length), self.terms.is_zero(length));
            let may_agree = self.terms.var_bool();
            let agrees = self.terms.or(is_empty, may_agree);
            return self.terms.and(is_as_long, agrees);
        }
        let other = self.sym_text(other);
        let mut conditions = vec![self.terms.eq(text.length, other.length)];
        for (index, &point) in other.points.iter().enumerate() {
            let index = self.terms.int(index as i64);
            let (is_inside, own) = (self.terms.lt(index, other.length), self.array_item(text.points, index));
            let agrees = self.terms.eq(own, point);
            conditions.push(self.terms.implies(is_inside, agrees));
        }
        self.terms.all(&conditions)
    }

    fn open_contains(&mut self, container: &Value, item: &Value) -> Flow<TermId> {
        let is_text = self.text_kind(container).is_some() && self.class_of(container) == self.class_of(item);
        let is_character = is_text && item.is_str() && matches!(self.plain_length(item), Some(Value::Int(1)));
        let is_scanned = match self.class_of(container) {
            ClassId::LIST | ClassId::TUPLE => true,
            _ => is_character && self.is_open(container),
        };
        if is_scanned {
            let found = self.call_model("_open", "occurs_in", &[item.clone(), container.clone()])?;
            return self.truth(&found);
        }
        if !is_text {
            return self.contains(container, item);
        }
        let (whole, part) = (self.as_open_text(container).length, self.as_open_text(item).length);
        let (fits, is_empty, may_occur) = (self.terms.le(part, whole), self.terms.is_zero(part), self.terms.var_bool());
        let occurs = self.terms.and(fits, may_occur);
        Ok(self.terms.or(is_empty, occurs))
    }

    pub(super) fn any_length(&mut self) -> TermId {
        self.terms.var_int(Interval::new(0, super::LONGEST))
    }
}
