//! Estimates how many options a letter will have in the join, without running it.
//!
//! Say that a letter is one of 8 vowels, that 2 vowels come before it in the order, and that it
//! completes two words which each pass half of what they are given. Then a partial key has
//! (8 − 2) × ½ × ½ = 1.5 options for it, on average. A word that the letter does not complete
//! counts in the same way, but passes more.
//!
//! That treats the words as independent, which is close to true in a random dictionary and can be
//! far out in one with structure. An estimate takes one pass over the letter's words.

use crate::letters::{ByLetter, Letter, LetterSet};
use crate::search::census::letters_left;
use crate::search::node::Node;
use crate::search::task::Task;
use crate::search::work::Work;
use std::rc::Rc;

/// The price of an estimate and of ranking the order that it is for, before the letter's words.
const ESTIMATE: Work = Work(20);
/// A word is so quick to allow for that this many take one unit of work.
const WORDS_PER_UNIT: u64 = 2;

pub(crate) struct Model {
    root: Node,
    /// For each cipher letter, the words that have it.
    words: ByLetter<Vec<Word>>,
}

struct Word {
    letters: LetterSet,
    /// `Census::pass_rates` for the word's group.
    pass_rates: Rc<[f64]>,
}

impl Model {
    pub fn new(task: &Task) -> Model {
        let mut words: ByLetter<Vec<Word>> = ByLetter::default();
        for (group, census) in &task.rules.groups {
            let pass_rates: Rc<[f64]> = census.pass_rates().into();
            for letters in group.words().map(LetterSet::of_all) {
                for cipher in letters.iter() {
                    words[cipher].push(Word { letters, pass_rates: pass_rates.clone() });
                }
            }
        }
        Model { root: task.root, words }
    }

    /// The price of one call of `growth` for each of `letters`.
    pub fn price(&self, letters: LetterSet) -> Work {
        let words: usize = letters.iter().map(|cipher| self.words[cipher].len()).sum();
        ESTIMATE * letters.size().into() + Work(words as u64 / WORDS_PER_UNIT)
    }

    /// How many options `cipher` has on average, for a partial key of the `placed` letters.
    pub fn growth(&self, cipher: Letter, placed: LetterSet) -> f64 {
        let domain = self.root.domains[cipher];
        let competitors = self.root.domains.letters_where(|other| other.meets(domain)) & placed;
        let pass_rate = |word: &Word| word.pass_rates[(word.letters & placed).size() as usize];
        let passing: f64 = self.words[cipher].iter().map(pass_rate).product();
        letters_left(domain, competitors.size()) * passing
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::testing::{letter, puzzle, set, task};

    #[test]
    fn only_letters_of_one_class_compete_and_a_complete_word_passes_its_share() {
        // There are two consonants and four vowels, and half of their pairs are words.
        let puzzle = puzzle("pu pv qw", "ba be di do");
        let model = Model::new(&task(&puzzle));
        let growth = |placed| model.growth(letter('u'), set(placed));
        assert_eq!(["", "q", "v", "vw", "p", "pv"].map(growth), [4.0, 4.0, 3.0, 2.0, 2.0, 1.5]);
    }
}
