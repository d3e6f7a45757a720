//! Writes and reads ints.

use irep::{Reason, TermId};
use num_bigint::{BigInt, BigUint};

use super::sym::{Offset, Sym, confine, points_from, size};
use super::unicode::{ASCII_DIGIT, ASCII_SPACE, DECIMAL_ZERO, NUMBER_SPACE, between, is_char};
use super::{concrete, concretely};
use crate::Machine;
use crate::flow::Flow;
use crate::value::{Text, Value};

/// The most bits of a symbolic int whose digits are worked out.
const WIDEST: u32 = 256;

/// The digits of a concrete int, after any minus sign.
pub fn plain_text(number: &Value, base: u32) -> Option<Vec<u32>> {
    match number {
        &Value::Int(number) => {
            let (mut rest, mut points) = (number.unsigned_abs(), Vec::with_capacity(20));
            while points.is_empty() || rest > 0 {
                points.extend(char::from_digit((rest % u64::from(base)) as u32, base).map(u32::from));
                rest /= u64::from(base);
            }
            points.extend((number < 0).then_some(u32::from('-')));
            points.reverse();
            Some(points)
        }
        Value::Big(number) => Some(number.to_str_radix(base).bytes().map(u32::from).collect()),
        _ => None,
    }
}

fn base_of(m: &mut Machine, base: &Value) -> Flow<u32> {
    match *base {
        Value::Int(base @ 2..=36) => Ok(base as u32),
        _ => m.misused("a base", base),
    }
}

pub fn int_text(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(result) = concretely(m, arguments, &[1], int_text) {
        return result;
    }
    let base = base_of(m, &arguments[1])?;
    if let Some(points) = plain_text(&arguments[0], base) {
        return Ok(Value::Str(Text::new(points)));
    }
    let (number, zero) = (m.int_term(&arguments[0]), size(m, 0));
    let number = m.narrow(number);
    let (negative, opposite) = (m.terms.lt(number, zero), m.terms.neg(number));
    let negative = m.settle(negative);
    let negative = m.follow(negative)?;
    let magnitude = m.terms.max(number, opposite);
    let widest = BigInt::from(1) << WIDEST;
    let ceiling = m.terms.big(&widest);
    let too_wide = m.terms.lt(ceiling, magnitude);
    m.cut_if(too_wide, Reason::Limit, &format!("the digits of a symbolic int of over {WIDEST} bits"))?;

    let largest = m.bounds(magnitude).high().map_or(widest.clone(), |high| high.min(widest));
    let magnitude = m.terms.clamp(magnitude, &irep::Interval::between(Some(0.into()), Some(largest.clone())));
    let parts = [Sym::constant(m, &['-'.into()]).only_if(m, negative), digits(m, magnitude, &largest, base)?];
    Ok(Sym::chain(m, &parts, usize::MAX).into_value(m, false))
}

fn digits(m: &mut Machine, magnitude: TermId, largest: &BigInt, base: u32) -> Flow<Sym> {
    let divisor = size(m, base as usize);
    let (mut rest, mut length, mut weight) = (magnitude, size(m, 1), BigInt::from(base));
    let mut points = Vec::new();
    while weight <= *largest {
        let digit = m.terms.floor_mod(rest, divisor);
        points.push(digit_point(m, digit));
        rest = m.terms.floor_div(rest, divisor);
        let (threshold, longer) = (m.terms.big(&weight), size(m, points.len() + 1));
        let reaches = m.terms.le(threshold, magnitude);
        length = m.terms.ite(reaches, longer, length);
        weight *= base;
    }
    let highest = confine(m, rest, 0, base as usize - 1);
    points.push(digit_point(m, highest));
    points.reverse();
    let capacity = size(m, points.len());
    // On one path a numeral has one length.
    let length = m.follow(length)?;
    let unused = m.terms.sub(capacity, length);
    let unused = Offset::within(m, unused, points.len() - 1);
    Ok(Sym { points: points_from(m, &points, unused, points.len()), length, least: points.len() - unused.high })
}

fn digit_point(m: &mut Machine, digit: TermId) -> TermId {
    let (nine, numeral, letter) = (size(m, 9), size(m, '0' as usize), size(m, 'a' as usize - 10));
    let is_numeral = m.terms.le(digit, nine);
    let first = m.terms.ite(is_numeral, numeral, letter);
    m.terms.add(digit, first)
}

/// Compares texts through the ints that they are known to be the `repr` of.
pub fn equal_as_numbers(m: &mut Machine, left: &Value, right: &Value) -> Option<TermId> {
    let (number, other) = m.text.integer(left).map(|n| (n, right)).or_else(|| Some((m.text.integer(right)?, left)))?;
    let other = match concrete(other) {
        Some(points) => match read_plain(other, 10).filter(|(n, _)| plain_text(n, 10).as_deref() == Some(points)) {
            Some((number, _)) => number,
            None => return Some(TermId::FALSE),
        },
        None => m.text.integer(other)?,
    };
    let (number, other) = (m.int_term(&number), m.int_term(&other));
    Some(m.terms.eq(number, other))
}

/// A concrete numeral in ASCII, without the whitespace around it.
pub fn numeral(text: &Value) -> Option<String> {
    let convert = |&point: &u32| match point {
        0..128 => char::from_u32(point),
        _ if text.is_bytes() => None,
        _ if NUMBER_SPACE.has(point) => Some(' '),
        _ => char::from_digit(point - DECIMAL_ZERO.get(point) as u32, 10),
    };
    let converted = concrete(text)?.iter().map(convert).collect::<Option<String>>()?;
    Some(converted.trim_matches(|character| matches!(character, ' ' | '\t'..='\r')).to_owned())
}

/// The letter that may follow a zero at the start of a numeral.
fn prefix_letter(base: u32) -> Option<char> {
    match base {
        2 => Some('b'),
        8 => Some('o'),
        16 => Some('x'),
        _ => None,
    }
}

/// The value of a concrete numeral, and its number of digits.
pub fn read_plain(text: &Value, base: u32) -> Option<(Value, usize)> {
    let numeral = numeral(text)?;
    let unsigned = numeral.strip_prefix(['+', '-']).unwrap_or(&numeral);
    let after_prefix = |letter: char| unsigned.strip_prefix('0')?.strip_prefix([letter, letter.to_ascii_uppercase()]);
    let body =
        prefix_letter(base).and_then(after_prefix).map_or(unsigned, |rest| rest.strip_prefix('_').unwrap_or(rest));
    if body.split('_').any(str::is_empty) {
        return None;
    }
    let digit = |character: char| character.to_digit(base).map(|digit| digit as u8);
    let digits = body.chars().filter(|&character| character != '_').map(digit).collect::<Option<Vec<_>>>()?;
    let sign = if numeral.starts_with('-') { -1 } else { 1 };
    let push = |number: i64, &digit: &u8| number.checked_mul(base.into())?.checked_add(digit.into());
    let value = match digits.iter().try_fold(0, push) {
        Some(small) => Value::Int(sign * small),
        None => Value::big(BigInt::from(BigUint::from_radix_be(&digits, base)?) * sign),
    };
    Some((value, digits.len()))
}

pub fn read_int(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    if let Some(result) = concretely(m, arguments, &[1], read_int) {
        return result;
    }
    let (value, base) = (&arguments[0], base_of(m, &arguments[1])?);
    if value.is_concrete() {
        let read = read_plain(value, base);
        let (valid, (number, digits)) = (read.is_some(), read.unwrap_or((Value::Int(0), 0)));
        return Ok(Value::tuple(vec![Value::Bool(valid), number, Value::size(digits)]));
    }
    if let (Some(number), 10) = (m.text.integer(value), base) {
        // Its digits were within the limit when they were written.
        return Ok(Value::tuple(vec![Value::Bool(true), number, Value::Int(0)]));
    }
    let text = Sym::of(m, value);
    let mut reader = Reader::new(m, base, value.is_bytes());
    for (position, &point) in text.points.iter().enumerate() {
        let present = text.has(m, position);
        reader.read(m, point, present);
    }
    let opposite = m.terms.neg(reader.number);
    let number = m.terms.ite(reader.negative, opposite, reader.number);
    Ok(Value::tuple(vec![m.bool_value(reader.valid), m.int_value(number), m.int_value(reader.digits)]))
}

/// An automaton for numerals. Each state is the condition under which the points so far end in it.
struct Reader {
    base: u32,
    is_bytes: bool,
    at_start: TermId,
    after_sign: TermId,
    after_first_zero: TermId,
    after_prefix: TermId,
    after_digit: TermId,
    after_underscore: TermId,
    /// After a digit and any whitespace.
    complete: TermId,
    /// Where the text is a numeral, if it has no further points.
    valid: TermId,
    negative: TermId,
    number: TermId,
    digits: TermId,
}

impl Reader {
    fn new(m: &mut Machine, base: u32, is_bytes: bool) -> Self {
        let (no, zero) = (TermId::FALSE, size(m, 0));
        Self {
            base,
            is_bytes,
            at_start: TermId::TRUE,
            after_sign: no,
            after_first_zero: no,
            after_prefix: no,
            after_digit: no,
            after_underscore: no,
            complete: no,
            valid: no,
            negative: no,
            number: zero,
            digits: zero,
        }
    }

    /// Where a point is a digit of the base, and its value there.
    fn digit(&self, m: &mut Machine, point: TermId) -> (TermId, TermId) {
        let (mut is_digit, mut zero) = if self.is_bytes {
            (ASCII_DIGIT.member(m, point), size(m, '0' as usize))
        } else {
            (super::unicode::DECIMAL.member(m, point), DECIMAL_ZERO.lookup(m, point))
        };
        for first in if self.base > 10 { &b"aA"[..] } else { &[] } {
            let first = u32::from(*first);
            let (is_letter, shift) = (between(m, point, first, first + self.base - 11), size(m, first as usize - 10));
            is_digit = m.terms.or(is_digit, is_letter);
            zero = m.terms.ite(is_letter, shift, zero);
        }
        let value = m.terms.sub(point, zero);
        if self.base < 10 {
            let base = size(m, self.base as usize);
            let is_small = m.terms.lt(value, base);
            is_digit = m.terms.and(is_digit, is_small);
        }
        (is_digit, confine(m, value, 0, self.base as usize - 1))
    }

    fn read(&mut self, m: &mut Machine, point: TermId, present: TermId) {
        let is_space = if self.is_bytes { &ASCII_SPACE } else { &NUMBER_SPACE }.member(m, point);
        let (is_minus, is_plus, is_underscore) =
            (is_char(m, point, '-'), is_char(m, point, '+'), is_char(m, point, '_'));
        let (is_digit, digit) = self.digit(m, point);
        let is_letter = prefix_letter(self.base).map_or(TermId::FALSE, |letter| {
            let (small, capital) = (is_char(m, point, letter), is_char(m, point, letter.to_ascii_uppercase()));
            m.terms.or(small, capital)
        });
        let zero = size(m, 0);
        let (is_sign, is_zero) = (m.terms.or(is_minus, is_plus), m.terms.eq(digit, zero));
        let is_zero = m.terms.and(is_digit, is_zero);
        let mut step = |from: &[TermId], on: TermId| {
            let from = m.terms.any(from);
            m.terms.and(from, on)
        };
        let before_digit = [self.at_start, self.after_sign, self.after_prefix, self.after_digit, self.after_underscore];
        let (after_digit, trailing) = (step(&before_digit, is_digit), step(&[self.complete], is_space));
        self.after_underscore = step(&[self.after_digit, self.after_prefix], is_underscore);
        self.after_prefix = step(&[self.after_first_zero], is_letter);
        self.after_first_zero = step(&[self.at_start, self.after_sign], is_zero);
        self.after_sign = step(&[self.at_start], is_sign);
        self.at_start = step(&[self.at_start], is_space);
        self.after_digit = after_digit;
        self.complete = m.terms.or(after_digit, trailing);
        self.valid = m.terms.ite(present, self.complete, self.valid);

        // The value matters only for a valid numeral, in which every digit and minus sign counts.
        let (negates, counts) = (m.terms.and(present, is_minus), m.terms.and(present, is_digit));
        self.negative = m.terms.or(self.negative, negates);
        let base = size(m, self.base as usize);
        let shifted = m.terms.mul(self.number, base);
        let (longer, one) = (m.terms.add(shifted, digit), m.terms.bool_to_int(counts));
        self.number = m.terms.ite(counts, longer, self.number);
        self.digits = m.terms.add(self.digits, one);
    }
}
