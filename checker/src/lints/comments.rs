//! Warns of an ignore comment that silences nothing, since it would hide the next bug on its line.

use irep::Location;
use report::rules::{self, RULES};

use crate::Checker;
use crate::ignores::Ignore;

impl Checker<'_> {
    /// A survey takes the warning back if the comment serves another function.
    pub(crate) fn warn_of_unused_ignores(&mut self) {
        let program = self.program.clone();
        let Some(definition) = self.job.function().and_then(|name| program.definition(name)) else { return };
        for line in definition.span.line..=definition.span.end_line {
            let Some(ignore) = program.ignore_on(line) else { continue };
            let uses = self.ledger.draft.silenced.iter().filter(|used| used.file == program.file && used.line == line);
            let used: Vec<&String> = uses.flat_map(|used| &used.rules).collect();
            let named = if let Ignore::Rules(names) = &ignore { names.as_slice() } else { &[] };
            let message = match named.iter().find(|name| RULES.iter().all(|rule| rule.id != *name)) {
                Some(name) => format!("`{name}` is no rule, so it silences nothing"),
                // Only a search that covered every input shows that.
                None if !self.ledger.is_exhaustive() => continue,
                None if used.is_empty() => "this comment silences nothing".to_owned(),
                None => match named.iter().find(|name| !used.contains(name)) {
                    Some(name) => format!("this comment silences no `{name}`"),
                    None => continue,
                },
            };
            let location = Location { line, end_line: line, ..program.location(definition, definition.span) };
            let place = self.workspace.sources.whole_line(&location);
            self.ledger.draft.warn(rules::UNUSED_IGNORE, message, Some(place));
        }
    }
}
