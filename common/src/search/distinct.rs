//! The all-different rule, beyond taking a settled letter from the others.

use super::{DeadEnd, Node};
use crate::letters::{ByLetter, Letter, LetterSet};

/// With no plain letter to spare, one that only one cipher letter can take must go to it.
/// Says whether that placed any. One pass over the letters.
pub(super) fn place_needed_letters(node: &mut Node) -> Result<bool, DeadEnd> {
    let (mut once, mut twice) = (LetterSet::NONE, LetterSet::NONE);
    for cipher in node.open.iter() {
        twice = twice | once & node.options[cipher];
        once = once | node.options[cipher];
    }
    let spare = once.len().checked_sub(node.open.len()).ok_or(LetterSet::NONE)?;
    if spare > 0 || once == twice {
        return Ok(false);
    }
    for cipher in node.open.iter() {
        if let Some(needed) = (node.options[cipher] - twice).first() {
            node.options[cipher] = LetterSet::of(needed);
        }
    }
    Ok(true)
}

/// Whether the open letters can all differ, by augmenting paths in at most 26³ steps. Guessing
/// would take factorial time to see that 13 letters do not fit into 12.
pub(super) fn can_match(node: &Node) -> bool {
    let mut holders = Holders::default();
    node.open.iter().all(|cipher| seat(cipher, node, &mut holders, &mut LetterSet(0)))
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
