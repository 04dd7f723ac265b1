//! The cipher words and the candidates of one shape.
//!
//! A key keeps a word's *shape*, which is its pattern of repeats. So a cipher word can only be a
//! dictionary word of the same shape, and those are its *candidates*. Among words of one shape the
//! repeats say nothing more, so each word is stored as its distinct letters, one to a *slot*:
//!
//! ```text
//! word    shape      slots
//! that    0 1 2 0    t h a
//! else    0 1 2 0    e l s
//! ```
//!
//! A group takes one byte for each slot of each of its words and candidates.

use crate::letters::Letter;
use std::slice::Chunks;

/// Each list has its words end to end, `slots` letters to a word.
#[derive(Clone)]
pub(crate) struct Group {
    pub slots: usize,
    pub cipher_words: Vec<Letter>,
    pub candidates: Vec<Letter>,
}

impl Group {
    pub fn new(slots: usize) -> Group {
        Group { slots, cipher_words: Vec::new(), candidates: Vec::new() }
    }

    /// The number of candidates.
    pub fn count(&self) -> usize {
        self.candidates.len() / self.slots
    }

    pub fn words(&self) -> Chunks<'_, Letter> {
        self.cipher_words.chunks(self.slots)
    }

    pub fn candidates(&self) -> Chunks<'_, Letter> {
        self.candidates.chunks(self.slots)
    }

    pub fn candidate(&self, number: usize) -> &[Letter] {
        &self.candidates[number * self.slots..][..self.slots]
    }

    /// The words and then the candidates.
    #[cfg(test)]
    pub fn spelt(&self) -> String {
        let spell = |word: &[Letter]| word.iter().map(|letter| letter.to_upper()).collect();
        let list = |words: Chunks<Letter>| words.map(spell).collect::<Vec<String>>().join(" ");
        format!("{}: {}", list(self.words()), list(self.candidates()))
    }
}
