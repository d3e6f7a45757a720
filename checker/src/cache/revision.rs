//! Carries a stored result over edits that have missed all that it depended on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::disk::{self, Lookup, Note, Scope};
use serde_json::Value;

use super::edits::Edit;
use super::{Digest, Entry, Evidence, Present, Store};
use crate::host::Host;
use crate::job::Setup;
use crate::{Conclusion, Job, Transcript, Workspace};

/// What the revisions of many results share.
#[derive(Default)]
pub(crate) struct Revisions {
    present: Present,
    pieces: HashMap<Digest, Option<Rc<Evidence>>>,
    /// From the text with this digest to that of the file now.
    edits: HashMap<(Digest, Lookup), Option<Rc<Edit>>>,
    /// The answers to the requests of imports, which depend on no more of a job than this.
    answers: (Option<Setup>, HashMap<String, String>),
}

/// The edits that stand between a result and the present, by real path.
#[derive(Default)]
struct Edits(HashMap<PathBuf, Rc<Edit>>);

impl Workspace {
    /// Gives the result with its lines where they are now, and logs all that it depends on anew.
    pub(super) fn revise(&mut self, store: &Store, job: &Job, entry: Entry<Conclusion>) -> Option<Conclusion> {
        self.open(&job.file).ok()?;
        let shared = self.revisions.pieces_of(&entry.evidence, store)?;
        let all = || shared.iter().map(|piece| (&**piece, true)).chain([(&entry.evidence, false)]);
        let (mut edits, mut notes) = (Edits::default(), Vec::new());
        for (lookup, scope, digest) in all().flat_map(|(evidence, _)| &evidence.facts) {
            match (lookup, scope) {
                (_, Scope::Request) => continue,
                _ if self.revisions.present.of(lookup) == *digest => {}
                (Lookup::Bytes(path), Scope::Outline) => {
                    edits.0.insert(real(path)?, self.revisions.edit(*digest, lookup, store)?);
                }
                _ => return None,
            }
            notes.push((Note::Looked(lookup.clone(), *scope), false));
        }
        for (evidence, is_shared) in all() {
            for (path, lines) in &evidence.lines {
                let edit = edits.of(path);
                for &line in lines {
                    notes.push((Note::Line(path.clone(), edit.map_or(Some(line), |it| it.place(line))?), is_shared));
                }
            }
            notes.extend(evidence.sees_positions.then_some((Note::Positions, is_shared)));
            if (evidence.sees_positions && edits.0.values().any(|edit| edit.moves_lines()))
                || evidence.library.is_some_and(|known| known != Digest::of(self.files.library().to_json().as_bytes()))
            {
                return None;
            }
        }
        let conclusion = edits.carry(&entry.answer)?;
        let setup = job.setup();
        for (evidence, is_shared) in all() {
            for (request, digest) in &evidence.requests {
                let mut request = serde_json::from_str(request).ok()?;
                edits.move_places(&mut request)?;
                let answer = self.ask_again(job, &setup, &request, is_shared)?;
                (Digest::of(answer.as_bytes()) == *digest).then_some(())?;
                notes.push((Note::Request(request.to_string(), answer), is_shared));
            }
        }
        for (note, is_shared) in notes {
            disk::set_shared(is_shared);
            disk::note(|| note);
        }
        disk::set_shared(false);
        Some(conclusion)
    }

    fn ask_again(&mut self, job: &Job, setup: &Setup, request: &Value, is_shared: bool) -> Option<String> {
        let (owner, answers) = &mut self.revisions.answers;
        if owner.replace(setup.clone()).as_ref() != Some(setup) {
            answers.clear();
        }
        let key = request.to_string();
        if let Some(known) = answers.get(&key).filter(|_| is_shared) {
            return Some(known.clone());
        }
        let mut host = Host::new(job, setup, &mut self.files, Transcript::default());
        let answer = host.answer(serde_json::from_value(request.clone()).ok()?).to_string();
        answers.extend(is_shared.then(|| (key, answer.clone())));
        Some(answer)
    }
}

impl Revisions {
    /// `None` if one is lost.
    fn pieces_of(&mut self, evidence: &Evidence, store: &Store) -> Option<Vec<Rc<Evidence>>> {
        let (mut pending, mut pieces) = (evidence.earlier.clone(), Vec::new());
        while let Some(name) = pending.pop() {
            let piece = self.pieces.entry(name).or_insert_with(|| store.get(name).map(Rc::new)).clone()?;
            pending.extend(&piece.earlier);
            pieces.push(piece);
        }
        Some(pieces)
    }

    fn edit(&mut self, old: Digest, file: &Lookup, store: &Store) -> Option<Rc<Edit>> {
        let is_regular = matches!(file, Lookup::Bytes(path) if disk::within(Scope::Request, || disk::is_file(path)));
        let compare =
            || Edit::between(&store.get_bytes(old).filter(|_| is_regular)?, &disk::peek(file).ok()?).map(Rc::new);
        self.edits.entry((old, file.clone())).or_insert_with(compare).clone()
    }
}

fn real(path: &Path) -> Option<PathBuf> {
    disk::within(Scope::Request, || disk::real(path))
}

impl Edits {
    fn of(&self, path: &Path) -> Option<&Edit> {
        (!self.0.is_empty()).then(|| self.0.get(&real(path)?))?.map(Rc::as_ref)
    }

    fn carry(&self, conclusion: &Conclusion) -> Option<Conclusion> {
        let mut bare = conclusion.clone();
        // These repeat the details, each with its line.
        bare.ledger.draft.warnings.clear();
        let mut document = serde_json::to_value(bare).ok()?;
        self.move_places(&mut document)?;
        let mut carried: Conclusion = serde_json::from_value(document).ok()?;
        carried.ledger.draft.retain_warnings(|_| true);
        Some(carried)
    }

    /// Moves each `line` and `end_line` that has a `file` beside it. `None` if one is in an edited body, or if any
    /// other line that may have moved is mentioned.
    fn move_places(&self, value: &mut Value) -> Option<()> {
        match value {
            Value::Object(fields) => {
                let file = fields.get("file").and_then(Value::as_str).map(PathBuf::from);
                for (key, field) in fields {
                    match (key.as_str(), field.as_u64().and_then(|line| u32::try_from(line).ok()), &file) {
                        ("source", _, Some(_)) if field.is_string() => {}
                        ("line" | "end_line", Some(line), Some(file)) => {
                            *field = self.of(file).map_or(Some(line), |edit| edit.place(line))?.into();
                        }
                        (key, Some(line), _) if key.ends_with("line") => self.stays(line, "").then_some(())?,
                        _ => self.move_places(field)?,
                    }
                }
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.move_places(item))?,
            Value::String(text) => mentions(text).all(|(line, file)| self.stays(line, file)).then_some(())?,
            _ => {}
        }
        Some(())
    }

    /// Whether a line is where it was in every file whose path ends so.
    fn stays(&self, line: u32, ending: &str) -> bool {
        let mut edits = self.0.iter().filter(|(path, _)| path.to_string_lossy().ends_with(ending));
        edits.all(|(_, edit)| edit.place(line) == Some(line))
    }
}

/// Each `line 12` and `name.py:12` in a text, with as much of the file's name as it surely gives.
fn mentions(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let marks = ["line ", "lines ", ".py:"].into_iter().flat_map(|mark| text.match_indices(mark));
    marks.filter_map(|(start, mark)| {
        let line = text[start + mark.len()..].split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
        let stem = text[..start].trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        Some((line, if mark == ".py:" { &text[stem..start + ".py".len()] } else { "" }))
    })
}
