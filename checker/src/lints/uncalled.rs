//! Says so when a script has called none of its functions, since its proof is then about none of them.

use report::{Verdict, counted, rules};

use crate::{Checker, Definition, Entry};

impl Checker<'_> {
    pub(crate) fn note_if_nothing_is_called(&mut self) {
        let (file, names) = (&self.job.file, self.program.names(Definition::is_function));
        let is_idle_proof = self.ledger.verdict() == Verdict::Successful && self.ledger.draft.stats.inputs == 0;
        if self.job.entry != Entry::Script || !is_idle_proof || self.workspace.files.has_used_function_of(file) {
            return;
        }
        let Some(first) = names.first() else { return };
        let quoted = |word: &str| shlex::try_quote(word).map_or(word.to_owned(), String::from);
        let message = format!(
            "{file} defines {} and called none, so none was verified; `verify scan {}` verifies each, and `verify {}` one",
            counted(names.len(), "function"),
            quoted(file),
            quoted(&format!("{file}:{first}")),
        );
        self.ledger.draft.warn(rules::NOTE, message, None);
    }
}
