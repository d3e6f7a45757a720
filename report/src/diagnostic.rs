//! Bad input, as data: what is wrong, where, and what to do about it.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Palette, Place, SCHEMA, Tone, excerpt, plain};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub id: String,
    pub message: String,
    pub help: Option<String>,
    #[serde(flatten)]
    pub place: Option<Box<Place>>,
}

impl Diagnostic {
    pub fn new(id: &str, message: impl Into<String>) -> Self {
        Self { id: id.to_owned(), message: message.into(), help: None, place: None }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new("usage", message)
    }

    /// `action` is `read` or `write`.
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::new(action, format!("cannot {action} {}: {}", path.display(), describe_io(error)))
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn render(&self, palette: Palette) -> String {
        let mut text = format!("{} {}\n", palette.paint(Tone::Bad, "error:"), plain(&self.message));
        if let Some(place) = &self.place {
            text += &excerpt(place, Tone::Bad, palette);
        }
        if let Some(help) = &self.help {
            text += &format!("{} {}\n", palette.paint(Tone::Strong, "help:"), plain(help));
        }
        text
    }

    /// The document that stands in for a JSON report.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "schema": SCHEMA, "error": self }))
    }
}

/// Words an error of the system without its number.
pub fn describe_io(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().split(" at path").next().unwrap_or_default().to_owned()
}
