//! The two bounds that stop a dialogue by the clock: a long silence, and a long dialogue. Neither
//! acts while the interactor computes, as that has a CPU limit of its own. Both are looked at every
//! few milliseconds.

use super::dialogue::Dialogue;
use super::execution::CLOCK_FACTOR;
use crate::process::supervisor::Supervised;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

pub const NAP: Duration = Duration::from_millis(5);
/// An interactor that has just stopped computing gets this long for what it says to arrive.
const LULL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Silence,
    Length,
}

pub struct Clock {
    pub start: Instant,
    /// The submission's CPU limit.
    pub limit: Duration,
    pub dialogue: Mutex<Dialogue>,
}

impl Clock {
    /// Less would fail right solutions, as passing a line on takes longer than making it.
    pub fn longest_dialogue(&self) -> Duration {
        10 * self.limit + Duration::from_secs(10)
    }

    pub fn dialogue(&self) -> MutexGuard<'_, Dialogue> {
        self.dialogue.lock().expect("a relay does not panic")
    }

    pub fn silence(&self) -> Duration {
        self.dialogue().last_spoken.unwrap_or(self.start).elapsed()
    }

    /// Waits until `is_over`, which is given the interactor, or until a bound is passed. A silence
    /// counts from this call at the earliest.
    pub fn wait(
        &self,
        interactor: &mut Supervised,
        mut is_over: impl FnMut(&mut Supervised) -> bool,
    ) -> Option<Bound> {
        let called = Instant::now();
        let mut last_busy = called;
        while !is_over(interactor) {
            let silence = self.silence().min(called.elapsed());
            if interactor.is_busy() {
                last_busy = Instant::now();
            } else if silence > CLOCK_FACTOR * self.limit && last_busy.elapsed() > LULL {
                return Some(Bound::Silence);
            } else if self.start.elapsed() > self.longest_dialogue() {
                return Some(Bound::Length);
            }
            thread::sleep(NAP);
        }
        None
    }
}
