//! Reads backslash escapes and bracketed sets.

use super::sets::SetBuilder;
use super::syntax::{Alphabet, Cursor, Error, fail, symbol};
use crate::text::character_names::point_named;
use crate::text::codes::LAST_CODE_POINT;

/// What an escape or a character stands for inside a set.
pub enum Member {
    Point(u32),
    /// The letter of a class such as `\d`.
    Class(char),
}

impl Cursor<'_> {
    /// Reads what follows a backslash, as it is read inside a set.
    pub fn escape(&mut self) -> Result<Member, Error> {
        let start = self.position - 1;
        let Some(point) = self.take() else { return fail("bad escape (end of pattern)", start) };
        Ok(Member::Point(match symbol(point) {
            letter @ ('d' | 'D' | 's' | 'S' | 'w' | 'W') => return Ok(Member::Class(letter)),
            'a' => 7,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            'x' => self.hexadecimal(2, start)?,
            'u' if !self.is_bytes => self.hexadecimal(4, start)?,
            'U' if !self.is_bytes => self.hexadecimal(8, start)?,
            'N' if !self.is_bytes => self.named()?,
            '0'..='7' => self.octal(start)?,
            other if other.is_ascii_alphanumeric() => return fail(format!("bad escape \\{other}"), start),
            _ => point,
        }))
    }

    fn hexadecimal(&mut self, count: usize, start: usize) -> Result<u32, Error> {
        let digits = self.digits(16, count);
        match u32::from_str_radix(&digits, 16) {
            Ok(point @ ..=LAST_CODE_POINT) if digits.len() == count => Ok(point),
            _ if digits.len() < count => fail(format!("incomplete escape {}", self.since(start)), start),
            _ => fail(format!("bad escape {}", self.since(start)), start),
        }
    }

    fn octal(&mut self, start: usize) -> Result<u32, Error> {
        self.position = start + 1;
        match u32::from_str_radix(&self.digits(8, 3), 8) {
            Ok(point @ ..256) => Ok(point),
            _ => fail(format!("octal escape value {} outside of range 0-0o377", self.since(start)), start),
        }
    }

    /// Reads the group's number after a backslash, unless something else or an octal escape stands there.
    pub fn group_number(&mut self) -> Option<usize> {
        let start = self.position;
        let is_octal = self.peek() == Some('0') || self.digits(8, 3).len() == 3;
        self.position = start;
        if is_octal { None } else { self.digits(10, 2).parse().ok() }
    }

    fn member(&mut self, opening: usize) -> Result<Member, Error> {
        match self.take() {
            None => fail("unterminated character set", opening),
            Some(point) if symbol(point) == '\\' => self.escape(),
            Some(point) => Ok(Member::Point(point)),
        }
    }

    /// Warns of a doubled character at the cursor that a later Python may read as an operation on sets.
    fn warn_of_operator(&mut self) {
        let operation = match self.peek() {
            Some('-') => "difference",
            Some('&') => "intersection",
            Some('~') => "symmetric difference",
            Some('|') => "union",
            _ => return,
        };
        if self.source.get(self.position + 1) == self.source.get(self.position) {
            self.warnings.push(format!("Possible set {operation} at position {}", self.position));
        }
    }

    /// Reads the `{name}` after `\N`.
    fn named(&mut self) -> Result<u32, Error> {
        if !self.skip('{') {
            return fail("missing {", self.position);
        }
        let name = self.name('}', "character name")?;
        // Aliases are not known here, so a name that is not found may still be one.
        point_named(&name.to_ascii_uppercase())
            .ok_or(Error::Unsupported("an unknown character's name in a regular expression"))
    }

    /// Reads what follows a `[`. Also tells whether the set is negated.
    pub fn set(&mut self, alphabet: Alphabet) -> Result<(SetBuilder, bool), Error> {
        let opening = self.position - 1;
        if self.peek() == Some('[') {
            self.warnings.push(format!("Possible nested set at position {}", self.position));
        }
        let negated = self.skip('^');
        let (first, mut set) = (self.position, SetBuilder::default());
        while self.position == first || !self.skip(']') {
            let start = self.position;
            if start != first {
                self.warn_of_operator();
            }
            let member = self.member(opening)?;
            let is_range = self.peek() == Some('-') && self.source.get(self.position + 1) != Some(&']'.into());
            if is_range {
                self.warn_of_operator();
                self.position += 1;
            }
            match (member, is_range.then(|| self.member(opening)).transpose()?) {
                (Member::Point(point), None) => set.written.push((point, point)),
                (Member::Class(letter), None) => set.add_class(letter, alphabet),
                (Member::Point(low), Some(Member::Point(high))) if low <= high => set.written.push((low, high)),
                _ => return fail(format!("bad character range {}", self.since(start)), start),
            }
        }
        Ok((set, negated))
    }
}
