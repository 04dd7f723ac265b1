//! What one pass over the candidates tells before any guess, in slots² steps a word.

use super::*;

/// How many dead ends a word is worth at the start, for each halving of the keys that fit it.
const BLAME_PER_BIT: f32 = 4.0;

pub(super) struct Survey {
    pub root: Node,
    /// For each cipher and plain letter, the options that settling on it leaves to every letter.
    /// So one vector AND keeps the letters different and checks each pair of slots of each word.
    pub implied: Vec<ByLetter<Options>>,
    /// How tightly its words hold each cipher letter. The search adds its dead ends.
    pub blame: ByLetter<f32>,
    /// For each cipher letter, how much the candidates favour each plain letter.
    pub odds: ByLetter<ByLetter<f32>>,
}

impl Survey {
    pub fn new(puzzle: &Puzzle) -> Survey {
        let mut taken = ByLetter::default();
        for plain in Letter::all() {
            taken[plain] = Options::all(LetterSet::ALL - LetterSet::of(plain));
        }
        let (implied, blame) = (vec![taken; ALPHABET], ByLetter::all(1.0));
        let odds = ByLetter::all(blame);
        let mut survey = Survey { root: Node::default(), implied, blame, odds };
        puzzle.groups.iter().for_each(|group| survey.add(group));
        survey
    }

    fn add(&mut self, group: &Group) {
        let slots = group.slots;
        let mut counts = vec![ByLetter::all(0.0); slots];
        // For each pair of slots, the letters in the second beside each letter in the first.
        let mut beside = vec![Options::default(); slots * slots];
        for candidate in group.candidates.chunks(slots) {
            for (slot, &plain) in candidate.iter().enumerate() {
                counts[slot][plain] += 1.0;
                let pairs = beside[slot * slots..].iter_mut().zip(candidate);
                pairs.for_each(|(sets, &other)| sets[plain].add(other));
            }
        }
        // About log2(26^slots / candidates).
        let bits = 4.7 * slots as f32 + (group.count() as u64).leading_zeros() as f32 - 63.5;
        let Node { options, open } = &mut self.root;
        for word in group.cipher_words.chunks(slots) {
            for (slot, &cipher) in word.iter().enumerate() {
                let known = if open.has(cipher) { options[cipher] } else { LetterSet::ALL };
                options[cipher] = known & counts[slot].letters_where(|count| count > 0.0);
                open.add(cipher);
                for plain in options[cipher].iter() {
                    let implied = &mut self.implied[cipher.index()][plain];
                    for (sets, &other) in beside[slot * slots..].iter().zip(word) {
                        implied[other] = implied[other] & sets[plain];
                    }
                    implied[cipher] = LetterSet::of(plain);
                }
                self.blame[cipher] += BLAME_PER_BIT * bits.max(0.0);
                // Rescaled, as a long product would overflow.
                let sum: f32 = self.odds[cipher].0.iter().sum();
                self.odds[cipher] = self.odds[cipher].zip(&counts[slot], |a, b| a / sum * b);
            }
        }
    }
}
