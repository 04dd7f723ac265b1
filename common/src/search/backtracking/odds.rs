//! Picks the plain letter to try first for a cipher letter.
//!
//! This is frequency analysis, slot by slot. If a cipher letter starts many of the message's words,
//! it probably stands for a letter that starts many of their candidates. The longer the message,
//! the more often the first try is right. Scoring takes 26 additions for each slot of each word.

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::Puzzle;
use crate::search::census::Census;

/// A score for each cipher letter and plain letter. It sums, over the slots that the cipher letter
/// stands in, the fraction of the candidates that have the plain letter there.
pub(crate) struct Odds(ByLetter<ByLetter<f32>>);

impl Odds {
    pub fn new(puzzle: &Puzzle) -> Odds {
        let mut scores = ByLetter::all(ByLetter::all(0.0));
        for group in &puzzle.groups {
            let (census, candidates) = (Census::new(group), group.count() as f32);
            for word in group.words() {
                for (&cipher, counts) in word.iter().zip(&census.counts) {
                    scores[cipher] = scores[cipher]
                        .zip(counts, |score, count| score + count as f32 / candidates);
                }
            }
        }
        Odds(scores)
    }

    #[inline(always)]
    pub fn likeliest(&self, cipher: Letter, options: LetterSet) -> Option<Letter> {
        self.0[cipher].highest_among(options)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, puzzle, set};

    #[test]
    fn a_small_group_counts_for_as_much_as_a_large_one() {
        let odds = Odds::new(&puzzle("xy xzz", "pa pb pc qa qb ra rb qee"));
        assert_eq!(odds.likeliest(letter('x'), set("pqr")), Some(letter('q')));
        assert_eq!(odds.likeliest(letter('x'), set("pr")), Some(letter('p')));
    }
}
