//! Warns of a flag or a setting that names nothing, since it would otherwise do nothing in silence.
//!
//! A scan may cover only part of its project, so a name that it has not met is looked for in the rest.

use std::path::{Path, PathBuf};

use checker::Listed;
use report::{Place, Warning, read_bytes, rules};

use super::exclusions::Exclusions;
use super::settings::Settings;
use super::{Flags, files};
use crate::pool::Pool;

pub fn warnings(
    flags: &Flags,
    settings: &Settings,
    scanned: &[String],
    exclusions: &mut Exclusions,
    pool: &Pool,
) -> Vec<Warning> {
    let types = settings.types().chain(flags.analysis.args.iter().map(|(name, _)| (None, name)));
    let (types, classes): (Vec<_>, Vec<_>) = (types.collect(), settings.allowed().chain(&flags.allow).collect());
    if exclusions.unmatched().is_empty() && settings.tables().next().is_none() && types.is_empty() && classes.is_empty()
    {
        return Vec::new();
    }
    let mut project = Project::new(settings, scanned, exclusions, pool);
    let mut problems: Vec<(&String, String)> = Vec::new();
    let patterns = exclusions.unmatched();
    problems.extend(
        patterns.iter().map(|it| (it, format!("the pattern `{it}` of exclude matches no Python file or folder"))),
    );
    for table in settings.tables().filter(|table| project.functions_of(Some(table), "").is_empty()) {
        problems.push((table, format!("the table of `{table}` names no function")));
    }
    for (table, name) in types {
        let functions = project.functions_of(table, name);
        let is_table_matched = table.is_none() || !functions.is_empty();
        if is_table_matched && functions.iter().all(|function| !function.parameters.contains(name)) {
            let owner = table.map_or("any function".to_owned(), |table| format!("`{table}`"));
            problems.push((name, format!("`{name}` is given a type, but is no parameter of {owner}")));
        }
    }
    for class in classes.into_iter().filter(|class| !project.knows_class(class)) {
        problems.push((class, format!("the allowed class `{class}` is not built in, and the project never names it")));
    }
    let warn = |(text, message): (&String, String)| {
        let place: Option<Place> = settings.place_of(text);
        Warning { rule: rules::UNMATCHED_SETTING.to_owned(), message, place }
    };
    problems.into_iter().map(warn).collect()
}

struct Project<'a> {
    settings: &'a Settings,
    pool: &'a Pool,
    /// Each Python file with its text, and its functions once they have been listed.
    files: Vec<(String, String, Option<Vec<Listed>>)>,
}

impl<'a> Project<'a> {
    fn new(settings: &'a Settings, scanned: &[String], exclusions: &mut Exclusions, pool: &'a Pool) -> Self {
        let roots: Vec<PathBuf> = settings.file.iter().map(|_| settings.root.clone()).collect();
        let rest = files::find(&roots, exclusions).unwrap_or_default().files;
        let read = |file: &String| {
            let text = String::from_utf8_lossy(&read_bytes(Path::new(file)).unwrap_or_default()).into_owned();
            (file.clone(), text, None)
        };
        Self { settings, pool, files: scanned.iter().chain(&rest).map(read).collect() }
    }

    /// The functions that a table names. With no table, some that have the parameter, if any does.
    fn functions_of(&mut self, table: Option<&String>, parameter: &str) -> Vec<Listed> {
        let names = table.map(|table| table.trim_end_matches(".setter").trim_end_matches(".deleter"));
        let word =
            names.map_or(parameter, |name| name.rsplit(['.', ':']).next().unwrap_or(name)).trim_matches(['<', '>']);
        let mut found = Vec::new();
        for (file, _, listing) in self.files.iter_mut().filter(|(_, text, _)| text.contains(word)) {
            let listing = listing.get_or_insert_with(|| self.pool.list(&[file]).remove(0).unwrap_or_default());
            let is_meant = |function: &&Listed| match table {
                Some(table) => self.settings.names(table, file, &function.name),
                None => function.parameters.iter().any(|known| known == parameter),
            };
            found.extend(listing.iter().filter(is_meant).cloned());
            if table.is_none() && !found.is_empty() {
                break;
            }
        }
        found
    }

    /// A dotted name may be that of a library's class, which the project need not mention.
    fn knows_class(&self, class: &str) -> bool {
        let name = class.strip_prefix("builtins.").unwrap_or(class);
        let mentions = |text: &str| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name);
        name.contains('.') || checker::is_builtin(name) || self.files.iter().any(|(_, text, _)| mentions(text))
    }
}
