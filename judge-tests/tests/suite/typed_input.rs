//! Inputs as editors, shells and pipes deliver them give the answer of the clean file.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use crate::support::{PROBLEMS, answer, sample};
use std::io::{self, Read};

/// Gives a byte a read, and fails where a real stream would keep the reader waiting.
struct OpenPipe<'a>(&'a [u8]);

impl Read for OpenPipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() {
            return Err(io::Error::other("waited for more input"));
        }
        self.0.read(&mut buffer[..1])
    }
}

fn variants(problem: &str, clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    // A message's own spacing is part of the answer.
    let message = if problem == KAOHSIUNG { 0 } else { clean.find('\n').unwrap() + 1 };
    let padded = |before: &str, after: &str| {
        let lines = clean[message..].lines().map(|line| format!("{before}{line}{after}\n"));
        clean[..message].to_owned() + &lines.collect::<String>()
    };
    let crlf = clean.replace('\n', "\r\n");
    vec![
        ("clean", clean.into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("CRLF", crlf.into()),
        ("blank lines", format!("\n \r\n\u{a0}\n{clean}\n\t\n").into()),
        ("spaces before", padded(" \t", "").into()),
        ("spaces after", padded("", "\t ").into()),
        ("no-break spaces", padded("\u{a0}", "\u{a0}").into()),
    ]
}

#[test]
fn every_variant_gives_the_sample_answer_without_waiting_for_the_end() {
    for problem in PROBLEMS {
        let [input, expected] = sample(problem);
        for (name, variant) in variants(problem, &input) {
            assert_eq!(answer(problem, &variant), expected, "{problem}, {name}");
            let trickled = solve(problem, OpenPipe(&variant)).unwrap();
            assert_eq!(trickled, expected.as_bytes(), "{problem}, {name}");
        }
        assert_eq!(answer(problem, input.trim_end()), expected, "{problem}, no final newline");
    }
}

#[test]
fn variants_of_the_largest_inputs_cross_many_buffers() {
    for problem in PROBLEMS {
        let rules = judge_tests::rules::of(problem).unwrap();
        let largest = rules.generators().iter().find(|it| it.name == "largest").unwrap();
        let (_, case) = largest.generate(rules, 1).unwrap();
        for (name, variant) in variants(problem, &String::from_utf8(case.input).unwrap()) {
            assert!(solve(problem, &variant[..]).unwrap() == case.expected, "{problem}, {name}");
        }
    }
}

#[test]
fn a_substitution_dictionary_may_have_any_case_order_and_repeats() {
    for problem in [AGENT_X, SUBSTITUTION] {
        let [input, expected] = sample(problem);
        let lines: Vec<&str> = input.lines().collect();
        let words: Vec<&str> = lines[2..].iter().rev().copied().collect();
        let (count, words) = (2 * words.len(), words.join("\n"));
        let input =
            format!("{}\n{count}\n{}\n\n{}", lines[0], words.to_uppercase(), words.to_lowercase());
        assert_eq!(answer(problem, input), expected);
    }
}
