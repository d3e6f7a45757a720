//! A list of known findings. An entry names the text of its line, not the number, so it survives lines that move.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use checker::Ledger;
use report::{Diagnostic, Place, Report, SCHEMA, Survey, Warning, counted, folder_of, read_json, to_json};
use serde::{Deserialize, Serialize};

use crate::output;

pub struct Baseline {
    /// Files are named from here, so the baseline works from any folder.
    root: PathBuf,
    known: BTreeMap<Key, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    file: String,
    function: String,
    rule: String,
    exception: String,
    source: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    /// How many places have this key.
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    schema: u32,
    findings: Vec<Entry>,
}

impl Baseline {
    /// Reads a baseline, or the JSON report of an earlier scan.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        if let Ok(survey) = read_json::<Survey>(path, "a report") {
            return Ok(Self::of(path, &survey.results));
        }
        let stored: Stored = read_json(path, "a baseline")
            .map_err(|diagnostic| diagnostic.with_help("`verify scan PATH --write-baseline FILE` makes one"))?;
        let known = stored.findings.into_iter().map(|entry| (entry.key, entry.count)).collect();
        Ok(Self { known, ..Self::of(path, &[]) })
    }

    pub fn write(path: &Path, results: &[Report]) -> Result<(), Diagnostic> {
        let findings = Self::of(path, results).known.into_iter().map(|(key, count)| Entry { key, count }).collect();
        output::write_file(path, &to_json(&Stored { schema: SCHEMA, findings }))
    }

    fn of(path: &Path, results: &[Report]) -> Self {
        let mut baseline = Self { root: folder_of(path).canonicalize().unwrap_or_default(), known: BTreeMap::new() };
        let mut places = Vec::new();
        for report in results {
            let violations = report.violations.iter();
            places.extend(
                violations.map(|found| (baseline.key(&found.rule, &found.exception, &found.place), &found.place)),
            );
            let warnings = report.warning_details.iter();
            places
                .extend(warnings.filter_map(|warning| Some((baseline.warning_key(warning)?, warning.place.as_ref()?))));
        }
        places.sort();
        places.dedup();
        places.into_iter().for_each(|(key, _)| *baseline.known.entry(key).or_insert(0) += 1);
        baseline
    }

    fn key(&self, rule: &str, exception: &str, place: &Place) -> Key {
        let absolute = Path::new(&place.file).canonicalize().unwrap_or_else(|_| place.file.clone().into());
        let shared = self.root.components().zip(absolute.components()).take_while(|(a, b)| a == b).count();
        let upward = self.root.components().skip(shared).map(|_| std::path::Component::ParentDir);
        Key {
            file: upward.chain(absolute.components().skip(shared)).collect::<PathBuf>().to_string_lossy().into_owned(),
            function: place.function.clone(),
            rule: rule.to_owned(),
            exception: exception.to_owned(),
            source: place.source.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    fn warning_key(&self, warning: &Warning) -> Option<Key> {
        Some(self.key(&warning.rule, "", warning.place.as_ref()?))
    }

    /// Takes the known findings out of a ledger, which then says that it assumes them away.
    pub fn hide_known(&self, ledger: &mut Ledger) {
        let mut used = BTreeMap::new();
        let mut is_known = |key: Key| {
            let allowed = self.known.get(&key).copied().unwrap_or(0);
            let count = used.entry(key).or_insert(0);
            *count += 1;
            *count <= allowed
        };
        let hidden = ledger.accept(|found| is_known(self.key(&found.rule, &found.exception, &found.place)));
        ledger.draft.retain_warnings(|warning| !self.warning_key(warning).is_some_and(&mut is_known));
        if hidden > 0 {
            ledger.draft.assume(&format!("the baseline hides {}", counted(hidden, "known finding")));
        }
    }
}
