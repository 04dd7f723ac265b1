//! Inputs built to be slow. The structured ones have one answer, and contradictions that lie many
//! words from the guess. The frontier ones are random, with no letter a better start than another.
//! In the uneven ones each place in a word has its own few letters, so a word rules out little.
//! The affixed ones hide short random stems among letters that every word shares, and the mixed
//! ones add a few longer words to a hard message of two-letter words. In the skewed ones the words
//! are far from independent, which misleads the join's plan. A function that no list here uses is
//! for the benchmarks alone.

use crate::generate::draft::{ALPHABET, Draft};
use crate::generate::random::Random;
use crate::generate::vocabulary;
use crate::judging::rules::Generator;
use std::collections::{BTreeMap, BTreeSet};
use std::iter;

pub const STRUCTURED: [Generator; 4] = [
    Generator { name: "chain", draft: |random| linked(random, Closure::Open, Mask::None) },
    Generator { name: "ring", draft: |random| linked(random, Closure::Twisted, Mask::None) },
    Generator {
        name: "masked-ring",
        draft: |random| linked(random, Closure::Twisted, Mask::Pinned),
    },
    Generator { name: "hamilton", draft: hamilton },
];

/// These take tens of milliseconds, well short of their slowest sizes, so that stress stays quick.
pub const FRONTIER: [Generator; 2] = [
    Generator { name: "spread-triples", draft: |random| spread_triples(random, 38) },
    Generator { name: "regular-pairs", draft: |random| regular_pairs(random, 4, 8) },
];

/// The syllables are a little short of their slowest too.
pub const UNEVEN: [Generator; 3] = [
    Generator { name: "syllables", draft: |random| syllables(random, 150) },
    Generator {
        name: "three-classes",
        draft: |random| patterned(random, &[9, 9, 8], &[0, 1, 2], 400, 170),
    },
    Generator {
        name: "five-classes",
        draft: |random| patterned(random, &[6, 5, 5, 5, 5], &[0, 1, 2, 3, 4], 1500, 200),
    },
];

pub const AFFIXED: [Generator; 3] = [
    Generator { name: "one-ending", draft: |random| affixed(random, 0, 3, &[3], 1500, 40) },
    Generator { name: "framed-pairs", draft: |random| affixed(random, 1, 2, &[1], 440, 230) },
    Generator { name: "twin-endings", draft: |random| affixed(random, 0, 2, &[2, 2], 740, 240) },
];

pub const MIXED: Generator = Generator { name: "mixed", draft: pairs_and_triples };

/// Stress leaves these out, as many of them have a second answer.
pub const SKEWED: [Generator; 2] = [
    Generator { name: "skewed-pairs", draft: skewed_pairs },
    Generator { name: "anagrams", draft: anagrams },
];

const DECOYS: usize = 5;

#[derive(PartialEq)]
enum Closure {
    /// A path, where each side of decoys lacks the link at one end.
    Open,
    /// A ring, where the last link crosses from one side to the other.
    Twisted,
}

#[derive(PartialEq)]
enum Mask {
    None,
    /// The prefix is one letter, which is also a word and so is known from the start.
    Pinned,
    /// The prefix is seven letters, which only a guess settles.
    Unpinned,
}

/// A masked ring whose words keep their prefix while it is probed.
pub fn unpinned_ring(random: &mut Random) -> Draft {
    linked(random, Closure::Twisted, Mask::Unpinned)
}

/// Letters in a row, each with its answer and two sides of decoys, and a word for each link that
/// keeps to one side. A mask hides even that from pairs of slots: one prefix starts each word, and
/// entries that start with another join the sides.
fn linked(random: &mut Random, closure: Closure, mask: Mask) -> Draft {
    let (prefix_length, row_length) = if mask == Mask::Unpinned { (7, 14) } else { (1, 22) };
    let letters = random.alphabet();
    let (prefixes, pool) = letters.split_at(prefix_length + 1);
    let answer = &pool[..row_length];
    let decoys_for = |&letter: &u8| {
        let mut others: Vec<u8> = pool.iter().copied().filter(|&other| other != letter).collect();
        random.shuffle(&mut others);
        [others[..DECOYS].to_vec(), others[DECOYS..2 * DECOYS].to_vec()]
    };
    let decoys: Vec<[Vec<u8>; 2]> = answer.iter().map(decoys_for).collect();
    let start = if mask == Mask::None { String::new() } else { text(&prefixes[..prefix_length]) };
    let (mut message, mut dictionary) = (Vec::new(), BTreeSet::new());
    message.extend((mask == Mask::Pinned).then(|| start.clone()));
    let links = row_length - usize::from(closure == Closure::Open);
    for from in 0..links {
        let to = (from + 1) % row_length;
        // Each link has a shape of its own, so that links share no candidates.
        let link = |a: u8, b: u8| text(&[vec![a; 1 + from / 5], vec![b; 1 + from % 5]].concat());
        message.push(start.clone() + &link(answer[from], answer[to]));
        for (side, gap) in [(0, 0), (1, links - 1)] {
            if closure == Closure::Open && from == gap {
                continue;
            }
            let far_side = side ^ usize::from(to == 0);
            for (index, &a) in decoys[from][side].iter().enumerate() {
                let partners = decoys[to][far_side].iter().filter(|&&b| b != a);
                dictionary.extend(partners.map(|&b| start.clone() + &link(a, b)));
                let across = decoys[to][1 - far_side][index];
                if mask != Mask::None && across != a {
                    dictionary.insert(text(&prefixes[1..]) + &link(a, across));
                }
            }
        }
    }
    finish(random, message, dictionary)
}

/// Sheehan's graph: a path, and an edge from each even vertex to every later one. It is dense, yet
/// has one Hamiltonian path between the pinned ends.
fn hamilton(random: &mut Random) -> Draft {
    let order = &random.alphabet()[..20];
    let mut dictionary = BTreeSet::new();
    for (index, &a) in order.iter().enumerate() {
        let reach = if index % 2 == 0 { order.len() } else { 1 };
        for &b in order[index + 1..].iter().take(reach) {
            dictionary.extend([text(&[a, b]), text(&[b, a])]);
        }
    }
    let ends = [text(&order[..1]), text(&[order[19]; 2])];
    finish(random, order.windows(2).map(text).chain(ends).collect(), dictionary)
}

/// Random triples, and a message of `count` that uses its letters evenly. The slowest count is 28.
pub fn spread_triples(random: &mut Random, count: usize) -> Draft {
    let mut message: Vec<String> = Vec::new();
    while message.len() < count {
        let mut letters = random.alphabet();
        let uses = |letter: u8| message.iter().filter(|it| it.as_bytes().contains(&letter)).count();
        letters.sort_by_cached_key(|&letter| 3 * uses(letter) + random.below(5));
        let word = text(&letters[..3]);
        if message.iter().all(|other| other.matches(|c| word.contains(c)).count() < 2) {
            message.push(word);
        }
    }
    let mut dictionary: BTreeSet<String> = message.iter().cloned().collect();
    while dictionary.len() < 1500 {
        dictionary.insert(text(&random.alphabet()[..3]));
    }
    finish(random, message, dictionary)
}

/// All pairs but `missing` for each first and each second letter, and a message that leaves out
/// `unsaid` more. The slowest are 4 and 10.
pub fn regular_pairs(random: &mut Random, missing: usize, unsaid: usize) -> Draft {
    let pairs = ALPHABET.into_iter().flat_map(|a| ALPHABET.map(|b| [a, b]));
    let mut left: BTreeSet<[u8; 2]> = pairs.filter(|[a, b]| a != b).collect();
    let mut leave_out = |count: usize| {
        for _ in 0..count {
            // Swapping partners at random soon makes a matching of pairs that are left.
            let mut seconds = random.alphabet();
            while let Some(bad) = (0..26).find(|&it| !left.contains(&[ALPHABET[it], seconds[it]])) {
                let other = random.below(26);
                if left.contains(&[ALPHABET[bad], seconds[other]]) {
                    seconds.swap(bad, other);
                }
            }
            for (a, b) in ALPHABET.into_iter().zip(seconds) {
                left.remove(&[a, b]);
            }
        }
        left.iter().map(|pair| text(pair)).collect::<Vec<String>>()
    };
    let (dictionary, message) = (leave_out(missing), leave_out(unsaid));
    finish(random, message, dictionary.into_iter().collect())
}

/// Random words of `length` letters, and a message of as many of them as the statement allows.
pub fn long_message(random: &mut Random, length: usize) -> Draft {
    patterned(random, &[26], &vec![0; length], 1500, 1500 / length)
}

/// A message of `count` words, each of a consonant, a vowel and a consonant. The slowest count that
/// still tends to have one answer is about 100.
pub fn syllables(random: &mut Random, count: usize) -> Draft {
    patterned(random, &[18, 8], &[0, 1, 0], 1500, count)
}

/// The same with no repeated letter, so that no word has a rare shape to start from.
pub fn distinct_syllables(random: &mut Random, count: usize) -> Draft {
    let letters = random.alphabet();
    let (vowels, consonants) = letters.split_at(8);
    let mut consonants = consonants.to_vec();
    let dictionary = vocabulary::distinct(1500, || {
        random.shuffle(&mut consonants);
        text(&[consonants[0], *random.pick(vowels), consonants[1]])
    });
    with_some_said(random, dictionary, count)
}

/// `syllables`, with 25 of the entries replaced by any three letters.
pub fn stray_syllables(random: &mut Random) -> Draft {
    let mut dictionary = patterned_words(random, &[18, 8], &[0, 1, 0], 1475);
    dictionary.extend(vocabulary::distinct(25, || text(&random.alphabet()[..3])));
    with_some_said(random, dictionary, 100)
}

/// 415 of 560 two-letter entries. The message lacks a letter, so one plain letter is spare.
pub fn spare_letter(random: &mut Random) -> Draft {
    let mut dictionary = vocabulary::distinct(560, || text(&random.alphabet()[..2]));
    random.shuffle(&mut dictionary);
    let message = dictionary.iter().filter(|word| !word.contains('a')).take(415).cloned().collect();
    finish(random, message, dictionary.into_iter().collect())
}

/// 165 of 450 two-letter entries, whose letters are common or rare as a language's are.
fn skewed_pairs(random: &mut Random) -> Draft {
    let copies = |rank: u8| (100.0 / f64::from(rank).powf(0.65)) as usize;
    let ranked = random.alphabet().into_iter().zip(1..);
    let bag: Vec<u8> = ranked.flat_map(|(letter, rank)| vec![letter; copies(rank)]).collect();
    let dictionary = vocabulary::distinct(450, || {
        let first = *random.pick(&bag);
        let second = iter::repeat_with(|| *random.pick(&bag)).find(|&it| it != first);
        text(&[first, second.expect("the draws never end")])
    });
    with_some_said(random, dictionary, 165)
}

/// 31 of 1,500 three-letter entries, which are 250 sets of letters in all of their six orders.
fn anagrams(random: &mut Random) -> Draft {
    let sets = vocabulary::distinct(250, || {
        let letters = &mut random.alphabet()[..3];
        letters.sort_unstable();
        text(letters)
    });
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let spellings = |set: &String| orders.map(|order| text(&order.map(|it| set.as_bytes()[it])));
    with_some_said(random, sets.iter().flat_map(spellings).collect(), 31)
}

/// 3,000 of 200,000 nine-letter entries, which is far past the statements' sizes.
pub fn huge(random: &mut Random) -> Draft {
    let dictionary = vocabulary::distinct(200_000, || text(&random.alphabet()[..9]));
    with_some_said(random, dictionary, 3000)
}

/// A message of `count` words that share no letter, each with a shape of its own. Every letter has
/// a weight, modulo `count + 1`. A word's answer weighs 1, and its other entries 0. A key uses
/// every letter once, and those weigh `count`, so only the answers fit. But that shows at the last
/// word.
pub fn checksum(random: &mut Random, count: usize, length: usize) -> Draft {
    let (mut letters, modulus) = (random.alphabet()[..count * length].to_vec(), count + 1);
    let answers: Vec<Vec<u8>> = letters.chunks(length).map(<[u8]>::to_vec).collect();
    let mut weights: BTreeMap<u8, usize> = BTreeMap::new();
    for answer in &answers {
        let rest: Vec<usize> = (1..length).map(|_| random.below(modulus)).collect();
        let first = (1 + modulus - rest.iter().sum::<usize>() % modulus) % modulus;
        weights.extend(answer.iter().copied().zip([first].into_iter().chain(rest)));
    }
    let (mut message, mut dictionary) = (Vec::new(), BTreeSet::new());
    for (repeats, answer) in answers.iter().enumerate() {
        let spell = |slots: &[u8]| text(slots) + &text(&slots[..1]).repeat(repeats);
        message.push(spell(answer));
        dictionary.extend(vocabulary::distinct(1500 / count - 1, || {
            loop {
                random.shuffle(&mut letters);
                let decoy = &letters[..length];
                if decoy.iter().map(|letter| weights[letter]).sum::<usize>() % modulus == 0 {
                    break spell(decoy);
                }
            }
        }));
    }
    finish(random, message, dictionary)
}

/// Each word is a shared prefix, a random stem and one of the endings, which are given by their
/// lengths. No two of these parts have a letter in common, so nothing tells apart two endings of
/// one length. The dictionary has `listed` such words, and the message `count` of those.
fn affixed(
    random: &mut Random,
    prefix_length: usize,
    stem_length: usize,
    ending_lengths: &[usize],
    listed: usize,
    count: usize,
) -> Draft {
    let mut letters = random.alphabet().to_vec();
    let mut reserve = |length: usize| text(&letters.split_off(letters.len() - length));
    let prefix = reserve(prefix_length);
    let endings: Vec<String> = ending_lengths.iter().copied().map(reserve).collect();
    let dictionary = vocabulary::distinct(listed, || {
        random.shuffle(&mut letters);
        format!("{prefix}{}{}", text(&letters[..stem_length]), random.pick(&endings))
    });
    with_some_said(random, dictionary, count)
}

/// 240 of 520 two-letter entries, and one to three of 900 three-letter entries.
fn pairs_and_triples(random: &mut Random) -> Draft {
    let (mut message, mut dictionary) = (Vec::new(), BTreeSet::new());
    for (length, listed, count) in [(2, 520, 240), (3, 900, random.within(1..=3))] {
        let mut words = vocabulary::distinct(listed, || text(&random.alphabet()[..length]));
        random.shuffle(&mut words);
        message.extend_from_slice(&words[..count]);
        dictionary.extend(words);
    }
    finish(random, message, dictionary)
}

/// A message of `count` of the `patterned_words`.
fn patterned(
    random: &mut Random,
    class_sizes: &[usize],
    pattern: &[usize],
    listed: usize,
    count: usize,
) -> Draft {
    let dictionary = patterned_words(random, class_sizes, pattern, listed);
    with_some_said(random, dictionary, count)
}

/// Splits the alphabet into classes of the given sizes, and makes `listed` words. `pattern` names
/// the class for each place in a word.
fn patterned_words(
    random: &mut Random,
    class_sizes: &[usize],
    pattern: &[usize],
    listed: usize,
) -> Vec<String> {
    let mut letters = random.alphabet().into_iter();
    let classes: Vec<Vec<u8>> =
        class_sizes.iter().map(|&size| letters.by_ref().take(size).collect()).collect();
    let word = || pattern.iter().map(|&class| char::from(*random.pick(&classes[class]))).collect();
    vocabulary::distinct(listed, word)
}

/// A message of `count` different entries of `dictionary`.
fn with_some_said(random: &mut Random, mut dictionary: Vec<String>, count: usize) -> Draft {
    random.shuffle(&mut dictionary);
    let message = dictionary[..count].to_vec();
    finish(random, message, dictionary.into_iter().collect())
}

fn finish(
    random: &mut Random,
    mut message: Vec<String>,
    mut dictionary: BTreeSet<String>,
) -> Draft {
    dictionary.extend(message.iter().cloned());
    random.shuffle(&mut message);
    let text = message.into_iter().map(|word| word + " ").collect();
    Draft { text, dictionary: dictionary.into_iter().collect(), key: random.alphabet() }
}

fn text(letters: &[u8]) -> String {
    letters.iter().copied().map(char::from).collect()
}
