//! Picks the order in which the join takes the cipher letters, and estimates the join's cost.
//!
//! Each letter multiplies the number of partial keys by the plain letters that are left, and each
//! of its words then passes only some of them. So a good order completes words early. To keep the
//! sums small, take the short words `wx`, `xy`, `wy` and `yz`, each of which passes one in ten:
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
//! That treats the words as independent, which is close to true in a random dictionary and can be
//! far out in one with structure.
//!
//! There are too many orders to try, so this is a beam search: it makes orders one letter longer at
//! a time, and keeps only the most promising. The number that it keeps is the beam's *width*, and
//! each unit of width costs about 26² / 2 estimates.

use super::{census::letters_left, node::Domains, task::Task, work::Work};
use crate::letters::*;
use std::collections::HashSet;

/// An unfinished order is judged by its cost so far, plus this many more levels as large as its
/// last. Fewer would favour an order that was cheap so far but leaves a crowd of partial keys to
/// extend, and more would favour one that leaves few, whatever it spent on the way.
const LEVELS_TO_COME: f64 = 3.0;
/// The price of an estimate and of ranking the order that it is for, before the letter's words.
const ESTIMATE: Work = 20.0;
/// What each of those words adds to that price.
const WORD: Work = 0.5;

/// An order, or the start of one.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// The letters so far. The elements after them mean nothing.
    pub order: [Letter; ALPHABET],
    /// The same letters, as a set.
    pub placed: LetterSet,
    /// The estimated number of partial keys that have all these letters.
    partial_keys: f64,
    /// The same, summed over every level so far, until the join corrects it. Each is a unit of work.
    pub cost: Work,
}

impl Plan {
    /// The best order of the task's letters that a beam of `width` finds.
    pub fn by_beam(task: &Task, domains: &Domains, width: usize) -> Plan {
        let mut words: ByLetter<Vec<(LetterSet, &[f64])>> = ByLetter::default();
        for word in task.words() {
            for &cipher in &word.slots {
                words[cipher].push((word.letters, &word.index.slot_rates));
            }
        }
        let mut beam = vec![Plan::default()];
        for _ in task.root.open.iter() {
            let mut longer = Vec::new();
            for plan in &beam {
                for cipher in (task.root.open - plan.placed).iter() {
                    longer.push(plan.followed_by(cipher, &words[cipher], domains));
                }
            }
            longer.sort_by(|one, other| one.outlook().total_cmp(&other.outlook()));
            // Orders of the same letters have much the same future, so only the best is kept.
            let mut seen = HashSet::new();
            beam = longer.into_iter().filter(|plan| seen.insert(plan.placed)).take(width).collect();
        }
        beam[0]
    }

    /// The work of `by_beam`. On average, half of the letters are tried at each level.
    pub fn price(task: &Task, width: usize) -> Work {
        let letters = task.root.open.size() as f64;
        let slots: usize = task.words().map(|word| word.slots.len()).sum();
        width as f64 * letters / 2.0 * (ESTIMATE * letters + WORD * slots as Work)
    }

    /// `words` has the letters and the slot rates of each word that has `cipher`.
    fn followed_by(
        &self,
        cipher: Letter,
        words: &[(LetterSet, &[f64])],
        domains: &Domains,
    ) -> Plan {
        // Only the placed letters whose domains meet this one can take its options.
        let competitors = domains.letters_where(|other| other.meets(domains[cipher])) & self.placed;
        let passing: f64 =
            words.iter().map(|&(letters, rates)| rates[(letters & self.placed).size()]).product();
        let growth = letters_left(domains[cipher], competitors.size()) * passing;
        let mut longer = *self;
        longer.order[self.placed.size()] = cipher;
        longer.placed.add(cipher);
        // An input is expected to have a key, so at least one partial key gets through.
        longer.partial_keys = self.partial_keys.max(1.0) * growth;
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
    use crate::search::testing::{letter, planted, puzzle, set, small_puzzles, task};

    fn followed_by(plan: &Plan, cipher: Letter, task: &Task) -> Plan {
        let words = task.words().filter(|word| word.letters.has(cipher));
        let words: Vec<_> = words.map(|word| (word.letters, &word.index.slot_rates[..])).collect();
        plan.followed_by(cipher, &words, &task.root.domains)
    }

    /// The cost of the best order that starts with `plan`, by trying every order.
    fn least_cost(plan: &Plan, task: &Task) -> Work {
        let cost = |cipher| least_cost(&followed_by(plan, cipher, task), task);
        (task.root.open - plan.placed).iter().map(cost).reduce(f64::min).unwrap_or(plan.cost)
    }

    #[test]
    fn only_letters_of_one_class_compete_and_a_complete_word_passes_some() {
        // There are two consonants and four vowels, and half of their pairs are words.
        let task = task(&puzzle("pu pv qw", "ba be di do"));
        let added_cost = |placed| {
            let plan =
                Plan { placed: set(placed), partial_keys: 10.0, cost: 5.0, ..Plan::default() };
            followed_by(&plan, letter('u'), &task).cost - plan.cost
        };
        let expected = [40.0, 40.0, 30.0, 20.0, 20.0, 15.0];
        assert_eq!(["", "q", "v", "vw", "p", "pv"].map(added_cost), expected);
    }

    #[test]
    fn a_wide_beam_comes_near_the_best_order() {
        for seed in 0..10 {
            let task = task(&planted(seed, 7, &[(2, 37, 3), (3, 135, 2)]));
            let best = least_cost(&Plan::default(), &task);
            let planned = Plan::by_beam(&task, &task.root.domains, 64).cost;
            assert!((planned / best - 1.0).abs() < 0.1, "{planned} for {best}");
        }
    }

    #[test]
    fn an_order_has_each_open_letter_once() {
        for task in small_puzzles().filter_map(|puzzle| Task::whole(&puzzle.groups).ok()) {
            let (plan, open) = (Plan::by_beam(&task, &task.root.domains, 2), task.root.open);
            assert_eq!([LetterSet::of_all(&plan.order[..open.size()]), plan.placed], [open; 2]);
        }
    }

    #[test]
    fn a_beams_price_counts_its_estimates_and_their_words() {
        let task = task(&puzzle("pu pv qw", "ba be di do"));
        assert_eq!(Plan::price(&task, 4), 10.0 * (ESTIMATE * 5.0 + WORD * 6.0));
    }
}
