//! `str` and `bytes`: the operators that the engine applies itself, and the primitives of `_prim.text`.
//!
//! Each operation has a plain case for concrete text, and an encoding as terms that never forks.

mod case;
mod character_names;
mod codes;
mod cutting;
mod floats;
mod formatting;
mod integers;
mod json;
mod memory;
mod normal_forms;
mod operators;
mod regex;
mod replace;
mod search;
mod shortcuts;
mod spec;
mod substrings;
mod sym;
mod unicode;

pub use self::json::SHORTCUTS as JSON_SHORTCUTS;
pub use self::memory::Memory;
pub use self::operators::{compare, concat, extend, item, repeat, slice, slice_concrete};
pub use self::regex::{Patterns, SHORTCUTS as REGEX_SHORTCUTS};
pub use self::search::contains;
pub use self::shortcuts::SHORTCUTS;
use crate::Machine;
use crate::flow::Flow;
use crate::natives::Native;
use crate::value::{Text, Value};

pub const NATIVES: &[Native] = &[
    Native::split("code_of", 1, codes::code_of),
    Native::split("char_of", 1, codes::char_of),
    Native::split("codes_of", 1, codes::codes_of),
    Native::split("make_bytes", 1, codes::make_bytes),
    Native::split("as_str", 1, codes::as_str),
    Native::split("as_bytes", 1, codes::as_bytes),
    Native::split("encode_utf8", 1, codes::encode_utf8),
    Native::split("decode_utf8", 1, codes::decode_utf8),
    Native::split("find_in", 5, search::find_in),
    Native::split("count_in", 4, search::count_in),
    Native::split("has_affix", 5, search::has_affix),
    Native::split("strip_ends", 4, cutting::strip_ends),
    Native::split("split_at", 3, cutting::split_at),
    Native::split("split_lines", 2, cutting::split_lines),
    Native::split("replace_in", 4, replace::replace_in),
    Native::split("join_texts", 2, replace::join_texts).optional(1),
    Native::split("join_plain", 2, replace::join_plain),
    Native::split("look_up", 2, unicode::look_up),
    Native::split("all_in", 2, unicode::all_in),
    Native::split("any_in", 2, unicode::any_in),
    Native::split("change_case", 2, case::change_case),
    Native::split("character_name", 1, character_names::character_name),
    Native::split("named_character", 1, character_names::named_character),
    Native::split("normal_form", 2, normal_forms::normal_form),
    Native::split("int_text", 2, integers::int_text),
    Native::split("read_int", 2, integers::read_int),
    Native::split("float_text", 4, floats::float_text),
    Native::split("read_float", 1, floats::read_float),
    Native::split("each_float", 2, floats::each_float),
    Native::split("with_origin", 2, memory::with_origin),
    Native::split("origin_of", 1, memory::origin_of),
    Native::split("read_spec", 1, spec::read_spec),
    Native::split("regex_compile", 2, regex::regex_compile),
    Native::split("regex_run", 6, regex::regex_run),
    Native::split("regex_substitute", 4, regex::regex_substitute),
];

/// The most points in one concrete text.
const LONGEST: usize = 1 << 28;

/// The most values that are tried for an argument that must be concrete.
const MOST_CASES: usize = 64;

#[inline]
fn concrete(text: &Value) -> Option<&[u32]> {
    match text {
        Value::Str(text) | Value::Bytes(text) => Some(&text.points),
        _ => None,
    }
}

/// Concrete text of the same class as `model`.
#[inline]
fn like(model: &Value, points: impl Into<Box<[u32]>>) -> Value {
    if model.is_bytes() { Value::Bytes(Text::new(points)) } else { Value::Str(Text::new(points)) }
}

fn is_named(text: &Value, name: &str) -> bool {
    concrete(text)
        .is_some_and(|points| points.len() == name.len() && points.iter().copied().eq(name.bytes().map(u32::from)))
}

fn is_true(flag: &Value) -> bool {
    matches!(flag, Value::Bool(true))
}

/// Where one of the chosen arguments is symbolic, calls `primitive` again for each value that it can take.
fn concretely(
    m: &mut Machine,
    arguments: &[Value],
    chosen: &[usize],
    primitive: fn(&mut Machine, &[Value]) -> Flow<Value>,
) -> Option<Flow<Value>> {
    let &index = chosen.iter().find(|&&index| !arguments[index].is_concrete())?;
    Some(m.concretize(&arguments[index], MOST_CASES, |m, known| {
        let mut arguments = arguments.to_vec();
        arguments[index] = known.clone();
        primitive(m, &arguments)
    }))
}
