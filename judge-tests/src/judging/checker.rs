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

pub struct Checker {
    referee: Referee,
    is_proven: bool,
}

impl Checker {
    pub fn new(referee: Referee) -> Checker {
        Checker { referee, is_proven: false }
    }

    /// Offers junk for one case after another, until the checker refuses some. One case is not
    /// enough, as a sound checker may accept anything where there is nothing to print.
    pub fn prove(&mut self, cases: impl Iterator<Item = Case>) -> Result<(), Stop> {
        for case in cases {
            if self.refuses_junk(&case)? {
                self.is_proven = true;
                break;
            }
        }
        Ok(())
    }

    fn refuses_junk(&self, Case { input, expected }: &Case) -> Result<bool, Stop> {
        let check = |output: &[u8]| self.referee.check(input, output, expected);
        let mut said_of_numbers = Vec::new();
        for number in JUNK_NUMBERS {
            let ruling = check(in_the_shape_of(expected, number).as_bytes())?;
            // Some checkers refuse by crashing, as a failed `assert` does.
            if !ruling.is_accepted() {
                return Ok(true);
            }
            said_of_numbers = ruling.remarks;
        }
        let mut has_crashed = false;
        for text in JUNK_TEXTS {
            match check(text.as_bytes())?.verdict {
                Verdict::WrongAnswer => return Ok(true),
                verdict => has_crashed |= verdict == Verdict::Unjudged,
            }
        }
        // A checker that takes any number and crashes on text may be sound, if nearly any number is
        // right. One that prints its verdict gives itself away, by what it says of the real answer.
        Ok(has_crashed
            && (said_of_numbers.is_empty() || said_of_numbers == check(expected)?.remarks))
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
        if ruling.is_accepted() && !self.is_proven {
            ruling.verdict = Verdict::Unjudged;
            ruling.add_hint("the checker accepts junk too, so it cannot be trusted");
            ruling.add_hint(self.referee.convention.summary());
        }
        Ok(ruling)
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
        if ruling.is_accepted() && self.is_proven && !is_blank {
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
