//! The search is held to a number of guesses on the inputs that are built to be slow.
//!
//! Each number is about three times what is needed, so that a lost technique fails a test. A guess
//! counts for more work among many long words, so the numbers of two kinds cannot be compared.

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

fn assert_one_key_within(generator: &Generator, seeds: u64, guesses: u64) {
    for seed in 0..seeds {
        let (plaintexts, planted) = solve(generator, seed, guesses);
        assert_eq!(plaintexts, [planted], "{}, seed {seed}", generator.name);
    }
}

#[test]
fn structured_inputs_take_few_guesses() {
    for (generator, guesses) in families::STRUCTURED.iter().zip([8_000, 75_000, 30_000, 2_500_000])
    {
        assert_one_key_within(generator, 20, guesses);
    }
}

#[test]
fn long_messages_take_few_guesses() {
    let generators = [
        Generator { name: "55 triples", draft: |random| families::spread_triples(random, 55) },
        Generator { name: "500 triples", draft: |random| families::long_message(random, 3) },
        Generator { name: "300 quints", draft: |random| families::long_message(random, 5) },
    ];
    for (generator, guesses) in generators.iter().zip([10_000, 12, 12]) {
        assert_one_key_within(generator, 3, guesses);
    }
}

#[test]
fn uneven_inputs_take_a_bounded_number() {
    for (generator, guesses) in families::UNEVEN.iter().zip([20_000, 6_000, 7_000]) {
        assert_one_key_within(generator, 3, guesses);
    }
}

#[test]
fn affixed_and_mixed_inputs_take_a_bounded_number() {
    let generators = families::AFFIXED.iter().chain([&families::MIXED]);
    for (generator, guesses) in generators.zip([1_200, 400_000, 6_000, 600_000]) {
        for seed in 0..3 {
            // These messages are so short that some have a second plaintext.
            let (plaintexts, planted) = solve(generator, seed, guesses);
            assert!(plaintexts.contains(&planted), "{}, seed {seed}", generator.name);
        }
    }
}

#[test]
fn frontier_inputs_take_a_bounded_number() {
    for (generator, guesses) in families::FRONTIER.iter().zip([50_000, 800_000]) {
        assert_one_key_within(generator, 3, guesses);
    }
}
