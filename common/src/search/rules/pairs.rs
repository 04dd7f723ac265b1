//! Every rule about two cipher letters, in one table.
//!
//! There are two such rules. The letters must differ, and each word that has both must have a
//! candidate with both their plain letters in the right slots. The table has a row for every guess,
//! which gives the options that the guess allows each letter:
//!
//! ```text
//! xy: at an to        x    y     any other letter
//! guess x = a         a    n t   all but a
//! guess x = t         t    o     all but t
//! ```
//!
//! Applying a row is one AND for each letter, which the processor does several at a time. Building
//! the table takes slots² steps for each candidate, and 26 × slots² for each word.

use crate::group::Group;
use crate::letters::{ALPHABET, ByLetter, Letter, LetterSet};
use crate::search::node::{Domains, Guess, Node};
use std::rc::Rc;

/// The rows, by the guess's cipher letter and then by its plain letter.
pub(crate) struct PairTable(Vec<ByLetter<Domains>>);

impl PairTable {
    /// Makes the rows for the options in `node`. The same pass over the candidates crosses off each
    /// option for which one of its letter's slots has no candidate.
    pub fn new(groups: &[Rc<Group>], node: &mut Node) -> PairTable {
        let mut table = PairTable::all_different();
        for group in groups {
            let slots = Slot::all_of(group);
            for word in group.words() {
                for (slot, &cipher) in slots.iter().zip(word) {
                    node.domains[cipher] = node.domains[cipher] & slot.letters;
                    for plain in node.domains[cipher].iter() {
                        table.restrict(Guess { cipher, plain }, word, slot);
                    }
                }
            }
        }
        table
    }

    /// Settles the guess's cipher letter on its plain letter, and applies its row.
    #[inline(always)]
    pub fn settle(&self, node: &mut Node, guess: Guess) {
        node.open.remove(guess.cipher);
        node.narrow(self.row(guess));
    }

    /// The options that `guess` allows each letter.
    pub fn row(&self, guess: Guess) -> &Domains {
        &self.0[guess.cipher.index()][guess.plain]
    }

    /// The table for a message without words: a guess only keeps others from its plain letter.
    fn all_different() -> PairTable {
        let mut rows = vec![ByLetter::default(); ALPHABET];
        for cipher in Letter::all() {
            for plain in Letter::all() {
                let mut row = Domains::all(LetterSet::ALL - LetterSet::of(plain));
                row[cipher] = LetterSet::of(plain);
                rows[cipher.index()][plain] = row;
            }
        }
        PairTable(rows)
    }

    /// Adds to the row of `guess` what follows from `word`, which has the guessed letter in `slot`.
    fn restrict(&mut self, guess: Guess, word: &[Letter], slot: &Slot) {
        let row = &mut self.0[guess.cipher.index()][guess.plain];
        for (&other, partners) in word.iter().zip(&slot.partners) {
            row[other] = row[other] & partners[guess.plain];
        }
    }
}

/// What a group's candidates have in one slot, and what goes with that in every slot.
#[derive(Clone)]
struct Slot {
    letters: LetterSet,
    /// `partners[other][plain]` is what slot `other` has in the candidates with `plain` here.
    partners: Vec<ByLetter<LetterSet>>,
}

impl Slot {
    fn all_of(group: &Group) -> Vec<Slot> {
        let partners = vec![ByLetter::default(); group.slots];
        let mut slots = vec![Slot { letters: LetterSet::NONE, partners }; group.slots];
        for candidate in group.candidates() {
            for (slot, &plain) in slots.iter_mut().zip(candidate) {
                slot.letters.add(plain);
                for (partners, &partner) in slot.partners.iter_mut().zip(candidate) {
                    partners[plain].add(partner);
                }
            }
        }
        slots
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::search::rules::Rules;
    use crate::search::testing::{revised, small_puzzles};

    /// What is left if `cipher` is one of `options`, and each of its words is revised alone.
    fn naive(puzzle: &Puzzle, cipher: Letter, options: LetterSet) -> Node {
        let mut start = Node::unnarrowed(puzzle);
        start.domains[cipher] = options;
        let mut node = start;
        for (word, group) in puzzle.words().filter(|(word, _)| word.contains(&cipher)) {
            node.narrow(&revised(&start.domains, word, group));
        }
        node
    }

    #[test]
    fn a_guess_allows_what_each_of_its_words_does() {
        for puzzle in small_puzzles() {
            let Rules { pairs: table, widest: root, .. } = Rules::new(&puzzle);
            assert_eq!(root.open, Node::unnarrowed(&puzzle).open);
            for cipher in root.open.iter() {
                assert_eq!(
                    root.domains[cipher],
                    naive(&puzzle, cipher, LetterSet::ALL).domains[cipher]
                );
                for plain in root.domains[cipher].iter() {
                    let mut expected = naive(&puzzle, cipher, LetterSet::of(plain));
                    expected.open.remove(cipher);
                    for other in expected.open.iter() {
                        expected.domains[other].remove(plain);
                    }
                    let mut node = Node::unnarrowed(&puzzle);
                    table.settle(&mut node, Guess { cipher, plain });
                    assert_eq!((node.domains, node.open), (expected.domains, expected.open));
                }
            }
        }
    }
}
