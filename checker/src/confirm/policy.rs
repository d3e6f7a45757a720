//! Which failures the job counts.

use irep::Location;
use report::Silenced;

use crate::Checker;
use crate::ignores::Ignore;

/// Why an exception is no violation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Excuse {
    /// The author raises it to reject an input.
    Rejection,
    /// By this name among the allowed classes.
    Allowed(String),
    Comment(Silenced),
}

impl Checker<'_> {
    /// `classes` names the exception's class and any known bases. A comment must cover each of `rules`, which are
    /// those that the exception may fall under.
    pub(crate) fn excuse(
        &mut self,
        classes: &[String],
        rules: &[&str],
        explicit: bool,
        at: &Location,
    ) -> Option<Excuse> {
        let policy = &self.job.policy;
        if policy.allows_explicit_raises && explicit && classes.first().is_some_and(|class| class != "AssertionError") {
            return Some(Excuse::Rejection);
        }
        match policy.allowed.iter().find(|allowed| classes.iter().any(|class| names_class(allowed, class))) {
            Some(allowed) => Some(Excuse::Allowed(allowed.clone())),
            None => self.comment_against(rules, at).map(Excuse::Comment),
        }
    }

    /// Says in the report that the verdict rests on an excuse. A survey's notes speak for rejections.
    pub(crate) fn rely_on(&mut self, excuse: Excuse) {
        match excuse {
            Excuse::Rejection => {}
            Excuse::Allowed(class) if self.job.policy.declared.contains(&class) => {}
            Excuse::Allowed(class) => self.ledger.draft.assume(&format!("{class} is allowed")),
            Excuse::Comment(silenced) => {
                let Silenced { file, line, .. } = &silenced;
                self.ledger.draft.assume(&format!("the comment at {file}:{line} silences a failure"));
                self.ledger.draft.silence(silenced);
            }
        }
    }

    fn comment_against(&mut self, rules: &[&str], location: &Location) -> Option<Silenced> {
        let program = self.workspace.program(&location.file).ok().filter(|_| self.job.policy.heeds_the_author)?;
        let covers = |ignore: Ignore| ignore == Ignore::All || rules.iter().all(|rule| ignore.covers(rule));
        let line =
            [location.line, location.end_line].into_iter().find(|&it| program.ignore_on(it).is_some_and(covers))?;
        let rules = rules.iter().map(|rule| (*rule).to_owned()).collect();
        Some(Silenced { file: self.workspace.sources.name(&location.file), line, rules })
    }

    /// Adds a warning about a line, unless a comment there silences it.
    pub(crate) fn warn_of_line(&mut self, rule: &str, message: &str, location: &Location) {
        let place = self.workspace.sources.whole_line(location);
        self.warn_at(rule, message, location, place);
    }

    pub(crate) fn warn_at(&mut self, rule: &str, message: &str, location: &Location, place: report::Place) {
        match self.comment_against(&[rule], location) {
            Some(silenced) => self.ledger.draft.silence(silenced),
            None => self.ledger.draft.warn(rule, message, Some(place)),
        }
    }

    /// The excuse for a failure that a replay has shown.
    pub(crate) fn excuse_for(&mut self, replay: &crate::Replay) -> Option<Excuse> {
        let (failure, exception) = (replay.outcome.failure.as_ref()?, replay.transcript.exception.as_ref()?);
        let rule = replay.rule()?;
        let classes = [&exception.classes[..], &exception.qualified_classes].concat();
        self.excuse(&classes, &[rule], failure.explicit, &failure.stack.last().cloned().unwrap_or_default())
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

/// A dotted name may go through any module of the class's package, as `json.JSONDecodeError` does.
fn names_class(given: &str, class: &str) -> bool {
    let ends = |name: &'_ str| Some((name.split_once('.')?.0.to_owned(), name.rsplit_once('.')?.1.to_owned()));
    given == class || class.ends_with(&format!(".{given}")) || ends(given).is_some_and(|it| Some(it) == ends(class))
}
