//! `verify scan PATH...`: verify every function in files and folders.

mod baseline;
mod caching;
mod exclusions;
mod files;
mod git;
mod plan;
mod settings;
mod shards;
mod unmatched;

use std::path::PathBuf;
use std::time::Duration;

use checker::{Entry, Job, Ledger, Policy};
use clap::{Args, value_parser};
use report::{Diagnostic, SCHEMA, Shard, Survey, Unchecked, plain, to_json};
use serde_json::json;

use self::baseline::Baseline;
use self::caching::Caching;
use self::plan::{Item, Plan};
pub(super) use self::settings::Settings;
use crate::flags::{Analysis, Format, Reporting};
use crate::pool::Pool;
use crate::process::Exit;
use crate::progress::ProgressBar;
use crate::{output, workers};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A loop that the input can make longer than this would only use up the function's time.
const DEEPEST: u32 = 256;

#[derive(Args, Debug)]
pub struct Flags {
    /// Python files, or folders to search for them
    #[arg(default_value = ".")]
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
    pub reporting: Reporting,
    #[command(flatten)]
    caching: Caching,
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    let shard = parts.map(|(index, count)| Shard { index, count, plan: None });
    shard
        .filter(|shard| (1..=shard.count).contains(&shard.index))
        .ok_or("expected K/N with K from 1 to N, such as 2/4".into())
}

/// The flags and the policy for one function, as the settings leave them.
struct Task {
    analysis: Analysis,
    policy: Policy,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let settings = Settings::load(flags.config.as_deref(), &flags.paths[0])?;
    let baseline = flags.baseline.clone().or_else(|| settings.baseline()).filter(|_| flags.write_baseline.is_none());
    let baseline = baseline.as_deref().map(Baseline::read).transpose()?;
    flags.reporting.check()?;
    flags.write_baseline.as_deref().map_or(Ok(()), output::check_destination)?;
    // This refuses a missing folder or interpreter once, before any worker meets it.
    let policy = settings.task(&flags, "", "").job("", "")?.policy;
    flags.analysis.start_log()?;

    let jobs = flags.jobs.or(settings.jobs()).map_or_else(workers::default_count, usize::from);
    let pool = Pool { cache: flags.caching.open(&settings), ..Pool::new(jobs) };
    workers::catch_interrupts();
    let Plan { items, shard, unchecked, warnings } = Plan::new(&flags, &settings, &pool)?;
    let (positions, items): (Vec<usize>, Vec<Item>) = items.into_iter().unzip();
    if flags.list {
        return list(&items, &unchecked, &flags.reporting);
    }

    let mut ledgers = verify_all(items, &pool);
    if let Some(path) = flags.write_baseline.as_deref().filter(|_| !workers::is_interrupted()) {
        Baseline::write(path, &ledgers.iter().cloned().map(Ledger::into_report).collect::<Vec<_>>())?;
    }
    baseline.iter().for_each(|baseline| ledgers.iter_mut().for_each(|ledger| baseline.hide_known(ledger)));
    let mut survey = Survey::new(ledgers.into_iter().map(Ledger::into_report).collect());
    (survey.unchecked, survey.own_warnings) = (unchecked, warnings);
    if shard.is_some() {
        (survey.shard, survey.positions) = (shard, positions);
    }
    survey.notes.extend(baseline.and_then(|baseline| baseline.note()));
    survey.notes.push(String::from(match policy.allows_explicit_raises {
        true => "A `raise` statement is taken to reject its input; --all-exceptions reports those too.",
        false => "Exceptions from `raise` statements count as findings.",
    }));
    let exit = flags.reporting.deliver_survey(&survey)?;
    Ok(if workers::is_interrupted() { Exit::Interrupted } else { exit })
}

fn verify_all(items: Vec<Item>, pool: &Pool) -> Vec<Ledger> {
    let mut jobs = Vec::new();
    let set_aside = |item| match item {
        Item::Function(job) => {
            jobs.push(*job);
            None
        }
        Item::Refused(ledger) => Some(*ledger),
    };
    let refusals: Vec<Option<Ledger>> = items.into_iter().map(set_aside).collect();
    let mut bar = ProgressBar::new(jobs.len());
    let mut conclusions = pool.verify(&jobs, |_, conclusion| bar.advance(conclusion.ledger.verdict())).into_iter();
    bar.finish();
    refusals.into_iter().filter_map(|refusal| refusal.or_else(|| Some(conclusions.next()?.ledger))).collect()
}

fn list(items: &[Item], unchecked: &[Unchecked], reporting: &Reporting) -> Result<Exit, Diagnostic> {
    let names = items.iter().map(|item| match item {
        Item::Function(job) => (job.file.as_str(), job.function()),
        Item::Refused(ledger) => (ledger.draft.file.as_str(), ledger.draft.function.as_deref()),
    });
    let text = if reporting.format == Format::Json {
        let functions: Vec<_> = names.map(|(file, function)| json!({ "file": file, "function": function })).collect();
        to_json(&json!({ "schema": SCHEMA, "functions": functions, "unchecked": unchecked }))
    } else {
        names
            .map(|(file, function)| plain(&format!("{file}:{}", function.unwrap_or("(does not compile)"))) + "\n")
            .collect()
    };
    output::deliver(reporting.output.as_deref(), &text).map(|()| Exit::Success)
}

impl Flags {
    /// The task for any function, before the settings apply.
    fn task(&self) -> Task {
        let policy = Policy {
            allows_explicit_raises: !self.all_exceptions,
            allowed: self.allow.clone(),
            heeds_the_author: true,
            ..Policy::default()
        };
        Task { analysis: self.analysis.clone(), policy }
    }
}

impl Task {
    fn job(self, file: &str, function: &str) -> Result<Job, Diagnostic> {
        let mut job = self.analysis.job(file)?;
        job.entry = Entry::Function { name: function.to_owned() };
        job.limits.time = self.analysis.environment.timeout.unwrap_or(DEFAULT_TIMEOUT);
        job.deepest = self.analysis.max_k_step.unwrap_or(DEEPEST);
        job.checks.reads_contracts = true;
        job.leniency.imports_as_installed = true;
        // A finding that a baseline hides must not hide the next one.
        (job.multi_property, job.is_linted) = (true, true);
        Ok(Job { policy: self.policy, ..job })
    }
}
