//! What one job may spend: time from its own start, memory, and a way to call it off.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use irep::Reason;
use serde::{Deserialize, Serialize};
use symex::Beacon;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// In bytes of resident memory.
    pub memory: u64,
}

impl Limits {
    /// Words the limit that `reason` names.
    pub fn describe(self, reason: Reason) -> String {
        match reason {
            Reason::Memory => format!("the memory limit of {} MiB ran out", self.memory >> 20),
            _ => format!("the time limit of {} s ran out", self.time.as_secs_f64()),
        }
    }
}

/// Its clones share one start and are cancelled together.
#[derive(Clone, Debug)]
pub struct Budget {
    pub limits: Limits,
    started: Instant,
    pub(crate) beacon: Beacon,
    activity: Arc<Mutex<String>>,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Self {
        Self { limits, started: Instant::now(), beacon: Beacon::default(), activity: Arc::default() }
    }

    /// The part of this budget that ends `time` after its start.
    pub fn until(&self, time: Duration) -> Self {
        Self { limits: Limits { time: time.min(self.limits.time), ..self.limits }, ..self.clone() }
    }

    pub fn deadline(&self) -> Instant {
        self.started + self.limits.time
    }

    pub fn spent(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn left(&self) -> Duration {
        if self.is_cancelled() { Duration::ZERO } else { self.limits.time.saturating_sub(self.spent()) }
    }

    /// What the job is doing, in a few words.
    pub fn activity(&self) -> String {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set_activity(&self, activity: String) {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner) = activity;
    }

    /// Makes the job end as if its time had run out.
    pub fn cancel(&self) {
        self.beacon.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.beacon.is_cancelled()
    }
}
