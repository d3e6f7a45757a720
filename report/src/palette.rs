//! Makes text safe for a terminal, and colours it.

/// Escapes whatever a terminal would act on, so that the user's text stays text on one line.
pub fn plain(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            '\r' => escaped.push_str("\\r"),
            '\t' => escaped.push_str("\\t"),
            _ if character.is_control() => escaped.push_str(&format!("\\x{:02x}", u32::from(character))),
            // Line separators, and the marks that reorder text.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// The roles that text can have on a terminal.
#[derive(Clone, Copy, Debug)]
pub enum Tone {
    Bad,
    Good,
    Doubtful,
    Strong,
    Faint,
    Value,
}

/// Colours text, or leaves it as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Palette {
    pub is_coloured: bool,
}

impl Palette {
    /// Escapes `text` and gives it a tone.
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let text = plain(text);
        if !self.is_coloured {
            return text;
        }
        let code = match tone {
            Tone::Bad => "1;31",
            Tone::Good => "1;32",
            Tone::Doubtful => "1;33",
            Tone::Strong => "1",
            Tone::Faint => "2",
            Tone::Value => "36",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
