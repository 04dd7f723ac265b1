//! The cipher words and the candidates of one shape.
//!
//! A key keeps a word's *shape*, which is where its letters repeat. So a cipher word can only be a
//! dictionary word of the same shape, and those are its *candidates*. Among words of one shape the
//! repeats say nothing more, so each word is stored as its distinct letters, one to a *slot*:
//!
//! ```text
//! word    shape      slots
//! that    0 1 2 0    t h a
//! else    0 1 2 0    e l s
//! ```
//!
//! Apostrophes are part of a shape too, and have no slot. A group takes one byte for each slot of
//! each of its words and candidates.

use crate::letters::Letter;
use std::{cmp::Ordering, slice::Chunks};

/// Each list has its words end to end, `slots` letters to a word.
#[derive(Clone)]
pub(crate) struct Group {
    pub slots: usize,
    pub cipher_words: Vec<Letter>,
    /// Once `sort` has run, these are in alphabetical order, without repeats.
    pub candidates: Vec<Letter>,
}

impl Group {
    pub fn new(slots: usize) -> Group {
        Group { slots, cipher_words: Vec::new(), candidates: Vec::new() }
    }

    pub fn candidate_count(&self) -> usize {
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

    /// Sorts the candidates and drops their repeats.
    pub fn sort(&mut self) {
        // There may be millions, and a number takes a quarter of the memory that a slice does.
        let mut numbers: Vec<u32> = (0..self.candidate_count() as u32).collect();
        numbers.sort_unstable_by_key(|&number| self.candidate(number as usize));
        numbers.dedup_by_key(|number| self.candidate(*number as usize));
        let sorted = numbers.iter().flat_map(|&number| self.candidate(number as usize));
        self.candidates = sorted.copied().collect();
    }

    /// The candidate that has just these letters, by binary search.
    pub fn find(&self, letters: impl Iterator<Item = Letter> + Clone) -> Option<&[Letter]> {
        let (mut low, mut high) = (0, self.candidate_count());
        while low < high {
            let middle = (low + high) / 2;
            match self.candidate(middle).iter().copied().cmp(letters.clone()) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(self.candidate(middle)),
            }
        }
        None
    }

    /// The words and then the candidates.
    #[cfg(test)]
    pub fn spelt(&self) -> String {
        let spell = |word: &[Letter]| word.iter().map(|letter| letter.to_upper()).collect();
        let list = |words: Chunks<Letter>| words.map(spell).collect::<Vec<String>>().join(" ");
        format!("{}: {}", list(self.words()), list(self.candidates()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(text: &str) -> Vec<Letter> {
        text.chars().filter_map(Letter::from_char).collect()
    }

    #[test]
    fn one_candidate_listed_twice_is_kept_once() {
        let mut group = Group { candidates: letters("at at"), ..Group::new(2) };
        group.sort();
        assert_eq!(group.spelt(), ": AT");
    }

    #[test]
    fn sorted_candidates_have_no_repeats_and_each_can_be_found() {
        for candidates in ["to at to be if at", "at be be if to", "at be if to"] {
            let mut group = Group { candidates: letters(candidates), ..Group::new(2) };
            group.sort();
            assert_eq!(group.spelt(), ": AT BE IF TO");
            for word in ["ab", "at", "be", "by", "if", "to", "up"] {
                let found = group.find(letters(word).into_iter()).map(<[Letter]>::to_vec);
                assert_eq!(found, candidates.contains(word).then(|| letters(word)));
            }
        }
    }
}
