//! Sorted dictionaries of made-up words, for the generators of every problem.

use crate::generate::random::Random;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// `count` different words from `make`, which must be able to give that many.
pub fn distinct(count: usize, mut make: impl FnMut() -> String) -> Vec<String> {
    let mut words = BTreeSet::new();
    while words.len() < count {
        words.insert(make());
    }
    words.into_iter().collect()
}

/// Up to `count` words over a few letters.
pub fn over(
    random: &mut Random,
    letters: &[u8],
    lengths: RangeInclusive<usize>,
    count: usize,
) -> Vec<String> {
    let words: BTreeSet<String> =
        (0..count).map(|_| random.word(letters, lengths.clone())).collect();
    words.into_iter().collect()
}

/// Words built from syllables and endings, so that they share prefixes and favour some letters as
/// a language's do.
pub fn natural(random: &mut Random, count: usize) -> Vec<String> {
    let onsets: Vec<&str> =
        "t s r n l d c m p b h f g w v st pr ch tr k sh bl j y qu z".split(' ').collect();
    let vowels = ["e", "a", "i", "o", "u", "ea", "ou", "y"];
    let codas = ["", "", "n", "r", "s", "l", "t", "m", "nd", "ck", "x"];
    let endings = ["", "", "", "s", "ed", "ing", "er", "ly"];
    distinct(count, || {
        let mut word = String::new();
        for syllable in 0..*random.pick(&[1, 1, 2, 2, 2, 3]) {
            if syllable > 0 || !random.one_in(5) {
                word += favouring_early(random, &onsets);
            }
            word += favouring_early(random, &vowels);
            word += favouring_early(random, &codas);
        }
        word + *random.pick(&endings)
    })
}

fn favouring_early<'a>(random: &mut Random, parts: &[&'a str]) -> &'a str {
    parts[random.below(parts.len()).min(random.below(parts.len()))]
}
