//! Arc consistency: crossing off options until each one left is part of a candidate that fits, in
//! every word that has its letter. (An *arc* is the literature's name for a letter and one rule.)
//!
//! Forward checking waits until a letter is settled. This acts as soon as one loses an option:
//!
//! ```text
//! xy: at an to be    x is a or t, since another word has ruled out b
//! x = a allows y     n t
//! x = t allows y     o
//! so y is one of     n o t, and e is crossed off
//! ```
//!
//! Each loss may cause another, so one can travel the length of a chain of words. A round costs up
//! to 26 table rows for each letter that changed, and a look at every candidate of its long words.

use super::matching;
use crate::letters::{Letter, LetterSet};
use crate::search::node::{Conflict, Domains, Guess, Node};
use crate::search::rules::Rules;
use crate::search::work::Work;

/// The price of merging one row of the table of pairs.
const ROW: Work = Work(1);
/// The price of checking that the open letters can all differ.
const MATCHING: Work = Work(200);

/// Makes `node` arc consistent, given that it was so before the `changed` letters lost options. On
/// the way it settles forced letters, and has `matching` check that the open ones can all differ.
pub(super) fn enforce(
    rules: &Rules,
    node: &mut Node,
    mut changed: LetterSet,
    work: &mut Work,
) -> Result<(), Conflict> {
    // These letters have changed since their words were last revised.
    let mut unrevised = LetterSet::NONE;
    while !changed.is_empty() {
        let old = *node;
        for cipher in (changed & node.open).iter() {
            revise_pairs(rules, node, cipher, work);
        }
        unrevised = unrevised | changed;
        // The matching and the words cost more, so they wait until the pairs have nothing to add.
        if node.domains == old.domains {
            *work += MATCHING;
            if !matching::exists(node) {
                return Err(Conflict);
            }
            revise_words(rules, node, unrevised, work)?;
            unrevised = LetterSet::NONE;
        }
        rules.forward_check(node, work)?;
        changed = node.changed_since(&old);
    }
    Ok(())
}

/// Crosses off, for every letter, what no option of `cipher` allows.
fn revise_pairs(rules: &Rules, node: &mut Node, cipher: Letter, work: &mut Work) {
    let mut allowed = Domains::default();
    for plain in node.domains[cipher].iter() {
        *work += ROW;
        allowed = allowed.zip(rules.pairs.row(Guess { cipher, plain }), |so_far, row| so_far | row);
    }
    node.narrow(&allowed);
}

/// Revises the words that have one of the `changed` letters.
fn revise_words(
    rules: &Rules,
    node: &mut Node,
    changed: LetterSet,
    work: &mut Work,
) -> Result<(), Conflict> {
    for word in &rules.words {
        // Forward checking has done all that can be done for a word with one open letter or none.
        if word.letters.meets(changed) && (word.letters & node.open).has_several() {
            word.revise(node, work)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::search::testing::{revised, small_puzzles};

    /// Revises every word and every pair until nothing changes.
    fn naive(puzzle: &Puzzle, rules: &Rules, mut node: Node) -> Option<Node> {
        loop {
            let old = node.domains;
            for (word, group) in puzzle.words() {
                node.domains = revised(&node.domains, word, group);
            }
            for cipher in node.open.iter() {
                revise_pairs(rules, &mut node, cipher, &mut Work::default());
            }
            if node.domains == old {
                return matching::exists(&node).then_some(node);
            }
        }
    }

    #[test]
    fn it_reaches_the_naive_fixed_point() {
        for puzzle in small_puzzles() {
            let rules = Rules::new(&puzzle);
            let (mut node, mut expected, mut changed) =
                (rules.widest, rules.widest, rules.widest.open);
            // One option goes at a time, down to a conflict.
            while enforce(&rules, &mut node, changed, &mut Work::default()).is_ok() {
                expected = naive(&puzzle, &rules, expected).unwrap();
                assert_eq!(node.domains, expected.domains);
                let cipher = node.open.iter().last().or(rules.widest.open.first()).unwrap();
                expected.domains[cipher].take_first();
                (node.domains, changed) = (expected.domains, LetterSet::of(cipher));
                node.open.add(cipher);
            }
            assert!(naive(&puzzle, &rules, expected).is_none());
        }
    }
}
