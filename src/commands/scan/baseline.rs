//! What a team has accepted: known findings, and functions that are undecided.
//!
//! An entry names the text of its line, not the number, so it survives lines that move. From version 2 it also names
//! the functions that fail there, so that it hides no new caller.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use checker::Ledger;
use report::{Diagnostic, Place, Report, Survey, Verdict, counted, folder_of, read_json, read_versioned, to_json};
use serde::{Deserialize, Serialize};

use crate::output;

const VERSION: u32 = 2;

#[derive(Default)]
pub struct Baseline {
    /// Files are named from here, so the baseline works from any folder.
    root: PathBuf,
    known: BTreeMap<Key, Known>,
    undecided: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    file: String,
    function: String,
    rule: String,
    /// Empty for a warning.
    exception: String,
    source: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Known {
    /// How many places have this key.
    count: usize,
    /// Each as `file:function`. Version 1 does not say, and nor does a warning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    callers: Option<BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    known: Known,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    schema: u32,
    findings: Vec<Entry>,
    #[serde(default)]
    undecided: BTreeSet<String>,
}

impl Baseline {
    /// Reads a baseline, or takes the findings from the JSON report of an earlier scan.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if let Ok(survey) = read_json::<Survey>(path, "a report") {
            return Ok(Self { undecided: BTreeSet::new(), ..Self::of(path, &survey.results) });
        }
        let stored: Stored = read_versioned(path, "a baseline", VERSION)
            .map_err(|diagnostic| diagnostic.with_help("`verify scan PATH --write-baseline FILE` makes one"))?;
        let known = stored.findings.into_iter().map(|entry| (entry.key, entry.known)).collect();
        Ok(Self { known, undecided: stored.undecided, ..Self::of(path, &[]) })
    }

    pub fn write(path: &Path, results: &[Report]) -> Result<(), Diagnostic> {
        let Self { known, undecided, .. } = Self::of(path, results);
        let findings = known.into_iter().map(|(key, known)| Entry { key, known }).collect();
        output::write_file(path, &to_json(&Stored { schema: VERSION, findings, undecided }))
    }

    fn of(path: &Path, results: &[Report]) -> Self {
        let mut baseline = Self { root: folder_of(path).canonicalize().unwrap_or_default(), ..Self::default() };
        let mut places = BTreeSet::new();
        for report in results {
            let subject = baseline.subject(report);
            let violations = report.violations.iter().map(|it| (&it.rule, it.exception.as_str(), &it.place));
            let warnings = report.warning_details.iter().filter_map(|it| Some((&it.rule, "", it.place.as_ref()?)));
            for (rule, exception, place) in violations.chain(warnings) {
                let key = baseline.key(rule, exception, place);
                let known = baseline.known.entry(key.clone()).or_default();
                known.count += usize::from(places.insert((key, place)));
                if !exception.is_empty() {
                    known.callers.get_or_insert_default().insert(subject.clone());
                }
            }
            baseline.undecided.extend((!report.unknowns.is_empty()).then_some(subject));
        }
        baseline
    }

    fn name(&self, file: &str) -> String {
        let absolute = Path::new(file).canonicalize().unwrap_or_else(|_| file.into());
        let shared = self.root.components().zip(absolute.components()).take_while(|(a, b)| a == b).count();
        let upward = self.root.components().skip(shared).map(|_| std::path::Component::ParentDir);
        upward.chain(absolute.components().skip(shared)).collect::<PathBuf>().to_string_lossy().into_owned()
    }

    fn subject(&self, report: &Report) -> String {
        let file = self.name(&report.file);
        report.function.as_ref().map_or(file.clone(), |function| format!("{file}:{function}"))
    }

    fn key(&self, rule: &str, exception: &str, place: &Place) -> Key {
        Key {
            file: self.name(&place.file),
            function: place.function.clone(),
            rule: rule.to_owned(),
            exception: exception.to_owned(),
            source: place.source.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    /// Takes the known findings out of a ledger, which then says that it assumes them away.
    pub fn hide_known(&self, ledger: &mut Ledger) {
        let (subject, mut used) = (self.subject(&ledger.draft), BTreeMap::new());
        let mut is_known = |rule: &str, exception: &str, place: &Place| {
            let key = self.key(rule, exception, place);
            let known = self.known.get(&key).filter(|it| it.callers.as_ref().is_none_or(|all| all.contains(&subject)));
            let count = used.entry(key).or_insert(0);
            *count += 1;
            known.is_some_and(|known| *count <= known.count)
        };
        let hidden = ledger.accept(|found| is_known(&found.rule, &found.exception, &found.place));
        ledger.draft.retain_warnings(|it| !it.place.as_ref().is_some_and(|place| is_known(&it.rule, "", place)));
        if hidden > 0 {
            ledger.draft.assume(&format!("the baseline hides {}", counted(hidden, "known finding")));
        }
        ledger.draft.is_baselined = ledger.verdict() == Verdict::Unknown && self.undecided.contains(&subject);
    }

    /// What a reader of the report should know about this baseline.
    pub fn notes(&self, results: &[Report]) -> Vec<String> {
        let is_won = |report: &&Report| report.unknowns.is_empty() && self.undecided.contains(&self.subject(report));
        let won = results.iter().filter(is_won).map(|report| {
            format!("{} is now decided; write the baseline again, so that losing that shows.", report.subject())
        });
        self.note().into_iter().chain(won).collect()
    }

    fn note(&self) -> Option<String> {
        if self.known.iter().any(|(key, known)| !key.exception.is_empty() && known.callers.is_none()) {
            let advice = "write it again to see new callers that fail on a known line";
            return Some(format!("The baseline is of version 1, and hides a finding from every caller; {advice}."));
        }
        let note = "The functions that the baseline lists as undecided do not count towards the exit status.";
        (!self.undecided.is_empty()).then(|| note.to_owned())
    }
}
