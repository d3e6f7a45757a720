//! The tree of a pattern, with its flags already applied, and the cursor that reads one.

use std::rc::Rc;

use crate::text::unicode::Ranges;

pub const IGNORECASE: i64 = 2;
pub const LOCALE: i64 = 4;
pub const MULTILINE: i64 = 8;
pub const DOTALL: i64 = 16;
pub const UNICODE: i64 = 32;
pub const VERBOSE: i64 = 64;
pub const ASCII: i64 = 256;

/// The count of a repeat that has no upper bound, or the length of such a match.
pub const UNBOUNDED: u32 = u32::MAX;

pub struct Pattern {
    pub tree: Node,
    pub flags: i64,
    pub groups: usize,
    pub names: Vec<(String, usize)>,
    pub shortest: u32,
    /// The messages of CPython's `FutureWarning`s about its sets.
    pub warnings: Vec<String>,
}

pub enum Node {
    Set(Rc<Ranges>),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Group(usize, Box<Node>),
    Repeat(Counts, Box<Node>),
    Nested(Nesting, Box<Node>),
    Backreference(usize, Option<Alphabet>),
    Conditional(usize, Box<Node>, Box<Node>),
}

#[derive(Clone, Copy, Debug)]
pub struct Counts {
    pub least: u32,
    pub most: u32,
    pub lazy: bool,
}

/// A part of a pattern that is matched by itself, and never backtracked into.
#[derive(Clone, Copy, Debug)]
pub enum Nesting {
    Atomic,
    /// A lookaround that starts `back` characters earlier.
    Look {
        back: u32,
        negated: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    LineStart,
    End,
    /// The end, or just before a newline that ends the text.
    LastLineEnd,
    LineEnd,
    Boundary {
        alphabet: Alphabet,
        negated: bool,
    },
}

/// What counts as a letter, a digit, a space and a change of case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alphabet {
    Ascii,
    Unicode,
}

#[derive(Debug)]
pub enum Error {
    /// An `re.error`, with its position.
    Syntax(String, Option<usize>),
    /// A builtin exception, with its message.
    Builtin(&'static str, &'static str),
    Unsupported(&'static str),
}

impl Node {
    /// The most groups that hold one point of a match, or `None` if a group may hold a point outside the match.
    pub fn overlap(&self) -> Option<usize> {
        match self {
            Self::Set(_) | Self::Anchor(_) | Self::Backreference(..) => Some(0),
            Self::Sequence(nodes) | Self::Either(nodes) => {
                nodes.iter().try_fold(0, |most, node| Some(node.overlap()?.max(most)))
            }
            Self::Group(_, body) => Some(body.overlap()? + 1),
            Self::Repeat(_, body) | Self::Nested(Nesting::Atomic, body) => body.overlap(),
            Self::Nested(Nesting::Look { .. }, body) => body.overlap().filter(|&groups| groups == 0),
            Self::Conditional(_, yes, no) => Some(yes.overlap()?.max(no.overlap()?)),
        }
    }

    /// The least and the greatest length of a match, given those of each closed group.
    pub fn widths(&self, groups: &[Option<(u32, u32)>]) -> (u32, u32) {
        let hull = |a: (u32, u32), b: (u32, u32)| (a.0.min(b.0), a.1.max(b.1));
        let sum = |a: (u32, u32), b: (u32, u32)| (a.0.saturating_add(b.0), a.1.saturating_add(b.1));
        match self {
            Self::Set(_) => (1, 1),
            Self::Anchor(_) | Self::Nested(Nesting::Look { .. }, _) => (0, 0),
            Self::Sequence(nodes) => nodes.iter().map(|node| node.widths(groups)).fold((0, 0), sum),
            Self::Either(nodes) => nodes.iter().map(|node| node.widths(groups)).fold((UNBOUNDED, 0), hull),
            Self::Group(_, body) | Self::Nested(Nesting::Atomic, body) => body.widths(groups),
            Self::Repeat(counts, body) => {
                let (least, most) = body.widths(groups);
                (least.saturating_mul(counts.least), most.saturating_mul(counts.most))
            }
            Self::Backreference(group, _) => groups[*group].unwrap_or((0, UNBOUNDED)),
            Self::Conditional(_, yes, no) => hull(yes.widths(groups), no.widths(groups)),
        }
    }
}

#[derive(Default)]
pub struct Cursor<'a> {
    pub source: &'a [u32],
    pub position: usize,
    pub is_bytes: bool,
    pub warnings: Vec<String>,
}

/// A point as a character of the syntax. A surrogate has no meaning there, and nor has what stands for it.
pub fn symbol(point: u32) -> char {
    char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub fn fail<T>(message: impl Into<String>, position: usize) -> Result<T, Error> {
    Err(Error::Syntax(message.into(), Some(position)))
}

impl Cursor<'_> {
    pub fn peek(&self) -> Option<char> {
        self.source.get(self.position).copied().map(symbol)
    }

    pub fn take(&mut self) -> Option<u32> {
        let point = *self.source.get(self.position)?;
        self.position += 1;
        Some(point)
    }

    /// Takes the next character, or fails with the message at the end of the pattern.
    pub fn expect(&mut self, message: &str) -> Result<u32, Error> {
        self.take().map_or_else(|| fail(message, self.position), Ok)
    }

    pub fn skip(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.position += usize::from(found);
        found
    }

    /// Takes up to `most` ASCII digits of a base.
    pub fn digits(&mut self, base: u32, most: usize) -> String {
        let rest = self.source[self.position..].iter().map(|&point| symbol(point));
        let digits: String = rest.take(most).take_while(|digit| digit.is_digit(base)).collect();
        self.position += digits.len();
        digits
    }

    /// The text between a position and the cursor.
    pub fn since(&self, start: usize) -> String {
        self.source[start..self.position].iter().map(|&point| symbol(point)).collect()
    }

    /// Takes a name and the character that ends it.
    pub fn name(&mut self, terminator: char, what: &str) -> Result<String, Error> {
        let start = self.position;
        while self.peek().is_some_and(|next| next != terminator) {
            self.position += 1;
        }
        let name = self.since(start);
        if name.is_empty() {
            return fail(format!("missing {what}"), start);
        }
        if self.skip(terminator) { Ok(name) } else { fail(format!("missing {terminator}, unterminated name"), start) }
    }
}
