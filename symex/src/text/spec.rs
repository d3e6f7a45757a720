//! Reads a format spec: `[[fill]align][sign][z][#][0][width][grouping][.precision][type]`.

use super::concrete;
use super::operators::character;
use super::unicode::DECIMAL_ZERO;
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

#[derive(Debug, Default, PartialEq)]
pub struct Spec {
    pub fill: Option<u32>,
    pub align: Option<u8>,
    pub sign: Option<u8>,
    pub no_negative_zero: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: i64,
    pub grouping: Option<u8>,
    pub precision: Option<i64>,
    pub kind: Option<u32>,
}

/// Takes the next point if it is one of the choices.
pub fn take(rest: &mut &[u32], choices: &[u8]) -> Option<u8> {
    let found = *choices.iter().find(|&&choice| rest.first() == Some(&choice.into()))?;
    *rest = &rest[1..];
    Some(found)
}

pub fn take_number(rest: &mut &[u32]) -> Result<Option<i64>, &'static str> {
    let mut number = None;
    while let Some(&point) = rest.first().filter(|&&point| DECIMAL_ZERO.has(point)) {
        let digit = i64::from(point) - i64::from(DECIMAL_ZERO.get(point));
        let longer = number.unwrap_or(0i64).checked_mul(10).and_then(|shifted| shifted.checked_add(digit));
        number = Some(longer.ok_or("Too many decimal digits in format string")?);
        *rest = &rest[1..];
    }
    Ok(number)
}

impl Spec {
    /// The error is CPython's message, or empty when that must name the value's class.
    pub fn read(mut rest: &[u32]) -> Result<Self, &'static str> {
        let mut spec = Self::default();
        if rest.get(1).is_some_and(|&second| take(&mut &[second][..], b"<>=^").is_some()) {
            spec.fill = rest.split_off_first().copied();
        }
        spec.align = take(&mut rest, b"<>=^");
        spec.sign = take(&mut rest, b"+- ");
        spec.no_negative_zero = take(&mut rest, b"z").is_some();
        spec.alternate = take(&mut rest, b"#").is_some();
        spec.zero = spec.fill.is_none() && take(&mut rest, b"0").is_some();
        spec.width = take_number(&mut rest)?.unwrap_or(0);
        spec.grouping = take(&mut rest, b",_");
        if spec.grouping.is_some_and(|first| take(&mut rest, if first == b',' { b"_" } else { b"," }).is_some()) {
            return Err("Cannot specify both ',' and '_'.");
        }
        if take(&mut rest, b".").is_some() {
            spec.precision = Some(take_number(&mut rest)?.ok_or("Format specifier missing precision")?);
        }
        spec.kind = rest.first().copied();
        if rest.len() > 1 { Err("") } else { Ok(spec) }
    }
}

pub fn read_spec(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let Some(points) = concrete(&arguments[0]) else { return m.misused("read_spec", &arguments[0]) };
    let text = |point: Option<u32>| point.map_or_else(|| Value::str(""), character);
    Ok(Spec::read(points).map_or_else(Value::str, |spec| {
        Value::tuple(vec![
            text(spec.fill),
            text(spec.align.map(u32::from)),
            text(spec.sign.map(u32::from)),
            Value::Bool(spec.no_negative_zero),
            Value::Bool(spec.alternate),
            Value::Bool(spec.zero),
            Value::Int(spec.width),
            text(spec.grouping.map(u32::from)),
            Value::Int(spec.precision.unwrap_or(-1)),
            text(spec.kind),
        ])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(spec: &Spec) -> Vec<u32> {
        let flags = [(spec.no_negative_zero, "z"), (spec.alternate, "#"), (spec.zero, "0")];
        let mut text: String = spec.align.into_iter().chain(spec.sign).map(char::from).collect();
        text.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1));
        text.extend((spec.width > 0).then(|| spec.width.to_string()));
        text.extend(spec.grouping.map(char::from));
        text.extend(spec.precision.map(|precision| format!(".{precision}")));
        spec.fill.into_iter().chain(text.chars().map(u32::from)).chain(spec.kind).collect()
    }

    #[test]
    fn random_specs_are_refused_or_read_back() {
        let alphabet: Vec<u32> = "<>=^+- z#0019٣,_..dfxs%é".chars().map(u32::from).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..50_000 {
            let text: Vec<_> = (0..random.usize(..7)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            // A width of zero is not written, which could turn the type into a flag.
            let Some(spec) = Spec::read(&text).ok().filter(|spec| spec.width > 0) else { continue };
            assert_eq!(Spec::read(&written(&spec)).as_ref(), Ok(&spec));
            accepted += 1;
        }
        assert!(accepted > 1000);
    }

    #[test]
    fn a_huge_width_is_an_error() {
        assert_eq!(Spec::read(&['9'.into(); 30]), Err("Too many decimal digits in format string"));
    }
}
