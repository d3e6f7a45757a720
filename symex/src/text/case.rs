//! Changes the case of a text. A character may become up to three, and a capital sigma depends on its neighbours.

use irep::TermId;

use super::codes::LAST_CODE_POINT;
use super::sym::{Sym, confine, size};
use super::unicode::{self, Ranges, Table, between, is_char};
use super::{concrete, is_named, like};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Lower,
    Upper,
    Casefold,
    Title,
    Capitalize,
    Swapcase,
}

const METHODS: [(&str, Method); 6] = [
    ("lower", Method::Lower),
    ("upper", Method::Upper),
    ("casefold", Method::Casefold),
    ("title", Method::Title),
    ("capitalize", Method::Capitalize),
    ("swapcase", Method::Swapcase),
];

/// The distance to the first point of a character's mapping, then its second and third points.
type Map = [&'static Table; 3];

static LOWER: Map = [&unicode::TO_LOWER, &unicode::TO_LOWER_2, &unicode::TO_LOWER_3];
static UPPER: Map = [&unicode::TO_UPPER, &unicode::TO_UPPER_2, &unicode::TO_UPPER_3];
static TITLE: Map = [&unicode::TO_TITLE, &unicode::TO_TITLE_2, &unicode::TO_TITLE_3];
static CASEFOLD: Map = [&unicode::TO_CASEFOLD, &unicode::TO_CASEFOLD_2, &unicode::TO_CASEFOLD_3];

pub fn change_case(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match METHODS.iter().find(|(name, _)| is_named(&arguments[1], name)) {
        Some(&(_, method)) => Ok(apply(m, &arguments[0], method)),
        None => m.misused("change_case", &arguments[1]),
    }
}

pub fn apply(m: &mut Machine, value: &Value, method: Method) -> Value {
    if let Some(points) = concrete(value).filter(|points| value.is_bytes() || points.iter().all(|&point| point < 128)) {
        return like(value, apply_to_ascii(points, method));
    }
    // Terms fold, so concrete text beyond ASCII comes out of this concrete.
    let mut text = Sym::of(m, value);
    if !value.is_bytes() && is_always_ascii(m, &text) {
        text.points = text.points.iter().map(|&point| confine(m, point, 0, 127)).collect();
    }
    let casing = Casing::new(m, &text, value.is_bytes(), method);
    let pieces: Vec<_> = (0..text.capacity()).map(|position| casing.piece(m, position, method)).collect();
    Sym::chain_first(m, &pieces, text.end(), usize::MAX).into_value(m, value.is_bytes())
}

/// The full maps are large and can lengthen a text, so it is worth asking the solver whether they are needed.
fn is_always_ascii(m: &mut Machine, text: &Sym) -> bool {
    let beyond = text.marks(m, &unicode::ASCII, false);
    let beyond = m.terms.any(&beyond);
    beyond != TermId::TRUE && !m.may(beyond)
}

fn apply_to_ascii(points: &[u32], method: Method) -> Vec<u32> {
    let change = |(position, &point): (usize, &u32)| {
        let byte = point as u8;
        let to_upper = match method {
            Method::Lower | Method::Casefold => false,
            Method::Upper => true,
            Method::Title => position == 0 || !(points[position - 1] as u8).is_ascii_alphabetic(),
            Method::Capitalize => position == 0,
            Method::Swapcase => byte.is_ascii_lowercase(),
        };
        u32::from(if to_upper { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() })
    };
    points.iter().enumerate().map(change).collect()
}

struct Casing<'a> {
    text: &'a Sym,
    is_bytes: bool,
    /// For each position, where it holds a capital sigma that ends a word. Empty when none can.
    final_sigmas: Vec<TermId>,
}

impl<'a> Casing<'a> {
    fn new(m: &mut Machine, text: &'a Sym, is_bytes: bool, method: Method) -> Self {
        let lowers = !is_bytes && !matches!(method, Method::Upper | Method::Casefold);
        Self { text, is_bytes, final_sigmas: if lowers { final_sigmas(m, text) } else { Vec::new() } }
    }

    fn piece(&self, m: &mut Machine, position: usize, method: Method) -> Sym {
        let point = self.text.points[position];
        match method {
            Method::Upper => self.mapped(m, point, &UPPER, false),
            Method::Casefold => self.mapped(m, point, &CASEFOLD, true),
            Method::Title | Method::Capitalize if position == 0 => self.mapped(m, point, &TITLE, false),
            Method::Lower | Method::Capitalize => self.lowered(m, position),
            Method::Title => {
                let in_word =
                    self.class(&unicode::CASED, &unicode::ASCII_ALPHA).member(m, self.text.points[position - 1]);
                let (lowered, titled) = (self.lowered(m, position), self.mapped(m, point, &TITLE, false));
                Sym::choose(m, in_word, &lowered, &titled)
            }
            Method::Swapcase => {
                let is_upper = self.class(&unicode::UPPER, &unicode::ASCII_UPPER).member(m, point);
                let is_lower = self.class(&unicode::LOWER, &unicode::ASCII_LOWER).member(m, point);
                let (lowered, raised) = (self.lowered(m, position), self.mapped(m, point, &UPPER, false));
                let same = Sym::fixed(m, vec![point]);
                let unless_upper = Sym::choose(m, is_lower, &raised, &same);
                Sym::choose(m, is_upper, &lowered, &unless_upper)
            }
        }
    }

    fn class(&self, of_str: &'static Table, of_bytes: &'static Table) -> &'static Ranges {
        if self.is_bytes { of_bytes } else { of_str }
    }

    fn lowered(&self, m: &mut Machine, position: usize) -> Sym {
        let mut piece = self.mapped(m, self.text.points[position], &LOWER, true);
        if let Some(&is_final) = self.final_sigmas.get(position) {
            let final_form = size(m, 'ς' as usize);
            piece.points[0] = m.terms.ite(is_final, final_form, piece.points[0]);
        }
        piece
    }

    fn mapped(&self, m: &mut Machine, point: TermId, map: &Map, lowers: bool) -> Sym {
        if self.is_bytes {
            let (first, distance) = if lowers { (b'A', 32) } else { (b'a', -32) };
            let (changes, distance) = (between(m, point, first.into(), u32::from(first) + 25), m.terms.int(distance));
            let moved = m.terms.add(point, distance);
            let point = m.terms.ite(changes, moved, point);
            let point = confine(m, point, 0, 255);
            return Sym::fixed(m, vec![point]);
        }
        let distance = map[0].lookup(m, point);
        let first = m.terms.add(point, distance);
        let first = confine(m, first, 0, LAST_CODE_POINT as usize);
        let mut piece = Sym::fixed(m, vec![first]);
        for further in &map[1..] {
            let (exists, mut points) = (further.member(m, point), piece.points.clone());
            // A table of one value needs no lookup where it is known to apply.
            points.push(match further.entries[..] {
                [(_, _, only)] => m.terms.int(only.into()),
                _ => further.lookup(m, point),
            });
            let longer = Sym::fixed(m, points);
            piece = Sym::choose(m, exists, &longer, &piece);
        }
        piece
    }
}

/// A sigma is final after a cased letter and before none, looking past the characters that case ignores.
fn final_sigmas(m: &mut Machine, text: &Sym) -> Vec<TermId> {
    let mut finals: Vec<_> = text.points.iter().map(|&point| is_char(m, point, 'Σ')).collect();
    if finals.len() < 2 || finals.iter().all(|&is_sigma| is_sigma == TermId::FALSE) {
        return Vec::new();
    }
    let (ignored, cased) = (text.marks(m, &unicode::CASE_IGNORABLE, true), text.marks(m, &unicode::CASED, true));
    let (mut follows_cased, mut precedes_cased) = (TermId::FALSE, TermId::FALSE);
    for position in 0..finals.len() {
        finals[position] = m.terms.and(finals[position], follows_cased);
        follows_cased = m.terms.ite(ignored[position], follows_cased, cased[position]);
    }
    for position in (0..finals.len()).rev() {
        let ends_word = m.terms.not(precedes_cased);
        finals[position] = m.terms.and(finals[position], ends_word);
        precedes_cased = m.terms.ite(ignored[position], precedes_cased, cased[position]);
    }
    finals
}
