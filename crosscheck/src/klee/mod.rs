//! Reads the folder that KLEE leaves: its test cases, error files, statistics and coverage.

mod ktest;
mod stats;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::{CodeMap, Draw, Outcome};
pub use ktest::read_ktest;
pub use stats::read_stats;

/// One path, and the input that KLEE found for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    pub name: String,
    pub draws: Vec<Draw>,
    pub outcome: Outcome,
}

/// What one run of KLEE found.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub tests: Vec<TestCase>,
    /// The last row of `run.stats`.
    pub stats: BTreeMap<String, i64>,
    /// The Python lines on which some instruction ran.
    pub covered: BTreeSet<u32>,
}

impl Exploration {
    /// Reads KLEE's output, and adds its lines of LLVM to the map.
    pub fn read(folder: &Path, map: &mut CodeMap) -> Result<Self, String> {
        let read =
            |name: &str| fs::read(folder.join(name)).map_err(|error| format!("cannot read KLEE's {name}: {error}"));
        let text = |name: &str| read(name).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let entries = fs::read_dir(folder).map_err(|error| format!("cannot read KLEE's output: {error}"))?;
        let files: BTreeSet<String> =
            entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        let mut tests = Vec::new();
        for name in files.iter().filter_map(|file| file.strip_suffix(".ktest")) {
            let prefix = format!("{name}.");
            let mut kinds = files.range(prefix.clone()..).map_while(|file| file.strip_prefix(&prefix));
            let outcome = match kinds.find(|kind| kind.ends_with("err") || *kind == "early") {
                Some(kind) => read_error(kind, &text(&format!("{prefix}{kind}"))?, &map.debug_file),
                None => Outcome::Returned,
            };
            let draws =
                read_ktest(&read(&format!("{prefix}ktest"))?).ok_or_else(|| format!("{prefix}ktest is malformed"))?;
            tests.push(TestCase { name: name.to_owned(), draws, outcome });
        }
        let stats = read_stats(&read("run.stats")?).ok_or("KLEE's run.stats is malformed")?;
        Ok(Self { tests, stats, covered: read_coverage(&text("run.istats")?, map) })
    }

    /// Whether the statistics show that every path was followed to its end and has its test case.
    ///
    /// The paths that KLEE drops when its time is up are in no count of terminations, so every path that it started
    /// must be accounted for: by a test case, or as excluded by an assumption.
    pub fn is_complete(&self) -> bool {
        let count = |column: &&str| self.stats.get(*column).copied().map(i128::from);
        let sum = |columns: &[&str]| columns.iter().map(count).sum::<Option<i128>>();
        let tests = self.tests.len() as i128;
        sum(&["NumStates", "InhibitedForks"]) == Some(0)
            && sum(&["TerminationExit", "TerminationProgramError"]) == Some(tests)
            && sum(&["TerminationEarlyUser"]).is_some_and(|excluded| sum(&["States"]) == Some(tests + excluded))
    }
}

/// Interprets an error file. Its stack lists calls from the inside out, each ending in `at file:line`.
pub fn read_error(kind: &str, text: &str, debug_file: &str) -> Outcome {
    let message = text.lines().next().unwrap_or_default().trim_start_matches("Error: ");
    let places = text.lines().skip(1).filter_map(|line| line.rsplit_once(" at ")?.1.rsplit_once(':'));
    let line = places.filter(|(file, _)| Path::new(file).ends_with(debug_file)).find_map(|(_, line)| line.parse().ok());
    Outcome::reported(kind, message, line)
}

/// Reads `run.istats`, which is in Callgrind's format: a row is a line of LLVM, a line of source, and then counts.
pub fn read_coverage(text: &str, map: &mut CodeMap) -> BTreeSet<u32> {
    let (mut covered, mut spans) = (BTreeSet::new(), BTreeMap::<(&str, u32), (u32, u32)>::new());
    let (mut column, mut is_python, mut function) = (None, false, "");
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if let Some(events) = line.strip_prefix("events:") {
            column = events.split_whitespace().position(|event| event == "Icov");
        } else if let Some(file) = line.strip_prefix("fl=") {
            is_python = Path::new(file).ends_with(&map.debug_file);
        } else if let Some(name) = line.strip_prefix("fn=") {
            function = name;
        } else if line.starts_with("calls=") {
            // The next row is the cost of the callee.
            lines.next();
        } else if is_python {
            let row: Vec<u32> = line.split_whitespace().map_while(|field| field.parse().ok()).collect();
            let [llvm, python, ref counts @ ..] = row[..] else { continue };
            spans.entry((function, python)).or_insert((llvm, llvm)).1 = llvm;
            if column.and_then(|column| counts.get(column)).is_some_and(|&count| count > 0) {
                covered.insert(python);
            }
        }
    }
    for entry in &mut map.entries {
        entry.llvm_lines = spans.get(&(entry.c_function.as_str(), entry.python_line)).copied();
    }
    &covered & &map.lines()
}

impl CodeMap {
    /// The Python lines that have code.
    pub fn lines(&self) -> BTreeSet<u32> {
        self.entries.iter().map(|entry| entry.python_line).collect()
    }
}
