//! What a register, an attribute or an item can hold.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::mem::{self, ManuallyDrop, MaybeUninit};
use std::rc::Rc;

use irep::TermId;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::code::Linked;
use crate::heap::Ref;
use crate::lazy::Lazy;
use crate::natives::Native;
use crate::objects::ClassId;
use crate::world::Epoch;

/// A Python value. Values are immutable; what changes lives in the heap, behind a [`Ref`].
///
/// Invariant: a symbolic variant never holds only constants, so concrete runs meet concrete variants alone.
#[derive(Clone, Debug, Default)]
// With a tag of one byte, values are copied in odd pieces, on which the processor stalls.
#[repr(u64)]
pub enum Value {
    /// The lack of a value. Programs never see it.
    #[default]
    Unbound,
    None,
    NotImplemented,
    Ellipsis,
    Marker(Marker),
    Bool(bool),
    Int(i64),
    /// The payload of a NaN is its identity.
    Float(f64),
    SymBool(TermId),
    SymInt(TermId),
    /// A float, and an int that is its identity where it is NaN.
    SymFloat(TermId, TermId),
    Class(ClassId),
    Native(&'static Native),
    /// An int that does not fit [`Value::Int`].
    Big(Rc<BigInt>),
    Str(Rc<Text>),
    Bytes(Rc<Text>),
    SymStr(Rc<SymText>),
    SymBytes(Rc<SymText>),
    Tuple(Rc<Seq>),
    Object(Ref),
    Function(Rc<Function>),
    Method(Rc<Method>),
    Union(Rc<Union>),
    Lazy(Rc<Lazy>),
}

/// The sentinels that models share with the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Skip,
    Done,
    Missing,
}

/// The code points of a string, or the bytes of a `bytes`.
pub struct Text {
    pub points: Box<[u32]>,
    /// Zero until first asked for.
    digest: Cell<u64>,
}

/// A string of an identifier. Names are interned, so equal names are the same allocation.
pub type Name = Rc<Text>;

/// Text that depends on the input. Points past the length are arbitrary.
#[derive(Clone, Debug)]
pub struct SymText {
    pub points: Vec<TermId>,
    pub length: TermId,
}

/// The items of a tuple or a list. Items past the length are arbitrary.
#[derive(Clone, Debug, Default)]
pub struct Seq {
    pub items: Vec<Value>,
    /// At most `items.len()` on the paths that can see it. `None` means exactly `items.len()`.
    pub length: Option<TermId>,
}

/// A function object.
#[derive(Debug)]
pub struct Function {
    pub code: Rc<Linked>,
    pub globals: Ref,
    pub defaults: Vec<Value>,
    /// Empty, or one for each keyword-only parameter, unbound where it has no default.
    pub keyword_defaults: Vec<Value>,
    pub annotations: Vec<(Name, Value)>,
    pub captures: Vec<Value>,
    /// Holds the attributes and slots, which few functions have. See [`crate::Machine::function_holder`].
    pub object: RefCell<Option<(Epoch, Ref)>>,
}

/// A bound method.
#[derive(Debug)]
pub struct Method {
    pub function: Value,
    pub receiver: Value,
}

/// Values of unlike kinds under guards.
///
/// Invariant: there are at least two, none is a union, and exactly one guard holds wherever the value is in use.
#[derive(Debug)]
pub struct Union {
    pub alternatives: Vec<(TermId, Value)>,
}

impl Value {
    /// Drops it. Most values are numbers or unbound, and those need no call.
    #[inline(always)]
    pub fn discard(self) {
        if self.owns_nothing() {
            mem::forget(self);
        }
    }

    #[inline(always)]
    fn owns_nothing(&self) -> bool {
        matches!(
            self,
            Self::Unbound
                | Self::None
                | Self::NotImplemented
                | Self::Ellipsis
                | Self::Marker(_)
                | Self::Bool(_)
                | Self::Int(_)
                | Self::Float(_)
                | Self::SymBool(_)
                | Self::SymInt(_)
                | Self::SymFloat(..)
                | Self::Class(_)
                | Self::Native(_)
        )
    }

    /// Stores a value of a fixed kind. It is made last, so that it goes straight from the processor's registers.
    #[inline(always)]
    pub fn overwrite(&mut self, make: impl FnOnce() -> Self) {
        self.let_go();
        mem::forget(mem::replace(self, make()));
    }

    /// Leaves a value that owns nothing in its place.
    #[inline(always)]
    pub fn let_go(&mut self) {
        if !self.owns_nothing() {
            self.release();
        }
    }

    #[inline(never)]
    fn release(&mut self) {
        *self = Self::Unbound;
    }

    /// Stores any value.
    #[inline(always)]
    pub fn assign(&mut self, value: Self) {
        let value = ManuallyDrop::new(value);
        // SAFETY: the original is never used or dropped.
        self.overwrite(|| unsafe { value.twin() });
    }

    /// Adds a clone to a list.
    #[inline(always)]
    pub fn copy_to(&self, values: &mut Vec<Self>) {
        push_in_place(values, || self.copy());
    }

    /// Clones it, with no call for the commonest kinds.
    #[inline(always)]
    pub fn copy(&self) -> Self {
        match self {
            _ if self.owns_nothing() => {}
            Self::Object(object) => mem::forget(object.clone()),
            Self::Str(text) => mem::forget(text.clone()),
            _ => self.count_one_more(),
        }
        // SAFETY: whatever it owns is shared, and has been counted once more.
        unsafe { self.twin() }
    }

    #[inline(never)]
    fn count_one_more(&self) {
        mem::forget(self.clone());
    }

    /// The same bits, read a word at a time. To read both at once, just after each was written, would stall the processor.
    ///
    /// # Safety
    /// The caller must see to it that what the value owns is not let go twice.
    #[inline(always)]
    unsafe fn twin(&self) -> Self {
        let words = std::ptr::from_ref(self).cast::<MaybeUninit<u64>>();
        // SAFETY: `transmute` checks that a value is two words, and its tag aligns it to a word.
        unsafe { mem::transmute([words.read_volatile(), words.add(1).read_volatile()]) }
    }

    pub const SKIP: Self = Self::Marker(Marker::Skip);
    pub const DONE: Self = Self::Marker(Marker::Done);
    pub const MISSING: Self = Self::Marker(Marker::Missing);

    pub fn big(number: BigInt) -> Self {
        match number.to_i64() {
            Some(small) => Self::Int(small),
            None => Self::Big(Rc::new(number)),
        }
    }

    pub fn size(size: usize) -> Self {
        Self::Int(size as i64)
    }

    pub fn str(text: &str) -> Self {
        Self::Str(Text::of(text))
    }

    pub fn tuple(items: Vec<Self>) -> Self {
        Self::Tuple(Rc::new(Seq::of(items)))
    }

    pub fn method(function: Self, receiver: Self) -> Self {
        Self::Method(Rc::new(Method { function, receiver }))
    }

    #[inline]
    pub fn is_unbound(&self) -> bool {
        matches!(self, Self::Unbound)
    }

    pub fn is_bool(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::SymBool(_))
    }

    /// Exactly an int or a bool.
    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int(_) | Self::SymInt(_) | Self::Big(_) | Self::Bool(_) | Self::SymBool(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_) | Self::SymFloat(..))
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || self.is_float()
    }

    pub fn is_str(&self) -> bool {
        matches!(self, Self::Str(_) | Self::SymStr(_))
    }

    pub fn is_bytes(&self) -> bool {
        matches!(self, Self::Bytes(_) | Self::SymBytes(_))
    }

    /// Whether the value is the same on every input. The contents of an object may still vary.
    pub fn is_concrete(&self) -> bool {
        match self {
            Self::SymBool(_) | Self::SymInt(_) | Self::SymFloat(..) | Self::SymStr(_) | Self::SymBytes(_) => false,
            Self::Union(_) | Self::Lazy(_) => false,
            Self::Tuple(seq) => seq.length.is_none() && seq.items.iter().all(Self::is_concrete),
            Self::Method(method) => method.receiver.is_concrete(),
            _ => true,
        }
    }

    /// A cheap test that two values are interchangeable. It may miss some that are.
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unbound, Self::Unbound) | (Self::None, Self::None) => true,
            (Self::NotImplemented, Self::NotImplemented) | (Self::Ellipsis, Self::Ellipsis) => true,
            (Self::Marker(a), Self::Marker(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::SymBool(a), Self::SymBool(b)) | (Self::SymInt(a), Self::SymInt(b)) => a == b,
            (Self::SymFloat(a, i), Self::SymFloat(b, j)) => a == b && i == j,
            (Self::Class(a), Self::Class(b)) => a == b,
            (Self::Native(a), Self::Native(b)) => a.name == b.name,
            (Self::Big(a), Self::Big(b)) => a == b,
            (Self::Str(a), Self::Str(b)) | (Self::Bytes(a), Self::Bytes(b)) => Rc::ptr_eq(a, b) || a.points == b.points,
            (Self::SymStr(a), Self::SymStr(b)) | (Self::SymBytes(a), Self::SymBytes(b)) => Rc::ptr_eq(a, b),
            (Self::Tuple(a), Self::Tuple(b)) => Rc::ptr_eq(a, b),
            (Self::Object(a), Self::Object(b)) => a.is(b),
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            (Self::Method(a), Self::Method(b)) => Rc::ptr_eq(a, b),
            (Self::Union(a), Self::Union(b)) => Rc::ptr_eq(a, b),
            (Self::Lazy(a), Self::Lazy(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Each guarded alternative. A value that is no union is its own only one.
    pub fn alternatives(&self) -> impl Iterator<Item = (TermId, &Self)> {
        let (many, one) = match self {
            Self::Union(union) => (union.alternatives.as_slice(), None),
            _ => (&[][..], Some((TermId::TRUE, self))),
        };
        many.iter().map(|(guard, value)| (*guard, value)).chain(one)
    }

    /// Builds a value from alternatives that already meet the invariant of [`Union`], apart from their number.
    pub fn union(mut alternatives: Vec<(TermId, Self)>) -> Self {
        if alternatives.len() > 1 {
            return Self::Union(Rc::new(Union { alternatives }));
        }
        alternatives.pop().map_or(Self::Unbound, |(_, value)| value)
    }

    /// The value where `test` does not match it.
    pub fn without(&self, test: impl Fn(&Self) -> bool) -> Self {
        Self::union(
            self.alternatives().filter(|(_, value)| !test(value)).map(|(g, value)| (g, value.clone())).collect(),
        )
    }
}

/// Adds an item that is made last. See [`Value::overwrite`].
#[inline(always)]
pub fn push_in_place<T>(items: &mut Vec<T>, make: impl FnOnce() -> T) {
    let length = items.len();
    if length == items.capacity() {
        items.reserve(1);
    }
    items.spare_capacity_mut()[0].write(make());
    // SAFETY: the item past the old length has just been written.
    unsafe { items.set_len(length + 1) };
}

impl Text {
    pub fn new(points: impl Into<Box<[u32]>>) -> Rc<Self> {
        Rc::new(Self { points: points.into(), digest: Cell::new(0) })
    }

    pub fn of(text: &str) -> Rc<Self> {
        Self::new(text.chars().map(u32::from).collect::<Vec<_>>())
    }

    pub fn extend(&mut self, more: &[u32]) {
        let mut points = mem::take(&mut self.points).into_vec();
        points.reserve_exact(more.len());
        points.extend_from_slice(more);
        (self.points, self.digest) = (points.into(), Cell::new(0));
    }

    /// A hash of the points that is never zero.
    #[inline]
    pub fn digest(&self) -> u64 {
        if self.digest.get() == 0 {
            self.digest.set(digest_of(self.points.iter().copied()));
        }
        self.digest.get()
    }
}

/// See [`Text::digest`].
#[inline]
pub fn digest_of(points: impl Iterator<Item = u32>) -> u64 {
    points.fold(0x9e37, |digest, point| mix(digest, u64::from(point))) | 1
}

/// Folds one word into a digest.
#[inline]
pub fn mix(digest: u64, word: u64) -> u64 {
    let wide = u128::from(digest ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (wide >> 64) as u64 ^ wide as u64
}

/// Lone surrogates are written as escapes.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points.iter().try_for_each(|&point| match char::from_u32(point) {
            Some(character) => fmt::Write::write_char(out, character),
            None => write!(out, "\\u{point:04x}"),
        })
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.to_string())
    }
}

impl Seq {
    pub fn of(items: Vec<Value>) -> Self {
        Self { items, length: None }
    }
}
