//! Looks for a smaller case that fails in the same way. A built-in generator's draft has parts
//! deleted, and the user's generator is asked for smaller sizes. Each try costs a whole round.

use super::rounds::{Round, Rounds, Source};
use crate::generate::draft::Draft;
use crate::generate::shrink;
use crate::judging::helper::Helper;
use crate::judging::rules::Case;
use crate::judging::run::{Outcome, Runner};
use crate::process::os;
use crate::report::console::{self, say};
use crate::stop::Stop;
use crate::text::counted;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Shrinking a TLE costs the whole time limit at each step, so it needs an end.
const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// How many seeds each smaller size gets.
const SEEDS_PER_SIZE: u64 = 30;

pub struct Failure {
    pub round: Round,
    pub case: Case,
    pub outcome: Outcome,
}

struct Shrinker<'a> {
    runner: &'a Runner,
    rounds: &'a Rounds<'a>,
    smallest: Failure,
    start: Instant,
}

/// The shortest case found that gets the same verdict.
pub fn smallest(
    runner: &Runner,
    rounds: &Rounds,
    failure: Failure,
    draft: Option<Draft>,
) -> Result<Failure, Stop> {
    let round = failure.round;
    let mut shrinker = Shrinker { runner, rounds, smallest: failure, start: Instant::now() };
    let ending = match (&rounds.source, draft) {
        (Source::BuiltIn { rules, .. }, Some(draft)) => {
            shrink::shrink(draft, |draft| shrinker.still_fails(round, rules.case(draft)))
        }
        (Source::BuiltIn { .. }, None) => Ok(()),
        (Source::Program(generator), _) => shrinker.try_smaller_sizes(generator),
    };
    match ending {
        Err(Stop::Interrupted) if !os::is_interrupted() => {
            say(&format!("Shrinking was stopped after {SHRINKING_TIME:?}."));
        }
        ending => ending?,
    }
    Ok(shrinker.smallest)
}

impl Shrinker<'_> {
    fn try_smaller_sizes(&mut self, generator: &Helper) -> Result<(), Stop> {
        let (first_seed, mut seen) = (self.smallest.round.seed, HashSet::new());
        for seed in (0..SEEDS_PER_SIZE).map(|it| first_seed.wrapping_add(it)) {
            for round in (1..self.smallest.round.size).map(|size| Round { seed, size }) {
                let input =
                    unless_failed(round.input(generator))?.filter(|it| seen.insert(it.clone()));
                let case = input.map(|input| Case { input, expected: Vec::new() });
                if self.still_fails(round, case)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps the case if it is no longer than the smallest, and gets the same verdict. A try that
    /// made no case still takes time, so it comes here too, as `None`.
    fn still_fails(&mut self, round: Round, case: Option<Case>) -> Result<bool, Stop> {
        // Running out of time interrupts the shrinking alone, and Ctrl-C the whole command.
        if os::is_interrupted() || self.start.elapsed() > SHRINKING_TIME {
            return Err(Stop::Interrupted);
        }
        let shortest = self.smallest.case.input.len();
        let Some(mut case) = case.filter(|it| it.input.len() <= shortest) else { return Ok(false) };
        if unless_failed(self.rounds.answer(self.runner, &mut case))?.is_none() {
            return Ok(false);
        }
        console::progress(&format!("shrinking: {}", counted(shortest, "byte")));
        let outcome = self.rounds.judge(self.runner, &case)?;
        let still_fails = outcome.ruling.verdict == self.smallest.outcome.ruling.verdict;
        if still_fails {
            self.smallest = Failure { round, case, outcome };
        }
        Ok(still_fails)
    }
}

/// A case on which a helper fails is passed over, since a failure is already in hand.
fn unless_failed<T>(made: Result<T, Stop>) -> Result<Option<T>, Stop> {
    if let Err(Stop::HelperFailed { .. }) = made { Ok(None) } else { made.map(Some) }
}
