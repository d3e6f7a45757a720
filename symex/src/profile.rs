//! Charges the time of a run to lines of source, by sampling whenever the engine reads the clock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use irep::Location;

use crate::Machine;
use crate::code::{Body, Origin, TEXT_FILE};

/// How many of the costliest lines a run reports.
const MOST_LINES: usize = 20;

/// Shows another thread roughly where in the user's code a run is, and lets it stop the run as if time had run out.
#[derive(Clone, Debug, Default)]
pub struct Beacon(Arc<(Mutex<Option<Location>>, AtomicBool)>);

impl Beacon {
    pub fn location(&self) -> Option<Location> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, location: Option<Location>) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = location;
    }

    pub fn cancel(&self) {
        self.0.1.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.1.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Profile {
    last_site: Option<u32>,
    last_reading: Option<Instant>,
    /// By the number of an instruction.
    times: HashMap<u32, Duration>,
}

impl Machine<'_> {
    /// Reads the clock, and charges the time since the last reading to the innermost frame that is no model's.
    pub(crate) fn read_clock(&mut self) -> Instant {
        let now = Instant::now();
        let innermost = |wanted: fn(&Body) -> bool| {
            self.stack().find(|(frame, _)| wanted(&frame.body)).map(|(frame, at)| frame.body.first_site + at)
        };
        let has_file = |body: &Body| body.source.origin != Origin::Model && &*body.source.file != TEXT_FILE;
        let (charged, site) = (innermost(has_file), innermost(Body::is_users));
        if let Some((charged, last)) = charged.zip(self.log.profile.last_reading.replace(now)) {
            *self.log.profile.times.entry(charged).or_default() += now - last;
        }
        if let Some(beacon) = self.settings.beacon.as_ref().filter(|_| site != self.log.profile.last_site) {
            beacon.set(site.map(|site| self.location_of_site(site)));
            self.log.profile.last_site = site;
        }
        now
    }

    /// The lines that took longest, the longest first.
    pub(crate) fn costliest_lines(&self) -> Vec<(Location, Duration)> {
        let mut lines = HashMap::new();
        for (&site, &time) in &self.log.profile.times {
            let location = self.location_of_site(site);
            lines.entry((location.file.clone(), location.line)).or_insert((location, Duration::ZERO)).1 += time;
        }
        let mut lines: Vec<_> = lines.into_values().collect();
        lines.sort_by_key(|(location, time)| (std::cmp::Reverse(*time), location.line));
        lines.truncate(MOST_LINES);
        lines
    }
}
