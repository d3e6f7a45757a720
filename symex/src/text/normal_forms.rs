//! Unicode's normal forms of concrete text.

use unicode_normalization::UnicodeNormalization;

use super::unicode::CATEGORY;
use super::{concrete, is_named, like};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

pub fn normal_form(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let [text, form] = arguments else { unreachable!("the primitive takes two arguments") };
    let Some(points) = concrete(text) else { return m.misused("normal_form", text) };
    let mut result = Vec::with_capacity(points.len());
    // The library knows a later Unicode than CPython does. The forms of assigned characters never change, and to
    // CPython any other point stays as it is and combines with nothing.
    for run in points.split_inclusive(|&point| assigned(point).is_none()) {
        let characters = run.iter().map_while(|&point| assigned(point));
        match form {
            _ if is_named(form, "NFC") => result.extend(characters.nfc().map(u32::from)),
            _ if is_named(form, "NFD") => result.extend(characters.nfd().map(u32::from)),
            _ if is_named(form, "NFKC") => result.extend(characters.nfkc().map(u32::from)),
            _ => result.extend(characters.nfkd().map(u32::from)),
        }
        result.extend(run.last().filter(|&&point| assigned(point).is_none()));
    }
    Ok(like(text, result))
}

fn assigned(point: u32) -> Option<char> {
    char::from_u32(point).filter(|_| CATEGORY.has(point))
}
