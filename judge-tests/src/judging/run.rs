//! Runs a submission on one case, and decides the verdict.

use super::checker::Checker;
use super::compare::{Comparison, Method, is_same_text};
use super::execution::{Channel, Execution};
use super::interaction;
use super::referee::{Papers, Referee};
use super::rules::Case;
use super::verdict::{Ruling, Verdict};
use crate::building::compiler::Program;
use crate::building::origins::Origins;
use crate::building::traces::{BACKTRACE_NOTE, BACKTRACE_START};
use crate::process::supervisor::Limits;
use crate::stop::Stop;
use crate::text;
use std::time::Duration;

/// An exact answer may be this much longer than twice the expected one.
const SPARE_OUTPUT: u64 = 1 << 20;
/// Printing a backtrace takes about 40 MB and a tenth of a second, so its run gets this much more.
const TRACING_BYTES: u64 = 256 << 20;
const TRACING_TIME: Duration = Duration::from_secs(2);
/// By default the stack may take all of the memory, so the memory's limit is the first to be met.
const RECURSION_HINT: &str =
    "an endless recursion can be the cause: to find out, try --stack-limit 8";

/// What a case's output should be.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    Known(&'a [u8]),
    /// The checker or the interactor is to judge by the input alone.
    LeftToReferee,
    Missing,
}

impl<'a> Expected<'a> {
    fn known(self) -> Option<&'a [u8]> {
        if let Expected::Known(answer) = self { Some(answer) } else { None }
    }
}

pub struct Outcome {
    pub ruling: Ruling,
    pub run: Execution,
    /// The dialogue is empty unless the problem is interactive.
    pub dialogue: Vec<u8>,
}

pub struct Runner {
    pub program: Program,
    /// Only a bundle has origins.
    pub origins: Option<Origins>,
    pub limits: Limits,
    /// Whether a case that panics is run a second time, to get its backtrace.
    pub traces_panics: bool,
    pub comparison: Comparison,
    /// A checker or an interactor takes the place of the comparison.
    pub checker: Option<Checker>,
    pub interactor: Option<Referee>,
    /// This is added to each failure that is the submission's own.
    pub hint: Option<&'static str>,
}

impl Runner {
    /// Tries the checker on junk for these cases. One behind an interactor is spared, as a package
    /// whose interactor decides everything may name a checker that accepts everything.
    pub fn vet_checker(&self, cases: impl Iterator<Item = Case>) -> Result<(), Stop> {
        let checker = self.checker.as_ref().filter(|_| self.interactor.is_none());
        checker.map_or(Ok(()), |checker| checker.offer_junk(cases))
    }

    pub fn run(&self, input: &[u8], expected: Expected, channel: Channel) -> Result<Outcome, Stop> {
        let attempt = |limits| match &self.interactor {
            Some(interactor) => self.interact(interactor, input, expected.known(), limits),
            None => self.run_alone(input, expected, channel, limits),
        };
        let mut outcome = attempt(self.limits)?;
        // The cost of a backtrace must not sway the verdict, so the run that counts prints none.
        if self.traces_panics && outcome.run.says(BACKTRACE_NOTE) {
            let traced = attempt(tracing(self.limits))?.run;
            if traced.says(BACKTRACE_START) {
                outcome.run.adopt_backtrace(traced);
            } else {
                outcome.ruling.add_hint("a second run, to list the calls, did not panic");
            }
        }
        if outcome.ruling.verdict == Verdict::MemoryLimitExceeded
            && self.limits.stack_bytes.is_none()
        {
            outcome.ruling.add_hint(RECURSION_HINT);
        }
        if let Some(hint) = self.hint.filter(|_| outcome.ruling.verdict.blames_submission()) {
            outcome.ruling.add_hint(hint);
        }
        outcome.run.stderr = text::edit_valid(&outcome.run.stderr, |stderr| {
            let reworded = self.program.traces.reword(stderr);
            self.origins.as_ref().map(|it| it.relocate(&reworded)).unwrap_or(reworded)
        });
        Ok(outcome)
    }

    fn run_alone(
        &self,
        input: &[u8],
        expected: Expected,
        channel: Channel,
        limits: Limits,
    ) -> Result<Outcome, Stop> {
        let limits = Limits { output_bytes: self.output_limit(expected), ..limits };
        let run = Execution::of(&self.program, &[], input, channel, limits)?;
        let ruling = match (run.failure(), expected, channel) {
            (Some(failure), ..) => failure,
            (_, Expected::Missing, _) => Ruling::new(
                Verdict::NoAnswer,
                "no expected output, such as a .out or .ans file, so it is not judged",
            ),
            (.., Channel::Files(files)) if run.written.is_none() => {
                Ruling::new(Verdict::WrongAnswer, format!("{} was not written", files.output))
            }
            _ => self.rule(input, run.answer(), expected.known())?,
        };
        Ok(Outcome { ruling, run, dialogue: Vec::new() })
    }

    /// Whether two files that both claim to be a case's answer agree: if each would be accepted
    /// against the other, it does not matter which is meant.
    pub fn agree(&self, input: &[u8], one: &[u8], other: &[u8]) -> Result<bool, Stop> {
        // Equal texts need no checker, which may not take an answer for an output at all.
        Ok(is_same_text(one, other)
            || self.rule(input, one, Some(other))?.is_accepted()
                && self.rule(input, other, Some(one))?.is_accepted())
    }

    fn output_limit(&self, expected: Expected) -> u64 {
        let Expected::Known(expected) = expected else { return self.limits.output_bytes };
        let is_exact = self.comparison.method == Method::Exact && self.checker.is_none();
        let spare = if is_exact { SPARE_OUTPUT } else { self.limits.output_bytes };
        2 * expected.len() as u64 + spare
    }

    fn rule(&self, input: &[u8], output: &[u8], expected: Option<&[u8]>) -> Result<Ruling, Stop> {
        if let Some(checker) = &self.checker {
            return checker.check(input, output, expected);
        }
        let expected = expected.unwrap_or_default();
        let Err(difference) = self.comparison.compare(input, expected, output) else {
            return Ok(Ruling::new(Verdict::Accepted, ""));
        };
        let mut ruling = Ruling::new(Verdict::WrongAnswer, difference);
        if let Some(options) = self.comparison.remedy(input, expected, output) {
            ruling.add_hint(&format!("it would pass with {options}"));
        }
        Ok(ruling)
    }

    fn interact(
        &self,
        interactor: &Referee,
        input: &[u8],
        expected: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Outcome, Stop> {
        let papers = Papers::new(input, &[], expected.unwrap_or_default())?;
        let (run, ruling, dialogue) =
            interaction::interact(&self.program, limits, interactor, &papers)?;
        let ruling = match &self.checker {
            _ if !ruling.is_accepted() => ruling,
            None if run.answer().is_empty() => ruling,
            None => {
                let cause = "the interactor wrote its OUTPUT file: give a --checker to judge that";
                Ruling { remarks: ruling.remarks, ..Ruling::new(Verdict::Unjudged, cause) }
            }
            Some(checker) => {
                let mut last_word = checker.check(input, run.answer(), expected)?;
                last_word.remarks.splice(..0, ruling.remarks);
                last_word
            }
        };
        Ok(Outcome { ruling, run, dialogue })
    }
}

fn tracing(limits: Limits) -> Limits {
    let (time, memory_bytes) = (limits.time + TRACING_TIME, limits.memory_bytes + TRACING_BYTES);
    Limits { time, memory_bytes, has_backtraces: true, ..limits }
}
