//! Backtracking that turns a costly choice into a task of its own.
//!
//! Say that every word ends in `pq` or `rs`, and every entry in `ed` or `ly`. Nothing tells which
//! ending is which, so the root settles neither. The first guess settles both, but each guess below
//! it would still revise long words, where a reduced task has short ones.
//!
//! So when the guesses under a choice have cost several times what new rules do, the rest of that
//! choice is reduced and searched as a *subtask*, while the task around it waits. The choice before
//! it has cost more still and is reduced next, and so on up the path. Where the shorter words are
//! no quicker, this adds a fraction to the time.

use super::backtracking::{Backtracker, Remainder};
use super::budget::{Contender, Engine, Step};
use super::lookahead::Lookahead;
use super::task::Task;
use super::work::Work;
use std::mem;

/// The guesses under a choice may cost this many times what new rules do. Less would make rules for
/// choices that were nearly finished, and more would keep the long words for longer.
const PATIENCE: u64 = 4;
/// Rules that are dearer to make than this get no subtasks, since each subtask holds rules of its
/// own in memory. It takes a dictionary of some 250,000 letters to reach this price.
const DEAREST_RULES: Work = Work(500_000);

pub(crate) struct Subtasks {
    current: Subtask,
    /// The tasks around the current one, from the whole puzzle inwards.
    waiting: Vec<Subtask>,
}

impl Engine for Subtasks {
    #[inline(always)]
    fn step(&mut self) -> Step {
        if let Some(remainder) = self.current.abandon_if_worth_reducing() {
            self.begin(&remainder);
            return Step::Searching;
        }
        match self.current.lookahead.step() {
            Step::Exhausted => self.resume(),
            step => step,
        }
    }

    fn work(&self) -> Work {
        self.current.lookahead.work()
    }
}

impl Contender for Subtasks {
    fn work_left(&self) -> Work {
        let share_waiting: f64 = self.waiting.iter().map(Subtask::share_left).sum();
        self.work().still_to_do(1.0 - share_waiting - self.current.share_left())
    }
}

impl Subtasks {
    pub fn new(task: &Task) -> Subtasks {
        Subtasks { current: Subtask::new(task, 1.0, Work::NONE), waiting: Vec::new() }
    }

    /// Makes `remainder` the current task, unless reducing it shows that it holds no key.
    fn begin(&mut self, remainder: &Remainder) {
        let outer = &mut self.current.lookahead.backtracker;
        if let Ok(task) = Task::reduced(outer.rules.clone(), remainder.node, &mut outer.work) {
            let inner = Subtask::new(&task, self.current.share * remainder.share, outer.work);
            self.waiting.push(mem::replace(&mut self.current, inner));
        }
    }

    /// Goes back to the task around the one that has ended, if there is one.
    fn resume(&mut self) -> Step {
        match self.waiting.pop() {
            Some(mut outer) => {
                outer.lookahead.backtracker.work = self.work();
                self.current = outer;
                Step::Searching
            }
            None => Step::Exhausted,
        }
    }
}

/// One task that is being searched. The outermost is the whole puzzle.
struct Subtask {
    lookahead: Lookahead,
    /// A choice is reduced when it has cost more than this.
    wait: Work,
    /// The share of the whole search that this task stands for.
    share: f64,
}

impl Subtask {
    /// The count of work goes on from `work_so_far`.
    fn new(task: &Task, share: f64, work_so_far: Work) -> Subtask {
        let price = task.rules.price_of_making();
        // Without long words, a guess is as cheap as it can get.
        let is_reducible = !task.rules.words.is_empty() && price <= DEAREST_RULES;
        let wait = if is_reducible { price * PATIENCE } else { Work::ENDLESS };
        let mut lookahead = Lookahead::new(Backtracker::new(task));
        lookahead.backtracker.work = work_so_far;
        Subtask { lookahead, wait, share }
    }

    /// Gives up the latest choice if it is costly, and has settled letters that the rules still
    /// have. A choice that is due for probing is left to that, which may dispose of it at once.
    #[inline(always)]
    fn abandon_if_worth_reducing(&mut self) -> Option<Remainder> {
        let backtracker = &self.lookahead.backtracker;
        let node = backtracker.latest_if_over(self.wait)?;
        if node.open == backtracker.rules.widest.open || self.lookahead.is_due() {
            return None;
        }
        self.lookahead.backtracker.abandon_if_over(self.wait)
    }

    fn share_left(&self) -> f64 {
        self.share * self.lookahead.share_left()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{
        all_keys, keys_by, pairs_with_endings, planted, small_puzzles, task, work_to_finish,
    };

    /// Reduces as soon as a choice has cost more than the given work.
    struct Impatient(Subtasks, Work);

    impl Engine for Impatient {
        fn step(&mut self) -> Step {
            self.0.current.wait = self.1;
            self.0.step()
        }

        fn work(&self) -> Work {
            self.0.work()
        }
    }

    #[test]
    fn it_finds_every_key_once_however_soon_it_reduces() {
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            for wait in [0, 50, 500] {
                let impatient = |task: &Task| Impatient(Subtasks::new(task), Work(wait));
                assert_eq!(keys_by(&puzzle, impatient), expected);
            }
        }
    }

    #[test]
    fn endings_that_only_a_guess_can_settle_cost_little() {
        let task = task(&pairs_with_endings(&["wx", "yz"]));
        assert_eq!(task.root.open.size(), 26);
        let unreduced = work_to_finish(Lookahead::new(Backtracker::new(&task)));
        assert!(work_to_finish(Subtasks::new(&task)) * 8 < unreduced);
    }

    #[test]
    fn it_adds_little_where_it_does_not_help() {
        let task = task(&planted(1, 26, &[(2, 620, 160), (3, 1500, 1)]));
        let unreduced = work_to_finish(Lookahead::new(Backtracker::new(&task)));
        assert!(work_to_finish(Subtasks::new(&task)) < unreduced * 2);
    }

    #[test]
    fn a_subtask_takes_over_the_share_of_its_choice() {
        let mut subtasks = Subtasks::new(&task(&pairs_with_endings(&["wx", "yz"])));
        let ratio_left = |it: &Subtasks| it.work_left().ratio_to(it.work());
        let mut before = 0.0;
        while subtasks.waiting.is_empty() {
            before = ratio_left(&subtasks);
            subtasks.step();
        }
        assert!((ratio_left(&subtasks) / before - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_choice_that_has_settled_nothing_is_not_reduced() {
        let mut subtask = Subtask::new(&task(&planted(1, 26, &[(3, 1500, 20)])), 1.0, Work::NONE);
        subtask.lookahead.step();
        subtask.lookahead.backtracker.work += Work(1);
        subtask.wait = Work::NONE;
        assert!(subtask.lookahead.backtracker.latest_if_over(subtask.wait).is_some());
        assert!(subtask.abandon_if_worth_reducing().is_none());
    }

    #[test]
    fn halfway_it_knows_roughly_what_is_left() {
        let task = task(&pairs_with_endings(&["wx", "yz"]));
        let half = work_to_finish(Subtasks::new(&task)) / 2;
        let mut subtasks = Subtasks::new(&task);
        while subtasks.work() < half || subtasks.waiting.is_empty() {
            subtasks.step();
        }
        let left = subtasks.work_left();
        assert!(half / 3 < left && left < half * 3, "{left:?} for {half:?}");
    }
}
