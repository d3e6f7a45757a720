//! Keeps results for later runs. A stale one would be a false proof.
//!
//! An entry is named by the build and the whole job, and holds evidence: all that [`frontend::disk`] logged while the
//! result was made. A [`Reader`] reuses it if every lookup gives what it gave. Failing that, a worker's [`Recorder`]
//! reuses it if the edits provably missed it.

mod edits;
mod recorder;
mod revision;
mod store;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use frontend::disk::{self, Answer, Lookup, Scope};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::recorder::Recorder;
pub(crate) use self::revision::Revisions;
use self::store::Digest;
pub use self::store::Store;
use crate::host::Library;
use crate::{Conclusion, Job, Listed};

#[derive(Serialize)]
enum Question<'a> {
    Listing(&'a str),
    Verdict(&'a Job),
}

impl<'a> Question<'a> {
    /// A replay on CPython reads what it likes, and a trace log is wanted for the work itself.
    fn about(job: &'a Job) -> Option<Self> {
        (job.cpython.is_none() && job.trace_log.is_none()).then_some(Self::Verdict(job))
    }
}

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    answer: T,
    evidence: Evidence,
}

/// Some of what a result depended on.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Evidence {
    facts: Vec<(Lookup, Scope, Digest)>,
    library: Option<Digest>,
    lines: BTreeMap<PathBuf, Vec<u32>>,
    sees_positions: bool,
    /// Each request, with its answer.
    requests: Vec<(String, Digest)>,
    /// The rest, which other results share, by its own digest.
    earlier: Vec<Digest>,
}

fn digest_of(answer: &Answer) -> Digest {
    answer.as_ref().map_or_else(|code| Digest::of(format!("\0error {code}").as_bytes()), |bytes| Digest::of(bytes))
}

/// What lookups give now.
#[derive(Default)]
struct Present(HashMap<Lookup, Digest>);

impl Present {
    fn of(&mut self, lookup: &Lookup) -> Digest {
        if let Some(known) = self.0.get(lookup) {
            return *known;
        }
        // A pipe that has taken a file's place would never end.
        let is_special = |path| disk::exists(path) && !disk::is_file(path) && !disk::is_dir(path);
        let answer = match lookup {
            Lookup::Bytes(path) if disk::within(Scope::Request, || is_special(path)) => Err(0),
            _ => disk::peek(lookup),
        };
        *self.0.entry(lookup.clone()).or_insert(digest_of(&answer))
    }
}

/// Finds the results of which no input has changed at all. It parses none of the user's code.
pub struct Reader<'a> {
    store: &'a Store,
    present: Present,
    library: Option<Digest>,
    /// Whether each piece of shared evidence still holds.
    holds: HashMap<Digest, bool>,
}

impl<'a> Reader<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, present: Present::default(), library: None, holds: HashMap::new() }
    }

    pub fn listing(&mut self, file: &str) -> Option<Vec<Listed>> {
        self.answer(&Question::Listing(file))
    }

    pub fn conclusion(&mut self, job: &Job) -> Option<Conclusion> {
        self.answer(&Question::about(job)?).map(as_cached)
    }

    fn answer<T: DeserializeOwned>(&mut self, question: &Question) -> Option<T> {
        let entry: Entry<T> = self.store.get(self.store.key(question)?)?;
        self.is_current(&entry.evidence).then_some(entry.answer)
    }

    fn is_current(&mut self, evidence: &Evidence) -> bool {
        let find = || Digest::of(Library::find().to_json().as_bytes());
        // Going on past a fact that has changed shows a watcher all the files that matter.
        let changed = evidence.facts.iter().filter(|(lookup, _, digest)| self.present.of(lookup) != *digest).count();
        let broken = evidence.earlier.iter().filter(|&&name| !frontend::with_stack(|| self.still_holds(name))).count();
        changed + broken == 0 && evidence.library.is_none_or(|known| known == *self.library.get_or_insert_with(find))
    }

    fn still_holds(&mut self, name: Digest) -> bool {
        if let Some(&known) = self.holds.get(&name) {
            return known;
        }
        let holds = self.store.get(name).is_some_and(|evidence| self.is_current(&evidence));
        *self.holds.entry(name).or_insert(holds)
    }
}

fn as_cached(mut conclusion: Conclusion) -> Conclusion {
    conclusion.ledger.draft.stats.is_cached = true;
    conclusion
}
