//! Sifting: crossing off the root's options that meet a conflict as soon as they are guessed.
//!
//! One `sky` among entries like `cat` makes k an option for every middle letter. But a letter in
//! the middle of two words cannot be k, as both would have to be `sky`. Backtracking loses one
//! guess to such an option. The join would carry it a long way, so its root is sifted first.
//!
//! This is probing without arc consistency, and in one pass: it makes up to 26² guesses.

use crate::search::node::{Conflict, Guess};
use crate::search::task::Task;
use crate::search::work::Work;

pub(crate) struct Sieve {
    /// The task, whose root is sifted in place.
    task: Task,
    untried: Vec<Guess>,
}

impl Sieve {
    pub fn new(task: &Task) -> Sieve {
        Sieve { task: task.clone(), untried: task.root.guesses().collect() }
    }

    /// Tries one option. When none is left, gives the sifted task.
    pub fn step(&mut self, work: &mut Work) -> Result<Option<Task>, Conflict> {
        let Task { rules, root } = &mut self.task;
        let guess = match self.untried.pop() {
            Some(guess) => guess,
            None => return Task::reduced(rules.clone(), *root, work).map(Some),
        };
        let mut trial = *root;
        if root.is_in_doubt(guess) && rules.assume(&mut trial, guess, work).is_err() {
            root.domains[guess.cipher].remove(guess.plain);
            // Settling a forced letter now spares every later trial from settling it again.
            rules.forward_check(root, work)?;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node, puzzle, set, task};

    fn sifted(task: &Task) -> Result<Task, Conflict> {
        let mut sieve = Sieve::new(task);
        loop {
            if let Some(task) = sieve.step(&mut Work::default())? {
                return Ok(task);
            }
        }
    }

    #[test]
    fn it_drops_an_option_that_two_words_cannot_both_use() {
        // Only "st" ends in a consonant, and the two words cannot both be "st".
        let task = task(&puzzle("ac bc", "pe qe re pi qi st"));
        assert_eq!(task.root.domains[letter('c')], set("eit"));
        assert_eq!(sifted(&task).unwrap().root.domains, node(&["pqr", "pqr", "ei"]).domains);
    }

    #[test]
    fn a_letter_that_it_settles_is_taken_out() {
        let task = task(&puzzle("ac bc", "pe qe re st"));
        assert_eq!(sifted(&task).unwrap().rules.widest.open, set("ab"));
    }
}
