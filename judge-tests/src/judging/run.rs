//! Runs a submission on one case, in a scratch folder, and decides the verdict.

use crate::judging::compare;
use crate::judging::rules::{Case, Files, Rules};
use crate::judging::verdict::Verdict;
use crate::process::os;
use crate::process::scratch::Scratch;
use crate::process::supervisor::{self, Limits, Usage};
use crate::stop::Stop;
use crate::text::excerpt;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::{env, fs};

/// An answer may be this much longer than twice the expected one.
const SPARE_OUTPUT: u64 = 1 << 20;
/// Other files, stderr among them, may be this much longer again.
const SPARE_FILE: u64 = 16 << 20;

/// How a program gets its input and gives its answer.
#[derive(Clone, Copy)]
pub enum Channel {
    Streams,
    Files(Files),
    /// Both are offered. The output file counts if the program writes it.
    Either(Files),
}

pub struct Outcome {
    pub verdict: Verdict,
    pub usage: Usage,
    /// Lines that explain a failure.
    pub detail: String,
}

pub struct Runner {
    pub program: PathBuf,
    pub rules: Option<&'static dyn Rules>,
    pub limits: Limits,
}

impl Runner {
    pub fn run(&self, case: &Case, channel: Channel) -> Result<Outcome, Stop> {
        let scratch = Scratch::inside(&env::temp_dir())?;
        let (folder, work) = (scratch.path(), scratch.path().join("work"));
        fs::create_dir(&work)?;
        let stdin: &[u8] = if let Channel::Files(_) = channel { &[] } else { &case.input };
        fs::write(folder.join("stdin"), stdin)?;
        if let Channel::Files(files) | Channel::Either(files) = channel {
            fs::write(work.join(files.input), &case.input)?;
        }

        let output_limit = 2 * case.expected.len() as u64 + SPARE_OUTPUT;
        let usage =
            supervisor::supervise(&self.program, folder, self.limits, output_limit + SPARE_FILE)?;

        let stderr = fs::read(folder.join("stderr")).unwrap_or_default();
        let stdout = fs::read(folder.join("stdout")).unwrap_or_default();
        let written = |files: Files| {
            // Only a plain file: reading a pipe of that name would never end.
            let path = Some(work.join(files.output)).filter(|path| path.is_file());
            path.and_then(|path| fs::read(path).ok())
                .ok_or(format!("{} was not written", files.output))
        };
        let answer = match channel {
            Channel::Streams => Ok(stdout),
            Channel::Files(files) => written(files),
            Channel::Either(files) => written(files).or(Ok(stdout)),
        };
        let is_flood = usage.status.signal() == Some(os::SIGXFSZ)
            || answer.as_ref().is_ok_and(|answer| answer.len() as u64 > output_limit);
        let (verdict, detail) = if is_flood {
            (Verdict::OutputLimitExceeded, format!("it wrote over {output_limit} bytes"))
        } else if let Some(failure) = self.failure(&usage, &stderr) {
            failure
        } else {
            match answer.and_then(|answer| compare::compare(case, &answer, self.rules)) {
                Ok(()) => (Verdict::Accepted, String::new()),
                Err(detail) => (Verdict::WrongAnswer, detail),
            }
        };
        Ok(Outcome { verdict, usage, detail })
    }

    /// Why the run counts for nothing, whatever it printed.
    fn failure(&self, usage: &Usage, stderr: &[u8]) -> Option<(Verdict, String)> {
        let Limits { time, memory_bytes } = self.limits;
        let last_words = excerpt::last_lines(stderr, 8);
        // A request that the system refuses outright never shows in the peak.
        let was_refused = !usage.status.success() && last_words.contains("memory allocation of ");
        if usage.peak_bytes > Some(memory_bytes) || was_refused {
            let limit = megabytes(memory_bytes);
            Some((Verdict::MemoryLimitExceeded, format!("the limit is {limit}")))
        } else if usage.time > time {
            Some((Verdict::TimeLimitExceeded, format!("the limit is {} ms", time.as_millis())))
        } else {
            let detail = format!("{}\n{last_words}", usage.status);
            (!usage.status.success()).then_some((Verdict::RuntimeError, detail))
        }
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
