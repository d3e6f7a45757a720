//! The everyday cases of formatting concrete strings and numbers. `None` leaves a case to the models, errors included.

use super::spec::{Spec, take, take_number};
use super::{floats, integers};
use crate::Machine;
use crate::value::{Text, Value};

/// Wider fields and longer fractions are left to the models, which know the limits on sizes.
const WIDEST: i64 = 1000;

/// `str(value)`.
pub fn plain(value: &Value) -> Option<Value> {
    match value {
        Value::Str(_) => Some(value.clone()),
        Value::Int(_) => Some(Value::Str(Text::new(integers::plain_text(value, 10)?))),
        Value::Float(number) => Some(Value::str(&floats::write(*number, 'r', 0, false))),
        _ => None,
    }
}

/// `format(value, spec)`.
pub fn field(value: &Value, spec: &[u32]) -> Option<Value> {
    if spec.is_empty() {
        return plain(value);
    }
    let mut out = Vec::new();
    write(&mut out, value, &Spec::read(spec).ok()?)?;
    Some(Value::Str(Text::new(out)))
}

fn write(out: &mut Vec<u32>, value: &Value, spec: &Spec) -> Option<()> {
    let is_fancy = spec.no_negative_zero || spec.alternate || spec.grouping.is_some() || spec.sign.is_some();
    if is_fancy || spec.align == Some(b'=') || spec.width.max(spec.precision.unwrap_or(0)) > WIDEST {
        return None;
    }
    let kind = spec.kind.map_or(Some(None), |kind| char::from_u32(kind).map(Some))?;
    let float = |number, kind, precision: Option<i64>| {
        floats::write(number, kind, precision.unwrap_or(6) as usize, false).bytes().map(u32::from).collect()
    };
    let body: Vec<u32> = match (value, kind, spec.precision) {
        (Value::Str(text), None | Some('s'), None) => text.points.to_vec(),
        (Value::Int(_), None | Some('d'), None) => integers::plain_text(value, 10)?,
        (Value::Int(_), Some('x'), None) => integers::plain_text(value, 16)?,
        (Value::Int(_), Some('b'), None) => integers::plain_text(value, 2)?,
        (&Value::Float(number), None, None) => float(number, 'r', None),
        (&Value::Float(number), Some(kind @ ('e' | 'f' | 'g')), precision) => float(number, kind, precision),
        _ => return None,
    };
    let missing = (spec.width as usize).saturating_sub(body.len());
    let (left, sign) = match spec.align {
        Some(b'^') => (missing / 2, 0),
        Some(b'<') => (0, 0),
        None if value.is_str() => (0, 0),
        None if spec.zero => (missing, usize::from(body[0] == u32::from('-'))),
        _ => (missing, 0),
    };
    let fill = spec.fill.unwrap_or(if spec.zero { '0' } else { ' ' }.into());
    out.extend_from_slice(&body[..sign]);
    out.extend(std::iter::repeat_n(fill, left));
    out.extend_from_slice(&body[sign..]);
    out.extend(std::iter::repeat_n(fill, missing - left));
    Some(())
}

/// Moves the text before the next of some marks to `out`, and takes that mark.
fn copy_until(rest: &mut &[u32], marks: &[u8], out: &mut Vec<u32>) -> Option<u8> {
    let literal = rest.iter().take_while(|&&point| marks.iter().all(|&mark| point != u32::from(mark))).count();
    out.extend_from_slice(rest.split_off(..literal)?);
    take(rest, marks)
}

/// `template % values`.
pub fn percent(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(template), values] = arguments else { return None };
    let mut values = match values {
        Value::Tuple(tuple) if tuple.length.is_none() => tuple.items.iter(),
        single => std::slice::from_ref(single).iter(),
    };
    let (mut rest, mut out) = (&template.points[..], Vec::new());
    while copy_until(&mut rest, b"%", &mut out).is_some() {
        if let Some(percent) = take(&mut rest, b"%") {
            out.push(percent.into());
            continue;
        }
        let (is_left, zero) = (take(&mut rest, b"-").is_some(), take(&mut rest, b"0").is_some());
        let number = |rest: &mut &[u32]| {
            // Unlike a spec, a template takes only ASCII digits.
            let before = *rest;
            let number = take_number(rest).ok()?;
            before[..before.len() - rest.len()].iter().all(|&point| point < 128).then_some(number)
        };
        let width = number(&mut rest)?.unwrap_or(0);
        let precision = if take(&mut rest, b".").is_some() { Some(number(&mut rest)??) } else { None };
        let (kind, value) = (take(&mut rest, b"sdxefg")?, values.next()?);
        let spec = match kind {
            b's' if precision.is_none() => Spec { align: Some(b'>'), width, ..Spec::default() },
            b's' => return None,
            _ => Spec { zero: zero && !is_left, width, precision, kind: Some(kind.into()), ..Spec::default() },
        };
        write(&mut out, value, &Spec { align: if is_left { Some(b'<') } else { spec.align }, ..spec })?;
    }
    values.next().is_none().then(|| Value::Str(Text::new(out)))
}

/// `template.format(*values)`.
pub fn braces(_: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [Value::Str(template), values @ ..] = arguments else { return None };
    let (mut rest, mut out) = (&template.points[..], Vec::new());
    let (mut automatic, mut is_manual) = (0, false);
    while let Some(brace) = copy_until(&mut rest, b"{}", &mut out) {
        if take(&mut rest, &[brace]).is_some() {
            out.push(brace.into());
            continue;
        }
        let given = take_number(&mut rest).ok()?;
        is_manual |= given.is_some();
        automatic += usize::from(given.is_none());
        let (has_spec, mut spec) = (take(&mut rest, b":").is_some(), Vec::new());
        let is_closed = copy_until(&mut rest, b"{}", &mut spec) == Some(b'}');
        if brace == b'}' || !is_closed || (is_manual && automatic > 0) || (!has_spec && !spec.is_empty()) {
            return None;
        }
        let value = values.get(given.map_or_else(|| automatic - 1, |index| index as usize))?;
        write(&mut out, value, &Spec::read(&spec).ok()?)?;
    }
    Some(Value::Str(Text::new(out)))
}
