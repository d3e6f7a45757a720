//! `verify suite PATH...`: run labelled programs against their expected verdicts, with timings.

pub mod labels;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use checker::children::{self, Finished};
use clap::{Args, value_parser};
use report::{
    Diagnostic, Palette, Report, SCHEMA, Survey, Tone, Verdict, counted, folder_of, plain, read_json, to_json,
};
use serde::{Deserialize, Serialize};

use self::labels::{Case, Label};
use crate::flags::{Listing, values};
use crate::process::{self, Exit};
use crate::{output, workers};

/// A program is slower or faster than its baseline when both of these are passed. Less is noise.
const NOTABLE_RATIO: f64 = 2.0;
const NOTABLE_SECONDS: f64 = 0.1;
const MOST_FUNCTIONS: u32 = 6;

#[derive(Args, Debug)]
pub struct Flags {
    /// Programs with `# expect:` headers, ESBMC's test.desc files, or folders of either
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Run only the programs whose path contains this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Run this many programs at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// The time limit for each program
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = values::duration)]
    timeout: Duration,
    /// Solve with Bitwuzla only
    #[arg(long)]
    bitwuzla: bool,
    /// Solve with Z3 only
    #[arg(long, conflicts_with = "bitwuzla")]
    z3: bool,
    /// Save the outcomes and timings as a baseline
    #[arg(long, value_name = "FILE", visible_alias = "save-baseline")]
    save: Option<PathBuf>,
    /// List what changed since a saved baseline
    #[arg(long, value_name = "FILE", visible_alias = "baseline")]
    compare: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Listing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Right,
    Skipped,
    Undecided,
    Wrong,
    Crashed,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    program: String,
    outcome: Outcome,
    detail: String,
    seconds: f64,
}

/// The JSON report, which is also the form of a baseline.
#[derive(Debug, Serialize, Deserialize)]
struct Results {
    schema: u32,
    programs: Vec<Entry>,
    changes: Vec<String>,
}

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let mut cases = Vec::new();
    flags.paths.iter().try_for_each(|path| labels::collect(path, &mut cases))?;
    cases.retain(|case| flags.only.as_ref().is_none_or(|text| case.program.to_string_lossy().contains(text)));
    if cases.is_empty() {
        let help = "a label is a line such as `# expect: FAILED IndexError`, or a test.desc beside the program";
        return Err(Diagnostic::usage("found no labelled programs").with_help(help));
    }
    let baseline: Option<Results> = flags.compare.as_deref().map(|path| read_json(path, "a baseline")).transpose()?;
    flags.save.as_deref().map_or(Ok(()), output::check_destination)?;

    let mut results = Results { schema: SCHEMA, programs: attempt_all(&cases, &flags), changes: Vec::new() };
    if let Some(baseline) = baseline {
        results.changes = changes(&baseline.programs, &results.programs);
    }
    if let Some(path) = flags.save.as_deref().filter(|_| !workers::is_interrupted()) {
        output::write_file(path, &to_json(&results))?;
    }
    output::print(&if flags.format == Listing::Json { to_json(&results) } else { summary(&results) })?;
    Ok(match results.programs.iter().map(|entry| entry.outcome).max() {
        _ if workers::is_interrupted() => Exit::Interrupted,
        Some(Outcome::Wrong | Outcome::Crashed) => Exit::Failure,
        Some(Outcome::Undecided) => Exit::Unknown,
        _ => Exit::Success,
    })
}

/// Runs the cases, and prints each line of the text report as soon as those before it are known.
fn attempt_all(cases: &[Case], flags: &Flags) -> Vec<Entry> {
    workers::catch_interrupts();
    let palette = output::palette_for(&std::io::stdout());
    let (mut entries, mut waiting) = (Vec::new(), BTreeMap::new());
    let count = flags.jobs.map_or_else(workers::default_count, usize::from);
    let receive = |index, entry| {
        waiting.insert(index, entry);
        while let Some(entry) = waiting.remove(&entries.len()).filter(|_| !workers::is_interrupted()) {
            if flags.format == Listing::Text {
                let printed = output::print(&line(&entry, palette)).and_then(|()| output::flush());
                printed.unwrap_or_else(|diagnostic| process::fail(&diagnostic));
            }
            entries.push(entry);
        }
    };
    workers::in_parallel(cases, count, |case| attempt(case, flags), receive);
    entries
}

fn attempt(case: &Case, flags: &Flags) -> Entry {
    let (outcome, detail, time) = match &case.label {
        Err(why) => (Outcome::Skipped, why.clone(), Duration::ZERO),
        Ok(label) => match verify(&case.program, label, flags) {
            Err(error) => (Outcome::Crashed, format!("cannot start a worker: {error}"), Duration::ZERO),
            Ok(finished) => match read_report(&finished.stdout) {
                Ok(report) => {
                    let (outcome, detail) = judge(label, &report);
                    (outcome, detail, finished.time)
                }
                Err(_) if finished.status.and_then(|status| status.code()) == Some(Exit::BadInput.code()) => {
                    (Outcome::Wrong, finished.complaint(), finished.time)
                }
                Err(_) => (Outcome::Crashed, finished.complaint(), finished.time),
            },
        },
    };
    Entry { program: case.program.to_string_lossy().into_owned(), outcome, detail, seconds: time.as_secs_f64() }
}

fn verify(program: &Path, label: &Label, flags: &Flags) -> std::io::Result<Finished> {
    let forced = [(flags.bitwuzla, "--bitwuzla"), (flags.z3, "--z3")].into_iter().find(|(is_set, _)| *is_set);
    let is_solver = |argument: &String| argument == "--bitwuzla" || argument == "--z3";
    let mut command = workers::this_program()?;
    // A label's flags may name folders, which are beside the program.
    command.current_dir(folder_of(program));
    let mut arguments = label.arguments.iter().filter(|argument| forced.is_none() || !is_solver(argument));
    let own = Path::new(".").join(program.file_name().unwrap_or_default());
    command.arg(if label.is_command { arguments.next().map(PathBuf::from).unwrap_or_default() } else { own });
    command.arg("--timeout").arg(flags.timeout.as_secs_f64().to_string()).args(arguments);
    command.args(forced.map(|(_, flag)| flag)).args(["--format", "json"]);
    // Each function of a survey has the whole time limit.
    let time = flags.timeout * if label.is_command { MOST_FUNCTIONS } else { 1 };
    children::run(&mut command, &[], time + workers::GRACE, workers::is_interrupted)
}

/// Takes a survey as one report.
fn read_report(json: &[u8]) -> serde_json::Result<Report> {
    let Ok(survey) = serde_json::from_slice::<Survey>(json) else { return serde_json::from_slice(json) };
    let mut whole = Report { verdict: survey.verdict, ..Report::default() };
    for report in survey.results {
        whole.violations.extend(report.violations);
        whole.unknowns.extend(report.unknowns);
    }
    Ok(whole)
}

fn judge(label: &Label, report: &Report) -> (Outcome, String) {
    let (details, found): (Vec<&str>, _) = match (report.violations.first(), report.unknowns.first()) {
        (Some(violation), _) => (
            report.violations.iter().map(|violation| violation.exception.as_str()).collect(),
            format!("FAILED {} at line {}", violation.exception, violation.place.line),
        ),
        (None, Some(unknown)) => (
            report.unknowns.iter().map(|unknown| unknown.reason.as_str()).collect(),
            format!("UNKNOWN {} at line {}: {}", unknown.reason, unknown.place.line, unknown.detail),
        ),
        (None, None) => (Vec::new(), "SUCCESSFUL".to_owned()),
    };
    let has_detail = label.detail.as_deref().is_none_or(|detail| details.is_empty() || details.contains(&detail));
    if report.verdict == label.verdict && has_detail {
        return (Outcome::Right, String::new());
    }
    let expected = format!("{} {}", label.verdict.name(), label.detail.as_deref().unwrap_or_default());
    let caveat = if label.is_known_bug { " (a known bug in ESBMC)" } else { "" };
    let is_undecided = report.verdict == Verdict::Unknown && label.verdict != Verdict::Unknown;
    let outcome = if is_undecided { Outcome::Undecided } else { Outcome::Wrong };
    (outcome, format!("expected {}{caveat}, got {found}", expected.trim_end()))
}

impl Outcome {
    fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Skipped => "skipped",
            Self::Undecided => "undecided",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
        }
    }
}

fn line(entry: &Entry, palette: Palette) -> String {
    let tone = match entry.outcome {
        Outcome::Right => Tone::Good,
        Outcome::Skipped | Outcome::Undecided => Tone::Doubtful,
        Outcome::Wrong | Outcome::Crashed => Tone::Bad,
    };
    let outcome = palette.paint(tone, &format!("{:9}", entry.outcome.name()));
    let rest = plain(&format!("{}  {}", entry.program, entry.detail));
    format!("{outcome} {:7.3} s  {}\n", entry.seconds, rest.trim_end())
}

fn changes(before: &[Entry], after: &[Entry]) -> Vec<String> {
    let before: BTreeMap<&str, &Entry> = before.iter().map(|entry| (entry.program.as_str(), entry)).collect();
    let change = |new: &Entry| {
        let old = before.get(new.program.as_str())?;
        if old.outcome != new.outcome {
            return Some(format!("{} was {} and is now {}", new.program, old.outcome.name(), new.outcome.name()));
        }
        let (shorter, longer) = (old.seconds.min(new.seconds), old.seconds.max(new.seconds));
        let pace = if new.seconds > old.seconds { "slower" } else { "faster" };
        (longer > shorter * NOTABLE_RATIO && longer > shorter + NOTABLE_SECONDS)
            .then(|| format!("{} is {pace}: {:.3} s, from {:.3} s", new.program, new.seconds, old.seconds))
    };
    after.iter().filter_map(change).collect()
}

fn summary(results: &Results) -> String {
    let mut text = "\n".to_owned();
    for change in &results.changes {
        text += &format!("changed: {}\n", plain(change));
    }
    let mut counts = BTreeMap::from([(Outcome::Right, 0)]);
    results.programs.iter().for_each(|entry| *counts.entry(entry.outcome).or_insert(0) += 1);
    let counts: Vec<String> = counts.iter().map(|(outcome, count)| format!("{count} {}", outcome.name())).collect();
    let timed = results.programs.iter().filter(|entry| entry.outcome != Outcome::Skipped);
    let mut times: Vec<f64> = timed.map(|entry| entry.seconds).collect();
    times.sort_by(f64::total_cmp);
    let (median, total) = (times.get(times.len() / 2).unwrap_or(&0.0), times.iter().fold(0.0, |sum, time| sum + time));
    let programs = counted(results.programs.len(), "program");
    text + &format!("{programs}: {}; median {median:.3} s, total {total:.1} s\n", counts.join(", "))
}
