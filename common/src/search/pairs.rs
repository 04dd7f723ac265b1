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

use super::node::{Conflict, Domains, Guess, Node};
use crate::{group::Group, letters::*};

/// The rows, by the guess's cipher letter and then by its plain letter.
pub(super) struct PairTable(Vec<ByLetter<Domains>>);

impl PairTable {
    /// Makes the rows for the options in `node`. The same pass over the candidates crosses off each
    /// option for which one of its letter's slots has no candidate.
    pub fn new(groups: &[Group], node: &mut Node) -> PairTable {
        let mut rows = vec![ByLetter::<Domains>::default(); ALPHABET];
        for Guess { cipher, plain } in node.guesses() {
            let row = &mut rows[cipher.index()][plain];
            *row = ByLetter::all(LetterSet::ALL - LetterSet::of(plain));
            row[cipher] = LetterSet::of(plain);
        }
        for group in groups {
            for slot in 0..group.slots {
                let partners = partners(group, slot);
                let in_slot = partners[slot].letters_where(|letters| !letters.is_empty());
                for word in group.words() {
                    let cipher = word[slot];
                    node.domains[cipher] = node.domains[cipher] & in_slot;
                    for plain in node.domains[cipher].iter() {
                        let row = &mut rows[cipher.index()][plain];
                        for (&other, partners) in word.iter().zip(&partners) {
                            row[other] = row[other] & partners[plain];
                        }
                    }
                }
            }
        }
        PairTable(rows)
    }

    /// The options that `guess` allows each letter.
    pub fn row(&self, guess: Guess) -> &Domains {
        &self.0[guess.cipher.index()][guess.plain]
    }

    /// Settles the guess's cipher letter on its plain letter, and applies its row.
    #[inline(always)]
    pub fn settle(&self, node: &mut Node, guess: Guess) {
        node.open.remove(guess.cipher);
        node.narrow(self.row(guess));
    }

    /// Settles each open letter that has one option, until all that are open have several.
    #[inline(always)]
    pub fn settle_forced(&self, node: &mut Node) -> Result<(), Conflict> {
        loop {
            let forced = node.domains.letters_where(|domain| !domain.has_several()) & node.open;
            if forced.is_empty() {
                return Ok(());
            }
            for cipher in forced.iter() {
                let plain = node.domains[cipher].first().ok_or(Conflict)?;
                self.settle(node, Guess { cipher, plain });
            }
        }
    }
}

/// Element `[other][plain]` is what slot `other` has in the candidates with `plain` in `slot`.
fn partners(group: &Group, slot: usize) -> Vec<ByLetter<LetterSet>> {
    let mut partners = vec![ByLetter::all(LetterSet::NONE); group.slots];
    for candidate in group.candidates() {
        for (partners, &partner) in partners.iter_mut().zip(candidate) {
            partners[candidate[slot]].add(partner);
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::search::testing::{node, puzzle, revised, set, small_puzzles, unnarrowed};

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
            let mut root = unnarrowed(&puzzle);
            let table = PairTable::new(&puzzle.groups, &mut root);
            assert_eq!(root.open, unnarrowed(&puzzle).open);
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
                    let mut node = unnarrowed(&puzzle);
                    table.settle(&mut node, Guess { cipher, plain });
                    assert_eq!((node.domains, node.open), (expected.domains, expected.open));
                }
            }
        }
    }

    #[test]
    fn forced_letters_are_settled_until_none_is_left_or_one_has_no_option() {
        let settled = |domains: &[&str]| {
            let mut node = node(domains);
            let table = PairTable::new(&puzzle(".", "").groups, &mut node);
            table.settle_forced(&mut node).ok().map(|()| (node.domains, node.open))
        };
        assert_eq!(
            settled(&["pq", "p", "pqrs"]),
            Some((node(&["q", "p", "rs"]).domains, set("c")))
        );
        assert_eq!(settled(&["pq", "p", "pq"]), None);
    }
}
