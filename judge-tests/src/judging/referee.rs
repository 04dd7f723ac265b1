//! A referee is a checker or an interactor: a helper whose exit status is a verdict. This file
//! holds the two conventions for calling one and for reading how it ended.

use super::execution::{self, Channel, Execution};
use super::helper::Helper;
use super::verdict::{Remark, Ruling, Verdict};
use crate::process::scratch::Scratch;
use crate::stop::Stop;
use std::ffi::OsString;
use std::{env, fs, io};

const KATTIS_RIGHT: i32 = 42;
const KATTIS_WRONG: i32 = 43;
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const RUST_PANIC: i32 = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    Testlib,
    Kattis,
}

impl Convention {
    /// What a referee must do, for the user whose referee does something else.
    fn summary(self) -> &'static str {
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
            fs::write(folder.path().join(name), contents)?;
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

    /// What an interactor wrote for the checker.
    pub fn output(&self) -> Vec<u8> {
        self.read("output")
    }

    fn read(&self, name: &str) -> Vec<u8> {
        execution::read_plain_file(&self.0.path().join(name)).unwrap_or_default()
    }
}

pub struct Referee {
    pub helper: Helper,
    pub convention: Convention,
}

impl Referee {
    /// Runs the referee as a checker.
    pub fn check(&self, input: &[u8], output: &[u8], expected: &[u8]) -> Result<Ruling, Stop> {
        let (Helper { program, limits, .. }, convention) = (&self.helper, self.convention);
        let papers = Papers::new(input, output, expected)?;
        let stdin = if convention == Convention::Kattis { output } else { &[] };
        let arguments = papers.arguments(convention);
        let run = Execution::of(program, &arguments, stdin, Channel::Streams, *limits)?;
        Ok(self.ruling(&run, &papers))
    }

    /// Reads the verdict and the message of a referee that has ended.
    pub fn ruling(&self, run: &Execution, papers: &Papers) -> Ruling {
        let mut ruling = self.decision(run);
        let mut parts = vec![papers.read("feedback/judgemessage.txt"), run.stdout.clone()];
        // The description of a failure already quotes stderr.
        if ruling.verdict != Verdict::Unjudged {
            parts.push(run.stderr.clone());
        }
        let parts = parts.iter().map(|part| part.trim_ascii_end()).filter(|part| !part.is_empty());
        let mut text = parts.collect::<Vec<_>>().join(&b'\n');
        if text.is_empty() && ruling.verdict == Verdict::WrongAnswer {
            text = run.usage.status.to_string().into_bytes();
        }
        ruling
            .remarks
            .extend((!text.is_empty()).then_some(Remark { role: self.helper.role, text }));
        ruling
    }

    /// Withdraws an acceptance, and says why and what the referee should do instead.
    pub fn distrust(&self, mut acceptance: Ruling, doubt: &str) -> Ruling {
        acceptance.verdict = Verdict::Unjudged;
        acceptance.add_hint(doubt);
        acceptance.add_hint(self.convention.summary());
        acceptance
    }

    fn decision(&self, run: &Execution) -> Ruling {
        use Convention::{Kattis, Testlib};
        let failure = run.failure();
        let broke_a_limit = failure.as_ref().is_some_and(|it| it.verdict != Verdict::RuntimeError);
        let status = run.usage.status.code().filter(|_| !broke_a_limit);
        let hint = match (self.convention, status) {
            (Testlib, Some(0)) | (Kattis, Some(KATTIS_RIGHT)) => {
                return Ruling::new(Verdict::Accepted, "");
            }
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
        Ruling::new(Verdict::Unjudged, format!("{}\n{hint}", self.helper.blame(&failure)))
    }
}

/// Tells a crash from a rejection, as with testlib both end in a status that is not 0.
fn has_crashed(status: i32, stderr: &[u8]) -> bool {
    // A shell exits with 126 to 159 if it could not run a command, or if a signal ended one.
    matches!(status, TESTLIB_FAIL | RUST_PANIC | 126..160)
        || String::from_utf8_lossy(stderr).contains("Traceback (most recent call last)")
}
