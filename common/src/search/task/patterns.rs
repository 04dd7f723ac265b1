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

use crate::group::Group;
use crate::letters::{ByLetter, Letter, LetterSet};
use crate::search::node::Node;
use std::collections::HashMap;

/// For each letter that is settled, or that a settled letter stands for, its plain letter.
type Known = ByLetter<Option<Letter>>;

/// The groups that `group` falls into. `node` has passed forward checking, so a word without an
/// open letter is known to fit, and is left out.
pub(super) fn without_settled(group: &Group, node: &Node) -> Vec<Group> {
    let (mut in_words, mut in_candidates) = (Known::default(), Known::default());
    for cipher in (LetterSet::ALL - node.open).iter() {
        if let Some(plain) = node.domains[cipher].first() {
            (in_words[cipher], in_candidates[plain]) = (Some(plain), Some(plain));
        }
    }

    let (mut parts, mut part_of_pattern) = (Vec::new(), HashMap::new());
    for word in group.words() {
        let slots = unknown(word, &in_words).count();
        if slots > 0 {
            let part = *part_of_pattern.entry(pattern(word, &in_words)).or_insert_with(|| {
                parts.push(Group::new(slots));
                parts.len() - 1
            });
            parts[part].cipher_words.extend(unknown(word, &in_words));
        }
    }
    if !parts.is_empty() {
        for candidate in group.candidates() {
            if let Some(&part) = part_of_pattern.get(&pattern(candidate, &in_candidates)) {
                parts[part].candidates.extend(unknown(candidate, &in_candidates));
            }
        }
    }
    parts
}

/// The pattern as a number in base 27, which is quick to hash: `..ed` has the digits 0 0 5 4. Even
/// 26 such digits fit into 128 bits.
fn pattern(letters: &[Letter], known: &Known) -> u128 {
    let digit = |letter: Letter| known[letter].map_or(0, |plain| plain.index() + 1);
    letters.iter().fold(0, |number, &letter| number * 27 + digit(letter) as u128)
}

fn unknown<'a>(letters: &'a [Letter], known: &'a Known) -> impl Iterator<Item = Letter> + 'a {
    letters.iter().copied().filter(move |&letter| known[letter].is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, puzzle, set};

    #[test]
    fn a_group_falls_apart_by_where_its_known_letters_are() {
        let puzzle = puzzle("xypq xpzw yzpq rspq", "aged best dust iced lean lend");
        let mut node = Node::unnarrowed(&puzzle);
        for (cipher, plain) in [('p', "e"), ('q', "d"), ('r', "o"), ('s', "w")] {
            node.domains[letter(cipher)] = set(plain);
            node.open.remove(letter(cipher));
        }
        let parts = without_settled(&puzzle.groups[0], &node);
        let parts: Vec<String> = parts.iter().map(Group::spelt).collect();
        assert_eq!(parts, ["XY YZ: AG IC", "XZW: BST LAN"]);
    }

    #[test]
    fn the_longest_pattern_does_not_overflow() {
        let all_z = Known::all(Some(letter('z')));
        assert_eq!(pattern(&[letter('a'); 26], &all_z), 27_u128.pow(26) - 1);
    }
}
