//! Backtracking: guess a letter, cross off what follows, and go on from there. After a conflict,
//! try the next guess, and when there is none, go back to the choice before.
//!
//! This is depth-first search with its stack in a `Vec`, so that it can pause between steps. A step
//! is one guess. The stack stays small, but the number of guesses is exponential at worst, and
//! depends above all on which question is asked at each node.
//!
//! The nodes form a tree. To tell how far it has come, backtracking takes the answers to a question
//! to have equal *shares* of the tree. If the first question has four answers, and the first of
//! them leads to a question with two, then each of those two stands for an eighth.

use self::branching::Branching;
use self::choice::{Answer, Choice};
use super::budget::{Engine, Step};
use super::node::{Conflict, Node};
use super::rules::Rules;
use super::task::Task;
use super::work::Work;
use std::rc::Rc;

pub(crate) struct Backtracker {
    pub rules: Rc<Rules>,
    pub work: Work,
    /// The node to start from. It is `None` after the first step.
    start: Option<Node>,
    /// The choices that still have an answer to try, from the first made to the latest.
    path: Vec<Choice>,
    branching: Branching,
}

/// What is left of a choice that was given up.
pub(crate) struct Remainder {
    /// It has the keys that the choice had yet to reach, and must be forward-checked before use.
    pub node: Node,
    /// The share of the tree that is under `node`.
    pub share: f64,
    /// What the guesses under the choice have cost so far.
    pub spent: Work,
}

impl Engine for Backtracker {
    #[inline(always)]
    fn step(&mut self) -> Step {
        let choice = match self.path.last_mut() {
            Some(choice) => choice,
            None => {
                return self.start.take().map_or(Step::Exhausted, |root| self.enter(&root, 1.0));
            }
        };
        // The copy comes first, because taking a guess crosses it off the choice's own node.
        let (mut child, share) = (choice.node, choice.share_per_answer);
        let answer = choice.take_answer();
        if choice.is_finished() {
            self.path.pop();
        }
        let checked = match answer {
            Answer::Guess(guess) => self.rules.assume(&mut child, guess, &mut self.work),
            Answer::Nobody => self.rules.forward_check(&mut child, &mut self.work),
        };
        match checked {
            Ok(()) => self.enter(&child, share),
            Err(Conflict) => Step::Searching,
        }
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl Backtracker {
    pub fn new(task: &Task) -> Backtracker {
        Backtracker {
            rules: task.rules.clone(),
            work: Work::NONE,
            start: Some(task.root),
            path: Vec::new(),
            branching: Branching::new(&task.rules),
        }
    }

    /// Goes down to a node that has passed forward checking, and has `share` of the tree under it.
    /// It is a key, or a new choice, or a dead end if too few plain letters are left.
    #[inline(always)]
    pub fn enter(&mut self, node: &Node, share: f64) -> Step {
        if node.open.is_empty() {
            return Step::Found(node.key());
        }
        if let Some(question) = self.branching.ask(node) {
            self.path.push(Choice::new(node, question, self.work, share));
        }
        Step::Searching
    }

    /// The node of the latest choice, if that choice has cost more than `limit`.
    #[inline(always)]
    pub fn latest_if_over(&self, limit: Work) -> Option<&Node> {
        let choice = self.path.last()?;
        (self.work - choice.work_before > limit).then_some(&choice.node)
    }

    /// Gives up the latest choice, if it has cost more than `limit`. The caller must search the
    /// rest.
    #[inline(always)]
    pub fn abandon_if_over(&mut self, limit: Work) -> Option<Remainder> {
        self.latest_if_over(limit)?;
        let choice = self.path.pop()?;
        let spent = self.work - choice.work_before;
        Some(Remainder { node: choice.node, share: choice.share_left(), spent })
    }

    /// The share of the tree that has not been searched.
    pub fn share_left(&self) -> f64 {
        if self.start.is_some() { 1.0 } else { self.path.iter().map(Choice::share_left).sum() }
    }
}

mod choice;

mod branching;
mod counts;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, keys_by, keys_of, puzzle, small_puzzles, task};

    #[test]
    fn it_finds_every_key_once() {
        let mut total = 0;
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            assert_eq!(keys_by(&puzzle, Backtracker::new), expected);
            total += expected.len();
        }
        assert!(total > 3_000, "only {total} keys were compared");
    }

    #[test]
    fn a_choice_is_abandoned_only_if_it_is_costly_and_unfinished() {
        let mut backtracker = Backtracker::new(&task(&puzzle("x", "a i o")));
        while !matches!(backtracker.step(), Step::Found(_)) {}
        let spent = backtracker.work();
        assert!(backtracker.abandon_if_over(spent).is_none());
        let rest = backtracker.abandon_if_over(Work::NONE).unwrap();
        assert_eq!((rest.spent, rest.share), (spent, 2.0 / 3.0));

        backtracker.enter(&rest.node, rest.share);
        assert!(backtracker.abandon_if_over(Work::NONE).is_none());
        for _ in 0..2 {
            assert!(matches!(backtracker.step(), Step::Found(_)));
        }
        assert!(backtracker.abandon_if_over(Work::NONE).is_none());
        assert!(keys_of(backtracker).is_empty());
    }

    #[test]
    fn the_answers_to_a_question_have_equal_shares() {
        let mut backtracker = Backtracker::new(&task(&puzzle("x yy", "a b c d ee ff")));
        let mut eighths_left = vec![backtracker.share_left() * 8.0];
        while eighths_left.len() < 9 {
            if let Step::Found(_) = backtracker.step() {
                eighths_left.push(backtracker.share_left() * 8.0);
            }
        }
        assert_eq!(eighths_left, [8.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
    }
}
