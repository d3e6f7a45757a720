//! An open file with its results, and how the protocol shows them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use checker::Listed;
use frontend::disk;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use report::{Place, Report, Survey, Verdict, Violation, describe_finding, describe_result, plain, rules, split_lines};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const ERROR: u8 = 1;
const WARNING: u8 = 2;
const INFORMATION: u8 = 3;
const HINT: u8 = 4;
/// The tag that fades code out.
const UNNECESSARY: u8 = 1;

/// Both count from 0, and `character` in UTF-16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Default)]
pub struct Document {
    /// As a scan from the working folder spells it, so that the two share their cache.
    pub file: String,
    pub version: i64,
    pub text: String,
    /// These three are those of the present text.
    pub functions: Vec<Listed>,
    pub results: Vec<Report>,
    pub project: Option<PathBuf>,
    /// What the editor was last sent.
    pub published: Value,
}

/// A violation, and the innermost place of this document on the way to it.
pub struct Finding<'a> {
    pub report: &'a Report,
    pub violation: &'a Violation,
    pub range: Range,
}

pub fn uri_of(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    format!("file://{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED))
}

impl Document {
    /// `None` for what is in no folder.
    pub fn open(uri: &str, version: i64, text: String) -> Option<Self> {
        let path = uri.strip_prefix("file:")?;
        let path = path.strip_prefix("//").map_or(path, |rest| rest.strip_prefix("localhost").unwrap_or(rest));
        let path = PathBuf::from(OsString::from_vec(percent_decode_str(path).collect()));
        disk::buffer_name(&path).filter(|_| path.is_absolute())?;
        let file = path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&path).to_str()?.to_owned();
        Some(Self { file, version, text, ..Self::default() })
    }

    pub fn edit(&mut self, version: i64, range: Option<Range>, text: String) {
        let stretch = range.map_or(0..self.text.len(), |it| self.offset(it.start)..self.offset(it.end.max(it.start)));
        self.text.replace_range(stretch, &text);
        (self.version, self.functions, self.results) = (version, Vec::new(), Vec::new());
    }

    /// Others only stand in for their files. A library is opened to be read, and a large one would take minutes.
    pub fn is_program(&self) -> bool {
        let is_library = |folder: &Path| {
            folder.ends_with("site-packages")
                || folder.ends_with("dist-packages")
                || folder.join("_sitebuiltins.py").is_file()
        };
        let file = Path::new(&self.file);
        file.extension().is_none_or(|end| end == "py" || end == "pyw") && !file.ancestors().any(is_library)
    }

    /// The text that is to stand in for the file, unless the file says the same.
    pub fn buffer(&self) -> Option<(PathBuf, String)> {
        let (name, text) = (disk::buffer_name(Path::new(&self.file))?, self.text.trim_start_matches('\u{feff}'));
        let says_it = |bytes: &[u8]| frontend::decode(bytes).is_ok_and(|it| split_lines(&it).eq(split_lines(text)));
        if name.is_file() && std::fs::read(&name).is_ok_and(|bytes| says_it(&bytes)) {
            return None;
        }
        // The editor has decoded it already, so a declaration of another encoding must not count.
        let is_declared = !text.is_ascii() && !says_it(text.as_bytes());
        Some((name, if is_declared { text.replacen("coding", "Coding", 1) } else { text.to_owned() }))
    }

    fn line(&self, index: usize) -> &str {
        split_lines(&self.text).nth(index).unwrap_or(&self.text[self.text.len()..])
    }

    fn offset(&self, Position { line, character }: Position) -> usize {
        let (line, mut units) = (self.line(line), 0);
        let is_before = |it: &char| {
            units += it.len_utf16();
            units <= character
        };
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        start + line.chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
    }

    /// The position so many bytes into a line that counts from 1.
    pub fn position(&self, line: u32, bytes: usize) -> Position {
        let line = line.saturating_sub(1) as usize;
        Position { line, character: self.line(line).get(..bytes).unwrap_or_default().encode_utf16().count() }
    }

    /// The part of a place that is on its first line.
    fn range(&self, place: &Place) -> Range {
        let source = self.line(place.line.saturating_sub(1) as usize).to_owned();
        let place = Place { source, ..place.clone() };
        let [before, marked, _] = place.parts().map(str::len);
        Range { start: self.position(place.line, before), end: self.position(place.line, before + marked) }
    }

    /// Each once, as the function that shows it most directly has it.
    pub fn findings<'a>(&'a self) -> Vec<Finding<'a>> {
        let all = self.results.iter().flat_map(|report| report.violations.iter().map(move |found| (report, found)));
        let mut all: Vec<_> = all.collect();
        all.sort_by_key(|(report, it)| (it.is_note(), it.duplicate_of.is_some(), it.stack.len(), &report.function));
        let mut seen = HashSet::new();
        let locate = |(report, violation): (&'a Report, &'a Violation)| {
            let Violation { place, stack, exception, .. } = violation;
            let own = [place].into_iter().chain(stack.iter().rev()).find(|place| place.file == self.file);
            let range = own.map_or_else(|| self.heading(report), |place| self.range(place));
            let is_new = seen.insert((range.start.line, range.start.character, exception, place.label()));
            is_new.then_some(Finding { report, violation, range })
        };
        let mut findings: Vec<_> = all.into_iter().filter_map(locate).collect();
        findings.sort_by_key(|finding| finding.range.start);
        findings
    }

    /// The name in the `def` of a result's function.
    fn heading(&self, report: &Report) -> Range {
        let function = self.functions.iter().rev().find(|function| Some(&function.name) == report.function.as_ref());
        let refusal = report.unknowns.first().map(|unknown| &unknown.place).filter(|place| place.file == self.file);
        let Some(place) = function.map(|function| &function.place).or(refusal) else { return Range::default() };
        let line = self.line(place.line.saturating_sub(1) as usize);
        let Some(start) = function.and_then(|_| line.find("def ")).map(|at| at + "def ".len()) else {
            return self.range(place);
        };
        let end = line[start..].find(['(', '[']).map_or(line.len(), |length| start + length);
        Range { start: self.position(place.line, start), end: self.position(place.line, end) }
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        let survey = Survey::new(self.results.clone());
        let warnings = survey.warnings().filter_map(|warning| {
            let place = warning.place.as_ref().filter(|place| place.file == self.file)?;
            let severity = if warning.rule == rules::NOTE { HINT } else { WARNING };
            let mut diagnostic = diagnostic(self.range(place), severity, &warning.rule, &warning.message);
            if warning.rule == rules::UNREACHABLE_CODE {
                diagnostic["tags"] = json!([UNNECESSARY]);
            }
            Some(diagnostic)
        });
        let is_open = |it: &&Report| it.verdict == Verdict::Unknown && !it.unknowns.is_empty() && !it.is_baselined;
        let undecided = self.results.iter().filter(is_open).map(|report| {
            let message = format!("Not proved: {}", report.why_undecided());
            diagnostic(self.heading(report), HINT, report.state.name(), &message)
        });
        self.findings().iter().map(|finding| finding.diagnostic(self)).chain(warnings).chain(undecided).collect()
    }

    /// The counterexamples of the findings at a position, or the verdict of the function that is named there.
    pub fn hover(&self, position: Position) -> Option<Value> {
        let holds = |range: Range| (range.start..=range.end).contains(&position);
        let findings = self.findings().into_iter().filter(|finding| holds(finding.range));
        let is_told = |report: &&Report| report.verdict != Verdict::Unknown || !report.unknowns.is_empty();
        let results = self.results.iter().filter(is_told).filter(|report| holds(self.heading(report)));
        let texts: Vec<_> =
            findings.map(|it| describe_finding(it.violation)).chain(results.map(describe_result)).collect();
        (!texts.is_empty()).then(|| json!({ "contents": { "kind": "markdown", "value": texts.join("---\n\n") } }))
    }
}

impl Finding<'_> {
    pub fn diagnostic(&self, document: &Document) -> Value {
        let Violation { place, rule, .. } = self.violation;
        let severity = if self.violation.is_note() { INFORMATION } else { ERROR };
        let mut diagnostic = diagnostic(self.range, severity, rule, &self.violation.sentence());
        if place.file != document.file {
            let [before, ..] = place.parts();
            let start =
                Position { line: place.line.saturating_sub(1) as usize, character: before.encode_utf16().count() };
            let location = json!({ "uri": uri_of(Path::new(&place.file)), "range": Range { start, end: start } });
            diagnostic["relatedInformation"] = json!([{ "location": location, "message": "It is raised here" }]);
        }
        diagnostic
    }
}

fn diagnostic(range: Range, severity: u8, code: &str, message: &str) -> Value {
    json!({ "range": range, "severity": severity, "code": code, "source": "verify", "message": plain(message) })
}
