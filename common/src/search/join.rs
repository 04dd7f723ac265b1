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
use self::lookup::{Blueprint, Table, choose_lookups};
use self::plan::Plan;
use super::budget::{Contender, Engine, Step};
use super::task::Task;
use super::work::Work;
use crate::letters::{Letter, LetterSet};
use std::mem;

pub(super) use self::plan::Planner;
pub(super) use self::sifting::Sieve;

pub(crate) struct Join {
    task: Task,
    /// There is one level for each letter of the order.
    levels: Vec<Level>,
    blueprints: Vec<Blueprint>,
    /// The first steps build these, one for each blueprint.
    tables: Vec<Table>,
    /// The partial keys on their way from one level to the next. The field only saves allocating.
    batch: Vec<PartialKey>,
    /// The partial keys that have come through the last level, and wait to be checked.
    complete: Vec<PartialKey>,
    planned_cost: Work,
    /// The work of the preparation and the tables, which does not grow with the options tried.
    fixed_work: Work,
    work: Work,
}

impl Engine for Join {
    fn step(&mut self) -> Step {
        if let Some(blueprint) = self.blueprints.get(self.tables.len()) {
            self.tables.push(blueprint.build(&mut self.fixed_work));
            return Step::Searching;
        }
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
        self.fixed_work + self.work
    }
}

impl Contender for Join {
    /// The plan's estimate serves until the join has tried options. After that, the options tried
    /// are taken as a fair sample. If the first level has tried 5 of its 20, then the second will
    /// see four times as many in all as it has so far, and so on down.
    fn work_left(&self) -> Work {
        let (mut tried, mut expected, mut scale) = (0.0, 0.0, 1.0);
        for level in &self.levels {
            let seen = (level.tried + level.untried()) as f64;
            tried += level.tried as f64;
            expected += seen * scale;
            scale *= seen / level.tried.max(1) as f64;
        }
        if tried > 0.0 { self.work.still_to_do(tried / expected) } else { self.planned_cost }
    }
}

impl Join {
    /// `fixed_work` is what the preparation cost.
    pub fn new(task: &Task, plan: &Plan, mut fixed_work: Work) -> Join {
        let (mut lookups, blueprints) = choose_lookups(&task.rules, &plan.order, &mut fixed_work);
        let level = |&cipher: &Letter| {
            Level::new(cipher, task.root.domains[cipher], mem::take(&mut lookups[cipher]))
        };
        let mut levels: Vec<Level> = plan.order.iter().map(level).collect();
        // If no letter is open, the empty partial key is complete already.
        let mut complete = vec![PartialKey::default()];
        if let Some(first) = levels.first_mut() {
            // With no letter known, the first level has nothing to look up.
            first.admit(&mut complete, &[], &mut fixed_work);
        }
        Join {
            task: task.clone(),
            levels,
            blueprints,
            tables: Vec::new(),
            batch: Vec::new(),
            complete,
            planned_cost: plan.cost,
            fixed_work,
            work: Work::NONE,
        }
    }

    /// Moves a batch from one level to the next, unless the next has a full batch waiting already.
    /// Holding back bounds the memory, and lets a key through long before the first level is done.
    fn advance(&mut self, depth: usize) {
        let (level, later) = self.levels[depth..].split_at_mut(1);
        match later.first_mut() {
            Some(next) if next.is_full() => {}
            Some(next) => {
                level[0].extend_batch(&mut self.batch, &mut self.work);
                next.admit(&mut self.batch, &self.tables, &mut self.work);
            }
            None => level[0].extend_batch(&mut self.complete, &mut self.work),
        }
    }

    /// Tests whether a partial key that has every letter is a key. The look-ups never lose a key,
    /// but they are approximate, so they can let through what is not one.
    fn check(&mut self, key: &PartialKey) -> Step {
        self.work += self.task.rules.typical_guess();
        let mut node = self.task.root;
        for cipher in node.open.iter() {
            node.domains[cipher] = LetterSet::of(key.plain[cipher]);
        }
        match self.task.rules.forward_check(&mut node, &mut self.work) {
            Ok(()) => Step::Found(node.key()),
            Err(_) => Step::Searching,
        }
    }
}

mod level;
mod lookup;
mod plan;

mod model;
mod sifting;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::backtracking::Backtracker;
    use crate::search::testing::{
        all_keys, finishes, keys_by, keys_of, planted, small_puzzles, task, work_to_finish,
    };

    fn planned(task: &Task) -> Join {
        Join::new(task, &Planner::new(task).finish(), Work::NONE)
    }

    fn in_order(task: &Task, is_reversed: bool) -> Join {
        let mut order: Vec<Letter> = task.root.open.iter().collect();
        if is_reversed {
            order.reverse();
        }
        Join::new(task, &Plan { order, cost: Work::NONE }, Work::NONE)
    }

    #[test]
    fn it_finds_every_key_once_in_either_order() {
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            for is_reversed in [false, true] {
                assert_eq!(keys_by(&puzzle, |task| in_order(task, is_reversed)), expected);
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
            let task = task(&planted(1, 26, kinds));
            let expected = keys_of(Backtracker::new(&task));
            assert!(!expected.is_empty());
            assert_eq!(keys_of(planned(&task)), expected);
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
            let mut join = planned(&task(&planted(2, alphabet, kinds)));
            let estimate = join.work_left();
            while !matches!(join.step(), Step::Exhausted) {}
            assert!(estimate / 4 < join.work && join.work < estimate * 4, "{kinds:?}");
        }
    }

    #[test]
    fn once_it_runs_it_estimates_what_is_left_without_the_plan() {
        let task = task(&planted(2, 26, &[(3, 1500, 36)]));
        let plan = Plan { cost: Work::ENDLESS, ..Planner::new(&task).finish() };
        let preparation = Work(50_000_000);
        let mut join = Join::new(&task, &plan, preparation);
        while join.work() < preparation + Work(100_000) {
            join.step();
        }
        let (estimate, so_far) = (join.work_left(), join.work());
        let truth = work_to_finish(join) - so_far;
        assert!(truth / 2 < estimate && estimate < truth * 2, "{estimate:?} for {truth:?}");
    }

    #[test]
    fn nothing_is_sent_on_to_a_full_level() {
        let mut join = in_order(&task(&planted(1, 26, &[(3, 1500, 8)])), false);
        while join.tables.len() < join.blueprints.len() {
            join.step();
        }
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
        let join = planned(&task(&planted(1, 26, &[(3, 1500, 8)])));
        let limit = join.planned_cost / 1000;
        assert!(finishes(join, 1, limit));
    }
}
