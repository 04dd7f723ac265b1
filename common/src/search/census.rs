//! Estimates how much a word rules out, from the letters in the slots of its group's candidates.
//!
//! ```text
//! candidates          at  an  to  no  it
//! letters in slot 0   a i n t
//! letters in slot 1   n o t
//! ```
//!
//! Slot 0 has 4 letters. Slot 1 has 3, but the slots have letters in common, so slot 0 is taken to
//! use up one of them. That makes 4 × 2 *ways* to fill the slots. With 5 candidates, the word lets
//! a *share* of 5/8 of the ways through.
//!
//! Counting each slot's own letters, not 26, keeps that right for a dictionary with a small
//! alphabet, or with consonants in some slots and vowels in others. The ways are made of a slot's
//! *usual* letters only: one `sky` among hundreds like `cat` must not make k count as a vowel.
//!
//! These figures only steer the search, so a wrong one costs time but never a key. A census takes
//! one pass over the candidates.

use crate::group::Group;
use crate::letters::{ByLetter, LetterSet};

/// A letter is usual in a slot unless it is this many times rarer there than the average letter.
/// More would let stray entries spoil the estimates, and less would ignore common letters.
const RARITY: usize = 4;

pub(crate) struct Census {
    slots: usize,
    candidates: f64,
    /// The number of ways to fill all the slots with different letters, each usual in its slot.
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
        let usual: Vec<LetterSet> = counts.iter().map(|it| usual_letters(it, group)).collect();
        let ways_for_slot = |slot: usize| {
            let competitors = usual[..slot].iter().filter(|earlier| earlier.meets(usual[slot]));
            letters_left(usual[slot], competitors.count() as u32)
        };
        let ways = (0..group.slots).map(ways_for_slot).product();
        Census { slots: group.slots, candidates: group.count() as f64, ways }
    }

    /// Estimates the share of the ways to fill `filled` slots that some candidate agrees with.
    ///
    /// Which slots they are is ignored, as if each had the same number of letters. So if there are
    /// 1,000 ways to fill all of three slots, there are taken to be 1,000^(2/3) = 100 to fill two.
    pub fn share(&self, filled: usize) -> f64 {
        let ways = self.ways.powf(filled as f64 / self.slots as f64);
        let candidates_per_way = self.candidates / ways;
        if filled <= 1 {
            // A slot's letters are by definition those that some candidate has there.
            1.0
        } else if filled == self.slots {
            candidates_per_way.min(1.0)
        } else {
            // Several candidates can have the same letters in these slots. If 100 are dealt at
            // random to 100 ways, a way gets none with a chance of 0.99^100, which is about e^-1.
            // So in general it gets some with a chance of 1 - e^(-candidates_per_way).
            let chance = -(-candidates_per_way).exp_m1();
            // Part of a word cannot rule out more than all of it does.
            chance.max(self.share(self.slots))
        }
    }

    /// Element n estimates the chance that a word still has a candidate after its next slot is
    /// filled, given that it had one with n slots filled.
    pub fn pass_rates(&self) -> Vec<f64> {
        (0..self.slots).map(|known| self.share(known + 1) / self.share(known)).collect()
    }
}

fn usual_letters(counts: &ByLetter<u32>, group: &Group) -> LetterSet {
    let seen = counts.letters_where(|count| count > 0);
    let average = group.count() / seen.size().max(1) as usize;
    seen & counts.letters_where(|count| count as usize * RARITY >= average)
}

/// How many of `letters` are left if each of so many competitors takes one. The result is at least
/// 1, as an input is expected to have a key.
pub(super) fn letters_left(letters: LetterSet, competitors: u32) -> f64 {
    f64::from(letters.size().saturating_sub(competitors).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{planted, puzzle};
    use std::collections::HashSet;

    #[test]
    fn a_share_is_of_the_letters_that_the_slots_really_have() {
        let census = |dictionary| Census::new(&puzzle("xy", dictionary).groups[0]);
        assert_eq!(census("at go if").pass_rates(), [1.0, 1.0 / 3.0]);
        assert_eq!(census("at an to no it").share(2), 5.0 / 8.0);
        // Three letters make six pairs, as no letter can be in both slots.
        assert_eq!(census("ab bc ca").share(2), 0.5);
    }

    #[test]
    fn no_pass_rate_is_over_one() {
        assert_eq!(Census::new(&puzzle("xyz", "cat").groups[0]).pass_rates(), [1.0; 3]);
    }

    #[test]
    fn one_stray_entry_hardly_changes_a_share() {
        let even = "bcdfghjklmnp".chars().map(|c| format!("{c}a {c}e {c}i ")).collect::<String>();
        let share = |odd| Census::new(&puzzle("xy", &format!("{even}{odd}")).groups[0]).share(2);
        assert_eq!([share(""), share("bz")], [1.0, 1.0]);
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
