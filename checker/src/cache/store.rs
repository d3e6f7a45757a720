//! The cache's folder: files that are named by a digest, and checked against one.
//!
//! A file appears by a rename, so runs can share the folder and be killed at any time. Any file may be missing or
//! damaged, and is then made again.
#![allow(clippy::disallowed_methods, reason = "these are the cache's own files")]

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use report::{Diagnostic, describe_io};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::system;

/// Names the folder of the files. Each build has entries of its own in any case.
const VERSION: &str = "v1";
const DIGEST_SIZE: usize = 16;
/// What a file takes at least.
const BLOCK: u64 = 4096;
const MARKS: [(&str, &str); 2] =
    [(".gitignore", "*\n"), ("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(u128);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(XxHash3_128::oneshot(bytes))
    }

    /// The digest of more bytes, which belong with those of this one.
    fn and(self, bytes: &[u8]) -> Self {
        Self::of([self.0, Self::of(bytes).0].map(u128::to_le_bytes).as_flattened())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Store {
    folder: PathBuf,
    /// In bytes.
    limit: u64,
    /// Stands for what every result depends on: the binary, the solver that it loads and the working folder.
    build: Digest,
}

impl Store {
    /// `None` where the models are not the binary's own, so that nothing identifies them.
    pub fn open(folder: &Path, limit: u64) -> Result<Option<Self>, Diagnostic> {
        let refuse = |error| Diagnostic::new("cache", format!("{}: {}", folder.display(), describe_io(&error)));
        if opmodels::are_overridden() {
            return Ok(None);
        }
        let store = Self { folder: folder.join(VERSION), limit, build: build().map_err(refuse)? };
        store.create().map_err(refuse)?;
        Ok(Some(store))
    }

    fn create(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        MARKS.iter().try_for_each(|(name, text)| self.replace(&self.folder.join(name), text.as_bytes()))
    }

    /// The name of the entry that answers a question.
    pub(super) fn key(&self, question: &impl Serialize) -> Option<Digest> {
        Some(self.build.and(&serde_json::to_vec(question).ok()?))
    }

    pub(super) fn get<T: DeserializeOwned>(&self, name: Digest) -> Option<T> {
        serde_json::from_slice(&self.get_bytes(name)?).ok()
    }

    pub(super) fn get_bytes(&self, name: Digest) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path(name)).ok()?;
        let contents = bytes.split_off(DIGEST_SIZE.min(bytes.len()));
        (bytes == name.and(&contents).0.to_le_bytes()).then_some(contents)
    }

    /// A file that cannot be written only costs the next run its time.
    pub(super) fn put(&self, name: Digest, contents: &[u8]) {
        let bytes = [&name.and(contents).0.to_le_bytes(), contents].concat();
        let write = || self.replace(&self.path(name), &bytes);
        // The user may have deleted the folder meanwhile.
        let _ = write().or_else(|_| self.create().and_then(|()| write()));
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if fs::read(path).is_ok_and(|known| known == bytes) {
            return Ok(());
        }
        let draft = self.folder.join(format!("{:032x}.draft", fastrand::u128(..) ^ u128::from(std::process::id())));
        fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn path(&self, name: Digest) -> PathBuf {
        self.folder.join(format!("{:032x}", name.0))
    }

    /// Once the files pass the limit, deletes those that have gone unused longest, until a quarter of it is free.
    pub fn prune(&self) {
        let describe = |entry: fs::DirEntry| {
            let found = entry.metadata().ok().filter(|_| MARKS.iter().all(|(name, _)| entry.file_name() != *name))?;
            let used = found.modified().ok()?.max(found.accessed().ok()?);
            Some((used, found.len().next_multiple_of(BLOCK), entry.path()))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(describe).collect();
        let mut total: u64 = files.iter().map(|(_, size, _)| size).sum();
        let goal = if total > self.limit { self.limit / 4 * 3 } else { total };
        files.sort();
        for (_, size, path) in files {
            if total > goal && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
    }
}

fn build() -> io::Result<Digest> {
    let (mut binary, mut hasher) =
        (BufReader::with_capacity(1 << 17, fs::File::open(system::own_binary()?)?), XxHash3_128::new());
    while let part @ [_, ..] = binary.fill_buf()? {
        hasher.write(part);
        let size = part.len();
        binary.consume(size);
    }
    let z3 = smt::z3_library().ok().map(|path| (path.metadata().map(|found| found.len()).ok(), path));
    Ok(Digest(hasher.finish_128()).and(format!("{:?}", (z3, std::env::current_dir()?)).as_bytes()))
}
