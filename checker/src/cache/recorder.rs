//! Does a worker's jobs, and stores each result with what it depended on.

use std::collections::HashSet;

use frontend::disk::{self, Lookup, Note, Scope};
use report::Diagnostic;
use serde::Serialize;

use super::{Digest, Entry, Evidence, Question, Store, as_cached, digest_of};
use crate::{Budget, Conclusion, Job, Listed, Runner};

pub struct Recorder {
    store: Store,
    /// What every later result of the process may depend on.
    process: Chain,
    /// What those for the open file may.
    file: Chain,
    /// The sources that have been stored.
    sources: HashSet<Digest>,
}

/// Evidence that only grows, stored in pieces so that results can share them.
#[derive(Default)]
struct Chain {
    known: HashSet<Note>,
    newest: Option<Digest>,
    /// Whether a piece could not be put into words, as with a path that is not Unicode.
    is_broken: bool,
}

impl Recorder {
    /// Must come before the process reads anything.
    pub fn new(store: Store) -> Self {
        disk::take_notes();
        Self { store, process: Chain::default(), file: Chain::default(), sources: HashSet::new() }
    }

    pub fn list(&mut self, runner: &mut Runner, file: &str, budget: &Budget) -> Result<Vec<Listed>, Diagnostic> {
        self.turn_to(file, runner, budget)?;
        let listing = crate::list(runner, file, budget)?;
        self.keep(&Question::Listing(file), &listing);
        Ok(listing)
    }

    /// Looking at the edits may take the job's time once more.
    pub fn verify(&mut self, runner: &mut Runner, job: &Job) -> Result<Conclusion, Diagnostic> {
        let decide = |runner: &mut Runner| crate::verify(runner, job.clone(), &Budget::new(job.limits), |_, _| Ok(()));
        self.turn_to(&job.file, runner, &Budget::new(job.limits))?;
        let Some(question) = Question::about(job) else { return decide(runner) };
        let revised = self.store.key(&question).and_then(|key| self.store.get(key)).and_then(|entry| {
            let (store, own) = (self.store.clone(), job.clone());
            runner.supervise(&Budget::new(job.limits), move |it| it.revise(&store, &own, entry)).ok()?.ok()?
        });
        let conclusion = revised.map_or_else(|| decide(runner), |conclusion| Ok(as_cached(conclusion)))?;
        self.keep(&question, &conclusion);
        Ok(conclusion)
    }

    /// Opening a file forgets what was read for the last one.
    fn turn_to(&mut self, file: &str, runner: &mut Runner, budget: &Budget) -> Result<(), Diagnostic> {
        let file = file.to_owned();
        if runner.supervise(budget, move |workspace| workspace.is_open(&file))? != Ok(true) {
            self.file = Chain::default();
        }
        Ok(())
    }

    fn keep(&mut self, question: &Question, answer: &impl Serialize) {
        let mut notes: Vec<_> = disk::take_notes().into_iter().collect();
        notes.sort();
        let [mut process, mut file, mut own] = [(); 3].map(|()| Evidence::default());
        for (note, is_shared) in notes {
            let (chain, evidence) = match note {
                Note::Looked(_, Scope::Process | Scope::Request) | Note::Library(_) => {
                    (Some(&mut self.process), &mut process)
                }
                Note::Looked(_, Scope::File | Scope::Outline) => (Some(&mut self.file), &mut file),
                _ if is_shared => (Some(&mut self.file), &mut file),
                _ => (None, &mut own),
            };
            if chain.is_none_or(|chain| chain.known.insert(note.clone())) {
                self.add(note, evidence);
            }
        }
        own.earlier.extend(self.process.extend(process, &self.store));
        own.earlier.extend(self.file.extend(file, &self.store));
        if let (Some(key), Ok(entry)) = (self.store.key(question), serde_json::to_vec(&Entry { answer, evidence: own }))
            && !(self.process.is_broken || self.file.is_broken)
        {
            self.store.put(key, &entry);
        }
    }

    fn add(&mut self, note: Note, evidence: &mut Evidence) {
        match note {
            Note::Looked(lookup, scope) => {
                let answer = disk::peek(&lookup);
                let digest = digest_of(&answer);
                // Only the old text can show what an edit has changed.
                if let (Lookup::Bytes(_), Scope::Outline, Ok(bytes)) = (&lookup, scope, &answer)
                    && self.sources.insert(digest)
                {
                    self.store.put(digest, bytes);
                }
                evidence.facts.push((lookup, scope, digest));
            }
            Note::Library(library) => evidence.library = Some(Digest::of(library.as_bytes())),
            Note::Line(path, line) => evidence.lines.entry(path).or_default().push(line),
            Note::Positions => evidence.sees_positions = true,
            Note::Request(request, answer) => evidence.requests.push((request, Digest::of(answer.as_bytes()))),
        }
    }
}

impl Chain {
    /// Gives the name of all its evidence.
    fn extend(&mut self, mut evidence: Evidence, store: &Store) -> Option<Digest> {
        if evidence != Evidence::default() {
            evidence.earlier.extend(self.newest);
            match serde_json::to_vec(&evidence) {
                Ok(bytes) => store.put(*self.newest.insert(Digest::of(&bytes)), &bytes),
                Err(_) => self.is_broken = true,
            }
        }
        self.newest
    }
}
