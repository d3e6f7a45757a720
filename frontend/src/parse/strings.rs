//! Reads string literals, with the f-strings of PEP 701.
//!
//! A Rust string cannot hold a lone surrogate. In the tree one is [`ESCAPE`] and then a stand-in for it, and `ESCAPE`
//! itself is doubled. [`code_points`] undoes that.

use rustpython_ast::text_size::TextRange;
use rustpython_ast::{Constant, ConversionFlag, Expr, ExprConstant, ExprFormattedValue, ExprJoinedStr, Ranged};
use rustpython_parser::{StringKind, Tok};

use super::tokens::{Token, Tokenizer};
use crate::{Diagnostic, with_stack};

const ESCAPE: char = char::MAX;
/// Moves the surrogates into the private use area that follows them.
const STAND_IN_OFFSET: u32 = 0x800;
/// How many format specs may enclose a field.
const MAX_SPEC_DEPTH: usize = 2;
const MAX_F_STRINGS: usize = 149;

/// Gives the value of a string constant in the tree.
pub fn code_points(text: &str) -> Vec<u32> {
    let mut points = Vec::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let stand_in = if character == ESCAPE { characters.next().filter(|&next| next != ESCAPE) } else { None };
        points.push(stand_in.map_or(character.into(), |next| u32::from(next) - STAND_IN_OFFSET));
    }
    points
}

#[derive(Clone, Copy)]
struct Quoting {
    start: usize,
    prefix_length: usize,
    quote: &'static str,
    is_raw: bool,
    is_bytes: bool,
    is_formatted: bool,
}

/// The fields read so far with the text between them, and the text since the last.
#[derive(Default)]
struct Parts {
    values: Vec<Expr>,
    text: String,
}

impl Parts {
    fn push(&mut self, point: u32) {
        match char::from_u32(point) {
            Some(ESCAPE) => self.text.extend([ESCAPE, ESCAPE]),
            Some(character) => self.text.push(character),
            None => self.text.extend([ESCAPE].into_iter().chain(char::from_u32(point + STAND_IN_OFFSET))),
        }
    }

    fn flush(&mut self, range: TextRange) {
        if !self.text.is_empty() {
            let value = Constant::Str(std::mem::take(&mut self.text));
            self.values.push(ExprConstant { range, value, kind: None }.into());
        }
    }

    fn join(mut self, range: TextRange) -> Expr {
        self.flush(range);
        ExprJoinedStr { range, values: self.values }.into()
    }
}

impl Tokenizer<'_> {
    pub(super) fn is_at_string(&self) -> bool {
        self.quoting().is_some()
    }

    fn quoting(&self) -> Option<Quoting> {
        let prefix_length = self.rest().bytes().take(3).position(|byte| matches!(byte, b'\'' | b'"'))?;
        let (prefix, rest) = self.rest().split_at(prefix_length);
        let prefix = prefix.to_ascii_lowercase();
        ["", "r", "u", "b", "f", "rb", "br", "rf", "fr"].contains(&prefix.as_str()).then_some(Quoting {
            start: self.at,
            prefix_length,
            quote: ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| rest.starts_with(quote))?,
            is_raw: prefix.contains('r'),
            is_bytes: prefix.contains('b'),
            is_formatted: prefix.contains('f'),
        })
    }

    /// Reads adjacent literals as one blank token, and keeps their node for the tree.
    pub(super) fn strings(&mut self) -> Result<Token, Diagnostic> {
        let first = self.quoting().expect("a string starts here");
        let (mut parts, mut is_formatted, mut end) = (Parts::default(), false, self.at);
        while let Some(quoting) = self.quoting() {
            if quoting.is_bytes != first.is_bytes {
                return Err(self.error("cannot mix bytes and nonbytes literals", first.start));
            }
            is_formatted |= quoting.is_formatted;
            self.at += quoting.prefix_length + quoting.quote.len();
            self.f_strings += usize::from(quoting.is_formatted);
            if self.f_strings > MAX_F_STRINGS {
                return Err(self.error("too many nested f-strings", quoting.start));
            }
            self.contents(quoting, 0, &mut parts)?;
            self.f_strings -= usize::from(quoting.is_formatted);
            end = self.at;
            self.skip_blanks()?;
        }
        self.at = end;
        let range = self.range_from(first.start);
        let literal = if is_formatted {
            parts.join(range)
        } else if first.is_bytes {
            let value = Constant::Bytes(parts.text.chars().map(|character| character as u8).collect());
            ExprConstant { range, value, kind: None }.into()
        } else {
            let kind = self.text[first.start..].starts_with('u').then(|| "u".to_owned());
            ExprConstant { range, value: Constant::Str(parts.text), kind }.into()
        };
        self.literals.insert(range.start(), literal);
        Ok((Tok::String { value: String::new(), kind: StringKind::RawString, triple_quoted: false }, range))
    }

    /// Reads past the closing quote or, in a format spec, up to the closing brace.
    fn contents(&mut self, quoting: Quoting, spec_depth: usize, parts: &mut Parts) -> Result<(), Diagnostic> {
        let is_spec = spec_depth > 0;
        loop {
            if self.rest().starts_with(quoting.quote) {
                self.at += if is_spec { 0 } else { quoting.quote.len() };
                return Ok(());
            }
            match self.peek() {
                Some('\n') if quoting.quote.len() == 1 && is_spec => return self.skip_blanks(),
                Some('\n') if quoting.quote.len() == 1 => return Err(self.unterminated(quoting)),
                None => return Err(self.unterminated(quoting)),
                Some('\\') => self.escape(quoting, parts)?,
                Some('}') if is_spec => return Ok(()),
                Some(brace @ ('{' | '}')) if quoting.is_formatted => {
                    if !is_spec && (self.eat("{{") || self.eat("}}")) {
                        parts.push(brace.into());
                    } else if brace == '{' {
                        with_stack(|| self.field(quoting, spec_depth, parts))?;
                    } else {
                        return Err(self.error("f-string: single '}' is not allowed", self.at));
                    }
                }
                Some(character) if quoting.is_bytes && !character.is_ascii() => {
                    return Err(self.error("bytes can only contain ASCII literal characters", quoting.start));
                }
                Some(character) => {
                    parts.push(character.into());
                    self.at += character.len_utf8();
                }
            }
        }
    }

    fn unterminated(&self, quoting: Quoting) -> Diagnostic {
        let triple = if quoting.quote.len() == 3 { "triple-quoted " } else { "" };
        let kind = if quoting.is_formatted { "f-string" } else { "string" };
        self.error(format!("unterminated {triple}{kind} literal"), quoting.start)
    }

    fn escape(&mut self, quoting: Quoting, parts: &mut Parts) -> Result<(), Diagnostic> {
        self.at += 1;
        let start = self.at;
        let Some(letter) = self.peek() else { return Ok(()) };
        self.at += letter.len_utf8();
        let point = match letter {
            '\\' | '\'' | '"' | '\n' if quoting.is_raw => {
                parts.push('\\'.into());
                letter.into()
            }
            _ if quoting.is_raw => self.backslash(start),
            '\n' => return Ok(()),
            '\\' | '\'' | '"' => letter.into(),
            'a' => 7,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            '0'..='7' => {
                self.at = start;
                self.escape_digits(8, 3).0
            }
            'x' => self.hexadecimal_escape(2, "\\xXX")?,
            'u' if !quoting.is_bytes => self.hexadecimal_escape(4, "\\uXXXX")?,
            'U' if !quoting.is_bytes => self.hexadecimal_escape(8, "\\UXXXXXXXX")?,
            'N' if !quoting.is_bytes => self.named_escape()?,
            _ => self.backslash(start),
        };
        parts.push(point);
        Ok(())
    }

    /// Keeps a backslash that escapes nothing, and goes back to what follows it.
    fn backslash(&mut self, next: usize) -> u32 {
        self.at = next;
        '\\'.into()
    }

    /// Reads up to `most` digits, and gives their value and count.
    fn escape_digits(&mut self, radix: u32, most: usize) -> (u32, usize) {
        let digits = self.rest().chars().take(most).map_while(|digit| digit.to_digit(radix));
        let (value, count) = digits.fold((0, 0), |(value, count), digit| (value * radix + digit, count + 1));
        self.at += count;
        (value, count)
    }

    fn hexadecimal_escape(&mut self, length: usize, form: &str) -> Result<u32, Diagnostic> {
        let start = self.at - 2;
        match self.escape_digits(16, length) {
            (_, count) if count < length => Err(self.error(format!("truncated {form} escape"), start)),
            (point, _) if point > char::MAX.into() => Err(self.error("illegal Unicode character", start)),
            (point, _) => Ok(point),
        }
    }

    fn named_escape(&mut self) -> Result<u32, Diagnostic> {
        let start = self.at - 2;
        let braced = self.rest().strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, _) = braced.ok_or_else(|| self.error("malformed \\N character escape", start))?;
        self.at += name.len() + 2;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ' || c == '-');
        let character = is_name.then(|| unicode_names2::character(name)).flatten();
        character.map(u32::from).ok_or_else(|| self.error("unknown Unicode character name", start))
    }

    /// Reads `{value=!conversion:spec}`.
    fn field(&mut self, quoting: Quoting, spec_depth: usize, parts: &mut Parts) -> Result<(), Diagnostic> {
        let start = self.at;
        if spec_depth > MAX_SPEC_DEPTH {
            return Err(self.error("f-string: expressions nested too deeply", start));
        }
        self.open_bracket()?;
        let value = self.field_value(start)?;
        let is_echoed = self.eat("=");
        if is_echoed {
            self.skip_blanks()?;
            self.text[start + 1..self.at].chars().for_each(|character| parts.push(character.into()));
        }
        let mut conversion = self.conversion()?;
        let mut format_spec = None;
        if self.eat(":") {
            let (spec_start, mut spec) = (self.at - 1, Parts::default());
            self.contents(quoting, spec_depth + 1, &mut spec)?;
            format_spec = Some(Box::new(spec.join(self.range_from(spec_start))));
        } else if is_echoed && conversion == ConversionFlag::None {
            conversion = ConversionFlag::Repr;
        }
        if !self.eat("}") {
            return Err(self.error("f-string: expecting '}'", self.at));
        }
        self.brackets.pop();
        let range = self.range_from(start);
        parts.flush(TextRange::empty(range.start()));
        parts.values.push(ExprFormattedValue { range, value: Box::new(value), conversion, format_spec }.into());
        Ok(())
    }

    fn field_value(&mut self, start: usize) -> Result<Expr, Diagnostic> {
        let depth = self.brackets.len();
        let mut tokens: Vec<Token> = Vec::new();
        loop {
            self.skip_blanks()?;
            match self.rest().as_bytes() {
                [] => return Err(self.error("f-string: expecting '}'", start)),
                [b'!' | b'=', b'=', ..] => {}
                [b'!' | b'=' | b':' | b'}', ..] if self.brackets.len() == depth => break,
                _ => {}
            }
            tokens.push(self.token()?);
        }
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return Err(self.error("f-string: valid expression required before the end of the field", self.at));
        };
        let range = first.1.cover(last.1);
        // Without brackets of its own, a generator expression would borrow the ones that are put around the field.
        let is_bare = first.0 != Tok::Lpar;
        match self.parse_enclosed(Tok::Lpar, tokens, Tok::Rpar, range)? {
            Expr::GeneratorExp(it) if is_bare => Err(self.error("f-string: invalid syntax", it.start().into())),
            value => Ok(value),
        }
    }

    fn conversion(&mut self) -> Result<ConversionFlag, Diagnostic> {
        if !self.eat("!") {
            return Ok(ConversionFlag::None);
        }
        let conversion = match self.peek() {
            Some('s') => ConversionFlag::Str,
            Some('r') => ConversionFlag::Repr,
            Some('a') => ConversionFlag::Ascii,
            _ => return Err(self.error("f-string: invalid conversion character: expected 's', 'r', or 'a'", self.at)),
        };
        self.at += 1;
        self.skip_blanks()?;
        Ok(conversion)
    }
}
