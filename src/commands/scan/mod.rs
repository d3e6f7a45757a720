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
mod watch;

use std::path::{Path, PathBuf};
use std::time::Duration;

use checker::cache::Store;
use checker::{Entry, Job, Ledger, Policy};
use clap::{Args, value_parser};
use report::{Diagnostic, Report, SCHEMA, Shard, Survey, plain, to_json};
use serde_json::json;

use self::baseline::Baseline;
pub use self::caching::{Caching, Scratch};
use self::plan::{Item, Plan};
pub(super) use self::settings::Settings;
use crate::flags::{Analysis, Format, Reporting, subject};
use crate::pool::Pool;
use crate::process::Exit;
use crate::progress::ProgressBar;
use crate::{output, workers};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A loop that the input can make longer than this would only use up the function's time.
const DEEPEST: u32 = 256;

#[derive(Args, Clone, Debug, Default)]
pub struct Flags {
    /// Python files, folders to search for them, or FILE:NAME for one function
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
    /// Keep running, and verify again what each saved change affects
    #[arg(short, long, conflicts_with_all = ["list", "shard", "write_baseline", "replay", "trace_log"])]
    watch: bool,
    /// Whether an editor shows the result, and so has no use for what is about the whole project.
    #[arg(skip)]
    is_for_editor: bool,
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

pub fn run(mut flags: Flags) -> Result<Exit, Diagnostic> {
    flags.take_names_from_paths()?;
    flags.reporting.check()?;
    flags.write_baseline.as_deref().map_or(Ok(()), output::check_destination)?;
    let scan = Scan::new(flags)?;
    scan.flags.analysis.start_log()?;
    workers::catch_interrupts();
    if scan.flags.watch {
        return watch::run(scan);
    }
    let pool = scan.pool(scan.flags.caching.open(&scan.settings));
    let plan = scan.plan(&pool)?;
    if scan.flags.list {
        return list(&plan, &scan.reporting());
    }
    let exit = scan.reporting().deliver_survey(&scan.survey_with_progress(plan, &pool)?)?;
    Ok(if workers::is_interrupted() { Exit::Interrupted } else { exit })
}

/// The flags of a scan, and what the project's files add to them.
pub struct Scan {
    flags: Flags,
    settings: Settings,
    baseline: Option<Baseline>,
    policy: Policy,
}

impl Scan {
    pub fn new(flags: Flags) -> Result<Self, Diagnostic> {
        let settings = Settings::load(flags.config.as_deref(), &flags.paths[0])?;
        let baseline =
            flags.baseline.clone().or_else(|| settings.baseline()).filter(|_| flags.write_baseline.is_none());
        let baseline = baseline.as_deref().map(Baseline::read).transpose()?;
        // This refuses a missing folder or interpreter once, before any worker meets it.
        let policy = settings.task(&flags, "", "").job("", "")?.policy;
        Ok(Self { flags, settings, baseline, policy })
    }

    /// The folder of the project's settings, if it has any.
    pub fn root(&self) -> Option<&Path> {
        self.settings.file.as_ref().map(|_| self.settings.root.as_path())
    }

    pub fn pool(&self, cache: Option<Store>) -> Pool {
        let jobs = self.flags.jobs.or(self.settings.jobs()).map_or_else(workers::default_count, usize::from);
        Pool { cache, ..Pool::new(jobs) }
    }

    pub fn plan(&self, pool: &Pool) -> Result<Plan, Diagnostic> {
        Plan::new(&self.flags, &self.settings, pool)
    }

    fn reporting(&self) -> Reporting {
        Reporting { fail_on: self.flags.reporting.fail_on.or(self.settings.fail_on()), ..self.flags.reporting.clone() }
    }

    fn survey_with_progress(&self, plan: Plan, pool: &Pool) -> Result<Survey, Diagnostic> {
        let mut bar = ProgressBar::new(plan.items.iter().filter(|(_, item)| matches!(item, Item::Function(_))).count());
        let survey = self.survey(plan, pool, |ledger| bar.advance(ledger.verdict()));
        bar.finish();
        survey
    }

    /// Does what is planned. `observe` is shown each function's ledger as it arrives.
    pub fn survey(&self, plan: Plan, pool: &Pool, observe: impl FnMut(&Ledger)) -> Result<Survey, Diagnostic> {
        let Plan { items, shard, unchecked, warnings, .. } = plan;
        let (positions, items): (Vec<usize>, Vec<Item>) = items.into_iter().unzip();
        let ledgers = verify_all(items, pool, observe);
        if let Some(path) = self.flags.write_baseline.as_deref().filter(|_| !workers::is_interrupted()) {
            Baseline::write(path, &ledgers.iter().cloned().map(Ledger::into_report).collect::<Vec<_>>())?;
        }
        let mut survey = Survey::new(ledgers.into_iter().map(|ledger| self.report(ledger)).collect());
        (survey.unchecked, survey.own_warnings) = (unchecked, warnings);
        if shard.is_some() {
            (survey.shard, survey.positions) = (shard, positions);
        }
        survey.notes.extend(self.baseline.iter().flat_map(|baseline| baseline.notes(&survey.results)));
        survey.notes.push(String::from(match self.policy.allows_explicit_raises {
            true => "A `raise` statement is taken to reject its input; --all-exceptions reports those too.",
            false => "Exceptions from `raise` statements count as findings.",
        }));
        Ok(survey)
    }

    /// What the baseline leaves of a result.
    pub fn report(&self, mut ledger: Ledger) -> Report {
        self.baseline.iter().for_each(|baseline| baseline.hide_known(&mut ledger));
        ledger.into_report()
    }
}

fn verify_all(items: Vec<Item>, pool: &Pool, mut observe: impl FnMut(&Ledger)) -> Vec<Ledger> {
    let mut jobs = Vec::new();
    let set_aside = |item| match item {
        Item::Function(job) => {
            jobs.push(*job);
            None
        }
        Item::Refused(ledger) => Some(*ledger),
    };
    let refusals: Vec<Option<Ledger>> = items.into_iter().map(set_aside).collect();
    let mut conclusions = pool.verify(&jobs, |_, conclusion| observe(&conclusion.ledger)).into_iter();
    refusals.into_iter().filter_map(|refusal| refusal.or_else(|| Some(conclusions.next()?.ledger))).collect()
}

fn list(plan: &Plan, reporting: &Reporting) -> Result<Exit, Diagnostic> {
    let names = plan.items.iter().map(|(_, item)| match item {
        Item::Function(job) => (job.file.as_str(), job.function()),
        Item::Refused(ledger) => (ledger.draft.file.as_str(), ledger.draft.function.as_deref()),
    });
    let text = if reporting.format == Format::Json {
        let functions: Vec<_> = names.map(|(file, function)| json!({ "file": file, "function": function })).collect();
        to_json(&json!({ "schema": SCHEMA, "functions": functions, "unchecked": plan.unchecked }))
    } else {
        names
            .map(|(file, function)| plain(&format!("{file}:{}", function.unwrap_or("(does not compile)"))) + "\n")
            .collect()
    };
    output::deliver(reporting.output.as_deref(), &text).map(|()| Exit::Success)
}

impl Flags {
    pub fn for_editor(file: PathBuf, jobs: Option<u16>, analysis: Analysis) -> Self {
        Self { paths: vec![file], jobs, analysis, is_for_editor: true, ..Self::default() }
    }

    fn take_names_from_paths(&mut self) -> Result<(), Diagnostic> {
        let split = |path: &PathBuf| subject::split(path.to_str()?).map(|(file, name)| (PathBuf::from(file), name));
        let named: Vec<_> = self.paths.iter().filter_map(split).collect();
        if named.is_empty() {
            return Ok(());
        }
        // The names would narrow the other paths too.
        if named.len() < self.paths.len() || !self.function.is_empty() {
            return Err(Diagnostic::usage("FILE:NAME goes only with more of its kind, not with paths or --function"));
        }
        (self.paths, self.function) = named.into_iter().unzip();
        Ok(())
    }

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
