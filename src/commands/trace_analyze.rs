//! `verify trace-analyze FILE`: filter or summarise a log written by `--trace-log`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use report::{Diagnostic, SCHEMA, plain, read_text, to_json};
use serde::Serialize;
use serde_json::Value;

use crate::flags::{Listing, values};
use crate::output;
use crate::process::Exit;

#[derive(Args, Debug)]
pub struct Flags {
    /// A log written by --trace-log
    file: PathBuf,
    /// Keep only events of this kind
    #[arg(long, value_name = "KIND", value_parser = ["plan", "run", "line", "solver", "replay", "verdict"])]
    event: Vec<String>,
    /// Keep only the events of jobs whose name, FILE:FUNCTION, contains this text
    #[arg(long, value_name = "TEXT")]
    job: Option<String>,
    /// Keep only events that took at least this long
    #[arg(long, value_name = "SECONDS", value_parser = values::duration)]
    slower_than: Option<std::time::Duration>,
    /// Print the events that are kept, as JSON Lines, instead of a summary
    #[arg(long)]
    list: bool,
    /// How many rows each table of the summary has
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// The form of the summary
    #[arg(long, value_enum, default_value = "text")]
    format: Listing,
}

#[derive(Debug, Default, Serialize)]
struct Row {
    name: String,
    count: u64,
    seconds: f64,
}

const TABLES: [(&str, &str); 4] = [
    ("events", "Events"),
    ("jobs", "Jobs"),
    ("solvers", "Queries, by purpose and by what decided them"),
    ("lines", "Source lines"),
];

pub fn run(flags: Flags) -> Result<Exit, Diagnostic> {
    let log = read_text(&flags.file)?;
    let mut tables: [BTreeMap<String, Row>; 4] = Default::default();
    for (number, line) in (1..).zip(log.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let event: Value = serde_json::from_str(line).unwrap_or_default();
        if event["schema"] != SCHEMA || !event["event"].is_string() {
            let why = format!("{}:{number} is not an event of a trace log with schema {SCHEMA}", flags.file.display());
            return Err(Diagnostic::new("format", why).with_help("write a log with `verify FILE --trace-log LOG`"));
        }
        if !flags.keeps(&event) {
            continue;
        }
        if flags.list {
            output::print(&format!("{event}\n"))?;
        }
        for (table, name) in tables.iter_mut().zip(row_names(&event)) {
            let Some(name) = name else { continue };
            let row = table.entry(name.clone()).or_insert_with(|| Row { name, ..Row::default() });
            row.count += 1;
            row.seconds += seconds(&event);
        }
    }
    if !flags.list {
        output::print(&summary(tables, &flags))?;
    }
    Ok(Exit::Success)
}

impl Flags {
    fn keeps(&self, event: &Value) -> bool {
        (self.event.is_empty() || self.event.iter().any(|kind| event["event"] == **kind))
            && self.job.as_ref().is_none_or(|part| text(event, "job").contains(part))
            && self.slower_than.is_none_or(|least| seconds(event) >= least.as_secs_f64())
    }
}

fn text<'a>(event: &'a Value, key: &str) -> &'a str {
    event[key].as_str().unwrap_or_default()
}

fn seconds(event: &Value) -> f64 {
    event["seconds"].as_f64().unwrap_or(0.0)
}

/// The row that an event adds to in each table. A line's time is part of a run's, so it adds to no job.
fn row_names(event: &Value) -> [Option<String>; 4] {
    let kind = text(event, "event");
    [
        Some(kind.to_owned()),
        (kind != "line").then(|| text(event, "job").to_owned()),
        (kind == "solver")
            .then(|| format!("{}, {}, {}", text(event, "purpose"), text(event, "by"), text(event, "result"))),
        (kind == "line").then(|| format!("{}:{}  {}", text(event, "file"), event["line"], text(event, "source"))),
    ]
}

fn summary(tables: [BTreeMap<String, Row>; 4], flags: &Flags) -> String {
    let tables = TABLES.into_iter().zip(tables).map(|(names, table)| {
        let mut rows: Vec<Row> = table.into_values().collect();
        rows.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        rows.truncate(flags.top);
        (names, rows)
    });
    if flags.format == Listing::Json {
        let fields = tables.map(|((key, _), rows)| (key, serde_json::json!(rows)));
        return to_json(&[("schema", SCHEMA.into())].into_iter().chain(fields).collect::<Value>());
    }
    let line = |row: &Row| format!("  {:9.3} s {:7}  {}\n", row.seconds, row.count, plain(&row.name));
    let filled = tables.filter(|(_, rows)| !rows.is_empty());
    let sections: Vec<_> =
        filled.map(|((_, title), rows)| format!("{title}\n{}", rows.iter().map(line).collect::<String>())).collect();
    if sections.is_empty() { "No events.\n".to_owned() } else { sections.join("\n") }
}
