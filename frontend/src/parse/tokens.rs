//! Splits source text into the tokens that the grammar takes.

use std::collections::HashMap;

use rustpython_ast::Expr;
use rustpython_ast::text_size::{TextRange, TextSize};
use rustpython_parser::Tok;
use rustpython_parser::lexer::KEYWORDS;
use unicode_normalization::UnicodeNormalization;

use crate::Diagnostic;
use crate::lines::Lines;

// These are CPython's own limits.
const MAX_BRACKETS: usize = 200;
const MAX_INDENTS: usize = 100;

pub(super) type Token = (Tok, TextRange);

pub(super) struct Tokenizer<'a> {
    pub text: &'a str,
    pub lines: &'a Lines,
    pub at: usize,
    /// The nodes of the string tokens that are not yet in a tree, by their start.
    pub literals: HashMap<TextSize, Expr>,
    /// The offsets of the open brackets.
    pub brackets: Vec<usize>,
    /// How many f-strings are open.
    pub f_strings: usize,
    pub comments: Vec<TextRange>,
    indents: Vec<Indent>,
}

/// Indentation must compare alike whether a tab is eight columns or one.
#[derive(Clone, Copy, Default)]
struct Indent {
    columns: usize,
    characters: usize,
    /// Whether this is the block of a `match`, where `case` is a keyword.
    holds_cases: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(text: &'a str, lines: &'a Lines) -> Self {
        Self {
            text,
            lines,
            at: 0,
            literals: HashMap::new(),
            brackets: Vec::new(),
            f_strings: 0,
            comments: Vec::new(),
            indents: Vec::new(),
        }
    }

    pub fn file(&mut self) -> Result<Vec<Token>, Diagnostic> {
        if let Some(offset) = self.text.find('\0') {
            return Err(self.error("source code cannot contain null bytes", offset));
        }
        let mut tokens = Vec::new();
        let mut follows_match = false;
        while let Some(indent) = self.next_indent()? {
            self.change_indent(Indent { holds_cases: follows_match, ..indent }, &mut tokens)?;
            let mut line = self.logical_line()?;
            follows_match = self.mark_soft_keywords(&mut line);
            tokens.append(&mut line);
            tokens.push((Tok::Newline, self.range_from(self.at)));
            self.eat("\n");
        }
        let end = tokens.last().map_or_else(TextRange::default, |token| token.1);
        tokens.extend(self.indents.drain(..).map(|_| (Tok::Dedent, end)));
        Ok(tokens)
    }

    /// Steps over blank lines and measures the next line's indentation, unless the text ends.
    fn next_indent(&mut self) -> Result<Option<Indent>, Diagnostic> {
        loop {
            let mut indent = Indent::default();
            for byte in self.rest().bytes() {
                (indent.columns, indent.characters) = match byte {
                    b' ' => (indent.columns + 1, indent.characters + 1),
                    b'\t' => (indent.columns / 8 * 8 + 8, indent.characters + 1),
                    b'\x0c' => (0, 0),
                    _ => break,
                };
            }
            self.skip_blanks()?;
            if !self.eat("\n") {
                return Ok(self.peek().map(|_| indent));
            }
        }
    }

    fn change_indent(&mut self, indent: Indent, tokens: &mut Vec<Token>) -> Result<(), Diagnostic> {
        let here = self.range_from(self.at);
        let mut has_dedented = false;
        while self.indents.pop_if(|open| open.columns > indent.columns).is_some() {
            tokens.push((Tok::Dedent, here));
            has_dedented = true;
        }
        let open = self.indents.last().copied().unwrap_or_default();
        let fail = |id, message| Err(Diagnostic { id, ..self.error(message, self.at) });
        if has_dedented && open.columns != indent.columns {
            return fail("indentation", "unindent does not match any outer indentation level");
        }
        if indent.columns.cmp(&open.columns) != indent.characters.cmp(&open.characters) {
            return fail("tabs", "inconsistent use of tabs and spaces in indentation");
        }
        if indent.columns > open.columns {
            if self.indents.len() + 1 == MAX_INDENTS {
                return fail("indentation", "too many levels of indentation");
            }
            self.indents.push(indent);
            tokens.push((Tok::Indent, here));
        }
        Ok(())
    }

    fn logical_line(&mut self) -> Result<Vec<Token>, Diagnostic> {
        let mut line = Vec::new();
        while !matches!(self.peek(), None | Some('\n')) {
            line.push(self.token()?);
            self.skip_blanks()?;
        }
        match self.brackets.last() {
            Some(&open) => Err(self.error(format!("'{}' was never closed", &self.text[open..=open]), open)),
            None => Ok(line),
        }
    }

    /// Turns names into soft keywords where nothing else would parse. Tells whether the line starts a `match`.
    fn mark_soft_keywords(&self, line: &mut Vec<Token>) -> bool {
        let is_word = |token: &Token, word| matches!(&token.0, Tok::Name { name } if name == word);
        for index in 1..line.len() {
            if line[index].0.is_name() && is_word(&line[index - 1], "type") {
                line[index - 1].0 = Tok::Type;
            }
        }
        if is_word(&line[0], "case") && self.indents.last().is_some_and(|open| open.holds_cases) {
            line[0].0 = Tok::Case;
        }
        let last = line.len() - 1;
        let is_match = is_word(&line[0], "match") && line[last].0 == Tok::Colon;
        if is_match {
            line[0].0 = Tok::Match;
            // The grammar forgets that a trailing comma makes the subject a tuple.
            if line[last - 1].0 == Tok::Comma {
                line.insert(last, (Tok::Rpar, line[last - 1].1));
                line.insert(1, (Tok::Lpar, line[1].1));
            }
        }
        is_match
    }

    /// Steps over spaces, comments and continued lines, and over line ends inside brackets.
    pub fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.at += match self.rest().as_bytes() {
                [b' ' | b'\t' | b'\x0c', ..] => 1,
                [b'\n', ..] if !self.brackets.is_empty() => 1,
                [b'#', ..] => {
                    let length = self.rest().find('\n').unwrap_or(self.rest().len());
                    self.comments.push(TextRange::at(TextSize::new(self.at as u32), TextSize::new(length as u32)));
                    length
                }
                [b'\\'] | [b'\\', b'\n'] => return Err(self.error("unexpected EOF while parsing", self.at)),
                [b'\\', b'\n', ..] => 2,
                [b'\\', ..] => {
                    return Err(self.error("unexpected character after line continuation character", self.at));
                }
                _ => return Ok(()),
            };
        }
    }

    /// Reads one token. The text must not be at its end.
    pub fn token(&mut self) -> Result<Token, Diagnostic> {
        let start = self.at;
        let token = match self.rest().as_bytes() {
            _ if self.is_at_string() => return self.strings(),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
            _ if self.rest().starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) => self.word(),
            [b'(', ..] => self.open_bracket().map(|()| Tok::Lpar)?,
            [b'[', ..] => self.open_bracket().map(|()| Tok::Lsqb)?,
            [b'{', ..] => self.open_bracket().map(|()| Tok::Lbrace)?,
            [b')', ..] => self.close_bracket('(', ')').map(|()| Tok::Rpar)?,
            [b']', ..] => self.close_bracket('[', ']').map(|()| Tok::Rsqb)?,
            [b'}', ..] => self.close_bracket('{', '}').map(|()| Tok::Rbrace)?,
            _ => self.operator()?,
        };
        Ok((token, self.range_from(start)))
    }

    fn word(&mut self) -> Tok {
        let rest = self.rest();
        let word = &rest[..rest.find(|c| !is_identifier_part(c)).unwrap_or(rest.len())];
        self.at += word.len();
        match KEYWORDS.get(word) {
            Some(Tok::Match | Tok::Case | Tok::Type) | None if word.is_ascii() => Tok::Name { name: word.to_owned() },
            Some(keyword) => keyword.clone(),
            None => Tok::Name { name: word.nfkc().collect() },
        }
    }

    pub fn open_bracket(&mut self) -> Result<(), Diagnostic> {
        if self.brackets.len() == MAX_BRACKETS {
            return Err(self.error("too many nested parentheses", self.at));
        }
        self.brackets.push(self.at);
        self.at += 1;
        Ok(())
    }

    fn close_bracket(&mut self, open: char, close: char) -> Result<(), Diagnostic> {
        let message = match self.brackets.pop().map(|offset| char::from(self.text.as_bytes()[offset])) {
            Some(found) if found == open => {
                self.at += 1;
                return Ok(());
            }
            Some(found) => format!("closing parenthesis '{close}' does not match opening parenthesis '{found}'"),
            None => format!("unmatched '{close}'"),
        };
        Err(self.error(message, self.at))
    }

    fn operator(&mut self) -> Result<Tok, Diagnostic> {
        for length in (1..=3).rev() {
            if let Some(token) = self.rest().get(..length).and_then(operator) {
                self.at += length;
                return Ok(token);
            }
        }
        let character = self.peek().unwrap_or_default();
        let point = u32::from(character);
        let message = if character.is_ascii_graphic() {
            "invalid syntax".to_owned()
        } else if character.escape_debug().len() > 1 {
            format!("invalid non-printable character U+{point:04X}")
        } else {
            format!("invalid character '{character}' (U+{point:04X})")
        };
        Err(self.error(message, self.at))
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let is_there = self.rest().starts_with(expected);
        self.at += if is_there { expected.len() } else { 0 };
        is_there
    }

    pub fn range_from(&self, start: usize) -> TextRange {
        TextRange::new(TextSize::new(start as u32), TextSize::new(self.at as u32))
    }

    pub fn error(&self, message: impl Into<String>, offset: usize) -> Diagnostic {
        Diagnostic::new("syntax", message, self.lines.span_between(offset, offset))
    }
}

pub(super) fn is_identifier_part(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

fn operator(text: &str) -> Option<Tok> {
    Some(match text {
        "**=" => Tok::DoubleStarEqual,
        "//=" => Tok::DoubleSlashEqual,
        "<<=" => Tok::LeftShiftEqual,
        ">>=" => Tok::RightShiftEqual,
        "..." => Tok::Ellipsis,
        "**" => Tok::DoubleStar,
        "//" => Tok::DoubleSlash,
        "<<" => Tok::LeftShift,
        ">>" => Tok::RightShift,
        "->" => Tok::Rarrow,
        "==" => Tok::EqEqual,
        "!=" => Tok::NotEqual,
        "<=" => Tok::LessEqual,
        ">=" => Tok::GreaterEqual,
        ":=" => Tok::ColonEqual,
        "+=" => Tok::PlusEqual,
        "-=" => Tok::MinusEqual,
        "*=" => Tok::StarEqual,
        "/=" => Tok::SlashEqual,
        "%=" => Tok::PercentEqual,
        "&=" => Tok::AmperEqual,
        "|=" => Tok::VbarEqual,
        "^=" => Tok::CircumflexEqual,
        "@=" => Tok::AtEqual,
        ":" => Tok::Colon,
        "," => Tok::Comma,
        ";" => Tok::Semi,
        "." => Tok::Dot,
        "=" => Tok::Equal,
        "+" => Tok::Plus,
        "-" => Tok::Minus,
        "*" => Tok::Star,
        "/" => Tok::Slash,
        "%" => Tok::Percent,
        "&" => Tok::Amper,
        "|" => Tok::Vbar,
        "^" => Tok::CircumFlex,
        "@" => Tok::At,
        "~" => Tok::Tilde,
        "<" => Tok::Less,
        ">" => Tok::Greater,
        _ => return None,
    })
}
