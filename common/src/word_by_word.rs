//! The simple solver: take the word with the fewest candidates that fit, try each, and recurse.
//!
//! A word's *candidates* are the dictionary entries whose letters repeat as its own do. One *fits*
//! if it agrees with the letters guessed so far, and gives no plain letter to a second cipher
//! letter. Here is the search for every key to the message `wx xyy xyz`. Each line has a guess,
//! indented under the guess before it, and the candidates that still fit each word not yet read:
//!
//! ```text
//!                    wx          xyy            xyz
//! at the start       at go if    off see too    aft oat ton
//! wx = at                        too            ton
//!     xyy = too                                 ton
//!         xyz = ton                                            no word is left: a key
//! wx = go                        off            oat
//!     xyy = off                                 (none)         a dead end
//! wx = if                        (none)                        a dead end
//! ```
//!
//! A guess makes a filtered copy of every word's candidates, and fixes at least one letter, so the
//! recursion is at most 26 deep. The number of guesses is exponential at worst, but small for
//! ordinary text, where a long word has few candidates and fixes many letters.

use crate::letters::{ByLetter, Key, Letter, LetterSet};
use crate::{error::Error, puzzle::Puzzle};
use std::rc::Rc;

/// The first key found under which every word of the message is in the dictionary.
pub fn find_key(puzzle: &Puzzle) -> Result<Key, Error> {
    find_keys(puzzle, 1, u64::MAX).and_then(|mut keys| keys.pop()).ok_or_else(|| puzzle.no_key())
}

/// Up to `wanted` keys, or `None` if finding them takes more than `guesses` tries of a candidate.
pub fn find_keys(puzzle: &Puzzle, wanted: usize, guesses: u64) -> Option<Vec<Key>> {
    let mut words = Vec::new();
    for group in &puzzle.groups {
        // A group is the words whose letters repeat alike, so they share one list of candidates.
        let candidates: Rc<[&[Letter]]> = group.candidates().collect();
        words.extend(group.words().map(|letters| Word { letters, candidates: candidates.clone() }));
    }
    let mut search = Search { keys: Vec::new(), wanted, guesses_left: guesses };
    search.explore(PartialKey::default(), &words)?;
    Some(search.keys)
}

/// A cipher word and the candidates that fit it, each letter once: `xyy` is `xy`, `too` is `to`.
struct Word<'a> {
    letters: &'a [Letter],
    candidates: Rc<[&'a [Letter]]>,
}

struct Search {
    keys: Vec<Key>,
    wanted: usize,
    guesses_left: u64,
}

impl Search {
    /// Collects the keys that extend `key`, or gives `None` if the guesses run out. `words` are the
    /// words that `key` cannot yet read in full.
    fn explore(&mut self, key: PartialKey, words: &[Word]) -> Option<()> {
        if let Some(word) = words.iter().min_by_key(|word| word.candidates.len()) {
            for candidate in word.candidates.iter() {
                if self.keys.len() == self.wanted {
                    break;
                }
                self.guesses_left = self.guesses_left.checked_sub(1)?;
                let longer = key.with(word.letters, candidate);
                if let Some(unread) = narrowed(words, &longer) {
                    self.explore(longer, &unread)?;
                }
            }
        } else if self.keys.len() < self.wanted {
            self.keys.push(Key(key.plain));
        }
        Some(())
    }
}

/// The words that `key` cannot yet read in full, each with just the candidates that fit `key`. It
/// is `None` at a dead end, where some word has no candidate left.
fn narrowed<'a>(words: &[Word<'a>], key: &PartialKey) -> Option<Vec<Word<'a>>> {
    let mut unread = Vec::new();
    for &Word { letters, ref candidates } in words {
        let fitting = candidates.iter().copied().filter(|candidate| key.fits(letters, candidate));
        let candidates: Rc<[&[Letter]]> = fitting.collect();
        if candidates.is_empty() {
            return None;
        }
        if letters.iter().any(|&cipher| key.plain[cipher].is_none()) {
            unread.push(Word { letters, candidates });
        }
    }
    Some(unread)
}

/// The plain letter of each cipher letter that has been guessed, and the same letters as a set.
#[derive(Clone, Copy, Default)]
struct PartialKey {
    plain: ByLetter<Option<Letter>>,
    taken: LetterSet,
}

impl PartialKey {
    fn fits(&self, letters: &[Letter], candidate: &[Letter]) -> bool {
        letters.iter().zip(candidate).all(|(&cipher, &plain)| match self.plain[cipher] {
            Some(guessed) => guessed == plain,
            None => !self.taken.has(plain),
        })
    }

    /// A copy of this key, in which `letters` read as `candidate`.
    fn with(mut self, letters: &[Letter], candidate: &[Letter]) -> PartialKey {
        for (&cipher, &plain) in letters.iter().zip(candidate) {
            self.plain[cipher] = Some(plain);
            self.taken.add(plain);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{all_keys, planted, puzzle, small_puzzles, spelt};

    #[test]
    fn it_finds_every_key_once() {
        for puzzle in small_puzzles() {
            let expected = all_keys(&puzzle);
            assert_eq!(spelt(&find_keys(&puzzle, usize::MAX, u64::MAX).unwrap()), expected);
            let first = find_key(&puzzle).ok().map(|key| spelt(&[key]).remove(0));
            assert!(first.map_or(expected.is_empty(), |key| expected.contains(&key)));
        }
    }

    #[test]
    fn the_example_takes_six_guesses_and_its_key_three() {
        let puzzle = puzzle("wx xyy xyz", "at go if off see too aft oat ton");
        let keys = |wanted, guesses| find_keys(&puzzle, wanted, guesses).map(|keys| spelt(&keys));
        assert_eq!([keys(2, 5), keys(1, 2)], [None, None]);
        assert_eq!([keys(2, 6).unwrap(), keys(1, 3).unwrap()], [["ATON"]; 2]);
    }

    #[test]
    fn it_stops_at_the_keys_wanted() {
        let count =
            |message, wanted| find_keys(&puzzle(message, "a i o"), wanted, 9).unwrap().len();
        assert_eq!([0, 1, 3, 9].map(|wanted| count("x y", wanted)), [0, 1, 3, 6]);
        assert_eq!([0, 2].map(|wanted| count(".", wanted)), [0, 1]);
    }

    #[test]
    fn the_word_with_the_fewest_candidates_goes_first() {
        let keys = find_keys(&puzzle("x y xyy", "a b c d e f dee"), 2, 1);
        assert_eq!(spelt(&keys.unwrap()), ["DE"]);
    }

    #[test]
    fn a_word_that_can_be_read_takes_no_guess() {
        // Each of the 20 candidates is tried for one word, and the right one reads all the others.
        assert_eq!(find_keys(&planted(1, 26, &[(26, 20, 20)]), 2, 20).unwrap().len(), 1);
    }

    #[test]
    fn a_failure_is_named_as_the_search_names_it() {
        let puzzle = puzzle("xy yx é", "at to 2");
        let [simple, quick] = [find_key, crate::search::find_key].map(|it| it(&puzzle).err());
        assert_eq!(simple.unwrap().0, quick.unwrap().0);
    }
}
