//! The user's checker, and the two experiments that keep it from giving a false verdict.
//!
//! - A checker written for another judge may print `WA` and still exit with 0. So its acceptance
//!   counts only once it has refused some junk. For most checkers that costs one more run.
//! - With no expected answer, a checker is given an empty one. If another answer would change its
//!   ruling, then that ruling means nothing. This costs one more run for each ruling in doubt.

use super::referee::Referee;
use super::rules::Case;
use super::verdict::{Ruling, Verdict};
use crate::stop::Stop;

/// They differ in sign and in parity, so that hardly any problem allows both.
const JUNK_NUMBERS: [&str; 2] = ["1987654322", "-1876543211"];
const JUNK_TEXTS: [&str; 2] = ["junk ?! junk\n", ""];

/// What a checker's exit status of "right" is worth.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// It has not refused any junk.
    Unproven,
    /// It has refused junk only by crashing, as a failed `assert` does. So does a checker that
    /// prints its verdict, when junk takes it by surprise, and so its words must be watched.
    Guarded,
    /// It has rejected junk by its exit status.
    Proven,
}

pub struct Checker {
    referee: Referee,
    trust: Trust,
}

impl Checker {
    pub fn new(referee: Referee) -> Checker {
        Checker { referee, trust: Trust::Unproven }
    }

    /// Offers junk for one case after another, until the checker refuses some. One case is not
    /// enough, as a sound checker may accept anything where there is nothing to print.
    pub fn prove(&mut self, cases: impl Iterator<Item = Case>) -> Result<(), Stop> {
        for case in cases {
            self.trust = self.offer_junk(&case)?;
            if self.trust != Trust::Unproven {
                break;
            }
        }
        Ok(())
    }

    fn offer_junk(&self, Case { input, expected }: &Case) -> Result<Trust, Stop> {
        let numbers = JUNK_NUMBERS.map(|number| in_the_shape_of(expected, number));
        let (mut has_crashed, mut acceptances) = (false, Vec::new());
        for junk in numbers.iter().map(String::as_str).chain(JUNK_TEXTS) {
            let ruling = self.referee.check(input, junk.as_bytes(), expected)?;
            match ruling.verdict {
                Verdict::WrongAnswer => return Ok(Trust::Proven),
                Verdict::Accepted => acceptances.push(ruling),
                _ => has_crashed = true,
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
                "the checker only crashes on junk, and may print its verdict, so it cannot be trusted"
            }
            Trust::Guarded | Trust::Proven => return Ok(ruling),
        };
        ruling.verdict = Verdict::Unjudged;
        ruling.add_hint(doubt);
        ruling.add_hint(self.referee.convention.summary());
        Ok(ruling)
    }

    /// Whether the checker said nothing, or just what it says of the expected answer.
    fn sounds_right(
        &self,
        ruling: &Ruling,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<bool, Stop> {
        Ok(match expected {
            _ if ruling.remarks.is_empty() => true,
            Some(answer) => ruling.remarks == self.referee.check(input, answer, answer)?.remarks,
            None => false,
        })
    }

    /// Whether `ruling`, which was made against an empty answer, changes with the answer.
    fn depends_on_answer(
        &self,
        input: &[u8],
        output: &[u8],
        ruling: &Ruling,
    ) -> Result<bool, Stop> {
        let is_blank = output.trim_ascii().is_empty();
        // A checker that compares would have rejected this output for not being empty.
        if ruling.is_accepted() && self.trust != Trust::Unproven && !is_blank {
            return Ok(false);
        }
        // An answer equal to the output reverses a rejection, and junk reverses an acceptance.
        let answer =
            if ruling.is_accepted() || is_blank { JUNK_NUMBERS[0].as_bytes() } else { output };
        Ok(self.referee.check(input, output, answer)?.verdict != ruling.verdict)
    }
}

/// The answer with `number` in place of each token, so that a checker can still parse it.
fn in_the_shape_of(answer: &[u8], number: &str) -> String {
    let answer = String::from_utf8_lossy(answer);
    let lines = answer.trim().split('\n');
    lines
        .map(|line| vec![number; line.split_whitespace().count().max(1)].join(" ") + "\n")
        .collect()
}
