//! Converts between texts, code points and UTF-8.

use irep::TermId;

use super::concrete;
use super::operators::character;
use super::replace::count_of;
use super::sym::{Sym, confine, size};
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Seq, Text, Value};

pub const LAST_CODE_POINT: u32 = 0x10_ffff;

pub fn code_of(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    // Only a path that no input takes can bring an empty text here.
    Ok(match &arguments[0] {
        Value::SymStr(text) | Value::SymBytes(text) => {
            text.points.first().map_or(Value::Int(0), |&point| m.int_value(point))
        }
        text => Value::Int(concrete(text).and_then(<[u32]>::first).map_or(0, |&point| point.into())),
    })
}

pub fn char_of(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Value::Int(code) = arguments[0] {
        return Ok(character(code.clamp(0, LAST_CODE_POINT.into()) as u32));
    }
    let code = m.int_term(&arguments[0]);
    let code = m.narrow(code);
    let code = confine(m, code, 0, LAST_CODE_POINT as usize);
    Ok(Sym::fixed(m, vec![code]).into_value(m, false))
}

pub fn codes_of(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(points) = concrete(&arguments[0]) {
        return Ok(m.new_list(Seq::of(points.iter().map(|&point| Value::Int(point.into())).collect())));
    }
    let text = Sym::of(m, &arguments[0]);
    let length = (!text.is_fixed()).then(|| confine(m, text.length, text.least, text.capacity()));
    let items = text.points.iter().map(|&point| m.int_value(point)).collect();
    Ok(m.new_list(Seq { items, length }))
}

pub fn make_bytes(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(sequence) = m.sequence(&arguments[0]) else { return m.misused("make_bytes", &arguments[0]) };
    let plain = |item: &Value| if let Value::Int(code) = *item { Some(u32::from(code as u8)) } else { None };
    if let (Some(points), None) = (sequence.items.iter().map(plain).collect::<Option<Vec<_>>>(), sequence.length) {
        return Ok(Value::Bytes(Text::new(points)));
    }
    let count = count_of(m, &sequence);
    let points = sequence.items[..count.high].iter().map(|item| byte_term(m, item)).collect();
    Ok(Sym { points, length: count.term, least: count.low }.into_value(m, true))
}

/// An item as a byte. What is no int lies past the end of its sequence.
fn byte_term(m: &mut Machine, item: &Value) -> TermId {
    let mut byte = None;
    for (guard, number) in item.alternatives().filter(|(_, number)| number.is_integer()) {
        let number = m.int_term(number);
        byte = Some(byte.map_or(number, |other| m.terms.ite(guard, number, other)));
    }
    let byte = byte.unwrap_or_else(|| size(m, 0));
    let byte = m.narrow(byte);
    confine(m, byte, 0, 255)
}

pub fn as_str(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    match &arguments[0] {
        // A copy, since `is` takes a shared text for one object.
        Value::Bytes(text) => Ok(Value::Str(Text::new(&text.points[..]))),
        Value::SymBytes(text) => Ok(Value::SymStr(text.clone())),
        other => m.misused("as_str", other),
    }
}

pub fn as_bytes(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Value::Str(text) = &arguments[0] {
        return Ok(Value::Bytes(text.clone()));
    }
    let mut text = Sym::of(m, &arguments[0]);
    text.points = text.points.iter().map(|&point| confine(m, point, 0, 255)).collect();
    Ok(text.into_value(m, true))
}

pub fn encode_utf8(_: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let text = concrete(&arguments[0]).and_then(|points| points.iter().map(|&point| char::from_u32(point)).collect());
    let encode = |text: String| Value::Bytes(Text::new(text.bytes().map(u32::from).collect::<Vec<_>>()));
    Ok(text.map_or(Value::None, encode))
}

pub fn decode_utf8(_: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let bytes = concrete(&arguments[0]).map(|points| points.iter().map(|&point| point as u8).collect());
    Ok(bytes.and_then(|bytes| String::from_utf8(bytes).ok()).map_or(Value::None, |text| Value::str(&text)))
}
