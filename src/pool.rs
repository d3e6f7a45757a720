//! Workers: copies of this binary that each do one request after another, so that a crash or a stuck solver costs one
//! result. A request and its answer are each one line of JSON.
//!
//! A worker keeps the module that it has imported, so it gets the functions of one file for as long as there are any.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use checker::cache::{Reader, Recorder, Store};
use checker::children::{self, Finished};
use checker::{Budget, Conclusion, Job, Ledger, Limits, Listed, Runner, cpython};
use frontend::disk::{self, Buffers};
use irep::Reason;
use report::{Diagnostic, Place, Unknown};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::Exit;
use crate::{output, workers};

const LISTING: Limits = Limits { time: Duration::from_secs(60), memory: 4 << 30 };
/// Room for this many replays on CPython is added to a worker's time.
const MOST_REPLAYS: u32 = 20;
/// What earlier jobs left behind counts against the next one's limit, so a worker retires once it holds one part in
/// this many of that.
const MEMORY_SHARE: u64 = 8;
const POLL: Duration = Duration::from_millis(20);
pub const INTERRUPTED: &str = "the scan was interrupted before this was decided";

#[derive(Serialize, Deserialize)]
enum Request {
    /// The first, which gets no reply.
    Begin(Option<Store>, Buffers),
    List(String),
    Verify(Box<Job>),
}

#[derive(Serialize, Deserialize)]
struct Reply<T> {
    answer: Result<T, Diagnostic>,
    /// Whether the worker takes no more requests.
    is_last: bool,
}

/// How work is shared out.
#[derive(Clone, Default)]
pub struct Pool {
    pub count: usize,
    pub cache: Option<Store>,
    pub buffers: Buffers,
    /// Once set, ends the work as an interrupt does.
    pub is_cancelled: Arc<AtomicBool>,
    /// Whether [`disk::seen`] is to hold what the workers have read too.
    pub is_watched: bool,
}

impl Pool {
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn is_stopped(&self) -> bool {
        workers::is_interrupted() || self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Lists the functions of each file. Even that happens in workers, so that no file can end a scan.
    pub fn list(&self, files: &[&str]) -> Vec<Result<Vec<Listed>, Diagnostic>> {
        let mut reader = self.cache.as_ref().map(Reader::new);
        let mut listings: Vec<_> = files.iter().map(|file| reader.as_mut()?.listing(file).map(Ok)).collect();
        let ask = |worker: &mut Slot, index: usize| worker.ask(&Request::List(files[index].to_owned()), LISTING.time);
        let groups = (0..files.len()).filter(|&index| listings[index].is_none()).map(|it| [it].into()).collect();
        self.share_out(groups, ask, |index, listing| {
            listings[index] = Some(listing.unwrap_or_else(|why| Err(Diagnostic::new("worker", why))));
        });
        let interrupted = || Err(Diagnostic::new("interrupted", INTERRUPTED));
        listings.into_iter().map(|listing| listing.unwrap_or_else(interrupted)).collect()
    }

    /// Decides each job, and shows each conclusion to `observe` with its index as it arrives. After an interrupt the
    /// rest are undecided.
    pub fn verify(&self, jobs: &[Job], mut observe: impl FnMut(usize, &Conclusion)) -> Vec<Conclusion> {
        let undecided = |job: &Job, reason, detail: &str| {
            let mut ledger = Ledger::new(job);
            ledger.add_obstacle(Unknown::new(reason, detail, Place::whole(&job.file)));
            Conclusion::from(ledger)
        };
        let ask = |worker: &mut Slot, index: usize| {
            let job = &jobs[index];
            let replays = if job.cpython.is_some() { cpython::TIME * MOST_REPLAYS } else { Duration::ZERO };
            let revising = if self.cache.is_some() { job.limits.time } else { Duration::ZERO };
            worker.ask(&Request::Verify(Box::new(job.clone())), job.limits.time + replays + revising)
        };
        let mut reader = self.cache.as_ref().map(Reader::new);
        let recall = |(index, job)| reader.as_mut()?.conclusion(job).inspect(|found| observe(index, found));
        let mut conclusions: Vec<Option<Conclusion>> = jobs.iter().enumerate().map(recall).collect();
        let indices: Vec<usize> = (0..jobs.len()).filter(|&index| conclusions[index].is_none()).collect();
        let groups = indices.chunk_by(|&a, &b| jobs[a].file == jobs[b].file).map(|it| it.to_vec().into()).collect();
        self.share_out(groups, ask, |index, answer| {
            let conclusion = match answer {
                Ok(Ok(conclusion)) => conclusion,
                Ok(Err(diagnostic)) => refused(Ledger::new(&jobs[index]), diagnostic).into(),
                Err(why) => undecided(&jobs[index], Reason::Limit, &why),
            };
            observe(index, conclusions[index].insert(conclusion));
        });
        for reader in reader.iter_mut().filter(|_| self.is_watched) {
            indices.iter().for_each(|&index| drop(reader.conclusion(&jobs[index])));
        }
        self.cache.iter().filter(|_| !indices.is_empty() && !self.is_stopped()).for_each(Store::prune);
        let settle =
            |(found, job): (Option<_>, _)| found.unwrap_or_else(|| undecided(job, Reason::Timeout, INTERRUPTED));
        conclusions.into_iter().zip(jobs).map(settle).collect()
    }

    /// Gives each worker a group of its own, until the idle ones must help with the largest that is left.
    fn share_out<T: Send>(
        &self,
        groups: Vec<VecDeque<usize>>,
        ask: impl Fn(&mut Slot, usize) -> Asked<T> + Sync,
        mut receive: impl FnMut(usize, Asked<T>),
    ) {
        let total: usize = groups.iter().map(VecDeque::len).sum();
        // The groups, and how many of them have been begun.
        let queue = Mutex::new((groups, 0));
        let take = |own: &mut Option<usize>| {
            let (groups, begun) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            if own.is_none_or(|group| groups[group].is_empty()) {
                let largest = || (0..groups.len()).max_by_key(|&group| groups[group].len());
                *own = if *begun < groups.len() { Some(*begun) } else { largest() };
                *begun += 1;
            }
            groups[(*own)?].pop_front().filter(|_| !self.is_stopped())
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            for _ in 0..self.count.min(total) {
                let (sender, take, ask) = (sender.clone(), &take, &ask);
                scope.spawn(move || {
                    let (mut slot, mut own) = (Slot(None, self), None);
                    while let Some(index) = take(&mut own) {
                        let answer = ask(&mut slot, index);
                        if answer.is_ok() || !self.is_stopped() {
                            sender.send((index, answer)).expect("the receiver outlives the threads");
                        }
                    }
                    slot.0.map(Worker::dismiss);
                });
            }
            drop(sender);
            receiver.iter().for_each(|(index, answer)| receive(index, answer));
        });
    }
}

/// Turns bad input into a result, since the rest of the work goes on.
pub fn refused(mut ledger: Ledger, diagnostic: Diagnostic) -> Ledger {
    let place = diagnostic.place.map_or_else(|| Place::whole(&ledger.draft.file), |place| *place);
    let unknown = Unknown::new(Reason::Unsupported, diagnostic.message, place);
    ledger.add_obstacle(Unknown { help: diagnostic.help, ..unknown });
    ledger
}

/// The error says how the worker failed.
type Asked<T> = Result<Result<T, Diagnostic>, String>;

/// A place for a worker, which is filled again whenever one has gone.
struct Slot<'a>(Option<Worker>, &'a Pool);

impl Slot<'_> {
    fn ask<T: DeserializeOwned>(&mut self, request: &Request, time: Duration) -> Asked<T> {
        let request = serde_json::to_string(request).map_err(|error| format!("no worker can take this: {error}"))?;
        let worker = self.0.take().map_or_else(|| Worker::start(self.1), Ok);
        let mut worker = worker.map_err(|error| format!("a worker did not start: {error}"))?;
        let line = worker.exchange(request + "\n", Instant::now() + time + workers::GRACE, self.1);
        match line.and_then(|line| serde_json::from_str::<Reply<T>>(&line).ok()) {
            Some(Reply { answer, is_last }) => {
                self.0 = if is_last {
                    drop(worker.dismiss());
                    None
                } else {
                    Some(worker)
                };
                Ok(answer)
            }
            None => Err(format!("its worker crashed ({})", worker.dismiss().complaint())),
        }
    }
}

struct Worker {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    complaints: JoinHandle<Vec<u8>>,
    /// Whether it has closed its output, and so is ending by itself.
    has_hung_up: bool,
}

impl Worker {
    fn start(pool: &Pool) -> io::Result<Self> {
        let first = serde_json::to_string(&Request::Begin(pool.cache.clone(), pool.buffers.clone()))? + "\n";
        let mut child = children::spawn(workers::this_program()?.arg("scan-worker"))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut requests), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        let complaints = std::thread::spawn(move || children::drain(stderr));
        // A worker that cannot read has hung up, which the first exchange shows.
        let _ = requests.write_all(first.as_bytes());
        Ok(Self { child, requests, replies, complaints, has_hung_up: false })
    }

    fn exchange(&mut self, request: String, deadline: Instant, pool: &Pool) -> Option<String> {
        // A worker that cannot read has hung up too.
        let _ = self.requests.write_all(request.as_bytes());
        while !self.has_hung_up && Instant::now() < deadline && !pool.is_stopped() {
            match self.replies.recv_timeout(POLL) {
                Ok(line) => return Some(line),
                Err(error) => self.has_hung_up = error == RecvTimeoutError::Disconnected,
            }
        }
        None
    }

    fn dismiss(mut self) -> Finished {
        let deadline = Instant::now() + workers::GRACE;
        let has_ended = self.has_hung_up && children::has_ended_by(self.child.id(), deadline, workers::is_interrupted);
        let status = children::reap(&mut self.child).ok().filter(|_| has_ended);
        let stderr = String::from_utf8_lossy(&self.complaints.join().unwrap_or_default()).into_owned();
        Finished { status, stdout: Vec::new(), stderr, time: Duration::ZERO }
    }
}

/// The worker's end.
pub fn serve() -> Result<Exit, Diagnostic> {
    let (mut runner, mut recorder) = (Runner::default(), None);
    for line in io::stdin().lock().lines() {
        let request = line.ok().and_then(|line| serde_json::from_str(&line).ok());
        let is_last = match request.ok_or_else(|| Diagnostic::usage("only `verify scan` starts this command"))? {
            Request::Begin(cache, buffers) => {
                disk::refresh(buffers);
                recorder = cache.map(Recorder::new);
                false
            }
            Request::List(file) => {
                let names = match &mut recorder {
                    Some(recorder) => recorder.list(&mut runner, &file, &Budget::new(LISTING)),
                    None => checker::list(&mut runner, &file, &Budget::new(LISTING)),
                };
                reply(names, &runner, LISTING)?
            }
            Request::Verify(job) => {
                let limits = job.limits;
                let conclusion = match &mut recorder {
                    Some(recorder) => recorder.verify(&mut runner, &job),
                    None => checker::verify(&mut runner, *job, &Budget::new(limits), |_, _| Ok(())),
                };
                reply(conclusion, &runner, limits)?
            }
        };
        if is_last {
            break;
        }
    }
    Ok(Exit::Success)
}

/// Tells whether that was the worker's last.
fn reply<T: Serialize>(answer: Result<T, Diagnostic>, runner: &Runner, limits: Limits) -> Result<bool, Diagnostic> {
    let is_last = runner.has_abandoned() || smt::is_busy() || checker::resident_memory() > limits.memory / MEMORY_SHARE;
    let line = serde_json::to_string(&Reply { answer, is_last }).expect("an answer has only string keys");
    output::print(&(line + "\n")).and_then(|()| output::flush()).map(|()| is_last)
}
