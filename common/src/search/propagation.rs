//! Narrows domains without losing a key, at two strengths.

use super::node::{Conflict, Guess, Node};
use super::{all_different, pairs::PairTable, words::WordTable};
use crate::letters::LetterSet;
use crate::puzzle::Puzzle;

/// A step is about the time to try one candidate.
pub const STEPS_PER_GUESS: u64 = 16;
const STEPS_PER_MATCHING: u64 = 200;

pub(super) struct Propagator<'a> {
    pub root: Node,
    pub steps: u64,
    pairs: PairTable,
    tables: Vec<WordTable<'a>>,
}

impl Propagator<'_> {
    pub fn new(puzzle: &Puzzle) -> Propagator<'_> {
        let (pairs, root) = PairTable::new(puzzle);
        // The pairs say all about the others.
        let groups = puzzle.groups.iter().filter(|it| it.slots > 2 && it.count() > 1);
        Propagator { root, steps: 0, pairs, tables: groups.map(WordTable::new).collect() }
    }

    #[inline(always)]
    pub fn assume(&mut self, node: &mut Node, guess: Guess) -> Result<(), Conflict> {
        let was_open = node.open;
        self.steps += STEPS_PER_GUESS;
        self.pairs.settle(node, guess);
        self.forward_check(node, was_open)
    }

    /// Forward checking: settles each letter that has one option, and revises its words once they
    /// have two settled letters, and so few candidates left.
    #[inline(always)]
    pub fn forward_check(
        &mut self,
        node: &mut Node,
        mut was_open: LetterSet,
    ) -> Result<(), Conflict> {
        loop {
            let forced = node.domains.letters_where(|domain| !domain.has_several()) & node.open;
            for cipher in forced {
                let plain = node.domains[cipher].first().ok_or(Conflict(LetterSet::of(cipher)))?;
                self.pairs.settle(node, Guess { cipher, plain });
            }
            let open = node.open;
            if forced.is_empty() {
                if open == was_open || self.tables.is_empty() {
                    return Ok(());
                }
                // A word that had one letter open left it only options that fit.
                let is_due = |word: LetterSet| {
                    (word - open).has_several() && (word & was_open).has_several()
                };
                self.revise_words(node, was_open - open, is_due)?;
                was_open = open;
            }
        }
    }

    /// Arc consistency: narrows until each option is part of a candidate for each of its words.
    /// That must hold already but for the `changed` letters.
    pub fn make_arc_consistent(
        &mut self,
        node: &mut Node,
        mut changed: LetterSet,
    ) -> Result<(), Conflict> {
        let mut unscanned = LetterSet::NONE;
        while !changed.is_empty() {
            let old = *node;
            for cipher in changed & old.open {
                self.steps += u64::from(node.domains[cipher].size());
                self.pairs.revise(node, cipher);
            }
            unscanned = unscanned | changed;
            // The dearer rules wait for the pairs.
            if node.domains == old.domains {
                self.steps += STEPS_PER_MATCHING;
                if !all_different::is_possible(node) {
                    return Err(Conflict(node.open));
                }
                self.revise_words(node, unscanned, |word| (word & old.open).has_several())?;
                unscanned = LetterSet::NONE;
            }
            self.forward_check(node, old.open)?;
            changed = node.changed_since(&old);
        }
        Ok(())
    }

    fn revise_words(
        &mut self,
        node: &mut Node,
        changed: LetterSet,
        is_due: impl Fn(LetterSet) -> bool,
    ) -> Result<(), Conflict> {
        for table in &self.tables {
            for &(word, letters) in &table.words {
                if !(letters & changed).is_empty() && is_due(letters) {
                    self.steps += table.revise(word, node);
                    node.domains[word[0]].first().ok_or(Conflict(letters))?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node, puzzle, revised, set, small_puzzles};

    /// Revises everything until nothing changes.
    fn naive(puzzle: &Puzzle, pairs: &PairTable, mut node: Node) -> Option<Node> {
        loop {
            let old = node.domains;
            for (word, group) in puzzle.words() {
                node.domains = revised(&node.domains, word, group);
            }
            for cipher in node.open {
                pairs.revise(&mut node, cipher);
            }
            if node.domains == old {
                return all_different::is_possible(&node).then_some(node);
            }
        }
    }

    #[test]
    fn arc_consistency_reaches_the_naive_fixed_point() {
        for puzzle in small_puzzles() {
            let mut propagator = Propagator::new(&puzzle);
            let root = propagator.root;
            let (mut node, mut expected, mut changed) = (root, root, root.open);
            // Takes one option away at a time, down to a conflict.
            while propagator.make_arc_consistent(&mut node, changed).is_ok() {
                expected = naive(&puzzle, &propagator.pairs, expected).unwrap();
                assert_eq!(node.domains, expected.domains);
                let cipher = node.open.last().or(root.open.first()).unwrap();
                expected.domains[cipher].next();
                (node.domains, changed) = (expected.domains, LetterSet::of(cipher));
                node.open.add(cipher);
            }
            assert!(naive(&puzzle, &propagator.pairs, expected).is_none());
        }
    }

    #[test]
    fn forward_checking_revises_a_word_at_its_second_settled_letter() {
        // Each pair of slots allows "pqu", but no candidate does.
        let puzzle = puzzle("abc", "pqr pqs ptu vqu");
        let mut propagator = Propagator::new(&puzzle);
        let mut current = propagator.root;
        for (cipher, plain, expected) in
            [('a', 'p', ["p", "qt", "rsu"]), ('b', 'q', ["p", "q", "rs"])]
        {
            let guess = Guess { cipher: letter(cipher), plain: letter(plain) };
            assert!(propagator.assume(&mut current, guess).is_ok());
            assert_eq!(current.domains, node(&expected).domains);
        }
        assert_eq!(current.open, set("c"));
        // One revision, of one block and two candidates.
        assert_eq!(propagator.steps, 2 * STEPS_PER_GUESS + 3);
    }
}
