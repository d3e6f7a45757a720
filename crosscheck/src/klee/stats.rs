//! Reads the last row of `run.stats`, an SQLite database with one table.
//!
//! That takes one walk down a B-tree, which is not worth linking SQLite into `verify` for.

use std::collections::BTreeMap;

const HEADER_SIZE: usize = 100;
const INTERIOR_PAGE: u8 = 5;
const LEAF_PAGE: u8 = 13;
/// Far more levels than a real tree has, so that a file with a cycle ends.
const MOST_LEVELS: usize = 20;

enum Field<'a> {
    Int(i64),
    Text(&'a [u8]),
    Other,
}

/// Gives the integer columns by name, or `None` when the file is not as KLEE writes it.
pub fn read_stats(file: &[u8]) -> Option<BTreeMap<String, i64>> {
    file.starts_with(b"SQLite format 3\0").then_some(())?;
    let [.., Field::Int(root), Field::Text(definition)] = last_row(file, 1)?[..] else { return None };
    let (_, columns) = str::from_utf8(definition).ok()?.split_once('(')?;
    let names = columns.split(',').map(|column| column.split_whitespace().next().unwrap_or_default().to_owned());
    let row = names.zip(last_row(file, usize::try_from(root).ok()?)?);
    Some(
        row.filter_map(|(name, field)| if let Field::Int(value) = field { Some((name, value)) } else { None })
            .collect(),
    )
}

/// Finds the last row of the table whose root is the page `number`.
fn last_row(file: &[u8], mut number: usize) -> Option<Vec<Field<'_>>> {
    let size = Some(unsigned(file.get(16..18)?)).map(|size| if size == 1 { 1 << 16 } else { size })?;
    for _ in 0..MOST_LEVELS {
        let page = file.get(number.checked_sub(1)?.checked_mul(size)?..)?.get(..size)?;
        let header = page.get(if number == 1 { HEADER_SIZE } else { 0 }..)?;
        match *header.first()? {
            INTERIOR_PAGE => number = unsigned(header.get(8..12)?),
            LEAF_PAGE => {
                let last = unsigned(header.get(3..5)?).checked_sub(1)?;
                let mut cell = page.get(unsigned(header.get(8 + 2 * last..10 + 2 * last)?)..)?;
                let (length, _row_id) = (varint(&mut cell)?, varint(&mut cell)?);
                return record(cell.get(..length)?);
            }
            _ => return None,
        }
    }
    None
}

/// A record is a header of types, and then the fields.
fn record(bytes: &[u8]) -> Option<Vec<Field<'_>>> {
    let (mut types, mut body) = bytes.split_at_checked(varint(&mut &*bytes)?)?;
    varint(&mut types)?;
    let mut fields = Vec::new();
    while !types.is_empty() {
        fields.push(match varint(&mut types)? {
            code @ 1..=6 => {
                let digits = body.split_off(..[1, 2, 3, 4, 6, 8][code - 1])?;
                Field::Int(
                    digits[1..].iter().fold(i64::from(digits[0] as i8), |value, &byte| value << 8 | i64::from(byte)),
                )
            }
            code @ (8 | 9) => Field::Int(code as i64 - 8),
            code @ 12.. => Field::Text(body.split_off(..(code - 12) / 2)?),
            code => body.split_off(..if code == 7 { 8 } else { 0 }).map(|_| Field::Other)?,
        });
    }
    Some(fields)
}

fn unsigned(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// Reads seven bits a byte, the most significant first. No length or row number here needs the ninth byte.
fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(8).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().fold(0, |value, &byte| value << 7 | usize::from(byte & 0x7f)))
}
