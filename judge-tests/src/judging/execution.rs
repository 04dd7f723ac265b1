//! One run of a program, in a scratch folder, and whether it ended well.

use super::program::Program;
use super::verdict::Verdict;
use crate::process::supervisor::{self, Limits, Usage};
use crate::process::{os, scratch::Scratch};
use crate::stop::Stop;
use crate::text::{excerpt, megabytes};
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::{env, fs};

/// Files other than the answer, stderr among them, may be this much longer than it.
const SPARE_FILE: u64 = 16 << 20;
const STDERR_LINES: usize = 8;

#[derive(Clone)]
pub struct FileNames {
    pub input: String,
    pub output: String,
}

/// How a program gets its input and gives its answer.
#[derive(Clone, Copy)]
pub enum Channel<'a> {
    Streams,
    Files(&'a FileNames),
    /// Both are offered. The output file counts if the program writes it.
    Either(&'a FileNames),
}

pub struct Execution {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The output file, if there is one to write and it was written.
    pub written: Option<Vec<u8>>,
    limits: Limits,
}

impl Execution {
    pub fn of(
        program: &Program,
        arguments: &[OsString],
        input: &[u8],
        channel: Channel,
        limits: Limits,
    ) -> Result<Execution, Stop> {
        let scratch = Scratch::inside(&env::temp_dir())?;
        let (folder, work) = (scratch.path(), scratch.path().join("work"));
        fs::create_dir(&work)?;
        let (stdin, files) = match channel {
            Channel::Streams => (input, None),
            Channel::Files(files) => (&[][..], Some(files)),
            Channel::Either(files) => (input, Some(files)),
        };
        fs::write(folder.join("stdin"), stdin)?;
        if let Some(files) = files {
            fs::write(work.join(&files.input), input)?;
        }
        let command = [&program.command, arguments].concat();
        let output_bytes = limits.output_bytes + SPARE_FILE;
        let usage = supervisor::supervise(&command, folder, Limits { output_bytes, ..limits })?;
        let [stdout, stderr] =
            ["stdout", "stderr"].map(|it| fs::read(folder.join(it)).unwrap_or_default());
        // Only a plain file: reading a pipe of that name would never end.
        let output = files.map(|files| work.join(&files.output)).filter(|path| path.is_file());
        Ok(Execution {
            usage,
            stdout,
            stderr,
            written: output.and_then(|it| fs::read(it).ok()),
            limits,
        })
    }

    pub fn answer(&self) -> &[u8] {
        self.written.as_ref().unwrap_or(&self.stdout)
    }

    pub fn end_of_stderr(&self) -> String {
        excerpt::last_lines(&self.stderr, STDERR_LINES)
    }

    /// Why the run counts for nothing, whatever it printed.
    pub fn failure(&self) -> Option<(Verdict, String)> {
        let Limits { time, memory_bytes, output_bytes } = self.limits;
        let (status, last_words) = (self.usage.status, self.end_of_stderr());
        // A request that the system refuses outright never shows in the peak.
        let refusals = ["memory allocation of ", "std::bad_alloc", "MemoryError"];
        let was_refused = !status.success() && refusals.iter().any(|it| last_words.contains(it));
        if status.signal() == Some(os::SIGXFSZ) || self.answer().len() as u64 > output_bytes {
            Some((Verdict::OutputLimitExceeded, format!("it wrote over {output_bytes} bytes")))
        } else if self.usage.peak_bytes > Some(memory_bytes) || was_refused {
            Some((
                Verdict::MemoryLimitExceeded,
                format!("the limit is {}", megabytes(memory_bytes)),
            ))
        } else if self.usage.time > time {
            Some((Verdict::TimeLimitExceeded, format!("the limit is {} ms", time.as_millis())))
        } else {
            (!status.success()).then(|| (Verdict::RuntimeError, format!("{status}\n{last_words}")))
        }
    }
}
