//! What is known at one point of the search.

use crate::letters::{ByLetter, Letter, LetterSet};

/// Empty for a letter that the message lacks.
pub(super) type Domains = ByLetter<LetterSet>;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub domains: Domains,
    pub open: LetterSet,
}

impl Node {
    #[inline(always)]
    pub fn narrow(&mut self, allowed: &Domains) {
        self.domains = self.domains.zip(allowed, |a, b| a & b);
    }

    pub fn changed_since(&self, old: &Node) -> LetterSet {
        old.domains.zip(&self.domains, |a, b| a - b).letters_where(|lost| !lost.is_empty())
    }
}

pub(super) struct Guess {
    pub cipher: Letter,
    pub plain: Letter,
}

/// A dead end, and the cipher letters in it.
pub(super) struct Conflict(pub LetterSet);

#[cfg(test)]
mod tests {
    use crate::search::testing::{node, set};

    #[test]
    fn narrowing_changes_the_letters_that_lose_an_option() {
        let old = node(&["xy", "xy", "z"]);
        let mut new = old;
        new.narrow(&node(&["ax", "xyz", "a"]).domains);
        assert_eq!(new.domains, node(&["x", "xy", ""]).domains);
        assert_eq!(new.changed_since(&old), set("ac"));
    }
}
