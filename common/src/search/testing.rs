//! Small seeded puzzles, and the naive versions that each technique is held to.

use super::join::{Join, Step};
use super::node::{Domains, Guess, Node};
use super::{backtracking::Backtracker, race::Race, task::Task, work::Work};
use crate::letters::{Key, Letter, LetterSet};
use crate::{group::Group, puzzle::Puzzle};
use std::rc::Rc;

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
pub(super) fn node(domains: &[&str]) -> Node {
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

/// Two-letter words that favour the early letters, which the join's plan does not allow for.
pub fn skewed_pairs() -> Puzzle {
    let (mut random, mut words) = (Random(4), Vec::new());
    while words.len() < 450 {
        let mut letter = || char::from(b'a' + random.below(26).min(random.below(40)) as u8);
        let word = String::from_iter([letter(), letter()]);
        if word[..1] != word[1..] && !words.contains(&word) {
            words.insert(random.below(words.len() + 1), word);
        }
    }
    puzzle(&words[..190].join(" "), &words.join(" "))
}

/// The task of a puzzle whose root has no conflict.
pub(super) fn task(puzzle: &Puzzle) -> Rc<Task> {
    Rc::new(Task::whole(&puzzle.groups).unwrap())
}

/// The node in which every letter of the message is open, and may be any plain letter.
pub(super) fn unnarrowed(puzzle: &Puzzle) -> Node {
    let open = puzzle.words().fold(LetterSet::NONE, |open, (it, _)| open | LetterSet::of_all(it));
    let mut node = Node { open, ..Node::default() };
    open.iter().for_each(|cipher| node.domains[cipher] = LetterSet::ALL);
    node
}

pub fn guess(cipher: char, plain: char) -> Guess {
    Guess { cipher: letter(cipher), plain: letter(plain) }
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
    extend(puzzle, unnarrowed(puzzle), LetterSet::NONE, String::new())
}

/// The keys, sorted and spelt as `all_keys` gives them.
pub fn spelt(keys: &[Key]) -> Vec<String> {
    let spell = |key: &Key| key.0.0.iter().flatten().map(|plain| plain.to_upper()).collect();
    let mut keys: Vec<String> = keys.iter().map(spell).collect();
    keys.sort();
    keys
}

/// No search in these tests needs this much work.
pub const AMPLE: Work = 1e8;

/// The keys that an engine finds, spelt, and its work.
pub type Outcome = (Vec<String>, Work);

/// Runs backtracking alone to its end.
pub(super) fn backtracked(task: &Rc<Task>) -> Outcome {
    let mut race = Race::without_join(task, AMPLE);
    assert_eq!(Backtracker::new(task, &mut race).explore(task.root, 1.0), Ok(()));
    (spelt(&race.keys), race.backtracking_work)
}

/// Runs the join alone to its end. A key that it finds twice is given twice.
pub(super) fn joined(mut join: Join) -> Outcome {
    let mut keys = Vec::new();
    loop {
        assert!(join.work < AMPLE, "the join does not finish");
        match join.step() {
            Step::Searching => {}
            Step::Found(key) => keys.push(key),
            Step::Exhausted => return (spelt(&keys), join.work),
        }
    }
}

/// Checks that `engine` finds just the naive keys of each small puzzle.
pub(super) fn assert_finds_every_key(engine: impl Fn(Task) -> Vec<String>) {
    let mut total = 0;
    for puzzle in small_puzzles() {
        let keys = Task::whole(&puzzle.groups).map_or(Vec::new(), &engine);
        assert_eq!(keys, all_keys(&puzzle));
        total += keys.len();
    }
    assert!(total > 3_000, "only {total} keys were compared");
}

/// Thirteen cipher letters have twelve plain letters between them, so there is no key. The doubled
/// letters may be anything, so counting all the options together does not show that.
pub fn thirteen_into_twelve(more_words: &str, more_candidates: &str) -> Puzzle {
    let doubles: Vec<String> = ('a'..='z').map(|c| format!("{c}{c}")).collect();
    let dictionary = format!("a b c d e f g h i j k l {} {more_candidates}", doubles.join(" "));
    puzzle(&format!("a b c d e f g h i j k l m yy zz {more_words}"), &dictionary)
}
