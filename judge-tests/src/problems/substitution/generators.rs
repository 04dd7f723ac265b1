//! Inputs for the substitution problems. A draft that turns out ambiguous is drawn again.

use super::validator::LIMIT;
use super::{Substitution, families, is_unique};
use crate::generate::draft::Draft;
use crate::generate::random::Random;
use crate::generate::vocabulary;
use crate::judging::rules::Generator;

pub(super) const LARGEST: Generator =
    Generator { name: "largest", draft: |random| natural(random, LIMIT, LIMIT) };
const TINY_ALPHABET: Generator = Generator { name: "tiny-alphabet", draft: tiny_alphabet };
const NEAR_MISSES: Generator = Generator { name: "near-misses", draft: near_misses };
const NATURAL: Generator = Generator { name: "natural", draft: |random| natural(random, 100, 60) };
const BARELY_UNIQUE: Generator = Generator {
    name: "barely-unique",
    draft: |random| {
        let kind = random.pick(HARD);
        barely_unique(random, kind)
    },
};
const STRUCTURED: Generator = Generator {
    name: "structured",
    draft: |random| (random.pick(&families::STRUCTURED).draft)(random),
};
const FRONTIER: Generator = Generator {
    name: "frontier",
    draft: |random| (random.pick(&families::FRONTIER).draft)(random),
};
const UNEVEN: Generator =
    Generator { name: "uneven", draft: |random| (random.pick(&families::UNEVEN).draft)(random) };
const AFFIXED: Generator =
    Generator { name: "affixed", draft: |random| (random.pick(&families::AFFIXED).draft)(random) };

pub const OLYMPIAD: &[Generator] = &[
    TINY_ALPHABET,
    NEAR_MISSES,
    NATURAL,
    LARGEST,
    BARELY_UNIQUE,
    STRUCTURED,
    FRONTIER,
    UNEVEN,
    AFFIXED,
    families::MIXED,
];

pub const AGENT_X: &[Generator] = &[
    TINY_ALPHABET,
    NEAR_MISSES,
    Generator { name: "apostrophes", draft: apostrophes },
    Generator { name: "case-and-punctuation", draft: case_and_punctuation },
    LARGEST,
    BARELY_UNIQUE,
    STRUCTURED,
    FRONTIER,
    UNEVEN,
    AFFIXED,
    families::MIXED,
];

/// A dictionary of random words without repeated letters, which shapes cannot tell apart.
pub struct Hard {
    pub name: &'static str,
    /// A length, how many words of it the dictionary has, and how many the message starts with.
    words: &'static [(usize, usize, usize)],
}

pub const HARD: &[Hard] = &[
    Hard { name: "pairs-sparse", words: &[(2, 325, 90)] },
    Hard { name: "pairs-dense", words: &[(2, 400, 135)] },
    Hard { name: "pairs-densest", words: &[(2, 560, 330)] },
    Hard { name: "triples", words: &[(3, 1500, 27)] },
    Hard { name: "quads", words: &[(4, 1500, 11)] },
    Hard { name: "quints", words: &[(5, 1500, 7)] },
    Hard { name: "two-to-four", words: &[(2, 300, 20), (3, 700, 7), (4, 500, 4)] },
];

/// Starts near the fewest words that could pin a key down, and adds one at a time until they do.
pub fn barely_unique(random: &mut Random, kind: &Hard) -> Draft {
    let (mut dictionary, mut words) = (Vec::new(), Vec::new());
    for &(length, listed, used) in kind.words {
        let word = || random.alphabet()[..length].iter().copied().map(char::from).collect();
        let mut listed = vocabulary::distinct(listed, word);
        random.shuffle(&mut listed);
        words.extend_from_slice(&listed[..used]);
        dictionary.append(&mut listed);
    }
    dictionary.sort();
    random.shuffle(&mut words);
    let mut draft = spaced(random, words, dictionary);
    while draft.text.len() < LIMIT
        && is_unique(&Substitution::Olympiad.input(&draft)) == Some(false)
    {
        draft.text.push(format!("{} ", random.pick(&draft.dictionary)));
    }
    draft
}

/// A dictionary of `words`, and a message of up to `letters`.
pub fn natural(random: &mut Random, words: usize, letters: usize) -> Draft {
    let dictionary = vocabulary::natural(random, words);
    let mut room = letters;
    let picks = std::iter::from_fn(|| {
        let word = random.pick(&dictionary);
        room = room.checked_sub(word.len())?;
        Some(word.clone())
    });
    let words = picks.collect();
    spaced(random, words, dictionary)
}

/// So few letters that a key which is not one to one often fits too.
fn tiny_alphabet(random: &mut Random) -> Draft {
    let letters = &random.alphabet()[..random.within(2..=5)];
    let count = random.within(2..=14);
    let dictionary = vocabulary::over(random, letters, 1..=4, count);
    with_message(random, dictionary, 6)
}

/// Each word has neighbours that differ from it in one letter.
fn near_misses(random: &mut Random) -> Draft {
    let letters = &random.alphabet()[..8];
    let stems = vocabulary::over(random, letters, 3..=6, 6);
    let dictionary = vocabulary::distinct(24, || {
        let mut word = random.pick(&stems).clone();
        let place = random.below(word.len());
        word.replace_range(place..=place, &random.word(letters, 1..=1));
        word
    });
    with_message(random, dictionary, 10)
}

/// The same letters with an apostrophe before, inside or after them, or with none.
fn apostrophes(random: &mut Random) -> Draft {
    let letters = &random.alphabet()[..6];
    let stems = vocabulary::over(random, letters, 2..=4, 8);
    let dictionary = vocabulary::distinct(stems.len() * 2, || {
        let mut word = random.pick(&stems).clone();
        if !random.one_in(3) {
            word.insert(random.within(0..=word.len()), '\'');
        }
        word
    });
    with_message(random, dictionary, 8)
}

fn case_and_punctuation(random: &mut Random) -> Draft {
    const SEPARATORS: [&str; 10] =
        [" ", " ", ", ", ".", "... ", "?! ", ";", " : ", "  ", " 17.42 "];
    let mut draft = natural(random, 60, 80);
    for entry in &mut draft.text {
        let recase = |c: char| if random.one_in(3) { c.to_ascii_uppercase() } else { c };
        *entry = entry.trim().chars().map(recase).collect::<String>() + *random.pick(&SEPARATORS);
    }
    random.shuffle(&mut draft.dictionary);
    draft
}

fn with_message(random: &mut Random, dictionary: Vec<String>, most_words: usize) -> Draft {
    let words =
        (0..random.within(1..=most_words)).map(|_| random.pick(&dictionary).clone()).collect();
    spaced(random, words, dictionary)
}

fn spaced(random: &mut Random, words: Vec<String>, dictionary: Vec<String>) -> Draft {
    Draft {
        text: words.into_iter().map(|word| word + " ").collect(),
        dictionary,
        key: random.alphabet(),
    }
}
