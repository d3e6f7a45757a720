//! The report that people read in a terminal. Its last line is the verdict.

use unicode_width::UnicodeWidthStr;

use super::{
    Place, Report, Schedule, State, Stats, Step, StepKind, Survey, Turn, Unknown, Verdict, Violation, Warning, counted,
    excerpt,
};
use crate::{Palette, Style, Tone, plain};

/// How much of a long trace, stack or list of inputs is shown at each end.
const FIRST_ROWS: usize = 12;
const LAST_ROWS: usize = 28;
const DEEPEST_INDENT: u32 = 12;
/// Up to this many results, a survey lists those with no issue too.
const FEW_RESULTS: usize = 40;
/// How many members of a long group are shown.
const FEW_MEMBERS: usize = 5;
/// How many characters of its call the line of a note holds.
const LONGEST_CALL: usize = 80;

pub fn render(report: &Report, style: Style) -> String {
    let mut page = Page::new(style);
    for violation in &report.violations {
        page.violation(violation);
    }
    for unknown in &report.unknowns {
        page.unknown(unknown);
    }
    for problem in &report.imports {
        let links = problem.chain.iter().map(|link| (format!("{}:{}", link.file, link.line), plain(&link.module)));
        let what = if problem.kind == "cycle" { "a cycle through" } else { "the missing module" };
        page.section(&format!("Imports that lead to {what} {}", problem.module), page.columns(links.collect()));
    }
    for warning in &report.warning_details {
        page.warning(warning);
    }
    let branches = report.branches.iter().map(|branch| (branch.place.label(), plain(&branch.sentence())));
    page.section("Branches", page.columns(branches.collect()));
    page.invariants(&report.invariants);
    page.section("Assumptions", report.assumptions.iter().map(|assumption| plain(assumption)).collect());
    if style.has_stats {
        page.stats(&report.stats);
    }
    page.line(&plain(&summary(report)));
    if report.stats.inputs > 0 || report.bounds.preemptions.is_some() || report.verdict == Verdict::Unknown {
        page.line(&page.paint(Tone::Faint, &format!("Bounds: {}.", report.bounds.describe())));
    }
    page.verdict(report.verdict);
    page.text
}

/// The report of many functions: each error in full and each note on a line, then whatever was not decided, then the totals.
pub fn render_survey(survey: &Survey, style: Style) -> String {
    let mut page = Page::new(style);
    let (notes, in_full): (Vec<_>, Vec<_>) = survey.findings().partition(|it| it.1.is_note() && page.is_abridged);
    for (report, violation) in in_full {
        let why = violation.why.as_ref().map_or(String::new(), |why| format!(" is a note: {why}"));
        page.line(&page.paint(Tone::Faint, &format!("--- {} [{}]{why}", report.subject(), violation.rule)));
        page.violation(violation);
        let others = survey.duplicates_of(violation).map(|report| plain(&report.subject()));
        page.section("Also reached from", others.collect());
    }
    let notes = notes.into_iter().map(|(report, violation)| (violation.place.label(), note(report, violation)));
    page.section("Findings that are only notes", page.columns(notes.collect()));
    for warning in survey.warnings() {
        page.warning(warning);
    }
    let is_long = survey.results.len() > FEW_RESULTS;
    let undecided = survey.undecided_by_cause().into_iter().flat_map(|((state, cause), members)| {
        let rows = members.iter().map(|report| match report.main_unknown().filter(|it| it.detail == cause) {
            Some(unknown) => format!("{}  ({})", report.subject(), unknown.place.label()),
            None => format!("{}  {}", report.subject(), report.why_undecided()),
        });
        page.group(&format!("{}: {cause}", state.title()), rows.collect(), is_long)
    });
    page.section("Undecided", undecided.collect());
    let proved =
        survey.in_state(State::NoIssue).map(|report| (report.subject(), plain(&report.assumptions.join("; "))));
    let (proved, title): (Vec<_>, _) = match style.has_full_traces || survey.results.len() <= FEW_RESULTS {
        true => (proved.collect(), State::NoIssue.title()),
        false => (proved.filter(|(_, assumed)| !assumed.is_empty()).collect(), "No issue, under assumptions"),
    };
    page.section(title, page.columns(proved));
    page.invariants(survey.results.iter().flat_map(|report| &report.invariants));
    let unchecked = survey.unchecked_by_reason().into_iter();
    let unchecked =
        unchecked.flat_map(|(why, members)| page.group(why, members.iter().map(|it| it.subject()).collect(), true));
    page.section("Not checked", unchecked.collect());
    page.section("Notes", survey.notes.iter().map(|note| plain(note)).collect());
    if style.has_stats {
        let mut slowest: Vec<_> = survey.results.iter().collect();
        slowest.sort_by(|a, b| b.stats.seconds.total_cmp(&a.stats.seconds));
        let rows =
            slowest.iter().take(FIRST_ROWS).map(|report| (report.subject(), format!("{:.3} s", report.stats.seconds)));
        page.section("Slowest", page.columns(rows.collect()));
    }
    page.line(&survey.totals());
    if let Some(bounds) = survey.describe_bounds() {
        page.line(&page.paint(Tone::Faint, &format!("Bounds: {bounds}.")));
    }
    page.verdict(survey.verdict);
    page.text
}

/// Words a finding on one line, which is escaped.
fn note(report: &Report, violation: &Violation) -> String {
    let call = violation.call.clone().unwrap_or_else(|| report.subject());
    let mut shown: String = call.chars().take(LONGEST_CALL).collect();
    shown += if shown == call { "" } else { "..." };
    let why = violation.why.as_deref().unwrap_or_default();
    plain(&format!("{} on {shown}: {why} [{}]", violation.exception, violation.rule))
}

/// Says in one sentence what the verdict claims.
pub fn summary(report: &Report) -> String {
    let subject = report.function.as_ref().unwrap_or(&report.file);
    if let Some(other) = &report.compared_with {
        return match report.verdict {
            Verdict::Failed => format!("{} and {other} differ.", report.subject()),
            Verdict::Unknown => format!(
                "No difference was found between {} and {other}, but they are not proved equivalent.",
                report.subject()
            ),
            Verdict::Successful => format!("{} and {other} agree on every input within the bounds.", report.subject()),
        };
    }
    match report.verdict {
        Verdict::Failed => format!("Found {} in {subject}.", counted(report.violations.len(), "violation")),
        Verdict::Unknown => format!("No failure was found in {subject}, but it is not proved."),
        Verdict::Successful if report.bounds.preemptions.is_some() => {
            format!("No input or schedule within the bounds makes {subject} fail.")
        }
        Verdict::Successful if report.stats.inputs == 0 => format!("{subject} has no inputs, and does not fail."),
        Verdict::Successful => format!("No input within the bounds makes {subject} fail."),
    }
}

/// Words lines of these files, without the file's name when there is only one: the heading has given it.
fn labels<'a>(files: impl Iterator<Item = &'a str>) -> impl Fn(&str, u32) -> String {
    let is_one_file = files.collect::<std::collections::HashSet<_>>().len() == 1;
    move |file, line| if is_one_file { format!("line {line}") } else { format!("{file}:{line}") }
}

/// A text report under construction. Everything that it is given is escaped.
pub struct Page {
    pub text: String,
    palette: Palette,
    is_abridged: bool,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), palette: style.palette, is_abridged: !style.has_full_traces }
    }

    pub fn paint(&self, tone: Tone, text: &str) -> String {
        self.palette.paint(tone, text)
    }

    /// Adds a line that is escaped already.
    pub fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    /// Adds a heading and rows that are escaped already, unless there are no rows.
    pub fn section(&mut self, title: &str, rows: Vec<String>) {
        if !rows.is_empty() {
            self.line(&self.paint(Tone::Strong, title));
            rows.iter().for_each(|row| self.line(format!("  {row}").trim_end()));
            self.line("");
        }
    }

    pub fn verdict(&mut self, verdict: Verdict) {
        let tone = match verdict {
            Verdict::Successful => Tone::Good,
            Verdict::Unknown => Tone::Doubtful,
            Verdict::Failed => Tone::Bad,
        };
        self.line(&self.paint(tone, &format!("VERIFICATION {}", verdict.name())));
    }

    /// Adds a heading such as `warning: ...` and the source that it is about.
    pub fn headed(&mut self, tone: Tone, label: &str, message: &str, place: Option<&Place>) {
        let colon = if message.is_empty() { "" } else { ": " };
        self.line(&(self.paint(tone, label) + &self.paint(Tone::Strong, &format!("{colon}{message}"))));
        if let Some(place) = place {
            self.text += &excerpt(place, tone, self.palette);
        }
    }

    pub fn violation(&mut self, violation: &Violation) {
        self.headed(Tone::Bad, &violation.exception, &violation.message, Some(&violation.place));
        self.line("");
        self.evidence(violation);
    }

    /// Adds how a violation comes about: its stack, its input and its trace.
    pub fn evidence(&mut self, violation: &Violation) {
        if violation.stack.len() > 1 {
            let label = labels(violation.stack.iter().map(|frame| frame.file.as_str()));
            let frames = violation.stack.iter().map(|frame| {
                (format!("{} in {}", label(&frame.file, frame.line), frame.function), plain(frame.source.trim()))
            });
            let rows = self.abridged(self.columns(frames.collect()), "frame");
            self.section("Call stack, innermost last", rows);
        }
        let inputs = violation.inputs.iter().map(|input| {
            let row = format!("{} = {}", plain(&input.name), self.paint(Tone::Value, &input.python));
            let (Some(from), Some(file), Some(line)) = (&input.from, &input.file, input.line) else { return row };
            let from = if *from == input.name { String::new() } else { format!("{from} at ") };
            format!("{row}  {}", self.paint(Tone::Faint, &format!("# {from}{file}:{line}")))
        });
        self.section("Input", self.abridged(inputs.collect(), "input"));
        self.section("Reproduce", violation.call.iter().map(|call| self.paint(Tone::Value, call)).collect());
        violation.schedule.iter().for_each(|schedule| self.schedule(schedule, &violation.place.file));
        self.trace(&violation.trace, &violation.place.file, violation.schedule.as_ref());
        self.section("Replay", violation.replay.iter().map(|replay| plain(&replay.describe())).collect());
    }

    fn schedule(&mut self, schedule: &Schedule, main_file: &str) {
        let places = schedule.turns.iter().filter_map(|turn| turn.place.as_ref());
        let label = labels(places.map(|place| place.file.as_str()).chain([main_file]));
        let row = |turn: &Turn| {
            let source = turn.place.as_ref().map(|place| format!("  # {}", place.source.trim())).unwrap_or_default();
            (turn.thread.clone(), plain(&turn.sentence(&label)) + &self.paint(Tone::Faint, &source))
        };
        let mut rows = self.abridged(self.columns(schedule.turns.iter().map(row).collect()), "turn");
        rows.push(schedule.summary());
        self.section("Schedule", rows);
    }

    fn trace(&mut self, trace: &[Step], main_file: &str, schedule: Option<&Schedule>) {
        let outermost = trace.iter().map(|step| step.depth).min().unwrap_or(0);
        let label = labels(trace.iter().map(|step| step.file.as_str()).chain([main_file]));
        let mut running = None;
        let steps = trace.iter().flat_map(|step| {
            let thread = schedule.and_then(|schedule| schedule.thread_of(step));
            let heading = thread.filter(|_| std::mem::replace(&mut running, thread) != thread);
            let heading = heading.map(|name| (String::new(), self.paint(Tone::Strong, &format!("[{name}]"))));
            let (lead, value) = step.sentence();
            let indent = "  ".repeat((step.depth - outermost).min(DEEPEST_INDENT) as usize);
            heading.into_iter().chain([match step.kind {
                StepKind::Gap => (String::new(), self.paint(Tone::Faint, value)),
                _ => (label(&step.file, step.line), indent + &plain(&lead) + &self.paint(Tone::Value, value)),
            }])
        });
        self.section("Trace", self.abridged(self.columns(steps.collect()), "step"));
    }

    pub fn unknown(&mut self, unknown: &Unknown) {
        self.headed(Tone::Doubtful, &unknown.reason, &unknown.detail, Some(&unknown.place));
        if let Some(help) = &unknown.help {
            self.line(&format!("{} {}", self.paint(Tone::Strong, "help:"), plain(help)));
        }
        self.line("");
    }

    pub fn warning(&mut self, warning: &Warning) {
        let label = if warning.rule == super::rules::NOTE { "note" } else { "warning" };
        self.headed(Tone::Doubtful, label, &warning.message, warning.place.as_ref());
        self.line("");
    }

    fn invariants<'i>(&mut self, invariants: impl IntoIterator<Item = &'i crate::Invariant>) {
        let rows = invariants.into_iter().map(|it| (it.place.label(), plain(&it.sentence())));
        self.section(
            "Invariants, for any number of iterations; termination is not claimed",
            self.columns(rows.collect()),
        );
    }

    fn stats(&mut self, stats: &Stats) {
        let solvers = if stats.solvers.is_empty() { "no solver".to_owned() } else { stats.solvers.join(" and ") };
        let rows = [
            ("total", format!("{:.3} s, {} MiB", stats.seconds, stats.peak_memory >> 20)),
            ("symex", format!("{:.3} s, {}", stats.symex_seconds, counted(stats.runs as usize, "run"))),
            (
                "solving",
                format!(
                    "{:.3} s, {} queries, {} put to {solvers}",
                    stats.solver_seconds, stats.queries, stats.solver_calls
                ),
            ),
            ("replay", format!("{:.3} s", stats.replay_seconds)),
            (
                "last run",
                format!("{} steps, {} forks, {} functions loaded", stats.steps, stats.forks, stats.functions_loaded),
            ),
            ("equation", format!("{} inputs, {} properties, {} terms", stats.inputs, stats.properties, stats.terms)),
        ];
        self.section("Statistics", self.columns(rows.map(|(name, value)| (name.to_owned(), value)).into()));
    }

    /// Aligns rows of a faint label and a text that is escaped already.
    pub fn columns(&self, rows: Vec<(String, String)>) -> Vec<String> {
        let width = |label: &str| plain(label).width();
        let widest = rows.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
        let align = |(label, text): (String, String)| {
            format!("{}{}  {text}", self.paint(Tone::Faint, &label), " ".repeat(widest - width(&label)))
        };
        rows.into_iter().map(align).collect()
    }

    /// Rows for a cause and what it applies to, neither of which is escaped yet.
    fn group(&self, cause: &str, members: Vec<String>, may_abridge: bool) -> Vec<String> {
        let is_cut = self.is_abridged && may_abridge && members.len() > FEW_MEMBERS + 1;
        let shown = if is_cut { FEW_MEMBERS } else { members.len() };
        let rest =
            (shown < members.len()).then(|| format!("... {} more; --full-trace shows them", members.len() - shown));
        let rows = members[..shown].iter().chain(&rest).map(|row| format!("  {}", self.paint(Tone::Faint, row)));
        [format!("{} ({})", plain(cause), members.len())].into_iter().chain(rows).collect()
    }

    fn abridged(&self, mut rows: Vec<String>, noun: &str) -> Vec<String> {
        if self.is_abridged && rows.len() > FIRST_ROWS + LAST_ROWS + 1 {
            let hidden = FIRST_ROWS..rows.len() - LAST_ROWS;
            let gap = format!("... {} more; --full-trace shows them", counted(hidden.len(), noun));
            rows.splice(hidden, [self.paint(Tone::Faint, &gap)]);
        }
        rows
    }
}
