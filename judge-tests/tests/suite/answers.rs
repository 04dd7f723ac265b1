//! Each rule of the statements, and each choice made where they are silent.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use crate::support::answer;
use insta::assert_snapshot;
use judge_tests::shift::shifted;

/// The answer for a message under key 3.
fn recovered(dictionary: &str, plain: &str) -> String {
    let input = format!("{}\n\n{}\n0\n", dictionary.replace(' ', "\n"), shifted(plain, 3));
    answer(KAOHSIUNG, input).trim_end().into()
}

#[test]
fn shift_takes_the_fewest_words_over_all_keys() {
    assert_eq!(recovered("car pet carp et carpet", "carpet"), "k=3: carpet");
    assert_eq!(recovered("che err jollyy", "cheerr"), "k=22: jollyy");
    assert_eq!(recovered("over overt time", "overtime"), "k=3: over time");
}

#[test]
fn shift_spends_words_to_keep_singles_apart() {
    assert_eq!(recovered("a i elephant", "aielephant"), "NO SOLUTIONS");
    assert_eq!(recovered("a i elephant aie le ph ant", "aielephant"), "k=3: aie le ph ant");
    assert_eq!(recovered("a i elephant", "aelephanti"), "k=3: a elephant i");
}

#[test]
fn shift_needs_a_real_average_above_two() {
    assert_eq!(recovered("up on", "upon"), "NO SOLUTIONS");
    assert_eq!(recovered("up one", "upone"), "k=3: up one");
}

#[test]
fn shift_ties_go_to_the_smallest_key_then_the_shortest_words() {
    assert_eq!(recovered("jolly cheer", "cheer"), "k=3: cheer");
    assert_eq!(recovered("jolly cheer", "jolly"), "k=3: jolly");
    assert_eq!(recovered("abc def ghi abcd ef de fghi", "abcdefghi"), "k=3: abc de fghi");
}

#[test]
fn shift_drops_entries_outside_a_to_z() {
    // Repeated, so that both the fast and the slow way of reading meet each entry.
    let entries = b"Rome\nrome's\nrom\xe9\nrom\xc3\xa9\nro me\nrom{\n`ome\n0\nr\xffome\n".repeat(3);
    let input = [&entries[..], b"lamp\n\nrome\nromes\nrom\nlamp\n0\n"].concat();
    assert_eq!(answer(KAOHSIUNG, input), "NO SOLUTIONS\n".repeat(3) + "k=0: lamp\n");
}

#[test]
fn shift_tells_long_words_apart_at_every_length() {
    for length in 3..200 {
        let word: String = "thequickbrownfox".chars().cycle().take(length).collect();
        let near_miss = format!("{}z", &word[..length - 1]);
        let dictionary = format!("{word}z {word} {word}aa");
        assert_eq!(recovered(&dictionary, &word.repeat(2)), format!("k=3: {word} {word}"));
        assert_eq!(recovered(&dictionary, &near_miss), "NO SOLUTIONS");
    }
}

#[test]
fn shift_takes_ciphers_as_typed() {
    let ciphers = "UHG, IRA!\n\n“uhg—ira”\nuhg1ira\nuhgirà\n...\nuhg\u{a0}ira";
    assert_snapshot!(answer(KAOHSIUNG, format!("fox\nred\n\n\n{ciphers}")), @r"
    k=3: red fox
    k=3: red fox
    NO SOLUTIONS
    NO SOLUTIONS
    NO SOLUTIONS
    k=3: red fox
    ");
}

#[test]
fn shift_has_no_limit_on_a_cipher() {
    let expected = format!("k=3:{}", " red fox".repeat(40_000));
    assert!(recovered("fox red", &"redfox".repeat(40_000)) == expected);
}

#[test]
fn agent_x_keeps_case_and_all_but_letters() {
    let input = " Ju’t (OPPO)-tff, 17.42 ' é \n5\nIT'S\nITS\nNOON\nSEE\nI'TS\n";
    assert_snapshot!(format!("[{}]", answer(AGENT_X, input).replace('\n', "|")));
}

#[test]
fn agent_x_matches_either_apostrophe_and_keeps_latin_1() {
    assert!(answer(AGENT_X, "ju't\n1\nIT’S\n").starts_with("it's\n"));
    assert!(
        solve(AGENT_X, &b"ju\x92t \xa7\n1\nIT'S\n"[..]).unwrap().starts_with(b"it\x92s \xa7\n")
    );
}

#[test]
fn agent_x_leaves_the_last_of_26_letters_na() {
    let word = "ABCDEFGHIJKLMNOPQRSTUVWXY";
    let answer = answer(AGENT_X, format!("{word}\n1\n{word}\n"));
    assert!(answer.ends_with("X -> X\nY -> Y\nNa\n"), "{answer}");
}

#[test]
fn substitution_keeps_spacing_case_and_the_full_stop() {
    assert_eq!(answer(SUBSTITUTION, " Oppo  tff .\n2\nnoon\nsee\n"), " Noon  see .\n");
    assert_eq!(answer(SUBSTITUTION, ".\n0\n"), ".\n");
}

#[test]
fn substitution_keys_are_one_to_one() {
    assert_eq!(answer(SUBSTITUTION, "abb cddc.\n3\nall\ntoo\nnoon\n"), "all noon.\n");
}

#[test]
fn substitution_reads_just_the_stated_words_and_no_more_than_there_are() {
    assert_eq!(answer(SUBSTITUTION, "xyy.\n1\ntoo\nall\nsee\n"), "too.\n");
    assert_eq!(answer(SUBSTITUTION, "xyy.\n99999999999999999999999\ntoo\n"), "too.\n");
}
