//! Writes and reads concrete floats as CPython does. Symbolic ones are left to the models.

use irep::TermId;

use super::operators::check_length;
use super::{concrete, concretely, integers, is_true};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

/// No double has a digit other than zero past this many places.
const EXACT_PLACES: usize = 1100;

/// The most constants that `each_float` tries one by one.
const MOST_CONSTANTS: usize = 32;

/// Writes a float. See `float_text` in `_prim.text` for the kinds.
pub fn write(number: f64, kind: char, precision: usize, alternate: bool) -> String {
    if number.is_nan() {
        return "nan".to_owned();
    }
    let (sign, size) = (if number.is_sign_negative() { "-" } else { "" }, number.abs());
    let body = match kind {
        _ if size.is_infinite() => "inf".to_owned(),
        'f' => {
            let places = precision.min(EXACT_PLACES);
            let point = if alternate && precision == 0 { "." } else { "" };
            format!("{size:.places$}{point}") + &"0".repeat(precision - places)
        }
        'e' => Digits::rounded(size, precision + 1).scientific(alternate),
        'r' => Digits::shortest(size).general(16, true, alternate),
        _ => {
            let count = precision.max(1);
            let digits = Digits::rounded(size, count);
            // With an empty format type, the digit after the point counts against the precision.
            let widest = if kind == 'd' { count - 1 } else { count };
            if alternate { digits } else { digits.trimmed() }.general(widest, kind == 'd', alternate)
        }
    };
    sign.to_owned() + &body
}

/// Decimal digits, and the power of ten of the first.
struct Digits {
    digits: String,
    exponent: i64,
}

impl Digits {
    fn parse(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').expect("the text has an exponent");
        Self { digits: mantissa.replace('.', ""), exponent: exponent.parse().expect("an exponent is an int") }
    }

    fn rounded(size: f64, count: usize) -> Self {
        let places = (count - 1).min(EXACT_PLACES);
        let mut digits = Self::parse(&format!("{size:.places$e}"));
        digits.digits += &"0".repeat(count - 1 - places);
        digits
    }

    fn shortest(size: f64) -> Self {
        let shortest = Self::parse(&format!("{size:e}"));
        if shortest.digits.len() < 16 {
            return shortest;
        }
        // Between two that are equally short and equally near, Rust takes the larger and CPython the even one.
        let nearest = format!("{size:.places$e}", places = shortest.digits.len() - 1);
        if nearest.parse() == Ok(size) { Self::parse(&nearest) } else { shortest }
    }

    fn trimmed(mut self) -> Self {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
        self
    }

    fn scientific(&self, alternate: bool) -> String {
        let (first, rest) = self.digits.split_at(1);
        let point = if rest.is_empty() && !alternate { "" } else { "." };
        format!("{first}{point}{rest}e{:+03}", self.exponent)
    }

    /// Uses an exponent only for a tiny number, or one with more than `widest` whole digits.
    fn general(&self, widest: usize, add_zero: bool, alternate: bool) -> String {
        if self.exponent < -4 || self.exponent >= widest as i64 {
            return self.scientific(alternate);
        }
        if self.exponent < 0 {
            return format!("0.{}{}", "0".repeat((-self.exponent - 1) as usize), self.digits);
        }
        let whole = self.exponent as usize + 1;
        if whole < self.digits.len() {
            return format!("{}.{}", &self.digits[..whole], &self.digits[whole..]);
        }
        let ending = if add_zero { ".0" } else { &"."[..usize::from(alternate)] };
        format!("{}{}{ending}", self.digits, "0".repeat(whole - self.digits.len()))
    }
}

pub fn float_text(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(result) = concretely(m, arguments, &[1, 2, 3], float_text) {
        return result;
    }
    let (&Value::Float(number), Some(&[kind]), &Value::Int(precision @ 0..)) =
        (&arguments[0], concrete(&arguments[1]), &arguments[2])
    else {
        return m.misused("float_text", &arguments[0]);
    };
    check_length(m, precision as usize)?;
    Ok(Value::str(&write(number, char::from(kind as u8), precision as usize, is_true(&arguments[3]))))
}

pub fn read(text: &Value) -> Option<f64> {
    let numeral = integers::numeral(text)?;
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    let bytes = numeral.as_bytes();
    let joins_digits = |(index, _)| is_digit(bytes[..index].last()) && is_digit(bytes.get(index + 1));
    // Apart from underscores, Rust reads the same numerals.
    numeral.match_indices('_').all(joins_digits).then(|| numeral.replace('_', "").parse().ok())?
}

pub fn read_float(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    Ok(read(&arguments[0]).map_or(Value::None, |number| m.new_float(number)))
}

pub fn each_float(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let mut cases = Vec::new();
    if let Value::SymFloat(term, _) = arguments[1]
        && constants(m, term, TermId::TRUE, &mut cases)
    {
        return m.cases(cases, |m, number| m.call(&arguments[0], &[Value::Float(number)], &[]));
    }
    m.call(&arguments[0], &arguments[1..], &[])
}

/// Collects the leaves of a small tree of choices, if all are constants.
fn constants(m: &mut Machine, term: TermId, guard: TermId, cases: &mut Vec<(TermId, f64)>) -> bool {
    if let Some(number) = m.terms.as_float(term) {
        cases.push((guard, number));
        return cases.len() <= MOST_CONSTANTS;
    }
    let Some((test, yes, no)) = m.terms.as_ite(term) else { return false };
    let fails = m.terms.not(test);
    let (where_yes, where_no) = (m.terms.and(guard, test), m.terms.and(guard, fails));
    constants(m, yes, where_yes, cases) && constants(m, no, where_no, cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_digits_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for number in (0..20_000).map(|_| f64::from_bits(random.u64(..))).filter(|number| !number.is_nan()) {
            assert_eq!(read(&Value::str(&write(number, 'r', 0, false))), Some(number));
        }
    }

    #[test]
    fn ties_go_to_the_even_digit() {
        assert_eq!(write(2.5, 'f', 0, false), "2");
        assert_eq!(write(0.125, 'e', 1, false), "1.2e-01");
        assert_eq!(write(2_f64.powi(49) + 0.25, 'r', 0, false), "562949953421312.2");
    }
}
