//! The all-different rule, beyond taking a settled letter from the others.

use super::Node;
use crate::letters::{ByLetter, Letter, LetterSet};

/// With no plain letter to spare, each needs a cipher letter. Finds one with the fewest takers,
/// if they are under `limit` and 8. With too few plain letters, finds one with none.
pub(super) fn scarcest(node: &Node, limit: u32) -> Option<Letter> {
    // The plain letters with over 0, 1, 2... takers, all counted at once.
    let mut over = [LetterSet::NONE; 8];
    for cipher in node.open.iter() {
        let mut carry = node.options[cipher];
        over.iter_mut().for_each(|set| (*set, carry) = (*set | carry, *set & carry));
    }
    match over[0].len().checked_sub(node.open.len()) {
        None => (LetterSet::ALL - over[0]).first(),
        Some(0) => over.iter().take(limit as usize).find_map(|&set| (over[0] - set).first()),
        Some(_) => None,
    }
}

/// Whether the open letters can all differ, in at most 26³ steps. Guessing would take factorial
/// time to see that 13 letters do not fit into 12.
pub(super) fn can_match(node: &Node) -> bool {
    let holders = &mut Holders::default();
    node.open.iter().all(|cipher| seat(cipher, node, holders, &mut LetterSet(0)))
}

type Holders = ByLetter<Option<Letter>>;

/// Gives `cipher` a plain letter, moving its holder on to another if need be.
fn seat(cipher: Letter, node: &Node, holders: &mut Holders, tried: &mut LetterSet) -> bool {
    while let Some(plain) = (node.options[cipher] - *tried).first() {
        tried.add(plain);
        if holders[plain].map_or(true, |holder| seat(holder, node, holders, tried)) {
            holders[plain] = Some(cipher);
            return true;
        }
    }
    false
}
