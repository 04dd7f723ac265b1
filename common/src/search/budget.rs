//! Runs an engine for a turn, and keeps account of the keys found and the work allowed.
//!
//! An engine moves in short steps and remembers where it is, so a turn can end after any step and
//! nothing is done twice. The accounting costs a few comparisons a step.

use super::work::Work;
use crate::letters::{ByLetter, Key, Letter};
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// A search that, given enough steps, finds every key once.
pub trait Engine {
    fn step(&mut self) -> Step;

    /// The work of all its steps so far.
    fn work(&self) -> Work;
}

/// An engine that can compete with another for turns.
pub trait Contender: Engine {
    /// An estimate of the work between here and the end of its search.
    fn work_left(&self) -> Work;
}

/// What one step of an engine came to.
pub enum Step {
    Searching,
    Found(Key),
    /// The engine has found every key that there is.
    Exhausted,
}

/// Why the whole search is over.
#[derive(Debug, PartialEq)]
pub enum End {
    /// The search has all the keys that were wanted, or all that there are.
    Finished,
    OutOfWork,
}

pub struct Budget {
    pub keys: Vec<Key>,
    /// The same keys, to notice when one engine finds what the other already has.
    seen: HashSet<ByLetter<Option<Letter>>>,
    wanted: usize,
    /// What all the turns still to come may spend between them.
    allowance: Work,
    /// If this is set, the engine that finds the first key gets this much more work, however much
    /// was left, and then the search ends.
    second_look: Option<Work>,
}

impl Budget {
    pub fn new(wanted: usize, allowance: Work, second_look: Option<Work>) -> Budget {
        Budget { keys: Vec::new(), seen: HashSet::new(), wanted, allowance, second_look }
    }

    /// Steps `engine` until it has done `length` more work. `Continue` means that only the turn is
    /// over, and `Break` that the search is.
    pub fn take_turn(&mut self, engine: &mut impl Engine, length: Work) -> ControlFlow<End> {
        let turn_end = engine.work() + length;
        let search_end = engine.work() + self.allowance;
        while engine.work() < turn_end {
            match engine.step() {
                Step::Exhausted => return Break(End::Finished),
                // A key does not count if the step that found it went past the limit.
                _ if engine.work() > search_end => return Break(End::OutOfWork),
                Step::Searching => {}
                Step::Found(key) => {
                    self.record(key)?;
                    if let Some(look) = self.second_look.take() {
                        // The second look is one last turn, which ends when its work runs out.
                        self.allowance = look;
                        return self.take_turn(engine, Work::ENDLESS);
                    }
                }
            }
        }
        self.allowance = search_end - engine.work();
        Continue(())
    }

    fn record(&mut self, key: Key) -> ControlFlow<End> {
        if self.seen.insert(key.0) {
            self.keys.push(key);
        }
        if self.keys.len() < self.wanted { Continue(()) } else { Break(End::Finished) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, spelt};

    /// Each character of the script is a step of one unit: a dot finds nothing, and a letter a key.
    struct Scripted(&'static str, usize);

    impl Engine for Scripted {
        fn step(&mut self) -> Step {
            self.1 += 1;
            match self.0.chars().nth(self.1 - 1) {
                None => Step::Exhausted,
                Some('.') => Step::Searching,
                Some(c) => {
                    let mut key = Key(ByLetter::default());
                    key.0[letter('a')] = Some(letter(c));
                    Step::Found(key)
                }
            }
        }

        fn work(&self) -> Work {
            Work(self.1 as u64)
        }
    }

    #[test]
    fn a_turn_goes_on_from_the_last_and_a_key_counts_once() {
        let (mut one, mut other) = (Scripted("a.b", 0), Scripted("a....", 0));
        let mut budget = Budget::new(2, Work::ENDLESS, None);
        assert_eq!(budget.take_turn(&mut one, Work(2)), Continue(()));
        assert_eq!(budget.take_turn(&mut other, Work(2)), Continue(()));
        assert_eq!(budget.take_turn(&mut one, Work(1)), Break(End::Finished));
        assert_eq!(spelt(&budget.keys), ["A", "B"]);
    }

    #[test]
    fn the_turns_share_one_limit() {
        for (limit, end) in [(5, End::Finished), (4, End::OutOfWork)] {
            let mut budget = Budget::new(2, Work(limit), None);
            assert_eq!(budget.take_turn(&mut Scripted(".....", 0), Work(3)), Continue(()));
            assert_eq!(budget.take_turn(&mut Scripted("..", 0), Work::ENDLESS), Break(end));
        }
    }

    #[test]
    fn the_second_look_outlasts_the_turn_and_ends_the_search() {
        for (script, end, keys) in [("a..b", End::Finished, 2), ("a...b", End::OutOfWork, 1)] {
            let mut budget = Budget::new(2, Work::ENDLESS, Some(Work(3)));
            assert_eq!(budget.take_turn(&mut Scripted(script, 0), Work(1)), Break(end));
            assert_eq!(budget.keys.len(), keys);
        }
    }
}
