//! `verify scan PATH...`: verify every function in files and folders, each in a process of its own.

mod baseline;
mod files;
mod intent;
mod preview;
mod progress;
mod settings;
pub mod worker;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use irep::Reason;
use serde_json::json;

use self::baseline::Baseline;
use self::progress::ProgressBar;
use self::settings::Settings;
use self::worker::Task;
use crate::cli::flags::{Analysis, Format, Reporting};
use crate::diagnostic::Diagnostic;
use crate::job::Policy;
use crate::output::{self, plain};
use crate::process::Exit;
use crate::report::{Place, Report, SCHEMA, Shard, Survey, to_json};
use crate::{trace_log, workers};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args, Debug)]
pub struct Flags {
    /// Python files, or folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Verify only the functions with this name, such as f or Class.method
    #[arg(short, long, value_name = "NAME")]
    function: Vec<String>,
    /// Leave out the paths that match this .gitignore pattern
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Verify this many functions at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Do only part K of N. `verify merge` combines the parts' JSON reports
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,
    /// List the functions instead of verifying them
    #[arg(long)]
    list: bool,
    /// Read [tool.verifypy] from this file [default: the nearest pyproject.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Also report the exceptions that a `raise` statement throws on purpose
    #[arg(long, help_heading = "Findings")]
    all_exceptions: bool,
    /// An exception class that is no finding, with its subclasses
    #[arg(long, value_name = "CLASS", help_heading = "Findings")]
    allow: Vec<String>,
    /// Hide the findings that this file lists
    #[arg(long, value_name = "FILE", help_heading = "Findings")]
    baseline: Option<PathBuf>,
    /// Save the findings as a baseline
    #[arg(long, value_name = "FILE", conflicts_with = "shard", help_heading = "Findings")]
    write_baseline: Option<PathBuf>,
    #[command(flatten)]
    analysis: Analysis,
    #[command(flatten)]
    reporting: Reporting,
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    let shard = parts.map(|(index, count)| Shard { index, count });
    shard
        .filter(|shard| (1..=shard.count).contains(&shard.index))
        .ok_or("expected K/N with K from 1 to N, such as 2/4".into())
}

/// One line of the scan's result.
enum Item {
    Function(Box<Task>),
    /// A file whose functions could not be listed.
    Refused(Box<Report>),
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let settings = Settings::load(flags.config.as_deref(), &flags.paths[0])?;
    let baseline = flags.baseline.clone().or_else(|| settings.baseline()).filter(|_| flags.write_baseline.is_none());
    let baseline = baseline.as_deref().map(Baseline::read).transpose()?;
    flags.reporting.check()?;
    flags.write_baseline.as_deref().map_or(Ok(()), output::check_destination)?;
    // This refuses a missing folder or interpreter once, before any worker meets it.
    settings.task(&flags, "", "").analysis.job("")?;
    flags.analysis.trace_log.as_deref().map_or(Ok(()), trace_log::create)?;

    let files = files::find(&flags.paths, &flags.exclude, &settings)?;
    let jobs = flags.jobs.or(settings.jobs()).map_or_else(workers::default_count, usize::from);
    workers::catch_interrupts();
    let items = plan(&files, &flags, &settings, jobs);
    if items.is_empty() && !flags.function.is_empty() {
        return Err(Diagnostic::new(
            "unknown-function",
            format!("found no function `{}`", flags.function.join("` or `")),
        ));
    }
    let is_ours = |position: &usize| flags.shard.is_none_or(|shard| position % shard.count == shard.index - 1);
    let (positions, items): (Vec<usize>, Vec<Item>) =
        items.into_iter().enumerate().filter(|(at, _)| is_ours(at)).unzip();
    if flags.list {
        return list(&items, &flags.reporting);
    }

    let mut results = verify_all(&items, jobs);
    if let Some(path) = flags.write_baseline.as_deref().filter(|_| !workers::is_interrupted()) {
        Baseline::write(path, &results)?;
    }
    if let Some(baseline) = baseline {
        results.iter_mut().for_each(|report| baseline.hide_known(report));
    }
    let mut survey = Survey::new(results);
    if flags.shard.is_some() {
        (survey.shard, survey.positions) = (flags.shard, positions);
    }
    if !settings.task(&flags, "", "").policy.allows_explicit_raises {
        survey.notes.push("Exceptions from `raise` statements count as findings.".to_owned());
    } else {
        survey
            .notes
            .push("A `raise` statement is taken to reject its input; --all-exceptions reports those too.".to_owned());
    }
    let exit = survey.deliver(&flags.reporting)?;
    Ok(if workers::is_interrupted() { Exit::Interrupted } else { exit })
}

/// Lists the functions to verify, in order of file and line.
fn plan(files: &[String], flags: &Flags, settings: &Settings, jobs: usize) -> Vec<Item> {
    let mut listings = vec![Err(Diagnostic::new("interrupted", INTERRUPTED)); files.len()];
    workers::in_parallel(files, jobs, |file| worker::list(file), |index, listing| listings[index] = listing);
    let is_wanted = |name: &String| {
        let is_named = |wanted: &String| name == wanted || name.ends_with(&format!(".{wanted}"));
        flags.function.is_empty() || flags.function.iter().any(is_named)
    };
    let mut items = Vec::new();
    for (file, listing) in files.iter().zip(listings) {
        match listing {
            Ok(names) => {
                let names = names.iter().filter(|name| is_wanted(name) && !settings.skips(file, name));
                items.extend(names.map(|name| Item::Function(Box::new(settings.task(flags, file, name)))));
            }
            Err(diagnostic) => {
                let report = Report::new(file, None, flags.analysis.bounds());
                items.push(Item::Refused(Box::new(worker::refused(report, diagnostic))));
            }
        }
    }
    items
}

const INTERRUPTED: &str = "the scan was interrupted before this was decided";

fn verify_all(items: &[Item], jobs: usize) -> Vec<Report> {
    let unfinished = |item: &Item| match item {
        Item::Function(task) => task.undecided(Reason::Timeout, INTERRUPTED),
        Item::Refused(report) => (**report).clone(),
    };
    let work = |item: &Item| match item {
        Item::Function(task) => worker::verify(task).map(|answer| answer.report),
        Item::Refused(_) => None,
    };
    let mut results: Vec<Report> = items.iter().map(unfinished).collect();
    let mut bar = ProgressBar::new(items.len());
    workers::in_parallel(items, jobs, work, |index, report| {
        if let Some(report) = report {
            results[index] = report;
        }
        bar.advance(&results[index]);
    });
    bar.finish();
    results
}

fn list(items: &[Item], reporting: &Reporting) -> Result<Exit, Diagnostic> {
    let names = items.iter().map(|item| match item {
        Item::Function(task) => (task.file.as_str(), Some(task.function.as_str())),
        Item::Refused(report) => (report.file.as_str(), None),
    });
    let text = if reporting.format == Format::Json {
        let functions: Vec<_> = names.map(|(file, function)| json!({ "file": file, "function": function })).collect();
        to_json(&json!({ "schema": SCHEMA, "functions": functions }))
    } else {
        names
            .map(|(file, function)| plain(&format!("{file}:{}", function.unwrap_or("(does not compile)"))) + "\n")
            .collect()
    };
    output::deliver(reporting.output.as_deref(), &text).map(|()| Exit::Success)
}

impl Flags {
    /// The task for one function, before any settings apply.
    fn task(&self, file: &str, function: &str) -> Task {
        let policy = Policy {
            allows_explicit_raises: !self.all_exceptions,
            allowed: self.allow.clone(),
            honours_ignore_comments: true,
        };
        Task {
            duty: None,
            file: file.to_owned(),
            function: function.to_owned(),
            analysis: self.analysis.clone(),
            policy,
        }
    }
}

impl Task {
    fn timeout(&self) -> Duration {
        self.analysis.environment.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    fn report(&self) -> Report {
        Report::new(&self.file, Some(&self.function), self.analysis.bounds())
    }

    fn undecided(&self, reason: Reason, detail: &str) -> Report {
        let mut report = self.report();
        report.unknowns.push(crate::report::Unknown::new(reason, detail, Place::whole(&self.file)));
        report.conclude();
        report
    }
}
