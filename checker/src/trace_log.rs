//! Writes `--trace-log`: one JSON object a line for each run, solver call, replay and verdict.

use std::cell::OnceCell;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use report::{Diagnostic, SCHEMA};
use serde_json::{Value, json};

use crate::{Budget, Job};

/// Appends whole lines, unbuffered, so that workers can share a file and a job that is cut short loses none.
#[derive(Clone, Default)]
pub struct TraceLog(Option<Rc<Sink>>);

struct Sink {
    file: File,
    path: PathBuf,
    job: String,
    budget: Budget,
    failure: OnceCell<Diagnostic>,
}

/// Starts an empty log.
pub fn create_trace_log(path: &Path) -> Result<(), Diagnostic> {
    File::create(path).map(drop).map_err(|error| Diagnostic::io("write", path, &error))
}

impl TraceLog {
    pub fn open(job: &Job, budget: &Budget) -> Result<Self, Diagnostic> {
        let Some(path) = job.trace_log.clone() else { return Ok(Self(None)) };
        let file = OpenOptions::new().create(true).append(true).open(&path);
        let file = file.map_err(|error| Diagnostic::io("write", &path, &error))?;
        let job = job.function().map_or(job.file.clone(), |function| format!("{}:{function}", job.file));
        Ok(Self(Some(Rc::new(Sink { file, path, job, budget: budget.clone(), failure: OnceCell::new() }))))
    }

    /// Logs each query of a session.
    pub fn watch(&self, session: &mut smt::Session) {
        if self.0.is_some() {
            let log = self.clone();
            session.on_call(move |call| {
                log.write("solver", || {
                    json!({ "purpose": call.purpose, "terms": call.terms, "by": call.decided_by, "result": call.result,
                            "seconds": call.time.as_secs_f64() })
                });
            });
        }
    }

    /// Fails if a line has been lost.
    pub fn check(&self) -> Result<(), Diagnostic> {
        self.0.as_ref().and_then(|sink| sink.failure.get()).cloned().map_or(Ok(()), Err)
    }

    /// `fields` gives an object. It is called only when there is a log.
    pub fn write(&self, event: &str, fields: impl FnOnce() -> Value) {
        let Some(sink) = &self.0 else { return };
        let at = sink.budget.spent().as_secs_f64();
        let mut record = json!({ "schema": SCHEMA, "job": sink.job, "at": at, "event": event });
        if let (Value::Object(record), Value::Object(fields)) = (&mut record, fields()) {
            record.extend(fields);
        }
        if let Err(error) = (&sink.file).write_all(format!("{record}\n").as_bytes()) {
            sink.failure.get_or_init(|| Diagnostic::io("write", &sink.path, &error));
        }
    }
}
