//! The rows of a report, and what goes under them.

use super::console::{self, say, say_detail};
use crate::judging::run::Outcome;
use crate::judging::verdict::Verdict;
use crate::text::{excerpt, megabytes};

/// How much is shown of an output that could not be judged.
const OUTPUT_LINES: usize = 40;

pub fn say_row(name: &str, Outcome { verdict, detail, run }: &Outcome, show_all: bool) {
    let memory = run.usage.peak_bytes.map_or("-".into(), megabytes);
    let milliseconds = run.usage.time.as_secs_f64() * 1e3;
    say(&format!("  {}  {name}  {milliseconds:7.1} ms  {memory:>9}", label(*verdict)));
    say_detail(detail);
    if show_all {
        say_block("stdout", &excerpt::whole(&run.stdout));
        say_block("output file", &excerpt::whole(run.written.as_deref().unwrap_or_default()));
        return say_block("stderr", &excerpt::whole(&run.stderr));
    }
    if verdict.is_none() {
        say_block("output", &excerpt::first_lines(run.answer(), OUTPUT_LINES));
    }
    if matches!(verdict, None | Some(Verdict::WrongAnswer)) {
        say_block("stderr", &run.end_of_stderr());
    }
}

/// A row for what could not even be run.
pub fn say_fault(verdict: Option<Verdict>, cause: &str, detail: &str) {
    say(format!("  {}  {cause}", label(verdict)).trim_end());
    say_detail(detail);
}

fn say_block(title: &str, text: &str) {
    if !text.is_empty() {
        say_detail(&format!("{title}:"));
        text.lines().for_each(|line| say_detail(&format!("  {line}")));
    }
}

pub fn code(verdict: Option<Verdict>) -> &'static str {
    verdict.map_or("--", Verdict::code)
}

/// The code in its colour, padded for a table.
fn label(verdict: Option<Verdict>) -> String {
    let padding = " ".repeat(3 - code(verdict).len());
    console::paint(code(verdict), verdict == Some(Verdict::Accepted)) + &padding
}
