//! Gives the commands that verify named functions the inputs that a scan would build for them.

use std::path::{Path, PathBuf};

use checker::Job;
use clap::Args;
use report::Diagnostic;

use super::scan::Settings;
use crate::flags::Analysis;

#[derive(Args, Debug)]
pub struct Configuration {
    /// Read the inputs of functions from [tool.verifypy] in this file [default: the nearest pyproject.toml]
    #[arg(long, value_name = "FILE", help_heading = "Inputs")]
    pub config: Option<PathBuf>,
}

pub struct Configured {
    settings: Settings,
    flags: Analysis,
}

impl Configuration {
    pub fn load(&self, file: &str, flags: &Analysis) -> Result<Configured, Diagnostic> {
        let settings = Settings::load(self.config.as_deref(), Path::new(file))?;
        Ok(Configured { settings, flags: Analysis { replay: false, ..flags.clone() } })
    }
}

impl Configured {
    /// Gives a job the bounds, the types and the search path of its function. What it is to do, and its limits, stay.
    pub fn apply(&self, job: Job) -> Result<Job, Diagnostic> {
        let analysis = self.settings.under(&self.flags, &job.file, job.function().unwrap_or_default());
        let Job { file, entry, limits, checks, cpython, .. } = job;
        Ok(Job { entry, limits, checks, cpython, ..analysis.job(&file)? })
    }
}
