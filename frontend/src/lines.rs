//! Converts byte offsets to lines and columns.

use crate::Span;

/// An index of a text that answers in logarithmic time, however long a line is.
#[derive(Debug)]
pub struct Lines {
    starts: Vec<usize>,
    /// The offsets of the bytes that continue a character.
    continuations: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let mut lines = Self { starts: vec![0], continuations: Vec::new() };
        for (offset, byte) in text.bytes().enumerate() {
            match byte {
                b'\n' => lines.starts.push(offset + 1),
                0x80..0xc0 => lines.continuations.push(offset),
                _ => {}
            }
        }
        lines
    }

    pub fn span_between(&self, start: usize, end: usize) -> Span {
        let (line, column) = self.position(start);
        let (end_line, end_column) = self.position(end);
        Span { line, column, end_line, end_column }
    }

    /// Gives the line, from 1, and the bytes before `offset` on it, as Python's `ast` counts.
    pub fn byte_position(&self, offset: usize) -> (usize, usize) {
        let line = self.starts.partition_point(|&start| start <= offset);
        (line, offset - self.starts[line - 1])
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let (line, bytes) = self.byte_position(offset);
        let continuations_before = |limit| self.continuations.partition_point(|&at| at < limit);
        let characters = bytes - (continuations_before(offset) - continuations_before(offset - bytes));
        (line as u32, characters as u32 + 1)
    }
}
