//! The one way in which an analysis reads files, folders and the environment.
//!
//! Each lookup is made once in a process, so all readers see one state of a file that is being edited. An editor's
//! unsaved text stands in for the file. The log says what a result depended on, and so when the cache may reuse it.
//! `clippy.toml` forbids the other ways.
#![allow(clippy::disallowed_methods)]

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lookup {
    Bytes(PathBuf),
    Kind(PathBuf),
    Real(PathBuf),
    Names { folder: PathBuf, prefix: String, suffix: String },
    Variable(String),
}

/// What a lookup found, or the system's number for why it found nothing.
pub type Answer = Result<Arc<[u8]>, i32>;

/// Unsaved text, by the [`buffer_name`] of its file, which need not exist yet.
pub type Buffers = BTreeMap<PathBuf, String>;

/// Which results may depend on a lookup, and on how much of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scope {
    /// Every later result of the process, since the reader may remember what it has seen.
    #[default]
    Process,
    /// The same, but only by way of [`Note::Request`]s, which can be made again to see whether they differ.
    Request,
    /// The results for the file that is open, since nothing of it is remembered when work on another begins.
    File,
    /// The same, but of the functions' bodies in a source file only those that hold a [`Note::Line`].
    Outline,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Note {
    Looked(Lookup, Scope),
    /// Where the user's interpreter looks for modules.
    Library(String),
    Line(PathBuf, u32),
    /// Code has run that can tell which line it is on.
    Positions,
    /// What a model has asked the driver, and the answer, as JSON.
    Request(String, String),
}

/// Each note, and whether it was made for an import that later jobs share.
pub type Notes = HashSet<(Note, bool)>;

#[derive(Default)]
struct Disk {
    buffers: Buffers,
    answers: HashMap<Lookup, Answer>,
    /// `None` until a log is wanted.
    notes: Option<Notes>,
}

const FILE: u8 = b'f';
const FOLDER: u8 = b'd';
const NOT_FOUND: i32 = 2;

thread_local! {
    static SCOPE: Cell<Scope> = Cell::default();
    static IS_SHARED: Cell<bool> = Cell::default();
}

fn disk() -> MutexGuard<'static, Disk> {
    static DISK: LazyLock<Mutex<Disk>> = LazyLock::new(Mutex::default);
    DISK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads at most one byte more than the frontend accepts, so that an endless file is refused too.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    look(Lookup::Bytes(path.to_owned())).map(|bytes| bytes.to_vec()).map_err(io::Error::from_raw_os_error)
}

pub fn exists(path: &Path) -> bool {
    look(Lookup::Kind(path.to_owned())).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    look(Lookup::Kind(path.to_owned())).is_ok_and(|kind| *kind == [FILE])
}

pub fn is_dir(path: &Path) -> bool {
    look(Lookup::Kind(path.to_owned())).is_ok_and(|kind| *kind == [FOLDER])
}

/// The absolute path with no links in it, if the file exists.
pub fn real(path: &Path) -> Option<PathBuf> {
    look(Lookup::Real(path.to_owned())).ok().map(|bytes| OsStr::from_bytes(&bytes).into())
}

/// The entries of a folder that begin and end so, in order. The fewer are asked for, the fewer edits void a result.
pub fn names(folder: &Path, prefix: &str, suffix: &str) -> Vec<String> {
    let lookup = Lookup::Names { folder: folder.to_owned(), prefix: prefix.to_owned(), suffix: suffix.to_owned() };
    let joined = look(lookup).unwrap_or_default();
    split(&joined).map(|name| String::from_utf8_lossy(name).into_owned()).collect()
}

pub fn variable(name: &str) -> Option<OsString> {
    look(Lookup::Variable(name.to_owned())).ok().map(|bytes| OsStr::from_bytes(&bytes).to_owned())
}

fn look(lookup: Lookup) -> Answer {
    let answer = peek(&lookup);
    note(|| Note::Looked(lookup, SCOPE.get()));
    answer
}

/// Makes a lookup that no result depends on.
pub fn peek(lookup: &Lookup) -> Answer {
    if let Some(known) = disk().answers.get(lookup) {
        return known.clone();
    }
    // A read may block, so the lock is not held.
    let answer = ask(lookup).map_err(|error| error.raw_os_error().unwrap_or(NOT_FOUND));
    disk().answers.entry(lookup.clone()).or_insert(answer).clone()
}

fn ask(lookup: &Lookup) -> io::Result<Arc<[u8]>> {
    Ok(match lookup {
        Lookup::Bytes(path) if let Some(text) = unsaved(path).and_then(|it| disk().buffers.get(&it).cloned()) => {
            text.as_bytes().into()
        }
        Lookup::Kind(path) if unsaved(path).is_some() => [FILE].into(),
        Lookup::Real(path) if let Some(name) = unsaved(path) => name.as_os_str().as_bytes().into(),
        Lookup::Bytes(path) => {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(crate::MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            bytes.into()
        }
        Lookup::Kind(path) => match path.metadata()? {
            found if found.is_file() => [FILE].into(),
            found => [if found.is_dir() { FOLDER } else { 0 }].into(),
        },
        Lookup::Real(path) => path.canonicalize()?.as_os_str().as_bytes().into(),
        Lookup::Names { folder, prefix, suffix } if prefix.is_empty() && suffix.is_empty() => {
            let folder = Path::new(".").join(folder);
            let mut names: Vec<_> = folder.read_dir()?.flatten().map(|entry| entry.file_name()).collect();
            let unsaved_names: Vec<_> = disk().buffers.keys().filter_map(|it| Some(it.file_name()?.into())).collect();
            names.extend(unsaved_names.into_iter().filter(|name| unsaved(&folder.join(name)).is_some()));
            let mut names: Vec<_> = names.into_iter().map(OsString::into_encoded_bytes).collect();
            names.sort();
            names.dedup();
            names.join(&0).into()
        }
        Lookup::Names { folder, prefix, suffix } => {
            let all = peek(&Lookup::Names { folder: folder.clone(), prefix: String::new(), suffix: String::new() });
            let fits = |name: &&[u8]| name.starts_with(prefix.as_bytes()) && name.ends_with(suffix.as_bytes());
            split(&all.unwrap_or_default()).filter(fits).collect::<Vec<_>>().join(&0).into()
        }
        Lookup::Variable(name) => std::env::var_os(name).ok_or(io::ErrorKind::NotFound)?.as_bytes().into(),
    })
}

fn split(joined: &[u8]) -> impl Iterator<Item = &[u8]> {
    joined.split(|&byte| byte == 0).filter(|name| !name.is_empty())
}

/// The name of the buffer that stands in for a file, if one does.
fn unsaved(path: &Path) -> Option<PathBuf> {
    let has_buffers = !disk().buffers.is_empty();
    has_buffers.then(|| buffer_name(path))?.filter(|name| disk().buffers.contains_key(name))
}

/// The real path that a file has, or would have once it is saved.
pub fn buffer_name(path: &Path) -> Option<PathBuf> {
    let in_folder = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder)
}

/// Forgets every answer. Whoever has remembered one must be gone.
pub fn refresh(buffers: Buffers) {
    *disk() = Disk { buffers, ..Disk::default() };
}

/// The lookups so far.
pub fn seen() -> Vec<Lookup> {
    disk().answers.keys().cloned().collect()
}

/// Gives a scope to the lookups that `work` makes.
pub fn within<T>(scope: Scope, work: impl FnOnce() -> T) -> T {
    let outer = SCOPE.replace(scope);
    let result = work();
    SCOPE.set(outer);
    result
}

/// Says whether the work from now on serves later jobs too.
pub fn set_shared(is_shared: bool) {
    IS_SHARED.set(is_shared);
}

/// Adds to the log, if there is one.
pub fn note(make: impl FnOnce() -> Note) {
    let is_wanted = disk().notes.is_some();
    if let Some(note) = is_wanted.then(make) {
        disk().notes.get_or_insert_default().insert((note, IS_SHARED.get()));
    }
}

/// Gives the log so far, and begins a new one.
pub fn take_notes() -> Notes {
    disk().notes.replace(Notes::new()).unwrap_or_default()
}
