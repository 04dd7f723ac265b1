//! The rule that a whole cipher word becomes one candidate. Bit sets find the candidates that match
//! its settled letters, 64 a step. It keeps no state to undo.

use super::node::{Domains, Node};
use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::Group;

const BLOCK: usize = 64;

pub(super) struct WordTable<'a> {
    pub words: Vec<(&'a [Letter], LetterSet)>,
    candidates: &'a [Letter],
    /// For each block of candidates and each slot, those that have each letter there.
    holders: Vec<ByLetter<u64>>,
}

impl WordTable<'_> {
    pub fn new(group: &Group) -> WordTable<'_> {
        let mut holders = vec![ByLetter::all(0); (group.count() + BLOCK - 1) / BLOCK * group.slots];
        for (number, candidate) in group.candidates().enumerate() {
            for (slot, &plain) in candidate.iter().enumerate() {
                holders[number / BLOCK * group.slots + slot][plain] |= 1 << (number % BLOCK);
            }
        }
        let words = group.cipher_words.chunks(group.slots).map(|it| (it, LetterSet::of_all(it)));
        WordTable { words: words.collect(), candidates: &group.candidates, holders }
    }

    /// Keeps the options that a fitting candidate supports, and returns the steps taken.
    pub fn revise(&self, word: &[Letter], node: &mut Node) -> u64 {
        let slots = word.len();
        let plain_in = |slot: usize| node.domains[word[slot]].first().map(|plain| (slot, plain));
        let mut settled = (0..slots).filter(|&slot| !node.open.has(word[slot])).flat_map(plain_in);
        // Two leave few enough candidates.
        let (first, second) = (settled.next(), settled.next());
        let (mut supported, mut steps) = (Domains::default(), 0);
        for (holders, block) in
            self.holders.chunks(slots).zip(self.candidates.chunks(BLOCK * slots))
        {
            let matching = |(slot, plain): (usize, Letter)| holders[slot][plain];
            let mut left = first.map_or(!0, matching) & second.map_or(!0, matching);
            steps += 1;
            while let Some(candidate) = block.chunks(slots).nth(left.trailing_zeros() as usize) {
                left &= left - 1;
                steps += 1;
                let pairs = word.iter().zip(candidate);
                if pairs.clone().all(|(&cipher, &plain)| node.domains[cipher].has(plain)) {
                    for (&cipher, &plain) in pairs {
                        supported[cipher].add(plain);
                    }
                }
            }
        }
        for &cipher in word {
            node.domains[cipher] = supported[cipher];
        }
        steps
    }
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
            let table = WordTable::new(group);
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
                table.revise(word, &mut node);
                assert_eq!(node.domains, expected);
            }
        }
    }

    #[test]
    fn it_takes_a_step_for_each_block_and_each_candidate_that_matches_two_letters() {
        let puzzle = planted(1, 8, &[(4, 200, 1)]);
        let (word, group) = puzzle.words().next().unwrap();
        let mut node = unnarrowed(&puzzle);
        for &cipher in &word[..2] {
            node.domains[cipher] = LetterSet::of(cipher);
            node.open.remove(cipher);
        }
        let matching = group.candidates().filter(|it| it[..2] == word[..2]).count() as u64;
        assert_eq!(WordTable::new(group).revise(word, &mut node), 4 + matching);
    }
}
