//! The search is held to a number of guesses on the inputs that are built to be slow.

use common::puzzle::Puzzle;
use common::search::find_keys;
use judge_tests::random::Random;
use judge_tests::rules::Generator;
use judge_tests::substitution::{Substitution, families};

fn assert_one_key_within(generators: &[Generator], seeds: u64, guesses: u64) {
    for generator in generators {
        for seed in 0..seeds {
            let draft = (generator.draft)(&mut Random::new(seed));
            let puzzle = Puzzle::read(Substitution::Olympiad.input(&draft).as_bytes()).unwrap();
            let keys = find_keys(&puzzle, 2, guesses).unwrap_or_default();
            let plaintexts: Vec<Vec<u8>> = keys.iter().map(|key| puzzle.plaintext(key)).collect();
            let planted = format!("{}.\n", draft.text.concat().trim());
            assert_eq!(plaintexts, [planted.as_bytes()], "{}, seed {seed}", generator.name);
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
fn frontier_inputs_take_a_bounded_number() {
    assert_one_key_within(&families::FRONTIER, 3, 2_000_000);
}
