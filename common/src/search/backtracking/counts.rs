//! A small count for each of the 26 letters. Adding to any set of them, and finding the lowest,
//! each take a few instructions for each of five binary digits, however many letters are involved.
//!
//! The counts are written in binary, and each binary digit is stored as the set of letters that
//! have a 1 there. This is known as bit slicing. After adding one to {p, q, r}, {p, q} and {p}:
//!
//! ```text
//!            p  q  r
//! digit 0    1  0  1    = {p, r}
//! digit 1    1  1  0    = {p, q}
//! count      3  2  1
//! ```

use crate::letters::{Letter, LetterSet};

/// Five binary digits count to 31, and no count passes 26.
const DIGITS: usize = 5;

/// The digits, from the lowest up.
#[derive(Default)]
pub(crate) struct Counts([LetterSet; DIGITS]);

impl Counts {
    /// Adds as on paper: a digit that gets a carry flips, and passes the carry on if it was 1.
    #[inline(always)]
    pub fn add_one_to(&mut self, letters: LetterSet) {
        let mut carry = letters;
        for digit in &mut self.0 {
            let next_carry = *digit & carry;
            *digit = *digit ^ carry;
            carry = next_carry;
        }
    }

    /// The first of `letters` that has the lowest count, and that count.
    ///
    /// From the highest digit down, the letters that have a 1 drop out, unless all of them have.
    /// In the example, digit 1 leaves only r, which stays although it has a 1 in digit 0.
    #[inline(always)]
    pub fn lowest_among(&self, letters: LetterSet) -> Option<(Letter, u32)> {
        let (mut lowest, mut count) = (letters, 0);
        for &digit in self.0.iter().rev() {
            let with_zero = lowest - digit;
            let all_have_one = with_zero.is_empty();
            lowest = if all_have_one { lowest } else { with_zero };
            count = 2 * count + u32::from(all_have_one);
        }
        Some((lowest.first()?, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, set};

    #[test]
    fn the_lowest_count_agrees_with_counting_each_letter() {
        let mut random = Random(1);
        for _ in 0..1000 {
            let (sets, size) = (random.below(27), 1 + random.below(26));
            let sets: Vec<LetterSet> = (0..sets).map(|_| set(&random.word(26, size))).collect();
            let mut counts = Counts::default();
            sets.iter().for_each(|&set| counts.add_one_to(set));
            let size = random.below(27);
            let letters = set(&random.word(26, size));
            let count = |letter| sets.iter().filter(|set| set.has(letter)).count() as u32;
            let expected = letters.iter().map(|it| (it, count(it))).min_by_key(|&(_, count)| count);
            assert_eq!(counts.lowest_among(letters), expected);
        }
    }
}
