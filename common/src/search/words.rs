//! The rule that a whole word becomes one of its candidates.
//!
//! Pairs of letters do not say all about a long word. With the candidates `cat`, `cob` and `tab`,
//! each two letters of `cab` are in some candidate, yet `cab` is not one. So a long word is
//! *revised*: its letters keep only the options that are part of a candidate that still fits.
//!
//! In all but a small group, an index finds the candidates that agree with the word's *known*
//! letters, which have one option each. It has a row for each slot and plain letter, with a bit for
//! each candidate. For the word `xyz`, where x is known to be c and y to be a:
//!
//! ```text
//!                 cat  cob  tab
//! slot 0 has c    1    1    0
//! slot 1 has a    1    0    1
//! ANDed           1    0    0
//! ```
//!
//! That takes one AND for each known letter and every 64 candidates. A word that is wholly known is
//! found by binary search instead, or checking a key would take its words times their candidates.

use super::node::{Conflict, Domains, Node};
use super::{census, work::Work};
use crate::{group::Group, letters::*};
use std::rc::Rc;

/// The price of a revision, before its candidates.
pub const REVISION: Work = 8.0;
/// The price of looking at one candidate.
pub const CANDIDATE: Work = 1.0;
/// The price of finding one candidate by binary search.
const BINARY_SEARCH: Work = 12.0;
/// The price of ANDing one block.
const AND: Work = 0.25;
/// A row is stored in blocks of one `u64` each.
const BLOCK: usize = 64;
/// A group with fewer candidates gets no rows, which would be mostly padding.
const FEWEST_INDEXED: usize = BLOCK / 2;

pub(super) struct Word {
    /// The cipher letter in each slot.
    pub slots: Vec<Letter>,
    /// The same letters, as a set.
    pub letters: LetterSet,
    pub index: Rc<Index>,
}

impl Word {
    /// Crosses off each option of the word's letters that is in no candidate that fits.
    pub fn revise(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        let (mut supported, mut looked_at) = (Domains::default(), 0);
        let mut look_at = |candidate: &[Letter]| {
            looked_at += 1;
            let pairs = || self.slots.iter().zip(candidate);
            if pairs().all(|(&cipher, &plain)| node.domains[cipher].has(plain)) {
                pairs().for_each(|(&cipher, &plain)| supported[cipher].add(plain));
            }
        };
        let Index { group, blocks_per_row, blocks, .. } = &*self.index;
        // The first `known` elements say where the rows of the known letters start.
        let (mut row_starts, mut known) = ([0; ALPHABET], 0);
        for (slot, &cipher) in self.slots.iter().enumerate() {
            if let Some(plain) = node.domains[cipher].only() {
                row_starts[known] = row(slot, plain) * blocks_per_row;
                known += 1;
            }
        }
        if known == 0 || blocks.is_empty() {
            group.candidates().for_each(look_at);
        } else if known == self.slots.len() {
            *work += BINARY_SEARCH;
            let letters = self.slots.iter().filter_map(|&cipher| node.domains[cipher].first());
            group.find(letters).into_iter().for_each(look_at);
        } else {
            *work += AND * (known * blocks_per_row) as Work;
            for block in 0..*blocks_per_row {
                let rows = row_starts[..known].iter().map(|start| blocks[start + block]);
                let mut matches = rows.fold(u64::MAX, |so_far, row| so_far & row);
                while matches != 0 {
                    look_at(group.candidate(block * BLOCK + matches.trailing_zeros() as usize));
                    // This clears the lowest bit that is set.
                    matches &= matches - 1;
                }
            }
        }
        *work += REVISION + CANDIDATE * looked_at as Work;
        self.slots.iter().for_each(|&cipher| node.domains[cipher] = supported[cipher]);
        if supported[self.slots[0]].is_empty() { Err(Conflict) } else { Ok(()) }
    }

    /// Estimates the chance that the word still has a candidate once so many slots are filled.
    pub fn pass_rate(&self, filled: usize) -> f64 {
        self.index.slot_rates[..filled].iter().product()
    }
}

/// What the words of a group share.
pub(super) struct Index {
    pub group: Group,
    pub slot_rates: Vec<f64>,
    blocks_per_row: usize,
    /// The rows end to end, by slot and then by plain letter.
    blocks: Vec<u64>,
}

impl Index {
    pub fn new(group: Group) -> Index {
        let blocks_per_row = (group.candidate_count() + BLOCK - 1) / BLOCK;
        let mut blocks = Vec::new();
        if group.candidate_count() >= FEWEST_INDEXED {
            blocks = vec![0; group.slots * ALPHABET * blocks_per_row];
            for (number, candidate) in group.candidates().enumerate() {
                for (slot, &plain) in candidate.iter().enumerate() {
                    let block = row(slot, plain) * blocks_per_row + number / BLOCK;
                    blocks[block] |= 1 << (number % BLOCK);
                }
            }
        }
        Index { slot_rates: census::slot_rates(&group), group, blocks_per_row, blocks }
    }
}

fn row(slot: usize, plain: Letter) -> usize {
    slot * ALPHABET + plain.index()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{
        Random, letter, letters, node, planted, revised, set, unnarrowed,
    };

    fn first_word(group: &Group) -> Word {
        let slots = group.words().next().unwrap().to_vec();
        Word {
            letters: LetterSet::of_all(&slots),
            slots,
            index: Rc::new(Index::new(group.clone())),
        }
    }

    #[test]
    fn revising_agrees_with_trying_every_candidate() {
        let mut random = Random(1);
        for listed in [1, 20, 64, 200] {
            let puzzle = planted(1, 8, &[(4, listed, 1)]);
            let (word, group) = puzzle.words().next().unwrap();
            let rule = first_word(group);
            for _ in 0..200 {
                let mut node = unnarrowed(&puzzle);
                for &cipher in word {
                    let size = [1, 5, 8][random.below(3)];
                    node.domains[cipher] = set(&random.word(8, size));
                }
                let expected = revised(&node.domains, word, group);
                match rule.revise(&mut node, &mut 0.0) {
                    Ok(()) => assert_eq!(node.domains, expected),
                    Err(Conflict) => assert!(expected[word[0]].is_empty()),
                }
            }
        }
    }

    #[test]
    fn a_revision_pays_only_for_what_the_known_letters_leave_it() {
        let puzzle = planted(1, 26, &[(4, 1500, 1)]);
        let (group, word) = (&puzzle.groups[0], first_word(&puzzle.groups[0]));
        let work_with = |known: usize| {
            let (mut node, mut work) = (unnarrowed(&puzzle), 0.0);
            word.slots[..known].iter().for_each(|&it| node.domains[it] = LetterSet::of(it));
            assert!(word.revise(&mut node, &mut work).is_ok());
            let matches = group.candidates().filter(|it| it[..known] == word.slots[..known]);
            work - REVISION - CANDIDATE * matches.count() as Work
        };
        assert_eq!([0, 1, 2, 4].map(work_with), [0.0, AND * 24.0, AND * 48.0, BINARY_SEARCH]);
    }

    #[test]
    fn a_known_letter_that_every_candidate_has_is_no_burden() {
        let plain = planted(1, 20, &[(3, 1500, 1)]);
        let stems = plain.groups[0].candidates();
        let framed = stems.map(|stem| [&[letter('z')], stem].concat()).collect::<Vec<_>>().concat();
        let word =
            first_word(&Group { slots: 4, cipher_words: letters("abcd"), candidates: framed });
        let (mut node, mut work) = (node(&["z", "a", "bcdefghij", "klmnopqrst"]), 0.0);
        assert!(word.revise(&mut node, &mut work).is_ok());
        assert!(work < CANDIDATE * 150.0, "{work}");
    }

    #[test]
    fn a_small_group_gets_no_rows() {
        let has_rows = |listed| {
            !first_word(&planted(1, 26, &[(9, listed, 1)]).groups[0]).index.blocks.is_empty()
        };
        assert_eq!([31, 32].map(has_rows), [false, true]);
    }
}
