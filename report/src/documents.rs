//! Writes a result in each format, and reads back the documents that `verify` wrote.
#![allow(clippy::disallowed_methods, reason = "no job reads these documents")]

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Diagnostic, Palette, Report, SCHEMA, Survey, html, junit, lines, markdown, sarif, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Markdown,
    Html,
    Concise,
    Github,
    Junit,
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
            Format::Concise => lines::concise(self, style),
            Format::Github => lines::github(self, style),
            Format::Junit => junit::render(self),
        }
    }
}

pub fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("a report has only string keys") + "\n"
}

/// Reads a file of settings or results. An editor or a shell may have given it a byte order mark.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let bytes = std::fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => {
            Err(Diagnostic::new("read", format!("{} is not valid {}", path.display(), encoding.name())))
        }
    }
}

/// Reads a document that `verify` wrote. `what` names its kind for a diagnostic.
pub fn read_json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Diagnostic> {
    read_versioned(path, what, SCHEMA)
}

/// The same for a kind of which every version up to `latest` is read.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, what: &str, latest: u32) -> Result<T, Diagnostic> {
    let refusal = |why: String| Diagnostic::new("format", format!("{} is not {what}: {why}", path.display()));
    let document: serde_json::Value = serde_json::from_str(&read_text(path)?).map_err(|it| refusal(it.to_string()))?;
    if !(1..=latest).any(|version| document["schema"] == version) {
        return Err(refusal(format!("its schema is {}, and this version reads up to {latest}", document["schema"])));
    }
    serde_json::from_value(document).map_err(|error| refusal(error.to_string()))
}
