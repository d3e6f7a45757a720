//! Tuples and lists: a vector of items with a length that may be a term.

use std::ops::RangeInclusive;
use std::rc::Rc;

use goto::CompareOp;
use irep::{Interval, Reason, TermId};

use crate::flow::Flow;
use crate::heap::{Payload, Ref};
use crate::objects::ClassId;
use crate::queries::SIZE_LIMIT;
use crate::scalars::constant;
use crate::value::{Seq, Value};
use crate::{Machine, numeric, text};

impl Machine<'_> {
    /// A sequence whose length, on the paths that can see it, is within its items.
    pub fn new_sequence(&mut self, mut items: Vec<Value>, length: TermId) -> Seq {
        items.truncate(self.terms.interval(length).high_i64().max(0) as usize);
        let is_fixed = items.is_empty() || self.terms.as_i64(length).is_some();
        Seq { items, length: (!is_fixed).then_some(length) }
    }

    /// The items of an exact tuple or list, with no more of them than the current path allows.
    #[inline]
    pub fn sequence(&mut self, value: &Value) -> Option<Rc<Seq>> {
        let seq = match value {
            Value::Tuple(seq) => seq.clone(),
            Value::Object(list) if list.class() == ClassId::LIST => self.list_items(list),
            _ => return None,
        };
        Some(if seq.length.is_some() { self.tighten(seq) } else { seq })
    }

    fn list_items(&self, list: &Ref) -> Rc<Seq> {
        self.read(list, |list| match &list.payload {
            Payload::List(seq) => seq.clone(),
            Payload::Open(_) => {
                self.refuse_open_later(self.state.guard());
                Rc::default()
            }
            _ => Rc::default(),
        })
    }

    fn tighten(&mut self, seq: Rc<Seq>) -> Rc<Seq> {
        let Some(length) = seq.length else { return seq };
        let (simple, lengths) = (self.simplify(length), self.length_range(&seq));
        if simple == length && *lengths.end() == seq.items.len() && lengths.start() != lengths.end() {
            return seq;
        }
        let length = if lengths.start() == lengths.end() { self.terms.int(*lengths.end() as i64) } else { simple };
        Rc::new(self.new_sequence(seq.items[..*lengths.end()].to_vec(), length))
    }

    pub fn length_term(&mut self, seq: &Seq) -> TermId {
        seq.length.unwrap_or_else(|| self.terms.int(seq.items.len() as i64))
    }

    /// The lengths that the current path allows. There is always one.
    pub fn length_range(&mut self, seq: &Seq) -> RangeInclusive<usize> {
        match seq.length {
            Some(length) => self.range_within(length, seq.items.len()),
            None => seq.items.len()..=seq.items.len(),
        }
    }

    /// The values from 0 to `most` that a term can have on the current path. There is always one.
    fn range_within(&mut self, term: TermId, most: usize) -> RangeInclusive<usize> {
        let bounds = self.extent(term);
        let high = bounds.high_i64().clamp(0, most as i64);
        bounds.low_i64().clamp(0, high) as usize..=high as usize
    }

    /// Where a position is below the length.
    pub fn is_inside(&mut self, seq: &Seq, position: usize) -> TermId {
        match seq.length {
            Some(length) if position < seq.items.len() => {
                let position = self.terms.int(position as i64);
                self.terms.lt(position, length)
            }
            _ => constant(position < seq.items.len()),
        }
    }

    fn is_at(&mut self, term: TermId, position: usize) -> TermId {
        let position = self.terms.int(position as i64);
        let is_at = self.terms.eq(term, position);
        self.settle(is_at)
    }

    /// The item at a position. Where that is outside the sequence, it is arbitrary.
    pub fn item_at(&mut self, seq: &Seq, position: TermId) -> Value {
        let Some(last) = seq.items.len().checked_sub(1) else { return Value::None };
        let positions = self.range_within(position, last);
        let mut cases = Vec::new();
        for index in *positions.start()..*positions.end() {
            cases.extend(
                Some((self.is_at(position, index), seq.items[index].clone())).filter(|case| case.0 != TermId::FALSE),
            );
        }
        let item = self.select(&cases, &seq.items[*positions.end()]);
        self.resolve(item)
    }

    /// Where an exact sequence of any class has an item at a position that is not negative, and that item.
    pub(crate) fn item_if_inside(&mut self, source: &Value, position: TermId) -> (TermId, Value) {
        if let Some(found) = self.induction.is_some().then(|| self.open_item(source, position)).flatten() {
            return found;
        }
        let (length, capacity) = match self.sequence(source) {
            Some(seq) => (self.length_term(&seq), seq.items.len()),
            None => {
                let text = self.sym_text(source);
                (text.length, text.points.len())
            }
        };
        let capacity = self.terms.int(capacity as i64);
        let fits = self.terms.lt(position, capacity);
        if self.decide(fits) == Some(false) {
            return (TermId::FALSE, Value::None);
        }
        let item = match self.sequence(source) {
            Some(seq) => self.item_at(&seq, position),
            None => {
                let last = self.terms.as_i64(capacity).unwrap_or(1) - 1;
                let position = self.terms.clamp(position, &Interval::new(0, last.max(0)));
                text::item(self, source, &self.int_value(position))
            }
        };
        (self.terms.lt(position, length), item)
    }

    /// Adds an item where a condition holds. The result does not depend on the current path.
    pub fn push_where(&mut self, seq: &mut Seq, condition: TermId, item: Value) {
        match (condition, seq.length) {
            (TermId::FALSE, _) => {}
            (TermId::TRUE, None) => seq.items.push(item),
            _ => {
                let length = self.length_term(seq);
                let least = self.terms.interval(length).low_i64().max(0) as usize;
                self.push_from(seq, least, item);
                let added = self.terms.bool_to_int(condition);
                seq.length = Some(self.terms.add(length, added));
            }
        }
    }

    /// Puts an item at the length, which is at least `least`, and leaves the length as it is.
    fn push_from(&mut self, seq: &mut Seq, least: usize, item: Value) {
        for index in least..seq.items.len() {
            let is_kept = self.is_inside(seq, index);
            seq.items[index] = self.choose(is_kept, &seq.items[index], &item);
        }
        seq.items.push(item);
    }

    #[inline]
    pub fn list_append(&mut self, list: &Ref, item: Value) -> Flow<()> {
        let left_over = self.write(list, |contents| match &mut contents.payload {
            Payload::List(seq) if seq.length.is_none() && seq.items.len() < SIZE_LIMIT => {
                Rc::make_mut(seq).items.push(item);
                None
            }
            _ => Some(item),
        });
        let left_over = left_over.filter(|item| !self.append_if_open(list, item));
        left_over.map_or(Ok(()), |item| self.list_extend(list, &Seq::of(vec![item])))
    }

    pub fn list_extend(&mut self, list: &Ref, more: &Seq) -> Flow<()> {
        let is_done = self.write(list, |contents| match &mut contents.payload {
            Payload::List(seq)
                if seq.length.is_none()
                    && more.length.is_none()
                    && seq.items.len() + more.items.len() <= SIZE_LIMIT =>
            {
                Rc::make_mut(seq).items.extend_from_slice(&more.items);
                true
            }
            _ => false,
        });
        if !is_done {
            let seq = self.tighten(self.list_items(list));
            let joined = self.concatenate(&seq, more)?;
            self.list_replace(list, Rc::new(joined));
        }
        Ok(())
    }

    pub fn list_replace(&mut self, list: &Ref, items: Rc<Seq>) {
        self.set_payload(list, Payload::List(items));
    }

    /// Writes an item if the index is concrete and valid, and tells whether it did.
    #[inline]
    pub(crate) fn list_set_quickly(&mut self, list: &Ref, index: &Value, item: &Value) -> bool {
        let Value::Int(index @ 0..) = *index else { return false };
        self.write(list, |contents| match &mut contents.payload {
            Payload::List(seq) if seq.length.is_none() && (index as usize) < seq.items.len() => {
                Rc::make_mut(seq).items[index as usize] = item.clone();
                true
            }
            _ => false,
        })
    }

    /// Writes the item at a position inside the list.
    pub fn list_set(&mut self, list: &Ref, position: TermId, item: &Value) {
        let seq = self.list_items(list);
        let Some(last) = seq.items.len().checked_sub(1) else { return };
        let mut changes = Vec::new();
        for index in self.range_within(position, last) {
            let is_at = self.is_at(position, index);
            changes.push((index, self.choose(is_at, item, &seq.items[index])));
        }
        drop(seq);
        self.write(list, |contents| {
            if let Payload::List(seq) = &mut contents.payload {
                changes.into_iter().for_each(|(index, item)| Rc::make_mut(seq).items[index] = item);
            }
        });
    }

    fn check_size(&mut self, size: usize) -> Flow<()> {
        let most = SIZE_LIMIT.min(self.settings.size_limit);
        if size > most { self.cut(Reason::Limit, &format!("a sequence has more than {most} items")) } else { Ok(()) }
    }

    pub fn concatenate(&mut self, first: &Seq, second: &Seq) -> Flow<Seq> {
        self.check_size(first.items.len() + second.items.len())?;
        if first.length.is_none() && second.length.is_none() {
            return Ok(Seq::of([&first.items[..], &second.items].concat()));
        }
        let (offset, lengths) = (self.length_term(first), self.length_range(first));
        let mut items = first.items[..*lengths.start()].to_vec();
        let more = self.length_term(second);
        let (mut length, capacity) = (self.terms.add(offset, more), lengths.end() + second.items.len());
        for index in items.len()..self.lowest_bound(length, capacity) {
            let position = self.terms.int(index as i64);
            let shifted = self.terms.sub(position, offset);
            let later = (!second.items.is_empty()).then(|| self.item_at(second, shifted));
            let is_inside = self.is_inside(first, index);
            items.push(match (first.items.get(index).filter(|_| index < *lengths.end()), later) {
                (Some(earlier), Some(later)) => self.choose(is_inside, earlier, &later),
                (earlier, later) => earlier.cloned().or(later).expect("the position is within one of the two"),
            });
        }
        if items.len() < capacity {
            length = self.terms.clamp(length, &Interval::new(0, items.len() as i64));
        }
        Ok(self.new_sequence(items, length))
    }

    /// `seq * count`, for exactly an int.
    pub fn repeat(&mut self, seq: &Seq, count: &Value) -> Flow<Seq> {
        let repeated = self.each_length(seq, |m, items| {
            let (times, length) = match *count {
                _ if items.is_empty() => (0, None),
                Value::Int(count) => (count.max(0) as usize, None),
                _ => {
                    let (count, zero, size) = (m.int_term(count), m.terms.int(0), m.terms.int(items.len() as i64));
                    let times = m.upper_bound(count, "a repeated sequence")?;
                    let is_negative = m.terms.lt(count, zero);
                    let is_negative = m.settle(is_negative);
                    let count = m.terms.ite(is_negative, zero, count);
                    (times, Some(m.terms.mul(count, size)))
                }
            };
            m.check_size(items.len().saturating_mul(times))?;
            let items = items.iter().cycle().take(items.len() * times).cloned().collect();
            Ok(Value::Tuple(Rc::new(match length {
                Some(length) => m.new_sequence(items, length),
                None => Seq::of(items),
            })))
        })?;
        let Value::Tuple(repeated) = repeated else { unreachable!("tuples merge into a tuple") };
        Ok(Rc::unwrap_or_clone(repeated))
    }

    /// Runs an action that works on a snapshot of some sequences. CPython would see a change that a comparison made
    /// to one that is a list, so that is unsupported.
    pub(crate) fn on_snapshot<T>(
        &mut self,
        sequences: [&Value; 2],
        action: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let items =
            |m: &Self, value: &Value| if let Value::Object(list) = value { Some(m.list_items(list)) } else { None };
        let before = sequences.map(|value| items(self, value));
        let result = action(self)?;
        let is_changed = |(value, before): (&&Value, &Option<Rc<Seq>>)| {
            items(self, value)
                .zip(before.as_ref())
                .is_some_and(|(now, before)| !Rc::ptr_eq(&now, before) && !before.items.is_empty())
        };
        if sequences.iter().zip(&before).any(is_changed) {
            return self.unsupported("a comparison that changes the list whose items it compares");
        }
        Ok(result)
    }

    pub fn sequence_contains(&mut self, seq: &Seq, item: &Value) -> Flow<TermId> {
        let (mut matches, mut found) = (Vec::new(), TermId::FALSE);
        for (index, candidate) in seq.items.iter().enumerate() {
            let is_inside = self.is_inside(seq, index);
            let matched = match self.plain_same(candidate, item) {
                Some(same) => self.terms.and(is_inside, same),
                None => {
                    // A comparison that calls something must not run once the item has been found.
                    matches.push(found);
                    found = self.terms.any(&std::mem::take(&mut matches));
                    let is_missing = self.terms.not(found);
                    let is_reached = self.terms.and(is_missing, is_inside);
                    self.same_where(is_reached, candidate, item)?
                }
            };
            match matched {
                TermId::TRUE => return Ok(matched),
                TermId::FALSE => {}
                _ => matches.push(matched),
            }
        }
        matches.push(found);
        Ok(self.terms.any(&matches))
    }

    pub(crate) fn compare_lengths(&mut self, op: CompareOp, left: &Seq, right: &Seq) -> TermId {
        let [a, b] = [left, right].map(|seq| seq.length.map_or(Value::size(seq.items.len()), Value::SymInt));
        crate::objects::quick_compare(op, &a, &b).map_or_else(|| numeric::compare(self, op, &a, &b), constant)
    }

    /// Compares item by item up to the first that differ, and then by length.
    pub(crate) fn compare_sequences(&mut self, op: CompareOp, left: &Seq, right: &Seq) -> Flow<Value> {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
        let mut is_tied = if is_equality { self.compare_lengths(CompareOp::Eq, left, right) } else { TermId::TRUE };
        let mut decisions = Vec::new();
        for (index, (a, b)) in left.items.iter().zip(&right.items).enumerate() {
            if is_tied == TermId::FALSE {
                break;
            }
            let inside =
                [self.is_inside(left, index), if is_equality { TermId::TRUE } else { self.is_inside(right, index) }];
            let is_inside = self.terms.and(inside[0], inside[1]);
            let is_reached = self.terms.and(is_tied, is_inside);
            let same = match self.plain_same(a, b) {
                Some(same) => same,
                None => self.same_where(is_reached, a, b)?,
            };
            let different = self.terms.not(same);
            let differs = self.terms.and(is_inside, different);
            if !is_equality && differs != TermId::FALSE {
                let is_decisive = self.terms.and(is_tied, differs);
                let cannot_fail = (a.is_number() && b.is_number()) || (a.is_str() && b.is_str());
                let outcome = if cannot_fail {
                    Some(self.compare(op, a, b)?)
                } else {
                    self.when(is_decisive, |m| m.compare(op, a, b))?
                };
                decisions.extend(outcome.map(|outcome| (differs, outcome)));
            }
            let agrees = self.terms.not(differs);
            is_tied = self.terms.and(is_tied, agrees);
        }
        let by_length = match op {
            CompareOp::Eq => is_tied,
            CompareOp::Ne => self.terms.not(is_tied),
            _ => self.compare_lengths(op, left, right),
        };
        let last = self.bool_value(by_length);
        Ok(decisions.iter().rev().fold(last, |later, (differs, outcome)| self.choose(*differs, outcome, &later)))
    }
}
