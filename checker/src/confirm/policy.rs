//! Which failures the job counts.

use irep::Location;

use crate::Checker;

const IGNORE_COMMENT: &str = "verify: ignore";

impl Checker<'_> {
    /// Whether the job's policy accepts an exception, given the names of its class and of any known bases.
    pub(crate) fn is_excused(&mut self, classes: &[String], explicit: bool, location: &Location) -> bool {
        let policy = &self.job.policy;
        let is_rejection = explicit && classes.first().is_some_and(|class| class != "AssertionError");
        (policy.allows_explicit_raises && is_rejection)
            || classes.iter().any(|class| policy.allowed.contains(class))
            || self.is_silenced(location)
    }

    pub(crate) fn is_silenced(&mut self, location: &Location) -> bool {
        if !self.job.policy.heeds_the_author {
            return false;
        }
        let Ok(program) = self.workspace.program(&location.file) else { return false };
        let comments =
            [location.line, location.end_line].into_iter().filter_map(|it| program.outline.comments.get(&it));
        comments.flat_map(|comment| comment.split('#')).any(|part| part.trim_start().starts_with(IGNORE_COMMENT))
    }

    pub(crate) fn is_reported(&mut self, class: &str, location: &Location) -> bool {
        if self.ledger.violations().is_empty() {
            return false;
        }
        let place = self.place(location);
        self.ledger.violations().iter().any(|known| known.exception == class && known.place == place)
    }

    /// Whether the function takes `*args` or `**kwargs`, and so does not say which arguments it needs.
    pub(super) fn may_misjudge_arguments(&self) -> bool {
        let definition = self.job.function().and_then(|name| self.program.definition(name));
        let signature = definition.map(|definition| definition.code.function().signature);
        self.job.policy.heeds_the_author && signature.is_some_and(|it| it.var_positional || it.var_keyword)
    }
}
