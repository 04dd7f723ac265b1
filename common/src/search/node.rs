//! What is known at one point of the search.
//!
//! A node is about a hundred bytes. So a guess is made on a copy, and taking the guess back is just
//! dropping that copy.

use crate::letters::*;

/// Each cipher letter's options. A letter that the message lacks has none.
pub(super) type Domains = ByLetter<LetterSet>;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub domains: Domains,
    /// The message's letters that are not settled, including any that are forced.
    pub open: LetterSet,
}

impl Node {
    /// Crosses off every option that `allowed` lacks.
    #[inline(always)]
    pub fn narrow(&mut self, allowed: &Domains) {
        self.domains = self.domains.zip(allowed, |domain, allowed| domain & allowed);
    }

    pub fn cross_off(&mut self, guess: Guess) {
        self.domains[guess.cipher].remove(guess.plain);
    }

    /// The cipher letters that have lost an option since `old`.
    pub fn changed_since(&self, old: &Node) -> LetterSet {
        let lost = old.domains.zip(&self.domains, |before, now| before - now);
        lost.letters_where(|options| !options.is_empty())
    }

    /// Whether the node has neither made `guess` nor ruled it out.
    pub fn is_in_doubt(&self, guess: Guess) -> bool {
        self.open.has(guess.cipher) && self.domains[guess.cipher].has(guess.plain)
    }

    /// Every option of every open letter.
    pub fn guesses(&self) -> Vec<Guess> {
        let guesses_for =
            |cipher| self.domains[cipher].iter().map(move |plain| Guess { cipher, plain });
        self.open.iter().flat_map(guesses_for).collect()
    }

    /// The key that a node with no open letter spells.
    pub fn key(&self) -> Key {
        Key(ByLetter(self.domains.0.map(LetterSet::first)))
    }
}

/// The supposition that `cipher` stands for `plain`.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cipher: Letter,
    pub plain: Letter,
}

/// Proof that a node holds no key, such as an empty domain.
#[derive(Debug)]
pub struct Conflict;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, node, set};

    #[test]
    fn a_guess_is_in_doubt_until_it_is_made_or_ruled_out() {
        let mut node = node(&["xy", "z"]);
        node.open.remove(letter('b'));
        let is_in_doubt = |(cipher, plain)| {
            node.is_in_doubt(Guess { cipher: letter(cipher), plain: letter(plain) })
        };
        assert_eq!([('a', 'x'), ('a', 'z'), ('b', 'z')].map(is_in_doubt), [true, false, false]);
    }

    #[test]
    fn narrowing_changes_the_letters_that_lose_an_option() {
        let old = node(&["xy", "xy", "z"]);
        let mut new = old;
        new.narrow(&node(&["ax", "xyz", "a"]).domains);
        assert_eq!(new.domains, node(&["x", "xy", ""]).domains);
        assert_eq!(new.changed_since(&old), set("ac"));
    }
}
