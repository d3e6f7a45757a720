//! Places in the user's source, and how one is shown with a caret.

use frontend::Span;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::{Palette, Tone, plain};

/// The most characters of one line that a report holds, and that an excerpt shows.
const LONGEST_LINE: usize = 2000;
const WIDEST_EXCERPT: usize = 160;

/// A stretch of source. Lines and columns start at 1, and line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub function: String,
    /// The text of `line`.
    pub source: String,
}

impl Place {
    pub fn new(file: &str, span: Span, source: &str) -> Self {
        let Span { line, column, end_line, end_column } = span;
        let source = source.chars().take(LONGEST_LINE).collect();
        Self { file: file.to_owned(), line, column, end_line, end_column, function: String::new(), source }
    }

    /// Takes the line from the text of the whole file.
    pub fn within(file: &str, source: &str, span: Span) -> Self {
        let text = span.line.checked_sub(1).and_then(|index| split_lines(source).nth(index as usize));
        Self::new(file, span, text.unwrap_or_default())
    }

    pub fn whole(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    /// `file:line`.
    pub fn label(&self) -> String {
        if self.line == 0 { self.file.clone() } else { format!("{}:{}", self.file, self.line) }
    }

    /// Splits the line into what precedes the stretch, its part on this line, and what follows.
    pub fn parts(&self) -> [&str; 3] {
        let source = self.source.trim_end();
        let offset = |column: u32| source.char_indices().nth(column.saturating_sub(1) as usize).map(|(at, _)| at);
        let start = offset(self.column).unwrap_or(source.len());
        let end = offset(self.end_column).filter(|_| self.end_line == self.line).unwrap_or(source.len()).max(start);
        [&source[..start], &source[start..end], &source[end..]]
    }
}

/// Splits at the line ends that Python knows.
pub fn split_lines(source: &str) -> impl Iterator<Item = &str> {
    source.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Shows a place as a heading and its line, with carets under the stretch.
pub fn excerpt(place: &Place, tone: Tone, palette: Palette) -> String {
    let number = place.line.to_string();
    let margin = " ".repeat(number.len());
    let column = if place.line > 0 && place.column > 0 { format!(":{}", place.column) } else { String::new() };
    let function = if place.function.is_empty() { String::new() } else { format!(" in {}", place.function) };
    let arrow = palette.paint(Tone::Faint, "-->");
    let heading = format!(" {margin}{arrow} {}\n", plain(&format!("{}{column}{function}", place.label())));
    if place.source.trim().is_empty() {
        return heading;
    }
    let [before, marked, after] = place.parts().map(|part| plain(&part.replace('\t', "    ")));
    let room = WIDEST_EXCERPT / 2;
    let (before, marked, after) = (keep_end(&before, room), keep_start(&marked, room), keep_start(&after, room));
    let bar = palette.paint(Tone::Faint, "|");
    let (number, indent) = (palette.paint(Tone::Faint, &number), " ".repeat(before.width()));
    let carets = palette.paint(tone, &"^".repeat(marked.width().max(1)));
    format!("{heading} {number} {bar} {before}{marked}{after}\n {margin} {bar} {indent}{carets}\n")
}

pub fn keep_start(text: &str, count: usize) -> String {
    text.char_indices().nth(count).map_or(text.to_owned(), |(at, _)| format!("{}...", &text[..at]))
}

fn keep_end(text: &str, count: usize) -> String {
    text.char_indices().nth_back(count).map_or(text.to_owned(), |(at, _)| format!("...{}", &text[at..]))
}
