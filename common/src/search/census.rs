//! Estimates how much a word rules out, from the letters in the slots of its group's candidates.
//!
//! ```text
//! candidates          at  an  to  no  it
//! letters in slot 0   a i n t
//! letters in slot 1   n o t
//! ```
//!
//! Slot 0 has 4 letters. Slot 1 has 3, but the slots have letters in common, so slot 0 is taken to
//! use up one of them. That makes 4 × 2 *ways* to fill the slots. With 5 candidates, the word has a
//! *pass rate* of 5/8.
//!
//! Counting each slot's own letters, not 26, keeps that right for a dictionary with a small
//! alphabet, or with consonants in some slots and vowels in others. The ways are made of a slot's
//! *usual* letters only: one `sky` among hundreds like `cat` must not make k count as a vowel.
//!
//! These figures only steer the search, so a wrong one costs time but never a key. A census takes
//! one pass over the candidates for each slot.

use crate::{group::Group, letters::*};

/// A letter is usual in a slot unless it is this many times rarer there than the average letter.
/// More would let stray entries spoil the estimates, and less would ignore common letters.
const RARITY: usize = 4;

/// *Slot rate* n estimates the chance that a word still has a candidate after its next slot is
/// filled, given that it had one with n slots filled. Their product is the word's pass rate.
pub(super) fn slot_rates(group: &Group) -> Vec<f64> {
    let (mut earlier, mut ways): (Vec<LetterSet>, f64) = (Vec::new(), 1.0);
    for slot in 0..group.slots {
        let usual = usual_letters(group, slot);
        ways *= letters_left(usual, earlier.iter().filter(|other| other.meets(usual)).count());
        earlier.push(usual);
    }
    // Which slots are filled is ignored, as if each had the same number of letters. So if there are
    // 1,000 ways to fill all of three slots, there are taken to be 1,000^(2/3) = 100 to fill two.
    let candidates_per_way =
        |filled| group.candidate_count() as f64 / ways.powf(filled as f64 / group.slots as f64);
    let whole = candidates_per_way(group.slots).min(1.0);
    let passing = |filled: usize| match filled {
        // A slot's letters are by definition those that some candidate has there.
        0 | 1 => 1.0,
        // If 100 candidates are dealt at random to 100 ways, a way gets none with a chance of
        // 0.99^100, or about e^-1. In general it gets some with a chance of 1 -
        // e^-candidates_per_way. But part of a word cannot rule out more than all of it does.
        _ => whole.max(-(-candidates_per_way(filled)).exp_m1()),
    };
    (0..group.slots).map(|known| passing(known + 1) / passing(known)).collect()
}

fn usual_letters(group: &Group, slot: usize) -> LetterSet {
    let mut counts = ByLetter::all(0);
    group.candidates().for_each(|candidate| counts[candidate[slot]] += 1);
    let seen = counts.letters_where(|count| count > 0);
    let average = group.candidate_count() / seen.size();
    seen & counts.letters_where(|count| count * RARITY >= average)
}

/// How many of `letters` are left if each of so many competitors takes one. The result is at least
/// 1, as an input is expected to have a key.
pub(super) fn letters_left(letters: LetterSet, competitors: usize) -> f64 {
    letters.size().saturating_sub(competitors).max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{planted, puzzle};
    use std::collections::HashSet;

    fn rates(message: &str, dictionary: &str) -> Vec<f64> {
        slot_rates(&puzzle(message, dictionary).groups[0])
    }

    #[test]
    fn a_pass_rate_is_of_the_letters_that_the_slots_really_have() {
        assert_eq!(rates("xy", "at go if"), [1.0, 1.0 / 3.0]);
        assert_eq!(rates("xy", "at an to no it"), [1.0, 5.0 / 8.0]);
        // Three letters make six pairs, as no letter can be in both slots.
        assert_eq!(rates("xy", "ab bc ca"), [1.0, 0.5]);
    }

    #[test]
    fn no_pass_rate_is_over_one() {
        assert_eq!(rates("xyz", "cat"), [1.0; 3]);
    }

    #[test]
    fn one_stray_entry_hardly_changes_a_pass_rate() {
        let even = "bcdfghjklmnp".chars().map(|c| format!("{c}a {c}e {c}i ")).collect::<String>();
        assert_eq!(["", "bz"].map(|odd| rates("xy", &format!("{even}{odd}"))[1]), [1.0, 1.0]);
    }

    #[test]
    fn pass_rates_are_near_the_truth_in_a_random_dictionary() {
        let puzzle = planted(1, 26, &[(4, 1500, 1)]);
        let (group, mut ways, mut passed) = (&puzzle.groups[0], 1.0, 1.0);
        for (filled, pass_rate) in (1..).zip(slot_rates(group)) {
            let starts: HashSet<_> = group.candidates().map(|it| &it[..filled]).collect();
            ways *= (27 - filled) as f64;
            passed *= pass_rate;
            let truth = starts.len() as f64 / ways;
            assert!((passed / truth - 1.0).abs() < 0.1, "{passed} for {truth}");
        }
    }
}
