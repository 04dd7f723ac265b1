//! One run of a program, in a scratch folder, and whether it ended well.

use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::process::supervisor::{Limits, Supervised, Usage};
use crate::process::{os, scratch::Scratch};
use crate::stop::Stop;
use crate::text::{excerpt, megabytes, milliseconds};
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

const STDERR_LINES: usize = 8;
/// This leaves room for a condensed backtrace after a panic's message.
const STDERR_LINES_WITH_CALLS: usize = 40;
/// A program may wait for this many times its time limit.
pub const CLOCK_FACTOR: u32 = 3;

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
        let (stdin, files) = match channel {
            Channel::Streams => (input, None),
            Channel::Files(files) => (&[][..], Some(files)),
            Channel::Either(files) => (input, Some(files)),
        };
        let work = scratch.path().join("work");
        files.map(|files| scratch.write(work.join(&files.input), input)).transpose()?;
        let (stdin, stdout) = (scratch.write("stdin", stdin)?, scratch.write("stdout", "")?);
        let streams = [File::open(stdin)?.into(), File::create(stdout)?.into()];
        let (command, clock) = (program.with(arguments), CLOCK_FACTOR * limits.time);
        let mut process = Supervised::start(&command, scratch, streams, limits, clock)?;
        let mut run = Execution::finish(&mut process)?;
        run.written = files.and_then(|files| read_plain_file(&work.join(&files.output)));
        Ok(run)
    }

    /// Waits for the program to end.
    pub fn finish(process: &mut Supervised) -> Result<Execution, Stop> {
        let (usage, limits) = (process.wait()?, process.limits);
        let read = |name| read_plain_file(&process.folder.path().join(name)).unwrap_or_default();
        let (stdout, stderr) = (read("stdout"), read("stderr"));
        Ok(Execution { usage, stdout, stderr, written: None, limits })
    }

    pub fn answer(&self) -> &[u8] {
        self.written.as_ref().unwrap_or(&self.stdout)
    }

    pub fn end_of_stderr(&self) -> String {
        let count = if self.limits.has_backtraces { STDERR_LINES_WITH_CALLS } else { STDERR_LINES };
        excerpt::last_lines(&self.stderr, count)
    }

    pub fn says(&self, phrase: &str) -> bool {
        String::from_utf8_lossy(&self.stderr).contains(phrase)
    }

    /// Takes the stderr of another run of the same case, which has printed a backtrace.
    pub fn adopt_backtrace(&mut self, traced: Execution) {
        (self.stderr, self.limits.has_backtraces) = (traced.stderr, true);
    }

    /// Why the run counts for nothing, whatever it printed.
    pub fn failure(&self) -> Option<Ruling> {
        let Limits { time, memory_bytes, output_bytes, .. } = self.limits;
        let status = self.usage.status;
        let was_refused =
            !status.success() && self.end_of_stderr().lines().any(reports_refused_memory);
        if status.signal() == Some(os::SIGXFSZ) || self.answer().len() as u64 > output_bytes {
            Some(too_much_output(self.limits))
        } else if self.usage.peak_bytes > Some(memory_bytes) || was_refused {
            let detail = format!("the limit is {}", megabytes(memory_bytes));
            Some(Ruling::new(Verdict::MemoryLimitExceeded, detail))
        } else if self.usage.time > time {
            let detail = format!("the limit is {} ms", time.as_millis());
            Some(Ruling::new(Verdict::TimeLimitExceeded, detail))
        } else if let Some(passed) = self.usage.stopped_after {
            let detail = format!(
                "the limit is {} ms; it used only {} of CPU, and the clock stopped it after {} ms",
                time.as_millis(),
                milliseconds(self.usage.time),
                passed.as_millis()
            );
            Some(Ruling::new(Verdict::TimeLimitExceeded, detail))
        } else if !status.success() {
            Some(Ruling::new(Verdict::RuntimeError, status.to_string()))
        } else {
            None
        }
    }
}

/// Whether Rust, C++ or Python dies with this line when the system refuses it memory. Such a
/// request never shows in the peak.
fn reports_refused_memory(line: &str) -> bool {
    let exception = line.split_once(':').map_or(line, |(name, _)| name);
    line.contains("memory allocation of ") && line.ends_with(" bytes failed")
        || line.ends_with(" std::bad_alloc")
        || exception.ends_with("MemoryError") && !exception.contains(' ')
}

pub fn too_much_output(limits: Limits) -> Ruling {
    let detail = format!("it wrote over {} bytes", limits.output_bytes);
    Ruling::new(Verdict::OutputLimitExceeded, detail)
}

/// Reads a file that a program has left. If that is a named pipe, reading it would never end.
pub fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

#[cfg(test)]
mod tests {
    use super::reports_refused_memory;

    #[test]
    fn a_mere_mention_of_memory_is_no_refusal() {
        let refusals = [
            "memory allocation of 4096 bytes failed",
            "  what():  std::bad_alloc",
            "MemoryError",
            "numpy._ArrayMemoryError: Unable to allocate 8 TiB",
        ];
        let mentions = [
            "KeyError: 'MemoryError'",
            "    except MemoryError:",
            "memory allocation of the table is next",
            "no std::bad_alloc so far",
        ];
        assert_eq!(refusals.map(reports_refused_memory), [true; 4]);
        assert_eq!(mentions.map(reports_refused_memory), [false; 4]);
    }
}
