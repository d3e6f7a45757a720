//! Turns the paths of a scan into its jobs, and accounts for whatever gets none.

use std::path::{Path, PathBuf};
use std::time::Duration;

use checker::{Job, Ledger, Listed, Standing};
use report::{Diagnostic, Shard, Unchecked, Warning, rules};

use super::exclusions::Exclusions;
use super::settings::Settings;
use super::shards::Deal;
use super::{Flags, files, unmatched};
use crate::pool::{self, Pool};

/// One line of the scan's result.
pub enum Item {
    Function(Box<Job>),
    /// A file whose functions could not be listed, or a function that cannot be called.
    Refused(Box<Ledger>),
}

#[derive(Default)]
pub struct Plan {
    /// This shard's, in order of file and line, each with its position in the whole scan.
    pub items: Vec<(usize, Item)>,
    pub shard: Option<Shard>,
    pub unchecked: Vec<Unchecked>,
    pub warnings: Vec<Warning>,
    /// Those that were searched for files.
    pub folders: Vec<PathBuf>,
}

impl Plan {
    pub fn new(flags: &Flags, settings: &Settings, pool: &Pool) -> Result<Self, Diagnostic> {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let mut exclusions = Exclusions::new(&[(&here, &flags.exclude), (&settings.root, settings.excluded())])?;
        let found = files::find(&flags.paths, &mut exclusions)?;
        // A hook may name only files that are excluded, and that is no mistake.
        if found.files.is_empty() && !flags.paths.iter().all(|path| path.is_file()) {
            return Err(Diagnostic::usage("found no Python files").with_help("a scan honours .gitignore and `exclude`"));
        }
        let deal = Deal::new(&found.files, flags.shard, (&flags.function, settings.skipped()));
        let mut plan = Self { shard: deal.shard, unchecked: found.left_out, folders: found.folders, ..Self::default() };
        if !flags.is_for_editor && flags.shard.is_none_or(|shard| shard.index == 1) {
            plan.warnings = unmatched::warnings(flags, settings, &found.files, &mut exclusions, pool);
        }

        // Only the whole list shows that a name is missing.
        let needs = |&(index, _): &(usize, &str)| deal.has_part_of(index) || !flags.function.is_empty();
        let (indices, needed): (Vec<_>, Vec<_>) =
            found.files.iter().map(String::as_str).enumerate().filter(needs).unzip();
        let listings = pool.list(&needed);
        plan.check_names(&flags.function, &listings)?;
        for ((index, file), listing) in indices.into_iter().zip(needed).zip(listings) {
            let items = match listing {
                Ok(functions) => plan.items_of(file, functions, flags, settings)?,
                Err(diagnostic) => {
                    let ledger = Ledger::about(file, None, flags.analysis.bounds());
                    vec![Item::Refused(Box::new(pool::refused(ledger, diagnostic)))]
                }
            };
            let placed =
                items.into_iter().enumerate().map(|(number, item)| Some((deal.position(index, number)?, item)));
            plan.items.extend(placed.flatten());
        }
        plan.unchecked.sort();
        plan.unchecked.dedup();
        Ok(plan)
    }

    /// Gives no function more than this much time.
    pub fn hurried(mut self, time: Duration) -> Self {
        for (_, item) in &mut self.items {
            if let Item::Function(job) = item {
                job.limits.time = job.limits.time.min(time);
            }
        }
        self
    }

    fn check_names(
        &mut self,
        wanted: &[String],
        listings: &[Result<Vec<Listed>, Diagnostic>],
    ) -> Result<(), Diagnostic> {
        let exists = |name: &&String| listings.iter().flatten().flatten().any(|function| is_named(function, name));
        let missing: Vec<_> = wanted.iter().filter(|name| !exists(name)).collect();
        if !wanted.is_empty() && missing.len() == wanted.len() && listings.iter().all(Result::is_ok) {
            return Err(Diagnostic::new("unknown-function", format!("found no function `{}`", wanted.join("` or `"))));
        }
        let warn = |name| format!("--function {name} names no function");
        let rule = rules::UNMATCHED_SETTING;
        self.warnings.extend(missing.iter().map(|it| Warning { rule: rule.into(), message: warn(it), place: None }));
        Ok(())
    }

    fn items_of(
        &mut self,
        file: &str,
        functions: Vec<Listed>,
        flags: &Flags,
        settings: &Settings,
    ) -> Result<Vec<Item>, Diagnostic> {
        let is_whole = flags.function.is_empty();
        let mut leave_out = |function: Option<Listed>, reason: &str| {
            let (line, function) = function.map_or((0, None), |function| (function.place.line, Some(function.name)));
            self.unchecked.push(Unchecked { file: file.to_owned(), line, function, reason: reason.to_owned() });
        };
        let is_callable = |function: &Listed| function.standing == Standing::Callable;
        if is_whole && !functions.iter().any(is_callable) && std::fs::metadata(file).is_ok_and(|it| it.len() > 0) {
            leave_out(None, "it defines no function to call, and a scan runs no file as a script");
        }
        let mut items = Vec::new();
        for function in
            functions.into_iter().filter(|it| is_whole || flags.function.iter().any(|name| is_named(it, name)))
        {
            let task = settings.task(flags, file, &function.name);
            match function.standing.clone() {
                _ if settings.skips(file, &function.name) => leave_out(Some(function), "the setting `skip` names it"),
                Standing::PassedOver { why } => leave_out(Some(function), &why),
                Standing::OutOfReach { why } => {
                    items.push(Item::Refused(Box::new(Ledger::refusing(function.place, task.analysis.bounds(), &why))));
                }
                Standing::Callable => items.push(Item::Function(Box::new(task.job(file, &function.name)?))),
            }
        }
        Ok(items)
    }
}

fn is_named(function: &Listed, name: &str) -> bool {
    function.name.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}
