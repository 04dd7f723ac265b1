//! Picks the order in which the join takes the cipher letters, and estimates the join's cost.
//!
//! Each letter multiplies the number of partial keys by the plain letters that are left, and each
//! of its words then passes only a share of them. So a good order completes words early. To keep
//! the sums small, take the short words `wx`, `xy`, `wy` and `yz`, each of which passes one in ten:
//!
//! ```text
//! letter  completes  partial keys            letter  completes   partial keys
//! w                  26                      w                   26
//! x       wx         26 × 25 / 10 = 65       z                   26 × 25 = 650
//! y       xy wy      65 × 24 / 100 = 15.6    x       wx          650 × 24 / 10 = 1560
//! z       yz         15.6 × 23 / 10 ≈ 36     y       xy wy yz    1560 × 23 / 1000 ≈ 36
//!                    143 in all                                  2272 in all
//! ```
//!
//! There are too many orders to try, so this is a beam search: it makes orders one letter longer at
//! a time, and keeps only the most promising. The number that it keeps is the beam's *width*, and
//! each unit of width costs about 26² / 2 estimates.

use super::model::Model;
use crate::letters::{ALPHABET, Letter, LetterSet};
use crate::search::task::Task;
use crate::search::work::Work;
use std::collections::HashSet;

/// The first beam has this width. A narrower one is quicker, but often finds a far dearer order.
const NARROWEST: usize = 4;
/// Each beam is this many times as wide as the last. Smaller steps would stop nearer to the best
/// width, and spend more on the beams before it.
const WIDENING: usize = 4;
/// A wider beam is tried only if the join is estimated at this many times that beam's price. Less
/// finds better orders, but for joins too short to repay the search.
const PAYBACK: u64 = 8;
/// A wider beam than this seldom finds a better order.
const WIDEST: usize = 256;
/// An unfinished order is judged by its cost so far, plus this many more levels as large as its
/// last. Fewer would favour an order that was cheap so far but leaves a crowd of partial keys to
/// extend, and more would favour one that leaves few, whatever it spent on the way.
const LEVELS_TO_COME: f64 = 3.0;

pub struct Plan {
    /// Each open letter of the task, once.
    pub order: Vec<Letter>,
    /// The estimated work of making every partial key. Look-ups add to that.
    pub cost: Work,
}

/// Makes a quick plan, and plans again with a wider beam for as long as that is likely to pay.
pub(crate) struct Planner {
    pub task: Task,
    model: Model,
    /// The cheapest plan that a finished beam has given.
    best: Option<Plan>,
    /// The unfinished orders, from the most promising down. All have the same length.
    beam: Vec<Prefix>,
    width: usize,
    /// The work of this beam so far.
    spent: Work,
}

impl Planner {
    pub fn new(task: &Task) -> Planner {
        let (task, model, beam) = (task.clone(), Model::new(task), vec![Prefix::default()]);
        Planner { task, model, best: None, beam, width: NARROWEST, spent: Work::NONE }
    }

    pub fn best_cost(&self) -> Option<Work> {
        self.best.as_ref().map(|plan| plan.cost)
    }

    /// Makes the beam's orders one letter longer. Once they are complete, it either starts again
    /// with a wider beam, or ends the planning and gives the best plan.
    pub fn step(&mut self, work: &mut Work) -> Option<Plan> {
        if self.beam[0].placed != self.task.root.open {
            let price = self.lengthen();
            self.spent += price;
            *work += price;
            return None;
        }
        let latest = self.beam[0].to_plan();
        let best = self.best.take().filter(|best| best.cost <= latest.cost).unwrap_or(latest);
        let price_of_wider = self.spent * WIDENING as u64;
        if self.width >= WIDEST || price_of_wider * PAYBACK >= best.cost {
            return Some(best);
        }
        self.best = Some(best);
        self.beam = vec![Prefix::default()];
        self.width *= WIDENING;
        self.spent = Work::NONE;
        None
    }

    /// Follows each order with every letter that it lacks, and keeps the best. Returns the work
    /// done.
    fn lengthen(&mut self) -> Work {
        let (mut longer, mut price) = (Vec::new(), Work::NONE);
        for prefix in &self.beam {
            let unplaced = self.task.root.open - prefix.placed;
            price += self.model.price(unplaced);
            longer.extend(unplaced.iter().map(|cipher| prefix.followed_by(cipher, &self.model)));
        }
        longer.sort_by(|one, other| one.outlook().total_cmp(&other.outlook()));
        // Orders of the same letters have much the same future, so only the best is kept.
        let mut seen = HashSet::new();
        let distinct = longer.into_iter().filter(|prefix| seen.insert(prefix.placed));
        self.beam = distinct.take(self.width).collect();
        price
    }

    #[cfg(test)]
    pub fn finish(&mut self) -> Plan {
        std::iter::repeat_with(|| self.step(&mut Work::default())).flatten().next().unwrap()
    }
}

/// The start of an order.
#[derive(Clone, Copy, Default)]
struct Prefix {
    /// The letters so far. The elements after them mean nothing.
    order: [Letter; ALPHABET],
    /// The same letters, as a set.
    placed: LetterSet,
    /// The estimated number of partial keys that have all these letters.
    partial_keys: f64,
    /// The same, summed over every level so far.
    cost: f64,
}

impl Prefix {
    fn followed_by(&self, cipher: Letter, model: &Model) -> Prefix {
        let mut longer = *self;
        longer.order[self.placed.size() as usize] = cipher;
        longer.placed.add(cipher);
        // At least one partial key always gets through: the one that the true key starts with.
        longer.partial_keys = self.partial_keys.max(1.0) * model.growth(cipher, self.placed);
        longer.cost += longer.partial_keys;
        longer
    }

    fn to_plan(self) -> Plan {
        let length = self.placed.size() as usize;
        Plan { order: self.order[..length].to_vec(), cost: Work(self.cost as u64) }
    }

    /// Lower is more promising.
    fn outlook(&self) -> f64 {
        self.cost + LEVELS_TO_COME * self.partial_keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{planted, small_puzzles, task};

    /// The partial keys still to be made in the best order, by trying every order.
    fn least_cost(planner: &Planner, placed: LetterSet, partial_keys: f64) -> f64 {
        let cost = |cipher| {
            let made = partial_keys.max(1.0) * planner.model.growth(cipher, placed);
            made + least_cost(planner, placed | LetterSet::of(cipher), made)
        };
        (planner.task.root.open - placed).iter().map(cost).reduce(f64::min).unwrap_or(0.0)
    }

    #[test]
    fn a_wide_beam_comes_near_the_best_order() {
        for seed in 0..20 {
            let task = task(&planted(seed, 7, &[(2, 37, 3), (3, 135, 2)]));
            let mut planner = Planner { width: 64, ..Planner::new(&task) };
            let best = least_cost(&planner, LetterSet::NONE, 1.0);
            let planned = planner.finish().cost.0 as f64;
            assert!((planned / best - 1.0).abs() < 0.1, "{planned} for {best}");
        }
    }

    #[test]
    fn an_order_has_each_open_letter_once() {
        for task in small_puzzles().filter_map(|puzzle| Task::new(&puzzle).ok()) {
            let (order, open) = (Planner::new(&task).finish().order, task.root.open);
            assert_eq!((LetterSet::of_all(&order), order.len() as u32), (open, open.size()));
        }
    }

    #[test]
    fn only_a_dear_plan_is_improved_and_not_for_ever() {
        let planner = |words| Planner::new(&task(&planted(1, 26, &[(3, 1500, words)])));
        let mut cheap = planner(300);
        cheap.finish();
        assert_eq!(cheap.width, NARROWEST);

        let mut dear = planner(20);
        while dear.best.is_none() {
            dear.step(&mut Work::default());
        }
        let first = dear.best_cost().unwrap();
        assert!(dear.finish().cost < first && dear.width == WIDEST);
    }

    #[test]
    fn a_later_plan_that_is_worse_is_not_taken() {
        let mut planner = Planner::new(&task(&planted(1, 26, &[(3, 1500, 20)])));
        planner.best = Some(Plan { order: Vec::new(), cost: Work(1) });
        assert_eq!(planner.finish().cost, Work(1));
    }
}
