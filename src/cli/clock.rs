//! The time and the chance that come from outside.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use chrono::NaiveDate;

pub fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

/// Short, so that it is easy to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// How long a game has been played.
pub struct Stopwatch {
    before: Duration,
    /// `None` while it is stopped.
    since: Option<Instant>,
}

impl Stopwatch {
    pub fn stopped_at(seconds: u32) -> Self {
        Self {
            before: Duration::from_secs(seconds.into()),
            since: None,
        }
    }

    pub fn run_if(&mut self, is_running: bool) {
        self.before = self.time();
        self.since = is_running.then(Instant::now);
    }

    pub fn time(&self) -> Duration {
        self.before + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}
