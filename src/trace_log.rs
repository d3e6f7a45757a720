//! Writes `--trace-log`: one JSON object a line for each run, solver call, replay and verdict.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use crate::job::Job;
use crate::process;
use crate::report::SCHEMA;

/// Appends whole lines, unbuffered, so that workers can share a file and a job that is cut short loses none.
#[derive(Clone, Default)]
pub struct TraceLog(Option<Rc<Sink>>);

struct Sink {
    file: File,
    path: PathBuf,
    job: String,
}

/// Starts an empty log.
pub fn create(path: &Path) -> Result<(), Diagnostic> {
    File::create(path).map(drop).map_err(|error| Diagnostic::io("write", path, &error))
}

impl TraceLog {
    pub fn open(job: &Job) -> Self {
        let Some(path) = &job.trace_log else { return Self(None) };
        let file = OpenOptions::new().create(true).append(true).open(path);
        let file = file.unwrap_or_else(|error| process::fail(&Diagnostic::io("write", path, &error)));
        let name = job.function.as_ref().map_or(job.file.clone(), |function| format!("{}:{function}", job.file));
        Self(Some(Rc::new(Sink { file, path: path.clone(), job: name })))
    }

    /// `fields` gives an object. It is called only when there is a log.
    pub fn write(&self, event: &str, fields: impl FnOnce() -> Value) {
        let Some(sink) = &self.0 else { return };
        let at = process::started().elapsed().as_secs_f64();
        let mut record = json!({ "schema": SCHEMA, "job": sink.job, "at": at, "event": event });
        if let (Value::Object(record), Value::Object(fields)) = (&mut record, fields()) {
            record.extend(fields);
        }
        if let Err(error) = (&sink.file).write_all(format!("{record}\n").as_bytes()) {
            process::fail(&Diagnostic::io("write", &sink.path, &error));
        }
    }
}
