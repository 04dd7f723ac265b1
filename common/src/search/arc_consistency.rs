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

use super::node::{Conflict, Domains, Guess, Node};
use super::task::{GLANCE, Task};
use super::work::Work;
use crate::letters::*;

/// The price of merging one row of the table of pairs.
const ROW: Work = 1.0;
/// The price of checking that the open letters can all differ.
const MATCHING: Work = 200.0;

/// Makes `node` arc consistent, given that it was so before the `changed` letters lost options. On
/// the way it settles forced letters, and checks that the open ones can all differ.
pub(super) fn enforce(
    task: &Task,
    node: &mut Node,
    mut changed: LetterSet,
    work: &mut Work,
) -> Result<(), Conflict> {
    // These letters have changed since their words were last revised.
    let mut unrevised = LetterSet::NONE;
    while !changed.is_empty() {
        let old = *node;
        for cipher in (changed & node.open).iter() {
            revise_pairs(task, node, cipher, work);
        }
        unrevised = unrevised | changed;
        // The matching and the words cost more, so they wait until the pairs have nothing to add.
        if node.domains == old.domains {
            *work += MATCHING;
            if !can_all_differ(node) {
                return Err(Conflict);
            }
            *work += GLANCE * task.long_words.len() as Work;
            for word in &task.long_words {
                // Forward checking has done all that can be done for a word with one open letter.
                if word.letters.meets(unrevised) && (word.letters & node.open).has_several() {
                    word.revise(node, work)?;
                }
            }
            unrevised = LetterSet::NONE;
        }
        task.forward_check(node, work)?;
        changed = node.changed_since(&old);
    }
    Ok(())
}

/// Crosses off, for every letter, what no option of `cipher` allows.
fn revise_pairs(task: &Task, node: &mut Node, cipher: Letter, work: &mut Work) {
    let mut allowed = Domains::default();
    for plain in node.domains[cipher].iter() {
        *work += ROW;
        allowed = allowed.zip(task.pairs.row(Guess { cipher, plain }), |so_far, row| so_far | row);
    }
    node.narrow(&allowed);
}

/// For each plain letter, the cipher letter that is seated on it.
type Holders = ByLetter<Option<Letter>>;

/// Whether the open letters can all take different plain letters, whatever their words say.
///
/// Guessing takes factorial time to see that 13 cipher letters do not fit into 12 plain ones. A
/// bipartite matching, found by Kuhn's algorithm, takes 26³ steps at most. It seats the cipher
/// letters one by one, and moves those already seated if that makes room:
///
/// ```text
/// x: p q    takes p
/// y: p      wants p, so x moves on to q
/// z: p q    wants p, but y cannot move; wants q, but x cannot move: there is no matching
/// ```
fn can_all_differ(node: &Node) -> bool {
    let mut holders = Holders::default();
    node.open.iter().all(|cipher| seat(cipher, node, &mut holders, &mut LetterSet::default()))
}

/// Tries to seat `cipher` on one of its options, moving that letter's holder if it has one. `tried`
/// has the plain letters that this attempt has already asked for, so that it cannot go in circles.
fn seat(cipher: Letter, node: &Node, holders: &mut Holders, tried: &mut LetterSet) -> bool {
    while let Some(plain) = (node.domains[cipher] - *tried).first() {
        tried.add(plain);
        if holders[plain].map_or(true, |holder| seat(holder, node, holders, tried)) {
            holders[plain] = Some(cipher);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::search::testing::{Random, node, planted, revised, small_puzzles, task};

    /// Revises every word and every pair until nothing changes.
    fn naive(puzzle: &Puzzle, task: &Task, mut node: Node) -> Option<Node> {
        loop {
            let old = node.domains;
            for (word, group) in puzzle.words() {
                node.domains = revised(&node.domains, word, group);
            }
            for cipher in node.open.iter() {
                revise_pairs(task, &mut node, cipher, &mut 0.0);
            }
            if node.domains == old {
                return can_all_differ(&node).then_some(node);
            }
        }
    }

    #[test]
    fn it_reaches_the_naive_fixed_point() {
        for puzzle in small_puzzles() {
            let task = match Task::whole(&puzzle.groups) {
                Ok(task) if !task.root.open.is_empty() => task,
                _ => continue,
            };
            let (mut node, mut expected, mut changed) = (task.root, task.root, task.root.open);
            // One option goes at a time, down to a conflict.
            while enforce(&task, &mut node, changed, &mut 0.0).is_ok() {
                expected = naive(&puzzle, &task, expected).unwrap();
                assert_eq!(node.domains, expected.domains);
                let cipher = node.open.iter().last().or(task.root.open.first()).unwrap();
                expected.domains[cipher].take_first();
                (node.domains, changed) = (expected.domains, LetterSet::of(cipher));
                node.open.add(cipher);
            }
            assert!(naive(&puzzle, &task, expected).is_none());
        }
    }

    #[test]
    fn a_round_pays_for_its_rows_its_matching_and_the_words_that_it_passes_over() {
        let task = task(&planted(1, 26, &[(2, 2000, 1), (3, 1500, 2)]));
        let short = task.words().last().unwrap().letters;
        assert!(!task.long_words.iter().any(|word| word.letters.meets(short)));
        let (mut node, mut work) = (task.root, 0.0);
        assert!(enforce(&task, &mut node, short, &mut work).is_ok());
        assert_eq!(work, ROW * 52.0 + MATCHING + GLANCE * 2.0 + crate::search::task::GUESS);
    }

    fn can_be_seated(domains: &[&str], taken: &str) -> bool {
        domains.split_first().map_or(true, |(first, rest)| {
            first.chars().any(|c| !taken.contains(c) && can_be_seated(rest, &format!("{taken}{c}")))
        })
    }

    #[test]
    fn the_matching_agrees_with_trying_every_way() {
        let (mut random, mut possible) = (Random(1), 0);
        for _ in 0..1000 {
            let sizes: Vec<usize> = (0..6).map(|_| 1 + random.below(3)).collect();
            let domains: Vec<String> = sizes.iter().map(|&size| random.word(7, size)).collect();
            let domains: Vec<&str> = domains.iter().map(String::as_str).collect();
            assert_eq!(can_all_differ(&node(&domains)), can_be_seated(&domains, ""), "{domains:?}");
            possible += usize::from(can_be_seated(&domains, ""));
        }
        assert!((200..800).contains(&possible), "{possible}");
    }
}
