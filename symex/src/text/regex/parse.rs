//! Parses a pattern, with CPython's errors.

use super::escapes::Member;
use super::sets::SetBuilder;
use super::syntax::{
    ASCII, Alphabet, Anchor, Counts, Cursor, DOTALL, Error, IGNORECASE, LOCALE, MULTILINE, Nesting, Node, Pattern,
    UNBOUNDED, UNICODE, VERBOSE, fail, symbol,
};
use crate::text::unicode::{NAME_REST, NAME_START};

/// CPython's parser recurses, and runs out of frames somewhere past this depth.
const DEEPEST: usize = 200;

/// The flags of which only one can apply.
const ALPHABETS: i64 = ASCII | LOCALE | UNICODE;

pub fn parse(source: &[u32], is_bytes: bool, flags: i64) -> Result<Pattern, Error> {
    let cursor = Cursor { source, position: 0, is_bytes, warnings: Vec::new() };
    let mut parser = Parser { cursor, flags, widths: vec![None], ..Parser::default() };
    let tree = parser.alternatives()?;
    let flags = checked_flags(parser.flags, is_bytes)?;
    if parser.cursor.peek().is_some() {
        return fail("unbalanced parenthesis", parser.cursor.position);
    }
    if let Some((group, position)) = parser.conditions.iter().find(|(group, _)| *group >= parser.widths.len()) {
        return fail(format!("invalid group reference {group}"), *position);
    }
    if let Some(complaint) = parser.lookbehind_complaint {
        return Err(Error::Syntax(complaint.to_owned(), None));
    }
    let shortest = tree.widths(&parser.widths).0;
    Ok(Pattern {
        tree,
        flags,
        groups: parser.widths.len() - 1,
        names: parser.names,
        shortest,
        warnings: parser.cursor.warnings,
    })
}

fn checked_flags(flags: i64, is_bytes: bool) -> Result<i64, Error> {
    let has = |wanted: i64| flags & wanted == wanted;
    let problem = match is_bytes {
        false if has(LOCALE) => "cannot use LOCALE flag with a str pattern",
        false if has(ASCII | UNICODE) => "ASCII and UNICODE flags are incompatible",
        true if has(UNICODE) => "cannot use UNICODE flag with a bytes pattern",
        true if has(ASCII | LOCALE) => "ASCII and LOCALE flags are incompatible",
        _ => return Ok(if is_bytes || has(ASCII) { flags } else { flags | UNICODE }),
    };
    Err(Error::Builtin("ValueError", problem))
}

fn flag_of(letter: char) -> Option<i64> {
    let flags = [IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII];
    "iLmsuxa".find(letter).map(|index| flags[index])
}

#[derive(Default)]
struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The flags that apply at the cursor.
    flags: i64,
    /// The lengths that each group can match, once it is closed. Group 0 never is.
    widths: Vec<Option<(u32, u32)>>,
    names: Vec<(String, usize)>,
    /// The groups that conditionals test, which may come later, and where.
    conditions: Vec<(usize, usize)>,
    /// The first group of the outermost lookbehind around the cursor.
    lookbehind: Option<usize>,
    lookbehind_complaint: Option<&'static str>,
    depth: usize,
}

impl Parser<'_> {
    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    fn alphabet(&self) -> Alphabet {
        if self.cursor.is_bytes || self.has(ASCII) { Alphabet::Ascii } else { Alphabet::Unicode }
    }

    fn ignored_case(&self) -> Option<Alphabet> {
        self.has(IGNORECASE).then(|| self.alphabet())
    }

    fn set(&self, set: SetBuilder, negated: bool) -> Node {
        Node::Set(set.finish(self.ignored_case(), negated))
    }

    fn alternatives(&mut self) -> Result<Node, Error> {
        let first = self.sequence(self.depth == 0)?;
        if self.cursor.peek() != Some('|') {
            return Ok(first);
        }
        let mut nodes = vec![first];
        while self.cursor.skip('|') {
            nodes.push(self.sequence(false)?);
        }
        Ok(Node::Either(nodes))
    }

    fn sequence(&mut self, is_first: bool) -> Result<Node, Error> {
        let (mut nodes, mut is_repeated) = (Vec::new(), false);
        while let Some(next) = self.cursor.peek().filter(|next| !matches!(next, '|' | ')')) {
            let start = self.cursor.position;
            self.cursor.position += 1;
            if self.has(VERBOSE) && matches!(next, ' ' | '\t'..='\r' | '#') {
                if next == '#' {
                    self.skip_past('\n');
                }
            } else if let Some((least, most)) = self.counts(next)? {
                let body = match nodes.pop() {
                    None | Some(Node::Anchor(_)) => return fail("nothing to repeat", start),
                    Some(_) if is_repeated => return fail("multiple repeat", start),
                    Some(body) => body,
                };
                nodes.push(self.repeat(body, least, most));
                is_repeated = true;
            } else if let Some(node) = self.atom(start, is_first && nodes.is_empty())? {
                nodes.push(node);
                is_repeated = false;
            }
        }
        Ok(Node::Sequence(nodes))
    }

    /// Skips a comment, in which a backslash hides the next character. Tells whether its end was there.
    fn skip_past(&mut self, terminator: char) -> bool {
        while let Some(point) = self.cursor.take().map(symbol) {
            if point == terminator {
                return true;
            }
            if point == '\\' {
                self.cursor.take();
            }
        }
        false
    }

    /// Reads the counts of a repeat that starts with `first`. A `{` that starts none is a plain character.
    fn counts(&mut self, first: char) -> Result<Option<(u32, u32)>, Error> {
        match first {
            '?' => return Ok(Some((0, 1))),
            '*' => return Ok(Some((0, UNBOUNDED))),
            '+' => return Ok(Some((1, UNBOUNDED))),
            '{' if self.cursor.peek() != Some('}') => {}
            _ => return Ok(None),
        }
        let start = self.cursor.position;
        let least = self.cursor.digits(10, usize::MAX);
        let most = if self.cursor.skip(',') { self.cursor.digits(10, usize::MAX) } else { least.clone() };
        if !self.cursor.skip('}') {
            self.cursor.position = start;
            return Ok(None);
        }
        let count = |digits: &str, default| match digits.parse() {
            _ if digits.is_empty() => Ok(default),
            Ok(count) if count < UNBOUNDED => Ok(count),
            _ => Err(Error::Builtin("OverflowError", "the repetition number is too large")),
        };
        let (least, most) = (count(&least, 0)?, count(&most, UNBOUNDED)?);
        if most < least { fail("min repeat greater than max repeat", start) } else { Ok(Some((least, most))) }
    }

    fn repeat(&mut self, body: Node, least: u32, most: u32) -> Node {
        let counts = Counts { least, most, lazy: self.cursor.skip('?') };
        if counts.lazy || !self.cursor.skip('+') {
            return Node::Repeat(counts, Box::new(body));
        }
        // A possessive repeat gives back neither an iteration nor a part of one.
        let atomic = |node| Node::Nested(Nesting::Atomic, Box::new(node));
        atomic(Node::Repeat(counts, Box::new(if matches!(body, Node::Set(_)) { body } else { atomic(body) })))
    }

    /// Reads the item whose first character is at `start`. Comments and global flags give none.
    fn atom(&mut self, start: usize, is_first: bool) -> Result<Option<Node>, Error> {
        let point = self.cursor.source[start];
        Ok(Some(match symbol(point) {
            '(' => return self.parenthesis(start, is_first),
            '\\' => self.escape(start)?,
            '[' => {
                let (set, negated) = self.cursor.set(self.alphabet())?;
                self.set(set, negated)
            }
            '.' if self.has(DOTALL) => self.set(SetBuilder::default(), true),
            '.' => self.set(SetBuilder::of('\n'.into()), true),
            '^' => Node::Anchor(if self.has(MULTILINE) { Anchor::LineStart } else { Anchor::Start }),
            '$' => Node::Anchor(if self.has(MULTILINE) { Anchor::LineEnd } else { Anchor::LastLineEnd }),
            _ => self.set(SetBuilder::of(point), false),
        }))
    }

    fn escape(&mut self, start: usize) -> Result<Node, Error> {
        let boundary = |negated| Anchor::Boundary { alphabet: self.alphabet(), negated };
        let anchors = [('A', Anchor::Start), ('Z', Anchor::End), ('b', boundary(false)), ('B', boundary(true))];
        if let Some((_, anchor)) = anchors.into_iter().find(|(letter, _)| self.cursor.skip(*letter)) {
            return Ok(Node::Anchor(anchor));
        }
        if let Some(group) = self.cursor.group_number() {
            if group >= self.widths.len() {
                return fail(format!("invalid group reference {group}"), start + 1);
            }
            return self.backreference(group, start);
        }
        let mut set = SetBuilder::default();
        match self.cursor.escape()? {
            Member::Point(point) => set.written.push((point, point)),
            Member::Class(letter) => set.add_class(letter, self.alphabet()),
        }
        Ok(self.set(set, false))
    }

    fn backreference(&self, group: usize, position: usize) -> Result<Node, Error> {
        if self.widths[group].is_none() {
            return fail("cannot refer to an open group", position);
        }
        self.check_lookbehind(group)?;
        Ok(Node::Backreference(group, self.ignored_case()))
    }

    fn check_lookbehind(&self, group: usize) -> Result<(), Error> {
        match self.lookbehind {
            Some(_) if self.widths.get(group).is_none_or(Option::is_none) => {
                fail("cannot refer to an open group", self.cursor.position)
            }
            Some(first) if group >= first => {
                fail("cannot refer to group defined in the same lookbehind subpattern", self.cursor.position)
            }
            _ => Ok(()),
        }
    }

    fn parenthesis(&mut self, start: usize, is_first: bool) -> Result<Option<Node>, Error> {
        if !self.cursor.skip('?') {
            return self.group(start).map(Some);
        }
        let node = match symbol(self.cursor.expect("unexpected end of pattern")?) {
            ':' => self.body(start)?,
            '>' => Node::Nested(Nesting::Atomic, Box::new(self.body(start)?)),
            kind @ ('=' | '!') => {
                Node::Nested(Nesting::Look { back: 0, negated: kind == '!' }, Box::new(self.body(start)?))
            }
            '<' if matches!(self.cursor.peek(), Some('=' | '!')) => self.look_behind(start)?,
            'P' if self.cursor.skip('<') => self.named_group(start)?,
            'P' if self.cursor.skip('=') => {
                let (position, name) = (self.cursor.position, self.cursor.name(')', "group name")?);
                self.backreference(self.group_named(&name, position)?, position)?
            }
            '(' => self.conditional(start)?,
            '#' if self.skip_past(')') => return Ok(None),
            '#' => return fail("missing ), unterminated comment", start),
            letter if letter == '-' || flag_of(letter).is_some() => return self.with_flags(start, is_first),
            other => {
                if matches!(other, 'P' | '<') {
                    self.cursor.expect("unexpected end of pattern")?;
                }
                if self.cursor.source[self.cursor.position - 1] == u32::from('\\') {
                    self.cursor.take();
                }
                return fail(format!("unknown extension {}", self.cursor.since(start + 1)), start + 1);
            }
        };
        Ok(Some(node))
    }

    /// Reads up to and including the `)` that closes the parenthesis at `start`.
    fn enclosed<T>(&mut self, start: usize, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == DEEPEST {
            return Err(Error::Unsupported("a regular expression that is nested so deeply"));
        }
        self.depth += 1;
        let inner = read(self)?;
        self.depth -= 1;
        if self.cursor.skip(')') { Ok(inner) } else { fail("missing ), unterminated subpattern", start) }
    }

    fn body(&mut self, start: usize) -> Result<Node, Error> {
        self.enclosed(start, Self::alternatives)
    }

    fn group(&mut self, start: usize) -> Result<Node, Error> {
        let group = self.widths.len();
        self.widths.push(None);
        let body = self.body(start)?;
        self.widths[group] = Some(body.widths(&self.widths));
        Ok(Node::Group(group, Box::new(body)))
    }

    fn check_name(&self, name: &str, position: usize) -> Result<(), Error> {
        let fits =
            |(index, letter): (usize, char)| if index == 0 { &NAME_START } else { &NAME_REST }.has(letter.into());
        if name.chars().enumerate().all(fits) && (name.is_ascii() || !self.cursor.is_bytes) {
            return Ok(());
        }
        let show = |letter: char| match self.cursor.is_bytes && !letter.is_ascii() {
            true => format!("\\x{:02x}", u32::from(letter)),
            false => letter.to_string(),
        };
        fail(format!("bad character in group name '{}'", name.chars().map(show).collect::<String>()), position)
    }

    fn group_named(&self, name: &str, position: usize) -> Result<usize, Error> {
        self.check_name(name, position)?;
        match self.names.iter().find(|(known, _)| known == name) {
            Some(&(_, group)) => Ok(group),
            None => fail(format!("unknown group name '{name}'"), position),
        }
    }

    fn named_group(&mut self, start: usize) -> Result<Node, Error> {
        let (position, name) = (self.cursor.position, self.cursor.name('>', "group name")?);
        self.check_name(&name, position)?;
        let group = self.widths.len();
        if let Ok(earlier) = self.group_named(&name, position) {
            return fail(
                format!("redefinition of group name '{name}' as group {group}; was group {earlier}"),
                position,
            );
        }
        self.names.push((name, group));
        self.group(start)
    }

    fn look_behind(&mut self, start: usize) -> Result<Node, Error> {
        let negated = self.cursor.take() == Some('!'.into());
        let outer = self.lookbehind;
        self.lookbehind = outer.or(Some(self.widths.len()));
        let body = self.body(start)?;
        self.lookbehind = outer;
        let (back, most) = body.widths(&self.widths);
        if back == UNBOUNDED {
            self.lookbehind_complaint.get_or_insert("looks too much behind");
        } else if back != most {
            self.lookbehind_complaint.get_or_insert("look-behind requires fixed-width pattern");
        }
        Ok(Node::Nested(Nesting::Look { back, negated }, Box::new(body)))
    }

    fn conditional(&mut self, start: usize) -> Result<Node, Error> {
        let (position, name) = (self.cursor.position, self.cursor.name(')', "group name")?);
        let group = match name.bytes().all(|byte| byte.is_ascii_digit()).then(|| name.parse()) {
            None => self.group_named(&name, position)?,
            Some(Ok(0)) => return fail("bad group number", position),
            Some(Ok(group)) => group,
            Some(Err(_)) => return fail(format!("invalid group reference {name}"), position),
        };
        self.conditions.push((group, position));
        self.check_lookbehind(group)?;
        self.enclosed(start, |parser| {
            let yes = parser.sequence(false)?;
            let no = if parser.cursor.skip('|') { parser.sequence(false)? } else { Node::Sequence(Vec::new()) };
            if parser.cursor.peek() == Some('|') {
                return fail("conditional backref with more than two branches", parser.cursor.position);
            }
            Ok(Node::Conditional(group, Box::new(yes), Box::new(no)))
        })
    }

    /// Reads flag letters up to one of the `ends`, which it also returns.
    fn flag_letters(&mut self, ends: &str, missing: &str, removes: bool) -> Result<(i64, char), Error> {
        let mut flags = 0;
        loop {
            let missing = if removes && flags == 0 { "missing flag" } else { missing };
            let letter = symbol(self.cursor.expect(missing)?);
            let Some(flag) = flag_of(letter) else {
                if ends.contains(letter) && (flags != 0 || !removes) {
                    return Ok((flags, letter));
                }
                return fail(if letter.is_alphabetic() { "unknown flag" } else { missing }, self.cursor.position - 1);
            };
            flags |= flag;
            let problem = match flag {
                ASCII | LOCALE | UNICODE if removes => "cannot turn off flags 'a', 'u' and 'L'",
                LOCALE if !self.cursor.is_bytes => "cannot use 'L' flag with a str pattern",
                UNICODE if self.cursor.is_bytes => "cannot use 'u' flag with a bytes pattern",
                _ if (flags & ALPHABETS).count_ones() > 1 => "flags 'a', 'u' and 'L' are incompatible",
                _ => continue,
            };
            return fail(format!("bad inline flags: {problem}"), self.cursor.position);
        }
    }

    fn with_flags(&mut self, start: usize, is_first: bool) -> Result<Option<Node>, Error> {
        self.cursor.position -= 1;
        let (added, end) = self.flag_letters(")-:", "missing -, : or )", false)?;
        if end == ')' {
            self.flags |= added;
            return if is_first { Ok(None) } else { fail("global flags not at the start of the expression", start) };
        }
        let removed = if end == '-' { self.flag_letters(":", "missing :", true)?.0 } else { 0 };
        if added & removed != 0 {
            return fail("bad inline flags: flag turned on and off", self.cursor.position - 1);
        }
        let outer = self.flags;
        let replaced = if added & ALPHABETS == 0 { removed } else { removed | ALPHABETS };
        self.flags = outer & !replaced | added;
        let body = self.body(start)?;
        self.flags = outer;
        Ok(Some(body))
    }
}
