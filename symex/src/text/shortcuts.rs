//! Faster ways to run the most common text builtins. Each takes only concrete arguments on which nothing can go wrong.

use super::case::{self, Method};
use super::operators::character;
use super::unicode::{self, Ranges};
use super::{LONGEST, codes, concrete, cutting, floats, formatting, integers, is_named, replace, search};
use crate::Machine;
use crate::flow::Flow;
use crate::heap::Ref;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::queries::SIZE_LIMIT;
use crate::value::{Text, Value};

const STR: bool = false;
const BYTES: bool = true;

/// Wider padding is left to the model, which keeps to the limit on sizes.
const WIDEST_PADDING: usize = 4096;

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut::new("str.find", |m, arguments| find::<STR>(m, arguments, search::find_in, false)),
    Shortcut::new("str.rfind", |m, arguments| find::<STR>(m, arguments, search::find_in, true)),
    Shortcut::new("str.index", |m, arguments| {
        find::<STR>(m, arguments, search::find_in, false).filter(|found| !matches!(found, Value::Int(-1)))
    }),
    Shortcut::new("str.count", |m, arguments| find::<STR>(m, arguments, search::count_in, false)),
    Shortcut::new("str.startswith", |m, arguments| find::<STR>(m, arguments, search::has_affix, false)),
    Shortcut::new("str.endswith", |m, arguments| find::<STR>(m, arguments, search::has_affix, true)),
    Shortcut::new("str.strip", |m, arguments| strip::<STR>(m, arguments, true, true)),
    Shortcut::new("str.lstrip", |m, arguments| strip::<STR>(m, arguments, true, false)),
    Shortcut::new("str.rstrip", |m, arguments| strip::<STR>(m, arguments, false, true)),
    Shortcut::new("str.split", split::<STR>),
    Shortcut::new("str.partition", partition),
    Shortcut::new("str.replace", replace),
    Shortcut::new("str.join", join::<STR>),
    Shortcut::new("str.lower", |m, arguments| change_case(m, arguments, Method::Lower)),
    Shortcut::new("str.upper", |m, arguments| change_case(m, arguments, Method::Upper)),
    Shortcut::new("str.isalpha", |_, arguments| is_all(arguments, &unicode::ALPHA)),
    Shortcut::new("str.isalnum", |_, arguments| is_all(arguments, &unicode::ALNUM)),
    Shortcut::new("str.isdigit", |_, arguments| is_all(arguments, &unicode::DIGIT)),
    Shortcut::new("str.isspace", |_, arguments| is_all(arguments, &unicode::SPACE)),
    Shortcut::new("str.islower", |_, arguments| has_case(arguments, &unicode::LOWER, &unicode::UPPER_OR_TITLE)),
    Shortcut::new("str.isupper", |_, arguments| has_case(arguments, &unicode::UPPER, &unicode::LOWER_OR_TITLE)),
    Shortcut::new("str.title", |m, arguments| change_case(m, arguments, Method::Title)),
    Shortcut::new("str.capitalize", |m, arguments| change_case(m, arguments, Method::Capitalize)),
    Shortcut::new("str.ljust", |_, arguments| justify(arguments, false)),
    Shortcut::new("str.rjust", |_, arguments| justify(arguments, true)),
    Shortcut::new("str.zfill", zero_fill),
    Shortcut::new("str.encode", |m, arguments| utf8::<STR>(m, arguments, codes::encode_utf8)),
    // The methods that `bytes` shares with `bytearray` are plain functions, and so have bare names.
    Shortcut::new("find", |m, arguments| find::<BYTES>(m, arguments, search::find_in, false)),
    Shortcut::new("rfind", |m, arguments| find::<BYTES>(m, arguments, search::find_in, true)),
    Shortcut::new("count", |m, arguments| find::<BYTES>(m, arguments, search::count_in, false)),
    Shortcut::new("startswith", |m, arguments| find::<BYTES>(m, arguments, search::has_affix, false)),
    Shortcut::new("endswith", |m, arguments| find::<BYTES>(m, arguments, search::has_affix, true)),
    Shortcut::new("strip", |m, arguments| strip::<BYTES>(m, arguments, true, true)),
    Shortcut::new("split", split::<BYTES>),
    Shortcut::new("join", join::<BYTES>),
    Shortcut::new("decode", |m, arguments| utf8::<BYTES>(m, arguments, codes::decode_utf8)),
    Shortcut::new("bytes.__new__", new_bytes),
    Shortcut::new("bytearray.__getitem__", get_byte),
    Shortcut::new("bytearray.__setitem__", set_byte),
    Shortcut::new("bytearray.append", append_byte),
    Shortcut::new("int.__new__", new_int),
    Shortcut::new("float.__new__", new_float),
    Shortcut::new("repr", repr),
    Shortcut::new("str.format", formatting::braces),
    Shortcut::new("str.__mod__", formatting::percent),
    Shortcut::new("str.__new__", |_, arguments| match arguments {
        [Value::Class(ClassId::STR), value] => formatting::plain(value),
        _ => None,
    }),
    Shortcut::new("format_field", |_, arguments| match arguments {
        [value, Value::Str(conversion), Value::Str(spec)] if conversion.points.is_empty() => {
            formatting::field(value, &spec.points)
        }
        _ => None,
    }),
    Shortcut::new("ord", |_, arguments| match arguments {
        [Value::Str(text)] if text.points.len() == 1 => Some(Value::Int(text.points[0].into())),
        _ => None,
    }),
    Shortcut::new("chr", |_, arguments| match *arguments {
        [Value::Int(code)] => u32::try_from(code).ok().filter(|&code| code <= codes::LAST_CODE_POINT).map(character),
        _ => None,
    }),
];

/// Whether all the values are concrete `bytes`, or all concrete `str`.
fn are_texts<const IS_BYTES: bool>(values: &[Value]) -> bool {
    values.iter().all(|value| if IS_BYTES { matches!(value, Value::Bytes(_)) } else { matches!(value, Value::Str(_)) })
}

fn find<const IS_BYTES: bool>(
    m: &mut Machine,
    arguments: &[Value],
    primitive: fn(&mut Machine, &[Value]) -> Flow<Value>,
    from_right: bool,
) -> Option<Value> {
    let [text, part, ends @ ..] = arguments else { return None };
    if !are_texts::<IS_BYTES>(&arguments[..2]) || ends.len() > 2 || !ends.iter().all(|end| matches!(end, Value::Int(_)))
    {
        return None;
    }
    let end = |index| ends.get(index).cloned().unwrap_or(Value::None);
    primitive(m, &[text.clone(), part.clone(), end(0), end(1), Value::Bool(from_right)]).ok()
}

fn strip<const IS_BYTES: bool>(m: &mut Machine, arguments: &[Value], left: bool, right: bool) -> Option<Value> {
    if !matches!(arguments.len(), 1 | 2) || !are_texts::<IS_BYTES>(arguments) {
        return None;
    }
    let chars = arguments.get(1).cloned().unwrap_or(Value::None);
    cutting::strip_ends(m, &[arguments[0].clone(), chars, Value::Bool(left), Value::Bool(right)]).ok()
}

fn split<const IS_BYTES: bool>(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let (texts, most) = match *arguments {
        [_] | [_, _] => (arguments, -1),
        [_, _, Value::Int(most)] => (&arguments[..2], most),
        _ => return None,
    };
    let separator = texts.get(1).cloned().unwrap_or(Value::None);
    if !are_texts::<IS_BYTES>(texts) || concrete(&separator).is_some_and(<[u32]>::is_empty) {
        return None;
    }
    cutting::split_at(m, &[texts[0].clone(), separator, Value::Int(most)]).ok()
}

fn partition(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text), Value::Str(separator)] = arguments else { return None };
    let found = search::find(&text.points, &separator.points).filter(|_| !separator.points.is_empty())?;
    let (before, after) = (&text.points[..found], &text.points[found + separator.points.len()..]);
    Some(Value::tuple(vec![Value::Str(Text::new(before)), arguments[1].clone(), Value::Str(Text::new(after))]))
}

fn replace(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text), Value::Str(old), Value::Str(new)] = arguments else { return None };
    if (text.points.len() + 1) * (new.points.len() + 1) > LONGEST {
        return None;
    }
    let points = replace::replace_plain(m, &text.points, &old.points, &new.points, usize::MAX).ok()?;
    Some(Value::Str(Text::new(points)))
}

fn join<const IS_BYTES: bool>(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [separator, items] = arguments else { return None };
    replace::join_concrete(separator, &*m.sequence(items).filter(|_| are_texts::<IS_BYTES>(&arguments[..1]))?)
}

fn pad(text: &[u32], width: i64, fill: u32, is_left: bool) -> Option<Value> {
    let padding =
        vec![fill; usize::try_from(width).ok().filter(|&width| width <= WIDEST_PADDING)?.saturating_sub(text.len())];
    Some(Value::Str(Text::new(if is_left { [&padding[..], text] } else { [text, &padding[..]] }.concat())))
}

fn justify(arguments: &[Value], is_left: bool) -> Option<Value> {
    match arguments {
        [Value::Str(text), Value::Int(width)] => pad(&text.points, *width, ' '.into(), is_left),
        [Value::Str(text), Value::Int(width), Value::Str(fill)] if fill.points.len() == 1 => {
            pad(&text.points, *width, fill.points[0], is_left)
        }
        _ => None,
    }
}

fn zero_fill(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(text), Value::Int(width)] = arguments else { return None };
    let is_signed = text.points.first().is_some_and(|&first| first == u32::from('+') || first == u32::from('-'));
    if is_signed { None } else { pad(&text.points, *width, '0'.into(), true) }
}

/// Applies a conversion to or from UTF-8, when that is the encoding that the arguments ask for.
fn utf8<const IS_BYTES: bool>(
    m: &mut Machine,
    arguments: &[Value],
    convert: fn(&mut Machine, &[Value]) -> Flow<Value>,
) -> Option<Value> {
    let is_utf8 = match arguments {
        [_] => true,
        [_, name @ Value::Str(_)] => is_named(name, "utf-8"),
        _ => false,
    };
    let converted = (is_utf8 && are_texts::<IS_BYTES>(&arguments[..1])).then(|| convert(m, arguments).ok())?;
    converted.filter(|converted| !matches!(converted, Value::None))
}

fn new_int(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Class(ClassId::INT), text @ Value::Str(_)] = arguments else { return None };
    // No limit on digits can be lower than this.
    integers::read_plain(text, 10).filter(|(_, digits)| *digits <= 640).map(|(number, _)| number)
}

fn new_float(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Class(ClassId::FLOAT), text @ Value::Str(_)] = arguments else { return None };
    floats::read(text).map(|number| m.new_float(number))
}

fn repr(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    match arguments {
        [number @ (Value::Int(_) | Value::Float(_))] => formatting::plain(number),
        [Value::Str(text)] => {
            let quote = u32::from('\'');
            let is_bare = |&point: &u32| point != quote && point != u32::from('\\') && unicode::PRINTABLE.has(point);
            text.points
                .iter()
                .all(is_bare)
                .then(|| Value::Str(Text::new([&[quote][..], &text.points, &[quote]].concat())))
        }
        _ => None,
    }
}

/// The list that holds the bytes of a `bytearray`.
fn storage(m: &mut Machine, array: &Value) -> Option<Ref> {
    let Value::Object(array) = array else { return None };
    if let Value::Object(list) = m.slot(array, &m.names.bytearray_items.clone()) { Some(list) } else { None }
}

fn get_byte(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [array, Value::Int(index @ 0..)] = arguments else { return None };
    let list = Value::Object(storage(m, array)?);
    m.sequence(&list).filter(|items| items.length.is_none())?.items.get(*index as usize).cloned()
}

fn set_byte(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [array, index, byte @ Value::Int(0..256)] = arguments else { return None };
    let list = storage(m, array)?;
    m.list_set_quickly(&list, index, byte).then_some(Value::None)
}

fn append_byte(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [array @ Value::Object(object), byte @ Value::Int(0..256)] = arguments else { return None };
    let list = storage(m, array)?;
    let has_room = m
        .sequence(&Value::Object(list.clone()))
        .is_some_and(|items| items.length.is_none() && items.items.len() < SIZE_LIMIT);
    let is_viewed = !m.slot(object, &m.names.bytearray_views.clone()).is_unbound();
    (has_room && !is_viewed).then(|| m.list_append(&list, byte.clone()).ok())?.map(|()| Value::None)
}

fn new_bytes(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Class(ClassId::BYTES), items] = arguments else { return None };
    let are_bytes = m.sequence(items)?.items.iter().all(|item| matches!(item, Value::Int(0..256)));
    are_bytes.then(|| codes::make_bytes(m, &arguments[1..]).ok())?
}

fn change_case(m: &mut Machine, arguments: &[Value], method: Method) -> Option<Value> {
    let [text @ Value::Str(_)] = arguments else { return None };
    Some(case::apply(m, text, method))
}

fn is_all(arguments: &[Value], class: &Ranges) -> Option<Value> {
    let [Value::Str(text)] = arguments else { return None };
    Some(Value::Bool(!text.points.is_empty() && text.points.iter().all(|&point| class.has(point))))
}

fn has_case(arguments: &[Value], own: &Ranges, other: &Ranges) -> Option<Value> {
    let [Value::Str(text)] = arguments else { return None };
    let has_any = |class: &Ranges| text.points.iter().any(|&point| class.has(point));
    Some(Value::Bool(has_any(own) && !has_any(other)))
}
