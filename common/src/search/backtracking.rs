//! Backtracking: guess a letter, cross off what follows, and go on from there. After a conflict,
//! try the next guess, and when there is none, go back to the choice before.
//!
//! This is depth-first search with its stack in a `Vec`, so that it can pause between steps. A step
//! is one guess. The stack stays small, but the number of guesses is exponential at worst, and
//! depends above all on which question is asked at each node.

use self::branching::Branching;
use self::choice::{Answer, Choice};
use super::budget::{Engine, Step};
use super::node::{Conflict, Node};
use super::rules::Rules;
use super::work::Work;
use crate::puzzle::Puzzle;

pub(crate) struct Backtracker<'a> {
    pub rules: &'a Rules<'a>,
    pub work: Work,
    /// The node to start from. It is `None` after the first step, or if it had a conflict.
    start: Option<Node>,
    /// The choices that still have an answer to try, from the first made to the latest.
    path: Vec<Choice>,
    branching: Branching,
}

impl Engine for Backtracker<'_> {
    #[inline(always)]
    fn step(&mut self) -> Step {
        let choice = match self.path.last_mut() {
            Some(choice) => choice,
            None => return self.start.take().map_or(Step::Exhausted, |node| self.enter(&node)),
        };
        // The copy comes first, because taking a guess crosses it off the choice's own node.
        let mut child = choice.node;
        let answer = choice.take_answer();
        if choice.is_finished() {
            self.path.pop();
        }
        let checked = match answer {
            Answer::Guess(guess) => self.rules.assume(&mut child, guess, &mut self.work),
            Answer::Nobody => self.rules.forward_check(&mut child, &mut self.work),
        };
        match checked {
            Ok(()) => self.enter(&child),
            Err(Conflict) => Step::Searching,
        }
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl<'a> Backtracker<'a> {
    pub fn new(puzzle: &Puzzle, rules: &'a Rules<'a>) -> Backtracker<'a> {
        // What follows without any guess is not counted as work, so it needs no budget.
        let mut root = rules.root;
        let start = rules.forward_check(&mut root, &mut Work::default()).ok().map(|()| root);
        let branching = Branching::new(puzzle);
        Backtracker { rules, work: Work::NONE, start, path: Vec::new(), branching }
    }

    /// Goes down to a node that has passed forward checking. It is a key, or a new choice, or a
    /// dead end if too few plain letters are left.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node) -> Step {
        if node.open.is_empty() {
            return Step::Found(node.key());
        }
        if let Some(question) = self.branching.ask(node) {
            self.path.push(Choice::new(node, question, self.work));
        }
        Step::Searching
    }

    /// Gives up the latest choice, if it has cost more than `limit`. Returns its cost, and a node
    /// with the keys that it had yet to reach. The caller must forward-check that node, and `enter`
    /// it unless there is a conflict.
    #[inline(always)]
    pub fn abandon_if_over(&mut self, limit: Work) -> Option<(Work, Node)> {
        let cost = self.work - self.path.last()?.work_before;
        if cost <= limit {
            return None;
        }
        self.path.pop().map(|choice| (cost, choice.node))
    }
}

mod choice;

mod branching;
mod counts;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, keys_of, puzzle, small_puzzles};

    #[test]
    fn it_finds_every_key_once() {
        let mut total = 0;
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            assert_eq!(keys_of(Backtracker::new(&puzzle, &Rules::new(&puzzle))), expected);
            total += expected.len();
        }
        assert!(total > 3_000, "only {total} keys were compared");
    }

    #[test]
    fn a_choice_is_abandoned_only_if_it_is_costly_and_unfinished() {
        let puzzle = puzzle("x", "a i o");
        let rules = Rules::new(&puzzle);
        let mut backtracker = Backtracker::new(&puzzle, &rules);
        while !matches!(backtracker.step(), Step::Found(_)) {}
        let spent = backtracker.work();
        assert!(backtracker.abandon_if_over(spent).is_none());
        let (cost, rest) = backtracker.abandon_if_over(Work::NONE).unwrap();
        assert_eq!(cost, spent);

        backtracker.enter(&rest);
        assert!(backtracker.abandon_if_over(Work::NONE).is_none());
        for _ in 0..2 {
            assert!(matches!(backtracker.step(), Step::Found(_)));
        }
        assert!(backtracker.abandon_if_over(Work::NONE).is_none());
        assert!(keys_of(backtracker).is_empty());
    }
}
