//! The search is held to a number of guesses on the inputs that are built to be slow.

use common::puzzle::Puzzle;
use common::search::find_keys;
use judge_tests::random::Random;
use judge_tests::rules::Generator;
use judge_tests::substitution::{Substitution, families};

/// Every plaintext of a generated input, or none if that takes over `guesses`; and the planted one.
fn solve(generator: &Generator, seed: u64, guesses: u64) -> (Vec<String>, String) {
    let draft = (generator.draft)(&mut Random::new(seed));
    let puzzle = Puzzle::read(Substitution::Olympiad.input(&draft).as_bytes()).unwrap();
    let keys = find_keys(&puzzle, usize::MAX, guesses).unwrap_or_default();
    let plaintexts = keys.iter().map(|key| String::from_utf8(puzzle.plaintext(key)).unwrap());
    (plaintexts.collect(), format!("{}.\n", draft.text.concat().trim()))
}

fn assert_one_key_within(generators: &[Generator], seeds: u64, guesses: u64) {
    for generator in generators {
        for seed in 0..seeds {
            let (plaintexts, planted) = solve(generator, seed, guesses);
            assert_eq!(plaintexts, [planted], "{}, seed {seed}", generator.name);
        }
    }
}

#[test]
fn structured_inputs_take_few_guesses() {
    assert_one_key_within(&families::STRUCTURED, 20, 2_000_000);
}

#[test]
fn long_messages_take_few_guesses() {
    let generators = [
        Generator { name: "55 triples", draft: |random| families::spread_triples(random, 55) },
        Generator { name: "500 triples", draft: |random| families::long_message(random, 3) },
        Generator { name: "300 quints", draft: |random| families::long_message(random, 5) },
    ];
    assert_one_key_within(&generators, 3, 10_000);
}

#[test]
fn uneven_inputs_take_a_bounded_number() {
    assert_one_key_within(&families::UNEVEN, 3, 50_000);
}

#[test]
fn affixed_and_mixed_inputs_take_a_bounded_number() {
    for generator in families::AFFIXED.iter().chain([&families::MIXED]) {
        for seed in 0..3 {
            // These messages are so short that some have a second plaintext.
            let (plaintexts, planted) = solve(generator, seed, 1_000_000);
            assert!(plaintexts.contains(&planted), "{}, seed {seed}", generator.name);
        }
    }
}

#[test]
fn frontier_inputs_take_a_bounded_number() {
    assert_one_key_within(&families::FRONTIER, 3, 2_000_000);
}
