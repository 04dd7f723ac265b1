//! The user's checker, and the two experiments that keep it from giving a false verdict.
//!
//! - A checker written for another judge may print `WA` and still exit with 0. So its acceptance
//!   counts only once it has refused some junk. For most checkers that costs one more run.
//! - With no expected answer, a checker is given an empty one. If another answer would change its
//!   ruling, then that ruling means nothing. This costs two more runs for each ruling in doubt.

use super::cases::StoredCase;
use super::junk;
use super::referee::Referee;
use super::rules::Case;
use super::verdict::{Ruling, Verdict};
use crate::stop::Stop;
use std::cell::Cell;
use std::time::Instant;

/// Once a checker has accepted this many outputs whatever the answer, it is taken to need none.
const ENOUGH_ACCEPTANCES: u32 = 20;

/// What a checker's exit status of "right" is worth.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// The checker has not refused any junk.
    Unproven,
    /// The checker has refused junk only by crashing. It may reject with `assert`, or it may print
    /// its verdict and have failed to parse the junk. So it is believed only if it `sounds_right`.
    Guarded,
    /// The checker has rejected junk by its exit status.
    Proven,
}

pub struct Checker {
    referee: Referee,
    /// The problem's samples serve where the cases being judged are trivial or have no answers.
    samples: Vec<StoredCase>,
    trust: Trust,
    acceptances_whatever_the_answer: Cell<u32>,
}

impl Checker {
    pub fn new(referee: Referee, samples: Vec<StoredCase>) -> Checker {
        let acceptances_whatever_the_answer = Cell::new(0);
        Checker { referee, samples, trust: Trust::Unproven, acceptances_whatever_the_answer }
    }

    /// Offers junk for one case after another, until the checker refuses some. One case is not
    /// enough, as a sound checker may accept anything where there is nothing to print.
    pub fn prove(&mut self, cases: impl Iterator<Item = Case>) -> Result<(), Stop> {
        // A sample that the checker refuses, such as the template's own, is no test of it.
        let suits = |Case { input, expected }: &Case| {
            self.referee.check(input, expected, expected).is_ok_and(|it| it.is_accepted())
        };
        for case in cases.chain(self.samples.iter().flat_map(StoredCase::read).filter(suits)) {
            self.trust = self.offer_junk(&case)?;
            if self.trust != Trust::Unproven {
                break;
            }
        }
        Ok(())
    }

    fn offer_junk(&self, Case { input, expected }: &Case) -> Result<Trust, Stop> {
        let (mut has_crashed, mut acceptances) = (false, Vec::new());
        for output in junk::outputs(expected) {
            let start = Instant::now();
            let ruling = self.referee.check(input, &output, expected)?;
            match ruling.verdict {
                Verdict::WrongAnswer => return Ok(Trust::Proven),
                Verdict::Accepted => acceptances.push(ruling),
                _ => has_crashed = true,
            }
            // A checker that has hung would probably hang on the rest of the junk too.
            if start.elapsed() > self.referee.helper.limits.time {
                break;
            }
        }
        for acceptance in acceptances {
            if !has_crashed || !self.sounds_right(&acceptance, input, Some(expected))? {
                return Ok(Trust::Unproven);
            }
        }
        Ok(Trust::Guarded)
    }

    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Ruling, Stop> {
        let mut ruling = self.referee.check(input, output, expected.unwrap_or_default())?;
        if expected.is_none() && self.depends_on_answer(input, output, &ruling)? {
            return Ok(Ruling::new(Verdict::NoAnswer, "the checker needs an expected output"));
        }
        if expected.is_none() && ruling.verdict == Verdict::Unjudged {
            ruling.add_hint("its answer file was empty: it may need a reference");
        }
        let doubt = match self.trust {
            _ if !ruling.is_accepted() => return Ok(ruling),
            Trust::Unproven => "the checker accepts junk too, so it cannot be trusted",
            Trust::Guarded if !self.sounds_right(&ruling, input, expected)? => {
                "the checker only crashes on junk, so what it printed may be its verdict: \
                 make it print nothing, or reject by its exit status"
            }
            Trust::Guarded | Trust::Proven => return Ok(ruling),
        };
        Ok(self.referee.distrust(ruling, doubt))
    }

    /// Whether the checker said nothing, or just what it says of a right output. That output is
    /// the expected answer, or a sample's if that is missing or empty, as stress may have saved it.
    fn sounds_right(
        &self,
        ruling: &Ruling,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<bool, Stop> {
        let says_the_same = |input: &[u8], answer: &[u8]| {
            Ok(self.referee.check(input, answer, answer)?.remarks == ruling.remarks)
        };
        let sample = || self.samples.iter().find(|it| !it.answers.is_empty())?.read().ok();
        match expected.filter(|answer| !answer.is_empty()) {
            _ if ruling.remarks.is_empty() => Ok(true),
            Some(answer) => says_the_same(input, answer),
            None => sample().map_or(Ok(false), |it| says_the_same(&it.input, &it.expected)),
        }
    }

    /// Whether `ruling`, which was made against an empty answer, changes with the answer.
    fn depends_on_answer(
        &self,
        input: &[u8],
        output: &[u8],
        ruling: &Ruling,
    ) -> Result<bool, Stop> {
        let is_blank = output.trim_ascii().is_empty();
        let count = &self.acceptances_whatever_the_answer;
        // An answer equal to the output reverses a rejection. Junk reverses an acceptance, as it
        // differs from the output, and beats it if the largest or the smallest value is wanted.
        let answers = match ruling.verdict {
            Verdict::Accepted if count.get() >= ENOUGH_ACCEPTANCES => return Ok(false),
            _ if ruling.is_accepted() || is_blank => junk::numbers_like(output).to_vec(),
            _ => vec![output.to_vec()],
        };
        for answer in answers {
            if self.referee.check(input, output, &answer)?.verdict != ruling.verdict {
                return Ok(true);
            }
        }
        count.set(count.get() + u32::from(ruling.is_accepted()));
        Ok(false)
    }
}
