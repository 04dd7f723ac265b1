//! Sorts a message's words into groups by shape, and then each dictionary entry into its group.
//!
//! An entry of a shape that the message lacks is dropped at once, so the dictionary is never held
//! whole. Each word and each entry costs one pass over its letters and one look-up in a hash table.

use crate::{group::Group, letters::Letter};
use std::collections::{HashMap, HashSet};

/// The straight apostrophe and the curly one.
const APOSTROPHES: [char; 2] = ['\'', '\u{2019}'];

#[derive(Default)]
pub(crate) struct Grouping {
    pub groups: Vec<Group>,
    /// The number of entries that were offered, whether or not they became candidates.
    pub entries: usize,
    pub non_words: usize,
    /// Each shape's index among the groups.
    group_of_shape: HashMap<Shape, usize>,
    buffer: Word,
}

impl Grouping {
    /// Makes a group for each shape in `message`, as yet without candidates.
    pub fn new(message: &str) -> Grouping {
        let (mut grouping, mut seen) = (Grouping::default(), HashSet::new());
        let Grouping { groups, group_of_shape, buffer, .. } = &mut grouping;
        for text in message.split(separates_words).filter(|&text| seen.insert(text)) {
            if let Some(word) = buffer.parse(text) {
                let index = *group_of_shape.entry(word.shape.clone()).or_insert_with(|| {
                    groups.push(Group::new(word.letters.len()));
                    groups.len() - 1
                });
                groups[index].cipher_words.extend(&word.letters);
            }
        }
        grouping
    }

    pub fn add_entry(&mut self, entry: &str) {
        self.entries += 1;
        if let Some(word) = self.buffer.parse(entry) {
            if let Some(&index) = self.group_of_shape.get(&word.shape) {
                self.groups[index].candidates.extend(&word.letters);
            }
        } else {
            self.non_words += 1;
        }
    }

    /// The first word of `message` that has no candidate.
    pub fn first_misfit<'a>(&mut self, message: &'a str) -> Option<&'a str> {
        let empty_group = self.groups.iter().position(|group| group.candidate_count() == 0)?;
        let Grouping { group_of_shape, buffer, .. } = self;
        let mut group_of = |text: &str| group_of_shape.get(&buffer.parse(text)?.shape).copied();
        message.split(separates_words).find(|text| group_of(text) == Some(empty_group))
    }
}

pub(super) fn separates_words(c: char) -> bool {
    !c.is_ascii_alphabetic() && !APOSTROPHES.contains(&c)
}

/// The slot of each character of a word. An apostrophe is its ASCII code, which is above any slot.
type Shape = Vec<u8>;

/// A word as its shape and its slots. One value is filled again for every word, to save allocating.
#[derive(Default)]
struct Word {
    shape: Shape,
    /// The letter in each slot.
    letters: Vec<Letter>,
}

impl Word {
    /// Fills this from `text`. The result is `None` unless `text` is a word: letters, of which
    /// there must be one, and apostrophes.
    fn parse(&mut self, text: &str) -> Option<&Word> {
        self.shape.clear();
        self.letters.clear();
        for c in text.chars() {
            let code = match Letter::from_char(c) {
                Some(letter) => self.slot_for(letter) as u8,
                None if APOSTROPHES.contains(&c) => b'\'',
                None => return None,
            };
            self.shape.push(code);
        }
        if self.letters.is_empty() { None } else { Some(self) }
    }

    /// The slot that has `letter`. A letter that is new to the word gets the next slot.
    fn slot_for(&mut self, letter: Letter) -> usize {
        self.letters.iter().position(|&seen| seen == letter).unwrap_or_else(|| {
            self.letters.push(letter);
            self.letters.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_has_each_letters_slot_and_the_apostrophes() {
        let shape = |text| Word::default().parse(text).map(|word| word.shape.clone());
        assert_eq!(shape("That’s"), Some(vec![0, 1, 2, 0, b'\'', 3]));
        assert_eq!(shape("that-s"), None);
    }
}
