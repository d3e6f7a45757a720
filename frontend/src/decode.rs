//! Turns the bytes of a source file into text, by the rules of PEP 263.

use crate::lines::Lines;
use crate::{Diagnostic, MAX_SOURCE_BYTES, Span};

const BOM: &[u8] = b"\xef\xbb\xbf";

/// Decodes a file. Every line of the result ends in `\n` alone.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    check_size(bytes.len())?;
    let (bytes, has_bom) = bytes.strip_prefix(BOM).map_or((bytes, false), |rest| (rest, true));
    let text = match cookie(bytes) {
        None => decode_utf8(bytes)?,
        Some((name, line)) => {
            let span = Span { line, column: 1, end_line: line, end_column: 1 };
            match codec(&name) {
                Some(Codec::Utf8) => decode_utf8(bytes)?,
                _ if has_bom => {
                    return Err(Diagnostic::new("encoding", format!("encoding problem: {name} with BOM"), span));
                }
                Some(codec) => codec.decode(bytes).ok_or_else(|| {
                    Diagnostic::new("encoding", format!("the file is not valid in its declared encoding, {name}"), span)
                })?,
                None => {
                    let message = format!("unknown encoding: {name}");
                    return Err(Diagnostic::new("unsupported", message, span).with_help("save the file as UTF-8"));
                }
            }
        }
    };
    Ok(normalize_newlines(&text))
}

pub(crate) fn check_size(bytes: usize) -> Result<(), Diagnostic> {
    if bytes <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the source is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
    Err(Diagnostic::new("limit", message, Span { line: 1, column: 1, end_line: 1, end_column: 1 }))
}

pub(crate) fn normalize_newlines(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

fn decode_utf8(bytes: &[u8]) -> Result<String, Diagnostic> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let before = normalize_newlines(&String::from_utf8_lossy(valid));
        let span = Lines::new(&before).span_between(before.len(), before.len());
        Diagnostic::new("encoding", format!("the byte \\x{:02x} is not valid UTF-8", rest[0]), span)
            .with_help("save the file as UTF-8, or declare its encoding on the first line: # coding: latin-1")
    })
}

/// Finds the declared encoding and its line. Only blanks or a comment may precede a declaration on the second line.
fn cookie(bytes: &[u8]) -> Option<(String, u32)> {
    let breaks = bytes.iter().enumerate().filter(|(_, byte)| matches!(byte, b'\n' | b'\r'));
    let end = breaks.map(|(offset, _)| offset).nth(3).unwrap_or(bytes.len());
    let head = normalize_newlines(&String::from_utf8_lossy(&bytes[..end]));
    for (line, number) in head.lines().zip(1..=2) {
        let line = line.trim_start_matches([' ', '\t', '\x0c']);
        if !line.is_empty() && !line.starts_with('#') {
            return None;
        }
        for (offset, word) in line.match_indices("coding") {
            let Some(rest) = line[offset + word.len()..].strip_prefix([':', '=']) else { continue };
            let characters = rest.trim_start_matches([' ', '\t']).chars();
            let name: String = characters.take_while(|&c| c.is_ascii_alphanumeric() || "-_.".contains(c)).collect();
            if !name.is_empty() {
                return Some((name, number));
            }
        }
    }
    None
}

enum Codec {
    Utf8,
    Ascii,
    Latin1,
    Table(&'static encoding_rs::Encoding),
}

/// The web's labels mostly match Python's. Those that the web maps to a different table are left out.
fn codec(name: &str) -> Option<Codec> {
    let name = name.to_ascii_lowercase().replace('_', "-");
    let is = |family: &str| name.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    if is("utf-8") || ["utf8", "u8", "utf", "cp65001"].contains(&name.as_str()) {
        return Some(Codec::Utf8);
    }
    if ["latin-1", "latin1", "latin", "l1", "iso-8859-1", "iso8859-1", "iso-latin-1", "cp819"].into_iter().any(is) {
        return Some(Codec::Latin1);
    }
    let label = match name.as_str() {
        "ascii" | "us-ascii" | "646" => return Some(Codec::Ascii),
        "latin2" | "latin-2" => "iso-8859-2",
        "latin9" | "latin-9" => "iso-8859-15",
        "cp932" | "sjis" | "shift-jis" => "shift_jis",
        "cp936" | "gb2312" => "gbk",
        "cp949" => "euc-kr",
        "mac-roman" | "macroman" => "macintosh",
        other => other,
    };
    let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?;
    let stands_in = encoding.name().starts_with("windows") && !label.starts_with("windows") && !label.starts_with("cp");
    (encoding.is_ascii_compatible() && !stands_in).then_some(Codec::Table(encoding))
}

impl Codec {
    fn decode(&self, bytes: &[u8]) -> Option<String> {
        match self {
            Codec::Ascii if !bytes.is_ascii() => None,
            Codec::Utf8 | Codec::Ascii => String::from_utf8(bytes.to_vec()).ok(),
            Codec::Latin1 => Some(bytes.iter().map(|&byte| char::from(byte)).collect()),
            Codec::Table(encoding) => {
                let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
                // The web fills the holes of Windows' code pages with control characters, where Python refuses.
                let has_hole =
                    encoding.name().starts_with("windows") && text.contains(|c| matches!(c, '\u{80}'..='\u{9f}'));
                (!has_hole).then(|| text.into_owned())
            }
        }
    }
}
