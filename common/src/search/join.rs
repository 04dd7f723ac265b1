//! The join: the second engine, which fills in the cipher letters in a fixed order.
//!
//! The name is from databases, where a join finds the rows that agree across several tables. Here
//! each word's candidates are a table. A *partial key* gives plain letters to the first few cipher
//! letters of the order, and may or may not be the start of a key. At each *level*, the words that
//! link the next cipher letter to those say what it can be, and every such option makes a longer
//! partial key:
//!
//! ```text
//! wx: at go if    xyy: off see too    xyz: aft oat ton    the order is x, y, z, w
//!
//! level   partial key    the words allow      options
//! x       (empty)                             o t
//! y       x=o            xyy: f    xyz: a     none, so it is dropped
//! y       x=t            xyy: o    xyz: o     o
//! z       x=t y=o        xyz: n               n
//! w       x=t y=o z=n    wx: a                a
//! ```
//!
//! The join tries many more options than backtracking would, as it never looks past the next
//! letter. But with the order fixed, a level asks the same questions of every partial key. So their
//! answers are tabled in advance, and the levels work like an assembly line, each on a batch of
//! partial keys at a time. An option then costs about one unit of work, where a guess costs from 16
//! units to several thousand.

use self::level::{Level, PartialKey};
use self::lookup::choose_lookups;
use super::budget::{Engine, Step};
use super::node::Node;
use super::rules::Rules;
use super::work::Work;
use crate::letters::{Letter, LetterSet};
use crate::puzzle::Puzzle;
use std::mem;

pub(super) use self::plan::Planner;

pub(crate) struct Join<'a> {
    rules: &'a Rules<'a>,
    /// There is one level for each letter of the order.
    levels: Vec<Level>,
    /// The partial keys on their way from one level to the next. The field only saves allocating.
    batch: Vec<PartialKey>,
    /// The partial keys that have come through the last level, and wait to be checked.
    complete: Vec<PartialKey>,
    work: Work,
}

impl Engine for Join<'_> {
    fn step(&mut self) -> Step {
        if let Some(key) = self.complete.pop() {
            return self.check(&key);
        }
        if self.levels.iter().all(Level::is_idle) {
            return Step::Exhausted;
        }
        for depth in 0..self.levels.len() {
            self.advance(depth);
        }
        Step::Searching
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl<'a> Join<'a> {
    /// The join tries only the options in `root`. `order` has each letter of the message once, and
    /// is not empty.
    pub fn new(puzzle: &Puzzle, rules: &'a Rules<'a>, root: &Node, order: &[Letter]) -> Join<'a> {
        let mut lookups = choose_lookups(puzzle, order);
        let level = |&cipher: &Letter| {
            Level::new(cipher, root.domains[cipher], mem::take(&mut lookups[cipher]))
        };
        let mut levels: Vec<Level> = order.iter().map(level).collect();
        let mut work = Work::NONE;
        levels[0].admit(&mut vec![PartialKey::default()], &mut work);
        Join { rules, levels, batch: Vec::new(), complete: Vec::new(), work }
    }

    /// Moves a batch from one level to the next, unless the next has a full batch waiting already.
    /// Holding back bounds the memory, and lets a key through long before the first level is done.
    fn advance(&mut self, depth: usize) {
        let (level, later) = self.levels[depth..].split_at_mut(1);
        match later.first_mut() {
            Some(next) if next.is_full() => {}
            Some(next) => {
                level[0].extend_batch(&mut self.batch, &mut self.work);
                next.admit(&mut self.batch, &mut self.work);
            }
            None => level[0].extend_batch(&mut self.complete, &mut self.work),
        }
    }

    /// Tests whether a partial key that has every letter is a key. The look-ups never lose a key,
    /// but they are approximate, so they can let through what is not one.
    fn check(&mut self, key: &PartialKey) -> Step {
        self.work += self.rules.typical_guess();
        let mut node = self.rules.root;
        node.domains = node.domains.zip(&key.plain, |domain, plain| domain & LetterSet::of(plain));
        match self.rules.forward_check(&mut node, &mut self.work) {
            Ok(()) => Step::Found(node.key()),
            Err(_) => Step::Searching,
        }
    }
}

mod level;
mod lookup;
mod plan;

mod model;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::backtracking::Backtracker;
    use crate::search::testing::{all_keys, finishes, keys_of, planted, small_puzzles};

    #[test]
    fn it_finds_every_key_once_in_either_order() {
        for puzzle in small_puzzles() {
            let (rules, expected) = (Rules::new(&puzzle), all_keys(&puzzle));
            let mut order: Vec<Letter> = rules.root.open.iter().collect();
            for _ in 0..2 {
                assert_eq!(keys_of(Join::new(&puzzle, &rules, &rules.root, &order)), expected);
                order.reverse();
            }
        }
    }

    #[test]
    fn over_many_batches_and_all_26_letters_it_agrees_with_backtracking() {
        for kinds in [
            &[(3, 900, 45)][..],
            &[(2, 300, 30), (4, 900, 12)],
            &[(2, 9, 1), (26, 1, 1)],
            &[(3, 2000, 1)],
            &[(7, 1500, 3)],
        ] {
            let puzzle = planted(1, 26, kinds);
            let rules = Rules::new(&puzzle);
            let order = Planner::new(&puzzle, &rules.root).plan.order;
            let expected = keys_of(Backtracker::new(&puzzle, &rules));
            assert!(!expected.is_empty());
            assert_eq!(keys_of(Join::new(&puzzle, &rules, &rules.root, &order)), expected);
        }
    }

    #[test]
    fn it_costs_about_what_was_planned() {
        for (alphabet, kinds) in [
            (26, &[(3, 1500, 36)][..]),
            (26, &[(4, 1500, 14)]),
            (26, &[(2, 100, 12), (3, 1500, 20)]),
            (14, &[(3, 900, 45)]),
        ] {
            let puzzle = planted(2, alphabet, kinds);
            let rules = Rules::new(&puzzle);
            let plan = Planner::new(&puzzle, &rules.root).plan;
            let finishes = |limit| {
                finishes(Join::new(&puzzle, &rules, &rules.root, &plan.order), usize::MAX, limit)
            };
            assert!(finishes(plan.cost * 4) && !finishes(plan.cost / 4), "{kinds:?}");
        }
    }

    #[test]
    fn nothing_is_sent_on_to_a_full_level() {
        let puzzle = planted(1, 26, &[(3, 1500, 8)]);
        let rules = Rules::new(&puzzle);
        let order: Vec<Letter> = rules.root.open.iter().collect();
        let mut join = Join::new(&puzzle, &rules, &rules.root, &order);
        while !join.levels[2].is_full() {
            join.advance(0);
            join.advance(1);
        }
        let work_when_full = join.work;
        join.advance(1);
        assert!(!join.levels[1].is_idle());
        assert_eq!(join.work, work_when_full);
    }

    #[test]
    fn a_key_comes_through_long_before_the_end() {
        let puzzle = planted(1, 26, &[(3, 1500, 8)]);
        let rules = Rules::new(&puzzle);
        let plan = Planner::new(&puzzle, &rules.root).plan;
        assert!(finishes(
            Join::new(&puzzle, &rules, &rules.root, &plan.order),
            1,
            plan.cost / 1000
        ));
    }
}
