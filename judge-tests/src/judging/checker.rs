//! The user's checker, and the two experiments that keep it from giving a false verdict.
//!
//! - A checker that accepts all junk cannot be trusted. For most checkers that costs one more run.
//! - With no expected answer, a checker is given an empty one. If another answer would change its
//!   ruling, then that ruling means nothing. This costs two more runs for each ruling in doubt.

use super::cases::StoredCase;
use super::junk;
use super::referee::{Papers, Referee};
use super::rules::Case;
use super::verdict::{Ruling, Verdict};
use crate::stop::Stop;
use std::cell::Cell;

/// Once a checker has accepted this many outputs whatever the answer, it is taken to need none.
const ENOUGH_ACCEPTANCES: u32 = 20;

pub struct Checker {
    referee: Referee,
    /// The problem's own cases serve where the cases being judged are trivial.
    own_cases: Vec<StoredCase>,
    accepts_all_junk: Cell<bool>,
    acceptances_whatever_the_answer: Cell<u32>,
}

impl Checker {
    pub fn new(referee: Referee, own_cases: Vec<StoredCase>) -> Checker {
        let (accepts_all_junk, acceptances_whatever_the_answer) = Default::default();
        Checker { referee, own_cases, accepts_all_junk, acceptances_whatever_the_answer }
    }

    /// Offers junk for one case after another, until the checker fails to accept some. One case is
    /// not enough, as a sound checker may accept anything where there is nothing to print.
    pub fn offer_junk(&self, cases: impl Iterator<Item = Case>) -> Result<(), Stop> {
        for case in cases.chain(self.suitable_own_cases()) {
            for output in junk::outputs(&case.expected) {
                if !self.run(&case.input, &output, &case.expected)?.is_accepted() {
                    return Ok(());
                }
            }
        }
        self.accepts_all_junk.set(true);
        Ok(())
    }

    /// Whether the checker, given an empty answer, turns against one of the problem's own cases
    /// that it accepts.
    pub fn needs_answer_for_own_cases(&self) -> Result<bool, Stop> {
        for Case { input, expected } in self.suitable_own_cases() {
            if !self.run(&input, &expected, &[])?.is_accepted() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A case that the checker refuses, such as the template's sample, is no test of it.
    fn suitable_own_cases(&self) -> impl Iterator<Item = Case> {
        self.own_cases.iter().flat_map(StoredCase::read).filter(|Case { input, expected }| {
            self.run(input, expected, expected).is_ok_and(|it| it.is_accepted())
        })
    }

    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Ruling, Stop> {
        let mut ruling = self.run(input, output, expected.unwrap_or_default())?;
        if expected.is_none() && self.depends_on_answer(input, output, &ruling)? {
            return Ok(Ruling::new(Verdict::NoAnswer, "the checker needs an expected output"));
        }
        if expected.is_none() && ruling.verdict == Verdict::Unjudged {
            ruling.add_hint("its answer file was empty: if it reads that, it needs a reference");
        }
        if ruling.verdict == Verdict::WrongAnswer {
            ruling.checkers_answer = Some(expected.unwrap_or_default().into());
            // A sound checker may insist on a final newline, and Kattis allows an empty answer.
            if expected == Some(output) && !output.trim_ascii().is_empty() {
                ruling
                    .add_hint("the output is the answer itself: suspect the checker or the answer");
            }
        }
        if ruling.is_accepted() && self.accepts_all_junk.get() {
            ruling.verdict = Verdict::Unjudged;
            ruling.add_hint("the checker accepts junk too, so it cannot be trusted");
            ruling.add_hint(self.referee.convention.summary());
        }
        Ok(ruling)
    }

    fn run(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Ruling, Stop> {
        self.referee.check(&Papers::new(input, output, answer)?)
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
            if self.run(input, output, &answer)?.verdict != ruling.verdict {
                return Ok(true);
            }
        }
        count.set(count.get() + u32::from(ruling.is_accepted()));
        Ok(false)
    }
}
