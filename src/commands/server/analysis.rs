//! Scans the open documents, first in haste and then in full.
//!
//! A function's result arrives only when its search has ended, so without the first pass one hard function would hold
//! back every shallow bug in it and after it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use checker::cache::Store;
use frontend::disk::{self, Buffers};
use irep::Reason;
use report::{Diagnostic, Place, Report, Unknown};

use super::Flags;
use super::document::Document;
use super::session::Shared;
use crate::commands::scan::{self, Scan, Scratch};
use crate::pool::Pool;

const HASTE: Duration = Duration::from_millis(150);

pub struct Analyst {
    flags: Flags,
    session: Shared,
    /// By the project's folder.
    caches: HashMap<PathBuf, Option<Store>>,
    /// For a file that is in no project.
    scratch: Scratch,
}

/// One state of all the documents.
struct Round {
    buffers: Buffers,
    is_cancelled: Arc<AtomicBool>,
}

impl Analyst {
    pub fn new(flags: Flags, session: Shared) -> Result<Self, Diagnostic> {
        Ok(Self { flags, session, caches: HashMap::new(), scratch: Scratch::new()? })
    }

    pub fn serve(mut self, wakings: &Receiver<()>) {
        while wakings.recv().is_ok() {
            let mut session = self.session.lock();
            wakings.try_iter().for_each(drop);
            let buffers = session.documents.values().filter_map(Document::buffer).collect();
            let round = Round { buffers, is_cancelled: session.is_cancelled.clone() };
            let programs = session.documents.iter().filter(|(_, document)| document.is_program());
            let mut files: Vec<_> = programs.map(|(uri, document)| (uri.clone(), document.file.clone())).collect();
            files.sort_by_key(|(uri, _)| *uri != session.newest);
            let progress = session.begin_progress();
            drop(session);

            disk::refresh(round.buffers.clone());
            for haste in [Some(HASTE), None] {
                for (uri, file) in files.iter().take_while(|_| !round.is_over()) {
                    if let Err(diagnostic) = self.scan(&round, uri, file, haste) {
                        self.session.lock().complain(&diagnostic.message);
                        let place = Place::whole(file);
                        let mut report = Report::new(file, None, Default::default());
                        report.unknowns.push(Unknown::new(Reason::Unsupported, diagnostic.message, place));
                        self.show(&round, uri, true, |document| document.results = vec![report]);
                    }
                }
            }
            progress.iter().for_each(|token| self.session.lock().end_progress(token));
        }
    }

    fn scan(&mut self, round: &Round, uri: &str, file: &str, haste: Option<Duration>) -> Result<(), Diagnostic> {
        let scan = Scan::new(scan::Flags::for_editor(file.into(), self.flags.jobs, self.flags.analysis.clone()))?;
        let (buffers, is_cancelled) = (round.buffers.clone(), round.is_cancelled.clone());
        let pool = Pool { buffers, is_cancelled, ..scan.pool(self.cache_of(scan.root())) };
        let plan = scan.plan(&pool)?;
        if haste.is_some() {
            let functions = pool.list(&[file]).remove(0).unwrap_or_default();
            self.show(round, uri, false, |document| {
                (document.functions, document.results) = (functions, Vec::new());
                document.project = scan.root().map(Path::to_owned);
            });
        }
        let settle = |mut report: Report| {
            // More time is to come.
            report.unknowns.retain(|_| haste.is_none());
            report
        };
        let plan = if let Some(time) = haste { plan.hurried(time) } else { plan };
        let survey = scan.survey(plan, &pool, |ledger| {
            let report = settle(scan.report(ledger.clone()));
            let has_news = !report.violations.is_empty();
            self.update(round, uri, has_news.then_some(false), |document| {
                document.results.retain(|known| known.function != report.function);
                document.results.push(report);
            });
        })?;
        self.show(round, uri, true, |document| document.results = survey.results.into_iter().map(settle).collect());
        Ok(())
    }

    fn cache_of(&mut self, project: Option<&Path>) -> Option<Store> {
        let open = |root: &Path| self.flags.caching.open_in(root);
        let kept = project.and_then(|root| self.caches.entry(root.to_owned()).or_insert_with(|| open(root)).clone());
        kept.or_else(|| self.scratch.store.clone())
    }

    fn show(&self, round: &Round, uri: &str, is_whole: bool, change: impl FnOnce(&mut Document)) {
        self.update(round, uri, Some(is_whole), change);
    }

    /// Changes what is known of a document, unless that is out of date. With `is_whole`, it is also published.
    fn update(&self, round: &Round, uri: &str, is_whole: Option<bool>, change: impl FnOnce(&mut Document)) {
        let mut session = self.session.lock();
        if let Some(document) = session.documents.get_mut(uri).filter(|_| !round.is_over()) {
            change(document);
            is_whole.into_iter().for_each(|is_whole| session.publish(uri, is_whole));
        }
    }
}

impl Round {
    fn is_over(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
