//! The rule that a whole word becomes one of its candidates.
//!
//! Pairs of letters do not say all about a long word. With the candidates `cat`, `cob` and `tab`,
//! each two letters of `cab` are in some candidate, yet `cab` is not one. So a long word is
//! *revised*: its letters keep only the options that are part of a candidate that still fits.
//!
//! An index lists the candidates by what they have in each slot:
//!
//! ```text
//! slot 0    c: cat cob    t: tab
//! slot 1    a: cat tab    o: cob
//! slot 2    t: cat        b: cob tab
//! ```
//!
//! A revision goes through one slot's lists, for the options that are left there. It takes the slot
//! that has the fewest options, so one settled letter spares it about 25 candidates in 26.

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::puzzle::Group;
use crate::search::node::{Conflict, Domains, Node};
use crate::search::work::Work;
use std::iter::successors;
use std::rc::Rc;

/// The price of a revision, before its candidates.
pub const REVISION: Work = Work(8);
/// The price of looking at one candidate.
const CANDIDATE: Work = Work(1);

pub(crate) struct WordRule<'a> {
    /// The cipher letter in each slot.
    word: &'a [Letter],
    /// The same letters, as a set.
    pub letters: LetterSet,
    group: &'a Group,
    /// There is one index for each slot. The words of a group share them.
    index: Rc<[SlotIndex]>,
}

impl WordRule<'_> {
    pub fn all_of(group: &Group) -> Vec<WordRule<'_>> {
        let index: Rc<[_]> = (0..group.slots).map(|slot| SlotIndex::new(group, slot)).collect();
        let rule =
            |word| WordRule { word, letters: LetterSet::of_all(word), group, index: index.clone() };
        group.words().map(rule).collect()
    }

    /// Crosses off each option of the word's letters that is in no candidate that fits.
    pub fn revise(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        *work += REVISION;
        let mut supported = Domains::default();
        let slot = self.narrowest_slot(node);
        for plain in node.domains[self.word[slot]].iter() {
            for number in self.index[slot].list(plain) {
                *work += CANDIDATE;
                let candidate = self.group.candidate(number);
                let pairs = || self.word.iter().zip(candidate);
                if pairs().all(|(&cipher, &plain)| node.domains[cipher].has(plain)) {
                    pairs().for_each(|(&cipher, &plain)| supported[cipher].add(plain));
                }
            }
        }
        let has_candidate = !supported[self.word[slot]].is_empty();
        if !has_candidate {
            return Err(Conflict);
        }
        for &cipher in self.word {
            node.domains[cipher] = supported[cipher];
        }
        Ok(())
    }

    /// The most that a revision can cost, which is to look at every candidate.
    pub fn dearest_revision(&self) -> Work {
        REVISION + CANDIDATE * self.group.count() as u64
    }

    /// The slot whose cipher letter has the fewest options.
    fn narrowest_slot(&self, node: &Node) -> usize {
        let options = |&slot: &usize| node.domains[self.word[slot]].size();
        (0..self.word.len()).min_by_key(options).unwrap_or(0)
    }
}

/// For one slot, the numbers of the candidates that have each plain letter there.
///
/// These are linked lists, so that all 26 share one allocation. Natural text has hundreds of slots
/// with a few candidates each, and allocating for every list would cost more than its whole search.
struct SlotIndex {
    /// The start of each plain letter's list.
    first: ByLetter<Option<u32>>,
    /// For each candidate, the one that follows it in its list.
    next: Vec<Option<u32>>,
}

impl SlotIndex {
    fn new(group: &Group, slot: usize) -> SlotIndex {
        let (mut first, mut next) = (ByLetter::default(), Vec::with_capacity(group.count()));
        for (number, candidate) in (0..).zip(group.candidates()) {
            // The candidate goes to the front of its list.
            next.push(first[candidate[slot]]);
            first[candidate[slot]] = Some(number);
        }
        SlotIndex { first, next }
    }

    fn list(&self, plain: Letter) -> impl Iterator<Item = usize> + '_ {
        let numbers = successors(self.first[plain], move |&number| self.next[number as usize]);
        numbers.map(|number| number as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, planted, revised, set, unnarrowed};

    #[test]
    fn revising_agrees_with_trying_every_candidate() {
        let mut random = Random(1);
        for listed in [1, 20, 200] {
            let puzzle = planted(1, 8, &[(4, listed, 1)]);
            let (word, group) = puzzle.words().next().unwrap();
            let rule = &WordRule::all_of(group)[0];
            for _ in 0..200 {
                let mut node = unnarrowed(&puzzle);
                for &cipher in word {
                    let size = [1, 5, 8][random.below(3)];
                    node.domains[cipher] = set(&random.word(8, size));
                }
                let expected = revised(&node.domains, word, group);
                match rule.revise(&mut node, &mut Work::default()) {
                    Ok(()) => assert_eq!(node.domains, expected),
                    Err(Conflict) => assert!(expected[word[0]].is_empty()),
                }
            }
        }
    }

    #[test]
    fn a_settled_letter_spares_it_most_candidates() {
        let puzzle = planted(1, 26, &[(4, 1500, 1)]);
        let rule = &WordRule::all_of(&puzzle.groups[0])[0];
        let work_with = |settled: usize| {
            let (mut node, mut work) = (unnarrowed(&puzzle), Work::NONE);
            for &cipher in rule.word.iter().rev().take(settled) {
                node.domains[cipher] = LetterSet::of(cipher);
            }
            assert!(rule.revise(&mut node, &mut work).is_ok());
            work
        };
        assert_eq!(work_with(0), rule.dearest_revision());
        assert!(work_with(1) * 10 < work_with(0));
    }
}
