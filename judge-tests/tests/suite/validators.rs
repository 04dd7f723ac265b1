//! The validators and the checker name the rule that is broken.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION};
use crate::support::{PROBLEMS, sample};
use insta::assert_snapshot;
use judge_tests::random::Random;
use judge_tests::rules::{self, Finding};

fn findings(problem: &str, input: &str) -> Vec<Finding> {
    rules::of(problem).unwrap().validate(input)
}

#[test]
fn the_samples_are_legal() {
    for problem in PROBLEMS {
        assert_eq!(findings(problem, &sample(problem)[0]), []);
    }
}

#[test]
fn illegal_inputs() {
    let long_cipher = format!("a\n\n{}\n0\n", "a".repeat(256));
    let long_message = format!("{}.\n1\na\n", "x ".repeat(1501));
    let inputs = [
        (KAOHSIUNG, "red\nuhg\n0\n"),
        (KAOHSIUNG, "red \n\nuhg\n0\n"),
        (KAOHSIUNG, "red\n\nUHG\n0\n"),
        (KAOHSIUNG, "red\n\nuhg\n"),
        (KAOHSIUNG, &long_cipher),
        (AGENT_X, "Xyy\n2\nTOO\n"),
        (AGENT_X, "Xyy\n1\ntoo\n"),
        (AGENT_X, "Xyy1 17.42\n1\nTOO\n"),
        (AGENT_X, "Xyy-xyy\n1\nTOO\n"),
        (AGENT_X, "Xyy!\n2\nTOO\nSEE\n"),
        (SUBSTITUTION, "xyy\n1\ntoo\n"),
        (SUBSTITUTION, "xyy.\n2\ntoo\nsee\n"),
        (SUBSTITUTION, "xy yx.\n1\nto\n"),
        (SUBSTITUTION, &long_message),
    ];
    let row = |(problem, input): (&str, &str)| {
        let findings = findings(problem, input).into_iter().map(|finding| format!("{finding}\n"));
        format!("{problem} {:?}\n{}\n", &input[..input.len().min(20)], findings.collect::<String>())
    };
    assert_snapshot!(inputs.map(row).concat());
}

#[test]
fn the_validator_gives_up_on_a_search_too_long_for_it() {
    // 26 letters that may not share a class with a neighbour, where 14 are all neighbours and
    // there are 13 classes: no key, and no short proof of that.
    let mut random = Random::new(1);
    let letters = random.alphabet().map(char::from);
    let pairs = |count: usize| (0..count).flat_map(move |a| (0..count).map(move |b| (a, b)));
    let spell = |(a, b): (usize, usize)| format!("{}{}", letters[a], letters[b]);
    let message: Vec<String> = pairs(14).filter(|(a, b)| a < b).map(spell).collect();
    let mut words: Vec<String> = pairs(26).filter(|(a, b)| a / 2 != b / 2).map(spell).collect();
    words.sort();
    let input = format!("{}.\n{}\n{}\n", message.join(" "), words.len(), words.join("\n"));
    assert_eq!(findings(SUBSTITUTION, &input), [Finding::Undecided]);
}

#[test]
fn the_shift_checker_takes_any_best_message_and_no_other() {
    let input = "a\nb\nab\ncd\ncdefgh\nabc\ndefgh\nef\ngh\nefgh\nbcd\nefghi\n\nbcdefghi\n0\n";
    let checker = rules::of(KAOHSIUNG).unwrap().checker(input).unwrap();
    let lines = [
        "k=1: abc defgh",
        "k=0: bcd efghi",
        "NO SOLUTIONS",
        "k=27: ab cdefgh",
        "k=01: ab cdefgh",
        "k=1: ab cdefgh ",
        "k=1: abcd efgh",
        "k=2: ab cdefgh",
        "k=1: a b cdefgh",
        "k=1: ab cd ef gh",
        "k=1: ab cd efgh",
    ];
    let row = |line| format!("{line:?}: {:?}\n", checker(0, "k=1: ab cdefgh", line));
    assert_snapshot!(lines.map(row).concat());
    assert!(checker(0, "NO SOLUTIONS", lines[0]).unwrap_err().contains("beats the expected"));
}

#[test]
fn the_shift_checker_holds_each_line_to_its_own_cipher() {
    let input = "no\nnow\nhere\nwhere\n\nnowhere\n\nherenow\nzzz\nOPX-IFSF\n0\n";
    let checker = rules::of(KAOHSIUNG).unwrap().checker(input).unwrap();
    let lines = ["k=0: no where", "k=0: here now", "k=1: no where"];
    let accepted = |index| lines.map(|line| checker(index, "k=0: two words", line).is_ok());
    assert_eq!(accepted(0), [true, false, false]);
    assert_eq!(accepted(1), [false, true, false]);
    assert_eq!(accepted(2), [false; 3]);
    assert_eq!(accepted(3), [false, false, true]);
    assert_eq!(accepted(4), [false; 3]);
}
