//! Takes the settled letters out of a group's words and candidates.
//!
//! A settled letter is as good as a part of its word's shape. Say that p and q are settled on e and
//! d. Then `xypq` has the *pattern* `..ed`, where a dot is any letter but e or d, and its
//! candidates are the entries with that pattern:
//!
//! ```text
//! pattern   words        candidates           become
//! ..ed      xypq yzpq    used aged iced       xy yz    us ag ic
//! .e..      xpzw         best lean            xzw      bst lan
//! d...      (none)       dust                 nothing
//! ```
//!
//! So one group falls into groups of shorter words, which allow the open letters just what it did.
//! No candidate has two patterns, so the parts are no larger than the group, and one pass makes
//! them. They keep the order of their candidates.

use super::node::{Conflict, Node};
use crate::{group::Group, letters::*};
use std::collections::BTreeMap;

/// For each letter that is settled, or that a settled letter stands for, its plain letter.
type Settled = ByLetter<Option<Letter>>;

/// The groups that `groups` fall into. A word without an open letter is only looked up.
pub(super) fn without_settled<'a>(
    groups: impl Iterator<Item = &'a Group>,
    node: &Node,
) -> Result<Vec<Group>, Conflict> {
    let (mut in_words, mut in_candidates) = (Settled::default(), Settled::default());
    for cipher in Letter::all().filter(|&cipher| !node.open.has(cipher)) {
        if let Some(plain) = node.domains[cipher].first() {
            (in_words[cipher], in_candidates[plain]) = (Some(plain), Some(plain));
        }
    }
    let mut all_parts = Vec::new();
    for group in groups {
        let mut parts = BTreeMap::new();
        for word in group.words() {
            let slots = unsettled(word, &in_words).count();
            if slots == 0 {
                group.find(word.iter().filter_map(|&cipher| in_words[cipher])).ok_or(Conflict)?;
            } else {
                let part = parts.entry(pattern(word, &in_words)).or_insert(Group::new(slots));
                part.cipher_words.extend(unsettled(word, &in_words));
            }
        }
        for candidate in group.candidates() {
            if let Some(part) = parts.get_mut(&pattern(candidate, &in_candidates)) {
                part.candidates.extend(unsettled(candidate, &in_candidates));
            }
        }
        all_parts.extend(parts.into_values());
    }
    Ok(all_parts)
}

/// The pattern as a number in base 27, which is quick to compare: `..ed` has the digits 0 0 5 4.
/// Even 26 such digits fit into 128 bits.
fn pattern(letters: &[Letter], settled: &Settled) -> u128 {
    let digit = |letter: Letter| settled[letter].map_or(0, |plain| plain.index() + 1);
    letters.iter().fold(0, |number, &letter| number * 27 + digit(letter) as u128)
}

fn unsettled<'a>(letters: &'a [Letter], settled: &'a Settled) -> impl Iterator<Item = Letter> + 'a {
    letters.iter().copied().filter(move |&letter| settled[letter].is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, puzzle, set, unnarrowed};

    /// The parts if p, q, r and s are settled on e, d, o and w.
    fn parts(message: &str, dictionary: &str) -> Option<Vec<String>> {
        let puzzle = puzzle(message, dictionary);
        let mut node = unnarrowed(&puzzle);
        for (cipher, plain) in [('p', "e"), ('q', "d"), ('r', "o"), ('s', "w")] {
            node.domains[letter(cipher)] = set(plain);
            node.open.remove(letter(cipher));
        }
        Some(without_settled(puzzle.groups.iter(), &node).ok()?.iter().map(Group::spelt).collect())
    }

    #[test]
    fn a_group_falls_apart_by_where_its_settled_letters_are() {
        let parts = parts("xypq xpzw yzpq", "aged best dust iced lean lend");
        assert_eq!(parts.unwrap(), ["XY YZ: AG IC", "XZW: BST LAN"]);
    }

    #[test]
    fn a_word_without_an_open_letter_must_be_a_candidate() {
        assert_eq!(parts("rspq", "aged owed"), Some(vec![]));
        assert_eq!(parts("rspq", "aged owes"), None);
    }

    #[test]
    fn the_longest_pattern_does_not_overflow() {
        let all_z = Settled::all(Some(letter('z')));
        assert_eq!(pattern(&[letter('a'); 26], &all_z), 27_u128.pow(26) - 1);
    }
}
