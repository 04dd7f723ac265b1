//! Every rule about two letters in one table: they differ, and each word that has both has a
//! candidate to suit. It takes slots² steps a candidate to build, and one vector AND to apply.

use super::node::{Domains, Guess, Node};
use crate::letters::{ALPHABET, ByLetter, Letter, LetterSet};
use crate::puzzle::{Group, Puzzle};

/// By cipher and plain letter, what that guess allows every letter.
pub(super) struct PairTable(Vec<ByLetter<Domains>>);

impl PairTable {
    /// Also gives the root, with what fits every slot.
    pub fn new(puzzle: &Puzzle) -> (PairTable, Node) {
        let mut others = ByLetter::default();
        for plain in Letter::all() {
            others[plain] = Domains::all(LetterSet::ALL - LetterSet::of(plain));
        }
        let (mut table, mut root) = (PairTable(vec![others; ALPHABET]), Node::default());
        for group in &puzzle.groups {
            table.add(group, &mut root);
        }
        (table, root)
    }

    fn add(&mut self, group: &Group, root: &mut Node) {
        // `beside[i][j][x]` is what candidates have in slot j when they have x in slot i.
        let mut beside = vec![vec![Domains::default(); group.slots]; group.slots];
        for candidate in group.candidates() {
            for (row, &plain) in beside.iter_mut().zip(candidate) {
                for (partners, &other) in row.iter_mut().zip(candidate) {
                    partners[plain].add(other);
                }
            }
        }
        for word in group.cipher_words.chunks(group.slots) {
            for (row, &cipher) in beside.iter().zip(word) {
                let known =
                    if root.open.has(cipher) { root.domains[cipher] } else { LetterSet::ALL };
                root.domains[cipher] = known & row[0].letters_where(|it| !it.is_empty());
                root.open.add(cipher);
                for plain in root.domains[cipher] {
                    let allowed = &mut self.0[cipher.index()][plain];
                    for (partners, &other) in row.iter().zip(word) {
                        allowed[other] = allowed[other] & partners[plain];
                    }
                    allowed[cipher] = LetterSet::of(plain);
                }
            }
        }
    }

    pub fn settle(&self, node: &mut Node, guess: Guess) {
        node.open.remove(guess.cipher);
        node.narrow(&self.0[guess.cipher.index()][guess.plain]);
    }

    /// Keeps what some option of `cipher` allows.
    pub fn revise(&self, node: &mut Node, cipher: Letter) {
        let mut allowed = Domains::default();
        for plain in node.domains[cipher] {
            allowed = allowed.zip(&self.0[cipher.index()][plain], |a, b| a | b);
        }
        node.narrow(&allowed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{revised, small_puzzles, unnarrowed};

    /// What is left if `cipher` is one of `options`, and each of its words is revised alone.
    fn naive(puzzle: &Puzzle, cipher: Letter, options: LetterSet) -> Node {
        let mut start = unnarrowed(puzzle);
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
            let (table, root) = PairTable::new(&puzzle);
            assert_eq!(root.open, unnarrowed(&puzzle).open);
            for cipher in root.open {
                assert_eq!(
                    root.domains[cipher],
                    naive(&puzzle, cipher, LetterSet::ALL).domains[cipher]
                );
                let mut union = Domains::default();
                for plain in root.domains[cipher] {
                    let mut expected = naive(&puzzle, cipher, LetterSet::of(plain));
                    expected.open.remove(cipher);
                    for other in expected.open {
                        expected.domains[other].remove(plain);
                    }
                    let mut node = unnarrowed(&puzzle);
                    table.settle(&mut node, Guess { cipher, plain });
                    assert_eq!((node.domains, node.open), (expected.domains, expected.open));
                    union = union.zip(&node.domains, |a, b| a | b);
                }
                let mut node = unnarrowed(&puzzle);
                node.domains[cipher] = root.domains[cipher];
                table.revise(&mut node, cipher);
                assert_eq!(node.domains, union);
            }
        }
    }
}
