//! Where a scan keeps its results.

use std::path::{Path, PathBuf};

use checker::cache::Store;
use clap::Args;
use report::{Diagnostic, plain};
use tempfile::TempDir;

use super::settings::Settings;
use crate::flags::values;
use crate::output;

pub const FOLDER: &str = ".verifypy_cache";
const DEFAULT_LIMIT: u64 = 256 << 20;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Cache")]
pub struct Caching {
    /// Neither reuse earlier results nor store new ones
    #[arg(long)]
    no_cache: bool,
    /// Keep results in this folder [default: .verifypy_cache in the project's root]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    /// Delete the least recently used results past this size [default: 256m]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    cache_limit: Option<u64>,
}

impl Caching {
    /// A scan goes on without a cache that it cannot have.
    pub fn open(&self, settings: &Settings) -> Option<Store> {
        // A project that is only looked at from outside, such as an installed package, is left untouched.
        let is_inside = std::env::current_dir().is_ok_and(|here| here.starts_with(&settings.root));
        self.open_in(if is_inside { &settings.root } else { Path::new("") })
    }

    pub fn open_in(&self, project: &Path) -> Option<Store> {
        if self.no_cache {
            return None;
        }
        let folder = self.cache_dir.clone().unwrap_or_else(|| project.join(FOLDER));
        let store = Store::open(&folder, self.cache_limit.unwrap_or(DEFAULT_LIMIT));
        store.unwrap_or_else(|failed| {
            output::warn(&format!("note: going on without the cache in {}\n", plain(&failed.message)));
            None
        })
    }
}

/// A cache that lasts as long as this value, for a command that verifies again and again and may leave none behind.
pub struct Scratch {
    pub store: Option<Store>,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self, Diagnostic> {
        let folder = tempfile::tempdir().map_err(|error| Diagnostic::io("write", &std::env::temp_dir(), &error))?;
        Ok(Self { store: Store::open(folder.path(), DEFAULT_LIMIT)?, _folder: folder })
    }
}
