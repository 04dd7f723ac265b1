//! Small seeded puzzles, and the naive versions that each technique is held to.

use super::node::{Domains, Node};
use super::tally::{Stop, Tally};
use crate::letters::{Letter, LetterSet};
use crate::puzzle::{Group, Puzzle};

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

pub(super) fn set(letters: &str) -> LetterSet {
    LetterSet::of_all(&letters.chars().map(letter).collect::<Vec<_>>())
}

/// A node whose open letters a, b, c... have these domains.
pub(super) fn node(domains: &[&str]) -> Node {
    let mut node = Node::default();
    for (cipher, domain) in Letter::all().zip(domains) {
        node.domains[cipher] = set(domain);
        node.open.add(cipher);
    }
    node
}

pub fn puzzle(message: &str, dictionary: &str) -> Puzzle {
    let input = format!("{message}\n99999\n{}", dictionary.replace(' ', "\n"));
    Puzzle::read(input.as_bytes()).unwrap()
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

/// Over six letters, with anything from no key to hundreds.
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

/// Every letter of the message open, with the whole alphabet.
pub(super) fn unnarrowed(puzzle: &Puzzle) -> Node {
    let mut node = Node::default();
    for &cipher in puzzle.groups.iter().flat_map(|group| &group.cipher_words) {
        node.domains[cipher] = LetterSet::ALL;
        node.open.add(cipher);
    }
    node
}

/// The domains with a word's letters cut down to the candidates that fit them.
pub(super) fn revised(domains: &Domains, word: &[Letter], group: &Group) -> Domains {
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
        let cipher = match node.open.next() {
            Some(cipher) => cipher,
            None => return vec![key],
        };
        let mut keys = vec![];
        for plain in set("abcdef") - taken {
            node.domains[cipher] = LetterSet::of(plain);
            let key = format!("{key}{}", plain.to_upper());
            keys.extend(extend(puzzle, node, taken | LetterSet::of(plain), key));
        }
        keys
    }
    extend(puzzle, unnarrowed(puzzle), LetterSet::NONE, String::new())
}

/// The keys that a search records, as `all_keys` gives them.
pub fn recorded(search: impl FnOnce(&mut Tally) -> Result<(), Stop>) -> Vec<String> {
    let mut tally = Tally::new(usize::MAX, 1_000_000, None);
    assert!(search(&mut tally) != Err(Stop::OutOfGuesses));
    let plains = tally.keys.iter().map(|key| key.0.0.iter().flatten());
    let mut keys: Vec<String> = plains.map(|key| key.map(|it| it.to_upper()).collect()).collect();
    keys.sort();
    keys
}

/// The least power of two that is enough guesses for a search to finish.
pub fn guesses_needed(search: impl Fn(&mut Tally) -> Result<(), Stop>) -> u64 {
    let gives_up =
        |guesses| search(&mut Tally::new(usize::MAX, guesses, None)) == Err(Stop::OutOfGuesses);
    (0..24).map(|power| 1 << power).find(|&guesses| !gives_up(guesses)).unwrap()
}
