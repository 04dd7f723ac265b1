//! Checks that the open letters can all take different plain letters, whatever their words say.
//!
//! Guessing takes factorial time to see that 13 cipher letters do not fit into 12 plain ones. A
//! bipartite matching, found by Kuhn's algorithm, takes 26³ steps at most. It seats the cipher
//! letters one by one, and moves those already seated if that makes room:
//!
//! ```text
//! x: p q    takes p
//! y: p      wants p, so x moves on to q
//! z: p q    wants p, but y cannot move; wants q, but x cannot move: there is no matching
//! ```

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::search::node::Node;

/// For each plain letter, the cipher letter that is seated on it.
type Holders = ByLetter<Option<Letter>>;

pub(super) fn exists(node: &Node) -> bool {
    let mut holders = Holders::default();
    node.open.iter().all(|cipher| seat(cipher, node, &mut holders, &mut LetterSet::default()))
}

/// Tries to seat `cipher` on one of its options, moving that letter's holder if it has one. `tried`
/// has the plain letters that this attempt has already asked for, so that it cannot go in circles.
fn seat(cipher: Letter, node: &Node, holders: &mut Holders, tried: &mut LetterSet) -> bool {
    while let Some(plain) = (node.domains[cipher] - *tried).first() {
        tried.add(plain);
        let is_vacated = match holders[plain] {
            Some(holder) => seat(holder, node, holders, tried),
            None => true,
        };
        if is_vacated {
            holders[plain] = Some(cipher);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{Random, node};

    fn naive(domains: &[&str], taken: &str) -> bool {
        domains.split_first().map_or(true, |(first, rest)| {
            first.chars().any(|c| !taken.contains(c) && naive(rest, &format!("{taken}{c}")))
        })
    }

    #[test]
    fn it_agrees_with_trying_every_way() {
        let (mut random, mut possible) = (Random(1), 0);
        for _ in 0..1000 {
            let sizes: Vec<usize> = (0..6).map(|_| 1 + random.below(3)).collect();
            let domains: Vec<String> = sizes.iter().map(|&size| random.word(7, size)).collect();
            let domains: Vec<&str> = domains.iter().map(String::as_str).collect();
            assert_eq!(exists(&node(&domains)), naive(&domains, ""), "{domains:?}");
            possible += usize::from(naive(&domains, ""));
        }
        assert!((200..800).contains(&possible), "{possible}");
    }
}
