//! Inputs for the shift cipher.

use super::shifted;
use super::validator::LONGEST_CIPHER;
use crate::generate::draft::{ALPHABET, Draft};
use crate::generate::random::Random;
use crate::generate::vocabulary;
use crate::judging::rules::Generator;
use std::ops::RangeInclusive;

pub(super) const ALL: &[Generator] = &[
    Generator { name: "tiny-alphabet", draft: tiny_alphabet },
    Generator { name: "single-letters", draft: single_letters },
    Generator { name: "rival-splits", draft: rival_splits },
    Generator { name: "tied-keys", draft: tied_keys },
    Generator { name: "natural", draft: |random| natural(random, 300, 4) },
    Generator { name: "long-prefixes", draft: long_prefixes },
    Generator { name: "runs", draft: |random| runs(random, 20, 2) },
    Generator { name: "largest", draft: |random| natural(random, 60_000, 3) },
];

/// Many ways to split each cipher: ties and near misses.
fn tiny_alphabet(random: &mut Random) -> Draft {
    let letters = &random.alphabet()[..random.within(2..=3)];
    let count = random.within(2..=12);
    let dictionary = vocabulary::over(random, letters, 1..=5, count);
    with_ciphers(random, dictionary, 8, 1..=14)
}

/// Mostly one- and two-letter words, so that the rules on singles and the average decide.
fn single_letters(random: &mut Random) -> Draft {
    let letters = &random.alphabet()[..3];
    let dictionary = [(1..=1, 3), (2..=3, 8), (6..=9, 2)]
        .map(|(lengths, count)| vocabulary::over(random, letters, lengths, count));
    with_ciphers(random, dictionary.concat(), 12, 1..=18)
}

/// The dictionary is each message cut in three ways, so every cipher has close rivals.
fn rival_splits(random: &mut Random) -> Draft {
    let (mut text, mut dictionary) = (Vec::new(), Vec::new());
    for _ in 0..8 {
        let plain = random.word(&ALPHABET, 6..=16);
        for _ in 0..3 {
            let mut rest = plain.as_str();
            while !rest.is_empty() {
                let word;
                (word, rest) = rest.split_at(rest.len().min(*random.pick(&[1, 1, 1, 2, 3, 4, 8])));
                dictionary.push(word.to_owned());
            }
        }
        text.push(shifted(&plain, random.below(26) as u8));
    }
    Draft { text, dictionary, key: ALPHABET }
}

/// Words that are shifts of one another.
fn tied_keys(random: &mut Random) -> Draft {
    let words = vocabulary::over(random, b"abz", 1..=5, 8);
    let keys = [0, 1, random.below(26) as u8];
    let dictionary =
        (0..16).map(|_| shifted(random.pick::<String>(&words), *random.pick(&keys))).collect();
    with_ciphers(random, dictionary, 8, 3..=12)
}

/// Prefixes of one long word, some with a changed ending, in no order.
fn long_prefixes(random: &mut Random) -> Draft {
    let stem = random.word(b"ab", 140..=140);
    let most = *random.pick(&[16, 70, 140]);
    let prefix = |_| stem[..random.within(1..=most)].to_owned() + &random.word(b"ab", 0..=1);
    let dictionary = (0..20).map(prefix).collect();
    with_ciphers(random, dictionary, 2, 100..=LONGEST_CIPHER)
}

/// Every letter repeated up to `longest` times: each position starts many words under each key.
pub fn runs(random: &mut Random, longest: usize, ciphers: usize) -> Draft {
    let run = |letter: u8, length: usize| char::from(letter).to_string().repeat(length);
    let words =
        ALPHABET.iter().flat_map(|&letter| (1..=longest).map(move |length| run(letter, length)));
    let text =
        (0..ciphers).map(|_| run(*random.pick(&ALPHABET), random.within(200..=LONGEST_CIPHER)));
    Draft { text: text.collect(), dictionary: words.collect(), key: ALPHABET }
}

/// A spelling list: `words` usable entries, and two thirds as many with capitals or other marks.
pub fn natural(random: &mut Random, words: usize, ciphers: usize) -> Draft {
    let usable = vocabulary::natural(random, words);
    let mut draft = with_ciphers(random, usable, ciphers, 240..=LONGEST_CIPHER);
    let entries = draft.dictionary.into_iter().flat_map(|word| {
        let unusable = match random.below(30) {
            0..12 => Some(format!("{word}'s")),
            12..19 => Some(word[..1].to_uppercase() + &word[1..] + "a"),
            19 if random.one_in(8) => Some(format!("{word}é")),
            _ => None,
        };
        [Some(word), unusable].into_iter().flatten()
    });
    draft.dictionary = entries.collect();
    draft
}

/// Adds ciphers made of the dictionary's words. One in four has a wrong letter.
fn with_ciphers(
    random: &mut Random,
    dictionary: Vec<String>,
    count: usize,
    lengths: RangeInclusive<usize>,
) -> Draft {
    let cipher = |_| {
        let most = random.within(lengths.clone());
        let mut plain = random.pick(&dictionary).clone();
        while let Some(word) =
            Some(random.pick(&dictionary)).filter(|it| plain.len() + it.len() <= most)
        {
            plain += word;
        }
        if random.one_in(4) {
            let place = random.below(plain.len());
            plain.replace_range(place..=place, &random.pick(&dictionary)[..1]);
        }
        shifted(&plain, random.below(26) as u8)
    };
    Draft { text: (0..count).map(cipher).collect(), dictionary, key: ALPHABET }
}
