//! Small seeded puzzles, and the naive versions that each technique is held to.

use super::budget::{Budget, End, Engine, Step};
use super::node::{Domains, Node};
use super::task::Task;
use super::work::Work;
use crate::group::Group;
use crate::letters::{Key, Letter, LetterSet};
use crate::puzzle::Puzzle;
use std::ops::ControlFlow::Break;

/// A linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// A word of distinct letters, from the first `alphabet`.
    pub fn word(&mut self, alphabet: u8, length: usize) -> String {
        let mut letters: Vec<u8> = (b'a'..b'a' + alphabet).collect();
        (0..length).map(|_| char::from(letters.swap_remove(self.below(letters.len())))).collect()
    }
}

pub fn letter(c: char) -> Letter {
    Letter::from_char(c).unwrap()
}

pub fn letters(text: &str) -> Vec<Letter> {
    text.chars().map(letter).collect()
}

pub fn set(text: &str) -> LetterSet {
    LetterSet::of_all(&letters(text))
}

/// A node whose open letters a, b, c... have these domains.
pub fn node(domains: &[&str]) -> Node {
    let mut node = Node::default();
    for (cipher, domain) in Letter::all().zip(domains) {
        node.domains[cipher] = set(domain);
        node.open.add(cipher);
    }
    node
}

pub fn puzzle(message: &str, dictionary: &str) -> Puzzle {
    Puzzle::new(message, dictionary.split(' ')).unwrap()
}

/// For each length, a dictionary of `listed` random words and a message of `used` of them.
pub fn planted(seed: u64, alphabet: u8, kinds: &[(usize, usize, usize)]) -> Puzzle {
    let (mut random, mut message, mut dictionary) = (Random(seed), vec![], vec![]);
    for &(length, listed, used) in kinds {
        let words: Vec<String> = (0..listed).map(|_| random.word(alphabet, length)).collect();
        message.extend_from_slice(&words[..used]);
        dictionary.extend(words);
    }
    puzzle(&message.join(" "), &dictionary.join(" "))
}

/// Puzzles over six letters, which have anything from no key to hundreds.
pub fn small_puzzles() -> impl Iterator<Item = Puzzle> {
    (0..300).map(|seed| {
        let (mut random, mut message, mut dictionary) = (Random(seed), vec![], vec![]);
        for _ in 0..=random.below(3) {
            let length = 1 + random.below(6);
            let listed = 1 + random.below([5, 30, 70, 200, 200, 200][length - 1]);
            dictionary.extend((0..listed).map(|_| random.word(6, length)));
            message.extend((0..=random.below(3)).map(|_| random.word(6, length)));
        }
        puzzle(&message.join(" "), &dictionary.join(" "))
    })
}

impl Puzzle {
    /// Each cipher word's slots, and its group.
    pub(super) fn words(&self) -> impl Iterator<Item = (&[Letter], &Group)> {
        self.groups.iter().flat_map(|group| group.words().zip(std::iter::repeat(group)))
    }
}

/// Each of `endings` follows most pairs of the letters a to v in the dictionary.
pub fn pairs_with_endings(endings: &[&str]) -> Puzzle {
    let (mut random, mut message, mut dictionary) = (Random(1), vec![], vec![]);
    for ending in endings {
        let words: Vec<String> = (0..700).map(|_| random.word(22, 2) + ending).collect();
        message.extend_from_slice(&words[..260 / endings.len()]);
        dictionary.extend(words);
    }
    puzzle(&message.join(" "), &dictionary.join(" "))
}

/// The task of a puzzle whose root has no conflict.
pub fn task(puzzle: &Puzzle) -> Task {
    Task::new(puzzle).unwrap()
}

/// The domains with a word's letters cut down to the candidates that fit them.
pub fn revised(domains: &Domains, word: &[Letter], group: &Group) -> Domains {
    let fits =
        |candidate: &&[Letter]| word.iter().zip(*candidate).all(|(&c, &p)| domains[c].has(p));
    let mut revised = *domains;
    for (slot, &cipher) in word.iter().enumerate() {
        let plains: Vec<Letter> = group.candidates().filter(fits).map(|it| it[slot]).collect();
        revised[cipher] = LetterSet::of_all(&plains);
    }
    revised
}

/// Every key, as its plain letters in order, by trying each letter in turn.
pub fn all_keys(puzzle: &Puzzle) -> Vec<String> {
    fn extend(puzzle: &Puzzle, mut node: Node, taken: LetterSet, key: String) -> Vec<String> {
        if puzzle.words().any(|(it, group)| revised(&node.domains, it, group)[it[0]].is_empty()) {
            return vec![];
        }
        let cipher = match node.open.take_first() {
            Some(cipher) => cipher,
            None => return vec![key],
        };
        let mut keys = vec![];
        for plain in (set("abcdef") - taken).iter() {
            node.domains[cipher] = LetterSet::of(plain);
            let key = format!("{key}{}", plain.to_upper());
            keys.extend(extend(puzzle, node, taken | LetterSet::of(plain), key));
        }
        keys
    }
    extend(puzzle, Node::unnarrowed(puzzle), LetterSet::NONE, String::new())
}

/// The keys, sorted and spelt as `all_keys` gives them.
pub fn spelt(keys: &[Key]) -> Vec<String> {
    let spell = |key: &Key| key.0.0.iter().flatten().map(|plain| plain.to_upper()).collect();
    let mut keys: Vec<String> = keys.iter().map(spell).collect();
    keys.sort();
    keys
}

/// Every key that `engine` finds, repeats included.
pub fn keys_of(mut engine: impl Engine) -> Vec<String> {
    let mut keys = Vec::new();
    while engine.work() < Work(100_000_000) {
        match engine.step() {
            Step::Searching => {}
            Step::Found(key) => keys.push(key),
            Step::Exhausted => return spelt(&keys),
        }
    }
    panic!("the engine does not finish");
}

/// Every key that the engine for `puzzle` finds.
pub fn keys_by<E: Engine>(puzzle: &Puzzle, engine: impl Fn(&Task) -> E) -> Vec<String> {
    Task::new(puzzle).map_or(Vec::new(), |task| keys_of(engine(&task)))
}

/// The work that `engine` takes to find every key.
pub fn work_to_finish(mut engine: impl Engine) -> Work {
    while !matches!(engine.step(), Step::Exhausted) {
        assert!(engine.work() < Work(100_000_000), "the engine does not finish");
    }
    engine.work()
}

/// Whether `engine` can find `wanted` keys, or all that there are, within `limit`.
pub fn finishes(mut engine: impl Engine, wanted: usize, limit: Work) -> bool {
    Budget::new(wanted, limit, None).take_turn(&mut engine, Work::ENDLESS) == Break(End::Finished)
}

/// Thirteen cipher letters have twelve plain letters between them, so there is no key. The doubled
/// letters may be anything, so counting all the options together does not show that.
pub fn thirteen_into_twelve(more_words: &str, more_candidates: &str) -> Puzzle {
    let doubles: Vec<String> = ('a'..='z').map(|c| format!("{c}{c}")).collect();
    let dictionary = format!("a b c d e f g h i j k l {} {more_candidates}", doubles.join(" "));
    puzzle(&format!("a b c d e f g h i j k l m yy zz {more_words}"), &dictionary)
}
