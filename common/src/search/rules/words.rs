//! The rule that a whole word becomes one of its candidates.
//!
//! Pairs of letters do not say all about a word of three slots or more. With the candidates `cat`,
//! `cob` and `tab`, each two letters of `cab` are in some candidate, yet `cab` is not one. So a
//! word is *revised*: its letters keep only the options that are part of a candidate that still
//! fits.
//!
//! Bit sets skip the candidates that disagree with a settled letter, 64 at a time:
//!
//! ```text
//!                        cat  cob  tab
//! has c in slot 0         1    1    0
//! has a in slot 1         1    0    1
//! AND, so worth a look    1    0    0
//! ```
//!
//! A revision costs a step for each 64 candidates, and one for each that is worth a look.

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::Group;
use crate::search::node::{Conflict, Domains, Node};
use crate::search::work::Work;
use std::iter;
use std::rc::Rc;

/// The price of a revision, before its blocks and candidates.
pub const REVISION: Work = Work(8);
/// The price of finding the candidates in a block that are worth a look.
const BLOCK: Work = Work(1);
/// The price of that look.
const CANDIDATE: Work = Work(2);

/// A set of a block's candidates, with bit 0 for the first.
type CandidateSet = u64;
const BLOCK_SIZE: usize = CandidateSet::BITS as usize;

pub struct WordRule<'a> {
    /// The cipher letter in each slot.
    word: &'a [Letter],
    /// The same letters, as a set.
    pub letters: LetterSet,
    /// The candidates, which the words of a group share.
    blocks: Rc<[Block<'a>]>,
}

impl WordRule<'_> {
    pub fn for_each_word(group: &Group) -> Vec<WordRule<'_>> {
        let chunks = group.candidates.chunks(BLOCK_SIZE * group.slots);
        let blocks: Rc<[Block]> = chunks.map(|chunk| Block::new(chunk, group.slots)).collect();
        let rule =
            |word| WordRule { word, letters: LetterSet::of_all(word), blocks: blocks.clone() };
        group.words().map(rule).collect()
    }

    /// Crosses off each option of the word's letters that is in no candidate that fits.
    pub fn revise(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        *work += REVISION + BLOCK * self.blocks.len() as u64;
        let settled = self.settled_slots(node);
        let mut supported = Domains::default();
        let mut has_candidate = false;
        for block in self.blocks.iter() {
            for candidate in block.agreeing_with(&settled) {
                *work += CANDIDATE;
                let pairs = || self.word.iter().zip(candidate);
                if pairs().all(|(&cipher, &plain)| node.domains[cipher].has(plain)) {
                    pairs().for_each(|(&cipher, &plain)| supported[cipher].add(plain));
                    has_candidate = true;
                }
            }
        }
        if !has_candidate {
            return Err(Conflict(self.letters));
        }
        for &cipher in self.word {
            node.domains[cipher] = supported[cipher];
        }
        Ok(())
    }

    /// The work of a revision that looks at every candidate, as it does if no letter is settled.
    pub fn dearest_revision(&self) -> Work {
        self.blocks.iter().fold(REVISION, |work, block| {
            work + BLOCK + CANDIDATE * u64::from(block.all.count_ones())
        })
    }

    /// Each slot whose cipher letter is settled, with its plain letter.
    fn settled_slots(&self, node: &Node) -> Vec<(usize, Letter)> {
        let settled = self.word.iter().enumerate().filter(|&(_, &cipher)| !node.open.has(cipher));
        settled.filter_map(|(slot, &cipher)| Some((slot, node.domains[cipher].first()?))).collect()
    }
}

/// Up to 64 candidates, and their bit sets.
struct Block<'a> {
    /// The candidates' letters, one candidate after another.
    letters: &'a [Letter],
    all: CandidateSet,
    /// `having[slot][plain]` is the set of candidates that have `plain` in `slot`.
    having: Vec<ByLetter<CandidateSet>>,
}

impl Block<'_> {
    fn new(letters: &[Letter], slots: usize) -> Block<'_> {
        let mut block = Block { letters, all: 0, having: vec![ByLetter::all(0); slots] };
        for (index, candidate) in letters.chunks(slots).enumerate() {
            let bit = 1 << index;
            block.all |= bit;
            for (having, &plain) in block.having.iter_mut().zip(candidate) {
                having[plain] |= bit;
            }
        }
        block
    }

    /// The candidates that have each of these plain letters in the slot given with it.
    fn agreeing_with(&self, settled: &[(usize, Letter)]) -> impl Iterator<Item = &[Letter]> {
        let slots = self.having.len();
        let sets = settled.iter().map(|&(slot, plain)| self.having[slot][plain]);
        let agreeing = sets.fold(self.all, |so_far, set| so_far & set);
        set_bits(agreeing).map(move |index| &self.letters[index * slots..][..slots])
    }
}

/// The positions of the bits that are set: 0b10110 gives 1, 2 and 4.
fn set_bits(mut bits: CandidateSet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits ^= 1 << lowest;
        Some(lowest as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, planted, revised, set, unnarrowed};

    #[test]
    fn revising_agrees_with_trying_every_candidate() {
        let mut random = Random(1);
        for listed in [1, 63, 64, 65, 128, 200] {
            let puzzle = planted(1, 8, &[(4, listed, 1)]);
            let (word, group) = puzzle.words().next().unwrap();
            let rule = &WordRule::for_each_word(group)[0];
            for _ in 0..200 {
                let mut node = unnarrowed(&puzzle);
                for &cipher in word {
                    let size = [1, 5, 8][random.below(3)];
                    node.domains[cipher] = set(&random.word(8, size));
                    if size == 1 {
                        node.open.remove(cipher);
                    }
                }
                let expected = revised(&node.domains, word, group);
                match rule.revise(&mut node, &mut Work::default()) {
                    Ok(()) => assert_eq!(node.domains, expected),
                    Err(Conflict(letters)) => {
                        assert!(expected[word[0]].is_empty() && letters == LetterSet::of_all(word));
                    }
                }
            }
        }
    }

    #[test]
    fn settled_letters_spare_it_most_candidates() {
        let puzzle = planted(1, 26, &[(4, 1500, 1)]);
        let rule = &WordRule::for_each_word(&puzzle.groups[0])[0];
        let work_with = |settled: usize| {
            let (mut node, mut work) = (unnarrowed(&puzzle), Work::NONE);
            for &cipher in &rule.word[..settled] {
                node.domains[cipher] = LetterSet::of(cipher);
                node.open.remove(cipher);
            }
            assert!(rule.revise(&mut node, &mut work).is_ok());
            work
        };
        assert_eq!(work_with(0), rule.dearest_revision());
        assert!(work_with(2) * 20 < work_with(0));
    }
}
