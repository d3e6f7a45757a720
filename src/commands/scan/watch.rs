//! `verify scan --watch`: scans again whenever something that the last scan read has changed.
//!
//! The cache decides what is verified again. This only decides when to ask it, and so may err towards too often.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checker::cache::Store;
use frontend::disk::{self, Buffers, Lookup};
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use report::{Diagnostic, Survey, counted, plain, to_json};

use super::{Flags, Scan, Scratch, caching, files};
use crate::pool::Pool;
use crate::process::Exit;
use crate::{output, progress, workers};

/// An editor saves in several steps, and a checkout writes many files. A scan waits for this long a calm.
const CALM: Duration = Duration::from_millis(40);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub fn run(first: Scan) -> Result<Exit, Diagnostic> {
    let kept = first.flags.caching.open(&first.settings);
    let scratch = kept.is_none().then(Scratch::new).transpose()?;
    let cache = kept.or_else(|| scratch.as_ref()?.store.clone());
    let mut watch = Watch { flags: first.flags, cache, watcher: Watcher::new()?, shown: None };
    while !workers::is_interrupted() {
        if let Err(diagnostic) = watch.scan() {
            // What was right once may only be in the middle of an edit.
            if watch.shown.replace(String::new()).is_none() || diagnostic.id == "write" {
                return Err(diagnostic);
            }
            output::complain(&diagnostic, false);
        }
        watch.watcher.wait();
    }
    Ok(Exit::Interrupted)
}

struct Watch {
    flags: Flags,
    cache: Option<Store>,
    watcher: Watcher,
    /// The last report, without its figures.
    shown: Option<String>,
}

impl Watch {
    /// Scans until no change can have slipped by, or until one is noticed.
    fn scan(&mut self) -> Result<(), Diagnostic> {
        let mut verified = HashSet::new();
        loop {
            disk::refresh(Buffers::new());
            let scan = Scan::new(self.flags.clone())?;
            let is_cancelled = self.watcher.has_changed.clone();
            let pool = Pool { is_cancelled, is_watched: true, ..scan.pool(self.cache.clone()) };
            let named = [scan.settings.file.clone(), scan.settings.baseline(), scan.flags.baseline.clone()];
            let named = named.iter().flatten().chain(&scan.flags.paths).map(|path| Lookup::Kind(path.clone()));
            let mut has_grown = self.watcher.add(named, &[]);
            let plan = scan.plan(&pool);
            if pool.is_stopped() {
                return Ok(());
            }
            let plan = plan?;
            has_grown |= self.watcher.add([], &plan.folders);
            let survey = scan.survey_with_progress(plan, &pool)?;
            has_grown |= self.watcher.add(disk::seen(), &[]);
            if pool.is_stopped() {
                return Ok(());
            }
            let fresh = survey.results.iter().filter(|it| !it.stats.is_cached && it.stats.seconds > 0.0);
            verified.extend(fresh.map(|report| report.subject()));
            // What was read before it was watched may have changed in between.
            if !has_grown {
                return self.show(&scan, survey, verified.len());
            }
        }
    }

    fn show(&mut self, scan: &Scan, survey: Survey, verified: usize) -> Result<(), Diagnostic> {
        let mut bare = survey.clone();
        bare.results.iter_mut().for_each(|report| report.stats = Default::default());
        let last = self.shown.replace(to_json(&bare));
        if last == self.shown && verified == 0 {
            return Ok(());
        }
        if progress::can_redraw() && std::io::stdout().is_terminal() && self.flags.reporting.output.is_none() {
            output::print(CLEAR_SCREEN)?;
        }
        scan.reporting().deliver_survey(&survey).and_then(|_| output::flush())?;
        let all = counted(survey.results.len(), "function");
        output::warn(&format!("Verified {verified} of {all} anew. Watching for changes; Ctrl-C ends.\n"));
        Ok(())
    }
}

struct Watcher {
    system: RecommendedWatcher,
    interest: Arc<Mutex<Interest>>,
    has_changed: Arc<AtomicBool>,
}

/// All paths are absolute.
#[derive(Default)]
struct Interest {
    /// What was looked for, and the folders on the way there.
    paths: HashSet<PathBuf>,
    /// Folders, each with how the names that were looked for in it begin and end.
    patterns: HashSet<(PathBuf, String, String)>,
    /// The folders in which a scan looks for files.
    searched: HashSet<PathBuf>,
    /// The folders that the system reports on.
    watched: HashSet<PathBuf>,
}

fn lock(interest: &Mutex<Interest>) -> MutexGuard<'_, Interest> {
    interest.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    fn new() -> Result<Self, Diagnostic> {
        let (interest, has_changed) = (Arc::<Mutex<Interest>>::default(), Arc::<AtomicBool>::default());
        let (shared, flag) = (interest.clone(), has_changed.clone());
        let handle = move |event: notify::Result<Event>| {
            if event.map_or(true, |event| lock(&shared).is_touched_by(&event)) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let system = notify::recommended_watcher(handle)
            .map_err(|error| Diagnostic::new("system", format!("cannot watch files: {error}")))?;
        Ok(Self { system, interest, has_changed })
    }

    /// Tells whether anything is new.
    fn add(&mut self, lookups: impl IntoIterator<Item = Lookup>, searched: &[PathBuf]) -> bool {
        let mut interest = lock(&self.interest);
        let before = interest.size();
        let lookups: Vec<_> = lookups.into_iter().collect();
        let listed = |lookup: &Lookup, is_whole: bool| match lookup {
            Lookup::Names { folder, prefix, suffix } if is_whole == (prefix.is_empty() && suffix.is_empty()) => {
                Some(folder.clone())
            }
            _ => None,
        };
        // Narrow listings are cut from a whole one. Watching that would start a scan for every log and swap file.
        let narrowed: HashSet<_> = lookups.iter().filter_map(|lookup| listed(lookup, false)).collect();
        let is_wanted = |lookup: &Lookup| listed(lookup, true).is_none_or(|folder| !narrowed.contains(&folder));
        lookups.into_iter().filter(is_wanted).for_each(|lookup| interest.add(lookup));
        interest.searched.extend(searched.iter().cloned());
        let Interest { paths, patterns, searched, watched } = &*interest;
        let folders = paths.iter().filter_map(|path| path.parent());
        let folders = folders.chain(patterns.iter().map(|it| &it.0).chain(searched).map(PathBuf::as_path));
        let new: HashSet<&Path> = folders.filter(|folder| !watched.contains(*folder)).collect();
        let new: Vec<_> = new.into_iter().filter(|folder| folder.is_dir()).map(Path::to_owned).collect();
        let has_grown = interest.size() > before || !new.is_empty();
        interest.watched.extend(new.iter().cloned());
        // The system's thread takes the lock too, and `watch` waits for that thread.
        drop(interest);
        for folder in new {
            if let Err(error) = self.system.watch(&folder, RecursiveMode::NonRecursive) {
                let note = format!("note: changes in {} go unnoticed: {error}", folder.display());
                output::warn(&(plain(&note) + "\n"));
            }
        }
        has_grown
    }

    /// Returns after a change and a calm, or after an interrupt.
    fn wait(&self) {
        let mut has_seen_change = false;
        while !workers::is_interrupted() {
            match self.has_changed.swap(false, Ordering::Relaxed) {
                true => has_seen_change = true,
                false if has_seen_change => return,
                false => {}
            }
            std::thread::sleep(CALM);
        }
    }
}

impl Interest {
    fn size(&self) -> usize {
        self.paths.len() + self.patterns.len() + self.searched.len()
    }

    fn add(&mut self, lookup: Lookup) {
        match lookup {
            Lookup::Bytes(path) | Lookup::Kind(path) | Lookup::Real(path) => drop(self.add_path(&path)),
            Lookup::Names { folder, prefix, suffix } => {
                let folder = self.add_path(&folder);
                self.patterns.insert((folder, prefix, suffix));
            }
            Lookup::Variable(_) => {}
        }
    }

    /// Adds each step of the way by its real folder, which is how the system names it. Gives the real path.
    fn add_path(&mut self, path: &Path) -> PathBuf {
        let mut reached = PathBuf::new();
        for part in &std::path::absolute(Path::new(".").join(path)).unwrap_or_default() {
            reached.push(part);
            self.paths.insert(reached.clone());
            if part == ".." || reached.is_symlink() {
                reached = reached.canonicalize().unwrap_or(reached);
                self.paths.extend(reached.ancestors().map(Path::to_owned));
            }
        }
        reached
    }

    fn is_touched_by(&mut self, event: &Event) -> bool {
        if event.kind.is_access() {
            return false;
        }
        // A folder that takes the place of another needs a watch of its own.
        if matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            for path in &event.paths {
                if self.watched.contains(path) {
                    self.watched.retain(|folder| !folder.starts_with(path));
                }
            }
        }
        event.need_rescan() || event.paths.iter().any(|path| self.covers(path))
    }

    fn covers(&self, path: &Path) -> bool {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
        let name = name.to_string_lossy();
        let fits = |(own, prefix, suffix): &(PathBuf, String, String)| {
            name.starts_with(prefix) && name.ends_with(suffix) && own == folder
        };
        let may_be_scanned = || match &*name {
            ".gitignore" | "pyproject.toml" => true,
            caching::FOLDER | "__pycache__" => false,
            _ => !name.starts_with('.') && (files::is_python(path) || path.is_dir()),
        };
        self.paths.contains(path)
            || self.searched.contains(path)
            || (self.searched.contains(folder) && may_be_scanned())
            || self.patterns.iter().any(fits)
    }
}
