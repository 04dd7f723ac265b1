//! How often each plain letter stands in each slot of a group's candidates, and what follows from
//! that about the odds that some letters fit a word.
//!
//! ```text
//! candidates          at  go  if
//! letters in slot 0   a g i
//! letters in slot 1   t o f
//! ```
//!
//! Here there are 3 × 3 ways to fill the slots, and 3 of them are candidates, so the word lets a
//! *share* of 1/3 through. Counting each slot's own letters, not 26, keeps that right for a
//! dictionary with a small alphabet, or with consonants in some slots and vowels in others.
//!
//! These figures only steer the search, so a wrong one costs time but never a key. A census takes
//! one pass over the candidates.

use crate::letters::{ByLetter, LetterSet};
use crate::puzzle::Group;

pub(crate) struct Census {
    /// For each slot, the number of candidates that have each plain letter there.
    pub counts: Vec<ByLetter<u32>>,
    candidates: f64,
    /// The number of ways to fill all the slots with different letters, each one seen in its slot.
    ways: f64,
}

impl Census {
    pub fn new(group: &Group) -> Census {
        let mut counts = vec![ByLetter::all(0); group.slots];
        for candidate in group.candidates() {
            for (counts, &plain) in counts.iter_mut().zip(candidate) {
                counts[plain] += 1;
            }
        }
        let seen: Vec<LetterSet> =
            counts.iter().map(|counts| counts.letters_where(|count| count > 0)).collect();
        let ways_for_slot = |slot: usize| {
            let taken = seen[..slot].iter().map(|&earlier| chance_within(earlier, seen[slot]));
            letters_left(seen[slot], taken.sum())
        };
        let ways = (0..group.slots).map(ways_for_slot).product();
        Census { counts, candidates: group.count() as f64, ways }
    }

    /// Estimates the share of the ways to fill `filled` slots that some candidate agrees with.
    /// Which slots they are is ignored, as if each had the same number of letters.
    pub fn share(&self, filled: usize) -> f64 {
        let slots = self.counts.len();
        let ways = self.ways.powf(filled as f64 / slots as f64);
        let candidates_per_way = self.candidates / ways;
        if filled <= 1 {
            // A slot's letters are by definition those that some candidate has there.
            1.0
        } else if filled == slots {
            candidates_per_way.min(1.0)
        } else {
            // Candidates can agree in some of their slots. Dealt out to the ways at random, they
            // miss any one way with a chance of e^(-candidates_per_way). This is 1 minus that.
            -(-candidates_per_way).exp_m1()
        }
    }

    /// Entry `known` estimates the chance that one more letter fits a word, if `known` already do.
    pub fn pass_rates(&self) -> Vec<f64> {
        (0..self.counts.len()).map(|known| self.share(known + 1) / self.share(known)).collect()
    }
}

/// The chance that a letter drawn from `source` is one of `target`.
pub(crate) fn chance_within(source: LetterSet, target: LetterSet) -> f64 {
    f64::from((source & target).size()) / f64::from(source.size().max(1))
}

/// How many of `letters` are left once an average of `taken` are gone. The result is at least 1,
/// as an input is expected to have a key.
pub(crate) fn letters_left(letters: LetterSet, taken: f64) -> f64 {
    (f64::from(letters.size()) - taken).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, planted, puzzle};
    use std::collections::HashSet;

    #[test]
    fn a_share_is_of_the_letters_that_the_slots_really_have() {
        let census = |dictionary| Census::new(&puzzle("xy", dictionary).groups[0]);
        assert_eq!(census("at go if").pass_rates(), [1.0, 1.0 / 3.0]);
        // Three letters make six pairs, as no letter can be in both slots.
        assert_eq!(census("ab bc ca").share(2), 0.5);
        assert_eq!(census("at an to").counts[0][letter('a')], 2);
    }

    #[test]
    fn shares_are_near_the_truth_in_a_random_dictionary() {
        let puzzle = planted(1, 26, &[(4, 1500, 1)]);
        let (group, mut ways) = (&puzzle.groups[0], 1.0);
        let (census, mut passed) = (Census::new(group), 1.0);
        for filled in 1..=4 {
            let starts: HashSet<_> = group.candidates().map(|it| &it[..filled]).collect();
            ways *= (27 - filled) as f64;
            passed *= census.pass_rates()[filled - 1];
            let truth = starts.len() as f64 / ways;
            assert!((passed / truth - 1.0).abs() < 0.1, "{passed} for {truth}");
        }
    }
}
