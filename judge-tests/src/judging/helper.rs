//! The user's own programs other than the submission: a generator, a reference, a checker or an
//! interactor. A failure of one is never the submission's.

use super::execution::{Channel, Execution};
use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::process::supervisor::Limits;
use crate::stop::Stop;
use std::ffi::OsString;
use std::time::Duration;

/// A helper gets these limits, or the submission's if those are higher.
const LEAST_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_bytes: 2 << 30,
    stack_bytes: None,
    output_bytes: 256 << 20,
    withheld: &[],
};

pub struct Helper {
    pub role: &'static str,
    pub program: Program,
    pub limits: Limits,
}

/// Why a helper gave no output.
pub enum NoOutput {
    /// The helper crashed or broke a limit. It may do better on another input.
    Failed(Ruling),
    Stopped(Stop),
}

impl Helper {
    pub fn new(role: &'static str, program: Program, submission: Limits) -> Helper {
        let time = submission.time.max(LEAST_LIMITS.time);
        let memory_bytes = submission.memory_bytes.max(LEAST_LIMITS.memory_bytes);
        Helper { role, program, limits: Limits { time, memory_bytes, ..LEAST_LIMITS } }
    }

    pub fn output(
        &self,
        arguments: &[OsString],
        input: &[u8],
        channel: Channel,
    ) -> Result<Vec<u8>, NoOutput> {
        let run = Execution::of(&self.program, arguments, input, channel, self.limits)
            .map_err(NoOutput::Stopped)?;
        match run.failure() {
            None => Ok(run.answer().to_vec()),
            Some(failure) => {
                Err(NoOutput::Failed(Ruling::new(failure.verdict, self.blame(&failure))))
            }
        }
    }

    /// Describes a failure so that nobody takes it for the submission's.
    pub fn blame(&self, failure: &Ruling) -> String {
        let cause = match failure.verdict {
            Verdict::TimeLimitExceeded => "it ran out of time; ",
            Verdict::MemoryLimitExceeded => "it ran out of memory; ",
            _ => "",
        };
        format!("the {} failed: {cause}{}", self.role, failure.detail.trim_end())
    }
}
