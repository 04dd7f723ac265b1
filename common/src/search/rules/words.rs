//! The rule that a whole word becomes one of its candidates.
//!
//! Pairs of letters do not say all about a long word. With the candidates `cat`, `cob` and `tab`,
//! each two letters of `cab` are in some candidate, yet `cab` is not one. So a long word is
//! *revised*: its letters keep only the options that are part of a candidate that still fits.
//!
//! A revision looks only at the candidates that agree with the word's known letters, which an index
//! finds. With no letter known, it looks at all of them.

use super::index::Index;
use crate::group::Group;
use crate::letters::{Letter, LetterSet};
use crate::search::node::{Conflict, Domains, Node};
use crate::search::work::Work;
use std::rc::Rc;

/// The price of a revision, before its candidates.
pub const REVISION: Work = Work(8);

pub(crate) struct WordRule {
    /// The cipher letter in each slot.
    word: Vec<Letter>,
    /// The same letters, as a set.
    pub letters: LetterSet,
    /// The words of a group share one index.
    index: Rc<Index>,
}

impl WordRule {
    pub fn all_of(group: &Rc<Group>) -> impl Iterator<Item = WordRule> + '_ {
        let index = Rc::new(Index::new(group));
        group.words().map(move |word| WordRule {
            word: word.to_vec(),
            letters: LetterSet::of_all(word),
            index: index.clone(),
        })
    }

    /// Crosses off each option of the word's letters that is in no candidate that fits.
    pub fn revise(&self, node: &mut Node, work: &mut Work) -> Result<(), Conflict> {
        *work += REVISION;
        let mut supported = Domains::default();
        self.index.for_each_match(&self.word, &node.domains, work, |candidate| {
            let pairs = || self.word.iter().zip(candidate);
            if pairs().all(|(&cipher, &plain)| node.domains[cipher].has(plain)) {
                pairs().for_each(|(&cipher, &plain)| supported[cipher].add(plain));
            }
        });
        let has_candidate = !supported[self.word[0]].is_empty();
        if !has_candidate {
            return Err(Conflict);
        }
        for &cipher in &self.word {
            node.domains[cipher] = supported[cipher];
        }
        Ok(())
    }

    /// The cost of a revision that has to look at every candidate.
    pub fn dearest_revision(&self) -> Work {
        REVISION + self.index.price_of_all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, letter, letters, node, planted, revised, set};

    #[test]
    fn revising_agrees_with_trying_every_candidate() {
        let mut random = Random(1);
        for listed in [1, 20, 64, 200] {
            let puzzle = planted(1, 8, &[(4, listed, 1)]);
            let (word, group) = puzzle.words().next().unwrap();
            let rule = WordRule::all_of(&Rc::new(group.clone())).next().unwrap();
            for _ in 0..200 {
                let mut node = Node::unnarrowed(&puzzle);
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
        let rule = WordRule::all_of(&Rc::new(puzzle.groups[0].clone())).next().unwrap();
        let work_with = |settled: usize| {
            let (mut node, mut work) = (Node::unnarrowed(&puzzle), Work::NONE);
            for &cipher in rule.word.iter().rev().take(settled) {
                node.domains[cipher] = LetterSet::of(cipher);
            }
            assert!(rule.revise(&mut node, &mut work).is_ok());
            work
        };
        assert_eq!(work_with(0), rule.dearest_revision());
        assert!(work_with(1) * 10 < work_with(0));
    }

    #[test]
    fn a_known_letter_that_every_candidate_has_is_no_burden() {
        let plain = planted(1, 20, &[(3, 1500, 1)]);
        let stems = plain.groups[0].candidates();
        let framed = stems.map(|stem| [&[letter('z')], stem].concat()).collect::<Vec<_>>().concat();
        let group = Group { slots: 4, cipher_words: letters("abcd"), candidates: framed };
        let rule = WordRule::all_of(&Rc::new(group)).next().unwrap();
        let (mut node, mut work) = (node(&["z", "a", "bcdefghij", "klmnopqrst"]), Work::NONE);
        assert!(rule.revise(&mut node, &mut work).is_ok());
        assert!(work * 10 < rule.dearest_revision(), "{work:?}");
    }
}
