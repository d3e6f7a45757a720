//! Where a scan keeps its results.

use std::path::PathBuf;

use checker::cache::Store;
use clap::Args;
use report::plain;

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
        if self.no_cache {
            return None;
        }
        // A project that is only looked at from outside, such as an installed package, is left untouched.
        let is_inside = std::env::current_dir().is_ok_and(|here| here.starts_with(&settings.root));
        let default = if is_inside { settings.root.join(FOLDER) } else { FOLDER.into() };
        let store = Store::open(self.cache_dir.as_ref().unwrap_or(&default), self.cache_limit.unwrap_or(DEFAULT_LIMIT));
        store.unwrap_or_else(|failed| {
            output::warn(&format!("note: going on without the cache in {}\n", plain(&failed.message)));
            None
        })
    }
}
