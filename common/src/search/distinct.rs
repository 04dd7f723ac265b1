//! The all-different rule, beyond taking a settled letter from the others.

use super::*;

/// With few plain letters to spare, nearly all need a cipher letter. Finds the one with the fewest
/// takers, if they and the spares are under `limit`. Returns it and the spares.
pub(super) fn scarcest(node: &Node, limit: u32) -> Option<(Letter, i32)> {
    // The plain letters with over 0, 1, 2... takers, all counted at once.
    let mut over = [LetterSet::NONE; 8];
    for cipher in node.open.iter() {
        let mut carry = node.options[cipher];
        over.iter_mut().for_each(|set| (*set, carry) = (*set | carry, *set & carry));
    }
    let spare = over[0].len() as i32 - node.open.len() as i32;
    // With too few, one that has no taker ends the path.
    let needed = if spare < 0 { LetterSet::ALL } else { over[0] };
    let mut counts = over.iter().zip(spare..limit as i32);
    counts.find_map(|(&set, _)| Some(((needed - set).first()?, spare)))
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
