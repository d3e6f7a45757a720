//! Tells a fuzzer what a concrete run did: where it went, how close its comparisons came, and what they wanted.
//!
//! Loading a model is left out, since only the first run that needs one loads it.

use goto::{Instruction, Operand};

use super::place::Place;
use crate::Machine;
use crate::code::Origin;
use crate::inputs::Source;
use crate::objects::ClassId;
use crate::value::{Value, mix};

const MOST_HINTS: usize = 3000;
/// How many members of a container one test of it shows.
const MEMBERS: usize = 6;
/// A longer text is a message, and no input.
const LONGEST_TOKEN: usize = 40;

/// What a run saw, and what would have sent it another way.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    Ints(i128, i128),
    Floats(f64, f64),
    Texts(Vec<u32>, Vec<u32>),
    /// A text that the code knows.
    Token(Vec<u32>),
}

/// Serves one run after another.
#[derive(Default)]
pub struct Feedback {
    /// How often each instruction was reached by a jump, and how often past a test that did not jump.
    counts: Vec<u8>,
    reached: Vec<u32>,
    /// The instruction that would come next with no jump, and whether the last one was a test.
    expected: (u32, bool),
    /// An instruction, and how near its operands came.
    distances: Vec<(u32, u8)>,
    /// The instructions that have been carried out.
    pub work: u64,
    /// Collected only when this is set.
    pub hints: Option<Vec<Hint>>,
    pub(crate) chance: u64,
}

impl Feedback {
    /// `seed` picks the members of containers and the matches of patterns that the hints show.
    pub fn start(&mut self, wants_hints: bool, seed: u64) {
        self.reached.drain(..).for_each(|edge| self.counts[edge as usize] = 0);
        self.distances.clear();
        (self.work, self.hints, self.chance, self.expected) = (0, wants_hints.then(Vec::new), seed, (0, false));
    }

    /// Numbers for what the run did. Two runs from one image give equal numbers for equal things.
    pub fn features(&self) -> impl Iterator<Item = u64> {
        let edge = |&edge: &u32| u64::from(edge) << 8 | u64::from(self.counts[edge as usize].ilog2());
        let distance = |&(site, distance): &(u32, u8)| 1 << 63 | u64::from(site) << 8 | u64::from(distance);
        self.reached.iter().map(edge).chain(self.distances.iter().map(distance))
    }

    /// Whether a feature is about where the run went.
    pub fn is_edge(feature: u64) -> bool {
        feature >> 63 == 0
    }

    #[inline]
    fn arrive(&mut self, site: u32, is_test: bool, is_counted: bool) {
        self.work += 1;
        let (expected, was_test) = std::mem::replace(&mut self.expected, (site + 1, is_test));
        if site != expected || was_test {
            let edge = site as usize * 2 + usize::from(site == expected);
            if edge >= self.counts.len() {
                self.counts.resize(edge * 2 + 2, 0);
            }
            match &mut self.counts[edge] {
                count @ 0 => {
                    *count = 1;
                    self.reached.push(edge as u32);
                }
                count => *count = count.saturating_add(u8::from(is_counted)),
            }
        }
    }

    pub(crate) fn hint(&mut self, hint: Hint) {
        if let Some(hints) = self.hints.as_mut().filter(|hints| hints.len() < MOST_HINTS) {
            hints.push(hint);
        }
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.chance = mix(self.chance, 1).wrapping_add(self.work);
        (self.chance % count.max(1) as u64) as usize
    }

    fn measure(&mut self, site: u32, left: &Value, right: &Value) {
        let distance = match (left, right) {
            (Value::Int(a), Value::Int(b)) => match a.abs_diff(*b) {
                near @ 0..8 => near as u8,
                far => 8 + far.ilog2() as u8 / 4,
            },
            (Value::Str(a), Value::Str(b)) | (Value::Bytes(a), Value::Bytes(b)) => {
                a.points.iter().zip(&b.points).take(16).take_while(|(a, b)| a == b).count() as u8
            }
            _ => return,
        };
        if self.distances.len() < MOST_HINTS {
            self.distances.push((site, distance));
        }
    }

    fn compare(&mut self, left: &Value, right: &Value) {
        match (left, right) {
            (Value::Str(a), Value::Str(b)) | (Value::Bytes(a), Value::Bytes(b)) => {
                if a.points.len().max(b.points.len()) <= LONGEST_TOKEN * 4 {
                    self.hint(Hint::Texts(a.points.to_vec(), b.points.to_vec()));
                }
            }
            (Value::Tuple(a), Value::Tuple(b)) => {
                a.items.iter().zip(&b.items).take(MEMBERS).for_each(|(a, b)| self.compare(a, b));
            }
            _ => match (whole(left).zip(whole(right)), real(left).zip(real(right))) {
                (Some((a, b)), _) => self.hint(Hint::Ints(a, b)),
                (None, Some((a, b))) => self.hint(Hint::Floats(a, b)),
                (None, None) => {}
            },
        }
    }
}

fn whole(value: &Value) -> Option<i128> {
    match value {
        Value::Int(number) => Some((*number).into()),
        Value::Big(number) => i128::try_from(&**number).ok(),
        _ => None,
    }
}

fn real(value: &Value) -> Option<f64> {
    if let Value::Float(number) = value { Some(*number) } else { whole(value).map(|number| number as f64) }
}

impl Machine<'_> {
    /// The feedback of a fuzzed run, unless a model is loading.
    #[inline]
    pub(crate) fn feedback(&mut self) -> Option<&mut Feedback> {
        match &mut self.inputs.source {
            Source::Supplied(_, feedback) if self.calls.loading == 0 => Some(feedback),
            _ => None,
        }
    }

    /// Looks at an instruction that is about to run.
    #[inline]
    pub(super) fn give_feedback(&mut self, place: &Place, label: u32) {
        let instruction = &place.body.function().instructions[label as usize];
        self.note_arrival(place, label, instruction);
        // The private models are the harness and the builtins, whose comparisons are about other things than the input.
        let is_heard = || place.body.origin != Origin::Model || !place.body.source.file.starts_with("<_");
        if self.feedback().is_some_and(|feedback| feedback.hints.is_some()) && is_heard() {
            self.collect_hints(place, label, instruction);
        }
    }

    /// The same, with no hints.
    #[inline(always)]
    pub(super) fn note_arrival(&mut self, place: &Place, label: u32, instruction: &Instruction) {
        let Some(feedback) = self.feedback() else { return };
        let (site, is_program) = (place.body.first_site + label, place.body.origin != Origin::Model);
        feedback.arrive(site, matches!(instruction, Instruction::Branch { .. } | Instruction::Next { .. }), is_program);
        match *instruction {
            Instruction::Compare { left, right, .. } if is_program => {
                feedback.measure(site, place.get(left), place.get(right))
            }
            Instruction::Contains { item, container, .. } if is_program => {
                if let Value::Tuple(members) = place.get(container) {
                    members.items.iter().take(1).for_each(|member| feedback.measure(site, place.get(item), member));
                }
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn collect_hints(&mut self, place: &Place, label: u32, instruction: &Instruction) {
        let mut pairs: Vec<(Value, Value)> = Vec::new();
        let mut look_up = |m: &mut Self, key: Operand, container: &Value| {
            pairs.extend(m.some_members(container).into_iter().map(|member| (place.get(key).clone(), member)));
        };
        match *instruction {
            Instruction::Compare { left, right, .. } => pairs.push((place.get(left).clone(), place.get(right).clone())),
            Instruction::Contains { item, container, .. } => {
                look_up(self, item, place.get(container));
                pairs.push((Value::str(""), place.get(item).clone()));
            }
            Instruction::GetItem { object, key, .. } if matches!(place.get(object), Value::Object(it) if it.class() == ClassId::DICT) =>
            {
                look_up(self, key, place.get(object));
            }
            Instruction::Call { callee, ref arguments, .. } => match (place.get(callee), arguments.first()) {
                (Value::Method(method), Some(&first)) if method.receiver.is_str() || method.receiver.is_bytes() => {
                    let parts =
                        self.sequence(place.get(first)).map_or(vec![place.get(first).clone()], |it| it.items.clone());
                    let nothing = if method.receiver.is_str() {
                        Value::str("")
                    } else {
                        Value::Bytes(crate::value::Text::new([]))
                    };
                    pairs.extend(parts.into_iter().take(MEMBERS).map(|part| (nothing.clone(), part)));
                }
                (Value::Method(method), Some(&first)) => look_up(self, first, &method.receiver),
                _ => {}
            },
            _ => {}
        }
        let Some(feedback) = self.feedback() else { return };
        pairs.iter().for_each(|(seen, wanted)| feedback.compare(seen, wanted));
        if label == 0 && place.body.origin != Origin::Model {
            for constant in &place.body.constants {
                match constant {
                    Value::Str(text) | Value::Bytes(text) if text.points.len() <= LONGEST_TOKEN => {
                        feedback.hint(Hint::Token(text.points.to_vec()));
                    }
                    number => feedback.compare(number, number),
                }
            }
        }
    }

    /// All the members of a small builtin container, or a few of a large one.
    fn some_members(&mut self, container: &Value) -> Vec<Value> {
        let (count, member): (usize, Box<dyn Fn(usize) -> Option<Value>>) = match (container, self.sequence(container))
        {
            (_, Some(seq)) => (seq.items.len(), Box::new(move |at| Some(seq.items[at].clone()))),
            (Value::Str(text), _) => {
                (text.points.len(), Box::new(|at| Some(Value::Str(crate::value::Text::new([text.points[at]])))))
            }
            (Value::Object(object), _) if self.class(object.class()).layout.is_table() => {
                let table = self.read_table(object, Clone::clone);
                (table.positions(), Box::new(move |at| table.get(at).map(|entry| entry.key.clone())))
            }
            _ => return Vec::new(),
        };
        let Some(feedback) = self.feedback() else { return Vec::new() };
        (0..count.min(MEMBERS))
            .filter_map(|at| member(if count <= MEMBERS { at } else { feedback.below(count) }))
            .collect()
    }
}
