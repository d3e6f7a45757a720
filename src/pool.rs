//! Workers: copies of this binary that each do one request after another, so that a crash or a stuck solver costs one
//! result. A request and its answer are each one line of JSON.
//!
//! A worker keeps the module that it has imported, so it gets the functions of one file for as long as there are any.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use checker::children::{self, Finished};
use checker::{Budget, Conclusion, Job, Ledger, Limits, Listed, Runner, cpython};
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
    List(String),
    Verify(Box<Job>),
}

#[derive(Serialize, Deserialize)]
struct Reply<T> {
    answer: Result<T, Diagnostic>,
    /// Whether the worker takes no more requests.
    is_last: bool,
}

/// Lists the functions of each file. Even that happens in workers, so that no file can end a scan.
pub fn list(files: &[&str], count: usize) -> Vec<Result<Vec<Listed>, Diagnostic>> {
    let mut listings = vec![Err(Diagnostic::new("interrupted", INTERRUPTED)); files.len()];
    let ask = |worker: &mut Slot, index: usize| worker.ask(&Request::List(files[index].to_owned()), LISTING.time);
    let groups = (0..files.len()).map(|index| VecDeque::from([index])).collect();
    share_out(groups, count, ask, |index, listing| {
        listings[index] = listing.unwrap_or_else(|why| Err(Diagnostic::new("worker", why)));
    });
    listings
}

/// Decides each job, and shows each conclusion to `observe` as it arrives. After an interrupt the rest are undecided.
pub fn verify(jobs: &[Job], count: usize, mut observe: impl FnMut(&Conclusion)) -> Vec<Conclusion> {
    let undecided = |job: &Job, reason, detail: &str| {
        let mut ledger = Ledger::new(job);
        ledger.add_obstacle(Unknown::new(reason, detail, Place::whole(&job.file)));
        Conclusion::from(ledger)
    };
    let ask = |worker: &mut Slot, index: usize| {
        let job = &jobs[index];
        let replays = if job.cpython.is_some() { cpython::TIME * MOST_REPLAYS } else { Duration::ZERO };
        worker.ask(&Request::Verify(Box::new(job.clone())), job.limits.time + replays)
    };
    let indices: Vec<usize> = (0..jobs.len()).collect();
    let groups = indices.chunk_by(|&a, &b| jobs[a].file == jobs[b].file).map(|group| group.to_vec().into()).collect();
    let mut conclusions: Vec<Option<Conclusion>> = vec![None; jobs.len()];
    share_out(groups, count, ask, |index, answer| {
        observe(conclusions[index].insert(match answer {
            Ok(Ok(conclusion)) => conclusion,
            Ok(Err(diagnostic)) => refused(Ledger::new(&jobs[index]), diagnostic).into(),
            Err(why) => undecided(&jobs[index], Reason::Limit, &why),
        }));
    });
    let settle = |(found, job): (Option<_>, _)| found.unwrap_or_else(|| undecided(job, Reason::Timeout, INTERRUPTED));
    conclusions.into_iter().zip(jobs).map(settle).collect()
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

/// Gives each of `count` workers a group of its own, until the idle ones must help with the largest that is left.
fn share_out<T: Send>(
    groups: Vec<VecDeque<usize>>,
    count: usize,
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
        groups[(*own)?].pop_front().filter(|_| !workers::is_interrupted())
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for _ in 0..count.min(total) {
            let (sender, take, ask) = (sender.clone(), &take, &ask);
            scope.spawn(move || {
                let (mut slot, mut own) = (Slot(None), None);
                while let Some(index) = take(&mut own) {
                    let answer = ask(&mut slot, index);
                    if answer.is_ok() || !workers::is_interrupted() {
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

/// A place for a worker, which is filled again whenever one has gone.
struct Slot(Option<Worker>);

impl Slot {
    fn ask<T: DeserializeOwned>(&mut self, request: &Request, time: Duration) -> Asked<T> {
        let request = serde_json::to_string(request).map_err(|error| format!("no worker can take this: {error}"))?;
        let worker = self.0.take().map_or_else(Worker::start, Ok);
        let mut worker = worker.map_err(|error| format!("a worker did not start: {error}"))?;
        let line = worker.exchange(request + "\n", Instant::now() + time + workers::GRACE);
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
    fn start() -> io::Result<Self> {
        let mut child = children::spawn(workers::this_program()?.arg("scan-worker"))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(requests), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        let complaints = std::thread::spawn(move || children::drain(stderr));
        Ok(Self { child, requests, replies, complaints, has_hung_up: false })
    }

    fn exchange(&mut self, request: String, deadline: Instant) -> Option<String> {
        // A worker that cannot read has hung up too.
        let _ = self.requests.write_all(request.as_bytes());
        while !self.has_hung_up && Instant::now() < deadline && !workers::is_interrupted() {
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
    let mut runner = Runner::default();
    for line in io::stdin().lock().lines() {
        let request = line.ok().and_then(|line| serde_json::from_str(&line).ok());
        let is_last = match request.ok_or_else(|| Diagnostic::usage("only `verify scan` starts this command"))? {
            Request::List(file) => {
                let names = runner.finish(&Budget::new(LISTING), move |it| Ok(it.program(&file)?.inventory()));
                reply(names, &runner, LISTING)?
            }
            Request::Verify(job) => {
                let limits = job.limits;
                let conclusion = checker::verify(&mut runner, *job, &Budget::new(limits), |_, _| Ok(()));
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
