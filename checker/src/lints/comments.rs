//! Warns of an ignore comment that silences nothing, since it would hide the next bug on its line.

use std::collections::BTreeSet;

use irep::Location;
use report::rules::{self, RULES};

use crate::ignores::Ignore;
use crate::{Checker, Definition};

impl Checker<'_> {
    /// A survey takes the warning back if the comment serves another function.
    pub(crate) fn warn_of_unused_ignores(&mut self) {
        let program = self.program.clone();
        let Some(definition) = self.job.function().and_then(|name| program.definition(name)) else { return };
        let lines = |definition: &Definition| definition.span.line..=definition.span.end_line;
        // Every job of a file has imported it, and so has run what is in no function.
        let is_global = |line| !program.definitions.iter().any(|it| it.is_function() && lines(it).contains(line));
        let ignores = program.outline.comments.keys().filter(|&&line| program.ignore_on(line).is_some());
        let own: BTreeSet<u32> =
            ignores.filter(|&line| lines(definition).contains(line) || is_global(line)).copied().collect();
        for line in own {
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
            let owner = if lines(definition).contains(&line) { definition } else { &program.definitions[0] };
            let location = Location { line, end_line: line, ..program.location(owner, definition.span) };
            let place = self.workspace.sources.whole_line(&location);
            self.ledger.draft.warn(rules::UNUSED_IGNORE, message, Some(place));
        }
    }
}
