//! `[tool.verifypy]` in `pyproject.toml`. In a scan, a function's own table outranks the flags, which outrank the rest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use checker::Policy;
use clap::Parser;
use report::{Diagnostic, Place, folder_of, read_text, split_lines};
use serde::Deserialize;

use super::{Flags, Task};
use crate::flags::{Analysis, FailOn};

#[derive(Default)]
pub struct Settings {
    /// The folder from which the settings name files.
    pub root: PathBuf,
    pub file: Option<PathBuf>,
    text: String,
    project: Table,
}

/// The keys from `jobs` on belong to the project's table alone, and `skip` to a function's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    unwind: Option<u32>,
    no_unwinding_assertions: Option<bool>,
    k_induction: Option<bool>,
    unbounded: Option<bool>,
    int_bits: Option<u32>,
    nondet_str_length: Option<u32>,
    max_items: Option<u32>,
    max_depth: Option<u32>,
    max_calls: Option<u32>,
    externals: Option<String>,
    context_bound: Option<u32>,
    gil: bool,
    data_races_check: bool,
    timeout: Option<Quantity>,
    memlimit: Option<Quantity>,
    args: BTreeMap<String, String>,
    #[serde(alias = "allow")]
    allowed_exceptions: Vec<String>,
    all_exceptions: Option<bool>,
    skip: bool,

    jobs: Option<std::num::NonZeroU16>,
    exclude: Vec<String>,
    path: Vec<PathBuf>,
    models: Vec<PathBuf>,
    baseline: Option<PathBuf>,
    fail_on: Option<FailOn>,
    functions: BTreeMap<String, Table>,

    /// The bounds and limits above, checked as the same flags are.
    #[serde(skip)]
    flags: Analysis,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or a string with a unit")]
enum Quantity {
    Number(f64),
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Project {
    tool: Tools,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tools {
    verifypy: Table,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct AsFlags {
    #[command(flatten)]
    analysis: Analysis,
}

impl Settings {
    /// Reads `chosen`, or else the nearest `pyproject.toml` at or above `scanned`.
    pub fn load(chosen: Option<&Path>, scanned: &Path) -> Result<Self, Diagnostic> {
        let start = frontend::disk::buffer_name(scanned).unwrap_or_default();
        let nearest = || start.ancestors().map(|folder| folder.join("pyproject.toml")).find(|file| file.is_file());
        let Some(file) = chosen.map(Path::to_owned).or_else(nearest) else { return Ok(Self::default()) };
        let text = read_text(&file)?;
        let refuse = |at: String, why: &str| Diagnostic::new("settings", format!("{}{at}: {why}", file.display()));
        let project: Project = toml::from_str(&text).map_err(|error| {
            let line = |start| text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
            refuse(error.span().map(|span| format!(":{}", line(span.start))).unwrap_or_default(), error.message())
        })?;
        let mut project = project.tool.verifypy;
        project.check(false).map_err(|why| refuse(String::new(), &why))?;
        Ok(Self { root: folder_of(&file).canonicalize().unwrap_or_default(), file: Some(file), text, project })
    }

    pub fn jobs(&self) -> Option<u16> {
        self.project.jobs.map(u16::from)
    }

    pub fn fail_on(&self) -> Option<FailOn> {
        self.project.fail_on
    }

    pub fn excluded(&self) -> &[String] {
        &self.project.exclude
    }

    pub fn baseline(&self) -> Option<PathBuf> {
        self.project.baseline.as_ref().map(|file| self.root.join(file))
    }

    /// The names of the tables that leave functions out.
    pub fn skipped(&self) -> Vec<&String> {
        self.project.functions.iter().filter(|(_, table)| table.skip).map(|(name, _)| name).collect()
    }

    pub fn skips(&self, file: &str, function: &str) -> bool {
        self.tables_of(file, function).any(|table| table.skip)
    }

    pub(super) fn task(&self, flags: &Flags, file: &str, function: &str) -> Task {
        let mut task = flags.task();
        let given = task.analysis.clone();
        self.project.apply(&mut task);
        overlay(&mut task.analysis, &given);
        task.policy.allows_explicit_raises &= !flags.all_exceptions;
        self.tables_of(file, function).for_each(|table| table.apply(&mut task));
        self.add_folders(&mut task.analysis);
        task
    }

    /// The flags of a command other than a scan, with the settings of one function wherever they are silent.
    pub fn under(&self, flags: &Analysis, file: &str, function: &str) -> Analysis {
        let mut task = Task { analysis: flags.clone(), policy: Policy::default() };
        [&self.project].into_iter().chain(self.tables_of(file, function)).for_each(|table| table.apply(&mut task));
        overlay(&mut task.analysis, flags);
        self.add_folders(&mut task.analysis);
        task.analysis
    }

    fn add_folders(&self, analysis: &mut Analysis) {
        let environment = &mut analysis.environment;
        environment.path.extend(self.project.path.iter().map(|folder| self.root.join(folder)));
        environment.models.extend(self.project.models.iter().map(|folder| self.root.join(folder)));
    }

    fn tables_of(&self, file: &str, function: &str) -> impl Iterator<Item = &Table> {
        let named = self.project.functions.iter().filter(|(name, _)| self.names(name, file, function));
        named.map(|(_, table)| table)
    }

    /// A table's name is any dotted ending of `package.module.Class.method`, or `path/to/file.py:Class.method`.
    pub fn names(&self, table: &str, file: &str, function: &str) -> bool {
        let dotted = |path: &str| path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".");
        let name = match table.split_once(':') {
            Some((file, rest)) => format!("{}.{}", dotted(file.trim_start_matches("./")), rest.trim_start_matches(':')),
            None => table.to_owned(),
        };
        let last = |name: &'_ str| name.rsplit('.').next().map(str::to_owned);
        last(&name) == last(function) && {
            let path = frontend::disk::buffer_name(Path::new(file)).unwrap_or_default();
            format!("{}.{function}", dotted(&path.to_string_lossy())).ends_with(&format!(".{name}"))
        }
    }

    pub fn tables(&self) -> impl Iterator<Item = &String> {
        self.project.functions.keys()
    }

    fn all_tables(&self) -> impl Iterator<Item = (Option<&String>, &Table)> {
        self.project.functions.iter().map(|(name, table)| (Some(name), table)).chain([(None, &self.project)])
    }

    /// Each parameter that is given a type, after the name of its table.
    pub fn types(&self) -> impl Iterator<Item = (Option<&String>, &String)> {
        self.all_tables().flat_map(|(name, table)| table.args.keys().map(move |parameter| (name, parameter)))
    }

    pub fn allowed(&self) -> impl Iterator<Item = &String> {
        self.all_tables().flat_map(|(_, table)| &table.allowed_exceptions)
    }

    /// The last line of the file that holds a text, if one does.
    pub fn place_of(&self, text: &str) -> Option<Place> {
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let file = self.file.as_deref().map(|file| file.strip_prefix(&here).unwrap_or(file))?;
        let (line, source) = (1..).zip(split_lines(&self.text)).filter(|(_, source)| source.contains(text)).last()?;
        Some(Place { line, column: 1, source: source.to_owned(), ..Place::whole(&file.to_string_lossy()) })
    }
}

impl Table {
    fn check(&mut self, is_for_function: bool) -> Result<(), String> {
        let has_lists = !(self.exclude.is_empty() && self.path.is_empty() && self.models.is_empty());
        let has_choices = self.jobs.is_some() || self.baseline.is_some() || self.fail_on.is_some();
        if is_for_function && (has_lists || has_choices || !self.functions.is_empty()) {
            return Err(
                "jobs, exclude, path, models, baseline, fail-on and functions belong under [tool.verifypy]".to_owned()
            );
        }
        if self.skip && !is_for_function {
            return Err("skip belongs in a function's table".to_owned());
        }
        let counts = [
            ("unwind", self.unwind),
            ("int-bits", self.int_bits),
            ("nondet-str-length", self.nondet_str_length),
            ("max-items", self.max_items),
            ("max-depth", self.max_depth),
            ("max-calls", self.max_calls),
            ("context-bound", self.context_bound),
        ];
        let mut flags: Vec<_> =
            counts.iter().filter_map(|(name, count)| Some(format!("--{name}={}", (*count)?))).collect();
        flags.extend(self.gil.then(|| "--gil".to_owned()));
        flags.extend(self.data_races_check.then(|| "--data-races-check".to_owned()));
        for (name, quantity) in [("timeout", &self.timeout), ("memlimit", &self.memlimit)] {
            flags.extend(quantity.as_ref().map(|quantity| match quantity {
                Quantity::Number(number) => format!("--{name}={number}"),
                Quantity::Text(text) => format!("--{name}={text}"),
            }));
        }
        flags.extend(self.externals.iter().map(|how| format!("--externals={how}")));
        flags.extend(self.args.iter().map(|(name, annotation)| format!("--args={name}:{annotation}")));
        let first_line =
            |error: clap::Error| error.to_string().lines().next().unwrap_or_default().replace("error: ", "");
        self.flags = AsFlags::try_parse_from(flags).map_err(first_line)?.analysis;
        self.functions
            .iter_mut()
            .try_for_each(|(name, table)| table.check(true).map_err(|why| format!("{name}: {why}")))
    }

    fn apply(&self, task: &mut Task) {
        overlay(&mut task.analysis, &self.flags);
        if let Some(is_set) = self.no_unwinding_assertions {
            task.analysis.no_unwinding_assertions = is_set;
        }
        task.analysis.k_induction = self.k_induction.unwrap_or(task.analysis.k_induction);
        task.analysis.unbounded = self.unbounded.unwrap_or(task.analysis.unbounded);
        if let Some(is_set) = self.all_exceptions {
            task.policy.allows_explicit_raises = !is_set;
        }
        task.policy.allowed.extend(self.allowed_exceptions.iter().cloned());
    }
}

/// Copies whatever bounds, limits and types `upper` sets.
fn overlay(lower: &mut Analysis, upper: &Analysis) {
    lower.unwind = upper.unwind.or(lower.unwind);
    lower.no_unwinding_assertions |= upper.no_unwinding_assertions;
    lower.k_induction |= upper.k_induction;
    lower.unbounded |= upper.unbounded;
    lower.int_bits = upper.int_bits.or(lower.int_bits);
    lower.nondet_str_length = upper.nondet_str_length.or(lower.nondet_str_length);
    lower.max_items = upper.max_items.or(lower.max_items);
    lower.max_depth = upper.max_depth.or(lower.max_depth);
    lower.max_calls = upper.max_calls.or(lower.max_calls);
    lower.externals = upper.externals.or(lower.externals);
    lower.threads.overlay(&upper.threads);
    lower.environment.timeout = upper.environment.timeout.or(lower.environment.timeout);
    lower.environment.memlimit = upper.environment.memlimit.or(lower.environment.memlimit);
    lower.args.extend(upper.args.iter().cloned());
}
