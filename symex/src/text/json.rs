//! Reads and writes concrete JSON that needs no hook. Whatever is rare or wrong is left to the model.

use irep::TermId;

use super::{LONGEST, floats, integers};
use crate::Machine;
use crate::natives::Shortcut;
use crate::objects::ClassId;
use crate::value::{Seq, Text, Value};

/// Deeper nests may be cycles, or may meet the limit on recursion.
const DEEPEST: usize = 48;

/// No limit on the digits of an int can be lower.
const MOST_DIGITS: usize = 640;

const SHORT_ESCAPES: [(u8, u8); 7] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'b', 8), (b'f', 12), (b'n', b'\n'), (b'r', b'\r'), (b't', b'\t')];

pub const SHORTCUTS: &[Shortcut] =
    &[Shortcut::new("json.decoder:_read_plainly", read), Shortcut::new("json.encoder:_write_plainly", write)];

fn read(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [_, Value::Str(text), Value::Int(start @ 0..)] = arguments else { return None };
    let mut reader = Reader { text: &text.points, at: *start as usize };
    let value = reader.value(m, 0)?;
    Some(Value::tuple(vec![value, Value::size(reader.at)]))
}

struct Reader<'a> {
    text: &'a [u32],
    at: usize,
}

impl Reader<'_> {
    /// The next character, if it is ASCII or Latin-1.
    fn peek(&self) -> Option<u8> {
        u8::try_from(*self.text.get(self.at)?).ok()
    }

    fn take(&mut self, wanted: u8) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn skip_blanks(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.at += 1;
        }
    }

    fn value(&mut self, m: &mut Machine, depth: usize) -> Option<Value> {
        match self.peek().filter(|_| depth < DEEPEST)? {
            b'"' => self.string(),
            b'n' => self.word("null", Value::None),
            b't' => self.word("true", Value::Bool(true)),
            b'f' => self.word("false", Value::Bool(false)),
            b'[' => {
                let mut items = Vec::new();
                self.members(b']', |reader| reader.value(m, depth + 1).map(|item| items.push(item)))?;
                Some(m.new_list(Seq::of(items)))
            }
            b'{' => {
                let dict = m.new_table(ClassId::DICT);
                self.members(b'}', |reader| {
                    let key = reader.string()?;
                    reader.skip_blanks();
                    reader.take(b':').then(|| reader.skip_blanks())?;
                    let value = reader.value(m, depth + 1)?;
                    m.quick_set(&dict, &key, &value)
                })?;
                Some(Value::Object(dict))
            }
            _ => self.number(),
        }
    }

    fn word(&mut self, word: &str, value: Value) -> Option<Value> {
        word.bytes().all(|letter| self.take(letter)).then_some(value)
    }

    fn members(&mut self, closer: u8, mut member: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.at += 1;
        self.skip_blanks();
        if self.take(closer) {
            return Some(());
        }
        loop {
            member(self)?;
            self.skip_blanks();
            if !self.take(b',') {
                return self.take(closer).then_some(());
            }
            self.skip_blanks();
        }
    }

    fn digits(&mut self) -> Option<()> {
        let start = self.at;
        while self.peek().is_some_and(|digit| digit.is_ascii_digit()) {
            self.at += 1;
        }
        (self.at > start).then_some(())
    }

    fn number(&mut self) -> Option<Value> {
        let start = self.at;
        self.take(b'-');
        if !self.take(b'0') {
            self.digits()?;
        }
        let whole = self.at;
        if self.take(b'.') {
            self.digits()?;
        }
        if self.take(b'e') || self.take(b'E') {
            self.at += usize::from(matches!(self.peek(), Some(b'+' | b'-')));
            self.digits()?;
        }
        let numeral: String = self.text[start..self.at].iter().map(|&point| char::from(point as u8)).collect();
        if self.at > whole {
            return numeral.parse().ok().map(Value::Float);
        }
        let big = || (numeral.len() <= MOST_DIGITS).then(|| numeral.parse().ok().map(Value::big))?;
        numeral.parse().ok().map(Value::Int).or_else(big)
    }

    fn string(&mut self) -> Option<Value> {
        self.take(b'"').then_some(())?;
        let mut points = Vec::new();
        loop {
            let rest = &self.text[self.at..];
            let run = &rest[..rest.iter().position(|&point| is_special(point))?];
            self.at += run.len();
            if self.take(b'"') {
                return Some(Value::Str(if points.is_empty() {
                    Text::new(run)
                } else {
                    Text::new([&points, run].concat())
                }));
            }
            self.take(b'\\').then(|| points.extend_from_slice(run))?;
            points.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Option<u32> {
        let letter = self.peek()?;
        self.at += 1;
        match letter {
            b'/' => Some(letter.into()),
            b'u' => match self.code_unit()? {
                high @ 0xd800..0xdc00 => {
                    (self.take(b'\\') && self.take(b'u')).then_some(())?;
                    let low = self.code_unit().filter(|low| (0xdc00..0xe000).contains(low))?;
                    Some(0x10000 + (high - 0xd800) * 0x400 + low - 0xdc00)
                }
                unit => Some(unit),
            },
            _ => SHORT_ESCAPES.iter().find(|pair| pair.0 == letter).map(|pair| pair.1.into()),
        }
    }

    fn code_unit(&mut self) -> Option<u32> {
        let digits = self.text.get(self.at..self.at + 4)?;
        self.at += 4;
        digits.iter().try_fold(0, |unit, &digit| Some(unit * 16 + char::from_u32(digit)?.to_digit(16)?))
    }
}

fn is_special(point: u32) -> bool {
    point < 0x20 || point == u32::from(b'"') || point == u32::from(b'\\')
}

fn write(m: &mut Machine, arguments: &[Value]) -> Option<Value> {
    let [_, value, Value::Str(comma), Value::Str(colon), indent, Value::Bool(is_ascii), Value::Bool(sorts)] = arguments
    else {
        return None;
    };
    let indent = match indent {
        Value::None => None,
        Value::Int(width @ 0..=64) => Some(vec![u32::from(b' '); *width as usize]),
        Value::Str(indent) => Some(indent.points.to_vec()),
        _ => return None,
    };
    let (comma, colon, longest) = (&*comma.points, &*colon.points, LONGEST.min(m.settings.size_limit));
    let mut writer = Writer { out: Vec::new(), comma, colon, indent, is_ascii: *is_ascii, sorts: *sorts, longest };
    writer.value(m, value, 0)?;
    Some(Value::Str(Text::new(writer.out)))
}

struct Writer<'a> {
    out: Vec<u32>,
    comma: &'a [u32],
    colon: &'a [u32],
    indent: Option<Vec<u32>>,
    is_ascii: bool,
    sorts: bool,
    longest: usize,
}

impl Writer<'_> {
    fn ascii(&mut self, text: &str) {
        self.out.extend(text.bytes().map(u32::from));
    }

    fn value(&mut self, m: &mut Machine, value: &Value, depth: usize) -> Option<()> {
        match value {
            _ if depth >= DEEPEST => return None,
            Value::None => self.ascii("null"),
            Value::Bool(truth) => self.ascii(if *truth { "true" } else { "false" }),
            Value::Int(_) => self.out.extend(integers::plain_text(value, 10)?),
            Value::Float(number) if number.is_finite() => self.ascii(&floats::write(*number, 'r', 0, false)),
            Value::Str(text) => self.string(&text.points),
            Value::Object(dict) if dict.class() == ClassId::DICT => {
                let table = m.read_table(dict, Clone::clone);
                let mut entries = Vec::new();
                for entry in table.entries().filter(|entry| entry.present != TermId::FALSE) {
                    let key = match (&entry.key, entry.present) {
                        (Value::Str(key), TermId::TRUE) => key.clone(),
                        (Value::Int(_), TermId::TRUE) if !self.sorts => {
                            Text::new(integers::plain_text(&entry.key, 10)?)
                        }
                        _ => return None,
                    };
                    entries.push((key, &entry.value));
                }
                if self.sorts {
                    entries.sort_by(|a, b| a.0.points.cmp(&b.0.points));
                }
                self.members("{}", &entries, depth, |writer, (key, value)| {
                    writer.string(&key.points);
                    writer.out.extend_from_slice(writer.colon);
                    writer.value(m, value, depth + 1)
                })?;
            }
            _ => {
                let seq = m.sequence(value).filter(|seq| seq.length.is_none())?;
                self.members("[]", &seq.items, depth, |writer, item| writer.value(m, item, depth + 1))?;
            }
        }
        (self.out.len() <= self.longest).then_some(())
    }

    fn members<T>(
        &mut self,
        brackets: &str,
        members: &[T],
        depth: usize,
        mut write: impl FnMut(&mut Self, &T) -> Option<()>,
    ) -> Option<()> {
        self.ascii(&brackets[..1]);
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                self.out.extend_from_slice(self.comma);
            }
            self.new_line(depth + 1);
            write(self, member)?;
        }
        if !members.is_empty() {
            self.new_line(depth);
        }
        self.ascii(&brackets[1..]);
        Some(())
    }

    fn new_line(&mut self, depth: usize) {
        if let Some(indent) = &self.indent {
            self.out.push(b'\n'.into());
            (0..depth).for_each(|_| self.out.extend_from_slice(indent));
        }
    }

    fn string(&mut self, text: &[u32]) {
        self.ascii("\"");
        for &point in text {
            if !is_special(point) && (point < 0x7f || !self.is_ascii) {
                self.out.push(point);
            } else if let Some(pair) = SHORT_ESCAPES.iter().find(|pair| u32::from(pair.1) == point) {
                self.out.extend([b'\\', pair.0].map(u32::from));
            } else if point <= 0xffff {
                self.ascii(&format!("\\u{point:04x}"));
            } else {
                self.ascii(&format!("\\u{:04x}\\u{:04x}", 0xd7c0 + (point >> 10), 0xdc00 + point % 0x400));
            }
        }
        self.ascii("\"");
    }
}
