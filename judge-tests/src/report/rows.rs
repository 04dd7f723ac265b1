//! The rows of a report, and what goes under them.

use super::console::{self, say, say_detail};
use crate::judging::run::Outcome;
use crate::judging::verdict::{Remark, Verdict};
use crate::text::{counted, excerpt, megabytes, milliseconds};
use std::path::PathBuf;

/// How many lines are shown of an output that could not be judged.
const OUTPUT_LINES: usize = 40;
/// How many lines are shown of a dialogue, or of what a checker said or rejected.
const TALK_LINES: usize = 12;
const UNUSED_NAMES: usize = 10;

pub fn say_row(name: &str, Outcome { ruling, run, dialogue }: &Outcome, show_all: bool) {
    let memory = run.usage.peak_bytes.map_or("-".into(), megabytes);
    let time = milliseconds(run.usage.time);
    say(&format!("  {}  {name}  {time:>10}  {memory:>9}", label(ruling.verdict)));
    say_detail(&ruling.detail);
    let is_brief = ruling.is_accepted() && !show_all;
    let remarks = ruling.remarks.iter().filter(|remark| !is_brief || !remark.is_message);
    for Remark { source, text, .. } in remarks {
        let text =
            if show_all { excerpt::whole(text) } else { excerpt::first_lines(text, TALK_LINES) };
        say_detail(&format!("{source}: {text}"));
    }
    if is_brief {
        return;
    }
    let answer = ruling.checkers_answer.as_deref();
    if show_all {
        say_block("dialogue", &excerpt::whole(dialogue));
        say_block("stdout", &excerpt::whole(&run.stdout));
        say_block("output file", &excerpt::whole(run.written.as_deref().unwrap_or_default()));
        say_block("answer", &excerpt::whole(answer.unwrap_or_default()));
        return say_block("stderr", &excerpt::whole(&run.stderr));
    }
    say_block("dialogue", &excerpt::last_lines(dialogue, TALK_LINES));
    if let Some(answer) = answer {
        let output = excerpt::first_lines(run.answer(), TALK_LINES);
        say_block("output", if output.is_empty() { "(blank)" } else { &output });
        say_block("answer", &excerpt::first_lines(answer, TALK_LINES));
    }
    let is_unjudged = matches!(ruling.verdict, Verdict::NoAnswer | Verdict::Unjudged);
    if is_unjudged {
        say_block("output", &excerpt::first_lines(run.answer(), OUTPUT_LINES));
    }
    if is_unjudged || ruling.verdict.is_crash() || ruling.verdict == Verdict::WrongAnswer {
        say_block("stderr", &run.end_of_stderr());
    }
}

/// A row for what could not even be run.
pub fn say_fault(verdict: Verdict, cause: &str, detail: &str) {
    say(format!("  {}  {cause}", label(verdict)).trim_end());
    say_detail(detail);
}

/// Names the files that are part of no case, in one line.
pub fn say_unused(files: &[PathBuf]) {
    let names = Vec::from_iter(files.iter().take(UNUSED_NAMES).map(|file| format!("{file:?}")));
    let cut = if files.len() > UNUSED_NAMES { ", ..." } else { "" };
    say(&format!("  {} not used: {}{cut}", counted(files.len(), "file"), names.join(", ")));
}

fn say_block(title: &str, text: &str) {
    if !text.is_empty() {
        say_detail(&format!("{title}:"));
        text.lines().for_each(|line| say_detail(&format!("  {line}")));
    }
}

/// The code in its colour, padded for a table.
fn label(verdict: Verdict) -> String {
    let padding = " ".repeat(3 - verdict.code().len());
    console::paint(verdict.code(), verdict == Verdict::Accepted) + &padding
}
