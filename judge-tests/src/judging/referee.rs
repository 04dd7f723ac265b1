//! A referee is a checker or an interactor: a helper whose exit status is a verdict. This file
//! holds the two conventions for calling one and for reading how it ended.
//!
//! Status 0 is also how any program ends that only prints its verdict. So under the testlib
//! convention it counts as an acceptance only if what the referee printed agrees.

use super::execution::{self, Channel, Execution};
use super::helper::Helper;
use super::verdict::{Remark, Ruling, Verdict};
use crate::process::{folder, scratch::Scratch};
use crate::stop::Stop;
use crate::text::excerpt;
use std::ffi::OsString;
use std::{env, fs, io, str};

const JUDGE_MESSAGE: &str = "feedback/judgemessage.txt";
const KATTIS_RIGHT: i32 = 42;
const KATTIS_WRONG: i32 = 43;
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const RUST_PANIC: i32 = 101;
/// These accept only as a whole line, as a rejection may start with "Correct answer is".
const ACCEPTING_LINES: [&str; 3] = ["AC", "accepted", "correct"];

#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    Testlib,
    Kattis,
}

impl Convention {
    /// What a referee must do, for the user whose referee does something else.
    pub fn summary(self) -> &'static str {
        match self {
            Convention::Testlib => {
                "--convention testlib passes INPUT OUTPUT ANSWER, and expects exit status 0 if right and 1 if wrong"
            }
            Convention::Kattis => {
                "--convention kattis passes INPUT ANSWER FEEDBACK/, and expects exit status 42 if right and 43 if wrong"
            }
        }
    }
}

/// The files that a referee is given for one case.
pub struct Papers(Scratch);

impl Papers {
    pub fn new(input: &[u8], output: &[u8], expected: &[u8]) -> io::Result<Papers> {
        let folder = Scratch::inside(&env::temp_dir())?;
        for (name, contents) in [("input", input), ("output", output), ("answer", expected)] {
            folder.write(name, contents)?;
        }
        fs::create_dir(folder.path().join("feedback"))?;
        Ok(Papers(folder))
    }

    pub fn arguments(&self, convention: Convention) -> [OsString; 3] {
        let names = match convention {
            Convention::Testlib => ["input", "output", "answer"],
            Convention::Kattis => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.0.path().join(name).into())
    }

    /// The output to check, or what an interactor wrote for the checker.
    pub fn output(&self) -> Vec<u8> {
        self.read("output").unwrap_or_default()
    }

    /// What a Kattis validator wrote besides its message, each under its file's name. Empty
    /// files are skipped, as Kattis's own validator always leaves one.
    fn feedback(&self) -> impl Iterator<Item = Remark> {
        let top = self.0.path().join("feedback");
        let files = folder::files(&top).unwrap_or_default().into_iter();
        files.filter(|file| !file.ends_with(JUDGE_MESSAGE)).filter_map(move |file| {
            let name = file.strip_prefix(&top).ok()?.to_string_lossy();
            let source = name.trim_end_matches(".txt").escape_debug().collect();
            let mut text = execution::read_plain_file(&file)?;
            if text.contains(&0) || str::from_utf8(&text).is_err() {
                text = b"(not text)".into();
            }
            (!text.trim_ascii().is_empty()).then_some(Remark { source, text, is_message: false })
        })
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        execution::read_plain_file(&self.0.path().join(name))
    }
}

pub struct Referee {
    pub helper: Helper,
    pub convention: Convention,
}

impl Referee {
    /// Runs the referee as a checker.
    pub fn check(&self, papers: &Papers) -> Result<Ruling, Stop> {
        let convention = self.convention;
        let stdin = if convention == Convention::Kattis { papers.output() } else { Vec::new() };
        let run = self.helper.run(&papers.arguments(convention), &stdin, Channel::Streams)?;
        Ok(self.ruling(&run, papers))
    }

    /// Reads the verdict and the message of a referee that has ended.
    pub fn ruling(&self, run: &Execution, papers: &Papers) -> Ruling {
        let role = self.helper.role;
        let mut ruling = match self.unsupported_request(run, papers) {
            Some(cause) => Ruling::new(Verdict::Unjudged, format!("the {role} {cause}")),
            None => self.decision(run),
        };
        let message = papers.read(JUDGE_MESSAGE).unwrap_or_default();
        let mut parts = vec![message, run.stdout.clone()];
        // The description of a crash already quotes stderr.
        if ruling.verdict != Verdict::Unjudged || run.usage.status.success() {
            parts.push(run.stderr.clone());
        }
        let parts = parts.iter().map(|part| part.trim_ascii_end()).filter(|part| !part.is_empty());
        let mut text = parts.collect::<Vec<_>>().join(&b'\n');
        if text.is_empty() && ruling.verdict == Verdict::WrongAnswer {
            text = run.usage.status.to_string().into_bytes();
        }
        let message = Remark { source: role.into(), text, is_message: true };
        ruling.remarks.extend((!message.text.is_empty()).then_some(message));
        ruling.remarks.extend(papers.feedback());
        ruling
    }

    /// What the referee asks for that this judge cannot give. Its status then means nothing.
    fn unsupported_request(&self, run: &Execution, papers: &Papers) -> Option<String> {
        if self.convention == Convention::Kattis {
            let cause = "wrote nextpass.in to ask for a second run, which is not supported";
            return papers.read("feedback/nextpass.in").map(|_| cause.into());
        }
        let mut lines =
            [&run.stdout, &run.stderr].into_iter().flat_map(|it| it.split(|&byte| byte == b'\n'));
        let line = lines.find(|line| line.starts_with(b"partially correct"))?;
        Some(format!("gave a score, which is not supported: {}", excerpt::first_lines(line, 1)))
    }

    fn decision(&self, run: &Execution) -> Ruling {
        use Convention::{Kattis, Testlib};
        let failure = run.failure();
        let broke_a_limit = failure.as_ref().is_some_and(|it| it.verdict != Verdict::RuntimeError);
        let status = run.usage.status.code().filter(|_| !broke_a_limit);
        let hint = match (self.convention, status) {
            (Testlib, Some(0)) => return self.acceptance_if_printed(run),
            (Kattis, Some(KATTIS_RIGHT)) => return Ruling::new(Verdict::Accepted, ""),
            (Testlib, Some(KATTIS_RIGHT | KATTIS_WRONG)) => {
                "that is the status of a Kattis validator: give --convention kattis"
            }
            (Testlib, Some(TESTLIB_POINTS)) => {
                "with testlib that is a score, which is not supported"
            }
            (Testlib, Some(status)) if !has_crashed(status, &run.stderr) => {
                return Ruling::new(Verdict::WrongAnswer, "");
            }
            (Kattis, Some(KATTIS_WRONG)) => return Ruling::new(Verdict::WrongAnswer, ""),
            (Kattis, Some(_)) => Kattis.summary(),
            _ => "",
        };
        // Kattis counts status 0 as a failure too.
        let failure = failure
            .unwrap_or_else(|| Ruling::new(Verdict::RuntimeError, run.usage.status.to_string()));
        Ruling::new(Verdict::Unjudged, format!("{}\n{hint}", self.helper.blame(&failure, run)))
    }

    fn acceptance_if_printed(&self, run: &Execution) -> Ruling {
        // testlib writes this before its message, which may have several lines.
        let has_ok = run.stderr.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"ok "));
        let dissent = dissent(&run.stdout).or_else(|| dissent(&run.stderr));
        let Some(line) = dissent.filter(|_| !has_ok) else {
            return Ruling::new(Verdict::Accepted, "");
        };
        let detail = format!(
            "the {} exited with 0, but its last line is: {}\
             to accept, it must print nothing, or a last line that starts with ok or is just one of: {}\n{}",
            self.helper.role,
            excerpt::first_lines(line.as_bytes(), 1),
            ACCEPTING_LINES.join(", "),
            self.convention.summary()
        );
        Ruling::new(Verdict::Unjudged, detail)
    }
}

/// The last line of what a referee printed, unless that line accepts.
fn dissent(printed: &[u8]) -> Option<String> {
    let printed = String::from_utf8_lossy(printed);
    let line = printed.trim_end().lines().next_back()?.trim_start();
    let word = line.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let bare = line.trim_matches(|c: char| !c.is_alphanumeric());
    let is_accepting = ACCEPTING_LINES.iter().any(|it| it.eq_ignore_ascii_case(bare));
    (!is_accepting && !word.eq_ignore_ascii_case("ok")).then(|| line.into())
}

/// Tells a crash from a rejection, as with testlib both end in a status that is not 0.
fn has_crashed(status: i32, stderr: &[u8]) -> bool {
    // A shell exits with 126 to 159 if it could not run a command, or if a signal ended one.
    matches!(status, TESTLIB_FAIL | RUST_PANIC | 126..160)
        || String::from_utf8_lossy(stderr).contains("Traceback (most recent call last)")
}

#[cfg(test)]
mod tests {
    use super::dissent;

    #[test]
    fn an_acceptance_is_silence_or_a_last_line_that_says_so() {
        for printed in ["", " \r\n", "ok 3 numbers", "WA?\n AC\r\n\n", "Accepted!", "[CORRECT]."] {
            assert_eq!(dissent(printed.as_bytes()), None, "{printed:?}");
        }
        for line in [
            "WA",
            "1.0",
            "not ok",
            "okay",
            "ok_count 0",
            "actual 7",
            "incorrect",
            "- ok",
            "Correct answer is 5, not 7",
            "CORRECT: 5",
            "AC 0/3",
            "Accepted: no",
        ] {
            assert_eq!(dissent(format!("ok\n{line}\n").as_bytes()).as_deref(), Some(line));
        }
    }
}
