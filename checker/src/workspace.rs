//! What the jobs of one thread share: compiled files, and the imported module that they are about.

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use irep::{PropertyKind, Reason};
use report::{Diagnostic, Sources};
use symex::{Image, Import, Inputs, Outcome, Settings};

use crate::cache::Revisions;
use crate::host::{Console, Files, Host};
use crate::job::Setup;
use crate::{Job, Program, Transcript};

#[derive(Default)]
pub struct Workspace {
    pub(crate) files: Files,
    /// Names files from the point of view of the one that was opened last.
    pub(crate) sources: Sources,
    /// Serves a live run.
    pub console: Option<Box<dyn Console>>,
    pub(crate) revisions: Revisions,
    opened: String,
    /// Those of the file that was opened last.
    starts: Vec<Start>,
    garbage: Vec<Box<dyn Any>>,
}

/// The point from which runs begin.
struct Start {
    setup: Setup,
    /// `None` for the runs that import nothing ahead.
    import: Option<ImportLimits>,
    image: Image,
    /// What the import told the driver.
    transcript: Transcript,
    /// What every run gives, when the import is cut off.
    stopped: Option<Box<Outcome>>,
}

/// What an import depends on, beside the set-up.
#[derive(Clone, Copy, PartialEq)]
struct ImportLimits {
    records_branches: bool,
    records_assignments: bool,
    step_limit: u64,
    time: Duration,
}

impl Start {
    fn serves(&self, setup: &Setup, wanted: Option<ImportLimits>) -> bool {
        let is_timeout = |kind: &PropertyKind| matches!(kind, PropertyKind::Unknown { reason: Reason::Timeout, .. });
        let mut properties = self.stopped.iter().flat_map(|outcome| &outcome.equation.properties);
        let timed_out = properties.any(|property| is_timeout(&property.kind));
        let serves = |own: ImportLimits, wanted: ImportLimits| {
            own == ImportLimits { time: own.time, ..wanted } && (!timed_out || own.time >= wanted.time)
        };
        self.setup == *setup && self.import.zip(wanted).map_or(self.import == wanted, |(own, it)| serves(own, it))
    }
}

impl Workspace {
    /// Reads and compiles a file, once.
    pub fn program(&mut self, file: &str) -> Result<Rc<Program>, Diagnostic> {
        self.files.program(file)
    }

    /// Begins a job on a file.
    pub(crate) fn open(&mut self, file: &str) -> Result<Rc<Program>, Diagnostic> {
        self.garbage.clear();
        if self.opened != file {
            (self.opened, self.sources) = (file.to_owned(), Sources::new(file));
            self.starts.clear();
        }
        self.files.watch();
        self.program(file)
    }

    pub(crate) fn is_open(&self, file: &str) -> bool {
        self.opened == file
    }

    /// Frees something before the next job. If there is none, the time is saved.
    pub(crate) fn discard_later(&mut self, garbage: impl Any) {
        self.garbage.push(Box::new(garbage));
    }

    /// Finds or makes the start of the job's runs.
    pub(crate) fn import(&mut self, job: &Job, settings: &Settings) -> usize {
        let setup = job.setup();
        let import = job.entry.starts_with_import().then_some(ImportLimits {
            records_branches: settings.record_branches,
            records_assignments: settings.record_assignments,
            step_limit: job.step_limit,
            time: job.limits.time,
        });
        if let Some(index) = self.starts.iter().position(|start| start.serves(&setup, import)) {
            return index;
        }
        let (mut image, mut transcript, mut stopped) = (Image::default(), Transcript::default(), None);
        if import.is_some() {
            let mut host = Host::new(job, &setup, &mut self.files, Transcript::default());
            match image.import(&mut host, settings) {
                Import::Shared => transcript = host.transcript,
                Import::Stopped(outcome) => (transcript, stopped) = (host.transcript, Some(outcome)),
                Import::Unshared => {}
            }
        }
        self.starts.push(Start { setup, import, image, transcript, stopped });
        self.starts.len() - 1
    }

    /// Finds the job's function ahead of its fuzzed runs, after one whole run if `is_warm`. Tells whether it could.
    pub(crate) fn focus(&mut self, job: &Job, inputs: Inputs, settings: &Settings, is_warm: bool) -> bool {
        let index = self.import(job, settings);
        let start = &mut self.starts[index];
        let mut host = Host::new(job, &start.setup, &mut self.files, start.transcript.clone());
        start.stopped.is_none() && start.image.focus(&mut host, inputs, settings, is_warm)
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.starts.iter().any(|start| start.image.has_focus())
    }

    pub(crate) fn end_focus(&mut self) {
        self.starts.iter_mut().for_each(|start| start.image.end_focus());
    }

    /// Makes one run of a job.
    pub fn execute(&mut self, job: &Job, inputs: Inputs, settings: &Settings) -> (Outcome, Transcript) {
        let index = self.import(job, settings);
        let start = &mut self.starts[index];
        if let Some(outcome) = &start.stopped {
            return ((**outcome).clone(), start.transcript.clone());
        }
        let mut host = Host::new(job, &start.setup, &mut self.files, start.transcript.clone());
        host.console = self.console.as_deref_mut();
        let outcome = start.image.run(&mut host, inputs, settings);
        (outcome, host.transcript)
    }
}
