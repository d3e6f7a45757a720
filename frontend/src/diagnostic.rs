//! What is wrong with a source file, as data.

use serde::{Deserialize, Serialize};

/// A stretch of source. Lines and columns start at 1, columns count code points, and the end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

/// A reason to refuse a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// `syntax`, `indentation`, `tabs` and `encoding` are errors in CPython too. `limit` and `unsupported` are ours
    /// alone, so they must not be taken for a `SyntaxError`.
    pub id: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub span: Span,
}

impl Diagnostic {
    pub fn new(id: &'static str, message: impl Into<String>, span: Span) -> Self {
        Self { id, message: message.into(), help: None, span }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the exception with which CPython refuses the same source, if it does.
    pub fn exception(&self) -> Option<&'static str> {
        match self.id {
            "syntax" | "encoding" => Some("SyntaxError"),
            "indentation" => Some("IndentationError"),
            "tabs" => Some("TabError"),
            _ => None,
        }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}: {}", self.span.line, self.span.column, self.message)
    }
}

impl std::error::Error for Diagnostic {}
