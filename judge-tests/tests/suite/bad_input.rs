//! Bad input ends in one short line that names the cause.

use crate::solutions::{AGENT_X, KAOHSIUNG, SUBSTITUTION, solve};
use crate::support::{PROBLEMS, error, sample};
use judge_tests::random::Random;
use std::io::{self, Read};

#[test]
fn each_cause_is_named() {
    let long_word = format!("{}.\n1\na\n", "ab".repeat(500));
    let inputs = [
        (KAOHSIUNG, ""),
        (KAOHSIUNG, "red\nfox\nuhgira\n0\n"),
        (KAOHSIUNG, "red\nfox\nuhgira\n0\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"),
        (AGENT_X, "\u{feff} \n\n"),
        (AGENT_X, "Xyy\n"),
        (AGENT_X, "Xyy\nTOO\n"),
        (AGENT_X, "\nXyy\n\n-1\u{1b}\nTOO\n"),
        (AGENT_X, "Xyy x'y\n2\nTOO\nTO\n"),
        (SUBSTITUTION, &long_word),
        (SUBSTITUTION, "xy yx.\n2\nat\nto\n"),
        (SUBSTITUTION, "xyy.\n2\ntoo 23\nsee 13\n"),
        (SUBSTITUTION, "xy yx.\n3\nat\nt-a\nt-o\n"),
    ];
    let row = |(problem, input): (&str, &str)| {
        format!("{problem} {:?}\n  {}\n", &input[..input.len().min(24)], error(problem, input))
    };
    insta::assert_snapshot!(inputs.map(row).concat());
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let blank_lines = format!("{}\n", " ".repeat(1000)).repeat(17_000);
    for problem in PROBLEMS {
        let error = solve(problem, io::repeat(b'a')).unwrap_err();
        assert_eq!(error.0, "a line is over the limit of 1 MiB");
        let error = solve(problem, blank_lines.as_bytes().chain(io::repeat(b'\n'))).unwrap_err();
        assert_eq!(error.0, "the input is over the limit of 16 MiB");
    }
}

#[test]
fn the_limit_holds_on_the_shift_ciphers_fast_path_too() {
    let input = "red\n".repeat(4 << 20) + "\nuhg\n0\n";
    assert_eq!(error(KAOHSIUNG, &input), "the input is over the limit of 16 MiB");
    assert_eq!(solve(KAOHSIUNG, &input.as_bytes()[8..]).unwrap(), b"k=3: red\n");
}

#[test]
fn utf16_is_refused_by_name() {
    for problem in PROBLEMS {
        let [clean, _] = sample(problem);
        for start in ["", "\u{feff}", "\u{feff}\n"] {
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let input: Vec<u8> =
                    format!("{start}{clean}").encode_utf16().flat_map(bytes).collect();
                let error = solve(problem, &input[..]).unwrap_err();
                assert!(error.0.contains("UTF-16"), "{problem}: {error}");
            }
        }
    }
}

#[test]
fn lines_that_end_in_a_lone_cr_are_refused_by_name() {
    for problem in PROBLEMS {
        let [clean, _] = sample(problem);
        let (first_line, rest) = clean.split_once('\n').unwrap();
        let mixed = format!("{first_line}\n{}", rest.replace('\n', "\r"));
        for input in [clean.replace('\n', "\r"), mixed] {
            assert!(error(problem, &input).contains("lone CR"), "{problem}");
        }
    }
}

#[test]
fn mutated_samples_end_in_an_answer_or_a_clean_error() {
    let pieces: [&[u8]; 12] = [
        b"\n",
        b"\r",
        b" ",
        b"0",
        b"9",
        b"'",
        b"a",
        b"Z",
        b"\0",
        b"\xff\xfe",
        b"\xc2\xa0",
        b"\xe2\x80",
    ];
    for problem in PROBLEMS {
        let mut random = Random::new(1);
        let (mut answers, mut errors) = (0, 0);
        let [clean, _] = sample(problem);
        for _ in 0..3000 {
            let mut input = clean.clone().into_bytes();
            for _ in 0..random.within(1..=4) {
                let start = random.within(0..=input.len());
                let end = input.len().min(start + random.pick(&[0, 0, 1, 2, 30]));
                input.splice(start..end, random.pick(&pieces).repeat(*random.pick(&[0, 1, 1, 20])));
            }
            match solve(problem, &input[..]) {
                Ok(answer) => {
                    assert!(answer.is_empty() || answer.ends_with(b"\n"), "{input:?}");
                    answers += 1;
                }
                Err(error) => {
                    assert!(
                        error.0.len() < 300 && !error.0.contains(char::is_control),
                        "{error:?}"
                    );
                    errors += 1;
                }
            }
        }
        assert!(answers > 100 && errors > 100, "{problem}: {answers} answers, {errors} errors");
    }
}
