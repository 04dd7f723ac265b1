//! The solutions agree with the slow references: on every tiny input, and on generated ones.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION};
use crate::support::answer;
use common::puzzle::Puzzle;
use common::search::find_keys;
use judge_tests::random::Random;
use judge_tests::{rules, shift, substitution};

/// Every text of 1 to `longest` of the given characters.
fn all_texts(characters: &str, longest: usize) -> Vec<String> {
    let shorter = if longest > 1 { all_texts(characters, longest - 1) } else { Vec::new() };
    let stems = [String::new()].into_iter().chain(shorter);
    stems.flat_map(|stem| characters.chars().map(move |c| format!("{stem}{c}"))).collect()
}

fn subset(random: &mut Random, words: Vec<String>, one_in: usize) -> Vec<String> {
    words.into_iter().filter(|_| random.one_in(one_in)).collect()
}

#[test]
fn every_tiny_shift_cipher() {
    let mut random = Random::new(1);
    for (letters, longest, dictionaries) in [("ab", 9, 12), ("zab", 7, 4)] {
        let ciphers = all_texts(letters, longest);
        for _ in 0..dictionaries {
            let words = [("ab", 2, 2), (letters, 4, 6)].map(|(letters, longest, one_in)| {
                subset(&mut random, all_texts(letters, longest), one_in)
            });
            let input = format!("#\n{}\n\n{}\n0\n", words.concat().join("\n"), ciphers.join("\n"));
            let (ours, expected) = (answer(KAOHSIUNG, &input), shift::reference::solve(&input));
            assert_eq!(ours.lines().count(), ciphers.len());
            for ((ours, expected), cipher) in ours.lines().zip(expected.lines()).zip(&ciphers) {
                assert_eq!(ours, expected, "{cipher} with {words:?}");
            }
        }
    }
}

/// Compares all the solutions, not just the first. Returns how many there are.
fn assert_same_plaintexts(message: &str, words: &[String]) -> usize {
    let mut expected =
        substitution::reference::plaintexts(message, words, usize::MAX, u64::MAX).unwrap();
    let input = format!("{message}\n{}\n{}\n", words.len(), words.join("\n"));
    let mut found: Vec<String> = Puzzle::read(input.as_bytes()).map_or(Vec::new(), |puzzle| {
        let keys = find_keys(&puzzle, usize::MAX, u64::MAX).unwrap();
        let text = |key| String::from_utf8(puzzle.plaintext(key)).unwrap().replace('\n', "");
        keys.iter().map(text).collect()
    });
    expected.sort();
    found.sort();
    assert_eq!(found, expected, "{message:?} with {words:?}");
    found.len()
}

#[test]
fn every_tiny_substitution_message() {
    let mut random = Random::new(2);
    for one_in in [2, 3, 6] {
        let words = subset(&mut random, all_texts("abcd", 3), one_in);
        let messages = all_texts("xyz ", 7).into_iter().filter(|it| it.starts_with('x'));
        let solvable = messages.filter(|it| assert_same_plaintexts(it, &words) > 0).count();
        assert!(solvable > 100, "only {solvable} messages had a solution");
    }
}

#[test]
fn every_solution_with_dictionaries_large_enough_for_each_index() {
    let mut random = Random::new(3);
    let mut solutions = 0;
    for _ in 0..150 {
        let alphabet = random.alphabet()[..random.within(6..=7)].to_vec();
        let one_in = random.within(2..=3);
        let words =
            subset(&mut random, all_texts(std::str::from_utf8(&alphabet).unwrap(), 4), one_in);
        let message: Vec<&str> = (0..random.within(4..=9))
            .map(|_| {
                let length = random.within(2..=4);
                let of_length: Vec<&String> =
                    words.iter().filter(|it| it.len() == length).collect();
                random.pick(&of_length).as_str()
            })
            .collect();
        solutions += assert_same_plaintexts(&message.join(" "), &words);
    }
    assert!(solutions > 1000, "only {solutions} solutions were compared");
}

fn assert_generated_cases_agree(problem: &str) {
    let rules = rules::of(problem).unwrap();
    for seed in 1000..1120 {
        let generator = &rules.generators()[seed as usize % rules.generators().len()];
        let (_, case) = generator.generate(rules, seed).unwrap();
        let [input, expected] =
            [case.input, case.expected].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(answer(problem, &input), expected, "seed {seed}, {}", generator.name);
    }
}

#[test]
fn generated_agent_x_cases() {
    assert_generated_cases_agree(AGENT_X);
}

#[test]
fn generated_kaohsiung_cases() {
    assert_generated_cases_agree(KAOHSIUNG);
}

#[test]
fn generated_substitution_cases() {
    assert_generated_cases_agree(SUBSTITUTION);
}
