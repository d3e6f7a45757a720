//! Writes a result in each format, and reads back the documents that `verify` wrote.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Diagnostic, Palette, Report, SCHEMA, Survey, html, markdown, sarif, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Markdown,
    Html,
}

/// How the text report looks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub palette: Palette,
    pub has_stats: bool,
    pub has_full_traces: bool,
}

impl Report {
    pub fn render(&self, format: Format, style: Style) -> String {
        match format {
            Format::Text => text::render(self, style),
            Format::Json => to_json(self),
            _ => Survey::new(vec![self.clone()]).render(format, style),
        }
    }
}

impl Survey {
    pub fn render(&self, format: Format, style: Style) -> String {
        match format {
            Format::Text => text::render_survey(self, style),
            Format::Json => to_json(self),
            Format::Sarif => to_json(&sarif::render(self)),
            Format::Markdown => markdown::render(self),
            Format::Html => html::render(self),
        }
    }
}

pub fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("a report has only string keys") + "\n"
}

/// Reads a document that `verify` wrote. `what` names its kind for a diagnostic.
pub fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Diagnostic> {
    let refusal = |why: String| Diagnostic::new("format", format!("{} is not {what}: {why}", path.display()));
    let file = std::fs::File::open(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    let document: serde_json::Value =
        serde_json::from_reader(std::io::BufReader::new(file)).map_err(|error| refusal(error.to_string()))?;
    if document["schema"] != SCHEMA {
        return Err(refusal(format!("its schema is {}, and this version reads {SCHEMA}", document["schema"])));
    }
    serde_json::from_value(document).map_err(|error| refusal(error.to_string()))
}
