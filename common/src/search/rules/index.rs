//! Finds the candidates that agree with the *known* letters of a word, which have one option each.
//!
//! The index has a row for each slot and plain letter, with a bit for each candidate. For the word
//! `xyz`, where x is known to be c and y to be a:
//!
//! ```text
//!                 cat  cob  tab
//! slot 0 has c    1    1    0
//! slot 1 has a    1    0    1
//! ANDed           1    0    0
//! ```
//!
//! A query takes one AND for each known letter and every 64 candidates. So a known letter that all
//! candidates share costs little, and need not be told from the others. The index takes 26 bits for
//! each letter of a candidate.
//!
//! A word that is wholly known is found by binary search instead. Without that, checking a key
//! against a huge message would take time in proportion to its words times their candidates.

use crate::group::Group;
use crate::letters::{ALPHABET, Letter};
use crate::search::node::Domains;
use crate::search::work::Work;
use std::rc::Rc;

/// The price of looking at one candidate.
const CANDIDATE: Work = Work(1);
/// The price of finding one candidate by binary search.
const BINARY_SEARCH: Work = Work(12);
/// ANDing a block is so quick that this many take one unit of work.
const BLOCKS_PER_UNIT: usize = 4;
/// A row is stored in blocks of one `u64` each.
const BLOCK: usize = 64;
/// A group with fewer candidates gets no rows, which would be mostly padding.
const FEWEST_INDEXED: usize = BLOCK / 2;

pub(crate) struct Index {
    group: Rc<Group>,
    blocks_per_row: usize,
    /// The rows end to end, by slot and then by plain letter.
    blocks: Vec<u64>,
}

impl Index {
    pub fn new(group: &Rc<Group>) -> Index {
        let blocks_per_row = (group.count() + BLOCK - 1) / BLOCK;
        let mut index = Index { group: group.clone(), blocks_per_row, blocks: Vec::new() };
        if group.count() >= FEWEST_INDEXED {
            index.blocks = vec![0; group.slots * ALPHABET * blocks_per_row];
            for (number, candidate) in group.candidates().enumerate() {
                for (slot, &plain) in candidate.iter().enumerate() {
                    let block = index.row_start(slot, plain) + number / BLOCK;
                    index.blocks[block] |= 1 << (number % BLOCK);
                }
            }
        }
        index
    }

    /// Visits each candidate that agrees with the known letters of `word`, and perhaps others.
    #[inline(always)]
    pub fn for_each_match(
        &self,
        word: &[Letter],
        domains: &Domains,
        work: &mut Work,
        mut visit: impl FnMut(&[Letter]),
    ) {
        // The first `known` elements say where the rows of the known letters start.
        let (mut row_starts, mut known) = ([0; ALPHABET], 0);
        for (slot, &cipher) in word.iter().enumerate() {
            if let Some(plain) = domains[cipher].only() {
                row_starts[known] = self.row_start(slot, plain);
                known += 1;
            }
        }
        if known == 0 || self.blocks.is_empty() {
            *work += self.price_of_all();
            return self.group.candidates().for_each(visit);
        }
        if known == word.len() {
            *work += BINARY_SEARCH;
            let letters = word.iter().filter_map(|&cipher| domains[cipher].first());
            return self.group.find(letters).into_iter().for_each(visit);
        }
        *work += Work((known * self.blocks_per_row / BLOCKS_PER_UNIT) as u64);
        for block in 0..self.blocks_per_row {
            let rows = row_starts[..known].iter().map(|start| self.blocks[start + block]);
            let mut matches = rows.fold(u64::MAX, |so_far, row| so_far & row);
            while matches != 0 {
                *work += CANDIDATE;
                visit(self.group.candidate(block * BLOCK + matches.trailing_zeros() as usize));
                // This clears the lowest bit that is set.
                matches &= matches - 1;
            }
        }
    }

    /// The price of looking at every candidate.
    pub fn price_of_all(&self) -> Work {
        CANDIDATE * self.group.count() as u64
    }

    fn row_start(&self, slot: usize, plain: Letter) -> usize {
        (slot * ALPHABET + plain.index()) * self.blocks_per_row
    }
}
