//! The user's own checker, generator and reference. A failure of one is never the submission's.

use super::execution::{Channel, Execution};
use super::program::Program;
use super::verdict::Verdict;
use crate::process::{scratch::Scratch, supervisor::Limits};
use crate::stop::Stop;
use crate::text::excerpt;
use std::ffi::OsString;
use std::time::Duration;
use std::{env, fs};

/// A helper gets these, or the submission's if they are more.
const LEAST_LIMITS: Limits =
    Limits { time: Duration::from_secs(10), memory_bytes: 2 << 30, output_bytes: 256 << 20 };
const MESSAGE_LINES: usize = 12;

pub struct Helper {
    role: &'static str,
    program: Program,
    limits: Limits,
}

/// What a checker makes of an answer.
pub enum Ruling {
    Right,
    Wrong(String),
    CheckerFailed(String),
}

impl Helper {
    pub fn new(role: &'static str, program: Program, submission: Limits) -> Helper {
        let time = submission.time.max(LEAST_LIMITS.time);
        let memory_bytes = submission.memory_bytes.max(LEAST_LIMITS.memory_bytes);
        Helper { role, program, limits: Limits { time, memory_bytes, ..LEAST_LIMITS } }
    }

    /// What it prints, or why it failed.
    pub fn output(
        &self,
        arguments: &[OsString],
        input: &[u8],
        channel: Channel,
    ) -> Result<Result<Vec<u8>, String>, Stop> {
        let run = Execution::of(&self.program, arguments, input, channel, self.limits)?;
        Ok(run.failure().map_or_else(|| Ok(run.answer().to_vec()), |it| Err(self.blame(it))))
    }

    /// Runs it as testlib's checkers are run.
    pub fn check(&self, input: &[u8], answer: &[u8], expected: &[u8]) -> Result<Ruling, Stop> {
        let folder = Scratch::inside(&env::temp_dir())?;
        let mut paths: Vec<OsString> = Vec::new();
        for (name, contents) in [("input", input), ("output", answer), ("answer", expected)] {
            fs::write(folder.path().join(name), contents)?;
            paths.push(folder.path().join(name).into());
        }
        let run = Execution::of(&self.program, &paths, &[], Channel::Streams, self.limits)?;
        Ok(match run.failure() {
            None => Ruling::Right,
            Some((Verdict::RuntimeError, _)) if !has_crashed(&run) => {
                let said = [&run.stdout, &run.stderr]
                    .map(|it| excerpt::first_lines(it, MESSAGE_LINES))
                    .concat();
                let message = if said.is_empty() { run.usage.status.to_string() } else { said };
                Ruling::Wrong(format!("checker: {}", message.trim_end()))
            }
            Some(failure) => Ruling::CheckerFailed(self.blame(failure)),
        })
    }

    fn blame(&self, (verdict, detail): (Verdict, String)) -> String {
        let cause = match verdict {
            Verdict::TimeLimitExceeded => "it ran out of time; ",
            Verdict::MemoryLimitExceeded => "it ran out of memory; ",
            _ => "",
        };
        format!("the {} failed: {cause}{}", self.role, detail.trim_end())
    }
}

/// Tells a crash from a rejection, as both end in a status that is not 0.
fn has_crashed(run: &Execution) -> bool {
    const TESTLIB_FAIL: i32 = 3;
    const RUST_PANIC: i32 = 101;
    match run.usage.status.code() {
        // From 126 on, a shell could not run a command, or a signal ended it.
        None | Some(TESTLIB_FAIL | RUST_PANIC | 126..160) => true,
        Some(_) => {
            String::from_utf8_lossy(&run.stderr).contains("Traceback (most recent call last)")
        }
    }
}
