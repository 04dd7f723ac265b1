//! The user's own programs other than the submission: a generator, a reference, a checker or an
//! interactor. A failure of one is never the submission's.

use super::execution::{Channel, Execution};
use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::building::origins::Origins;
use crate::building::traces::BACKTRACE_NOTE;
use crate::process::supervisor::Limits;
use crate::stop::Stop;
use crate::text;
use std::ffi::OsString;
use std::time::Duration;

/// A helper gets these limits, or the submission's if those are higher.
const LEAST_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_bytes: 2 << 30,
    stack_bytes: None,
    output_bytes: 256 << 20,
    withheld: &[],
    has_backtraces: false,
};

pub struct Helper {
    pub role: &'static str,
    pub program: Program,
    /// Only a helper that was bundled with `common` has origins.
    origins: Option<Origins>,
    pub limits: Limits,
}

impl Helper {
    pub fn new(
        role: &'static str,
        program: Program,
        origins: Option<Origins>,
        submission: Limits,
    ) -> Helper {
        let time = submission.time.max(LEAST_LIMITS.time);
        let memory_bytes = submission.memory_bytes.max(LEAST_LIMITS.memory_bytes);
        Helper { role, program, origins, limits: Limits { time, memory_bytes, ..LEAST_LIMITS } }
    }

    pub fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        channel: Channel,
    ) -> Result<Execution, Stop> {
        Ok(self.relocate(Execution::of(&self.program, arguments, input, channel, self.limits)?))
    }

    /// Turns the bundle's places in a run's stderr, such as a panic's, into the user's own.
    pub fn relocate(&self, mut run: Execution) -> Execution {
        if let Some(origins) = &self.origins {
            run.stderr = text::edit_valid(&run.stderr, |stderr| origins.relocate(stderr));
        }
        run
    }

    pub fn output(
        &self,
        arguments: &[OsString],
        input: &[u8],
        channel: Channel,
    ) -> Result<Vec<u8>, Stop> {
        let run = self.run(arguments, input, channel)?;
        run.failure().map_or_else(|| Ok(run.answer().to_vec()), |it| Err(self.stop_for(&it, &run)))
    }

    pub fn stop_for(&self, failure: &Ruling, run: &Execution) -> Stop {
        let limits = [Verdict::TimeLimitExceeded, Verdict::MemoryLimitExceeded];
        let lacked_time_or_memory = limits.contains(&failure.verdict);
        Stop::HelperFailed { cause: self.blame(failure, run), lacked_time_or_memory }
    }

    /// Describes a failure so that nobody takes it for the submission's.
    pub fn blame(&self, failure: &Ruling, run: &Execution) -> String {
        let cause = match failure.verdict {
            Verdict::TimeLimitExceeded => "it ran out of time; ",
            Verdict::MemoryLimitExceeded => "it ran out of memory; ",
            _ => "",
        };
        let mut detail = failure.detail.clone();
        if failure.verdict.is_crash() && !run.usage.status.success() {
            detail += &format!("\n{}", run.end_of_stderr().replace(BACKTRACE_NOTE, ""));
        }
        format!("the {} failed: {cause}{}", self.role, detail.trim_end())
    }
}
