//! Unicode's names of concrete characters.

use super::concrete;
use super::unicode::CATEGORY;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

/// The library knows a later Unicode than CPython does. Names never change, so only the newer characters differ.
fn name_of(point: u32) -> Option<String> {
    let character = char::from_u32(point).filter(|_| CATEGORY.has(point))?;
    Some(unicode_names2::name(character)?.to_string())
}

pub fn character_name(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Value::Int(point @ 0..=0x10ffff) = arguments[0] else { return m.misused("character_name", &arguments[0]) };
    Ok(name_of(point as u32).map_or(Value::None, |name| Value::str(&name)))
}

pub fn named_character(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(points) = concrete(&arguments[0]) else { return m.misused("named_character", &arguments[0]) };
    let name: String = points.iter().map(|&point| char::from_u32(point).unwrap_or('?')).collect();
    Ok(point_named(&name).map_or(Value::None, |point| Value::Int(point.into())))
}

pub(super) fn point_named(name: &str) -> Option<u32> {
    // The library panics on some texts that are no names.
    let is_plain = (1..=88).contains(&name.len())
        && name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || b" -".contains(&byte));
    let point = is_plain.then(|| unicode_names2::character(name)).flatten().map(u32::from);
    point.filter(|&point| name_of(point).as_deref() == Some(name))
}
