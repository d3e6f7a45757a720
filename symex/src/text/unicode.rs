//! CPython's character classes and case maps, as range tables that are parsed when they are first used.

use std::sync::{Arc, OnceLock};

use irep::{RangeTable, TermId};

use super::sym::Sym;
use super::{concrete, is_named};
use crate::Machine;
use crate::flow::Flow;
use crate::value::Value;

const SOURCE: &str = include_str!("tables.txt");

/// With no more ranges than this, a class is plain comparisons, from which a path can learn.
const FEW_RANGES: usize = 4;

/// A function from code points to ints, which is zero outside its ranges.
#[derive(Debug)]
pub struct Ranges {
    name: &'static str,
    /// Sorted and disjoint: first, last, value.
    pub entries: Vec<(u32, u32, i32)>,
    ascii: [i32; 128],
    shared: OnceLock<Arc<RangeTable>>,
}

/// A line of `tables.txt`.
pub struct Table {
    name: &'static str,
    ranges: OnceLock<Ranges>,
}

macro_rules! tables {
    ($($table:ident = $name:literal),* $(,)?) => {
        $(pub static $table: Table = Table { name: $name, ranges: OnceLock::new() };)*
        static TABLES: &[&Table] = &[$(&$table),*];
    };
}

tables! {
    ASCII = "ascii", ALPHA = "alpha", ALNUM = "alnum", DIGIT = "digit", DECIMAL = "decimal", NUMERIC = "numeric",
    SPACE = "space", LOWER = "lower", UPPER = "upper", PRINTABLE = "printable", WORD = "word", LATIN1 = "latin1",
    LOWER_OR_TITLE = "lower_or_title", UPPER_OR_TITLE = "upper_or_title", CASED = "cased",
    CASE_IGNORABLE = "case_ignorable", NUMBER_SPACE = "number_space", LINE_BREAK = "line_break",
    DECIMAL_ZERO = "decimal_zero", DIGIT_ZERO = "digit_zero", NAME_START = "name_start", NAME_REST = "name_rest",
    ASCII_ALNUM = "ascii_alnum", ASCII_ALPHA = "ascii_alpha", ASCII_DIGIT = "ascii_digit", ASCII_LOWER = "ascii_lower",
    ASCII_LINE_BREAK = "ascii_line_break", ASCII_PRINTABLE = "ascii_printable", ASCII_SPACE = "ascii_space",
    ASCII_UPPER = "ascii_upper", ASCII_WORD = "ascii_word", REGEX_CASE = "regex_case",
    TO_LOWER = "to_lower", TO_LOWER_2 = "to_lower_2", TO_LOWER_3 = "to_lower_3",
    TO_UPPER = "to_upper", TO_UPPER_2 = "to_upper_2", TO_UPPER_3 = "to_upper_3",
    TO_TITLE = "to_title", TO_TITLE_2 = "to_title_2", TO_TITLE_3 = "to_title_3",
    TO_CASEFOLD = "to_casefold", TO_CASEFOLD_2 = "to_casefold_2", TO_CASEFOLD_3 = "to_casefold_3",
    CATEGORY = "category", EAST_ASIAN_WIDTH = "east_asian_width", COMBINING = "combining", MIRRORED = "mirrored",
    BIDIRECTIONAL = "bidirectional", UNSTABLE_NFC = "unstable_nfc", UNSTABLE_NFKC = "unstable_nfkc",
    UNSTABLE_NFD = "unstable_nfd", UNSTABLE_NFKD = "unstable_nfkd",
    NUMERATOR = "numerator", NUMERATOR_ZEROS = "numerator_zeros", DENOMINATOR = "denominator",
}

impl std::ops::Deref for Table {
    type Target = Ranges;

    #[inline]
    fn deref(&self) -> &Ranges {
        self.ranges.get_or_init(|| parse(self.name))
    }
}

fn parse(name: &'static str) -> Ranges {
    let line =
        SOURCE.lines().find_map(|line| line.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with(' ')));
    let number = |digits: &str| i32::from_str_radix(digits, 16).expect("tables.txt holds hexadecimal numbers");
    let entry = |field: &str| {
        let (span, value) = field.split_once(':').unwrap_or((field, "1"));
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        (number(first) as u32, number(last) as u32, number(value))
    };
    Ranges::new(name, line.expect("tables.txt has every table").split_ascii_whitespace().map(entry).collect())
}

impl Ranges {
    fn new(name: &'static str, entries: Vec<(u32, u32, i32)>) -> Self {
        let mut ascii = [0; 128];
        for &(first, last, value) in entries.iter().take_while(|entry| entry.0 < 128) {
            ascii[first as usize..=last.min(127) as usize].fill(value);
        }
        Self { name, entries, ascii, shared: OnceLock::new() }
    }

    /// The class that is the union of some spans, which may overlap and come in any order.
    pub fn class(spans: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut spans: Vec<_> = spans.into_iter().collect();
        spans.sort_unstable();
        let mut entries: Vec<(u32, u32, i32)> = Vec::new();
        for (first, last) in spans {
            match entries.last_mut() {
                Some(previous) if first <= previous.1 + 1 => previous.1 = previous.1.max(last),
                _ => entries.push((first, last, 1)),
            }
        }
        Self::new("set", entries)
    }

    pub fn spans(&self) -> impl Iterator<Item = (u32, u32)> {
        self.entries.iter().map(|&(first, last, _)| (first, last))
    }

    #[inline]
    pub fn get(&self, point: u32) -> i32 {
        if let Some(&value) = self.ascii.get(point as usize) {
            return value;
        }
        let index = self.entries.partition_point(|entry| entry.1 < point);
        self.entries.get(index).filter(|entry| entry.0 <= point).map_or(0, |entry| entry.2)
    }

    #[inline]
    pub fn has(&self, point: u32) -> bool {
        self.get(point) != 0
    }

    fn shared(&self) -> Arc<RangeTable> {
        let wide = |&(first, last, value): &(u32, u32, i32)| (i64::from(first), i64::from(last), i64::from(value));
        self.shared
            .get_or_init(|| Arc::new(RangeTable::new(self.name, self.entries.iter().map(wide).collect(), 0)))
            .clone()
    }

    /// The entries that a point can reach on the current path.
    fn reachable(&self, m: &mut Machine, point: TermId) -> &[(u32, u32, i32)] {
        let bounds = m.bounds(point);
        let from = self.entries.partition_point(|entry| i64::from(entry.1) < bounds.low_i64());
        let to = self.entries.partition_point(|entry| i64::from(entry.0) <= bounds.high_i64());
        &self.entries[from..to.max(from)]
    }

    /// Where the table is not zero.
    pub fn member(&self, m: &mut Machine, point: TermId) -> TermId {
        let reachable = self.reachable(m, point);
        if reachable.len() > FEW_RANGES {
            let table = m.terms.table(self.shared());
            return m.terms.member(table, point);
        }
        let tests: Vec<_> = reachable.iter().map(|&(first, last, _)| between(m, point, first, last)).collect();
        m.terms.any(&tests)
    }

    pub fn lookup(&self, m: &mut Machine, point: TermId) -> TermId {
        let reachable = self.reachable(m, point);
        if reachable.len() > FEW_RANGES {
            let table = m.terms.table(self.shared());
            return m.terms.lookup(table, point);
        }
        let mut result = m.terms.int(0);
        for &(first, last, value) in reachable {
            let (inside, value) = (between(m, point, first, last), m.terms.int(i64::from(value)));
            result = m.terms.ite(inside, value, result);
        }
        result
    }

    fn is_class(&self) -> bool {
        self.entries.iter().all(|entry| entry.2 == 1)
    }
}

pub fn between(m: &mut Machine, point: TermId, first: u32, last: u32) -> TermId {
    let (low, high) = (m.terms.int(i64::from(first)), m.terms.int(i64::from(last)));
    if first == last {
        return m.terms.eq(point, low);
    }
    let (above, below) = (m.terms.le(low, point), m.terms.le(point, high));
    m.terms.and(above, below)
}

pub fn is_char(m: &mut Machine, point: TermId, character: char) -> TermId {
    between(m, point, character.into(), character.into())
}

/// The whitespace of a text's class.
pub fn spaces(text: &Value) -> &'static Ranges {
    if text.is_bytes() { &ASCII_SPACE } else { &SPACE }
}

fn named(m: &mut Machine, name: &Value) -> Flow<&'static Ranges> {
    match TABLES.iter().find(|table| is_named(name, table.name)) {
        Some(table) => Ok(table),
        None => m.misused("a table", name),
    }
}

pub fn look_up(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let table = named(m, &arguments[1])?;
    if let Value::Int(code) = arguments[0] {
        return Ok(Value::Int(table.get(code as u32).into()));
    }
    let point = m.int_term(&arguments[0]);
    let value = if table.is_class() {
        let member = table.member(m, point);
        m.terms.bool_to_int(member)
    } else {
        table.lookup(m, point)
    };
    Ok(m.int_value(value))
}

pub fn all_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let table = named(m, &arguments[1])?;
    let stray = has_point(m, &arguments[0], table, false);
    let all = m.terms.not(stray);
    Ok(m.bool_value(all))
}

pub fn any_in(m: &mut Machine, arguments: &[Value]) -> Flow<Value> {
    let table = named(m, &arguments[1])?;
    let any = has_point(m, &arguments[0], table, true);
    Ok(m.bool_value(any))
}

/// Where some point of the text is inside the class, or outside it.
fn has_point(m: &mut Machine, text: &Value, class: &Ranges, inside: bool) -> TermId {
    if let Some(points) = concrete(text) {
        return m.terms.bool(points.iter().any(|&point| class.has(point) == inside));
    }
    let marks = Sym::of(m, text).marks(m, class, inside);
    m.terms.any(&marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_sorted_and_disjoint() {
        for table in TABLES {
            assert!(table.entries.iter().all(|entry| entry.0 <= entry.1 && entry.2 != 0), "{}", table.name);
            assert!(table.entries.windows(2).all(|pair| pair[0].1 < pair[1].0), "{}", table.name);
        }
    }

    #[test]
    fn a_superscript_is_a_digit_but_no_decimal() {
        assert!(DIGIT.has('²'.into()) && !DECIMAL.has('²'.into()));
        assert_eq!(u32::from('٣') - DECIMAL_ZERO.get('٣'.into()) as u32, 3);
    }
}
