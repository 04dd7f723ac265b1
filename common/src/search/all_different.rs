//! All-different, by bipartite matching in 26³ steps at most. Guessing takes factorial time to see
//! that 13 letters do not fit into 12.

use super::node::Node;
use crate::letters::{ByLetter, Letter, LetterSet};

/// Who holds each plain letter.
type Holders = ByLetter<Option<Letter>>;

pub(super) fn is_possible(node: &Node) -> bool {
    let mut holders = Holders::default();
    node.open.into_iter().all(|cipher| augment(cipher, node, &mut holders, &mut LetterSet(0)))
}

/// Kuhn's algorithm: finds `cipher` a letter, moving its holder on if need be.
fn augment(cipher: Letter, node: &Node, holders: &mut Holders, tried: &mut LetterSet) -> bool {
    while let Some(plain) = (node.domains[cipher] - *tried).first() {
        tried.add(plain);
        if holders[plain].map_or(true, |holder| augment(holder, node, holders, tried)) {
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
            assert_eq!(is_possible(&node(&domains)), naive(&domains, ""), "{domains:?}");
            possible += usize::from(naive(&domains, ""));
        }
        assert!((200..800).contains(&possible), "{possible}");
    }
}
