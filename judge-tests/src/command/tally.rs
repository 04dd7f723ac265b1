//! Counts the runs of `check.sh`, over all of its problems, and prints the summary.

use crate::process::supervisor::Usage;
use crate::report::console::{self, say};
use crate::text::milliseconds;
use std::time::Duration;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// Runs on a typed input that ended well, and so neither pass nor fail.
    pub only_shown: usize,
    lacks_peak_memory: bool,
    /// The longest run, with its case and its problem.
    slowest: Option<(Duration, String)>,
}

impl Tally {
    pub fn measure(&mut self, usage: &Usage, place: String) {
        self.lacks_peak_memory |= usage.peak_bytes.is_none();
        self.slowest = self.slowest.take().max(Some((usage.time, place)));
    }

    /// Says whether something ran and nothing failed.
    pub fn summarise(&self) -> bool {
        let Tally { passed, failed, only_shown, lacks_peak_memory, slowest } = self;
        let is_pass = *failed == 0 && passed + only_shown > 0;
        if *lacks_peak_memory {
            say("This system does not report peak memory, so none is shown.");
        }
        let mut summary = console::paint(&format!("{passed} accepted, {failed} failed"), is_pass);
        if *only_shown > 0 {
            summary += &format!(", {only_shown} not judged");
        }
        if let Some((time, place)) = slowest {
            summary += &format!("; slowest: {} on {place}", milliseconds(*time));
        }
        say(&summary);
        is_pass
    }
}
