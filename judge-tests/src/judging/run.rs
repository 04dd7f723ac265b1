//! Runs a submission on one case, and decides the verdict.

use super::compare::{self, Comparison};
use super::execution::{Channel, Execution};
use super::helper::{Helper, Ruling};
use super::program::Program;
use super::rules::Rules;
use super::verdict::Verdict;
use crate::process::supervisor::Limits;
use crate::stop::Stop;

/// An exact answer may be this much longer than twice the expected one.
const SPARE_OUTPUT: u64 = 1 << 20;

pub struct Outcome {
    /// `None` if it could not be judged, through no fault of the submission's.
    pub verdict: Option<Verdict>,
    /// Lines that explain a failure.
    pub detail: String,
    pub run: Execution,
}

impl Outcome {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }
}

pub struct Runner {
    pub program: Program,
    pub limits: Limits,
    pub comparison: Comparison,
    /// Takes the place of the comparison.
    pub checker: Option<Helper>,
    pub rules: Option<&'static dyn Rules>,
}

impl Runner {
    pub fn run(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        channel: Channel,
    ) -> Result<Outcome, Stop> {
        let mut limits = self.limits;
        if let Some(expected) = expected {
            let is_exact = self.comparison == Comparison::Exact && self.checker.is_none();
            let spare = if is_exact { SPARE_OUTPUT } else { limits.output_bytes };
            limits.output_bytes = 2 * expected.len() as u64 + spare;
        }
        let run = Execution::of(&self.program, &[], input, channel, limits)?;
        if let Some((verdict, detail)) = run.failure() {
            return Ok(Outcome { verdict: Some(verdict), detail, run });
        }
        let Some(expected) = expected else {
            let detail = "no expected output: it needs a .out or .ans file beside it".into();
            return Ok(Outcome { verdict: None, detail, run });
        };
        let ruling = match (channel, &self.checker) {
            (Channel::Files(files), _) if run.written.is_none() => {
                Ruling::Wrong(format!("{} was not written", files.output))
            }
            (_, Some(checker)) => checker.check(input, run.answer(), expected)?,
            (_, None) => {
                compare::compare(input, expected, run.answer(), self.comparison, self.rules)
                    .map_or_else(Ruling::Wrong, |()| Ruling::Right)
            }
        };
        let (verdict, detail) = match ruling {
            Ruling::Right => (Some(Verdict::Accepted), String::new()),
            Ruling::Wrong(detail) => (Some(Verdict::WrongAnswer), detail),
            Ruling::CheckerFailed(detail) => (None, detail),
        };
        Ok(Outcome { verdict, detail, run })
    }
}
