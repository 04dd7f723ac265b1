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
use crate::puzzle::Puzzle;
use crate::search::node::Node;
use crate::search::work::Work;
use std::collections::HashSet;

/// The price of a beam search for each unit of width, as measured on a message of some 30 words.
const PRICE_PER_WIDTH: Work = Work(10_000);
/// The first beam has this width. A narrower one is quicker, but often finds a far dearer order.
const NARROWEST: usize = 4;
/// Each beam is this many times as wide as the last. Smaller steps would stop nearer to the best
/// width, and spend more on the beams before it.
const WIDENING: usize = 4;
/// A wider beam is tried only if the join is estimated at this many times that beam's price. Less
/// finds better orders, but for joins too short to repay the search.
const PAYBACK: u64 = 8;
/// A wider beam than this seldom finds a better order, and only delays backtracking.
const WIDEST: usize = 256;
/// An unfinished order is judged by its cost so far, plus this many more levels as large as its
/// last. Fewer would favour an order that was cheap so far but leaves a crowd of partial keys to
/// extend, and more would favour one that leaves few, whatever it spent on the way.
const LEVELS_TO_COME: f64 = 3.0;

pub struct Plan {
    pub order: Vec<Letter>,
    /// The estimated work of making every partial key. Look-ups add to that.
    pub cost: Work,
}

/// Makes a quick plan, and plans again with a wider beam for as long as that is likely to pay.
pub(crate) struct Planner {
    /// The latest plan.
    pub plan: Plan,
    /// The width of the beam that found it.
    width: usize,
    model: Model,
}

impl Planner {
    pub fn new(puzzle: &Puzzle, root: &Node) -> Planner {
        let model = Model::new(puzzle, root);
        Planner { plan: beam_search(&model, NARROWEST), width: NARROWEST, model }
    }

    /// The work that `improve` would take, or `None` if it is not worth that.
    pub fn cost_of_improving(&self) -> Option<Work> {
        let width = self.width * WIDENING;
        let cost = PRICE_PER_WIDTH * width as u64;
        (width <= WIDEST && cost * PAYBACK <= self.plan.cost).then_some(cost)
    }

    pub fn improve(&mut self) {
        self.width *= WIDENING;
        self.plan = beam_search(&self.model, self.width);
    }
}

fn beam_search(model: &Model, width: usize) -> Plan {
    let length = model.root.open.size() as usize;
    let mut beam = vec![Prefix::default()];
    for _ in 0..length {
        let mut longer = Vec::new();
        for prefix in &beam {
            let unplaced = model.root.open - prefix.placed;
            longer.extend(unplaced.iter().map(|cipher| prefix.followed_by(cipher, model)));
        }
        longer.sort_by(|one, other| one.outlook().total_cmp(&other.outlook()));
        // Orders of the same letters have much the same future, so only the best is kept.
        let mut seen = HashSet::new();
        beam = longer.into_iter().filter(|prefix| seen.insert(prefix.placed)).take(width).collect();
    }
    let best = beam[0];
    Plan { order: best.order[..length].to_vec(), cost: Work(best.cost as u64) }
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

    /// Lower is more promising.
    fn outlook(&self) -> f64 {
        self.cost + LEVELS_TO_COME * self.partial_keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::rules::Rules;
    use crate::search::testing::{planted, small_puzzles};

    /// The partial keys still to be made in the best order, by trying every order.
    fn least_cost(model: &Model, placed: LetterSet, partial_keys: f64) -> f64 {
        let cost = |cipher| {
            let made = partial_keys.max(1.0) * model.growth(cipher, placed);
            made + least_cost(model, placed | LetterSet::of(cipher), made)
        };
        (model.root.open - placed).iter().map(cost).reduce(f64::min).unwrap_or(0.0)
    }

    #[test]
    fn a_wide_beam_comes_near_the_best_order() {
        for seed in 0..20 {
            let puzzle = planted(seed, 7, &[(2, 25, 3), (3, 100, 2)]);
            let model = Model::new(&puzzle, &Rules::new(&puzzle).root);
            let best = least_cost(&model, LetterSet::NONE, 1.0);
            let planned = beam_search(&model, 64).cost.0 as f64;
            assert!((planned / best - 1.0).abs() < 0.1, "{planned} for {best}");
        }
    }

    #[test]
    fn an_order_has_each_letter_once() {
        for puzzle in small_puzzles() {
            let root = Rules::new(&puzzle).root;
            let order = Planner::new(&puzzle, &root).plan.order;
            assert_eq!(
                (LetterSet::of_all(&order), order.len() as u32),
                (root.open, root.open.size())
            );
        }
    }

    #[test]
    fn only_a_dear_plan_is_improved_and_not_for_ever() {
        let planner = |words| {
            let puzzle = planted(1, 26, &[(3, 1500, words)]);
            Planner::new(&puzzle, &Rules::new(&puzzle).root)
        };
        assert!(planner(300).cost_of_improving().is_none());
        let mut dear = planner(20);
        let first = dear.plan.cost;
        while dear.cost_of_improving().is_some() {
            dear.improve();
        }
        assert!(dear.width == WIDEST && dear.plan.cost < first);
    }
}
