//! The rows of a report.

use super::console::{self, say, say_detail};
use crate::judging::run::{self, Outcome};
use crate::judging::verdict::Verdict;

pub fn say_row(name: &str, Outcome { verdict, usage, detail }: &Outcome) {
    let memory = usage.peak_bytes.map_or("-".into(), run::megabytes);
    let milliseconds = usage.time.as_secs_f64() * 1e3;
    say(&format!("  {}  {name}  {milliseconds:7.1} ms  {memory:>9}", label(*verdict)));
    say_detail(detail);
}

/// In place of a verdict, for a failure that is not the submission's.
pub fn unjudged() -> String {
    console::paint("--", false)
}

/// The code in its colour, padded for a table.
pub fn label(verdict: Verdict) -> String {
    let padding = " ".repeat(3 - verdict.code().len());
    console::paint(verdict.code(), verdict == Verdict::Accepted) + &padding
}
